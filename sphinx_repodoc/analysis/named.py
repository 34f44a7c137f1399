"""The symbols that each block of the text uses, and the names in it that did not resolve.

The lines themselves are kept by block, so an edit that only moves them changes nothing else.
"""

from collections import Counter
from typing import NamedTuple

from sphinx_repodoc.analysis.sightings import sightings
from sphinx_repodoc.analysis.text_blocks import Piece, TextBlocks
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import FileLinks, Target
from sphinx_repodoc.index.tables import Derived, Inverted
from sphinx_repodoc.model import NONE


class FileNames(NamedTuple):
    path: str
    scopes: list[tuple[str, str, int]]  # the qualified name, kind and line of enclosing symbols
    # Four numbers for each sighting: the lines since the last, what is meant, how, and its scope.
    rows: list[int]


class BlockNames(NamedTuple):
    meant: list[tuple[str, str]]  # a path and an anchor, or "" and a name that did not resolve
    counts: list[int]  # of the lines that use each
    files: list[FileNames]


class Named:
    def __init__(self, catalog: Catalog, links: Derived[FileLinks], blocks: TextBlocks) -> None:
        self._files = catalog.by_path
        self._links = links
        self._pieces = blocks.pieces
        index, keys = catalog.index, blocks.pieces.keys
        self.by_block = Derived(index, "names by block", keys, self._names_in)
        self._users = Inverted(index, "blocks that use", keys, self._used_in)
        # By a file's path: the anchors of its symbols that anything uses.
        self.in_use = Derived(index, "symbols in use", lambda: self._files, self._in_use)
        self.unresolved = Inverted(index, "unresolved names", keys, self._unresolved_in)

    def _names_in(self, block: str) -> BlockNames:
        numbers: dict[Target | str, int] = {}
        files = [self._names_of(piece, numbers) for piece in self._pieces[block]]
        counts = Counter(number for file in files for number in file.rows[1::4])
        meant = [("", one) if isinstance(one, str) else (one.path, one.anchor) for one in numbers]
        return BlockNames(meant, [*counts.values()], [file for file in files if file.rows])

    def _names_of(self, piece: Piece, numbers: dict[Target | str, int]) -> FileNames:
        file = self._files[piece.path]
        names, last = FileNames(piece.path, [], []), 0
        scopes, rows = {NONE: NONE}, names.rows
        for line, meant, how, inside in sightings(file, self._links[piece.path], piece.lines(file)):
            if inside not in scopes:
                scopes[inside] = _add_scope(file, inside, names)
            rows += (line - last, numbers.setdefault(meant, len(numbers)), how, scopes[inside])
            last = line
        return names

    def _used_in(self, block: str) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path, anchor in sorted(self.by_block[block].meant):
            if path:
                found.setdefault(path, []).append(anchor)
        return found

    def _in_use(self, path: str) -> dict[str, None]:
        return dict.fromkeys(sorted(set().union(*self._users[path].values())))

    def _unresolved_in(self, block: str) -> dict[str, None]:
        return {name: None for path, name in self.by_block[block].meant if not path}


def _add_scope(file: File, index: int, names: FileNames) -> int:
    symbol = file.record.symbols[index]
    if symbol.kind == "namespace":
        return NONE
    names.scopes.append((symbol.qualname, symbol.kind, symbol.line))
    return len(names.scopes) - 1
