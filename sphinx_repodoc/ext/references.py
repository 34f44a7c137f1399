"""What a role or an excerpt in the user's prose points at, and how to link there."""

from typing import NamedTuple

from docutils import nodes
from sphinx.builders import Builder
from sphinx.util.nodes import make_refnode

from sphinx_repodoc.analysis.lookup import NotFound, Span
from sphinx_repodoc.ext.site import Extent, Site
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.pages.keyword_pages import keyword_anchor


class Place(NamedTuple):
    docname: str
    anchor: str = ""
    path: str | None = None  # None in the keyword index
    first: int = 0  # its lines, where it has any
    last: int = 0
    symbol: Target | None = None


def find_place(site: Site, kind: str, target: str) -> Place:
    """Find the target of the role *kind*, or of "source". Raises `NotFound`."""
    lookup = site.lookup
    if kind == "keyword":
        word = lookup.keyword(target)
        return Place(site.book.keyword_pages.page_of(word), keyword_anchor(word))
    if kind == "folder":
        path = lookup.folder(target)
        return Place(site.repository.docname(path), path=path)
    if kind == "any" and lookup.split(target)[0] is None:
        raise NotFound(f"{target!r} is not of the form path::name")
    if kind == "file" or (kind == "source" and lookup.names_lines(target)):
        return _span_place(site, lookup.file(target))
    return symbol_place(site, lookup.symbol(target))


def _span_place(site: Site, span: Span) -> Place:
    anchor = site.book.context.line_anchor(span.first)
    if anchor and span.last > span.first:
        anchor += f"-L{span.last}"
    path = span.file.path
    return Place(site.repository.docname(path), anchor, path, span.first, span.last)


def symbol_place(site: Site, target: Target) -> Place:
    path, symbol = site.repository.files[target.file].path, site.repository.symbol(target)
    anchor = site.book.context.symbol_anchor(target)
    docname = site.repository.docname(path)
    return Place(docname, anchor, path, symbol.first_line, symbol.end_line, target)


def link_to(
    site: Site, builder: Builder, source: str, place: Place, content: nodes.Element
) -> nodes.Element:
    """Link to a place. Where this builder lacks its page, link to the forge, or not at all."""
    if site.extent == Extent.HTML or (site.extent == Extent.NODES and place.path is not None):
        return make_refnode(builder, source, place.docname, place.anchor, content)
    if site.extent == Extent.NOTHING or place.path is None:
        return content
    if place.docname not in site.absent and not place.anchor:
        return make_refnode(builder, source, place.docname, "", content)
    url = site.repository.forge_url(place.path, place.first, place.last)
    return nodes.reference("", "", content, internal=False, refuri=url) if url else content
