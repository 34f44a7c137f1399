"""What JavaScript's names, members, calls and type annotations stand for.

Every name of a file, its top level included, is found in the file's own scopes. Type arguments
are not followed: a value whose type is a type parameter is unknown.
"""

from collections.abc import Iterable
from functools import cached_property

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.facts import AWAITED, INDEXED, MEANINGS, OWN_MODULE
from sphinx_repodoc.languages.javascript.syntax import LITERAL_DEFINITIONS, is_placeholder
from sphinx_repodoc.model import NONE, Container, Op, Space
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import parts
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Later, Local, Scope, keyed
from sphinx_repodoc.syntax.values import MAX_BINDINGS, NodeValues, common_value

# Generic types that have their argument's members, or that wrap it.
_TRANSPARENT = {"Readonly", "Partial", "Required", "NonNullable"}
_WRAPPING = {
    "Promise": Container.PROMISE,
    **dict.fromkeys(("Array", "ReadonlyArray"), Container.SEQUENCE),
}


class JavaScriptValues(NodeValues):
    """Besides the tree, it goes by what the other parts tell it during the walk."""

    def __init__(self, file: ParsedFile, draft: Draft) -> None:
        super().__init__(file, draft)
        # These go by the id of a node.
        self._symbol_at: dict[int, int] = {}
        self._value_at: dict[int, int] = {}
        self._same_as: dict[int, Node] = {}
        self._meaning_at: dict[int, Space] = {}
        self._receiver_at: dict[int, Later | None] = {}
        self._receivers: dict[Scope, Later | None] = {}  # `this`, for the scopes that set it
        self._assigned: list[tuple[Node, Node | None, Scope]] = []  # to a bare name

    # What the walk finds.

    def symbol_of(self, literal: Node) -> int:
        """Return the symbol that a function, a class or an object literal is, or NONE."""
        return self._symbol_at.get(literal.id, NONE)

    def set_symbol(self, literal: Node, index: int) -> None:
        """Say which symbol a literal is. Of several that it is assigned to, the first counts."""
        self._symbol_at.setdefault(literal.id, index)

    def set_module(self, call: Node, value: int) -> None:
        """Say what a call of `require` or `import` gives."""
        self._value_at[call.id] = value

    def set_same(self, call: Node, argument: Node) -> None:
        """Say that a call returns its argument."""
        self._same_as[call.id] = argument

    def set_meaning(self, name: Node, meaning: Space) -> None:
        """Say that a name is no plain value."""
        self._meaning_at[name.id] = meaning

    # Variables.

    def find_locals(self, name: str, node: Node, scope: Scope) -> list[Local]:
        meaning = Space.TYPE if node.type == "type_identifier" else self._meaning_at.get(node.id)
        if meaning is Space.ANY:
            return next(filter(None, (scope.find(keyed(m, name), 0) for m in MEANINGS)), [])
        return scope.find(keyed(meaning, name), 0)

    def free_name(self, name: str, scope: Scope) -> int:
        return self._draft.intern(Op.NAME, name)

    def note_assignment(self, name: Node, value: Node | None, scope: Scope) -> None:
        self._assigned.append((name, value, scope))

    def assigned_to(self, name: str, holder: Scope) -> list[tuple[Node | None, Scope]]:
        """Return what is assigned to a variable of the scope *holder*, once the walk is over."""
        return self._reassigned.get((holder, name), [])

    @cached_property
    def _reassigned(self) -> dict[tuple[Scope, str], list[tuple[Node | None, Scope]]]:
        """What is assigned to each variable, by its scope and name."""
        found: dict[tuple[Scope, str], list[tuple[Node | None, Scope]]] = {}
        for name, value, scope in self._assigned:
            key = self._file.text(name)
            holder = scope.holder(key)
            if holder and not (value and is_placeholder(value)):
                values = found.setdefault((holder, key), [])
                if len(values) <= MAX_BINDINGS:
                    values.append((value, scope))
        return found

    def agreed(self, assigned: Iterable[tuple[Node | None, Scope]]) -> int:
        """Return the expression that all of *assigned* share. None stands for an unknown value."""
        real = [(node, scope) for node, scope in assigned if not (node and is_placeholder(node))]
        if len(real) > MAX_BINDINGS:
            return NONE
        return common_value({self.expression(node, scope) for node, scope in real})

    # The value of `this`.

    def set_this(self, scope: Scope, value: Later | None) -> None:
        self._receivers[scope] = value

    def set_receiver(self, function: Node, value: Later | None) -> None:
        """Say what `this` will be in a function that the walk has yet to enter."""
        self._receiver_at[function.id] = value

    def suggest_receiver(self, function: Node, value: Later) -> None:
        """The same, unless that is already said."""
        self._receiver_at.setdefault(function.id, value)

    def receiver_of(self, function: Node) -> Later | None:
        return self._receiver_at.get(function.id)

    def this(self, scope: Scope) -> int:
        current: Scope | None = scope
        while current and current not in self._receivers:
            current = current.parent
        receiver = self._receivers[current] if current else None
        return receiver() if receiver else NONE

    def _super(self, scope: Scope) -> int:
        body = scope.enclosing("type")
        owner = self._draft.symbol_value(body.symbol) if body else NONE
        is_instance = self.this(scope) == self.instance(owner)
        return self._draft.intern(Op.SUPER, base=owner) if is_instance else NONE

    # Values.

    def is_module_exports(self, node: Node) -> bool:
        start, end = node.byte_range
        return end - start == 14 and self._file.data[start:end] == b"module.exports"

    def own_module(self) -> int:
        return self._draft.intern(Op.NAME, OWN_MODULE)

    def member(self, owner: int, name: str, space: Space | None = None) -> int:
        return self._draft.intern(Op.MEMBER, name, owner, NONE, space)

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
                return self.member(owner, self._file.text(name), Space.TYPE)
            case "generic_type":
                return self.expression(field("name"), scope)
            case "call_expression" if node.id in self._value_at:
                return self._value_at[node.id]
            case "call_expression" if node.id in self._same_as:
                return self.expression(self._same_as[node.id], scope)
            case "call_expression":
                return self._draft.intern(Op.CALL, base=self.expression(field("function"), scope))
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
                return self._draft.symbol_value(self.symbol_of(node))
        return self._wrapped_value(node, scope)

    def _member_value(self, node: Node, scope: Scope) -> int:
        name = node.child_by_field_name("property")
        if name is None:
            return NONE
        if self.is_module_exports(node):
            return self.own_module()
        owner = self.expression(node.child_by_field_name("object"), scope)
        return self.member(owner, self._file.text(name), self._meaning_at.get(node.id))

    def _element(self, node: Node, scope: Scope) -> int:
        index = node.child_by_field_name("index")
        if index is None or index.type == "string":
            return NONE
        return self._draft.take_out(
            self.expression(node.child_by_field_name("object"), scope), INDEXED
        )

    def _wrapped_value(self, node: Node, scope: Scope) -> int:
        match node.type:
            case "as_expression" if len(inner := parts(node)) == 2:
                return self.annotated(inner[1], scope)
            case "await_expression" if inner := parts(node):
                return self._draft.take_out(self.expression(inner[0], scope), AWAITED)
            case "parenthesized_expression" | "non_null_expression" if inner := parts(node):
                return self.expression(inner[0], scope)
            case "as_expression" | "satisfies_expression" if inner := parts(node):
                return self.expression(inner[0], scope)
            case "sequence_expression" if inner := parts(node):
                return self.expression(inner[-1], scope)
        return NONE

    # Types.

    def annotation(self, node: Node, scope: Scope) -> Later | None:
        found = node.child_by_field_name("type")
        return (lambda: self.annotated(found, scope)) if found else None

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
                name = self._file.text(inner[0])
                if not scope.find((Space.TYPE, name), 0):
                    container, is_transparent = _WRAPPING.get(name), name in _TRANSPARENT
                    inner = parts(inner[1])
            case "type_query" if inner:
                return self.expression(inner[0], scope)
            case "this_type":
                return self._draft.intern(Op.RECEIVER)
        if not (container or is_transparent):
            return self._draft.intern(Op.INSTANCE, base=self.expression(node, scope))
        if len(inner) != 1 or depth > 6:
            return NONE
        value = self.annotated(inner[0], scope, depth + 1)
        return self._draft.put_in(value, container) if container else value

    def _is_nothing(self, node: Node) -> bool:
        return node.type == "literal_type" and self._file.text(node) in ("null", "undefined")
