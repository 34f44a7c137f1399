"""Walk a syntax tree and collect an outline. A language subclasses `Reader`.

The walk calls ``visit_<node type>(node, scope)``, which returns the ``(node, scope)`` pairs to
visit next, or None for none. Nodes without such a method have all their named children visited.
Real trees are thousands of levels deep, so nothing here recurses without a bound, and
`Node.parent`, which searches from the root, is best avoided.

Names are resolved after the walk, when every local is known: `value_of` then turns a node into
an expression.
"""

import re
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from itertools import repeat
from typing import Any, ClassVar

from tree_sitter import Node

from sphinx_repodoc.colours import COMMENTS, INDEX
from sphinx_repodoc.model import (
    CALLABLE_KINDS,
    NONE,
    TYPE_KINDS,
    WITHOUT_BASE,
    Base,
    Binding,
    BoundName,
    Container,
    Detail,
    Export,
    Expression,
    Flag,
    Implementation,
    Import,
    Note,
    Op,
    Outline,
    Symbol,
    Token,
    Use,
)
from sphinx_repodoc.syntax.comments import Comments, Purpose
from sphinx_repodoc.syntax.grammar import NOTE_CAPTURE, Grammar
from sphinx_repodoc.syntax.prose import shorten
from sphinx_repodoc.syntax.scopes import Later, Local, Scope
from sphinx_repodoc.syntax.source import Source
from sphinx_repodoc.syntax.tokens import flatten

Steps = Iterator[tuple[Node, Scope]]
"""What a visitor that is a generator yields."""

Visits = Iterable[tuple[Node, Scope]] | None

MAX_SIGNATURE = 400
MAX_EXPRESSION_DEPTH = 60

_DEFINITION_COLOURS = {
    **dict.fromkeys(TYPE_KINDS, INDEX["nc"]),
    **dict.fromkeys(CALLABLE_KINDS, INDEX["nf"]),
}


