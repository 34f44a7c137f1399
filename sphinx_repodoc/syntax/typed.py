"""What the readers of statically typed languages share: block scopes and declared types."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from operator import attrgetter

from tree_sitter import Node

from sphinx_repodoc.model import NONE, BoundName, Container, Op
from sphinx_repodoc.syntax import prose
from sphinx_repodoc.syntax.comments import Block, Purpose
from sphinx_repodoc.syntax.reader import MAX_SIGNATURE, Reader, Visits
from sphinx_repodoc.syntax.scopes import Later, Local, Scope

MAX_VALUE_SHOWN = 140
_MAX_NAME_PARTS = 16
_COMMENTS = ("comment", "line_comment", "block_comment")
_VISIBLE_FROM = attrgetter("visible_from")


def parts(node: Node | None) -> list[Node]:
    """Return the named children that are not comments."""
    return [part for part in node.named_children if part.type not in _COMMENTS] if node else []


def child_of_type(node: Node | None, *types: str) -> Node | None:
    return next((part for part in node.children if part.type in types), None) if node else None


def name_of(node: Node) -> Node | None:
    """Return a definition's name, unless the parser made one up to get past an error."""
    name = node.child_by_field_name("name")
    return name if name and not name.is_missing else None


def latest(bound: list[Local], position: int) -> list[Local]:
    """Return the last of one scope's bindings that is visible at a byte offset, if any is."""
    place = bisect_right(bound, position, key=_VISIBLE_FROM)
    return bound[place - 1 : place] if place else []


class TypedReader(Reader):
    """The expression of a type node is the type, and `instance` gives a value of that type."""

    def instance_of(self, node: Node, scope: Scope) -> int:
        """Return the expression for a value of the type *node*. Reach parts through `instance`."""
        raise NotImplementedError

    def instance(self, node: Node | None, scope: Scope) -> int:
        if node is None or self._depth > 60:
            return NONE
        self._depth += 1
        value = self.instance_of(node, scope)
        self._depth -= 1
        return value

    def typed(self, node: Node | None, scope: Scope) -> Later | None:
        return (lambda: self.instance(node, scope)) if node else None

    def valued(self, node: Node | None, scope: Scope) -> Later | None:
        return (lambda: self.expression(node, scope)) if node else None

    def generic(self, kind: int, container: Container, element: int) -> int:
        """Return a value of the type *kind*, which has the name of a standard *container*."""
        named = self.intern(Op.INSTANCE, base=kind)
        return named if NONE in (named, element) else self.put_in(element, container, named)

    def member_or(self, owner: int, name: str, otherwise: int) -> int:
        op = Op.MEMBER if otherwise == NONE else Op.MEMBER_OR
        return self.intern(op, name, owner, otherwise)

    def part_value(self, node: Node, field: str, scope: Scope) -> int:
        return self.expression(node.child_by_field_name(field), scope)

    def part_text(self, node: Node, field: str) -> str:
        part = node.child_by_field_name(field)
        return self.text(part) if part else ""

    def find_locals(self, name: str, node: Node, scope: Scope) -> list[Local]:
        current: Scope | None = scope
        while current:
            if name in current.locals and (bound := latest(current.locals[name], node.start_byte)):
                return bound
            current = current.parent
        return []

    def block(self, node: Node, scope: Scope) -> Visits:
        """Visit a node that has locals of its own."""
        return self.children(node, Scope("block", scope))

    def skip(self, node: Node, scope: Scope) -> Visits:
        return None

    def name(self, node: Node, scope: Scope) -> Visits:
        """Visit a bare name."""
        self.mention(node, node, scope)
        return None

    def header(self, node: Node, body: Node | None = None, without: Iterable[Node] = ()) -> str:
        """Return a definition up to its *body* as one line, without comments."""
        start = node.start_byte
        end = min(body.start_byte if body else node.end_byte, start + 8 * MAX_SIGNATURE)
        starts, comments = self._comment_nodes
        inner = comments[bisect_right(starts, start) : bisect_right(starts, end - 1)]
        dropped: list[Node] = []
        for part in sorted([*without, *inner], key=lambda item: item.start_byte):
            if part.start_byte < end and (not dropped or dropped[-1].end_byte <= part.start_byte):
                dropped.append(part)
        return self.one_line(start, end, dropped).rstrip(";, ")

    def short_header(self, node: Node, without: Iterable[Node] = ()) -> str:
        """Return a constant or a variable with the start of its value."""
        return prose.shorten(self.header(node, None, without), MAX_VALUE_SHOWN)

    def doc_near(self, node: Node) -> str:
        """Return the comment above a field or a constant, or else the one beside it."""
        return self.comments.above(self.line(node)) or self.comments.beside(self.end_line(node))

    def purpose(self) -> Purpose:
        """A comment that holds a licence is all licence: these languages keep purposes apart."""
        found = super().purpose()
        block = next((b for b in self.comments.blocks if b.first_line == found.line), None)
        return Purpose() if block and prose.is_licence(self.comments.text(block)) else found

    def block_above(self, line: int) -> Block | None:
        """Return the last comment that ends before *line*."""
        return next((b for b in reversed(self.comments.blocks) if b.last_line < line), None)

    @staticmethod
    def stated(text: str, line: int) -> Purpose | None:
        """Return the purpose that a documentation comment states, if it does."""
        summary, description = prose.purpose(text)
        return Purpose(summary, description, line) if summary else None

    @cached_property
    def _comment_nodes(self) -> tuple[list[int], list[Node]]:
        nodes = sorted(self._captures.get("c", ()), key=lambda node: node.start_byte)
        return [node.start_byte for node in nodes], nodes

    @cached_property
    def _meanings(self) -> dict[tuple[int, BoundName], int]:
        own: dict[tuple[int, BoundName], int] = {
            (s.parent, s.name): NONE for s in self.symbols if s.kind != "method"
        }
        return own | {(b.scope, b.name): b.value for b in self.bindings if b.detail is None}

    def spelled_out(self, value: int) -> str:
        names: list[str] = []
        expanded = set()
        while value != NONE and len(names) < _MAX_NAME_PARTS:
            op, name, base, number, _ = self.expressions[value]
            if op == Op.MEMBER:
                names.append(name)
                value = base
            elif op == Op.IMPORT:
                return self.separator.join([self.imports[number].text, *reversed(names)])
            elif op == Op.ROOT:
                return self.separator.join(reversed(names))
            elif op != Op.NAME:
                break
            else:
                while number != NONE and (number, name) not in self._meanings:
                    number = self.symbols[number].parent
                if (number, name) not in self._meanings or name in expanded:
                    return self.separator.join([name, *reversed(names)])
                expanded.add(name)
                value = self._meanings[number, name]
        return ""
