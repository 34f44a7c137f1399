"""Choose the files to document, and decide for each whether its content may be shown."""

import os
import stat
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from pathspec import GitIgnoreSpec

from sphinx_repodoc.digests import digest
from sphinx_repodoc.discovery import git, secrets
from sphinx_repodoc.discovery.decoding import is_binary
from sphinx_repodoc.discovery.detect import canonical_language, detect_language
from sphinx_repodoc.discovery.own_output import without_output
from sphinx_repodoc.discovery.roles import Role, classify
from sphinx_repodoc.discovery.walk import walk
from sphinx_repodoc.reporting import Problem, RepodocError
from sphinx_repodoc.settings import Settings

_HEAD_BYTES = 8192
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"


@dataclass(frozen=True, slots=True)
class Entry:
    """A selected file."""

    path: str  # "src/pool.py"; bytes that are not UTF-8 are written as \xNN
    status: str = "shown"
    reason: str | None = None  # why the content is not shown
    size: int = 0
    language: str | None = None
    role: Role = Role("source")  # noqa: RUF009 (immutable)
    blob: str = ""  # git's name for the staged content
    digest: str = ""  # of as much as was read

    @property
    def has_page(self) -> bool:
        return self.status in ("shown", "too-large")


@dataclass(frozen=True)
class Selection:
    """The files of one tree, in path order."""

    root: Path
    in_git: bool
    entries: list[Entry]
    contents: dict[str, bytes]  # of the shown files, not yet masked
    problems: list[Problem]


def find_root(confdir: Path, setting: str | None) -> Path:
    """Return the tree to document for the conf.py in *confdir*."""
    if setting is not None:
        root = (confdir / setting).resolve()
        if not root.is_dir():
            raise RepodocError(
                f"repodoc_root = {setting!r} is not valid: {root} is not a folder."
                " Give a path relative to conf.py."
            )
        return root
    if top_level := git.top_level(confdir):
        return top_level.resolve()
    confdir = confdir.resolve()
    docs = confdir.parent if confdir.name == "source" else confdir
    return docs.parent if docs.name in ("doc", "docs") else confdir


def discover(root: Path, settings: Settings, outputs: Iterable[Path] = ()) -> Selection:
    """List and read the files under *root*, leaving out the *outputs* folders."""
    in_git = git.top_level(root) is not None
    index = git.tracked(root) if in_git else dict.fromkeys(walk(root), git.Tracked("", ""))
    inside = [folder.resolve() for folder in outputs if folder.resolve().is_relative_to(root)]
    listed = without_output(index, (folder.relative_to(root).as_posix() for folder in inside))
    paths = _narrow(listed, settings)
    labels = git.attributes(root, paths) if in_git else {}
    reader = _Reader(root, settings)
    entries, contents = {}, {}
    for path in paths:
        if found := reader.read(path, index[path], labels.get(path, {})):
            entry, content = found
            entries[entry.path] = entry
            if entry.status == "shown":
                contents[entry.path] = content
    problems = list(_unmatched(listed, settings))
    if not entries and not (problems and listed):
        problems.append(Problem("discovery", _why_empty(root, in_git, listed, paths)))
    return Selection(root, in_git, [entries[path] for path in sorted(entries)], contents, problems)


def printable(path: str) -> str:
    """Return a path as git or the disk names it, fit to be shown."""
    return path if path.isascii() else os.fsencode(path).decode(errors="backslashreplace")


def _narrow(paths: list[str], settings: Settings) -> list[str]:
    if settings.include:
        paths = list(filter(GitIgnoreSpec.from_lines(settings.include).match_file, paths))
    if settings.exclude:
        excluded = GitIgnoreSpec.from_lines(settings.exclude)
        paths = [path for path in paths if not excluded.match_file(path)]
    return paths


