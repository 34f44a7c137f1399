"""Find the files that `cimport` and `include` name, and those that make up one module."""

import re
from collections.abc import Iterator

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Inverted
from sphinx_repodoc.languages.cython.facts import Brought
from sphinx_repodoc.linking.values import Is, Value
from sphinx_repodoc.paths import ancestors, join, normalise

_SUFFIX = re.compile(r"\.(?:pyx|pxd|py)(?:\.in)?\Z")
_PACKAGE_FILES = ("__init__.py", "__init__.pxd", "__init__.pyx")
_MAX_FILES = 300


class Modules:
    """As for Python, a module is a MODULE value whose name is its path without a suffix."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._includers = Inverted[None](
            catalog.index,
            "cython includers",
            lambda: [file.path for file in catalog.in_language("cython")],
            lambda path: {other.path: None for other in self._included(catalog.by_path[path])},
        )
        self._parts = catalog.memo(self._find_parts)
        self._hosts = catalog.memo(self._find_hosts)

    def _file(self, path: str | None) -> File | None:
        """A file may be made from a template."""
        files = self._catalog.by_path
        return (files.get(path) or files.get(f"{path}.in")) if path else None

    # cimport.

    def at(self, path: str) -> Value | None:
        """Return the module that has a .pxd file at *path*, or else the folder."""
        file = self._file(join(path, "__init__.pxd")) or self._file(f"{path}.pxd")
        if file:
            return Value(Is.MODULE, file.id, name=path)
        return Value(Is.MODULE, name=path) if path in self._catalog.folders else None

    def find(self, file: File, text: str, names: tuple[str, ...]) -> Value | None:
        """Return what a dotted name means. A mere folder must hold one of *names*."""
        name = text.lstrip(".")
        dots, path = len(text) - len(name), name.replace(".", "/")
        if dots:
            folders = ancestors(file.path)[dots - 1 : dots]
            return self.at(join(folders[0], path).rstrip("/")) if folders else None
        for paths in self._places(file, path):
            modules = filter(None, map(self.at, dict.fromkeys(paths)))
            found = [module for module in modules if self._offers(module, names)]
            if found:
                # A `numpy.pxd` that cimports `numpy` means another. A package may name itself.
                is_itself = found[0].file == file.id and file.name not in _PACKAGE_FILES
                return found[0] if len(found) == 1 and not is_itself else None
        return None

    def _offers(self, module: Value, names: tuple[str, ...]) -> bool:
        children = (self.at(join(module.name, name)) for name in names)
        return module.file >= 0 or any(child and child.file >= 0 for child in children)

    def _places(self, file: File, path: str) -> Iterator[list[str]]:
        """Yield where a module may be, likeliest first. Two hits in one list are ambiguous."""
        catalog = self._catalog
        outside = (folder for folder in ancestors(file.path) if not self._is_package(folder))
        for root in (*catalog.import_roots, file.folder, *outside):
            yield [join(root, path)]
        # The root may itself be a package.
        for start in range(len(catalog.root_names)):
            prefix = "/".join(catalog.root_names[start:]) + "/"
            if f"{path}/".startswith(prefix) and self._is_package(""):
                yield [path[len(prefix) :]]
        top = path.partition("/")[0]
        packages = (one.folder for name in _PACKAGE_FILES for one in catalog.by_name.get(name, ()))
        roots = (above for above, _, last in (p.rpartition("/") for p in packages) if last == top)
        yield [join(root, path) for root in roots if not self._is_package(root)]

    def _is_package(self, folder: str) -> bool:
        return any(join(folder, name) in self._catalog.by_path for name in _PACKAGE_FILES)

    # include.

    def included(self, file: File, text: str) -> File | None:
        roots = (file.folder, *self._catalog.import_roots, *ancestors(file.folder))
        return next(filter(None, (self._file(normalise(root, text)) for root in roots)), None)

    def _included(self, file: File) -> Iterator[File]:
        for found in file.record.imports:
            if found.detail is Brought.INCLUDE and (other := self.included(file, found.text)):
                yield other

    def parts(self, file: File) -> tuple[File, ...]:
        """Return the files that share one set of names: a .pyx, its .pxd and what they include."""
        return self._parts.get(file)

    def _find_parts(self, file: File) -> tuple[File, ...]:
        found = [file]
        if (stem := _SUFFIX.sub("", file.path)) != file.path:
            code = self._file(f"{stem}.pyx") or self._file(f"{stem}.py")
            pair = [one for one in (code, self._file(f"{stem}.pxd")) if one]
            found = pair if file in pair else found
        for part in found:
            if len(found) < _MAX_FILES and part.entry.language == "cython":
                found += [one for one in dict.fromkeys(self._included(part)) if one not in found]
        return tuple(found)

    def hosts(self, file: File) -> tuple[File, ...]:
        """Return the outermost files that include one, at any depth."""
        return self._hosts.get(file)

    def _find_hosts(self, file: File) -> tuple[File, ...]:
        paths = [file.path]
        for path in paths:
            paths += [other for other in self._includers[path] if other not in paths]
            if len(paths) > _MAX_FILES:
                return ()
        return tuple(self._catalog.by_path[path] for path in paths[1:] if not self._includers[path])
