"""The page of a folder. The root's also has the languages and the way into the keyword index."""

from collections import Counter

from sphinx_repodoc import wording
from sphinx_repodoc.addresses import KEYWORD_INDEX
from sphinx_repodoc.analysis.folders import Folder, Start, subtree_keywords, where_to_start
from sphinx_repodoc.analysis.summaries import folder_speaker, readme_of
from sphinx_repodoc.discovery.detect import PLAIN, language_title
from sphinx_repodoc.linking.catalog import File
from sphinx_repodoc.pages.blocks import (
    Aside,
    Block,
    Diagram,
    DocRef,
    Facts,
    Inline,
    Item,
    Items,
    Page,
    Paragraph,
    Phrase,
    Ref,
    Section,
    Table,
    capped,
    joined,
)
from sphinx_repodoc.pages.context import Context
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


def folder_page(context: Context, folder: Folder) -> Page:
    sections = [
        Section("overview", "Overview", _overview(context, folder)),
        Section("start-here", "Start here", _start_here(context, folder)),
        Section("contents", "Contents", _contents(context, folder)),
        Section("readme", "README", _readme(context, folder)),
        Section("dependencies", "Dependencies", _dependencies(context, folder)),
        Section("languages", "Languages", [] if folder.path else _languages(folder)),
        Section("keywords", "Keywords", _keywords(context, folder)),
    ]
    title = folder_title(context.repository.settings.title, folder.path)
    return Page(title, [section for section in sections if section.blocks])


def _overview(context: Context, folder: Folder) -> list[Block]:
    blocks: list[Block] = [context.breadcrumbs(folder.path)] if folder.path else []
    if not folder.below:
        return [Paragraph(["No file is documented. The build's log says why."], "notice")]
    if summary := context.repository.summary(folder.path).text:
        phrase: list[Inline] = [summary]
        speaker = folder_speaker(folder.files)
        if speaker and speaker.outline.summary == summary:
            phrase += [Aside(" from "), context.file_ref(speaker, text=speaker.name)]
        blocks.append(Paragraph(phrase, "lead"))
    rows: list[tuple[str, Phrase]] = [
        ("Files", [f"{len(folder.below):,}"]),
        ("Size", [wording.size(_size(folder))]),
    ]
    if language := _main_language(folder):
        rows.append(("Mostly", [language]))
    blocks.append(Facts(rows, inline=True))
    if pages := context.host.file_mentions.get(folder.path):
        blocks.append(Facts([("Mentioned in", joined(pages))]))
    return blocks


def _size(folder: Folder) -> int:
    return sum(file.entry.size for file in folder.below)


def _sizes_by_language(folder: Folder) -> Counter[str]:
    sizes: Counter[str] = Counter()
    for file in folder.below:
        if file.entry.status == "shown":
            sizes[file.entry.language or PLAIN] += file.entry.size
    return sizes


def _main_language(folder: Folder) -> str:
    return "".join(language_title(name) for name, _ in _sizes_by_language(folder).most_common(1))


def _start_here(context: Context, folder: Folder) -> list[Block]:
    starts = where_to_start(folder, context.repository.graph)
    return capped("", [_start(context, folder, start) for start in starts], len(starts))


def _start(context: Context, folder: Folder, start: Start) -> Item:
    file = start.file
    name = file.path[len(folder.path) :].lstrip("/")
    if start.reason == "readme":
        return Item([Ref(name, folder.path, "readme"), Aside(" the authors' introduction")])
    reason = {
        "entry point": "runs as a program",
        "imported": f"{wording.count(start.number, 'file depends', 'files depend')} on it",
        "largest": f"defines the most here, {wording.count(start.number, 'symbol')}",
    }[start.reason]
    summary = shorten(context.repository.summary(file.path).text, MAX_ROW_SUMMARY)
    return Item([context.file_ref(file, text=name), Aside(f" {reason}. "), summary])


def _contents(context: Context, folder: Folder) -> list[Block]:
    rows = [_folder_row(context, context.repository.folders[path]) for path in folder.folders]
    rows += [_file_row(context, file) for file in folder.files]
    return [Table(("Name", "Summary", "Language", "Size"), rows, "children")] if rows else []


