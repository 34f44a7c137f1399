"""The page of a folder. The root's also has the languages and the way into the keyword index."""

from collections import Counter
from collections.abc import Mapping

from sphinx_repodoc import wording
from sphinx_repodoc.addresses import KEYWORD_INDEX
from sphinx_repodoc.analysis.folders import Folder, FolderImports, Start
from sphinx_repodoc.analysis.summaries import folder_purpose_file, readme_of
from sphinx_repodoc.discovery.detect import language_title
from sphinx_repodoc.index.files import File
from sphinx_repodoc.pages.blocks import (
    Aside,
    Block,
    Code,
    Diagram,
    DocRef,
    Facts,
    Inline,
    Item,
    Page,
    Paragraph,
    Phrase,
    Ref,
    Rest,
    Section,
    Table,
    joined,
)
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pages.lists import cut, listed
from sphinx_repodoc.pages.readme import readme_block
from sphinx_repodoc.syntax.prose import shorten

MAX_NODES = 14
MAX_EDGES = 24
MAX_NEIGHBOURS = 10
MAX_LANGUAGES = 12
MAX_ROW_SUMMARY = 140


def folder_title(title: str, path: str) -> str:
    """Return the title of a folder's page, given that of the root's."""
    return f"{path}/" if path else title


def folder_page(context: Context, path: str) -> Page:
    folder = context.repository.folders.facts[path]
    starts = [_start(context, path, start) for start in folder.starts]
    sections = [
        Section("overview", "Overview", _overview(context, path, folder)),
        Section("start-here", "Start here", listed("", starts)),
        Section("contents", "Contents", _contents(context, path)),
        Section("readme", "README", _readme(context, path)),
        Section("dependencies", "Dependencies", _dependencies(context, path)),
        Section("languages", "Languages", [] if path else _languages(folder)),
        Section("keywords", "Keywords", _keywords(context, path, folder)),
    ]
    title = folder_title(context.repository.settings.title, path)
    return Page(title, [section for section in sections if section.blocks])


def _overview(context: Context, path: str, folder: Folder) -> list[Block]:
    blocks: list[Block] = [context.breadcrumbs(path)] if path else []
    if not folder.files:
        return [Paragraph(["No file is documented. The build's log says why."], "notice")]
    if summary := context.repository.summaries[path].text:
        phrase: list[Inline] = [summary]
        source = folder_purpose_file(context.repository.catalog.folders[path])
        if source and source.record.summary == summary:
            phrase += [Aside(" from "), context.file_ref(source, text=source.name)]
        blocks.append(Paragraph(phrase, "lead"))
    rows: list[tuple[str, Phrase]] = [
        ("Files", [f"{folder.files:,}"]),
        ("Size", [wording.size(folder.size)]),
    ]
    if language := _main_language(folder):
        rows.append(("Mostly", [language]))
    blocks.append(Facts(rows, inline=True))
    if pages := context.mentions(path):
        blocks.append(Facts([("Mentioned in", joined(pages))]))
    return blocks


def _main_language(folder: Folder) -> str:
    return language_title(folder.languages[0][0]) if folder.languages else ""


def _start(context: Context, path: str, start: Start) -> Item:
    file = context.repository.files[start.path]
    name = file.path[len(path) :].lstrip("/")
    if start.reason == "readme":
        return Item([Ref(name, path, "readme"), Aside(" the authors' introduction")])
    reason = {
        "entry point": "runs as a program",
        "imported": f"{wording.count(start.number, 'file depends', 'files depend')} on it",
        "largest": f"defines the most here, {wording.count(start.number, 'symbol')}",
    }[start.reason]
    summary = shorten(context.repository.summaries[file.path].text, MAX_ROW_SUMMARY)
    return Item([context.file_ref(file, text=name), Aside(f" {reason}. "), summary])


def _contents(context: Context, path: str) -> list[Block]:
    catalog = context.repository.catalog
    rows = [_folder_row(context, inner) for inner in catalog.subfolders[path]]
    rows += [_file_row(context, file) for file in catalog.folders[path]]
    return [Table(("Name", "Summary", "Language", "Size"), rows, "children")] if rows else []


def _folder_row(context: Context, path: str) -> list[Phrase]:
    folder = context.repository.folders.facts[path]
    summary = shorten(context.repository.summaries[path].text, MAX_ROW_SUMMARY)
    files = Aside(wording.count(folder.files, "file"))
    return [
        [Ref(path.rpartition("/")[2] + "/", path)],
        [summary, " ", files] if summary else [files],
        [_main_language(folder)],
        [wording.size(folder.size)],
    ]


