"""Tell which files see each other where a folder may be a module, as in Swift's packages.

No manifest is read: a folder is surely a module only if other folders import it.
"""

from itertools import pairwise

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Inverted, Keys
from sphinx_repodoc.languages.declared.description import Description
from sphinx_repodoc.languages.declared.facts import Via
from sphinx_repodoc.linking.anchors import key_of

# The table's keys start with one of these.
_IMPORTS_OF, _IMPORTED = "imports of", "imported"


class Modules:
    def __init__(self, catalog: Catalog, language: Description, paths: Keys) -> None:
        self._catalog = catalog
        self._roots = language.module_roots
        name = f"{language.names[0]} modules"
        self._table = Inverted(catalog.index, name, paths, self._entries_of)
        self._imports = catalog.memo(self._find_imports)
        self._reached = catalog.memo(self._find_reached)

    def sees(self, file: File, other: File) -> bool:
        here, there = self._folder_of(file), self._folder_of(other)
        if not here or not there or here == there:
            return True
        # Two folders that nothing imports may be parts of one module.
        are_apart = self._is_module(here) or self._is_module(there)
        return not are_apart or there in self._reached.get(here)

    def _folder_of(self, file: File) -> str:
        pairs = pairwise(file.folder.split("/"))
        return next((name for root, name in pairs if root in self._roots), "")

    def _is_module(self, folder: str) -> bool:
        # A folder `SwiftUI` that imports SwiftUI is only named after a module from outside.
        return key_of(_IMPORTED, folder) in self._table and folder not in self._imports.get(folder)

    def _find_imports(self, folder: str) -> frozenset[str]:
        by_file = self._table[key_of(_IMPORTS_OF, folder)]
        return frozenset(name for names in by_file.values() for name in names)

    def _find_reached(self, folder: str) -> frozenset[str]:
        """Return all that a folder imports, directly or not, as a module may export its imports."""
        seen = [folder]
        for name in seen:
            seen += sorted(self._imports.get(name).difference(seen))
        return frozenset(seen)

    def _entries_of(self, path: str) -> dict[str, list[str]]:
        file = self._catalog.by_path[path]
        imports = (found for found in file.record.imports if found.detail is Via.MODULE)
        names = sorted({found.text.partition(".")[0] for found in imports})
        entries: dict[str, list[str]] = {key_of(_IMPORTED, name): [] for name in names}
        return entries | {key_of(_IMPORTS_OF, self._folder_of(file)): names}
