"""Evaluate the C family's expressions, and choose the place that each links to.

Overloads are told apart by their number of arguments alone. Templates are not instantiated.
"""

import re
from collections.abc import Iterable, Sequence

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.c.definitions import Definitions, parameters_of
from sphinx_repodoc.languages.c.facts import POINTED_TO
from sphinx_repodoc.languages.c.includes import Includes
from sphinx_repodoc.languages.c.lookup import GLOBAL, Lookup
from sphinx_repodoc.languages.c.name_search import Names
from sphinx_repodoc.languages.c.overrides import Virtuals
from sphinx_repodoc.languages.c.runners import gtest_command
from sphinx_repodoc.languages.c.sight import Sights
from sphinx_repodoc.linking.overrides import methods_of_derived_types
from sphinx_repodoc.linking.resolver import Resolver, ResolverOf, unique
from sphinx_repodoc.linking.values import UNKNOWN, Handle, Is, Located, Value, Values
from sphinx_repodoc.model import (
    CALLABLE_KINDS,
    NONE,
    WITHOUT_BASE,
    Container,
    Detail,
    Flag,
    Import,
    Op,
    Symbol,
)

_TELLS_APART = re.compile(r"\bconst\b|\w+::|\btemplate\b.*>|\brequires\b.*")

# The methods of the standard library's containers: what each opens, and what its result is in.
_UNWRAPPERS: dict[str, tuple[Container, tuple[Container, ...]]] = {
    **dict.fromkeys(("get", "lock"), (Container.POINTER, (Container.POINTER,))),
    "value": (Container.POINTER, ()),
    **dict.fromkeys(("at", "front", "back"), (Container.SEQUENCE, ())),
}


