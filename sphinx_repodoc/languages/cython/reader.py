"""Read Cython with Python's reader, and add what the respelling set aside."""

from tree_sitter import Node

from sphinx_repodoc.colours import INDEX
from sphinx_repodoc.languages.cython.facts import DECLARES, Brought, Extern, Level
from sphinx_repodoc.languages.cython.respelling import Block, Respelled
from sphinx_repodoc.languages.cython.symbols import (
    Outside,
    Symbols,
    level_of,
    without_continuations,
)
from sphinx_repodoc.languages.cython.values import CythonValues
from sphinx_repodoc.languages.python.reader import PythonReader
from sphinx_repodoc.model import NONE, Flag, Use
from sphinx_repodoc.syntax import prose
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.grammar import Grammar
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Scope
from sphinx_repodoc.syntax.source import Source
from sphinx_repodoc.syntax.walk import Steps, Visits, children, fields


class CythonReader(PythonReader):
    values: CythonValues
    replaces_namesakes = False  # a declaration may come before, or beside

    def __init__(self, source: Source, grammar: Grammar) -> None:
        self._respelled = Respelled(source.lines.text.encode())
        canvas = self._respelled.canvas
        super().__init__(source, grammar, bytes(canvas.data))
        self._symbols = Symbols(self.file, self.draft, self.values, self.assignments)
        # What was written over the author's words gives no colour.
        self.draft.spans = [
            (start, end, colour)
            for start, end, colour in self.draft.spans
            if colour == INDEX["s"] or canvas.data[start:end] == self.file.data[start:end]
        ] + canvas.colours

    def _make_values(self, file: ParsedFile, draft: Draft) -> CythonValues:
        return CythonValues(file, draft, self._respelled.casts)

    # What became Python's own.

    def _class(self, node: Node, whole: Node, scope: Scope) -> Steps:
        index, block = len(self.draft.symbols), self._respelled.blocks.get(node.start_byte)
        steps = super()._class(node, whole, scope)
        # The first step defines the class, which its body must know to be an extension type.
        first = next(steps, None)
        if block and block.name:
            self.draft.amend(index, detail=Level.BOTH)
            if self.file.source.hint == DECLARES or "extern" in block.modifiers:
                self.draft.add_flags(index, Flag.DECLARATION)
                span = (block.name.start, block.name.end)
                self.draft.mention_span(span, self.draft.symbol_value(index), scope, Use.DECLARE)
        outside, self._symbols.outside = self._symbols.outside, None
        yield from [first] if first else ()
        yield from steps
        self._symbols.outside = outside

    def _function(self, node: Node, whole: Node, scope: Scope, decorators: list[str]) -> Steps:
        index, head = len(self.draft.symbols), self._respelled.functions.get(node.start_byte)
        outside, self._symbols.outside = self._symbols.outside, None
        yield from super()._function(node, whole, scope, decorators)
        self._symbols.outside = outside
        if head and head.modifiers:
            self.draft.amend(index, detail=level_of(head.modifiers))
            self.values.mention_names(head.result.mentioned, Scope("block", scope, index))
            if head.result.name:
                result = self.values.instance_of(head.result, scope)
                self.draft.later(lambda: self.draft.amend(index, value=result))

    def _parameters(
        self, node: Node, outer: Scope, inner: Scope, receiver: int = NONE, on_class: bool = False
    ) -> Steps:
        level = self.draft.symbols[receiver].detail if receiver != NONE else None
        # The methods of a C++ class have no parameter for their object.
        receiver = receiver if level in (None, Level.BOTH) else NONE
        yield from super()._parameters(node, outer, inner, receiver, on_class)
        if level:
            # Its fields are declared, so no assignment makes one.
            self.assignments.set_self(inner, "", NONE)
        self._type_parameters(node, outer, inner)

    def _type_parameters(self, node: Node, outer: Scope, inner: Scope) -> None:
        head = self._respelled.functions.get(node.start_byte)
        for one in head.parameters if head else ():
            names = (*one.type.mentioned, *one.mentioned)
            self.values.mention_names(names, Scope("block", outer, inner.symbol))
            if one.name:
                self.values.declare_local(one.name.text, one.type, inner, None)

    def _header(self, node: Node, end: int) -> str:
        comments = self.file.comments_between(node.start_byte, end)
        return without_continuations(self.file.one_line(node.start_byte, end, comments))

    def _holds_tests(self, scope: Scope) -> bool:
        return False

    def visit_import_statement(self, node: Node, scope: Scope) -> None:
        first = len(self.draft.imports)
        super().visit_import_statement(node, scope)
        self._mark_cimports(node, first)

    def visit_import_from_statement(self, node: Node, scope: Scope) -> None:
        first = len(self.draft.imports)
        super().visit_import_from_statement(node, scope)
        self._mark_cimports(node, first)

    def _mark_cimports(self, node: Node, first: int) -> None:
        if node.start_byte in self._respelled.cimports:
            added = self.draft.imports[first:]
            self.draft.imports[first:] = [one._replace(detail=Brought.CIMPORT) for one in added]

    # What only stands in for a declaration or a block.

    def visit_expression_statement(self, node: Node, scope: Scope) -> Visits:
        start = node.start_byte
        if found := self._respelled.declarations.get(start):
            self._symbols.add_declaration(found, node, scope)
            if (block := self._respelled.blocks.get(start)) and block.name:
                self._symbols.add_block(block, block.name, start, scope, flags=Flag.DECLARATION)
        return children(node, scope)

    def visit_if_statement(self, node: Node, scope: Scope) -> Visits:
        block = self._respelled.blocks.get(node.start_byte)
        body = node.child_by_field_name("consequence")
        if block is None or body is None:
            return super().visit_if_statement(node, scope)
        if block.kind == "property":
            return self._property(block, node, body, scope)
        if block.kind == "method":
            inner = Scope("function", scope, self._define(block, node, body, scope).symbol)
            self._type_parameters(node, scope, inner)
            return children(body, inner)
        return self._c_block(block, node, body, scope)

    def _define(self, block: Block, node: Node, body: Node, scope: Scope, flags: int = 0) -> Scope:
        if block.name is None:
            return scope
        if docstring := self._docstring_node(body):
            self.draft.colour(docstring, "sd")
        return self._symbols.add_block(
            block,
            block.name,
            node.start_byte,
            scope,
            end_line=max(self._last_code_line(node), self._last_declared_line(body)),
            doc=prose.shorten(self._docstring(body), prose.MAX_DOC),
            flags=flags,
        )

    def _last_declared_line(self, body: Node) -> int:
        """A declaration's later lines are blank to the parser."""
        code = [child for child in body.named_children if child.type != "comment"]
        found = self._respelled.declarations.get(code[-1].start_byte) if code else None
        return self._symbols.line_of(found.line.words[-1].start) if found else 0

    def _c_block(self, block: Block, node: Node, body: Node, scope: Scope) -> Steps:
        symbols, inner = self._symbols, scope
        before = symbols.outside, symbols.enum
        if block.kind == "extern":
            header = symbols.add_import(block.name, Brought.HEADER, scope) if block.name else ""
            symbols.outside = Outside(header, block.c_name)
        elif block.kind != "cdef":
            inner = self._define(block, node, body, scope)
            detail = self.draft.symbols[inner.symbol].detail if inner is not scope else None
            is_open = block.kind == "enum" and "class" not in block.modifiers
            if isinstance(detail, Extern) and not is_open:
                symbols.outside = Outside(detail.header, detail.name, is_type=True)
            symbols.enum = (block, scope) if block.kind == "enum" else None
        yield from children(body, inner)
        symbols.outside, symbols.enum = before

    def _property(self, block: Block, node: Node, body: Node, scope: Scope) -> Steps:
        """Its `__get__` and `__set__` are parts of one symbol."""
        index = self._define(block, node, body, scope, Flag.PROPERTY).symbol
        self.draft.amend(index, detail=None)
        for child in body.named_children:
            accessor = child.child_by_field_name("definition") or child
            if accessor.type == "function_definition":
                inner = Scope("function", scope, index)
                yield from self._parameters(accessor, scope, inner, scope.symbol)
                yield from fields(accessor, inner, "body")
