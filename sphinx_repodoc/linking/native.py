"""Follow Python into extension modules, through the functions that native files export."""

from collections.abc import Callable

from sphinx_repodoc.linking.catalog import Catalog, File
from sphinx_repodoc.linking.resolver import Resolver, unique
from sphinx_repodoc.linking.values import Is, Value, Values
from sphinx_repodoc.model import Export


class NativeModules:
    """The extension modules that the repository defines, by the last part of their name."""

    def __init__(self, catalog: Catalog, resolver_of: Callable[[File], Resolver]) -> None:
        self._files = catalog.files
        self._resolver_of = resolver_of
        self._exports: dict[str, dict[str, list[tuple[File, Export]]]] = {}
        for file in catalog.files:
            for export in file.outline.exports:
                names = self._exports.setdefault(export.module.rpartition(".")[2], {})
                names.setdefault(export.name, []).append((file, export))

    def module(self, name: str) -> Values:
        """Return the extension module that Python imports by the dotted *name*."""
        last = name.rpartition(".")[2]
        return (Value(Is.NATIVE, name=last),) if last and last in self._exports else ()

    def files(self, module: Value) -> tuple[int, ...]:
        """Return the files that define a module."""
        places = self._exports.get(module.name, {}).values()
        return tuple(sorted({file.id for place in places for file, _ in place}))

    def member(self, module: Value, name: str) -> Values:
        return unique(
            value
            for file, export in self._exports.get(module.name, {}).get(name, ())
            for value in self._resolver_of(file).evaluate(file, export.value)
        )

    def attribute(self, owner: Value, name: str) -> Values:
        """Return what Python calls *name* on a native class or on an instance of one."""
        qualified = f"{self._resolver_of(self._files[owner.file]).symbol(owner).name}.{name}"
        return unique(
            value
            for module in self._exports
            for value in self.member(Value(Is.NATIVE, name=module), qualified)
        )
