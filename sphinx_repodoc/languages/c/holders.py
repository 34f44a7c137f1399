"""What the readers of Python's C API and of pybind11 share: which variable holds which module."""

import re
from typing import Any

from tree_sitter import Node

from sphinx_repodoc.languages.c.names import NAMES, Names
from sphinx_repodoc.languages.c.parsed import CFile
from sphinx_repodoc.languages.c.scopes import Block
from sphinx_repodoc.languages.c.symbols import Symbols
from sphinx_repodoc.model import NONE, NOTHING, Export, Flag, Holder, Offers, Op, Use
from sphinx_repodoc.syntax.draft import Draft

_STRING = re.compile(rb'"([\w.]+)"')
_WRAPS_FUNCTION = re.compile(r"\(|(?:\w+::)*(?:\w*(?i:cast)\b|cpp_function$|wrap\w*$)")
_PICKS_OVERLOAD = re.compile(r"(?:\w+::)*overload_cast\s*<")
_TRANSPARENT = ("cast_expression", "pointer_expression", "parenthesized_expression")


class Holders:
    def __init__(self, file: CFile, draft: Draft, symbols: Symbols, names: Names) -> None:
        self._file = file
        self._draft = draft
        self._symbols = symbols
        self._names = names
        # By function and name: what was assigned, and where. Globals and fields have NONE.
        self._assigned: dict[tuple[int, str], tuple[Holder, int]] = {}

    def export(
        self,
        offers: Offers,
        holder: Holder,
        name: str,
        thing: Holder = NOTHING,
        entry: Holder = NOTHING,
    ) -> None:
        self._draft.exports.append(Export(offers, holder, name, thing, entry))

    def add_symbol(
        self, path: list[str], name: Node, last: Node, kind: str, scope: Block, **facts: Any
    ) -> int:
        """Add a symbol that has no name but the string *name*, which Python is given."""
        span, whole = (name.start_byte, name.start_byte), (name.start_byte, last.end_byte)
        facts.setdefault("signature", path[-1])
        index = self._symbols.add(span, whole, kind, scope, path=path[-1:], **facts)
        self._draft.amend(index, qualname=".".join(path), flags=Flag.HIDDEN)
        return index

    def as_entry(self, index: int, name: Node, function: int, scope: Block) -> Holder:
        """Let such a symbol declare a function, which may have a rival on each platform."""
        # A comment there is about the list, and must not be lent to the function.
        self._draft.add_flags(index, Flag.DECLARATION, doc="")
        span = name.start_byte + 1, name.end_byte - 1
        self._draft.mention_span(span, function, scope, Use.DECLARE)
        return Holder(self._draft.symbol_value(index))

    def string(self, node: Node | None) -> str:
        """Return the name that a string literal holds, or ""."""
        match = node and _STRING.fullmatch(self._file.data, node.start_byte, node.end_byte)
        return match[1].decode() if match else ""

    def bare(self, node: Node) -> Node:
        """Look through casts, `&` and parentheses."""
        while node.named_child_count:
            if node.type == "call_expression":
                callee, given = node.named_children[0], node.named_children[-1].named_children
                if not (given and _WRAPS_FUNCTION.match(self._file.word(callee))):
                    break
                node = given[0]
            elif node.type in _TRANSPARENT or self._is_cast_of_address(node):
                node = node.named_children[-1]
            else:
                break
        return node

    def _is_cast_of_address(self, node: Node) -> bool:
        """The grammar reads `(Type) &name` as a conjunction."""
        kinds = [child.type for child in node.children] if node.type == "binary_expression" else []
        return kinds[:2] == ["parenthesized_expression", "&"]

    def named(self, node: Node, scope: Block) -> int:
        """Return the expression for the function, type or global that *node* names, or NONE."""
        name = self.bare(node)
        local = scope.names.get(self._file.word(name))
        if name.type not in NAMES or (local and not local.is_alias):
            return NONE
        value = self._names.link(name, scope, [])
        if node.type == "call_expression" and _PICKS_OVERLOAD.match(self._file.word(node)):
            _, types = self._names.split(node.named_children[0], scope, [])
            value = self._draft.intern(
                Op.OVERLOAD, "", value, types.named_child_count if types else 0
            )
        return value

    def variable(self, name: str, scope: Block) -> Holder:
        """Return the holder that a table or a type's variable is."""
        if name in scope.names:
            function = self._draft.symbols[scope.symbol].qualname if scope.symbol != NONE else ""
            return Holder(label=f"{function}::{name}")
        return Holder(self._draft.intern(Op.NAME, name, NONE, scope.symbol))

    def declare(self, name: str, holder: Holder, scope: Block) -> None:
        if local := scope.names.get(name):
            scope.names[name] = local._replace(holder=holder)

    def assign(self, target: Node, holder: Holder, scope: Block) -> None:
        self._assigned[self._key(target, scope)] = holder, target.end_byte

    def held_by(self, node: Node, scope: Block) -> Holder | None:
        """Return what a variable or a field is known to hold."""
        if node.type not in ("identifier", "field_expression"):
            return None
        function, name = self._key(node, scope)
        holder, since = self._assigned.get((function, name), (None, 0))
        if holder is None:
            local = scope.names.get(name) if node.type == "identifier" else None
            return local.holder if local else None
        if function == NONE:
            return holder
        # One local often carries one object after another.
        assignment = re.compile(rb"(?<![\w.>])%s\s*=(?!=)" % re.escape(name.encode()))
        following = self._file.code.find(b"=", since) + 1
        return None if assignment.search(self._file.code, following, node.start_byte) else holder

    def _key(self, node: Node, scope: Block) -> tuple[int, str]:
        if field := node.child_by_field_name("field"):
            return NONE, f".{self._file.word(field)}"
        name = self._file.word(node)
        return scope.symbol if name in scope.names else NONE, name
