"""Resolve the members of Rust's types, whose `impl` blocks may be in any file."""

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple

from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.rust.facts import Field, Member
from sphinx_repodoc.languages.rust.modules import RustModules
from sphinx_repodoc.linking.resolver import unique
from sphinx_repodoc.linking.typed import giving
from sphinx_repodoc.linking.values import Is, Value, Values
from sphinx_repodoc.model import CALLABLE_KINDS, Container, Detail, Space, Symbol

_MAX_DEREFS = 4
# What a derive or a blanket implementation may give any type, so that no `Deref` is followed.
_UNIVERSAL = {"clone", "fmt", "eq", "ne", "cmp", "partial_cmp", "hash", "into", "to_string"}


class _Impls(NamedTuple):
    members: dict[tuple[Value, str], list[Value]]  # by type and name
    traits: dict[Value, list[Value]]  # by type


class RustResolver(RustModules):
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

    @cached_property
    def _impls(self) -> _Impls:
        # Filled in place, as the type of an `impl` may itself be some type's member.
        impls = self.__dict__["_impls"] = _Impls({}, {})
        for file in self.crates.files:
            for index, symbol in enumerate(file.record.symbols):
                for owner in self._types(file, symbol.owner):
                    member = Value(Is.SYMBOL, file.id, index)
                    impls.members.setdefault((owner, symbol.name), []).append(member)
            for written in file.record.implementations:
                traits = self._types(file, written.interface)
                for owner in self._types(file, written.type):
                    impls.traits.setdefault(owner, []).extend(traits)
        return impls

    def _types(self, file: File, expression: int) -> list[Value]:
        return [v for v in self.contents(self.evaluate(file, expression)) if v.kind == Is.SYMBOL]

    def member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        if owner.kind == Is.EXTERNAL and owner.name and not isinstance(detail, Field):
            return (Value(Is.EXTERNAL, name=f"{owner.name}::{name}"),)
        return super().member(owner, name, detail)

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
        if found := self._direct(kind, name, detail):
            return found
        # Both nearly always give the type itself, and mostly come from a derive.
        if detail is None and name == ("clone" if owner.kind == Is.INSTANCE else "default"):
            return (Value(Is.INSTANCE, owner.file, owner.symbol).put_in(Container.FUNCTION),)
        is_universal = detail is None and name in _UNIVERSAL
        for _ in range(_MAX_DEREFS if owner.kind == Is.INSTANCE and not is_universal else 0):
            members = self._impls.members
            targets = self.contents(tuple(members.get((kind, "Handle"), ())))
            if (kind, "deref") not in members or [t.kind for t in targets] != [Is.SYMBOL]:
                break
            kind = targets[0]
            if found := self._direct(kind, name, detail):
                return found
        return ()

    def _direct(self, kind: Value, name: str, detail: Detail) -> Values:
        if isinstance(detail, Field):
            return self._field(kind, detail.variant, name)
        if found := self._written_in(kind, name, detail):
            return found
        members = [m for m in self._impls.members.get((kind, name), ()) if self._is_a(m, detail)]
        inherent = [m for m in members if self.symbol(m).detail is Member.INHERENT]
        if members:
            return tuple(inherent or members)
        traits = (*self._impls.traits.get(kind, ()), kind)
        return unique(
            member
            for trait in traits
            if self.symbol(trait).kind == "interface"
            for ancestor in self.lineage(trait)
            if ancestor.kind == Is.SYMBOL
            for member in self._written_in(ancestor, name, detail)
        )

    def _written_in(self, kind: Value, name: str, detail: Detail) -> Values:
        """Return an enum's variant or a trait's member."""
        found = self.symbols_in(self.files[kind.file], kind.symbol, name)
        return tuple(v for v in found if self.symbol(v).kind != "field" and self._is_a(v, detail))

    def _is_a(self, member: Value, detail: Detail) -> bool:
        return detail in (Space.ANY, None, Space.TYPE) and self._fits(member, detail)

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

    def test_command(self, file: File, cases: Sequence[Symbol]) -> str | None:
        return self.crates.test_command(file, cases)
