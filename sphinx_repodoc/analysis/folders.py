"""What each folder holds, where to start reading it, and what it depends on."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sphinx_repodoc.addresses import join
from sphinx_repodoc.analysis.graph import Graph
from sphinx_repodoc.analysis.keywords import Keyword, Keywords
from sphinx_repodoc.analysis.summaries import readme_of
from sphinx_repodoc.discovery.roles import BORROWED
from sphinx_repodoc.linking.catalog import Catalog, File, ancestors

MAX_STARTS = 5
MAX_KEYWORDS = 30
MAX_PROGRAM_DEPTH = 2
"""A program further down, unlike src/tool/main.py, is a side tool."""


@dataclass(slots=True)
class Folder:
    path: str
    folders: list[str] = field(default_factory=list)  # directly in it
    files: list[File] = field(default_factory=list)  # directly in it
    below: list[File] = field(default_factory=list)  # at any depth; their ids are consecutive
    # Imports, counted by the children or the outside folders at their ends.
    inner: Counter[tuple[str, str]] = field(default_factory=Counter)
    uses: Counter[str] = field(default_factory=Counter)
    used_by: Counter[str] = field(default_factory=Counter)


class Start(NamedTuple):
    file: File
    reason: Literal["readme", "entry point", "imported", "largest"]
    number: int = 0  # how many files import it, or how many symbols it has


def find_folders(catalog: Catalog, graph: Graph) -> dict[str, Folder]:
    folders = {path: Folder(path, files=files) for path, files in sorted(catalog.folders.items())}
    for path in folders:
        if path:
            folders[path.rpartition("/")[0]].folders.append(path)
    for file in catalog.files:
        for path in ancestors(file.path):
            folders[path].below.append(file)
    between: Counter[tuple[str, str]] = Counter()
    for file in catalog.files:
        for other in map(catalog.files.__getitem__, graph.imports[file.id]):
            between[_end(file, other), _end(other, file)] += 1
    for (source, target), number in between.items():
        _add_imports(folders, source, target, number)
    return folders


def _end(file: File, other: File) -> str:
    """Return the file if its folder also holds *other*, and else its folder and a slash."""
    holds_other = not file.folder or other.path.startswith(file.folder + "/")
    return file.path if holds_other else file.folder + "/"


def _add_imports(folders: dict[str, Folder], source: str, target: str, number: int) -> None:
    source_parts, target_parts = source.rstrip("/").split("/"), target.rstrip("/").split("/")
    depth = 0
    while source_parts[depth] == target_parts[depth]:
        depth += 1
    common = "/".join(source_parts[:depth])
    source_child, target_child = (
        join(common, source_parts[depth]),
        join(common, target_parts[depth]),
    )
    folders[common].inner[source_child, target_child] += number
    for path in ancestors(source):
        if len(path) > len(common):
            folders[path].uses[target_child] += number
    for path in ancestors(target):
        if len(path) > len(common):
            folders[path].used_by[source_child] += number


def count_by_folder(folders: Mapping[str, Folder], bits: int) -> Counter[str]:
    """Count a set of bits by file id, among the children of the deepest folder that holds them."""
    files = folders[""].below
    first, last = files[(bits & -bits).bit_length() - 1], files[bits.bit_length() - 1]
    above_last = ancestors(last.path)
    common = next(path for path in ancestors(first.path) if path in above_last)
    counts: Counter[str] = Counter()
    while bits:
        file = files[bits.bit_length() - 1]
        child = join(common, file.folder[len(common) :].lstrip("/").partition("/")[0])
        start = file.id if child == common else folders[child].below[0].id
        counts[child] += (bits >> start).bit_count()
        bits &= (1 << start) - 1
    return counts


def where_to_start(folder: Folder, graph: Graph) -> list[Start]:
    """Choose up to five files that show a newcomer what the folder is about."""
    own = [
        f for f in folder.below if f.entry.status == "shown" and f.entry.role.name not in BORROWED
    ]
    code = [file for file in own if file.entry.role.name == "source"] or own
    starts: list[Start] = []
    readme = readme_of(folder.files)
    if readme and readme.entry.role.name not in BORROWED:
        starts.append(Start(readme, "readme"))
    depth = folder.path.count("/") + bool(folder.path) + MAX_PROGRAM_DEPTH
    programs = [file for file in code if _is_main_program(file) and file.path.count("/") <= depth]
    programs.sort(key=lambda file: (file.path.count("/"), -len(graph.imports[file.id])))
    starts += [Start(file, "entry point") for file in programs[:1] if graph.imports[file.id]]
    imported = sorted(code, key=lambda file: -len(graph.importers[file.id]))[: 4 * MAX_STARTS]
    starts += [
        Start(file, "imported", len(graph.importers[file.id]))
        for file in imported
        if graph.importers[file.id] and (file.outline.symbols or file.outline.summary)
    ]
    largest = max(code, key=lambda file: len(file.outline.symbols), default=None)
    if largest and largest.outline.symbols:
        starts.append(Start(largest, "largest", len(largest.outline.symbols)))
    first_reasons = {start.file.id: start for start in reversed(starts)}
    chosen = [start for start in starts if first_reasons[start.file.id] is start]
    return chosen[:MAX_STARTS] if len(folder.below) > 2 else []


def _is_main_program(file: File) -> bool:
    """Many modules can be run; these say by their name that they are the way in."""
    name = file.name.partition(".")[0].strip("_").lower()
    return name in ("main", "cli", "app", "server") and (
        bool(file.outline.entry_line) or file.name == "__main__.py"
    )


def subtree_keywords(folder: Folder, keywords: Keywords, graph: Graph) -> list[Keyword]:
    """Return the subtree's most telling terms and definitions, each at its best place."""
    scores: defaultdict[str, int] = defaultdict(int)
    best: dict[str, tuple[int, Keyword]] = {}
    for file in folder.below:
        factor = 4 if file.entry.role.name == "source" else 1
        # A file's first definitions stand for it, the more so the more it is imported.
        fame = 2 + 2 * len(graph.importers[file.id]).bit_length()
        for place, keyword in enumerate(keywords.by_file[file.id]):
            score = factor * (
                fame if keyword.kind == "definition" and place < 2 else keyword.weight
            )
            if score:
                scores[keyword.word] += score
                if keyword.word not in best or best[keyword.word][0] < score:
                    best[keyword.word] = (score, keyword)
    chosen = sorted(scores, key=lambda word: (-scores[word], word))[:MAX_KEYWORDS]
    return [best[word][1] for word in sorted(chosen, key=lambda word: (word.casefold(), word))]
