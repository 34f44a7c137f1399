"""Write the uses that stand in the entries of one file's symbols."""

from collections.abc import Iterator, Sequence
from urllib.parse import quote

from sphinx_repodoc.output.html.text import Address, escape
from sphinx_repodoc.output.packing import deflated
from sphinx_repodoc.pages.blocks import MORE_USES, SymbolEntry, Symbols, UseLine
from sphinx_repodoc.wording import count

PLAIN_LINES = 50
"""A page with more stores its uses compressed, and without a script shows only the first places."""

FIRST_FEW = 2


class UseLists:
    def __init__(self, block: Symbols, address: Address, search_page: str) -> None:
        self._block = block
        self._address = address
        self._search_page = search_page
        self._is_packed = sum(_lengths(block.entries)) > PLAIN_LINES
        self._packed: list[str] = []

    def of(self, entry: SymbolEntry) -> str:
        query = quote(f"{self._block.path}::{entry.qualname}", safe="/:", errors="replace")
        line = f"&amp;line={entry.line}" * entry.has_namesake
        link = f'href="{self._search_page}?uses={query}{line}"'
        total = sum(group.total for group in entry.uses)
        if not total:
            return f'<a class="rd-possible" {link}>possible uses</a>'
        parts, places = [], []
        for group in entry.uses:
            shown = f"{len(group.lines)} of " if len(group.lines) < group.total else ""
            parts.append(f"<p>In {group.title}: {shown}{group.total:,}</p><ul>")
            for use in group.lines:
                places.append(self._place(use))
                parts.append(f"<li>{places[-1]} <code>{escape(use.text)}</code></li>")
            parts.append("</ul>")
        caveat = f"{MORE_USES} " * entry.may_have_more_uses
        content = f"{''.join(parts)}<p>{caveat}<a {link}>All uses</a></p>"
        if self._is_packed:
            self._packed.append(f"<div>{content}</div>")
            content = f"<ul><li>{'</li><li>'.join(places[:FIRST_FEW])}</li></ul>"
        words = f"{total:,}+ uses" if entry.may_have_more_uses else count(total, "use")
        return f'<details class="rd-uses"><summary>{words}</summary>{content}</details>'

    def packed(self) -> str:
        """Return what rests.js puts into the entries, in the order in which they were written."""
        markup = "".join(self._packed)
        return markup and f'<div hidden data-uses="{deflated(markup.encode())}"></div>\n'

    def _place(self, use: UseLine) -> str:
        path, line, inside, _ = use
        href = self._address(path, f"L{line}" if self._block.has_source else "")
        return f'<a href="{href}">{escape(path)}:{line}</a> {escape(inside)}'


def _lengths(entries: Sequence[SymbolEntry]) -> Iterator[int]:
    for entry in entries:
        yield from (len(group.lines) for group in entry.uses)
        yield from _lengths(entry.members)
