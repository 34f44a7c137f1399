"""Remember what finished things were made from, without storing the things."""

from array import array
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from sphinx_repodoc.digests import digest
from sphinx_repodoc.index.index import Index, Table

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
        outdated = self._log.outdated(self._index.changed) if is_affected else []
        self._store.delete(self.name, outdated)
        self._log.forget(outdated)
        self._known = {key: value.decode() for key, value in self._store.values(self.name).items()}

    def known(self, key: str) -> str | None:
        self.refresh()
        return self._known.get(key)

    def make(self, key: str, compute: Callable[[], Value]) -> tuple[Value, Note]:
        with self._trace.recording() as reads:
            made = compute()
        return made, Note(key, digest(made), array("q", reads))

    def remember(self, notes: Iterable[Note]) -> None:
        self.refresh()
        sources = set(self._sources or ())
        for note in notes:
            self._known[note.key] = note.digest
            self._store.put(self.name, note.key, note.digest.encode())
            self._note(note.key, note.reads)
        self._save(sources)
