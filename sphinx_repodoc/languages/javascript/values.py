"""What JavaScript's names, members, calls and type annotations stand for.

Every name of a file, its top level included, is found in the file's own scopes.
"""

from collections.abc import Iterable
from functools import cached_property, partial

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.facts import (
    AWAITED,
    GUARDED,
    INDEXED,
    ITERATED,
    JAVASCRIPT,
    MEANINGS,
    OWN_MODULE,
    Narrowed,
)
from sphinx_repodoc.languages.javascript.narrowing import Narrowing
from sphinx_repodoc.languages.javascript.syntax import (
    FUNCTIONS,
    LITERAL_DEFINITIONS,
    arguments,
    is_placeholder,
)
from sphinx_repodoc.languages.javascript.types import Types
from sphinx_repodoc.model import NONE, Container, Op, Space
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import first_part, parts
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Later, Local, Scope, keyed
from sphinx_repodoc.syntax.values import MAX_BINDINGS, NodeValues, common_value

_PASSING = ("parenthesized_expression", "ternary_expression", "binary_expression")
"""What is expected of one of these is expected of its parts."""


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
        self._expected: dict[int, Later] = {}
        self.types = Types(file, draft, self)
        self.narrowing = Narrowing(file)

    # What the walk finds.

    def symbol_of(self, literal: Node) -> int:
        """Return the symbol that a function, a class or an object literal is, or NONE."""
        return self._symbol_at.get(literal.id, NONE)

    def set_symbol(self, literal: Node, index: int) -> None:
        """Say which symbol a literal is. Of several that it is assigned to, the first counts."""
        self._symbol_at.setdefault(literal.id, index)

    def set_value(self, node: Node, value: int) -> None:
        """Say what a call of `require` or `import` gives, or what an object literal is."""
        self._value_at[node.id] = value

    def set_same(self, call: Node, argument: Node) -> None:
        """Say that a call returns its argument."""
        self._same_as[call.id] = argument

    def set_meaning(self, name: Node, meaning: Space) -> None:
        """Say that a name is no plain value."""
        self._meaning_at[name.id] = meaning

    # What the place of a function or an object says of its type.

    def expect(self, node: Node | None, kind: Later | None) -> None:
        """Say which type a value must have, before the walk enters it."""
        pending = [node] if node and kind else []
        while kind and pending:
            node = pending.pop()
            if node.type in FUNCTIONS or node.type in ("object", "array", "method_definition"):
                self._expected[node.id] = kind
            elif node.type in _PASSING:
                pending += parts(node)[node.type == "ternary_expression" :]

    def expected(self, node: Node) -> Later | None:
        return self._expected.get(node.id)

    def expect_arguments(self, call: Node, scope: Scope) -> None:
        def kind(place: int) -> int:
            return self._draft.parameter(self._callee(call, scope), place, self._given(call, scope))

        for place, argument in enumerate(arguments(call)):
            if argument.type == "spread_element":
                break
            self.expect(argument, partial(kind, place))

    def _callee(self, call: Node, scope: Scope) -> int:
        field = call.child_by_field_name
        callee = field("function") or field("constructor")
        if callee and callee.type == "super" and (body := scope.enclosing("type")):
            bases = self._draft.symbols[body.symbol].bases
            return bases[0].value if bases else NONE
        return self.types.applied(
            self.expression(callee, scope), callee, field("type_arguments"), scope
        )

    def _given(self, call: Node, scope: Scope) -> int:
        """Only TypeScript has type parameters, which a call's arguments may decide."""
        if self._file.source.language in JAVASCRIPT:
            return NONE
        return self._draft.in_order(
            NONE if one.type in LITERAL_DEFINITIONS else self.expression(one, scope)
            for one in arguments(call)
        )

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
        real = [(node, scope) for node, scope in assigned if not (node and _says_nothing(node))]
        if len(real) > MAX_BINDINGS:
            return NONE
        return common_value({self.narrowed(node, scope) for node, scope in real})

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
            case "call_expression" | "object" if node.id in self._value_at:
                return self._value_at[node.id]
            case "call_expression" if node.id in self._same_as:
                return self.expression(self._same_as[node.id], scope)
            case "call_expression":
                callee = self._callee(node, scope)
                given = self._given(node, scope) if callee != NONE else NONE
                return self._draft.intern(Op.CALL, "", callee, given)
            case "new_expression":
                made = self.instance(self.expression(field("constructor"), scope))
                return self.types.applied(
                    made, field("constructor"), field("type_arguments"), scope
                )
            case "ternary_expression":
                return self._either(field("consequence"), field("alternative"), scope)
            case "binary_expression" if self._file.part_text(node, "operator") in ("??", "||"):
                return self._either(field("left"), field("right"), scope)
            case "array" if 0 < node.named_child_count <= MAX_BINDINGS:
                items = {self._listed(item, scope) for item in parts(node)}
                return self._draft.put_in(common_value(items), Container.SEQUENCE)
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

    def _listed(self, item: Node, scope: Scope) -> int:
        if item.type != "spread_element":
            return self.expression(item, scope)
        return self._draft.take_out(self.expression(first_part(item), scope), ITERATED)

    def _either(self, one: Node | None, other: Node | None, scope: Scope) -> int:
        sides = [side for side in (one, other) if not (side and _says_nothing(side))]
        values = [self.narrowed(side, scope) for side in sides]
        return self._draft.either(values[0], values[-1]) if values else NONE

    def _member_value(self, node: Node, scope: Scope) -> int:
        name = node.child_by_field_name("property")
        if name is None:
            return NONE
        if self.is_module_exports(node):
            return self.own_module()
        owner = self.narrowed(node.child_by_field_name("object"), scope)
        return self.member(owner, self._file.text(name), self._meaning_at.get(node.id))

    def narrowed(self, node: Node | None, scope: Scope) -> int:
        """Return the value of *node* as the tests around it show it, and not where it leads."""
        value = self.expression(node, scope)
        for test in self.narrowing.passed(node, scope)[-MAX_BINDINGS:] if node else ():
            if test.node.type == "call_expression":
                shown = self._draft.take_out(self.expression(test.node, test.scope), GUARDED)
                value = self._narrowed_to(shown, value, Narrowed.PERHAPS)
            else:
                shown = self.instance(self.part_value(test.node, "right", test.scope))
                value = self._narrowed_to(shown, value, Narrowed.SURELY)
        return value

    def _narrowed_to(self, shown: int, value: int, how: Narrowed) -> int:
        if shown == NONE:
            return value if how is Narrowed.PERHAPS else NONE
        return self._draft.intern(Op.OTHERWISE, "", shown, value, how)

    def _element(self, node: Node, scope: Scope) -> int:
        index = node.child_by_field_name("index")
        if index is None or index.type == "string":
            return NONE
        owner = self.part_value(node, "object", scope)
        return self.item(owner, self._file.text(index) if index.type == "number" else "")

    def item(self, owner: int, place: str) -> int:
        """Return an element of an array, or that of a tuple at a known *place*."""
        return self._draft.intern(Op.TAKE_OUT, place, owner, NONE, INDEXED)

    def _wrapped_value(self, node: Node, scope: Scope) -> int:
        match node.type:
            case "as_expression" if len(inner := parts(node)) == 2:
                return self.types.value(inner[1], scope)
            case "type_assertion" if len(inner := parts(node)) == 2:
                return self.types.value(first_part(inner[0]), scope)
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
        return (lambda: self.types.value(found, scope)) if found else None


def _says_nothing(node: Node) -> bool:
    return is_placeholder(node) or (node.type == "array" and not node.named_child_count)
