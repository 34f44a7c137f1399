"""Which files depend on which: directly, transitively and in cycles."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain
from typing import NamedTuple

from sphinx_repodoc.analysis.cycles import Cycle, find_cycles
from sphinx_repodoc.analysis.links import Resolvers
from sphinx_repodoc.components import components
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import FileLinks
from sphinx_repodoc.index.tables import Derived, Inverted, Whole
from sphinx_repodoc.paths import ancestors, join


class Edges(NamedTuple):
    """The files that one file names, each with the line where it first does."""

    imports: dict[str, int]
    references: dict[str, int]  # from prose or configuration
    eager: dict[str, int]  # the imports that can close a cycle


MANY_DEPENDENTS = 100
"""From here on, counts are rounded down. Each new file would else change thousands of pages."""


class Dependents(NamedTuple):
    """All the files that reach one file."""

    indirect: int  # those that do not import it themselves
    # Among the children of the deepest folder that holds them all, the fullest first.
    by_folder: list[tuple[str, int]]

    @property
    def is_rounded(self) -> bool:
        return self.indirect >= MANY_DEPENDENTS


class Graph:
    """All tables are keyed by path."""

    def __init__(self, catalog: Catalog, links: Derived[FileLinks], resolvers: Resolvers) -> None:
        self._catalog = catalog
        self._links = links
        self._resolvers = resolvers
        index, files = catalog.index, catalog.by_path
        edges = self.edges = Derived(index, "dependencies", lambda: files, self._edges_of)
        self.importers = Inverted(index, "importers", lambda: files, lambda p: edges[p].imports)
        self.referrers = Inverted(index, "referrers", lambda: files, lambda p: edges[p].references)
        # Without their lines, so that most edits leave the work on the whole graph alone.
        self._arrows = Derived(
            index,
            "arrows",
            lambda: files,
            lambda p: (tuple(edges[p].imports), tuple(edges[p].eager)),
        )
        self._numbered = catalog.memo(self._number_arrows)
        self._reach = catalog.memo(self._find_reach)
        self.dependents = Whole(index, "dependents", self._count_dependents)
        self.cycles: Mapping[str, Cycle] = Whole(index, "cycles", self._find_cycles)

    def imports_by_id(self) -> list[list[int]]:
        """For work on the whole graph: it depends on every import."""
        return self._numbered.get()[0]

    def connected(self, pairs: Iterable[tuple[File, File]]) -> list[tuple[File, File]]:
        """Return the pairs whose first file reaches the second. It depends on every import."""
        reach = self._reach.get()
        return [(source, target) for source, target in pairs if reach[target.id] >> source.id & 1]

    def _edges_of(self, path: str) -> Edges:
        file, links = self._catalog.by_path[path], self._links[path]
        imports: dict[str, int] = {}
        references: dict[str, int] = {}
        eager: dict[str, int] = {}
        for found, imported in zip(file.record.imports, links.imports, strict=True):
            for other in imported.paths:
                if other != path:
                    (references if found.is_reference else imports).setdefault(other, found.line)
                    if not found.is_reference and not found.deferred:
                        eager.setdefault(other, found.line)
        resolver = self._resolvers(file)
        bound = resolver.bound_files(links.targets.values())
        linked = links.targets.values() if resolver.links_are_dependencies else ()
        if missing := (bound or {target.path for target in linked}) - {path, *imports}:
            wanted = {e: target for e, target in links.targets.items() if target.path in missing}
            for line, _, _, expression, _, _ in file.record.mentions_by_line():
                if expression in wanted:
                    imports.setdefault(wanted[expression].path, line)
        return Edges(imports, references, eager)

    def _number_arrows(self) -> tuple[list[list[int]], list[list[int]]]:
        ids = {file.path: file.id for file in self._catalog.files}
        arrows = self._arrows.everything().values()
        imports, eager = ([[ids[path] for path in pair[k]] for pair in arrows] for k in (0, 1))
        return imports, eager

    def _find_reach(self) -> list[int]:
        """For each file, all the others that reach it, as a set of bits by file id."""
        imports = self.imports_by_id()
        importers: list[list[int]] = [[] for _ in imports]
        for file, others in enumerate(imports):
            for other in others:
                importers[other].append(file)
        reach = [0] * len(importers)
        for component in components(importers):
            bits = 0
            for member in component:
                for other in importers[member]:
                    bits |= reach[other] | 1 << other
            for member in component:
                reach[member] = bits
        return [bits and bits & ~(1 << file) for file, bits in enumerate(reach)]

    def _find_cycles(self) -> dict[str, Cycle]:
        return find_cycles([file.path for file in self._catalog.files], self._numbered.get()[1])

    def _count_dependents(self) -> dict[str, Dependents]:
        counter = _FolderCounter(list(self._catalog.files))
        pairs = zip(self._catalog.files, self._reach.get(), strict=True)
        direct = Counter(chain.from_iterable(self.imports_by_id()))
        return {
            file.path: _dependents(bits.bit_count() - direct[file.id], counter.count(bits))
            for file, bits in pairs
            if bits
        }


def _dependents(indirect: int, by_folder: dict[str, int]) -> Dependents:
    if indirect >= MANY_DEPENDENTS:
        indirect = _rounded(indirect)
        by_folder = {folder: _rounded(number) for folder, number in by_folder.items()}
    return Dependents(indirect, sorted(by_folder.items(), key=lambda item: (-item[1], item[0])))


def _rounded(number: int) -> int:
    return number - number % (100 if number >= 100 else 10 if number >= 10 else 1)


class _FolderCounter:
    """Counts a set of bits by folder. The files below one folder have consecutive ids."""

    def __init__(self, files: list[File]) -> None:
        self._files = files
        self._first: dict[str, int] = {}  # the lowest id below each folder
        self._direct: dict[str, int] = {}  # the files directly in it, as bits counted from that id
        for file in files:
            for folder in ancestors(file.path):
                self._first.setdefault(folder, file.id)
            bit = 1 << file.id - self._first[file.folder]
            self._direct[file.folder] = self._direct.get(file.folder, 0) | bit

    def count(self, bits: int) -> dict[str, int]:
        files = self._files
        first, last = files[(bits & -bits).bit_length() - 1], files[bits.bit_length() - 1]
        above_last = ancestors(last.path)
        common = next(path for path in ancestors(first.path) if path in above_last)
        direct = bits & self._direct.get(common, 0) << self._first[common]
        counts = Counter({common: direct.bit_count()} if direct else {})
        bits ^= direct
        while bits:
            folder = files[bits.bit_length() - 1].folder
            child = join(common, folder[len(common) :].lstrip("/").partition("/")[0])
            counts[child] = (bits >> self._first[child]).bit_count()
            bits &= (1 << self._first[child]) - 1
        return counts
