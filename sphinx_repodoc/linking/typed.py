"""What the resolvers of statically typed languages share: no guess among rivals."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from sphinx_repodoc.index.files import File
from sphinx_repodoc.linking.generics import GenericResolver
from sphinx_repodoc.linking.resolver import unique
from sphinx_repodoc.linking.values import Is, Value, Values
from sphinx_repodoc.model import NONE, Binding, BoundName, Detail, Op


class TypedResolver(GenericResolver):
    # What a language overrides.

    def type_member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        """Find a member of a type or of its instance."""
        raise NotImplementedError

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
        if op != Op.MEMBER_OR:
            return super()._compute(file, op, name, base, number, detail)
        if values := super()._compute(file, Op.MEMBER, name, base, NONE, detail):
            return values
        owners = self.contents(self.evaluate(file, base))
        return self.evaluate(file, number) if self.falls_back(owners) else ()

    def member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        if owner.kind == Is.EXTERNAL:
            return ()
        if owner.kind in (Is.MODULE, Is.NAMESPACE):
            return self.module_member(owner, name, detail)
        if owner.containers or owner.kind in (Is.VARIABLE, Is.SHAPE):
            return self.member_of(owner, name, detail)
        return self.type_member(owner, name, detail)


def shared_start(paths: Sequence[Sequence[str]]) -> list[str]:
    """Return the leading parts that all *paths* have in common."""
    columns = takewhile(lambda column: len(set(column)) == 1, zip(*paths, strict=False))
    return [column[0] for column in columns]
