"""Keep the questions that each piece of a table's work has asked.

A rebuild searches nearly all of them, so they are stored in a few large cells.
"""

import pickle
import zlib
from array import array
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from itertools import accumulate, pairwise

from sphinx_repodoc.index.store import Store

_CELLS = 32
_FEW_HITS = 8

_Cell = tuple[list[str], list[int], bytes]
"""Keys, where the questions of each start and where the last ones end, and all the questions."""


class ReadLog:
    def __init__(self, store: Store, table: str) -> None:
        self._store = store
        self._name = f"reads of {table}"
        self._unsaved: dict[str, dict[str, bytes]] = {}

    def all(self) -> dict[str, set[int]]:
        by_key = (item for cell in self._cells() for item in _by_key(cell).items())
        return {key: set(_questions(reads)) for key, reads in by_key}

    def search(self, changed: set[int]) -> tuple[set[str], set[str]]:
        """Return all keys, and those whose work has asked any of the *changed* questions."""
        known, outdated = set[str](), set[str]()
        for cell in self._cells():
            known.update(cell[0])
            outdated.update(_askers(cell, changed.intersection(_questions(cell[2]))))
        return known, outdated

    def outdated(self, changed: set[int]) -> list[str]:
        return sorted(self.search(changed)[1])

    def note(self, key: str, reads: Collection[int]) -> None:
        self._open(key)[key] = array("q", reads).tobytes()

    def forget(self, keys: Iterable[str]) -> None:
        for key in keys:
            del self._open(key)[key]

    def save(self) -> None:
        while self._unsaved:
            name, reads = self._unsaved.popitem()
            starts = list(accumulate(map(len, reads.values()), initial=0))
            cell: _Cell = (list(reads), starts, b"".join(reads.values()))
            # Hashes do not compress.
            self._store.put(self._name, name, pickle.dumps(cell, 5))

    def _cells(self) -> Iterator[_Cell]:
        return map(self._store.unpack, self._store.values(self._name).values())

    def _open(self, key: str) -> dict[str, bytes]:
        name = _cell_of(key)
        if name not in self._unsaved:
            self._unsaved[name] = _by_key(self._store.load(self._name, name, ([], [0], b"")))
        return self._unsaved[name]


def _by_key(cell: _Cell) -> dict[str, bytes]:
    keys, starts, reads = cell
    return {key: reads[a:b] for key, (a, b) in zip(keys, pairwise(starts), strict=True)}


def _askers(cell: _Cell, questions: set[int]) -> Iterator[str]:
    keys, starts, reads = cell
    if len(questions) > _FEW_HITS:
        by_key = _by_key(cell).items()
        yield from (key for key, own in by_key if not questions.isdisjoint(_questions(own)))
        return
    for question in questions:
        wanted = array("q", [question]).tobytes()
        place = reads.find(wanted)
        while place >= 0:
            if not place % len(wanted):
                yield keys[bisect_right(starts, place) - 1]
            place = reads.find(wanted, place + 1)


def _cell_of(key: str) -> str:
    return str(zlib.crc32(key.encode("utf-8", "surrogatepass")) % _CELLS)


def _questions(reads: bytes) -> Iterable[int]:
    return memoryview(reads).cast("q")
