"""Run the stages that know nothing of Sphinx: discover, extract, and open the index."""

import contextlib
import gc
import shutil
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from sphinx_repodoc.addresses import Addresses
from sphinx_repodoc.analysis.host import NO_HOST, Host
from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.discovery.coverage import read_coverage
from sphinx_repodoc.discovery.discover import Selection
from sphinx_repodoc.discovery.forge import find_forge
from sphinx_repodoc.discovery.history import states
from sphinx_repodoc.discovery.root import Root, root_at
from sphinx_repodoc.extraction.blames import update_blames
from sphinx_repodoc.extraction.old_versions import OldVersions
from sphinx_repodoc.extraction.past import Past, recall
from sphinx_repodoc.extraction.pool import Workers
from sphinx_repodoc.extraction.records import extract_records
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.index import Index
from sphinx_repodoc.index.store import Store, pack
from sphinx_repodoc.paths import from_disk, normalise, printable
from sphinx_repodoc.reporting import SILENT, Problem, Reporter
from sphinx_repodoc.settings import Settings
from sphinx_repodoc.versions import code_version

_STACK_FRAMES = 5000


class Snapshot:
    """A tree as it is now. Taking one is quick: nothing is parsed until it is opened."""

    def __init__(
        self,
        root: Root,
        settings: Settings,
        cache: Path | None = None,
        outputs: Iterable[Path] = (),
    ) -> None:
        """Look at the tree at *root*, less the *outputs* folders. Only *cache* is written to."""
        self.root = root
        self.settings = settings
        if cache:
            _remove_older_cache(cache)
        self.store = Store(cache and cache / "index.sqlite", code_version())
        self._earlier = self.store.load("discovery", "", {})
        self.selection = Selection(root, settings, outputs, self._earlier)
        self._has_changed = self.selection.files != self._earlier
        self._workers = Workers(self._sizes_to_parse())
        self.addresses = Addresses(settings.prefix, self.selection.files)
        self._roots = {given: normalise("", given) for given in settings.import_roots}
        self._history, self._release, unknown = recall(self.selection, settings, self.store)
        self._coverage, unusable = read_coverage(self.selection, settings.coverage)
        self.problems = [*self.selection.problems, *self._unknown_paths(), *unknown, *unusable]

    def _sizes_to_parse(self) -> list[int]:
        shown = (item for item in self.selection.files.items() if item[1].entry.status == "shown")
        return [reading.size for path, reading in shown if reading != self._earlier.get(path)]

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

    def open(self, host: Host = NO_HOST, reporter: Reporter = SILENT) -> Repository:
        """Parse what has changed. The rest of the work is done as the repository is read."""
        selection, (root, in_git, _) = self.selection, self.root
        history, release = self._history, self._release
        if history.gap:
            reporter.inform(history.gap)
        old = OldVersions(selection, release, self.settings, self.store)
        keys, failures = extract_records(
            selection, old, self.store, self._workers, reporter.progress
        )
        blames = update_blames(selection, history, self.settings, self.store, reporter)
        past = Past(history, states(selection, history), blames, release, old.versions)
        selection.release()
        for path, failure in sorted(failures.items()):
            reporter.inform(f"{path!r} is shown as plain text: {failure}.")
        if self._has_changed:
            self.store.put("discovery", "", pack(selection.files))
        if any(selection.files.get(p, (None,))[0] != one.entry for p, one in self._earlier.items()):
            self.store.erase_traces()
        catalog = Catalog(
            Index(self.store, reporter.progress),
            {path: reading.entry for path, reading in selection.files.items()},
            keys,
            tuple(folder for folder in self._roots.values() if folder is not None),
            tuple(printable(from_disk(name)) for name in root.parts[-8:]),
        )
        forge = find_forge(root, in_git, self.settings.source_url)
        return Repository(
            catalog, selection, self.settings, self.addresses, past, forge, host, self._coverage
        )


def _remove_older_cache(cache: Path) -> None:
    """An earlier release kept these in place of the index. They may hold excluded files."""
    for name in ("records", "stamps"):
        shutil.rmtree(cache / name, ignore_errors=True)
    for name in ("links", "memo.json"):
        (cache / name).unlink(missing_ok=True)


def load_repository(root: Path, settings: Settings, *, cache: Path | None = None) -> Repository:
    """Return the repository at *root*, with all of its analysis done."""
    with heavy_work():
        repository = Snapshot(root_at(root), settings, cache).open()
        repository.index.complete()
        repository.index.commit()
    return repository


@contextlib.contextmanager
def heavy_work() -> Iterator[None]:
    """Suit the interpreter to our work for a while, and then leave it as it was found.

    We make millions of objects and few cycles, so the garbage collector's searches would take
    seconds and find little. Following a name through many files takes a deep stack.
    """
    thresholds, frames = gc.get_threshold(), sys.getrecursionlimit()
    # A first threshold of 0 means that the host has switched collection off.
    gc.set_threshold(thresholds[0] and max(thresholds[0], 100_000), 20, 100)
    sys.setrecursionlimit(max(frames, _STACK_FRAMES))
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        sys.setrecursionlimit(frames)
