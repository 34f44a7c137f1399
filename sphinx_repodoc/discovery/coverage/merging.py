"""Merge what the reports say of the files that they fit. Each report gives at most one warning."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sphinx_repodoc.discovery import git
from sphinx_repodoc.discovery.coverage.age import Age
from sphinx_repodoc.discovery.coverage.fit import misfit
from sphinx_repodoc.discovery.coverage.matching import Matcher, Places
from sphinx_repodoc.discovery.coverage.reports import Recorded, Report, Unreadable, parse_report
from sphinx_repodoc.discovery.decoding import decode
from sphinx_repodoc.discovery.discover import Selection
from sphinx_repodoc.discovery.walk import walk
from sphinx_repodoc.lines import Lines
from sphinx_repodoc.paths import ancestors, from_disk, printable
from sphinx_repodoc.reporting import Problem
from sphinx_repodoc.wording import listing

MAX_NAMED = 3


class Measured(NamedTuple):
    """The lines of one file that a tool counts, in order."""

    run: tuple[int, ...]
    missed: tuple[int, ...]


def read_coverage(
    selection: Selection, reports: Sequence[str]
) -> tuple[dict[str, Measured], list[Problem]]:
    """A line is run if any report says so."""
    if not reports:
        return {}, []
    merger, problems = _Merger(selection), []
    for name in dict.fromkeys(reports):
        try:
            fault = merger.add(Path(os.path.realpath(selection.root.path / name)))
        except Unreadable as error:
            fault = str(error)
        if fault:
            problems.append(Problem("config", f"repodoc_coverage: {name!r} {fault}."))
    return merger.measured(), problems


def _read(location: Path) -> Report:
    if not os.path.exists(location):
        raise Unreadable(f"does not exist (at {location}). Run the tests before the build")
    if not os.path.isfile(location):
        raise Unreadable("is not a file. Name the report itself")
    try:
        report = parse_report(location.read_bytes())
    except OSError as error:
        raise Unreadable(f"cannot be read: {error.strerror}") from None
    if not report.files:
        raise Unreadable("names no file")
    return report


class _Merger:
    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        root, in_git, _ = selection.root
        # A report may cover more of the repository than we document.
        self._inside = git.path_in_repository(root) if in_git else ""
        self._top = root.parents[self._inside.count("/") - 1] if self._inside else root
        files = git.tracked(self._top) if in_git else map(from_disk, walk(root))
        self._matcher = Matcher(set(files))
        self._is_run: dict[str, dict[int, bool]] = {}

    def measured(self) -> dict[str, Measured]:
        return {
            path: Measured(
                tuple(sorted(line for line in lines if lines[line])),
                tuple(sorted(line for line in lines if not lines[line])),
            )
            for path, lines in self._is_run.items()
        }

    def add(self, location: Path) -> str:
        """Take what fits of a report, and say what does not. Raises `Unreadable`."""
        report = _read(location)
        matched = self._matcher.match(
            (p for ps in report.files for p in ps), self._places(location)
        )
        if not any(matched.values()):
            example = next(iter(matched))
            return f"is about other files than the repository's, such as {example!r}"
        age = Age(self._selection, location, report.time)
        stale: dict[str, str] = {}
        unclear: list[str] = []
        for spellings, recorded in report.files.items():
            files = sorted({file for path in spellings for file in matched[path]})
            shown = list(filter(None, map(self._shown, files)))
            if not (shown and recorded.is_run):
                continue
            if len(files) > 1:
                unclear += shown
            elif reason := self._take(shown[0], recorded, age):
                stale[shown[0]] = reason
        return ". It ".join(filter(None, [_stale(stale), _unclear(unclear)]))

    def _places(self, report: Path) -> Places:
        bases = ["", self._inside]
        if report.is_relative_to(self._top):
            above = ancestors(from_disk(report.relative_to(self._top).as_posix()))
            bases += [f"{folder}/" for folder in above if folder]
        return Places(from_disk(self._top.as_posix()).rstrip("/") + "/", self._inside, bases)

    def _shown(self, file: str) -> str:
        """Return a file's path from the root, if its lines are on a page."""
        path = printable(file.removeprefix(self._inside))
        found = self._selection.files.get(path) if file.startswith(self._inside) else None
        return path if found and found.entry.status == "shown" and not found.entry.kernel else ""

    def _take(self, path: str, recorded: Recorded, age: Age) -> str:
        """Merge one file's lines, or else return why not."""
        if reason := misfit(recorded, Lines(decode(self._selection.content(path)).text)):
            return reason
        if age.has_changed(path):
            return "has changed since"
        lines = self._is_run.setdefault(path, {})
        for line, is_run in recorded.is_run.items():
            lines[line] = is_run or lines.get(line, False)
        return ""


def _stale(reasons: dict[str, str]) -> str:
    named = listing([f"{path!r} ({reasons[path]})" for path in sorted(reasons)], MAX_NAMED)
    return named and f"no longer fits {named}, and is not used there. Run the tests again"


def _unclear(paths: list[str]) -> str:
    named = listing([repr(path) for path in sorted(set(paths))], MAX_NAMED)
    remedy = "Have the tool write paths from the top of the repository"
    return named and f"has paths that fit several files, and is not used for {named}. {remedy}"
