"""A `.pyi` file only declares. Names are evaluated by its types, and link to what implements it."""

import re

from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.python.modules import Modules
from sphinx_repodoc.languages.python.reader import PythonReader
from sphinx_repodoc.linking.native import NativeModules, is_module
from sphinx_repodoc.linking.resolver import Resolver, unique
from sphinx_repodoc.linking.values import Is, Value, Values
from sphinx_repodoc.model import NONE, Flag, Use
from sphinx_repodoc.syntax.scopes import Scope

SUFFIX = ".pyi"


class StubReader(PythonReader):
    def finish(self) -> None:
        super().finish()
        data = self.file.data
        starts = [0, *(match.end() for match in re.finditer(rb"\n", data)), len(data)]
        for index, symbol in enumerate(self.draft.symbols):
            self.draft.add_flags(index, Flag.DECLARATION | Flag.STUB)
            name = symbol.name.encode()
            start = _word_in(data, name, *starts[symbol.line - 1 : symbol.line + 1])
            if start >= 0:
                span, scope = (start, start + len(name)), Scope("block", None, symbol.parent)
                self.draft.mention_span(span, self.draft.symbol_value(index), scope, Use.DECLARE)


def _word_in(data: bytes, word: bytes, start: int, end: int) -> int:
    words = re.compile(rb"[\w\x80-\xff]+").finditer(data, start, min(end, start + 2000))
    return next((match.start() for match in words if match[0] == word), -1)


class Stubs:
    def __init__(self, resolver: Resolver, modules: Modules, native: NativeModules) -> None:
        self._resolver = resolver
        self._catalog = catalog = resolver.catalog
        self._modules = modules
        self._native = native
        self._described = catalog.memo(self._find_described)
        self._implementations = catalog.memo(self._find_implementation, lambda _: ())

    def only_declared(self, module: Value, name: str) -> Values:
        """Find what a module makes as it runs, in the stub beside it."""
        if module.file == NONE or self.is_stub(module):
            return ()
        path = self._catalog.files[module.file].path
        stub = self._catalog.by_path.get(path.rpartition(".")[0] + SUFFIX)
        return self._resolver.top_level(stub, name) if stub else ()

    def native_member(self, module: Value, name: str) -> Values:
        """Find what the stub of an extension module leaves out, or merely imports.

        Generated stubs often import it from the package, which imports it from them.
        """
        if not self.is_stub(module):
            return ()
        stub = self._catalog.files[module.file]
        if any(isinstance(item, int) for item in stub.record.named(NONE, name)):
            return ()
        code = self.described(stub)
        return self._native.member(code[0], name) if code and is_module(code[0]) else ()

    def described(self, stub: File) -> Values:
        """Return the module that a stub describes, if the repository has its code."""
        return self._described.get(stub)

    def _find_described(self, stub: File) -> Values:
        path = f"/{stub.path}".removesuffix(SUFFIX).removesuffix("/__init__")[1:]
        # The folder `pkg-stubs` describes the package `pkg`.
        above, is_apart, below = f"{path}/".partition("-stubs/")
        module = self._modules.at(path)
        if is_apart:
            parts = [above.rpartition("/")[2], *filter(None, below.split("/"))]
            top, taken = self._modules.absolute(stub, parts) or (None, 0)
            module = top and self._modules.below(top, parts[taken:])
            path = f"{above}/{below}".rstrip("/")
        if module and module.file != NONE and not self.is_stub(module):
            return (module,)
        return self._native.module("", path.split("/"))

    def is_stub(self, value: Value) -> bool:
        return value.file != NONE and self._catalog.files[value.file].name.endswith(SUFFIX)

    def implementation(self, declared: Value) -> Values:
        """Return what implements a stub's symbol. Nothing, where that is not in the repository."""
        return self._implementations.get(declared)

    def _find_implementation(self, declared: Value) -> Values:
        resolver, symbol = self._resolver, self._resolver.symbol(declared)
        if symbol.parent == NONE:
            owners = self.described(self._catalog.files[declared.file])
        else:
            owners = resolver.contents(self.implementation(declared._replace(symbol=symbol.parent)))
        found = [value for owner in owners for value in self._member(owner, symbol.name)]
        # The code may in turn take the name from a module that has a stub.
        return unique(
            inner
            for value in resolver.narrow(tuple(found))
            for inner in (self.implementation(value) if self.declares(value) else (value,))
            if inner.symbol != NONE or (inner.kind == Is.NATIVE and inner.containers)
        )

    def declares(self, value: Value) -> bool:
        return value.kind == Is.SYMBOL and self.is_stub(value)

    def _member(self, owner: Value, name: str) -> Values:
        if owner.kind == Is.MODULE:
            return self._resolver.top_level(self._catalog.files[owner.file], name)
        found = self._resolver.member(owner, name)
        # PyO3 has only `__new__`, which stubs often describe as `__init__`.
        if not found and name == "__init__" and owner.kind == Is.NATIVE:
            return self._native.own_member(owner.name, "__new__")
        return found

    def undeclared(self, owner: Value, name: str) -> Values:
        """Return a member that the native class behind a stub's class has itself."""
        classes = (one for one in self.implementation(owner) if one.kind == Is.NATIVE)
        return unique(value for one in classes for value in self._native.own_member(one.name, name))
