"""Write the page model's blocks as Markdown."""

import re
from collections.abc import Iterator, Sequence
from typing import assert_never
from urllib.parse import quote

from sphinx_repodoc.addresses import KEYWORD_INDEX
from sphinx_repodoc.output.asides import set_apart
from sphinx_repodoc.output.markdown import syntax
from sphinx_repodoc.output.markdown.layout import IMAGES, KEYWORDS, relative
from sphinx_repodoc.output.markdown.links import Links, line_of
from sphinx_repodoc.output.markdown.readme import readme_blocks
from sphinx_repodoc.output.markdown.syntax import code, escape
from sphinx_repodoc.pages.blocks import (
    MORE_USES,
    PLACE_LABELS,
    Block,
    Code,
    Diagram,
    DocRef,
    Facts,
    Href,
    Index,
    IndexEntry,
    Inline,
    Item,
    Items,
    Listing,
    Paragraph,
    Phrase,
    Quotation,
    Readme,
    Ref,
    Section,
    SymbolEntry,
    Symbols,
    Table,
    UseGroup,
)

NO_FINAL_LINE_END = "The file's last line has no line end."
MAX_LIST_DEPTH = 5
"""Parsers drop what is nested much deeper."""


class Markdown:
    """Writes the blocks of the export's file *here*."""

    def __init__(self, links: Links, here: str) -> None:
        self._links = links
        self._here = here
        self._folder = here.rpartition("/")[0]
        self._uris: dict[str, str] = {}

    def uri(self, target: str) -> str:
        """Return the address of one of the export's files."""
        if target not in self._uris:
            self._uris[target] = quote(relative(self._folder, target), safe="/+@=,")
        return self._uris[target]

    def link(self, text: str, target: str) -> str:
        return f"[{escape(text)}]({self.uri(target)})"

    def href(self, path: str, anchor: str = "", name: str = "") -> str:
        target = self._links.layout.page(path, anchor)
        if line := line_of(anchor):
            anchor = self._links.line_anchor(path, line, name)
        else:
            anchor = quote(anchor)
        if not anchor:
            return self.uri(target)
        return f"{'' if target == self._here else self.uri(target)}#{anchor}"

    def phrase(self, phrase: Phrase) -> str:
        return "".join(map(self._inline, set_apart(phrase)))

    def _inline(self, inline: Inline) -> str:
        if isinstance(inline, str):
            return escape(inline)
        if isinstance(inline, Ref):
            return self._ref(inline)
        if isinstance(inline, Code):
            return code(inline.text)
        if isinstance(inline, Href):
            return f"[{escape(inline.text)}]({syntax.url(inline.url)})"
        return self._doc_ref(inline) if isinstance(inline, DocRef) else escape(inline.text)

    def _ref(self, ref: Ref) -> str:
        text = code(ref.text) if ref.is_code else escape(ref.text)
        link = f"[{text}]({self.href(ref.path, ref.anchor, ref.text)})"
        line = line_of(ref.anchor)
        is_said = not line or ref.text.endswith((f"line {line}", f":{line}"))
        return link if is_said else f"{link} (line {line})"

    def _doc_ref(self, ref: DocRef) -> str:
        if ref.docname == KEYWORD_INDEX:
            return self.link(ref.text, KEYWORDS)
        if self._links.host_pages is None:
            return escape(ref.text)
        address = relative(self._folder, self._links.host_pages(ref.docname))
        return f"[{escape(ref.text)}]({syntax.url(address + (ref.anchor and '#' + ref.anchor))})"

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
                return [_quotation(block.text)]
            case Facts():
                return ["\n".join(f"- **{escape(k)}**: {self.phrase(v)}" for k, v in block.rows)]
            case Items():
                return self._items(block, level)
            case Table():
                head = syntax.table_head(map(escape, block.header))
                return ["\n".join([head, *map(self.row, block.rows)])]
            case Symbols():
                return ["\n".join(self._symbols(block, block.entries, 1))]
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
        rows = [self._item(item) for item in block.items]
        if block.rest:
            rows.append(f"- and {len(block.rest):,} more, not listed")
        introduction = syntax.line(self.phrase(block.introduction))
        return [block.title and syntax.heading(level, title), introduction, "\n".join(rows)]

    def _item(self, item: Item) -> str:
        words = syntax.line(self.phrase(item.phrase))
        return syntax.item(f"{words}\n{syntax.fence(item.code)}" if item.code else words)

    def _symbols(self, block: Symbols, entries: Sequence[SymbolEntry], depth: int) -> Iterator[str]:
        for entry in entries:
            line = f"[line {entry.line}](#source)" if block.has_source else f"line {entry.line}"
            parts = [f"{syntax.anchor(entry.anchor)}{entry.kind} {code(entry.signature)}, {line}"]
            if entry.doc:
                parts.append(_quotation(entry.doc))
            parts += [f"- {escape(label)}: {self.phrase(value)}" for label, value in entry.facts]
            parts += map(self._uses, entry.uses)
            parts += [f"- {MORE_USES}"] if entry.uses and entry.may_have_more_uses else []
            members = list(self._symbols(block, entry.members, depth + 1))
            if depth < MAX_LIST_DEPTH:
                yield syntax.item("\n".join(parts + members))
            else:
                yield from (syntax.item("\n".join(parts)), *members)

    def _uses(self, group: UseGroup) -> str:
        shown = f"{len(group.lines)} of " if len(group.lines) < group.total else ""
        rows = [f"- Uses in {group.title}: {shown}{group.total:,}"]
        for path, line, inside, text in group.lines:
            place = f"[{code(f'{path}:{line}')}]({self.href(path, f'L{line}')})"
            rows.append(f"  - {place}{inside and f' in {code(inside)}'}: {code(text)}")
        return "\n".join(rows)

    def _listing(self, listing: Listing) -> list[str]:
        file = self._links.repository.files[listing.path]
        text = file.record.lines.text
        note = NO_FINAL_LINE_END if text and not text.endswith("\n") else ""
        # A notebook is stored as JSON, but shown as a script of its cells.
        language = "text" if text.startswith("# %%") and file.entry.language == "json" else None
        return [syntax.fence(text, language or file.entry.language or "text"), note]

    def index_entry(self, entry: IndexEntry) -> str:
        places: dict[str, list[str]] = {}
        for kind, path, line in entry.places:
            text = code(f"{path}:{line}" if line else path)
            href = self.href(path, f"L{line}" if line else "", entry.word)
            places.setdefault(kind, []).append(f"[{text}]({href})")
        parts = [
            f"{PLACE_LABELS[kind].lower()} {', '.join(found)}" for kind, found in places.items()
        ]
        if entry.rest:
            parts.append(f"and {len(entry.rest):,} more, not listed")
        return f"- {syntax.anchor(entry.anchor)}{code(entry.word)}: {'; '.join(parts)}"


def _quotation(text: str) -> str:
    """A comment of several lines is fenced, which keeps its layout whatever its markup."""
    text = text.replace("\r", "\n")
    return syntax.fence(text) if "\n" in text else f"> {syntax.line(escape(text))}"


def _diagram(diagram: Diagram) -> str:
    def label(text: str) -> str:
        return re.sub(r"[^\w./ -]", lambda match: f"#{ord(match[0])};", text)

    nodes = [f'  n{number}["{label(ref.text)}"]' for number, ref in enumerate(diagram.nodes)]
    edges = [f"  n{source} -->|{number}| n{target}" for source, target, number in diagram.edges]
    return syntax.fence("\n".join(["flowchart TD", *nodes, *edges]), "mermaid")
