"""One file's text with its syntax tree. It answers questions, and never changes."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from operator import attrgetter

from tree_sitter import Node

from sphinx_repodoc.colours import COMMENTS, INDEX
from sphinx_repodoc.model import Token
from sphinx_repodoc.syntax.comments import Comments
from sphinx_repodoc.syntax.grammar import Grammar
from sphinx_repodoc.syntax.nodes import end_line_of, line_of
from sphinx_repodoc.syntax.prose import shorten
from sphinx_repodoc.syntax.source import Source

PARTLY_PARSED = "Parts of this file could not be parsed, so some symbols may be missing."

_MAX_SIGNATURE = 400
_MAX_SIGNATURE_BYTES = 8 * _MAX_SIGNATURE
_MAX_VALUE_SHOWN = 140
_INSIDE_BRACKETS = re.compile(r"(?<=[(\[]) |,? (?=[)\]])")
_START = attrgetter("start_byte")


class ParsedFile:
    """Places are byte offsets, as the parser's are. `offset` turns one into characters."""

    def __init__(
        self,
        source: Source,
        data: bytes,
        root: Node,
        captures: dict[str, list[Node]],
        colours: list[Token],
        comments: Iterable[tuple[int, int]],
    ) -> None:
        self.source = source
        self.data = data
        self.root = root
        self.captures = captures  # by their names in the grammar's query
        self.colours = colours
        text = source.lines.text
        self.is_ascii = text.isascii()
        wide = () if self.is_ascii else re.finditer(rb"[\x80-\xbf]", text.encode())
        self._continuations = [match.start() for match in wide]
        self.comments = Comments(
            source.lines, ((self.offset(start), self.offset(end)) for start, end in comments)
        )

    def offset(self, byte: int) -> int:
        return byte if self.is_ascii else byte - bisect_left(self._continuations, byte)

    def text(self, node: Node) -> str:
        return self.data[node.start_byte : node.end_byte].decode("utf-8", "replace")

    def part_text(self, node: Node, field: str) -> str:
        part = node.child_by_field_name(field)
        return self.text(part) if part else ""

    def one_line(self, start: int, end: int, without: Iterable[Node] = ()) -> str:
        """Return the text between two byte offsets as a signature, less some nodes in order."""
        pieces = []
        for node in without:
            pieces.append(self.data[start : node.start_byte])
            start = node.end_byte
        pieces.append(self.data[start : min(end, start + _MAX_SIGNATURE_BYTES)])
        flat = " ".join(b" ".join(pieces).decode(errors="ignore").split())
        # Most signatures have nothing to take out, and these searches are faster than the pattern.
        if "( " in flat or " )" in flat or "[ " in flat or " ]" in flat:
            flat = _INSIDE_BRACKETS.sub("", flat)
        return shorten(flat, _MAX_SIGNATURE)

    def without_comments(self, start: int, end: int) -> str:
        """Return the text between two byte offsets as a signature."""
        return self.one_line(
            start, end, self.comments_between(start, min(end, start + _MAX_SIGNATURE_BYTES))
        )

    def header(self, node: Node, body: Node | None = None, without: Iterable[Node] = ()) -> str:
        """Return a definition up to its *body* as one line, without comments."""
        start = node.start_byte
        end = min(body.start_byte if body else node.end_byte, start + _MAX_SIGNATURE_BYTES)
        dropped: list[Node] = []
        for part in sorted([*without, *self.comments_between(start, end)], key=_START):
            if part.start_byte < end and (not dropped or dropped[-1].end_byte <= part.start_byte):
                dropped.append(part)
        return self.one_line(start, end, dropped).rstrip(";, ")

    def short_header(self, node: Node, without: Iterable[Node] = ()) -> str:
        """Return a constant or a variable with the start of its value."""
        return shorten(self.header(node, None, without), _MAX_VALUE_SHOWN)

    def doc_near(self, node: Node) -> str:
        """Return the comment above a field or a constant, or else the one beside it."""
        return self.comments.above(line_of(node)) or self.comments.beside(end_line_of(node))

    def comments_between(self, start: int, end: int) -> list[Node]:
        """Return the comments that begin after *start* and before *end*."""
        starts, nodes = self._comment_nodes
        return nodes[bisect_right(starts, start) : bisect_left(starts, end)]

    @cached_property
    def _comment_nodes(self) -> tuple[list[int], list[Node]]:
        nodes = sorted(self.captures.get("c", ()), key=_START)
        return [node.start_byte for node in nodes], nodes


def parse(
    source: Source, grammar: Grammar, parsed: bytes | None = None, joined: Sequence[int] = ()
) -> ParsedFile:
    """*parsed* replaces the text for the parser, and must keep every byte in its place."""
    data = source.lines.text.encode()
    code = data if parsed is None else parsed
    root = (grammar.parse_joined(code, joined) if joined else grammar.parse(code)).root_node
    captures = grammar.captures(root)
    colours: list[Token] = []
    comments: list[tuple[int, int]] = []
    for name in sorted(captures.keys() & INDEX.keys()):
        colour = INDEX[name]
        colours += [(node.start_byte, node.end_byte, colour) for node in captures[name]]
        if colour in COMMENTS:
            comments += [node.byte_range for node in captures[name]]
    return ParsedFile(source, data, root, captures, colours, sorted(comments))
