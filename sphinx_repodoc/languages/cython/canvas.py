"""A copy of the text that is painted over until it is Python. No byte moves."""

import re
from collections.abc import Iterable

from sphinx_repodoc.colours import INDEX
from sphinx_repodoc.languages.cython.declarators import BUILT_IN, QUALIFIERS
from sphinx_repodoc.languages.cython.words import Word
from sphinx_repodoc.model import Token

MODIFIERS = frozenset(
    {"cdef", "cpdef", "ctypedef", "public", "readonly", "api", "inline", "packed", "extern"}
)
_KEYWORDS = (
    "class cppclass struct union enum fused property namespace from nogil noexcept except with gil"
    " new by for not or static DEF IF ELIF ELSE"
)
_COLOURS = {
    **dict.fromkeys((*MODIFIERS, *QUALIFIERS, *_KEYWORDS.split()), INDEX["k"]),
    **dict.fromkeys(BUILT_IN, INDEX["kt"]),
    **dict.fromkeys(("cimport", "include"), INDEX["kn"]),
    **dict.fromkeys(("None", "NULL"), INDEX["kc"]),
}
_COLOURS_OF_KINDS = {"string": INDEX["s"], "number": INDEX["m"], "instruction": INDEX["cp"]}
_BLANKS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))
_LINE_END = re.compile(rb"(?:#.*|.)\n")


class Canvas:
    def __init__(self, data: bytes) -> None:
        self.data = bytearray(data)
        self.colours: list[Token] = []  # of the words that the parser will not see

    def blank(self, words: Iterable[Word]) -> None:
        for word in words:
            self.data[word.start : word.end] = self.data[word.start : word.end].translate(_BLANKS)
            colour = _COLOURS_OF_KINDS.get(word.kind, _COLOURS.get(word.text))
            if colour is not None:
                self.colours.append((word.start, word.end, colour))

    def blank_matches(self, pattern: re.Pattern[bytes], word: Word) -> None:
        for found in pattern.finditer(bytes(self.data[word.start : word.end])):
            self.write(word.start + found.start(), " " * len(found[0]))

    def write(self, start: int, text: str) -> None:
        self.data[start : start + len(text)] = text.encode()

    def replace(self, word: Word, text: str) -> None:
        self.blank([word])
        self.write(word.start, text)

    def join_lines(self, start: int, end: int) -> None:
        """Make one logical line of a blank stretch, whose brackets may have done that."""
        for found in _LINE_END.finditer(bytes(self.data[start:end])):
            self.write(start + found.start(), "\\".rjust(len(found[0]) - 1))

    def end_lines(self, start: int, end: int) -> None:
        """Let a statement end before a blank stretch that it went on into."""
        self.data[start:end] = self.data[start:end].replace(b"\\\n", b" \n")
