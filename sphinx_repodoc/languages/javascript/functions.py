"""JavaScript's functions: their parameters, their `this` and what they return."""

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.facts import VALUE
from sphinx_repodoc.languages.javascript.syntax import has_word, parts, unwrapped
from sphinx_repodoc.languages.javascript.variables import Variables
from sphinx_repodoc.model import NONE, Container, Flag, Op, Space
from sphinx_repodoc.syntax.grammar import Grammar
from sphinx_repodoc.syntax.reader import Steps, Visits
from sphinx_repodoc.syntax.scopes import Later, Local, Scope
from sphinx_repodoc.syntax.source import Source


class Functions(Variables):
    def __init__(self, source: Source, grammar: Grammar, parsed: bytes | None = None) -> None:
        super().__init__(source, grammar, parsed)
        self.constructors: dict[Scope, int] = {}  # the type that `this.x = ...` adds a field to
        self.module_bodies: set[int] = set()  # ids of functions that only wrap a file's code
        self._returned: dict[Scope, list[tuple[Node | None, Scope]]] = {}

    def visit_function_declaration(self, node: Node, scope: Scope) -> Visits:
        name = node.child_by_field_name("name")
        if name is None:
            return self.function(node, scope, NONE)
        whole = self.whole(node)
        is_stub = node.type == "function_signature"
        flags = Flag.DECLARATION if is_stub else 0
        signature = self.header(whole, node)
        index = self.add_symbol(name, whole, "function", scope, signature=signature, flags=flags)
        self.declare(index, scope, VALUE, weak=is_stub)
        self.publish(self.text(name), node, scope)
        return self.function(node, scope, index)

    visit_generator_function_declaration = visit_function_declaration
    visit_function_signature = visit_function_declaration

    def visit_function_expression(self, node: Node, scope: Scope) -> Visits:
        index = self.symbol_at.get(node.id, NONE)
        if name := node.child_by_field_name("name"):
            if index == NONE:
                signature = self.header(node, node)
                index = self.symbol_at[node.id] = self.add_symbol(
                    name, node, "function", scope, signature=signature, flags=Flag.LOCAL
                )
            # Only the function itself sees this name.
            scope = Scope("block", scope)
            scope.bind(self.text(name), Local(lambda: self.symbol_value(index), alias=True))
        return self.function(node, scope, index)

    visit_generator_function = visit_arrow_function = visit_function_expression

    def visit_function_type(self, node: Node, scope: Scope) -> Steps:
        inner = Scope("block", scope)
        yield from self.fields(node, inner, "type_parameters")
        yield from self._parameters(node, inner)
        yield from self.fields(node, inner, "return_type", "type")

    visit_constructor_type = visit_call_signature = visit_function_type
    visit_construct_signature = visit_method_signature = visit_function_type

    def function(self, node: Node, scope: Scope, index: int, builds: int = NONE) -> Steps:
        """Visit a function whose symbol is *index*, and which constructs the type *builds*."""
        inner = Scope("function", scope, index if index != NONE else None)
        if node.id in self.module_bodies:
            self.outermost.add(inner)
        if node.type != "arrow_function":
            self._set_receiver(node, inner, index, builds)
        yield from self.fields(node, inner, "type_parameters")
        yield from self._parameters(node, inner)
        yield from self.fields(node, inner, "return_type")
        body = node.child_by_field_name("body")
        if body and body.type == "statement_block":
            yield from self.children(body, inner)
        elif body:
            self._returned[inner] = [(body, inner)]
            yield body, inner
        if index != NONE and not has_word(node, "*"):
            self.later(lambda: self.amend(index, value=self._result(node, inner)))

    def _set_receiver(self, node: Node, inner: Scope, index: int, builds: int) -> None:
        receiver = self.receiver_at.get(node.id)
        # By convention, a function with a capital is called with `new`.
        if index != NONE and node.type != "method_definition":
            symbol = self.symbols[index]
            if symbol.name[:1].isupper() and not symbol.flags & Flag.TEST:
                builds = index
        if builds != NONE:
            self.constructors[inner] = builds
            self.receivers[inner] = lambda: self.instance(self.symbol_value(builds))
        else:
            self.receivers[inner] = receiver

    def _parameters(self, node: Node, inner: Scope) -> Steps:
        lone = node.child_by_field_name("parameter")
        for parameter in [lone] if lone else parts(node.child_by_field_name("parameters")):
            pattern = parameter.child_by_field_name("pattern")
            value = self.annotation(parameter, inner)
            if pattern and pattern.type == "this":
                self.receivers[inner] = value
            else:
                yield from self.bind_pattern(pattern or parameter, value, inner)
            if pattern:
                yield from self.fields(parameter, inner, "decorator", "type", "value")

    def annotation(self, node: Node, scope: Scope) -> Later | None:
        found = node.child_by_field_name("type")
        return (lambda: self.annotated(found, scope)) if found else None

    def visit_return_statement(self, node: Node, scope: Scope) -> Visits:
        if function := scope.enclosing("function"):
            self._returned.setdefault(function, []).extend((part, scope) for part in parts(node))
        return self.children(node, scope)

    def _result(self, node: Node, inner: Scope) -> int:
        if annotation := node.child_by_field_name("return_type"):
            return self.annotated(annotation, inner)
        returned = self._returned.get(inner, [])
        kinds = {part.type if (part := unwrapped(value)) else "" for value, _ in returned}
        if kinds == {"this"} and node.type != "arrow_function":
            value = self.intern(Op.RECEIVER)
        else:
            value = self.agreed(returned)
        return self.put_in(value, Container.PROMISE) if has_word(node, "async") else value

    # Names that types bind.

    def visit_type_parameter(self, node: Node, scope: Scope) -> Visits:
        names = parts(node)
        if names:
            scope.bind((Space.TYPE, self.text(names[0])), Local())
        return [(part, scope) for part in names[1:]]

    visit_infer_type = visit_mapped_type_clause = visit_type_parameter

    def visit_conditional_type(self, node: Node, scope: Scope) -> Steps:
        yield from self.fields(node, scope, "left")
        yield from self.fields(node, Scope("block", scope), "right", "consequence")
        yield from self.fields(node, scope, "alternative")

    def visit_index_signature(self, node: Node, scope: Scope) -> Visits:
        inner = Scope("block", scope)
        return [(part, inner) for part in parts(node) if part.type != "identifier"]

    def visit_required_parameter(self, node: Node, scope: Scope) -> Visits:
        """Reached only as a tuple's element, whose label names nothing."""
        return self.fields(node, scope, "type")

    visit_optional_parameter = visit_required_parameter