def _unmatched(paths: list[str], settings: Settings) -> Iterator[Problem]:
    # An exclude that matches nothing is no fault: it may guard against files of another checkout.
    for pattern in settings.include:
        spec = GitIgnoreSpec.from_lines([pattern])
        if paths and not pattern.startswith("!") and not any(map(spec.match_file, paths)):
            yield Problem(
                "config",
                f"repodoc_include: {pattern!r} matches no file. Patterns use gitignore syntax,"
                " relative to the root, and match only files that git tracks.",
            )


def _why_empty(root: Path, in_git: bool, listed: list[str], selected: list[str]) -> str:
    if selected:
        cause = "every tracked file is missing from the work tree"
    elif listed:
        cause = "repodoc_include and repodoc_exclude leave no file"
    elif in_git:
        cause = "git tracks no file there; run `git add`, as untracked files are never published"
    else:
        cause = "the folder is empty, or .gitignore excludes all of it"
    return f"nothing to document in {root}: {cause}."


class _Reader:
    """Reads files without following links, and never more than the size limit."""

    def __init__(self, root: Path, settings: Settings) -> None:
        self._root = str(root)
        self._limit = settings.max_file_size
        self._overrides = [
            (GitIgnoreSpec.from_lines([pattern]), language)
            for pattern, language in reversed(list(settings.languages.items()))
        ]
        self._real_folder = cache(os.path.realpath)

    def read(
        self, path: str, tracked: git.Tracked, labels: Mapping[str, str]
    ) -> tuple[Entry, bytes] | None:
        """Return the entry and its content, or None if the work tree lacks the file."""
        entry = Entry(printable(path), blob=tracked.blob)
        try:
            entry, content = self._open(os.path.join(self._root, path), entry, tracked.mode)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            return _left_out(entry, "unreadable", f"cannot be read: {error.strerror}"), b""
        if entry.status == "shown":
            entry = self._judge(entry, content)
        if entry.has_page:
            language = self._language(entry.path, content, labels)
            role = classify(entry.path, language, content, labels)
            entry = replace(entry, language=language, role=role)
        return entry, content

    def _open(self, location: str, entry: Entry, mode: str) -> tuple[Entry, bytes]:
        if mode == git.SUBMODULE:
            return _left_out(entry, "submodule", "a git submodule"), b""
        facts = os.lstat(location)
        folder = os.path.normpath(os.path.dirname(location))
        if (
            mode == git.SYMLINK
            or stat.S_ISLNK(facts.st_mode)
            or self._real_folder(folder) != folder
        ):
            return _left_out(entry, "symlink", "a symbolic link, which is never followed"), b""
        if not stat.S_ISREG(facts.st_mode):
            return _left_out(entry, "unreadable", "not a regular file"), b""
        if secrets.withheld_by_name(entry.path):
            return _left_out(entry, "withheld", "files of this name usually hold secrets"), b""
        with open(location, "rb") as file:
            content = file.read(_HEAD_BYTES if facts.st_size > self._limit else facts.st_size)
        return replace(entry, size=facts.st_size, digest=digest(content)), content

    def _judge(self, entry: Entry, content: bytes) -> Entry:
        if content.startswith(_LFS_POINTER):
            return _left_out(replace(entry, size=0), "lfs", "stored in Git LFS")
        if is_binary(content):
            return _left_out(entry, "binary", "a binary file")
        if secrets.is_private_key(entry.path, content):
            return _left_out(replace(entry, size=0), "withheld", "holds a private key")
        if entry.size > self._limit:
            reason = f"larger than repodoc_max_file_size ({self._limit:,} bytes)"
            return _left_out(entry, "too-large", reason)
        return entry

    def _language(self, path: str, content: bytes, labels: Mapping[str, str]) -> str:
        for spec, language in self._overrides:
            if spec.match_file(path):
                return language
        return canonical_language(labels.get("language", "")) or detect_language(path, content)


def _left_out(entry: Entry, status: str, reason: str) -> Entry:
    return replace(entry, status=status, reason=reason)
