"""Resolve Python's imports and names."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.languages.c.words import LANGUAGE_NAMES as C_LANGUAGES
from sphinx_repodoc.languages.python.facts import Asker, Fixture, Listed
from sphinx_repodoc.languages.python.fixtures import find_fixture
from sphinx_repodoc.languages.python.libraries import FFI, LOADERS, CffiModules
from sphinx_repodoc.languages.python.method_order import method_order
from sphinx_repodoc.languages.python.modules import Modules
from sphinx_repodoc.languages.python.overrides import overridden
from sphinx_repodoc.languages.python.runners import Runners
from sphinx_repodoc.languages.python.standard import ALWAYS, STANDARD
from sphinx_repodoc.languages.python.stubs import SUFFIX, Stubs
from sphinx_repodoc.linking.f2py import FORTRAN
from sphinx_repodoc.linking.generics import GenericResolver, giving
from sphinx_repodoc.linking.native import SHARED_LIBRARY, NativeModules, instance_of, is_module
from sphinx_repodoc.linking.overrides import methods_of_derived_types
from sphinx_repodoc.linking.paths import locate_path
from sphinx_repodoc.linking.resolver import MAX_NAMESAKES, ResolverOf
from sphinx_repodoc.linking.stars import Stars
from sphinx_repodoc.linking.values import UNKNOWN, UNRESOLVED, Handle, Is, Located, Value, Values
from sphinx_repodoc.model import (
    NONE,
    Binding,
    BoundName,
    Container,
    Detail,
    Flag,
    Form,
    Import,
    Op,
    Symbol,
    Unnamed,
)

# Bases that add no ordinary member.
_EMPTY_BASES = {"object", "abc.ABC", "typing.Generic", "typing.Protocol"}
_NATIVE_LANGUAGES = (*C_LANGUAGES, "rust")
_BOUND_LANGUAGES = {*_NATIVE_LANGUAGES, *FORTRAN}
_CFFI_MODULE = Value(Is.NATIVE, name="cffi")


class PythonResolver(GenericResolver):
    container_methods: ClassVar = {
        # A generator that is used with `with` has been made a context manager.
        Container.SEQUENCE: giving("pop popleft __enter__") | giving("copy", Container.SEQUENCE),
        Container.MAP: giving("get pop setdefault")
        | giving("copy", Container.MAP)
        | giving("values", Container.SEQUENCE)
        | giving("items", Container.SEQUENCE, Container.PAIR),
    }

    def __init__(self, catalog: Catalog, resolver_of: ResolverOf) -> None:
        super().__init__(catalog, resolver_of)
        self._modules = Modules(catalog)
        self._native = NativeModules(catalog, resolver_of, _NATIVE_LANGUAGES)
        self._stubs = Stubs(self, self._modules, self._native)
        self._cffi = CffiModules(catalog)
        self._stars = Stars(self, ("python",))
        self._runners = Runners(self, self._modules.projects)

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
        is_standard = not dots and parts[0] in ALWAYS
        # An extension module comes before a mere folder of its name.
        if not is_standard and (not module or module.file == NONE):
            package = None if top is None or top is module else top.name
            native = self._native.module(package, parts[taken:] if package is not None else parts)
            module = native[0] if native else module
        if module:
            return Located("repository", self._files_behind(module, found.names), (module,))
        if "lib" in found.names and parts and self._cffi.has(parts[-1]):
            return Located("unresolved", (), (_CFFI_MODULE,))
        if top or dots:
            return UNRESOLVED
        external = (Value(Is.EXTERNAL, name=name),)
        return Located("standard" if parts[0] in STANDARD else "third-party", (), external)

    def _files_behind(self, module: Value, names: Sequence[str]) -> tuple[int, ...]:
        """`from pkg import a` depends on pkg/a.py if that exists, and otherwise on pkg itself."""
        modules = [(self._child(module, name) or (module,))[0] for name in names] or [module]
        files = (file for one in dict.fromkeys(modules) for file in self._files_of(one))
        return tuple(file for file in dict.fromkeys(files) if file != NONE)

    def _files_of(self, module: Value) -> Sequence[int]:
        if module.kind == Is.NATIVE:
            return self._native.files(module)
        code = self._stubs.described(self.files[module.file]) if self._stubs.is_stub(module) else ()
        return (module.file, *(file for one in code for file in self._files_of(one)))

    def _child(self, package: Value, name: str) -> Values:
        if package.kind == Is.NATIVE:
            return tuple(filter(is_module, self._native.member(package, name)))
        if package.name not in self.catalog.folders:
            return ()
        child = self._modules.below(package, [name])
        if child and child.file != NONE:
            return (child,)
        return self._native.module(package.name, [name]) or ((child,) if child else ())

    def imported(self, file: File, index: int, part: str) -> Values:
        located = self.located(file, index)
        if not part or part == file.record.imports[index].text:
            return located.values
        if located.origin in ("standard", "third-party"):
            return (Value(Is.EXTERNAL, name=part),)
        top = self._modules.absolute(file, file.record.imports[index].text.split("."))
        if top is None:
            return self._native.module(None, [part]) or (UNKNOWN,)
        if top[1] == 1:
            return (top[0],)
        outermost = self._modules.absolute(file, [part])
        return (outermost[0],) if outermost else (UNKNOWN,)

    def named(
        self, file: File, scope: int, name: BoundName, detail: Detail
    ) -> Sequence[int | Binding]:
        found = file.record.named(scope, name, detail)
        if not found or not isinstance(found[0], int) or len(found) > MAX_NAMESAKES:
            return found
        symbols = file.record.symbols
        return [x for x in found if not (isinstance(x, int) and symbols[x].flags & Flag.HIDDEN)]

    def narrow(self, values: Values) -> Values:
        """Of two definitions, as under `if` and `else`, either may be the one that runs."""
        symbols = [value for value in values if value.kind == Is.SYMBOL]
        defined = [value for value in symbols if not self.symbol(value).flags & Flag.DECLARATION]
        others = (value for value in values if value.kind != Is.SYMBOL)
        return (*defined, *others) if defined else super().narrow(values)

    def lookup(self, file: File, scope: int, name: str, detail: Detail = None) -> Values:
        if isinstance(detail, Fixture):
            return find_fixture(self, file, scope, name, detail)
        if values := self.top_level(file, name):
            return values
        return (Value(Is.EXTERNAL, name=name),) if name == "object" else ()

    def module_member(self, module: Value, name: str, detail: Detail = None) -> Values:
        if module.kind == Is.NATIVE:
            if module == _CFFI_MODULE:
                return (SHARED_LIBRARY,) if name == "lib" else ()
            return self._native.member(module, name)
        if values := self._stubs.native_member(module, name):
            return values
        values = self.top_level(self.files[module.file], name) if module.file != NONE else ()
        # While `from . import a` in __init__.py is being resolved, `a` is not yet known there.
        if not values or values == (UNKNOWN,):
            return self._child(module, name) or values or self._stubs.only_declared(module, name)
        return values

    def _compute(
        self, file: File, op: int, name: str, base: int, number: int, detail: Detail
    ) -> Values:
        values = super()._compute(file, op, name, base, number, detail)
        if (
            op == Op.CALL
            and len(values) == 1
            and values[0].kind == Is.INSTANCE
            and not values[0].containers
        ):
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
            Value(Is.INSTANCE, receiver.file, receiver.symbol, given=receiver.given)
            if receiver.symbol != NONE and receiver.kind != Is.VARIABLE and not receiver.containers
            else UNKNOWN
            for receiver in self.contents(self.evaluate(file, owner))
        )

    def member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        if detail is Asker.OWN_CLASS:
            return (
                self.own_member(owner, name)
                if owner.kind == Is.INSTANCE or owner.kind == Is.SYMBOL
                else ()
            )
        values = super().member(owner, name)
        if values or owner.kind not in (Is.SYMBOL, Is.INSTANCE, Is.SUPER):
            return values
        for base in self.lineage(Value(Is.SYMBOL, owner.file, owner.symbol))[1:]:
            if base.kind != Is.SYMBOL and self.hides_members(base):
                return self._native.member(base, name) if base.kind == Is.NATIVE else ()
        return ()

    def own_member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        file = self.files[owner.file]
        if _is_cython(file):
            return self.resolver_of(file).own_member(owner, name, Asker.PYTHON)
        values = self.declared(file, owner.symbol, name)
        if values or not file.name.endswith(SUFFIX):
            return values
        return self._stubs.undeclared(owner, name)

    def _apply(self, op: int, operand: Value, name: str, detail: Detail) -> Values:
        if op == Op.INSTANCE and operand.kind == Is.NATIVE:
            return instance_of(operand)
        if op == Op.INSTANCE and operand.kind == Is.EXTERNAL and operand.name in LOADERS:
            return (SHARED_LIBRARY,)
        if op == Op.INSTANCE and operand.kind == Is.SYMBOL and self._is_variable(operand):
            return (Value(Is.VARIABLE, operand.file, operand.symbol),)
        if (
            op == Op.TAKE_OUT
            and name
            and (operand.kind == Is.SHAPE or operand.outermost is Container.PAIR)
        ):
            return self.member_of(operand, name)
        return super()._apply(op, operand, name, detail)

    def _is_variable(self, value: Value) -> bool:
        return bool(self.symbol(value).flags & Flag.TYPE_VARIABLE)

    def _is_holder(self, value: Value) -> bool:
        return super()._is_holder(value) and not self._is_variable(value)

    def result(self, callee: Value) -> Values:
        if callee.kind == Is.NATIVE:
            return self._native.result(callee)
        if callee.kind == Is.EXTERNAL:
            # An `FFI` stands for its class, of which only the methods matter.
            return (SHARED_LIBRARY,) if callee.name in LOADERS else (callee,) * (callee.name in FFI)
        return super().result(callee)

    def target(self, file: File, values: Values) -> Handle | None:
        if len(values) > 1:
            values = self.narrow(values)
        if len(values) == 1 and self._stubs.declares(values[0]):
            code = self._stubs.implementation(values[0])
            values = code if len(code) == 1 and code[0].symbol != NONE else values
        if values and all(value.kind == Is.NATIVE for value in values):
            places = {Handle(value.file, value.symbol) for value in values}
            return places.pop() if len(places) == 1 and values[0].file != NONE else None
        return super().target(file, values)

    def bound_files(self, targets: Iterable[Target]) -> set[str]:
        paths = {path for path, anchor in targets if anchor and not path.endswith((".py", SUFFIX))}
        return {p for p in paths if self.catalog.by_path[p].entry.language in _BOUND_LANGUAGES}

    def top_level(self, file: File, name: str, detail: Detail = None) -> Values:
        if _is_cython(file):
            return self.resolver_of(file).top_level(file, name, Asker.PYTHON)
        return super().top_level(file, name, detail)

    def bases(self, owner: Value) -> Values:
        file = self.files[owner.file]
        return self.resolver_of(file).bases(owner) if _is_cython(file) else super().bases(owner)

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
        if is_listed or name.startswith("_"):
            return ()
        return self._stubs.native_member(owner, name) or self.top_level(file, name)

    def _find_lineage(self, owner: Value) -> Values:
        return method_order(self, owner)

    def hides_members(self, base: Value) -> bool:
        return base.name not in _EMPTY_BASES

    def overrides(self, file: File) -> Iterable[tuple[Value, Values]]:
        return ((method, overridden(self, method)) for method in methods_of_derived_types(file))

    def cases(self, file: File) -> list[Symbol]:
        return self._runners.cases(file)

    def test_command(self, file: File, cases: Sequence[Symbol]) -> str | None:
        return self._runners.command(file, cases)


def _is_cython(file: File) -> bool:
    return file.entry.language == "cython"
