"""The only module that runs git. It reads, and never fetches, locks or writes."""

import os
import shutil
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from sphinx_repodoc.paths import from_bytes, to_bytes, to_disk
from sphinx_repodoc.reporting import RepodocError

SYMLINK = "120000"
SUBMODULE = "160000"

# A repository's own configuration can name programs for git to run.
_OPTIONS = ("-c", "core.fsmonitor=false", "-c", "log.showSignature=false")
# Inside a git hook these would point us at another repository.
_HOOK_VARIABLES = {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR"}
_ATTRIBUTES = [f"linguist-{n}" for n in ("generated", "vendored", "documentation", "language")]


class Tracked(NamedTuple):
    """An entry of the index."""

    mode: str  # "100644"
    blob: str


class Commit(NamedTuple):
    """A commit. It has no author, so that no name or address can reach a page."""

    id: str
    date: str  # "2024-05-01"
    subject: str
    blobs: dict[str, str]  # each changed path's new content


def _run(folder: Path, *arguments: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    environment = {name: value for name, value in os.environ.items() if name not in _HOOK_VARIABLES}
    environment |= {"LC_ALL": "C", "GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1"}
    # Older git knows no GIT_NO_LAZY_FETCH; with no protocol allowed it cannot fetch either.
    environment["GIT_ALLOW_PROTOCOL"] = "none"
    command = ["git", *_OPTIONS, "-C", str(folder), *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, env=environment, check=False)


def _failure(folder: Path, result: subprocess.CompletedProcess[bytes]) -> RepodocError:
    message = result.stderr.decode(errors="replace").strip()
    return RepodocError(f"git cannot read the repository at {folder}:\n{message}")


def _output(folder: Path, *arguments: str, stdin: bytes = b"") -> str:
    result = _run(folder, *arguments, stdin=stdin)
    if result.returncode:
        raise _failure(folder, result)
    return from_bytes(result.stdout)


def _answer(folder: Path, *arguments: str) -> str:
    """Ask something that git may not know, in which case the answer is empty."""
    result = _run(folder, *arguments)
    return "" if result.returncode else from_bytes(result.stdout).removesuffix("\n")


def top_level(folder: Path) -> Path | None:
    """Return the work tree that holds *folder*, or None without one or without git."""
    if shutil.which("git") is None:
        return None
    result = _run(folder, "rev-parse", "--show-toplevel")
    if not result.returncode:
        return Path(to_disk(from_bytes(result.stdout).removesuffix("\n")))
    if b"not a git repository (or any" in result.stderr:
        return None
    # Walking the folder instead would publish untracked files.
    raise _failure(folder, result)


def tracked(root: Path) -> dict[str, Tracked]:
    """Return the index below *root*, by path relative to it."""
    entries = {}
    for row in _output(root, "ls-files", "-z", "-s").split("\0")[:-1]:
        facts, _, path = row.partition("\t")
        mode, blob, _stage = facts.split()
        entries[path] = Tracked(mode, blob)
    return entries


def is_ignored(folder: Path, name: str) -> bool:
    """Tell whether git ignores the file *name*. A tracked file is never ignored."""
    return _run(folder, "check-ignore", "--quiet", "--", name).returncode == 0


def attributes(root: Path, paths: Iterable[str]) -> dict[str, dict[str, str]]:
    """Return the owner's Linguist labels, for the paths that have any."""
    request = b"".join(to_bytes(path) + b"\0" for path in paths)
    answer = _output(root, "check-attr", "-z", "--stdin", *_ATTRIBUTES, stdin=request)
    fields = iter(answer.split("\0")[:-1])
    labels: dict[str, dict[str, str]] = {}
    for path, name, value in zip(fields, fields, fields, strict=True):
        if value != "unspecified":
            labels.setdefault(path, {})[name.removeprefix("linguist-")] = value
    return labels


def head(root: Path) -> str:
    """Return the current commit, or "" before the first one."""
    return _answer(root, "rev-parse", "--verify", "--quiet", "HEAD^{commit}")


def committed_paths(root: Path) -> set[str]:
    """Return the paths below *root* that the current commit holds."""
    return set(_answer(root, "ls-tree", "-r", "-z", "--name-only", "HEAD").split("\0"))


def path_in_repository(root: Path) -> str:
    """Return *root* relative to the top level, with a final slash unless it is empty."""
    return _answer(root, "rev-parse", "--show-prefix")


def remote_url(root: Path) -> str:
    """Return the address of `origin`, or of the first remote. It may hold credentials."""
    names = _answer(root, "remote").split()
    if not names:
        return ""
    name = "origin" if "origin" in names else names[0]
    return _answer(root, "config", "--get", f"remote.{name}.url")


def log(root: Path, limit: int) -> Iterator[Commit]:
    """Yield the newest commits with their changes below *root*.

    The oldest commits of a shallow clone are left out: git blames every file on them.
    """
    shallow = root / to_disk(_answer(root, "rev-parse", "--git-path", "shallow"))
    boundary = set(shallow.read_text("ascii", "replace").split()) if shallow.is_file() else set()
    options = "-z --raw -c --root --no-abbrev --no-renames --no-color --relative --encoding=UTF-8"
    output = _answer(
        root, "log", *options.split(), f"-n{limit}", "--format=%H %cs %s", "HEAD", "--"
    )
    commit = None
    fields = iter(output.split("\0"))
    for field in fields:
        field = field.lstrip("\n")
        if field.startswith(":") and commit:
            commit.blobs[next(fields)] = field.split()[-2]
        elif field:
            if commit and commit.id not in boundary:
                yield commit
            name, date, subject = [*field.split(" ", 2), ""][:3]
            commit = Commit(name, date, to_bytes(subject).decode(errors="replace"), {})
    if commit and commit.id not in boundary:
        yield commit
