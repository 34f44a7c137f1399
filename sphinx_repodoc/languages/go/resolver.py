"""Resolve Go's imports and names, and say how its tests are run."""

import re
import shlex
from collections.abc import Iterable, Sequence

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.go.facts import Alias
from sphinx_repodoc.languages.go.packages import (
    PROCESSORS,
    SYSTEMS,
    Packages,
    build_line,
    constraint,
    is_test,
)
from sphinx_repodoc.languages.go.reader import usual_name
from sphinx_repodoc.linking.resolver import ResolverOf, unique
from sphinx_repodoc.linking.typed import TypedResolver
from sphinx_repodoc.linking.values import UNKNOWN, UNRESOLVED, Handle, Is, Located, Value, Values
from sphinx_repodoc.model import CALLABLE_KINDS, Detail, Flag, Import, Symbol

_OLD_RELEASE = re.compile(r"(?:^|&& )!go1\.\d+(?: &&|$)")
_MAX_EMBEDDING = 8
_MAX_CASES_NAMED = 12
_AUTOMATIC_TAGS = SYSTEMS | PROCESSORS | {"unix", "cgo", "gc", "gccgo", "race"}


class GoResolver(TypedResolver):
    links_are_dependencies = True

    def __init__(self, catalog: Catalog, resolver_of: ResolverOf) -> None:
        super().__init__(catalog, resolver_of)
        self._packages = Packages(catalog)
        self._imports: dict[int, dict[str, list[Value]]] = {}
        self._constraints: dict[int, str] = {}

    def locate(self, file: File, found: Import) -> Located:
        folder = self._packages.folder_of(file, found.text)
        if folder is None:
            if found.text.startswith("."):
                return UNRESOLVED
            is_standard = "." not in found.text.partition("/")[0]
            external = Value(Is.EXTERNAL, name=found.text)
            return Located("standard" if is_standard else "third-party", (), (external,))
        package = self._packages.at(folder)
        if package is None:
            return UNRESOLVED
        files = tuple(source.id for source in package.sources)
        return Located("repository", files, (Value(Is.MODULE, package.front, name=folder),))

    def _imported_names(self, file: File) -> dict[str, list[Value]]:
        if file.id not in self._imports:
            names = self._imports[file.id] = {}
            for index, found in enumerate(file.record.imports):
                located = self.located(file, index)
                declared = self.files[located.files[0]].record.package if located.files else ""
                alias = found.detail.name if isinstance(found.detail, Alias) else ""
                name = alias or declared or usual_name(found.text)
                names.setdefault(name, []).extend(located.values)
        return self._imports[file.id]

    def lookup(self, file: File, scope: int, name: str, detail: Detail = None) -> Values:
        imported = self._imported_names(file)
        if name in imported:
            return tuple(imported[name])
        own = self._packages.of(file.id).symbols.get(name, ())
        return self._built_with(file, own) or unique(
            value for package in imported.get(".", ()) for value in self.member(package, name)
        )

    def _built_with(self, file: File, values: Iterable[Value]) -> Values:
        """Keep what *file* can see, and of twins the one that is built whenever *file* is."""
        seen = tuple(value for value in values if self._sees(file, self.files[value.file]))
        if len(seen) < 2:
            return seen
        terms = set(self._constraint(file.id).split(" && "))
        twins = [v for v in seen if terms.issuperset(self._constraint(v.file).split(" && "))]
        return tuple(value for value in twins if value.file == file.id) or tuple(twins) or seen

    def _sees(self, file: File, other: File) -> bool:
        if is_test(other) and not (is_test(file) and other.folder == file.folder):
            return False
        # A stand-in for old releases, such as `type any = interface{}`, is not what others use.
        needs = self._constraint(other.id)
        return not _OLD_RELEASE.search(needs) or needs == self._constraint(file.id)

    def _constraint(self, file: int) -> str:
        if file not in self._constraints:
            self._constraints[file] = constraint(self.files[file])
        return self._constraints[file]

    def target(self, file: File, values: Values) -> Handle | None:
        if all(value.kind == Is.SYMBOL for value in values):
            values = self._built_with(file, values)
        return super().target(file, values)

    def module_member(self, module: Value, name: str, detail: Detail = None) -> Values:
        package = self._packages.at(module.name)
        return tuple(package.symbols.get(name, ())) if package and name[:1].isupper() else ()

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
            methods = self._packages.of(owner.file).symbols.get(f"{symbol.name}.{name}")
            if methods:
                return tuple(methods)
        shape = self._underlying(owner)
        if not _has_members(shape):
            return ()
        return self.symbols_in(self.files[shape.file], shape.symbol, name)

    def test_command(self, file: File, cases: Sequence[Symbol]) -> str | None:
        module = self._packages.module_folder(file.path)
        every = [symbol for symbol in file.record.symbols if symbol.flags & Flag.TEST]
        if module is None or not is_test(file) or not every or build_line(file) == "ignore":
            return None
        folder = file.folder.removeprefix(module).lstrip("/")
        command = ["go", *(["-C", module] if module else []), "test"]
        tags = re.findall(r"(?<![!\w.])[\w.]+", re.sub(r"!\([^)]*\)", "", build_line(file)))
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
