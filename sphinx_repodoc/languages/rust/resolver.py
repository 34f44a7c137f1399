"""Resolve the members of Rust's types, whose `impl` blocks may be in any file."""

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar, NamedTuple

from sphinx_repodoc.languages.rust.modules import RustModules, split
from sphinx_repodoc.languages.rust.names import ANY, FIELD, IMPLEMENTS, OWNER, TRAIT, TYPE
from sphinx_repodoc.linking.catalog import File
from sphinx_repodoc.linking.containers import CELL, FUNCTION, MAP, OPTION, POINTER, SEQUENCE
from sphinx_repodoc.linking.resolver import unique
from sphinx_repodoc.linking.typed import giving
from sphinx_repodoc.linking.values import Is, Value, Values
from sphinx_repodoc.model import CALLABLE_KINDS, Symbol

_MAX_DEREFS = 4
# What a derive or a blanket implementation may give any type, so that no `Deref` is followed.
_UNIVERSAL = {"clone", "fmt", "eq", "ne", "cmp", "partial_cmp", "hash", "into", "to_string"}


class _Impls(NamedTuple):
    members: dict[tuple[Value, str], list[Value]]  # by type and name
    traits: dict[Value, list[Value]]  # by type


class RustResolver(RustModules):
    links_are_dependencies = True  # a path reaches any module without a `use`
    container_methods: ClassVar = {
        OPTION: giving("", "unwrap expect unwrap_or unwrap_or_else unwrap_or_default")
        | giving(OPTION, "as_ref as_mut take clone cloned copied ok ok_or ok_or_else map_err"),
        SEQUENCE: giving(SEQUENCE, "iter iter_mut into_iter drain rev skip filter cloned clone")
        | giving(OPTION, "first last last_mut next pop pop_front find"),
        MAP: giving(OPTION, "get get_mut remove") | giving(SEQUENCE, "values values_mut"),
        POINTER: giving(POINTER, "clone") | giving("", "as_ref as_mut"),
        CELL: giving(OPTION, "lock read write") | giving("", "borrow borrow_mut"),
    }

    @cached_property
    def _impls(self) -> _Impls:
        # Filled in place, as the type of an `impl` may itself be some type's member.
        impls = self.__dict__["_impls"] = _Impls({}, {})
        for file in self.crates.files:
            for name, value, scope in file.outline.bindings:
                if name == OWNER:
                    member = Value(Is.SYMBOL, file.id, scope)
                    for owner in self._types(file, value):
                        key = (owner, self.symbol(member).name)
                        impls.members.setdefault(key, []).append(member)
                elif name.startswith(IMPLEMENTS):
                    traits = self._types(file, int(name.removeprefix(IMPLEMENTS)))
                    for owner in self._types(file, value):
                        impls.traits.setdefault(owner, []).extend(traits)
        return impls

    def _types(self, file: File, expression: int) -> list[Value]:
        return [v for v in self.contents(self.evaluate(file, expression)) if v.kind == Is.SYMBOL]

    def member(self, owner: Value, name: str) -> Values:
        if owner.kind == Is.EXTERNAL and owner.name and not name.startswith((FIELD, " ")):
            return (Value(Is.EXTERNAL, name=f"{owner.name}::{split(name)[0]}"),)
        return super().member(owner, name)

    def result(self, callee: Value) -> Values:
        # A variant that is called has already been looked through, to a value of its enum.
        if callee.kind == Is.INSTANCE and not callee.name and self.symbol(callee).kind == "enum":
            return (callee,)
        return super().result(callee)

    def type_member(self, owner: Value, name: str) -> Values:
        if name.startswith(" ") or self.symbol(owner).kind in CALLABLE_KINDS:
            return ()
        kind = Value(Is.SYMBOL, owner.file, owner.symbol)
        if found := self._direct(kind, name):
            return found
        # Both nearly always give the type itself, and mostly come from a derive.
        if name == ("clone" if owner.kind == Is.INSTANCE else "default"):
            return (Value(Is.INSTANCE, owner.file, owner.symbol, FUNCTION),)
        for _ in range(_MAX_DEREFS if owner.kind == Is.INSTANCE and name not in _UNIVERSAL else 0):
            members = self._impls.members
            targets = self.contents(tuple(members.get((kind, "Target"), ())))
            if (kind, "deref") not in members or [t.kind for t in targets] != [Is.SYMBOL]:
                break
            kind = targets[0]
            if found := self._direct(kind, name):
                return found
        return ()

    def _direct(self, kind: Value, name: str) -> Values:
        if FIELD in name:
            return self._field(kind, *name.rsplit(FIELD, 1))
        bare, mark = split(name)
        if found := self._written_in(kind, bare, mark):
            return found
        members = [m for m in self._impls.members.get((kind, bare), ()) if self._is_a(m, mark)]
        inherent = [m for m in members if (m.symbol, TRAIT) not in self.names(self.files[m.file])]
        if members:
            return tuple(inherent or members)
        traits = (*self._impls.traits.get(kind, ()), kind)
        return unique(
            member
            for trait in traits
            if self.symbol(trait).kind == "interface"
            for ancestor in self.lineage(trait)
            if ancestor.kind == Is.SYMBOL
            for member in self._written_in(ancestor, bare, mark)
        )

    def _written_in(self, kind: Value, name: str, mark: str) -> Values:
        """Return an enum's variant or a trait's member."""
        found = self.symbols_in(self.files[kind.file], kind.symbol, name)
        return tuple(v for v in found if self.symbol(v).kind != "field" and self._is_a(v, mark))

    def _is_a(self, member: Value, mark: str) -> bool:
        return mark in (ANY, "", TYPE) and self._fits(member, mark)

    def _field(self, kind: Value, variant: str, name: str) -> Values:
        file = self.files[kind.file]
        owners: Values = (kind,)
        if self.symbol(kind).kind == "enum":
            owners = self.symbols_in(file, kind.symbol, variant)[:1]
        for owner in owners:
            fields = self.symbols_in(file, owner.symbol, name)
            fields = tuple(value for value in fields if self.symbol(value).kind == "field")
            return fields or self.bound(file, owner.symbol, FIELD + name)
        return ()

    def test_command(self, file: File, cases: Sequence[Symbol]) -> str | None:
        return self.crates.test_command(file, cases)
