"""Evaluate the C family's expressions, and lead each declaration to its definition.

Overloads are told apart by their number of arguments alone. Templates are not instantiated.
"""

import re
from collections.abc import Callable, Sequence

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages.c.facts import POINTED_TO
from sphinx_repodoc.languages.c.lookup import GLOBAL, Lookup
from sphinx_repodoc.languages.c.runners import gtest_command
from sphinx_repodoc.linking.resolver import ResolverOf, unique
from sphinx_repodoc.linking.values import UNKNOWN, Handle, Is, Value, Values
from sphinx_repodoc.model import (
    CALLABLE_KINDS,
    NONE,
    TYPE_KINDS,
    WITHOUT_BASE,
    Container,
    Detail,
    Flag,
    Op,
    Symbol,
)

_TELLS_APART = re.compile(r"\bconst\b|\w+::|\btemplate\b.*>|\brequires\b.*")

# The methods of the standard library's containers: what each opens, and what its result is in.
_UNWRAPPERS: dict[str, tuple[Container, tuple[Container, ...]]] = {
    **dict.fromkeys(("get", "lock"), (Container.POINTER, (Container.POINTER,))),
    "value": (Container.POINTER, ()),
    **dict.fromkeys(("at", "front", "back"), (Container.SEQUENCE, ())),
}


