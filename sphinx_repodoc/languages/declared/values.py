"""Turn captured nodes into expressions, and link the names among them."""

from functools import cached_property

from tree_sitter import Node

from sphinx_repodoc.languages.declared.captures import Capture
from sphinx_repodoc.languages.declared.definitions import Definition
from sphinx_repodoc.languages.declared.description import Names
from sphinx_repodoc.languages.declared.facts import TYPE_PLACES, Place, Via, Wanted
from sphinx_repodoc.languages.declared.locals import Locals
from sphinx_repodoc.languages.declared.text import DeclaredFile, split_name
from sphinx_repodoc.model import NONE, Op, Use
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.scopes import Later, Local, Scope
from sphinx_repodoc.syntax.values import MAX_BINDINGS, NodeValues, common_value

FORMS = ("self", "super", "instance", "call", "member", "same", "ref")
"""The roles that give a node a value. Of several, the first decides."""

_MAX_WRAPPERS = 20


class DeclaredValues(NodeValues):
    """A local has a value only if its bindings agree."""

    _file: DeclaredFile

    def __init__(
        self, file: DeclaredFile, draft: Draft, definitions: list[Definition], locals_: Locals
    ) -> None:
        super().__init__(file, draft)
        self._language = file.language
        self._definitions = definitions
        self._locals = locals_
        self._forms: dict[str, dict[int, Capture]] = {role: {} for role in FORMS}
        self._wanted: dict[int, Wanted] = {}
        self._type_arguments: dict[int, int] = {}
        self.defined: dict[int, int] = {}  # the expressions of imports and definitions, by node
        self._labels: dict[Node | None, list[str]] = {}  # by the list of arguments
        for capture in file.found:
            if capture.role == "label" and (argument := capture.node.parent):
                self._labels.setdefault(argument.parent, []).append(file.word(capture.node))
        for capture in file.found:
            if capture.role in self._forms:
                self._forms[capture.role][capture.node.id] = capture
            self._note_places(capture)

    def _note_places(self, capture: Capture) -> None:
        """Say where the parts of a node stand. Its own place is known: outer nodes come first."""
        role, node, wanted = capture.role, capture.node, self._wanted
        if role == "base":
            wanted[node.id] = Wanted(Place.BASE)
        elif role == "type":
            wanted.setdefault(node.id, Wanted(Place.TYPE))
        elif role == "call":
            # In `f(1) { }` the outer call has said it all.
            if self._wanted_at(callee := capture.part("callee") or node).place is not Place.CALL:
                wanted[callee.id] = self._wanted_by_call(capture)
        elif role == "member" and (owner := capture.part("object")):
            place = self._wanted_at(node).place
            is_type = place in TYPE_PLACES and not self._language.companions
            wanted.setdefault(owner.id, Wanted(place if is_type else Place.QUALIFIER))
        elif role == "same" and (inner := capture.part("inner")):
            wanted[inner.id] = self._wanted_at(node)
            if self._language.generics_apart and (count := capture.argument_count()):
                self._type_arguments[inner.id] = count

    def _wanted_by_call(self, call: Capture) -> Wanted:
        language, arguments = self._language, call.part("arguments")
        count = call.argument_count() if language.overloads else None
        labels = tuple(self._labels.get(arguments, ())) if language.labels and arguments else None
        return Wanted(Place.CALL, count, labels)

    def _wanted_at(self, node: Node) -> Wanted:
        return self._wanted.get(node.id) or Wanted()

    def unwrapped(self, node: Node) -> Node:
        for _ in range(_MAX_WRAPPERS):
            wrapper = self._forms["same"].get(node.id)
            node = (wrapper and wrapper.part("inner")) or node
            if wrapper is None:
                break
        return node

    # Expressions.

    def value_of(self, node: Node, scope: Scope) -> int:
        if node.id in self.defined:
            return self.defined[node.id]
        capture = self._form_of(node)
        if capture is None:
            return NONE
        role, intern = capture.role, self._draft.intern
        if role == "ref":
            return self._name(capture, scope)
        if role == "member":
            return self._member(capture, scope)
        if role == "call":
            return intern(Op.CALL, base=self._callee(capture, scope))
        if role == "instance":
            return intern(Op.INSTANCE, base=self.expression(capture.part("type"), scope))
        if role == "same":
            return self.expression(capture.part("inner"), scope)
        if (name := self._forms["ref"].get(node.id)) and self._bound(name, scope):
            return self._name(name, scope)  # a parameter that is called `self`
        return self._self(scope, role, capture.variant == "type")

    def _callee(self, call: Capture, scope: Scope) -> int:
        """A call that has no `@callee` is also a member or a name."""
        if member := self._forms["member"].get(call.node.id):
            return self._member(member, scope)
        if name := self._forms["ref"].get(call.node.id):
            return self._name(name, scope)
        return self.expression(call.part("callee"), scope)

    def _form_of(self, node: Node) -> Capture | None:
        return next((form[node.id] for form in self._forms.values() if node.id in form), None)

    def held(self, capture: Capture, scope: Scope) -> Later | None:
        """Return what a definition or a local holds, by its `@type` or else its `@value`."""
        written, value = capture.part("type"), capture.part("value")
        if written is None:
            return self.valued(value, scope)
        return lambda: self._draft.intern(Op.INSTANCE, base=self.expression(written, scope))

    def _spelled(self, capture: Capture, name: Node, wanted: Wanted) -> str:
        text = self._language.folded(self._file.name(capture, name))
        count = self._type_arguments.get(name.id)
        return f"{text}`{count}" if count and wanted.place is not Place.CALL else text

    def _name(self, capture: Capture, scope: Scope) -> int:
        wanted, intern = self._wanted_at(capture.node), self._draft.intern
        if bound := self._bound(capture, scope):
            values = {local.expression() for local in bound[:MAX_BINDINGS]}
            return common_value(values) if len(bound) <= MAX_BINDINGS else NONE
        name = self._spelled(capture, capture.node, wanted)
        if capture.node.start_byte < self._starts.get(name, 0):
            return NONE
        if self._locals.is_indexed(name, scope):
            wanted = Wanted(Place.ELEMENT)
        if capture.variant == "self" and scope.enclosing("type", "namespace", "object"):
            return intern(Op.MEMBER, name, self._self(scope), detail=wanted)
        if wanted.place not in TYPE_PLACES and self._may_be_unknown_member(name, scope):
            return NONE
        names = split_name(name)
        value = NONE
        for place, part in enumerate(names, 1):
            detail = wanted if place == len(names) else Wanted(Place.TYPE)
            if place > 1:
                value = intern(Op.MEMBER, part, value, detail=detail)
            else:
                value = (
                    intern(Op.NAME, part, NONE, scope.symbol, detail) if part else intern(Op.ROOT)
                )
        return value

    def _may_be_unknown_member(self, name: str, scope: Scope) -> bool:
        """In an object of unknown type, only a name that looks like a type's is looked up."""
        if self._language.sees is Names.FILES:
            return False
        return name[:1].islower() and scope.enclosing("object") is not None

    def _bound(self, capture: Capture, scope: Scope) -> list[Local]:
        return self._locals.find(capture.node, scope, self._wanted_at(capture.node).place)

    @cached_property
    def _starts(self) -> dict[str, int]:
        """The offset from which each name of the file is seen, where order matters."""
        starts: dict[str, int] = {}
        for one in self._definitions if self._language.private_in_order else ():
            if one.scope.kind == "file" and not one.receiver:
                start = one.name.start_byte if "private" in one.marks else 0
                starts.setdefault(self._file.folded(one.name), start)
        return starts

    def _member(self, capture: Capture, scope: Scope) -> int:
        name, wanted = capture.part("name"), self._wanted_at(capture.node)
        if name is None:
            return NONE
        owner = self.expression(capture.part("object"), scope)
        text = self._spelled(capture, self.unwrapped(name), wanted)
        return self._draft.intern(Op.MEMBER, text, owner, detail=wanted)

    def _self(self, scope: Scope, role: str = "self", is_type: bool = False) -> int:
        """Return what `self` or `super` is in a scope."""
        is_static = self._language.static_apart  # until a method says otherwise
        owner, inner = NONE, scope.enclosing("function", "type", "namespace", "object")
        while inner and inner.kind == "function":
            definition = self._definitions[inner.symbol]
            is_static = self._language.static_apart and "static" in definition.marks
            if definition.receiver:
                owner = self.expression(definition.receiver, definition.scope)
                break
            inner = definition.scope.enclosing("function", "type", "namespace", "object")
        if inner and inner.kind in ("type", "namespace"):
            owner = self._draft.symbol_value(inner.symbol)
        elif inner is None and owner == NONE and is_type:
            owner = self._draft.intern(Op.ROOT, detail=Via.FILE)
        if role == "super":
            return NONE if is_static else self._draft.intern(Op.SUPER, base=owner)
        return owner if is_static or is_type else self._draft.intern(Op.INSTANCE, base=owner)

    # Links.

    def link(self, capture: Capture, scope: Scope) -> None:
        """Link a `@ref` or a `@member`, once every local is known."""
        node = capture.node
        use = Use.CALL if self._wanted_at(node).place is Place.CALL else Use.READ
        if capture.role == "member":
            if name := capture.part("name"):
                span = self.unwrapped(name).byte_range
                self._draft.mention_member(span, self._member(capture, scope), scope, use)
        elif not self._bound(capture, scope) and not any(
            node.id in self._forms[role] for role in ("self", "super")
        ):
            self._draft.mention_span(node.byte_range, self._name(capture, scope), scope, use)
