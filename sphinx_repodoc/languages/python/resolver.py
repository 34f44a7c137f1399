"""Resolve Python's imports and names."""

import sys
from collections.abc import Iterable, Sequence

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.c.words import LANGUAGE_NAMES as C_LANGUAGES
from sphinx_repodoc.languages.python.facts import HOSTS, Listed
from sphinx_repodoc.languages.python.modules import Modules
from sphinx_repodoc.languages.python.overrides import overridden
from sphinx_repodoc.languages.python.runners import Runners
from sphinx_repodoc.linking.native import NativeModules
from sphinx_repodoc.linking.overrides import methods_of_derived_types
from sphinx_repodoc.linking.paths import locate_path
from sphinx_repodoc.linking.resolver import Resolver, ResolverOf
from sphinx_repodoc.linking.stars import Stars
from sphinx_repodoc.linking.values import UNKNOWN, UNRESOLVED, Is, Located, Value, Values
from sphinx_repodoc.model import NONE, Detail, Form, Import, Op, Symbol, Unnamed

# Bases that add no ordinary member.
_EMPTY_BASES = {"object", "abc.ABC", "typing.Generic", "typing.Protocol"}


class PythonResolver(Resolver):
    def __init__(self, catalog: Catalog, resolver_of: ResolverOf) -> None:
        super().__init__(catalog, resolver_of)
        self._modules = Modules(catalog)
        self._native = NativeModules(catalog, resolver_of, C_LANGUAGES)
        self._stars = Stars(self, ("python",))
        self._runners = Runners(self)

    def locate(self, file: File, found: Import) -> Located:
        if found.form is Form.GUESS:
            return locate_path(self.catalog, file, found.text)
        name = found.text.lstrip(".")
        parts = name.split(".") if name else []
        dots = len(found.text) - len(name)
        if dots:
            top, taken = self._modules.relative(file, dots), 0
        else:
            top, taken = self._modules.absolute(file, parts) or (None, 0)
        module = self._modules.below(top, parts[taken:]) if top else None
        if module:
            return Located("repository", self._files_behind(module, found.names), (module,))
        is_standard = not dots and parts[0] in sys.stdlib_module_names
        if not is_standard and (top or len(parts) == 1) and (native := self._native.module(name)):
            return Located("repository", self._native.files(native[0]), native)
        if top or dots:
            return UNRESOLVED
        external = (Value(Is.EXTERNAL, name=name),)
        return Located("standard" if is_standard else "third-party", (), external)

    def _files_behind(self, module: Value, names: Sequence[str]) -> tuple[int, ...]:
        """`from pkg import a` depends on pkg/a.py if that exists, and otherwise on pkg itself."""
        files = [] if names else [module.file]
        for name in names:
            child = self._child(module, name)
            if child and child[0].kind == Is.NATIVE:
                files += self._native.files(child[0])
            else:
                files.append(child[0].file if child else module.file)
        return tuple(file for file in dict.fromkeys(files) if file != NONE)

    def _child(self, package: Value, name: str) -> Values:
        if package.name not in self.catalog.folders:
            return ()
        child = self._modules.below(package, [name])
        return (child,) if child else self._native.module(name)

    def imported(self, file: File, index: int, part: str) -> Values:
        located = self.located(file, index)
        if not part or part == file.record.imports[index].text:
            return located.values
        if located.origin in ("standard", "third-party"):
            return (Value(Is.EXTERNAL, name=part),)
        top = self._modules.absolute(file, file.record.imports[index].text.split("."))
        return (top[0],) if top and top[1] == 1 else (UNKNOWN,)

    def lookup(self, file: File, scope: int, name: str, detail: Detail = None) -> Values:
        if values := self.top_level(file, name):
            return values
        return (Value(Is.EXTERNAL, name=name),) if name == "object" else ()

    def module_member(self, module: Value, name: str, detail: Detail = None) -> Values:
        if module.kind == Is.NATIVE:
            return self._native.member(module, name)
        values: Values = ()
        if module.file != NONE:
            file = self.files[module.file]
            # A stub describes an extension module, whose code is the better target.
            if file.name.endswith(".pyi") and (native := self._native.module(_last(module.name))):
                values = self._native.member(native[0], name)
            values = values or self.top_level(file, name)
        # While `from . import a` in __init__.py is being resolved, `a` is not yet known there.
        if not values or values == (UNKNOWN,):
            return self._child(module, name) or values
        return values

    def _compute(
        self, file: File, op: int, name: str, base: int, number: int, detail: Detail
    ) -> Values:
        values = super()._compute(file, op, name, base, number, detail)
        if op == Op.CALL and len(values) == 1 and values[0].kind == Is.INSTANCE:
            return self._same_as_receiver(file, base, values[0]) or values
        return values

    def _same_as_receiver(self, file: File, callee: int, result: Value) -> Values:
        """An inherited method that returns `self` or `cls()` gives the subclass, not its own."""
        op, _, owner, _, _ = file.record.expressions[callee]
        methods = self.evaluate(file, callee)
        if op != Op.MEMBER or methods[0].kind != Is.SYMBOL:
            return ()
        method = self.symbol(methods[0])
        if method.kind != "method" or method.value == NONE:
            return ()
        expressions = self.files[methods[0].file].record.expressions
        root = expressions[method.value]
        while root[2] != NONE:
            root = expressions[root[2]]
        if root[0] != Op.SYMBOL or root[3] != method.parent:
            return ()
        lineage = self.lineage(Value(Is.SYMBOL, methods[0].file, method.parent))
        if Value(Is.SYMBOL, result.file, result.symbol) not in lineage:
            return ()
        return tuple(
            Value(Is.INSTANCE, receiver.file, receiver.symbol)
            if receiver.symbol != NONE
            else UNKNOWN
            for receiver in self.contents(self.evaluate(file, owner))
        )

    def member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        if owner.symbol != NONE and self.files[owner.file].entry.language not in HOSTS:
            return self._native.attribute(owner, name)
        return super().member(owner, name)

    def star_owners(self, file: File, name: str) -> Values:
        return self._stars.owners(file, name)

    def star_member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        if owner.kind == Is.NATIVE:
            return self._native.member(owner, name)
        if owner.kind != Is.MODULE or owner.file == NONE:
            return ()
        file = self.files[owner.file]
        named = file.record.named
        if named(NONE, name, Listed.IN_ALL):
            return self.module_member(owner, name)
        is_computed = named(NONE, Unnamed.STAR, Listed.IN_ALL)
        is_listed = named(NONE, "__all__") and not is_computed
        return () if is_listed or name.startswith("_") else self.top_level(file, name)

    def hides_members(self, base: Value) -> bool:
        return base.name not in _EMPTY_BASES

    def overrides(self, file: File) -> Iterable[tuple[Value, Values]]:
        return ((method, overridden(self, method)) for method in methods_of_derived_types(file))

    def test_command(self, file: File, cases: Sequence[Symbol]) -> str | None:
        return self._runners.command(file, cases)


def _last(path: str) -> str:
    return path.rpartition("/")[2]
