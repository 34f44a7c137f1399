"""For each segment, which of its blocks use each symbol or unresolved name, and on how many lines.

One list for the whole repository would be smaller, but one file may use symbols from all over it.
"""

import zlib
from bisect import bisect_left
from collections import defaultdict
from operator import sub

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.analysis.text_blocks import block_name
from sphinx_repodoc.digests import digest
from sphinx_repodoc.index.tables import Derived
from sphinx_repodoc.output.search.scripts import Script, packed_json

BLOCKS_PER_SHARD = 16

_Used = list[tuple[int, int, int]]
"""For each thing that a block uses: the hash that chooses its shard, its own, and its lines."""


def hash_of(text: str) -> int:
    return zlib.crc32(text.encode("utf-8", "replace"))


def user_shards(blocks: int) -> int:
    return 1 << (blocks // BLOCKS_PER_SHARD).bit_length()


class UsersData:
    def __init__(self, repository: Repository) -> None:
        self._names = repository.named.by_block
        index, blocks = repository.index, repository.text_blocks
        self._segments = blocks.segments
        self._used = Derived(index, "uses counted", blocks.pieces.keys, self._used_in)
        self._shards = Derived(index, "users to list", self._segments.keys, self._shards_of)

    def segment_scripts(self, segment: str) -> list[Script]:
        return list(self._shards[segment].values())

    def _used_in(self, block: str) -> _Used:
        meant, counts, _ = self._names[block]
        # A file's symbols share a shard, so that overloads are loaded together.
        return sorted(
            (hash_of(path or name), hash_of(f"{path}\n{name}"), count)
            for (path, name), count in zip(meant, counts, strict=True)
        )

    def _shards_of(self, segment: str) -> dict[str, Script]:
        """Return each shard by a digest of what it is made from. An edit changes few of them."""
        earlier, shards = self._shards.earlier(segment, {}), {}
        blocks = [self._used[block] for block in self._segments[segment]]
        width = (1 << 32) // user_shards(len(blocks))
        for number, low in enumerate(range(0, 1 << 32, width)):
            rows = [u[bisect_left(u, (low,)) : bisect_left(u, (low + width,))] for u in blocks]
            source, name = digest((number, rows)), f"search/users/{block_name(segment)}-{number}"
            shards[source] = earlier.get(source) or packed_json(name, _compact(rows))
        return shards


def _compact(blocks: list[_Used]) -> list[object]:
    """Give the steps between the hashes, and for each its blocks' numbers and lines in turn."""
    users: defaultdict[int, list[int]] = defaultdict(list)
    for number, used in enumerate(blocks):
        for _, code, lines in used:
            users[code] += number, lines
    codes = sorted(users)
    return [list(map(sub, codes, [0, *codes])), [users[code] for code in codes]]
