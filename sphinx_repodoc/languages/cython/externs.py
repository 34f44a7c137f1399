"""Lead `cdef extern` into the headers of C and C++, and on to what they declare."""

import re
from typing import cast

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.c.facts import Include
from sphinx_repodoc.languages.c.resolver import CResolver
from sphinx_repodoc.languages.c.words import LANGUAGE_NAMES
from sphinx_repodoc.languages.cython.facts import Extern
from sphinx_repodoc.linking.paths import located_at
from sphinx_repodoc.linking.resolver import ResolverOf
from sphinx_repodoc.linking.values import Handle, Is, Located, Values
from sphinx_repodoc.model import TYPE_KINDS, Import, Symbol
from sphinx_repodoc.paths import ancestors

_TEMPLATE_ARGUMENTS = re.compile(r"(?<!operator)<[^()]*>")
_MAX_RIVALS = 20


class Externs:
    def __init__(self, catalog: Catalog, resolver_of: ResolverOf) -> None:
        self._catalog = catalog
        self._resolver_of = resolver_of
        self._headers = catalog.memo(self._find_header)

    @property
    def _c(self) -> CResolver:
        return cast(CResolver, self._resolver_of("c"))

    def header(self, file: File, text: str) -> Located:
        return self._headers.get(file, text)

    def _find_header(self, file: File, text: str) -> Located:
        path = text.strip("<>")
        brackets = Include.QUOTED if path == text else Include.ANGLE
        located = self._c.locate(file, Import(path, 0, detail=brackets))
        if located.origin in ("repository", "standard"):
            return located
        # The build adds folders to search. So a header of that name counts, if it has a name
        # that the file expects of it.
        named = self._catalog.by_name.get(path.rpartition("/")[2], ())
        rivals = [other for other in named if f"/{other.path}".endswith(f"/{path}")]
        if not rivals or len(rivals) > _MAX_RIVALS:
            return located
        wanted = [s for s in file.record.symbols if _header_of(s) == text]
        rivals = [other for other in rivals if any(self._find(other, one) for one in wanted)]
        for folder in ancestors(file.path):
            if near := [other for other in rivals if folder in ancestors(other.path)]:
                return located_at(near[0]) if len(near) == 1 else located
        return located

    def definition(self, file: File, symbol: Symbol) -> Handle | None:
        """Return what a symbol of *file* stands for, if that is certain."""
        text = _header_of(symbol)
        headers = self.header(file, text).files if text else ()
        if not headers:
            return None
        header = self._catalog.files[headers[0]]
        values = self._find(header, symbol)
        return self._c.target(header, values) if values else None

    def _find(self, header: File, symbol: Symbol) -> Values:
        if not isinstance(symbol.detail, Extern) or header.entry.language not in LANGUAGE_NAMES:
            return ()
        names = _TEMPLATE_ARGUMENTS.sub("", symbol.detail.name).strip(": ").split("::")
        found = self._c.qualified(header, names, wants_type=symbol.kind in TYPE_KINDS)
        if not any(value.kind == Is.SYMBOL for value in found):
            return ()
        return found if symbol.arity is None else self._c.accepting(found, symbol.arity[1])


def _header_of(symbol: Symbol) -> str:
    return symbol.detail.header if isinstance(symbol.detail, Extern) else ""
