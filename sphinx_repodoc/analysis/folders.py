"""What each folder holds, where to start reading it, and what it depends on."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from sphinx_repodoc.analysis.graph import Graph
from sphinx_repodoc.analysis.keywords import Keywords
from sphinx_repodoc.analysis.summaries import readme_of
from sphinx_repodoc.discovery.detect import PLAIN
from sphinx_repodoc.discovery.roles import BORROWED
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Derived, Whole
from sphinx_repodoc.paths import ancestors, join

MAX_STARTS = 5
MAX_KEYWORDS = 30
MAX_PROGRAM_DEPTH = 2
"""A program further down, unlike src/tool/main.py, is a side tool."""


class Start(NamedTuple):
    path: str
    reason: Literal["readme", "entry point", "imported", "largest"]
    number: int = 0  # how many files import it, or how many symbols it has


class Folder(NamedTuple):
    """Facts about a folder's files, at any depth."""

    files: int
    size: int
    languages: list[tuple[str, int, int]]  # each with its shown files and their size, largest first
    starts: list[Start]
    keywords: list[tuple[str, str, int]]  # each with the path and line of its best place


class FolderImports(NamedTuple):
    """Imports, counted by the children or the outside folders at their ends."""

    inner: dict[tuple[str, str], int]
    uses: dict[str, int]
    used_by: dict[str, int]


class _Glance(NamedTuple):
    """The little that a folder needs of a file, so that it need not load any record."""

    path: str
    language: str  # "" unless it is shown
    role: str
    symbols: int
    has_summary: bool
    is_main_program: bool
    imports: int
    importers: int
    keywords: list[tuple[str, int, int]]  # each with its score and line


class Folders:
    def __init__(
        self, catalog: Catalog, sizes: Mapping[str, int], graph: Graph, keywords: Keywords
    ) -> None:
        self._catalog = catalog
        self._sizes = sizes
        self._graph = graph
        self._keywords = keywords
        index = catalog.index
        self._glances = Derived(index, "main files", lambda: catalog.by_path, self._glance)
        self.facts = Derived(index, "folder contents", lambda: catalog.folders, self._facts)
        self.imports = Whole(index, "folder imports", self._count_imports)

    def _glance(self, path: str) -> _Glance:
        file = self._catalog.by_path[path]
        entry, importers = file.entry, len(self._graph.importers[path])
        factor = 4 if entry.role.name == "source" else 1
        # A file's first definitions stand for it, the more so the more it is imported.
        fame = 2 + 2 * importers.bit_length()
        scored = (
            (k.word, factor * (fame if k.kind == "definition" and place < 2 else k.weight), k.line)
            for place, k in enumerate(self._keywords.by_file[path])
        )
        return _Glance(
            path,
            (entry.language or PLAIN) if entry.status == "shown" else "",
            entry.role.name,
            len(file.record.symbols),
            bool(file.record.summary),
            _is_main_program(file),
            len(self._graph.edges[path].imports),
            importers,
            [keyword for keyword in scored if keyword[1]],
        )

    def _facts(self, path: str) -> Folder:
        below = [self._glances[file.path] for file in self._catalog.below(path)]
        numbers, sizes = Counter(file.language for file in below), Counter[str]()
        for file in below:
            sizes[file.language] += self._sizes[file.path]
        languages = [(name, numbers[name], size) for name, size in sizes.most_common() if name]
        starts = _where_to_start(path, readme_of(self._catalog.folders[path]), below)
        return Folder(len(below), sizes.total(), languages, starts, _best_keywords(below))

    def _count_imports(self) -> dict[str, FolderImports]:
        files = self._catalog.files
        between: Counter[tuple[str, str]] = Counter()
        for file, imported in zip(files, self._graph.imports_by_id(), strict=True):
            for other in map(files.__getitem__, imported):
                between[_end(file, other), _end(other, file)] += 1
        folders = {path: FolderImports({}, {}, {}) for path in self._catalog.folders}
        for (source, target), number in sorted(between.items()):
            _add_imports(folders, source, target, number)
        return folders


def _end(file: File, other: File) -> str:
    """Return the file if its folder also holds *other*, and else its folder and a slash."""
    holds_other = not file.folder or other.path.startswith(file.folder + "/")
    return file.path if holds_other else file.folder + "/"


def _add_imports(folders: dict[str, FolderImports], source: str, target: str, number: int) -> None:
    source_parts, target_parts = source.rstrip("/").split("/"), target.rstrip("/").split("/")
    depth = 0
    while source_parts[depth] == target_parts[depth]:
        depth += 1
    common = "/".join(source_parts[:depth])
    pair = join(common, source_parts[depth]), join(common, target_parts[depth])
    folders[common].inner[pair] = folders[common].inner.get(pair, 0) + number
    for path in ancestors(source):
        if len(path) > len(common):
            folders[path].uses[pair[1]] = folders[path].uses.get(pair[1], 0) + number
    for path in ancestors(target):
        if len(path) > len(common):
            folders[path].used_by[pair[0]] = folders[path].used_by.get(pair[0], 0) + number


def _where_to_start(folder: str, readme: File | None, below: Sequence[_Glance]) -> list[Start]:
    """Choose up to five files that show a newcomer what the folder is about."""
    own = [file for file in below if file.language and file.role not in BORROWED]
    code = [file for file in own if file.role == "source"] or own
    starts: list[Start] = []
    if readme and readme.entry.role.name not in BORROWED:
        starts.append(Start(readme.path, "readme"))
    depth = folder.count("/") + bool(folder) + MAX_PROGRAM_DEPTH
    programs = [file for file in code if file.is_main_program and file.path.count("/") <= depth]
    programs.sort(key=lambda file: (file.path.count("/"), -file.imports))
    starts += [Start(file.path, "entry point") for file in programs[:1] if file.imports]
    starts += [
        Start(file.path, "imported", file.importers)
        for file in sorted(code, key=lambda file: -file.importers)[: 4 * MAX_STARTS]
        if file.importers and (file.symbols or file.has_summary)
    ]
    largest = max(code, key=lambda file: file.symbols, default=None)
    if largest and largest.symbols:
        starts.append(Start(largest.path, "largest", largest.symbols))
    first_reasons = {start.path: start for start in reversed(starts)}
    chosen = [start for start in starts if first_reasons[start.path] is start]
    return chosen[:MAX_STARTS] if len(below) > 2 else []


def _is_main_program(file: File) -> bool:
    """Many modules can be run; these say by their name that they are the way in."""
    name = file.name.partition(".")[0].strip("_").lower()
    return name in ("main", "cli", "app", "server") and (
        bool(file.record.entry_line) or file.name == "__main__.py"
    )


def _best_keywords(below: Sequence[_Glance]) -> list[tuple[str, str, int]]:
    """Return the most telling terms and definitions, each at its best place."""
    scores: defaultdict[str, int] = defaultdict(int)
    best: dict[str, tuple[int, str, int]] = {}
    for file in below:
        for word, score, line in file.keywords:
            scores[word] += score
            if word not in best or best[word][0] < score:
                best[word] = (score, file.path, line)
    chosen = sorted(scores, key=lambda word: (-scores[word], word))[:MAX_KEYWORDS]
    return [(word, *best[word][1:]) for word in sorted(chosen, key=lambda w: (w.casefold(), w))]
