"""Record JavaScript's symbols: their signature and comment, their names and their owners."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import Any, NamedTuple

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.expressions import Expressions
from sphinx_repodoc.languages.javascript.facts import MEANINGS, OWN_MODULE, VALUE
from sphinx_repodoc.languages.javascript.syntax import (
    FUNCTIONS,
    LITERAL_DEFINITIONS,
    literal_text,
    parts,
    unwrapped,
)
from sphinx_repodoc.model import NONE, Binding, BoundName, Flag, Op, Space
from sphinx_repodoc.syntax import prose
from sphinx_repodoc.syntax.grammar import Grammar
from sphinx_repodoc.syntax.scopes import Key, Later, Local, Scope, keyed
from sphinx_repodoc.syntax.source import Source

_MAX_VALUE_SHOWN = 120


class Owner(NamedTuple):
    """What members are added to."""

    symbol: int  # NONE for the file's exports
    space: Space | None = VALUE


class Symbols(Expressions):
    def __init__(self, source: Source, grammar: Grammar, parsed: bytes | None = None) -> None:
        super().__init__(source, grammar, parsed)
        self.wrappers: dict[int, Node] = {}  # the `export` or `declare` around a declaration
        self.receiver_at: dict[int, Later | None] = {}  # `this`, by the id of a function
        self.first_holder: dict[int, int] = {}  # `a`, by the id of the value in `a = b = value`
        # Where variables are worth listing: the file, namespaces, and a function around it all.
        self.outermost = {self.file_scope}
        self.declared: dict[tuple[Scope, Key], int] = {}
        self.members: dict[tuple[Owner, BoundName], list[int]] = {}  # expressions
        self._fallbacks: dict[tuple[Owner, BoundName], int] = {}
        self._weak: set[tuple[Scope, Key]] = set()

    def add_symbol(self, name: Node, whole: Node, kind: str, scope: Scope, /, **facts: Any) -> int:
        home = scope.enclosing("function", "namespace", "file")
        if home not in self.outermost:
            facts["flags"] = facts.get("flags", 0) | Flag.LOCAL
        if "name" not in facts and (quoted := literal_text(name)):
            facts["name"] = quoted
        index = self.define(name, whole, kind, scope, **facts)
        doc = self._doc(whole, facts.get("first_line", self.line(whole)))
        if doc != self.symbols[index].doc:
            self.amend(index, doc=doc)
        return index

    def add_assigned(
        self, name: Node, whole: Node, value: Node | None, kind: str, scope: Scope, **facts: Any
    ) -> int:
        """Add a symbol that gets *value*. It is a *kind*, unless that is a function or a class."""
        literal = unwrapped(value)
        if literal and (literal.type in FUNCTIONS or literal.type == "class"):
            function = "method" if kind == "field" else "function"
            kind = "class" if literal.type == "class" else function
            signature = self.header(whole, literal)
        elif literal and literal.type == "object" and literal.named_child_count:
            signature = f"{self.header(whole, literal, literal.start_byte)} {{…}}"
        else:
            signature = self.short_header(whole)
        index = self.add_symbol(name, whole, kind, scope, signature=signature, **facts)
        if literal:
            self.first_holder.setdefault(literal.id, index)
        if literal and literal.type in LITERAL_DEFINITIONS:
            self.symbol_at.setdefault(literal.id, index)
        return index

    def inside(self, index: int, value: Node | None, scope: Scope) -> Scope:
        """Return the scope for a symbol's *value*, so that its uses count as the symbol's."""
        literal = unwrapped(value)
        opens_own = literal and literal.type in LITERAL_DEFINITIONS
        is_chain = value and value.type == "assignment_expression"
        return scope if opens_own or is_chain else Scope("block", scope, index)

    def whole(self, declaration: Node) -> Node:
        return self.wrappers.get(declaration.id, declaration)

    # Text.

    def header(self, whole: Node, node: Node, end: int | None = None) -> str:
        """Return *whole* up to the body of *node*, less decorators and comments."""
        if end is None:
            body = node.child_by_field_name("body")
            end = body.start_byte if body else node.end_byte
        code = (child for child in whole.children if child.type not in ("decorator", "comment"))
        start = next(code, whole).start_byte
        first = bisect_right(self._comment_starts, start)
        last = bisect_right(self._comment_starts, min(end - 1, start + 2000))
        text = self.one_line(start, end, self._comment_nodes[first:last]).rstrip(";, ")
        return text.replace(" , ", ", ") if first < last else text

    def short_header(self, whole: Node) -> str:
        return prose.shorten(self.header(whole, whole), _MAX_VALUE_SHOWN)

    @cached_property
    def _comment_nodes(self) -> list[Node]:
        return sorted(self._captures.get("c", ()), key=lambda node: node.start_byte)

    @cached_property
    def _comment_starts(self) -> list[int]:
        return [node.start_byte for node in self._comment_nodes]

    def _doc(self, whole: Node, line: int) -> str:
        column = whole.start_point[1]
        if column > 200 or self.data[whole.start_byte - column : whole.start_byte].strip(b" \t,"):
            return ""
        beside = self.comments.beside(line) if self.end_line(whole) == line else ""
        return self.comments.above(line) or self._detached_doc(line) or beside

    def _detached_doc(self, line: int) -> str:
        """A `/** */` comment counts across a blank line, unless it heads the file."""
        lines = self.source.lines
        if line < 3 or lines.row(line - 1).strip() or line <= self._first_code_line:
            return ""
        return self.comments.above(line - 1) if line - 2 in self._doc_comment_ends else ""

    @cached_property
    def _doc_comment_ends(self) -> set[int]:
        text = self.source.lines.text
        return {b.last_line for b in self.comments.blocks if text.startswith("/**", b.start)}

    @cached_property
    def _first_code_line(self) -> int:
        for node in parts(self.root):
            if not re.match(rb"""#!|["']use """, self.data[node.start_byte : node.start_byte + 5]):
                return self.line(node)
        return 0

    # Names.

    def declare(
        self, index: int, scope: Scope, *meanings: Space | None, weak: bool = False
    ) -> None:
        """Let the name of a symbol be found in *scope*. A *weak* one gives way to any other."""
        value = self.symbol_value(index)
        for meaning in meanings:
            key = keyed(meaning, self.symbols[index].name)
            if key in scope.locals and weak:
                continue
            if (scope, key) in self._weak:
                self._weak.discard((scope, key))
                del scope.locals[key]
            if weak:
                self._weak.add((scope, key))
            self.declared[scope, key] = index
            # Two definitions already leave the name in doubt.
            if len(scope.locals.get(key, ())) < 2:
                scope.bind(key, Local(lambda: value, alias=True))

    def declared_symbol(self, name: str, scope: Scope) -> int:
        """Return the symbol that *name* means so far in the walk."""
        holder: Scope | None = scope
        while holder and name not in holder.locals:
            holder = holder.parent
        return self.declared.get((holder, name), NONE) if holder else NONE

    def publish(self, name: str, declaration: Node, scope: Scope) -> None:
        """Export a declared name, if its declaration says so or stands in a namespace."""
        wrapper = self.wrappers.get(declaration.id)
        if scope.kind == "namespace":
            self.export_local(name, name, scope)
        elif wrapper and wrapper.type == "export_statement":
            is_default = any(child.type == "default" for child in wrapper.children)
            self.export_local(name, "default" if is_default else name, scope)

    def export_local(self, name: str, exported: BoundName, scope: Scope) -> None:
        owner = self.exporter(scope)

        def export() -> None:
            for meaning in MEANINGS:
                for local in scope.find(keyed(meaning, name), 0):
                    value = local.value() if local.value and local.alias else NONE
                    self.add_member(Owner(owner, meaning), exported, value)

        self.later(export)

    def exporter(self, scope: Scope) -> int:
        """Return the symbol that holds the exports of *scope*; NONE for the file."""
        namespace = scope.enclosing("namespace")
        if namespace is None or namespace.parent is None:
            return NONE
        # Later blocks of one namespace add to the first.
        key = (Space.NAMESPACE, self.symbols[namespace.symbol].name)
        return self.declared.get((namespace.parent, key), namespace.symbol)

    # Members.

    def add_member(self, owner: Owner, name: BoundName, value: int, weak: bool = False) -> None:
        if weak:
            self._fallbacks.setdefault((owner, name), value)
        else:
            self.members.setdefault((owner, name), []).append(value)

    def owner_of(self, value: int, depth: int = 0) -> Owner | None:
        """Return the symbol of this file that *value* is, or whose prototype it is."""
        if value == NONE or depth > 8:
            return None
        op, name, base, number, space = self.expressions[value]
        if op == Op.SYMBOL:
            return Owner(number)
        if op == Op.NAME and name == OWN_MODULE:
            return Owner(NONE)
        outer = self.owner_of(base, depth + 1) if op == Op.MEMBER and space is VALUE else None
        if outer is None:
            return None
        if name == "prototype":
            return Owner(outer.symbol, Space.INSTANCE) if outer.symbol != NONE else None
        place = (outer, name)
        found = self.members.get(place) or [self._fallbacks.get(place, NONE)]
        return self.owner_of(found[0], depth + 1) if len(found) == 1 else None

    def bind_members(self) -> None:
        """Turn the members into bindings, once all are known."""
        for place, value in self._fallbacks.items():
            self.members.setdefault(place, [value])
        self.bindings += [
            Binding(name, value, owner.symbol, owner.space)
            for (owner, name), values in self.members.items()
            for value in values
        ]
