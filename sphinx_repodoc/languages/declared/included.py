"""Resolve names where a module is put together from the files that it includes, as in Julia.

A function's methods may be in any of those files, so a name is always looked for in them all.
"""

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.index.tables import Inverted
from sphinx_repodoc.languages.declared.facts import Access, Via, Wanted
from sphinx_repodoc.languages.declared.files import imported_file
from sphinx_repodoc.languages.declared.members import wanted_by
from sphinx_repodoc.languages.declared.resolver import DeclaredResolver
from sphinx_repodoc.linking.anchors import Anchors
from sphinx_repodoc.linking.resolver import ResolverOf, unique
from sphinx_repodoc.linking.values import Is, Value, Values
from sphinx_repodoc.model import CALLABLE_KINDS, NONE, TYPE_KINDS, Detail, Flag, Import, Unnamed


class IncludedResolver(DeclaredResolver):
    """A *body* is the text of a module, or the top level of a file."""

    def __init__(self, catalog: Catalog, resolver_of: ResolverOf) -> None:
        super().__init__(catalog, resolver_of)
        self._anchors = Anchors(catalog)
        name = f"{self.language.names[0]} includers"
        self._includers = Inverted(catalog.index, name, self.names.paths, self._included_by)
        self._bodies = catalog.memo(self._find_bodies)
        self._written = catalog.memo(self._find_written, lambda *_: ())
        self._used = catalog.memo(self._find_used, lambda *_: ())

    def _includes(self, file: File) -> list[tuple[Value, File]]:
        """Return each file that *file* includes, with the body that does."""
        return [
            (self._body_around(file, found.scope), other)
            for found in file.record.imports
            if found.detail is Via.BESIDE
            and (other := imported_file(self.catalog, self.language, file, found.text, Via.BESIDE))
        ]

    def _included_by(self, path: str) -> dict[str, str]:
        includes = self._includes(self.catalog.by_path[path])
        return {other.path: self._anchors.target(body).anchor for body, other in includes}

    def _body_around(self, file: File, scope: int) -> Value:
        while scope != NONE and file.record.symbols[scope].kind != "namespace":
            scope = file.record.symbols[scope].parent
        return Value(Is.SYMBOL if scope != NONE else Is.MODULE, file.id, scope)

    def _module_at(self, file: File, scope: int) -> Value:
        """Return the module that a scope is in. A file with several includers stands alone."""
        body, seen = self._body_around(file, scope), set()
        while body.kind == Is.MODULE and body not in seen:
            seen.add(body)
            includers = self._includers[self.files[body.file].path]
            if len(includers) == 1:
                target = Target(*next(iter(includers.items())))
                body = self._anchors.value(target, Is.SYMBOL if target.anchor else Is.MODULE)
        return body

    def _find_bodies(self, module: Value) -> Values:
        bodies = [module]
        for body in bodies:
            for holder, other in self._includes(self.files[body.file]):
                if holder == body and Value(Is.MODULE, other.id) not in bodies:
                    bodies.append(Value(Is.MODULE, other.id))
        return tuple(bodies)

    def _find_written(self, module: Value, name: str | Unnamed) -> Values:
        bodies = self._bodies.get(module)
        return unique(v for b in bodies for v in self.declared(self.files[b.file], b.symbol, name))

    def _find_used(self, module: Value, name: str) -> Values:
        used = (o for o in self._written.get(module, Unnamed.STAR) if self.kind(o) == "namespace")
        exporting = (owner for owner in used if self.is_exported(owner, name))
        return unique(value for owner in exporting for value in self._in_module(owner, name))

    def _in_module(self, module: Value, name: str) -> Values:
        found = self._written.get(module, name)
        if not found and module.kind == Is.SYMBOL and self.symbol(module).name == name:
            return (module,)
        found = found or self._used.get(module, name)
        # A type's constructors have its name.
        return tuple(value for value in found if self.kind(value) in TYPE_KINDS) or found

    def is_exported(self, owner: Value, name: str) -> bool:
        return any(
            self.files[body.file].record.named(body.symbol, name, Access.PUBLIC)
            for body in self._bodies.get(owner)
        )

    def lookup(self, file: File, scope: int, name: str, detail: Detail = None) -> Values:
        found: Values = ()
        while not found and scope != NONE and file.record.symbols[scope].kind != "namespace":
            if file.record.symbols[scope].kind in CALLABLE_KINDS:
                found = self.declared(file, scope, name)
            scope = file.record.symbols[scope].parent
        found = found or self._in_module(self._module_at(file, scope), name)
        return self._callable(found, wanted_by(detail))

    def member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        if self.kind(owner) == "namespace":
            return self._callable(self._in_module(owner, name), wanted_by(detail))
        if owner.kind != Is.INSTANCE:
            return ()
        fields = self.declared(self.files[owner.file], owner.symbol, name)
        return tuple(value for value in fields if self.kind(value) == "field")

    def _callable(self, values: Values, wanted: Wanted) -> Values:
        return tuple(value for value in values if self._takes(value, wanted))

    def named_by(self, file: File, found: Import) -> Values:
        names = found.text.lstrip(".").split(".")
        if dots := len(found.text) - len(found.text.lstrip(".")):
            module = self._module_at(file, found.scope)
            for _ in range(dots - 1):
                parent = self.symbol(module).parent if module.kind == Is.SYMBOL else NONE
                module = self._module_at(self.files[module.file], parent)
            values = self._inside(module, names[0])
        else:
            values = self.nearest(file, tuple(filter(self._is_package, self.names.find(names[0]))))
        for name in names[1:]:
            modules = (value for value in values if self.kind(value) == "namespace")
            values = unique(value for module in modules for value in self._inside(module, name))
        return values

    def _inside(self, module: Value, name: str) -> Values:
        """Find a part of an import's path. A module comes first, as its import binds it again."""
        for body in self._bodies.get(module):
            named = self.files[body.file].record.named(body.symbol, name)
            own = (Value(Is.SYMBOL, body.file, item) for item in named if isinstance(item, int))
            if modules := tuple(value for value in own if self.kind(value) == "namespace"):
                return modules
        is_itself = module.kind == Is.SYMBOL and self.symbol(module).name == name
        return (module,) if is_itself else self._written.get(module, name)

    def _is_package(self, value: Value) -> bool:
        if self.kind(value) != "namespace" or self.has_flag(value, Flag.LOCAL):
            return False
        file = self.files[value.file]
        return f"/{file.path}".rpartition(".")[0].endswith(f"/src/{self.symbol(value).name}")
