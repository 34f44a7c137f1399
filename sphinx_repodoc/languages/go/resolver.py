"""Resolve Go's imports and names, and say how its tests are run."""

import re
import shlex
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import Origin
from sphinx_repodoc.index.tables import Derived
from sphinx_repodoc.languages.go.facts import Alias
from sphinx_repodoc.languages.go.interfaces import Interfaces
from sphinx_repodoc.languages.go.modules import Modules
from sphinx_repodoc.languages.go.packages import (
    PROCESSORS,
    SYSTEMS,
    Package,
    Packages,
    build_line,
    is_test,
)
from sphinx_repodoc.languages.go.reader import usual_name
from sphinx_repodoc.linking.resolver import ResolverOf, unique
from sphinx_repodoc.linking.typed import TypedResolver
from sphinx_repodoc.linking.values import UNKNOWN, Handle, Is, Located, Value, Values
from sphinx_repodoc.model import CALLABLE_KINDS, NONE, Detail, Flag, Import, Symbol

_OLD_RELEASE = re.compile(r"(?:^|&& )!go1\.\d+(?: &&|$)")
_MAX_EMBEDDING = 8
_MAX_CASES_NAMED = 12
_INSTRUMENTS = {"race", "msan", "asan"}
_AUTOMATIC_TAGS = SYSTEMS | PROCESSORS | _INSTRUMENTS | {"unix", "cgo", "gc", "gccgo"}


class Brought(NamedTuple):
    """What an import brings in."""

    origin: Origin
    name: str = ""  # the folder of a package of ours, or else the import path
    package: Package | None = None


