"""Resolve Java's imports and names."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import ClassVar

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.java.facts import (
    Argument,
    Imported,
    Method,
    Parameters,
    Types,
    Variable,
)
from sphinx_repodoc.languages.java.overloads import Overloads
from sphinx_repodoc.languages.java.overrides import Overriding
from sphinx_repodoc.languages.java.packages import Packages, is_standard
from sphinx_repodoc.languages.java.runners import test_command
from sphinx_repodoc.linking.generics import giving, passing
from sphinx_repodoc.linking.resolver import MAX_NAMESAKES, ResolverOf, unique
from sphinx_repodoc.linking.typed import TypedResolver
from sphinx_repodoc.linking.values import UNKNOWN, UNRESOLVED, Is, Located, Value, Values
from sphinx_repodoc.model import (
    DATA_KINDS,
    NONE,
    TYPE_KINDS,
    BoundName,
    Container,
    Detail,
    Flag,
    Import,
    Op,
    Space,
    Symbol,
    Unnamed,
)

_OBJECT_METHODS = {"equals", "hashCode", "toString", "getClass", "clone", "wait", "notify"}
_OF_ENUMS = {"valueOf": (), "values": (Container.SEQUENCE,)}
_HELD = (Is.INSTANCE, Is.VARIABLE)
_FUNCTIONAL_METHODS = {"accept", "apply", "call", "compare", "get", "test"}
# Bases from outside that bring no method which a class could call without defining it.
_LEAN_BASES = {
    *("Runnable", "Callable", "Comparable", "Comparator", "Serializable", "Cloneable", "Object"),
    *("Closeable", "AutoCloseable", "Iterable", "Iterator", "Supplier", "Function", "Consumer"),
}


class JavaResolver(TypedResolver):
    links_are_dependencies = True
    container_methods: ClassVar = {
        Container.SEQUENCE: giving(
            "get getFirst getLast next peek peekFirst peekLast poll pollFirst pollLast pop "
            "previous element remove removeFirst removeLast take"
        )
        | giving(
            "iterator listIterator descendingIterator subList reversed stream filter sorted "
            "distinct limit skip toList",
            Container.SEQUENCE,
        )
        | giving("findFirst findAny min max", Container.OPTION),
        Container.MAP: giving("get getOrDefault computeIfAbsent put putIfAbsent remove")
        | giving("values", Container.SEQUENCE)
        | giving("entrySet", Container.SEQUENCE, Container.PAIR),
        Container.PAIR: giving("getValue"),
        Container.OPTION: giving("get orElse orElseGet orElseThrow join")
        | giving("filter", Container.OPTION),
    }
    container_callbacks: ClassVar = {
        Container.SEQUENCE: passing(
            "forEach removeIf filter map flatMap mapToInt mapToLong anyMatch allMatch noneMatch"
        )
        | passing("sort sorted min max", 0, 1),
        Container.MAP: passing("forEach", 1),
        Container.OPTION: passing("filter map flatMap ifPresent thenApply thenAccept"),
    }

    def __init__(self, catalog: Catalog, resolver_of: ResolverOf) -> None:
        super().__init__(catalog, resolver_of)
        self._packages = Packages(catalog)
        self._overriding = Overriding(self)
        self._overloads = Overloads(self)
        self._brought = catalog.memo(self._bring, lambda *_: UNRESOLVED)
        self._names_used = catalog.memo(_names_used)

    # Imports.

    def locate(self, file: File, found: Import) -> Located:
        located = self._brought.get(file, found.text, _how(found))
        first = located.values[0]
        if first.kind == Is.NAMESPACE:
            return located._replace(files=self._used(file, first.name))
        return located

    def _import_values(self, file: File, index: int) -> Values:
        """Unlike `located`, this does not depend on the names that the file uses."""
        found = file.record.imports[index]
        return self._brought.get(file, found.text, _how(found)).values

    def _bring(self, file: File, text: str, how: Imported) -> Located:
        is_static, is_on_demand = how
        path = text.removesuffix(".*")
        if is_on_demand and not is_static and self._packages.has_types(path):
            return Located("repository", (), (Value(Is.NAMESPACE, name=path),))
        owners, rest = self._top_type(file, path)
        if owners:
            files = tuple(dict.fromkeys(owner.file for owner in owners))
            # A static import gives the class, as the name may be a method, a field and a type.
            for name in rest[:-1] if is_static and not is_on_demand else rest:
                owners = self._members(owners, name, Space.TYPE)
            return Located("repository", files, owners or (UNKNOWN,))
        if is_standard(text):
            return Located("standard", (), (Value(Is.EXTERNAL, name=path),))
        if self._packages.has_types(text.rpartition(".")[0]):
            return UNRESOLVED
        return Located("third-party", (), (Value(Is.EXTERNAL, name=path),))

    def _top_type(self, file: File, path: str) -> tuple[Values, list[str]]:
        names = path.split(".")
        for place in range(1, len(names)):
            if found := self._packages.find(file, ".".join(names[:place]), names[place]):
                return found, names[place + 1 :]
        return (), []

    def _used(self, file: File, package: str) -> tuple[int, ...]:
        """Return the files of a package whose types *file* names, or all if it names none."""
        find, names = self._packages.find, self._names_used.get(file)
        types = [find(file, package, name) for name in names]
        if not any(types):
            types = [find(file, package, name) for name in self._packages.type_names(package)]
        return tuple(sorted({value.file for values in types for value in values}))

    def imported(self, file: File, index: int, part: str) -> Values:
        found = file.record.imports[index]
        values = self._import_values(file, index)
        if _how(found) != Imported(is_static=True):
            return values
        name = found.text.rpartition(".")[2]
        return self._members(values, name) or self._members(values, name, Method())

    def _members(self, owners: Values, name: str, detail: Detail = None) -> Values:
        return unique(value for owner in owners for value in self.member(owner, name, detail))

    def _from_imports(self, file: File, key: BoundName, name: str, detail: Detail) -> Values:
        """Find *name* through the imports that end in *key*: the bare name, or a star."""
        found: list[Value] = []
        for binding in self.bindings_in(file, NONE, key):
            index = file.record.expressions[binding.value][3]
            values = self._import_values(file, index)
            is_static = _how(file.record.imports[index]).is_static
            if key is Unnamed.STAR:
                if is_static or detail is Space.TYPE:
                    found += self._on_demand(file, values, name, detail)
            elif is_static:
                is_outside = values[0].kind == Is.EXTERNAL
                found += (UNKNOWN,) if is_outside else self._members(values, name, detail)
            elif detail is Space.TYPE:
                found += values
        return unique(found)

    def _on_demand(self, file: File, owners: Values, name: str, detail: Detail) -> Values:
        if owners[0].kind == Is.NAMESPACE:
            return self._packages.find(file, owners[0].name, name)
        found = self._members(owners, name, detail)
        return tuple(value for value in found if not self._is_private(value))

    # Names.

    def lookup(self, file: File, scope: int, name: str, detail: Detail = None) -> Values:
        found = self._in_classes(file, scope, name, detail)
        found = found or self._from_imports(file, name, name, detail)
        if not found and detail is Space.TYPE:
            found = self.symbols_in(file, NONE, name)
            found = found or self._packages.find(file, file.record.package, name)
        found = found or self._from_imports(file, Unnamed.STAR, name, detail)
        if found or isinstance(detail, Method):
            return found
        if detail is None:
            return self.lookup(file, scope, name, Space.TYPE)
        return (Value(Is.NAMESPACE, name=name),) if self._packages.is_prefix(name) else ()

    def _in_classes(self, file: File, scope: int, name: str, detail: Detail) -> Values:
        is_method = isinstance(detail, Method)
        while scope != NONE:
            symbol = file.record.symbols[scope]
            if symbol.kind != "method":
                owner = Value(Is.SYMBOL, file.id, scope)
                if found := self._inherited(owner, name, detail):
                    return self.as_members_of(owner._replace(kind=Is.INSTANCE), found)
                # The innermost class that has a method of this name decides.
                if is_method and (name in _OBJECT_METHODS or self._may_have(owner, name)):
                    return (UNKNOWN,)
            scope = symbol.parent
        return ()

    def _may_have(self, owner: Value, method: str) -> bool:
        for ancestor in self.lineage(owner):
            if ancestor.kind != Is.SYMBOL:
                continue
            if self.own_member(ancestor, method, Method()):
                return True
            for base, value in zip(self.symbol(ancestor).bases, self.bases(ancestor), strict=True):
                if value.kind != Is.SYMBOL and base.text.partition("<")[0] not in _LEAN_BASES:
                    return True
        return False

    def module_member(self, module: Value, name: str, detail: Detail = None) -> Values:
        if isinstance(detail, Method):
            return ()
        if found := self._packages.copies(module.name, name):
            return found
        inner = f"{module.name}.{name}"
        return (Value(Is.NAMESPACE, name=inner),) if self._packages.is_prefix(inner) else ()

    def type_member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        found = self._inherited(owner, name, detail)
        if not found and owner.kind == Is.SYMBOL and detail is None:
            return self._inherited(owner, name, Space.TYPE)
        if not found and name in _OF_ENUMS and self.symbol(owner).kind == "enum":
            constant = Value(Is.INSTANCE, owner.file, owner.symbol, containers=_OF_ENUMS[name])
            return (constant.put_in(Container.FUNCTION),)
        return found or self._members(self.as_containers(owner), name, detail)

    def as_containers(self, owner: Value) -> Values:
        """A class that extends `ArrayList<Item>` is a list of items."""
        held = self.held(owner) if owner.kind == Is.INSTANCE else ()
        return tuple(value for value in held if value.containers)

    def shape_member(self, shape: Value, name: str) -> Values:
        return (shape,) if name in _FUNCTIONAL_METHODS else ()

    def may_be_method(self, detail: Detail) -> bool:
        return detail is not Space.TYPE

    def _inherited(self, owner: Value, name: str, detail: Detail) -> Values:
        own = Value(Is.SYMBOL, owner.file, owner.symbol)
        may_be_own = not isinstance(detail, Method) and owner.kind != Is.SUPER
        # Before the bases are asked for, because a base may be named through this class.
        if may_be_own and (found := self.own_member(own, name, detail)):
            return found
        members = [
            value
            for ancestor in self.lineage(own)[owner.kind == Is.SUPER :]
            if ancestor.kind == Is.SYMBOL
            for value in self.own_member(ancestor, name, detail)
            if ancestor == own or value.file == own.file or not self._is_private(value)
        ]
        if name in _OBJECT_METHODS and self.symbol(own).kind != "interface":
            # A class has Object's own before any that an interface declares again.
            members = [value for value in members if not self._is_of_interface(value)]
        if isinstance(detail, Method):
            if UNKNOWN in members or len(members) > MAX_NAMESAKES:
                return (UNKNOWN,)
            return self._overload(members, detail.arguments)
        return tuple(members[:1])

    def _is_of_interface(self, member: Value) -> bool:
        if member == UNKNOWN:
            return False
        return self.symbol(member._replace(symbol=self.symbol(member).parent)).kind == "interface"

    def _is_private(self, value: Value) -> bool:
        return value != UNKNOWN and bool(self.symbol(value).flags & Flag.INTERNAL)

    def own_member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        file = self.files[owner.file]
        if len(file.record.named(owner.symbol, name)) > MAX_NAMESAKES:
            return (UNKNOWN,)
        found = self.symbols_in(file, owner.symbol, name)
        if isinstance(detail, Method):
            return tuple(value for value in found if self.symbol(value).arity)
        kinds = TYPE_KINDS if detail is Space.TYPE else DATA_KINDS
        return tuple(value for value in found if self.symbol(value).kind in kinds)

    def result(self, callee: Value) -> Values:
        # Calling a record's component gives what it holds, which `contents` has already found.
        return super().result(callee) or ((callee,) if callee.kind in _HELD else ())

    # Overloads.

    def _compute(
        self, file: File, op: int, name: str, base: int, number: int, detail: Detail
    ) -> Values:
        if op != Op.CHOSEN:
            return super()._compute(file, op, name, base, number, detail)
        methods, how = self.evaluate(file, base), file.record.expressions[base][4]
        if len(methods) < 2 or not isinstance(how, Method):
            return methods
        return self._overloads.choose(methods, file, how.arguments or (), number)

    def _overload(self, methods: list[Value], given: tuple[Argument, ...] | None) -> Values:
        """Of a class's and its ancestors' methods, keep those that are not overridden."""
        kept: dict[Value, Types] = {}
        for _, of_one_class in groupby(methods, lambda v: (v.file, self.symbol(v).parent)):
            nearer = list(kept.values())
            for method in of_one_class:
                if given is None or self._accepts(method, len(given)):
                    kinds = self._parameter_types(method)
                    if not any(_overrides(other, kinds) for other in nearer):
                        kept[method] = kinds
        # An explicit accessor replaces a record's own.
        explicit = {v: kinds for v, kinds in kept.items() if self.symbol(v).kind == "method"}
        return tuple(explicit or kept)

    def _parameter_types(self, method: Value) -> Types:
        detail = self.symbol(method).detail
        return detail.types if isinstance(detail, Parameters) else ()

    def overrides(self, file: File) -> Iterable[tuple[Value, Values]]:
        return self._overriding.in_file(file)

    def test_command(self, file: File, cases: Sequence[Symbol]) -> str | None:
        return test_command(self.catalog, file, cases)


def _names_used(file: File) -> frozenset[str]:
    # Going through the expressions is not recorded. The key stands for the whole record.
    expressions = file.record.expressions if file.record.key else ()
    return frozenset(
        name
        for op, name, _, _, detail in expressions
        if op == Op.NAME and not isinstance(detail, Method)
    )


def _how(found: Import) -> Imported:
    return found.detail if isinstance(found.detail, Imported) else Imported()


def _overrides(own: Types, inherited: Types) -> bool:
    return len(own) == len(inherited) and all(
        theirs in (ours, Variable.SINGLE) for ours, theirs in zip(own, inherited, strict=True)
    )
