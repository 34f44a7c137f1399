"""A file's code while its macros are being blanked, with a record of each one that was."""

import re
from typing import NamedTuple

from sphinx_repodoc.languages.c.text import Text

NEXT = re.compile(rb"\s*+(.?)", re.DOTALL)
_BRACKET = re.compile(rb"[(){}\[\]]")


class Use(NamedTuple):
    """A macro in the code."""

    name: bytes
    start: int
    end: int
    arguments: int = 0  # where its `(` is, if it has one


class BlankedCode:
    """Every byte keeps its place."""

    def __init__(
        self, text: Text, is_c: bool, macro_names: frozenset[bytes], plain_macros: frozenset[bytes]
    ) -> None:
        self.text = text
        self.code = text.code
        self.is_c = is_c
        self.macro_names = macro_names
        # Those without arguments. Another branch of an `#if` may have a function of such a name.
        self.plain_macros = plain_macros
        self.uses: list[Use] = []  # the macros that were blanked
        self.decorations: dict[int, int] = {}  # start by end, of what belongs to a declaration
        self.macro_heads: dict[int, Use] = {}  # by its body: a function whose head is a macro
        self.types: list[tuple[int, int]] = []  # the names of types that were blanked
        self.before = bytes(self.code)  # with the macros still there
        self.closers = _pair_brackets(self.before)

    def remove(self, use: Use, decorates: bool = False) -> None:
        self.text.blank(use.start, use.end)
        self.uses.append(use)
        if decorates:
            self.decorations[use.end] = use.start

    def remove_type(self, start: int, end: int) -> None:
        self.text.blank(start, end)
        self.types.append((start, end))

    def use_at(self, start: int, name: bytes) -> Use:
        """Return the use of a macro, with its arguments if any follow."""
        end = start + len(name)
        following = NEXT.match(self.code, end)
        if following and following[1] == b"(" and following.start(1) in self.closers:
            return Use(name, start, self.closers[following.start(1)] + 1, following.start(1))
        return Use(name, start, end)

    def pair_brackets_again(self) -> None:
        """Call this after writing a bracket."""
        self.closers = _pair_brackets(bytes(self.code))


def _pair_brackets(code: bytes) -> dict[int, int]:
    """Return where each bracket closes. Braces outrank the others where they disagree."""
    closers = {}
    stack: list[int] = []
    for match in _BRACKET.finditer(code):
        mark = match[0]
        if mark in b"({[":
            stack.append(match.start())
            continue
        while mark == b"}" and stack and code[stack[-1]] != ord("{"):
            stack.pop()
        if stack and (mark == b"}" or code[stack[-1]] != ord("{")):
            closers[stack.pop()] = match.start()
    return closers
