"""Get the record of every shown file, from the cache or from workers."""

from collections import defaultdict
from pathlib import Path

from sphinx_repodoc.discovery.discover import Selection
from sphinx_repodoc.discovery.roles import is_readme
from sphinx_repodoc.extraction.cache import Cache, unpack
from sphinx_repodoc.extraction.extract import Job
from sphinx_repodoc.extraction.pool import run_tasks
from sphinx_repodoc.extraction.task import Task
from sphinx_repodoc.language import Language
from sphinx_repodoc.languages import language_named
from sphinx_repodoc.lines import Lines
from sphinx_repodoc.model import Outline, Record
from sphinx_repodoc.reporting import Progress
from sphinx_repodoc.syntax.source import Hint

_UNREAD = Record(Lines(""), Outline(problem="Its text could not be read."), is_fallback=True)


def load_records(
    selection: Selection, cache_folder: Path | None, progress: Progress
) -> dict[str, Record]:
    """Return records by path."""
    hints = _survey(selection)
    keys, tasks = {}, {}
    for entry in selection.entries:
        if entry.language and entry.path in selection.contents:
            job = Job(selection.contents[entry.path], entry.language, hints.get(entry.path, ()))
            task = Task(job, is_readme(entry.path.rpartition("/")[2]))
            key = keys[entry.path] = task.key
            tasks[key] = task
    cache = Cache(cache_folder and cache_folder / "records")
    cache.keep_only(tasks)
    records = {key: record for key in tasks if (record := cache.get(key))}
    missing = {key: task for key, task in tasks.items() if key not in records}
    for done, (key, packed) in enumerate(run_tasks(missing), 1):
        records[key] = unpack(packed) or _UNREAD
        if not records[key].is_fallback:
            cache.put(key, packed)
        progress("parsing files", done, len(missing))
    return {path: records[key] for path, key in keys.items()}


def _survey(selection: Selection) -> dict[str, Hint]:
    contents: defaultdict[Language, dict[str, bytes]] = defaultdict(dict)
    for entry in selection.entries:
        if entry.path in selection.contents:
            contents[language_named(entry.language)][entry.path] = selection.contents[entry.path]
    return {
        path: hint
        for language, files in contents.items()
        if language.survey
        for path, hint in language.survey(files).items()
    }
