"""The symbols that an index of names lists."""

from collections.abc import Callable

from sphinx_repodoc.index.files import File
from sphinx_repodoc.model import Flag, Symbol


def first_of_each_name(file: File, is_wanted: Callable[[Symbol], bool]) -> list[int]:
    """Return each qualified name's first definition, or else its first declaration."""
    symbols = tuple(file.record.symbols)
    chosen: dict[str, int] = {}
    for index, symbol in enumerate(symbols):
        if is_wanted(symbol):
            earlier = symbols[chosen.setdefault(symbol.qualname, index)]
            if earlier.flags & ~symbol.flags & Flag.DECLARATION:
                chosen[symbol.qualname] = index
    return list(chosen.values())