class Reader:
    """Reads one file."""

    separator: ClassVar[str] = "."
    _visitors: ClassVar[dict[str, Callable[[Any, Node, Scope], Visits]]] = {}

    def __init_subclass__(cls) -> None:
        names = (name for name in dir(cls) if name.startswith("visit_"))
        cls._visitors = {name.removeprefix("visit_"): getattr(cls, name) for name in names}

    def __init__(self, source: Source, grammar: Grammar, parsed: bytes | None = None) -> None:
        """*parsed* replaces the text for the parser, and must keep every byte in its place."""
        self.source = source
        self.grammar = grammar
        self.data = source.lines.text.encode()
        self.root = grammar.parse(self.data if parsed is None else parsed).root_node
        self.file_scope = Scope("file")
        self.package = ""
        self.entry_line = 0
        self.runner = ""
        self.symbols: list[Symbol] = []
        self.imports: list[Import] = []
        self.bindings: list[Binding] = []
        self.implementations: list[Implementation] = []
        self.exports: list[Export] = []
        self.expressions: list[Expression] = []
        self.spans: list[Token] = []  # colours, by byte offset
        self._interned: dict[Expression, int] = {}
        self._values: dict[int, int] = {}
        self._depth = 0
        self._after_walk: list[Callable[[], object]] = []
        self._pending: list[tuple[Node, Node, Scope, int]] = []
        self._mentions: dict[int, tuple[int, int, int, int, int]] = {}
        self._calls: list[tuple[Node, Node, Scope]] = []
        self._callees: set[int] = set()
        self._spellings: dict[int, str] = {}
        self._bound: dict[BoundName, int] | None = None
        wide = () if self.data.isascii() else re.finditer(rb"[\x80-\xbf]", self.data)
        self._continuations = [match.start() for match in wide]
        self._captures = grammar.captures(self.root)
        for name in sorted(self._captures.keys() & INDEX.keys()):
            colour = INDEX[name]
            self.spans += [(*node.byte_range, colour) for node in self._captures[name]]
        comments = sorted(span[:2] for span in self.spans if span[2] in COMMENTS)
        self.comments = Comments(
            source.lines, ((self.offset(start), self.offset(end)) for start, end in comments)
        )

    # What a language overrides.

    def value_of(self, node: Node, scope: Scope) -> int:
        """Return the expression for *node*, or NONE. Reach its parts through `expression`."""
        raise NotImplementedError

    def base_value(self, node: Node, scope: Scope) -> int:
        """Return the expression for a type named as a base."""
        return self.expression(node, scope)

    def free_name(self, name: str, scope: Scope) -> int:
        """Return the expression for a name that no local binds."""
        return self.intern(Op.NAME, name, number=scope.symbol)

    def find_locals(self, name: str, node: Node, scope: Scope) -> list[Local]:
        return scope.find(name, node.start_byte)

    def purpose(self) -> Purpose:
        return self.comments.purpose({symbol.first_line for symbol in self.symbols})

    # Reading nodes.

    def text(self, node: Node) -> str:
        return self.data[node.start_byte : node.end_byte].decode(errors="replace")

    def one_line(self, start: int, end: int, without: Iterable[Node] = ()) -> str:
        """Return the text between two byte offsets as a signature, less some nodes in order."""
        pieces = []
        for node in without:
            pieces.append(self.data[start : node.start_byte])
            start = node.end_byte
        pieces.append(self.data[start : min(end, start + 8 * MAX_SIGNATURE)])
        raw = b" ".join(pieces).decode(errors="ignore")
        flat = re.sub(r"(?<=[(\[]) |,? (?=[)\]])", "", " ".join(raw.split()))
        return shorten(flat, MAX_SIGNATURE)

    def offset(self, byte: int) -> int:
        return byte - bisect_left(self._continuations, byte) if self._continuations else byte

    @staticmethod
    def line(node: Node) -> int:
        return node.start_point[0] + 1

    @staticmethod
    def end_line(node: Node) -> int:
        row, column = node.end_point
        return row + 1 if column or row == node.start_point[0] else row

    @staticmethod
    def children(node: Node, scope: Scope) -> Steps:
        return zip(node.named_children, repeat(scope))

    @staticmethod
    def fields(node: Node, scope: Scope, *names: str) -> list[tuple[Node, Scope]]:
        return [(child, scope) for name in names for child in node.children_by_field_name(name)]

    # Recording what was found.

    def define(
        self,
        name_node: Node,
        node: Node,
        kind: str,
        scope: Scope,
        *,
        value: Later | None = None,
        bases: Iterable[Node] = (),
        **facts: Any,
    ) -> int:
        """Add the symbol that *node* spans and return its index. *facts* are `Symbol` fields."""
        index = len(self.symbols)
        name = facts.setdefault("name", self.text(name_node))
        parent = facts.setdefault("parent", scope.symbol)
        if "qualname" not in facts:
            outer = self.symbols[parent].qualname + self.separator if parent != NONE else ""
            facts["qualname"] = outer + name
        first_line = facts.setdefault("first_line", self.line(node))
        facts.setdefault("end_line", self.end_line(node))
        if not facts.get("doc"):
            facts["doc"] = self.comments.above(first_line)
        if parent != NONE and (
            self.symbols[parent].kind in CALLABLE_KINDS or self.symbols[parent].flags & Flag.LOCAL
        ):
            facts["flags"] = facts.get("flags", 0) | Flag.LOCAL
        self.symbols.append(Symbol(kind=kind, line=self.line(name_node), **facts))
        if kind in _DEFINITION_COLOURS:
            self.spans.append((*name_node.byte_range, _DEFINITION_COLOURS[kind]))
        if value:
            self.later(lambda: self.amend(index, value=value()))
        if base_nodes := list(bases):
            self.later(lambda: self.amend(index, bases=self._bases(base_nodes, scope)))
        return index

    def amend(self, index: int, **facts: Any) -> None:
        self.symbols[index] = self.symbols[index]._replace(**facts)

    def later(self, work: Callable[[], object]) -> None:
        """Do *work* after the walk."""
        self._after_walk.append(work)

    def add_import(self, found: Import) -> int:
        """Add an import and return the expression for what it brings in."""
        self.imports.append(found)
        return self.intern(Op.IMPORT, number=len(self.imports) - 1)

    def mention(self, name: Node, whole: Node, scope: Scope, use: int = Use.READ) -> None:
        """Link *name* to whatever the expression *whole* turns out to be."""
        self._pending.append((name, whole, scope, use))

    def mention_span(self, span: tuple[int, int], value: int, scope: Scope, use: int) -> None:
        """Link the bytes of *span* to a known expression."""
        if value != NONE and span[0] < span[1]:
            self._mentions[span[0]] = (*span, value, scope.symbol, use)

    def call(self, node: Node, callee: Node, scope: Scope) -> None:
        """Record a call, so that rules see it and the mention of *callee* counts as one."""
        self._calls.append((node, callee, scope))
        self._callees.add(callee.id)

    def colour(self, node: Node, name: str) -> None:
        self.spans.append((*node.byte_range, INDEX[name]))

    # Expressions.

    def intern(
        self, op: Op, name: str = "", base: int = NONE, number: int = NONE, detail: Detail = None
    ) -> int:
        """Return the index of an expression. One built on an unknown base is unknown."""
        if base == NONE and op not in WITHOUT_BASE:
            return NONE
        key = (int(op), name, base, number, detail)
        index = self._interned.get(key)
        if index is None:
            index = self._interned[key] = len(self.expressions)
            self.expressions.append(key)
        return index

    def put_in(self, value: int, container: Container, named: int = NONE) -> int:
        """Return *value* in a container. *named* is a value of the type that spells it, if any."""
        return self.intern(Op.PUT_IN, "", value, named, container)

    def take_out(self, holder: int, containers: tuple[Container, ...]) -> int:
        return self.intern(Op.TAKE_OUT, "", holder, NONE, containers)

    def expression(self, node: Node | None, scope: Scope) -> int:
        if node is None:
            return NONE
        key = node.id
        if key not in self._values:
            if self._depth > MAX_EXPRESSION_DEPTH:
                return NONE
            self._values[key] = NONE  # `x = x.next` must not go round
            self._depth += 1
            self._values[key] = self.value_of(node, scope)
            self._depth -= 1
        return self._values[key]

    def name_value(self, node: Node, scope: Scope) -> int:
        """Return the expression for a bare name. A local has one if its bindings agree."""
        name = self.text(node)
        bound = self.find_locals(name, node, scope)
        if not bound:
            return self.free_name(name, scope)
        values = {local.value() if local.value else NONE for local in bound[:8]}
        return values.pop() if len(values) == 1 and len(bound) <= 8 else NONE

    def spelled_out(self, value: int) -> str:
        """Return an expression as a dotted name with imports expanded, or "" if it is none.

        After ``from pickle import loads as read``, ``read`` is "pickle.loads".
        """
        if value == NONE:
            return ""
        if value not in self._spellings:
            self._spellings[value] = ""
            self._spellings[value] = self._spell(*self.expressions[value])
        return self._spellings[value]

    def _spell(self, op: int, name: str, base: int, number: int, detail: Detail) -> str:
        if op == Op.IMPORT:
            return name or self.imports[number].text
        if op == Op.OVERLOAD or (op == Op.TAKE_OUT and detail == (Container.PROMISE,)):
            return self.spelled_out(base)
        if op == Op.MEMBER:
            outer = self.spelled_out(base)
            return outer + self.separator + name if outer else ""
        if op != Op.NAME:
            return ""
        if self._bound is None:
            self._bound = {s.name: NONE for s in self.symbols if s.parent == NONE}
            plain = [b for b in self.bindings if b.scope == NONE and b.detail is None]
            self._bound |= {b.name: b.value for b in reversed(plain)}
            # A definition may replace an imported name.
            self._bound |= {
                s.name: NONE for s in self.symbols if s.parent == NONE and s.kind == "function"
            }
        return self.spelled_out(self._bound[name]) if name in self._bound else name

    # Putting it together.

    def read(self) -> Outline:
        self._walk()
        for name, whole, scope, use in sorted(self._pending, key=lambda item: item[0].start_byte):
            self._settle(name, whole, scope, use)
        for work in self._after_walk:
            work()
        notes = self._notes()
        summary, description, summary_line = self.purpose()
        # A reader is part of many cycles, so the collector would have to find these nodes.
        self._pending, self._calls, self._captures, self._after_walk = [], [], {}, []
        offset = self.offset
        spans, mentions = self.spans, sorted(self._mentions.values())
        if self._continuations:
            spans = [(offset(start), offset(end), colour) for start, end, colour in spans]
            mentions = [(offset(m[0]), offset(m[1]), m[2], m[3], m[4]) for m in mentions]
        return Outline(
            summary=summary,
            description=description,
            summary_line=summary_line,
            package=self.package,
            entry_line=self.entry_line,
            runner=self.runner,
            symbols=tuple(self.symbols),
            imports=tuple(self.imports),
            bindings=tuple(dict.fromkeys(self.bindings)),
            implementations=tuple(self.implementations),
            exports=tuple(self.exports),
            notes=notes,
            expressions=tuple(self.expressions),
            mentions=array("i", [number for mention in mentions for number in mention]),
            tokens=flatten(spans),
            problem=self.problem(),
        )

    def problem(self) -> str:
        if self.root.has_error:
            return "Parts of this file could not be parsed, so some symbols may be missing."
        return ""

    def _walk(self) -> None:
        visitors = self._visitors
        stack: list[Steps] = [self.children(self.root, self.file_scope)]
        while stack:
            for node, scope in stack[-1]:
                visitor = visitors.get(node.type)
                if visitor is None:
                    if node.named_child_count:
                        stack.append(zip(node.named_children, repeat(scope)))
                        break
                elif (visits := visitor(self, node, scope)) is not None:
                    stack.append(iter(visits))
                    break
            else:
                stack.pop()

    def _settle(self, name: Node, whole: Node, scope: Scope, use: int) -> None:
        if name is whole:
            bound = self.find_locals(self.text(name), name, scope)
            if bound and not all(local.alias for local in bound):
                return
        if use == Use.READ and whole.id in self._callees:
            use = Use.CALL
        self.mention_span(name.byte_range, self.expression(whole, scope), scope, use)

    def _bases(self, nodes: list[Node], scope: Scope) -> tuple[Base, ...]:
        return tuple(
            Base(self.one_line(*node.byte_range), self.base_value(node, scope)) for node in nodes
        )

    def _notes(self) -> tuple[Note, ...]:
        candidates = [
            (self.grammar.rules[int(name.removeprefix(NOTE_CAPTURE))], node)
            for name, nodes in self._captures.items()
            if name.startswith(NOTE_CAPTURE)
            for node in nodes
        ]
        by_call = self.grammar.rules_by_call
        for node, callee, scope in self._calls if by_call else ():
            rules = by_call.get(self.spelled_out(self.expression(callee, scope)), [])
            if callee.named_child_count > 1:
                method = callee.named_child(callee.named_child_count - 1)
                rules = rules + by_call.get(f"*.{self.text(method)}" if method else "", [])
            candidates += [(rule, node) for rule in rules]
        notes = {
            (self.line(node), rule.name): any(
                map(self.comments.acknowledges, self._marked_lines(node))
            )
            for rule, node in sorted(candidates, key=lambda pair: pair[1].byte_range)
            if rule.when is None or rule.when(self, node)
        }
        return tuple(Note(rule, line, marked) for (line, rule), marked in sorted(notes.items()))

    def _marked_lines(self, node: Node) -> range:
        """A marker may stand on any line of a call, but only on a definition's first."""
        first = self.line(node)
        last = first if node.child_by_field_name("body") else self.end_line(node)
        return range(first, min(last, first + 20) + 1)
