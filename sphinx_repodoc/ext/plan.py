"""Work out which files show something else than they did when last written to this folder."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from sphinx.builders import Builder
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from sphinx_repodoc.addresses import displaced
from sphinx_repodoc.analysis.lookup import NotFound
from sphinx_repodoc.digests import digest
from sphinx_repodoc.ext.content import Content, extra_key, page_key
from sphinx_repodoc.ext.host import host_navigation
from sphinx_repodoc.ext.messages import progress_line
from sphinx_repodoc.ext.site import Extent
from sphinx_repodoc.output.files.folder import OutputFolder
from sphinx_repodoc.output.files.site_ledger import forget_journal, site_ledger
from sphinx_repodoc.pages.blocks import Page
from sphinx_repodoc.pages.references import shown_in_prose
from sphinx_repodoc.versions import code_version


class Plan:
    """Pages are named by their docnames, and other files by their paths in the output."""

    def __init__(self, env: BuildEnvironment, content: Content) -> None:
        self._content = content
        site, publication = content.site, content.publication
        self._folder = OutputFolder(Path(site.builder.outdir), site_ledger(site.settings.prefix))
        with logging.suppress_logging():
            self._relations = env.collect_relations()
        # What any page may depend on without showing it: our code, and the addresses of others.
        moved = displaced(site.snapshot.addresses.spelled)
        self._common = digest((code_version(), site.settings.prefix, site.settings.title, moved))
        search = (content.search_page, site.settings.searches_text)
        self._frame = digest((self._common, host_navigation(env, site), search))
        self._pages = self._our_pages()
        self._others = {name: self._prose_digest(name) for name in content.repository.host.pages}
        assets = publication.assets.digests() if site.extent == Extent.HTML else {}
        self._others |= assets
        self._files = _output_files(site.builder, list(self._pages)) | {
            path: path for path in assets
        }
        self._compose_changed()
        self._digests = self._others | {name: self._page_digest(name) for name in self._pages}
        self.stale = self._find_stale()
        self.loses_pages = not self._folder.pages.keys() <= self._digests.keys()

    def _our_pages(self) -> dict[str, tuple[str, Callable[[], Page]]]:
        """Return the key under which each page's digest is kept, and the way to compose it."""
        site, book, absent = self._content.site, self._content.book, self._content.absent
        pages: dict[str, tuple[str, Callable[[], Page]]] = {
            docname: (page_key(path), partial(book.page, path))
            for docname, path in site.paths.items()
            if docname not in absent and site.extent != Extent.NOTHING
        }
        extra = self._content.extra_pages
        return pages | {name: (extra_key(name), compose) for name, compose in extra.items()}

    def _prose_digest(self, docname: str) -> str:
        """Return "" for a document that warns: every build writes it, so the warning repeats."""
        site, is_partial = self._content.site, bool(self._content.absent)
        shown = partial(shown_in_prose, self._content.book, docname, links_to_forge=is_partial)
        try:
            links = self._content.publication.digest(f"prose {is_partial} {docname}", shown)
        except NotFound:
            return ""
        ours = [name if name in site.paths else None for name in self._relations.get(docname, ())]
        return digest((self._frame if is_partial else self._common, links, ours))

    def _page_digest(self, name: str) -> str:
        content = self._content.publication.known_digest(self._pages[name][0])
        return digest((self._frame, self._relations.get(name), content)) if content else ""

    def _compose_changed(self) -> None:
        written, progress = self._folder.pages, progress_line()
        publication = self._content.publication
        # A page that was never written is not compared, and so is composed only once.
        unknown = [
            page
            for name, page in self._pages.items()
            if written.get(name) and not publication.known_digest(page[0])
        ]
        publication.learn(unknown, partial(progress, "comparing pages"))

    def _find_stale(self) -> set[str]:
        written = self._folder.pages
        stale = {name for name, now in self._digests.items() if not now or now != written.get(name)}
        return stale | {n for n, path in self._files.items() if not self._folder.is_filled(path)}

    def begin(self) -> None:
        """Remove what is no longer ours to show, and write the styles, scripts and images."""
        is_site = self._content.site.extent == Extent.HTML
        assets = self._content.publication.assets.contents(self.stale) if is_site else ()
        # Should this build be killed, the next must not trust the pages that it was rewriting.
        trusted = {
            name: value for name, value in self._folder.pages.items() if name not in self.stale
        }
        self._folder.update(assets, self._files.values(), trusted)
        forget_journal(Path(self._content.site.builder.outdir))
        self._content.publication.commit()

    def distrust(self, docnames: set[str]) -> None:
        """Sphinx has reasons of its own to write pages, such as another theme."""
        self.stale |= docnames
        self._folder.record({n: v for n, v in self._folder.pages.items() if n not in docnames})

    def finish(self, written: set[str]) -> None:
        """Record all but the stale documents that Sphinx was told to leave out."""
        skipped = (self.stale & self._content.site.builder.env.found_docs) - written
        made = {name: self._page_digest(name) for name in self.stale & self._pages.keys()}
        self._folder.record({n: v for n, v in (self._digests | made).items() if n not in skipped})
        self._content.publication.commit()


def _output_files(builder: Builder, pages: list[str]) -> dict[str, str]:
    if isinstance(builder, StandaloneHTMLBuilder):
        length = len(builder.outdir.as_posix()) + 1
        return {page: builder.get_output_path(page).as_posix()[length:] for page in pages}
    suffix = getattr(builder, "out_suffix", None)
    return {page: page + suffix for page in pages} if suffix else {}
