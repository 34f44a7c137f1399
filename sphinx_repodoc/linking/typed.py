"""What the resolvers of statically typed languages share: containers, and no guess among rivals."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import ClassVar

from sphinx_repodoc.index.files import File
from sphinx_repodoc.linking.resolver import Resolver, unique
from sphinx_repodoc.linking.values import Is, Value, Values
from sphinx_repodoc.model import NONE, Binding, BoundName, Container, Detail, Op

MAX_CONTAINERS = 6

Methods = Mapping[str, tuple[Container, ...]]


class TypedResolver(Resolver):
    # By container and method of the standard library: the containers that the result is in.
    container_methods: ClassVar[Mapping[Container, Methods]] = {}

    # What a language overrides.

    def type_member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        """Find a member of a type or of its instance."""
        raise NotImplementedError

    def as_containers(self, owner: Value) -> Values:
        """Return the containers that a type is defined as, or derives from."""
        return ()

    def may_be_method(self, detail: Detail) -> bool:
        """Tell whether a member with this detail may be one of `container_methods`."""
        return detail is None

    def falls_back(self, owners: Values) -> bool:
        """Tell whether a name that is no member of *owners* may be looked up by scope."""
        return True

    # What it builds on.

    def narrow(self, values: Values) -> Values:
        """Keep them all: overloads, and variants under a condition, are different definitions."""
        return values

    def symbols_in(self, file: File, scope: int, name: str) -> Values:
        found = file.record.named(scope, name, None)
        return tuple(Value(Is.SYMBOL, file.id, item) for item in found if isinstance(item, int))

    def bindings_in(
        self, file: File, scope: int, name: BoundName, detail: Detail = None
    ) -> Iterator[Binding]:
        found = file.record.named(scope, name, detail)
        return (item for item in found if isinstance(item, Binding))

    def bound(self, file: File, scope: int, name: str, detail: Detail) -> Values:
        """Return the values of the bindings called *name* directly in *scope*."""
        bindings = self.bindings_in(file, scope, name, detail)
        return unique(value for item in bindings for value in self.evaluate(file, item.value))

    def _compute(
        self, file: File, op: int, name: str, base: int, number: int, detail: Detail
    ) -> Values:
        if op == Op.PUT_IN and isinstance(detail, Container):
            # A type of the repository's own may have the name of a standard container.
            return self.evaluate(file, number) or self._put_in(self.evaluate(file, base), detail)
        if op != Op.MEMBER_OR:
            return super()._compute(file, op, name, base, number, detail)
        if values := super()._compute(file, Op.MEMBER, name, base, NONE, detail):
            return values
        owners = self.contents(self.evaluate(file, base))
        return self.evaluate(file, number) if self.falls_back(owners) else ()

    def _put_in(self, values: Values, container: Container) -> Values:
        held = self.contents(values)
        if all(v.kind == Is.INSTANCE and len(v.containers) < MAX_CONTAINERS for v in held):
            return tuple(value.put_in(container) for value in held)
        return ()

    def _apply(self, op: int, operand: Value, name: str, detail: Detail) -> Values:
        if op == Op.TAKE_OUT and isinstance(detail, tuple):
            return self._take_out(operand, detail)
        return super()._apply(op, operand, name, detail)

    def _take_out(self, owner: Value, containers: tuple[object, ...]) -> Values:
        if owner.kind in (Is.EXTERNAL, Is.MODULE, Is.NAMESPACE):
            return ()
        while owner.outermost is Container.POINTER:
            owner = owner.taken_out()
        holders = (owner,) if owner.containers else self.as_containers(owner)
        return unique(value.taken_out() for value in holders if value.outermost in containers)

    def result(self, callee: Value) -> Values:
        if callee.outermost is Container.FUNCTION:
            return (callee.taken_out(),)
        return super().result(callee)

    def member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        if owner.kind == Is.EXTERNAL:
            return ()
        if owner.kind in (Is.MODULE, Is.NAMESPACE):
            return self.module_member(owner, name, detail)
        while owner.containers:
            result = self.container_methods.get(owner.containers[0], {}).get(name)
            if result is not None and self.may_be_method(detail):
                return (owner.taken_out(Container.FUNCTION, *result),)
            # Only a pointer lends the members of what it holds.
            if owner.outermost is not Container.POINTER:
                return ()
            owner = owner.taken_out()
        return self.type_member(owner, name, detail)


def shared_start(paths: Sequence[Sequence[str]]) -> list[str]:
    """Return the leading parts that all *paths* have in common."""
    columns = takewhile(lambda column: len(set(column)) == 1, zip(*paths, strict=False))
    return [column[0] for column in columns]


def giving(methods: str, *containers: Container) -> dict[str, tuple[Container, ...]]:
    """Return part of a row of `container_methods`. Without *containers*, the value is bare."""
    return dict.fromkeys(methods.split(), containers)
