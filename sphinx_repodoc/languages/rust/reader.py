"""Read one Rust file: put the parts together, and say what the file is for."""

import re

from sphinx_repodoc.colours import INDEX
from sphinx_repodoc.languages.rust.attributes import Attributes
from sphinx_repodoc.languages.rust.imports import Imports
from sphinx_repodoc.languages.rust.items import Items
from sphinx_repodoc.languages.rust.macros import open_macros
from sphinx_repodoc.languages.rust.mentions import Mentions
from sphinx_repodoc.languages.rust.patterns import Patterns
from sphinx_repodoc.languages.rust.pyo3 import PyO3
from sphinx_repodoc.languages.rust.values import RustValues
from sphinx_repodoc.model import Op, Space, Use
from sphinx_repodoc.syntax.comments import Purpose
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.grammar import Grammar
from sphinx_repodoc.syntax.parsed import parse
from sphinx_repodoc.syntax.scopes import Scope
from sphinx_repodoc.syntax.source import Source
from sphinx_repodoc.syntax.typed import TypedReader


class RustReader(TypedReader):
    def __init__(self, source: Source, grammar: Grammar) -> None:
        opened = open_macros(source.lines.text.encode(), grammar)
        file = parse(source, grammar, opened.text)
        draft = Draft(file, "::")
        values = RustValues(file, draft)
        mentions = Mentions(file, draft, values)
        patterns = Patterns(file, draft, values)
        attributes = Attributes(file)
        pyo3 = PyO3(file, draft, values, attributes)
        imports = Imports(file, draft, values, pyo3)
        items = Items(file, draft, values, patterns, imports, attributes, pyo3)
        super().__init__(grammar, file, draft, values, (mentions, patterns, imports, items))
        for start, end in opened.blanked:
            self._link_blanked(start, end)

    def _link_blanked(self, start: int, end: int) -> None:
        """Link the name of a macro around items, which the parser never saw."""
        name = self.file.data[start:end].decode(errors="replace").removeprefix("r#")
        value = self.draft.intern(Op.NAME, name, detail=Space.MACRO)
        self.draft.mention_span((start, end), value, Scope("file"), Use.CALL)
        self.draft.spans.append((start, end, INDEX["fm"]))

    def purpose(self) -> Purpose:
        text = self.file.source.lines.text
        first = min((symbol.first_line for symbol in self.draft.symbols), default=len(text))
        for block in self.file.comments.blocks:
            inner = re.compile(r"^[ \t]*/[/*]!", re.M).search(text, block.start, block.end)
            if inner and block.first_line <= first:
                words = self.file.comments.text(block._replace(start=inner.start()))
                # A heading names the module, and badges say nothing; the text below them does.
                body = re.sub(r"\A(?:\s*(?:#+ |\[?!\[|\[[^]]*\]: |<).*\n)+", "", words)
                if stated := self.stated(body, self.file.source.lines.line_of(inner.start())):
                    return stated
        found = super().purpose()
        # `///` always belongs to the item below it.
        is_outer = found.line and re.match(r"\s*///(?!/)", self.file.source.lines.row(found.line))
        return Purpose() if is_outer else found
