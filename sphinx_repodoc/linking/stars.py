"""Find the few star imports that may bring in a name, in a file that has very many."""

from typing import NamedTuple

from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Derived
from sphinx_repodoc.linking.resolver import MAX_NAMESAKES, Resolver, unique
from sphinx_repodoc.linking.values import UNKNOWN, Is, Values
from sphinx_repodoc.model import NONE, Binding, Op, Unnamed

_FEW = 16
"""So many are quicker to try one by one."""


class _Sorted(NamedTuple):
    """A file's star imports, each by its place among them."""

    plain: dict[str, int]  # by the path of a module that offers only what it defines
    others: tuple[int, ...]


class Stars:
    def __init__(self, resolver: Resolver, languages: tuple[str, ...]) -> None:
        self._resolver = resolver
        self._catalog = catalog = resolver.catalog
        self._sorted = Derived(
            catalog.index,
            f"star imports of {languages[0]}",
            lambda: [file.path for file in catalog.in_language(*languages)],
            self._sort,
        )

    def owners(self, file: File, name: str) -> Values:
        """Return what the file imports with a star, less what cannot have *name*."""
        stars = self._resolver.named(file, NONE, Unnamed.STAR, None)
        known = self._sorted.get(file.path) if len(stars) > _FEW else None
        if known is None:
            return self._resolver.declared(file, NONE, Unnamed.STAR)
        if len(known.others) > MAX_NAMESAKES:
            return (UNKNOWN,)
        fewer, more = sorted((known.plain, self._catalog.defining(name)), key=len)
        places = sorted((*known.others, *(known.plain[path] for path in fewer if path in more)))
        chosen = (stars[place] for place in places)
        return unique(
            value
            for star in chosen
            if isinstance(star, Binding)
            for value in self._resolver.evaluate(file, star.value)
        )

    def _sort(self, path: str) -> _Sorted | None:
        file = self._catalog.by_path[path]
        stars = self._resolver.named(file, NONE, Unnamed.STAR, None)
        if len(stars) <= _FEW:
            return None
        plain: dict[str, int] = {}
        others = []
        for place, star in enumerate(stars):
            if isinstance(star, Binding) and (module := self._plain_module(file, star)):
                plain.setdefault(module.path, place)
            else:
                others.append(place)
        return _Sorted(plain, tuple(others))

    def _plain_module(self, file: File, star: Binding) -> File | None:
        """This looks up no name, since that may need the table that is being made."""
        if star.value == NONE:
            return None
        op, part, _, number, _ = file.record.expressions[star.value]
        values = self._resolver.located(file, number).values if op == Op.IMPORT and not part else ()
        if len(values) != 1 or values[0].kind != Is.MODULE or values[0].file == NONE:
            return None
        module = self._catalog.files[values[0].file]
        return None if any(module.record.named(NONE, name) for name in Unnamed) else module
