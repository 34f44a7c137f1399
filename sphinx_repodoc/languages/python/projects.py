"""Read what a Python project's own settings say of its packages and its tests.

Whatever is malformed counts as absent, and `setup.py` is read as text.
"""

import configparser
import re
import tomllib
from collections.abc import Iterator
from typing import Any, NamedTuple

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.tables import Derived, Whole
from sphinx_repodoc.paths import ancestors, join, normalise

_MANIFESTS = ("pyproject.toml", "setup.cfg", "setup.py")
# In the order in which pytest looks, each with the tables that may hold its settings.
_PYTEST = {
    **dict.fromkeys(("pytest.toml", ".pytest.toml", "pytest.ini", ".pytest.ini"), ("pytest",)),
    "pyproject.toml": ("tool.pytest.ini_options", "tool.pytest"),
    "tox.ini": ("pytest",),
    "setup.cfg": ("tool:pytest",),
}
# Where the other build tools name the folders that hold packages.
_ROOT_SETTINGS = (
    "tool.setuptools.packages.find.where",
    "tool.maturin.python-source",
    "tool.pdm.build.package-dir",
    "tool.uv.build-backend.module-root",
    "options.packages.find.where",
)
_PACKAGE_DIR = re.compile(r"""\bpackage_dir["']?\s*[=:]\s*\{([^{}]*)\}""")
_PAIR = re.compile(r"""["']([\w.]*)["']\s*:\s*["']([^"']*)["']\s*(?:,|\Z)""")


class Collection(NamedTuple):
    """What pytest takes for tests. Each is a prefix or a pattern, but for files only the latter."""

    files: tuple[str, ...] = ("test_*.py", "*_test.py")
    classes: tuple[str, ...] = ("Test",)
    functions: tuple[str, ...] = ("test",)
    roots: tuple[str, ...] = ()  # its `pythonpath`


class Projects:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._homes = Whole(catalog.index, "python package folders", self._find_homes)
        self._pytest = Derived(catalog.index, "pytest settings", self._configured, self._collection)
        self._nearest = catalog.memo(self._find_nearest)

    def homes(self, package: str) -> list[tuple[str, str]]:
        """Return each project's folder, with where it keeps *package*: any package, for ""."""
        return self._homes.get(package) or []

    def pytest(self, folder: str) -> Collection | None:
        """Return the settings that hold in *folder*, if pytest is set up there."""
        return self._nearest.get(folder)

    def _find_nearest(self, folder: str) -> Collection | None:
        return next(filter(None, map(self._pytest.get, (folder, *ancestors(folder)))), None)

    def _configured(self) -> list[str]:
        return sorted({f.folder for name in _PYTEST for f in self._catalog.by_name.get(name, ())})

    def _collection(self, folder: str) -> Collection | None:
        for name, tables in _PYTEST.items():
            settings = self._read(join(folder, name))
            found = next((t for key in tables if isinstance(t := _at(settings, key), dict)), None)
            if found is None and not (
                "pytest" in name and join(folder, name) in self._catalog.by_path
            ):
                continue
            keys = ("python_files", "python_classes", "python_functions")
            stated = (tuple(_words(_at(found, key))) for key in keys)
            roots = (normalise(folder, one) for one in _words(_at(found, "pythonpath")))
            files, classes, functions = (a or b for a, b in zip(stated, Collection(), strict=False))
            return Collection(files, classes, functions, tuple(r for r in roots if r is not None))
        return None

    def _find_homes(self) -> dict[str, list[tuple[str, str]]]:
        homes: dict[str, list[tuple[str, str]]] = {}
        for file in (f for name in _MANIFESTS for f in self._catalog.by_name.get(name, ())):
            for package, written in self._package_folders(file.path):
                if (folder := normalise(file.folder, written)) is not None:
                    homes.setdefault(package, []).append((file.folder, folder))
        return homes

    def _package_folders(self, path: str) -> Iterator[tuple[str, str]]:
        if path.endswith(".py"):
            for listed in _PACKAGE_DIR.findall(self._catalog.text_of(path)):
                yield from _PAIR.findall(listed.strip())
            return
        settings = self._read(path)
        named = _at(settings, "tool.setuptools.package-dir")
        if isinstance(named, dict):
            yield from ((name, at) for name, at in named.items() if isinstance(at, str))
        for row in str(_at(settings, "options.package_dir") or "").splitlines():
            name, _, folder = row.rpartition("=")
            yield from [(name.strip(), folder.strip())] if folder.strip() else []
        yield from (("", root) for key in _ROOT_SETTINGS for root in _words(_at(settings, key)))
        listed = _at(settings, "tool.poetry.packages")
        for one in listed if isinstance(listed, list) else ():
            yield from (("", root) for root in _words(_at(one, "from")))
        for folder in _words(_at(settings, "tool.hatch.build.targets.wheel.packages")):
            yield folder.rstrip("/").rpartition("/")[2], folder

    def _read(self, path: str) -> dict[str, Any]:
        """A section of an INI file is nested like a table of TOML."""
        text = self._catalog.text_of(path)
        try:
            if path.endswith(".toml"):
                return tomllib.loads(text)
            parser = configparser.RawConfigParser(strict=False)
            parser.read_string(text)
        except (ValueError, RecursionError, configparser.Error):
            return {}
        settings: dict[str, Any] = {}
        for section in parser.sections():
            table = settings
            for name in section.split("."):
                inner = table.get(name)
                table[name] = table = inner if isinstance(inner, dict) else {}
            table.update(parser[section])
        return settings


def _at(table: object, key: str) -> object:
    for name in key.split("."):
        table = table.get(name) if isinstance(table, dict) else None
    return table


def _words(value: object) -> list[str]:
    if isinstance(value, list):
        return [item for item in value if isinstance(item, str)]
    return value.split() if isinstance(value, str) else []
