"""Object literals, and which of their properties are worth a symbol."""

from functools import partial

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.classes import Classes
from sphinx_repodoc.languages.javascript.loaders import is_import
from sphinx_repodoc.languages.javascript.members import Members, Owner
from sphinx_repodoc.languages.javascript.symbols import Symbols
from sphinx_repodoc.languages.javascript.syntax import (
    FUNCTIONS,
    has_methods,
    literal_text,
    unwrapped,
)
from sphinx_repodoc.languages.javascript.values import JavaScriptValues
from sphinx_repodoc.model import NONE, Flag, Space
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import parts
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Later, Scope
from sphinx_repodoc.syntax.walk import Steps, children

_MAX_LISTED_PROPERTIES = 50
"""An object literal with more is data, and only its functions are listed."""


class Objects:
    def __init__(
        self,
        file: ParsedFile,
        draft: Draft,
        values: JavaScriptValues,
        symbols: Symbols,
        members: Members,
        classes: Classes,
    ) -> None:
        self._file = file
        self._draft = draft
        self._values = values
        self._symbols = symbols
        self._members = members
        self._classes = classes

    def visit_object(self, node: Node, scope: Scope) -> Steps:
        index = self._values.symbol_of(node)
        owner = self._members.owner_of_literal(node)
        inner = Scope("block", scope, index) if index != NONE else scope
        # What a function returns is no table of settings, so only its functions are listed.
        is_result = owner and scope.symbol == owner.symbol and owner.space is Space.INSTANCE
        is_small = node.named_child_count <= _MAX_LISTED_PROPERTIES and not is_result
        flags = 0 if owner else Flag.LOCAL
        for member in parts(node):
            name = member.child_by_field_name("name") or member.child_by_field_name("key")
            if name and name.type == "computed_property_name":
                yield name, inner
            if name and (kind := self._values.expected(node)):
                given = member.child_by_field_name("value") or member
                self._values.expect(given, partial(self._member_type, kind, name))
            if name and member.type == "method_definition":
                yield from self._classes.method(member, name, inner, owner, flags=flags)
            elif name and (value := member.child_by_field_name("value")):
                yield value, self._property(member, name, value, inner, owner, is_small)
            else:
                if owner:
                    self._shorthand(member, inner, owner)
                yield member, inner

    def _member_type(self, kind: Later, name: Node) -> int:
        return self._values.member(kind(), literal_text(name) or self._file.text(name))

    def visit_array(self, node: Node, scope: Scope) -> Steps:
        if kind := self._values.expected(node):
            for place, item in enumerate(parts(node)):
                self._values.expect(item, partial(self._item_type, kind, place))
        return children(node, scope)

    def _item_type(self, kind: Later, place: int) -> int:
        return self._values.item(kind(), str(place))

    def _lists_data(self, owner: int) -> bool:
        if owner == NONE:
            return True
        symbol = self._draft.symbols[owner]
        return symbol.kind != "field" and not symbol.flags & Flag.LOCAL

    def _shorthand(self, member: Node, scope: Scope, owner: Owner) -> None:
        if member.type == "shorthand_property_identifier":
            self._members.add_alias(owner, self._file.text(member), member, scope)
        elif member.type == "spread_element" and owner.space is None and (inner := parts(member)):
            self._members.add_all(inner[0], scope, owner.symbol)

    def _property(
        self,
        pair: Node,
        name: Node,
        value: Node,
        scope: Scope,
        owner: Owner | None,
        is_small: bool,
    ) -> Scope:
        """Note a property, and return the scope for its value."""
        literal = unwrapped(value) or value
        if name.type == "computed_property_name":
            return scope
        if (
            owner
            and owner.symbol == NONE
            and (value.type == "identifier" or is_import(self._file, value))
        ):
            self._members.add_alias(
                owner, literal_text(name) or self._file.text(name), value, scope
            )
            return scope
        # An arrow function in an object without a name is a mere callback.
        is_method = literal.type in FUNCTIONS and (owner or literal.type != "arrow_function")
        lists_data = is_small and owner is not None and self._lists_data(owner.symbol)
        is_group = literal.type == "object" and (is_small or has_methods(literal))
        if not (is_method or lists_data or (owner and is_group)):
            return scope
        kind = "variable" if owner and owner.symbol == NONE else "field"
        index = self._symbols.add_assigned(
            name, pair, value, kind, scope, flags=0 if owner else Flag.LOCAL
        )
        self._members.add_symbol(index, owner)
        self._values.set_receiver(literal, self._members.receiver(owner))
        self._symbols.hold(index, lambda: self._values.expression(value, scope))
        return self._symbols.inside(index, value, scope)
