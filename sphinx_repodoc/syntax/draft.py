"""The outline of one file while it is being read. Every part of a reader adds to it."""

from array import array
from collections.abc import Callable, Iterable
from itertools import chain, islice
from typing import Any

from tree_sitter import Node

from sphinx_repodoc.colours import INDEX
from sphinx_repodoc.model import (
    CALLABLE_KINDS,
    NONE,
    TYPE_KINDS,
    WITHOUT_BASE,
    Binding,
    Container,
    Declares,
    Detail,
    Export,
    Expression,
    Flag,
    Implementation,
    Import,
    Mention,
    Note,
    Op,
    Outline,
    Symbol,
    parameter_name,
)
from sphinx_repodoc.syntax.comments import Purpose
from sphinx_repodoc.syntax.nodes import end_line_of, line_of
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Later, Scope
from sphinx_repodoc.syntax.tokens import flatten

DEFINITION_COLOURS = {
    **dict.fromkeys(TYPE_KINDS, INDEX["nc"]),
    **dict.fromkeys(CALLABLE_KINDS, INDEX["nf"]),
}
_MAX_ITEMS = 24


class Draft:
    """Has the fields of an `Outline`, with places as byte offsets."""

    def __init__(self, file: ParsedFile, separator: str = ".") -> None:
        self._file = file
        self.separator = separator  # between the parts of a qualified name
        self.package = ""
        self.entry_line = 0
        self.runner = ""
        self.symbols: list[Symbol] = []
        self.imports: list[Import] = []
        self.bindings: list[Binding] = []
        self.implementations: list[Implementation] = []
        self.exports: list[Export] = []
        self.expressions: list[Expression] = []
        self.conditions: dict[Scope, str] = {}  # under which the walk is now, in each scope
        self.spans = file.colours.copy()
        self._interned: dict[Expression, int] = {}
        self._mentions: dict[int, Mention] = {}
        self._put_off: list[Callable[[], object]] = []

    # Symbols.

    def define(
        self,
        name_node: Node,
        node: Node,
        kind: str,
        scope: Scope,
        *,
        value: Later | None = None,
        **facts: Any,
    ) -> int:
        """Add the symbol that *node* spans and return its index. *facts* are `Symbol` fields."""
        index = len(self.symbols)
        name = facts.setdefault("name", self._file.text(name_node))
        parent = facts.setdefault("parent", scope.symbol)
        facts.setdefault("qualname", self.qualified(parent, name))
        first_line = facts.setdefault("first_line", line_of(node))
        facts.setdefault("end_line", end_line_of(node))
        facts.setdefault("condition", self.conditions.get(scope, ""))
        if not facts.get("doc"):
            facts["doc"] = self._file.comments.above(first_line)
        if parent != NONE and (
            self.symbols[parent].kind in CALLABLE_KINDS or self.symbols[parent].flags & Flag.LOCAL
        ):
            facts["flags"] = facts.get("flags", 0) | Flag.LOCAL
        self.symbols.append(Symbol(kind=kind, line=line_of(name_node), **facts))
        if kind in DEFINITION_COLOURS:
            self.spans.append((*name_node.byte_range, DEFINITION_COLOURS[kind]))
        if value:
            self.later(lambda: self.amend(index, value=value()))
        return index

    def qualified(self, parent: int, name: str) -> str:
        """Return the qualified name of *name* inside the symbol *parent*."""
        return name if parent == NONE else self.symbols[parent].qualname + self.separator + name

    def amend(self, index: int, **facts: Any) -> None:
        self.symbols[index] = self.symbols[index]._replace(**facts)

    def add_flags(self, index: int, flags: int, **facts: Any) -> None:
        self.amend(index, flags=self.symbols[index].flags | flags, **facts)

    # Imports, links and colours.

    def add_import(self, found: Import) -> int:
        """Add an import and return the expression for what it brings in."""
        self.imports.append(found)
        return self.intern(Op.IMPORT, number=len(self.imports) - 1)

    def mention_span(self, span: tuple[int, int], value: int, scope: Scope, use: int) -> None:
        """Link the bytes of *span* to a known expression."""
        start, end = span
        if value != NONE and start < end:
            self._mentions[start] = (start, end, value, scope.symbol, use)

    def mention_member(self, span: tuple[int, int], value: int, scope: Scope, use: int) -> None:
        """The same for a name after a qualifier, which is kept even if its owner is unknown."""
        start, end = span
        if start < end and (value != NONE or start not in self._mentions):
            self._mentions[start] = (start, end, value, scope.symbol, use)

    def restate_mentions(self, restated: Callable[[int, int], int]) -> None:
        """Give each mention the expression that its start and its present one lead to."""
        for start, end, value, symbol, use in self._mentions.values():
            self._mentions[start] = (start, end, restated(start, value), symbol, use)

    def colour(self, node: Node, name: str) -> None:
        self.spans.append((*node.byte_range, INDEX[name]))

    # Expressions.

    def intern(
        self, op: int, name: str = "", base: int = NONE, number: int = NONE, detail: Detail = None
    ) -> int:
        """Return the index of an expression. One built on an unknown base is unknown."""
        if base == NONE and op not in WITHOUT_BASE:
            return NONE
        expression = (op, name, base, number, detail)
        index = self._interned.get(expression)
        if index is None:
            index = self._interned[expression] = len(self.expressions)
            self.expressions.append(expression)
        return index

    def symbol_value(self, index: int) -> int:
        return self.intern(Op.SYMBOL, number=index) if index != NONE else NONE

    def member_or(self, owner: int, name: str, otherwise: int) -> int:
        op = Op.MEMBER if otherwise == NONE else Op.MEMBER_OR
        return self.intern(op, name, owner, otherwise)

    def put_in(self, value: int, container: Container, named: int = NONE) -> int:
        """Return *value* in a container. *named* is a value of the type that spells it, if any."""
        return self.intern(Op.PUT_IN, "", value, named, container)

    def take_out(self, holder: int, containers: tuple[Container, ...]) -> int:
        return self.intern(Op.TAKE_OUT, "", holder, NONE, containers)

    def listed(self, items: Iterable[tuple[str, int]]) -> int:
        """Return a list of named expressions, or NONE if none of them is known."""
        named = list(islice(items, _MAX_ITEMS))
        while named and named[-1][1] == NONE:
            named.pop()
        found = self.intern(Op.ROOT) if named else NONE
        for name, item in named:
            found = self.intern(Op.LIST, name, found, item)
        return found

    def in_order(self, items: Iterable[int]) -> int:
        return self.listed(("", item) for item in items)

    def shape(self, parts: Iterable[tuple[str, int]]) -> int:
        return self.intern(Op.SHAPE, base=self.listed(part for part in parts if part[1] != NONE))

    def generic(self, value: int, arguments: Iterable[int]) -> int:
        listed = self.in_order(arguments) if value != NONE else NONE
        return value if listed == NONE else self.intern(Op.GENERIC, "", value, listed)

    def parameter(self, function: int, place: int, arguments: int = NONE) -> int:
        return self.intern(Op.PARAMETER, parameter_name(place), function, arguments)

    def either(self, one: int, other: int) -> int:
        if one == other or NONE in (one, other):
            return one if one == other else NONE
        return self.intern(Op.EITHER, "", one, other)

    def declare(self, index: int, what: Declares, value: Later) -> None:
        """Say more of a symbol's type, once the walk is over."""

        def bind() -> None:
            if (found := value()) != NONE:
                self.bindings.append(Binding(self.symbols[index].name, found, index, what))

        if index != NONE:
            self.later(bind)

    # Finishing.

    def later(self, work: Callable[[], object]) -> None:
        """Put *work* off until the walk is over, when every local is known."""
        self._put_off.append(work)

    def catch_up(self) -> None:
        """Do all that was put off, in order."""
        for work in self._put_off:
            work()
        # It refers back to this draft, so only the garbage collector could free it.
        self._put_off.clear()

    def outline(self, purpose: Purpose, notes: tuple[Note, ...], problem: str) -> Outline:
        offset = self._file.offset
        spans, mentions = self.spans, sorted(self._mentions.values())
        if self._file.source.only_symbols:
            spans, mentions = [], []
        elif not self._file.is_ascii:
            spans = [(offset(start), offset(end), colour) for start, end, colour in spans]
            mentions = [(offset(m[0]), offset(m[1]), m[2], m[3], m[4]) for m in mentions]
        return Outline(
            summary=purpose.summary,
            description=purpose.description,
            summary_line=purpose.line,
            package=self.package,
            entry_line=self.entry_line,
            runner=self.runner,
            symbols=tuple(self.symbols),
            imports=tuple(self.imports),
            bindings=tuple(dict.fromkeys(self.bindings)),
            implementations=tuple(self.implementations),
            exports=tuple(dict.fromkeys(self.exports)),
            notes=notes,
            expressions=tuple(self.expressions),
            mentions=array("i", list(chain.from_iterable(mentions))),
            tokens=flatten(spans),
            problem=problem,
        )
