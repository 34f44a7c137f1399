"""Lead a declaration to its definition, and a definition such as `A::f` to its class."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import NamedTuple

from sphinx_repodoc import platforms
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Inverted
from sphinx_repodoc.languages.c.facts import Parameters
from sphinx_repodoc.languages.c.includes import family_paths
from sphinx_repodoc.languages.c.name_search import Names
from sphinx_repodoc.languages.c.namespace_search import qualified
from sphinx_repodoc.languages.c.sight import Sights
from sphinx_repodoc.languages.c.symbols import MANY
from sphinx_repodoc.languages.c.systems import Systems
from sphinx_repodoc.linking.anchors import by_anchor
from sphinx_repodoc.linking.resolver import MAX_NAMESAKES, Resolver, unique
from sphinx_repodoc.linking.values import UNKNOWN, Is, Value, Values
from sphinx_repodoc.model import CALLABLE_KINDS, NONE, TYPE_KINDS, Flag, Symbol

_NO_DEFINITION = Flag.DECLARATION | Flag.LOCAL | Flag.ALIAS | Flag.HIDDEN


class Defined(NamedTuple):
    anchor: str
    is_internal: bool
    class_path: str = ""  # where the class of an `A::f` is


def parameters_of(symbol: Symbol) -> Parameters | None:
    return symbol.detail if isinstance(symbol.detail, Parameters) else None


class Definitions:
    def __init__(self, resolver: Resolver, sights: Sights, names: Names, systems: Systems) -> None:
        self._systems = systems
        catalog = self._catalog = resolver.catalog
        self._resolver, self._symbol, self._files = resolver, resolver.symbol, catalog.files
        self._sights, self._sees, self._names = sights, sights.sees, names
        index, paths = catalog.index, partial(family_paths, catalog)
        # Two tables, because it takes the types to tell the full name of an `A::f`.
        self._types = Inverted(index, "c types", paths, self._types_in)
        self._others = Inverted(index, "c definitions", paths, self._others_in)
        self._owners = catalog.memo(self._find_owner, lambda _: None)
        self._candidates = catalog.memo(self._definitions_of, lambda _: ())
        self._indexes = catalog.memo(by_anchor)
        self._overloads = catalog.memo(_count_overloads)

    def is_type(self, value: Value) -> bool:
        return value.kind == Is.SYMBOL and self._symbol(value).kind in TYPE_KINDS

    def of(self, file: File, value: Value, on: int = platforms.ALL) -> Value:
        """Return what a declaration declares, as seen from *file*; itself if that is in doubt."""
        if value.kind != Is.SYMBOL or not self._symbol(value).flags & Flag.DECLARATION:
            return value
        found = self._candidates.get(value)
        if (meant := on & self._systems.of_file(file) or on) != platforms.ALL:
            found = self._systems.usable(found, meant)
        if len(found := self.likeliest(found) if len(found) > 1 else found) < 2:
            return found[0] if found else value
        # One for each platform or program: only being close by tells them apart.
        declared_in = self._files[value.file]
        tests: tuple[Callable[[File], bool], ...] = (
            lambda other: other is file,
            lambda other: self._sees(file.id, other.id),
            lambda other: other.folder == file.folder,
            lambda other: other.folder == declared_in.folder and other.stem == declared_in.stem,
        )
        for is_close in tests:
            if close := [other for other in found if is_close(self._files[other.file])]:
                return close[0] if len(close) == 1 else value
        return value

    def scopes(self, file: File, values: Values) -> Values:
        """Return the namespaces and the defined types that *values* stand for."""
        found = (
            Value(Is.SYMBOL, value.file, value.symbol) if value.kind == Is.INSTANCE else value
            for value in self._resolver.contents(values)
            if value.kind != Is.INSTANCE or not value.containers
        )
        defined = unique(self.of(file, value) if self.is_type(value) else value for value in found)
        if len(defined) < 2:
            return defined
        usable = self._systems.usable(defined, self._systems.of_file(file))
        return self.likeliest(usable)

    def likeliest(self, values: Values) -> Values:
        """Keep one of each file's namesakes, unless they are functions in branches that tie."""
        ordered = self._systems.likeliest_first(values)
        kept = self._resolver.narrow(ordered)
        if len(kept) > 1 or len(values) < 2 or kept[0].kind != Is.SYMBOL:
            return kept
        first, rarity = self._symbol(kept[0]), self._systems.rarity
        if first.kind not in CALLABLE_KINDS or first.flags & Flag.DECLARATION:
            return kept
        rivals = (
            value
            for value, other in zip(ordered, map(self._symbol, ordered), strict=True)
            if other.condition != first.condition
            and not other.flags & Flag.DECLARATION
            and rarity(value) == rarity(kept[0])
        )
        return (*kept, *rivals)

    def specialisations(self, template: Value) -> Values:
        """Return those of a class or function template. What is no template has none."""
        symbol = self._symbol(template)
        if not symbol.signature.startswith("template") or symbol.flags & Flag.HIDDEN:
            return ()
        paths = islice(self._catalog.defining(symbol.name), MAX_NAMESAKES)
        return tuple(
            Value(Is.SYMBOL, file.id, item)
            for file in map(self._catalog.by_path.__getitem__, paths)
            for item in file.record.symbols_called(symbol.name)
            if (other := file.record.symbols[item]).flags & Flag.HIDDEN
            and (other.kind in TYPE_KINDS) == (symbol.kind in TYPE_KINDS)
            and other.qualname == symbol.qualname
        )

    def owner(self, value: Value) -> Value | None:
        """Return the class or namespace that a qualified definition belongs to."""
        return self._owners.get(value) if self._symbol(value).flags & Flag.ATTACHED else None

    def _find_owner(self, value: Value) -> Value | None:
        file = self._files[value.file]
        found = self.scopes(file, self._resolver.evaluate(file, self._symbol(value).owner))
        return found[0] if found and found[0].kind != Is.EXTERNAL else None

    def _full_name(self, value: Value) -> str:
        """After `using namespace a`, a definition of `B::f` is one of `a::B::f`."""
        symbol, owner = self._symbol(value), self.owner(value)
        if owner is None:
            return symbol.qualname
        outer = owner.name if owner.kind == Is.NAMESPACE else self._symbol(owner).qualname
        return qualified(outer, symbol.name)

    def _class_path(self, value: Value) -> str:
        owner = self.owner(value)
        return self._files[owner.file].path if owner and owner.kind == Is.SYMBOL else ""

    def unmangled(self, name: str) -> Values:
        """Return the functions that a shared library would have under *name*."""
        found = self._others[name]
        if len(found) > MAX_NAMESAKES:
            return (UNKNOWN,)
        prototypes = self._names.anywhere("", name)
        is_declared_so = any(
            isinstance(item, int) and self._files[file].record.symbols[item].flags & Flag.EXTERN_C
            for file, item in prototypes
        )
        # A definition need not repeat the `static` of its prototype.
        with_static = {
            file
            for file, item in prototypes
            if isinstance(item, int)
            and self._files[file].record.symbols[item].flags & Flag.INTERNAL
        }
        values = []
        for path, listed in found.items():
            file = self._catalog.by_path[path]
            if file.id in with_static:
                continue
            for index in (self._indexes.get(file, name)[one.anchor] for one in listed):
                symbol = file.record.symbols[index]
                is_c = file.entry.language == "c" or is_declared_so or symbol.flags & Flag.EXTERN_C
                if is_c and symbol.kind == "function" and not symbol.flags & Flag.INTERNAL:
                    values.append(Value(Is.SYMBOL, file.id, index))
        return tuple(values)

    # The tables.

    def _defined_in(self, path: str, *, types: bool) -> Iterator[tuple[Value, Symbol, Defined]]:
        file = self._catalog.by_path[path]
        for index, symbol in enumerate(file.record.symbols):
            if symbol.kind in ("macro", "namespace") or symbol.flags & _NO_DEFINITION:
                continue
            if (symbol.kind in TYPE_KINDS) == types:
                defined = Defined(file.record.anchor(index), bool(symbol.flags & Flag.INTERNAL))
                yield Value(Is.SYMBOL, file.id, index), symbol, defined

    def _types_in(self, path: str) -> dict[str, list[Defined]]:
        found: dict[str, list[Defined]] = {}
        for _, symbol, defined in self._defined_in(path, types=True):
            key = _in_any_owner(symbol) if symbol.flags & Flag.ATTACHED else symbol.qualname
            found.setdefault(key, []).append(defined)
        return found

    def _others_in(self, path: str) -> dict[str, list[Defined]]:
        found: dict[str, list[Defined]] = {}
        for value, _, defined in self._defined_in(path, types=False):
            placed = defined._replace(class_path=self._class_path(value))
            found.setdefault(self._full_name(value), []).append(placed)
        return found

    def _namesakes(self, declaration: Value) -> dict[Value, str]:
        """Return the definitions of the same full name, each with the path of its class."""
        symbol, name = self._symbol(declaration), self._full_name(declaration)
        if symbol.kind not in TYPE_KINDS:
            return self._listed(declaration, self._others[name])
        attached = self._listed(declaration, self._types[_in_any_owner(symbol)])
        return self._listed(declaration, self._types[name]) | {
            value: self._class_path(value) for value in attached if self._full_name(value) == name
        }

    def _listed(self, declaration: Value, row: Mapping[str, list[Defined]]) -> dict[Value, str]:
        symbol, home = self._symbol(declaration), self._files[declaration.file].path
        is_internal = symbol.flags & Flag.INTERNAL
        is_private = is_internal and home in row and not self._sights.is_included(home)
        if is_private or len(row) > MAX_NAMESAKES:
            row = {home: row.get(home, [])}
        if sum(map(len, row.values())) > MAX_NAMESAKES:
            return {}
        found = {}
        for path, listed in row.items():
            file = self._catalog.by_path[path]
            for anchor, is_static, class_path in listed:
                if path == home or is_internal or not is_static:
                    index = self._indexes.get(file, symbol.name).get(anchor)
                    if index is not None:
                        found[Value(Is.SYMBOL, file.id, index)] = class_path
        return found

    # Choosing among definitions of one name.

    def _definitions_of(self, declaration: Value) -> Values:
        symbol, sees = self._symbol(declaration), self._sees
        home, is_type = self._files[declaration.file], symbol.kind in TYPE_KINDS
        found = [
            other
            for other, class_path in sorted(self._namesakes(declaration).items())
            if (self._symbol(other).kind in CALLABLE_KINDS) == (symbol.kind in CALLABLE_KINDS)
            and self._may_link(declaration, other, class_path)
        ]
        if symbol.kind in CALLABLE_KINDS:
            found = self._same_overload(declaration, found)
        is_c = home.name.endswith(".c")
        if len(found) == 1 and not is_type and not is_c:
            # Its callers need not depend on what the defining file includes.
            return tuple(found)
        related = [v for v in found if sees(home.id, v.file) or sees(v.file, home.id)]
        # A forward declaration says nothing of where its type is, and a source file keeps its own.
        if is_type and not related:
            found = [value for value in found if _is_header(self._files[value.file])]
        # With no header between them, C and C++ files are not taken for one program.
        if is_c and not related:
            found = [v for v in found if self._files[v.file].entry.language == home.entry.language]
        return tuple(related or found)

    def _may_link(self, declaration: Value, other: Value, class_path: str) -> bool:
        if declaration.file == other.file:
            return True
        sees, symbol = self._sees, self._symbol(declaration)
        if symbol.flags & Flag.INTERNAL:
            return sees(declaration.file, other.file) or sees(other.file, declaration.file)
        if class_path and symbol.parent != NONE:
            return class_path == self._files[declaration.file].path
        return symbol.kind != "method" or sees(other.file, declaration.file)

    def _same_overload(self, declaration: Value, found: list[Value]) -> list[Value]:
        symbol, file = self._symbol(declaration), self._files[declaration.file]
        same = [v for v in found if parameters_of(self._symbol(v)) == parameters_of(symbol)]
        if len(same) > 1:
            same = [v for v in same if _consts(self._symbol(v)) == _consts(symbol)] or same
        if file.entry.language == "c":
            in_c = (v for v in found if v in same or self._files[v.file].entry.language == "c")
            return [v for v in in_c if _may_have_prototype(self._symbol(v), symbol)]
        if same or not found:
            return same
        # The types may be spelled differently, which matters only among overloads.
        most = symbol.arity[1] if symbol.arity else 0
        if self._overloads.get(file, symbol.name)[symbol.qualname, most] > 1:
            return []
        return [
            value
            for value in found
            if (self._symbol(value).arity or (0, 0))[1] == most
            and self._sees(value.file, file.id)
            and (symbol.kind == "method" or not self._is_declared_elsewhere(value, declaration))
        ]

    def _is_declared_elsewhere(self, definition: Value, declaration: Value) -> bool:
        namespace, _, name = self._full_name(declaration).rpartition("::")
        entries = self._names.anywhere(namespace, name)
        others = (self._files[file].record.symbols[i] for file, i in entries if isinstance(i, int))
        wanted = parameters_of(self._symbol(definition))
        return len(entries) > MAX_NAMESAKES or any(
            other.flags & Flag.DECLARATION and parameters_of(other) == wanted for other in others
        )


def _consts(function: Symbol) -> list[bool]:
    """Tell which parameters lead to something `const`. `Parameters` leaves that word out."""
    parameters = function.signature.partition(f"{function.name}(")[2].split(",")
    return [bool(re.search(r"\bconst\b[^=)]*[*&]", one)) for one in parameters]


def _count_overloads(file: File, name: str) -> Counter[tuple[str, int]]:
    """Count the functions of one name by their qualified name and their most arguments."""
    symbols = (file.record.symbols[i] for i in file.record.symbols_called(name))
    return Counter((symbol.qualname, symbol.arity[1]) for symbol in symbols if symbol.arity)


def _may_have_prototype(definition: Symbol, prototype: Symbol) -> bool:
    """In C, `f()` says nothing of the parameters."""
    most, declared = ((symbol.arity or (0, 0))[1] for symbol in (definition, prototype))
    return declared in (most, 0, MANY) or most == MANY


def _in_any_owner(symbol: Symbol) -> str:
    """Return the key of `class A::B {}`, whose full name is not known until `A` is."""
    return f"*::{symbol.name}"


def _is_header(file: File) -> bool:
    return "h" in file.name.rpartition(".")[2].lower()
