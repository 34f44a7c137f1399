"""Resolve the imports and bare names of a declared language, as its description says."""

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.declared.definitions import CONTAINER_KINDS
from sphinx_repodoc.languages.declared.description import Names
from sphinx_repodoc.languages.declared.facts import Except, Place, Reach, Via, Wanted, traits_of
from sphinx_repodoc.languages.declared.files import imported_file
from sphinx_repodoc.languages.declared.members import MemberResolver, wanted_by
from sphinx_repodoc.languages.declared.modules import Modules
from sphinx_repodoc.languages.declared.names import is_aside, is_named_after
from sphinx_repodoc.languages.declared.text import joined, split_name
from sphinx_repodoc.linking.paths import located_at
from sphinx_repodoc.linking.resolver import ResolverOf, unique
from sphinx_repodoc.linking.values import UNKNOWN, UNRESOLVED, Handle, Is, Located, Value, Values
from sphinx_repodoc.model import (
    CALLABLE_KINDS,
    DATA_KINDS,
    NONE,
    Detail,
    Flag,
    Import,
    Op,
    Symbol,
    Unnamed,
)

_ROOT = Value(Is.NAMESPACE)
_IN_HEADERS = ("macro", "constant", "enum", "struct", "type")
_IMPORT = Wanted(Place.IMPORT)


