"""What Go's names, selectors, literals and types stand for, and where its locals are visible."""

from functools import partial

from tree_sitter import Node

from sphinx_repodoc.languages.go.facts import Result
from sphinx_repodoc.model import NONE, Container, Op
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import has_word, parts
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Later, Local, Scope
from sphinx_repodoc.syntax.typed import TypedValues
from sphinx_repodoc.syntax.walk import Steps, Visits, block, children, fields

BASIC_TYPES = {
    *("any", "bool", "byte", "comparable", "complex64", "complex128", "error", "float32"),
    *("float64", "rune", "string", "uintptr"),
    *(f"{sign}int{bits}" for sign in ("", "u") for bits in ("", 8, 16, 32, 64)),
}
_CONTAINERS = {
    "slice_type": (Container.SEQUENCE, "element"),
    "array_type": (Container.SEQUENCE, "element"),
    "implicit_length_array_type": (Container.SEQUENCE, "element"),
    "map_type": (Container.MAP, "value"),
    "channel_type": (Container.CHANNEL, "value"),
}
_ELEMENT = (Container.SEQUENCE, Container.MAP)
_RECEIVED = (Container.CHANNEL,)


def results_of(function: Node) -> list[Node | None]:
    """Return the type of each result."""
    result = function.child_by_field_name("result")
    if result is None or result.type != "parameter_list":
        return [result]
    return [
        item.child_by_field_name("type")
        for item in parts(result)
        for _ in item.children_by_field_name("name") or [item]
    ] or [None]


