"""The sections on a file's place in the repository: architecture and dependencies."""

from collections.abc import Sequence

from sphinx_repodoc.analysis.folders import count_by_folder
from sphinx_repodoc.analysis.graph import Edge
from sphinx_repodoc.linking.catalog import File, ancestors
from sphinx_repodoc.pages.blocks import (
    Aside,
    Block,
    Facts,
    Href,
    Inline,
    Item,
    Phrase,
    Ref,
    capped,
    joined,
)
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.wording import count

MAX_LISTED = 300
MAX_FOLDERS = 6
MAX_PAGES = 12
_OUTSIDE = {
    "standard": "Standard library",
    "third-party": "Third party",
    "unresolved": "Unresolved",
}


def architecture(context: Context, file: File) -> list[Block]:
    repository = context.repository
    rows: list[tuple[str, Phrase]] = []
    if file.outline.entry_line:
        line = context.line_ref(file, file.outline.entry_line)
        rows.append(("Entry point", ["runs as a program from ", line]))
    if dependents := repository.graph.dependents[file.id]:
        direct = len(repository.graph.importers[file.id])
        indirect = dependents.bit_count() - direct
        text = f"{count(direct, 'file')} directly"
        rows.append(
            ("Depended on by", [f"{text}, {indirect:,} more through them" if indirect else text])
        )
        rows.append(("By folder", _by_folder(context, dependents)))
    if cycle := repository.graph.cycle(file.id):
        rows.append(("Import cycle", _cycle(context, cycle)))
    if pages := _mentions(context, file):
        rows.append(("Mentioned in", joined(pages[:MAX_PAGES], more=len(pages) - MAX_PAGES)))
    component = _component(context, file)
    if component and (rows or len(component) > 1):
        rows.insert(0, ("Component", component))
    return [Facts(rows)] if rows else []


def _component(context: Context, file: File) -> Phrase:
    """Name the nearest folder that states its purpose, or else the file's own."""
    for folder in ancestors(file.path)[:-1]:
        summary = context.repository.summary(folder).text
        if summary and summary != file.outline.summary:
            return [context.folder_ref(folder), Aside(f" {summary}")]
    return [context.folder_ref(file.folder)] if file.folder else []


def _by_folder(context: Context, dependents: int) -> Phrase:
    counts = count_by_folder(context.repository.folders, dependents)
    ranked = sorted((-number, path) for path, number in counts.items())
    phrase: list[Inline] = []
    for number, path in ranked[:MAX_FOLDERS]:
        phrase += [", ", context.folder_ref(path), Aside(f" {-number:,}")]
    rest = len(ranked) - MAX_FOLDERS
    return [*phrase[1:], f" and {count(rest, 'more folder')}"] if rest > 0 else phrase[1:]


def _cycle(context: Context, cycle: list[int]) -> Phrase:
    """Link each file at the line where it imports the next."""
    files, imports = context.repository.files, context.repository.graph.imports
    steps = zip(cycle[:MAX_PAGES], [*cycle[1:], cycle[0]], strict=False)
    chain = [context.file_ref(files[one], imports[one][other]) for one, other in steps]
    gap = [f"{len(cycle) - MAX_PAGES:,} more"] if len(cycle) > MAX_PAGES else []
    return joined([*chain, *gap, context.file_ref(files[cycle[0]])], " → ")


def _mentions(context: Context, file: File) -> list[Inline]:
    files = context.repository.files
    in_repository = [
        context.file_ref(files[edge.file], edge.line)
        for edge in context.repository.graph.referrers[file.id]
        if files[edge.file].entry.role.name == "docs"
    ]
    return [*context.host.file_mentions.get(file.path, ()), *in_repository]


def dependencies(context: Context, file: File) -> list[Block]:
    repository = context.repository
    inside: dict[int, int] = {}
    outside: dict[str, dict[str, Inline]] = {origin: {} for origin in _OUTSIDE}
    for found, located in zip(file.outline.imports, repository.links[file.id].imports, strict=True):
        for other in located.files:
            inside.setdefault(other, found.line)
        if located.origin != "repository" and not found.is_reference:
            url = context.external_url(file, found.text)
            ref = Href(found.text, url) if url else context.file_ref(file, found.line, found.text)
            outside[located.origin].setdefault(found.text, ref)
    inside = repository.graph.imports[file.id] | inside
    inside.pop(file.id, None)
    used = [
        _used(context, file, Edge(*pair)) for pair in sorted(inside.items(), key=lambda p: p[::-1])
    ]
    rows: list[tuple[str, Phrase]] = [
        (_OUTSIDE[origin], joined(list(refs.values())[:MAX_LISTED], more=len(refs) - MAX_LISTED))
        for origin, refs in outside.items()
        if refs
    ]
    verb = "Included" if file.entry.language in ("c", "cpp", "cuda") else "Imported"
    if repository.resolvers(file).links_are_dependencies:
        verb = "Used"
    return [
        *capped("In this repository", used, MAX_LISTED),
        *([Facts(rows)] if rows else []),
        *_users(context, f"{verb} by", repository.graph.importers[file.id]),
        *_users(context, "Referred to by", repository.graph.referrers[file.id]),
    ]


def _used(context: Context, file: File, edge: Edge) -> Item:
    other = context.repository.files[edge.file]
    phrase: list[Inline] = [context.file_ref(other), " ", context.line_ref(file, edge.line)]
    summary = context.repository.summary(other.path)
    return Item([*phrase, Aside(f" {summary.text}")] if summary.is_authors else phrase)


def _users(context: Context, title: str, edges: Sequence[Edge]) -> list[Block]:
    files = context.repository.files
    items = [
        Item([Ref(other.path, other.path), " ", context.line_ref(other, edge.line)])
        for edge in edges[:MAX_LISTED]
        for other in [files[edge.file]]
    ]
    return capped(title, items, MAX_LISTED, len(edges))
