"""Look at one file, and decide whether its content may be shown."""

import os
import stat
import time
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pathspec import GitIgnoreSpec

from sphinx_repodoc.digests import digest
from sphinx_repodoc.discovery import git, secrets
from sphinx_repodoc.discovery.decoding import is_binary
from sphinx_repodoc.discovery.detect import canonical_language, detect_language
from sphinx_repodoc.discovery.notebooks import MAX_STORED_BYTES, is_notebook, read_cells
from sphinx_repodoc.discovery.roles import Role, classify
from sphinx_repodoc.paths import printable, to_disk
from sphinx_repodoc.settings import Settings

_HEAD_BYTES = 8192
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"
_CLOCK_GRAIN_NS = 2_000_000_000
"""A file that changed this recently may change again and keep its times."""


class Entry(NamedTuple):
    """What kind of file a selected one is."""

    path: str  # "src/pool.py"; bytes that are not UTF-8 are written as \xNN
    status: str = "shown"
    reason: str | None = None  # why the content is not shown
    language: str | None = None
    role: Role = Role("source")
    kernel: str = ""  # the language of a notebook's cells

    @property
    def has_page(self) -> bool:
        return self.status in ("shown", "too-large")

    def left_out(self, status: str, reason: str) -> "Entry":
        return self._replace(status=status, reason=reason)


class Reading(NamedTuple):
    """What a look at a file showed."""

    entry: Entry
    size: int = 0
    version: str = ""  # differs whenever the content does
    stamp: tuple[object, ...] = ()  # while this stays the same, the file need not be read again
    blobs: tuple[str, ...] = ()  # the ids that git may give its bytes, if all were read


class Candidate(NamedTuple):
    """A file to look at."""

    path: str  # as git or the disk names it
    mode: str  # git's
    labels: Mapping[str, str]  # its attributes
    blob: str  # git's id for its staged content, or ""


class Reader:
    """Reads files without following links, and never more than the size limit."""

    def __init__(self, root: Path, settings: Settings) -> None:
        self._root = str(root)
        self._limit = settings.max_file_size
        self._overrides = [
            (GitIgnoreSpec.from_lines([pattern]), language)
            for pattern, language in reversed(list(settings.languages.items()))
        ]
        self.rules = digest((settings.max_file_size, settings.languages))
        self._is_real = cache(lambda folder: os.path.realpath(folder) == os.path.normpath(folder))
        self._now = time.time_ns()

    def location(self, candidate: Candidate) -> str:
        return os.path.join(self._root, to_disk(candidate.path))

    def read(
        self, candidate: Candidate, earlier: Reading | None = None
    ) -> tuple[Reading, bytes | None] | None:
        """Return None if the work tree lacks the file, and no content if *earlier* still holds."""
        entry = Entry(printable(candidate.path))
        if candidate.mode == git.SUBMODULE:
            return Reading(entry.left_out("submodule", "a git submodule")), None
        try:
            facts = os.lstat(self.location(candidate))
            if refusal := self._refusal(candidate, facts):
                return Reading(entry.left_out(*refusal)), None
            stamp = self._stamp(candidate, facts)
            if earlier and stamp and earlier.stamp == stamp:
                return earlier, None
            return self._open(candidate, facts.st_size, stamp)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            return Reading(entry.left_out("unreadable", f"cannot be read: {error.strerror}")), None

    def _refusal(self, candidate: Candidate, facts: os.stat_result) -> tuple[str, str] | None:
        is_link = candidate.mode == git.SYMLINK or stat.S_ISLNK(facts.st_mode)
        if is_link or not self._is_real(os.path.dirname(self.location(candidate))):
            return "symlink", "a symbolic link, which is never followed"
        if not stat.S_ISREG(facts.st_mode):
            return "unreadable", "not a regular file"
        if secrets.withheld_by_name(candidate.path):
            return "withheld", "files of this name usually hold secrets"
        return None

    def _stamp(self, candidate: Candidate, facts: os.stat_result) -> tuple[object, ...]:
        if abs(self._now - max(facts.st_mtime_ns, facts.st_ctime_ns)) < _CLOCK_GRAIN_NS:
            return ()
        times = (facts.st_mtime_ns, facts.st_ctime_ns)
        rules = (self.rules, len(candidate.blob), *candidate.labels.items())
        return (facts.st_size, *times, facts.st_ino, *rules)

    def limit(self, path: str) -> int:
        """Return the size of the largest file of this name that is read whole."""
        return MAX_STORED_BYTES if is_notebook(path) else self._limit

    def _open(
        self, candidate: Candidate, size: int, stamp: tuple[object, ...]
    ) -> tuple[Reading, bytes]:
        is_whole = size <= self.limit(candidate.path)
        with open(self.location(candidate), "rb") as file:
            content = file.read(size if is_whole else _HEAD_BYTES)
        blobs = git.blob_ids(content, candidate.blob) if is_whole and candidate.blob else ()
        reading, content = self.judge(candidate, content, size, stamp)
        return reading._replace(blobs=blobs), content

    def judge(
        self, candidate: Candidate, content: bytes, size: int, stamp: tuple[object, ...] = ()
    ) -> tuple[Reading, bytes]:
        """Tell what may be shown of a file's bytes, or of their start if *size* is too large."""
        entry = Entry(printable(candidate.path))
        is_whole = size <= self.limit(entry.path)
        if content.startswith(_LFS_POINTER):
            return Reading(entry.left_out("lfs", "stored in Git LFS"), stamp=stamp), b""
        if is_notebook(entry.path) and is_whole and content:
            cells = read_cells(content)
            if cells is None:
                # As plain text it would show its outputs.
                entry = entry.left_out("unreadable", "a notebook whose cells cannot be read")
                return Reading(entry, size, stamp=stamp), b""
            content, size = cells.script, len(cells.script)
            entry = entry._replace(kernel=cells.kernel)
        version = digest((content, None if is_whole else stamp or self._now))
        if is_binary(content):
            entry = entry.left_out("binary", "a binary file")
        elif secrets.is_private_key(entry.path, content):
            entry, size = entry.left_out("withheld", "holds a private key"), 0
        else:
            if size > self._limit or not is_whole:
                reason = f"larger than repodoc_max_file_size ({self._limit:,} bytes)"
                entry = entry.left_out("too-large", reason)
            language = self._language(entry.path, content, candidate.labels)
            role = classify(entry.path, language, content, candidate.labels)
            entry = entry._replace(language=language, role=role)
        return Reading(entry, size, version, stamp), content

    def _language(self, path: str, content: bytes, labels: Mapping[str, str]) -> str:
        if is_notebook(path):
            return "json"
        for spec, language in self._overrides:
            if spec.match_file(path):
                return language
        return canonical_language(labels.get("language", "")) or detect_language(path, content)
