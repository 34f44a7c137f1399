"""JavaScript's variables, patterns and blocks."""

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.facts import INDEXED, VALUE
from sphinx_repodoc.languages.javascript.symbols import Symbols
from sphinx_repodoc.languages.javascript.syntax import (
    LITERAL_DEFINITIONS,
    has_word,
    literal_text,
    parts,
    unwrapped,
)
from sphinx_repodoc.model import DATA_KINDS, NONE, Op, Space, Use
from sphinx_repodoc.syntax.reader import Steps, Visits
from sphinx_repodoc.syntax.scopes import Later, Local, Scope, keyed

Names = list[tuple[Node, Later | None]]

_MAX_PATTERN_DEPTH = 8


class Variables(Symbols):
    def is_import(self, node: Node | None) -> bool:
        """Tell whether *node* is a module, or a part of one, that a call brings in."""
        raise NotImplementedError

    def visit_statement_block(self, node: Node, scope: Scope) -> Visits:
        return self.children(node, Scope("block", scope))

    visit_switch_body = visit_for_statement = visit_statement_block

    def visit_catch_clause(self, node: Node, scope: Scope) -> Steps:
        inner = Scope("block", scope)
        yield from self.bind_pattern(node.child_by_field_name("parameter"), None, inner)
        yield from self.fields(node, inner, "type", "body")

    def visit_for_in_statement(self, node: Node, scope: Scope) -> Steps:
        inner = Scope("block", scope)
        left, right = node.child_by_field_name("left"), node.child_by_field_name("right")

        def element() -> int:
            return self.take_out(self.expression(right, scope), INDEXED)

        if node.child_by_field_name("kind"):
            home = self._home(node, inner)
            yield from self.bind_pattern(left, element if has_word(node, "of") else None, home)
        elif left:
            yield from self.assign_pattern(left, None, scope)
        yield from self.fields(node, scope, "right")
        yield from self.fields(node, inner, "body")

    @staticmethod
    def _home(declaration: Node, scope: Scope) -> Scope:
        """A `var` belongs to its whole function."""
        if has_word(declaration, "var"):
            return scope.enclosing("function", "namespace", "file") or scope
        return scope

    # Declarations.

    def visit_variable_declaration(self, node: Node, scope: Scope) -> Steps:
        home = self._home(node, scope)
        kind = "constant" if has_word(node, "const") else "variable"
        for number, declarator in enumerate(parts(node)):
            name = declarator.child_by_field_name("name")
            if name is None:
                continue
            whole = declarator if number else self.whole(node)
            if name.type == "identifier":
                yield from self._variable(name, declarator, whole, kind, scope, home)
                self.publish(self.text(name), node, home)
            else:
                yield from self._destructure(name, declarator, node, kind, scope, home)
            yield from self.fields(declarator, scope, "type")

    visit_lexical_declaration = visit_using_declaration = visit_variable_declaration

    def _variable(
        self, name: Node, declarator: Node, whole: Node, kind: str, scope: Scope, home: Scope
    ) -> Steps:
        key = self.text(name)
        value = declarator.child_by_field_name("value")
        held = self._held(key, declarator, scope, home)
        literal = unwrapped(value)
        if key in home.locals and home.kind != "block" and kind == "variable":
            if value:
                self.assignments.append((name, value, scope))
        elif self.is_import(value):
            self._bind_import(name, held, home)
        elif home in self.outermost or (literal and self._is_definition(literal)):
            index = self.add_assigned(name, whole, value, kind, scope)
            self.declare(index, home, VALUE)
            if self.symbols[index].kind == "class":
                self.declare(index, home, Space.TYPE, weak=True)
            self.hold(index, held)
            scope = self.inside(index, value, scope)
        else:
            home.bind(key, Local(held))
        if value:
            yield value, scope

    @staticmethod
    def _is_definition(literal: Node) -> bool:
        """Inside a function, only what can have members or be called is a symbol."""
        return literal.type in LITERAL_DEFINITIONS and literal.named_child_count > 0

    def _held(self, key: str, declarator: Node, scope: Scope, home: Scope) -> Later:
        def held() -> int:
            if annotation := declarator.child_by_field_name("type"):
                return self.annotated(annotation, scope)
            value = declarator.child_by_field_name("value")
            later = self.reassigned.get(id(home.locals.get(key)), [])
            return self.agreed([(value, scope), *later] if value else later)

        return held

    def hold(self, index: int, held: Later | None) -> None:
        def hold() -> None:
            if held and (value := held()) != self.symbol_value(index):
                self.amend(index, value=value)

        if self.symbols[index].kind in DATA_KINDS:
            self.later(hold)

    def _bind_import(self, name: Node, value: Later, home: Scope) -> None:
        for meaning in (VALUE, Space.TYPE):
            home.bind(keyed(meaning, self.text(name)), Local(value, alias=True))
        self.later(lambda: self.mention_span(name.byte_range, value(), home, Use.IMPORT))

    def _destructure(
        self, pattern: Node, declarator: Node, statement: Node, kind: str, scope: Scope, home: Scope
    ) -> Steps:
        value = declarator.child_by_field_name("value")
        names: Names = []
        is_import = self.is_import(value)
        held = self._held("", declarator, scope, home)
        yield from self._take_apart(pattern, held, scope, names, is_import)
        whole = self.whole(statement)
        signature = self.short_header(whole) if home in self.outermost else ""
        for name, part in names:
            if is_import and part:
                self._bind_import(name, part, home)
            elif home in self.outermost:
                index = self.add_symbol(name, whole, kind, scope, signature=signature)
                self.declare(index, home, VALUE)
                self.hold(index, part)
            else:
                home.bind(self.text(name), Local(part))
            self.publish(self.text(name), statement, home)
        yield from self.fields(declarator, scope, "value")

    # Patterns.

    def bind_pattern(self, pattern: Node | None, value: Later | None, scope: Scope) -> Steps:
        names: Names = []
        if pattern:
            yield from self._take_apart(pattern, value, scope, names)
        for name, part in names:
            scope.bind(self.text(name), Local(part))

    def assign_pattern(self, pattern: Node, value: Node | None, scope: Scope) -> Steps:
        """Note that the names in *pattern*, which exist already, get a new value."""
        names: Names = []
        yield from self._take_apart(pattern, None, scope, names)
        for name, _ in names:
            self.assignments.append((name, value if name == pattern else None, scope))
            yield name, scope

    def _take_apart(
        self, pattern: Node, value: Later | None, scope: Scope, names: Names, imports: bool = False
    ) -> Steps:
        """Add the names that *pattern* binds to *names*, and yield the code inside it."""
        pending = [(pattern, value, 0)]
        while pending:
            node, value, depth = pending.pop()
            value = value if depth < _MAX_PATTERN_DEPTH else None
            field = node.child_by_field_name
            match node.type:
                case "identifier":
                    names.append((node, value))
                case "shorthand_property_identifier_pattern":
                    names.append((node, self._part(node, value, scope, imports)))
                case "pair_pattern" if (key := field("key")) and (inner := field("value")):
                    pending.append((inner, self._part(key, value, scope, imports), depth + 1))
                    yield key, scope
                case "assignment_pattern" | "object_assignment_pattern" if left := field("left"):
                    pending.append((left, value, depth))
                    yield from self.fields(node, scope, "right")
                case "object_pattern":
                    pending += [(child, value, depth) for child in reversed(parts(node))]
                case "array_pattern" | "rest_pattern":
                    pending += [(child, None, depth) for child in reversed(parts(node))]
                case _:
                    yield node, scope

    def _part(self, key: Node, owner: Later | None, scope: Scope, imports: bool) -> Later | None:
        if owner is None or key.type == "computed_property_name":
            return None
        name = literal_text(key) or self.text(key)

        def part() -> int:
            return self.intern(Op.MEMBER, name, owner()) if name else NONE

        use = Use.IMPORT if imports else Use.READ
        self.later(lambda: self.mention_span(key.byte_range, part(), scope, use))
        return part
