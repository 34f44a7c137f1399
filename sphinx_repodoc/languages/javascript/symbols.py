"""Record JavaScript's symbols, and the scopes in which their names are found."""

from typing import Any

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.headers import Headers
from sphinx_repodoc.languages.javascript.syntax import (
    FUNCTIONS,
    LITERAL_DEFINITIONS,
    literal_text,
    unwrapped,
)
from sphinx_repodoc.languages.javascript.values import JavaScriptValues
from sphinx_repodoc.model import DATA_KINDS, NONE, Flag, Space
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import line_of
from sphinx_repodoc.syntax.scopes import Key, Later, Local, Scope, keyed


class Symbols:
    def __init__(self, draft: Draft, values: JavaScriptValues, headers: Headers) -> None:
        self._draft = draft
        self._values = values
        self._headers = headers
        self._wrappers: dict[int, Node] = {}  # the `export` or `declare` around a declaration
        self._first_holder: dict[int, int] = {}  # by the id of a value
        self._outermost: set[Scope] = set()  # functions only
        self._declared: dict[tuple[Scope, Key], int] = {}
        self._weak: set[tuple[Scope, Key]] = set()

    def add(self, name: Node, whole: Node, kind: str, scope: Scope, /, **facts: Any) -> int:
        if not self._is_at_top(scope):
            facts["flags"] = facts.get("flags", 0) | Flag.LOCAL
        if "name" not in facts and (quoted := literal_text(name)):
            facts["name"] = quoted
        doc = self._headers.doc(whole, facts.get("first_line", line_of(whole)))
        index = self._draft.define(name, whole, kind, scope, doc=doc, **facts)
        if doc != self._draft.symbols[index].doc:
            self._draft.amend(index, doc=doc)
        return index

    def add_assigned(
        self, name: Node, whole: Node, value: Node | None, kind: str, scope: Scope, **facts: Any
    ) -> int:
        """Add a symbol that gets *value*. It is a *kind*, unless that is a function or a class."""
        literal = unwrapped(value)
        if literal and (literal.type in FUNCTIONS or literal.type == "class"):
            function = "method" if kind == "field" else "function"
            kind = "class" if literal.type == "class" else function
            signature = self._headers.signature(whole, literal)
        elif literal and literal.type == "object" and literal.named_child_count:
            signature = f"{self._headers.signature(whole, literal, literal.start_byte)} {{…}}"
        else:
            signature = self._headers.short_signature(whole)
        index = self.add(name, whole, kind, scope, signature=signature, **facts)
        if literal:
            self._first_holder.setdefault(literal.id, index)
        if literal and literal.type in LITERAL_DEFINITIONS:
            self._values.set_symbol(literal, index)
        return index

    def hold(self, index: int, held: Later | None) -> None:
        """Give a variable or a field its value, once the walk is over."""

        def hold() -> None:
            if held and (value := held()) != self._draft.symbol_value(index):
                self._draft.amend(index, value=value)

        if self._draft.symbols[index].kind in DATA_KINDS:
            self._draft.later(hold)

    def holder_of(self, value: Node) -> int:
        """Return the symbol `a`, given the value in ``a = b = value``, or NONE."""
        return self._first_holder.get(value.id, NONE)

    def inside(self, index: int, value: Node | None, scope: Scope) -> Scope:
        """Return the scope for a symbol's *value*, so that its uses count as the symbol's."""
        literal = unwrapped(value)
        opens_own = literal and literal.type in LITERAL_DEFINITIONS
        is_chain = value and value.type == "assignment_expression"
        return scope if opens_own or is_chain else Scope("block", scope, index)

    def wrap(self, declaration: Node, wrapper: Node) -> None:
        self._wrappers[declaration.id] = wrapper

    def whole(self, declaration: Node) -> Node:
        """Return a declaration with the `export` or `declare` around it."""
        return self._wrappers.get(declaration.id, declaration)

    # Scopes.

    def is_outermost(self, scope: Scope | None) -> bool:
        """Variables are listed in the file, in a namespace and in a function around it all."""
        return scope is not None and (
            scope.kind in ("file", "namespace") or scope in self._outermost
        )

    def _is_at_top(self, scope: Scope) -> bool:
        return self.is_outermost(scope.enclosing("function", "namespace", "file"))

    def add_outermost(self, function: Scope) -> None:
        self._outermost.add(function)

    def declare(
        self, index: int, scope: Scope, *meanings: Space | None, weak: bool = False
    ) -> None:
        """Let the name of a symbol be found in *scope*. A *weak* one gives way to any other."""
        value = self._draft.symbol_value(index)
        for meaning in meanings:
            key = keyed(meaning, self._draft.symbols[index].name)
            if key in scope.locals and weak:
                continue
            if (scope, key) in self._weak:
                self._weak.discard((scope, key))
                del scope.locals[key]
            if weak:
                self._weak.add((scope, key))
            self._declared[scope, key] = index
            # Two definitions already leave the name in doubt.
            if len(scope.locals.get(key, ())) < 2:
                scope.bind(key, Local(lambda: value, alias=True))

    def declared_in(self, scope: Scope, key: Key, otherwise: int) -> int:
        """Return the symbol that *scope* itself declares under a name."""
        return self._declared.get((scope, key), otherwise)

    def declared_symbol(self, name: str, scope: Scope) -> int:
        """Return the symbol that *name* means so far in the walk."""
        holder = scope.holder(name)
        return self._declared.get((holder, name), NONE) if holder else NONE
