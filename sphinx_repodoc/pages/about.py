"""The sections that say what a file is: metadata, overview, related files and keywords."""

from collections.abc import Iterator
from itertools import islice

from sphinx_repodoc import wording
from sphinx_repodoc.analysis import related as relations
from sphinx_repodoc.analysis.summaries import main_symbols
from sphinx_repodoc.discovery.detect import language_title
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.model import DOCUMENT_KINDS, Flag
from sphinx_repodoc.pages.blocks import (
    Aside,
    Block,
    Facts,
    Href,
    Inline,
    Item,
    Paragraph,
    Phrase,
    Quotation,
    Ref,
    joined,
)
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pages.lists import cut, listed, split

MAX_HEADLINE_NAMES = 5
MAX_HEADLINE_USERS = 3
MAX_KEYWORDS = 30

KEYWORD_KINDS = {
    "definition": ("Definitions", "symbols"),
    "import": ("Imports", "dependencies"),
    "term": ("Terms", "source"),
}
"""Each kind's label, and the section that covers it."""


def metadata(context: Context, file: File) -> list[Block]:
    repository, entry = context.repository, file.entry
    rows: list[tuple[str, Phrase]] = [
        ("Language", [language_title(entry.language or "")]),
        ("Size", [wording.size(repository.sizes[file.path])]),
    ]
    if entry.status == "shown":
        rows.append(("Lines", [f"{file.record.length:,}"]))
    role, evidence = entry.role
    rows.append(("Role", [role, Aside(f" ({evidence})")] if evidence else [role]))
    if file.record.encoding_guessed or not file.record.encoding.startswith("utf-8"):
        guessed = " (guessed)" if file.record.encoding_guessed else ""
        rows.append(("Encoding", [file.record.encoding + guessed]))
    if change := repository.last_change.get(file.path):
        rows.append(
            ("Last change", [change.date, Aside(f" {change.subject} ({change.commit[:7]})")])
        )
    if repository.forge and (url := repository.forge_url(file.path)):
        rows.append(("View on", [Href(repository.forge.name, url)]))
    return [context.breadcrumbs(file.path), Facts(rows, inline=True)]


def overview(context: Context, file: File) -> list[Block]:
    blocks: list[Block] = []
    summary = context.repository.summaries[file.path]
    if summary.text:
        blocks.append(Paragraph([summary.text], "lead"))
    if rest := _after(summary.text, file.record.description):
        blocks.append(Quotation(rest))
    if file.entry.reason:
        blocks.append(Paragraph([f"The source is not shown: it is {file.entry.reason}."], "notice"))
    if file.entry.kernel and file.record.length:
        blocks.append(Paragraph(["A notebook, shown as a script of its cells, without outputs."]))
    if file.record.problem:
        blocks.append(Paragraph([file.record.problem], "notice"))
    if rows := _at_a_glance(context, file):
        blocks.append(Facts(rows))
    return blocks


def _after(summary: str, description: str) -> str:
    """Return the description without the summary that it starts with."""
    words = summary.split()
    parts = description.split(maxsplit=len(words))
    return "".join(parts[len(words) :]) if parts[: len(words)] == words else description


def _at_a_glance(context: Context, file: File) -> list[tuple[str, Phrase]]:
    repository = context.repository
    rows: list[tuple[str, Phrase]] = []
    main = main_symbols(file)
    first = file.record.symbols[main[0]] if main else None
    if first and first.kind not in DOCUMENT_KINDS and not first.flags & Flag.LOCAL:
        names = (context.symbol_ref(Target(file.path, file.record.anchor(i))) for i in main)
        phrase = _first_of(context, file, "symbols", names, MAX_HEADLINE_NAMES, len(main))
        rows.append(("Defines", phrase))
    if importers := [repository.files[path] for path in repository.graph.importers[file.path]]:
        importers.sort(key=lambda other: other.entry.role.name != "source")
        users = (context.file_ref(other, text=_near(other, file)) for other in importers)
        phrase = _first_of(context, file, "dependencies", users, MAX_HEADLINE_USERS, len(importers))
        rows.append(("Used by", phrase))
    if context.shows("source") and file.record.length:
        rows.append(("Source", [Ref("Jump to the source", file.path, "source", is_code=False)]))
    return rows


def _first_of(
    context: Context, file: File, section: str, links: Iterator[Inline], most: int, total: int
) -> Phrase:
    """Lead to the section that has the whole list, or else carry the rest."""
    if total <= most or not context.shows(section):
        return cut(links, most)
    more = Ref(f"{total - most:,} more", file.path, section, is_code=False)
    return [*joined(islice(links, most)), " and ", more]


def _near(other: File, file: File) -> str:
    """Return a name for *other* that is short, yet tells it from a namesake."""
    return other.name if other.folder == file.folder else "/".join(other.path.split("/")[-2:])


def related(context: Context, file: File) -> list[Block]:
    repository = context.repository
    reasons: dict[str, list[str]] = {}
    closest, others = split(repository.counterparts.of(file.path), relations.MAX_RELATED)
    for other, shared in closest:
        reason, verb = (
            ("its implementation", "defines")
            if relations.is_header(file)
            else ("its header", "declares")
        )
        if shared:
            reason += f": {verb} {shared:,} of its symbols"
        reasons[other] = [reason]
    for path, commits in repository.changed_together.get(file.path, ()):
        reasons.setdefault(path, []).append(f"changed together in {commits:,} commits")
    for namesake in relations.namesakes(repository.catalog, file):
        reasons.setdefault(namesake.path, []).append("same name")
    items = [
        Item([context.path_ref(path), Aside(" " + "; ".join(why))]) for path, why in reasons.items()
    ]
    items += [
        Item([context.file_ref(sibling, text=sibling.name), Aside(" same folder")])
        for sibling in relations.siblings(repository.catalog, file)
        if sibling.path not in reasons
    ]
    rest = sorted({other.path for other in others} - reasons.keys())
    return listed("", items, [Item([Ref(path, path)]) for path in rest])


def keywords(context: Context, file: File) -> list[Block]:
    found = context.repository.keywords.by_file[file.path]
    rows: list[tuple[str, Phrase]] = []
    for kind, (label, section) in KEYWORD_KINDS.items():
        if chosen := [keyword for keyword in found if keyword.kind == kind]:
            phrase = cut((context.file_ref(file, k.line, k.word) for k in chosen), MAX_KEYWORDS)
            if context.shows(section):
                phrase += [" · see ", Ref(section.capitalize(), file.path, section, is_code=False)]
            rows.append((label, phrase))
    return [Facts(rows)] if rows else []
