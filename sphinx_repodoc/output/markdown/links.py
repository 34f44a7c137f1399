"""Where the page model's links lead in the export.

Nothing can anchor a line inside a fence. A link to a line leads to the symbol that is defined
there, or else to the source section.
"""

import re
from collections.abc import Callable
from urllib.parse import quote

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.output.markdown.layout import Layout

HostPages = Callable[[str], str]
"""Gives the address of a host's document from the top of the export."""

_LINES = re.compile(r"L(\d+)(?:-L\d+)?")


def line_of(anchor: str) -> int:
    """Return the first line that an anchor names, or 0."""
    return int(found[1]) if (found := _LINES.fullmatch(anchor)) else 0


class Links:
    def __init__(self, repository: Repository, host_pages: HostPages | None = None) -> None:
        self.repository = repository
        self.layout = Layout(repository)
        self.host_pages = host_pages
        self._by_line: dict[str, dict[int, list[tuple[str, str]]]] = {}
        self._by_anchor: dict[str, dict[str, int]] = {}

    def has_source(self, path: str) -> bool:
        """Tell whether a file's page has its text."""
        is_shown = self.repository.files[path].entry.status == "shown"
        return is_shown and "source" in self.repository.settings.sections

    def line(self, path: str, anchor: str) -> int:
        """Return the line that an anchor names or whose symbol it names, or 0."""
        if not anchor.startswith("sym-"):
            return line_of(anchor)
        self._load(path)
        return self._by_anchor[path].get(anchor, 0)

    def line_anchor(self, path: str, line: int, name: str = "") -> str:
        """Return the best anchor for a line. *name* chooses among the symbols that share it."""
        self._load(path)
        if found := self._by_line[path].get(line):
            return quote(next((anchor for own, anchor in found if own == name), found[0][1]))
        return "source" if self.has_source(path) else ""

    def _load(self, path: str) -> None:
        """Keep the little that links need, as the index lets go of a file's symbols."""
        if path in self._by_line:
            return
        by_line = self._by_line[path] = {}
        by_anchor = self._by_anchor[path] = {}
        if "symbols" in self.repository.settings.sections:
            record = self.repository.files[path].record
            for index, symbol in enumerate(record.symbols):
                anchor = record.anchor(index)
                by_line.setdefault(symbol.line, []).append((symbol.name, anchor))
                by_anchor[anchor] = symbol.line
