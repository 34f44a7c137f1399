"""Classes, interfaces and type aliases, with their fields and methods."""

from functools import cached_property, partial, reduce
from typing import Any

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.exports import Exports
from sphinx_repodoc.languages.javascript.facts import VALUE, Heritage
from sphinx_repodoc.languages.javascript.functions import Functions
from sphinx_repodoc.languages.javascript.headers import Headers
from sphinx_repodoc.languages.javascript.members import Members, Owner
from sphinx_repodoc.languages.javascript.symbols import Symbols
from sphinx_repodoc.languages.javascript.syntax import unwrapped
from sphinx_repodoc.languages.javascript.values import JavaScriptValues
from sphinx_repodoc.model import DATA_KINDS, NONE, Declares, Flag, Space
from sphinx_repodoc.syntax import prose
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import has_word, line_of, parts
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Later, Local, Scope, keyed
from sphinx_repodoc.syntax.walk import Steps, Visits, fields

_METHODS = {"method_definition", "method_signature", "abstract_method_signature"}
_FIELDS = {"field_definition", "public_field_definition", "property_signature"}
_NAMED_TYPES = {"type_identifier", "nested_type_identifier", "generic_type"}
_MAX_ALIAS_SHOWN = 200


class Classes:
    def __init__(
        self,
        file: ParsedFile,
        draft: Draft,
        values: JavaScriptValues,
        headers: Headers,
        symbols: Symbols,
        members: Members,
        exports: Exports,
        functions: Functions,
    ) -> None:
        self._file = file
        self._draft = draft
        self._values = values
        self._headers = headers
        self._symbols = symbols
        self._members = members
        self._exports = exports
        self._functions = functions
        self._member_names: dict[int, set[str]] = {}  # by type
        self._stored: list[tuple[str, Node, Scope]] = []

    def visit_class_declaration(self, node: Node, scope: Scope) -> Visits:
        index = self._exports.add_declaration(node, "class", scope)
        self._symbols.declare(index, scope, VALUE, Space.TYPE)
        return self._class(node, scope, index)

    visit_abstract_class_declaration = visit_class_declaration

    def visit_class(self, node: Node, scope: Scope) -> Visits:
        name = node.child_by_field_name("name")
        index = self._values.symbol_of(node)
        if index == NONE:
            facts: dict[str, Any] = {
                "signature": self._headers.signature(node, node),
                "flags": Flag.LOCAL,
            }
            keyword = next((child for child in node.children if child.type == "class"), node)
            facts["name"] = self._file.text(name) if name else "class"
            index = self._symbols.add(name or keyword, node, "class", scope, **facts)
            self._values.set_symbol(node, index)
        inner = Scope("block", scope)
        for meaning in (VALUE, Space.TYPE) if name else ():
            local = Local(lambda: self._draft.symbol_value(index), alias=True)
            inner.bind(keyed(meaning, self._file.text(name or node)), local)
        return self._class(node, inner, index)

    def _class(self, node: Node, scope: Scope, index: int) -> Steps:
        inner = Scope("type", scope, index)
        heritage = [child for child in node.named_children if child.type == "class_heritage"]
        bases: list[Node] = []
        for clause in parts(heritage[0]) if heritage else ():
            listed = parts(clause) if clause.type.endswith("_clause") else [clause]
            bases += [base for base in listed if base.type != "type_arguments"]
            if clause.type != "implements_clause":
                self._draft.amend(index, detail=Heritage.EXTENDS)
        self._values.add_bases(index, bases, inner)
        self._draft.declare(index, Declares.BASES, partial(self._generic_bases, bases, inner))
        yield from fields(node, inner, "decorator")
        yield from self._functions.type_parameters(node, inner, index)
        yield from ((clause, inner) for clause in heritage)
        yield from self._body(node.child_by_field_name("body"), inner, index)

    def _generic_bases(self, bases: list[Node], scope: Scope) -> int:
        def value(base: Node) -> int:
            if base.type == "generic_type":
                return self._values.types.value(base, scope)
            # What a class extends is an expression, with its type arguments beside it.
            listed = base.next_named_sibling
            if listed is None or listed.type != "type_arguments":
                return NONE
            instance = self._values.instance(self._values.expression(base, scope))
            return self._values.types.applied(instance, base, listed, scope)

        return self._draft.in_order(map(value, bases))

    def visit_interface_declaration(self, node: Node, scope: Scope) -> Steps:
        index = self._exports.add_declaration(node, "interface", scope)
        self._symbols.declare(index, scope, Space.TYPE, weak=True)
        # A second declaration adds to the first.
        owner = self._symbols.declared_in(
            scope, (Space.TYPE, self._draft.symbols[index].name), index
        )
        inner = Scope("type", scope, index)
        clause = next((c for c in node.named_children if c.type == "extends_type_clause"), None)
        self._values.add_bases(index, parts(clause), inner)
        self._draft.declare(
            index, Declares.BASES, partial(self._generic_bases, parts(clause), inner)
        )
        yield from self._functions.type_parameters(node, inner, index)
        yield from ((base, inner) for base in parts(clause))
        yield from self._body(node.child_by_field_name("body"), inner, owner)

    def visit_type_alias_declaration(self, node: Node, scope: Scope) -> Steps:
        value, whole = node.child_by_field_name("value"), self._symbols.whole(node)
        if value is None:
            return
        written, value = value, self._values.types.without_modifiers(value, scope)
        if value.type == "object_type":
            head = self._headers.signature(whole, node, value.start_byte)
            tail = self._file.one_line(value.end_byte, written.end_byte)
            signature = f"{head}{{…}}{tail}" if tail else f"{head} {{…}}"
        else:
            signature = prose.shorten(self._headers.signature(whole, node), _MAX_ALIAS_SHOWN)
        flags = Flag.ALIAS if value.type in _NAMED_TYPES - {"generic_type"} else 0
        index = self._exports.add_declaration(node, "type", scope, signature=signature, flags=flags)
        self._symbols.declare(index, scope, Space.TYPE)
        inner = Scope("type", scope, index)
        yield from self._functions.type_parameters(node, inner, index)
        pieces = [value]
        while pieces and pieces[0].type == "intersection_type":
            pieces[:1] = parts(pieces[0])
        pieces = [self._values.types.without_modifiers(piece, scope) for piece in pieces]
        if flags:
            self._draft.later(
                lambda: self._draft.amend(index, value=self._values.expression(value, inner))
            )
        elif len(pieces) > 1:
            bases = [piece for piece in pieces if piece.type in _NAMED_TYPES]
            self._values.add_bases(index, bases, inner)
            self._draft.declare(index, Declares.BASES, partial(self._generic_bases, bases, inner))
        elif value.type != "object_type":
            meant = partial(self._values.types.value, value, inner)
            self._draft.later(lambda: self._draft.amend(index, value=meant()))
        for piece in pieces:
            if piece.type == "object_type":
                yield from self._body(piece, inner, index)
            else:
                yield piece, inner

    # Members.

    def _body(self, body: Node | None, scope: Scope, owner: int) -> Steps:
        members = parts(body)
        names = self._member_names.setdefault(owner, set())
        names.update(self._file.text(name) for member in members if (name := _name_of(member)))
        signatures: list[Later] = []
        first_line = 0  # TypeScript's grammar puts a method's decorators beside it
        for member in members:
            name = _name_of(member)
            first_line = first_line or line_of(member)
            if name and member.type in _METHODS | _FIELDS:
                yield from fields(member, scope, "decorator")
                yield from self._member(member, name, scope, owner, first_line)
            elif member.type == "call_signature":
                inner = Scope("block", scope)
                signatures.append(partial(self._values.types.value, member, inner))
                yield from self._functions.type_parameters(member, inner, owner, are_own=False)
                yield from fields(member, inner, "parameters", "return_type")
            elif member.type == "class_static_block":
                inner = Scope("function", scope)
                self._values.set_this(inner, lambda: self._draft.symbol_value(owner))
                yield member, inner
            else:
                yield member, scope
            first_line = first_line if member.type == "decorator" else 0
        if signatures:
            called = (signature() for signature in signatures)
            self._draft.declare(owner, Declares.CALL, lambda: reduce(self._draft.either, called))

    def _member(self, node: Node, name: Node, scope: Scope, owner: int, first_line: int) -> Steps:
        is_static = has_word(node, "static") or has_word(node, "static get")
        holder = Owner(owner, VALUE if is_static else Space.INSTANCE)
        facts = {"first_line": first_line, "flags": self._privacy(node, name)}
        if name.type == "computed_property_name":
            yield name, scope
        if node.type in _METHODS:
            yield from self.method(node, name, scope, holder, **facts)
            return
        value = node.child_by_field_name("value")
        index = self._symbols.add_assigned(name, node, value, "field", scope, **facts)
        self._members.add_symbol(index, holder)
        inner = Scope("block", self._symbols.inside(index, value, scope))
        receiver = self._members.receiver(holder)
        self._values.set_this(inner, receiver)
        if literal := unwrapped(value):
            self._values.set_receiver(literal, receiver)
        self._values.expect(value, self._values.annotation(node, inner))
        self.hold_field(index, node, inner, [(value, inner)] if value else [])
        yield from fields(node, inner, "type", "value")

    def method(
        self, node: Node, name: Node, scope: Scope, owner: Owner | None, **facts: Any
    ) -> Steps:
        words = {child.type for child in node.children}
        in_class = scope.kind == "type" and self._draft.symbols[scope.symbol].kind == "class"
        is_overload = node.type == "method_signature" and in_class
        flags = Flag.PROPERTY if words & {"get", "set", "static get"} else 0
        facts["flags"] = facts.get("flags", 0) | flags | (Flag.DECLARATION if is_overload else 0)
        signature = self._headers.signature(node, node)
        index = self._symbols.add(name, node, "method", scope, signature=signature, **facts)
        self._values.set_receiver(node, self._members.receiver(owner))
        if in_class and self._draft.symbols[index].name == "constructor":
            self._parameter_properties(node, scope)
            return self._functions.enter(node, scope, index, builds=scope.symbol)
        self._members.add_symbol(index, owner, weak=is_overload or "set" in words)
        return self._functions.enter(node, scope, index)

    def _parameter_properties(self, constructor: Node, scope: Scope) -> None:
        """``constructor(private pool: Pool)`` declares a field."""
        for parameter in parts(constructor.child_by_field_name("parameters")):
            name = parameter.child_by_field_name("pattern")
            if name and any(has_word(parameter, w) for w in ("accessibility_modifier", "readonly")):
                flags = self._privacy(parameter, name)
                index = self._symbols.add_assigned(
                    name, parameter, None, "field", scope, flags=flags
                )
                self._members.add_symbol(index, Owner(scope.symbol, Space.INSTANCE))
                self.hold_field(index, parameter, scope, [(None, scope)])

    def _privacy(self, node: Node, name: Node) -> int:
        modifiers = [
            self._file.text(c) for c in node.children if c.type == "accessibility_modifier"
        ]
        hidden = "private" in modifiers or self._file.text(name).startswith(("#", "_"))
        return Flag.INTERNAL if hidden else 0

    # Fields.

    def claim_name(self, owner: int, name: str) -> bool:
        """Note that a type has a member, and tell whether that is news."""
        names = self._member_names.setdefault(owner, set())
        is_new = name not in names
        names.add(name)
        return is_new

    def note_stored(self, name: str, value: Node, scope: Scope) -> None:
        """Note ``this.name = value``."""
        self._stored.append((name, value, scope))

    def hold_field(
        self, index: int, node: Node, scope: Scope, initial: list[tuple[Node | None, Scope]]
    ) -> None:
        """Give a field the type that *node* states, or else the one value that it ever gets."""
        annotation = self._values.annotation(node, scope)

        def hold() -> None:
            owner = self._draft.symbols[index].parent
            this = self._values.instance(self._draft.symbol_value(owner))
            later = self._stored_by_field.get((this, self._draft.symbols[index].name), [])
            value = annotation() if annotation else self._values.agreed(initial + later)
            if value != self._draft.symbol_value(index):
                self._draft.amend(index, value=value)

        if self._draft.symbols[index].kind in DATA_KINDS:
            self._draft.later(hold)

    @cached_property
    def _stored_by_field(self) -> dict[tuple[int, str], list[tuple[Node | None, Scope]]]:
        found: dict[tuple[int, str], list[tuple[Node | None, Scope]]] = {}
        for name, value, scope in self._stored:
            found.setdefault((self._values.this(scope), name), []).append((value, scope))
        return found


def _name_of(member: Node) -> Node | None:
    return member.child_by_field_name("name") or member.child_by_field_name("property")
