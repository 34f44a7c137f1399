"""Resolve Rust's paths, and the members of its types, whose `impl` blocks may be in any file."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.rust.crates import Crates
from sphinx_repodoc.languages.rust.facts import Field, Member
from sphinx_repodoc.languages.rust.impls import Impls
from sphinx_repodoc.languages.rust.macro_scopes import MacroScopes
from sphinx_repodoc.languages.rust.modules import Modules
from sphinx_repodoc.languages.rust.overrides import implemented
from sphinx_repodoc.languages.rust.runners import Runners
from sphinx_repodoc.languages.rust.uses import Uses
from sphinx_repodoc.linking.generics import giving, passing
from sphinx_repodoc.linking.resolver import ResolverOf, unique
from sphinx_repodoc.linking.typed import TypedResolver
from sphinx_repodoc.linking.values import UNKNOWN, Is, Located, Value, Values
from sphinx_repodoc.model import CALLABLE_KINDS, Container, Detail, Op, Space, Symbol

_MAX_DEREFS = 4
# What a derive or a blanket implementation may give any type, so that no `Deref` is followed.
_UNIVERSAL = {"clone", "fmt", "eq", "ne", "cmp", "partial_cmp", "hash", "into", "to_string"}


class _PathResolver(TypedResolver):
    """Knows no `impl` block, so it can say which type each of them belongs to."""

    def __init__(self, catalog: Catalog, crates: Crates, macros: MacroScopes) -> None:
        # No name leads out of Rust.
        super().__init__(catalog, lambda _: self)
        self._modules = Modules(self, crates, macros)
        self._uses = Uses(self, crates)

    def located(self, file: File, index: int) -> Located:
        return self._uses.located(file, index)

    def lookup(self, file: File, scope: int, name: str, detail: Detail = None) -> Values:
        return self._modules.lookup(file, scope, name, detail)

    def module_member(self, module: Value, name: str, detail: Detail = None) -> Values:
        return self._modules.member(module, name, detail)

    def _compute(
        self, file: File, op: int, name: str, base: int, number: int, detail: Detail
    ) -> Values:
        if op == Op.ROOT:
            return (Value(Is.NAMESPACE, file.id),)
        return super()._compute(file, op, name, base, number, detail)

    def member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        if owner.kind == Is.EXTERNAL and owner.name and not isinstance(detail, Field):
            return (Value(Is.EXTERNAL, name=f"{owner.name}::{name}"),)
        return super().member(owner, name, detail)

    def type_member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        is_callable = self.symbol(owner).kind in CALLABLE_KINDS
        return () if is_callable else self._written_in(owner, name, detail)

    def _written_in(self, kind: Value, name: str, detail: Detail) -> Values:
        """Return an enum's variant or a trait's member."""
        found = self.symbols_in(self.files[kind.file], kind.symbol, name)
        return tuple(v for v in found if self.symbol(v).kind != "field" and self._is_a(v, detail))

    def _is_a(self, member: Value, detail: Detail) -> bool:
        return detail in (Space.ANY, None, Space.TYPE) and self._modules.fits(member, detail)


class RustResolver(_PathResolver):
    links_are_dependencies = True  # a path reaches any module without a `use`
    container_methods: ClassVar = {
        Container.OPTION: giving("unwrap expect unwrap_or unwrap_or_else unwrap_or_default")
        | giving(
            "as_ref as_mut take clone cloned copied ok ok_or ok_or_else map_err", Container.OPTION
        ),
        Container.SEQUENCE: giving(
            "iter iter_mut into_iter drain rev skip filter cloned clone", Container.SEQUENCE
        )
        | giving("first last last_mut next pop pop_front find", Container.OPTION),
        Container.MAP: giving("get get_mut remove", Container.OPTION)
        | giving("values values_mut", Container.SEQUENCE),
        Container.POINTER: giving("clone", Container.POINTER) | giving("as_ref as_mut"),
        Container.CELL: giving("lock read write", Container.OPTION) | giving("borrow borrow_mut"),
    }

    container_callbacks: ClassVar = {
        Container.OPTION: passing("map and_then filter is_some_and is_ok_and inspect"),
        Container.SEQUENCE: passing(
            "map for_each filter filter_map flat_map find find_map position any all retain "
            "take_while skip_while sort_by_key max_by_key min_by_key"
        )
        | passing("sort_by max_by min_by", 0, 1),
    }

    def __init__(self, catalog: Catalog, resolver_of: ResolverOf) -> None:
        crates = Crates(catalog)
        macros = MacroScopes(catalog, crates)
        super().__init__(catalog, crates, macros)
        self._impls = Impls(_PathResolver(catalog, crates, macros), crates)
        self._runners = Runners(catalog, crates)
        self._direct = catalog.memo(self._find_direct, lambda *_: ())

    def result(self, callee: Value) -> Values:
        # A variant that is called has already been looked through, to a value of its enum.
        if (
            callee.kind == Is.INSTANCE
            and not callee.containers
            and self.symbol(callee).kind == "enum"
        ):
            return (callee,)
        return super().result(callee)

    def type_member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        if self.symbol(owner).kind in CALLABLE_KINDS:
            return ()
        kind = Value(Is.SYMBOL, owner.file, owner.symbol)
        if found := self._direct.get(kind, name, detail):
            return found
        # Both nearly always give the type itself, and mostly come from a derive.
        if detail is None and name == ("clone" if owner.kind == Is.INSTANCE else "default"):
            return (Value(Is.INSTANCE, owner.file, owner.symbol).put_in(Container.FUNCTION),)
        is_universal = detail is None and name in _UNIVERSAL
        for _ in range(_MAX_DEREFS if owner.kind == Is.INSTANCE and not is_universal else 0):
            if not self._impls.members(kind, "deref"):
                break
            targets = self.contents(self._impls.members(kind, "Target"))
            if [target.kind for target in targets] != [Is.SYMBOL]:
                break
            kind = targets[0]
            if found := self._direct.get(kind, name, detail):
                return found
        return ()

    def _find_direct(self, kind: Value, name: str, detail: Detail) -> Values:
        if isinstance(detail, Field):
            return self._field(kind, detail.variant, name)
        if found := self._written_in(kind, name, detail):
            return found
        attached = self._impls.members(kind, name)
        if attached == (UNKNOWN,):
            return attached
        members = [member for member in attached if self._is_a(member, detail)]
        inherent = [m for m in members if self.symbol(m).detail is Member.INHERENT]
        if members:
            return tuple(inherent or members)
        traits = (*self._impls.traits(kind), kind)
        return unique(
            member
            for trait in traits
            if self.symbol(trait).kind == "interface"
            for ancestor in self.lineage(trait)
            if ancestor.kind == Is.SYMBOL
            for member in self._written_in(ancestor, name, detail)
        )

    def _field(self, kind: Value, variant: str, name: str) -> Values:
        file = self.files[kind.file]
        owners: Values = (kind,)
        if self.symbol(kind).kind == "enum":
            owners = self.symbols_in(file, kind.symbol, variant)[:1]
        for owner in owners:
            fields = self.symbols_in(file, owner.symbol, name)
            fields = tuple(value for value in fields if self.symbol(value).kind == "field")
            return fields or self.bound(file, owner.symbol, name, Field())
        return ()

    def overrides(self, file: File) -> Iterable[tuple[Value, Values]]:
        return implemented(self, self._impls, file)

    def test_command(self, file: File, cases: Sequence[Symbol]) -> str | None:
        return self._runners.command(file, cases)
