"""Run the stages that know nothing of Sphinx: discover, extract, link."""

import contextlib
import gc
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.extraction.records import load_records
from sphinx_repodoc.linking.catalog import Catalog, normalise
from sphinx_repodoc.reporting import Problem, Progress, no_progress
from sphinx_repodoc.repository.discover import discover
from sphinx_repodoc.repository.forge import find_forge
from sphinx_repodoc.repository.history import History, read_history
from sphinx_repodoc.settings import Settings


def load_repository(
    root: Path,
    settings: Settings,
    *,
    cache: Path | None = None,
    outputs: Iterable[Path] = (),
    progress: Progress = no_progress,
) -> Repository:
    """Read the tree at *root*, leaving out the *outputs* folders. Only *cache* is written to."""
    with collector_paused():
        selection = discover(root, settings, outputs)
        records = load_records(selection, cache, progress)
        selection.contents.clear()
        entries = [
            replace(entry, status="unreadable", reason="its text could not be read")
            if entry.status == "shown" and entry.path not in records
            else entry
            for entry in selection.entries
        ]
        roots = {given: normalise("", given) for given in settings.import_roots}
        import_roots = tuple(folder for folder in roots.values() if folder is not None)
        catalog = Catalog(entries, records, import_roots, root.parts[-8:])
        blobs = {entry.path: entry.blob for entry in entries if entry.has_page}
        return Repository(
            root,
            catalog,
            settings,
            read_history(root, blobs) if selection.in_git else History(),
            find_forge(root, selection.in_git, settings.source_url),
            [*selection.problems, *_unknown_paths(catalog, settings, roots)],
            progress,
        )


def _unknown_paths(
    catalog: Catalog, settings: Settings, roots: dict[str, str | None]
) -> Iterator[Problem]:
    remedy = "Give a path relative to the root."
    for given, folder in roots.items():
        if folder not in catalog.folders:
            yield Problem(
                "config", f"repodoc_import_roots: {given!r} is no documented folder. {remedy}"
            )
    for path in settings.descriptions:
        if path not in catalog.by_path and path not in catalog.folders:
            yield Problem("config", f"repodoc_descriptions: {path!r} is not documented. {remedy}")


@contextlib.contextmanager
def collector_paused() -> Iterator[None]:
    """The model is millions of objects that all stay, so searching them for garbage is waste."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
