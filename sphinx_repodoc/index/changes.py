"""Compare two versions of a file's record, name by name and line by line.

Each edit numbers a file's symbols and expressions anew, so they are compared by what they mean.
"""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from sphinx_repodoc.index.parts import Fields
from sphinx_repodoc.index.reads import bits_of
from sphinx_repodoc.model import NONE, NUMBER_OF, Number


def field_bits(name: str) -> int:
    return bits_of(f"\0{name}")


def changed_questions(old: Fields, new: Fields) -> Iterator[int]:
    """Yield the low bits of each question that the versions answer differently.

    One can ask for a field, for a line by its number, for what has some name, and for the imports
    that have some text.
    """
    meanings: dict[object, int] = {}
    before, after = _Meaning(old, meanings), _Meaning(new, meanings)
    for name in new:
        if old[name] != new[name] or before.fields.get(name) != after.fields.get(name):
            yield field_bits(name)
    # Mentions may name any expression, so they stand for the whole record.
    yield field_bits("mentions")
    for key in before.named.keys() | after.named.keys():
        if before.named.get(key) != after.named.get(key):
            yield bits_of(key)
    rows = zip_longest(old["text"].split("\n"), new["text"].split("\n"))
    yield from (line for line, (one, other) in enumerate(rows, 1) if one != other)


class _Meaning:
    """One version's facts, with each index replaced by something that both versions agree on."""

    def __init__(self, record: Fields, meanings: dict[object, int]) -> None:
        # The last item of each list is what NONE finds.
        symbol = [*record["anchors"], None]
        imported = [*((found.text, found.line) for found in record["imports"]), None]
        value: list[int | None] = [None] * (len(record["expressions"]) + 1)
        referents: dict[Number, Sequence[object]]
        referents = {Number.SYMBOL: symbol, Number.EXPRESSION: value, Number.IMPORT: imported}
        for index, (op, name, base, number, detail) in enumerate(record["expressions"]):
            referent = referents.get(NUMBER_OF[op])
            said = (op, name, value[base], referent[number] if referent else number, detail)
            value[index] = meanings.setdefault(said, len(meanings))
        self.fields: dict[str, list[object]] = {}
        self.named: dict[object, list[object]] = {}
        for anchor, s in zip(symbol, record["symbols"], strict=False):
            bases = [(base._replace(value=NONE), value[base.value]) for base in s.bases]
            rest = s._replace(parent=NONE, value=NONE, owner=NONE, bases=())
            meant = (anchor, symbol[s.parent], value[s.value], value[s.owner], bases)
            self._add("symbols", s.name, rest, meant)
        for b in record["bindings"]:
            rest = b._replace(value=NONE, scope=NONE)
            self._add("bindings", b.name, rest, (value[b.value], symbol[b.scope]))
        for i in record["imports"]:
            rest = i._replace(scope=NONE, paths=())
            self._add("imports", i.text, rest, (symbol[i.scope], [value[path] for path in i.paths]))
        self.fields["exports"] = [
            [value[part.value] for part in (one.holder, one.thing, one.entry)]
            for one in record["exports"]
        ]
        self.fields["implementations"] = [
            (value[one.type], value[one.interface]) for one in record["implementations"]
        ]

    def _add(self, field: str, key: object, rest: object, meant: object) -> None:
        self.fields.setdefault(field, []).append(meant)
        self.named.setdefault(key, []).append((rest, meant))
