"""Find the file or package that a dotted name means, as Python's import system would."""

import sys
from collections.abc import Iterator, Sequence

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.linking.values import Is, Value
from sphinx_repodoc.paths import ancestors, join

_SUFFIXES = (".py", ".pyi")
_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg", "manage.py")


class Modules:
    """A module is a MODULE value whose name is its path without a suffix."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        python = [file for file in catalog.files if file.name.endswith(_SUFFIXES)]
        self._code_folders = {folder for file in python for folder in ancestors(file.path)}
        self._packages = {file.folder for file in python if file.name.startswith("__init__.")}
        projects = {
            file.folder for name in _PROJECT_FILES for file in catalog.by_name.get(name, ())
        }
        self._source_folders = [
            folder
            for project in sorted({"", *projects})
            for folder in (project, join(project, "src"))
            if folder in self._code_folders and folder not in self._packages
        ]
        self._top_packages: dict[str, list[str]] = {}
        for package in sorted(self._packages - {""}):
            parent, _, name = package.rpartition("/")
            if not self._packages.intersection(ancestors(package)):
                self._top_packages.setdefault(name, []).append(parent)
        self._found: dict[tuple[str, str], Value | None] = {}

    def at(self, path: str) -> Value | None:
        """Return the module or package at *path*; a folder of modules is a namespace package."""
        for suffix in _SUFFIXES:
            for candidate in (join(path, "__init__" + suffix), path + suffix):
                if file := self._catalog.by_path.get(candidate):
                    return Value(Is.MODULE, file.id, name=path)
        return Value(Is.MODULE, name=path) if path in self._code_folders else None

    def below(self, module: Value, parts: Sequence[str]) -> Value | None:
        return self.at(join(module.name, "/".join(parts))) if parts else module

    def relative(self, file: File, dots: int) -> Value | None:
        """Return the package that *dots* leading dots name."""
        folders = ancestors(file.path)
        return self.at(folders[dots - 1]) if dots <= len(folders) else None

    def absolute(self, file: File, parts: Sequence[str]) -> tuple[Value, int] | None:
        """Return the top package of an absolute name, and how many of its parts that took."""
        if "" in self._packages:
            # The root is itself a package, perhaps some levels below the top one.
            names = self._catalog.root_names
            for count in range(min(len(parts), len(names)), 0, -1):
                if tuple(parts[:count]) == names[-count:] and (root := self.at("")):
                    return root, count
        if parts[0] in sys.stdlib_module_names:
            top = self._shadowing(file, parts[0])
        else:
            key = (file.folder, "/".join(parts[:2]))
            if key not in self._found:
                self._found[key] = self._search(file, parts)
            top = self._found[key]
        return (top, 1) if top and (top.file != file.id or top.name == file.folder) else None

    def _shadowing(self, file: File, name: str) -> Value | None:
        """Only a script's own folder and the user's roots come before the standard library."""
        is_script = file.record.entry_line and file.folder not in self._packages
        for root in (*([file.folder] if is_script else []), *self._catalog.import_roots):
            module = self.at(join(root, name))
            if module and module.file >= 0 and name not in sys.builtin_module_names:
                return module
        return None

    def _search(self, file: File, parts: Sequence[str]) -> Value | None:
        namespace = None
        for roots in self._root_tiers(file, parts[0]):
            found = [module for root in roots if (module := self.at(join(root, parts[0])))]
            regular = list(dict.fromkeys(module for module in found if module.file >= 0))
            if regular:
                return regular[0] if len(regular) == 1 else None
            # Any folder is a namespace package, so it must also hold the name's next part.
            holding = [module for module in found if self.below(module, parts[1:2])]
            namespace = namespace or (holding[0] if len(holding) == 1 else None)
        return namespace

    def _root_tiers(self, file: File, name: str) -> Iterator[Sequence[str]]:
        """Yield the folders to search, nearest first. Two hits in one tier are ambiguous."""
        for root in self._catalog.import_roots:
            yield [root]
        folders = ancestors(file.path)
        for place, folder in enumerate(folders):
            # Inside a package a sibling needs a dot, and only scripts see their own folder.
            if not self._packages.intersection(folders[place:]):
                yield [folder, join(folder, "src")]
            elif place == 0 and folder not in self._packages:
                yield [folder]
        yield self._source_folders
        yield self._top_packages.get(name, [])
        # Test runners put a test's folder on the path even when it is a package.
        if file.entry.role.name == "test":
            yield from ([folder] for folder in folders if folder.rpartition("/")[2][:4] == "test")