def _file_row(context: Context, file: File) -> list[Phrase]:
    entry, size = file.entry, context.repository.sizes[file.path]
    summary = context.repository.summaries[file.path]
    text = shorten(summary.text, MAX_ROW_SUMMARY)
    phrase: list[Inline] = [text if summary.is_authors else Aside(text)] if text else []
    if entry.reason:
        phrase.append(Aside(f"Not shown: {entry.reason}."))
    if entry.role.evidence:
        phrase.append(Aside(f"({entry.role.name})"))
    return [
        [context.file_ref(file, text=file.name)],
        joined(phrase, " "),
        [language_title(entry.language or "")],
        [wording.size(size) if size or entry.has_page else ""],
    ]


def _readme(context: Context, path: str) -> list[Block]:
    readme = readme_of(context.repository.catalog.folders[path])
    if readme is None:
        return []
    if readme.record.rendered.strip():
        return [readme_block(context, readme)]
    return [Paragraph(["See ", context.file_ref(readme, text=readme.name), "."])]


def _dependencies(context: Context, path: str) -> list[Block]:
    folder = context.repository.folders.imports[path]
    blocks: list[Block] = []
    if folder.inner:
        blocks += _inner_dependencies(context, folder)
    rows = [
        (label, _counted(context, counts))
        for label, counts in (("Uses", folder.uses), ("Used by", folder.used_by))
        if counts
    ]
    return [*blocks, Facts(rows)] if rows else blocks


def _counted(context: Context, counts: Mapping[str, int]) -> Phrase:
    ranked = sorted(counts, key=lambda path: (-counts[path], path))
    entries: list[list[Inline]] = [
        [context.path_ref(path), Aside(f" {wording.count(counts[path], 'import')}")]
        for path in ranked
    ]
    return cut(entries, MAX_NEIGHBOURS)


def _inner_dependencies(context: Context, folder: FolderImports) -> list[Block]:
    """Draw the strongest dependencies among the children, and list the same before the rest."""
    by_path = context.repository.files
    degree: Counter[str] = Counter()
    for pair, number in folder.inner.items():
        degree.update(dict.fromkeys(pair, number))
    linked = [path for path in degree if path not in by_path or by_path[path].entry.has_page]
    kept = set(sorted(linked, key=lambda path: (-degree[path], path))[:MAX_NODES])
    pairs = sorted(filter(kept.issuperset, folder.inner), key=lambda p: (-folder.inner[p], p))
    pairs = sorted(pairs[:MAX_EDGES])
    if not pairs:
        return []
    paths = sorted({path for pair in pairs for path in pair})
    names = {p: p.rpartition("/")[2] + ("" if p in by_path else "/") for p in degree}
    refs = {path: Ref(names[path], path) for path in linked}
    edges = [(paths.index(a), paths.index(b), folder.inner[a, b]) for a, b in pairs]
    items = [
        Item([refs[source], " uses ", *joined(refs[b] for a, b in pairs if a == source)])
        for source in dict.fromkeys(a for a, _ in pairs)
    ]
    rest = [
        Item(joined((refs.get(path) or Code(names[path]) for path in pair), " uses "))
        for pair in sorted(folder.inner.keys() - pairs)
    ]
    cap = f"The strongest {len(pairs)} of {len(folder.inner):,} dependencies."
    return [
        Diagram([refs[path] for path in paths], edges),
        Paragraph(
            [Aside("An arrow leads from a file or folder to one that it imports.")], "legend"
        ),
        *listed("Inside this folder", items, rest, [Aside(cap)] if rest else []),
    ]


def _languages(folder: Folder) -> list[Block]:
    ranked: list[tuple[Inline, int, int]] = [
        (language_title(name), files, size) for name, files, size in folder.languages
    ]
    total = sum(size for _, _, size in ranked)
    if rest := ranked[MAX_LANGUAGES:]:
        others = (sum(row[1] for row in rest), sum(row[2] for row in rest))
        names = Rest(wording.count(len(rest), "other"), joined(row[0] for row in rest))
        ranked[MAX_LANGUAGES:] = [(names, *others)]
    rows: list[list[Phrase]] = [
        [[title], [f"{number:,}"], [wording.size(size)], [f"{size / (total or 1):.1%}"]]
        for title, number, size in ranked
    ]
    return [Table(("Language", "Files", "Size", "Share"), rows, "languages")] if rows else []


def _keywords(context: Context, path: str, folder: Folder) -> list[Block]:
    files = context.repository.files
    words = joined(context.file_ref(files[at], line, word) for word, at, line in folder.keywords)
    blocks: list[Block] = [Paragraph(words, "words")] if words else []
    if words or not path:
        blocks.append(Paragraph([DocRef("Index of all keywords", KEYWORD_INDEX)]))
    return blocks