class CResolver(Lookup):
    def __init__(self, catalog: Catalog, resolver_of: ResolverOf) -> None:
        super().__init__(catalog, resolver_of)
        self._candidates: dict[Value, Values] = {}
        self._definitions: dict[str, dict[str, list[Value]]] = {}

    def test_command(self, file: File, cases: Sequence[Symbol]) -> str | None:
        return gtest_command(self.catalog, file, cases)

    # Expressions.

    def _compute(
        self, file: File, op: int, name: str, base: int, number: int, detail: Detail
    ) -> Values:
        if op in WITHOUT_BASE:
            if op == Op.ROOT:
                return (GLOBAL,)
            return super()._compute(file, op, name, base, number, detail)
        operands = self.evaluate(file, base)
        if op == Op.OVERLOAD:
            return self._overloads(file, base, operands, number)
        if op == Op.CALL:
            return self._unwrapped(file, base) or self._results(file, operands)
        if op == Op.MEMBER:
            return self._members(file, operands, name) if name in self.index.names else ()
        instances = self._instances(file, operands)
        if isinstance(detail, Container):
            return (*(value.put_in(detail) for value in instances), *self.evaluate(file, number))
        if isinstance(detail, tuple):
            return self._inside(file, instances, detail)
        return instances

    def _overloads(self, file: File, base: int, operands: Values, count: int) -> Values:
        op, name, _, _, _ = file.record.expressions[base]
        if op == Op.NAME and (macros := self.macros(file, name)):
            called = tuple(
                macro for macro in macros if macro == UNKNOWN or self.symbol(macro).arity
            )
            # A function of the same name may be what another configuration has.
            operands = unique((*called, *operands))
        return tuple(value for value in operands if self._accepts(value, count))

    def _instances(self, file: File, values: Values) -> Values:
        """Return the objects that variables hold, or that types describe."""
        found = [
            value if value.kind == Is.INSTANCE else self.definition(file, value)
            for value in self.contents(self._without_tag_aliases(values))
            if value.kind == Is.INSTANCE or self.is_type(value)
        ]
        return unique(value._replace(kind=Is.INSTANCE) for value in found)

    def _without_tag_aliases(self, values: Values) -> Values:
        """`typedef struct a a;` adds nothing to the struct."""
        if len(values) < 2:
            return values
        tags = {
            self.symbol(v).qualname for v in values if self.is_type(v) and not self._is_holder(v)
        }
        return tuple(
            value
            for value in values
            if not (self._is_holder(value) and self.symbol(value).qualname in tags)
        )

    def _members(self, file: File, owners: Values, name: str) -> Values:
        found: list[Value] = []
        for owner in self.scopes(file, self._without_tag_aliases(owners)) if owners else ():
            if owner.kind == Is.NAMESPACE:
                found += self._of_kind(self.in_namespace(file, owner.name, name), False)
            elif self.is_type(owner):
                found += self.member(owner, name) or (UNKNOWN,)
            else:
                found.append(UNKNOWN)
        values = unique(found)
        return () if values == (UNKNOWN,) else values

    def _inside(self, file: File, instances: Values, containers: tuple[object, ...]) -> Values:
        if inner := _taken_out(instances, containers):
            return inner
        if containers != POINTED_TO:
            return self._results(file, self._members(file, instances, "operator[]"))
        pointers = self._results(file, self._members(file, instances, "operator->"))
        return _taken_out(pointers, POINTED_TO)

    def _results(self, file: File, callees: Values) -> Values:
        results = set()
        for callee in callees:
            if self.is_type(callee):
                results.add(self._instances(file, (callee,)))
            elif callee.kind == Is.SYMBOL and self.symbol(callee).kind in CALLABLE_KINDS:
                results.add(self.held(callee))
            else:
                return ()
        if len(results) > 1:
            results = {self._completed(file, values) for values in results}
        return results.pop() if len(results) == 1 else ()

    def _completed(self, file: File, instances: Values) -> Values:
        types = (self.definition(file, Value(Is.SYMBOL, v.file, v.symbol)) for v in instances)
        return unique(
            Value(Is.INSTANCE, found.file, found.symbol, value.name, value.containers)
            for found, value in zip(types, instances, strict=True)
        )

    def _unwrapped(self, file: File, callee: int) -> Values:
        expressions = file.record.expressions
        op, _, member, _, _ = expressions[callee]
        if op != Op.OVERLOAD:
            return ()
        op, name, holder, _, _ = expressions[member]
        if op != Op.MEMBER or name not in _UNWRAPPERS:
            return ()
        wrapper, kept = _UNWRAPPERS[name]
        instances = self._instances(file, self.evaluate(file, holder))
        return tuple(value.taken_out(*kept) for value in instances if value.outermost is wrapper)

    # Declarations and definitions.

    def target(self, file: File, values: Values) -> Handle | None:
        if values[0].kind == Is.MODULE:
            return Handle(values[0].file, NONE)
        if any(value.kind != Is.SYMBOL for value in values):
            return None
        values = unique(self.definition(file, v) for v in self._without_tag_aliases(values))
        if len(values) > 1:
            if file.entry.language != "c" and self._are_overloads(values):
                return None
            values = self.narrow(values)
        return Handle(values[0].file, values[0].symbol) if len(values) == 1 else None

    def _are_overloads(self, values: Values) -> bool:
        """Tell different functions from one that several branches of an `#if` define."""
        parameters = self.index.parameters
        if len({parameters.get(value[1:3]) for value in values}) > 1:
            return True
        # Those types are kept without `const` and namespaces, which may be all that differs.
        bodies = (self.symbol(value) for value in values if value[1:3] in parameters)
        spellings = {
            tuple(_TELLS_APART.findall(symbol.signature))
            for symbol in bodies
            if symbol.kind == "method" or not symbol.flags & Flag.DECLARATION
        }
        return len(spellings) > 1

    def definition(self, file: File, value: Value) -> Value:
        if value.kind != Is.SYMBOL or not self.symbol(value).flags & Flag.DECLARATION:
            return value
        if value not in self._candidates:
            self._candidates[value] = ()
            self._candidates[value] = self._definitions_of(value)
        found = self._candidates[value]
        if len(found) < 2:
            return found[0] if found else value
        # One for each platform or program: only being close by tells them apart.
        declared_in = self.files[value.file]
        tests: tuple[Callable[[File], bool], ...] = (
            lambda other: other is file,
            lambda other: self.index.sees(file.id, other.id),
            lambda other: other.folder == file.folder,
            lambda other: other.folder == declared_in.folder and _stem(other) == _stem(declared_in),
        )
        for is_close in tests:
            if close := [other for other in found if is_close(self.files[other.file])]:
                return close[0] if len(close) == 1 else value
        return value

    def _definitions_of(self, declaration: Value) -> Values:
        symbol, sees = self.symbol(declaration), self.index.sees
        is_type = symbol.kind in TYPE_KINDS
        found = [
            other
            for other in self._named(symbol.name).get(self._full_name(declaration), ())
            if self.is_type(other) == is_type
            and (self.symbol(other).kind in CALLABLE_KINDS) == (symbol.kind in CALLABLE_KINDS)
            and self._may_link(declaration, other)
        ]
        if symbol.kind in CALLABLE_KINDS:
            found = self._same_overload(declaration, found)
        related = [
            v for v in found if sees(v.file, declaration.file) or sees(declaration.file, v.file)
        ]
        # A forward declaration says nothing of where its type is, and a source file keeps its own.
        if is_type and not related:
            found = [value for value in found if _is_header(self.files[value.file])]
        # With no header between them, C and C++ files are not taken for one program.
        language = self.files[declaration.file].entry.language
        if not related and self.files[declaration.file].name.endswith(".c"):
            found = [value for value in found if self.files[value.file].entry.language == language]
        return self.narrow(tuple(related or found))

    def _may_link(self, declaration: Value, other: Value) -> bool:
        if declaration.file == other.file:
            return True
        sees, symbol = self.index.sees, self.symbol(declaration)
        if symbol.flags & Flag.INTERNAL:
            return sees(declaration.file, other.file) or sees(other.file, declaration.file)
        if self.symbol(other).flags & Flag.INTERNAL:
            return False
        owner = self.owner(other)
        if owner and owner.kind == Is.SYMBOL and symbol.parent != NONE:
            return owner.file == declaration.file
        return symbol.kind != "method" or sees(other.file, declaration.file)

    def _same_overload(self, declaration: Value, found: list[Value]) -> list[Value]:
        parameters, file = self.index.parameters, self.files[declaration.file]
        wanted = parameters.get(declaration[1:3])
        same = [value for value in found if parameters.get(value[1:3]) == wanted]
        if file.entry.language == "c":
            return [
                v for v in found if v in same or self.files[v.file].entry.language == "c"
            ] or same
        if same:
            return same
        # The types may be spelled differently, which matters only among overloads.
        symbol = self.symbol(declaration)
        rivals = [s for s in file.record.symbols if s.qualname == symbol.qualname]
        most = symbol.arity[1] if symbol.arity else 0
        if sum(bool(s.arity and s.arity[1] == most) for s in rivals) > 1:
            return []
        return [
            value
            for value in found
            if (self.symbol(value).arity or (0, 0))[1] == most
            and self.index.sees(value.file, file.id)
            and (symbol.kind == "method" or not self._is_declared_elsewhere(value, declaration))
        ]

    def _is_declared_elsewhere(self, definition: Value, declaration: Value) -> bool:
        namespace, _, name = self._full_name(declaration).rpartition("::")
        parameters = self.index.parameters
        return any(
            isinstance(item, int)
            and (file, item) != definition[1:3]
            and self.files[file].record.symbols[item].flags & Flag.DECLARATION
            and parameters.get((file, item)) == parameters.get(definition[1:3])
            for file, item in self.index.in_namespace.get((namespace, name), ())
        )

    def _named(self, name: str) -> dict[str, list[Value]]:
        """Return the definitions with one last name, by their full name."""
        if name not in self._definitions:
            named: dict[str, list[Value]] = {}
            self._definitions[name] = named
            for value in self.index.definitions.get(name, ()):
                named.setdefault(self._full_name(value), []).append(value)
        return self._definitions[name]

    def _full_name(self, value: Value) -> str:
        """After `using namespace a`, a definition of `B::f` is one of `a::B::f`."""
        symbol, owner = self.symbol(value), self.owner(value)
        if owner is None:
            return symbol.qualname
        outer = owner.name if owner.kind == Is.NAMESPACE else self.symbol(owner).qualname
        return f"{outer}::{symbol.name}" if outer else symbol.name


def _taken_out(values: Values, containers: tuple[object, ...]) -> Values:
    return tuple(value.taken_out() for value in values if value.outermost in containers)


def _stem(file: File) -> str:
    return file.name.partition(".")[0]


def _is_header(file: File) -> bool:
    return "h" in file.name.rpartition(".")[2].lower()
