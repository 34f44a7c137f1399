"""Find Go's packages, and the build constraints that set their files apart."""

import re
from collections import Counter
from typing import NamedTuple

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Derived, Inverted
from sphinx_repodoc.languages.go.modules import Modules
from sphinx_repodoc.linking.resolver import MAX_NAMESAKES
from sphinx_repodoc.linking.values import UNKNOWN, Is, Value, Values
from sphinx_repodoc.model import NONE
from sphinx_repodoc.paths import normalise

SYSTEMS = {
    *("aix", "android", "darwin", "dragonfly", "freebsd", "hurd", "illumos", "ios", "js", "linux"),
    *("netbsd", "openbsd", "plan9", "solaris", "wasip1", "windows", "zos"),
}
PROCESSORS = {
    *("386", "amd64", "arm", "arm64", "loong64", "mips", "mipsle", "mips64", "mips64le", "ppc64"),
    *("ppc64le", "riscv64", "s390x", "wasm"),
}
_CONSTRAINT = re.compile(r"^//(?:go:build| ?\+build) (.+)|^package ", re.MULTILINE)


def build_line(file: File) -> str:
    found = _CONSTRAINT.search(file.record.lines.text)
    return (found[1] or "").strip() if found else ""


def constraint(file: File) -> str:
    """Return what a file's build line and name ask for; "" if it is always built."""
    suffixes = file.name.removesuffix(".go").removesuffix("_test").split("_")[1:][-2:]
    if not suffixes or suffixes[-1] not in SYSTEMS | PROCESSORS:
        suffixes = []
    terms = {*build_line(file).split(" && "), *(SYSTEMS | PROCESSORS).intersection(suffixes)}
    return " && ".join(sorted(terms - {""}))


def is_test(file: File) -> bool:
    return file.name.endswith("_test.go")


class Head(NamedTuple):
    """What the top of a file says. Most edits leave it alone."""

    package: str | None  # None if the build leaves the file out, so that it stands alone
    constraint: str
    describes_package: bool


class Package(NamedTuple):
    """The package that importing a folder gives."""

    name: str
    front: str  # the path of the file that stands for it, if one does


class Packages:
    def __init__(self, catalog: Catalog, modules: Modules) -> None:
        self._catalog = catalog
        self._modules = modules
        index = catalog.index
        self.heads = Derived(index, "go heads", self.paths, self._head)
        self._members = Inverted(index, "go folders", self.paths, self._membership)
        self._importable = Derived(index, "go packages", self._members.names, self._package)
        self._names = Inverted(index, "go names", self.paths, self._names_in)
        self._by_qualname = catalog.memo(_by_qualname)

    def paths(self) -> list[str]:
        return [file.path for file in self._catalog.in_language("go")]

    def at(self, folder: str) -> Package | None:
        package: Package | None = self._importable.get(folder)
        return package

    def sources(self, folder: str, package: str) -> list[File]:
        members = self._members[folder].items()
        files = (self._catalog.by_path[path] for path, name in members if name == package)
        return [file for file in files if not is_test(file)]

    def folder_of(self, file: File, path: str) -> str | None:
        """Return the folder that an import path means, if it points into the repository."""
        if path.startswith("."):
            return normalise(file.folder, path)
        places = self._modules.places(file, path)
        # A neighbouring module or a root counts only where it holds the package.
        return next((at for at, is_sure in places if is_sure or self._members[at]), None)

    def beside(self, file: File, qualname: str) -> Values:
        """Find a top-level definition in the package of *file*. A method is "Type.Method"."""
        return self.find(*self.home(file), qualname)

    def find(self, folder: str, package: str, qualname: str) -> Values:
        paths, name = self._names[_key(folder, package, qualname)], qualname.rpartition(".")[2]
        if len(paths) > MAX_NAMESAKES or sum(paths.values()) > MAX_NAMESAKES:
            return (UNKNOWN,)
        return tuple(
            Value(Is.SYMBOL, file.id, index)
            for file in map(self._catalog.by_path.__getitem__, paths)
            for index in self._by_qualname.get(file, name)[qualname]
        )

    # The tables.

    def _head(self, path: str) -> Head:
        file = self._catalog.by_path[path]
        name = file.record.package
        is_alone = build_line(file) == "ignore" or file.name.startswith(("_", "."))
        describes = file.record.summary.startswith(f"Package {name}")
        return Head(None if is_alone else name, constraint(file), describes)

    def _membership(self, path: str) -> dict[str, str]:
        package = self.heads[path].package
        return {} if package is None else {self._catalog.by_path[path].folder: package}

    def _package(self, folder: str) -> Package | None:
        members = self._members[folder]
        names = {name for path, name in members.items() if not is_test(self._catalog.by_path[path])}
        names = names - {"main", ""} or {"main"} & set(members.values())
        if len(names) != 1:
            return None
        name = names.pop()
        sources = self.sources(folder, name)
        choices = (
            [file for file in sources if self.heads[file.path].describes_package],
            [file for file in sources if file.name in ("doc.go", f"{name}.go")],
            sources,
        )
        return Package(name, next((files[0].path for files in choices if len(files) == 1), ""))

    def _names_in(self, path: str) -> dict[str, int]:
        """Count the file's definitions of each name."""
        file = self._catalog.by_path[path]
        names = (symbol.qualname for symbol in file.record.symbols if symbol.parent == NONE)
        return dict(Counter(_key(*self.home(file), name) for name in names))

    def home(self, file: File) -> tuple[str, str]:
        """Return the folder and the name of the package that a file is in."""
        package = self.heads[file.path].package
        return (file.path, "") if package is None else (file.folder, package)


def _key(folder: str, package: str, qualname: str) -> str:
    return f"{folder}/{package} {qualname}"


def _by_qualname(file: File, name: str) -> dict[str, list[int]]:
    """Group the top-level symbols of one name: many types may have a method called so."""
    groups: dict[str, list[int]] = {}
    for index in file.record.named(NONE, name):
        if isinstance(index, int):
            groups.setdefault(file.record.symbols[index].qualname, []).append(index)
    return groups
