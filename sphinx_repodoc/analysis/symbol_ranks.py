"""Which of a file's symbols matter most: those that are much wanted, and that do much.

Demand alone would put small helpers first, and size alone long tables.
"""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sphinx_repodoc.analysis.documented import Documented
from sphinx_repodoc.analysis.uses import Uses
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Derived
from sphinx_repodoc.model import DOCUMENT_KINDS, NONE, Flag, Symbol
from sphinx_repodoc.wording import letters_of

_NAMESAKE = 4
"""How much more a symbol weighs if the file is named after it."""
_PRIVATE = 64
"""How much less a private one does."""
_LAST = 100
"""Takes a level below all others."""


class Ranked(NamedTuple):
    anchors: list[str]  # of a file's outermost symbols, the most important first
    stands_out: bool  # the first is most of the file, or the file is named after it
    peers: int  # how many, from the first on, are about as important
    prose: int  # the binary logarithm of how much the prose speaks of them all


class SymbolRanks:
    def __init__(self, catalog: Catalog, uses: Uses, documented: Documented) -> None:
        self._files = files = catalog.by_path
        self._uses = uses
        self._documented = documented
        self.of_file = Derived(catalog.index, "main symbols", lambda: files, self._rank)

    def members(self, file: File, index: int) -> list[int]:
        """Return a type's methods. What one does includes all that it calls in the file."""
        symbols = tuple(file.record.symbols)
        methods: dict[str, int] = {}
        for at, symbol in enumerate(symbols):
            if symbol.kind == "method" and symbol.qualifier == symbols[index].qualname:
                methods.setdefault(symbol.name, at)
        demand = self._demand(file, symbols)
        calls = self._uses.within(file)

        def level(at: int) -> int:
            lines = sum(_length(symbols[other]) for other in _reached(at, calls))
            name, owner = symbols[at].name, symbols[index].name
            is_special = name.startswith("__") or name in (owner, f"~{owner}", "constructor")
            is_private = bool(symbols[at].flags & Flag.INTERNAL)
            return _level(demand[at], lines, is_private) - _LAST * is_special

        return sorted(methods.values(), key=lambda at: -level(at))

    def _demand(self, file: File, symbols: tuple[Symbol, ...]) -> list[float]:
        """Many uses in one file say less than a few in each of many."""
        counts = self._uses.counts(file.path)
        is_own = file.entry.role.name == "source"
        return [
            sum(map(math.sqrt, counts.get(file.record.anchor(index), ())))
            + (self._documented.weight(symbol) if is_own else 0)
            for index, symbol in enumerate(symbols)
        ]

    def _rank(self, path: str) -> Ranked:
        file = self._files[path]
        symbols = tuple(file.record.symbols)
        groups = _outermost(symbols)
        if not groups or symbols[0].kind in DOCUMENT_KINDS:
            return Ranked([file.record.anchor(index) for index in groups], False, 0, 0)
        demand = self._demand(file, symbols)
        topic = letters_of(file.stem)
        lines = {first: _lines(symbols, group) for first, group in groups.items()}
        namesakes = {first for first in groups if letters_of(symbols[first].name) == topic}

        def level(first: int) -> int:
            group = [symbols[index] for index in groups[first]]
            wanted = 1 + sum(demand[index] for index in groups[first])
            wanted *= _NAMESAKE if first in namesakes else 1
            # An object that is given its methods one by one is as good as a class.
            is_code = any(s.is_code and not s.flags & Flag.ALIAS for s in group)
            head = symbols[first]
            is_private = head.flags & Flag.INTERNAL and (head.is_code or head.name[:1] == "_")
            return _level(wanted, lines[first], bool(is_private)) - _LAST * (not is_code)

        levels = {first: level(first) for first in groups}
        ranked = sorted(groups, key=lambda first: -levels[first])
        peers = sum(found >= levels[ranked[0]] - 1 for found in levels.values())
        stands_out = ranked[0] in namesakes or 2 * lines[ranked[0]] > sum(lines.values())
        is_own = file.entry.role.name == "source"
        prose = sum(map(self._documented.weight, symbols)) if is_own else 0
        anchors = [file.record.anchor(index) for index in ranked]
        return Ranked(anchors, stands_out, peers, int(prose).bit_length())


def _outermost(symbols: tuple[Symbol, ...]) -> dict[int, list[int]]:
    """Return the first symbol of each outermost name, with all that belong to it."""
    groups: dict[int, list[int]] = {}
    first_named: dict[str, int] = {}
    homes: dict[int, int] = {}
    for index, symbol in enumerate(symbols):
        if symbol.kind == "namespace" or symbol.is_forward or symbol.name == "__all__":
            continue
        if symbol.parent in homes:
            home = homes[symbol.parent]
        elif symbol.kind == "method" and symbol.qualifier in first_named:
            # A method defined outside its type's body is still that type's.
            home = first_named[symbol.qualifier]
        elif symbol.parent == NONE or symbols[symbol.parent].kind == "namespace":
            home = first_named.setdefault(symbol.qualname, index)
        else:
            continue
        homes[index] = home
        groups.setdefault(home, []).append(index)
    return groups


def _lines(symbols: tuple[Symbol, ...], group: list[int]) -> int:
    members = set(group)
    return sum(_length(symbols[index]) for index in group if symbols[index].parent not in members)


def _length(symbol: Symbol) -> int:
    return symbol.end_line - symbol.first_line + 1


def _level(demand: float, lines: int, is_private: bool) -> int:
    """Round to a power of two, so that few edits change the order."""
    return math.floor(math.log2((1 + demand) * max(lines, 1) / (_PRIVATE if is_private else 1)))


def _reached(start: int, calls: Mapping[int, Iterable[int]]) -> set[int]:
    reached, pending = {start}, [start]
    while pending:
        new = set(calls.get(pending.pop(), ())) - reached
        reached |= new
        pending += new
    return reached
