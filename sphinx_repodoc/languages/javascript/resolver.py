"""Resolve the imports and names of JavaScript and TypeScript."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import ClassVar

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Inverted
from sphinx_repodoc.languages.javascript.facts import (
    AWAITED,
    COMPONENTS,
    ITERATED,
    LANGUAGE_NAMES,
    MEANINGS,
    OWN_MODULE,
    TYPESCRIPT,
    VALUE,
    Narrowed,
    Typed,
)
from sphinx_repodoc.languages.javascript.modules import Modules
from sphinx_repodoc.languages.javascript.overrides import overridden
from sphinx_repodoc.languages.javascript.runners import Runners
from sphinx_repodoc.linking.anchors import Anchors, key_of
from sphinx_repodoc.linking.generics import GenericResolver, giving, passing
from sphinx_repodoc.linking.overrides import methods_of_derived_types
from sphinx_repodoc.linking.resolver import MAX_ANCESTORS, ResolverOf, unique
from sphinx_repodoc.linking.stars import Stars
from sphinx_repodoc.linking.substitution import BOUND, common, only, with_given
from sphinx_repodoc.linking.values import UNKNOWN, UNRESOLVED, Is, Located, Value, Values
from sphinx_repodoc.model import (
    DATA_KINDS,
    NONE,
    RESULT,
    Binding,
    BoundName,
    Container,
    Detail,
    Flag,
    Import,
    Op,
    Space,
    Symbol,
    Unnamed,
    parameter_name,
)

_MAX_ALTERNATIVES = 500
_MAX_JOINED_PARAMETERS = 6
_RECEIVER = Value(Is.RECEIVER)
_ORDERS: dict[Detail, tuple[Detail, ...]] = {
    Space.ANY: MEANINGS,
    Space.TYPE_FIRST: (Space.TYPE, VALUE, Space.NAMESPACE),
}


class JavaScriptResolver(GenericResolver):
    container_methods: ClassVar = {
        Container.SEQUENCE: giving("at find findLast pop shift")
        | giving("concat filter reverse slice sort splice toSorted values", Container.SEQUENCE)
        | giving("entries", Container.SEQUENCE, Container.PAIR),
        Container.MAP: giving("get")
        | giving("values", Container.SEQUENCE)
        | giving("entries", Container.SEQUENCE, Container.PAIR),
    }
    container_callbacks: ClassVar = {
        Container.SEQUENCE: passing("every filter find findIndex findLast flatMap forEach map some")
        | passing("sort toSorted", 0, 1)
        | passing("reduce reduceRight", 1),
        Container.MAP: passing("forEach"),
        Container.PROMISE: passing("then"),
    }

    def __init__(self, catalog: Catalog, resolver_of: ResolverOf) -> None:
        super().__init__(catalog, resolver_of)
        self._modules = Modules(catalog)
        self._runners = Runners(catalog, self._modules.packages)
        self._stars = Stars(self, LANGUAGE_NAMES)
        self._anchors = Anchors(catalog)
        self._objects = Inverted(
            catalog.index,
            "javascript objects",
            lambda: [file.path for file in catalog.in_language(*LANGUAGE_NAMES)],
            self._objects_in,
        )
        self._joined = catalog.memo(self._join, lambda _: UNKNOWN)
        self._has_members = catalog.memo(lambda v: bool(self._objects[self._anchors.key(v)]))
        self._members_of = catalog.memo(self._find_members, lambda *_: ())
        self._results = catalog.memo(self._result_of_held, lambda _: ())

    def overrides(self, file: File) -> Iterable[tuple[Value, Values]]:
        return ((method, overridden(self, method)) for method in methods_of_derived_types(file))

    def test_command(self, file: File, cases: Sequence[Symbol]) -> str | None:
        return self._runners.command(file, cases)

    # Modules.

    def locate(self, file: File, found: Import) -> Located:
        place = self._modules.find(file, found)
        if isinstance(place, File):
            return Located("repository", (place.id,), (Value(Is.MODULE, place.id),))
        if place == "unresolved":
            return UNRESOLVED
        return Located(place, (), (Value(Is.EXTERNAL, name=found.text.removeprefix("node:")),))

    def _whole(self, module: Value) -> Values:
        values = self.declared(self.files[module.file], NONE, Unnamed.WHOLE)
        return values if UNKNOWN not in values else ()

    def named(
        self, file: File, scope: int, name: BoundName, detail: Detail
    ) -> Sequence[int | Binding]:
        """Only bindings count: the reader has made one for all that can be reached."""
        # A stylesheet, or a file of another language, exports nothing that we know.
        if file.entry.language not in LANGUAGE_NAMES:
            return ()
        found = file.record.named(scope, name, detail)
        # Symbols come first. Neither they nor thousands of bindings are gone through one by one.
        if not found or isinstance(found[0], Binding):
            return found
        return found[bisect_left(found, True, key=lambda item: isinstance(item, Binding)) :]

    def lookup(self, file: File, scope: int, name: str, detail: Detail = None) -> Values:
        return (Value(Is.MODULE, file.id),) if name == OWN_MODULE else ()

    def module_member(self, module: Value, name: str, detail: Detail = None) -> Values:
        file = self.files[module.file]
        if name == "default":
            if file.entry.language in COMPONENTS:  # its markup is part of what it exports
                return (module,)
            # Importing CommonJS gives all its exports as the default, and a stylesheet itself.
            return self.declared(file, NONE, name, detail) or self._default(module, name, detail)
        return self.top_level(file, name, detail) or self._members(
            self._whole(module), name, detail
        )

    def _default(self, module: Value, name: str, detail: Detail) -> Values:
        file = self.files[module.file]
        if any(self.named(file, NONE, "default", meaning) for meaning in MEANINGS):
            return ()
        return self._whole(module) or (module,)

    def star_owners(self, file: File, name: str) -> Values:
        return self._stars.owners(file, name)

    def star_member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        return tuple(
            value for value in super().star_member(owner, name, detail) if value != UNKNOWN
        )

    # Members.

    def member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        if detail in _ORDERS:
            found = (self.member(owner, name, meaning) for meaning in _ORDERS[detail])
            return next((values for values in found if values and UNKNOWN not in values), ())
        if owner.kind == Is.EXTERNAL:
            if name == "prototype" and detail is VALUE:
                return ()
            return (owner,) if name == "default" else super().member(owner, name)
        if owner.kind == Is.MODULE:
            return self.module_member(owner, name, detail)
        if owner.kind == Is.SYMBOL:
            return self._static_member(owner, name, detail)
        if owner.kind == Is.RECEIVER or detail is not VALUE:
            return ()
        return self._inherited(owner, name, Space.INSTANCE)

    def _static_member(self, owner: Value, name: str, detail: Detail) -> Values:
        file, symbol = self.files[owner.file], self.symbol(owner)
        if name == "prototype" and detail is VALUE and symbol.kind not in DATA_KINDS:
            return (Value(Is.INSTANCE, owner.file, owner.symbol),)
        is_typed = symbol.detail is Typed.BY_ANNOTATION
        if is_typed and (values := self._members(self.held(owner), name, detail)):
            return values
        if values := self._inherited(owner, name, detail):
            return values
        others = self.declared(file, owner.symbol, Unnamed.STAR)
        # After `exports = module.exports = f`, what is added to `exports` belongs to `f`.
        if owner in self.declared(file, NONE, Unnamed.WHOLE):
            values = self.top_level(file, name, detail)
        if symbol.kind in DATA_KINDS:
            others += self.held(owner)
        return values or self._members(others, name, detail)

    def _members(self, owners: Values, name: str, detail: Detail) -> Values:
        return self._members_of.get(owners, name, detail) if owners else ()

    def _find_members(self, owners: Values, name: str, detail: Detail) -> Values:
        """Code that compiles asks a union only for what the types that it may still be have."""
        found: list[Value] = []
        for owner in self.contents(owners):
            members = self.member_of(owner, name, detail)
            found += members or (() if self._has_no_more(owner) else (UNKNOWN,))
        values = unique(found)
        return () if values == (UNKNOWN,) else values

    def member_of(self, owner: Value, name: str, detail: Detail = None) -> Values:
        found = super().member_of(owner, name, detail)
        if found or owner.containers or owner.kind not in (Is.INSTANCE, Is.VARIABLE):
            return found
        sides = unique(self._alternatives([owner]))
        return self._members(sides, name, detail) if len(sides) > 1 else ()

    def _has_no_more(self, owner: Value) -> bool:
        """Tell whether every member of a value's type is known."""
        if owner.kind != Is.INSTANCE or owner.containers:
            return False
        if self.files[owner.file].entry.language not in TYPESCRIPT:
            return False
        lineage = self.lineage(_definition(owner))
        return all(
            one.kind == Is.SYMBOL and self.symbol(one).kind in ("class", "interface")
            for one in lineage
        )

    def _narrowed(self, shown: Values, before: Values, how: Narrowed) -> Values:
        """A test for a base of the declared type tells nothing new."""
        shown = self.contents(shown)
        if not shown or UNKNOWN in shown or any(one.kind == Is.VARIABLE for one in shown):
            return before if how is Narrowed.PERHAPS else ()
        if len(shown) > 1 or shown[0].kind != Is.INSTANCE or shown[0].containers:
            return shown
        base = _definition(shown[0])
        derived = (
            one
            for one in self._alternatives(self.contents(before))
            if one.kind == Is.INSTANCE and not one.containers
            if base in self.lineage(_definition(one))
        )
        return unique(derived) or shown

    def _inherited(self, owner: Value, name: str, detail: Detail) -> Values:
        lineage = self.lineage(_definition(owner))
        for ancestor in lineage[1:] if owner.kind == Is.SUPER else lineage:
            if ancestor.kind != Is.SYMBOL:
                break
            if values := self.own_member(ancestor, name, detail):
                return values
        return ()

    def _find_lineage(self, owner: Value) -> Values:
        """Of several bases, the first that has a member wins, even if it only inherits it."""
        order: dict[Value, None] = {}
        pending = [owner]
        while pending and len(order) < MAX_ANCESTORS:
            value = pending.pop()
            if value not in order and value.kind == Is.SYMBOL:
                pending += reversed(self.bases(value))
            order[value] = None
        return tuple(order)

    def expansion(self, instance: Value) -> Value | None:
        if not _is_expanded(self.symbol(instance)):
            return None
        meant = self.contents(self.held(instance))
        return common(self._alternatives(meant)) if len(meant) > 1 else only(meant)

    def _alternatives(self, values: Iterable[Value]) -> list[Value]:
        """Return the types that unions, aliases and bounds come down to."""
        pending, found = list(values), list[Value]()
        for _ in range(_MAX_ALTERNATIVES):
            if not pending:
                return found
            value = pending.pop()
            if value.containers:
                found.append(value)
            elif value.kind == Is.VARIABLE:
                pending.append(dict(value.given).get(BOUND, UNKNOWN))
            elif value.kind == Is.INSTANCE and _is_expanded(self.symbol(value)):
                pending += self.contents(self.held(value)) or (UNKNOWN,)
            else:
                found.append(value)
        return [UNKNOWN]

    def as_one_function(self, overloads: Values) -> Value:
        return self._joined.get(overloads)

    def _join(self, overloads: Values) -> Value:
        """Only a callback needs its parameter's type, so one that is no object does not count."""
        if any(one.kind != Is.SHAPE for one in overloads):
            return UNKNOWN
        parts = [(RESULT, common([dict(one.given).get(RESULT, UNKNOWN) for one in overloads]))]
        for name in map(parameter_name, range(_MAX_JOINED_PARAMETERS)):
            taken = [value for one in overloads for value in self.parameter(one, name)]
            is_unknown = any(dict(one.given).get(name) == UNKNOWN for one in overloads)
            known = [value for value in taken if not _is_unbounded(value)]
            parts.append((name, UNKNOWN if is_unknown else common(self._alternatives(known))))
        return with_given(Value(Is.SHAPE), parts)

    def bases(self, owner: Value) -> Values:
        """A generic alias has the members of what it stands for."""
        if not _is_expanded(self.symbol(owner)):
            return super().bases(owner)
        meant = only(self.held(owner))
        is_named = meant.kind == Is.INSTANCE and not meant.containers
        return (_definition(meant) if is_named else UNKNOWN,)

    def _is_holder(self, value: Value) -> bool:
        """A variable with members of its own is an object, not only a name for its value."""
        if not super()._is_holder(value) or self._has_members.get(value):
            return False
        return value not in self.declared(self.files[value.file], NONE, Unnamed.WHOLE)

    def _objects_in(self, path: str) -> dict[str, None]:
        """Return the keys of the holders that have members of their own."""
        file = self.catalog.by_path[path]
        scopes = sorted({binding.scope for binding in file.record.bindings} - {NONE})
        is_holder = super()._is_holder
        holders = (scope for scope in scopes if is_holder(Value(Is.SYMBOL, file.id, scope)))
        return dict.fromkeys(key_of(path, file.record.anchor(scope)) for scope in holders)

    # Calls.

    def result(self, callee: Value) -> Values:
        if callee.kind == Is.SYMBOL and self.symbol(callee).kind in DATA_KINDS:
            return self._results.get(callee)
        callee = self.concrete(callee)
        is_object = callee.kind == Is.INSTANCE and not callee.containers
        return super().result(self.called_as(callee) if is_object else callee)

    def _result_of_held(self, callee: Value) -> Values:
        found: list[Value] = []
        for held in self.contents(self.held(callee)):
            found += self.result(held) or (UNKNOWN,)
        return unique(found)

    def _compute(
        self, file: File, op: int, name: str, base: int, number: int, detail: Detail
    ) -> Values:
        if op == Op.RECEIVER:
            return (_RECEIVER,)
        if isinstance(detail, Narrowed):
            return self._narrowed(self.evaluate(file, base), self.evaluate(file, number), detail)
        if op == Op.MEMBER and len(owners := self.contents(self.evaluate(file, base))) > 1:
            return self._members(owners, name, detail)
        values = super()._compute(file, op, name, base, number, detail)
        if detail is Unnamed.WHOLE and values[0].kind == Is.MODULE:
            return self._whole(values[0]) or values
        if _RECEIVER not in values or op != Op.CALL:
            return values
        # A method that returns `this` gives what it was called on, which may be a subclass.
        callee_op, _, receiver, _, _ = file.record.expressions[base]
        is_method = callee_op == Op.MEMBER and values == (_RECEIVER,)
        return self.contents(self.evaluate(file, receiver)) if is_method else ()

    # Containers.

    def _apply(self, op: int, operand: Value, name: str, detail: Detail) -> Values:
        if op == Op.TAKE_OUT and name and (item := self.member_of(operand, name)):
            return self.contents(item)
        return super()._apply(op, operand, name, detail)

    def put_in(self, held: Values, container: Container) -> Values:
        # Promises do not nest.
        is_same = container is Container.PROMISE and all(v.outermost is container for v in held)
        return held if is_same else super().put_in(held, container)

    def take_out(self, owner: Value, containers: tuple[object, ...]) -> Values:
        if containers == ITERATED and owner.outermost is Container.MAP:
            return (owner.taken_out(Container.PAIR),)
        # What is no promise may be awaited all the same.
        return super().take_out(owner, containers) or (owner,) * (containers == AWAITED)


def _is_expanded(symbol: Symbol) -> bool:
    return symbol.kind == "type" and symbol.value != NONE and not symbol.flags & Flag.ALIAS


def _is_unbounded(value: Value) -> bool:
    return value.kind == Is.VARIABLE and dict(value.given).get(BOUND, UNKNOWN) == UNKNOWN


def _definition(value: Value) -> Value:
    return Value(Is.SYMBOL, value.file, value.symbol)
