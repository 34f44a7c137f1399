"""Shares of lines run, for symbols, files and folders. Without a report: what no test reaches."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sphinx_repodoc.analysis.quoting import local_name
from sphinx_repodoc.analysis.testing import Tests
from sphinx_repodoc.discovery.coverage import Measured
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.tables import Derived, Given
from sphinx_repodoc.model import CALLABLE_KINDS, TYPE_KINDS, Flag, Symbol

MAX_GAPS = 10


class Share(NamedTuple):
    run: int = 0
    missed: int = 0

    @property
    def total(self) -> int:
        return self.run + self.missed


class Gap(NamedTuple):
    """A function with lines that no test ran."""

    path: str
    line: int
    name: str
    share: Share


class Tally(NamedTuple):
    """Of a file, or of all the files in a folder at any depth."""

    share: Share
    gaps: list[Gap]  # the widest
    untested: list[str]  # source files that are in no report, and that no test seems to reach


class Coverage:
    def __init__(self, catalog: Catalog, measured: Mapping[str, Measured], tests: Tests) -> None:
        self._catalog = catalog
        self._tests = tests
        index = catalog.index
        self.lines = Given(index, "coverage", measured)
        self.files = Derived(index, "coverage of files", lambda: catalog.by_path, self._of_file)
        # The root reads every file's after most edits, and that is quicker by the folder.
        self._direct = Derived(index, "coverage in folders", lambda: catalog.folders, self._gather)
        self.folders = Derived(index, "coverage of folders", lambda: catalog.folders, self._below)

    def of_symbol(self, path: str, symbol: Symbol) -> Share:
        measured = self.lines.get(path)
        if measured is None or symbol.kind not in CALLABLE_KINDS | TYPE_KINDS:
            return Share()
        # Python runs `def` even if nothing ever calls the function, so only the body counts.
        first = symbol.line + (symbol.kind in CALLABLE_KINDS and symbol.end_line > symbol.line)
        run, missed = (
            bisect_right(at, symbol.end_line) - bisect_left(at, first) for at in measured
        )
        return Share(run, missed)

    def _of_file(self, path: str) -> Tally:
        file, measured = self._catalog.by_path[path], self.lines.get(path)
        if measured is None:
            is_untested = self._tests.could_reach(file) and not self._tests.reaching(file)
            return Tally(Share(), [], [path] if is_untested else [])
        gaps = (
            Gap(path, symbol.line, local_name(file, symbol), share)
            for symbol in file.record.symbols
            if symbol.kind in CALLABLE_KINDS and not symbol.flags & Flag.LOCAL
            if (share := self.of_symbol(path, symbol)).missed
        )
        return Tally(Share(len(measured.run), len(measured.missed)), _widest(gaps), [])

    def _gather(self, folder: str) -> Tally:
        return _sum([self.files[file.path] for file in self._catalog.folders[folder]])

    def _below(self, folder: str) -> Tally:
        return _sum([self._direct[inner] for inner in self._catalog.folders_from(folder)])


def _widest(gaps: Iterable[Gap]) -> list[Gap]:
    return sorted(gaps, key=lambda gap: (-gap.share.missed, gap))[:MAX_GAPS]


def _sum(tallies: list[Tally]) -> Tally:
    return Tally(
        Share(sum(one.share.run for one in tallies), sum(one.share.missed for one in tallies)),
        _widest(gap for one in tallies for gap in one.gaps),
        sorted(path for one in tallies for path in one.untested),
    )
