"""The kinds of table. Each is a mapping whose reads are recorded, misses too.

A stored value is plain data: built-in containers, arrays, and our named tuples and enums. It names
files by path and symbols by anchor, never by a position that an edit elsewhere could shift.
"""

import pickle
from collections.abc import Callable, ItemsView, Iterable, Iterator, Mapping, ValuesView
from typing import Any, Generic, TypeVar

from sphinx_repodoc.digests import digest
from sphinx_repodoc.index.index import Index, Table
from sphinx_repodoc.index.recent import Recent
from sphinx_repodoc.index.store import pack, unpack
from sphinx_repodoc.index.work import do_work
from sphinx_repodoc.processes import batches_of

Value = TypeVar("Value")
Keys = Callable[[], Iterable[str]]

_ABSENT: Any = object()
_HELD_BYTES = 400_000
"""How much of one table, as stored, stays in memory."""
_COMPARED_AT_ONCE = 100
_LISTING = "\0keys"
"""Stands in the log for the work of listing a table's keys."""


def _differ(old: bytes | None, new: bytes) -> bool:
    """Equal values may be packed differently, depending on which of their parts are one object."""
    return old != new and not (old and new and digest(unpack(old)) == digest(unpack(new)))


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

    def items(self) -> ItemsView[str, Value]:
        self._ask_for_everything()
        return self._values.items()

    def values(self) -> ValuesView[Value]:
        self._ask_for_everything()
        return self._values.values()

    def _replace(self, new: Mapping[str, object]) -> None:
        packed, stored = pack(new), self._store.get(self.name, "")
        if packed != stored and stored is not None:
            old = self._store.unpack(stored)
            for key in old.keys() ^ new.keys():
                self._announce(key, came_or_went=True)
            # Unlike `==`, a digest minds the order of a dict.
            for keys in batches_of([key for key in new if key in old], _COMPARED_AT_ONCE):
                if digest([old[key] for key in keys]) != digest([new[key] for key in keys]):
                    for key in keys:
                        if digest(old[key]) != digest(new[key]):
                            self._announce(key)
        if packed != stored:
            self._store.put(self.name, "", packed)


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
        if is_affected and (not self.is_built or self._log.outdated(self._index.changed)):
            with self._trace.recording() as reads:
                values = self._compute()
            self._values = {key: values[key] for key in sorted(values)}
            self._replace(self._values)
            self._note("", reads)


class _InCells(Table, Generic[Value]):
    """A table with a cell for each key, loaded when it is asked for."""

    def __init__(self, index: Index, name: str, keys: Keys, label: str) -> None:
        super().__init__(index, name)
        self._keys = keys
        self._label = label or f"finding {name}"
        self._held: dict[str, Value] = {}
        self._recent = Recent(_HELD_BYTES, self._held.pop)

    def _load(self, key: str) -> Value:
        value = self._held.get(key, self)
        if value is self:
            packed = self._store.get(self.name, key)
            self._recent.admit(key, 200 + len(packed or b""))
            value = self._held[key] = _ABSENT if packed is None else self._unpacked(packed)
        return value  # type: ignore[return-value]

    def _unpacked(self, packed: bytes) -> Any:
        return self._store.unpack(packed)

    def release(self) -> None:
        self._recent.clear()

    def _work_left(self, keys: Keys) -> tuple[list[str], set[str]]:
        """Return the keys that are new or whose reads have changed, and those that are gone."""
        if not self.is_built:
            # A build that was killed may have left some.
            self._store.clear(self.name)
        known, outdated = self._log.search(self._index.changed)
        if _LISTING in known and _LISTING not in outdated:
            return sorted(outdated), set()
        with self._trace.recording() as reads:
            wanted = list(keys())
        self._note(_LISTING, reads)
        gone = known.difference(wanted, [_LISTING])
        self._log.forget(gone)
        return [key for key in wanted if key in outdated or key not in known], gone

    def _do(self, keys: list[str], work: Callable[[str], Any]) -> Iterator[tuple[str, Any]]:
        """Yield each key with the result of its work."""
        for key, result, reads in do_work(self._index, keys, work, self._label):
            self._note(key, reads)
            yield key, result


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
        super().__init__(index, name, keys, label)
        self._compute = compute

    def __getitem__(self, key: str) -> Value:
        value: Value = self.get(key, _ABSENT)
        if value is _ABSENT:
            raise KeyError(key)
        return value

    def get(self, key: str, default: Any = None) -> Value | Any:
        self._ask(key)
        value = self._load(key)
        return default if value is _ABSENT else value

    def everything(self) -> dict[str, Value]:
        """Load the whole table, which is quicker than asking for each of many small cells."""
        self._ask_for_everything()
        cells = sorted(self._store.values(self.name).items())
        return {key: self._unpacked(packed) for key, packed in cells}

    def earlier(self, key: str, default: Value) -> Value:
        """Give a piece of work its last result, to reuse the parts that it can prove unchanged."""
        value: Value = self._store.load(self.name, key, default)
        return value

    def _update(self, is_affected: bool) -> None:
        if not is_affected:
            return
        left, gone = self._work_left(self._keys)
        self._store.delete(self.name, gone)
        for key in gone:
            self._announce(key)
        for key, packed in self._do(left, lambda key: pack(self._compute(key))):
            if self.is_built and _differ(self._store.get(self.name, key), packed):
                self._announce(key)
            self._store.put(self.name, key, packed)


