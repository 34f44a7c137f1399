"""The data of the text search: each block's text, and each segment's index and paths."""

from array import array
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.analysis.text_blocks import Piece, block_name
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Derived
from sphinx_repodoc.model import DOCUMENT_KINDS, Flag, Symbol
from sphinx_repodoc.output.search.postings import hashed_keys, shards
from sphinx_repodoc.output.search.scripts import Script, address_of, packed, packed_json


class _Block(NamedTuple):
    script: Script
    keys: "array[int]"


class TextData:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._pieces = repository.text_blocks.pieces
        self._segments = repository.text_blocks.segments
        index, wanted = repository.index, self._if_wanted
        self._blocks = Derived(index, "text to search", lambda: wanted(self._pieces), self._block)
        self._indexes = Derived(index, "text indexes", lambda: wanted(self._segments), self._index)

    def scripts(self, segment: str) -> list[Script]:
        blocks = self._if_wanted(self._segments[segment])
        return [*(self._blocks[key].script for key in blocks), *self._indexes.get(segment, ())]

    def _if_wanted(self, keys: Iterable[str]) -> Iterable[str]:
        return keys if self._repository.settings.searches_text else ()

    def _index(self, segment: str) -> list[Script]:
        keys, name = self._segments[segment], f"search/index/{block_name(segment)}"
        parts = enumerate(shards([self._blocks[key].keys for key in keys]))
        paths = [[piece.path for piece in self._pieces[key]] for key in keys]
        return [packed_json(f"{name}-paths", paths), *(packed(f"{name}-{n}", p) for n, p in parts)]

    def _block(self, key: str) -> _Block:
        entries = [self._entry(piece) for piece in self._pieces[key]]
        text = "\n".join(entry[3] for entry in entries)
        defined = (name for entry in entries for name in entry[5])
        script = packed_json(f"search/text/{block_name(key)}", entries)
        return _Block(script, hashed_keys(text, defined))

    def _entry(self, piece: Piece) -> tuple[str, str | int, int, str, list[int], list[str]]:
        """Give a path, an address, a first line, a text, and its definitions' lines and names."""
        file = self._repository.files[piece.path]
        lines = piece.lines(file)
        start, end = file.record.lines.span(lines.start, lines.stop - 1) if lines else (0, 0)
        defined = [symbol for symbol in _definitions(file) if symbol.line in lines]
        return (
            piece.path,
            address_of(self._repository, piece.path),
            lines.start,
            file.record.lines.text[start:end],
            [symbol.line for symbol in defined],
            [symbol.name for symbol in defined],
        )


def _definitions(file: File) -> Iterator[Symbol]:
    for symbol in file.record.symbols:
        is_code = symbol.kind not in DOCUMENT_KINDS and symbol.kind != "namespace"
        if is_code and not symbol.flags & Flag.DECLARATION:
            yield symbol
