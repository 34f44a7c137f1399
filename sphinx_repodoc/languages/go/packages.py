"""Find Go's modules and packages, and the build constraints that set their files apart."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.linking.values import Is, Value
from sphinx_repodoc.model import NONE
from sphinx_repodoc.paths import ancestors, join, normalise

SYSTEMS = {
    *("aix", "android", "darwin", "dragonfly", "freebsd", "hurd", "illumos", "ios", "js", "linux"),
    *("netbsd", "openbsd", "plan9", "solaris", "wasip1", "windows", "zos"),
}
PROCESSORS = {
    *("386", "amd64", "arm", "arm64", "loong64", "mips", "mipsle", "mips64", "mips64le", "ppc64"),
    *("ppc64le", "riscv64", "s390x", "wasm"),
}
_MODULE = re.compile(r'^\s*module\s+"?([^\s"]+)', re.MULTILINE)
_REPLACE = re.compile(r"^\s*(?:replace\s+)?([^\s/]\S*)(?: +v\S+)? *=> *(\.\S*)", re.MULTILINE)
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


@dataclass
class Package:
    files: list[File] = field(default_factory=list)

    @cached_property
    def symbols(self) -> dict[str, list[Value]]:
        """The top-level definitions by qualified name, so a method is under "Type.Method"."""
        table: dict[str, list[Value]] = {}
        for file in self.files:
            for index, symbol in enumerate(file.record.symbols):
                if symbol.parent == NONE:
                    table.setdefault(symbol.qualname, []).append(Value(Is.SYMBOL, file.id, index))
        return table

    @cached_property
    def sources(self) -> list[File]:
        return [file for file in self.files if not is_test(file)]

    @cached_property
    def front(self) -> int:
        """The file that stands for the package, if one does."""
        name = self.files[0].record.package
        for files in (
            [file for file in self.sources if file.record.summary.startswith(f"Package {name}")],
            [file for file in self.sources if file.name in ("doc.go", f"{name}.go")],
            self.sources,
        ):
            if len(files) == 1:
                return files[0].id
        return NONE


class Packages:
    def __init__(self, catalog: Catalog) -> None:
        self._modules: dict[str, str] = {}  # by folder
        self._replaced: dict[str, dict[str, str]] = {}
        for file in (*catalog.by_name.get("go.mod", ()), *catalog.by_name.get("go.work", ())):
            self._read_manifest(file)
        self._folders: dict[str, list[str]] = {}  # by module
        for folder, module in self._modules.items():
            self._folders.setdefault(module, []).append(folder)
        self._packages: dict[str, dict[str, Package]] = {}
        self._of_file: dict[int, Package] = {}
        self._roots = (*catalog.import_roots, "src")
        for file in catalog.files:
            if file.entry.language == "go":
                self._add(file)

    def _read_manifest(self, file: File) -> None:
        text = file.record.lines.text
        if module := _MODULE.search(text):
            self._modules[file.folder] = module[1]
        for path, relative in _REPLACE.findall(text):
            if (folder := normalise(file.folder, relative)) is not None:
                self._replaced.setdefault(file.folder, {})[path] = folder

    def _add(self, file: File) -> None:
        package = Package()
        if build_line(file) != "ignore" and not file.name.startswith(("_", ".")):
            named = self._packages.setdefault(file.folder, {})
            package = named.setdefault(file.record.package, package)
        package.files.append(file)
        self._of_file[file.id] = package

    def of(self, file: int) -> Package:
        return self._of_file[file]

    def at(self, folder: str) -> Package | None:
        """Return the package that importing *folder* gives."""
        named = self._packages.get(folder, {})
        found = [p for name, p in named.items() if p.sources and name not in ("main", "")]
        if not found and "main" in named:
            return named["main"]
        return found[0] if len(found) == 1 else None

    def module_folder(self, path: str) -> str | None:
        """Return the folder of the go.mod that governs the file at *path*."""
        return next((folder for folder in ancestors(path) if folder in self._modules), None)

    def folder_of(self, file: File, path: str) -> str | None:
        """Return the folder that an import path means, if it points into the repository."""
        if path.startswith("."):
            return normalise(file.folder, path)
        above = ancestors(file.path)
        own = self.module_folder(file.path)
        for module in (path, *ancestors(path)[:-1]):
            rest = path[len(module) + 1 :]
            for folder in above:
                if module in self._replaced.get(folder, ()):
                    return join(self._replaced[folder][module], rest)
            folders = self._folders.get(module, [])
            if own in folders:
                return join(own or "", rest)
            # A neighbouring module counts only where it holds the package.
            if len(folders) == 1 and (join(folders[0], rest) in self._packages):
                return join(folders[0], rest)
        roots = [join(folder, "vendor") for folder in above]
        roots += self._roots if own is None else self._roots[:-1]
        return next(
            (join(root, path) for root in roots if join(root, path) in self._packages), None
        )
