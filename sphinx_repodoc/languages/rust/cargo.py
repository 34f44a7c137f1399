"""Read Cargo's manifests: packages, their targets, and which dependencies lie in the repository."""

import re
import tomllib
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.tables import Derived, Inverted
from sphinx_repodoc.linking.anchors import key_of
from sphinx_repodoc.paths import ancestors, join, normalise

Table = dict[str, Any]

_MANIFEST = "Cargo.toml"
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
    root: str  # the path of its first file
    features: tuple[str, ...] = ()  # those that it requires


class Package(NamedTuple):
    name: str
    manifest: str  # its path
    is_2015: bool  # its edition
    is_in_root_workspace: bool  # so `cargo -p` finds it from the repository's root


class _Manifest(NamedTuple):
    folder: str
    data: Table

    @property
    def name(self) -> str:
        return _text(self.data, "package", "name")


class _Members(NamedTuple):
    """The folders that the root's workspace lists."""

    named: frozenset[str]
    patterns: tuple[str, ...]
    excluded: frozenset[str]


class Cargo:
    """Its tables hold only what linking needs, so most edits of a manifest relink nothing."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._manifests = catalog.memo(self._read)
        self._members = catalog.memo(self._read_members)
        self._packages = Derived(catalog.index, "cargo packages", self._paths, self._package)
        self._crates = Inverted(catalog.index, "cargo dependencies", self._paths, self._crates_of)

    def packages(self) -> Iterator[tuple[str, Package, list[CargoTarget]]]:
        """Yield each package after its folder."""
        for path in self._paths():
            if found := self._packages[path]:
                yield path.rpartition("/")[0], *found

    def crate(self, package: Package, name: str) -> str | None:
        """Return the root of a crate that *package* may name; "" for one from elsewhere."""
        return self._crates[key_of(package.manifest, name)].get(package.manifest)

    def _paths(self) -> list[str]:
        return [file.path for file in self._catalog.by_name.get(_MANIFEST, ())]

    def _read(self, folder: str) -> _Manifest:
        """A manifest that is missing or malformed is empty."""
        try:
            return _Manifest(folder, tomllib.loads(self._catalog.text_of(join(folder, _MANIFEST))))
        except (ValueError, RecursionError):
            return _Manifest(folder, {})

    # Packages and their targets.

    def _package(self, path: str) -> tuple[Package, list[CargoTarget]] | None:
        manifest = self._manifests.get(path.rpartition("/")[0])
        if not manifest.name:
            return None
        is_2015 = (_get(manifest.data, "package", "edition") or "2015") == "2015"
        package = Package(manifest.name, path, is_2015, self._is_in_root_workspace(manifest))
        return package, list(self._targets(manifest))

    def _source(self, folder: str, relative: str) -> str | None:
        file = self._catalog.by_path.get(normalise(folder, relative) or "")
        return file.path if file and file.entry.language == "rust" else None

    def _library(self, manifest: _Manifest) -> CargoTarget | None:
        root = self._source(manifest.folder, _text(manifest.data, "lib", "path") or "src/lib.rs")
        name = _text(manifest.data, "lib", "name") or manifest.name.replace("-", "_")
        return CargoTarget("lib", name, root) if root and manifest.name else None

    def _targets(self, manifest: _Manifest) -> Iterator[CargoTarget]:
        """Yield the declared targets of each kind before those that Cargo finds by itself."""
        folder, data = manifest
        if library := self._library(manifest):
            yield library
        for kind in _FOLDERS:
            found = dict(self._discovered(manifest, kind))
            for entry in _list(data, kind):
                name, path = _text(entry, "name"), _text(entry, "path")
                if root := self._source(folder, path) if path else found.get(name):
                    features = tuple(map(str, _list(entry, "required-features")))
                    yield CargoTarget(kind, name, root, features)
            switch = "autobenches" if kind == "bench" else f"auto{kind}s"
            if _get(data, "package", switch) is not False:
                yield from (CargoTarget(kind, name, root) for name, root in found.items())
        if script := self._source(folder, _text(data, "package", "build") or "build.rs"):
            yield CargoTarget("build", "", script)

    def _discovered(self, manifest: _Manifest, kind: str) -> Iterator[tuple[str, str]]:
        if kind == "bin" and (main := self._source(manifest.folder, "src/main.rs")):
            yield manifest.name, main
        folder = join(manifest.folder, _FOLDERS[kind])
        for file in self._catalog.folders.get(folder, ()):
            if file.name.endswith(".rs") and file.entry.language == "rust":
                yield file.name.removesuffix(".rs"), file.path
        for inner in self._catalog.subfolders.get(folder, ()):
            if main := self._source(inner, "main.rs"):
                yield inner.rpartition("/")[2], main

    # Workspaces.

    def _workspace(self, manifest: _Manifest) -> _Manifest:
        above = map(self._manifests.get, (manifest.folder, *ancestors(manifest.folder)))
        return next((other for other in above if "workspace" in other.data), manifest)

    def _is_in_root_workspace(self, manifest: _Manifest) -> bool:
        folder = manifest.folder
        if not folder or self._workspace(manifest).folder:
            return not folder
        named, patterns, excluded = self._members.get()
        is_listed = folder in named or any(
            fnmatchcase(folder, pattern) and pattern.count("/") == folder.count("/")
            for pattern in patterns
        )
        return is_listed and excluded.isdisjoint((folder, *ancestors(folder)[:-1]))

    def _read_members(self) -> _Members:
        data = self._manifests.get("").data
        members, excluded = (
            [normalise("", str(path)) or "" for path in _list(data, "workspace", key)]
            for key in ("members", "exclude")
        )
        patterns = tuple(path for path in members if re.search(r"[*?[]", path))
        return _Members(frozenset(members).difference(patterns), patterns, frozenset(excluded))

    # Dependencies.

    def _crates_of(self, path: str) -> dict[str, str]:
        manifest = self._manifests.get(path.rpartition("/")[0])
        crates: dict[str, str] = {}
        for holder in (manifest.data, *_table(manifest.data, "target").values()):
            for section in _DEPENDENCIES:
                for key, entry in _table(holder, section).items():
                    name, root = self._dependency(manifest, key, entry)
                    crates[name] = crates.get(name) or root
        if library := self._library(manifest):
            crates[library.name] = library.root
        return {key_of(path, name): root for name, root in crates.items()}

    def _dependency(self, holder: _Manifest, key: str, entry: object) -> tuple[str, str]:
        top = self._workspace(holder)
        if _get(entry, "workspace"):
            holder, entry = top, _get(top.data, "workspace", "dependencies", key)
        package = _text(entry, "package")
        if not _text(entry, "path"):
            holder, entry = top, _get(top.data, "patch", "crates-io", package or key)
        folder = normalise(holder.folder, _text(entry, "path")) if _text(entry, "path") else None
        library = self._library(self._manifests.get(folder)) if folder is not None else None
        name = library.name if library and not package else key.replace("-", "_")
        return name, library.root if library else ""
