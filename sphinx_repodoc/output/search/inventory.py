"""The symbols that `objects.inv` lists, so that other sites can link to ours."""

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.index.tables import Derived
from sphinx_repodoc.model import CALLABLE_KINDS, TYPE_KINDS, Symbol
from sphinx_repodoc.output.search.symbols import first_of_each_name
from sphinx_repodoc.pages.context import Context

_LISTED_KINDS = TYPE_KINDS | CALLABLE_KINDS | {"macro"}


def inventory_table(repository: Repository) -> Derived[list[tuple[str, str]]]:
    """For each file, its qualified names with their anchors."""

    def listed(path: str) -> list[tuple[str, str]]:
        file, context = repository.files[path], Context(repository)
        anchors = map(file.record.anchor, first_of_each_name(file, _is_listed))
        return [
            (file.record.at(a).qualname, context.symbol_anchor(Target(path, a))) for a in anchors
        ]

    return Derived(repository.index, "objects to list", lambda: repository.files, listed)


def _is_listed(symbol: Symbol) -> bool:
    return symbol.kind in _LISTED_KINDS and symbol.qualname.isprintable()
