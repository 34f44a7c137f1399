"""Resolve Python's imports and names."""

import sys
from collections.abc import Callable, Sequence
from functools import cached_property

from sphinx_repodoc.languages.python.modules import Modules
from sphinx_repodoc.languages.python.runners import Runners
from sphinx_repodoc.linking.catalog import Catalog, File
from sphinx_repodoc.linking.native import NativeModules
from sphinx_repodoc.linking.resolver import Resolver
from sphinx_repodoc.linking.values import UNKNOWN, UNRESOLVED, Is, Located, Value, Values
from sphinx_repodoc.model import NONE, Import, Symbol

# Bases that add no ordinary member.
_EMPTY_BASES = {"object", "abc.ABC", "typing.Generic", "typing.Protocol"}


class PythonResolver(Resolver):
    def __init__(self, catalog: Catalog, resolver_of: Callable[[File], Resolver]) -> None:
        super().__init__(catalog, resolver_of)
        self._modules = Modules(catalog)
        self._native = NativeModules(catalog, resolver_of)

    @cached_property
    def _runners(self) -> Runners:
        return Runners(self)

    def locate(self, file: File, found: Import) -> Located:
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
        files: list[int] = []
        for name in names or ("*",):
            child = self._child(module, name) if name != "*" else ()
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
        if not part or part == file.outline.imports[index].text:
            return located.values
        if located.origin in ("standard", "third-party"):
            return (Value(Is.EXTERNAL, name=part),)
        top = self._modules.absolute(file, file.outline.imports[index].text.split("."))
        return (top[0],) if top and top[1] == 1 else (UNKNOWN,)

    def lookup(self, file: File, scope: int, name: str) -> Values:
        if values := self.top_level(file, name):
            return values
        return (Value(Is.EXTERNAL, name=name),) if name == "object" else ()

    def module_member(self, module: Value, name: str) -> Values:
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

    def member(self, owner: Value, name: str) -> Values:
        if owner.symbol != NONE and self.resolver_of(self.files[owner.file]) is not self:
            return self._native.attribute(owner, name)
        return super().member(owner, name)

    def star_member(self, owner: Value, name: str) -> Values:
        if owner.kind == Is.NATIVE:
            return self._native.member(owner, name)
        if owner.kind != Is.MODULE or owner.file == NONE:
            return ()
        file = self.files[owner.file]
        names = self.names(file)
        if (NONE, f"__all__.{name}") in names:
            return self.module_member(owner, name)
        is_listed = (NONE, "__all__") in names and (NONE, "__all__.*") not in names
        return () if is_listed or name.startswith("_") else self.top_level(file, name)

    def hides_members(self, base: Value) -> bool:
        return base.name not in _EMPTY_BASES

    def test_command(self, file: File, cases: Sequence[Symbol]) -> str | None:
        return self._runners.command(file, cases)


def _last(path: str) -> str:
    return path.rpartition("/")[2]
