"""Record the C family's symbols, by byte offsets."""

from typing import Any

from tree_sitter import Node

from sphinx_repodoc.colours import INDEX
from sphinx_repodoc.languages.c.parsed import CFile
from sphinx_repodoc.languages.c.scopes import Block
from sphinx_repodoc.model import DATA_KINDS, NONE, TYPE_KINDS, Flag, Symbol
from sphinx_repodoc.syntax.draft import DEFINITION_COLOURS, Draft

_COLOURS = {**DEFINITION_COLOURS, "macro": INDEX["fm"], "namespace": INDEX["nn"]}

MAX_VALUE_SHOWN = 100

MANY = 255
"""The most arguments of a variadic function."""


class Symbols:
    def __init__(self, file: CFile, draft: Draft) -> None:
        self._file = file
        self._draft = draft
        self._extents: list[tuple[int, int]] = []
        self._name_starts: list[int] = []
        self._beginnings: dict[int, int] = {}  # by the first byte of a node

    def add(
        self, name: tuple[int, int], whole: tuple[int, int], kind: str, scope: Block, **facts: Any
    ) -> int:
        """Add a symbol by the bytes of its name and its whole. *facts* are `Symbol` fields."""
        parent = facts.setdefault("parent", scope.symbol)
        path = facts.pop("path")
        outer = self._draft.symbols[parent].qualname.split("::") if parent != NONE else []
        # Inside `namespace a`, the name `a::b` does not mean `a::a::b`.
        if len(path) > 1 and path[0] in outer and self._draft.symbols[parent].kind == "namespace":
            outer = outer[: outer.index(path[0])] if kind != "namespace" else outer
        first, line, last = map(
            self._file.line_at, (whole[0], name[0], max(whole[0], whole[1] - 1))
        )
        facts["flags"] = (
            facts.get("flags", 0)
            | (Flag.LOCAL if scope.is_local else 0)
            | (Flag.INTERNAL if scope.is_internal and kind != "namespace" else 0)
        )
        doc = "" if kind == "namespace" and first < 3 else self._doc(name, whole, kind)
        qualname = "::".join([*outer, *path])
        self._draft.symbols.append(
            Symbol(path[-1], qualname, kind, line, first, last, doc=doc, **facts)
        )
        self._extents.append(whole)
        self._name_starts.append(name[0])
        if kind in _COLOURS and name[0] < name[1]:
            self._draft.spans.append((*name, _COLOURS[kind]))
        return len(self._draft.symbols) - 1

    def _doc(self, name: tuple[int, int], whole: tuple[int, int], kind: str) -> str:
        file, comments = self._file, self._file.comments
        first, line, last = map(file.line_at, (whole[0], name[0], max(whole[0], whole[1] - 1)))
        before = file.data[file.line_start(first) : whole[0]]
        if b"{" not in before and b";" not in before and (above := comments.above(first)):
            return above
        # One declaration may give each of its variables a line and a comment.
        end = whole[1] if line == last else name[1] if kind in DATA_KINDS else None
        after = file.data[end : file.line_start(line + 1) - 1] if end else b"?"
        return comments.beside(line) if not after.strip(b" \t,;") else ""

    def hide(self, symbol: int) -> None:
        self._draft.add_flags(symbol, Flag.HIDDEN)

    def attach(self, symbol: int, owner: int) -> None:
        self._draft.add_flags(symbol, Flag.ATTACHED, owner=owner)

    def extent(self, index: int) -> tuple[int, int]:
        """Return the bytes that a symbol spans."""
        return self._extents[index]

    def name_start(self, index: int) -> int:
        return self._name_starts[index]

    def enclosing_type(self, scope: Block) -> int:
        symbol = scope.symbol
        return symbol if symbol != NONE and self._draft.symbols[symbol].kind in TYPE_KINDS else NONE

    # Where declarations begin.

    def note_template(self, node: Node) -> None:
        """Let what a `template` declares begin where the outermost `template` does."""
        start = self._beginnings.get(node.start_byte, node.start_byte)
        for child in node.named_children:
            self.set_beginning(child, start)

    def set_beginning(self, node: Node, byte: int) -> None:
        self._beginnings[node.start_byte] = byte

    def beginning(self, node: Node) -> int:
        """Return where a declaration starts, with its `template` and its macros."""
        return self._file.start_of(self._beginnings.get(node.start_byte, node.start_byte))
