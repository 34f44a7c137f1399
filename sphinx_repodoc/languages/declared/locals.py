"""Keep a file's locals and parameters, and tell which of them a name means.

A local hides a name in all of its scope, unless the variant of its capture says otherwise.
"""

import re

from tree_sitter import Node

from sphinx_repodoc.languages.declared.captures import Capture
from sphinx_repodoc.languages.declared.facts import TYPE_PLACES, Place
from sphinx_repodoc.languages.declared.text import DeclaredFile
from sphinx_repodoc.model import Space
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.scopes import Later, Local, Scope

_NAMED_GROUP = re.compile(r"\(\?<(\w+)>")


class Locals:
    def __init__(self, file: DeclaredFile, draft: Draft) -> None:
        self._file = file
        self._draft = draft
        self._parameters: set[tuple[Scope, str]] = set()
        self._for_setup: set[tuple[Scope, str]] = set()  # a type's methods do not see these
        self._outer_if_called: set[tuple[Scope, str]] = set()
        self._indexed: set[tuple[int, str]] = set()  # by the symbol that has `name(i) = 1`

    def bind(self, node: Node, scope: Scope, local: Local) -> None:
        name = self._file.folded(node)
        if (scope, name) in self._parameters and self._file.language.declares_parameters:
            scope.locals[name] = []
        scope.bind(name, local)

    def add_local(self, capture: Capture, scope: Scope, held: Later | None) -> None:
        node, value = capture.node, capture.part("value")
        if capture.variant == "type":
            scope.bind((Space.TYPE, self._file.folded(node)), Local())
        elif capture.variant == "groups":
            for name in _NAMED_GROUP.findall(self._file.text(node)):
                scope.bind(name, Local())
        elif capture.variant == "after" and value:
            self.bind(node, scope, Local(held, visible_from=value.end_byte))
        else:
            self.bind(node, scope, Local(held))
            if capture.variant == "setup":
                self._for_setup.add((scope, self._file.folded(node)))

    def add_parameter(self, node: Node, scope: Scope, held: Later | None) -> None:
        self.bind(node, scope, Local(held))
        self._parameters.add((scope, self._file.folded(node)))

    def note_assigned(self, capture: Capture, scope: Scope) -> None:
        def forget() -> None:
            if holder := scope.holder(name):
                holder.bind(name, Local())

        name = self._file.folded(capture.node)
        if capture.variant == "element":
            self._indexed.add((scope.symbol, name))
        else:
            self._draft.later(forget)

    def note_outer(self, capture: Capture, scope: Scope) -> None:
        name = self._file.folded(capture.node)
        if (scope, name) in self._parameters:
            return
        if capture.variant == "called":
            self._outer_if_called.add((scope, name))
        else:
            self._draft.later(lambda: scope.locals.pop(name, None))

    def is_indexed(self, name: str, scope: Scope) -> bool:
        """Tell whether `name(i)` is assigned to, and so is no call of a function from elsewhere."""
        return (scope.symbol, name) in self._indexed

    def find(self, node: Node, scope: Scope, place: Place) -> list[Local]:
        name = self._file.folded(node)
        types = scope.find((Space.TYPE, name), 0)
        if place in TYPE_PLACES:
            return types
        bound = scope.find(name, node.start_byte)
        if len(bound) == 1 and (holder := scope.holder(name)):
            is_call = place is Place.CALL and not self.is_indexed(name, scope)
            if is_call and (holder, name) in self._outer_if_called:
                return []
            if (holder, name) in self._for_setup and _is_in_method(scope, holder):
                return []
        return bound or types


def _is_in_method(scope: Scope, owner: Scope) -> bool:
    while scope.parent and scope.parent is not owner:
        scope = scope.parent
    return scope.parent is owner and scope.kind == "function"
