"""Every name of the family by its scope, and which of them each file can see."""

from collections.abc import Iterable, Sequence

from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.c.facts import Macro, Parameters
from sphinx_repodoc.languages.c.includes import closures
from sphinx_repodoc.linking.values import Is, Value
from sphinx_repodoc.model import NONE, TYPE_KINDS, Binding, BoundName, Flag, Symbol

Entry = tuple[int, int | Binding]
"""A file's id, with one of its symbols or with a name that `using` brings in."""


class Index:
    def __init__(self, files: Sequence[File], included: dict[int, list[int]]) -> None:
        self.names: set[BoundName] = set()  # all that some lookup could find
        self.macros: dict[str, list[Value]] = {}
        self.namespaces: dict[str, int] = {}  # the files that open each, as bits by id
        self.in_namespace: dict[tuple[str, BoundName], list[Entry]] = {}
        self.in_symbol: dict[tuple[int, int, BoundName], list[int | Binding]] = {}
        self.definitions: dict[str, list[Value]] = {}  # by their last name
        self.owners: dict[tuple[int, int], int] = {}  # the expression for a name's qualifier
        self.parameters: dict[tuple[int, int], Parameters] = {}
        self.hidden: set[tuple[int, int]] = set()
        self.stand_ins: set[tuple[int, int]] = set()
        self.closures = closures(included)
        self.includers: dict[int, list[int]] = {}
        for includer, targets in included.items():
            for target in targets:
                self.includers.setdefault(target, []).append(includer)
        self._size = max(included, default=0) // 8 + 1
        self._sights: dict[int, bytes] = {}
        for file in files:
            self._add_bindings(file)
            self._add_symbols(file)

    def sees(self, file: int, other: int) -> bool:
        return bool(self._sight(file)[other >> 3] >> (other & 7) & 1)

    def visible(self, file: int, entries: Iterable[Entry]) -> list[Entry]:
        sight = self._sight(file)
        return [entry for entry in entries if sight[entry[0] >> 3] >> (entry[0] & 7) & 1]

    def _sight(self, file: int) -> bytes:
        """Shifting a long integer for each question would copy it."""
        if file not in self._sights:
            self._sights[file] = self.closures[file].to_bytes(self._size, "little")
        return self._sights[file]

    def _add_bindings(self, file: File) -> None:
        for binding in file.record.bindings:
            self._add(file, binding.scope, binding.name, binding)

    def _add_symbols(self, file: File) -> None:
        symbols = file.record.symbols
        for index, symbol in enumerate(symbols):
            key = (file.id, index)
            self._add_facts(key, symbol)
            if symbol.kind == "macro":
                self.names.add(symbol.name)
                self.macros.setdefault(symbol.name, []).append(Value(Is.SYMBOL, *key))
            elif symbol.kind == "namespace":
                self._add_namespace(file, symbol.qualname)
            elif key not in self.hidden:
                if not symbol.flags & (Flag.DECLARATION | Flag.LOCAL | Flag.ALIAS):
                    self.definitions.setdefault(symbol.name, []).append(Value(Is.SYMBOL, *key))
                if key not in self.owners:
                    for scope in _scopes_of(file, symbol):
                        self._add(file, scope, symbol.name, index)

    def _add_facts(self, key: tuple[int, int], symbol: Symbol) -> None:
        if isinstance(symbol.detail, Parameters):
            self.parameters[key] = symbol.detail
        elif symbol.detail is Macro.STAND_IN:
            self.stand_ins.add(key)
        if symbol.flags & Flag.ATTACHED:
            self.owners[key] = symbol.owner
        if symbol.flags & Flag.HIDDEN:
            self.hidden.add(key)

    def _add_namespace(self, file: File, name: str) -> None:
        while name:
            self.namespaces[name] = self.namespaces.get(name, 0) | 1 << file.id
            name, _, last = name.rpartition("::")
            self.names.add(last)

    def _add(self, file: File, scope: int, name: BoundName, item: int | Binding) -> None:
        self.names.add(name)
        holder = file.record.symbols[scope] if scope != NONE else None
        if holder is None or holder.kind == "namespace":
            key = (holder.qualname if holder else "", name)
            self.in_namespace.setdefault(key, []).append((file.id, item))
        else:
            self.in_symbol.setdefault((file.id, scope, name), []).append(item)


def _scopes_of(file: File, symbol: Symbol) -> list[int]:
    """Return the scopes in which a symbol's bare name finds it."""
    parent = file.record.symbols[symbol.parent] if symbol.parent != NONE else None
    if parent is None or parent.kind not in TYPE_KINDS:
        return [] if symbol.flags & Flag.LOCAL else [symbol.parent]
    if parent.flags & Flag.LOCAL:
        return [symbol.parent]
    if parent.kind == "enum" and not {"class", "struct"} & set(parent.signature.split()):
        return [symbol.parent, parent.parent]
    # C has one scope for all tags. A constructor is reached through its class.
    if symbol.kind in TYPE_KINDS and file.entry.language == "c":
        return [symbol.parent, NONE]
    return [] if symbol.name == parent.name and symbol.kind == "method" else [symbol.parent]
