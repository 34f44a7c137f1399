"""Run the stages that know nothing of Sphinx: discover, extract, link."""

import contextlib
import gc
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from sphinx_repodoc.addresses import Addresses
from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.digests import digest
from sphinx_repodoc.discovery.discover import discover
from sphinx_repodoc.discovery.forge import find_forge
from sphinx_repodoc.discovery.history import History, read_history
from sphinx_repodoc.extraction.cache import code_version
from sphinx_repodoc.extraction.records import load_records
from sphinx_repodoc.linking.catalog import Catalog, normalise
from sphinx_repodoc.reporting import Problem, Progress, no_progress
from sphinx_repodoc.settings import Settings


class Snapshot:
    """A tree as it is now. Taking one is quick; nothing is parsed until `repository` is used."""

    def __init__(
        self,
        root: Path,
        settings: Settings,
        *,
        cache: Path | None = None,
        outputs: Iterable[Path] = (),
        progress: Progress = no_progress,
    ) -> None:
        """Read the tree at *root*, less the *outputs* folders. Only *cache* is written to."""
        # An earlier build in this process may have left its model frozen.
        gc.unfreeze()
        self.settings = settings
        self._cache = cache
        self._progress = progress
        self._selection = selection = discover(root, settings, outputs)
        self.entries = selection.entries
        self.addresses = Addresses(settings.prefix, [entry.path for entry in self.entries])
        blobs = {entry.path: entry.blob for entry in self.entries if entry.has_page}
        self._history = read_history(root, blobs) if selection.in_git else History()
        self._forge = find_forge(root, selection.in_git, settings.source_url)
        self._roots = {given: normalise("", given) for given in settings.import_roots}
        self.problems = [*selection.problems, *self._unknown_paths()]

    def _unknown_paths(self) -> Iterator[Problem]:
        remedy = "Give a path relative to the root."
        for given, folder in self._roots.items():
            if folder not in self.addresses.folders:
                message = f"repodoc_import_roots: {given!r} is no documented folder. {remedy}"
                yield Problem("config", message)
        for path in self.settings.descriptions:
            if path not in self.addresses.spelled:
                message = f"repodoc_descriptions: {path!r} is not documented. {remedy}"
                yield Problem("config", message)

    @cached_property
    def fingerprint(self) -> str:
        """A digest of every input. While it stays the same, so does every page."""
        inputs = (self.settings, self.entries, self._history, self._forge)
        return digest((code_version(), self._selection.root.parts, inputs))

    @cached_property
    def repository(self) -> Repository:
        root = self._selection.root
        with collector_paused():
            records = load_records(self._selection, self._cache, self._progress)
            self._selection.contents.clear()
            roots = tuple(folder for folder in self._roots.values() if folder is not None)
            return Repository(
                root,
                Catalog(self.entries, records, roots, root.parts[-8:]),
                self.settings,
                self.addresses,
                self._history,
                self._forge,
                self.problems,
                self._progress,
                self._cache,
            )


def load_repository(
    root: Path, settings: Settings, *, cache: Path | None = None, progress: Progress = no_progress
) -> Repository:
    return Snapshot(root, settings, cache=cache, progress=progress).repository


@contextlib.contextmanager
def collector_paused() -> Iterator[None]:
    """Keep the garbage collector away from what is made meanwhile.

    The model is millions of objects that all stay, and one search of them takes seconds.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if was_enabled:
            gc.enable()
