"""The `macro_rules!` of one file. Each is seen from its place to the end of its block or module."""

import sys
from typing import NamedTuple

from tree_sitter import Node

from sphinx_repodoc.model import NONE

_MAX_NAMESAKES = 50


class _Macro(NamedTuple):
    start: int
    end: int
    symbol: int
    is_conditional: bool


class TextualMacros:
    def __init__(self) -> None:
        self._defined: dict[str, list[_Macro]] = {}
        self._ends: list[int] = [sys.maxsize]  # of the blocks that the walk is in

    def enter(self, block: Node) -> None:
        self._ends.append(block.end_byte)

    def leave(self) -> None:
        self._ends.pop()

    def define(self, name: str, node: Node, symbol: int, is_conditional: bool) -> None:
        macro = _Macro(node.end_byte, self._ends[-1], symbol, is_conditional)
        self._defined.setdefault(name, []).append(macro)

    def at(self, name: str, byte: int) -> int | None:
        """Return the symbol that *name* means: None for none, and NONE if it is in doubt."""
        defined = self._defined.get(name, [])
        seen = [one for one in defined[:_MAX_NAMESAKES] if one.start <= byte < one.end]
        if len(defined) > _MAX_NAMESAKES or (len(seen) > 1 and seen[-1].is_conditional):
            return NONE
        return seen[-1].symbol if seen else None
