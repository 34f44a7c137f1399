"""The members of JavaScript's symbols, and those of the file, which are its exports."""

from typing import NamedTuple

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.facts import OWN_MODULE, VALUE
from sphinx_repodoc.languages.javascript.values import JavaScriptValues
from sphinx_repodoc.model import NONE, Binding, BoundName, Op, Space, Unnamed
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Later, Scope, are_aliases


class Owner(NamedTuple):
    """What members are added to."""

    symbol: int  # NONE for the file's exports
    space: Space | None = VALUE


class Members:
    """Collects members in any order, and makes bindings of them at the end."""

    def __init__(self, file: ParsedFile, draft: Draft, values: JavaScriptValues) -> None:
        self._file = file
        self._draft = draft
        self._values = values
        self._found: dict[tuple[Owner, BoundName], list[int]] = {}  # expressions
        self._fallbacks: dict[tuple[Owner, BoundName], int] = {}
        self._owner_at: dict[int, Owner] = {}  # by the id of an object literal

    def add(self, owner: Owner, name: BoundName, value: int, weak: bool = False) -> None:
        """Add a member. A *weak* one gives way to any other of its name."""
        if weak:
            self._fallbacks.setdefault((owner, name), value)
        else:
            self._found.setdefault((owner, name), []).append(value)

    def add_symbol(self, index: int, owner: Owner | None, weak: bool = False) -> None:
        if owner:
            self.add(owner, self._draft.symbols[index].name, self._draft.symbol_value(index), weak)

    def add_alias(self, owner: Owner, name: BoundName, value: Node, scope: Scope) -> None:
        """Let a member lead to the definition that *value* names."""

        def alias() -> None:
            root = value
            while inner := root.child_by_field_name("object"):
                root = inner
            # A local variable's value is where it came from, which is not its definition.
            named = are_aliases(scope.find(self._file.text(root), 0))
            found = self._values.expression(value, scope) if named else NONE
            for space in (VALUE, Space.TYPE) if owner.symbol == NONE else (owner.space,):
                self.add(Owner(owner.symbol, space), name, found)

        self._draft.later(alias)

    def add_all(self, value: Node, scope: Scope, owner: int = NONE) -> None:
        """Give every member of *value* to an object, or else export them from the file."""
        self._draft.later(
            lambda: self.add(Owner(owner), Unnamed.STAR, self._values.expression(value, scope))
        )

    # Owners.

    def set_owner(self, literal: Node, owner: Owner) -> None:
        """Say that the members of an object literal belong to another."""
        self._owner_at[literal.id] = owner

    def owner_of_literal(self, literal: Node) -> Owner | None:
        index = self._values.symbol_of(literal)
        return self._owner_at.get(literal.id) or (Owner(index) if index != NONE else None)

    def owner_of(self, value: int, depth: int = 0) -> Owner | None:
        """Return the symbol of this file that *value* is, or whose prototype it is."""
        if value == NONE or depth > 8:
            return None
        op, name, base, number, space = self._draft.expressions[value]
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
        found = self._found.get(place) or [self._fallbacks.get(place, NONE)]
        return self.owner_of(found[0], depth + 1) if len(found) == 1 else None

    def receiver(self, owner: Owner | None) -> Later | None:
        """Return what `this` is in a method of *owner*."""
        if owner is None:
            return None
        value = self._draft.symbol_value(owner.symbol)
        if owner.symbol == NONE:
            value = self._values.own_module()
        return lambda: self._values.instance(value) if owner.space else value

    def bind_all(self) -> None:
        """Turn the members into bindings, once all are known."""
        for place, value in self._fallbacks.items():
            self._found.setdefault(place, [value])
        self._draft.bindings += [
            Binding(name, value, owner.symbol, owner.space)
            for (owner, name), values in self._found.items()
            for value in values
        ]
