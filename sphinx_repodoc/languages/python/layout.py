"""What the paths of a repository say about its Python modules, packages and projects.

No file's content is read, so only a file that comes or goes can change these tables.
"""

from collections.abc import Sequence

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.tables import Whole
from sphinx_repodoc.paths import ancestors, join

# From the weakest claim to be a module's file to the strongest.
_ENDINGS = (".pyi", "/__init__.pyi", ".pyx.in", ".pyx", "/__init__.pyx", ".py", "/__init__.py")
_PACKAGE_FILES = ("__init__.py", "__init__.pyi", "__init__.pyx")
_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg", "manage.py")
_RIVALS = 2
"""So many places for one name already make it ambiguous, and no more are kept."""


class Layout:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        # By path without a suffix: the module's file, or "" for a mere folder that holds code.
        self.modules = Whole(catalog.index, "python modules", self._find_modules)
        self._packages = Whole(catalog.index, "python packages", self._find_packages)
        self._sources = Whole(catalog.index, "python source folders", self._find_sources)
        self._tops = Whole(catalog.index, "python top packages", self._find_tops)

    def is_package(self, folder: str) -> bool:
        return folder in self._packages

    def source_folders(self, parts: Sequence[str]) -> list[str]:
        """Return folders of projects, or their src/, where a name with these parts may start."""
        keys = (parts[0], "/".join(parts[:2]))
        return sorted({folder for key in keys for folder in self._sources.get(key, ())})

    def above_top_packages(self, name: str) -> Sequence[str]:
        """Return folders that hold a package called *name*, and are in no package."""
        return self._tops.get(name) or ()

    def _find_modules(self) -> dict[str, str]:
        paths = [path for path in self._catalog.by_path if path.endswith(_ENDINGS)]
        folders = {path.rpartition("/")[0] for path in paths}
        modules = {above: "" for folder in folders for above in (folder, *ancestors(folder))}
        for ending in _ENDINGS:
            for path in paths:
                if f"/{path}".endswith(ending):
                    modules[path[: -len(ending)]] = path
        return modules

    def _folders_with(self, names: Sequence[str]) -> set[str]:
        return {file.folder for name in names for file in self._catalog.by_name.get(name, ())}

    def _find_packages(self) -> dict[str, None]:
        return dict.fromkeys(self._folders_with(_PACKAGE_FILES))

    def _find_sources(self) -> dict[str, list[str]]:
        """By the first part of a module's name, and by the first two."""
        projects = {"", *self._folders_with(_PROJECT_FILES)}
        roots = {root for project in projects for root in (project, join(project, "src"))}
        roots.difference_update(self._packages)
        found: dict[str, list[tuple[bool, str]]] = {}
        for path in self.modules:
            for root in ancestors(path)[:2]:
                if root in roots:
                    name = path.removeprefix(root).lstrip("/")
                    found.setdefault(name, []).append((not self.modules[path], root))
        # Modules with a file come before mere folders.
        return {name: [root for _, root in sorted(some)[:_RIVALS]] for name, some in found.items()}

    def _find_tops(self) -> dict[str, list[str]]:
        tops: dict[str, list[str]] = {}
        for package in self._packages:
            parent, _, name = package.rpartition("/")
            if package and not any(map(self.is_package, ancestors(package))):
                tops.setdefault(name, []).append(parent)
        return {name: parents[:_RIVALS] for name, parents in tops.items()}
