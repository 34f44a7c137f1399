"""The index of the text search. It tells which blocks cannot hold a text; the rest are read.

Its keys are short runs of bytes, with case folded. Whether a run is a key depends on the run alone,
so a block that holds a text has all of that text's keys. search/candidates.js finds the same keys.
"""

import re
import zlib
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import sub

MAX_SHARDS = 128

_LETTER = rb"A-Z0-9\x80-\xff"
_WORD = re.compile(rb"[%s]{3,}.?" % _LETTER)
_IN_WORDS = [re.compile(rb"(?=([%s]{3}%s))" % (_LETTER, more)) for more in (b"", b".")]
_IN_LINES = [
    # The end of a word with what follows. It tells a phrase from its words, and `a_b` from `a`.
    re.compile(rb"(?=(..[%s][^%s\n]...))" % (_LETTER, _LETTER)),
    re.compile(rb"(?=([^%s\s]{3}))" % _LETTER),
]


def hashed_keys(text: str, defined: Iterable[str]) -> "array[int]":
    """Return the hashes of a block's keys, and of the names that it defines."""
    lines = b"\n".join(set(_folded(text).split(b"\n")))
    words = b"\n".join(set(_WORD.findall(lines)))
    keys = {_folded(f"\n{name}") for name in defined}
    for patterns, data in ((_IN_WORDS, words), (_IN_LINES, lines)):
        keys.update(*(pattern.findall(data) for pattern in patterns))
    return array("I", sorted(map(zlib.crc32, keys)))


def _folded(text: str) -> bytes:
    # Unlike `lower`, this does not depend on the letters around.
    return text.upper().encode("utf-8", "replace")


def shard_count(blocks: int) -> int:
    return min(MAX_SHARDS, 2 << blocks.bit_length())


def shards(blocks: Sequence[Iterable[int]]) -> list[bytes]:
    """Return the index of up to 256 blocks.

    A hash's low bits choose its shard, and its high 16 are its *code* there. Keys that share both
    only cause a needless read.
    """
    count = shard_count(len(blocks))
    kept = (0xFFFF0000 | count - 1).__and__
    holders: defaultdict[int, bytearray] = defaultdict(bytearray)
    for number, hashes in enumerate(blocks):
        for key in set(map(kept, hashes)):
            holders[key].append(number)
    codes: list[dict[int, bytearray]] = [{} for _ in range(count)]
    for key in sorted(holders):
        codes[key % count][key >> 16] = holders[key]
    return list(map(_shard, codes))


def _shard(holders: dict[int, bytearray]) -> bytes:
    """Like values stand together, which compresses best.

    After the number of codes come the steps between them, high bytes and then low ones; how many
    blocks hold each, less one; and the steps between those blocks.
    """
    steps = list(map(sub, holders, [0, *holders]))
    return b"".join(
        [
            len(steps).to_bytes(4),
            bytes([step >> 8 for step in steps]),
            bytes([step & 0xFF for step in steps]),
            bytes([len(blocks) - 1 for blocks in holders.values()]),
            *(b if len(b) == 1 else bytes(map(sub, b, b"\0" + b)) for b in holders.values()),
        ]
    )
