"""Collect an outline from a text that has no syntax tree. Offsets count characters."""

from array import array
from typing import Any

from sphinx_repodoc.model import (
    NONE,
    Detail,
    Expression,
    Form,
    Import,
    Mention,
    Op,
    Outline,
    Symbol,
    Use,
)
from sphinx_repodoc.syntax.comments import Purpose
from sphinx_repodoc.syntax.lexing import comments_of, lexed_tokens
from sphinx_repodoc.syntax.source import Source

MAX_SYMBOLS = 2000
"""A file with more keys or headings than this is data."""


class Sketch:
    """Colours come from Pygments; the caller adds symbols and references."""

    def __init__(self, source: Source) -> None:
        self.lines = source.lines
        self.text = source.lines.text
        self.tokens = lexed_tokens(self.text, source.language)
        self.comments = comments_of(source, self.tokens)
        self.symbols: list[Symbol] = []
        self.imports: dict[tuple[str, Form], tuple[int, Import]] = {}
        self._expressions: dict[Expression, int] = {}
        self._mentions: dict[int, Mention] = {}
        self._problem = ""

    def define(self, name: str, kind: str, line: int, parent: int = NONE, **facts: Any) -> int:
        """Add a symbol and return its index, or NONE once there are too many."""
        if len(self.symbols) >= MAX_SYMBOLS:
            self._problem = f"Only the first {MAX_SYMBOLS:,} symbols are listed."
            return NONE
        qualname = name if parent == NONE else f"{self.symbols[parent].qualname}.{name}"
        facts = {"first_line": line, "end_line": line, **facts}
        self.symbols.append(Symbol(name, qualname, kind, line, parent=parent, **facts))
        return len(self.symbols) - 1

    def extend(self, index: int, end_line: int) -> None:
        if index != NONE:
            self.symbols[index] = self.symbols[index]._replace(end_line=end_line)

    def refer(self, start: int, end: int, path: str, form: Form, part: str = "") -> None:
        """Link a span to a file, or to its *part*. Each path is one import, at its first line."""
        found = Import(path, self.lines.line_of(start), form=form, deferred=True)
        number, first = self.imports.setdefault((path, form), (len(self.imports), found))
        if found.line < first.line:
            self.imports[path, form] = (number, found)
        self._mention(start, end, (int(Op.IMPORT), part, NONE, number, None), Use.IMPORT)

    def mention(
        self, start: int, end: int, name: str, use: int = Use.READ, detail: Detail = None
    ) -> None:
        """Link a span to a symbol, by name."""
        self._mention(start, end, (int(Op.NAME), name, NONE, NONE, detail), use)

    def _mention(self, start: int, end: int, expression: Expression, use: int) -> None:
        index = self._expressions.setdefault(expression, len(self._expressions))
        self._mentions.setdefault(start, (start, end, index, NONE, use))

    def outline(self, purpose: Purpose | None = None) -> Outline:
        """Without a *purpose*, that of the leading comment is taken."""
        starts = {symbol.first_line for symbol in self.symbols if symbol.kind != "key"}
        summary, description, line = purpose or self.comments.purpose(starts)
        # Imports are listed in the order of their lines.
        imports = sorted(self.imports.values(), key=lambda item: (item[1].line, item[0]))
        places = {number: place for place, (number, _) in enumerate(imports)}
        expressions = tuple(
            (op, name, base, places.get(number, NONE), detail)
            for op, name, base, number, detail in self._expressions
        )
        return Outline(
            summary=summary,
            description=description,
            summary_line=line,
            symbols=tuple(self.symbols),
            imports=tuple(found for _, found in imports),
            expressions=expressions,
            mentions=self._flat_mentions(),
            tokens=self.tokens,
            problem=self._problem,
        )

    def _flat_mentions(self) -> "array[int]":
        owners = [NONE] * (len(self.lines) + 2 if self._mentions else 0)
        for index, symbol in enumerate(self.symbols if owners else ()):
            first, last = symbol.first_line, symbol.end_line
            owners[first : last + 1] = [index] * (last + 1 - first)
        flat = array("i")
        for start, end, expression, _, use in sorted(self._mentions.values()):
            flat.extend((start, end, expression, owners[self.lines.line_of(start)], use))
        return flat
