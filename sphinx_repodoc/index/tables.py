"""The kinds of table. Each is a mapping whose reads are recorded, misses too.

A stored value is plain data: built-in containers, arrays, and our named tuples and enums. It names
files by path and symbols by anchor, never by a position that an edit elsewhere could shift.
"""

import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from sphinx_repodoc.digests import digest
from sphinx_repodoc.index.index import Index, Table
from sphinx_repodoc.index.store import pack

Value = TypeVar("Value")
Keys = Callable[[], Iterable[str]]

_ABSENT: Any = object()
_HELD_BYTES = 6_000_000
"""How much of one table, as stored, stays in memory."""


def _same(one: object, other: object) -> bool:
    """Unlike `==`, this minds the order of a dict."""
    return pickle.dumps(one, 5) == pickle.dumps(other, 5) or digest(one) == digest(other)


class _InOneCell(Table, Mapping[str, Value]):
    """A table that is small enough to be loaded whole."""

    _values: Mapping[str, Value]

    def __getitem__(self, key: str) -> Value:
        self._ask(key)
        return self._values[key]

    def get(self, key: str, default: Any = None) -> Any:
        self._ask(key)
        return self._values.get(key, default)

    def __contains__(self, key: object) -> bool:
        self._ask_whether(str(key))
        return key in self._values

    def __iter__(self) -> Iterator[str]:
        self._ask_for_keys()
        return iter(self._values)

    def __len__(self) -> int:
        self._ask_for_keys()
        return len(self._values)

    def _replace(self, new: Mapping[str, object], reads: bytes = b"") -> None:
        packed, stored = pack(new), self._store.get(self.name, "")
        if packed != stored and stored is not None:
            old = self._store.unpack(stored)
            for key in old.keys() ^ new.keys():
                self._announce(key, came_or_went=True)
            for key in old.keys() & new.keys():
                if not _same(old[key], new[key]):
                    self._announce(key)
        if packed != stored or reads:
            self._store.put(self.name, "", packed, reads)


class Given(_InOneCell[Value]):
    """Facts from outside, which each build supplies anew and the index compares with the last."""

    def __init__(
        self,
        index: Index,
        name: str,
        values: Mapping[str, Value],
        essence: Callable[[Value], object] = lambda value: value,
    ) -> None:
        """*essence* turns a value into the plain data by which it is compared."""
        super().__init__(index, name)
        self._values = {key: values[key] for key in sorted(values)}
        self._essence = essence

    def _update(self, is_affected: bool) -> None:
        self._replace({key: self._essence(value) for key, value in self._values.items()})


class Whole(_InOneCell[Value]):
    """Worked out all at once, such as a graph's cycles. Its readers depend only on their keys."""

    def __init__(self, index: Index, name: str, compute: Callable[[], Mapping[str, Value]]) -> None:
        super().__init__(index, name)
        self._compute = compute

    def __getattr__(self, name: str) -> Any:
        # Loaded only when needed. A property would slow every read.
        if name != "_values":
            raise AttributeError(name)
        self._values = self._store.load(self.name, "")
        return self._values

    def _update(self, is_affected: bool) -> None:
        if is_affected and (
            not self.is_built or self._is_outdated(self._store.reads(self.name)[""])
        ):
            with self._trace.recording() as reads:
                values = self._compute()
            self._values = {key: values[key] for key in sorted(values)}
            self._replace(self._values, self._packed(reads))


class _InCells(Table, Generic[Value]):
    """A table with a cell for each key, loaded when it is asked for."""

    def __init__(self, index: Index, name: str) -> None:
        super().__init__(index, name)
        self._held: dict[str, Value] = {}
        self._held_bytes = 0

    def _load(self, key: str) -> Value:
        value = self._held.get(key, self)
        if value is self:
            packed = self._store.get(self.name, key)
            if self._held_bytes > _HELD_BYTES:
                self.release()
            value = self._held[key] = _ABSENT if packed is None else self._store.unpack(packed)
            self._held_bytes += 50 + len(packed or b"")
        return value  # type: ignore[return-value]

    def release(self) -> None:
        self._held.clear()
        self._held_bytes = 0

    def _work_left(self, cells: str, keys: Keys, label: str) -> tuple[Iterator[str], set[str]]:
        """Return the keys that are new or whose reads have changed, and those that are gone."""
        with self._trace.recording() as reads:
            wanted = list(keys())
        self._packed(reads)
        stored = self._store.reads(cells)
        left = [key for key in wanted if key not in stored or self._is_outdated(stored[key])]

        def reporting() -> Iterator[str]:
            for done, key in enumerate(left, 1):
                yield key
                self._index.progress(label, done, len(left))

        return reporting(), stored.keys() - wanted


