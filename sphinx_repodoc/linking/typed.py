"""What the resolvers of statically typed languages share: containers, and no guess among twins."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import ClassVar

from sphinx_repodoc.linking.catalog import File
from sphinx_repodoc.linking.containers import FUNCTION, POINTER
from sphinx_repodoc.linking.resolver import Resolver, unique
from sphinx_repodoc.linking.values import Is, Value, Values
from sphinx_repodoc.model import NONE, Binding, Op

MAX_CONTAINERS = 6


class TypedResolver(Resolver):
    # By container and method of the standard library: the container that the result is in.
    container_methods: ClassVar[Mapping[str, Mapping[str, str]]] = {}

    # What a language overrides.

    def type_member(self, owner: Value, name: str) -> Values:
        """Find a member of a type or of its instance."""
        raise NotImplementedError

    def falls_back(self, owners: Values) -> bool:
        """Tell whether a name that is no member of *owners* may be looked up by scope."""
        return True

    # What it builds on.

    def narrow(self, values: Values) -> Values:
        """Keep them all: overloads and conditional twins are different definitions."""
        return values

    def symbols_in(self, file: File, scope: int, name: str) -> Values:
        found = self.names(file).get((scope, name), ())
        return tuple(Value(Is.SYMBOL, file.id, item) for item in found if isinstance(item, int))

    def bindings_in(self, file: File, scope: int, name: str) -> Iterator[Binding]:
        found = self.names(file).get((scope, name), ())
        return (item for item in found if isinstance(item, Binding))

    def bound(self, file: File, scope: int, name: str) -> Values:
        """Return the values of the bindings called *name* directly in *scope*."""
        bindings = self.bindings_in(file, scope, name)
        return unique(value for item in bindings for value in self.evaluate(file, item.value))

    def _compute(self, file: File, op: int, name: str, base: int, number: int) -> Values:
        if op == Op.INSTANCE and name:
            if number != NONE and (own := super()._compute(file, op, "", base, NONE)):
                return own
            held = self.contents(self.evaluate(file, base if number == NONE else number))
            if all(v.kind == Is.INSTANCE and len(v.name) < MAX_CONTAINERS for v in held):
                return tuple(value._replace(name=name + value.name) for value in held)
            return ()
        values = super()._compute(file, op, name, base, number)
        if op == Op.MEMBER and number != NONE and not values:
            owners = self.contents(self.evaluate(file, base))
            return self.evaluate(file, number) if self.falls_back(owners) else ()
        return values

    def result(self, callee: Value) -> Values:
        if callee.kind == Is.INSTANCE and callee.name.startswith(FUNCTION):
            return (callee._replace(name=callee.name[1:]),)
        return super().result(callee)

    def member(self, owner: Value, name: str) -> Values:
        if owner.kind == Is.EXTERNAL:
            return ()
        if owner.kind in (Is.MODULE, Is.NAMESPACE):
            return self.module_member(owner, name)
        while owner.name:
            container, rest = owner.name[0], owner.name[1:]
            if name.startswith(" ") and container in name:
                return (owner._replace(name=rest),)
            result = self.container_methods.get(container, {}).get(name.partition("(")[0])
            if result is not None:
                return (owner._replace(name=FUNCTION + result + rest),)
            if container != POINTER:
                return ()
            owner = owner._replace(name=rest)
        return self.type_member(owner, name)


def shared_start(paths: Sequence[Sequence[str]]) -> list[str]:
    """Return the leading parts that all *paths* have in common."""
    columns = takewhile(lambda column: len(set(column)) == 1, zip(*paths, strict=False))
    return [column[0] for column in columns]


def giving(container: str, methods: str) -> dict[str, str]:
    """Return part of a row of `container_methods`; "" is the bare value."""
    return dict.fromkeys(methods.split(), container)
