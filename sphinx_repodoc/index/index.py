"""The index: a store, its tables, and the questions whose answers have changed in this build."""

import os
import zlib
from collections.abc import Collection, Iterable
from typing import Literal

from sphinx_repodoc.index.read_log import ReadLog
from sphinx_repodoc.index.reads import KEY_BITS, Trace, bits_of
from sphinx_repodoc.index.store import Store, pack
from sphinx_repodoc.reporting import Progress, no_progress

_EXISTS = bits_of("\0exists")
_KEYS = bits_of("\0keys")
_EVERYTHING = bits_of("\0everything")


class Unready(Exception):
    """A forked process has met a table that only the main one can bring up to date."""


class Index:
    def __init__(self, store: Store, progress: Progress = no_progress) -> None:
        self.store = store
        self.progress = progress
        self.trace = Trace()
        self.tables: dict[int, Table] = {}  # by the high bits of their questions
        self.process = os.getpid()
        self.changed: set[int] = set()
        self.changed_tables: set[int] = set()

    def commit(self) -> None:
        """Bring every table that has ever been used up to date, and save them all.

        They go together, since the next build will not know what has changed in this one.
        """
        for table in self.tables.values():
            if table.is_built:
                table.refresh()
        self.store.commit()

    def release(self) -> None:
        """Let go of what is merely cached in memory."""
        self.trace.forget()
        for table in self.tables.values():
            table.release()

    @property
    def is_complete(self) -> bool:
        """Tell whether a forked process would find every table up to date."""
        return self.store.is_saved and all(t._state == "fresh" for t in self.tables.values())

    def complete(self) -> None:
        """Bring every table up to date, even those that nobody has used yet."""
        for table in self.tables.values():
            table.refresh()


class Table:
    """Answers questions by key. It is brought up to date when it is first read."""

    def __init__(self, index: Index, name: str) -> None:
        self.name = name
        self._index = index
        self._store = index.store
        self._trace = index.trace
        self._log = ReadLog(index.store, name)
        self._number = zlib.crc32(name.encode()) & 0xFFFF
        self._base = self._number << KEY_BITS
        self._state: Literal["stale", "refreshing", "fresh"] = "stale"
        # The tables that its work has read. None until it is first built.
        self._sources: set[int] | None = self._store.load("tables", name)
        self.is_built = self._sources is not None
        assert self._number not in index.tables, f"choose another name than {name!r}"
        index.tables[self._number] = self

    def question(self, key: str) -> int:
        return self._base | bits_of(key)

    def refresh(self) -> None:
        if self._state == "fresh":
            return
        if os.getpid() != self._index.process:
            raise Unready
        assert self._state == "stale", f"{self.name} depends on itself"
        self._state = "refreshing"
        before = set(self._sources or ())
        self._sources = set(before)
        for number in before:
            if self._index.tables[number]._state == "stale":
                self._index.tables[number].refresh()
        self._update(is_affected=not self.is_built or bool(before & self._index.changed_tables))
        self._save(before if self.is_built else None)
        self._state, self.is_built = "fresh", True

    def release(self) -> None:
        """Let go of the cells that are held in memory, if any."""

    def _update(self, is_affected: bool) -> None:
        """*is_affected* is false if none of the tables that it reads has changed."""
        raise NotImplementedError

    def _ask(self, key: str) -> None:
        if self._state != "fresh":
            self.refresh()
        self._trace.reads.add(self._base | bits_of(key))

    def _ask_whether(self, key: str) -> None:
        self.refresh()
        self._trace.reads.add(self.question(key) ^ _EXISTS)

    def _ask_for_keys(self) -> None:
        self.refresh()
        self._trace.reads.add(self._base | _KEYS)

    def _ask_for_everything(self) -> None:
        """One question stands for all keys and values, which spares recording each."""
        self.refresh()
        self._trace.reads.add(self._base | _EVERYTHING)

    def _announce(self, key: str, *, came_or_went: bool = False) -> None:
        """Say that the answer for *key* has changed."""
        question = self.question(key)
        self._mark([question, self._base | _EVERYTHING])
        if came_or_went:
            self._mark([question ^ _EXISTS, self._base | _KEYS])

    def _mark(self, questions: Iterable[int]) -> None:
        # Nobody has read a table that is being built for the first time.
        if self.is_built:
            self._index.changed.update(questions)
            self._index.changed_tables.add(self._number)

    def _note(self, key: str, reads: Collection[int]) -> None:
        """Keep what the work for *key* has read."""
        assert self._sources is not None
        self._sources.update([question >> KEY_BITS for question in reads])
        self._log.note(key, reads)

    def _save(self, earlier_sources: set[int] | None) -> None:
        self._log.save()
        if self._sources != earlier_sources:
            self._store.put("tables", self.name, pack(self._sources))
