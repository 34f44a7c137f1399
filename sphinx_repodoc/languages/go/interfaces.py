"""Which of Go's types satisfy which interfaces, by their method sets.

A type counts with the methods of its pointer. A method that names a type parameter matches none.
"""

from collections.abc import Callable, Iterator

from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.index.tables import Inverted
from sphinx_repodoc.languages.go.facts import Interface, Named, Spelled
from sphinx_repodoc.languages.go.packages import Packages
from sphinx_repodoc.languages.go.values import BASIC_TYPES
from sphinx_repodoc.linking.anchors import Anchors, key_of
from sphinx_repodoc.linking.overrides import nearest
from sphinx_repodoc.linking.typed import TypedResolver
from sphinx_repodoc.linking.values import Is, Value, Values
from sphinx_repodoc.model import NONE, TYPE_KINDS, Flag

_SAME_AS = {"byte": "uint8", "rune": "int32", "any": "interface { }"}
_PREDECLARED: dict[str, dict[str, Target | None]] = {
    "error": {"Error ( ) ( string , )": None},
    "any": {},
}

Required = dict[str, Target | None]
"""An interface's methods by signature. That of `error` is written nowhere."""


class Interfaces:
    def __init__(
        self, resolver: TypedResolver, packages: Packages, underlying: Callable[[Value], Value]
    ) -> None:
        self._resolver, self._symbol, self._files = resolver, resolver.symbol, resolver.files
        self._packages = packages
        self._underlying = underlying
        catalog = self._catalog = resolver.catalog
        self._anchors = Anchors(catalog)
        index, paths = catalog.index, packages.paths
        self._declared = Inverted(index, "go methods", paths, self._methods_in)
        self._interfaces = Inverted(index, "go interfaces", paths, self._interfaces_in)
        # Turned round, as a type's methods may be in any file, and promoted ones in any package.
        self._satisfied = Inverted(index, "go implementations", paths, self._satisfied_in)
        self._signatures = catalog.memo(self._signature, lambda _: None)
        self._required = catalog.memo(self._find_required, lambda _: None)
        self._members = catalog.memo(_methods_by_parent)

    def implemented(self, file: File) -> Iterator[tuple[Value, Values]]:
        found: dict[Value, list[Value]] = {}
        for pairs in self._satisfied[file.path].values():
            for anchor, base in pairs:
                own = self._anchors.value(Target(file.path, anchor))
                found.setdefault(own, []).append(self._anchors.value(base))
        for own in sorted(found):
            bases = tuple(sorted(set(found[own])))
            is_method = self._symbol(own).kind == "method"
            yield own, nearest(self._resolver, bases) if is_method else bases

    # Signatures.

    def _signature(self, value: Value) -> str | None:
        """Spell a method, or what an alias stands for, the same in every file."""
        file, symbol = self._files[value.file], self._symbol(value)
        if not isinstance(symbol.detail, Spelled):
            return None
        words = [w if isinstance(w, str) else self._meaning(file, w) for w in symbol.detail.words]
        # The same unexported name in two packages is two names.
        if symbol.kind == "method" and symbol.flags & Flag.INTERNAL:
            words += self._packages.home(file)
        return None if None in words else " ".join(filter(None, words))

    def _meaning(self, file: File, named: Named) -> str | None:
        values = self._resolver.lookup(file, NONE, named.package or named.name)
        if named.package:
            values = self._resolver.member(values[0], named.name) or values if values else ()
        elif not values and named.name in BASIC_TYPES:
            return _SAME_AS.get(named.name, named.name)
        # Under each build tag there may be another definition of one name.
        meanings = {self._identity(value, named.name) for value in values}
        return meanings.pop() if len(meanings) == 1 else None

    def _identity(self, value: Value, name: str) -> str | None:
        if value.kind == Is.EXTERNAL and value.name:
            return f"{value.name}.{name}"
        if value.kind != Is.SYMBOL:
            return None
        if self._symbol(value).flags & Flag.ALIAS:
            return self._signatures.get(value)
        return self._key(self._files[value.file], name)

    def _key(self, file: File, name: str) -> str:
        return key_of(*self._packages.home(file), name)

    # Interfaces.

    def _interfaces_in(self, path: str) -> dict[str, dict[str, Required]]:
        """List each interface under one of its methods, since a type must have them all."""
        file = self._catalog.by_path[path]
        found: dict[str, dict[str, Required]] = {}
        for index, symbol in enumerate(file.record.symbols):
            if symbol.kind == "interface" and (
                required := self._required.get(Value(Is.SYMBOL, file.id, index))
            ):
                # The longest is likely to be the rarest.
                found.setdefault(max(required, key=len), {})[file.record.anchor(index)] = required
        return found

    def _find_required(self, interface: Value) -> Required | None:
        """Return None if some of the methods are unknown."""
        symbol = self._symbol(interface)
        if symbol.kind != "interface" or symbol.detail is Interface.CONSTRAINT:
            return None
        required: Required = {}
        for written, base in zip(symbol.bases, self._resolver.bases(interface), strict=True):
            is_ours = base.kind == Is.SYMBOL
            embedded = self._required.get(base) if is_ours else _PREDECLARED.get(written.text)
            if embedded is None:
                return None
            required |= embedded
        for method in self._written_in(interface):
            signature = self._signatures.get(method)
            if signature is None:
                return None
            required[signature] = self._anchors.target(method)
        return required

    def _written_in(self, interface: Value) -> list[Value]:
        return self._members.get(self._files[interface.file]).get(interface.symbol, [])

    # Types.

    def _methods_in(self, path: str) -> dict[str, list[str]]:
        file = self._catalog.by_path[path]
        found: dict[str, list[str]] = {}
        for symbol in file.record.symbols:
            if symbol.kind == "method" and symbol.parent == NONE:
                found.setdefault(self._key(file, symbol.qualifier), []).append(symbol.name)
        return found

    def _satisfied_in(self, path: str) -> dict[str, list[tuple[str, Target]]]:
        file = self._catalog.by_path[path]
        found: dict[str, list[tuple[str, Target]]] = {}
        for index, symbol in enumerate(file.record.symbols):
            is_concrete = symbol.kind in TYPE_KINDS and symbol.kind != "interface"
            if is_concrete and not symbol.flags & (Flag.ALIAS | Flag.LOCAL):
                for value, base in self._satisfied_by(Value(Is.SYMBOL, file.id, index)):
                    own = self._anchors.target(value)
                    found.setdefault(own.path, []).append((own.anchor, base))
        return found

    def _satisfied_by(self, kind: Value) -> Iterator[tuple[Value, Target]]:
        """Pair a type with each of its interfaces, and its methods with theirs."""
        methods = self._method_set(kind)
        embedded = {self._anchors.target(b) for b in self._resolver.bases(kind) if b.file != NONE}
        listed = (
            (Target(path, anchor), required)
            for signature in methods
            for path, interfaces in self._interfaces[signature].items()
            for anchor, required in interfaces.items()
        )
        for interface, required in listed:
            if not required.keys() <= methods.keys():
                continue
            if interface not in embedded:
                yield kind, interface
            for signature, base in required.items():
                # What an embedded interface lends is no implementation.
                own = (m for m in methods[signature] if self._symbol(m).parent == NONE)
                yield from ((method, base) for method in own if base)

    def _method_set(self, kind: Value) -> dict[str, Values]:
        """Return a type's methods by signature. Each may be defined under several build tags."""
        found: dict[str, Values] = {}
        for name in self._method_names(kind):
            members = self._resolver.type_member(kind, name)
            if not members or any(member.kind != Is.SYMBOL for member in members):
                continue
            # Two embedded types that have a name at the same depth both lose it.
            meanings = {(self._symbol(m).qualname, self._signatures.get(m)) for m in members}
            if len(meanings) == 1 and (signature := meanings.pop()[1]):
                found[signature] = members
        return found

    def _method_names(self, kind: Value) -> list[str]:
        """Return the names of a type's methods and of all that it embeds, hidden ones too."""
        names: set[str] = set()
        kinds = [kind]
        for one in kinds:
            key = self._key(self._files[one.file], self._symbol(one).name)
            names.update(*self._declared[key].values())
            shape = self._underlying(one)
            if shape.kind != Is.EXTERNAL and not shape.containers:
                if self._symbol(shape).kind == "interface":
                    names.update(self._symbol(method).name for method in self._written_in(shape))
                bases = self._resolver.bases(shape)
                kinds += [base for base in bases if base.kind == Is.SYMBOL and base not in kinds]
        return sorted(names)


def _methods_by_parent(file: File) -> dict[int, list[Value]]:
    found: dict[int, list[Value]] = {}
    for index, symbol in enumerate(file.record.symbols):
        if symbol.kind == "method":
            found.setdefault(symbol.parent, []).append(Value(Is.SYMBOL, file.id, index))
    return found
