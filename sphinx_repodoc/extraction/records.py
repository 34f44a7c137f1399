"""See to it that the store has a record of every shown file. Only changed files are parsed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sphinx_repodoc.digests import digest
from sphinx_repodoc.discovery.discover import Selection
from sphinx_repodoc.discovery.roles import is_readme
from sphinx_repodoc.extraction.extract import Job
from sphinx_repodoc.extraction.hints import Vocabulary
from sphinx_repodoc.extraction.old_versions import OldVersions
from sphinx_repodoc.extraction.pool import Workers
from sphinx_repodoc.index.parts import Records, pack_record
from sphinx_repodoc.index.store import Store, pack
from sphinx_repodoc.language import Language
from sphinx_repodoc.languages import all_languages, language_named
from sphinx_repodoc.lines import Lines
from sphinx_repodoc.model import Outline, Record
from sphinx_repodoc.reporting import Progress

_UNREAD = Record(Lines(""), Outline(problem="Its text could not be read."))
_RECORDS_PER_COMMIT = 500


class Extracted(NamedTuple):
    keys: dict[str, str]  # of each file's record
    failures: dict[str, str]  # why a file is only plain text; the next build tries it again


def extract_records(
    selection: Selection, old: OldVersions, store: Store, workers: Workers, progress: Progress
) -> Extracted:
    """The same workers read the *old* versions: starting one takes longer than many a file."""
    records = Records(store)
    stored = records.stored_keys()
    versions = {
        path: (reading.version, reading.entry.language, reading.entry.kernel)
        for path, reading in selection.files.items()
        if reading.entry.status == "shown"
    }
    earlier: dict[str, tuple[object, str]] = store.load("extraction", "", {})
    keys = {path: key for path, (version, key) in earlier.items() if versions.get(path) == version}
    edited = {path for path in versions if keys.get(path) not in stored}
    jobs = {}
    vocabularies = _vocabularies(selection, store, edited)
    for path, job in _jobs(selection, vocabularies, edited):
        key = keys[path] = digest(job)
        if key not in stored:
            jobs[key] = job
    if edited or jobs or earlier.keys() != keys.keys():
        # Before the work, so that a build that is killed keeps what it has parsed.
        store.put("extraction", "", pack({path: (versions[path], keys[path]) for path in keys}))
    failed = {}
    old_jobs = old.jobs(vocabularies)
    jobs |= old_jobs
    for done, (key, parts, failure) in enumerate(workers.run(jobs), 1):
        if failure:
            failed[key] = failure
        if key not in old_jobs:
            records.add(f"{key} {failure}" if failure else key, parts or pack_record(_UNREAD))
        elif not failure:
            old.add(key, parts)
        if done % _RECORDS_PER_COMMIT == 0:
            store.commit()
        progress("parsing files", done, len(jobs))
    store.commit()
    failures = {path: failed[key] for path, key in keys.items() if key in failed}
    return Extracted(
        keys | {path: f"{keys[path]} {why}" for path, why in failures.items()}, failures
    )


def _by_language(selection: Selection) -> defaultdict[Language, list[str]]:
    by_language: defaultdict[Language, list[str]] = defaultdict(list)
    for path, reading in selection.files.items():
        if reading.entry.status == "shown":
            by_language[language_named(reading.entry.language)].append(path)
    return by_language


def _vocabularies(
    selection: Selection, store: Store, edited: set[str]
) -> dict[Language, Vocabulary]:
    paths = _by_language(selection)
    return {
        one: Vocabulary(store, one.names[0], one.survey, paths[one], edited, selection.content)
        for one in all_languages()
        if one.survey
    }


def _jobs(
    selection: Selection, vocabularies: Mapping[Language, Vocabulary], edited: set[str]
) -> Iterator[tuple[str, Job]]:
    """Yield a job for each file that is edited, or whose hint may have changed."""
    for language, paths in _by_language(selection).items():
        words = vocabularies.get(language)
        for path in paths:
            if path in edited or (words and words.has_changed_for(path)):
                entry, content = selection.files[path].entry, selection.content(path)
                hint = words.hint(path) if words else language.hint(path, content)
                is_introduction = is_readme(path.rpartition("/")[2])
                yield path, Job(content, entry.language or "", entry.kernel, hint, is_introduction)
