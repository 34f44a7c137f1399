"""All that can be published of a repository, with a digest of each thing.

A digest is remembered until something that was read to make the thing changes. So a build learns
which pages are the same as before without composing them.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.index.digests import Digests, Note
from sphinx_repodoc.output.assets import Assets
from sphinx_repodoc.output.search.inventory import inventory_table
from sphinx_repodoc.pages.book import Book
from sphinx_repodoc.processes import batches_of, forked_map, may_fork

Thing = TypeVar("Thing")

_MAX_KEPT = 200
_PER_BATCH = 20
_PROCESSES = 2


class Publication:
    def __init__(self, repository: Repository) -> None:
        self.repository = repository
        self.book = Book(repository)
        self.assets = Assets(repository)
        self.inventory = inventory_table(repository)
        self._digests = Digests(repository.index, "digests")
        self._notes: dict[str, Note] = {}  # not yet in the index
        self._kept: dict[str, object] = {}  # made to be compared, and likely to be written next

    def known_digest(self, key: str) -> str | None:
        note = self._notes.get(key)
        return note.digest if note else self._digests.known(key)

    def digest(self, key: str, make: Callable[[], object]) -> str:
        if self.known_digest(key) is None:
            thing, self._notes[key] = self._digests.make(key, make)
            if len(self._kept) < _MAX_KEPT:
                self._kept[key] = thing
        return self.known_digest(key) or ""

    def learn(
        self,
        things: Sequence[tuple[str, Callable[[], object]]],
        progress: Callable[[int, int], None],
    ) -> None:
        """Find the digests of things by their keys, on several cores if they are many."""

        def notes_on(batch: Sequence[int]) -> list[Note]:
            return [self._digests.make(*things[place])[1] for place in batch]

        if len(things) > _MAX_KEPT and may_fork() and self.repository.index.is_complete:
            batches = batches_of(range(len(things)), _PER_BATCH)
            for done, notes in enumerate(forked_map(notes_on, batches, _PROCESSES), 1):
                self.add_notes(notes)
                progress(min(done * _PER_BATCH, len(things)), len(things))
            return
        for done, thing in enumerate(things, 1):
            self.digest(*thing)
            progress(done, len(things))

    def make(self, key: str, make: Callable[[], Thing]) -> Thing:
        """Make a thing that is to be written, and note its digest in passing."""
        if key in self._kept:
            return self._kept.pop(key)  # type: ignore[return-value]
        if self.known_digest(key):
            return make()
        thing, self._notes[key] = self._digests.make(key, make)
        return thing

    def take_notes(self) -> list[Note]:
        """Hand over what this process has learnt: only the main one writes to the index."""
        notes, self._notes = self._notes, {}
        return list(notes.values())

    def add_notes(self, notes: Iterable[Note]) -> None:
        self._notes.update((note.key, note) for note in notes)

    def commit(self) -> None:
        if notes := self.take_notes():
            self._digests.remember(notes)
        self.repository.index.commit()
