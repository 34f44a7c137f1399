"""What a role or an excerpt in the user's prose points at."""

from typing import NamedTuple

from sphinx_repodoc.analysis.lookup import Found, NotFound
from sphinx_repodoc.pages.blocks import Listing
from sphinx_repodoc.pages.book import Book
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pages.keyword_pages import keyword_anchor
from sphinx_repodoc.pages.source import source_excerpt


class Link(NamedTuple):
    docname: str
    anchor: str = ""
    path: str | None = None  # None in the keyword index
    first: int = 0  # its lines, where it has any
    last: int = 0
    others: "tuple[Link, ...]" = ()  # where it is defined under other conditions


def find_link(book: Book, role: str, target: str) -> Link:
    """Raises `NotFound`."""
    lookup = book.repository.lookup
    if role == "keyword":
        word = lookup.keyword(target)
        return Link(book.keyword_pages.page_of(word), keyword_anchor(word))
    return _link(book, lookup.find(role, target))


def _link(book: Book, found: Found) -> Link:
    context = Context(book.repository)
    anchor = context.line_anchor(found.first)
    if found.symbol:
        anchor = context.symbol_anchor(found.symbol)
    elif anchor and found.last > found.first:
        anchor += f"-L{found.last}"
    places = (book.repository.lookup.place_of(one)._replace(others=()) for one in found.others)
    others = tuple(_link(book, place) for place in places)
    return Link(
        book.repository.docname(found.path), anchor, found.path, found.first, found.last, others
    )


def find_excerpt(book: Book, target: str) -> tuple[Link, Listing]:
    """Return what `repo:source` shows, and where its caption leads. Raises `NotFound`."""
    found, context = book.repository.lookup.find("source", target), Context(book.repository)
    file = book.repository.files[found.path]
    if file.entry.status != "shown":
        raise NotFound(f"{file.path!r} is not shown: {file.entry.reason}")
    last = min(found.last or file.record.length, file.record.length)
    listing = source_excerpt(context, file, found.first or 1, last)
    return _link(book, found)._replace(anchor=context.line_anchor(listing.first)), listing


def source_links(book: Book, docname: str) -> dict[str, list[Link]]:
    """Return by anchor the definitions of each object that a host's document describes."""
    links: dict[str, list[Link]] = {}
    context = Context(book.repository)
    for described, target in book.repository.host.described.get(docname, ()):
        link = _link(book, book.repository.lookup.place_of(target))
        every = (link._replace(others=()), *link.others)
        lines = [one._replace(anchor=context.line_anchor(one.first) or one.anchor) for one in every]
        links.setdefault(described.anchor, lines)
    return links


def shown_in_prose(book: Book, docname: str, *, links_to_forge: bool) -> list[object]:
    """Return all that a host's document shows of ours. Raises `NotFound` if it gives a warning."""
    repository = book.repository
    shown: list[object] = [source_links(book, docname)]
    for role, target in repository.host.pages[docname].references:
        # `:any:` with a C++ name is another domain's business.
        if role != "any" or repository.lookup.starts_with_path(target):
            link = find_link(book, role, target)
            shown += [
                link[:2],
                [one[:2] for one in link.others],
                role == "source" and find_excerpt(book, target),
            ]
            if links_to_forge and link.path is not None:
                shown.append(repository.forge_url(link.path, link.first, link.last))
    return shown
