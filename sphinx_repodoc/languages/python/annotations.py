"""What a Python annotation says of a value. Standard types are known by their last names."""

import re
from functools import reduce

from tree_sitter import Node

from sphinx_repodoc.model import NONE, RESULT, Container, Op, parameter_name
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import parts
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Scope
from sphinx_repodoc.syntax.values import NodeValues

# These mean their first argument. Since `await` is looked through, so is what it waits for.
_TRANSPARENT = {"optional", "final", "classvar", "annotated", "awaitable", "required"}
_SEQUENCES = {
    *("list", "set", "frozenset", "deque", "sequence", "mutablesequence", "collection"),
    *("abstractset", "mutableset", "iterable", "iterator", "generator"),
    *("asynciterable", "asynciterator", "asyncgenerator"),
}
_MAPS = {"dict", "defaultdict", "ordereddict", "mapping", "mutablemapping"}
_QUOTED = re.compile(r"(?:Optional\[)?([A-Za-z_][\w.]*)\]?(?: ?\| ?None)?")
_QUOTED_LIST = re.compile(r"(?:\w+\.)?(\w+)\[([A-Za-z_][\w.]*)\]")
_MAX_DEPTH = 8


class Annotations:
    def __init__(self, file: ParsedFile, draft: Draft, values: NodeValues) -> None:
        self._file = file
        self._draft = draft
        self._values = values

    def value(self, node: Node, scope: Scope, depth: int = 0) -> int:
        """Return the expression for a value that has the annotation *node*."""
        if depth > _MAX_DEPTH:
            return NONE
        if node.type in ("type", "parenthesized_expression", "binary_operator", "union_type"):
            return self._any_of(parts(node), scope, depth)
        if node.type in ("generic_type", "subscript") and len(inner := parts(node)) > 1:
            arguments = parts(inner[1]) if node.type == "generic_type" else inner[1:]
            return self._generic(inner[0], arguments, scope, depth) if arguments else NONE
        if node.type == "string":
            return self._quoted(node, scope)
        return self._named(self._file.text(node), self._values.expression(node, scope), scope)

    def _any_of(self, sides: list[Node], scope: Scope, depth: int) -> int:
        real = [side for side in sides if self._file.text(side) != "None"]
        values = (self.value(side, scope, depth + (len(real) > 1)) for side in real)
        return reduce(self._draft.either, values) if real else NONE

    def _generic(self, kind: Node, arguments: list[Node], scope: Scope, depth: int) -> int:
        draft, name = self._draft, self._file.text(kind).rpartition(".")[2].lower()
        each = (self.value(argument, scope, depth + 1) for argument in arguments)
        if name == "type":
            return self._values.expression(arguments[0], scope)
        if name in _TRANSPARENT:
            return next(each)
        if name == "union":
            return self._any_of(arguments, scope, depth + 1)
        if name == "callable" and len(arguments) == 2:
            return self._function(arguments[0], arguments[1], scope, depth + 1)
        values = list(each)
        if name == "tuple" and self._file.text(arguments[-1]) != "...":
            return draft.shape((str(place), value) for place, value in enumerate(values))
        named = draft.intern(Op.INSTANCE, base=self._values.expression(kind, scope))
        named = draft.generic(named, values)
        held = (
            values[-1] if name in _MAPS else values[0] if name in (*_SEQUENCES, "tuple") else NONE
        )
        container = Container.MAP if name in _MAPS else Container.SEQUENCE
        return named if held == NONE else draft.put_in(held, container, named)

    def _function(self, taken: Node, result: Node, scope: Scope, depth: int) -> int:
        listed = next((part for part in (taken, *parts(taken)) if part.type == "list"), None)
        named = ((parameter_name(place), one) for place, one in enumerate(parts(listed)))
        every = (*named, (RESULT, result))
        return self._draft.shape((name, self.value(one, scope, depth)) for name, one in every)

    def _named(self, text: str, kind: int, scope: Scope) -> int:
        if text.rpartition(".")[2] == "Self" and (body := scope.enclosing("type")):
            kind = self._draft.symbol_value(body.symbol)
        return self._draft.intern(Op.INSTANCE, base=kind)

    def _quoted(self, node: Node, scope: Scope) -> int:
        text = self._file.text(node).strip("'\"")
        if (listed := _QUOTED_LIST.fullmatch(text)) and listed[1].lower() in _SEQUENCES:
            return self._draft.put_in(self._dotted(listed[2], node, scope), Container.SEQUENCE)
        return self._dotted(quoted[1], node, scope) if (quoted := _QUOTED.fullmatch(text)) else NONE

    def _dotted(self, text: str, node: Node, scope: Scope) -> int:
        first, *rest = text.split(".")
        is_local = self._values.find_locals(first, node, scope)
        value = NONE if is_local else self._values.free_name(first, scope)
        for name in rest:
            value = self._draft.intern(Op.MEMBER, name, value)
        return self._named(text, value, scope)
