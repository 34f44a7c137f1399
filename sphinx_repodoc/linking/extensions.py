"""The full names that build files give to extension modules."""

from collections.abc import Iterator

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.tables import Inverted
from sphinx_repodoc.linking import build_files
from sphinx_repodoc.linking.anchors import key_of
from sphinx_repodoc.linking.build_files import MANIFEST, Extension
from sphinx_repodoc.paths import ancestors, join, normalise

_CMAKE = "CMakeLists.txt"
_READERS = {
    "pyproject.toml": build_files.in_toml,
    "setup.py": build_files.in_script,
    MANIFEST: build_files.in_toml,
    "meson.build": build_files.in_meson,
    _CMAKE: build_files.in_cmake,
}


class Extensions:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        index = catalog.index
        # By source, and by the last part of the name.
        self._names = Inverted(index, "extension names", self._paths, self._names_in)
        self._cython = Inverted(index, "cython extensions", self._paths, self._cython_in)

    def unit_of(self, path: str) -> str:
        """Return what a build file would name for a source: itself, or its crate's manifest."""
        manifests = (join(folder, MANIFEST) for folder in ancestors(path))
        found = (one for one in manifests if one in self._catalog.by_path)
        return next(found, path) if path.endswith(".rs") else path

    def names(self, unit: str) -> list[str]:
        return sorted({name for some in self._names[unit].values() for name in some})

    def ending_in(self, last_name: str) -> list[str]:
        """Return the full names that end so, of the extensions that may have unlisted sources."""
        return self.names(key_of("", last_name))

    def in_cython(self, last_name: str) -> list[tuple[str, str]]:
        """Return the full names that end so, each with the path of its `.pyx` file."""
        return [one for some in self._cython[last_name].values() for one in some]

    def _paths(self) -> list[str]:
        return [file.path for name in _READERS for file in self._catalog.by_name.get(name, ())]

    def _names_in(self, path: str) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name, sources in self._declared_in(path):
            is_whole = any(one.endswith((".toml", ".pyx")) for one in sources)
            for key in sources if is_whole else [*sources, key_of("", name.rpartition(".")[2])]:
                found.setdefault(key, []).append(name)
        return found

    def _cython_in(self, path: str) -> dict[str, list[tuple[str, str]]]:
        found: dict[str, list[tuple[str, str]]] = {}
        for name, sources in self._declared_in(path) if self._catalog.in_language("cython") else ():
            code = {one for one in sources if one.endswith(".pyx")}
            if len(code) == 1 and (source := code.pop()) in self._catalog.by_path:
                found.setdefault(name.rpartition(".")[2], []).append((name, source))
        return found

    def _declared_in(self, path: str) -> Iterator[Extension]:
        """Yield a file's extensions, with their sources' paths from the root."""
        folder, _, kind = path.rpartition("/")
        for name, sources in _READERS[kind](self._catalog.text_of(path)):
            # CMake also installs into such folders as `lib`.
            if kind != _CMAKE or self._is_in_package(name):
                yield Extension(name, [self._source(folder, one) for one in sources if "." in one])

    def _source(self, folder: str, relative: str) -> str:
        path = normalise(folder, relative) or ""
        # Where maturin finds no manifest beside the project's file, it tries there.
        is_missing = relative == MANIFEST and path not in self._catalog.by_path
        return join(folder, f"rust/{MANIFEST}") if is_missing else path

    def _is_in_package(self, module: str) -> bool:
        ending = "/" + module.rpartition(".")[0].replace(".", "/")
        packages = self._catalog.by_name.get("__init__.py", ())
        return any(f"/{file.folder}".endswith(ending) for file in packages)