class Derived(_InCells[Value]):
    """One piece of work for each key, such as the links of a file."""

    def __init__(
        self,
        index: Index,
        name: str,
        keys: Keys,
        compute: Callable[[str], Value],
        label: str = "",
    ) -> None:
        super().__init__(index, name)
        self._keys = keys
        self._compute = compute
        self._label = label or f"finding {name}"

    def __getitem__(self, key: str) -> Value:
        value: Value = self.get(key, _ABSENT)
        if value is _ABSENT:
            raise KeyError(key)
        return value

    def get(self, key: str, default: Any = None) -> Value | Any:
        self._ask(key)
        value = self._load(key)
        return default if value is _ABSENT else value

    def _update(self, is_affected: bool) -> None:
        if not is_affected:
            return
        left, gone = self._work_left(self.name, self._keys, self._label)
        self._store.delete(self.name, gone)
        for key in gone:
            self._announce(key)
        for key in left:
            with self._trace.recording() as reads:
                value = self._compute(key)
            packed = pack(value)
            if self.is_built:
                old = self._store.get(self.name, key)
                if old is None or (old != packed and not _same(self._store.unpack(old), value)):
                    self._announce(key)
            self._store.put(self.name, key, packed, self._packed(reads))


class Inverted(_InCells[dict[str, Value]]):
    """Turns a relation round. Each source says what it adds under which keys; a key gives, in the
    order of the sources, what each has added.
    """

    def __init__(
        self, index: Index, name: str, sources: Keys, emit: Callable[[str], Mapping[str, Value]]
    ) -> None:
        super().__init__(index, name)
        self._keys = sources
        self._emit = emit
        self._by_source = f"{name} by source"

    def __getitem__(self, key: str) -> Mapping[str, Value]:
        self._ask(key)
        found = self._load(key)
        return {} if found is _ABSENT else found

    def names(self) -> list[str]:
        """Return the keys under which anything stands."""
        self._ask_for_keys()
        return self._store.keys(self.name)

    def _update(self, is_affected: bool) -> None:
        if not is_affected:
            return
        left, gone = self._work_left(self._by_source, self._keys, f"finding {self.name}")
        edits: dict[str, dict[str, Value]] = {}

        def withdraw(source: str) -> None:
            for key in self._store.load(self._by_source, source, ()) if self.is_built else ():
                edits.setdefault(key, {})[source] = _ABSENT

        for source in gone:
            withdraw(source)
        self._store.delete(self._by_source, gone)
        for source in left:
            withdraw(source)
            with self._trace.recording() as reads:
                added = self._emit(source)
            for key, value in added.items():
                edits.setdefault(key, {})[source] = value
            self._store.put(self._by_source, source, pack(list(added)), self._packed(reads))
        for key in sorted(edits):
            self._edit(key, edits.pop(key))

    def _edit(self, key: str, edits: Mapping[str, Value]) -> None:
        old = self._store.load(self.name, key, {}) if self.is_built else {}
        if all(
            source in old and value is not _ABSENT and _same(old[source], value)
            for source, value in edits.items()
        ):
            return
        merged = {**old, **edits}
        new = {source: merged[source] for source in sorted(merged) if merged[source] is not _ABSENT}
        self._announce(key, came_or_went=not (old and new))
        if new:
            self._store.put(self.name, key, pack(new))
        else:
            self._store.delete(self.name, [key])


class Note(NamedTuple):
    """What `Digests.make` learnt. It can be handed from one process to another."""

    key: str
    digest: str
    reads: tuple[int, ...]


class Digests(Table):
    """Remembers a digest of each finished thing, such as a page, until what it read has changed.

    The things are made on demand and not stored, and no table may read this one.
    """

    def __init__(self, index: Index, name: str) -> None:
        super().__init__(index, name)
        self._known: dict[str, str] = {}

    def _update(self, is_affected: bool) -> None:
        stored = self._store.reads(self.name) if is_affected else {}
        outdated = [key for key, reads in stored.items() if self._is_outdated(reads)]
        self._store.delete(self.name, outdated)
        self._known = {key: value.decode() for key, value in self._store.values(self.name).items()}

    def known(self, key: str) -> str | None:
        self.refresh()
        return self._known.get(key)

    def make(self, key: str, compute: Callable[[], Value]) -> tuple[Value, Note]:
        with self._trace.recording() as reads:
            made = compute()
        return made, Note(key, digest(made), tuple(reads))

    def remember(self, note: Note) -> None:
        self.refresh()
        before = len(self._sources or ())
        self._known[note.key] = note.digest
        self._store.put(self.name, note.key, note.digest.encode(), self._packed(note.reads))
        if len(self._sources or ()) != before:
            self._store.put("tables", self.name, pack(self._sources))
