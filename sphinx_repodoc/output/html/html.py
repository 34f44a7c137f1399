"""Write blocks as HTML. Every piece of text passes through `escape` here."""

from collections.abc import Callable, Sequence
from typing import assert_never
from urllib.parse import quote

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.output.html.comments import comment_html
from sphinx_repodoc.output.html.diagram import diagram_svg
from sphinx_repodoc.output.html.listing import listing_html
from sphinx_repodoc.output.html.readme import readme_html
from sphinx_repodoc.output.html.text import escape, escape_attribute, kind_classes
from sphinx_repodoc.output.html.uses import UseLists
from sphinx_repodoc.output.packing import deflated
from sphinx_repodoc.pages.blocks import (
    PLACE_LABELS,
    Aside,
    Block,
    Code,
    Diagram,
    Emphasis,
    Facts,
    Href,
    Index,
    IndexEntry,
    Inline,
    Item,
    Items,
    Listing,
    Paragraph,
    Phrase,
    Quotation,
    Readme,
    Ref,
    Rest,
    SymbolEntry,
    Symbols,
    Table,
)
from sphinx_repodoc.pages.lists import FEW, split
from sphinx_repodoc.wording import count

# Past these sizes, the rest is shown on request.
OPEN_ITEMS = 8
OPEN_SYMBOLS = 25
OPEN_MEMBERS = 15
OPEN_ROWS = 150

PLAIN_ITEMS = 30
"""Later items are stored compressed, and need a script to show."""


class Html:
    """Writes the blocks of one page."""

    def __init__(
        self, repository: Repository, uri_of: Callable[[str], str], site_root: str, search_page: str
    ) -> None:
        """*uri_of* gives a document's address from this page, and "" for the page itself."""
        self._repository = repository
        self._uri_of = uri_of
        self._site_root = site_root  # "../../"
        self._search = uri_of(search_page)
        self._uris: dict[str, str] = {}

    def href(self, path: str, anchor: str = "") -> str:
        uri = self._uris.get(path)
        if uri is None:
            uri = self._uris[path] = self._uri_of(self._repository.docname(path))
        return _with_anchor(uri, anchor)

    def phrase(self, phrase: Phrase) -> str:
        return "".join(map(self._inline, phrase))

    def _inline(self, inline: Inline) -> str:
        if isinstance(inline, str):
            return escape(inline)
        text = escape(inline.text)
        if isinstance(inline, Ref):
            text = f"<code>{text}</code>" if inline.is_code else text
            return f'<a href="{self.href(inline.path, inline.anchor)}">{text}</a>'
        if isinstance(inline, Aside):
            return f'<span class="rd-aside">{text}</span>' if text else ""
        if isinstance(inline, Code):
            return f"<code>{text}</code>"
        if isinstance(inline, Emphasis):
            return f"<strong>{text}</strong>" if inline.is_strong else f"<em>{text}</em>"
        if isinstance(inline, Rest):
            return _rest("span", text, self.phrase(inline.phrase))
        if isinstance(inline, Href):
            return f'<a href="{escape_attribute(inline.url)}">{text}</a>'
        return f'<a href="{_with_anchor(self._uri_of(inline.docname), inline.anchor)}">{text}</a>'

    def block(self, block: Block) -> str:
        match block:
            case Paragraph():
                return f'<p class="rd-{block.style or "text"}">{self.phrase(block.phrase)}</p>\n'
            case Quotation():
                return comment_html(block.comment, self.phrase)
            case Facts():
                return self._facts(block)
            case Items():
                return self._items(block)
            case Table():
                return self._table(block)
            case Symbols():
                uses = UseLists(block, self.href, self._search)
                entries = self._symbols(block, uses, block.entries, OPEN_SYMBOLS, "symbol")
                return entries + uses.packed()
            case Listing():
                return listing_html(self._repository.files[block.path], block, self.href)
            case Readme():
                return readme_html(block, self.href, self._site_root)
            case Diagram():
                return diagram_svg(block, self.href)
            case Index():
                return f'<dl class="rd-index">\n{"".join(map(self._entry, block.entries))}</dl>\n'
            case _:
                assert_never(block)

    def _facts(self, facts: Facts) -> str:
        rows = "".join(
            f"<div><dt>{escape(label)}</dt><dd>{self.phrase(value)}</dd></div>"
            for label, value in facts.rows
        )
        return f'<dl class="{"rd-badges" if facts.inline else "rd-facts"}">{rows}</dl>\n'

    def _items(self, block: Items) -> str:
        parts = []
        total = len(block.items) + len(block.rest)
        if block.title:
            parts.append(f'<h3>{escape(block.title)} <span class="rd-count">{total:,}</span></h3>')
        if block.introduction:
            parts.append(f'<p class="rd-text">{self.phrase(block.introduction)}</p>')
        first, later = split(block.items, PLAIN_ITEMS)
        rows = [self._item(item) for item in first]
        rest = [self._item(item) for item in (*later, *block.rest)]
        rows += [_rest("li", f"and {len(rest):,} more", "".join(rest))] if rest[FEW:] else rest
        parts.append(_folded_list("rd-items", rows, OPEN_ITEMS, f"{total - OPEN_ITEMS:,} more"))
        return "".join(parts)

    def _item(self, item: Item) -> str:
        code = f'<code class="rd-excerpt">{escape(item.code)}</code>' if item.code else ""
        return f"<li>{self.phrase(item.phrase)}{code}</li>\n"

    def _table(self, table: Table) -> str:
        header = "".join(f'<th scope="col">{escape(title)}</th>' for title in table.header)
        rows = [
            f"<tr>{''.join(f'<td>{self.phrase(cell)}</td>' for cell in row)}</tr>\n"
            for row in table.rows
        ]

        def part(rows: list[str]) -> str:
            return (
                f'<table class="rd-table rd-{table.style}"><thead><tr>{header}</tr></thead>'
                f"<tbody>\n{''.join(rows)}</tbody></table>\n"
            )

        if len(rows) <= 2 * OPEN_ROWS:
            return part(rows)
        return part(rows[:OPEN_ROWS]) + _fold(
            f"{len(rows) - OPEN_ROWS:,} more", part(rows[OPEN_ROWS:])
        )

    def _symbols(
        self, block: Symbols, uses: UseLists, entries: Sequence[SymbolEntry], shown: int, noun: str
    ) -> str:
        rows = [self._symbol(block, uses, entry) for entry in entries if not entry.is_minor]
        html = _folded_list("rd-symbols", rows, shown, count(len(rows) - shown, f"more {noun}"))
        if len(rows) < len(entries):
            minor = [self._symbol(block, uses, entry) for entry in entries if entry.is_minor]
            html += _fold(count(len(minor), "internal name"), _list("rd-symbols", minor))
        return html

    def _symbol(self, block: Symbols, uses: UseLists, entry: SymbolEntry) -> str:
        is_namespace = entry.kind == "namespace"
        style = ' class="rd-namespace"' if is_namespace else ""
        parts = [
            f'<li id="{entry.anchor}"{style}>',
            f'<span class="{kind_classes(entry.kind)}">{entry.kind}</span> ',
            _signature(entry, block.has_source),
        ]
        if entry.comment:
            parts.append(comment_html(entry.comment, self.phrase))
        parts += [
            f'<p class="rd-relation">{label}: {self.phrase(value)}</p>'
            for label, value in entry.facts
        ]
        if entry.uses or entry.may_have_more_uses:
            parts.append(uses.of(entry))
        if entry.members:
            limit = (OPEN_SYMBOLS, "symbol") if is_namespace else (OPEN_MEMBERS, "member")
            parts.append(self._symbols(block, uses, entry.members, *limit))
        return "".join(parts) + "</li>\n"

    def _entry(self, entry: IndexEntry) -> str:
        places = self._places(entry.places)
        if entry.rest:
            places += "<br>" + _rest(
                "span", f"and {len(entry.rest):,} more", self._places(entry.rest)
            )
        return f'<dt id="{entry.anchor}"><code>{escape(entry.word)}</code></dt><dd>{places}</dd>\n'

    def _places(self, places: Sequence[tuple[str, str, int]]) -> str:
        links: dict[str, list[str]] = {}
        for kind, path, line in places:
            href = self.href(path, f"L{line}" if line else "")
            links.setdefault(kind, []).append(f'<a href="{href}">{escape(path)}</a>')
        return "<br>".join(
            f"{PLACE_LABELS[kind]} {', '.join(found)}" for kind, found in links.items()
        )


