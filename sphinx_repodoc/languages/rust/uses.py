"""Say which files a `use`, a `mod` or an `extern crate` depends on."""

from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.rust.crates import STANDARD, Crates
from sphinx_repodoc.languages.rust.facts import Brings
from sphinx_repodoc.linking.resolver import Resolver
from sphinx_repodoc.linking.values import UNRESOLVED, Is, Located, Value, Values
from sphinx_repodoc.model import NONE, Op


class Uses:
    def __init__(self, resolver: Resolver, crates: Crates) -> None:
        self._resolver = resolver
        self._crates = crates

    def located(self, file: File, index: int) -> Located:
        found = file.record.imports[index]
        if found.detail is Brings.USE:
            return self._used(file, index)
        if found.detail is Brings.EXTERN_CRATE:
            name = "crate" if found.text == "self" else found.text
            values = self._crates.named(file, name) or (Value(Is.EXTERNAL, name=name),)
            return self._place(values[0])._replace(values=values)
        child = self._crates.child(file, found)
        if child is None:
            return UNRESOLVED
        return Located("repository", (child.id,), (Value(Is.MODULE, child.id),))

    @staticmethod
    def _place(value: Value) -> Located:
        if value.kind != Is.EXTERNAL:
            return Located("repository", (value.file,))
        if not value.name:
            return UNRESOLVED
        return Located("standard" if value.name.partition("::")[0] in STANDARD else "third-party")

    def _used(self, file: File, index: int) -> Located:
        """A `use` depends on the module that it names, or on the one that it takes a name from."""
        places: list[Located] = []
        for path in file.record.imports[index].paths:
            places += map(self._place, self._sources(file, path))
        if files := tuple(dict.fromkeys(found for place in places for found in place.files)):
            return Located("repository", files)
        if places:
            return places[0]
        head = file.record.imports[index].text.partition("::")[0]
        is_own = head in ("crate", "self", "super") or self._crates.place(file).package
        return UNRESOLVED if is_own or not head.islower() else Located("third-party")

    def _sources(self, file: File, path: int) -> Values:
        """Return what a path takes its last name from, or the module that it ends in."""
        values = self._resolver.evaluate(file, path)
        if modules := tuple(value for value in values if value.kind == Is.MODULE):
            return modules
        while path != NONE and (path := file.record.expressions[path][2]) != NONE:
            if file.record.expressions[path][0] == Op.ROOT:
                break
            values = self._resolver.evaluate(file, path)
            # A module of the repository may pass on a type from elsewhere.
            if not values or any(value.kind != Is.EXTERNAL for value in values):
                break
        return values
