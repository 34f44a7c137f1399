"""Evaluate a file's expressions. A language subclasses `Resolver` and overrides what differs.

As it stands, this suits a language whose files are modules: a name is a symbol or binding of an
enclosing scope or comes from a star import, and members are inherited from bases.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar

from sphinx_repodoc.linking.catalog import Catalog, File
from sphinx_repodoc.linking.values import UNKNOWN, UNRESOLVED, Is, Located, Target, Value, Values
from sphinx_repodoc.model import (
    CALLABLE_KINDS,
    DATA_KINDS,
    NONE,
    TYPE_KINDS,
    Binding,
    BoundName,
    Detail,
    Flag,
    Import,
    Op,
    Symbol,
    Unnamed,
)

MAX_DEPTH = 40
"""Re-exports, aliases and bases are followed this far; Python's own stack is the reason."""

Names = dict[tuple[int, BoundName, Detail], list[int | Binding]]
"""By scope, name and detail: symbols, as indexes, and bindings."""


class Resolver:
    """Resolves the files of one language."""

    # Files use their package's names with no import, so each link is a dependency too.
    links_are_dependencies: ClassVar[bool] = False

    def __init__(self, catalog: Catalog, resolver_of: Callable[[File], "Resolver"]) -> None:
        self.catalog = catalog
        self.files = catalog.files
        self.resolver_of = resolver_of
        self._located: dict[tuple[int, int], Located] = {}
        self._values: dict[int, list[Values | None]] = {}
        self._names: dict[int, Names] = {}
        self._lineages: dict[tuple[int, int], Values] = {}
        self._searching: set[object] = set()
        self._depth = 0

    # What a language overrides.

    def locate(self, file: File, found: Import) -> Located:
        """Say where an import leads."""
        return UNRESOLVED

    def imported(self, file: File, index: int, part: str) -> Values:
        """Return what an import brings in. What a *part* means is up to the language."""
        return self.located(file, index).values

    def lookup(self, file: File, scope: int, name: str, detail: Detail = None) -> Values:
        """Find a bare name from inside the symbol *scope*."""
        while scope != NONE:
            if values := self.declared(file, scope, name, detail):
                return values
            scope = file.outline.symbols[scope].parent
        return self.top_level(file, name, detail)

    def module_member(self, module: Value, name: str, detail: Detail = None) -> Values:
        """Find a name in a MODULE, NAMESPACE or NATIVE value."""
        return self.top_level(self.files[module.file], name, detail) if module.file != NONE else ()

    def star_member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        """Find a name that a star import of *owner* brings in."""
        return () if owner.kind == Is.EXTERNAL else self.member(owner, name, detail)

    def own_member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        """Find a member of a type, not counting its bases."""
        return self.declared(self.files[owner.file], owner.symbol, name, detail)

    def hides_members(self, base: Value) -> bool:
        """Tell whether a base outside the repository might define any name."""
        return True

    def test_command(self, file: File, cases: Sequence[Symbol]) -> str | None:
        """Return a command, run from the root, for *cases* of a test file; all if it is empty."""
        return None

    def target(self, file: File, values: Values) -> Target | None:
        """Choose the one place that a mention in *file* links to, if there is one."""
        if len(values) > 1:
            values = self.narrow(values)
        if len(values) == 1 and values[0].kind in (Is.SYMBOL, Is.MODULE) and values[0].file != NONE:
            return Target(values[0].file, values[0].symbol)
        return None

    # What it builds on.

    def symbol(self, value: Value | Target) -> Symbol:
        return self.files[value.file].outline.symbols[value.symbol]

    def narrow(self, values: Values) -> Values:
        """Prefer definitions to declarations, and keep the first of a file's overloads."""
        symbols = [value for value in values if value.kind == Is.SYMBOL]
        defined = [value for value in symbols if not self.symbol(value).flags & Flag.DECLARATION]
        first: dict[tuple[int, str], Value] = {}
        for value in defined or symbols:
            first.setdefault((value.file, self.symbol(value).qualname), value)
        return (*first.values(), *(value for value in values if value.kind != Is.SYMBOL))

    def located(self, file: File, index: int) -> Located:
        key = (file.id, index)
        if key not in self._located:
            self._located[key] = UNRESOLVED
            self._located[key] = self.locate(file, file.outline.imports[index])
        return self._located[key]

    def names(self, file: File) -> Names:
        names = self._names.get(file.id)
        if names is None:
            names = self._names[file.id] = {}
            for index, symbol in enumerate(file.outline.symbols):
                names.setdefault((symbol.parent, symbol.name, None), []).append(index)
            for binding in file.outline.bindings:
                names.setdefault((binding.scope, binding.name, binding.detail), []).append(binding)
        return names

    def declared(self, file: File, scope: int, name: BoundName, detail: Detail = None) -> Values:
        """Return the symbols and bindings called *name* directly in *scope*."""
        found = self.names(file).get((scope, name, detail))
        if not found:
            return ()
        values: list[Value] = []
        for item in found:
            if isinstance(item, int):
                values.append(Value(Is.SYMBOL, file.id, item))
            else:
                values += self.evaluate(file, item.value) or (UNKNOWN,)
        return unique(values)

    def top_level(self, file: File, name: str, detail: Detail = None) -> Values:
        """Find a name of the file itself, or else of its star imports."""
        values = self.declared(file, NONE, name, detail)
        if values or (NONE, Unnamed.STAR, None) not in self.names(file):
            return values
        return self.once(
            (Unnamed.STAR, file.id, name, detail),
            lambda: unique(
                value
                for owner in self.declared(file, NONE, Unnamed.STAR)
                for value in self.star_member(owner, name, detail)
            ),
        )

    def once(self, key: object, search: Callable[[], Values]) -> Values:
        """Run *search*, unless it is already under way: imports may form a cycle."""
        if key in self._searching or len(self._searching) > MAX_DEPTH:
            return ()
        self._searching.add(key)
        try:
            return search()
        finally:
            self._searching.discard(key)

    def evaluate(self, file: File, index: int) -> Values:
        """Return what expression *index* of *file* may be."""
        if index == NONE:
            return ()
        memo = self._values.get(file.id)
        if memo is None:
            memo = self._values[file.id] = [None] * len(file.outline.expressions)
        values = memo[index]
        if values is None:
            if self._depth > MAX_DEPTH:
                return ()
            memo[index] = ()
            self._depth += 1
            values = memo[index] = self._compute(file, *file.outline.expressions[index])
            self._depth -= 1
        return values

    def _compute(
        self, file: File, op: int, name: str, base: int, number: int, detail: Detail
    ) -> Values:
        if op == Op.NAME:
            return self.lookup(file, number, name, detail)
        if op == Op.SYMBOL:
            return (Value(Is.SYMBOL, file.id, number),)
        if op == Op.IMPORT:
            return self.imported(file, number, name)
        operands = self.evaluate(file, base)
        if not operands:
            return ()
        if op == Op.OVERLOAD:
            return tuple(value for value in operands if self._accepts(value, number))
        results: list[Value] = []
        for operand in self.contents(operands):
            results += self._apply(op, operand, name, detail) or (UNKNOWN,)
        values = unique(results)
        return () if values == (UNKNOWN,) else values

    def _apply(self, op: int, operand: Value, name: str, detail: Detail) -> Values:
        if op == Op.MEMBER:
            return self.member(operand, name, detail)
        if op == Op.CALL:
            return self.result(operand)
        if operand.kind == Is.SYMBOL and self.symbol(operand).kind in TYPE_KINDS:
            kind = Is.INSTANCE if op == Op.INSTANCE else Is.SUPER
            return (Value(kind, operand.file, operand.symbol),)
        return ()

    def _accepts(self, value: Value, count: int) -> bool:
        arity = self.symbol(value).arity if value.kind == Is.SYMBOL else None
        return arity is None or arity[0] <= count <= arity[1]

    def held(self, value: Value) -> Values:
        """Return what a symbol holds, returns or stands for."""
        file = self.files[value.file]
        return self.resolver_of(file).evaluate(file, self.symbol(value).value)

    def contents(self, values: Values) -> Values:
        """Look through variables, properties and aliases to what they hold."""
        for _ in range(8):
            if not any(map(self._is_holder, values)):
                return values
            values = unique(
                inner
                for value in values
                for inner in (
                    self.held(value) or (UNKNOWN,) if self._is_holder(value) else (value,)
                )
            )
        return (UNKNOWN,)

    def _is_holder(self, value: Value) -> bool:
        if value.kind != Is.SYMBOL:
            return False
        symbol = self.symbol(value)
        return symbol.kind in DATA_KINDS or bool(symbol.flags & (Flag.PROPERTY | Flag.ALIAS))

    def result(self, callee: Value) -> Values:
        """Return what calling *callee* gives."""
        if callee.kind != Is.SYMBOL:
            return ()
        kind = self.symbol(callee).kind
        if kind in TYPE_KINDS:
            return (Value(Is.INSTANCE, callee.file, callee.symbol),)
        return self.held(callee) if kind in CALLABLE_KINDS else ()

    def member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        if owner.kind == Is.EXTERNAL:
            return (Value(Is.EXTERNAL, name=f"{owner.name}.{name}"),) if owner.name else ()
        if owner.kind in (Is.MODULE, Is.NAMESPACE, Is.NATIVE):
            return self.module_member(owner, name, detail)
        if self.symbol(owner).kind in CALLABLE_KINDS:
            return ()
        lineage = self.lineage(Value(Is.SYMBOL, owner.file, owner.symbol))
        for ancestor in lineage[1:] if owner.kind == Is.SUPER else lineage:
            if ancestor.kind == Is.SYMBOL:
                if values := self.own_member(ancestor, name, detail):
                    return values
            elif self.hides_members(ancestor):
                break
        return ()

    def bases(self, owner: Value) -> Values:
        """Return one value for each base of a type; UNKNOWN where it is in doubt."""
        file = self.files[owner.file]
        found = []
        for base in self.symbol(owner).bases:
            values = self.narrow(self.contents(self.evaluate(file, base.value)))
            # In `class Error(Error)` the base is an earlier meaning of the name.
            values = tuple(value for value in values if value != owner)
            certain = len(values) == 1 and values[0].kind in (Is.SYMBOL, Is.EXTERNAL)
            found.append(values[0] if certain else UNKNOWN)
        return tuple(found)

    def lineage(self, owner: Value) -> Values:
        """Return a type and its ancestors, in the order in which members are searched."""
        key = (owner.file, owner.symbol)
        if key not in self._lineages:
            if self._depth > MAX_DEPTH:
                return (owner, UNKNOWN)
            self._lineages[key] = (owner,)
            self._depth += 1
            order = [owner]
            for base in self.bases(owner):
                order += self.lineage(base) if base.kind == Is.SYMBOL else (base,)
            self._depth -= 1
            # A shared ancestor comes after all that derive from it; unknowns are each their own.
            last = {value: place for place, value in enumerate(order)} | {owner: 0}
            self._lineages[key] = tuple(
                value
                for place, value in enumerate(order)
                if last[value] == place or value == UNKNOWN
            )[:200]
        return self._lineages[key]


def unique(values: Iterable[Value]) -> Values:
    return tuple(dict.fromkeys(values))
