"""JavaScript's variables and blocks."""

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.exports import Exports
from sphinx_repodoc.languages.javascript.facts import ITERATED, VALUE, Typed
from sphinx_repodoc.languages.javascript.headers import Headers
from sphinx_repodoc.languages.javascript.loaders import is_import
from sphinx_repodoc.languages.javascript.patterns import Names, Patterns
from sphinx_repodoc.languages.javascript.symbols import Symbols
from sphinx_repodoc.languages.javascript.syntax import LITERAL_DEFINITIONS, unwrapped
from sphinx_repodoc.languages.javascript.values import JavaScriptValues
from sphinx_repodoc.model import Space, Use
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import has_word, parts
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Later, Local, Scope, keyed
from sphinx_repodoc.syntax.walk import Steps, block, fields


class Variables:
    def __init__(
        self,
        file: ParsedFile,
        draft: Draft,
        values: JavaScriptValues,
        headers: Headers,
        symbols: Symbols,
        exports: Exports,
        patterns: Patterns,
    ) -> None:
        self._file = file
        self._draft = draft
        self._values = values
        self._headers = headers
        self._symbols = symbols
        self._exports = exports
        self._patterns = patterns

    visit_statement_block = visit_switch_body = visit_for_statement = staticmethod(block)

    def visit_catch_clause(self, node: Node, scope: Scope) -> Steps:
        inner = Scope("block", scope)
        yield from self._patterns.bind(node.child_by_field_name("parameter"), None, inner)
        yield from fields(node, inner, "type", "body")

    def visit_for_in_statement(self, node: Node, scope: Scope) -> Steps:
        inner = Scope("block", scope)
        left, right = node.child_by_field_name("left"), node.child_by_field_name("right")

        def element() -> int:
            return self._draft.take_out(self._values.expression(right, scope), ITERATED)

        if node.child_by_field_name("kind"):
            binds_in = self._binding_scope(node, inner)
            yield from self._patterns.bind(
                left, element if has_word(node, "of") else None, binds_in
            )
        elif left:
            yield from self._patterns.assign(left, None, scope)
        yield from fields(node, scope, "right")
        yield from fields(node, inner, "body")

    @staticmethod
    def _binding_scope(declaration: Node, scope: Scope) -> Scope:
        """A `var` belongs to its whole function."""
        if has_word(declaration, "var"):
            return scope.enclosing("function", "namespace", "file") or scope
        return scope

    # Declarations.

    def visit_variable_declaration(self, node: Node, scope: Scope) -> Steps:
        binds_in = self._binding_scope(node, scope)
        kind = "constant" if has_word(node, "const") else "variable"
        for number, declarator in enumerate(parts(node)):
            name = declarator.child_by_field_name("name")
            if name is None:
                continue
            whole = declarator if number else self._symbols.whole(node)
            if name.type == "identifier":
                yield from self._variable(name, declarator, whole, kind, scope, binds_in)
                self._exports.publish(self._file.text(name), node, binds_in)
            else:
                yield from self._destructure(name, declarator, node, kind, scope, binds_in)
            yield from fields(declarator, scope, "type")

    visit_lexical_declaration = visit_using_declaration = visit_variable_declaration

    def _variable(
        self, name: Node, declarator: Node, whole: Node, kind: str, scope: Scope, binds_in: Scope
    ) -> Steps:
        key = self._file.text(name)
        value = declarator.child_by_field_name("value")
        held = self._held(key, declarator, scope, binds_in)
        literal = unwrapped(value)
        annotation = self._values.annotation(declarator, scope)
        self._values.expect(value, annotation)
        if key in binds_in.locals and binds_in.kind != "block" and kind == "variable":
            if value:
                self._values.note_assignment(name, value, scope)
        elif is_import(self._file, value):
            self._bind_import(name, held, binds_in)
        elif self._symbols.is_outermost(binds_in) or (literal and self._is_definition(literal)):
            index = self._symbols.add_assigned(name, whole, value, kind, scope)
            self._symbols.declare(index, binds_in, VALUE)
            if self._draft.symbols[index].kind == "class":
                self._symbols.declare(index, binds_in, Space.TYPE, weak=True)
            self._symbols.hold(index, held)
            if annotation and self._draft.symbols[index].kind == kind:
                self._draft.amend(index, detail=Typed.BY_ANNOTATION)
            scope = self._symbols.inside(index, value, scope)
        else:
            binds_in.bind(key, Local(held))
        if value:
            yield value, scope

    @staticmethod
    def _is_definition(literal: Node) -> bool:
        """Inside a function, only what can have members or be called is a symbol."""
        return literal.type in LITERAL_DEFINITIONS and literal.named_child_count > 0

    def _held(self, key: str, declarator: Node, scope: Scope, binds_in: Scope) -> Later:
        def held() -> int:
            if annotation := declarator.child_by_field_name("type"):
                return self._values.types.value(annotation, scope)
            value = declarator.child_by_field_name("value")
            later = self._values.assigned_to(key, binds_in)
            return self._values.agreed([(value, scope), *later] if value else later)

        return held

    def _bind_import(self, name: Node, value: Later, binds_in: Scope) -> None:
        for meaning in (VALUE, Space.TYPE):
            binds_in.bind(keyed(meaning, self._file.text(name)), Local(value, alias=True))
        self._draft.later(
            lambda: self._draft.mention_span(name.byte_range, value(), binds_in, Use.IMPORT)
        )

    def _destructure(
        self,
        pattern: Node,
        declarator: Node,
        statement: Node,
        kind: str,
        scope: Scope,
        binds_in: Scope,
    ) -> Steps:
        value = declarator.child_by_field_name("value")
        names: Names = []
        imports = is_import(self._file, value)
        held = self._held("", declarator, scope, binds_in)
        yield from self._patterns.take_apart(pattern, held, scope, names, imports)
        whole = self._symbols.whole(statement)
        signature = (
            self._headers.short_signature(whole) if self._symbols.is_outermost(binds_in) else ""
        )
        for name, part in names:
            if imports and part:
                self._bind_import(name, part, binds_in)
            elif self._symbols.is_outermost(binds_in):
                index = self._symbols.add(name, whole, kind, scope, signature=signature)
                self._symbols.declare(index, binds_in, VALUE)
                self._symbols.hold(index, part)
            else:
                binds_in.bind(self._file.text(name), Local(part))
            self._exports.publish(self._file.text(name), statement, binds_in)
        yield from fields(declarator, scope, "value")
