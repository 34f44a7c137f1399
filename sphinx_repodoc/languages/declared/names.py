"""The table of one language's qualified names: what other files can see, or add to."""

import re
from typing import NamedTuple

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.index.tables import Inverted
from sphinx_repodoc.languages.declared.definitions import CONTAINER_KINDS
from sphinx_repodoc.languages.declared.description import Description, Names
from sphinx_repodoc.languages.declared.facts import Reach, traits_of
from sphinx_repodoc.linking.anchors import Anchors, key_of
from sphinx_repodoc.linking.values import Values
from sphinx_repodoc.model import NONE, Flag, Symbol, Unnamed
from sphinx_repodoc.paths import ancestors

# The table's keys start with one of these.
_SYMBOLS, _WITH_BASES, _PREFIX = "symbols", "with bases", "prefix"
_IMPORTS, _FOLDER = "imports", "folder"


class Entry(NamedTuple):
    anchor: str
    # Only for a part of an open type. The lowest stands for them all.
    rank: tuple[bool, ...] | None = None


def is_named_after(file: File, symbol: Symbol) -> bool:
    def letters(name: str) -> str:
        return re.sub(r"[_-]", "", name).lower()

    return letters(file.name.rpartition(".")[0]) == letters(symbol.name)


def is_aside(file: File) -> bool:
    """Tell whether a file is one that the project's own code does not use."""
    return file.entry.role.name in ("test", "example", "benchmark")


class NameTable:
    """Is asked by `Traits.key`. The members of a type that is not open are left to its file."""

    def __init__(self, catalog: Catalog, language: Description) -> None:
        self._catalog = catalog
        self._language = language
        self._anchors = Anchors(catalog)
        name = f"{language.names[0]} names"
        self._table = Inverted(catalog.index, name, self.paths, self._entries_of)
        self._found = catalog.memo(self._find)

    def find(self, key: str) -> Values:
        """Return the symbols with this key. Of the parts of an open type, return the main one."""
        return self._found.get(key)

    def _find(self, key: str) -> Values:
        anchors: dict[str, list[str]] = {}
        parts = []
        for path, entries in self._table[key_of(_SYMBOLS, key)].items():
            for anchor, rank in entries:
                if rank is None:
                    anchors.setdefault(path, []).append(anchor)
                else:
                    parts.append((rank, path.count("/"), Target(path, anchor)))
        main = min(parts, default=None)
        if main and not (anchors and main[0][0]):
            anchors.setdefault(main[2].path, []).append(main[2].anchor)
        return self._anchors.gathered(anchors)

    def parts_with_bases(self, key: str) -> Values:
        found = self._table[key_of(_WITH_BASES, key)]
        return self._anchors.gathered({p: [e.anchor for e in found[p]] for p in found})

    def is_namespace(self, key: str) -> bool:
        return key_of(_PREFIX, key) in self._table

    def is_folder(self, name: str) -> bool:
        """Tell whether a folder of this name, at any depth, holds files of the language."""
        return key_of(_FOLDER, name) in self._table

    def importing_for(self, file: File) -> list[File]:
        """Return the files whose star imports hold for *file* too."""
        found = (self._table[key_of(_IMPORTS, folder)] for folder in ancestors(file.path))
        return [self._catalog.by_path[path] for paths in found for path in paths]

    def paths(self) -> list[str]:
        return [file.path for file in self._catalog.in_language(*self._language.names)]

    def _entries_of(self, path: str) -> dict[str, list[Entry]]:
        file = self._catalog.by_path[path]
        entries: dict[str, list[Entry]] = {key_of(_FOLDER, f): [] for f in file.folder.split("/")}
        if file.record.named(NONE, Unnamed.STAR, Reach.FOLDER):
            entries[key_of(_IMPORTS, file.folder)] = []
        symbols = list(file.record.symbols)
        for index, symbol in enumerate(symbols):
            if not self._is_shared(symbol, symbols):
                continue
            traits = traits_of(symbol)
            prefix = traits.key
            while prefix := prefix.rpartition(".")[0]:
                entries[key_of(_PREFIX, prefix)] = []
            entry = Entry(file.record.anchor(index), _rank(file, symbol))
            entries.setdefault(key_of(_SYMBOLS, traits.key), []).append(entry)
            if traits.is_open and symbol.bases:
                entries.setdefault(key_of(_WITH_BASES, traits.key), []).append(entry)
        return entries

    def _is_shared(self, symbol: Symbol, symbols: list[Symbol]) -> bool:
        if symbol.flags & (Flag.HIDDEN | Flag.LOCAL):
            return False
        if self._language.sees is Names.FILES and symbol.flags & Flag.ATTACHED:
            return False
        if symbol.parent == NONE:
            return not symbol.flags & Flag.INTERNAL
        parent = symbols[symbol.parent]
        if symbol.flags & Flag.ATTACHED or traits_of(parent).is_open:
            return True
        # Another file may extend a nested type.
        is_type = symbol.kind in CONTAINER_KINDS and self._language.sees is Names.GLOBAL
        return is_type and self._is_shared(parent, symbols)


def _rank(file: File, symbol: Symbol) -> tuple[bool, ...] | None:
    traits = traits_of(symbol)
    if not traits.is_open:
        return None
    return traits.is_extension, is_aside(file), not is_named_after(file, symbol), not symbol.bases
