"""Resolve Cython's names. What it shares with Python is left to Python's resolver."""

from collections.abc import Iterable

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.cython.externs import Externs
from sphinx_repodoc.languages.cython.facts import Brought, Extern, Level
from sphinx_repodoc.languages.cython.modules import Modules
from sphinx_repodoc.languages.python.facts import HOSTS, Asker
from sphinx_repodoc.languages.python.method_order import method_order
from sphinx_repodoc.languages.python.overrides import overridden
from sphinx_repodoc.linking.generics import GenericResolver
from sphinx_repodoc.linking.overrides import methods_of_derived_types
from sphinx_repodoc.linking.paths import located_at
from sphinx_repodoc.linking.resolver import Resolver, ResolverOf, unique
from sphinx_repodoc.linking.values import UNKNOWN, UNRESOLVED, Handle, Is, Located, Value, Values
from sphinx_repodoc.model import DATA_KINDS, NONE, Container, Detail, Flag, Import, Op, Unnamed
from sphinx_repodoc.paths import join

# The packages of declarations that come with Cython.
_STANDARD = ("cython", "cpython", "libc", "libcpp", "posix", "openmp")


class CythonResolver(GenericResolver):
    # A module uses its .pxd, and the C files behind a header, without naming them.
    links_are_dependencies = True

    def __init__(self, catalog: Catalog, resolver_of: ResolverOf) -> None:
        super().__init__(catalog, resolver_of)
        self._modules = Modules(catalog)
        self._externs = Externs(catalog, resolver_of)
        self._in_module = catalog.memo(self._find_in_module, lambda *_: ())

    @property
    def _python(self) -> Resolver:
        return self.resolver_of("python")

    def evaluate(self, file: File, index: int) -> Values:
        owner = self.resolver_of(file)
        return super().evaluate(file, index) if owner is self else owner.evaluate(file, index)

    # Imports.

    def locate(self, file: File, found: Import) -> Located:
        if found.detail is Brought.HEADER:
            return self._externs.header(file, found.text)
        if found.detail is Brought.INCLUDE:
            included = self._modules.included(file, found.text)
            return located_at(included) if included else UNRESOLVED
        if found.detail is not Brought.CIMPORT:
            return self._python.locate(file, found)
        if module := self._modules.find(file, found.text, found.names):
            behind = [self._child(module, name) or module for name in found.names] or [module]
            files = dict.fromkeys(one.file for one in behind if one.file != NONE)
            return Located("repository", tuple(files), (module,)) if files else UNRESOLVED
        top = found.text.partition(".")[0]
        # The build may generate a .pxd inside one of our packages.
        if not top or self._python.locate(file, Import(top, 0)).origin == "repository":
            return UNRESOLVED
        external = (Value(Is.EXTERNAL, name=found.text),)
        return Located("standard" if top in _STANDARD else "third-party", (), external)

    def _child(self, package: Value, name: str) -> Value | None:
        child = self._modules.at(join(package.name, name))
        return child if child and child.file != NONE else None

    def imported(self, file: File, index: int, part: str) -> Values:
        found = file.record.imports[index]
        if found.detail is None:
            return self._python.imported(file, index, part)
        values = self.located(file, index).values
        if not part or part == found.text or values == (UNKNOWN,):
            return values
        # `cimport a.b` binds `a`.
        if values[0].kind == Is.EXTERNAL:
            return (Value(Is.EXTERNAL, name=part),)
        top = "/".join(values[0].name.split("/")[: -found.text.count(".")])
        return (self._modules.at(top) or UNKNOWN,)

    # Names.

    def lookup(self, file: File, scope: int, name: str, detail: Detail = None) -> Values:
        if values := self.top_level(file, name):
            return values
        # An included file has the names of those that include it, where they agree.
        answers = {self.top_level(host, name) for host in self._modules.hosts(file)}
        if len(answers) == 1 and (values := answers.pop()):
            return values
        return (Value(Is.EXTERNAL, name=name),) if name == "object" else ()

    def top_level(self, file: File, name: str, detail: Detail = None) -> Values:
        return self._seen(self._in_module.get(file, name), detail)

    def _find_in_module(self, file: File, name: str) -> Values:
        parts = self._modules.parts(file)
        values = [value for part in parts for value in self.declared(part, NONE, name)]
        if not values:
            stars = (star for part in parts for star in self.declared(part, NONE, Unnamed.STAR))
            values = [value for star in stars for value in self.star_member(star, name)]
        return self._strongest(unique(values))

    def _strongest(self, values: Values) -> Values:
        """Keep one of the several things that say the same name."""
        if len(values) < 2:
            return values
        # A module may be both imported and cimported.
        if all(value.kind == Is.MODULE and value.name == values[0].name for value in values):
            return (next((value for value in values if value.file != NONE), values[0]),)
        symbols = {value: self.symbol(value) for value in values if value.kind == Is.SYMBOL}
        # To assign to a declared variable defines nothing.
        weaker = {v for v, s in symbols.items() if s.kind in DATA_KINDS and s.detail is None}
        if weaker == symbols.keys():
            weaker = set()
        announced = {v for v, s in symbols.items() if s.flags & Flag.DECLARATION}
        if symbols.keys() - weaker - announced:
            weaker |= announced
        elif len(kept := [v for v in symbols if v not in weaker]) > 1:
            # `struct Node` may come before the same with its fields.
            longer = [v for v in kept if symbols[v].end_line > symbols[v].line]
            weaker |= {v for v in kept if longer and symbols[v].is_forward and v not in longer}
        return tuple(value for value in values if value not in weaker)

    def _seen(self, values: Values, asker: Detail) -> Values:
        return tuple(filter(self._is_for_python, values)) if asker is Asker.PYTHON else values

    def _is_for_python(self, value: Value) -> bool:
        detail = self.symbol(value).detail if value.kind == Is.SYMBOL else None
        return (detail.level if isinstance(detail, Extern) else detail) is not Level.C

    def _is_ours(self, module: Value) -> bool:
        return module.kind == Is.MODULE and module.file != NONE and self._is_cython(module)

    def _is_cython(self, value: Value) -> bool:
        return self.files[value.file].entry.language == "cython"

    def module_member(self, module: Value, name: str, detail: Detail = None) -> Values:
        if module.kind != Is.MODULE:
            return self._python.module_member(module, name)
        declaring = module if self._is_ours(module) else self._modules.at(module.name)
        values: Values = ()
        if declaring and declaring.file != NONE:
            values = self.top_level(self.files[declaring.file], name)
        if values and values != (UNKNOWN,):
            return values
        if child := self._child(module, name):
            return (child,)
        inner = self._modules.at(join(module.name, name))
        return self._python.module_member(module, name) or ((inner,) if inner else values)

    def star_member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        if self._is_ours(owner) and ".pxd" in self.files[owner.file].name:
            file = self.files[owner.file]
            is_declared = file.record.named(NONE, name) or file.record.named(NONE, Unnamed.STAR)
            return self.top_level(file, name) if is_declared else ()
        return self._python.star_member(owner, name)

    # Members.

    def member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        if owner.symbol != NONE and self.files[owner.file].entry.language not in HOSTS:
            return self._python.member(owner, name)
        return super().member(owner, name)

    def own_member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        """An extension type has its fields in the .pxd, and its methods in the .pyx."""
        file, symbol = self.files[owner.file], self.symbol(owner)
        found = list(self.declared(file, owner.symbol, name))
        if symbol.parent == NONE and symbol.kind == "class":
            hosts = self._modules.hosts(file)
            for part in self._modules.parts(hosts[0] if len(hosts) == 1 else file):
                for other in part.record.named(NONE, symbol.name) if part is not file else ():
                    if isinstance(other, int):
                        found += self.declared(part, other, name)
        return self._seen(self._strongest(unique(found)), detail)

    def result(self, callee: Value) -> Values:
        return self._python.result(callee)

    def _find_lineage(self, owner: Value) -> Values:
        return method_order(self, owner)

    def hides_members(self, base: Value) -> bool:
        return self._python.hides_members(base)

    def _apply(self, op: int, operand: Value, name: str, detail: Detail) -> Values:
        if op != Op.TAKE_OUT:
            return super()._apply(op, operand, name, detail)
        # A struct has no items, so this is a pointer to some or an array of them.
        is_bare = operand.kind == Is.INSTANCE and not operand.containers
        if is_bare and self.symbol(operand).kind in ("struct", "union"):
            return (operand,) if detail == (Container.POINTER,) else ()
        return super()._apply(op, operand, name, detail)

    def overrides(self, file: File) -> Iterable[tuple[Value, Values]]:
        for method in methods_of_derived_types(file):
            if not self.symbol(method).flags & Flag.DECLARATION:
                yield method, overridden(self, method)

    # Links.

    def target(self, file: File, values: Values) -> Handle | None:
        if not any(map(self._is_cython, (value for value in values if value.file != NONE))):
            return self._python.target(file, values)
        if all(v.kind == Is.SYMBOL and self.symbol(v).flags & Flag.DECLARATION for v in values):
            # Of C++'s overloads, none is known to be meant.
            places = {self._definition(value) for value in values}
            return places.pop() if len(places) == 1 else None
        return super().target(file, values)

    def _definition(self, value: Value) -> Handle:
        """Return what a declaration declares, or else itself."""
        file, symbol = self.files[value.file], self.symbol(value)
        own = Handle(value.file, value.symbol)
        if isinstance(symbol.detail, Extern):
            return self._externs.definition(file, symbol) or own
        if symbol.parent == NONE:
            found = self.top_level(file, symbol.name)
        else:
            found = self.own_member(Value(Is.SYMBOL, value.file, symbol.parent), symbol.name)
        return (super().target(file, found) if found and value not in found else None) or own
