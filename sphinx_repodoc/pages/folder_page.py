"""The page of a folder. The root's also has the languages and the way into the keyword index."""

from sphinx_repodoc import wording
from sphinx_repodoc.addresses import KEYWORD_INDEX
from sphinx_repodoc.analysis.conventions import folder_readme, front_role, is_main_program
from sphinx_repodoc.analysis.folders import Folder
from sphinx_repodoc.discovery.detect import language_title
from sphinx_repodoc.index.files import File
from sphinx_repodoc.pages.blocks import (
    Aside,
    Block,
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
from sphinx_repodoc.pages.changes_page import changes_facts
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pages.coverage import folder_coverage, folder_facts
from sphinx_repodoc.pages.diagram import folder_dependencies
from sphinx_repodoc.pages.lead import lead
from sphinx_repodoc.pages.lists import listed
from sphinx_repodoc.pages.readme import readme_block

MAX_LANGUAGES = 12


def folder_title(title: str, path: str) -> str:
    """Return the title of a folder's page, given that of the root's."""
    return f"{path}/" if path else title


def folder_page(context: Context, path: str) -> Page:
    folder = context.repository.folders.facts[path]
    sections = [
        Section("overview", "Overview", _overview(context, path, folder)),
        Section("start-here", "Start here", _starts(context, path)),
        Section("contents", "Contents", _contents(context, path)),
        Section("readme", "README", _readme(context, path)),
        Section("dependencies", "Dependencies", folder_dependencies(context, path)),
        folder_coverage(context, path),
        Section("languages", "Languages", [] if path else _languages(folder)),
        Section("keywords", "Keywords", _keywords(context, path, folder)),
    ]
    title = folder_title(context.repository.settings.title, path)
    return Page(title, [section for section in sections if section.blocks])


def _overview(context: Context, path: str, folder: Folder) -> list[Block]:
    blocks: list[Block] = [context.breadcrumbs(path)] if path else []
    if not folder.files:
        return [Paragraph(["No file is documented. The build's log says why."], "notice")]
    if context.repository.summaries[path].text:
        blocks.append(lead(context, path))
    rows: list[tuple[str, Phrase]] = [
        ("Files", [f"{folder.files:,}"]),
        ("Size", [wording.size(folder.size)]),
    ]
    if language := _main_language(folder):
        rows.append(("Mostly", [language]))
    rows += folder_facts(context, path)
    blocks.append(Facts(rows if path else rows + changes_facts(context.repository), inline=True))
    if pages := context.mentions(path):
        blocks.append(Facts([("Mentioned in", joined(pages))]))
    return blocks


def _main_language(folder: Folder) -> str:
    return language_title(folder.language) if folder.language else ""


def _starts(context: Context, path: str) -> list[Block]:
    repository = context.repository
    starts = repository.ranking.starts.get(path, ())
    readme = folder_readme(repository.catalog, path)
    introduction: Phrase = ()
    if readme:
        link = Ref(readme.path[len(path) :].lstrip("/"), path, "readme")
        introduction = [link, Aside(" is the authors' introduction.")]
    items = [_start(context, path, repository.files[start]) for start in starts]
    return listed("", items, introduction=introduction)


def _start(context: Context, path: str, file: File) -> Item:
    repository = context.repository
    reasons = [front_role(file)] if file.folder == path else []
    if is_main_program(file):
        reasons.append("runs as a program")
    if users := {*repository.uses.users(file.path), *repository.graph.importers[file.path]}:
        reasons.append(f"used by {wording.count(len(users), 'file')}")
    why = "; ".join(filter(None, reasons))
    link = context.file_ref(file, text=file.path[len(path) :].lstrip("/"))
    summary = repository.summaries[file.path].text
    return Item([link, f" {summary}", *([Aside(f" ({why})")] if why else [])])


def _contents(context: Context, path: str) -> list[Block]:
    catalog = context.repository.catalog
    rows = [_folder_row(context, inner) for inner in catalog.subfolders[path]]
    rows += [_file_row(context, file) for file in catalog.folders[path]]
    return [Table(("Name", "Summary", "Language", "Size"), rows, "children")] if rows else []


def _folder_row(context: Context, path: str) -> list[Phrase]:
    folder = context.repository.folders.facts[path]
    files = Aside(f"({wording.count(folder.files, 'file')})")
    return [
        [Ref(path.rpartition("/")[2] + "/", path)],
        joined([*_summary(context, path), files], " "),
        [_main_language(folder)],
        [wording.size(folder.size)],
    ]


def _summary(context: Context, path: str) -> list[Inline]:
    summary = context.repository.summaries[path]
    return [summary.text if summary.is_authors else Aside(summary.text)] if summary.text else []


def _file_row(context: Context, file: File) -> list[Phrase]:
    entry, size = file.entry, context.repository.sizes[file.path]
    phrase = _summary(context, file.path)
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
    readme = folder_readme(context.repository.catalog, path)
    if readme is None:
        return []
    if readme.record.rendered.strip():
        return [readme_block(context, readme)]
    return [Paragraph(["See ", context.file_ref(readme, text=readme.name), "."])]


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