class GoResolver(TypedResolver):
    links_are_dependencies = True

    def __init__(self, catalog: Catalog, resolver_of: ResolverOf) -> None:
        super().__init__(catalog, resolver_of)
        self._modules = Modules(catalog)
        self._packages = Packages(catalog, self._modules)
        # Stored, so that each lookup reads one answer and not the way to every package.
        self._imports = Derived(
            catalog.index, "go imported names", self._packages.paths, self._imported_names
        )
        self._interfaces = Interfaces(self, self._packages, self._underlying)
        self._found = catalog.memo(self._find)

    def locate(self, file: File, found: Import) -> Located:
        brought = self._bring(file, found.text)
        files = (
            self._packages.sources(brought.name, brought.package.name) if brought.package else ()
        )
        return Located(brought.origin, tuple(one.id for one in files), (self._value(brought),))

    def imported(self, file: File, index: int, part: str) -> Values:
        return (self._value(self._bring(file, file.record.imports[index].text)),)

    def _bring(self, file: File, path: str) -> Brought:
        folder = self._packages.folder_of(file, path)
        if folder is None and not path.startswith("."):
            is_standard = "." not in path.partition("/")[0]
            return Brought("standard" if is_standard else "third-party", path)
        if folder is not None and (package := self._packages.at(folder)):
            return Brought("repository", folder, package)
        return Brought("unresolved")

    def _value(self, brought: Brought) -> Value:
        if brought.package is None:
            return Value(Is.EXTERNAL, name=brought.name)
        front = brought.package.front
        return Value(
            Is.MODULE, self.catalog.by_path[front].id if front else NONE, name=brought.name
        )

    def _imported_names(self, path: str) -> dict[str, list[Brought]]:
        file, names = self.catalog.by_path[path], dict[str, list[Brought]]()
        for found in file.record.imports:
            brought = self._bring(file, found.text)
            alias = found.detail.name if isinstance(found.detail, Alias) else ""
            name = alias or (brought.package.name if brought.package else usual_name(found.text))
            names.setdefault(name, []).append(brought)
        return names

    def lookup(self, file: File, scope: int, name: str, detail: Detail = None) -> Values:
        return self._found.get(file, name)

    def _find(self, file: File, name: str) -> Values:
        imported = self._imports[file.path]
        if name in imported:
            return tuple(map(self._value, imported[name]))
        own = self._packages.beside(file, name)
        if own == (UNKNOWN,):
            return own
        dotted = map(self._value, imported.get(".", ()))
        return self._built_with(file, own) or unique(
            value for package in dotted for value in self.member(package, name)
        )

    def _built_with(self, file: File, values: Iterable[Value]) -> Values:
        """Keep what *file* can see, and of several the one that is built whenever *file* is."""
        seen = tuple(value for value in values if self._sees(file, self.files[value.file]))
        if len(seen) < 2:
            return seen
        terms = set(self._constraint(file.id).split(" && "))
        built = [v for v in seen if terms.issuperset(self._constraint(v.file).split(" && "))]
        return tuple(value for value in built if value.file == file.id) or tuple(built) or seen

    def _sees(self, file: File, other: File) -> bool:
        if is_test(other) and not (is_test(file) and other.folder == file.folder):
            return False
        # A stand-in for old releases, such as `type any = interface{}`, is not what others use.
        needs = self._constraint(other.id)
        return not _OLD_RELEASE.search(needs) or needs == self._constraint(file.id)

    def _constraint(self, file: int) -> str:
        return self._packages.heads[self.files[file].path].constraint

    def target(self, file: File, values: Values) -> Handle | None:
        if all(value.kind == Is.SYMBOL for value in values):
            values = self._built_with(file, values)
        return super().target(file, values)

    def module_member(self, module: Value, name: str, detail: Detail = None) -> Values:
        package = self._packages.at(module.name)
        is_exported = name[:1].isupper()
        return (
            self._packages.find(module.name, package.name, name) if package and is_exported else ()
        )

    def falls_back(self, owners: Values) -> bool:
        """The keys of a map or an array are expressions; those of a struct are not."""
        return bool(owners) and all(
            value.kind == Is.INSTANCE and self._underlying(value).containers for value in owners
        )

    def result(self, callee: Value) -> Values:
        return super().result(self._underlying(callee) if callee.kind == Is.INSTANCE else callee)

    def _underlying(self, value: Value) -> Value:
        """Follow `type A B` to a struct, an interface or a container."""
        for _ in range(_MAX_EMBEDDING):
            if value.kind == Is.EXTERNAL or value.containers or self.symbol(value).kind != "type":
                return value
            held = self.held(value)
            value = held[0] if len(held) == 1 and held[0].kind == Is.INSTANCE else UNKNOWN
        return UNKNOWN

    def as_containers(self, owner: Value) -> Values:
        return (self._underlying(owner),)

    def type_member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        if self.symbol(owner).kind in CALLABLE_KINDS:
            return self.bound(self.files[owner.file], owner.symbol, name, detail)
        # The shallowest embedded member wins, and a type from outside may hold any.
        level: Values = (owner,)
        for _ in range(_MAX_EMBEDDING):
            known = [value for value in level if value.kind != Is.EXTERNAL]
            found = unique(member for value in known for member in self.own_member(value, name))
            if found or not known or len(known) < len(level):
                return found
            shapes = [shape for shape in map(self._underlying, known) if _has_members(shape)]
            level = unique(base for shape in shapes for base in self.bases(shape))
        return ()

    def own_member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        symbol = self.symbol(owner)
        if not symbol.flags & Flag.LOCAL:
            methods = self._packages.beside(self.files[owner.file], f"{symbol.name}.{name}")
            if methods:
                return methods
        shape = self._underlying(owner)
        if not _has_members(shape):
            return ()
        return self.symbols_in(self.files[shape.file], shape.symbol, name)

    def overrides(self, file: File) -> Iterable[tuple[Value, Values]]:
        return self._interfaces.implemented(file)

    def test_command(self, file: File, cases: Sequence[Symbol]) -> str | None:
        module = self._modules.folder_above(file.path)
        every = [symbol for symbol in file.record.symbols if symbol.flags & Flag.TEST]
        if module is None or not is_test(file) or not every or build_line(file) == "ignore":
            return None
        folder = file.folder.removeprefix(module).lstrip("/")
        command = ["go", *(["-C", module] if module else []), "test"]
        tags = re.findall(r"(?<![!\w.])[\w.]+", re.sub(r"!\([^)]*\)", "", build_line(file)))
        # These tags are set by flags of their own.
        command += [f"-{tag}" for tag in tags if tag in _INSTRUMENTS][:1]
        if tags := [tag for tag in tags if tag not in _AUTOMATIC_TAGS and tag[:4] != "go1."]:
            command += ["-tags", ",".join(tags)]
        command.append(f"./{folder}" if folder else ".")
        if names := [
            case.name for case in cases or (every if len(every) <= _MAX_CASES_NAMED else ())
        ]:
            command += ["-run", f"^({'|'.join(names)})$" if names[1:] else f"^{names[0]}$"]
        return shlex.join(command)


def _has_members(shape: Value) -> bool:
    return shape.kind != Is.EXTERNAL and not shape.containers
