"""Group a file's comments into blocks, and say which one belongs to a definition or the file."""

import re
import textwrap
from collections.abc import Container, Iterable
from itertools import takewhile
from typing import NamedTuple

from sphinx_repodoc.lines import Lines
from sphinx_repodoc.syntax import prose

_BLOCK_OPEN = re.compile(r"/\*[*!]*<?|<!--|\{[-#]|\(\*+|--\[\[|#\[\[|<#|=begin")
_BLOCK_CLOSE = re.compile(r"[\s*]*(?:\*/|-->|[-#]\}|\*\)|\]\]|#>|=end)\s*\Z")
_LINE_MARK = re.compile(r"^[ \t]*(?://+!?<?|#+:?|--+|;+|%+|!(?= )|::|(?i:@?rem)\b|dnl\b)", re.M)
# Doxygen's marks for a comment on what comes before it.
_LOOKS_BACK = re.compile(r"/(?:/[/!]|\*[*!])<(?![a-z]+>)")
# What may come above a file's leading comment.
_PREAMBLE = re.compile(
    r"(?:\s+|#!.*|#\s*pragma once|#\s*ifndef \w+\s+#\s*define \w+(?: 1)?[ \t]*\n"
    r"|<\?(?:xml|php).*|---|(?i:<!doctype).*|@echo off|['\"]use strict['\"];?)*+"
)
_FOR_NEXT_LINE = re.compile(r"NOLINTNEXTLINE|disable-next-line|nosemgrep|shellcheck disable")
_DIRECTIVE_BELOW = re.compile(r"\s?[ \t]*#[ \t]*(?:if |ifdef|define|undef|pragma (?!once))")
# Capitals between two rules head a part of the file.
_HEADING = re.compile(r"[-=/*# ]{6,}+[A-Z][A-Z\d &]*+[-=/*#]{4,}+\s*")
_OPENING_LINES = 40
_NAMES_THE_FILE = re.compile(r"\s*This (?:file|script|program|module|header) (?!is\b|was\b)\w+s\b")
_GAP = re.compile(r"[^\n]*\n[ \t]*\n")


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
        self._looking_back = {
            block.first_line: block
            for block in self.blocks
            if _LOOKS_BACK.match(lines.text, block.start)
        }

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
            and (_LOOKS_BACK.match(text, start) or not _LOOKS_BACK.match(text, previous.start))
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
        """Return the comment that ends right above *line*, unless it is about something else."""
        block = self._ending_at.get(line - 1)
        if block is None or self._lines.text[block.end : self._lines.starts[line - 1]].strip():
            return ""
        text = self.text(block)
        is_files = (block.first_line < 30 and prose.is_licence(text)) or prose.is_about_file(text)
        is_heading = _HEADING.fullmatch(self._lines.text, block.start, block.end)
        is_others = is_files or is_heading or block.first_line in self._looking_back
        return "" if is_others else prose.tidy(text)

    def beside(self, line: int) -> str:
        """Return the comment that follows the code on *line*, or points back at it from below."""
        block = self._trailing.get(line) or self._looking_back.get(line + 1)
        return prose.tidy(self.text(block)) if block else ""

    def for_checkers(self, first: int, last: int) -> str:
        """Return the comments in which a statement's lines may be marked for a checker."""
        above = self._ending_at.get(first - 1)
        beside = map(self._trailing.get, range(first, min(last, first + 20) + 1))
        texts = [self._lines.text[block.start : block.end] for block in beside if block]
        if above and _FOR_NEXT_LINE.search(row := self._lines.row(above.last_line)):
            texts.append(row)
        return "\n".join(texts)

    def purpose(self, definition_lines: Container[int] = ()) -> Purpose:
        """Return the file's leading comment, unless it belongs to the definition below it."""
        position = 0
        for block in self.blocks:
            if not _PREAMBLE.fullmatch(self._lines.text, position, max(position, block.start)):
                break
            position = block.end
            text = self.text(block)
            is_attached = block.first_line > 1 and (
                block.last_line + 1 in definition_lines
                or _DIRECTIVE_BELOW.match(self._lines.text, block.end)
            )
            if is_attached and not prose.is_about_file(text):
                break
            summary, description = prose.purpose(text)
            if prose.states_purpose(summary) and not prose.is_code(description):
                return Purpose(summary, description, block.first_line)
        return self._stated_later()

    def _stated_later(self) -> Purpose:
        """Below a few imports or settings, take a comment that stands alone and names the file."""
        text, starts = self._lines.text, self._lines.starts
        for block in takewhile(lambda block: block.first_line <= _OPENING_LINES, self.blocks):
            if block.start == starts[block.first_line - 1] and _GAP.match(text, block.end - 1):
                comment = self.text(block)
                if _NAMES_THE_FILE.match(comment) and (found := prose.purpose(comment))[0]:
                    return Purpose(*found, block.first_line)
        return Purpose()
