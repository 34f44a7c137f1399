"""A parsed file of a declared language: how it spells names, signatures and comments."""

import re
import textwrap
from collections.abc import Iterable

from tree_sitter import Node

from sphinx_repodoc.colours import COMMENTS, INDEX
from sphinx_repodoc.languages.declared.captures import Capture, DeclaredGrammar
from sphinx_repodoc.languages.declared.conditionals import CONDITIONAL, best_tree
from sphinx_repodoc.languages.declared.description import Description
from sphinx_repodoc.lines import Lines
from sphinx_repodoc.syntax import prose
from sphinx_repodoc.syntax.comments import Block, Comments
from sphinx_repodoc.syntax.nodes import end_line_of, line_of
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.source import Source

_SEPARATOR = re.compile(r"\s*(?:\.|::|\\)\s*")
_HEADER_MARK = re.compile(rb"[,&][ \t]*\n|[()\[\]{\n]")
_CONTINUATION = re.compile(r" ?& &| &(?= )")
_MAX_HEADER_BYTES = 3000


def split_name(name: str) -> list[str]:
    """Return the parts of a qualified name. The first is empty if it starts from the root."""
    return _SEPARATOR.split(name)


def joined(*names: str) -> str:
    return ".".join(filter(None, names))


class _Comments(Comments):
    def __init__(self, lines: Lines, spans: Iterable[tuple[int, int]], marks: str) -> None:
        super().__init__(lines, spans)
        self._marks = marks
        self._starting_at = {block.first_line: block for block in self.blocks}

    def text(self, block: Block) -> str:
        text = super().text(block)
        if not self._marks:
            return text
        return textwrap.dedent(re.sub(self._marks, "", text, flags=re.MULTILINE)).strip("\n")

    def below(self, line: int) -> str:
        block = self._starting_at.get(line + 1)
        text = self.text(block) if block else ""
        return "" if prose.is_licence(text) else prose.tidy(text)


class DeclaredFile(ParsedFile):
    comments: _Comments

    def __init__(self, source: Source, language: Description, grammar: DeclaredGrammar) -> None:
        data = source.lines.text.encode()
        if language.prepare:
            data = language.prepare(data, source.language)
        root = best_tree(grammar, data) if language.conditionals else grammar.parse(data).root_node
        self.found, coloured = grammar.read(root)
        self.language = language
        colours = [
            (*node.byte_range, INDEX[name]) for name in sorted(coloured) for node in coloured[name]
        ]
        if language.conditionals:
            colours += [(*line.span(), INDEX["cp"]) for line in CONDITIONAL.finditer(data)]
        super().__init__(source, data, root, coloured, colours, ())
        spans = sorted(
            (self.offset(start), self.offset(start + len(data[start:end].rstrip())))
            for start, end, colour in colours
            if colour in COMMENTS and start < end
        )
        self.comments = _Comments(source.lines, spans, language.comment_marks)

    def word(self, node: Node) -> str:
        """Return a name or a path without its quotes, or the colon of a symbol or a key."""
        text = self.text(node).strip()
        if len(text) > 2 and text[0] + text[-1] in ('""', "''", "``", "<>") and text != "<=>":
            return text[1:-1]
        return text if text.startswith("::") else text.strip(":")

    def folded(self, node: Node) -> str:
        """Return a name as lookups spell it."""
        return self.language.folded(self.word(node))

    def name(self, capture: Capture, node: Node) -> str:
        spell = self.language.spell
        return ((spell and spell(capture.node, node)) or self.word(node)) + capture.suffix

    def signature(
        self, capture: Capture, name: Node, head: Node | None, omitted: list[Node]
    ) -> str:
        body = capture.part("body")
        end = body.start_byte if body else self._header_end(capture.node, name)
        start, end = capture.node.start_byte, head.end_byte if head else end
        dropped = [*omitted, *self.comments_between(start, end)]
        kept: list[Node] = []
        for node in sorted(dropped, key=lambda node: node.start_byte):
            if node.end_byte <= end and (not kept or kept[-1].end_byte <= node.start_byte):
                kept.append(node)
        text = self.one_line(start, end, kept).rstrip(";, ").removesuffix(" =").removesuffix(" do")
        return _CONTINUATION.sub("", text) if "& &" in text or ", & " in text else text

    def _header_end(self, node: Node, name: Node) -> int:
        """Return where the line of *name* ends or a brace opens, outside all brackets."""
        depth, limit = 0, min(node.end_byte, name.end_byte + _MAX_HEADER_BYTES)
        for mark in _HEADER_MARK.finditer(self.data, name.end_byte, limit):
            depth += (mark[0] in b"([") - (mark[0] in b")]")
            if depth <= 0 and mark[0] in (b"{", b"\n"):
                return mark.start()
        return limit

    def comment_on(self, node: Node, name: Node, is_data: bool) -> str:
        text = self.comments.above(line_of(node))
        if is_data:
            return text or self.comments.beside(end_line_of(node))
        if text or not self.language.comments_below:
            return text
        header = self.data[name.end_byte : self._header_end(node, name)]
        return self.comments.below(line_of(name) + header.count(b"\n"))

    def docstring(self, node: Node) -> str:
        first, _, rest = self.text(node).strip("\"'").partition("\n")
        text = f"{first.strip()}\n{textwrap.dedent(rest)}"
        return prose.tidy(re.sub(self.language.comment_marks, "", text).strip())
