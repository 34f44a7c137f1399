"""Read the release's version of each file that differs, by the same rules as today's files.

Of an old text only its definitions are stored, after masking.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sphinx_repodoc.digests import digest
from sphinx_repodoc.discovery import git
from sphinx_repodoc.discovery.discover import Selection
from sphinx_repodoc.discovery.entries import Candidate, Entry
from sphinx_repodoc.discovery.release import OldFile, Release
from sphinx_repodoc.discovery.roles import BORROWED
from sphinx_repodoc.extraction.definitions import Definition, definitions
from sphinx_repodoc.extraction.extract import Job
from sphinx_repodoc.extraction.hints import Vocabulary
from sphinx_repodoc.index.parts import unpack_symbols
from sphinx_repodoc.index.store import Store, pack
from sphinx_repodoc.language import Language
from sphinx_repodoc.languages import FALLBACK, language_named
from sphinx_repodoc.paths import printable
from sphinx_repodoc.settings import Settings

OLD_DEFINITIONS = "old definitions"
"""The store's name for each old version's `Defined`."""

# Their symbols are headings, keys and targets.
_NOT_CODE = (
    "markdown",
    "restructuredtext",
    "text",
    "json",
    "toml",
    "yaml",
    "ini",
    "make",
    "docker",
)


class Defined(NamedTuple):
    names: dict[str, Definition]
    problem: str  # why some may be missing


class OldVersion(NamedTuple):
    """How a file differs from the release's."""

    path: str = ""  # what it was called; "" for a new file
    is_same: bool = False  # only its name has changed
    role: str = ""
    key: str = ""  # of its stored definitions; "" if they are not compared


def is_compared(entry: Entry) -> bool:
    """Tell whether a file is code of the project's own, and so has its symbols compared."""
    is_parsed = language_named(entry.language) is not FALLBACK
    is_code = bool(entry.kernel) or (is_parsed and entry.language not in _NOT_CODE)
    return entry.status == "shown" and is_code and entry.role.name not in BORROWED


class OldVersions:
    """`versions` is complete once the `jobs` are done, and their results are given to `add`."""

    def __init__(
        self, selection: Selection, release: Release | None, settings: Settings, store: Store
    ) -> None:
        self._selection, self._store = selection, store
        self._has_symbols = settings.lists_uses
        self._found: dict[str, OldVersion | None] = {}  # None for what is withheld
        self._differing: dict[str, OldFile] = {}
        self._parsed = set(store.keys(OLD_DEFINITIONS))
        for path in {*release.files, *selection.files} if release else ():
            old, today = release and release.files.get(path), selection.files.get(path)
            if today and today.entry.status == "withheld":
                continue
            if not old:
                self._found[path] = OldVersion()
            elif not (today and selection.holds(path, old.blob)):
                self._differing[path] = old
            elif printable(old.path) != path:
                self._found[path] = OldVersion(printable(old.path), is_same=True)

    @property
    def versions(self) -> dict[str, OldVersion]:
        """By today's path, or by the old one of a file that is gone."""
        versions = {}
        for path, old in self._found.items():
            if old:
                versions[path] = old if old.key in self._parsed else old._replace(key="")
            elif path in self._selection.files:
                versions[path] = OldVersion()
        return versions

    def jobs(self, vocabularies: Mapping[Language, Vocabulary]) -> dict[str, Job]:
        """Return what is left to parse, and drop from the store what is no longer needed."""
        store, root, differing = self._store, self._selection.root.path, self._differing
        labels = git.attributes(root, (old.path for old in differing.values())) if differing else {}
        words = [one.version for one in vocabularies.values()] if differing else []
        rules = (self._selection.reader.rules, self._has_symbols, words)
        earlier: dict[str, OldVersion | None] = store.load("old versions", "", {})
        stamps, unknown = {}, {}
        for path, old in sorted(differing.items()):
            candidate = Candidate(old.path, old.mode, labels.get(old.path, {}), old.blob)
            stamp = stamps[path] = digest((candidate, rules))
            found = self._found[path] = earlier.get(stamp)
            if stamp not in earlier or (found and found.key and found.key not in self._parsed):
                unknown[path] = candidate
        jobs = {}
        for path, entry, content in self._read(unknown):
            key = ""
            if self._has_symbols and is_compared(entry):
                job = _job(entry, content, vocabularies)
                if (key := digest(job)) not in self._parsed:
                    jobs[key] = job
            old_version = OldVersion(entry.path, False, entry.role.name, key)
            self._found[path] = None if entry.status == "withheld" else old_version
        known = {stamp: self._found[path] for path, stamp in stamps.items()}
        if known != earlier:
            store.put("old versions", "", pack(known))
        store.delete(OLD_DEFINITIONS, self._parsed - {one.key for one in known.values() if one})
        return jobs

    def _read(self, candidates: Mapping[str, Candidate]) -> Iterator[tuple[str, Entry, bytes]]:
        root, reader = self._selection.root.path, self._selection.reader
        files = [c for c in candidates.values() if c.mode not in (git.SYMLINK, git.SUBMODULE)]
        sizes = git.blob_sizes(root, {one.blob for one in files if one.blob})
        small = {c.blob for c in files if c.blob in sizes and sizes[c.blob] <= reader.limit(c.path)}
        contents = git.blobs(root, list(small)) if small else {}
        for path, candidate in candidates.items():
            content = contents.get(candidate.blob)
            if content is None or candidate.mode == git.SYMLINK:
                yield path, Entry(printable(candidate.path), "unreadable"), b""
            else:
                reading, content = reader.judge(candidate, content, len(content))
                yield path, reading.entry, content

    def add(self, key: str, parts: Mapping[str, bytes]) -> None:
        symbols, lines, problem = unpack_symbols(parts)
        self._store.put(OLD_DEFINITIONS, key, pack(Defined(definitions(symbols, lines), problem)))
        self._parsed.add(key)


def _job(entry: Entry, content: bytes, vocabularies: Mapping[Language, Vocabulary]) -> Job:
    language = language_named(entry.language)
    # With today's macros, the same text gives the same symbols in both versions.
    words = vocabularies.get(language)
    hint = words.hint_for(content) if words else language.hint(entry.path, content)
    return Job(content, entry.language or "", entry.kernel, hint, only_symbols=True)
