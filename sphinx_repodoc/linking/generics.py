"""Follow declared types: through containers, type arguments and the parameters of callbacks.

A value carries the type arguments that are known for it, and so does a member that is taken from
it. Nothing is inferred from the body of a function.
"""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.linking.resolver import Resolver, ResolverOf, unique
from sphinx_repodoc.linking.substitution import (
    BOUND,
    MAX_CONTAINERS,
    Given,
    is_typed,
    matched,
    only,
    slot_of,
    substituted,
    with_given,
)
from sphinx_repodoc.linking.values import UNKNOWN, Handle, Is, Slot, Value, Values
from sphinx_repodoc.model import (
    CALLABLE_KINDS,
    NONE,
    REST,
    RESULT,
    Binding,
    Container,
    Declares,
    Detail,
    Op,
    parameter_name,
)

Methods = Mapping[str, tuple[Container, ...]]
Callbacks = Mapping[str, tuple[int, ...]]

_MAX_EXPANSIONS = 8


class GenericResolver(Resolver):
    # By container and method of the standard library: the containers that the result is in.
    container_methods: ClassVar[Mapping[Container, Methods]] = {}
    # Likewise: which parameters of the function that it is given first get an element.
    container_callbacks: ClassVar[Mapping[Container, Callbacks]] = {}

    def __init__(self, catalog: Catalog, resolver_of: ResolverOf) -> None:
        super().__init__(catalog, resolver_of)
        self._inherited_types = catalog.memo(self._given_to_bases, lambda _: {})

    # What a language overrides.

    def as_containers(self, owner: Value) -> Values:
        """Return the containers that a type is defined as, or derives from."""
        return ()

    def may_be_method(self, detail: Detail) -> bool:
        """Tell whether a member with this detail may be one of `container_methods`."""
        return detail is None

    def expansion(self, instance: Value) -> Value | None:
        """Return what a value is, if its type is only a name for another."""
        return None

    def shape_member(self, shape: Value, name: str) -> Values:
        return part_of(shape, name)

    def as_one_function(self, overloads: Values) -> Value:
        """Return the shape of what is sure of a call, whichever of the *overloads* it is."""
        return UNKNOWN

    # Expressions.

    def _compute(
        self, file: File, op: int, name: str, base: int, number: int, detail: Detail
    ) -> Values:
        if op < Op.PUT_IN and (op != Op.CALL or number == NONE):
            return super()._compute(file, op, name, base, number, detail)
        match op:
            case Op.PUT_IN if isinstance(detail, Container):
                # A type of the repository's own may have the name of a standard container.
                held = self.evaluate(file, number)
                return held or self.put_in(self.contents(self.evaluate(file, base)), detail)
            case Op.SHAPE:
                parts = ((key, self.type_of(file, item)) for key, item in items_of(file, base))
                return (with_given(Value(Is.SHAPE), parts),)
            case Op.VARIABLE:
                variable = Value(Is.VARIABLE, file.id, file.record.expressions[base][3], name)
                return (with_given(variable, [(BOUND, self.type_of(file, number))]),)
            case Op.GENERIC:
                values = self.contents(self.evaluate(file, base))
                return tuple(self._with_arguments(value, file, number) for value in values)
            case Op.EITHER:
                sides = (self.evaluate(file, side) or (UNKNOWN,) for side in (base, number))
                return unique(_as_type(v) for values in sides for v in self.contents(values))
            case Op.OTHERWISE:
                return self.evaluate(file, base) or self.evaluate(file, number)
            case Op.CALL | Op.PARAMETER:
                found: list[Value] = []
                for callee in self.contents(self.evaluate(file, base)):
                    callee = self._inferred(callee, file, number)
                    values = self.result(callee) if op == Op.CALL else self.parameter(callee, name)
                    found += values or (UNKNOWN,)
                return () if unique(found) == (UNKNOWN,) else unique(found)
        return super()._compute(file, op, name, base, number, detail)

    def _apply(self, op: int, operand: Value, name: str, detail: Detail) -> Values:
        if op == Op.MEMBER:
            return self.member_of(operand, name, detail)
        if op == Op.TAKE_OUT and isinstance(detail, tuple):
            return self.take_out(self.concrete(operand), detail)
        if op == Op.INSTANCE and operand.kind in (Is.VARIABLE, Is.SHAPE):
            return (operand,)
        return super()._apply(op, operand, name, detail)

    def type_of(self, file: File, expression: int) -> Value:
        return only(self.contents(self.evaluate(file, expression)))

    def target(self, file: File, values: Values) -> Handle | None:
        if len(values) > 1:
            values = unique(value._replace(given=()) for value in values)
        return super().target(file, values)

    def concrete(self, value: Value) -> Value:
        """Return a type parameter's bound, or what an alias stands for."""
        for _ in range(_MAX_EXPANSIONS):
            if value.containers:
                return value
            if value.kind == Is.VARIABLE:
                value = dict(value.given).get(BOUND, UNKNOWN)
            elif value.kind == Is.INSTANCE and (expanded := self.expansion(value)):
                value = expanded
            else:
                return value
        return UNKNOWN

    # Containers.

    def put_in(self, held: Values, container: Container) -> Values:
        if all(is_typed(value) and len(value.containers) < MAX_CONTAINERS for value in held):
            return tuple(value.put_in(container) for value in held)
        return ()

    def take_out(self, owner: Value, containers: tuple[object, ...]) -> Values:
        while owner.outermost is Container.POINTER:
            owner = self.concrete(owner.taken_out())
        if not owner.containers and owner.kind not in (Is.SYMBOL, Is.INSTANCE):
            return ()
        holders = (owner,) if owner.containers else self.as_containers(owner)
        return unique(value.taken_out() for value in holders if value.outermost in containers)

    def _container_member(self, owner: Value, name: str, detail: Detail) -> Values:
        container = owner.containers[0]
        result = self.container_methods.get(container, {}).get(name)
        places = self.container_callbacks.get(container, {}).get(name)
        if places and self.may_be_method(detail):
            element = owner.taken_out()
            callback = with_given(Value(Is.SHAPE), ((parameter_name(n), element) for n in places))
            returned = UNKNOWN if result is None else owner.taken_out(*result)
            parts = [(parameter_name(0), callback), (RESULT, returned)]
            return (with_given(Value(Is.SHAPE), parts),)
        if result is not None and self.may_be_method(detail):
            return (owner.taken_out(Container.FUNCTION, *result),)
        if container is Container.PAIR and name == "1":
            return (owner.taken_out(),)
        # Only a pointer lends the members of what it holds.
        is_pointer = container is Container.POINTER
        return self.member_of(owner.taken_out(), name, detail) if is_pointer else ()

    # Members.

    def member_of(self, owner: Value, name: str, detail: Detail = None) -> Values:
        if owner.kind not in _TYPED:
            return self.member(owner, name, detail)
        owner = self.concrete(owner)
        if owner.containers:
            return self._container_member(owner, name, detail)
        if owner.kind == Is.SHAPE:
            return self.shape_member(owner, name)
        return self.as_members_of(owner, self.member(owner, name, detail))

    def as_members_of(self, owner: Value, members: Values) -> Values:
        """Let *members* know the type arguments of their *owner*."""
        if not members or not (given := tuple(self.given_to(owner).items())):
            return members
        return tuple(m._replace(given=given) if m.kind == Is.SYMBOL else m for m in members)

    def held(self, value: Value) -> Values:
        values = super().held(value)
        if not value.given:
            return values
        given = dict(value.given)
        return tuple(substituted(one, given) for one in values)

    # Type arguments.

    def given_to(self, value: Value) -> Given:
        """Return a value's type arguments, with those that its type gives to its bases."""
        own = dict(value.given)
        if value.kind not in (Is.INSTANCE, Is.SUPER):
            return own
        inherited = self._inherited_types.get(Value(Is.SYMBOL, value.file, value.symbol))
        return {slot: substituted(one, own) for slot, one in inherited.items()} | own

    def _given_to_bases(self, kind: Value) -> Given:
        given: dict[Slot, Value] = {}
        for ancestor in self.lineage(kind):
            for base in self._each_declared(ancestor, Declares.BASES):
                for slot, argument in () if base.containers else base.given:
                    given.setdefault(slot, substituted(argument, given))
        return given

    def _declared(self, symbol: Value, what: Declares) -> int:
        if symbol.kind not in (Is.SYMBOL, Is.INSTANCE):
            return NONE
        found = self.files[symbol.file].record.named(symbol.symbol, self.symbol(symbol).name, what)
        return found[0].value if found and isinstance(found[0], Binding) else NONE

    def _each_declared(self, symbol: Value, what: Declares) -> list[Value]:
        listed = self._declared(symbol, what)
        if listed == NONE:
            return []
        file = self.files[symbol.file]
        resolver = self.resolver_of(file)
        return [only(resolver.evaluate(file, item)) for _, item in items_of(file, listed)]

    def _with_arguments(self, value: Value, file: File, arguments: int) -> Value:
        """An argument that the reader left out, such as Java's `?`, has the parameter's bound."""
        variables = () if value.containers else self._each_declared(value, Declares.VARIABLES)
        pairs = zip(variables, items_of(file, arguments), strict=False)
        own = {slot_of(one): self.type_of(file, item) for one, (_, item) in pairs if item != NONE}
        return with_given(value, (dict(value.given) | own).items()) if own else value

    def _inferred(self, callee: Value, file: File, arguments: int) -> Value:
        """Give a function the type arguments that its ordinary ones show."""
        if callee.kind != Is.SYMBOL or self.symbol(callee).kind not in CALLABLE_KINDS:
            return callee
        given = dict(callee.given)
        wanted = {slot_of(one) for one in self._each_declared(callee, Declares.VARIABLES)}
        if not wanted - given.keys():
            return callee
        declared, found = dict(self._signature(callee).given), dict[Slot, Value]()
        for place, (_, item) in enumerate(items_of(file, arguments)):
            if parameter := declared.get(parameter_name(place)):
                for slot, one in matched(parameter, self.type_of(file, item), self.given_to):
                    found[slot] = one if found.get(slot, one) == one else UNKNOWN
        inferred = {slot: found.get(slot, UNKNOWN) for slot in sorted(wanted, key=str)}
        return with_given(callee, (inferred | given).items())

    # Functions.

    def result(self, callee: Value) -> Values:
        if callee.kind in _TYPED:
            callee = self.concrete(callee)
        if callee.containers:
            return (callee.taken_out(),) if callee.outermost is Container.FUNCTION else ()
        return part_of(callee, RESULT) if callee.kind == Is.SHAPE else super().result(callee)

    def parameter(self, function: Value, name: str) -> Values:
        shape = self._signature(function)
        rest = (v for one in part_of(shape, REST) for v in self.take_out(one, _SEQUENCE))
        return part_of(shape, name) or tuple(rest)

    def _signature(self, function: Value) -> Value:
        function = self.concrete(function)
        while function.outermost is Container.POINTER:
            function = self.concrete(function.taken_out())
        if function.containers or function.kind not in (Is.SYMBOL, Is.INSTANCE, Is.SHAPE):
            return UNKNOWN
        if function.kind == Is.INSTANCE:
            function = self.called_as(function)
        if function.kind != Is.SYMBOL:
            return function
        return self._nearest(function, Declares.PARAMETERS)

    def called_as(self, instance: Value) -> Value:
        """Return the method or the shape that stands for a value of a type that can be called."""
        found = self._nearest(instance, Declares.CALL)
        return self.as_members_of(instance, (found,))[0]

    def _nearest(self, symbol: Value, what: Declares) -> Value:
        own = Value(Is.SYMBOL, symbol.file, symbol.symbol)
        is_function = self.symbol(own).kind in CALLABLE_KINDS
        for ancestor in (own,) if is_function else self.lineage(own):
            if (expression := self._declared(ancestor, what)) != NONE:
                file = self.files[ancestor.file]
                values = self.resolver_of(file).evaluate(file, expression)
                found = self.as_one_function(values) if len(values) != 1 else values[0]
                return substituted(found, self.given_to(symbol))
        return UNKNOWN


_TYPED = (Is.INSTANCE, Is.SUPER, Is.VARIABLE, Is.SHAPE)
_SEQUENCE = (Container.SEQUENCE,)


def items_of(file: File, listed: int) -> Iterator[tuple[str, int]]:
    """Yield the names and expressions of a list, in order."""
    items = []
    while listed != NONE:
        op, name, listed, item, _ = file.record.expressions[listed]
        items += [(name, item)] if op == Op.LIST else []
    return reversed(items)


def part_of(shape: Value, name: str) -> Values:
    is_shape = shape.kind == Is.SHAPE
    return tuple(part for key, part in shape.given if is_shape and key == name and part != UNKNOWN)


def _as_type(value: Value) -> Value:
    """A name that may be either of two definitions leads to neither."""
    return value if is_typed(value) else UNKNOWN


def giving(methods: str, *containers: Container) -> dict[str, tuple[Container, ...]]:
    """Return part of a row of `container_methods`. Without *containers*, the value is bare."""
    return dict.fromkeys(methods.split(), containers)


def passing(methods: str, *places: int) -> dict[str, tuple[int, ...]]:
    """Return part of a row of `container_callbacks`."""
    return dict.fromkeys(methods.split(), places or (0,))
