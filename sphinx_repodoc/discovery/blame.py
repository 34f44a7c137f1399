"""The commit that last changed each line of a file."""

import difflib
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby, takewhile
from pathlib import Path
from typing import NamedTuple

from sphinx_repodoc.discovery import git
from sphinx_repodoc.discovery.history import Change

IGNORE_FILE = ".git-blame-ignore-revs"
UNCOMMITTED = Change("", "", "Not committed yet")

_MAX_PAIRS = 4_000_000
"""Comparing edited lines takes time in proportion to the old ones times the new."""


class Blame(NamedTuple):
    changes: tuple[Change, ...]
    runs: tuple[tuple[int, int], ...]  # a number of lines, and their place in `changes` or else -1


def ignored_commits(root: Path) -> list[str]:
    """Return the commits that the lists at the top level and in the root say to look past."""
    lists = git.blobs(root, [f"HEAD:{IGNORE_FILE}", f"HEAD:./{IGNORE_FILE}"]).values()
    # git would refuse the whole list for one line that is not a full id.
    full_id = rb"^[ \t]*([0-9a-f]{%d})\b" % len(git.head(root))
    found = (re.findall(full_id, text.lower(), re.MULTILINE) for text in lists)
    return sorted({name.decode() for names in found for name in names})


def by_line(
    runs: Iterable[git.Blamed], changes: Mapping[str, Change], public: Collection[str]
) -> list[Change | None]:
    """A commit gives no subject for lines that it wrote under a name that is not *public*."""
    lines: list[Change | None] = []
    for run in runs:
        change = changes.get(run.commit)
        if change and run.path not in public:
            change = change._replace(subject="")
        lines += [change] * run.lines
    return lines


def after_edits(lines: Sequence[Change | None], old: bytes, new: bytes) -> list[Change | None]:
    """Carry blame over to the file on disk. git would run the repository's filters to do so."""
    before, after = _rows(old), _rows(new)
    if len(before) != len(lines):
        return []
    head = _common_start(before, after)
    tail = _common_start(before[head:][::-1], after[head:][::-1])
    before, after = before[head : len(before) - tail], after[head : len(after) - tail]
    middle: list[Change | None] = [None] * len(after)
    if len(before) * len(after) <= _MAX_PAIRS:
        middle = [UNCOMMITTED] * len(after)
        for start, place, size in difflib.SequenceMatcher(a=before, b=after).get_matching_blocks():
            middle[place : place + size] = lines[head + start : head + start + size]
    return [*lines[:head], *middle, *lines[len(lines) - tail :]]


def _common_start(one: Sequence[bytes], other: Sequence[bytes]) -> int:
    return sum(takewhile(bool, map(bytes.__eq__, one, other)))


def _rows(content: bytes) -> list[bytes]:
    rows = content.replace(b"\r\n", b"\n").split(b"\n")
    return rows if rows[-1] else rows[:-1]


def in_runs(lines: Sequence[Change | None]) -> Blame:
    changes = tuple(dict.fromkeys(filter(None, lines)))
    places: dict[Change | None, int] = {change: place for place, change in enumerate(changes)}
    runs = tuple((len(list(run)), places.get(change, -1)) for change, run in groupby(lines))
    return Blame(changes, runs)
