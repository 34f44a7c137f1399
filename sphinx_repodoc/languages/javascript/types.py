"""What TypeScript's annotations say of a value. A mapped type says nothing here."""

from collections.abc import Iterator
from functools import reduce

from tree_sitter import Node

from sphinx_repodoc.model import NONE, REST, RESULT, Container, Op, Space, parameter_name
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import first_part, parts
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Scope
from sphinx_repodoc.syntax.values import NodeValues

# Generic types that have their first argument's members, or that hold their last.
_MODIFIERS = {"Readonly", "Partial", "Required"}
_TRANSPARENT = {*_MODIFIERS, "NonNullable", "Pick", "Omit"}
_WRAPPING = {
    **dict.fromkeys(("Promise", "PromiseLike"), Container.PROMISE),
    **dict.fromkeys(("Array", "ReadonlyArray", "Set", "ReadonlySet"), Container.SEQUENCE),
    **dict.fromkeys(("Map", "ReadonlyMap", "WeakMap", "Record"), Container.MAP),
}
_ITERATORS = {"Iterable", "IterableIterator", "Generator", "AsyncIterable", "AsyncGenerator"}
_EMPTY = {"null", "undefined", "void", "never", "true", "false", "boolean", "number"}
_CHOICES = ("union_type", "conditional_type")
_MAX_SIDES = 12
_MAX_DEPTH = 6


class Types:
    def __init__(self, file: ParsedFile, draft: Draft, values: NodeValues) -> None:
        self._file = file
        self._draft = draft
        self._values = values

    def value(self, node: Node | None, scope: Scope, depth: int = 0) -> int:
        """Return the expression for a value that has the type *node*."""
        if node is None or depth > _MAX_DEPTH:
            return NONE
        draft, field = self._draft, node.child_by_field_name
        inner = parts(node)
        if node.type == "union_type":
            while inner and inner[0].type == "union_type" and len(inner) < _MAX_SIDES:
                inner[:1] = parts(inner[0])
        elif node.type == "conditional_type":
            inner = inner[2:]
        if node.type in _CHOICES:
            inner = [part for part in inner if not self._is_nothing(part)]
        each = (self.value(part, scope, depth + 1) for part in inner)
        match node.type:
            case "type_annotation" | "parenthesized_type" | "readonly_type" | "optional_type":
                return self.value(inner[0], scope, depth) if len(inner) == 1 else NONE
            case kind if kind in _CHOICES:
                return reduce(draft.either, each) if inner else NONE
            case "intersection_type":
                # It has all the members of its first part, at least.
                return next((value for value in each if value != NONE), NONE)
            case "array_type":
                return draft.put_in(next(each, NONE), Container.SEQUENCE)
            case "tuple_type":
                return draft.shape((str(place), value) for place, value in enumerate(each))
            case "object_type":
                return self._object(inner, scope, depth + 1)
            case "function_type" | "call_signature":
                result = self.value(field("return_type"), scope, depth + 1)
                return draft.shape([(RESULT, result), *self.parameters(node, scope, depth + 1)])
            case "type_predicate_annotation" if len(inner) == 1:
                guarded = inner[0].child_by_field_name("type")
                return draft.put_in(self.value(guarded, scope, depth + 1), Container.CELL)
            case "type_query" if inner:
                return self._values.expression(inner[0], scope)
            case "this_type":
                return draft.intern(Op.RECEIVER)
        instance = draft.intern(Op.INSTANCE, base=self._values.expression(node, scope))
        if node.type != "generic_type":
            return instance
        return self.applied(instance, field("name"), field("type_arguments"), scope, depth + 1)

    def applied(
        self, value: int, name: Node | None, listed: Node | None, scope: Scope, depth: int = 0
    ) -> int:
        """Give the type arguments *listed* to a *value* of the type or the function *name*."""
        if name is None or not (arguments := parts(listed)):
            return value
        word = self._file.text(name) if name.named_child_count == 0 else ""
        if word and not scope.find((Space.TYPE, word), 0):
            if word in _TRANSPARENT:
                return self.value(arguments[0], scope, depth)
            if word in _ITERATORS or word in _WRAPPING:
                held = self.value(arguments[0 if word in _ITERATORS else -1], scope, depth)
                return self._draft.put_in(held, _WRAPPING.get(word, Container.SEQUENCE))
        return self._draft.generic(value, (self.value(one, scope, depth) for one in arguments))

    def without_modifiers(self, node: Node, scope: Scope) -> Node:
        """Return the `{ … }` of `Readonly<{ … }>`, or else *node*."""
        word = self._file.part_text(node, "name") if node.type == "generic_type" else ""
        if word not in _MODIFIERS or scope.find((Space.TYPE, word), 0):
            return node
        arguments = parts(node.child_by_field_name("type_arguments"))
        return arguments[0] if [one.type for one in arguments] == ["object_type"] else node

    def parameters(self, function: Node, scope: Scope, depth: int = 0) -> Iterator[tuple[str, int]]:
        place = 0
        for item in parts(function.child_by_field_name("parameters")):
            pattern, kind = map(item.child_by_field_name, ("pattern", "type"))
            if pattern is None or pattern.type == "this":
                continue
            is_rest, listed = pattern.type == "rest_pattern", first_part(kind)
            is_spread = is_rest and listed and listed.type == "tuple_type"
            for one in parts(listed) if is_spread else [kind]:
                is_more = one and one.type == "rest_type"
                name = REST if is_more or (is_rest and not is_spread) else parameter_name(place)
                yield name, self.value(first_part(one) if is_more else one, scope, depth)
                place += 1

    def _object(self, members: list[Node], scope: Scope, depth: int) -> int:
        if [member.type for member in members] == ["index_signature"]:
            held = self.value(members[0].child_by_field_name("type"), scope, depth)
            return self._draft.put_in(held, Container.MAP)
        return self._draft.shape(
            (self._file.part_text(one, "name"), self.value(kind, scope, depth))
            for one in members
            if one.type == "property_signature" and (kind := one.child_by_field_name("type"))
        )

    def _is_nothing(self, node: Node) -> bool:
        """Beside an object's type, these have no member that code could mean."""
        is_word = node.type in ("literal_type", "predefined_type")
        return is_word and self._file.text(node) in _EMPTY
