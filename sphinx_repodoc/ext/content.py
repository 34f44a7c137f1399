"""What one builder gets of the repository, and how to link to it."""

from collections.abc import Callable
from functools import cached_property, partial

from docutils import nodes
from sphinx.environment import BuildEnvironment
from sphinx.util.nodes import make_refnode

from sphinx_repodoc.addresses import CHANGES_PAGE, SEARCH_PAGE
from sphinx_repodoc.ext.host import describe_host, free_name, reachable
from sphinx_repodoc.ext.messages import reporter
from sphinx_repodoc.ext.site import Extent, Site
from sphinx_repodoc.output.publication import Publication
from sphinx_repodoc.pages.blocks import Page
from sphinx_repodoc.pages.changes_page import changes_page
from sphinx_repodoc.pages.references import Link
from sphinx_repodoc.pages.search_page import search_page


class Content:
    """Made once the user's documents are read, since our pages link back to them."""

    def __init__(self, site: Site, env: BuildEnvironment) -> None:
        self.site = site
        host = describe_host(env, site)._replace(changes_page=free_name(env, site, CHANGES_PAGE))
        self.repository = site.snapshot.open(host, reporter())
        self.publication = Publication(self.repository)
        self.book = self.publication.book
        self.absent = _absent(site, env)  # our documents that this builder does not write
        self.search_page = free_name(env, site, SEARCH_PAGE)
        self._uris: dict[str, dict[str, str]] = {}
        if site.extent == Extent.HTML:
            # Processes that are forked to write can only read the index.
            self.repository.index.complete()
        self.publication.commit()
        self.repository.catalog.unload()

    def page(self, docname: str) -> Page:
        """Compose one of our documents, to write it."""
        path = self.site.paths[docname]
        return self.publication.make(page_key(path), lambda: self.book.page(path))

    @cached_property
    def extra_pages(self) -> dict[str, Callable[[], Page]]:
        """A web site's pages that are not documents, each with the way to compose it."""
        if self.site.extent != Extent.HTML:
            return {}
        keywords = self.book.keyword_pages
        pages: dict[str, Callable[[], Page]] = {
            n: partial(keywords.page, n) for n in keywords.names
        }
        if self.repository.changes.release:
            pages[self.repository.changes.page] = partial(changes_page, self.repository)
        return pages | {self.search_page: partial(search_page, self.repository)}

    def extra_page(self, name: str) -> Page:
        return self.publication.make(extra_key(name), self.extra_pages[name])

    def uris_from(self, folder: str) -> dict[str, str]:
        """Return where the pages in a folder of the site keep their addresses of other pages."""
        if folder not in self._uris:
            self._uris = {folder: {}}
        return self._uris[folder]

    def link(self, source: str, link: Link, text: nodes.Element) -> nodes.Element:
        """Link from a document. Where this builder lacks the page, link to the forge or nowhere."""
        extent, builder = self.site.extent, self.site.builder
        if extent == Extent.HTML or (extent == Extent.NODES and link.path is not None):
            return make_refnode(builder, source, link.docname, link.anchor, text)
        if extent == Extent.NOTHING or link.path is None:
            return text
        if link.docname not in self.absent and not link.anchor:
            return make_refnode(builder, source, link.docname, "", text)
        url = self.repository.forge_url(link.path, link.first, link.last)
        return nodes.reference("", "", text, internal=False, refuri=url) if url else text


def page_key(path: str) -> str:
    return f"page {path}"


def extra_key(name: str) -> str:
    return f"extra {name}"


def _absent(site: Site, env: BuildEnvironment) -> set[str]:
    if site.extent in (Extent.HTML, Extent.NODES):
        return set()
    # An EPUB has a file for each document, so a link in prose alone can lead there.
    return site.paths.keys() - reachable(env) - {site.root_doc * (site.builder.name == "epub")}
