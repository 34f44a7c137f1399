"""How a record is stored: in parts, so that a reader of its symbols need not load its text."""

import dataclasses
from collections.abc import Mapping
from itertools import repeat
from typing import Any

from sphinx_repodoc.addresses import symbol_anchors
from sphinx_repodoc.index.store import Store, pack, unpack
from sphinx_repodoc.lines import Lines
from sphinx_repodoc.model import Outline, Record, Symbol

Fields = dict[str, Any]
"""The fields of a record and of its outline, by name."""

HEAD = "head"
"""The part that holds every field that is not listed below."""

PART_OF = {
    **dict.fromkeys(("symbols", "anchors", "bindings"), "symbols"),
    **dict.fromkeys(("text", "starts", "rendered"), "text"),
    **dict.fromkeys(("mentions", "tokens"), "spans"),
    "expressions": "expressions",
    "terms": "terms",
}
_PARTS = (HEAD, *dict.fromkeys(PART_OF.values()))


def _split(record: Record) -> dict[str, Fields]:
    fields = {
        field.name: getattr(holder, field.name)
        for holder in (record, record.outline)
        for field in dataclasses.fields(holder)
        if field.name not in ("lines", "outline")
    }
    fields |= {"text": record.lines.text, "starts": record.lines.starts}
    fields |= {"anchors": symbol_anchors(record.outline.symbols), "length": len(record.lines)}
    # Named tuples take twice as long to store and to load, and symbols are loaded again and again.
    fields["symbols"] = tuple(map(tuple, record.outline.symbols))
    return {
        part: {name: value for name, value in fields.items() if PART_OF.get(name, HEAD) == part}
        for part in _PARTS
    }


_EMPTY = _split(Record(Lines(""), Outline()))


def pack_record(record: Record) -> dict[str, bytes]:
    return {part: pack(fields) for part, fields in _split(record).items()}


def unpack_symbols(parts: Mapping[str, bytes]) -> tuple[list[Symbol], Lines, str]:
    """Return the symbols, the text and the problem of a record that is not to be stored."""
    symbols, text = unpack(parts["symbols"])["symbols"], unpack(parts["text"])
    lines = Lines(text["text"], text["starts"])
    return list(map(Symbol._make, symbols)), lines, unpack(parts[HEAD])["problem"]


class Records:
    """The stored records, by a key that covers all that each was made from."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def stored_keys(self) -> set[str]:
        return set(self._store.keys(f"record {HEAD}"))

    def add(self, key: str, parts: Mapping[str, bytes]) -> None:
        for part, packed in parts.items():
            self._store.put(f"record {part}", key, packed)

    def part(self, key: str, part: str) -> Fields:
        """The key of a file whose content is not shown is empty, and so is its record."""
        fields: Fields = self._store.load(f"record {part}", key) if key else _EMPTY[part]
        if key and part == "symbols":
            fields["symbols"] = tuple(map(tuple.__new__, repeat(Symbol), fields["symbols"]))
        return fields

    def whole(self, key: str) -> Fields:
        return {name: value for part in _PARTS for name, value in self.part(key, part).items()}

    def keep_only(self, keys: set[str]) -> None:
        gone = self.stored_keys() - keys
        for part in _PARTS:
            self._store.delete(f"record {part}", gone)
