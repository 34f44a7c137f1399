"""The finder's index: every file, folder and symbol under each of its keys, in shards.

A shard holds a range of keys, so a query loads only those near it. Tests, borrowed code and the
keys of data files have an index of their own, which is read second. Nothing here depends on a
function's body, so editing one rewrites no shard (unless pages have no symbols section, and
results must lead to lines).
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import NamedTuple

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.discovery.roles import BORROWED
from sphinx_repodoc.linking.catalog import File
from sphinx_repodoc.model import Flag, Symbol
from sphinx_repodoc.output.html.text import kind_classes
from sphinx_repodoc.output.search.keys import keys_of
from sphinx_repodoc.output.search.scripts import Script, script, to_json

SHARD_ROWS = 900
MAX_NAME = 160

# Of equally good matches, an earlier kind is listed first. Namespaces are in too many files.
KINDS = (
    *("class", "struct", "interface", "enum", "union", "file", "folder", "function", "type"),
    *("macro", "method", "constant", "variable", "target", "heading", "field", "key"),
)
_KIND_CODES = {kind: code for code, kind in enumerate(KINDS)}
_MAIN, _BORROWED, _TEST = range(3)


class _Row(NamedTuple):
    place: str  # JSON, unclosed: `[path, address or 0, standing`
    entry: str  # JSON: `[kind * 2 + is a declaration, name, what qualifies it?, anchor?]`
    name: str


class _Index:
    def __init__(self) -> None:
        self.rows: list[_Row] = []
        self._numbers: defaultdict[tuple[str, bool], list[int]] = defaultdict(list)

    def add(self, row: _Row, is_file: bool = False) -> None:
        self._numbers[row.name, is_file].append(len(self.rows))
        self.rows.append(row)

    def shards(self) -> Iterator[tuple[str, str]]:
        """Yield each shard's first key and its JSON. A very common key has several shards."""
        by_key: defaultdict[str, list[int]] = defaultdict(list)
        for (name, is_file), numbers in self._numbers.items():
            for key in keys_of(name, is_file):
                by_key[key] += numbers
        keys = sorted(by_key)
        before = list(accumulate((len(by_key[key]) for key in keys), initial=0))
        for low, high in _ranges(keys, before, 0, len(keys), 1):
            numbers = sorted({number for key in keys[low:high] for number in by_key[key]})
            if len(numbers) > SHARD_ROWS:
                # The shortest names match the key best.
                numbers.sort(key=lambda number: len(self.rows[number].name))
            for start in range(0, len(numbers), SHARD_ROWS):
                yield keys[low], self._json(sorted(numbers[start : start + SHARD_ROWS]))

    def _json(self, numbers: list[int]) -> str:
        places = groupby(map(self.rows.__getitem__, numbers), key=lambda row: row[0])
        parts = (f"{place},{','.join([row[1] for row in rows])}]" for place, rows in places)
        return f"[{','.join(parts)}]"


def _ranges(
    keys: list[str], before: list[int], low: int, high: int, length: int
) -> Iterator[tuple[int, int]]:
    """Cut between prefixes of *length*, and deeper where one is large.

    So a new name moves only the cuts among its nearest neighbours.
    """
    start = low
    while low < high:
        prefix = keys[low][:length]
        is_whole = len(prefix) < length
        end = low + 1 if is_whole else bisect_left(keys, prefix + "~", low, high)
        if before[end] - before[start] > SHARD_ROWS and start < low:
            yield start, low
            start = low
        if before[end] - before[low] > SHARD_ROWS:
            yield from [(low, end)] if is_whole else _ranges(keys, before, low, end, length + 1)
            start = end
        low = end
    if start < high:
        yield start, high


def finder_scripts(repository: Repository) -> Iterator[Script]:
    """Yield the shards, and then their list: ``[first key, name, kilobytes]`` for each index."""
    listed: list[list[tuple[str, str, int]]] = []
    for letter, index in zip("ab", _indexes(repository), strict=True):
        listed.append([])
        for key, shards in groupby(index.shards(), key=lambda shard: shard[0]):
            for part, (_, content) in enumerate(shards):
                name = f"{letter}{part}-{key.replace('%', '_')}"
                listed[-1].append((key, name, len(content) // 1000 + 1))
                yield script(f"finder/{name}", content)
    kinds = [(kind, kind_classes(kind)) for kind in KINDS]
    yield script("finder/shards", to_json({"kinds": kinds, "indexes": listed}))


def _indexes(repository: Repository) -> tuple[_Index, _Index]:
    first, second = _Index(), _Index()

    def place_of(path: str, standing: int) -> str:
        address = repository.spelled[path]
        return to_json([path, 0 if address == path else address, standing])[:-1]

    for path, folder in sorted(repository.folders.items()):
        if path:
            standing = min(map(_standing, folder.below), default=_MAIN)
            row = _page_row(place_of(path, standing), "folder", path.rpartition("/")[2])
            (second if standing else first).add(row)
    for file in repository.files:
        if file.entry.has_page:
            standing = _standing(file)
            place, index = place_of(file.path, standing), second if standing else first
            index.add(_page_row(place, "file", file.name), is_file=True)
            for symbol, anchor in _symbols(repository, file):
                row = _Row(place, _symbol_entry(symbol, anchor), symbol.name)
                (second if symbol.kind == "key" else index).add(row)
    return first, second


def _standing(file: File) -> int:
    role = file.entry.role.name
    return _TEST if role == "test" else _BORROWED if role in BORROWED else _MAIN


def _page_row(place: str, kind: str, name: str) -> _Row:
    return _Row(place, f"[{_KIND_CODES[kind] * 2}]", name)


def _symbols(repository: Repository, file: File) -> Iterator[tuple[Symbol, str]]:
    """Yield each qualified name's first definition, or else declaration, with its anchor."""
    symbols, sections = file.outline.symbols, repository.settings.sections
    chosen: dict[str, int] = {}
    for index, symbol in enumerate(symbols):
        is_listed = symbol.kind in _KIND_CODES and not symbol.flags & Flag.LOCAL
        if is_listed and len(symbol.name) <= MAX_NAME:
            earlier = symbols[chosen.setdefault(symbol.qualname, index)]
            if earlier.flags & ~symbol.flags & Flag.DECLARATION:
                chosen[symbol.qualname] = index
    anchors = repository.anchors(file) if "symbols" in sections else None
    for index in chosen.values():
        line = f"L{symbols[index].line}" if "source" in sections else ""
        yield symbols[index], anchors[index] if anchors else line


def _symbol_entry(symbol: Symbol, anchor: str) -> str:
    name, qualname = symbol.name, symbol.qualname
    code = _KIND_CODES[symbol.kind] * 2 + bool(symbol.flags & Flag.DECLARATION)
    outer = qualname.removesuffix(name)[-MAX_NAME:] if qualname.endswith(name) else ""
    texts = [name, outer, anchor]
    if anchor == "sym-" + (outer + name).replace("::", "."):
        texts = [name, outer] if outer else [name]
    return f"[{code},{','.join(map(to_json, texts))}]"
