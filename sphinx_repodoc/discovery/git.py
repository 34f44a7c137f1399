"""The only module that runs git. It reads, and never fetches, locks or writes."""

import hashlib
import io
import os
import re
import shutil
import subprocess
from collections.abc import Collection, Iterable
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
_LINGUIST = [f"linguist-{n}" for n in ("generated", "vendored", "documentation", "language")]
CONVERSIONS = ("filter", "ident", "working-tree-encoding")
"""With one of these attributes, a file on disk differs from what git stores."""

_LOG = ("log", "-z", "--no-color", "--encoding=UTF-8", "--format=%H%n%P%n%cs%n%s")
_RAW = ("-r", "-z", "--raw", "--no-abbrev")
_RENAMES = ("-l1000", "--diff-filter=R")


class Tracked(NamedTuple):
    """An entry of the index."""

    mode: str  # "100644"
    blob: str


class Commit(NamedTuple):
    """A commit. It has no author, so that no name or address can reach a page."""

    id: str
    parents: tuple[str, ...]
    date: str  # "2024-05-01"
    subject: str


class Difference(NamedTuple):
    path: str
    status: str  # "A", "D", "M" or "R90"; a merge has a letter for each parent
    blob: str  # the new content
    origin: str = ""  # the path before a rename


class Blamed(NamedTuple):
    """Lines that one commit wrote."""

    first: int
    lines: int
    commit: str
    path: str  # the file's name then, from the top level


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


def _answer(folder: Path, *arguments: str, stdin: bytes = b"") -> str:
    """Ask something that git may not know, in which case the answer is empty."""
    result = _run(folder, *arguments, stdin=stdin)
    return "" if result.returncode else from_bytes(result.stdout).removesuffix("\n")


def _rows(names: Iterable[str]) -> bytes:
    return b"".join(to_bytes(name) + b"\n" for name in names)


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


def ignored(root: Path, paths: Collection[str]) -> set[str]:
    """Return those of *paths* that git ignores."""
    # With "./" before it, a name cannot be taken for a pattern's magic.
    request = b"".join(b"./%b\0" % to_bytes(path) for path in paths)
    result = _run(root, "check-ignore", "-z", "--stdin", stdin=request)
    if result.returncode > 1:
        # It stops at a path that now leads through a link or into a submodule.
        return {path for path in paths if is_ignored(root, f"./{to_disk(path)}")}
    return {path[2:] for path in from_bytes(result.stdout).split("\0")[:-1]}


def attributes(root: Path, paths: Iterable[str]) -> dict[str, dict[str, str]]:
    """Return the owner's Linguist labels and the conversions, for the paths that have any."""
    request = b"".join(to_bytes(path) + b"\0" for path in paths)
    answer = _output(root, "check-attr", "-z", "--stdin", *_LINGUIST, *CONVERSIONS, stdin=request)
    fields = iter(answer.split("\0")[:-1])
    labels: dict[str, dict[str, str]] = {}
    for path, name, value in zip(fields, fields, fields, strict=True):
        if value != "unspecified":
            labels.setdefault(path, {})[name.removeprefix("linguist-")] = value
    return labels


def path_in_repository(root: Path) -> str:
    """Return *root* relative to the top level, with a final slash unless it is empty."""
    return _answer(root, "rev-parse", "--show-prefix")


def remote_urls(root: Path) -> list[str]:
    """Return the address of `origin` or the first remote, as written and after `insteadOf`.

    Either may hold credentials.
    """
    names = _answer(root, "remote").split()
    if not names:
        return []
    name = "origin" if "origin" in names else names[0]
    written = _answer(root, "config", "--get", f"remote.{name}.url")
    return [written, _answer(root, "remote", "get-url", "--", name)]


# Revisions.


def head(root: Path) -> str:
    """Return the current commit, or "" before the first one."""
    return commit_named(root, "HEAD")


def commit_named(root: Path, revision: str) -> str:
    """Return the id of a commit, or "". *revision* does not start with a dash."""
    return _answer(root, "rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}")


def commit_before(root: Path, time: int) -> str:
    """Return the commit that the branch had reached at a Unix time, or "" if none is that old."""
    return _answer(root, "rev-list", "-1", "--first-parent", f"--min-age={time}", "HEAD", "--")


def last_commit(root: Path, path: str) -> str:
    """Return the newest commit that changed a file, or ""."""
    return _answer(root, "rev-list", "-1", "HEAD", "--", f":(literal){to_disk(path)}")


def tags(root: Path) -> str:
    """Return a text that changes whenever a tag does."""
    return _answer(root, "show-ref", "--tags")


def tag_before_head(root: Path) -> str:
    """Return the nearest tag that is not on the current commit itself, or ""."""
    own = _answer(root, "tag", "--no-column", "--points-at", "HEAD").split()
    skipped = (f"--exclude={to_disk(name)}" for name in own)
    return _answer(root, "describe", "--tags", "--abbrev=0", *skipped, "HEAD")


def boundary(root: Path) -> list[str]:
    """Return the oldest commits of a shallow clone. git takes every file for their work."""
    shallow = root / to_disk(_answer(root, "rev-parse", "--git-path", "shallow"))
    return sorted(shallow.read_text("ascii", "replace").split()) if shallow.is_file() else []


def commits_since(root: Path, commit: str, limit: int) -> set[str]:
    return set(_answer(root, "rev-list", f"-n{limit}", "HEAD", f"^{commit}", "--").split())


def log(root: Path, limit: int) -> list[Commit]:
    """Return the newest commits, by date."""
    return _commits(_answer(root, *_LOG, f"-n{limit}", "HEAD", "--"))


