"""Files that a reader of one file is likely to need next."""

from bisect import bisect_left
from collections import Counter
from typing import NamedTuple

from sphinx_repodoc.analysis.graph import Graph
from sphinx_repodoc.analysis.uses import Uses
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Derived, Inverted

MAX_RELATED = 6
_HEADERS = (".h", ".hh", ".hpp", ".hxx", ".h++", ".cuh", ".pyi", ".pxd", ".d.ts")
_COMMON_NAME = 12
"""A name that more files share is a convention, such as __init__.py, and relates nothing."""


class Counterpart(NamedTuple):
    path: str
    shared: int  # how many symbols one declares and the other defines


def stem(file: File) -> str:
    return file.name.lstrip(".").partition(".")[0]


def is_header(file: File) -> bool:
    return file.name.lower().endswith(_HEADERS)


class Counterparts:
    """Pairs headers with their implementations, in both directions."""

    def __init__(self, catalog: Catalog, graph: Graph, uses: Uses) -> None:
        self._files = catalog.by_path
        self._graph = graph
        self._uses = uses
        self._pairs = Inverted(catalog.index, "counterparts", self._headers, self._pairs_of)

    def of(self, path: str) -> list[Counterpart]:
        """Return the closest first."""
        found = (other for some in self._pairs[path].values() for other in some)
        return sorted(found, key=lambda other: (-other.shared, other.path))

    def _headers(self) -> list[str]:
        return [path for path, file in self._files.items() if is_header(file)]

    def _pairs_of(self, path: str) -> dict[str, list[Counterpart]]:
        header = self._files[path]
        shared = Counter(
            target.path
            for anchor, target in self._uses.definitions[path].items()
            if not header.record.at(anchor).is_forward
            and (
                target.path in self._graph.importers[path]
                or stem(self._files[target.path]) == stem(header)
            )
        )
        for other in self._maybe_implementing(header):
            if stem(other) == stem(header) and other.entry.role.name == header.entry.role.name:
                shared[other.path] += 0
        others = [other for other in sorted(shared) if not is_header(self._files[other])]
        pairs = {other: [Counterpart(path, shared[other])] for other in others}
        return pairs and pairs | {path: [Counterpart(other, shared[other]) for other in others]}

    def _maybe_implementing(self, header: File) -> list[File]:
        for suffix, code in ((".pyi", ".py"), (".pxd", ".pyx"), (".d.ts", ".js")):
            if header.name.endswith(suffix):
                found = self._files.get(header.path.removesuffix(suffix) + code)
                return [found] if found else []
        return [self._files[path] for path in self._graph.importers[header.path]]


def namesakes(catalog: Catalog, file: File) -> list[File]:
    same = catalog.by_name[file.name]
    if len(same) > _COMMON_NAME or stem(file).lower() in ("__init__", "index", "mod", "readme"):
        return []
    return [other for other in same if other is not file and other.entry.has_page][:MAX_RELATED]


def sibling_table(catalog: Catalog) -> Derived[list[str]]:
    """The nearest files by name, so that a new file changes few pages of a large folder."""

    def siblings(path: str) -> list[str]:
        file = catalog.by_path[path]
        folder = catalog.folders[file.folder]
        place = bisect_left(folder, file.id, key=lambda other: other.id)
        first = max(0, min(place - MAX_RELATED // 2, len(folder) - MAX_RELATED - 1))
        near = folder[first : first + MAX_RELATED + 1]
        return [other.name for other in near if other is not file and other.entry.has_page]

    return Derived(catalog.index, "siblings", lambda: catalog.by_path, siblings)