class _Added(Mapping[str, Value]):
    """What each source has added under one key. A part is unpacked when it is first wanted."""

    def __init__(self, packed: Mapping[str, bytes]) -> None:
        self._packed = packed
        self._values: dict[str, Value] = {}

    def __getitem__(self, source: str) -> Value:
        if source not in self._values:
            self._values[source] = unpack(self._packed[source])
        return self._values[source]

    def __contains__(self, source: object) -> bool:
        return source in self._packed

    def __iter__(self) -> Iterator[str]:
        return iter(self._packed)

    def __len__(self) -> int:
        return len(self._packed)


class Inverted(_InCells[Mapping[str, Value]]):
    """Turns a relation round. Each source says what it adds under which keys; a key gives, in the
    order of the sources, what each has added.
    """

    def __init__(
        self,
        index: Index,
        name: str,
        sources: Keys,
        emit: Callable[[str], Mapping[str, Value]],
    ) -> None:
        super().__init__(index, name, sources, "")
        self._emit = emit
        self._by_source = f"{name} by source"

    def __getitem__(self, key: str) -> Mapping[str, Value]:
        self._ask(key)
        found = self._load(key)
        return {} if found is _ABSENT else found

    def __contains__(self, key: str) -> bool:
        self._ask_whether(key)
        return self._store.has(self.name, key)

    def names(self) -> list[str]:
        """Return the keys under which anything stands."""
        self._ask_for_keys()
        return self._store.keys(self.name)

    def _unpacked(self, packed: bytes) -> Mapping[str, Value]:
        return _Added(self._store.unpack(packed))

    def _packed_parts(self, source: str) -> dict[str, bytes]:
        return {key: pickle.dumps(value, 5) for key, value in self._emit(source).items()}

    def _update(self, is_affected: bool) -> None:
        if not is_affected:
            return
        if not self.is_built:
            self._store.clear(self._by_source)
        left, gone = self._work_left(self._keys)
        edits: dict[str, dict[str, bytes]] = {}  # an empty part is withdrawn
        for source in (*gone, *left) if self.is_built else ():
            for key in self._store.load(self._by_source, source, ()):
                edits.setdefault(key, {})[source] = b""
        self._store.delete(self._by_source, gone)
        for source, parts in self._do(left, self._packed_parts):
            for key, part in parts.items():
                edits.setdefault(key, {})[source] = part
            self._store.put(self._by_source, source, pack(list(parts)))
        if self.is_built:
            for key in sorted(edits):
                self._edit(key, edits.pop(key))
        else:
            cells = ((key, pack(dict(sorted(edits.pop(key).items())))) for key in sorted(edits))
            self._store.put_all(self.name, cells)

    def _edit(self, key: str, edits: dict[str, bytes]) -> None:
        old: dict[str, bytes] = self._store.load(self.name, key, {})
        if any(_differ(old.get(source), part) for source, part in edits.items()):
            new = {source: part for source, part in sorted((old | edits).items()) if part}
            self._announce(key, came_or_went=not (old and new))
            if new:
                self._store.put(self.name, key, pack(new))
            else:
                self._store.delete(self.name, [key])
