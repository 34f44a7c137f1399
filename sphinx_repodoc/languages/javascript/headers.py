"""The signature and the comment of a JavaScript definition."""

import re
from functools import cached_property

from tree_sitter import Node

from sphinx_repodoc.syntax import prose
from sphinx_repodoc.syntax.nodes import end_line_of, line_of, parts
from sphinx_repodoc.syntax.parsed import ParsedFile

_MAX_VALUE_SHOWN = 120
_MAX_BYTES_CLEANED = 2000  # of comments
_PROLOGUE = re.compile(rb"""#!|["']use """)


class Headers:
    def __init__(self, file: ParsedFile) -> None:
        self._file = file

    def signature(self, whole: Node, node: Node, end: int | None = None) -> str:
        """Return *whole* up to the body of *node*, less decorators and comments."""
        if end is None:
            body = node.child_by_field_name("body")
            end = body.start_byte if body else node.end_byte
        code = (child for child in whole.children if child.type not in ("decorator", "comment"))
        start = next(code, whole).start_byte
        comments = self._file.comments_between(start, min(end, start + _MAX_BYTES_CLEANED + 1))
        text = self._file.one_line(start, end, comments).rstrip(";, ")
        return text.replace(" , ", ", ") if comments else text

    def short_signature(self, whole: Node) -> str:
        return prose.shorten(self.signature(whole, whole), _MAX_VALUE_SHOWN)

    def doc(self, whole: Node, line: int) -> str:
        start, column = whole.start_byte, whole.start_point[1]
        if column > 200 or self._file.data[start - column : start].strip(b" \t,"):
            return ""
        beside = self._file.comments.beside(line) if end_line_of(whole) == line else ""
        return self._file.comments.above(line) or self._detached_doc(line) or beside

    def _detached_doc(self, line: int) -> str:
        """A `/** */` comment counts across a blank line, unless it heads the file."""
        lines = self._file.source.lines
        if line < 3 or lines.row(line - 1).strip() or line <= self._first_code_line:
            return ""
        return self._file.comments.above(line - 1) if line - 2 in self._doc_comment_ends else ""

    @cached_property
    def _doc_comment_ends(self) -> set[int]:
        text = self._file.source.lines.text
        return {b.last_line for b in self._file.comments.blocks if text.startswith("/**", b.start)}

    @cached_property
    def _first_code_line(self) -> int:
        for node in parts(self._file.root):
            if not _PROLOGUE.match(self._file.data, node.start_byte):
                return line_of(node)
        return 0
