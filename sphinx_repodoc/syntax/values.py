"""Turn nodes into expressions, and link the names that mention them.

The walk only says where names are. They are linked after it, when every local is known.
"""

from collections.abc import Iterable

from tree_sitter import Node

from sphinx_repodoc.model import NONE, Base, Op, Use
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Later, Local, Scope, are_aliases
from sphinx_repodoc.syntax.walk import Visits, fields

MAX_EXPRESSION_DEPTH = 60
MAX_BINDINGS = 8
"""A name that gets a value in more places has no known one."""


def common_value(values: set[int]) -> int:
    """Return the expression that several places agree on, or NONE."""
    return values.pop() if len(values) == 1 else NONE


class NodeValues:
    """Works out each node's expression once. A language says how, in `value_of`."""

    def __init__(self, file: ParsedFile, draft: Draft) -> None:
        self._file = file
        self._draft = draft
        self.calls: list[tuple[Node, Node, Scope]] = []  # each with what it calls
        self._callees: set[int] = set()
        self._pending: list[tuple[Node, Node, Scope, int]] = []
        self._known: dict[int, int] = {}  # by the id of a node
        self._depth = 0

    # What a language overrides.

    def value_of(self, node: Node, scope: Scope) -> int:
        """Return the expression for *node*, or NONE. Reach its parts through `expression`."""
        raise NotImplementedError

    def base_value(self, node: Node, scope: Scope) -> int:
        """Return the expression for a type named as a base."""
        return self.expression(node, scope)

    def free_name(self, name: str, scope: Scope) -> int:
        """Return the expression for a name that no local binds."""
        return self._draft.intern(Op.NAME, name, NONE, scope.symbol)

    def find_locals(self, name: str, node: Node, scope: Scope) -> list[Local]:
        return scope.find(name, node.start_byte)

    # What the walk finds.

    def mention(self, name: Node, whole: Node, scope: Scope, use: int = Use.READ) -> None:
        """Link *name* to whatever the expression *whole* turns out to be."""
        self._pending.append((name, whole, scope, use))

    def mention_member(self, node: Node, owner: str, name: str, scope: Scope) -> Visits:
        """Visit ``owner.name``, given the fields of *node* that hold the two."""
        if member := node.child_by_field_name(name):
            self.mention(member, node, scope)
        return fields(node, scope, owner)

    def call(self, node: Node, callee: Node, scope: Scope) -> None:
        """Record a call, so that rules see it and the mention of *callee* counts as one."""
        self.calls.append((node, callee, scope))
        self._callees.add(callee.id)

    def is_called(self, node: Node) -> bool:
        return node.id in self._callees

    def add_bases(self, index: int, nodes: Iterable[Node], scope: Scope) -> None:
        """Give a symbol the bases that *nodes* name."""

        def base(node: Node) -> Base:
            return Base(self._file.without_comments(*node.byte_range), self.base_value(node, scope))

        if named := list(nodes):
            self._draft.later(lambda: self._draft.amend(index, bases=tuple(map(base, named))))

    # Expressions.

    def expression(self, node: Node | None, scope: Scope) -> int:
        if node is None:
            return NONE
        key = node.id
        value = self._known.get(key)
        if value is None:
            if self._depth > MAX_EXPRESSION_DEPTH:
                return NONE
            self._known[key] = NONE  # `x = x.next` must not go round
            self._depth += 1
            value = self._known[key] = self.value_of(node, scope)
            self._depth -= 1
        return value

    def known(self, node: Node) -> int:
        """Return the expression for *node* if it has been worked out, or else NONE."""
        return self._known.get(node.id, NONE)

    def part_value(self, node: Node, field: str, scope: Scope) -> int:
        return self.expression(node.child_by_field_name(field), scope)

    def valued(self, node: Node | None, scope: Scope) -> Later | None:
        return (lambda: self.expression(node, scope)) if node else None

    def name_value(self, node: Node, scope: Scope) -> int:
        """Return the expression for a bare name. A local has one if its bindings agree."""
        name = self._file.text(node)
        bound = self.find_locals(name, node, scope)
        if not bound:
            return self.free_name(name, scope)
        if len(bound) == 1:
            return bound[0].expression()
        values = {local.expression() for local in bound[:MAX_BINDINGS]}
        return common_value(values) if len(bound) <= MAX_BINDINGS else NONE

    def link_mentions(self) -> None:
        """Link every name that was mentioned, except those of locals."""
        pending, self._pending = self._pending, []
        pending.sort(key=lambda item: item[0].start_byte)
        text, bare, member = self._file.text, self._draft.mention_span, self._draft.mention_member
        for name, whole, scope, use in pending:
            if name is whole and not are_aliases(self.find_locals(text(name), name, scope)):
                continue
            if use == Use.READ and whole.id in self._callees:
                use = Use.CALL
            link = bare if name is whole else member
            link(name.byte_range, self.expression(whole, scope), scope, use)
