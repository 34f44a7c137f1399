"""What Markdown and reStructuredText share: nested headings, links and the choice of a summary."""

import re
from collections.abc import Iterable
from itertools import chain, pairwise, takewhile
from urllib.parse import unquote

from sphinx_repodoc.model import NONE, Form, Outline
from sphinx_repodoc.syntax import prose
from sphinx_repodoc.syntax.comments import Purpose
from sphinx_repodoc.syntax.paths import as_path
from sphinx_repodoc.syntax.sketch import Sketch
from sphinx_repodoc.syntax.source import LEGAL_TEXT, Source

Paragraph = tuple[str, int]
"""Its plain text and its line."""

_MAX_HEADING = 200
_OPENING = 8  # headings among which an introduction may stand
_INTRODUCTION = re.compile(r"\W*(?:about|summary|overview|intro|description|abstract|what)", re.I)
# An address, a template's placeholder or a pattern.
_NOT_IN_TREE = re.compile(r"^[A-Za-z][\w+.-]*:|://|^//|^www\.|[{}<>*$|\n]")
_LEGAL_HEADING = re.compile(r"\b(?:licen[cs](?:e|es|ing)|copyright)\b", re.IGNORECASE)
_LEGAL_WORDS = re.compile(
    r"hereby|terms and conditions|verbatim copies|\"as is\"|unencumbered|shall mean", re.IGNORECASE
)
_GOES_ON = re.compile(r"(?:and|or|but|which|that) ")
_ROLE = re.compile(r"[:{](?:doc|download)[:}]`(?:[^`<]*<([^`<>]+)>|([^`<]+))`")
_ENTRY = re.compile(r"^[ \t]*(?:[^<\n]*<([^<>\n]+)>|([^\s:].*?))[ \t]*$", re.MULTILINE)
FILE_DIRECTIVES = "include|literalinclude|image|figure"


class Document(Sketch):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._is_legal = source.hint == LEGAL_TEXT
        self._open: list[tuple[int, int]] = []  # the level and symbol of unfinished sections

    def heading(self, title: str, level: int, line: int, first_line: int) -> None:
        if not (title := prose.shorten(" ".join(title.split()), _MAX_HEADING)):
            return
        while self._open and self._open[-1][0] >= level:
            self.extend(self._open.pop()[1], first_line - 1)
        parent = self._open[-1][1] if self._open else NONE
        last = len(self.lines)
        index = self.define(title, "heading", line, parent, first_line=first_line, end_line=last)
        self._open.append((level, index))

    def link(self, match: re.Match[str]) -> None:
        """Add the link that the last group of *match* holds, unless it leaves the tree."""
        start, end = match.span(match.lastindex or 0)
        address = self.text[start:end]
        path, _, fragment = address.partition("#")
        path = unquote(path.partition("?")[0]).strip()
        if path and path.isprintable() and not _NOT_IN_TREE.search(address):
            self.refer(start, end, path, Form.LINK, unquote(fragment))

    def roles(self, prose_text: str) -> None:
        for match in _ROLE.finditer(prose_text):
            self.link(match)

    def toctree(self, start: int, end: int) -> None:
        for match in _ENTRY.finditer(self.text, start, end):
            if match[2] != "self" and not match[0].lstrip().startswith(("caption:", "---")):
                self.link(match)

    def code_span(self, start: int, end: int) -> None:
        """A bare file name in prose may be anyone's, so only one with a folder is tried."""
        if "/" in (word := self.text[start:end]) and (path := as_path(word)):
            self.refer(start, end, path, Form.GUESS)

    def finish(self, paragraphs: Iterable[Paragraph]) -> Outline:
        stops = (
            symbol.line
            for place, symbol in enumerate(self.symbols, 1)
            if _LEGAL_HEADING.search(symbol.name) or place == _OPENING
        )
        end = 0 if self._is_legal else next(stops, len(self.lines))
        early = takewhile(lambda paragraph: paragraph[1] <= end, paragraphs)
        return self.outline(first_purpose(filter(self._is_opening, early)))

    def _is_opening(self, paragraph: Paragraph) -> bool:
        """What stands deep in a document, or answers one question, does not sum it up."""
        above = [symbol.name for symbol in self.symbols[:_OPENING] if symbol.line < paragraph[1]]
        if len(above) < 2 or _INTRODUCTION.match(above[-1]):
            return True
        return len(above) == 2 and not above[-1].endswith("?")


def first_purpose(paragraphs: Iterable[Paragraph]) -> Purpose:
    pairs = pairwise(chain(paragraphs, [("", 0)] * 2))
    for ((text, line), (second, _)), (_, (third, _)) in pairwise(pairs):
        flat = " ".join(text.split())
        # The middle of the sentence may be set apart too.
        goes_on = _GOES_ON.match(second) or (_GOES_ON.match(third) and not second.endswith("."))
        is_fragment = flat[-1:].isalpha() and goes_on and "." not in flat
        if is_fragment or _LEGAL_WORDS.search(flat):
            break
        summary = prose.first_sentence(flat)
        if prose.is_licence(summary):
            if len(flat) > prose.MAX_SUMMARY:
                break
        elif len(re.findall(r"[^\W\d_]{2,}", flat)) > (1 if flat.isascii() else 0):
            description = summary if prose.is_licence(flat) else flat
            return Purpose(summary, prose.shorten(description, prose.MAX_DOC), line)
    return Purpose()


def blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """Replace spans, given in order, with spaces. Every offset and line stays."""
    pieces = []
    position = 0
    for start, end in spans:
        if start >= position:
            rows = text[start:end].split("\n")
            pieces += [text[position:start], "\n".join(" " * len(row) for row in rows)]
            position = end
    return "".join([*pieces, text[position:]])