class DeclaredResolver(MemberResolver):
    links_are_dependencies = True

    def __init__(self, catalog: Catalog, resolver_of: ResolverOf) -> None:
        super().__init__(catalog, resolver_of)
        language = self.language
        self._modules = (
            Modules(catalog, language, self.names.paths) if language.module_roots else None
        )
        self._at_top = catalog.memo(self._find_at_top, lambda *_: ())
        self._imported = catalog.memo(self._find_imported)
        self._from_stars = catalog.memo(self._find_starred, lambda *_: ())
        self._folder_stars = catalog.memo(self._find_folder_stars, lambda *_: ())

    # Imports.

    def locate(self, file: File, found: Import) -> Located:
        names = [name for name in split_name(self.language.folded(found.text)) if name]
        if found.detail is Via.MODULE:
            if names and names[0] not in self.language.standard and self.names.is_folder(names[0]):
                return Located("repository")
        elif isinstance(found.detail, Via) and found.detail is not Via.NAME:
            if other := imported_file(self.catalog, self.language, file, found.text, found.detail):
                return located_at(other)
            if found.detail is Via.BESIDE:
                return UNRESOLVED
            names = found.text.replace(self.language.path_separator, "/").split("/")
        elif values := self.named_by(file, found):
            files = (value.file for value in self.narrow(values) if value.kind == Is.SYMBOL)
            return Located("repository", tuple(dict.fromkeys(files)), values)
        if names and names[0] in self.language.standard:
            return Located("standard")
        return Located("third-party")

    def named_by(self, file: File, found: Import) -> Values:
        """Return what the qualified name in an import stands for."""
        names = [name for name in split_name(self.language.folded(found.text)) if name]
        package = file.record.package if self.language.relative_imports else ""
        values = self._qualified(file, [*split_name(package), *names]) if package else ()
        return values or self._qualified(file, names)

    def _qualified(self, file: File, names: list[str]) -> Values:
        values: Values = (_ROOT,) if names else ()
        for name in names:
            found = unique(value for owner in values for value in self.member(owner, name, _IMPORT))
            values = self.nearest(file, tuple(value for value in found if value != UNKNOWN))
        # A project may add to a namespace of the standard library.
        is_standard = names and names[0] in self.language.standard
        return () if is_standard and all(v.kind == Is.NAMESPACE for v in values) else values

    def imported(self, file: File, index: int, part: str) -> Values:
        values = self.located(file, index).values
        if values[0].kind == Is.MODULE:
            return self.declared(self.files[values[0].file], NONE, Unnamed.WHOLE) or values
        return values

    def starred(self, file: File, scope: int, name: str, wanted: Wanted) -> Values:
        if scope != NONE and not file.record.named(scope, Unnamed.STAR):
            return ()
        return self._from_stars.get(file, scope, name, wanted)

    def _find_starred(self, file: File, scope: int, name: str, wanted: Wanted) -> Values:
        owners = self.declared(file, scope, Unnamed.STAR)
        owners += self._folder_stars.get(file) if scope == NONE else ()
        without = self.declared(file, scope, name, Except.NAME)
        found: list[Value] = []
        for owner in unique(owner for owner in owners if owner not in without):
            if owner.kind == Is.NAMESPACE:
                found += self.in_namespace(owner.name, name, wanted)
            elif owner.kind != Is.EXTERNAL and self.is_exported(owner, name):
                members = self.member(owner, name, wanted)
                found += (value for value in members if not self.has_flag(value, Flag.INTERNAL))
        return unique(found)

    def _find_folder_stars(self, file: File) -> Values:
        others = self.names.importing_for(file)
        return unique(v for o in others for v in self.declared(o, NONE, Unnamed.STAR, Reach.FOLDER))

    # Bare names.

    def _compute(
        self, file: File, op: int, name: str, base: int, number: int, detail: Detail
    ) -> Values:
        if op == Op.ROOT:
            return (Value(Is.MODULE, file.id) if detail is Via.FILE else _ROOT,)
        found = super()._compute(file, op, name, base, number, detail)
        if op == Op.MEMBER and not found and self.language.extension_functions:
            return self._extensions(file, self.evaluate(file, base), name, wanted_by(detail))
        return found

    def _extensions(self, file: File, owners: Values, name: str, wanted: Wanted) -> Values:
        """Find the functions in sight that are written for a type of the repository."""
        owners = self.contents(owners)
        if len(owners) != 1 or owners[0].kind != Is.INSTANCE:
            return ()
        lineage = self.lineage(owners[0]._replace(kind=Is.SYMBOL))
        return tuple(
            value
            for value in self._at_top.get(file, name, wanted)
            if value.kind == Is.SYMBOL
            for receiver in self.evaluate(self.files[value.file], self.symbol(value).owner)
            if receiver.kind == Is.SYMBOL and receiver in lineage
        )

    def lookup(self, file: File, scope: int, name: str, detail: Detail = None) -> Values:
        wanted = wanted_by(detail)
        if wanted.place is Place.DECLARATION:
            return self._definitions_of(Value(Is.SYMBOL, file.id, scope))
        wanted = wanted._replace(is_bare=True)
        found = self._in_scopes(file, scope, name, wanted) or self._at_top.get(file, name, wanted)
        found = self.nearest(file, found)
        if wanted.place is Place.QUALIFIER and any(
            self.traits(value).is_named_as_its_type for value in found
        ):
            # In `Color.Red` either may be meant, and both have the same members.
            return self.contents(found)
        return found

    def _in_scopes(self, file: File, scope: int, name: str, wanted: Wanted) -> Values:
        # Where classes are reopened, what a class inherits comes after all that is around it.
        is_lexical = self.language.sees is Names.REOPENED
        innermost = None
        while scope != NONE:
            symbol, owner = file.record.symbols[scope], Value(Is.SYMBOL, file.id, scope)
            found: Values = ()
            if symbol.kind in DATA_KINDS and not self.language.implicit_self:
                pass  # a table's fields are no names
            elif symbol.kind not in CONTAINER_KINDS:
                found = self._in_function(owner, symbol, name, wanted)
            elif is_lexical or symbol.kind == "namespace":
                innermost = innermost or owner
                is_open = traits_of(symbol).is_open
                own = (
                    self.own_member(owner, name) if is_open else self.written_in(file, scope, name)
                )
                if self.language.modules_apart and owner != innermost:
                    own = tuple(value for value in own if not self._is_inside(value, owner))
                found = self.chosen(self.fitting(own, wanted), wanted)
            elif self.language.implicit_self:
                found = self.inherited(owner, name, wanted)
            found = found or self.starred(file, scope, name, wanted)
            if found := found or self._in_outer_namespaces(file, symbol, name, wanted):
                return found
            scope = symbol.parent
        return self.inherited(innermost, name, wanted) if innermost and is_lexical else ()

    def _is_inside(self, value: Value, module: Value) -> bool:
        """Tell a module's own functions and constants from its imports and inner modules."""
        if self.kind(value) in ("", "namespace"):
            return False
        return value._replace(symbol=self.symbol(value).parent) == module

    def _in_function(self, function: Value, symbol: Symbol, name: str, wanted: Wanted) -> Values:
        file = self.files[function.file]
        found = self.fitting(self.written_in(file, function.symbol, name), wanted)
        is_type = wanted.place in (Place.TYPE, Place.BASE)
        if found or is_type or not self.language.implicit_self:
            return self.chosen(found, wanted)
        receivers = self.contents(self.evaluate(file, symbol.owner))
        return unique(value for owner in receivers for value in self.member(owner, name, wanted))

    def _in_outer_namespaces(self, file: File, symbol: Symbol, name: str, wanted: Wanted) -> Values:
        if symbol.kind != "namespace" or not self.language.outer_namespaces:
            return ()
        parent = file.record.symbols[symbol.parent] if symbol.parent != NONE else None
        last = traits_of(parent).key if parent else file.record.package
        return self._outwards(traits_of(symbol).key, last, name, wanted)

    def _outwards(self, namespace: str, last: str, name: str, wanted: Wanted) -> Values:
        """Search a namespace and those around it, up to but without *last*."""
        while len(namespace) > len(last):
            if found := self.member(Value(Is.NAMESPACE, name=namespace), name, wanted):
                return found
            namespace = namespace.rpartition(".")[0]
        return ()

    def _find_at_top(self, file: File, name: str, wanted: Wanted) -> Values:
        language, package = self.language, self.language.folded(file.record.package)
        if name in language.builtins and not package:
            return ()
        found = self.fitting(self.written_in(file, NONE, name), wanted)
        is_own = all(self.traits(value).key == joined(package, name) for value in found)
        if language.sees is not Names.FILES and is_own and (language.overloads or not found):
            found = unique(found + self.fitting(self.names.find(joined(package, name)), wanted))
        if found and (modules := self._modules):
            found = tuple(
                v for v in found if v.file == NONE or modules.sees(file, self.files[v.file])
            )
            if not found:
                return ()
        found = self.chosen(found, wanted)
        if language.outer_namespaces:
            found = found or self._outwards(package, "", name, wanted)
        if language.sees in (Names.GLOBAL, Names.REOPENED):
            found = found or self.in_namespace("", name, wanted)
        if language.headers:
            found = tuple(value for value in found if self._is_in_sight(file, value))
        found = found or self.starred(file, NONE, name, wanted)
        if not found and language.global_functions and wanted.place is Place.CALL:
            found = self.in_namespace("", name, wanted)
            return tuple(value for value in found if self.kind(value) in CALLABLE_KINDS)
        if found or language.sees is Names.FILES or wanted.place is Place.CALL:
            return found
        return self.namespace(package, name) or self.namespace("", name)

    def _is_in_sight(self, file: File, value: Value) -> bool:
        return self.kind(value) not in _IN_HEADERS or value.file in self._imported.get(file)

    def _find_imported(self, file: File) -> frozenset[int]:
        """Return a file with all that it imports, directly or not."""
        seen, pending = {file.id}, [file]
        while pending:
            importer = pending.pop()
            for index in range(len(importer.record.imports)):
                new = set(self.resolver_of(importer).located(importer, index).files) - seen
                seen |= new
                pending += (self.files[other] for other in new)
        return frozenset(seen)

    # Links.

    def _definitions_of(self, declaration: Value) -> Values:
        traits = self.traits(declaration)
        keys = (traits.key, traits.name) if self.language.global_functions else (traits.key,)
        for key in keys:
            found = tuple(
                value
                for value in self.names.find(key)
                if self.kind(value) == self.kind(declaration)
                and self.traits(value).is_static == traits.is_static
                and not self.has_flag(value, Flag.DECLARATION)
            )
            if found:
                return found
        return ()

    def target(self, file: File, values: Values) -> Handle | None:
        if not is_aside(file):
            values = tuple(v for v in values if v.file == NONE or not is_aside(self.files[v.file]))
        if self.language.private_to_file:
            values = tuple(
                v for v in values if v.file == file.id or not self.has_flag(v, Flag.INTERNAL)
            )
        values = self.narrow(values)
        if len(values) == 1 and self.has_flag(values[0], Flag.DECLARATION):
            defined = self._definitions_of(values[0])
            values = defined if len(defined) == 1 else values
        if len(values) == 1 and values[0].kind == Is.SYMBOL and self._may_only_add(file, values[0]):
            return None
        return super().target(file, values)

    def _may_only_add(self, file: File, value: Value) -> bool:
        """Tell whether the main part of a type may only add to one from outside."""
        traits, symbol = self.traits(value), self.symbol(value)
        if self.language.sees is not Names.REOPENED or not traits.is_open:
            return traits.is_extension
        if is_named_after(self.files[value.file], symbol) or symbol.bases:
            return False
        return value.file != file.id and "." not in traits.key
