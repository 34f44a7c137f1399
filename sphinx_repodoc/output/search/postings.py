"""The index of the text search. It tells which blocks cannot hold a text; the rest are read.

Its keys are short runs of bytes, with case folded. Whether a run is a key depends on the run alone,
so a block that holds a text has all of that text's keys. search/candidates.js finds the same keys.
"""

import re
import sys
import zlib
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import sub

MAX_SHARDS = 256

_LETTER = rb"A-Z0-9\x80-\xff"
_WORDS_ONLY = re.sub(rb"[^%s]" % _LETTER, b" ", bytes(range(256)))
_SHAPE = re.sub(rb"[^ ]", b"w", _WORDS_ONLY)
_WORD_END = re.compile(b"w ")
_SIGNS_ONLY = re.sub(rb"[%s\s]" % _LETTER, b" ", bytes(range(256)))
_THREE = re.compile(rb"(?=([^ ]{3}))")
_FOUR = re.compile(rb"(?=([^ ]{4}))")
_LAST_THREE = re.compile(rb"^[%s]{3}." % _LETTER, re.MULTILINE)
_LINE_END = ord("\n")


def hashed_keys(text: str, defined: Iterable[str]) -> "array[int]":
    """Return the hashes of a block's keys, and of the names that it defines, in order.

    A key is three letters, with and without the next byte; three signs; or the seven bytes around
    the end of a word, which tell a phrase from its words. Digits count as letters.
    """
    lines = b"\n".join([b"\n", *set(_folded(text).split(b"\n")), b"\n\n\n"])
    ends = map(re.Match.start, _WORD_END.finditer(lines.translate(_SHAPE)))
    around_ends = {lines[end - 2 : end + 5] for end in ends}
    # Each distinct word is gone through once.
    words = b" ".join({*lines.translate(_WORDS_ONLY).split()})
    signs = b" ".join({*lines.translate(_SIGNS_ONLY).split()})
    keys = {*_FOUR.findall(words), *_THREE.findall(words), *_THREE.findall(signs)}
    keys.update(_LAST_THREE.findall(b"\n".join({key[:4] for key in around_ends})))
    keys.update([key for key in around_ends if _LINE_END not in key])
    keys.update([_folded(f"\n{name}") for name in defined])
    return array("I", sorted(map(zlib.crc32, keys)))


def _folded(text: str) -> bytes:
    # Unlike `lower`, this does not depend on the letters around.
    return text.upper().encode("utf-8", "replace")


def shard_count(blocks: int) -> int:
    return min(MAX_SHARDS, 2 << blocks.bit_length())


def shared_out(blocks: Sequence["array[int]"]) -> Iterator[list["array[int]"]]:
    """Yield, for each shard of a segment's index, each block's hashes: their first bits choose."""
    width = (1 << 32) // shard_count(len(blocks))
    for low in range(0, 1 << 32, width):
        yield [keys[bisect_left(keys, low) : bisect_left(keys, low + width)] for keys in blocks]


def shard(blocks: Sequence[Sequence[int]]) -> bytes:
    """The next 16 bits of a hash are its *code*. Keys that share one only cause a needless read."""
    count = shard_count(len(blocks))
    holders: defaultdict[int, list[int]] = defaultdict(list)
    for number, hashes in enumerate(blocks):
        for code in {(value * count >> 16) & 0xFFFF for value in hashes}:
            holders[code].append(number)
    return _encoded({code: holders[code] for code in sorted(holders)})


def _encoded(holders: dict[int, list[int]]) -> bytes:
    """Return numbers of 16 bits, all high bytes before all low ones, which compresses best.

    They are: how many codes there are, less one; the steps between the codes; how many blocks hold
    each; and the steps between those blocks.
    """
    numbers = array("H", [len(holders) - 1] if holders else [])
    numbers.extend(map(sub, holders, [0, *holders]))
    numbers.extend(map(len, holders.values()))
    for blocks in holders.values():
        numbers.extend(map(sub, blocks, [0, *blocks]) if len(blocks) > 1 else blocks)
    pairs, high = numbers.tobytes(), int(sys.byteorder == "little")
    return pairs[high::2] + pairs[1 - high :: 2]
