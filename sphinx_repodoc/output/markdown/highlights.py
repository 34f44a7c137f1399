"""What the book and `llms.txt` pick from the repository's ranking."""

from typing import NamedTuple

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.index.files import File
from sphinx_repodoc.model import DATA_KINDS, TYPE_KINDS, Flag, Symbol

MAX_TYPES = 3
"""Of a file's main symbols, so many show their methods."""


class Highlight(NamedTuple):
    symbol: Symbol
    methods: list[Symbol]
    other_methods: int  # that are left out, where some are shown


class Highlights:
    def __init__(self, repository: Repository) -> None:
        self._ranking = repository.ranking

    def order(self, file: File) -> tuple[bool, int]:
        """Sorts source first, and the most important first."""
        return file.entry.role.name != "source", -self._ranking.level(file.path)

    def symbols(self, file: File, most: int, most_methods: int) -> tuple[list[Highlight], int]:
        """Return the main ones in order of importance, and how many others there are."""
        symbols, main = file.record.symbols, self._ranking.main_symbols(file)
        # The methods of a test's class are its cases.
        is_source = file.entry.role.name == "source"
        # A private function may be what a program is about. Private data seldom is.
        wanted = [index for index in main if not _is_minor(symbols[index])]
        chosen = []
        for place, index in enumerate(wanted[:most]):
            is_open = is_source and place < MAX_TYPES and symbols[index].kind in TYPE_KINDS
            members = self._ranking.main_members(file, index) if is_open and most_methods else []
            methods = [symbols[at] for at in members[: most_methods // (1 + bool(place))]]
            chosen.append(Highlight(symbols[index], methods, len(members) - len(methods)))
        return chosen, len(main) - len(chosen)


def _is_minor(symbol: Symbol) -> bool:
    return symbol.kind in DATA_KINDS and bool(symbol.flags & (Flag.INTERNAL | Flag.TYPE_VARIABLE))
