"""What the `impl` blocks of all files add to each type."""

from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.index.tables import Inverted
from sphinx_repodoc.languages.rust.crates import Crates
from sphinx_repodoc.linking.anchors import Anchors
from sphinx_repodoc.linking.resolver import Resolver, unique
from sphinx_repodoc.linking.values import Is, Value, Values


class Impls:
    def __init__(self, resolver: Resolver, crates: Crates) -> None:
        """*resolver* finds the type of each block, so it must itself know nothing of blocks."""
        self._resolver = resolver
        self._catalog = catalog = resolver.catalog
        self._anchors = Anchors(catalog)
        # Anchors, by type and name.
        self._members = Inverted(catalog.index, "rust members", crates.paths, self._members_in)
        self._traits = Inverted(catalog.index, "rust traits", crates.paths, self._traits_in)

    def members(self, owner: Value, name: str) -> Values:
        return self._anchors.gathered(self._members[self._anchors.key(owner, name)])

    def traits(self, owner: Value) -> Values:
        found = self._traits[self._anchors.key(owner)].values()
        return tuple(self._anchors.value(trait) for traits in found for trait in traits)

    def own_traits(self, owner: Value) -> Values:
        """Leave out those that only a reference to the type has."""
        found = self._traits[self._anchors.key(owner)].values()
        own = (trait for traits in found for trait, is_own in traits.items() if is_own)
        return unique(map(self._anchors.value, own))

    def _members_in(self, path: str) -> dict[str, list[str]]:
        file = self._catalog.by_path[path]
        members: dict[str, list[str]] = {}
        for index, symbol in enumerate(file.record.symbols):
            for owner in self._types(file, symbol.owner):
                key = self._anchors.key(owner, symbol.name)
                members.setdefault(key, []).append(file.record.anchor(index))
        return members

    def _traits_in(self, path: str) -> dict[str, dict[Target, bool]]:
        file = self._catalog.by_path[path]
        traits: dict[str, dict[Target, bool]] = {}
        for written in file.record.implementations:
            for trait in map(self._anchors.target, self._types(file, written.interface)):
                for owner in self._types(file, written.type):
                    known = traits.setdefault(self._anchors.key(owner), {})
                    known[trait] = known.get(trait) or not written.is_by_reference
        return traits

    def _types(self, file: File, expression: int) -> list[Value]:
        values = self._resolver.contents(self._resolver.evaluate(file, expression))
        return [value for value in values if value.kind == Is.SYMBOL]
