"""Resolve Java's imports and names. Overloads are told apart by arity and by exact types only."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from sphinx_repodoc.languages.java.expressions import ANY_ARGUMENTS, TYPE, TYPE_VARIABLE
from sphinx_repodoc.languages.java.packages import Packages, is_standard
from sphinx_repodoc.languages.java.reader import PARAMETERS
from sphinx_repodoc.languages.java.runners import test_command
from sphinx_repodoc.linking.catalog import Catalog, File
from sphinx_repodoc.linking.containers import MAP, OPTION, SEQUENCE
from sphinx_repodoc.linking.resolver import Resolver, unique
from sphinx_repodoc.linking.typed import TypedResolver, giving
from sphinx_repodoc.linking.values import UNKNOWN, UNRESOLVED, Is, Located, Value, Values
from sphinx_repodoc.model import DATA_KINDS, NONE, TYPE_KINDS, Flag, Import, Op, Symbol

_OBJECT_METHODS = {"equals", "hashCode", "toString", "getClass", "clone", "wait", "notify"}
# Bases from outside that bring no method which a class could call without defining it.
_LEAN_BASES = {
    *("Runnable", "Callable", "Comparable", "Comparator", "Serializable", "Cloneable", "Object"),
    *("Closeable", "AutoCloseable", "Iterable", "Iterator", "Supplier", "Function", "Consumer"),
}


class JavaResolver(TypedResolver):
    links_are_dependencies = True
    container_methods: ClassVar = {
        SEQUENCE: giving("", "get getFirst getLast next peek poll pop")
        | giving(SEQUENCE, "iterator subList"),
        MAP: giving("", "get getOrDefault computeIfAbsent") | giving(SEQUENCE, "values"),
        OPTION: giving("", "get orElse orElseGet orElseThrow"),
    }

    def __init__(self, catalog: Catalog, resolver_of: Callable[[File], Resolver]) -> None:
        super().__init__(catalog, resolver_of)
        self._packages = Packages(catalog)
        self._parameters: dict[int, dict[int, list[str]]] = {}

    # Imports.

    def locate(self, file: File, found: Import) -> Located:
        path = found.text.removesuffix(".*")
        if path != found.text and not found.form and self._packages.types.get(path):
            return Located("repository", self._used(file, path), (Value(Is.NAMESPACE, name=path),))
        owners, rest = self._top_type(file, path)
        if owners:
            files = tuple(dict.fromkeys(owner.file for owner in owners))
            # A static import gives the class, as the name may be a method, a field and a type.
            for name in rest[:-1] if found.form and path == found.text else rest:
                owners = unique(v for owner in owners for v in self.member(owner, name + TYPE))
            return Located("repository", files, owners or (UNKNOWN,))
        if is_standard(found.text):
            return Located("standard", (), (Value(Is.EXTERNAL, name=path),))
        if self._packages.types.get(found.text.rpartition(".")[0]):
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
        every = self._packages.types[package]
        named = {name.rstrip(TYPE) for op, name, _, _ in file.outline.expressions if op == Op.NAME}
        types = (self._packages.find(file, package, name) for name in named & every.keys() or every)
        return tuple(sorted({value.file for values in types for value in values}))

    def imported(self, file: File, index: int, part: str) -> Values:
        found = file.outline.imports[index]
        values = self.located(file, index).values
        if not found.form or found.text.endswith("*"):
            return values
        name = found.text.rpartition(".")[2]
        return self._members(values, name) or self._members(values, name + ANY_ARGUMENTS)

    def _members(self, owners: Values, name: str) -> Values:
        return unique(value for owner in owners for value in self.member(owner, name))

    def _from_imports(self, file: File, key: str, name: str) -> Values:
        """Find *name* through the imports that end in *key*: the bare name, or "*"."""
        found: list[Value] = []
        for binding in self.bindings_in(file, NONE, key):
            index = file.outline.expressions[binding.value][3]
            values = self.located(file, index).values
            if key == "*":
                if file.outline.imports[index].form or name.endswith(TYPE):
                    found += self._on_demand(file, values, name)
            elif file.outline.imports[index].form:
                is_outside = values[0].kind == Is.EXTERNAL
                found += (UNKNOWN,) if is_outside else self._members(values, name)
            elif name.endswith(TYPE):
                found += values
        return unique(found)

    def _on_demand(self, file: File, owners: Values, name: str) -> Values:
        if owners[0].kind == Is.NAMESPACE:
            return self._packages.find(file, owners[0].name, name.rstrip(TYPE))
        found = self._members(owners, name)
        return tuple(value for value in found if not self.symbol(value).flags & Flag.INTERNAL)

    # Names.

    def lookup(self, file: File, scope: int, name: str) -> Values:
        bare = name.partition("(")[0].rstrip(TYPE)
        found = self._in_classes(file, scope, name) or self._from_imports(file, bare, name)
        if not found and name.endswith(TYPE):
            found = self.symbols_in(file, NONE, bare)
            found = found or self._packages.find(file, file.outline.package, bare)
        found = found or self._from_imports(file, "*", name)
        if found or "(" in name:
            return found
        if not name.endswith(TYPE):
            return self.lookup(file, scope, name + TYPE)
        return (Value(Is.NAMESPACE, name=bare),) if bare in self._packages.prefixes else ()

    def _in_classes(self, file: File, scope: int, name: str) -> Values:
        method = name.partition("(")[0] if "(" in name else ""
        while scope != NONE:
            symbol = file.outline.symbols[scope]
            if symbol.kind != "method":
                owner = Value(Is.SYMBOL, file.id, scope)
                if found := self._inherited(owner, name):
                    return found
                # The innermost class that has a method of this name decides.
                if method and (method in _OBJECT_METHODS or self._may_have(owner, method)):
                    return (UNKNOWN,)
            scope = symbol.parent
        return ()

    def _may_have(self, owner: Value, method: str) -> bool:
        for ancestor in self.lineage(owner):
            if ancestor.kind != Is.SYMBOL:
                continue
            if self.own_member(ancestor, method + ANY_ARGUMENTS):
                return True
            for base, value in zip(self.symbol(ancestor).bases, self.bases(ancestor), strict=True):
                if value.kind != Is.SYMBOL and base.text.partition("<")[0] not in _LEAN_BASES:
                    return True
        return False

    def module_member(self, module: Value, name: str) -> Values:
        bare = name.rstrip(TYPE)
        found = self._packages.types.get(module.name, {}).get(bare)
        if found:
            return tuple(found)
        inner = f"{module.name}.{bare}"
        return (Value(Is.NAMESPACE, name=inner),) if inner in self._packages.prefixes else ()

    def type_member(self, owner: Value, name: str) -> Values:
        found = self._inherited(owner, name)
        if not found and owner.kind == Is.SYMBOL and name.isidentifier():
            return self._inherited(owner, name + TYPE)
        if not found and owner.kind == Is.INSTANCE:
            # A class that extends `ArrayList<Item>` is a list of items.
            lists = (
                value for value in self.held(owner) if value.kind == Is.INSTANCE and value.name
            )
            return self._members(tuple(lists), name)
        return found

    def _inherited(self, owner: Value, name: str) -> Values:
        own = Value(Is.SYMBOL, owner.file, owner.symbol)
        is_method = "(" in name
        # Before the bases are asked for, because a base may be named through this class.
        if not is_method and owner.kind != Is.SUPER and (found := self.own_member(own, name)):
            return found
        members = [
            value
            for ancestor in self.lineage(own)[owner.kind == Is.SUPER :]
            if ancestor.kind == Is.SYMBOL
            for value in self.own_member(ancestor, name)
            if ancestor == own or value.file == own.file or not self._is_private(value)
        ]
        return self._overload(members, name) if is_method else tuple(members[:1])

    def _is_private(self, value: Value) -> bool:
        return bool(self.symbol(value).flags & Flag.INTERNAL)

    def own_member(self, owner: Value, name: str) -> Values:
        bare = name.partition("(")[0].rstrip(TYPE)
        found = self.symbols_in(self.files[owner.file], owner.symbol, bare)
        if "(" in name:
            return tuple(value for value in found if self.symbol(value).arity)
        kinds = TYPE_KINDS if name.endswith(TYPE) else DATA_KINDS
        return tuple(value for value in found if self.symbol(value).kind in kinds)

    def result(self, callee: Value) -> Values:
        # Calling a record's component gives what it holds, which `contents` has already found.
        return super().result(callee) or ((callee,) if callee.kind == Is.INSTANCE else ())

    # Overloads.

    def _overload(self, methods: list[Value], name: str) -> Values:
        """Choose among a class's and its ancestors' methods, nearest first."""
        given = None if name.endswith(ANY_ARGUMENTS) else name.partition("(")[2].split(",")[:-1]
        kept: dict[Value, list[str]] = {}
        for method in methods:
            if given is None or self._accepts(method, len(given)):
                kinds = self._parameter_types(method)
                place = (method.file, self.symbol(method).parent)
                nearer = (k for v, k in kept.items() if (v.file, self.symbol(v).parent) != place)
                if not any(_overrides(other, kinds) for other in nearer):
                    kept[method] = kinds
        # An explicit accessor replaces a record's own.
        explicit = {v: kinds for v, kinds in kept.items() if self.symbol(v).kind == "method"}
        kept = explicit or kept
        if given is None or len(kept) < 2:
            return tuple(kept)
        return _exact(kept, given) or tuple(kept)

    def _parameter_types(self, method: Value) -> list[str]:
        if method.file not in self._parameters:
            self._parameters[method.file] = {
                binding.scope: binding.name[1:].split(",")[:-1]
                for binding in self.files[method.file].outline.bindings
                if binding.name.startswith(PARAMETERS)
            }
        return self._parameters[method.file].get(method.symbol, [])

    def test_command(self, file: File, cases: Sequence[Symbol]) -> str | None:
        return test_command(self.catalog, file, cases)


def _overrides(own: list[str], inherited: list[str]) -> bool:
    return len(own) == len(inherited) and all(
        theirs in (ours, TYPE_VARIABLE) for ours, theirs in zip(own, inherited, strict=True)
    )


def _exact(methods: dict[Value, list[str]], given: list[str]) -> Values:
    """Return the methods that have the arguments' very types wherever the candidates differ."""
    differing = [
        place
        for place in range(len(given))
        if len({tuple(kinds[place : place + 1]) for kinds in methods.values()}) > 1
    ]
    return tuple(
        method
        for method, kinds in methods.items()
        if len(kinds) == len(given) and all(kinds[place] == given[place] for place in differing)
    )
