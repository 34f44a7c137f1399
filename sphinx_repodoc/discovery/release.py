"""Match the files of an earlier revision with today's. None that is private today gets through."""

from collections.abc import Mapping
from typing import NamedTuple

from sphinx_repodoc.discovery import git
from sphinx_repodoc.discovery.discover import Selection
from sphinx_repodoc.discovery.history import publishable
from sphinx_repodoc.discovery.log import MAX_COMMITS, Log
from sphinx_repodoc.paths import printable


class OldFile(NamedTuple):
    path: str  # as git names it
    mode: str
    blob: str  # "" if its content has since become private, under another name


class Release(NamedTuple):
    name: str  # "v1.0"
    commit: str
    date: str
    files: Mapping[str, OldFile]  # by today's path; one that is gone has its old path


def read_release(selection: Selection, log: Log, name: str, commit: str) -> Release | None:
    """Return None if this clone lacks some of what the revision holds."""
    then, direct = git.tree(log.root, commit), git.renames_since(log.root, commit)
    if then is None or direct is None:
        return None
    moved = {row.origin: row.path for row in log.from_root(direct)}
    later_names = _later_names(log, commit)
    for origin, path in moved.items():
        later_names.setdefault(origin, []).append(path)
    names = {*then, *selection.tracked, *(p for found in later_names.values() for p in found)}
    admitted = selection.admitted({path for path in names if not path.startswith("../")})
    private = {found.blob for path, found in selection.tracked.items() if path not in admitted}
    private -= set(git.blob_ids(b"", commit))
    files = {}
    for path in sorted(admitted & then.keys()):
        (mode, blob), later = then[path], later_names.get(path, [path])
        is_kept = path in selection.tracked
        is_same = is_kept and selection.tracked[path].blob == blob
        if is_same or (admitted.issuperset(later) and blob not in private):
            is_renamed = not is_kept and later[-1] in selection.tracked and later[-1] not in then
            today = printable(later[-1] if is_renamed else path)
            files[printable(path) if today in files else today] = OldFile(path, mode, blob)
        elif is_kept:
            files[printable(path)] = OldFile(path, mode, "")
    needed = {old.blob for old in files.values() if old.blob and old.mode != git.SUBMODULE}
    needed -= {found.blob for found in selection.tracked.values()}
    if git.blob_sizes(log.root, needed).keys() != needed:
        return None
    [described] = git.describe(log.root, [commit])
    return Release(publishable(printable(name)), commit, described.date, files)


def _later_names(log: Log, commit: str) -> dict[str, list[str]]:
    """Follow each rename since *commit*. A file that was also rewritten shows only so."""
    since = git.commits_since(log.root, commit, MAX_COMMITS)
    later: dict[str, list[str]] = {}
    for one in log.commits:
        rows = log.renames.get(one.id, ()) if one.id in since else ()
        later |= {row.origin: [row.path, *later.get(row.path, ())] for row in rows}
    return later
