"""Find the members of a declared language's types and namespaces, and what its methods override."""

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.declared.definitions import CONTAINER_KINDS
from sphinx_repodoc.languages.declared.description import Description, Names
from sphinx_repodoc.languages.declared.facts import Access, Place, Reach, Traits, Wanted, traits_of
from sphinx_repodoc.languages.declared.files import nearest_paths
from sphinx_repodoc.languages.declared.names import NameTable
from sphinx_repodoc.languages.declared.text import joined
from sphinx_repodoc.linking.overrides import nearest
from sphinx_repodoc.linking.resolver import MAX_NAMESAKES, Resolver, ResolverOf, unique
from sphinx_repodoc.linking.values import UNKNOWN, Is, Value, Values
from sphinx_repodoc.model import (
    CALLABLE_KINDS,
    DATA_KINDS,
    NONE,
    TYPE_KINDS,
    Binding,
    BoundName,
    Detail,
    Flag,
    Op,
    Unnamed,
)


def wanted_by(detail: Detail) -> Wanted:
    return detail if isinstance(detail, Wanted) else Wanted()


class MemberResolver(Resolver):
    language: ClassVar[Description]

    def __init__(self, catalog: Catalog, resolver_of: ResolverOf) -> None:
        super().__init__(catalog, resolver_of)
        self.names = NameTable(catalog, self.language)
        self._own = catalog.memo(self._find_own, lambda *_: ())

    def traits(self, value: Value) -> Traits:
        return traits_of(self.symbol(value)) if value.symbol != NONE else Traits()

    def kind(self, value: Value) -> str:
        return self.symbol(value).kind if value.kind == Is.SYMBOL else ""

    def is_object(self, value: Value) -> bool:
        return self.traits(value).is_object

    def has_flag(self, value: Value, flag: int) -> bool:
        return value.kind == Is.SYMBOL and bool(self.symbol(value).flags & flag)

    def named(
        self, file: File, scope: int, name: BoundName, detail: Detail
    ) -> Sequence[int | Binding]:
        symbols = file.record.symbols
        return [
            item
            for item in file.record.named(scope, name, detail)
            if not isinstance(item, int)
            or (
                not symbols[item].flags & (Flag.HIDDEN | Flag.ATTACHED)
                and traits_of(symbols[item]).name == name
            )
        ]

    def written_in(self, file: File, scope: int, name: str) -> Values:
        """Return what *name* means directly in a scope, with an open type as its main part."""
        found = self.declared(file, scope, name)
        return unique(main for value in found for main in self.main_part(value))

    def main_part(self, value: Value) -> Values:
        traits = self.traits(value)
        if not traits.is_open:
            return (value,)
        file = self.files[value.file]
        if traits.is_extension and (own := self._beside(file, traits)):
            return own
        return self.nearest(file, self.names.find(traits.key)) or (value,)

    def _beside(self, file: File, traits: Traits) -> Values:
        """Return a file's own definitions of a type that it also extends."""
        called = file.record.symbols_called(traits.name)
        return tuple(
            value
            for value in (Value(Is.SYMBOL, file.id, index) for index in called)
            if self.kind(value) in CONTAINER_KINDS
            and self.traits(value).key == traits.key
            and not self.traits(value).is_extension
        )

    def nearest(self, file: File, values: Values) -> Values:
        """Of copies of a type in several projects, keep those nearest to *file*."""
        if len(values) < 2 or any(self.kind(value) not in CONTAINER_KINDS for value in values):
            return values
        if len({self.traits(value).key for value in values}) > 1:
            return values
        paths = nearest_paths(file, (self.files[value.file].path for value in values))
        return tuple(value for value in values if self.files[value.file].path in paths)

    # Choosing among namesakes.

    def fitting(self, values: Values, wanted: Wanted) -> Values:
        """Drop what cannot stand in the place of the name, so that the search goes on."""
        place, language = wanted.place, self.language
        if wanted.is_bare and not language.bare_fields:
            values = tuple(value for value in values if self.kind(value) != "field")
        if place is Place.IMPORT:
            return values
        if place in (Place.TYPE, Place.BASE):
            # Where types are values, a constant may hold one.
            kinds = CONTAINER_KINDS | ({""} if language.overloads else {"", "constant"})
            # A table may be a base, but a companion object is no type.
            return tuple(
                value
                for value in values
                if (not language.companions if self.is_object(value) else self.kind(value) in kinds)
            )
        if language.fields_apart or place is Place.ELEMENT:
            unfit = DATA_KINDS if place is Place.CALL else CALLABLE_KINDS
            return tuple(value for value in values if self.kind(value) not in unfit)
        return values

    def chosen(self, values: Values, wanted: Wanted) -> Values:
        """Choose among what one scope has. If it has the name, the search ends there."""
        if not values or wanted.place is Place.IMPORT:
            return values
        if self.language.companions and any(map(self.is_object, values)):
            values = tuple(v for v in values if self.is_object(v) or self.kind(v) not in TYPE_KINDS)
        is_call = wanted.place is Place.CALL
        if is_call and self.language.overloads:
            # A type stays, as its constructor may be meant.
            likely = [value for value in values if self.kind(value) not in DATA_KINDS]
        else:
            likely = [v for v in values if (self.kind(v) in CALLABLE_KINDS) == is_call]
        return tuple(v for v in likely or values if self._takes(v, wanted)) or (UNKNOWN,)

    def _takes(self, value: Value, wanted: Wanted) -> bool:
        if self.kind(value) not in CALLABLE_KINDS:
            return True
        labels = iter(self.traits(value).labels)
        if not all(label in labels for label in wanted.labels or ()):
            return False
        return wanted.arguments is None or self._accepts(value, wanted.arguments)

    def narrow(self, values: Values) -> Values:
        return tuple(v for v in values if not self.has_flag(v, Flag.DECLARATION)) or values

    # Members.

    def member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        wanted = wanted_by(detail)
        if owner.kind == Is.EXTERNAL:
            return ()
        if owner.kind == Is.MODULE:
            return self._in_file(self.files[owner.file], name, wanted)
        if owner.kind == Is.NAMESPACE:
            return self.in_namespace(owner.name, name, wanted) or self.namespace(owner.name, name)
        if self.symbol(owner).kind not in CONTAINER_KINDS and not self.is_object(owner):
            return ()
        is_static = owner.kind == Is.SYMBOL if self.language.static_apart else None
        found = self.inherited(owner, name, wanted, is_static)
        if found or self.kind(owner) != "namespace":
            return found
        # A module may lend its methods to itself.
        found = self.inherited(owner, name, wanted) if is_static else ()
        if self.language.sees is Names.FILES:
            found = found or self.starred(self.files[owner.file], owner.symbol, name, wanted)
        return found or self.namespace(self.traits(owner).key, name)

    def _in_file(self, file: File, name: str, wanted: Wanted) -> Values:
        if self.language.returns_exports:
            return self.declared(file, NONE, name, Reach.IMPORTERS)
        return self.chosen(self.fitting(self.written_in(file, NONE, name), wanted), wanted)

    def in_namespace(self, namespace: str, name: str, wanted: Wanted) -> Values:
        if not namespace and name in self.language.builtins:
            return (UNKNOWN,)
        return self.chosen(self.fitting(self.names.find(joined(namespace, name)), wanted), wanted)

    def namespace(self, outer: str, name: str) -> Values:
        key = joined(outer, name)
        return (Value(Is.NAMESPACE, name=key),) if self.names.is_namespace(key) else ()

    def own_member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        return self._own.get(Value(Is.SYMBOL, owner.file, owner.symbol), name)

    def _find_own(self, owner: Value, name: str) -> Values:
        key, file = joined(self.traits(owner).key, name), self.files[owner.file]
        parts = unique((owner, *self.main_part(owner)))
        found = [
            value
            for part in parts
            if part.kind == Is.SYMBOL
            for value in self.written_in(self.files[part.file], part.symbol, name)
        ]
        if self.language.sees is not Names.FILES:
            added = (value for value in self.names.find(key) if self._is_part_of(value, parts))
            return unique((*found, *added))
        apart = (Value(Is.SYMBOL, file.id, index) for index in file.record.symbols_called(name))
        attached = (value for value in apart if self.has_flag(value, Flag.ATTACHED))
        return unique((*found, *(value for value in attached if self.traits(value).key == key)))

    def _is_part_of(self, member: Value, parts: Values) -> bool:
        """Tell whether a member is of this type, and not of another with the same name."""
        parent = self.symbol(member).parent if member.kind == Is.SYMBOL else NONE
        if parent == NONE or self.has_flag(member, Flag.ATTACHED):
            return True
        return any(main in parts for main in self.main_part(member._replace(symbol=parent)))

    def inherited(
        self, owner: Value, name: str, wanted: Wanted, is_static: bool | None = None
    ) -> Values:
        """Find a member of a type or of its bases, up to the first base from outside."""
        own = Value(Is.SYMBOL, owner.file, owner.symbol)
        is_overloaded = self.language.overloads and wanted.place is Place.CALL
        found: list[Value] = []
        for ancestor in self._ancestors(own, owner.kind == Is.SUPER, wanted):
            if ancestor.kind != Is.SYMBOL or len(found) > MAX_NAMESAKES:
                break
            nearer = set(map(self._signature, found))
            found += [
                value
                for value in self.fitting(self.own_member(ancestor, name), wanted)
                if self._signature(value) not in nearer
                and (ancestor == own or not self.has_flag(value, Flag.INTERNAL))
                and (is_static is None or self._is_static(value) in (None, is_static))
            ]
            if found and not is_overloaded:
                break
        return self.chosen(tuple(found), wanted)

    def _signature(self, value: Value) -> tuple[tuple[str, ...], ...]:
        return self.traits(value).parameters, self.traits(value).labels

    def _ancestors(self, own: Value, is_super: bool, wanted: Wanted) -> Iterator[Value]:
        if not is_super:
            # Before the bases are asked for, because a base may be named through this type.
            yield own
        if wanted.place is not Place.BASE:
            yield from self.lineage(own)[1:]

    def _is_static(self, value: Value) -> bool | None:
        is_member = self.kind(value) in ("method", "function", "field")
        return self.traits(value).is_static if is_member else None

    def bases(self, owner: Value) -> Values:
        parts = (*self.main_part(owner), *self.names.parts_with_bases(self.traits(owner).key))
        found: list[Value] = []
        for part in unique(parts) if self.language.sees is not Names.FILES else (owner,):
            found += Resolver.bases(self, part) if part.kind == Is.SYMBOL else (UNKNOWN,)
        return unique(found)

    def starred(self, file: File, scope: int, name: str, wanted: Wanted) -> Values:
        """Find a name through the star imports of one scope."""
        raise NotImplementedError

    def is_exported(self, owner: Value, name: str) -> bool:
        """Tell whether a star import of a module brings in *name*."""
        record = self.files[owner.file].record
        for key in (name, Unnamed.STAR):
            for access in Access:
                if record.named(owner.symbol, key, access):
                    return access is Access.PUBLIC
        return True

    def _apply(self, op: int, operand: Value, name: str, detail: Detail) -> Values:
        if op == Op.INSTANCE and (self.kind(operand) == "namespace" or self.is_object(operand)):
            return (operand._replace(kind=Is.INSTANCE),)
        if op == Op.INSTANCE and operand.kind in (Is.MODULE, Is.INSTANCE):
            # In Zig a file is a type, and so is what a generic function returns.
            return (operand,)
        if op == Op.CALL and self.is_object(operand):
            return ()
        if op == Op.CALL and operand.kind == Is.INSTANCE and self.language.calls_index:
            return (operand,)
        return super()._apply(op, operand, name, detail)

    def _is_holder(self, value: Value) -> bool:
        return super()._is_holder(value) and not self.is_object(value)

    # Overrides.

    def overrides(self, file: File) -> Iterable[tuple[Value, Values]]:
        for index, symbol in enumerate(file.record.symbols):
            is_named = not symbol.flags & (Flag.HIDDEN | Flag.DECLARATION | Flag.INTERNAL)
            if symbol.kind in CALLABLE_KINDS and is_named:
                method = Value(Is.SYMBOL, file.id, index)
                owners: Values = (method._replace(symbol=symbol.parent),)
                if symbol.flags & Flag.ATTACHED:
                    owners = tuple(filter(self.is_object, self.evaluate(file, symbol.owner)))
                if len(owners) == 1 and owners[0].symbol != NONE:
                    yield method, self._overridden(method, owners[0])

    def _overridden(self, method: Value, owner: Value) -> Values:
        found: list[Value] = []
        may_override = self.has_flag(method, Flag.OVERRIDE) or not self.language.marks_overrides
        for ancestor in self.lineage(owner)[1:]:
            if ancestor.kind == Is.SYMBOL and (may_override or self.kind(ancestor) == "interface"):
                found += self._matching(method, self.own_member(ancestor, self.traits(method).name))
            # With no signatures to tell them apart, only the next in the order is replaced.
            if self.language.sees is Names.REOPENED and (found or ancestor.kind != Is.SYMBOL):
                break
        return nearest(self, found)

    def _matching(self, method: Value, members: Values) -> Values:
        traits = self.traits(method)
        alike = tuple(
            value
            for value in members
            if self.kind(value) in CALLABLE_KINDS
            and not self.has_flag(value, Flag.INTERNAL)
            and self.traits(value).is_static == traits.is_static
            and self.traits(value).labels == traits.labels
            # A module of functions promises only those that it declares.
            and (self.kind(value) == "method" or self.has_flag(value, Flag.DECLARATION))
            and len(self.traits(value).parameters) == len(traits.parameters)
        )
        same = tuple(value for value in alike if self.traits(value).parameters == traits.parameters)
        # A type variable, or a qualifier, may spell one type in two ways.
        is_only = len(alike) == 1 and self.has_flag(method, Flag.OVERRIDE)
        return self.narrow(alike if is_only else same)
