"""Tell whether a file has changed since a report was made, which its text may not show.

A checkout gives every file a new time, so in a repository the content must differ too.
"""

import math
from pathlib import Path

from sphinx_repodoc.discovery import git
from sphinx_repodoc.discovery.discover import Selection
from sphinx_repodoc.paths import from_disk

_COPYING_SECONDS = 2
"""A copy of a tree and its report gives them times in any order."""


class Age:
    def __init__(self, selection: Selection, report: Path, stated: float | None) -> None:
        """*stated* is the time that the report gives for itself."""
        self._selection = selection
        self._time, commit = _when_made(selection, report, stated)
        self._then = git.tree(selection.root.path, commit) if commit else None

    def has_changed(self, path: str) -> bool:
        written = self._selection.location(path).stat().st_mtime
        if self._then is None:
            return written > self._time + _COPYING_SECONDS
        before = self._then.get(self._selection.candidates[path].path)
        return written > self._time and not (before and self._selection.holds(path, before.blob))


def _when_made(selection: Selection, report: Path, stated: float | None) -> tuple[float, str]:
    """Return the time until which an edit came before the report, and the commit then, if known."""
    root, in_git, _ = selection.root
    written = report.stat().st_mtime
    if not in_git:
        return written, ""
    if commit := _committed_in(root, report):
        return -math.inf, commit
    # A download gives the report a new time. A stated one before every commit is no real one.
    if stated and stated < written and (commit := git.commit_before(root, int(stated))):
        return stated, commit
    return written, git.commit_before(root, int(written))


def _committed_in(root: Path, report: Path) -> str:
    """Return the commit that last changed a report, unless the report has changed since."""
    if not report.is_relative_to(root):
        return ""
    path = from_disk(report.relative_to(root).as_posix())
    commit = git.last_commit(root, path)
    stored = commit and (git.tree(root, commit) or {}).get(path)
    return (
        commit if stored and stored.blob in git.blob_ids(report.read_bytes(), stored.blob) else ""
    )