def describe(root: Path, commits: Collection[str]) -> list[Commit]:
    request = _rows(commits)
    return _commits(_answer(root, *_LOG, "--no-walk", "--stdin", stdin=request)) if commits else []


def _commits(output: str) -> list[Commit]:
    rows = (to_bytes(row).decode(errors="replace").split("\n", 3) for row in output.split("\0"))
    return [Commit(row[0], tuple(row[1].split()), *row[2:]) for row in rows if len(row) == 4]


# Stored content. A partial clone may lack any of it.


def tree(root: Path, commit: str) -> dict[str, Tracked] | None:
    """Return what a commit holds below *root*, or None if this clone lacks that."""
    result = _run(root, "ls-tree", "-r", "-z", commit)
    if result.returncode:
        return None
    rows = (row.partition("\t") for row in from_bytes(result.stdout).split("\0")[:-1])
    return {path: Tracked(*facts.split()[::2]) for facts, _, path in rows}


def blob_ids(content: bytes, like: str) -> tuple[str, ...]:
    """Return the ids that git may give *content*, as it is and with LF, by the hash of *like*."""
    kind = "sha1" if len(like) == 40 else "sha256"
    forms = (content, content.replace(b"\r\n", b"\n")) if b"\r\n" in content else (content,)
    stored = (b"blob %d\0%b" % (len(form), form) for form in forms)
    return tuple(hashlib.new(kind, one, usedforsecurity=False).hexdigest() for one in stored)


def blob_sizes(root: Path, names: Collection[str]) -> dict[str, int]:
    """Return the size of each blob that this clone has."""
    answer = _answer(root, "cat-file", "--batch-check", stdin=_rows(names)) if names else ""
    rows = map(str.split, answer.split("\n"))
    return {row[0]: int(row[2]) for row in rows if row[1:2] == ["blob"]}


def blobs(root: Path, names: Collection[str]) -> dict[str, bytes]:
    """Return the bytes of each blob that this clone has, as stored: no filter runs."""
    output = io.BytesIO(_run(root, "cat-file", "--batch", stdin=_rows(names)).stdout)
    found = {}
    for name in names:
        header = output.readline().split()
        if len(header) == 3 and header[2].isdigit():
            found[name] = output.read(int(header[2]) + 1)[:-1]
    return found


# Differences. Paths are from the top level, as `--relative` would not cover merges.


def differences(root: Path, commits: Collection[str]) -> dict[str, list[Difference]]:
    """Return what each commit changed below *root*; for a merge, what is unlike every parent.

    The answer ends at the first commit whose trees this clone lacks.
    """
    options = ("--stdin", "--always", "--root", "-c", "--no-renames", "--", ".")
    return _differences(_run(root, "diff-tree", *_RAW, *options, stdin=_rows(commits)).stdout)


def renames(root: Path, commits: Collection[str]) -> dict[str, list[Difference]]:
    """Return the renames of each commit, anywhere in the repository."""
    # Without the files' content, git can still tell those that changed nothing.
    for likeness in ("-M", "-M100%"):
        options = ("--stdin", likeness, *_RENAMES)
        result = _run(root, "diff-tree", *_RAW, *options, stdin=_rows(commits))
        if not result.returncode:
            break
    return _differences(result.stdout)


def renames_since(root: Path, commit: str) -> list[Difference] | None:
    """Compare a commit with the index. Return None if this clone lacks the content for that."""
    result = _run(root, "diff-index", *_RAW, "--cached", "-M", *_RENAMES, commit, "--")
    return None if result.returncode else _differences(result.stdout).get("", [])


def _differences(output: bytes) -> dict[str, list[Difference]]:
    found: dict[str, list[Difference]] = {}
    commit, fields = "", iter(from_bytes(output).split("\0")[:-1])
    for field in fields:
        if not field.startswith(":"):
            commit = field.strip()
            found[commit] = []
            continue
        *_, blob, status = field.split()
        origin = next(fields) if status[0] == "R" else ""
        found.setdefault(commit, []).append(Difference(next(fields), status, blob, origin))
    return found


def written_in_merges(root: Path, merges: Collection[str]) -> set[tuple[str, str]]:
    """Return each merge with the blobs in which it did more than join its parents' changes."""
    options = ("--stdin", "--cc", "-U0", "-M", "--full-index", "--no-textconv", "--no-ext-diff")
    patch = _run(root, "diff-tree", *options, "--", ".", stdin=_rows(merges)).stdout
    found, commit = set(), ""
    for match in re.finditer(rb"^(?:(\w{40,64})|index \w+,[\w,]+\.\.(\w+))$", patch, re.MULTILINE):
        if match[1]:
            commit = match[1].decode()
        else:
            found.add((commit, match[2].decode()))
    return found


def blame(root: Path, commit: str, path: str, ignored: Path) -> list[Blamed] | None:
    """Return the runs of a file's lines in order, or None if this clone lacks old versions.

    *ignored* lists the commits to look past, in place of any list that git is set to read.
    """
    options = ("--incremental", "--no-textconv", "--no-ignore-revs-file", "--ignore-revs-file")
    result = _run(root, "blame", *options, str(ignored), commit, "--", to_disk(path))
    if result.returncode:
        return None
    runs = []
    rows = iter(result.stdout.split(b"\n")[:-1])
    for header in rows:
        origin, _, first, lines = header.decode().split()
        # The rows that we pass over hold the author's name and address.
        name = next(row for row in rows if row.startswith(b"filename ")).partition(b" ")[2]
        if name.startswith(b'"'):
            name = name[1:-1].decode("unicode_escape").encode("latin-1")
        runs.append(Blamed(int(first), int(lines), origin, from_bytes(name)))
    return sorted(runs)
