"""The importance of each file, and where to start reading each folder.

A file's *demand* is its PageRank on the graph of uses, with the project's prose as one more user.
That alone favours helpers, so it is multiplied by what the file builds on and by its size.
"""

import math
from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from sphinx_repodoc.analysis.conventions import (
    is_change_log,
    is_front_file,
    is_main_program,
    is_stub,
)
from sphinx_repodoc.analysis.documented import Documented
from sphinx_repodoc.analysis.flows import Flows
from sphinx_repodoc.analysis.graph import Graph
from sphinx_repodoc.analysis.symbol_ranks import SymbolRanks
from sphinx_repodoc.analysis.uses import Uses
from sphinx_repodoc.discovery.roles import BORROWED, is_readme
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Derived, Whole
from sphinx_repodoc.paths import ancestors

MAX_STARTS = 5

_DAMPING = 0.7
_ROUNDS = 8
_PROSE = 0.2
"""What one mention in prose is worth, where one file that uses nothing else is worth 1."""
_PROGRAM = 8
"""The same for being a main program, which nothing imports."""
_OWN_FOLDER, _PER_FOLDER = 3, 0.7
"""A folder's own files count more than those that its subfolders' pages lead to."""
_BUILDS_ON, _SIZE = 0.75, 0.5


class _Node(NamedTuple):
    """What the ranking needs of a file. Numbers are rounded, so most edits leave it as it is."""

    path: str
    role: str
    can_start: bool
    is_front: bool
    is_program: bool
    size: int  # the binary logarithm of its lines
    prose: int  # likewise, of its mentions
    uses: dict[str, int]  # likewise, by the file that is used


class Ranking:
    def __init__(
        self, catalog: Catalog, graph: Graph, uses: Uses, flows: Flows, documented: Documented
    ) -> None:
        self._catalog = catalog
        self._graph = graph
        self._flows = flows
        self.symbols = SymbolRanks(catalog, uses, documented)
        index = catalog.index
        self._nodes = Derived(index, "files to rank", lambda: catalog.by_path, self._node)
        # Loading the whole graph is quicker by the folder.
        self._by_folder = Derived(index, "folders to rank", lambda: catalog.folders, self._gather)
        self._scores = catalog.memo(self._score)
        self._levels = Whole(index, "importance", self._round)
        self.starts = Whole(index, "where to start", self._choose)

    def level(self, path: str) -> int:
        """Return a file's importance, from 0. Each step stands for four times as much."""
        level: int = self._levels.get(path, 0)
        return level

    def main_symbols(self, file: File) -> list[int]:
        """Return a file's outermost symbols, the most important first."""
        return [file.record.index_of(anchor) for anchor in self.symbols.of_file[file.path].anchors]

    def main_members(self, file: File, index: int) -> list[int]:
        """Return a type's methods in its own file, the most important first."""
        return self.symbols.members(file, index)

    def _node(self, path: str) -> _Node:
        file = self._catalog.by_path[path]
        role, symbols = "stub" if is_stub(file) else file.entry.role.name, file.record.symbols
        uses = {other: n.bit_length() for other, n in self._flows.of_file[path].items()}
        if role == "docs":
            uses = dict.fromkeys(sorted(self._graph.edges[path].references), 1) | uses
        definitions = sum(symbol.is_code for symbol in symbols)
        has_headings = role == "docs" and any(symbol.kind == "heading" for symbol in symbols)
        is_page = has_headings and not is_change_log(file)
        is_program = is_main_program(file)
        return _Node(
            path,
            role,
            bool(definitions or is_page or is_program)
            and role not in BORROWED
            and not is_readme(file.name),
            is_front_file(file, definitions),
            is_program,
            file.record.length.bit_length(),
            self.symbols.of_file[path].prose,
            uses,
        )

    def _gather(self, folder: str) -> list[_Node]:
        return [self._nodes[file.path] for file in self._catalog.folders[folder]]

    def _score(self) -> list[tuple[float, _Node]]:
        nodes = [node for folder in self._catalog.folders for node in self._by_folder[folder]]
        scores = (
            demand * (1 + sum(node.uses.values())) ** _BUILDS_ON * 2 ** (node.size * _SIZE)
            for node, demand in zip(nodes, _page_rank(nodes), strict=True)
        )
        return list(zip(scores, nodes, strict=True))

    def _round(self) -> dict[str, int]:
        return {node.path: int(math.log(score, 4)) for score, node in self._scores.get()}

    def _choose(self) -> dict[str, list[str]]:
        below: dict[str, list[tuple[bool, bool, float, str]]] = {}
        for score, node in self._scores.get():
            for depth, folder in enumerate(ancestors(node.path) if node.can_start else ()):
                is_front = node.is_front and not depth
                nearness = _PER_FOLDER**depth if depth else _OWN_FOLDER
                row = (node.role != "source", not is_front, -score * nearness, node.path)
                below.setdefault(folder, []).append(row)
        starts = {}
        for folder, rows in below.items():
            first = sorted(rows)[:MAX_STARTS]
            # Where there is source, tests, stubs and documents are no place to start.
            starts[folder] = [row[3] for row in first if row[0] == first[0][0]]
        return starts


def _page_rank(nodes: Sequence[_Node]) -> list[float]:
    """Ranks are not scaled to a sum, or each new file would shift them all."""
    places = {node.path: place for place, node in enumerate(nodes)}
    users: list[tuple[list[int], list[float]]] = [([], []) for _ in nodes]
    for place, node in enumerate(nodes):
        # The 1 keeps a file that uses little from handing all its rank to that.
        total = 1 + sum(2 ** (weight / 2) for weight in node.uses.values())
        for path, weight in node.uses.items():
            if path in places:
                sources, shares = users[places[path]]
                sources.append(place)
                shares.append(_DAMPING * 2 ** (weight / 2) / total)
    ranks = own = [1 + _PROSE * (2**node.prose - 1) + _PROGRAM * node.is_program for node in nodes]
    for _ in range(_ROUNDS):
        ranks = [
            start + sum(map(mul, map(ranks.__getitem__, sources), shares))
            for start, (sources, shares) in zip(own, users, strict=True)
        ]
    return ranks
