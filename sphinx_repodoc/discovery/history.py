"""What the log tells of each file: its last commits, a commit that holds it, and its companions."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from enum import IntEnum
from functools import cache
from itertools import islice
from typing import NamedTuple

from sphinx_repodoc.digests import digest
from sphinx_repodoc.discovery import git
from sphinx_repodoc.discovery.discover import Selection
from sphinx_repodoc.discovery.log import Log
from sphinx_repodoc.discovery.secrets import mask
from sphinx_repodoc.paths import printable

MAX_RECENT = 5
MAX_COMPANIONS = 6
BULK_FILES = 20
"""A commit that touches more is a reformat, a rename or an import, and relates nothing."""

_EMAIL = re.compile(r"<?[\w.+-]+@[\w-]+(?:\.[\w-]+)+>?")
# git and GitHub name the author's fork in these.
_FORK = re.compile(r"^(Merge pull request #\d+) from \S+|^(Merge .*') of \S+")
_NO_TREES = (
    "older history is left out: this partial clone lacks its trees, and we never fetch."
    " Clone with --filter=blob:none, or without a filter, to have it."
)


class Change(NamedTuple):
    commit: str
    date: str  # "2024-05-01"
    subject: str


class Recent(NamedTuple):
    """A file's last commits, newest first."""

    changes: tuple[Change, ...] = ()
    old_names: tuple[tuple[str, str], ...] = ()  # each a commit, and the name that it replaced
    is_all: bool = False


class Committed(NamedTuple):
    """A file as the current commit holds it."""

    blob: str
    pinned: str  # a commit that holds the same, and that later commits seldom move
    lineage: str  # changes when any known commit of the file does; "" if there is none


class History(NamedTuple):
    """Empty where nothing can be known."""

    head: str = ""
    committed: Mapping[str, Committed] = {}
    recent: Mapping[str, Recent] = {}
    # The files most often changed with each, and the number of commits that they share.
    together: Mapping[str, list[tuple[str, int]]] = {}
    gap: str = ""  # why some of it is missing


class State(IntEnum):
    """How a file on disk differs from the current commit."""

    EDITED = 1  # or added
    CONVERTED = 2  # by a filter, so its lines need not be those that git has


def states(selection: Selection, history: History) -> dict[str, State]:
    """Leave out the files that are just as they were committed."""
    found = {}
    for path, reading in selection.files.items() if history.committed else ():
        blob = history.committed[path].blob if path in history.committed else ""
        if reading.entry.has_page and blob not in reading.blobs:
            found[path] = State.CONVERTED if selection.holds(path, blob) else State.EDITED
    return found


def change_of(commit: git.Commit) -> Change:
    return Change(commit.id, commit.date, publishable(_FORK.sub(r"\1\2", commit.subject)))


def publishable(words: str) -> str:
    return _EMAIL.sub("…", mask(words)[0])[:200]


class _Touch(NamedTuple):
    """What one commit did to a file."""

    place: int  # in the log
    commit: git.Commit
    blob: str
    is_first: bool = False  # under this name
    origin: str = ""


def read_history(selection: Selection, log: Log, head: str) -> History:
    names = {
        selection.candidates[path].path: path
        for path, reading in selection.files.items()
        if reading.entry.has_page
    }
    now = git.tree(log.root, head) or {}
    before = (git.tree(log.root, log.base) or {}) if log.base else {}
    touches = _touches(log)
    origins = {row.origin for rows in log.renames.values() for row in rows}
    admitted = selection.admitted({path for path in origins if not path.startswith("../")})
    lineages, committed = {}, {}
    for name in sorted(names.keys() & now.keys()):
        blob, path = now[name].blob, names[name]
        # A newer commit with other content was on a branch whose change a merge has dropped.
        pinned = next((touch for touch in touches.get(name, ()) if touch.blob == blob), None)
        if pinned:
            lineages[path] = list(_lineage(touches, name, pinned.place, admitted))
            known = digest([touch.commit.id for touch in touches[name]])
            committed[path] = Committed(blob, pinned.commit.id, known)
        else:
            # A page that named HEAD would change with every commit.
            is_as_before = name in before and before[name].blob == blob
            committed[path] = Committed(blob, log.base if is_as_before else head, "")
    gap = _NO_TREES if log.lacks_trees else ""
    return History(head, committed, _recent(log, lineages, admitted), _together(log, names), gap)


def _touches(log: Log) -> dict[str, list[_Touch]]:
    """Return what was done under each name, newest first."""
    touches = defaultdict(list)
    for place, commit in enumerate(log.commits):
        origins = {row.path: row.origin for row in log.renames.get(commit.id, ())}
        for path, status, blob, _ in log.differences[commit.id]:
            if status.strip("D"):
                touch = _Touch(place, commit, blob, not status.strip("A"), origins.get(path, ""))
                touches[path].append(touch)
    return dict(touches)


def _lineage(
    touches: Mapping[str, list[_Touch]], name: str, start: int, admitted: Collection[str]
) -> Iterator[_Touch]:
    """Yield a file's commits from the place *start*, back to its first or to a private name."""
    newest = start
    while True:
        own = touches.get(name, [])
        # A branch may go on using an old name, but so may a new file.
        if any(touch.is_first for touch in own if touch.place < start):
            newest = start
        for touch in (touch for touch in own if touch.place >= newest):
            yield touch
            if touch.is_first:
                break
        else:
            return
        if touch.origin not in admitted:
            return
        name, start = touch.origin, touch.place + 1


def _recent(
    log: Log, lineages: Mapping[str, list[_Touch]], admitted: Collection[str]
) -> dict[str, Recent]:
    def newest(lineage: list[_Touch]) -> Iterator[_Touch]:
        """Yield enough of them, however many of the merges turn out to have changed nothing."""
        plain = 0
        for touch in sorted(lineage):
            yield touch
            if (plain := plain + (not _is_merge(touch))) > MAX_RECENT:
                return

    candidates = {path: list(newest(lineage)) for path, lineage in lineages.items()}
    merges = {t.commit.id for found in candidates.values() for t in found if _is_merge(t)}
    written = git.written_in_merges(log.root, sorted(merges)) if merges else set()
    change = cache(change_of)
    recent = {}
    for path, found in candidates.items():
        own = (t for t in found if not _is_merge(t) or (t.commit.id, t.blob) in written)
        kept = list(islice(own, MAX_RECENT + 1))
        shown, oldest = kept[:MAX_RECENT], lineages[path][-1]
        recent[path] = Recent(
            tuple(change(touch.commit) for touch in shown),
            tuple((t.commit.id, printable(t.origin)) for t in shown if t.origin in admitted),
            kept == shown and oldest.is_first and oldest.origin not in admitted,
        )
    return recent


def _is_merge(touch: _Touch) -> bool:
    return len(touch.commit.parents) > 1


def _together(log: Log, names: Mapping[str, str]) -> dict[str, list[tuple[str, int]]]:
    together: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for rows in log.differences.values():
        if len(rows) <= BULK_FILES:
            paths = [names[row.path] for row in rows if row.path in names]
            for path in paths:
                together[path].update(other for other in paths if other != path)
    return {path: _closest(shared) for path, shared in together.items()}


def _closest(shared: Counter[str]) -> list[tuple[str, int]]:
    """One shared commit may be chance."""
    ranked = sorted((-commits, path) for path, commits in shared.items() if commits > 1)
    return [(path, -commits) for commits, path in ranked[:MAX_COMPANIONS]]
