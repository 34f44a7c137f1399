"""Place each Rust file in its crate's tree of modules, by following `mod` from the crate's root."""

from collections.abc import Iterator
from typing import NamedTuple

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.index.tables import Derived, Whole
from sphinx_repodoc.languages.rust.cargo import Cargo, CargoTarget, Package
from sphinx_repodoc.languages.rust.facts import Declared
from sphinx_repodoc.linking.anchors import Anchors
from sphinx_repodoc.linking.values import Is, Value, Values
from sphinx_repodoc.model import NONE, Import, Symbol
from sphinx_repodoc.paths import ancestors, join, normalise

STANDARD = ("std", "core", "alloc", "proc_macro", "test")
MAX_NESTING = 100
"""A file that lies more modules than this below its crate's root is taken to be in no crate."""


class Place(NamedTuple):
    root: str  # the crate's root file; "" where no crate is known to hold the file
    package: Package | None
    target: CargoTarget | None
    folder: str  # where the files of its own modules lie
    parent: Target | None = None  # the module that declares it
    path: tuple[str, ...] = ()  # ("net", "socket")
    shares_macros: bool = False
    conditions: tuple[str, ...] = ()  # of the modules on that path


class _Mod(NamedTuple):
    """`mod name;`"""

    name: str
    declared: Declared
    inline: tuple[str, ...]  # the inline modules around it
    anchor: str  # of the innermost of them
    around: tuple[Declared, ...] = ()  # what the attributes of each say


class _Outline(NamedTuple):
    """All that a file's place and those of its modules depend on. Few edits change it."""

    is_likely_root: bool
    mods: tuple[_Mod, ...]


class Crates:
    """A module is a MODULE value: a file, with a symbol if it is written inline."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._anchors = Anchors(catalog)
        self._cargo = Cargo(catalog)
        self._outlines = Derived(catalog.index, "rust modules", self.paths, self._outline)
        self._places = Whole(catalog.index, "rust crates", self._find_places)
        self._enclosing = catalog.memo(lambda module: tuple(self._outwards(module)))

    def paths(self) -> list[str]:
        return [file.path for file in self._catalog.in_language("rust")]

    def place(self, file: File) -> Place:
        return self._places[file.path]

    def root(self, file: File) -> File | None:
        root = self.place(file).root
        return self._catalog.by_path[root] if root else None

    def child(self, file: File, found: Import) -> File | None:
        """Return the file that the import `mod name;` leads to."""
        mod = _mod(file, found)
        return self._child(file, self.place(file), mod) if mod else None

    def named(self, file: File, name: str) -> Values:
        """Return the crate that *file* knows as *name*."""
        place = self.place(file)
        if name == "crate":
            root: str | None = place.root or None
        else:
            root = self._cargo.crate(place.package, name) if place.package else None
        if root:
            return (Value(Is.MODULE, self._catalog.by_path[root].id),)
        return (Value(Is.EXTERNAL, name=name),) if root == "" or name in STANDARD[:4] else ()

    def parent(self, module: Value) -> Value | None:
        file = self._catalog.files[module.file]
        if module.symbol != NONE:
            return module_around(file, file.record.symbols[module.symbol].parent)
        parent = self.place(file).parent
        return self._anchors.value(parent, Is.MODULE) if parent else None

    def enclosing(self, module: Value) -> Values:
        """Return a module and those around it, up to its crate's root."""
        return self._enclosing.get(module)

    def _outwards(self, module: Value | None) -> Iterator[Value]:
        while module:
            yield module
            module = self.parent(module)

    def _outline(self, path: str) -> _Outline:
        file = self._catalog.by_path[path]
        mods = filter(None, (_mod(file, found) for found in file.record.imports))
        is_root = file.name in ("lib.rs", "main.rs") or bool(file.record.entry_line)
        return _Outline(is_root, tuple(mods))

    def _find_places(self) -> dict[str, Place]:
        places: dict[str, Place] = {}
        packages: dict[str, Package] = {}
        for folder, package, targets in self._cargo.packages():
            packages[folder] = package
            for target in targets:
                root = self._catalog.by_path[target.root]
                self._grow(places, root, Place(root.path, package, target, root.folder))
        # What no manifest leads to: likely roots first, then parents before their children.
        left = [file for file in self._catalog.in_language("rust") if file.path not in places]
        for file in sorted(left, key=self._likely_order):
            above = next((packages[f] for f in ancestors(file.path) if f in packages), None)
            if self._outlines[file.path].is_likely_root:
                self._grow(places, file, Place(file.path, above, None, file.folder))
            else:
                self._grow(places, file, Place("", above, None, _folder_below(file)))
        return places

    def _likely_order(self, file: File) -> tuple[bool, int]:
        return not self._outlines[file.path].is_likely_root, _folder_below(file).count("/")

    def _grow(self, places: dict[str, Place], root: File, place: Place) -> None:
        pending = [(root, place)]
        while pending:
            file, place = pending.pop()
            if file.path in places or len(place.path) > MAX_NESTING:
                continue
            places[file.path] = place
            for mod in self._outlines[file.path].mods:
                if child := self._child(file, place, mod):
                    inner = place._replace(
                        folder=child.folder if mod.declared.path else _folder_below(child),
                        parent=Target(file.path, mod.anchor),
                        path=(*place.path, *mod.inline, mod.name),
                        shares_macros=mod.declared.shares_macros,
                        conditions=(*place.conditions, *_conditions(*mod.around, mod.declared)),
                    )
                    pending.append((child, inner))

    def _child(self, file: File, place: Place, mod: _Mod) -> File | None:
        folder = place.folder
        for depth, (name, declared) in enumerate(zip(mod.inline, mod.around, strict=True)):
            # An inline module's `#[path]` names its folder.
            stated = declared.path and normalise(folder if depth else file.folder, declared.path)
            folder = (stated or "") if declared.path else join(folder, name)
        if mod.declared.path:
            paths = [normalise(folder if mod.inline else file.folder, mod.declared.path) or ""]
        else:
            paths = [join(folder, f"{mod.name}.rs"), join(folder, f"{mod.name}/mod.rs")]
        child = next(filter(None, map(self._catalog.by_path.get, paths)), None)
        return child if child and child.entry.language == "rust" else None


def module_around(file: File, scope: int) -> Value:
    """Return the module that holds the symbol *scope*, or is it."""
    symbols = file.record.symbols
    while scope != NONE and symbols[scope].kind != "namespace":
        scope = symbols[scope].parent
    return Value(Is.MODULE, file.id, scope)


def _mod(file: File, found: Import) -> _Mod | None:
    if not isinstance(found.detail, Declared):
        return None
    module = module_around(file, found.scope).symbol
    if module == NONE:
        return _Mod(found.text, found.detail, (), "")
    modules, outer = [], module
    while outer != NONE:
        modules.append(file.record.symbols[outer])
        outer = module_around(file, modules[-1].parent).symbol
    inline = tuple(one.name for one in reversed(modules))
    around = tuple(_declared(one) for one in reversed(modules))
    return _Mod(found.text, found.detail, inline, file.record.anchor(module), around)


def _declared(module: Symbol) -> Declared:
    declared = module.detail if isinstance(module.detail, Declared) else Declared(False, "")
    return declared._replace(condition=module.condition)


def _conditions(*modules: Declared) -> Iterator[str]:
    return (module.condition for module in modules if module.condition)


def _folder_below(file: File) -> str:
    return file.folder if file.name == "mod.rs" else file.path.removesuffix(".rs")
