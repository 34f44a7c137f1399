"""Read the compiler options of tsconfig.json and jsconfig.json that decide what an import means."""

from typing import Any, NamedTuple

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.tables import Derived
from sphinx_repodoc.languages.javascript.manifests import (
    Packages,
    read_json,
    split_specifier,
    strings,
    table,
)
from sphinx_repodoc.paths import ancestors, join, normalise

_NAMES = ("tsconfig.json", "jsconfig.json")
_OPTIONS = ("baseUrl", "paths", "outDir", "rootDir", "rootDirs", "customConditions")
_CONFIG_DIR = "${configDir}"
_MAX_EXTENDS = 10


class Option(NamedTuple):
    """A compiler option, with the folder of the file that sets it, which its paths start from."""

    value: Any
    folder: str


Options = dict[str, Option]


class Projects:
    def __init__(self, catalog: Catalog, packages: Packages) -> None:
        self._catalog = catalog
        self._packages = packages
        self._by_path = Derived(
            catalog.index,
            "typescript projects",
            lambda: [file.path for name in _NAMES for file in catalog.by_name.get(name, ())],
            self._with_references,
        )
        self._by_folder = catalog.memo(self._nearest)
        self._inherited = catalog.memo(self._read)

    def options(self, folder: str) -> Options:
        """Return the options of the nearest project at or above *folder*."""
        return self._by_folder.get(folder)

    def _nearest(self, folder: str) -> Options:
        paths = (join(outer, name) for outer in (folder, *ancestors(folder)) for name in _NAMES)
        return next((self._by_path[path] for path in paths if path in self._catalog.by_path), {})

    def _with_references(self, path: str) -> Options:
        """A project may leave its options to the files beside it that it refers to."""
        folder = path.rpartition("/")[0]
        references = read_json(self._catalog.text_of(path)).get("references")
        options: Options = {}
        for reference in reversed(references) if isinstance(references, list) else ():
            other = normalise(folder, "".join(strings(table(reference).get("path"))))
            if other and other.rpartition("/")[0] == folder and other in self._catalog.by_path:
                options |= self._inherited.get(other, 0)
        options |= self._inherited.get(path, 0)
        return {name: _with_folder(option, folder) for name, option in options.items()}

    def _read(self, path: str, depth: int) -> Options:
        options: Options = {}
        config = read_json(self._catalog.text_of(path))
        for name in strings(config.get("extends")) if depth < _MAX_EXTENDS else ():
            if base := self._extended(path, name):
                options |= self._inherited.get(base, depth + 1)
        folder, own = path.rpartition("/")[0], table(config.get("compilerOptions"))
        return options | {name: Option(own[name], folder) for name in _OPTIONS if name in own}

    def _extended(self, path: str, name: str) -> str | None:
        folder: str | None = path.rpartition("/")[0]
        if not name.startswith("."):
            package, name = split_specifier(name)
            folder = self._packages.named(package, path)
        base = normalise(folder, name) if folder is not None else None
        candidates = () if base is None else (base, f"{base}.json", join(base, "tsconfig.json"))
        return next((found for found in candidates if found in self._catalog.by_path), None)


def _with_folder(option: Option, project: str) -> Option:
    """`${configDir}` is the folder of the project, whichever file it is written in."""

    def filled(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: filled(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(filled, value))
        if isinstance(value, str) and value.startswith(_CONFIG_DIR):
            return f"/{project}{value.removeprefix(_CONFIG_DIR)}"
        return value

    return option._replace(value=filled(option.value))


def path_from(folder: str, written: str) -> str | None:
    """Return an option's path from the root. One that starts with a slash is from there already."""
    return normalise("", written.lstrip("/")) if written[:1] == "/" else normalise(folder, written)


def folder_option(options: Options, name: str) -> str | None:
    """Return an option that names a folder, as a path from the root."""
    option = options.get(name)
    return (
        path_from(option.folder, option.value) if option and isinstance(option.value, str) else None
    )
