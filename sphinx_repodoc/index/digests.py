"""Remember what finished things were made from, without storing the things."""

from array import array
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from sphinx_repodoc.digests import digest
from sphinx_repodoc.index.index import Index, Table
from sphinx_repodoc.index.store import pack

Value = TypeVar("Value")


class Note(NamedTuple):
    """What `Digests.make` learnt. It can be handed from one process to another."""

    key: str
    digest: str
    reads: "array[int]"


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
        return made, Note(key, digest(made), array("q", reads))

    def remember(self, note: Note) -> None:
        self.refresh()
        before = len(self._sources or ())
        self._known[note.key] = note.digest
        self._store.put(self.name, note.key, note.digest.encode(), self._packed(note.reads))
        if len(self._sources or ()) != before:
            self._store.put("tables", self.name, pack(self._sources))