def _folder_row(context: Context, folder: Folder) -> list[Phrase]:
    summary = shorten(context.repository.summary(folder.path).text, MAX_ROW_SUMMARY)
    files = Aside(wording.count(len(folder.below), "file"))
    return [
        [Ref(folder.path.rpartition("/")[2] + "/", folder.path)],
        [summary, " ", files] if summary else [files],
        [_main_language(folder)],
        [wording.size(_size(folder))],
    ]


def _file_row(context: Context, file: File) -> list[Phrase]:
    entry = file.entry
    summary = context.repository.summary(file.path)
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
        [wording.size(entry.size) if entry.size or entry.has_page else ""],
    ]


def _readme(context: Context, folder: Folder) -> list[Block]:
    readme = readme_of(folder.files)
    if readme is None:
        return []
    if readme.record.rendered.strip():
        return [readme_block(context, readme)]
    return [Paragraph(["See ", context.file_ref(readme, text=readme.name), "."])]


def _dependencies(context: Context, folder: Folder) -> list[Block]:
    blocks: list[Block] = []
    if folder.inner:
        blocks += _inner_dependencies(context, folder)
    rows = [
        (label, _counted(context, counts))
        for label, counts in (("Uses", folder.uses), ("Used by", folder.used_by))
        if counts
    ]
    return [*blocks, Facts(rows)] if rows else blocks


def _counted(context: Context, counts: Counter[str]) -> Phrase:
    ranked = sorted(counts, key=lambda path: (-counts[path], path))
    phrase: list[Inline] = []
    for path in ranked[:MAX_NEIGHBOURS]:
        phrase += [", ", context.path_ref(path), Aside(f" {wording.count(counts[path], 'import')}")]
    rest = len(ranked) - MAX_NEIGHBOURS
    return [*phrase[1:], f" and {rest:,} more"] if rest > 0 else phrase[1:]


def _inner_dependencies(context: Context, folder: Folder) -> list[Block]:
    """Draw the strongest dependencies among the children, and list the same."""
    by_path = context.repository.catalog.by_path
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
    refs = {p: Ref(p.rpartition("/")[2] + ("" if p in by_path else "/"), p) for p in paths}
    edges = [(paths.index(a), paths.index(b), folder.inner[a, b]) for a, b in pairs]
    items = [
        Item([refs[source], " uses ", *joined(refs[b] for a, b in pairs if a == source)])
        for source in dict.fromkeys(a for a, _ in pairs)
    ]
    cap = f"The strongest {len(pairs)} of {len(folder.inner):,} dependencies."
    return [
        Diagram(list(refs.values()), edges),
        Paragraph(
            [Aside("An arrow leads from a file or folder to one that it imports.")], "legend"
        ),
        Items("Inside this folder", items, 0, [Aside(cap)] * (len(pairs) < len(folder.inner))),
    ]


def _languages(folder: Folder) -> list[Block]:
    sizes = _sizes_by_language(folder)
    files = Counter(file.entry.language for file in folder.below if file.entry.status == "shown")
    ranked = [(language_title(name), files[name], size) for name, size in sizes.most_common()]
    if rest := ranked[MAX_LANGUAGES:]:
        others = (sum(row[1] for row in rest), sum(row[2] for row in rest))
        ranked[MAX_LANGUAGES:] = [(wording.count(len(rest), "other"), *others)]
    rows = [
        [[title], [f"{number:,}"], [wording.size(size)], [f"{size / (sizes.total() or 1):.1%}"]]
        for title, number, size in ranked
    ]
    return [Table(("Language", "Files", "Size", "Share"), rows, "languages")] if rows else []


def _keywords(context: Context, folder: Folder) -> list[Block]:
    repository = context.repository
    found = subtree_keywords(folder, repository.keywords, repository.graph)
    words = joined(context.file_ref(repository.files[k.file], k.line, k.word) for k in found)
    blocks: list[Block] = [Paragraph(words, "words")] if words else []
    if words or not folder.path:
        blocks.append(Paragraph([DocRef("Index of all keywords", KEYWORD_INDEX)]))
    return blocks
