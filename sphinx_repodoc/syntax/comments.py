"""Group a file's comments into blocks, and say which one belongs to a definition or the file."""

import re
import textwrap
from collections.abc import Container, Iterable
from typing import NamedTuple

from sphinx_repodoc.lines import Lines
from sphinx_repodoc.syntax import prose
from sphinx_repodoc.syntax.rules import ACKNOWLEDGED

_BLOCK_OPEN = re.compile(r"/\*[*!]*<?|<!--|\{[-#]|\(\*+|--\[\[|#\[\[|<#|=begin")
_BLOCK_CLOSE = re.compile(r"[\s*]*(?:\*/|-->|[-#]\}|\*\)|\]\]|#>|=end)\s*\Z")
_LINE_MARK = re.compile(r"^[ \t]*(?://+!?<?|#+:?|--+|;+|%+|!(?= )|::|(?i:@?rem)\b|dnl\b)", re.M)
# What may come above a file's leading comment.
_PREAMBLE = re.compile(
    r"(?:\s+|#!.*|#\s*pragma once|#\s*ifndef \w+\s+#\s*define \w+(?: 1)?[ \t]*\n"
    r"|<\?(?:xml|php).*|---|(?i:<!doctype).*|@echo off|['\"]use strict['\"];?)*+"
)


class Block(NamedTuple):
    start: int
    end: int
    first_line: int
    last_line: int


class Purpose(NamedTuple):
    summary: str = ""
    description: str = ""
    line: int = 0


class Comments:
    """The comments of one text, given as spans in order."""

    def __init__(self, lines: Lines, spans: Iterable[tuple[int, int]]) -> None:
        self._lines = lines
        self.blocks: list[Block] = []
        self._trailing: dict[int, Block] = {}
        for start, end in spans:
            self._add(start, end)
        self._ending_at = {block.last_line: block for block in self.blocks}

    def _add(self, start: int, end: int) -> None:
        text, lines = self._lines.text, self._lines
        block = Block(start, end, lines.line_of(start), lines.line_of(end - 1))
        previous = self.blocks[-1] if self.blocks else None
        line_start = lines.starts[block.first_line - 1]
        if previous and previous.end == start and previous.last_line == block.first_line:
            # Some lexers yield one comment in pieces.
            self.blocks[-1] = previous._replace(end=end, last_line=block.last_line)
        elif start - line_start > 200 or text[line_start:start].strip():
            self._trailing[block.first_line] = block
        elif (
            previous
            and previous.last_line + 1 == block.first_line
            and not text[previous.end : start].strip()
            and not _BLOCK_CLOSE.search(text, max(previous.start, previous.end - 5), previous.end)
            and not _BLOCK_OPEN.match(text, start)
        ):
            self.blocks[-1] = previous._replace(end=end, last_line=block.last_line)
        else:
            self.blocks.append(block)

    def text(self, block: Block) -> str:
        """Return a block's words, without the comment marks."""
        raw = self._lines.text[block.start : min(block.end, block.start + 4 * prose.MAX_DOC)]
        if opening := _BLOCK_OPEN.match(raw):
            body = re.sub(r"\*{4,}", "", raw[opening.end() :])
            first, _, rest = _BLOCK_CLOSE.sub("", body).partition("\n")
            rest = re.sub(r"(?m)^[ \t]*\*+(?!\S)", "", rest)
            return f"{first.strip()}\n{textwrap.dedent(rest)}".strip("\n")
        return textwrap.dedent(_LINE_MARK.sub("", raw)).strip("\n")

    def above(self, line: int) -> str:
        """Return the comment that ends right above *line*, unless it is a licence."""
        block = self._ending_at.get(line - 1)
        if block is None or self._lines.text[block.end : self._lines.starts[line - 1]].strip():
            return ""
        text = self.text(block)
        return "" if block.first_line < 30 and prose.is_licence(text) else prose.tidy(text)

    def beside(self, line: int) -> str:
        """Return the comment that follows the code on *line*."""
        block = self._trailing.get(line)
        return prose.tidy(self.text(block)) if block else ""

    def acknowledges(self, line: int) -> bool:
        """Tell whether the authors marked *line* for a checker to pass over."""
        if block := self._trailing.get(line):
            return bool(ACKNOWLEDGED.search(self._lines.text, block.start, block.end))
        block = self._ending_at.get(line - 1)
        return bool(block and re.search(r"NOLINTNEXTLINE|disable-next-line", self.text(block)))

    def acknowledges_any(self, first: int, last: int) -> bool:
        """The same for a statement of several lines."""
        return any(map(self.acknowledges, range(first, min(last, first + 20) + 1)))

    def purpose(self, definition_lines: Container[int] = ()) -> Purpose:
        """Return the file's leading comment, unless it belongs to the definition below it."""
        position = 0
        for block in self.blocks:
            if not _PREAMBLE.fullmatch(self._lines.text, position, max(position, block.start)):
                break
            position = block.end
            if block.last_line + 1 in definition_lines and block.first_line > 1:
                break
            summary, description = prose.purpose(self.text(block))
            if prose.states_purpose(description):
                return Purpose(summary, description, block.first_line)
        return Purpose()
