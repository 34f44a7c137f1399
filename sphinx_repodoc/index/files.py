"""One file as resolvers and pages see it. Its record loads in parts, and each read is recorded.

Asking for one symbol, name, import or line depends on that alone. Going through a whole list
depends on all of it.
"""

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any, Generic, TypeVar, overload

from sphinx_repodoc.discovery.entries import Entry
from sphinx_repodoc.index.changes import field_bits
from sphinx_repodoc.index.parts import HEAD, PART_OF, Fields, Records
from sphinx_repodoc.index.reads import Trace, bits_of
from sphinx_repodoc.index.recent import Recent
from sphinx_repodoc.lines import Lines
from sphinx_repodoc.model import (
    MENTION_WIDTH,
    Binding,
    BoundName,
    Detail,
    Export,
    Expression,
    Implementation,
    Import,
    Mention,
    Note,
    Symbol,
    Term,
    Token,
)

Item = TypeVar("Item")
LineMention = tuple[int, int, int, int, int, int]

# For how many files a part stays loaded. Linking and pages come back to popular files' symbols.
_MOST_LOADED = {
    "spans": 1,
    "terms": 1,
    "text": 50,
    "expressions": 600,
    "symbols": 1500,
    HEAD: 3000,
}
# What is made from a part goes with it.
_MADE_FROM = {
    HEAD: ("imports",),
    "symbols": ("symbols", "_by_scope", "_by_name", "_places"),
    "expressions": ("expressions",),
}


class _Field(Generic[Item]):
    def __set_name__(self, owner: type, name: str) -> None:
        self._name, self._bits, self._part = name, field_bits(name), PART_OF.get(name, HEAD)

    def __get__(self, record: "StoredRecord", owner: type) -> Item:
        record.trace.reads.add(record.base ^ self._bits)
        value: Item = record.part(self._part)[self._name]
        return value


class _List(Sequence[Item]):
    __slots__ = ("_base", "_items", "_key", "_trace", "_whole")

    def __init__(self, record: "StoredRecord", field: str, key: int) -> None:
        """*key* is the place in each item of the name by which it is asked for."""
        self._trace, self._base, self._key = record.trace, record.base, key
        self._items: tuple[Any, ...] = record.part(PART_OF.get(field, HEAD))[field]
        self._whole = record.base ^ field_bits(field)

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Item]: ...
    def __getitem__(self, index: Any) -> Any:
        found = self._items[index]
        is_slice = type(index) is slice
        self._trace.reads.add(self._whole if is_slice else self._base ^ bits_of(found[self._key]))
        return found

    def __iter__(self) -> Iterator[Item]:
        self._trace.reads.add(self._whole)
        return iter(self._items)

    def __len__(self) -> int:
        self._trace.reads.add(self._whole)
        return len(self._items)


