"""Find the `macro_rules!` macros that a module sees, which depends on their place in the text."""

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Derived, Inverted
from sphinx_repodoc.languages.rust.crates import Crates, module_around
from sphinx_repodoc.languages.rust.facts import Brings, Declared
from sphinx_repodoc.linking.anchors import Anchors, key_of
from sphinx_repodoc.linking.resolver import unique
from sphinx_repodoc.linking.values import Is, Value, Values
from sphinx_repodoc.model import NONE, Flag


class MacroScopes:
    def __init__(self, catalog: Catalog, crates: Crates) -> None:
        self._catalog = catalog
        self._crates = crates
        self._anchors = Anchors(catalog)
        index = catalog.index
        # Anchors. By crate and name for those that it exports; for all, by their reach as well.
        self._macros = Inverted(index, "rust macros", crates.paths, self._macros_in)
        self._externs = Derived(index, "rust extern crates", crates.paths, self._externs_in)
        self._seen = catalog.memo(self._find)

    def seen_in(self, module: Value, name: str) -> Values:
        return self._seen.get(module, name)

    def exported(self, root: File, name: str) -> Values:
        return self._anchors.gathered(self._macros[key_of(root.path, name)])

    def _find(self, module: Value, name: str) -> Values:
        root = self._root(self._catalog.files[module.file])
        keys = (self._key(root, name, outer) for outer in self._crates.enclosing(module))
        found = sorted(value for key in keys for value in self._anchors.gathered(self._macros[key]))
        # `#[macro_use] extern crate` brings in all that the crate exports.
        return tuple(found) or unique(
            macro
            for extern in self._externs[root.path]
            for crate in self._crates.named(root, extern)
            if crate.kind == Is.MODULE
            for macro in self.exported(self._catalog.files[crate.file], name)
        )

    def _root(self, file: File) -> File:
        return self._crates.root(file) or file

    def _key(self, root: File, name: str, reach: Value) -> str:
        return self._anchors.key(reach, root.path, name)

    def _externs_in(self, path: str) -> tuple[str, ...]:
        imports = self._catalog.by_path[path].record.imports
        names = (found.text for found in imports if found.detail is Brings.EXTERN_CRATE)
        return tuple("crate" if name == "self" else name for name in names)

    def _macros_in(self, path: str) -> dict[str, list[str]]:
        file = self._catalog.by_path[path]
        root = self._root(file)
        macros: dict[str, list[str]] = {}
        for index, symbol in enumerate(file.record.symbols):
            if symbol.kind == "macro" and not symbol.flags & Flag.LOCAL:
                keys = [self._key(root, symbol.name, self._reach(module_around(file, index)))]
                if not symbol.flags & Flag.INTERNAL:
                    keys.append(key_of(root.path, symbol.name))
                for key in keys:
                    macros.setdefault(key, []).append(file.record.anchor(index))
        return macros

    def _reach(self, module: Value) -> Value:
        """Return the outermost module in which the macros of *module* are seen."""
        around = self._crates.enclosing(module)
        return next((outer for outer in around if not self._shares_macros(outer)), around[-1])

    def _shares_macros(self, module: Value) -> bool:
        file = self._catalog.files[module.file]
        if module.symbol == NONE:
            return self._crates.place(file).shares_macros
        declared = file.record.symbols[module.symbol].detail
        return isinstance(declared, Declared) and declared.shares_macros
