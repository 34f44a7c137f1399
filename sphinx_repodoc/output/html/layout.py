"""Arrange a small directed graph in columns, with short edges that seldom cross.

The methods suit a folder's diagram, which has a few dozen edges at most. Nothing is left to chance,
so the same graph always gives the same picture.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, count, pairwise
from typing import NamedTuple

Edge = tuple[int, int]
_Neighbours = dict[int, list[int]]

_STARTS = 8
_SWEEPS = 4


class Layout(NamedTuple):
    """A connected part of the graph. Bends, where an edge passes a column, are negative numbers."""

    columns: list[list[int]]  # from left to right, and each from top to bottom
    routes: list[list[int]]  # for each edge: its left end, its bends, its right end


def lay_out(edges: Sequence[tuple[int, int, int]]) -> list[Layout]:
    """Lay out each connected part of a graph, given as (from, to, weight)."""
    pairs = _acyclic(edges)
    return [_connected([pair for pair in pairs if pair[0] in part]) for part in _parts(pairs)]


def _acyclic(edges: Sequence[tuple[int, int, int]]) -> list[Edge]:
    """Orient the edges from left to right: the weakest edge of a cycle is turned round."""
    pairs: list[Edge] = []
    for source, target, _ in sorted(edges, key=lambda edge: -edge[2]):
        pairs.append((target, source) if source in _reach(target, pairs) else (source, target))
    return sorted(set(pairs))


def _reach(start: int, edges: list[Edge]) -> list[int]:
    """Return *start* and all that the edges lead to from there, depth first."""
    reached, pending = [], [start]
    while pending:
        node = pending.pop()
        if node not in reached:
            reached.append(node)
            pending += [target for source, target in reversed(edges) if source == node]
    return reached


def _turned(edges: list[Edge]) -> list[Edge]:
    return [(target, source) for source, target in edges]


def _parts(edges: list[Edge]) -> list[list[int]]:
    both_ways = edges + _turned(edges)
    parts: list[list[int]] = []
    for node, _ in sorted(both_ways):
        if not any(node in part for part in parts):
            parts.append(_reach(node, both_ways))
    return parts


def _connected(edges: list[Edge]) -> Layout:
    rank = _ranks(edges)
    nodes = sorted(rank)
    bends = count(-1, -1)
    routes = []
    for source, target in edges:
        passed = {next(bends): column for column in range(rank[source] + 1, rank[target])}
        rank |= passed
        routes.append([source, *passed, target])
    steps = [step for route in routes for step in pairwise(route)]
    orders = []
    for start in nodes[:_STARTS]:
        # A walk through the graph lists neighbours close together, which is a good first order.
        walk = _reach(start, steps + _turned(steps))
        columns = [[node for node in walk if rank[node] == r] for r in sorted(set(rank.values()))]
        orders.append(min(_Ordering(columns, steps).attempts()))
        if orders[-1][0] == 0:
            break
    return Layout(min(orders)[1], routes)


def _ranks(edges: list[Edge]) -> dict[int, int]:
    """Number the nodes' columns so that every edge leads right, and the edges are short."""
    rank = {node: 0 for edge in sorted(edges) for node in edge}
    for _ in rank:
        for source, target in edges:
            rank[target] = max(rank[target], rank[source] + 1)
    while move := next(_shortening_moves(edges, rank), None):
        group, step = move
        for node in group:
            rank[node] += step
    return rank


def _shortening_moves(edges: list[Edge], rank: dict[int, int]) -> Iterator[tuple[list[int], int]]:
    """Yield groups of nodes that, moved by one column, shorten more edges than they lengthen."""
    tight = [(source, target) for source, target in edges if rank[target] - rank[source] == 1]
    # A node takes along those that it would run into, or else all that it touches.
    for step, ties in ((1, tight), (-1, _turned(tight)), (1, tight + _turned(tight))):
        for node in rank:
            group = _reach(node, ties)
            if step * sum((target in group) - (source in group) for source, target in edges) < 0:
                yield group, step


class _Ordering:
    """The order within each column, improved in place."""

    def __init__(self, columns: list[list[int]], steps: list[Edge]) -> None:
        self._columns = columns
        self._row = {node: row for column in columns for row, node in enumerate(column)}
        self._left: _Neighbours = defaultdict(list)
        self._right: _Neighbours = defaultdict(list)
        for source, target in steps:
            self._right[source].append(target)
            self._left[target].append(source)

    def attempts(self) -> Iterator[tuple[int, list[list[int]]]]:
        """Yield orders with their numbers of crossings, sweeping right and left in turn."""
        for sweep in range(_SWEEPS):
            side = self._right if sweep % 2 else self._left
            for column in self._columns[:: -1 if sweep % 2 else 1]:
                self._follow(column, side)
            while sum(map(self._swap_neighbours, self._columns)):
                pass
            crossings = sum(
                self._crossings(upper, lower, self._right)
                for column in self._columns
                for upper, lower in combinations(column, 2)
            )
            yield crossings, [column.copy() for column in self._columns]
            if not crossings:
                return

    def _follow(self, column: list[int], side: _Neighbours) -> None:
        """Sort by the mean row of the neighbours on one side. A node with none stays in place."""
        means = {n: sum(self._row[m] for m in side[n]) / len(side[n]) for n in column if side[n]}
        moving = iter(sorted(means, key=means.__getitem__))
        column[:] = [next(moving) if node in means else node for node in column]
        self._row.update((node, row) for row, node in enumerate(column))

    def _swap_neighbours(self, column: list[int]) -> bool:
        """Swap adjacent nodes wherever that removes a crossing, and say whether any moved."""
        moved = False
        for row in range(len(column) - 1):
            upper, lower = column[row : row + 2]
            gain = sum(
                self._crossings(upper, lower, side) - self._crossings(lower, upper, side)
                for side in (self._left, self._right)
            )
            if gain > 0:
                column[row : row + 2] = lower, upper
                self._row[lower], self._row[upper] = row, row + 1
                moved = True
        return moved

    def _crossings(self, upper: int, lower: int, side: _Neighbours) -> int:
        return sum(self._row[a] > self._row[b] for a in side[upper] for b in side[lower])
