"""Keep links within a platform: what only another operating system compiles is no target."""

import re
from functools import partial

from sphinx_repodoc import platforms
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Derived, Inverted
from sphinx_repodoc.languages.c.includes import Includes, family_paths
from sphinx_repodoc.linking.values import Is, Value, Values

# Not what a compiler or a configure script defines.
_OPTION = re.compile(r"\b(?:(?!\w*HA(?:VE|S)_)[A-Z]\w*|_UNICODE|_DEBUG)\b")


class Systems:
    def __init__(self, catalog: Catalog, includes: Includes) -> None:
        self._catalog, self._includes = catalog, includes
        index, paths = catalog.index, partial(family_paths, catalog)
        self._wanted = Inverted(index, "c includers' platforms", paths, self._included_by)
        self._of_header = Derived(index, "c platforms", paths, self._find_platforms)
        self._of_file = catalog.memo(self._meant_for)
        self._of_symbol = catalog.memo(self._compiled_on)

    def usable(self, values: Values, user: int) -> Values:
        """Return those that exist on some of the platforms *user*."""
        if user == platforms.ALL:
            return values
        return tuple(v for v in values if v.kind != Is.SYMBOL or self._may_exist(v) & user)

    def is_fallback(self, values: Values, user: int) -> bool:
        """Tell whether portable code has these on a few platforms only, as in `#ifdef _WIN32`.

        On the others, the name is the system's own.
        """
        if not user & platforms.LINUX:
            return False
        return not any(self._of_symbol.get(value) & platforms.LINUX for value in values)

    def likeliest_first(self, values: Values) -> Values:
        """Put first the branch of an `#if` that most platforms compile when no option is set."""
        return values if len(values) < 2 else tuple(sorted(values, key=self.rarity))

    def rarity(self, value: Value) -> int:
        if value.kind != Is.SYMBOL:
            return 0
        condition = self._catalog.files[value.file].record.symbols[value.symbol].condition
        options = (name for name in _OPTION.findall(condition) if not self._catalog.defining(name))
        return -platforms.of_condition(condition, frozenset(options)).bit_count()

    def of_file(self, file: File) -> int:
        return self._of_file.get(file)

    def _meant_for(self, file: File) -> int:
        named = platforms.of_path(file.path)
        included = self._of_header.get(file.path, platforms.ALL)
        return named & included or included

    def _may_exist(self, value: Value) -> int:
        compiled = self._of_symbol.get(value)
        return compiled & platforms.of_path(self._catalog.files[value.file].path) or compiled

    def _compiled_on(self, value: Value) -> int:
        if value.kind != Is.SYMBOL:
            return platforms.ALL
        file = self._catalog.files[value.file]
        condition = file.record.symbols[value.symbol].condition
        return self._of_header.get(file.path, platforms.ALL) & platforms.of_condition(condition)

    def _included_by(self, path: str) -> dict[str, int]:
        file, wanted = self._catalog.by_path[path], dict[str, int]()
        for found in file.record.imports:
            for other in self._includes.locate(file, found).files:
                header = self._catalog.files[other].path
                wanted[header] = wanted.get(header, 0) | platforms.of_condition(found.condition)
        return wanted

    def _find_platforms(self, path: str) -> int:
        """A header is for some platforms if it is included under an `#if`, or by their files."""
        wanted = self._wanted[path]
        if all(one == platforms.ALL for one in wanted.values()):
            return platforms.ALL
        found = 0
        for includer, condition in wanted.items():
            found |= condition & platforms.of_path(includer)
        return found or platforms.ALL