class GoValues(TypedValues):
    def __init__(self, file: ParsedFile, draft: Draft) -> None:
        super().__init__(file, draft)
        # For `{...}`: the literal that gives it a type, or the `{...}` that it is an element of.
        self._typed_by: dict[int, Node] = {}
        self._keys: dict[int, Node] = {}

    visit_identifier = visit_package_identifier = TypedValues.name

    visit_block = visit_if_statement = visit_for_statement = staticmethod(block)

    visit_expression_switch_statement = visit_expression_case = staticmethod(block)

    visit_default_case = visit_communication_case = staticmethod(block)

    def visit_type_identifier(self, node: Node, scope: Scope) -> None:
        if self._file.text(node) in BASIC_TYPES:
            self._draft.colour(node, "kt")
        self.mention(node, node, scope)

    def visit_selector_expression(self, node: Node, scope: Scope) -> Visits:
        return self.mention_member(node, "operand", "field", scope)

    def visit_qualified_type(self, node: Node, scope: Scope) -> Visits:
        return self.mention_member(node, "package", "name", scope)

    def visit_call_expression(self, node: Node, scope: Scope) -> Visits:
        if callee := node.child_by_field_name("function"):
            self.call(node, callee, scope)
        return children(node, scope)

    def visit_composite_literal(self, node: Node, scope: Scope) -> Visits:
        kind, body = node.child_by_field_name("type"), node.child_by_field_name("body")
        if kind and body:
            self.call(node, kind, scope)
            self._typed_by[body.id] = node
        return children(node, scope)

    def visit_literal_value(self, node: Node, scope: Scope) -> Steps:
        outer = self._typed_by.get(node.id)
        kind = outer.child_by_field_name("type") if outer else None
        has_fields = kind is None or kind.type not in _CONTAINERS
        for element in parts(node):
            keyed = element.type == "keyed_element"
            for key in parts(element.child_by_field_name("key")) if keyed else ():
                if has_fields and key.type == "identifier":
                    self._keys[element.id] = node
                    self.mention(key, element, scope)
                else:
                    yield key, scope
            for value in parts(element.child_by_field_name("value") if keyed else element):
                if value.type == "literal_value":
                    self._typed_by[value.id] = node
                yield value, scope

    # Locals.

    def parameters(self, node: Node, outer: Scope, inner: Scope) -> Steps:
        """Bind a function's type parameters in *outer*, and all its other names in *inner*."""
        yield from self.type_parameters(node, outer)
        for field in ("receiver", "parameters", "result"):
            group = node.child_by_field_name(field)
            if group and group.type != "parameter_list":
                yield group, outer
                continue
            for item in parts(group):
                value = partial(self._parameter_value, item, outer)
                for name in item.children_by_field_name("name"):
                    inner.bind(self._file.text(name), Local(value))
                yield from fields(item, outer, "type")

    def _parameter_value(self, item: Node, scope: Scope) -> int:
        value = self.instance(item.child_by_field_name("type"), scope)
        is_variadic = item.type == "variadic_parameter_declaration"
        return self._draft.put_in(value, Container.SEQUENCE) if is_variadic else value

    def type_parameters(self, node: Node, scope: Scope) -> Steps:
        for item in parts(node.child_by_field_name("type_parameters")):
            constraint = self.valued(item.child_by_field_name("type"), scope)
            for name in item.children_by_field_name("name"):
                scope.bind(self._file.text(name), Local(constraint))
            yield from fields(item, scope, "type")

    def visit_parameter_declaration(self, node: Node, scope: Scope) -> Visits:
        return fields(node, scope, "type")

    visit_variadic_parameter_declaration = visit_parameter_declaration

    def visit_func_literal(self, node: Node, scope: Scope) -> Steps:
        inner = Scope("block", scope)
        yield from self.parameters(node, scope, inner)
        yield from self.body(node, inner)

    def body(self, function: Node, inner: Scope) -> Steps:
        """The body shares the parameters' scope, so `:=` there may assign to one."""
        if body := function.child_by_field_name("body"):
            yield from children(body, inner)

    def assigned(self, values: list[Node], place: int, scope: Scope) -> int:
        """Return the value of the name at *place* on the left of an assignment."""
        if place < len(values):
            return self.expression(values[place], scope)
        if len(values) == 1 and values[0].type == "call_expression":
            callee = self.part_value(values[0], "function", scope)
            return self._draft.intern(Op.MEMBER, base=callee, detail=Result(place))
        return NONE

    def declare(self, name: Node, value: Later | None, after: Node, scope: Scope) -> None:
        if self._file.text(name) not in scope.locals:
            scope.bind(self._file.text(name), Local(value, after.end_byte))

    def visit_short_var_declaration(self, node: Node, scope: Scope) -> Visits:
        right = node.child_by_field_name("right")
        values = parts(right) if right and right.type == "expression_list" else [right or node]
        for place, name in enumerate(parts(node.child_by_field_name("left"))):
            self.declare(name, partial(self.assigned, values, place, scope), node, scope)
        return fields(node, scope, "right")

    def visit_receive_statement(self, node: Node, scope: Scope) -> Visits:
        if has_word(node, ":="):
            return self.visit_short_var_declaration(node, scope)
        return children(node, scope)

    def visit_range_clause(self, node: Node, scope: Scope) -> Visits:
        if not has_word(node, ":="):
            return children(node, scope)
        names = parts(node.child_by_field_name("left"))
        for name, held_in in zip(names, (_RECEIVED, _ELEMENT), strict=False):
            self.declare(name, partial(self._held_by, node, "right", held_in, scope), node, scope)
        return fields(node, scope, "right")

    def visit_type_switch_statement(self, node: Node, scope: Scope) -> Steps:
        outer = Scope("block", scope)
        yield from fields(node, outer, "initializer", "value")
        for case in parts(node):
            if case.type in ("type_case", "default_case"):
                inner = Scope("block", outer)
                types = case.children_by_field_name("type")
                value = self.typed(types[0], outer) if len(types) == 1 else None
                for name in parts(node.child_by_field_name("alias")):
                    inner.bind(
                        self._file.text(name), Local(value, types[-1].end_byte if types else 0)
                    )
                yield from children(case, inner)

    # Values.

    def free_name(self, name: str, scope: Scope) -> int:
        return NONE if name == "_" else self._draft.intern(Op.NAME, name)

    def _part_of(self, node: Node, field: str, member: str, scope: Scope) -> int:
        return self._draft.intern(Op.MEMBER, member, self.part_value(node, field, scope))

    def _held_by(self, node: Node, field: str, held_in: tuple[Container, ...], scope: Scope) -> int:
        return self._draft.take_out(self.part_value(node, field, scope), held_in)

    def value_of(self, node: Node, scope: Scope) -> int:
        match node.type:
            case "identifier" | "type_identifier" | "package_identifier":
                return self.name_value(node, scope)
            case "selector_expression":
                return self._part_of(node, "operand", self._file.part_text(node, "field"), scope)
            case "qualified_type":
                return self._part_of(node, "package", self._file.part_text(node, "name"), scope)
            case "call_expression":
                return self._call_value(node, scope)
            case "composite_literal" | "type_assertion_expression":
                return self.instance(node.child_by_field_name("type"), scope)
            case "type_conversion_expression":
                # The grammar also takes the call `f[T](x)` for a conversion.
                kind = node.child_by_field_name("type")
                if kind and kind.type == "generic_type":
                    return self._draft.intern(Op.CALL, base=self.expression(kind, scope))
                return self.instance(kind, scope)
            case "func_literal":
                return self._function_value(node, scope)
            case "literal_value" if outer := self._typed_by.get(node.id):
                value = self.expression(outer, scope)
                is_element = outer.type == "literal_value"
                return self._draft.take_out(value, _ELEMENT) if is_element else value
            case "keyed_element":
                key = parts(node.child_by_field_name("key"))[0]
                is_local = self.find_locals(self._file.text(key), key, scope)
                by_scope = NONE if is_local else self.name_value(key, scope)
                owner = self.expression(self._keys[node.id], scope)
                return self._draft.member_or(owner, self._file.text(key), by_scope)
            case "index_expression":
                return self._held_by(node, "operand", _ELEMENT, scope)
            case "unary_expression" if self._file.part_text(node, "operator") == "<-":
                return self._held_by(node, "operand", _RECEIVED, scope)
            case "unary_expression" | "slice_expression":
                return self.part_value(node, "operand", scope)
            case "generic_type":
                return self.part_value(node, "type", scope)
            case "parenthesized_expression" | "pointer_type" | "type_constraint" | "type_elem":
                inner = parts(node)
                return self.expression(inner[0], scope) if len(inner) == 1 else NONE
        return NONE

    def _call_value(self, node: Node, scope: Scope) -> int:
        callee = node.child_by_field_name("function")
        arguments = parts(node.child_by_field_name("arguments"))
        name = (
            self._file.text(callee) if callee and callee.type == "identifier" and arguments else ""
        )
        if name in ("new", "make"):
            return self.instance(arguments[0], scope)
        if name == "append":
            return self.expression(arguments[0], scope)
        return self._draft.intern(Op.CALL, base=self.expression(callee, scope))

    def _function_value(self, node: Node, scope: Scope) -> int:
        return self._draft.put_in(self.instance(results_of(node)[0], scope), Container.FUNCTION)

    def instance_of(self, node: Node, scope: Scope) -> int:
        if node.type in _CONTAINERS:
            container, field = _CONTAINERS[node.type]
            element = self.instance(node.child_by_field_name(field), scope)
            return self._draft.put_in(element, container)
        if node.type in ("pointer_type", "parenthesized_type") and (inner := parts(node)):
            return self.instance(inner[0], scope)
        if node.type == "function_type":
            return self._function_value(node, scope)
        return self._draft.intern(Op.INSTANCE, base=self.expression(node, scope))
