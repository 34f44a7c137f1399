"""Follow Python into extension modules, through the functions that native files export."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.index.tables import Inverted, Whole
from sphinx_repodoc.linking.anchors import Anchors, key_of
from sphinx_repodoc.linking.resolver import ResolverOf, unique
from sphinx_repodoc.linking.values import UNKNOWN, Handle, Is, Value, Values
from sphinx_repodoc.model import NONE, Export, Unnamed

_LINE = attrgetter("line")


class _Exported(NamedTuple):
    name: str  # "Pool.get"
    path: str  # the file that gives it that name
    target: Target | None


class NativeModules:
    """The extension modules that the repository defines, by the last part of their name."""

    def __init__(
        self, catalog: Catalog, resolver_of: ResolverOf, languages: tuple[str, ...]
    ) -> None:
        """The modules are written in *languages*."""
        self._catalog = catalog
        self._resolver_of = resolver_of
        self._anchors = Anchors(catalog)
        self._unplaced = catalog.memo(_of_no_module)
        index = catalog.index
        self._exports = Inverted(
            index,
            "native exports",
            lambda: [file.path for file in catalog.in_language(*languages)],
            self._exports_of,
        )
        # A module's exports change far more often than what any one file asks of them.
        self._paths = Whole(index, "native modules", self._find_paths)
        self._members = Whole(index, "native members", self._find_members)
        self._classes = Whole(index, "native classes", self._find_classes)

    def module(self, name: str) -> Values:
        """Return the extension module that Python imports by the dotted *name*."""
        last = name.rpartition(".")[2]
        return (Value(Is.NATIVE, name=last),) if last and last in self._paths else ()

    def files(self, module: Value) -> tuple[int, ...]:
        """Return the files that define a module."""
        return tuple(self._catalog.by_path[path].id for path in self._paths.get(module.name, ()))

    def member(self, module: Value, name: str) -> Values:
        return self._values(f"{module.name}.{name}")

    def attribute(self, owner: Value, name: str) -> Values:
        """Return what Python calls *name* on a native class or on an instance of one."""
        classes = self._classes.get(self._anchors.key(owner), ())
        return unique(value for dotted in classes for value in self._values(f"{dotted}.{name}"))

    def _values(self, dotted: str) -> Values:
        targets = self._members.get(dotted, ())
        return tuple(self._anchors.value(target) if target else UNKNOWN for target in targets)

    # What one file exports.

    def _exports_of(self, path: str) -> dict[str, list[_Exported]]:
        file = self._catalog.by_path[path]
        modules: dict[str, list[_Exported]] = {}
        for export in file.record.exports:
            if not export.module:
                continue
            is_star = export.name is Unnamed.STAR
            for holder, held in self._held(file, export) if is_star else [(file, export)]:
                if isinstance(held.name, str):
                    found = self._place(holder, held)
                    exported = _Exported(
                        held.name, holder.path, self._anchors.target(found) if found else None
                    )
                    modules.setdefault(export.module.rpartition(".")[2], []).append(exported)
        return modules

    def _held(self, file: File, export: Export) -> list[tuple[File, Export]]:
        """Return the exports of no known module that stand inside the value of *export*."""
        found = self._place(file, export)
        if not found or found.symbol == NONE:
            return []
        holder = self._catalog.files[found.file]
        symbol, unplaced = holder.record.symbols[found.symbol], self._unplaced.get(holder)
        first = bisect_left(unplaced, symbol.first_line, key=_LINE)
        end = bisect_right(unplaced, symbol.end_line, key=_LINE)
        return [(holder, inner) for inner in unplaced[first:end]]

    def _place(self, file: File, export: Export) -> Handle | None:
        resolver = self._resolver_of(file)
        values = resolver.evaluate(file, export.value)
        return resolver.target(file, values) if values else None

    # What all of them do.

    def _of_module(self, module: str) -> Iterator[_Exported]:
        return (exported for some in self._exports[module].values() for exported in some)

    def _find_paths(self) -> dict[str, list[str]]:
        return {
            module: sorted({exported.path for exported in self._of_module(module)})
            for module in self._exports.names()
        }

    def _find_members(self) -> dict[str, dict[Target | None, None]]:
        """By dotted name: "_speedups.Pool.get"."""
        members: dict[str, dict[Target | None, None]] = {}
        for module in self._exports.names():
            for name, _, target in self._of_module(module):
                members.setdefault(f"{module}.{name}", {})[target] = None
        return members

    def _find_classes(self) -> dict[str, list[str]]:
        """Return the dotted names under which each native class is bound."""
        classes: dict[str, list[str]] = {}
        for dotted in sorted({dotted.rpartition(".")[0] for dotted in self._members}):
            for target in filter(None, self._members.get(dotted, ())):
                classes.setdefault(key_of(*target), []).append(dotted)
        return classes


def _of_no_module(file: File) -> list[Export]:
    return sorted((export for export in file.record.exports if not export.module), key=_LINE)
