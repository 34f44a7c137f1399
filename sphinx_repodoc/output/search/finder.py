"""The finder's index: every file, folder and symbol under each of its keys, in shards.

A shard holds a range of keys, so a query loads only those near it. Tests, borrowed code and the
keys of data files have an index of their own, which is read second. Only a file's coarse importance
depends on a function's body, so editing one seldom rewrites a shard (unless pages have no symbols
section, and results must lead to lines).
"""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import NamedTuple

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.index.tables import Derived, Inverted, Whole
from sphinx_repodoc.output.html.text import kind_classes
from sphinx_repodoc.output.search.rows import KINDS, rows_of
from sphinx_repodoc.output.search.scripts import Script, packed, script, to_json

SHARD_ROWS = 900

_INDEXES = "ab"
_RUN = 2
"""Keys are kept in *runs*, by their index and this many of their first characters."""

_Filed = tuple[str, list[tuple[str, int, str, int]]]
"""A place, and for each of its keys in one run: the key, and its row's number, JSON and length."""


class Shard(NamedTuple):
    first_key: str
    name: str
    kilobytes: int  # once it is unpacked
    script: Script


class Finder:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        index = repository.index
        self._runs = Inverted(index, "names for the finder", self._sources, self._file)
        self._sizes = Derived(index, "finder sizes", self._runs.names, self._size_of)
        # The runs that go into shards together, by the first of them.
        self.groups = Whole(index, "finder groups", self._group)
        self._shards = Derived(index, "finder shards", lambda: self.groups, self._shards_of)
        self._listed = Derived(index, "finder list", lambda: self.groups, self._list)

    def shard_scripts(self, group: str) -> list[Script]:
        return [shard.script for shard in self._shards[group]]

    def list_script(self) -> Script:
        """List the shards of each index as ``[first key, name, kilobytes]``."""
        indexes = [
            [row for group in self.groups if group[0] == letter for row in self._listed[group]]
            for letter in _INDEXES
        ]
        kinds = [(kind, kind_classes(kind)) for kind in KINDS]
        return script("finder/shards", to_json({"kinds": kinds, "indexes": indexes}))

    def _sources(self) -> list[str]:
        """A digit before each path sorts the folders before the files."""
        catalog = self._repository.catalog
        files = [f"1{file.path}" for file in catalog.files if file.entry.has_page]
        return [f"0{folder}" for folder in catalog.folders if folder] + files

    def _file(self, source: str) -> dict[str, _Filed]:
        place, rows = rows_of(self._repository, source[1:])
        runs: dict[str, _Filed] = {}
        for number, row in enumerate(rows):
            for key in sorted(row.keys):
                filed = runs.setdefault(_INDEXES[row.is_aside] + key[:_RUN], (place, []))
                filed[1].append((key, number, row.entry, len(row.name)))
        return runs

    def _size_of(self, run: str) -> int:
        return sum(len(keys) for _, keys in self._runs[run].values())

    def _group(self) -> dict[str, list[str]]:
        groups = {}
        for letter in _INDEXES:
            runs = [run for run in self._runs.names() if run[0] == letter]
            before = list(accumulate((self._sizes[run] for run in runs), initial=0))
            for low, high in _ranges([run[1:] for run in runs], before, 0, len(runs), 1):
                groups[runs[low]] = runs[low:high]
        return groups

    def _shards_of(self, group: str) -> list[Shard]:
        by_key: dict[str, list[tuple[str, int, str, str, int]]] = {}
        for run in self.groups[group]:
            for source, (place, filed) in self._runs[run].items():
                for key, number, entry, length in filed:
                    by_key.setdefault(key, []).append((source, number, place, entry, length))
        keys = sorted(by_key)
        before = list(accumulate((len(by_key[key]) for key in keys), initial=0))
        shards = []
        for low, high in _ranges(keys, before, 0, len(keys), _RUN + 1):
            rows = sorted({row for key in keys[low:high] for row in by_key[key]})
            if len(rows) > SHARD_ROWS:
                # A very common key has several shards. The shortest names match it best.
                rows.sort(key=lambda row: row[4])
            for part, start in enumerate(range(0, len(rows), SHARD_ROWS)):
                places = groupby(sorted(rows[start : start + SHARD_ROWS]), key=lambda row: row[2])
                parts = (
                    f"{place},{','.join([row[3] for row in found])}]" for place, found in places
                )
                name = f"{group[0]}{part}-{keys[low].replace('%', '_')}"
                content = f"[{','.join(parts)}]".encode()
                kilobytes = len(content) // 1000 + 1
                shards.append(Shard(keys[low], name, kilobytes, packed(f"finder/{name}", content)))
        return shards

    def _list(self, group: str) -> list[tuple[str, str, int]]:
        return [shard[:3] for shard in self._shards[group]]


def _ranges(
    keys: list[str], before: list[int], low: int, high: int, length: int
) -> Iterator[tuple[int, int]]:
    """Cut between prefixes of *length*, and deeper where one is large.

    So a new name moves only the cuts among its nearest neighbours.
    """
    start = low
    while low < high:
        prefix = keys[low][:length]
        is_whole = len(prefix) < length
        end = low + 1 if is_whole else bisect_left(keys, prefix + "~", low, high)
        if before[end] - before[start] > SHARD_ROWS and start < low:
            yield start, low
            start = low
        if before[end] - before[low] > SHARD_ROWS:
            yield from [(low, end)] if is_whole else _ranges(keys, before, low, end, length + 1)
            start = end
        low = end
    if start < high:
        yield start, high
