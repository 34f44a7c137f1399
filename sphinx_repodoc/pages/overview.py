"""The overview section: what a file is for, and what it holds."""

from collections.abc import Iterator
from itertools import islice

from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.model import DOCUMENT_KINDS, Flag
from sphinx_repodoc.pages.blocks import (
    Block,
    Facts,
    Inline,
    Paragraph,
    Phrase,
    Quotation,
    Ref,
    joined,
)
from sphinx_repodoc.pages.comments import comment_of
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pages.lead import lead
from sphinx_repodoc.pages.lists import cut

MAX_HEADLINE_NAMES = 5
MAX_HEADLINE_USERS = 3


def overview(context: Context, file: File) -> list[Block]:
    blocks: list[Block] = []
    summary = context.repository.summaries[file.path]
    if summary.text:
        blocks.append(lead(context, file.path))
    description = file.record.description
    if rest := description and comment_of(context, Target(file.path), description, summary.text):
        blocks.append(Quotation(_after(summary.text, description), rest))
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
    main = repository.ranking.main_symbols(file)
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
