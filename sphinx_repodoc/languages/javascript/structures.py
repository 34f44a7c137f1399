"""Classes, object literals, interfaces, type aliases, enums and namespaces, with their members."""

from functools import cached_property
from typing import Any

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.facts import MEANINGS, OWN_MODULE, VALUE
from sphinx_repodoc.languages.javascript.functions import Functions
from sphinx_repodoc.languages.javascript.symbols import Owner
from sphinx_repodoc.languages.javascript.syntax import (
    FUNCTIONS,
    has_methods,
    has_word,
    literal_text,
    parts,
    unwrapped,
)
from sphinx_repodoc.model import DATA_KINDS, NONE, BoundName, Flag, Space, Unnamed
from sphinx_repodoc.syntax import prose
from sphinx_repodoc.syntax.grammar import Grammar
from sphinx_repodoc.syntax.reader import Steps, Visits
from sphinx_repodoc.syntax.scopes import Later, Local, Scope, keyed
from sphinx_repodoc.syntax.source import Source

_METHODS = {"method_definition", "method_signature", "abstract_method_signature"}
_FIELDS = {"field_definition", "public_field_definition", "property_signature"}
_NAMED_TYPES = {"type_identifier", "nested_type_identifier", "generic_type"}
_MAX_ALIAS_SHOWN = 200
_MAX_LISTED_PROPERTIES = 50
"""An object literal with more is data, and only its functions are listed."""


