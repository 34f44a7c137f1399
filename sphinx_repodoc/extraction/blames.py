"""See to it that the store has the blame of every shown file. git is asked only for new ones."""

import tempfile
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from sphinx_repodoc.digests import digest
from sphinx_repodoc.discovery import git
from sphinx_repodoc.discovery.blame import Blame, after_edits, by_line, ignored_commits, in_runs
from sphinx_repodoc.discovery.discover import Selection
from sphinx_repodoc.discovery.history import Change, History, State, change_of, states
from sphinx_repodoc.discovery.log import from_root
from sphinx_repodoc.index.store import Store, pack
from sphinx_repodoc.processes import usable_cores
from sphinx_repodoc.reporting import Reporter
from sphinx_repodoc.settings import Settings
from sphinx_repodoc.wording import count

BLAMES = "blames"
"""The store's name for them. Each is kept under a digest of all that it depends on."""

_FILES_PER_COMMIT = 200


def update_blames(
    selection: Selection, history: History, settings: Settings, store: Store, reporter: Reporter
) -> dict[str, str]:
    """Return the key of each file's blame."""
    if not (settings.blame and "source" in settings.sections and history.committed):
        store.clear(BLAMES)
        return {}
    blamer = _Blamer(selection, history)
    keys, stored = blamer.keys(), set(store.keys(BLAMES))
    store.delete(BLAMES, stored - set(keys.values()))
    # Largest first, so that no thread is left alone with a big file at the end.
    paths = [path for path in keys if keys[path] not in stored]
    paths.sort(key=lambda path: -selection.files[path].size)
    failed = 0
    for done, (path, blame) in enumerate(blamer.blame(paths), 1):
        if blame:
            store.put(BLAMES, keys[path], pack(blame))
        else:
            del keys[path]
            failed += 1
        if done % _FILES_PER_COMMIT == 0:
            store.commit()
        reporter.progress("blaming files", done, len(paths))
    if failed:
        reporter.inform(
            f"git cannot blame {count(failed, 'file')}."
            " A partial clone lacks old versions, and we never fetch them."
        )
    return keys


class _Blamer:
    def __init__(self, selection: Selection, history: History) -> None:
        self._selection, self._history = selection, history
        self._root = root = selection.root.path
        self._states = states(selection, history)
        self._ignored = ignored_commits(root)
        self._boundary = git.boundary(root)
        self._prefix = git.path_in_repository(root)
        self._changes: dict[str, Change] = {}

    def keys(self) -> dict[str, str]:
        selection, keys = self._selection, {}
        common = digest((self._ignored, self._boundary, selection.rules_version()))
        for path, committed in self._history.committed.items():
            reading = selection.files[path]
            # git counts the lines of a notebook's JSON, and of a file before its filter.
            has_lines = not reading.entry.kernel and self._states.get(path) != State.CONVERTED
            is_knowable = committed.lineage or not (self._boundary or self._history.gap)
            if reading.entry.status == "shown" and has_lines and is_knowable:
                keys[path] = digest((common, path, committed, reading.version))
        return keys

    def blame(self, paths: list[str]) -> Iterator[tuple[str, Blame | None]]:
        with tempfile.TemporaryDirectory() as scratch:
            ignored = Path(scratch, "ignored")
            ignored.write_text("".join(f"{name}\n" for name in self._ignored), "ascii")

            def ask(path: str) -> list[git.Blamed] | None:
                name = self._selection.candidates[path].path
                return git.blame(self._root, self._history.head, name, ignored)

            threads = ThreadPoolExecutor(usable_cores())
            try:
                for path, runs in zip(paths, threads.map(ask, paths), strict=True):
                    yield path, None if runs is None else self._finished(path, runs)
            finally:
                threads.shutdown(cancel_futures=True)

    def _finished(self, path: str, runs: list[git.Blamed]) -> Blame:
        new = {run.commit for run in runs}.difference(self._changes, self._boundary)
        self._changes |= {one.id: change_of(one) for one in git.describe(self._root, new)}
        names = {run.path: from_root(run.path, self._prefix) for run in runs}
        lines = by_line(runs, self._changes, self._public(path, names))
        if path in self._states:
            blob = self._history.committed[path].blob
            old = git.blobs(self._root, [blob]).get(blob, b"")
            lines = after_edits(lines, old, self._selection.content(path))
        return in_runs(lines)

    def _public(self, path: str, names: Mapping[str, str]) -> set[str]:
        own = self._selection.candidates[path].path
        others = {name for name in names.values() if name != own and not name.startswith("../")}
        admitted = {own, *(self._selection.admitted(others) if others else ())}
        return {name for name in names if names[name] in admitted}
