"""Cut the repository's text into blocks, which the search page loads one by one.

Cuts are made at round places in the order of paths, such as "src/p", whether or not a file is
there. So a new file falls into a block as a word does into a dictionary's volume. Like any edit, it
moves a cut only by its weight.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby
from os.path import commonprefix
from typing import NamedTuple

from sphinx_repodoc.digests import digest
from sphinx_repodoc.discovery.roles import BORROWED, group_of
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Whole

BLOCK_BYTES = 96_000
SEGMENT_BLOCKS = 280
"""A query reads from the index of each segment, and an edit may rewrite all of one."""

_RANKS = {"code": "a", "tests": "c", "docs": "d"}
_BORROWED_RANK = "b"


class Piece(NamedTuple):
    """A file, or one of the equal parts of a large one."""

    path: str
    part: int = 0
    parts: int = 1

    def lines(self, file: File) -> range:
        starts = file.record.lines.starts
        first, end = (
            bisect_left(starts, starts[-1] * part // self.parts) + 1
            for part in (self.part, self.part + 1)
        )
        return range(first, end)


class TextBlocks:
    """A block's key is its rank and the cut before it, so keys sort in the order of reading."""

    def __init__(self, catalog: Catalog, sizes: Mapping[str, int]) -> None:
        self._catalog = catalog
        self._sizes = sizes
        self.pieces = Whole(catalog.index, "text blocks", self._cut_into_blocks)
        # The keys of each segment's blocks, by the first of them. A segment has one search index.
        self.segments = Whole(catalog.index, "text segments", self._cut_into_segments)

    def _cut_into_blocks(self) -> dict[str, list[Piece]]:
        shown = (file for file in self._catalog.files if file.entry.status == "shown")
        ranked = sorted((_rank(file), file.path, self._sizes[file.path]) for file in shown)
        blocks = {}
        for rank, alike in groupby(ranked, key=lambda row: row[0]):
            sizes = {path: size for _, path, size in alike}
            for start, paths in _cut(list(sizes), list(sizes.values()), BLOCK_BYTES):
                parts = 1 + sizes[paths[0]] // BLOCK_BYTES if len(paths) == 1 else 1
                for part in range(parts):
                    blocks[f"{rank}{start}\0{part:06}"] = [Piece(p, part, parts) for p in paths]
        return blocks

    def _cut_into_segments(self) -> dict[str, list[str]]:
        keys = list(self.pieces)
        return {run[0]: run for _, run in _cut(keys, [1] * len(keys), SEGMENT_BLOCKS)}


def block_name(key: str) -> str:
    """Return a short name for a block's files. It starts with the rank."""
    return key[0] + digest(key)[:9]


def _rank(file: File) -> str:
    role = file.entry.role.name
    return _BORROWED_RANK if role in BORROWED else _RANKS[group_of(role)]


def _cut(names: list[str], weights: Sequence[int], limit: int) -> Iterator[tuple[str, list[str]]]:
    """Yield runs of *names* that weigh at most *limit* or have one member, each after its cut."""
    before = list(accumulate(weights, initial=0))
    pending = [("", 0, len(names))] if names else []
    while pending:
        start, low, high = pending.pop()
        weight = before[high] - before[low]
        if weight <= limit or high - low == 1:
            yield start, names[low:high]
            continue
        # Only in the middle third, so that no run is tiny.
        first, last = (bisect_right(before, before[low] + weight * n // 3) - 1 for n in (1, 2))
        if first < last:
            cut = _roundest(names[first], names[last])
        else:
            # One member fills that third. It is parted from its heavier side.
            left, right = (
                (before[b] - before[a], b - a) for a, b in ((low, first), (first + 1, high))
            )
            cut = names[first] if left > right else names[first] + "\1"
        middle = bisect_left(names, cut, low, high)
        pending += [(cut, middle, high), (start, low, middle)]


def _roundest(low: str, high: str) -> str:
    """Return the text above *low* and up to *high* that takes the fewest bits to write."""
    shared = commonprefix([low, high])  # noqa: RUF071 - by character is what is wanted
    below, above = (ord(name[len(shared) :][:1] or "\0") for name in (low, high))
    zeros = (below ^ above).bit_length() - 1
    return shared + chr(above >> zeros << zeros)
