"""Turn a symbol into what a table may store, and back."""

from collections.abc import Mapping, Sequence

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.linking.resolver import MAX_NAMESAKES
from sphinx_repodoc.linking.values import UNKNOWN, Handle, Is, Value, Values
from sphinx_repodoc.model import NONE


class Anchors:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._namesakes = catalog.memo(by_anchor)

    def target(self, value: Value | Handle) -> Target:
        return target_of(self._catalog, value)

    def key(self, value: Value | Handle, *more: str) -> str:
        """Return the key under which a table keeps what it knows of a symbol or a file."""
        return key_of(*self.target(value), *more)

    def value(self, target: Target, kind: int = Is.SYMBOL) -> Value:
        file = self._catalog.by_path[target.path]
        if not target.anchor:
            return Value(kind, file.id)
        namesakes = self._namesakes.get(file, file.record.at(target.anchor).name)
        return Value(kind, file.id, namesakes[target.anchor])

    def gathered(self, anchors: Mapping[str, Sequence[str]]) -> Values:
        """Return the symbols that have these anchors, given by path; UNKNOWN if too many."""
        if len(anchors) > MAX_NAMESAKES or sum(map(len, anchors.values())) > MAX_NAMESAKES:
            return (UNKNOWN,)
        return tuple(self.value(Target(path, one)) for path in anchors for one in anchors[path])


def target_of(catalog: Catalog, found: Handle | Value) -> Target:
    file = catalog.files[found.file]
    return Target(file.path, file.record.anchor(found.symbol) if found.symbol != NONE else "")


def key_of(*parts: str) -> str:
    """Return the key of a table for several paths or names, which hold no NUL."""
    return "\0".join(parts)


def by_anchor(file: File, name: str) -> dict[str, int]:
    """Return the index of each symbol that is called *name*."""
    record = file.record
    return {record.anchor(item): item for item in record.symbols_called(name)}
