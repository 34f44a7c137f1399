"""Cut the repository's text into blocks, which the search page loads one by one.

Each cut is made at the path that has the highest hash among its neighbours. So an edit seldom
moves a cut. A new file moves one if it wins that place, or pushes its block over the limit.
"""

import zlib
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from sphinx_repodoc.digests import digest
from sphinx_repodoc.discovery.roles import BORROWED, group_of
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Whole

BLOCK_BYTES = 96_000
SEGMENT_BLOCKS = 384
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
    """A block's key is its rank and its first path, so keys sort in the order of reading."""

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
            for paths in _cut(list(sizes), list(sizes.values()), BLOCK_BYTES):
                parts = 1 + sizes[paths[0]] // BLOCK_BYTES if len(paths) == 1 else 1
                for part in range(parts):
                    blocks[f"{rank}{paths[0]}\0{part:06}"] = [Piece(p, part, parts) for p in paths]
        return blocks

    def _cut_into_segments(self) -> dict[str, list[str]]:
        keys = list(self.pieces)
        return {run[0]: run for run in _cut(keys, [1] * len(keys), SEGMENT_BLOCKS)}


def block_name(key: str) -> str:
    """Return a short name for a block's files. It starts with the rank."""
    return key[0] + digest(key)[:9]


def _rank(file: File) -> str:
    role = file.entry.role.name
    return _BORROWED_RANK if role in BORROWED else _RANKS[group_of(role)]


def _cut(names: list[str], weights: Sequence[int], limit: int) -> Iterator[list[str]]:
    """Yield runs of *names* that weigh at most *limit*, or have one member."""
    before = list(accumulate(weights, initial=0))
    hashes = [zlib.crc32(name.encode("utf-8", "surrogatepass")) for name in names]
    pending = [(0, len(names))] if names else []
    while pending:
        low, high = pending.pop()
        weight = before[high] - before[low]
        if weight <= limit or high - low == 1:
            yield names[low:high]
            continue
        # Only in the middle third, so that no run is tiny.
        first, last = (
            bisect_left(before, before[low] + weight * n // 3, low + 1, high - 1) for n in (1, 2)
        )
        cut = max(range(first, last + 1), key=hashes.__getitem__)
        pending += [(cut, high), (low, cut)]
