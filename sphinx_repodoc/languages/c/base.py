"""What the parts of the reader share: the prepared text, its trees, and places by byte offset."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from tree_sitter import Node, Parser, Range

from sphinx_repodoc.colours import INDEX
from sphinx_repodoc.languages.c.macros import macros_of
from sphinx_repodoc.languages.c.skeleton import Skeleton
from sphinx_repodoc.model import CALLABLE_KINDS, NONE, TYPE_KINDS, Flag, Note, Symbol
from sphinx_repodoc.syntax.comments import Comments
from sphinx_repodoc.syntax.grammar import Grammar
from sphinx_repodoc.syntax.reader import Reader
from sphinx_repodoc.syntax.scopes import Scope
from sphinx_repodoc.syntax.source import Source

_COLOURS = {
    **dict.fromkeys(TYPE_KINDS, INDEX["nc"]),
    **dict.fromkeys(CALLABLE_KINDS, INDEX["nf"]),
    "macro": INDEX["fm"],
    "namespace": INDEX["nn"],
}
_CPP_IN_C = re.compile(rb"::|\btemplate\s*<|\bnamespace\s[\w\s]*\{|\bclass\s+\w+\s*[:{;]")


@dataclass(frozen=True)
class _Grammar(Grammar):
    """A grammar with no query: the colours come from the text, which has what the parser lacks."""

    @cached_property
    def parser(self) -> Parser:
        return Parser(self._language)

    def captures(self, root: Node) -> dict[str, list[Node]]:
        return {}


_GRAMMARS = {
    name: _Grammar(name, f"tree_sitter_{name}:language", __package__)
    for name in ("c", "cpp", "cuda")
}


class Name(NamedTuple):
    """A local, a parameter or a template parameter."""

    value: int = NONE
    is_alias: bool = False  # its uses link to its value


class Block(Scope):
    """A scope that knows every local in sight. Names are declared before use, so order is all."""

    __slots__ = ("is_internal", "is_local", "names")

    def __init__(self, kind: str, parent: "Block | None" = None, symbol: int | None = None) -> None:
        super().__init__(kind, parent, symbol)
        self.names: dict[str, Name] = parent.names.copy() if parent else {}
        self.is_local: bool = kind == "function" or bool(parent and parent.is_local)
        self.is_internal: bool = bool(parent and parent.is_internal)


Rest = list[tuple[Node, Scope]]
"""The nodes that a visitor has yet to hand back to the walk."""


class Base(Reader):
    """The parser's text has lost line ends, so lines come from offsets and never from nodes."""

    separator = "::"

    def __init__(self, source: Source) -> None:
        data = source.lines.text.encode()
        self.skeleton = Skeleton(data, source.language == "c", macros_of(source.hint))
        self.code = bytes(self.skeleton.code)
        self._grammar = _GRAMMARS[self._dialect(source.language)]
        super().__init__(source, self._grammar, self.skeleton.outline())
        text = self.skeleton.text
        self.data = bytes(text.plain)
        self.spans = text.spans
        self.comments = Comments(
            source.lines, ((self.offset(start), self.offset(end)) for start, end in text.comments)
        )
        self.file_scope = Block("file")
        self.extents: list[tuple[int, int]] = []  # of each symbol, in bytes
        self._line_starts = list(accumulate((len(row) + 1 for row in data.split(b"\n")), initial=0))
        self._noted: dict[tuple[int, str], bool] = {}

    def _dialect(self, language: str) -> str:
        if b"<<<" in self.code and b">>>" in self.code:
            return "cuda"
        return "c" if language == "c" and not _CPP_IN_C.search(self.code) else "cpp"

    def parse_body(self, body: Node) -> Node:
        """Return the tree of a function's body, which the file's own tree leaves empty."""
        start = body.start_byte
        end = self.skeleton.bodies.get(start)
        if end is None or end - start <= len("{ }"):
            return body
        parser = self._grammar.parser
        parser.included_ranges = [Range((0, start), (0, end), start, end)]
        return parser.parse(self.code).root_node

    def line_at(self, byte: int) -> int:
        return bisect_right(self._line_starts, byte)

    def word(self, node: Node) -> str:
        """Return a node's text as the parser saw it."""
        return self.code[node.start_byte : node.end_byte].decode(errors="replace")

    def add_symbol(
        self, name: tuple[int, int], whole: tuple[int, int], kind: str, scope: Block, **facts: Any
    ) -> int:
        """Add a symbol by the bytes of its name and its whole. *facts* are `Symbol` fields."""
        parent = facts.setdefault("parent", scope.symbol)
        path = facts.pop("path")
        outer = self.symbols[parent].qualname.split("::") if parent != NONE else []
        # Inside `namespace a`, the name `a::b` does not mean `a::a::b`.
        if len(path) > 1 and path[0] in outer and self.symbols[parent].kind == "namespace":
            outer = outer[: outer.index(path[0])] if kind != "namespace" else outer
        first, line, last = map(self.line_at, (whole[0], name[0], max(whole[0], whole[1] - 1)))
        facts["flags"] = (
            facts.get("flags", 0)
            | (Flag.LOCAL if scope.is_local else 0)
            | (Flag.INTERNAL if scope.is_internal and kind != "namespace" else 0)
        )
        doc = "" if kind == "namespace" and first < 3 else self._doc(whole, first, last)
        qualname = "::".join([*outer, *path])
        self.symbols.append(Symbol(path[-1], qualname, kind, line, first, last, doc=doc, **facts))
        self.extents.append(whole)
        if kind in _COLOURS and name[0] < name[1]:
            self.spans.append((*name, _COLOURS[kind]))
        return len(self.symbols) - 1

    def _doc(self, whole: tuple[int, int], first: int, last: int) -> str:
        before = self.data[self._line_starts[first - 1] : whole[0]]
        above = "" if b"{" in before or b";" in before else self.comments.above(first)
        after = self.data[whole[1] : self._line_starts[last] - 1]
        is_last_on_line = first == last and not after.strip(b" \t,;")
        return above or (self.comments.beside(last) if is_last_on_line else "")

    def start_of(self, byte: int) -> int:
        """Return where the author began a declaration that the parser sees from *byte* on."""
        decorations, before = self.skeleton.decorations, self.skeleton.before
        while decorations:
            gap = before[max(0, byte - 200) : byte]
            end = byte - (len(gap) - len(gap.rstrip()))
            if end not in decorations or before.count(b"\n", end, byte) > 1:
                break
            byte = decorations[end]
        return byte

    def hide(self, symbol: int) -> None:
        self.amend(symbol, flags=self.symbols[symbol].flags | Flag.HIDDEN)

    def attach(self, symbol: int, owner: int) -> None:
        self.amend(symbol, flags=self.symbols[symbol].flags | Flag.ATTACHED, owner=owner)

    def note(self, rule: str, start: int, end: int = 0) -> None:
        first = self.line_at(start)
        lines = range(first, min(self.line_at(max(start, end)), first + 20) + 1)
        self._noted[first, rule] = any(map(self.comments.acknowledges, lines))

    def _notes(self) -> tuple[Note, ...]:
        return tuple(Note(rule, line, mark) for (line, rule), mark in sorted(self._noted.items()))
