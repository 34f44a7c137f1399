"""Quote a name or a line of a file, for a place outside its source."""

from sphinx_repodoc.index.files import File
from sphinx_repodoc.model import NONE, Symbol

MAX_EXCERPT = 160


def local_name(file: File, symbol: Symbol) -> str:
    """Return a qualified name without the namespaces that the file has opened around it."""
    symbols = file.record.symbols
    outer = symbol.parent
    while outer != NONE and symbols[outer].kind != "namespace":
        outer = symbols[outer].parent
    if outer == NONE or not symbol.qualname.startswith(symbols[outer].qualname):
        return symbol.qualname
    return symbol.qualname[len(symbols[outer].qualname) :].lstrip(":.") or symbol.name


def excerpt(file: File, line: int) -> str:
    return cut_short(file.record.row(line).strip())


def cut_short(row: str) -> str:
    return row if len(row) <= MAX_EXCERPT else row[: MAX_EXCERPT - 1] + "…"