class StoredRecord:
    """The fields of a `Record` and of its `Outline`, where they are described."""

    summary, description, package, runner, problem = (_Field[str]() for _ in range(5))
    encoding, rendered = _Field[str](), _Field[str]()
    summary_line, entry_line, length = (_Field[int]() for _ in range(3))
    encoding_guessed = _Field[bool]()
    masked_lines = _Field[tuple[int, ...]]()
    terms = _Field[tuple[Term, ...]]()
    notes = _Field[tuple[Note, ...]]()
    bindings = _Field[tuple[Binding, ...]]()
    exports = _Field[tuple[Export, ...]]()
    implementations = _Field[tuple[Implementation, ...]]()
    mentions: "_Field[array[int]]" = _Field()
    tokens: "_Field[array[int]]" = _Field()

    def __init__(self, key: str, base: int, trace: Trace, load: "Loader") -> None:
        self.base = base  # of its questions
        self.trace = trace
        self._key = key
        self._load = load
        self._parts: dict[str, Fields] = {}

    def part(self, name: str) -> Fields:
        if name not in self._parts:
            self._parts[name] = self._load(self, self._key, name)
        return self._parts[name]

    def unload(self, part: str) -> None:
        del self._parts[part]
        for name in _MADE_FROM.get(part, ()):
            vars(self).pop(name, None)

    @property
    def key(self) -> str:
        """Differs between any two records that do."""
        self.trace.reads.add(self.base ^ field_bits("mentions"))
        return self._key

    @cached_property
    def symbols(self) -> Sequence[Symbol]:
        return _List(self, "symbols", Symbol._fields.index("name"))

    @cached_property
    def imports(self) -> Sequence[Import]:
        return _List(self, "imports", Import._fields.index("text"))

    @cached_property
    def expressions(self) -> Sequence[Expression]:
        """An index comes from a symbol, a binding or a mention, and that read covers this one."""
        expressions: Sequence[Expression] = self.part("expressions")["expressions"]
        return expressions

    def named(self, scope: int, name: BoundName, detail: Detail = None) -> Sequence[int | Binding]:
        """Return the symbols, as indexes, and the bindings called *name* directly in *scope*."""
        self.trace.reads.add(self.base ^ bits_of(name))
        return self._by_scope.get((scope, name, detail), ())

    def called(self, name: BoundName) -> Sequence[int | Binding]:
        """Return the same for all scopes and details."""
        self.trace.reads.add(self.base ^ bits_of(name))
        return self._by_name.get(name, ())

    def symbols_called(self, name: str) -> list[int]:
        """Return the same without the bindings."""
        return [item for item in self.called(name) if isinstance(item, int)]

    @cached_property
    def _by_scope(self) -> dict[object, list[int | Binding]]:
        return self._grouped(lambda scope, name, detail: (scope, name, detail))

    @cached_property
    def _by_name(self) -> dict[object, list[int | Binding]]:
        return self._grouped(lambda scope, name, detail: name)

    def _grouped(
        self, key: Callable[[int, BoundName, Detail], object]
    ) -> dict[object, list[int | Binding]]:
        groups: dict[object, list[int | Binding]] = {}
        part = self.part("symbols")
        for index, symbol in enumerate(part["symbols"]):
            groups.setdefault(key(symbol.parent, symbol.name, None), []).append(index)
        for binding in part["bindings"]:
            groups.setdefault(key(binding.scope, binding.name, binding.detail), []).append(binding)
        return groups

    def anchor(self, index: int) -> str:
        """Return a symbol's stable name in its file, which is also its anchor on the page."""
        self.symbols[index]
        anchor: str = self.part("symbols")["anchors"][index]
        return anchor

    def at(self, anchor: str) -> Symbol:
        return self.symbols[self._places[anchor]]

    def index_of(self, anchor: str) -> int:
        self.at(anchor)
        return self._places[anchor]

    @cached_property
    def _places(self) -> dict[str, int]:
        return {anchor: index for index, anchor in enumerate(self.part("symbols")["anchors"])}

    @property
    def lines(self) -> Lines:
        self.trace.reads.add(self.base ^ field_bits("text"))
        return self._lines

    def row(self, line: int) -> str:
        self.trace.reads.add(self.base ^ line)
        return self._lines.row(line)

    @property
    def _lines(self) -> Lines:
        part = self.part("text")
        return Lines(part["text"], part["starts"])

    def each_mention(self) -> Iterator[Mention]:
        flat = iter(self.mentions)
        return zip(flat, flat, flat, flat, flat, strict=True)

    def mentions_by_line(self, first: int = 0, last: int | None = None) -> Iterator[LineMention]:
        """Yield those from the *first* to before the *last*, each after its line."""
        flat = self.mentions[first * MENTION_WIDTH : last and last * MENTION_WIDTH]
        numbers = iter(flat)
        lines = self.lines.lines_of(flat[::MENTION_WIDTH])
        return zip(lines, numbers, numbers, numbers, numbers, numbers, strict=True)

    def each_token(self) -> Iterator[Token]:
        flat = iter(self.tokens)
        return zip(flat, flat, flat, strict=True)


class Loader:
    """Loads the parts of records, and unloads the oldest to bound the memory."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._loaded = {
            part: Recent(most, partial(StoredRecord.unload, part=part))
            for part, most in _MOST_LOADED.items()
        }

    def __call__(self, record: StoredRecord, key: str, part: str) -> Fields:
        self._loaded[part].admit(record)
        return self._records.part(key, part)

    def unload(self) -> None:
        for loaded in self._loaded.values():
            loaded.clear()


class File:
    """A selected file. One whose content is not shown has an empty record."""

    __slots__ = ("_entry", "_question", "_trace", "folder", "id", "name", "path", "record")

    def __init__(self, number: int, entry: Entry, question: int, record: StoredRecord) -> None:
        self.id = number  # its place in `Catalog.files`: a handle for this build, never stored
        self.path = entry.path
        self.folder, _, self.name = entry.path.rpartition("/")
        self.record = record
        self._entry = entry
        self._question = question
        self._trace = record.trace

    @property
    def entry(self) -> Entry:
        self._trace.reads.add(self._question)
        return self._entry

    @property
    def stem(self) -> str:
        """The name up to its first dot: "pool" for `pool.d.ts`."""
        return self.name.partition(".")[0]

    def __repr__(self) -> str:
        return f"File({self.path!r})"
