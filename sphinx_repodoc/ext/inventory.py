"""What `objects.inv` lists, so that other sites can link to ours."""

from collections.abc import Iterator

from sphinx_repodoc.ext.site import Site
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.model import CALLABLE_KINDS, TYPE_KINDS, Flag

_LISTED_KINDS = TYPE_KINDS | CALLABLE_KINDS | {"macro"}
# Sphinx's search would list every one ahead of the user's prose.
_NOT_IN_SEARCH = -1


def inventory(site: Site) -> Iterator[tuple[str, str, str, str, str, int]]:
    if not site.lists_objects:
        return
    for docname, path in site.paths.items():
        # An entry is one line, and is read without its outer spaces.
        if not path.isprintable() or path != path.strip():
            continue
        file = site.repository.catalog.by_path.get(path)
        yield path or ".", path or ".", "file" if file else "folder", docname, "", _NOT_IN_SEARCH
        for qualname, index in _symbols(file).items() if file else ():
            assert file
            name = f"{path}::{qualname}"
            anchor = site.book.context.symbol_anchor(Target(file.id, index))
            yield name, name, "symbol", docname, anchor, _NOT_IN_SEARCH


def _symbols(file: File) -> dict[str, int]:
    """Return each qualified name's first definition, or else its first declaration."""
    symbols = file.record.symbols
    chosen: dict[str, int] = {}
    for index, symbol in enumerate(symbols):
        if symbol.kind in _LISTED_KINDS and symbol.qualname.isprintable():
            first = symbols[chosen.setdefault(symbol.qualname, index)]
            if first.flags & Flag.DECLARATION and not symbol.flags & Flag.DECLARATION:
                chosen[symbol.qualname] = index
    return chosen
