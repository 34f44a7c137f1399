"""Read Cargo's manifests: packages, their targets, and which dependencies lie in the repository."""

import tomllib
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any, NamedTuple

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.paths import ancestors, join, normalise

Table = dict[str, Any]

_FOLDERS = {"bin": "src/bin", "test": "tests", "example": "examples", "bench": "benches"}
_DEPENDENCIES = ("dependencies", "dev-dependencies", "build-dependencies")


def _get(table: object, *keys: str) -> object:
    for key in keys:
        table = table.get(key) if isinstance(table, dict) else None
    return table


def _table(table: object, *keys: str) -> Table:
    found = _get(table, *keys)
    return found if isinstance(found, dict) else {}


def _list(table: object, *keys: str) -> list[Any]:
    found = _get(table, *keys)
    return found if isinstance(found, list) else []


def _text(table: object, *keys: str) -> str:
    found = _get(table, *keys)
    return found if isinstance(found, str) else ""


class CargoTarget(NamedTuple):
    kind: str  # "lib", "bin", "test", "example", "bench" or "build"
    name: str
    root: File
    features: tuple[str, ...] = ()  # those that it requires


class Manifest:
    def __init__(self, file: File, catalog: Catalog, others: dict[str, "Manifest"]) -> None:
        self.path, self.folder = file.path, file.folder
        self._catalog, self._others = catalog, others
        try:
            self._data = tomllib.loads(file.record.lines.text)
        except (ValueError, RecursionError):
            self._data = {}
        self.name = _text(self._data, "package", "name")
        self.is_2015 = (_get(self._data, "package", "edition") or "2015") == "2015"

    def _file(self, relative: str) -> File | None:
        file = self._catalog.by_path.get(normalise(self.folder, relative) or "")
        return file if file and file.entry.language == "rust" else None

    @cached_property
    def library(self) -> CargoTarget | None:
        root = self._file(_text(self._data, "lib", "path") or "src/lib.rs")
        name = _text(self._data, "lib", "name") or self.name.replace("-", "_")
        return CargoTarget("lib", name, root) if root and self.name else None

    def targets(self) -> Iterator[CargoTarget]:
        """Yield the declared targets of each kind before those that Cargo finds by itself."""
        if self.library:
            yield self.library
        for kind, folder in _FOLDERS.items():
            found = dict(self._discovered(kind, folder))
            for entry in _list(self._data, kind):
                name, path = _text(entry, "name"), _text(entry, "path")
                if root := self._file(path) if path else found.get(name):
                    features = tuple(map(str, _list(entry, "required-features")))
                    yield CargoTarget(kind, name, root, features)
            switch = "autobenches" if kind == "bench" else f"auto{kind}s"
            if _get(self._data, "package", switch) is not False:
                yield from (CargoTarget(kind, name, root) for name, root in found.items())
        if script := self._file(_text(self._data, "package", "build") or "build.rs"):
            yield CargoTarget("build", "", script)

    def _discovered(self, kind: str, relative: str) -> Iterator[tuple[str, File]]:
        if kind == "bin" and (main := self._file("src/main.rs")):
            yield self.name, main
        folder = join(self.folder, relative)
        for file in self._catalog.folders.get(folder, ()):
            if file.name.endswith(".rs"):
                yield file.name.removesuffix(".rs"), file
        for file in self._catalog.by_name.get("main.rs", ()):
            parent, _, name = file.folder.rpartition("/")
            if parent == folder:
                yield name, file

    @cached_property
    def _workspace(self) -> "Manifest":
        above = (self._others.get(folder) for folder in ancestors(self.path))
        return next((m for m in above if m and "workspace" in m._data), self)

    @cached_property
    def is_in_root_workspace(self) -> bool:
        """Tell whether `cargo -p` finds the package from the repository's root."""
        workspace = _table(self._workspace._data, "workspace")
        members, excluded = (
            [normalise("", str(path)) or "" for path in _list(workspace, key)]
            for key in ("members", "exclude")
        )
        return not self.folder or (
            not self._workspace.folder
            and any(
                fnmatchcase(self.folder, path) and path.count("/") == self.folder.count("/")
                for path in members
            )
            and not any(f"{self.folder}/".startswith(f"{path}/") for path in excluded)
        )

    @cached_property
    def crates(self) -> dict[str, File | None]:
        """The root of each crate that the package may name; None for one from elsewhere."""
        crates: dict[str, File | None] = {}
        for holder in (self._data, *_table(self._data, "target").values()):
            for section in _DEPENDENCIES:
                for key, entry in _table(holder, section).items():
                    name, root = self._dependency(key, entry)
                    crates[name] = crates.get(name) or root
        if self.library:
            crates[self.library.name] = self.library.root
        return crates

    def _dependency(self, key: str, entry: object) -> tuple[str, File | None]:
        holder, top = self, self._workspace
        if _get(entry, "workspace"):
            holder, entry = top, _get(top._data, "workspace", "dependencies", key)
        package = _text(entry, "package")
        if not _text(entry, "path"):
            holder, entry = top, _get(top._data, "patch", "crates-io", package or key)
        folder = normalise(holder.folder, _text(entry, "path")) if _text(entry, "path") else None
        other = self._others.get(folder) if folder is not None else None
        library = other.library if other else None
        name = library.name if library and not package else key.replace("-", "_")
        return name, library.root if library else None


def read_manifests(catalog: Catalog) -> dict[str, Manifest]:
    """Return the manifests by folder."""
    manifests: dict[str, Manifest] = {}
    for file in catalog.by_name.get("Cargo.toml", ()):
        manifests[file.folder] = Manifest(file, catalog, manifests)
    return manifests
