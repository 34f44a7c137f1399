"""What one bounded pass over git's log tells: each file's last change and its companions."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from sphinx_repodoc.discovery import git
from sphinx_repodoc.discovery.secrets import mask
from sphinx_repodoc.paths import printable

MAX_COMMITS = 5000
MAX_COMPANIONS = 6
BULK_FILES = 20
"""A commit that touches more is a reformat, a rename or an import, and relates nothing."""

_EMAIL = re.compile(r"<?[\w.+-]+@[\w-]+(?:\.[\w-]+)+>?")


class Change(NamedTuple):
    commit: str
    date: str  # "2024-05-01"
    subject: str


@dataclass(frozen=True)
class History:
    """Empty where nothing can be known."""

    last_change: Mapping[str, Change] = field(default_factory=dict)
    pinned: Mapping[str, str] = field(default_factory=dict)  # a commit that holds each file
    # The files most often changed with each, and the number of commits that they share.
    together: Mapping[str, list[tuple[str, int]]] = field(default_factory=dict)


def read_history(root: Path, blobs: Mapping[str, str]) -> History:
    """Read the history of the files in *blobs*, which maps paths to their staged content."""
    head = git.head(root)
    if not head:
        return History()
    newest: dict[str, Change] = {}
    exact: dict[str, Change] = {}
    together: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for commit in git.log(root, MAX_COMMITS):
        change = Change(commit.id, commit.date, _EMAIL.sub("…", mask(commit.subject)[0])[:200])
        changed = {printable(path): blob for path, blob in commit.blobs.items()}
        paths = [path for path in changed if path in blobs]
        for path in paths:
            newest.setdefault(path, change)
            # Where branches met, the newest commit may not hold today's content.
            if changed[path] == blobs[path]:
                exact.setdefault(path, change)
            if len(changed) <= BULK_FILES:
                together[path].update(other for other in paths if other != path)
    committed = sorted(blobs.keys() & map(printable, git.committed_paths(root)))
    last_change = {path: exact.get(path, newest[path]) for path in committed if path in newest}
    # A page that named HEAD would change with every commit.
    pinned = {path: last_change[path].commit if path in last_change else head for path in committed}
    return History(last_change, pinned, {path: _closest(n) for path, n in together.items()})


def _closest(shared: Counter[str]) -> list[tuple[str, int]]:
    """One shared commit may be chance."""
    ranked = sorted((-commits, path) for path, commits in shared.items() if commits > 1)
    return [(path, -commits) for commits, path in ranked[:MAX_COMPANIONS]]
