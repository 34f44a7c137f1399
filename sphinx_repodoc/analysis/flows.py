"""How much each file uses of each other file, and each folder of each other folder."""

from collections import Counter
from typing import NamedTuple, TypeVar

from sphinx_repodoc.analysis.documented import PROSE
from sphinx_repodoc.analysis.graph import Graph
from sphinx_repodoc.analysis.uses import Uses
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.tables import Derived, Inverted
from sphinx_repodoc.paths import ancestors, join

Key = TypeVar("Key")


class FolderFlows(NamedTuple):
    """Uses, counted by the children or the outside folders at their ends."""

    inner: dict[tuple[str, str], int]
    uses: dict[str, int]
    used_by: dict[str, int]


class Flows:
    def __init__(self, catalog: Catalog, graph: Graph, uses: Uses) -> None:
        self._catalog = catalog
        self._graph = graph
        self._uses = uses
        index = catalog.index
        self.of_file = Derived(index, "uses of other files", lambda: catalog.by_path, self._count)
        # Each folder adds what its own files use, so an edit counts only those again.
        self._parts = Inverted(index, "uses of other folders", lambda: catalog.folders, self._add)

    def of_folder(self, path: str) -> FolderFlows:
        total = FolderFlows({}, {}, {})
        for part in self._parts[path].values():
            _increase(total.inner, part.inner)
            _increase(total.uses, part.uses)
            _increase(total.used_by, part.used_by)
        return total

    def _count(self, path: str) -> dict[str, int]:
        """A use counts where the symbol is defined. An import alone counts as one use."""
        file = self._catalog.by_path[path]
        used = {} if file.entry.language in PROSE else self._uses.lines_by_file(file)
        return dict(sorted((dict.fromkeys(self._graph.edges[path].imports, 1) | used).items()))

    def _add(self, folder: str) -> dict[str, FolderFlows]:
        between: Counter[tuple[str, str]] = Counter()
        for file in self._catalog.folders[folder]:
            for other, number in self.of_file[file.path].items():
                between[_end(file.path, other), _end(other, file.path)] += number
        found: dict[str, FolderFlows] = {}

        def of(path: str) -> FolderFlows:
            return found.get(path) or found.setdefault(path, FolderFlows({}, {}, {}))

        for (source, target), number in sorted(between.items()):
            common, user, used = _parting(source, target)
            _increase(of(common).inner, {(user, used): number})
            for path in _inside(common, source):
                _increase(of(path).uses, {used: number})
            for path in _inside(common, target):
                _increase(of(path).used_by, {user: number})
        return found


def _increase(counts: dict[Key, int], more: dict[Key, int]) -> None:
    for key, number in more.items():
        counts[key] = counts.get(key, 0) + number


def _end(path: str, other: str) -> str:
    """Return the file if its folder also holds *other*, and else its folder and a slash."""
    folder = path.rpartition("/")[0]
    return path if not folder or other.startswith(folder + "/") else folder + "/"


def _parting(source: str, target: str) -> tuple[str, str, str]:
    """Return the deepest folder that holds both, and its child on the way to each."""
    source_parts, target_parts = source.rstrip("/").split("/"), target.rstrip("/").split("/")
    depth = 0
    while source_parts[depth] == target_parts[depth]:
        depth += 1
    common = "/".join(source_parts[:depth])
    return common, join(common, source_parts[depth]), join(common, target_parts[depth])


def _inside(common: str, path: str) -> list[str]:
    return [folder for folder in ancestors(path) if len(folder) > len(common)]
