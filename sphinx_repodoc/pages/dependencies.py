"""The sections on a file's place in the repository: architecture and dependencies."""

from collections.abc import Mapping

from sphinx_repodoc.analysis.cycles import Cycle
from sphinx_repodoc.index.files import File
from sphinx_repodoc.pages.blocks import (
    Aside,
    Block,
    Facts,
    Href,
    Inline,
    Item,
    Phrase,
    Ref,
    Rest,
    joined,
)
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pages.lists import cut, listed, split
from sphinx_repodoc.paths import ancestors
from sphinx_repodoc.wording import count

MAX_LISTED = 300
MAX_PAGES = 12
MAX_FOLDERS = 6
_C = ("c", "cpp", "cuda")
_OUTSIDE = {
    "standard": "Standard library",
    "third-party": "Third party",
    "unresolved": "Unresolved",
}


def architecture(context: Context, file: File) -> list[Block]:
    repository = context.repository
    rows: list[tuple[str, Phrase]] = []
    if file.record.entry_line:
        line = context.line_ref(file, file.record.entry_line)
        rows.append(("Entry point", ["runs as a program from ", line]))
    if dependents := repository.graph.dependents.get(file.path):
        direct = len(repository.graph.importers[file.path])
        more = "+" if dependents.is_rounded else ""
        indirect = f", {dependents.indirect:,}{more} more through them"
        text = f"{count(direct, 'file')} directly{indirect if dependents.indirect else ''}"
        rows.append(("Depended on by", [text]))
        folders: list[list[Inline]] = [
            [context.folder_ref(path), Aside(f" {number:,}{more if number >= 10 else ''}")]
            for path, number in dependents.by_folder
        ]
        rows.append(("By folder", cut(folders, MAX_FOLDERS)))
    if cycle := repository.graph.cycles.get(file.path):
        rows.append(("Import cycle", _cycle(context, file, cycle)))
    if pages := _mentions(context, file):
        rows.append(("Mentioned in", cut(pages, MAX_PAGES)))
    component = _component(context, file)
    if component and (rows or len(component) > 1):
        rows.insert(0, ("Component", component))
    return [Facts(rows)] if rows else []


def _component(context: Context, file: File) -> Phrase:
    """Name the nearest folder that states its purpose, or else the file's own."""
    own = context.repository.summaries[file.path].text
    for folder in ancestors(file.path)[:-1]:
        if (summary := context.repository.stated_purposes[folder]) and summary != own:
            return [context.folder_ref(folder), Aside(f" {summary}")]
    return [context.folder_ref(file.folder)] if file.folder else []


def _cycle(context: Context, file: File, cycle: Cycle) -> Phrase:
    """Link each file at the line where it imports the next."""
    files, edges = context.repository.files, context.repository.graph.edges
    if not cycle.chain:
        line = context.line_ref(file, edges[file.path].eager[cycle.onward])
        return [f"one of {cycle.tangle:,} files that all reach each other, from ", line]
    steps = zip(cycle.chain, [*cycle.chain[1:], file.path], strict=True)
    first, rest = split(list(steps), MAX_PAGES)
    chain = [context.file_ref(files[one], edges[one].eager[other]) for one, other in first]
    later = joined((Ref(one, one) for one, _ in rest), " → ")
    gap = [Rest(f"{len(rest):,} more", later)] if rest else []
    return joined([*chain, *gap, context.file_ref(file)], " → ")


def _mentions(context: Context, file: File) -> list[Inline]:
    files = context.repository.files
    in_repository = [
        context.file_ref(files[path], line)
        for path, line in context.repository.graph.referrers[file.path].items()
        if files[path].entry.role.name == "docs"
    ]
    return [*context.mentions(file.path), *in_repository]


def dependencies(context: Context, file: File) -> list[Block]:
    repository = context.repository
    inside: dict[str, int] = {}
    outside: dict[str, dict[str, Inline]] = {origin: {} for origin in _OUTSIDE}
    for found, located in zip(
        file.record.imports, repository.links[file.path].imports, strict=True
    ):
        for other in located.paths:
            inside.setdefault(other, found.line)
        if located.origin != "repository" and not found.is_reference:
            url = context.external_url(file, found.text)
            ref = Href(found.text, url) if url else context.file_ref(file, found.line, found.text)
            outside[located.origin].setdefault(found.text, ref)
    inside = repository.graph.edges[file.path].imports | inside
    inside.pop(file.path, None)
    used = [_used(context, file, *pair) for pair in sorted(inside.items(), key=lambda p: p[::-1])]
    rows: list[tuple[str, Phrase]] = [
        (_OUTSIDE[origin], cut(refs.values(), MAX_LISTED))
        for origin, refs in outside.items()
        if refs
    ]
    importers = repository.graph.importers[file.path]
    verb = "Used" if repository.resolvers(file).links_are_dependencies else "Imported"
    if file.entry.language in _C:
        # Another language calls into it, and need not include it.
        is_called = any(repository.files[path].entry.language not in _C for path in importers)
        verb = "Used" if is_called else "Included"
    return [
        *listed("In this repository", *split(used, MAX_LISTED)),
        *([Facts(rows)] if rows else []),
        *_users(context, f"{verb} by", importers),
        *_users(context, "Referred to by", repository.graph.referrers[file.path]),
    ]


def _used(context: Context, file: File, path: str, line: int) -> Item:
    phrase: list[Inline] = [context.path_ref(path), " ", context.line_ref(file, line)]
    summary = context.repository.summaries[path]
    return Item([*phrase, Aside(f" {summary.text}")] if summary.is_authors else phrase)


def _users(context: Context, title: str, lines: Mapping[str, int]) -> list[Block]:
    files = context.repository.files
    first, rest = split(list(lines), MAX_LISTED)
    items = [Item([Ref(p, p), " ", context.line_ref(files[p], lines[p])]) for p in first]
    return listed(title, items, [Item([Ref(path, path)]) for path in rest])
