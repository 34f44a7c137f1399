"""Evaluate the C family's expressions, and choose the place that each links to.

Overloads are told apart by the number and the declared types of their arguments.
Templates are not instantiated, and only their first type is followed.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from sphinx_repodoc import platforms
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.c.conversions import Conversions
from sphinx_repodoc.languages.c.declared_types import DeclaredTypes
from sphinx_repodoc.languages.c.definitions import Definitions, parameters_of
from sphinx_repodoc.languages.c.facts import ITERATED, POINTED_TO, Arguments
from sphinx_repodoc.languages.c.includes import Includes
from sphinx_repodoc.languages.c.lookup import GLOBAL, Lookup
from sphinx_repodoc.languages.c.name_search import Names
from sphinx_repodoc.languages.c.overloads import best_matching, for_explicit, for_object
from sphinx_repodoc.languages.c.overrides import Virtuals
from sphinx_repodoc.languages.c.runners import gtest_command
from sphinx_repodoc.languages.c.sight import Sights
from sphinx_repodoc.languages.c.systems import Systems
from sphinx_repodoc.linking.generics import giving, items_of
from sphinx_repodoc.linking.overrides import methods_of_derived_types
from sphinx_repodoc.linking.resolver import Resolver, ResolverOf, unique
from sphinx_repodoc.linking.substitution import with_given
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
    Space,
    Symbol,
)

_TELLS_APART = re.compile(r"\bconst\b|\w+::|\btemplate\b.*>|\brequires\b.*")

_MAX_SPECIALISATIONS = 24

_POINTER, _PAIR = Container.POINTER, Container.PAIR
_ITERATORS = "begin end cbegin rbegin find lower_bound upper_bound"

# By a standard container and its method: the containers that the result is in.
_UNWRAPPERS = {
    _POINTER: giving("get lock release", _POINTER) | giving("value"),
    Container.SEQUENCE: giving("at front back top") | giving(f"{_ITERATORS} data", _POINTER),
    Container.MAP: giving("at") | giving(_ITERATORS, _POINTER, _PAIR),
}
_UNWRAPPING = frozenset(name for methods in _UNWRAPPERS.values() for name in methods)


class CResolver(Resolver):
    def __init__(self, catalog: Catalog, resolver_of: ResolverOf) -> None:
        super().__init__(catalog, resolver_of)
        self._includes = Includes(catalog)
        sights = Sights(catalog, self._includes)
        names = Names(catalog, sights)
        self._systems = Systems(catalog, self._includes)
        self._definitions = Definitions(self, sights, names, self._systems)
        self._is_type = self._definitions.is_type
        self._lookup = Lookup(self, sights, names, self._definitions)
        self._conversions = Conversions(self)
        self._declared = DeclaredTypes(self, self._conversions)
        self._virtuals = Virtuals(self)
        self._specialised = catalog.memo(self._definitions.specialisations)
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

    def unmangled(self, name: str) -> Values:
        return self._definitions.unmangled(name)

    def qualified(self, file: File, names: Sequence[str], *, wants_type: bool) -> Values:
        """Find ``a::b`` from the top of *file*, for a language that names C's things."""
        first, *rest = names
        values = self.lookup(file, NONE, first, Space.TYPE if rest or wants_type else None)
        for name in rest:
            values = self._members(file, values, name)
        return values

    def accepting(self, values: Values, count: int) -> Values:
        """Return those that can be called with *count* arguments."""
        return tuple(value for value in values if self._accepts(value, count))

    # Expressions.

    def _compute(
        self, file: File, op: int, name: str, base: int, number: int, detail: Detail
    ) -> Values:
        if op in WITHOUT_BASE:
            if op == Op.ROOT:
                return (GLOBAL,)
            return super()._compute(file, op, name, base, number, detail)
        operands = self.evaluate(file, base)
        if op == Op.ONLY_ON:
            return operands
        if op == Op.OVERLOAD:
            found = self._overloads(file, base, operands, number)
            return self._chosen(file, base, found, detail) if len(found) > 1 else found
        if op == Op.CHOSEN:
            return self._by_declared_types(file, base, operands, number)
        if op == Op.GENERIC:
            return self._with_first_type(file, base, operands, number)
        if op == Op.CALL:
            found = self._unwrapped(file, base) or self._results(file, operands)
            return found or self._from_template(file, base, operands)
        operands = self._with_own_types(file, base, operands)
        if op == Op.MEMBER:
            second = (
                _taken_out(self._instances(file, operands), (_PAIR,)) if name == "second" else ()
            )
            values = second or self._members(file, operands, name)
            is_unsure = values and self._may_be_specialised(file, base, operands, name)
            return (*values, UNKNOWN) if is_unsure else values
        instances = self._instances(file, operands)
        if isinstance(detail, Container):
            return (*(value.put_in(detail) for value in instances), *self.evaluate(file, number))
        if isinstance(detail, tuple):
            return self._inside(file, instances, detail)
        return instances

    def _with_first_type(self, file: File, base: int, operands: Values, first: int) -> Values:
        """Follow the `T` of `cast<T>(…)` and of `Box<T>`."""
        op, _, callee, _, _ = file.record.expressions[base]
        if op == Op.CALL:
            callees = self.evaluate(file, callee)
            return operands or self._declared.returning(callees, self.evaluate(file, first))
        given = self.evaluate(file, first) if operands else ()
        if len(given) != 1:
            return operands
        return tuple(with_given(one, [("", given[0])]) for one in operands)

    def _from_template(self, file: File, member: int, values: Values) -> Values:
        expressions = file.record.expressions
        member = expressions[member][2] if expressions[member][0] == Op.OVERLOAD else member
        op, _, holder, _, _ = expressions[member]
        if not values or op != Op.MEMBER:
            return ()
        owners = self._instances(file, self.evaluate(file, holder))
        return self._declared.from_template(owners, values)

    def _with_own_types(self, file: File, member: int, values: Values) -> Values:
        """A field whose type is made of a template's parameter holds what its object was given."""
        field = self.symbol(values[0]) if values and values[0].kind == Is.SYMBOL else None
        is_open = field and field.kind == "field" and not self.held(values[0])
        return (is_open and self._from_template(file, member, values)) or values

    def _overloads(self, file: File, base: int, operands: Values, count: int) -> Values:
        op, name, _, _, _ = file.record.expressions[base]
        if op == Op.NAME and (macros := self._lookup.macros(file, name)):
            called = tuple(
                macro for macro in macros if macro == UNKNOWN or self.symbol(macro).arity
            )
            # A function of the same name may be what another configuration has.
            operands = unique((*called, *operands))
        operands = self.accepting(operands, count)
        functions = (v for v in operands if v.kind == Is.SYMBOL and self.symbol(v).arity)
        # A specialisation has no name of its own, but may be what is called.
        special = unique(one for value in functions for one in self._specialised.get(value))
        rivals = special if len(special) <= _MAX_SPECIALISATIONS else (UNKNOWN,)
        return (*operands, *rivals)

    def _chosen(self, file: File, callee: int, overloads: Values, detail: Detail) -> Values:
        given = detail if isinstance(detail, Arguments) else Arguments(())
        if given.explicit:
            overloads = for_explicit(self, self._conversions, overloads, given.explicit)
        if any(given.types) and len(overloads) > 1:
            overloads = best_matching(self, self._conversions, overloads, given.types)
        if len(overloads) != 2:
            return overloads
        op, _, holder, _, _ = file.record.expressions[callee]
        on_const = given.on_const if op == Op.MEMBER else _in_const_method(file, callee)
        if on_const is None and op == Op.MEMBER:
            on_const = self._declared.is_const(file, holder, _in_const_method(file, holder))
        return overloads if on_const is None else for_object(self, overloads, on_const)

    def _by_declared_types(self, file: File, callee: int, overloads: Values, listed: int) -> Values:
        if len(overloads) < 2 or UNKNOWN in overloads:
            return overloads
        _, _, name, count, detail = file.record.expressions[callee]
        given = detail if isinstance(detail, Arguments) else Arguments(("",) * count)
        declared = (self._declared.of(file, item) for _, item in items_of(file, listed))
        types = tuple(a or b for a, b in zip_longest(given.types, declared, fillvalue=""))
        return self._chosen(file, name, overloads, given._replace(types=types))

    def _may_be_specialised(self, file: File, holder: int, owners: Values, name: str) -> bool:
        """Template arguments are not followed, so a specialisation's own member may be meant."""
        kinds = (owner for owner in self._definitions.scopes(file, owners) if self._is_type(owner))
        has_rival = any(
            self.own_member(other, name) for kind in kinds for other in self._specialised.get(kind)
        )
        if not has_rival:
            return False
        expressions = file.record.expressions
        while expressions[holder][0] in (Op.TAKE_OUT, Op.PUT_IN):
            holder = expressions[holder][2]
        return expressions[holder][1] != "this"

    def _instances(self, file: File, values: Values) -> Values:
        """Return the objects that variables hold, or that types describe."""
        if not values:
            return ()
        meant = self.contents(self._without_tag_aliases(values))
        # In one branch of an `#if`, it stands for a type that we do not have.
        if UNKNOWN in meant and len(values) > 1 and all(map(self._is_type, values)):
            return ()
        found = [
            value if value.kind == Is.INSTANCE else self._definitions.of(file, value)
            for value in meant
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
            or self.symbol(value).signature.startswith(("using", "template"))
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
        if containers == ITERATED and (maps := _taken_out(instances, (Container.MAP,))):
            return tuple(value.put_in(_PAIR) for value in maps)
        is_arrow = containers == POINTED_TO
        methods = self._members(file, instances, "operator->" if is_arrow else "operator[]")
        found = self._results(file, methods) or self._declared.from_template(instances, methods)
        return _taken_out(found, POINTED_TO) if is_arrow else found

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
        if op != Op.MEMBER or name not in _UNWRAPPING:
            return ()
        held = self._with_own_types(file, holder, self.evaluate(file, holder))
        return tuple(
            value.taken_out(*methods[name])
            for value in self._instances(file, held)
            if value.containers and name in (methods := _UNWRAPPERS.get(value.containers[0], {}))
        )

    # Links.

    def meant(self, file: File, index: int) -> Values:
        values = self.evaluate(file, index)
        if not values:
            return values
        op, _, _, number, _ = file.record.expressions[index]
        on = self._systems.of_file(file)
        on = (on & number or number) if op == Op.ONLY_ON else on
        if on != platforms.ALL:
            usable = self._systems.usable(values, on)
            values = unique(self._definitions.of(file, value, on) for value in usable)
        return (*values, UNKNOWN) if values and self._systems.is_fallback(values, on) else values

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
            values = self._definitions.likeliest(values)
        return Handle(values[0].file, values[0].symbol) if len(values) == 1 else None

    def _are_overloads(self, values: Values) -> bool:
        """Tell different functions from one that several branches of an `#if` define."""
        symbols = [self.symbol(value) for value in values]
        if len({parameters_of(one) for one in symbols if one.kind != "macro"}) > 1:
            return True
        # Those types are kept without `const` and namespaces, which may be all that differs.
        spellings = {
            tuple(_TELLS_APART.findall(symbol.signature))
            for symbol in filter(parameters_of, symbols)
            if symbol.kind == "method" or not symbol.flags & Flag.DECLARATION
        }
        return len(spellings) > 1


def _in_const_method(file: File, name: int) -> bool | None:
    """Tell whether a bare name stands in a `const` method, if it stands in a function."""
    op, _, _, scope, _ = file.record.expressions[name]
    caller = parameters_of(file.record.symbols[scope]) if op == Op.NAME and scope != NONE else None
    return caller.qualifier.startswith("const") if caller else None


def _taken_out(values: Values, containers: tuple[object, ...]) -> Values:
    return tuple(value.taken_out() for value in values if value.outermost in containers)
