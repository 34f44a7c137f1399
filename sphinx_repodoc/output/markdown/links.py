"""Where the page model's links lead in the export.

Nothing can anchor a line inside a fence. A link to a line leads to the symbol that is defined
there, or else to the source section.
"""

from collections.abc import Callable
from urllib.parse import quote

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.output.markdown.layout import Layout

HostPages = Callable[[str], str]
"""Gives the address of a host's document from the top of the export."""


def line_of(anchor: str) -> int:
    """Return the line that an anchor names, or 0."""
    return int(anchor[1:]) if anchor[:1] == "L" and anchor[1:].isdecimal() else 0


class Links:
    def __init__(self, repository: Repository, host_pages: HostPages | None = None) -> None:
        self.repository = repository
        self.layout = Layout(repository)
        self.host_pages = host_pages
        self._symbols: dict[str, dict[int, list[tuple[str, str]]]] = {}

    def line_anchor(self, path: str, line: int, name: str = "") -> str:
        """Return the best anchor for a line. *name* chooses among the symbols that share it."""
        if path not in self._symbols:
            self._symbols[path] = self._symbols_by_line(path)
        if found := self._symbols[path].get(line):
            return next((anchor for own, anchor in found if own == name), found[0][1])
        has_source = "source" in self.repository.settings.sections
        is_shown = self.repository.files[path].entry.status == "shown"
        return "source" if has_source and is_shown else ""

    def _symbols_by_line(self, path: str) -> dict[int, list[tuple[str, str]]]:
        file = self.repository.files[path]
        found: dict[int, list[tuple[str, str]]] = {}
        if "symbols" in self.repository.settings.sections:
            for index, symbol in enumerate(file.record.symbols):
                anchor = file.record.anchor(index)
                found.setdefault(symbol.line, []).append((symbol.name, quote(anchor)))
        return found
