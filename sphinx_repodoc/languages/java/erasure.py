"""Spell Java's types without their arguments, which is how a method is matched with its base's."""

from tree_sitter import Node

from sphinx_repodoc.languages.java.facts import Erased
from sphinx_repodoc.languages.java.values import JavaValues
from sphinx_repodoc.model import NONE, Space
from sphinx_repodoc.syntax.nodes import child_of_type, parts
from sphinx_repodoc.syntax.scopes import Scope

_MAX_BOUNDS = 8


class Erasure:
    def __init__(self, values: JavaValues) -> None:
        self._values = values
        self._variables: dict[tuple[Scope | None, str], tuple[int, str]] = {}  # place and bound

    def declare(self, node: Node, scope: Scope, index: int, *, of_type: bool) -> None:
        """Bind the type parameters of the type or the method whose symbol is *index*."""
        self._values.bind_type_parameters(node, scope, index)
        for place, item in enumerate(parts(node.child_by_field_name("type_parameters"))):
            name = self._values.types.type_name(child_of_type(item, "type_identifier"))
            bounds = parts(child_of_type(item, "type_bound"))
            bound = self._values.types.type_name(bounds[0]) if bounds else "Object"
            self._variables[scope, name] = (place if of_type else NONE, bound)

    def erased(self, spelled: str, scope: Scope, head: Scope | None) -> Erased:
        """Erase "T[]" as seen from *scope*. *head* holds the variables of the type in question."""
        name = spelled.partition("[")[0]
        variable, brackets = NONE, spelled[len(name) :]
        for _ in range(_MAX_BOUNDS):
            holder = scope.holder((Space.TYPE, name))
            if (holder, name) not in self._variables:
                break
            place, name = self._variables[holder, name]
            if holder is head and variable == NONE:
                variable = place
        return Erased(name + brackets, variable)

    def arguments(self, base: Node, scope: Scope) -> tuple[Erased, ...] | None:
        """Return the type arguments of a base, or None for the `<>` that leaves them out."""
        listed = child_of_type(base, "type_arguments")
        names = [self._values.types.type_name(item) for item in parts(listed)]
        return None if listed and not names else tuple(self.erased(n, scope, scope) for n in names)