def _with_anchor(uri: str, anchor: str) -> str:
    if not anchor:
        return uri or "#"
    return f"{uri}#{anchor if anchor.isalnum() else quote(anchor)}"


def _signature(entry: SymbolEntry, has_source: bool) -> str:
    before, name, after = _around_name(entry.signature, entry.name)
    name = escape(name)
    name = f'<a href="#L{entry.line}">{name}</a>' if has_source else f"<b>{name}</b>"
    return f'<code class="rd-signature">{escape(before)}{name}{escape(after)}</code>'


def _around_name(signature: str, name: str) -> tuple[str, str, str]:
    """Split at the name where it is being defined, and not where it is part of a type."""
    places = []
    start = signature.find(name) if name else -1
    while start >= 0:
        end = start + len(name)
        if not any(
            c.isalnum() or c == "_" for c in signature[start - 1 : start] + signature[end : end + 1]
        ):
            places.append((not signature.startswith("(", end), start))
        start = signature.find(name, end)
    if not places:
        return "", signature, ""
    start = min(places)[1]
    return signature[:start], name, signature[start + len(name) :]


def _rest(tag: str, words: str, markup: str) -> str:
    """rests.js makes a button of the words, which puts the markup in the element's place."""
    return f'<{tag} data-rest="{deflated(markup.encode())}">{words}</{tag}>'


def _fold(summary: str, content: str) -> str:
    return f'<details class="rd-fold"><summary>{summary}</summary>{content}</details>\n'


def _list(style: str, rows: Sequence[str]) -> str:
    return f'<ul class="{style}">\n{"".join(rows)}</ul>\n' if rows else ""


def _folded_list(style: str, rows: list[str], shown: int, summary: str) -> str:
    first, later = split(rows, shown)
    return _list(style, first) + (_fold(summary, _list(style, later)) if later else "")
