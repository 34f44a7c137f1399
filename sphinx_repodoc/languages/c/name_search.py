"""Find what is declared under a name: in a class, or in the namespaces that a file sees."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Inverted
from sphinx_repodoc.languages.c.includes import family_paths
from sphinx_repodoc.languages.c.namespace_search import ids_in
from sphinx_repodoc.languages.c.sight import Sights
from sphinx_repodoc.linking.resolver import MAX_NAMESAKES
from sphinx_repodoc.model import NONE, TYPE_KINDS, Binding, BoundName, Flag, Space, Symbol

Entry = tuple[int, int | Binding]
"""A file's id, with one of its symbols or with a name that `using` brings in."""

Scope = str | int | Space
"""A namespace by its name, a class or a function by its index in the file, or `Space.MACRO`."""

_ALL_OF_STD = "std::"  # a key that no name can be
_MIN_STD_NAMES = 200  # in a tree that is itself a standard library
_NOTHING: Mapping[Scope, Sequence[Entry]] = {}


class Names:
    """A list of entries ends soon after it is longer than `MAX_NAMESAKES`."""

    def __init__(self, catalog: Catalog, sights: Sights) -> None:
        self._catalog = catalog
        self._sights = sights
        paths = partial(family_paths, catalog)
        self._table = Inverted(catalog.index, "c names", paths, self._offered_by)
        self._holders = catalog.memo(self._find_holders)
        self._in_file = catalog.memo(self._group_by_scope)
        self._std_size = catalog.memo(self._count_std)

    def in_file(self, file: File, name: BoundName) -> Mapping[Scope, Sequence[Entry]]:
        return self._in_file.get(file, name) if file.record.called(name) else _NOTHING

    def visible(self, file: File, name: str) -> dict[Scope, list[Entry]]:
        """Return the macros and the members of namespaces that a file sees, in path order."""
        own, found = self.in_file(file, name), {}
        holders = self._holders.get(name)
        for scope, (first, files) in holders.items():
            if seen := self._sights.of(file).files >> first & files:
                others = (first + offset for offset in ids_in(seen))
                found[scope] = self._entries(others, scope, name, but=file.id)
        for scope, entries in own.items():
            if not isinstance(scope, int):
                found[scope] = sorted([*found.get(scope, ()), *entries], key=lambda e: e[0])
        return found

    def anywhere(self, namespace: str, name: str) -> list[Entry]:
        """Return the members of a namespace in all headers, and the prototypes in all files."""
        first, files = self._holders.get(name).get(namespace, (0, 0))
        return self._entries((first + offset for offset in ids_in(files)), namespace, name)

    def defines_std(self) -> bool:
        return self._std_size.get() >= _MIN_STD_NAMES

    def _entries(
        self, files: Iterator[int], scope: Scope, name: str, but: int = NONE
    ) -> list[Entry]:
        entries: list[Entry] = []
        for file in files:
            if len(entries) > MAX_NAMESAKES:
                break
            if file != but:
                found = self._in_file.get(self._catalog.files[file], name)
                entries += found[scope][: MAX_NAMESAKES + 1]
        return entries

    def _find_holders(self, name: str) -> dict[Scope, tuple[int, int]]:
        """For each scope, the first file that has the name, and all as bits counted from it."""
        holders: dict[Scope, tuple[int, int]] = {}
        for path, scopes in self._table[name].items():
            file = self._catalog.by_path[path].id
            for scope in scopes:
                first, files = holders.get(scope, (file, 0))
                holders[scope] = first, files | 1 << file - first
        return holders

    def _count_std(self) -> int:
        return len({name for names in self._table[_ALL_OF_STD].values() for name in names})

    def _group_by_scope(self, file: File, name: BoundName) -> dict[Scope, list[Entry]]:
        groups: dict[Scope, list[Entry]] = {}
        for item in sorted(file.record.called(name), key=lambda item: isinstance(item, int)):
            for scope in _scopes_of(
                file, file.record.symbols[item] if isinstance(item, int) else item
            ):
                groups.setdefault(scope, []).append((file.id, item))
        return groups

    def _offered_by(self, path: str) -> dict[str, tuple[str | Space, ...]]:
        """Return the scopes of each name. Most of a file that none includes is its own affair."""
        file, is_included = self._catalog.by_path[path], self._sights.is_included(path)
        offered: dict[str, dict[str | Space, None]] = {}
        items: tuple[Symbol | Binding, ...] = (*file.record.bindings, *file.record.symbols)
        for item in items:
            is_prototype = isinstance(item, Symbol) and item.flags & Flag.DECLARATION and item.arity
            for scope in _scopes_of(file, item):
                if isinstance(item.name, str) and not isinstance(scope, int):
                    if is_included or is_prototype:
                        offered.setdefault(item.name, {})[scope] = None
                    if scope == "std":
                        offered.setdefault(_ALL_OF_STD, {})[item.name] = None
        return {name: tuple(scopes) for name, scopes in offered.items()}


def _scopes_of(file: File, item: Symbol | Binding) -> list[Scope]:
    """Return the scopes in which its bare name finds a symbol or a binding."""
    if isinstance(item, Binding):
        return [_scope(file, item.scope)]
    if item.kind == "macro":
        return [Space.MACRO]
    if item.kind == "namespace" or item.flags & (Flag.HIDDEN | Flag.ATTACHED):
        return []
    parent = file.record.symbols[item.parent] if item.parent != NONE else None
    if parent is None or parent.kind not in TYPE_KINDS:
        return [] if item.flags & Flag.LOCAL else [_scope(file, item.parent)]
    if parent.flags & Flag.LOCAL:
        return [item.parent]
    if parent.kind == "enum" and not {"class", "struct"} & set(parent.signature.split()):
        return [item.parent, _scope(file, parent.parent)]
    # C has one scope for all tags. A constructor is reached through its class.
    if item.kind in TYPE_KINDS and file.entry.language == "c":
        return [item.parent, ""]
    return [] if item.name == parent.name and item.kind == "method" else [item.parent]


def _scope(file: File, holder: int) -> Scope:
    if holder == NONE:
        return ""
    symbol = file.record.symbols[holder]
    return symbol.qualname if symbol.kind == "namespace" else holder
