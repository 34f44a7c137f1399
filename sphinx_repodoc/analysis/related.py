"""Files that a reader of one file is likely to need next."""

from bisect import bisect_left
from collections import Counter
from typing import NamedTuple

from sphinx_repodoc.analysis.graph import Graph
from sphinx_repodoc.analysis.uses import Uses
from sphinx_repodoc.discovery.history import History
from sphinx_repodoc.linking.catalog import Catalog, File

MAX_RELATED = 6
_HEADERS = (".h", ".hh", ".hpp", ".hxx", ".h++", ".cuh", ".pyi", ".d.ts")
_COMMON_NAME = 12
"""A name that more files share is a convention, such as __init__.py, and relates nothing."""


class Counterpart(NamedTuple):
    file: int
    shared: int  # how many symbols one declares and the other defines


def stem(file: File) -> str:
    return file.name.lstrip(".").partition(".")[0]


def is_header(file: File) -> bool:
    return file.name.lower().endswith(_HEADERS)


def find_counterparts(catalog: Catalog, graph: Graph, uses: Uses) -> dict[int, list[Counterpart]]:
    """Pair headers with their implementations, in both directions, closest first."""
    files = catalog.files
    pairs = Counter(
        (declaration.file, definition.file)
        for definition, declarations in uses.declarations.items()
        for declaration in declarations
        if is_header(files[declaration.file])
        and (
            declaration.file in graph.imports[definition.file]
            or stem(files[declaration.file]) == stem(files[definition.file])
        )
    )
    for header in filter(is_header, files):
        twins = [files[edge.file] for edge in graph.importers[header.id]]
        for suffix, code in ((".pyi", ".py"), (".d.ts", ".js")):
            if header.name.endswith(suffix):
                twin = catalog.by_path.get(header.path.removesuffix(suffix) + code)
                twins = [twin] if twin else []
        for twin in twins:
            if stem(twin) == stem(header) and twin.entry.role.name == header.entry.role.name:
                pairs[header.id, twin.id] += 0
    counterparts: dict[int, list[Counterpart]] = {}
    for (one, other), shared in sorted(pairs.items(), key=lambda pair: (-pair[1], pair[0])):
        if not is_header(files[other]):
            counterparts.setdefault(one, []).append(Counterpart(other, shared))
            counterparts.setdefault(other, []).append(Counterpart(one, shared))
    return counterparts


def namesakes(catalog: Catalog, file: File) -> list[File]:
    same = catalog.by_name[file.name]
    if len(same) > _COMMON_NAME or stem(file).lower() in ("__init__", "index", "mod", "readme"):
        return []
    return [other for other in same if other is not file and other.entry.has_page][:MAX_RELATED]


def changed_together(history: History, file: File) -> list[tuple[str, int]]:
    """Return paths, with the number of commits shared. One shared commit may be chance."""
    counts = history.together.get(file.path, Counter())
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    return [(path, count) for path, count in ranked[:MAX_RELATED] if count > 1]


def siblings(catalog: Catalog, file: File) -> list[File]:
    """Return the nearest by name, so that a new file changes few pages of a large folder."""
    folder = catalog.folders[file.folder]
    place = bisect_left(folder, file.id, key=lambda other: other.id)
    first = max(0, min(place - MAX_RELATED // 2, len(folder) - MAX_RELATED - 1))
    near = folder[first : first + MAX_RELATED + 1]
    return [other for other in near if other is not file and other.entry.has_page]
