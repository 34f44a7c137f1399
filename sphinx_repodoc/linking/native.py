"""Follow Python into extension modules, through the functions that native files export."""

from functools import cached_property

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.linking.resolver import ResolverOf, unique
from sphinx_repodoc.linking.values import UNKNOWN, Is, Value, Values
from sphinx_repodoc.model import NONE, Export, Unnamed

_Table = dict[str, list[tuple[File, Export]]]


class NativeModules:
    """The extension modules that the repository defines, by the last part of their name."""

    def __init__(self, catalog: Catalog, resolver_of: ResolverOf) -> None:
        self._files = catalog.files
        self._resolver_of = resolver_of

    @cached_property
    def _exports(self) -> dict[str, _Table]:
        modules: dict[str, _Table] = {}
        for file in self._files:
            for export in file.record.exports:
                table = modules.setdefault(export.module.rpartition(".")[2], {})
                is_star = export.name is Unnamed.STAR
                for holder, held in self._held(file, export) if is_star else [(file, export)]:
                    if isinstance(held.name, str):
                        table.setdefault(held.name, []).append((holder, held))
        return {name: table for name, table in modules.items() if table}

    def _held(self, file: File, export: Export) -> list[tuple[File, Export]]:
        """Return the exports of no known module that stand inside the value of *export*."""
        found = self._value(file, export)
        if found.symbol == NONE:
            return []
        holder = self._files[found.file]
        symbol = holder.record.symbols[found.symbol]
        return [
            (holder, inner)
            for inner in holder.record.exports
            if not inner.module and symbol.first_line <= inner.line <= symbol.end_line
        ]

    def _value(self, file: File, export: Export) -> Value:
        resolver = self._resolver_of(file)
        values = resolver.evaluate(file, export.value)
        target = resolver.target(file, values) if values else None
        return Value(Is.SYMBOL, *target) if target else UNKNOWN

    def module(self, name: str) -> Values:
        """Return the extension module that Python imports by the dotted *name*."""
        last = name.rpartition(".")[2]
        return (Value(Is.NATIVE, name=last),) if last and last in self._exports else ()

    def files(self, module: Value) -> tuple[int, ...]:
        """Return the files that define a module."""
        places = self._exports.get(module.name, {}).values()
        return tuple(sorted({file.id for place in places for file, _ in place}))

    def member(self, module: Value, name: str) -> Values:
        places = self._exports.get(module.name, {}).get(name, ())
        return unique(self._value(file, export) for file, export in places)

    @cached_property
    def _classes(self) -> dict[tuple[int, int], list[tuple[str, str]]]:
        """The module and the name under which each native class is bound."""
        classes: dict[tuple[int, int], list[tuple[str, str]]] = {}
        for module, table in self._exports.items():
            for name in sorted({name.rpartition(".")[0] for name in table} & table.keys()):
                for value in self.member(Value(Is.NATIVE, name=module), name):
                    classes.setdefault((value.file, value.symbol), []).append((module, name))
        return classes

    def attribute(self, owner: Value, name: str) -> Values:
        """Return what Python calls *name* on a native class or on an instance of one."""
        return unique(
            value
            for module, bound in self._classes.get((owner.file, owner.symbol), ())
            for value in self.member(Value(Is.NATIVE, name=module), f"{bound}.{name}")
        )
