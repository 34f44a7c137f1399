"""Which methods override or implement which, and which types implement which interfaces."""

from collections.abc import Mapping, Sequence

from sphinx_repodoc.analysis.by_anchor import ByAnchor, by_path, merged
from sphinx_repodoc.analysis.links import Resolvers
from sphinx_repodoc.analysis.quoting import local_name
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.index.tables import Derived, Inverted
from sphinx_repodoc.linking.anchors import target_of
from sphinx_repodoc.model import NONE, Flag

Bases = dict[str, tuple[Target, ...]]
Deriving = tuple[Target, str]
"""A method or a type, with its name, so that a page need not load its file."""


class Overrides:
    """Each table is keyed by path, and then by anchor."""

    def __init__(
        self, catalog: Catalog, resolvers: Resolvers, definitions: Derived[dict[str, Target]]
    ) -> None:
        self._catalog = catalog
        self._files = files = catalog.by_path
        self._resolvers = resolvers
        self._definitions = definitions
        index = catalog.index
        self._bases = Derived(index, "overrides", lambda: files, self._bases_in)
        self._defined_apart = Inverted(index, "overrides defined apart", lambda: files, self._apart)
        self._derived = Inverted(index, "overriders", lambda: files, self._overriders_in)

    def bases_of(self, path: str) -> Mapping[str, tuple[Target, ...]]:
        """Return the nearest methods that each method overrides or implements.

        For a type, return the interfaces that it implements and does not name in `Symbol.bases`.
        """
        found = dict(self._bases[path])
        for bases in self._defined_apart[path].values():
            found |= bases
        return found

    def derived_from(self, path: str) -> Mapping[str, Sequence[Deriving]]:
        """Return the same turned round, in path order. A definition stands for its declaration."""
        return {
            anchor: sorted(dict.fromkeys(rows), key=lambda row: row[0].path)
            for anchor, rows in merged(self._derived[path]).items()
        }

    def _bases_in(self, path: str) -> Bases:
        file = self._files[path]
        return {
            file.record.anchor(derived.symbol): tuple(target_of(self._catalog, b) for b in bases)
            for derived, bases in self._resolvers(file).overrides(file)
            # In a circle of bases, which no compiler accepts, a method may come back to itself.
            if bases and derived not in bases
        }

    def _apart(self, path: str) -> dict[str, Bases]:
        """Hand the bases of each declaration in a file on to its definition."""
        found: dict[str, Bases] = {}
        for anchor, bases in self._bases[path].items():
            if definition := self._definitions[path].get(anchor):
                found.setdefault(definition.path, {})[definition.anchor] = bases
        return found

    def _overriders_in(self, path: str) -> dict[str, ByAnchor[Deriving]]:
        found: dict[Target, list[Deriving]] = {}
        for anchor, bases in self._one_for_each_member(path).items():
            target = self._definitions[path].get(anchor, Target(path, anchor))
            file = self._files[target.path]
            row = (target, local_name(file, file.record.at(target.anchor)))
            for base in bases:
                for place in filter(None, (base, self._definitions[base.path].get(base.anchor))):
                    found.setdefault(place, []).append(row)
        return by_path(found)

    def _one_for_each_member(self, path: str) -> Bases:
        """A getter with its setter, or a method with the stubs of its overloads, is one member."""
        record, bases = self._files[path].record, self._bases[path]
        kept: dict[object, str] = {}
        for anchor in bases:
            symbol = record.at(anchor)
            is_in_body = symbol.parent != NONE and not symbol.flags & Flag.ATTACHED
            member = (symbol.parent, symbol.name, bases[anchor]) if is_in_body else anchor
            first = record.at(kept.setdefault(member, anchor))
            if first.flags & ~symbol.flags & Flag.DECLARATION:
                kept[member] = anchor
        return {anchor: bases[anchor] for anchor in kept.values()}
