"""What the finder lists of one file or folder."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.discovery.roles import BORROWED
from sphinx_repodoc.index.files import File
from sphinx_repodoc.model import Flag, Symbol
from sphinx_repodoc.output.search.keys import keys_of
from sphinx_repodoc.output.search.scripts import address_of, to_json
from sphinx_repodoc.output.search.symbols import first_of_each_name

MAX_NAME = 160

# Of equally good matches, an earlier kind is listed first. Namespaces are in too many files.
KINDS = (
    *("class", "struct", "interface", "enum", "union", "file", "folder", "function", "type"),
    *("macro", "method", "constant", "variable", "target", "heading", "field", "key"),
)
_KIND_CODES = {kind: code for code, kind in enumerate(KINDS)}
_MAIN, _BORROWED, _TEST = range(3)


class Row(NamedTuple):
    entry: str  # JSON: `[kind * 2 + is a declaration, name, what qualifies it?, anchor?]`
    name: str
    keys: Set[str]
    is_aside: bool  # in the index that is read second


def rows_of(repository: Repository, path: str) -> tuple[str, list[Row]]:
    """Return their place as unclosed JSON, `[path, address or 0, priority, level`, and the rows."""
    file, name = repository.files.get(path), path.rpartition("/")[2]
    priority = min(map(_priority, [file] if file else repository.catalog.below(path)))
    level = repository.ranking.level(path)
    place = to_json([path, address_of(repository, path), priority, level])[:-1]
    kind = _KIND_CODES["file" if file else "folder"]
    rows = [Row(f"[{kind * 2}]", name, keys_of(name, is_file=bool(file)), bool(priority))]
    for symbol, anchor in _symbols(repository, file) if file else ():
        is_aside = bool(priority) or symbol.kind == "key"
        rows.append(Row(_symbol_entry(symbol, anchor), symbol.name, keys_of(symbol.name), is_aside))
    return place, rows


def _priority(file: File) -> int:
    role = file.entry.role.name
    return _TEST if role == "test" else _BORROWED if role in BORROWED else _MAIN


def _symbols(repository: Repository, file: File) -> Iterator[tuple[Symbol, str]]:
    """Yield each qualified name's first definition, or else declaration, with its anchor."""
    sections = repository.settings.sections
    for index in first_of_each_name(file, _is_listed):
        symbol = file.record.symbols[index]
        line = f"L{symbol.line}" if "source" in sections else ""
        yield symbol, file.record.anchor(index) if "symbols" in sections else line


def _is_listed(symbol: Symbol) -> bool:
    is_local = symbol.flags & Flag.LOCAL
    return symbol.kind in _KIND_CODES and not is_local and len(symbol.name) <= MAX_NAME


def _symbol_entry(symbol: Symbol, anchor: str) -> str:
    name, qualname = symbol.name, symbol.qualname
    code = _KIND_CODES[symbol.kind] * 2 + bool(symbol.flags & Flag.DECLARATION)
    outer = qualname.removesuffix(name)[-MAX_NAME:] if qualname.endswith(name) else ""
    texts = [name, outer, anchor]
    if anchor == "sym-" + (outer + name).replace("::", "."):
        texts = [name, outer] if outer else [name]
    return f"[{code},{','.join(map(to_json, texts))}]"
