"""Read from go.mod and go.work which folders an import path may mean."""

import re
from collections.abc import Iterator

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Whole
from sphinx_repodoc.paths import ancestors, join, normalise

_MODULE = re.compile(r'^\s*module\s+"?([^\s"]+)', re.MULTILINE)
_REPLACE = re.compile(r"^\s*(?:replace\s+)?([^\s/]\S*)(?: +v\S+)? *=> *(\.\S*)", re.MULTILINE)


class Modules:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._modules = Whole(catalog.index, "go modules", self._read_modules)
        self._folders = Whole(catalog.index, "go module folders", self._list_folders)
        self._replaced = Whole(catalog.index, "go replacements", self._read_replacements)

    def folder_above(self, path: str) -> str | None:
        """Return the folder of the go.mod that governs the file at *path*."""
        return next((folder for folder in ancestors(path) if folder in self._modules), None)

    def places(self, file: File, path: str) -> Iterator[tuple[str, bool]]:
        """Yield the folders that an import path may mean, each with whether it surely does."""
        above, own = ancestors(file.path), self.folder_above(file.path)
        replacements = [self._replaced[folder] for folder in above if folder in self._replaced]
        for module in (path, *ancestors(path)[:-1]):
            rest = path[len(module) + 1 :]
            for replaced in replacements:
                if module in replaced:
                    yield join(replaced[module], rest), True
            if own is not None and self._modules[own] == module:
                yield join(own, rest), True
            if len(folders := self._folders.get(module, ())) == 1:
                yield join(folders[0], rest), False
        roots = [*(join(folder, "vendor") for folder in above), *self._catalog.import_roots]
        for root in [*roots, "src"] if own is None else roots:
            yield join(root, path), False

    def _manifests(self) -> Iterator[tuple[str, str]]:
        for name in ("go.mod", "go.work"):
            for file in self._catalog.by_name.get(name, ()):
                yield file.folder, file.record.lines.text

    def _read_modules(self) -> dict[str, str]:
        found = ((folder, _MODULE.search(text)) for folder, text in self._manifests())
        return {folder: module[1] for folder, module in found if module}

    def _list_folders(self) -> dict[str, list[str]]:
        folders: dict[str, list[str]] = {}
        for folder, module in self._modules.items():
            folders.setdefault(module, []).append(folder)
        return folders

    def _read_replacements(self) -> dict[str, dict[str, str]]:
        replaced: dict[str, dict[str, str]] = {}
        for folder, text in self._manifests():
            for module, relative in _REPLACE.findall(text):
                if (target := normalise(folder, relative)) is not None:
                    replaced.setdefault(folder, {})[module] = target
        return replaced
