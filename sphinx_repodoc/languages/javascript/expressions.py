"""What JavaScript's names, members, calls and type annotations stand for.

Every name of a file, its top level included, is found in the file's own scopes. Type arguments
are not followed: a value whose type is a type parameter is unknown.
"""

from collections.abc import Iterable
from functools import cached_property

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.facts import AWAITED, INDEXED, MEANINGS, OWN_MODULE
from sphinx_repodoc.languages.javascript.syntax import LITERAL_DEFINITIONS, is_placeholder, parts
from sphinx_repodoc.model import NONE, Container, Op, Space
from sphinx_repodoc.syntax.grammar import Grammar
from sphinx_repodoc.syntax.reader import Reader, Steps, Visits
from sphinx_repodoc.syntax.scopes import Later, Local, Scope, keyed
from sphinx_repodoc.syntax.source import Source

# Generic types that have their argument's members, or that wrap it.
_TRANSPARENT = {"Readonly", "Partial", "Required", "NonNullable"}
_WRAPPING = {
    "Promise": Container.PROMISE,
    **dict.fromkeys(("Array", "ReadonlyArray"), Container.SEQUENCE),
}
_MAX_ASSIGNMENTS = 8


class Expressions(Reader):
    def __init__(self, source: Source, grammar: Grammar, parsed: bytes | None = None) -> None:
        super().__init__(source, grammar, parsed)
        self.symbol_at: dict[int, int] = {}  # by the id of a function, class or object literal
        self.value_at: dict[int, int] = {}  # by the id of a `require` or `import` call
        self.same_as: dict[int, Node] = {}  # by the id of a call that returns its argument
        self.meaning_at: dict[int, Space] = {}  # by the id of a name that is no plain value
        self.receivers: dict[Scope, Later | None] = {}  # `this`, for the scopes that set it
        self.assignments: list[tuple[Node, Node | None, Scope]] = []  # to a bare name

    # Mentions.

    def visit_identifier(self, node: Node, scope: Scope) -> None:
        if self.data[node.start_byte : node.end_byte] != b"exports":
            self.mention(node, node, scope)

    visit_shorthand_property_identifier = visit_identifier
    visit_type_identifier = visit_identifier

    def visit_member_expression(self, node: Node, scope: Scope) -> Visits:
        name = node.child_by_field_name("property")
        if name and not self.is_module_exports(node):
            self.mention(name, node, scope)
        return self.fields(node, scope, "object")

    visit_nested_identifier = visit_member_expression

    def visit_nested_type_identifier(self, node: Node, scope: Scope) -> Visits:
        owner = node.child_by_field_name("module")
        while owner:
            self.meaning_at[owner.id] = Space.NAMESPACE
            owner = owner.child_by_field_name("object")
        if name := node.child_by_field_name("name"):
            self.mention(name, node, scope)
        return self.fields(node, scope, "module")

    def visit_new_expression(self, node: Node, scope: Scope) -> Visits:
        if callee := node.child_by_field_name("constructor"):
            self.call(node, callee, scope)
        return self.children(node, scope)

    def visit_jsx_opening_element(self, node: Node, scope: Scope) -> Steps:
        name = node.child_by_field_name("name")
        # A tag in lower case is the platform's, whatever else has that name.
        is_component = name and (
            name.type == "member_expression"
            or (name.type == "identifier" and not self.text(name)[:1].islower())
        )
        if name and is_component:
            self.call(node, name, scope)
            yield name, scope
        yield from self.fields(node, scope, "type_arguments", "attribute")

    visit_jsx_self_closing_element = visit_jsx_opening_element

    def visit_string(self, node: Node, scope: Scope) -> None:
        """Nothing inside names a definition."""

    visit_jsx_closing_element = visit_jsx_namespace_name = visit_string

    # Values.

    def is_module_exports(self, node: Node) -> bool:
        start, end = node.byte_range
        return end - start == 14 and self.data[start:end] == b"module.exports"

    def find_locals(self, name: str, node: Node, scope: Scope) -> list[Local]:
        meaning = Space.TYPE if node.type == "type_identifier" else self.meaning_at.get(node.id)
        if meaning is Space.ANY:
            return next(filter(None, (scope.find(keyed(m, name), 0) for m in MEANINGS)), [])
        return scope.find(keyed(meaning, name), 0)

    def free_name(self, name: str, scope: Scope) -> int:
        return self.intern(Op.NAME, name)

    def member(self, owner: int, name: str, space: Space | None = None) -> int:
        return self.intern(Op.MEMBER, name, owner, NONE, space)

    def symbol_value(self, index: int) -> int:
        return self.intern(Op.SYMBOL, number=index) if index != NONE else NONE

    def instance(self, owner: int) -> int:
        """A constructor function makes instances as a class does, so ask for its prototype."""
        return self.member(owner, "prototype")

    def value_of(self, node: Node, scope: Scope) -> int:
        field = node.child_by_field_name
        match node.type:
            case "identifier" | "shorthand_property_identifier" | "type_identifier":
                return self.name_value(node, scope)
            case "member_expression" | "nested_identifier":
                return self._member_value(node, scope)
            case "nested_type_identifier" if name := field("name"):
                owner = self.expression(field("module"), scope)
                return self.member(owner, self.text(name), Space.TYPE)
            case "generic_type":
                return self.expression(field("name"), scope)
            case "call_expression" if node.id in self.value_at:
                return self.value_at[node.id]
            case "call_expression" if node.id in self.same_as:
                return self.expression(self.same_as[node.id], scope)
            case "call_expression":
                return self.intern(Op.CALL, base=self.expression(field("function"), scope))
            case "new_expression":
                return self.instance(self.expression(field("constructor"), scope))
            case "subscript_expression":
                return self._element(node, scope)
            case "assignment_expression":
                return self.expression(field("right"), scope)
            case "this":
                return self.this(scope)
            case "super":
                return self._super(scope)
            case kind if kind in LITERAL_DEFINITIONS:
                return self.symbol_value(self.symbol_at.get(node.id, NONE))
        return self._wrapped_value(node, scope)

    def _member_value(self, node: Node, scope: Scope) -> int:
        name = node.child_by_field_name("property")
        if name is None:
            return NONE
        if self.is_module_exports(node):
            return self.free_name(OWN_MODULE, scope)
        owner = self.expression(node.child_by_field_name("object"), scope)
        return self.member(owner, self.text(name), self.meaning_at.get(node.id))

    def _element(self, node: Node, scope: Scope) -> int:
        index = node.child_by_field_name("index")
        if index is None or index.type == "string":
            return NONE
        return self.take_out(self.expression(node.child_by_field_name("object"), scope), INDEXED)

    def _wrapped_value(self, node: Node, scope: Scope) -> int:
        match node.type:
            case "as_expression" if len(inner := parts(node)) == 2:
                return self.annotated(inner[1], scope)
            case "await_expression" if inner := parts(node):
                return self.take_out(self.expression(inner[0], scope), AWAITED)
            case "parenthesized_expression" | "non_null_expression" if inner := parts(node):
                return self.expression(inner[0], scope)
            case "as_expression" | "satisfies_expression" if inner := parts(node):
                return self.expression(inner[0], scope)
            case "sequence_expression" if inner := parts(node):
                return self.expression(inner[-1], scope)
        return NONE

    def this(self, scope: Scope) -> int:
        current: Scope | None = scope
        while current and current not in self.receivers:
            current = current.parent
        receiver = self.receivers[current] if current else None
        return receiver() if receiver else NONE

    def _super(self, scope: Scope) -> int:
        body = scope.enclosing("type")
        owner = self.symbol_value(body.symbol) if body else NONE
        is_instance = self.this(scope) == self.instance(owner)
        return self.intern(Op.SUPER, base=owner) if is_instance else NONE

    def annotated(self, node: Node, scope: Scope, depth: int = 0) -> int:
        """Return the expression for a value that has the type *node*."""
        inner = [part for part in parts(node) if not self._is_nothing(part)]
        container, is_transparent = None, False
        match node.type:
            case "type_annotation" | "parenthesized_type" | "readonly_type" | "union_type":
                is_transparent = True
            case "array_type":
                container = Container.SEQUENCE
            case "generic_type" if len(inner) == 2:
                name = self.text(inner[0])
                if not scope.find((Space.TYPE, name), 0):
                    container, is_transparent = _WRAPPING.get(name), name in _TRANSPARENT
                    inner = parts(inner[1])
            case "type_query" if inner:
                return self.expression(inner[0], scope)
            case "this_type":
                return self.intern(Op.RECEIVER)
        if not (container or is_transparent):
            return self.intern(Op.INSTANCE, base=self.expression(node, scope))
        if len(inner) != 1 or depth > 6:
            return NONE
        value = self.annotated(inner[0], scope, depth + 1)
        return self.put_in(value, container) if container else value

    def _is_nothing(self, node: Node) -> bool:
        return node.type == "literal_type" and self.text(node) in ("null", "undefined")

    def agreed(self, assigned: Iterable[tuple[Node | None, Scope]]) -> int:
        """Return the expression that all of *assigned* share. None stands for an unknown value."""
        real = [(node, scope) for node, scope in assigned if not (node and is_placeholder(node))]
        if len(real) > _MAX_ASSIGNMENTS:
            return NONE
        values = {self.expression(node, scope) for node, scope in real}
        return values.pop() if len(values) == 1 else NONE

    @cached_property
    def reassigned(self) -> dict[int, list[tuple[Node | None, Scope]]]:
        """What is assigned to each variable, by the identity of its list of locals."""
        found: dict[int, list[tuple[Node | None, Scope]]] = {}
        for name, value, scope in self.assignments:
            key = self.text(name)
            holder: Scope | None = scope
            while holder and key not in holder.locals:
                holder = holder.parent
            if holder and not (value and is_placeholder(value)):
                values = found.setdefault(id(holder.locals[key]), [])
                if len(values) <= _MAX_ASSIGNMENTS:
                    values.append((value, scope))
        return found

    def spelled_out(self, value: int) -> str:
        """Spell `exec` of "node:child_process" the same, however it was imported."""
        spelled = super().spelled_out(value)
        for prefix in ("node:", "window.", "globalThis."):
            spelled = spelled.removeprefix(prefix)
        return spelled.removesuffix(".default")
