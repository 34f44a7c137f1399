"""Convert the blocks of a page."""

from collections.abc import Callable, Sequence
from typing import assert_never

from docutils import nodes

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.output.asides import set_apart
from sphinx_repodoc.output.nodes.comments import comment_nodes, literal
from sphinx_repodoc.output.nodes.readme import readme_nodes
from sphinx_repodoc.pages.blocks import (
    MORE_USES,
    Aside,
    Block,
    Code,
    Diagram,
    Emphasis,
    Facts,
    Href,
    Index,
    Inline,
    Items,
    Listing,
    Paragraph,
    Phrase,
    Quotation,
    Readme,
    Ref,
    SymbolEntry,
    Symbols,
    Table,
)

_COLUMN_WIDTHS = {"children": (28, 41, 18, 13)}


def literal_lines(repository: Repository, listing: Listing) -> nodes.literal_block:
    file = repository.files[listing.path]
    start, end = file.record.lines.span(listing.first, listing.last)
    # A file that defeated our parser may defeat Pygments too, and here nothing could stop it.
    language = file.entry.language if file.record.tokens else None
    language = "html" if language == "svelte" else language  # Pygments has no lexer for it
    return literal(file.record.lines.text[start:end].removesuffix("\n"), language or "none")


class Doctree:
    """Converts the blocks of one page."""

    def __init__(
        self,
        repository: Repository,
        link: Callable[[Ref, nodes.Element], nodes.Element],
        is_complete: bool,
    ) -> None:
        """Unless *is_complete*, there is no source, and no id that could clash with another's."""
        self._repository = repository
        self._link = link
        self._is_complete = is_complete

    def block(self, block: Block) -> list[nodes.Node]:
        match block:
            case Paragraph(style="legend"):
                # It explains a diagram, which is not drawn here.
                return []
            case Paragraph():
                return [self._paragraph(block.phrase)]
            case Quotation():
                return comment_nodes(block.comment, self._paragraph)
            case Facts():
                return [self._facts(block.rows)]
            case Items():
                return self._items(block)
            case Table():
                return [self._table(block)]
            case Symbols():
                return [self._symbols(block.entries)]
            case Listing():
                return [literal_lines(self._repository, block)] if self._is_complete else []
            case Readme():
                return readme_nodes(block, self._link)
            case Diagram() | Index():
                # A list beside the diagram says the same, and the index has HTML pages only.
                return []
            case _:
                assert_never(block)

    def _inline(self, inline: Inline) -> nodes.Node:
        if isinstance(inline, str):
            return nodes.Text(inline)
        if isinstance(inline, Ref):
            return self._link(
                inline, (nodes.literal if inline.is_code else nodes.inline)("", inline.text)
            )
        if isinstance(inline, Href):
            return nodes.reference("", inline.text, internal=False, refuri=inline.url)
        if isinstance(inline, Emphasis):
            return (nodes.strong if inline.is_strong else nodes.emphasis)("", inline.text)
        if isinstance(inline, Code):
            return nodes.literal("", inline.text)
        return nodes.inline("", inline.text, classes=["rd-aside"] * isinstance(inline, Aside))

    def _paragraph(self, phrase: Phrase) -> nodes.paragraph:
        return nodes.paragraph("", "", *map(self._inline, set_apart(phrase)))

    def _facts(self, rows: Sequence[tuple[str, Phrase]]) -> nodes.bullet_list:
        items = (
            nodes.list_item("", self._paragraph([f"{label}: ", *value])) for label, value in rows
        )
        return nodes.bullet_list("", *items, bullet="*")

    def _items(self, block: Items) -> list[nodes.Node]:
        parts: list[nodes.Node] = [nodes.rubric("", block.title)] if block.title else []
        if block.introduction:
            parts.append(self._paragraph(block.introduction))
        bullets = nodes.bullet_list(bullet="*")
        for phrase, code in block.items:
            bullets += nodes.list_item(
                "", self._paragraph(phrase), *([literal(code)] if code else [])
            )
        if block.rest:
            bullets += nodes.list_item(
                "", self._paragraph([f"and {len(block.rest):,} more, not listed"])
            )
        return [*parts, bullets]

    def _table(self, table: Table) -> nodes.table:
        def row(cells: Sequence[Phrase]) -> nodes.row:
            return nodes.row("", *(nodes.entry("", self._paragraph(cell)) for cell in cells))

        widths = _COLUMN_WIDTHS.get(table.style, [20] * len(table.header))
        group = nodes.tgroup("", *(nodes.colspec(colwidth=w) for w in widths), cols=len(widths))
        group += nodes.thead("", row([[title] for title in table.header]))
        group += nodes.tbody("", *map(row, table.rows))
        return nodes.table("", group, classes=["colwidths-given", "longtable"])

    def _symbols(self, entries: Sequence[SymbolEntry], depth: int = 0) -> nodes.bullet_list:
        bullets = nodes.bullet_list(bullet="*")
        for entry in entries:
            heading = self._paragraph(
                [f"{entry.kind} ", Code(entry.signature), f", line {entry.line}"]
            )
            item = nodes.list_item("", heading, ids=[entry.anchor] if self._is_complete else [])
            item += comment_nodes(entry.comment, self._paragraph)
            item += [self._paragraph([f"{label}: ", *value]) for label, value in entry.facts]
            for group in entry.uses:
                places = ", ".join(f"{use.path}:{use.line}" for use in group.lines)
                more = f" and {group.total - len(group.lines):,} more" * (
                    group.total > len(group.lines)
                )
                item += self._paragraph([f"Used in {group.title}: {places}{more}"])
            if entry.uses and entry.may_have_more_uses:
                item += self._paragraph([MORE_USES])
            bullets += item
            if entry.members:
                members = self._symbols(entry.members, depth + 1)
                # LaTeX nests lists only four deep.
                if depth < 2:
                    item += members
                else:
                    bullets += members.children
        return bullets
