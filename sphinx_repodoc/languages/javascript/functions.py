"""JavaScript's functions: their parameters, their `this` and what they return."""

from collections.abc import Iterable
from functools import partial

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.exports import Exports
from sphinx_repodoc.languages.javascript.facts import AWAITED, VALUE
from sphinx_repodoc.languages.javascript.headers import Headers
from sphinx_repodoc.languages.javascript.members import Members, Owner
from sphinx_repodoc.languages.javascript.patterns import Patterns
from sphinx_repodoc.languages.javascript.symbols import Symbols
from sphinx_repodoc.languages.javascript.syntax import unwrapped
from sphinx_repodoc.languages.javascript.values import JavaScriptValues
from sphinx_repodoc.model import NONE, Container, Declares, Flag, Op, Space
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import first_part, has_word, parts
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Later, Local, Scope
from sphinx_repodoc.syntax.walk import Steps, Visits, children, fields


class Functions:
    def __init__(
        self,
        file: ParsedFile,
        draft: Draft,
        values: JavaScriptValues,
        headers: Headers,
        symbols: Symbols,
        members: Members,
        exports: Exports,
        patterns: Patterns,
    ) -> None:
        self._file = file
        self._draft = draft
        self._values = values
        self._headers = headers
        self._symbols = symbols
        self._members = members
        self._exports = exports
        self._patterns = patterns
        self._constructors: dict[Scope, int] = {}  # the type that each makes
        self._module_bodies: set[int] = set()  # ids of nodes
        self._factories: set[Scope] = set()  # those whose `return` may yet give them members
        self._results: dict[Scope, Later] = {}  # the type that each must return
        self._returned: dict[Scope, list[tuple[Node | None, Scope]]] = {}

    def add_module_bodies(self, functions: Iterable[Node]) -> None:
        """Say that some functions only wrap the file's code."""
        self._module_bodies.update(function.id for function in functions)

    def constructed_in(self, scope: Scope) -> int:
        """Return the type that ``this.x = ...`` adds a field to in *scope*, or NONE."""
        function = scope.enclosing("function")
        return self._constructors.get(function, NONE) if function else NONE

    def visit_function_declaration(self, node: Node, scope: Scope) -> Visits:
        name = node.child_by_field_name("name")
        if name is None:
            return self.enter(node, scope, NONE)
        whole = self._symbols.whole(node)
        is_stub = node.type == "function_signature"
        flags = Flag.DECLARATION if is_stub else 0
        signature = self._headers.signature(whole, node)
        index = self._symbols.add(name, whole, "function", scope, signature=signature, flags=flags)
        self._symbols.declare(index, scope, VALUE, weak=is_stub)
        self._exports.publish(self._file.text(name), node, scope)
        return self.enter(node, scope, index)

    visit_generator_function_declaration = visit_function_declaration
    visit_function_signature = visit_function_declaration

    def visit_function_expression(self, node: Node, scope: Scope) -> Visits:
        index = self._values.symbol_of(node)
        if name := node.child_by_field_name("name"):
            if index == NONE:
                signature = self._headers.signature(node, node)
                index = self._symbols.add(
                    name, node, "function", scope, signature=signature, flags=Flag.LOCAL
                )
                self._values.set_symbol(node, index)
            # Only the function itself sees this name.
            scope = Scope("block", scope)
            scope.bind(
                self._file.text(name), Local(lambda: self._draft.symbol_value(index), alias=True)
            )
        return self.enter(node, scope, index)

    visit_generator_function = visit_arrow_function = visit_function_expression

    def visit_function_type(self, node: Node, scope: Scope) -> Steps:
        inner = Scope("block", scope)
        yield from fields(node, inner, "type_parameters")
        yield from self._parameters(node, inner)
        yield from fields(node, inner, "return_type", "type")

    visit_constructor_type = visit_call_signature = visit_function_type
    visit_construct_signature = visit_method_signature = visit_function_type

    def enter(self, node: Node, scope: Scope, index: int, builds: int = NONE) -> Steps:
        """Visit a function whose symbol is *index*, and which constructs the type *builds*."""
        inner = Scope("function", scope, index if index != NONE else None)
        if node.id in self._module_bodies:
            self._symbols.add_outermost(inner)
        if node.type != "arrow_function":
            self._set_this(node, inner, index, builds)
        yield from self.type_parameters(node, inner, index)
        yield from self._parameters(node, inner)
        yield from fields(node, inner, "return_type")
        self._note_signature(node, inner, index if builds == NONE else builds)
        body = node.child_by_field_name("body")
        if index != NONE and inner not in self._constructors and inner not in self._results:
            self._factories.add(inner)
        if body and body.type == "statement_block":
            yield from children(body, inner)
        elif body:
            self._returned[inner] = [(body, inner)]
            self._note_result(body, inner)
            yield body, inner
        if index != NONE and not has_word(node, "*"):
            self._draft.later(lambda: self._draft.amend(index, value=self._result(node, inner)))

    def _note_signature(self, node: Node, inner: Scope, index: int) -> None:
        """Say what callers must pass, and what the function's own `return` must give."""
        draft, types = self._draft, self._values.types
        draft.declare(
            index, Declares.PARAMETERS, lambda: draft.shape(types.parameters(node, inner))
        )
        if annotation := node.child_by_field_name("return_type"):
            self._results[inner] = lambda: draft.take_out(types.value(annotation, inner), AWAITED)
        elif kind := self._values.expected(node):
            self._results[inner] = lambda: draft.intern(Op.CALL, base=kind())

    def _set_this(self, node: Node, inner: Scope, index: int, builds: int) -> None:
        receiver = self._values.receiver_of(node)
        # By convention, a function with a capital is called with `new`.
        if index != NONE and node.type != "method_definition":
            symbol = self._draft.symbols[index]
            if symbol.name[:1].isupper() and not symbol.flags & Flag.TEST:
                builds = index
        if builds != NONE:
            self._constructors[inner] = builds
            self._values.set_this(
                inner, lambda: self._values.instance(self._draft.symbol_value(builds))
            )
        else:
            self._values.set_this(inner, receiver)

    def _parameters(self, node: Node, inner: Scope) -> Steps:
        lone = node.child_by_field_name("parameter")
        kind, place = self._values.expected(node), 0
        for parameter in [lone] if lone else parts(node.child_by_field_name("parameters")):
            pattern = parameter.child_by_field_name("pattern")
            value = self._values.annotation(parameter, inner)
            default = parameter.child_by_field_name("value")
            self._values.expect(default, value)
            if pattern and pattern.type == "this":
                self._values.set_this(inner, value)
            else:
                value = value or (kind and partial(self._passed, kind, place))
                # In TypeScript a default decides the type.
                value = value or self._values.valued(default, inner)
                if pattern and pattern.type == "rest_pattern":
                    pattern = first_part(pattern) or pattern
                    value = self._values.annotation(parameter, inner)
                yield from self._patterns.bind(pattern or parameter, value, inner)
                place += 1
            if pattern:
                yield from fields(parameter, inner, "decorator", "type", "value")

    def _passed(self, kind: Later, place: int) -> int:
        return self._draft.parameter(kind(), place)

    def visit_return_statement(self, node: Node, scope: Scope) -> Visits:
        if function := scope.enclosing("function"):
            self._note_result(first_part(node), function)
            self._returned.setdefault(function, []).extend((part, scope) for part in parts(node))
        return children(node, scope)

    def _note_result(self, value: Node | None, function: Scope) -> None:
        """The first object that a function returns counts as an instance of it."""
        self._values.expect(value, self._results.get(function))
        literal = unwrapped(value)
        if literal and literal.type == "object" and function in self._factories:
            self._factories.remove(function)
            self._members.set_owner(literal, Owner(function.symbol, Space.INSTANCE))
            made = self._values.instance(self._draft.symbol_value(function.symbol))
            self._values.set_value(literal, made)

    def _result(self, node: Node, inner: Scope) -> int:
        if annotation := node.child_by_field_name("return_type"):
            return self._values.types.value(annotation, inner)
        returned = self._returned.get(inner, [])
        kinds = {part.type if (part := unwrapped(value)) else "" for value, _ in returned}
        if kinds == {"this"} and node.type != "arrow_function":
            value = self._draft.intern(Op.RECEIVER)
        else:
            value = self._values.agreed(returned)
        return self._draft.put_in(value, Container.PROMISE) if has_word(node, "async") else value

    # Names that types bind.

    def type_parameters(self, node: Node, scope: Scope, index: int, are_own: bool = True) -> Steps:
        """Bind the type parameters of the symbol *index*, or else of a call signature in it."""
        draft, types = self._draft, self._values.types

        def variable(item: Node) -> int:
            constraint = item.child_by_field_name("constraint")
            bound = types.value(first_part(constraint), scope) if constraint else NONE
            name = self._file.part_text(item, "name") + ("" if are_own else "()")
            return draft.intern(Op.VARIABLE, name, draft.symbol_value(index), bound)

        items = parts(node.child_by_field_name("type_parameters"))
        for item in items:
            name = self._file.part_text(item, "name")
            scope.bind((Space.TYPE, name), Local(partial(variable, item)))
        if items and are_own:
            draft.declare(index, Declares.VARIABLES, lambda: draft.in_order(map(variable, items)))
        return ((part, scope) for item in items for part in parts(item)[1:])

    def visit_type_parameter(self, node: Node, scope: Scope) -> Visits:
        names = parts(node)
        if names:
            scope.bind((Space.TYPE, self._file.text(names[0])), Local())
        return [(part, scope) for part in names[1:]]

    visit_infer_type = visit_mapped_type_clause = visit_type_parameter

    def visit_conditional_type(self, node: Node, scope: Scope) -> Steps:
        yield from fields(node, scope, "left")
        yield from fields(node, Scope("block", scope), "right", "consequence")
        yield from fields(node, scope, "alternative")

    def visit_index_signature(self, node: Node, scope: Scope) -> Visits:
        inner = Scope("block", scope)
        return [(part, inner) for part in parts(node) if part.type != "identifier"]

    def visit_required_parameter(self, node: Node, scope: Scope) -> Visits:
        """Reached only as a tuple's element, whose label names nothing."""
        return fields(node, scope, "type")

    visit_optional_parameter = visit_required_parameter