class CResolver(Resolver):
    def __init__(self, catalog: Catalog, resolver_of: ResolverOf) -> None:
        super().__init__(catalog, resolver_of)
        self._includes = Includes(catalog)
        sights = Sights(catalog, self._includes)
        names = Names(catalog, sights)
        self._definitions = Definitions(self, sights, names)
        self._is_type = self._definitions.is_type
        self._lookup = Lookup(self, sights, names, self._definitions)
        self._virtuals = Virtuals(self)
        self._choices = catalog.memo(self._choose)

    def locate(self, file: File, found: Import) -> Located:
        return self._includes.locate(file, found)

    def lookup(self, file: File, scope: int, name: str, detail: Detail = None) -> Values:
        return self._lookup.find(file, scope, name, detail)

    def own_member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        return self._lookup.in_symbol(owner, name)

    def bases(self, owner: Value) -> Values:
        file, scopes = self.files[owner.file], self._definitions.scopes
        found = (scopes(file, self.evaluate(file, b.value)) for b in self.symbol(owner).bases)
        return tuple(v[0] for v in found if len(v) == 1 and self._is_type(v[0]) and v[0] != owner)

    def hides_members(self, base: Value) -> bool:
        # A name that two bases had would not compile.
        return False

    def overrides(self, file: File) -> Iterable[tuple[Value, Values]]:
        return ((one, self._virtuals.overridden(one)) for one in methods_of_derived_types(file))

    def test_command(self, file: File, cases: Sequence[Symbol]) -> str | None:
        return gtest_command(self.catalog, file, cases)

    # Expressions.

    def _compute(
        self, file: File, op: int, name: str, base: int, number: int, detail: Detail
    ) -> Values:
        if op in WITHOUT_BASE:
            if op == Op.ROOT:
                return (GLOBAL,)
            return super()._compute(file, op, name, base, number, detail)
        operands = self.evaluate(file, base)
        if op == Op.OVERLOAD:
            return self._overloads(file, base, operands, number)
        if op == Op.CALL:
            return self._unwrapped(file, base) or self._results(file, operands)
        if op == Op.MEMBER:
            return self._members(file, operands, name)
        instances = self._instances(file, operands)
        if isinstance(detail, Container):
            return (*(value.put_in(detail) for value in instances), *self.evaluate(file, number))
        if isinstance(detail, tuple):
            return self._inside(file, instances, detail)
        return instances

    def _overloads(self, file: File, base: int, operands: Values, count: int) -> Values:
        op, name, _, _, _ = file.record.expressions[base]
        if op == Op.NAME and (macros := self._lookup.macros(file, name)):
            called = tuple(
                macro for macro in macros if macro == UNKNOWN or self.symbol(macro).arity
            )
            # A function of the same name may be what another configuration has.
            operands = unique((*called, *operands))
        return tuple(value for value in operands if self._accepts(value, count))

    def _instances(self, file: File, values: Values) -> Values:
        """Return the objects that variables hold, or that types describe."""
        if not values:
            return ()
        found = [
            value if value.kind == Is.INSTANCE else self._definitions.of(file, value)
            for value in self.contents(self._without_tag_aliases(values))
            if value.kind == Is.INSTANCE or self._is_type(value)
        ]
        return unique(value._replace(kind=Is.INSTANCE) for value in found)

    def _without_tag_aliases(self, values: Values) -> Values:
        """`typedef struct a a;` adds nothing to the struct."""
        if len(values) < 2:
            return values
        tags = {
            self.symbol(v).qualname for v in values if self._is_type(v) and not self._is_holder(v)
        }
        return tuple(
            value
            for value in values
            if not (self._is_holder(value) and self.symbol(value).qualname in tags)
        )

    def _members(self, file: File, owners: Values, name: str) -> Values:
        if not owners:
            return ()
        found: list[Value] = []
        for owner in self._definitions.scopes(file, self._without_tag_aliases(owners)):
            if owner.kind == Is.NAMESPACE:
                found += self._lookup.of_kind(
                    self._lookup.in_namespace(file, owner.name, name), False
                )
            elif self._is_type(owner):
                found += self.member(owner, name) or (UNKNOWN,)
            else:
                found.append(UNKNOWN)
        values = unique(found)
        return () if values == (UNKNOWN,) else values

    def _inside(self, file: File, instances: Values, containers: tuple[object, ...]) -> Values:
        if inner := _taken_out(instances, containers):
            return inner
        if containers != POINTED_TO:
            return self._results(file, self._members(file, instances, "operator[]"))
        pointers = self._results(file, self._members(file, instances, "operator->"))
        return _taken_out(pointers, POINTED_TO)

    def _results(self, file: File, callees: Values) -> Values:
        results = set()
        for callee in callees:
            if self._is_type(callee):
                results.add(self._instances(file, (callee,)))
            elif callee.kind == Is.SYMBOL and self.symbol(callee).kind in CALLABLE_KINDS:
                results.add(self.held(callee))
            else:
                return ()
        if len(results) > 1:
            results = {self._completed(file, values) for values in results}
        return results.pop() if len(results) == 1 else ()

    def _completed(self, file: File, instances: Values) -> Values:
        types = (self._definitions.of(file, Value(Is.SYMBOL, v.file, v.symbol)) for v in instances)
        return unique(
            Value(Is.INSTANCE, found.file, found.symbol, value.name, value.containers)
            for found, value in zip(types, instances, strict=True)
        )

    def _unwrapped(self, file: File, callee: int) -> Values:
        expressions = file.record.expressions
        op, _, member, _, _ = expressions[callee]
        if op != Op.OVERLOAD:
            return ()
        op, name, holder, _, _ = expressions[member]
        if op != Op.MEMBER or name not in _UNWRAPPERS:
            return ()
        wrapper, kept = _UNWRAPPERS[name]
        instances = self._instances(file, self.evaluate(file, holder))
        return tuple(value.taken_out(*kept) for value in instances if value.outermost is wrapper)

    # Links.

    def target(self, file: File, values: Values) -> Handle | None:
        if values[0].kind == Is.MODULE:
            return Handle(values[0].file, NONE)
        if len(values) > 1:
            # A file meets the same overloads or forward declarations again and again.
            return self._choices.get(file, values)
        found = self._definitions.of(file, values[0])
        return Handle(found.file, found.symbol) if found.kind == Is.SYMBOL else None

    def _choose(self, file: File, values: Values) -> Handle | None:
        if any(value.kind != Is.SYMBOL for value in values):
            return None
        values = unique(self._definitions.of(file, v) for v in self._without_tag_aliases(values))
        if len(values) > 1:
            if file.entry.language != "c" and self._are_overloads(values):
                return None
            values = self.narrow(values)
        return Handle(values[0].file, values[0].symbol) if len(values) == 1 else None

    def _are_overloads(self, values: Values) -> bool:
        """Tell different functions from one that several branches of an `#if` define."""
        symbols = [self.symbol(value) for value in values]
        if len(set(map(parameters_of, symbols))) > 1:
            return True
        # Those types are kept without `const` and namespaces, which may be all that differs.
        spellings = {
            tuple(_TELLS_APART.findall(symbol.signature))
            for symbol in filter(parameters_of, symbols)
            if symbol.kind == "method" or not symbol.flags & Flag.DECLARATION
        }
        return len(spellings) > 1


def _taken_out(values: Values, containers: tuple[object, ...]) -> Values:
    return tuple(value.taken_out() for value in values if value.outermost in containers)
