"""The data of the text search: each block's text, and each segment's index and paths."""

from array import array
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.analysis.text_blocks import Piece, block_name
from sphinx_repodoc.digests import digest
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Derived
from sphinx_repodoc.model import DOCUMENT_KINDS, Flag, Symbol
from sphinx_repodoc.output.search.postings import hashed_keys, shard, shared_out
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

    def block_scripts(self, block: str) -> list[Script]:
        return [self._blocks[key].script for key in self._if_wanted([block])]

    def segment_scripts(self, segment: str) -> list[Script]:
        if not self._repository.settings.searches_text:
            return []
        paths = [[piece.path for piece in self._pieces[key]] for key in self._segments[segment]]
        return [
            packed_json(f"{_index_name(segment)}-paths", paths),
            *self._indexes[segment].values(),
        ]

    def _if_wanted(self, keys: Iterable[str]) -> Iterable[str]:
        return keys if self._repository.settings.searches_text else ()

    def _index(self, segment: str) -> dict[str, Script]:
        """Return each shard by a digest of what it is made from. An edit changes few of them."""
        earlier, shards = self._indexes.earlier(segment, {}), {}
        blocks = [self._blocks[key].keys for key in self._segments[segment]]
        for number, hashes in enumerate(shared_out(blocks)):
            source = digest((number, [*map(bytes, hashes)]))
            name = f"{_index_name(segment)}-{number}"
            shards[source] = earlier.get(source) or packed(name, shard(hashes))
        return shards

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


def _index_name(segment: str) -> str:
    return f"search/index/{block_name(segment)}"


def _definitions(file: File) -> Iterator[Symbol]:
    for symbol in file.record.symbols:
        is_code = symbol.kind not in DOCUMENT_KINDS and symbol.kind != "namespace"
        if is_code and not symbol.flags & Flag.DECLARATION:
            yield symbol
