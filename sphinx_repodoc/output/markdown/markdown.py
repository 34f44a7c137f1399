"""Write the page model's blocks as Markdown."""

import re
from collections.abc import Sequence
from typing import assert_never

from sphinx_repodoc.output.markdown import syntax
from sphinx_repodoc.output.markdown.layout import IMAGES
from sphinx_repodoc.output.markdown.outline import Outline
from sphinx_repodoc.output.markdown.phrases import Phrases
from sphinx_repodoc.output.markdown.readme import readme_blocks
from sphinx_repodoc.output.markdown.syntax import code, escape
from sphinx_repodoc.pages.blocks import (
    PLACE_LABELS,
    Block,
    Diagram,
    Facts,
    Index,
    IndexEntry,
    Item,
    Items,
    Listing,
    Paragraph,
    Phrase,
    Quotation,
    Readme,
    Ref,
    Section,
    Symbols,
    Table,
)

NO_FINAL_LINE_END = "The file's last line has no line end."


class Markdown(Phrases):
    """Writes the blocks of one of the export's files."""

    def section(self, section: Section) -> str:
        title = syntax.heading(2, escape(section.title))
        # A forge gives each heading the anchor that its words spell.
        if section.title.lower().replace(" ", "-") != section.name:
            title = f"{syntax.anchor(section.name)}\n\n{title}"
        return syntax.blocks([title, self.blocks(section.blocks)])

    def blocks(self, blocks: Sequence[Block]) -> str:
        return syntax.blocks(part for block in blocks for part in self.parts(block))

    def parts(self, block: Block, level: int = 3) -> list[str]:
        """Return the Markdown blocks that one of ours becomes, with any heading at *level*."""
        match block:
            case Paragraph():
                return [syntax.line(self.phrase(block.phrase))]
            case Quotation():
                return [syntax.quotation(block.text)]
            case Facts():
                rows = [f"{escape(label)}: {self.phrase(value)}" for label, value in block.rows]
                return [" · ".join(rows) if block.inline else "\n".join(map(syntax.item, rows))]
            case Items():
                return self._items(block, level)
            case Table():
                head = syntax.table_head(map(escape, block.header))
                return ["\n".join([head, *map(self.row, block.rows)])]
            case Symbols():
                return Outline(self, block).parts()
            case Listing():
                return self._listing(block)
            case Readme():
                return self.readme(block)
            case Diagram():
                return [_diagram(block)]
            case Index():
                return ["\n".join(map(self.index_entry, block.entries))]
            case _:
                assert_never(block)

    def row(self, cells: Sequence[Phrase]) -> str:
        return syntax.table_row(map(self.phrase, cells))

    def readme(self, readme: Readme, has_anchors: bool = True) -> list[str]:
        links = {key: self.href(ref.path, ref.anchor) for key, ref in readme.links.items()}
        images = {key: self.uri(f"{IMAGES}/{image.name}") for key, image in readme.images.items()}
        return readme_blocks(readme.html, links, images, has_anchors)

    def _items(self, block: Items, level: int) -> list[str]:
        title = f"{escape(block.title)} ({len(block.items) + len(block.rest):,})"
        rows = [self.item(item) for item in block.items]
        if block.rest:
            rows.append(f"- and {len(block.rest):,} more, not listed")
        introduction = syntax.line(self.phrase(block.introduction))
        return [block.title and syntax.heading(level, title), introduction, "\n".join(rows)]

    def item(self, item: Item) -> str:
        words = syntax.line(self.phrase(item.phrase))
        if "\n" in item.code:
            return syntax.item(f"{words}\n{syntax.fence(item.code)}")
        return syntax.item(f"{words}: {code(item.code)}" if item.code else words)

    def _listing(self, listing: Listing) -> list[str]:
        file = self.links.repository.files[listing.path]
        text = file.record.lines.text
        note = NO_FINAL_LINE_END if text and not text.endswith("\n") else ""
        # A notebook is stored as JSON, but shown as a script of its cells.
        language = "text" if text.startswith("# %%") and file.entry.language == "json" else None
        return [syntax.fence(text, language or file.entry.language or "text"), note]

    def index_entry(self, entry: IndexEntry) -> str:
        places: dict[str, list[str]] = {}
        for kind, path, line in entry.places:
            link = self.place(path, line, entry.word) if line else self.phrase([Ref(path, path)])
            places.setdefault(kind, []).append(link)
        parts = [
            f"{PLACE_LABELS[kind].lower()} {', '.join(found)}" for kind, found in places.items()
        ]
        if entry.rest:
            parts.append(f"and {len(entry.rest):,} more, not listed")
        return f"- {syntax.anchor(entry.anchor)}{code(entry.word)}: {'; '.join(parts)}"


def _diagram(diagram: Diagram) -> str:
    def label(text: str) -> str:
        return re.sub(r"[^\w./ -]", lambda match: f"#{ord(match[0])};", text)

    nodes = [f'  n{number}["{label(ref.text)}"]' for number, ref in enumerate(diagram.nodes)]
    edges = [f"  n{source} -->|{number}| n{target}" for source, target, number in diagram.edges]
    return syntax.fence("\n".join(["flowchart TD", *nodes, *edges]), "mermaid")
