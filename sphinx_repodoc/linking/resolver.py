"""Evaluate a file's expressions. A language subclasses `Resolver` and overrides what differs.

As it stands, this suits a language whose files are modules: a name is a symbol or binding of an
enclosing scope or comes from a star import, and members are inherited from bases.

What a resolver reads decides which files the next build links again. So it reads nothing while it
is made, remembers answers only in a `Catalog.memo`, and keeps what it learns from many files in a
table of the index.
"""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import ClassVar

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.index.reads import MAX_DEPTH
from sphinx_repodoc.linking.values import UNKNOWN, UNRESOLVED, Handle, Is, Located, Value, Values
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

MAX_NAMESAKES = 300
"""A name with more meanings than this in one scope gets no link, as each use would try them all."""

MAX_ANCESTORS = 200

ResolverOf = Callable[[File | str], "Resolver"]
"""Gives the resolver of a file, or of a language by its name."""


class Resolver:
    """Resolves the files of one language."""

    # Files use their package's names with no import, so each link is a dependency too.
    links_are_dependencies: ClassVar[bool] = False

    def __init__(self, catalog: Catalog, resolver_of: ResolverOf) -> None:
        self.catalog = catalog
        self.files = catalog.files
        self.resolver_of = resolver_of
        self._trace = catalog.index.trace
        self._located = catalog.memo(self._locate, lambda *_: UNRESOLVED)
        self._values = catalog.memo(self._value_of, lambda *_: ())
        self._starred = catalog.memo(self._through_stars, lambda *_: ())
        self._lineages = catalog.memo(self._find_lineage, lambda owner: (owner, UNKNOWN))
        self._linking: File | None = None
        self._own_reads: set[int] = set()
        self._own_values: dict[int, Values] = {}
        self._own_cut: set[int] = set()
        self._own_depth = 0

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
            scope = file.record.symbols[scope].parent
        return self.top_level(file, name, detail)

    def module_member(self, module: Value, name: str, detail: Detail = None) -> Values:
        """Find a name in a MODULE, NAMESPACE or NATIVE value."""
        return self.top_level(self.files[module.file], name, detail) if module.file != NONE else ()

    def is_exported(self, owner: Value, name: str) -> bool:
        """Tell whether a module lets other files have *name*."""
        return True

    def star_member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        """Find a name that a star import of *owner* brings in."""
        return () if owner.kind == Is.EXTERNAL else self.member(owner, name, detail)

    def star_owners(self, file: File, name: str) -> Values:
        """Return what the file imports with a star. What cannot have *name* may be left out."""
        return self.declared(file, NONE, Unnamed.STAR)

    def own_member(self, owner: Value, name: str, detail: Detail = None) -> Values:
        """Find a member of a type, not counting its bases."""
        return self.declared(self.files[owner.file], owner.symbol, name, detail)

    def named(
        self, file: File, scope: int, name: BoundName, detail: Detail
    ) -> Sequence[int | Binding]:
        """Return the symbols, as indexes, and the bindings that a name in *scope* can reach."""
        return file.record.named(scope, name, detail)

    def hides_members(self, base: Value) -> bool:
        """Tell whether a base outside the repository might define any name."""
        return True

    def overrides(self, file: File) -> Iterable[tuple[Value, Values]]:
        """Pair a file's methods with the nearest that they override or implement.

        A type may be paired with the interfaces that it implements without naming them as bases.
        """
        return ()

    def cases(self, file: File) -> list[Symbol]:
        """Return a file's test cases."""
        return [symbol for symbol in file.record.symbols if symbol.flags & Flag.TEST]

    def test_command(self, file: File, cases: Sequence[Symbol]) -> str | None:
        """Return a command, run from the root, for *cases* of a test file; all if it is empty."""
        return None

    def unmangled(self, name: str) -> Values:
        """Return the functions of this language that a shared library would have under *name*."""
        return ()

    def bound_files(self, targets: Iterable[Target]) -> set[str]:
        """Return the paths of the *targets* that are reached through bindings to native code."""
        return set()

    def meant(self, file: File, index: int) -> Values:
        """Return what a mention may stand for, which may be less than its expression's values."""
        return self.evaluate(file, index)

    def target(self, file: File, values: Values) -> Handle | None:
        """Choose the one place that a mention in *file* links to, if there is one."""
        if len(values) > 1:
            values = self.narrow(values)
        if len(values) == 1 and values[0].kind in (Is.SYMBOL, Is.MODULE) and values[0].file != NONE:
            return Handle(values[0].file, values[0].symbol)
        return None

    # What it builds on.

    def symbol(self, value: Value | Handle) -> Symbol:
        return self.files[value.file].record.symbols[value.symbol]

    def narrow(self, values: Values) -> Values:
        """Prefer definitions to declarations, and keep the first of a file's overloads."""
        symbols = [value for value in values if value.kind == Is.SYMBOL]
        defined = [value for value in symbols if not self.symbol(value).flags & Flag.DECLARATION]
        first: dict[tuple[int, str], Value] = {}
        for value in defined or symbols:
            first.setdefault((value.file, self.symbol(value).qualname), value)
        return (*first.values(), *(value for value in values if value.kind != Is.SYMBOL))

    def located(self, file: File, index: int) -> Located:
        return self._located.get(file, index)

    def _locate(self, file: File, index: int) -> Located:
        return self.locate(file, file.record.imports[index])

    def declared(self, file: File, scope: int, name: BoundName, detail: Detail = None) -> Values:
        """Return the symbols and bindings called *name* directly in *scope*."""
        found = self.named(file, scope, name, detail)
        if not found:
            return ()
        if len(found) > MAX_NAMESAKES:
            return (UNKNOWN,)
        values: list[Value] = []
        cuts = self._trace.cuts
        for item in found:
            if isinstance(item, int):
                values.append(Value(Is.SYMBOL, file.id, item))
            else:
                values += self.evaluate(file, item.value) or (UNKNOWN,)
                if self._trace.cuts != cuts:
                    return (UNKNOWN,)
        return unique(values)

    def top_level(self, file: File, name: str, detail: Detail = None) -> Values:
        """Find a name of the file itself, or else of its star imports."""
        values = self.declared(file, NONE, name, detail)
        if values or not self.named(file, NONE, Unnamed.STAR, None):
            return values
        return self._starred.get(file, name, detail)

    def _through_stars(self, file: File, name: str, detail: Detail) -> Values:
        values: list[Value] = []
        cuts = self._trace.cuts
        for owner in self.star_owners(file, name):
            values += self.star_member(owner, name, detail)
            if self._trace.cuts != cuts:
                return (UNKNOWN,)
        return unique(values)

    @contextlib.contextmanager
    def linking(self, file: File) -> Iterator[None]:
        """Say that one piece of work is about to evaluate all of a file's expressions.

        No other file will ask for most of them, so they are spared the cost of the shared memo.
        """
        self._linking, self._own_reads = file, self._trace.reads
        try:
            yield
        finally:
            self._linking, self._own_values, self._own_depth = None, {}, 0
            self._own_cut = set()

    def evaluate(self, file: File, index: int) -> Values:
        """Return what expression *index* of *file* may be.

        That is nothing if any part of the search was cut off at `MAX_DEPTH`, since the part that
        was not seen may hold a rival or hide what was found.
        """
        if index == NONE:
            return ()
        trace = self._trace
        if file is not self._linking or trace.reads is not self._own_reads:
            return self._values.get(file, index)
        values = self._own_values.get(index)
        if values is None:
            if self._own_depth >= MAX_DEPTH:
                trace.cuts += 1
                return ()
            self._own_values[index], cuts = (), trace.cuts
            self._own_depth += 1
            values = self._own_values[index] = self._value_of(file, index)
            self._own_depth -= 1
            if trace.cuts != cuts:
                self._own_cut.add(index)
        elif not values and index in self._own_cut:
            trace.cuts += 1
        return values

    def _value_of(self, file: File, index: int) -> Values:
        cuts = self._trace.cuts
        op, name, base, number, detail = file.record.expressions[index]
        values = self._compute(file, op, name, base, number, detail)
        return values if self._trace.cuts == cuts else ()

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
        is_type = operand.kind == Is.SYMBOL and self.symbol(operand).kind in TYPE_KINDS
        if is_type and op in (Op.INSTANCE, Op.SUPER):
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

    def member_of(self, owner: Value, name: str, detail: Detail = None) -> Values:
        """Find a member of any value. `member` knows nothing of containers and type arguments."""
        return self.member(owner, name, detail)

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
            certain = len(values) == 1 and values[0].kind in (Is.SYMBOL, Is.NATIVE, Is.EXTERNAL)
            found.append(values[0] if certain else UNKNOWN)
        return tuple(found)

    def lineage(self, owner: Value) -> Values:
        """Return a type and its ancestors, in the order in which members are searched."""
        return self._lineages.get(owner)

    def _find_lineage(self, owner: Value) -> Values:
        order = [owner]
        for base in self.bases(owner):
            order += self.lineage(base) if base.kind == Is.SYMBOL else (base,)
        # A shared ancestor comes after all that derive from it; unknowns are each their own.
        last = {value: place for place, value in enumerate(order)} | {owner: 0}
        kept = (v for place, v in enumerate(order) if last[v] == place or v == UNKNOWN)
        return tuple(kept)[:MAX_ANCESTORS]


def unique(values: Iterable[Value]) -> Values:
    found = tuple(values)
    return tuple(dict.fromkeys(found)) if len(found) > 1 else found