class Structures(Functions):
    def __init__(self, source: Source, grammar: Grammar, parsed: bytes | None = None) -> None:
        super().__init__(source, grammar, parsed)
        self.member_names: dict[int, set[str]] = {}  # by type
        self.stored: list[tuple[str, Node, Scope]] = []  # each `this.name = value`
        # By id, the owner of an object literal whose members belong to another.
        self.owner_at: dict[int, Owner] = {}

    def _declaration(self, node: Node, kind: str, scope: Scope, **facts: Any) -> int:
        name, whole = node.child_by_field_name("name") or node, self.whole(node)
        facts.setdefault("signature", self.header(whole, node))
        index = self.add_symbol(name, whole, kind, scope, **facts)
        self.publish(self.symbols[index].name, node, scope)
        return index

    # Classes and interfaces.

    def visit_class_declaration(self, node: Node, scope: Scope) -> Visits:
        index = self._declaration(node, "class", scope)
        self.declare(index, scope, VALUE, Space.TYPE)
        return self._class(node, scope, index)

    visit_abstract_class_declaration = visit_class_declaration

    def visit_class(self, node: Node, scope: Scope) -> Visits:
        name = node.child_by_field_name("name")
        if node.id not in self.symbol_at:
            facts: dict[str, Any] = {"signature": self.header(node, node), "flags": Flag.LOCAL}
            keyword = next((child for child in node.children if child.type == "class"), node)
            facts["name"] = self.text(name) if name else "class"
            self.symbol_at[node.id] = self.add_symbol(
                name or keyword, node, "class", scope, **facts
            )
        index = self.symbol_at[node.id]
        inner = Scope("block", scope)
        for meaning in (VALUE, Space.TYPE) if name else ():
            local = Local(lambda: self.symbol_value(index), alias=True)
            inner.bind(keyed(meaning, self.text(name or node)), local)
        return self._class(node, inner, index)

    def _class(self, node: Node, scope: Scope, index: int) -> Steps:
        inner = Scope("type", scope, index)
        heritage = [child for child in node.named_children if child.type == "class_heritage"]
        bases: list[Node] = []
        for clause in parts(heritage[0]) if heritage else ():
            listed = parts(clause) if clause.type.endswith("_clause") else [clause]
            bases += [base for base in listed if base.type != "type_arguments"]
        self.add_bases(index, bases, inner)
        yield from self.fields(node, inner, "decorator", "type_parameters")
        yield from ((clause, inner) for clause in heritage)
        yield from self._members(node.child_by_field_name("body"), inner, index)

    def add_bases(self, index: int, bases: list[Node], scope: Scope) -> None:
        if bases:
            self.later(lambda: self.amend(index, bases=self._bases(bases, scope)))

    def visit_interface_declaration(self, node: Node, scope: Scope) -> Steps:
        index = self._declaration(node, "interface", scope)
        self.declare(index, scope, Space.TYPE, weak=True)
        # A second declaration adds to the first.
        owner = self.declared.get((scope, (Space.TYPE, self.symbols[index].name)), index)
        inner = Scope("type", scope, index)
        clause = next((c for c in node.named_children if c.type == "extends_type_clause"), None)
        self.add_bases(index, parts(clause), inner)
        yield from self.fields(node, inner, "type_parameters")
        yield from ((base, inner) for base in parts(clause))
        yield from self._members(node.child_by_field_name("body"), inner, owner)

    def visit_type_alias_declaration(self, node: Node, scope: Scope) -> Steps:
        value, whole = node.child_by_field_name("value"), self.whole(node)
        if value is None:
            return
        if value.type == "object_type":
            signature = f"{self.header(whole, node, value.start_byte)} {{…}}"
        else:
            signature = prose.shorten(self.header(whole, node), _MAX_ALIAS_SHOWN)
        flags = Flag.ALIAS if value.type in _NAMED_TYPES else 0
        index = self._declaration(node, "type", scope, signature=signature, flags=flags)
        self.declare(index, scope, Space.TYPE)
        inner = Scope("type", scope, index)
        yield from self.fields(node, inner, "type_parameters")
        pieces = [value]
        while pieces and pieces[0].type == "intersection_type":
            pieces[:1] = parts(pieces[0])
        if flags:
            self.later(lambda: self.amend(index, value=self.expression(value, inner)))
        elif len(pieces) > 1:
            self.add_bases(index, [piece for piece in pieces if piece.type in _NAMED_TYPES], inner)
        for piece in pieces:
            if piece.type == "object_type":
                yield from self._members(piece, inner, index)
            else:
                yield piece, inner

    def _members(self, body: Node | None, scope: Scope, owner: int) -> Steps:
        members = parts(body)
        names = self.member_names.setdefault(owner, set())
        names.update(self.text(name) for member in members if (name := _name_of(member)))
        first_line = 0  # TypeScript's grammar puts a method's decorators beside it
        for member in members:
            name = _name_of(member)
            first_line = first_line or self.line(member)
            if name and member.type in _METHODS | _FIELDS:
                yield from self.fields(member, scope, "decorator")
                yield from self._member(member, name, scope, owner, first_line)
            elif member.type == "class_static_block":
                inner = Scope("function", scope)
                self.receivers[inner] = lambda: self.symbol_value(owner)
                yield member, inner
            else:
                yield member, scope
            first_line = first_line if member.type == "decorator" else 0

    def _member(self, node: Node, name: Node, scope: Scope, owner: int, first_line: int) -> Steps:
        is_static = has_word(node, "static") or has_word(node, "static get")
        holder = Owner(owner, VALUE if is_static else Space.INSTANCE)
        facts = {"first_line": first_line, "flags": self._privacy(node, name)}
        if name.type == "computed_property_name":
            yield name, scope
        if node.type in _METHODS:
            yield from self._method(node, name, scope, holder, **facts)
            return
        value = node.child_by_field_name("value")
        index = self.add_assigned(name, node, value, "field", scope, **facts)
        self._own(index, holder)
        inner = Scope("block", self.inside(index, value, scope))
        self.receivers[inner] = self._receiver(holder)
        if literal := unwrapped(value):
            self.receiver_at[literal.id] = self.receivers[inner]
        self.hold_field(index, node, inner, [(value, inner)] if value else [])
        yield from self.fields(node, inner, "type", "value")

    def hold_field(
        self, index: int, node: Node, scope: Scope, initial: list[tuple[Node | None, Scope]]
    ) -> None:
        """Give a field the type that *node* states, or else the one value that it ever gets."""
        annotation = self.annotation(node, scope)

        def hold() -> None:
            owner = self.symbols[index].parent
            this = self.instance(self.symbol_value(owner))
            later = self._stored_by_field.get((this, self.symbols[index].name), [])
            value = annotation() if annotation else self.agreed(initial + later)
            if value != self.symbol_value(index):
                self.amend(index, value=value)

        if self.symbols[index].kind in DATA_KINDS:
            self.later(hold)

    @cached_property
    def _stored_by_field(self) -> dict[tuple[int, str], list[tuple[Node | None, Scope]]]:
        found: dict[tuple[int, str], list[tuple[Node | None, Scope]]] = {}
        for name, value, scope in self.stored:
            found.setdefault((self.this(scope), name), []).append((value, scope))
        return found

    def _method(
        self, node: Node, name: Node, scope: Scope, owner: Owner | None, **facts: Any
    ) -> Steps:
        words = {child.type for child in node.children}
        in_class = scope.kind == "type" and self.symbols[scope.symbol].kind == "class"
        is_overload = node.type == "method_signature" and in_class
        flags = Flag.PROPERTY if words & {"get", "set", "static get"} else 0
        facts["flags"] = facts.get("flags", 0) | flags | (Flag.DECLARATION if is_overload else 0)
        signature = self.header(node, node)
        index = self.add_symbol(name, node, "method", scope, signature=signature, **facts)
        self.receiver_at[node.id] = self._receiver(owner)
        if in_class and self.symbols[index].name == "constructor":
            self._parameter_properties(node, scope)
            return self.function(node, scope, index, builds=scope.symbol)
        self._own(index, owner, weak=is_overload or "set" in words)
        return self.function(node, scope, index)

    def _parameter_properties(self, constructor: Node, scope: Scope) -> None:
        """``constructor(private pool: Pool)`` declares a field."""
        for parameter in parts(constructor.child_by_field_name("parameters")):
            name = parameter.child_by_field_name("pattern")
            if name and any(has_word(parameter, w) for w in ("accessibility_modifier", "readonly")):
                flags = self._privacy(parameter, name)
                index = self.add_assigned(name, parameter, None, "field", scope, flags=flags)
                self._own(index, Owner(scope.symbol, Space.INSTANCE))
                self.hold_field(index, parameter, scope, [(None, scope)])

    def _own(self, index: int, owner: Owner | None, weak: bool = False) -> None:
        if owner:
            self.add_member(owner, self.symbols[index].name, self.symbol_value(index), weak)

    def _receiver(self, owner: Owner | None) -> Later | None:
        if owner is None:
            return None
        value = self.symbol_value(owner.symbol)
        if owner.symbol == NONE:
            value = self.free_name(OWN_MODULE, self.file_scope)
        return lambda: self.instance(value) if owner.space else value

    def _privacy(self, node: Node, name: Node) -> int:
        modifiers = [self.text(c) for c in node.children if c.type == "accessibility_modifier"]
        hidden = "private" in modifiers or self.text(name).startswith(("#", "_"))
        return Flag.INTERNAL if hidden else 0

    # Object literals.

    def visit_object(self, node: Node, scope: Scope) -> Steps:
        index = self.symbol_at.get(node.id, NONE)
        owner = self.owner_at.get(node.id) or (Owner(index) if index != NONE else None)
        inner = Scope("block", scope, index) if index != NONE else scope
        is_small = node.named_child_count <= _MAX_LISTED_PROPERTIES
        flags = 0 if owner else Flag.LOCAL
        for member in parts(node):
            name = member.child_by_field_name("name") or member.child_by_field_name("key")
            if name and name.type == "computed_property_name":
                yield name, inner
            if name and member.type == "method_definition":
                yield from self._method(member, name, inner, owner, flags=flags)
            elif name and (value := member.child_by_field_name("value")):
                yield value, self._property(member, name, value, inner, owner, is_small)
            else:
                if owner:
                    self._shorthand(member, inner, owner)
                yield member, inner

    def _lists_data(self, owner: int) -> bool:
        if owner == NONE:
            return True
        symbol = self.symbols[owner]
        return symbol.kind != "field" and not symbol.flags & Flag.LOCAL

    def _shorthand(self, member: Node, scope: Scope, owner: Owner) -> None:
        if member.type == "shorthand_property_identifier":
            self.alias_member(owner, self.text(member), member, scope)
        elif member.type == "spread_element" and owner.symbol == NONE and (inner := parts(member)):
            self.export_all(inner[0], scope)

    def export_all(self, value: Node, scope: Scope) -> None:
        """Export every member of *value* from the file."""
        self.later(
            lambda: self.add_member(Owner(NONE), Unnamed.STAR, self.expression(value, scope))
        )

    def alias_member(self, owner: Owner, name: BoundName, value: Node, scope: Scope) -> None:
        """Let a member lead to the definition that *value* names."""

        def alias() -> None:
            root = value
            while inner := root.child_by_field_name("object"):
                root = inner
            # A local variable's value is where it came from, which is not its definition.
            named = all(local.alias for local in scope.find(self.text(root), 0))
            found = self.expression(value, scope) if named else NONE
            for space in (VALUE, Space.TYPE) if owner.symbol == NONE else (owner.space,):
                self.add_member(Owner(owner.symbol, space), name, found)

        self.later(alias)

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
        if owner and owner.symbol == NONE and (value.type == "identifier" or self.is_import(value)):
            self.alias_member(owner, literal_text(name) or self.text(name), value, scope)
            return scope
        # An arrow function in an object without a name is a mere callback.
        is_method = literal.type in FUNCTIONS and (owner or literal.type != "arrow_function")
        lists_data = is_small and owner is not None and self._lists_data(owner.symbol)
        is_group = literal.type == "object" and (is_small or has_methods(literal))
        if not (is_method or lists_data or (owner and is_group)):
            return scope
        kind = "variable" if owner and owner.symbol == NONE else "field"
        index = self.add_assigned(name, pair, value, kind, scope, flags=0 if owner else Flag.LOCAL)
        self._own(index, owner)
        self.receiver_at[literal.id] = self._receiver(owner)
        self.hold(index, lambda: self.expression(value, scope))
        return self.inside(index, value, scope)

    # Enums and namespaces.

    def visit_enum_declaration(self, node: Node, scope: Scope) -> Steps:
        index = self._declaration(node, "enum", scope)
        self.declare(index, scope, *MEANINGS)
        inner = Scope("block", scope, index)
        for member in parts(node.child_by_field_name("body")):
            name = member.child_by_field_name("name") or member
            constant = self.add_assigned(name, member, None, "constant", inner)
            self.declare(constant, inner, VALUE)
            for meaning in (VALUE, Space.TYPE):
                self._own(constant, Owner(index, meaning))
            yield from self.fields(member, inner, "value")

    def visit_internal_module(self, node: Node, scope: Scope) -> Visits:
        name, whole = node.child_by_field_name("name"), self.whole(node)
        names: list[Node] = []
        while name:  # `namespace a.b` is `b` inside `a`
            names.append(name.child_by_field_name("property") or name)
            name = name.child_by_field_name("object")
        for name in reversed(names):
            signature = self.header(whole, node)
            index = self.add_symbol(name, whole, "namespace", scope, signature=signature)
            if name.type != "string":
                self._declare_namespace(index, node, scope)
            scope = Scope("namespace", scope, index)
            self.outermost.add(scope)
        body = node.child_by_field_name("body")
        return self.children(body, scope) if body else None

    visit_module = visit_internal_module

    def _declare_namespace(self, index: int, node: Node, scope: Scope) -> None:
        name = self.symbols[index].name
        self.declare(index, scope, VALUE, Space.NAMESPACE, weak=True)
        self.publish(name, node, scope)
        # It adds its members to a function or class of its name.
        merged = self.declared.get((scope, name), index)
        if self.symbols[merged].kind != "namespace":
            self.add_member(Owner(merged), Unnamed.STAR, self.symbol_value(index))


def _name_of(member: Node) -> Node | None:
    return member.child_by_field_name("name") or member.child_by_field_name("property")
