"""Split a file into comments, literals, directives and code, and colour it.

The parser sees only the code, with the rest turned into spaces. So every branch of an ``#if`` is
read, wherever it is.
"""

import re
from typing import NamedTuple

from sphinx_repodoc.colours import INDEX
from sphinx_repodoc.languages.c import words
from sphinx_repodoc.model import Token

COMMENT_OR_LITERAL = re.compile(
    rb"/(?:/(?:[^\n\\]++|\\.?)*+|\*.*?(?:\*/|\Z))"
    rb'|"(?:(?<=R")(?<![A-KM-TV-Z_]R")([^\s()\\"]{0,16})\(.*?\)\1"|(?:[^"\\\n]++|\\.)*+")'
    rb"|'(?<![0-9a-fA-F]')(?:[^'\\\n]|\\.){1,10}'",
    re.DOTALL,
)
WORD = re.compile(rb"[0-9](?:[eEpP][-+]|[\w.'])*|[\w$\x80-\xff]+")
_DIRECTIVE = re.compile(rb"^[ \t]*+(#[ \t]*+(\w*))(?:[^\n\\]++|\\[ \t]*\n|\\)*+", re.MULTILINE)
_ANGLE_INCLUDE = re.compile(rb"include[ \t]*<[^>\n]*>")
_COMMENT, _STRING, _NUMBER = INDEX["c"], INDEX["s"], INDEX["m"]


def _colours(keywords: frozenset[bytes]) -> dict[bytes, int]:
    decorations = words.DECORATIONS | words.DECORATIONS_WITH_ARGUMENTS
    return {
        **dict.fromkeys(keywords | decorations, INDEX["k"]),
        **dict.fromkeys(words.BUILTIN_TYPES, INDEX["kt"]),
        **dict.fromkeys(words.CONSTANTS, INDEX["kc"]),
    }


_C_COLOURS, _CPP_COLOURS = _colours(words.C_KEYWORDS), _colours(words.CPP_KEYWORDS)


class Directive(NamedTuple):
    name: bytes  # b"define"
    start: int  # of the `#`
    rest: int  # where its name ends
    end: int
    code: bytes  # from `rest` on, without comments and with empty strings


class Text:
    """Three views of a file, each with every byte in its place."""

    def __init__(self, data: bytes, is_c: bool, watched: frozenset[bytes]) -> None:
        self.data = data
        self.plain = bytearray(data)  # without comments and directives
        self.code = bytearray(data)  # nor what literals hold
        self.spans: list[Token] = []
        self.comments: list[tuple[int, int]] = []
        self.directives: list[Directive] = []
        self.watched: list[tuple[int, bytes]] = []  # where the code has a *watched* word
        self._read_comments_and_literals()
        self._read_words(_C_COLOURS if is_c else _CPP_COLOURS, watched)
        self._read_directives()

    def blank(self, start: int, end: int) -> None:
        self.code[start:end] = b" " * (end - start)

    def _read_comments_and_literals(self) -> None:
        code = self.code
        for match in COMMENT_OR_LITERAL.finditer(self.data):
            start, end = match.span()
            first = code[start : start + 1]
            if first == b"/":
                code[start:end] = self.plain[start:end] = b" " * (end - start)
                self.comments.append((start, end))
                self.spans.append((start, end, _COMMENT))
                continue
            self.spans.append((start, end, _STRING))
            if first == b"'":
                code[start:end] = b"'_'".ljust(end - start)
            elif match[1] is None:
                self.blank(start + 1, end - 1)
            else:
                code[start - 1 : end - 1] = b'"'.ljust(end - start)

    def _read_words(self, colours: dict[bytes, int], watched: frozenset[bytes]) -> None:
        spans = self.spans
        code = _ANGLE_INCLUDE.sub(lambda match: b" " * len(match[0]), self.code)
        for match in WORD.finditer(bytes(code)):
            word = match[0]
            if word in colours:
                spans.append((*match.span(), colours[word]))
            elif word < b":" and word[0] != ord("$"):
                spans.append((*match.span(), _NUMBER))
            if word in watched:
                self.watched.append((match.start(), word))

    def _read_directives(self) -> None:
        code = bytes(self.code)
        for match in _DIRECTIVE.finditer(code):
            (start, rest), end = match.span(1), match.end()
            self.directives.append(Directive(match[2], start, rest, end, code[rest:end]))
            self.spans += [(start, rest, INDEX["cp"]), (*match.span(2), INDEX["cp"])]
            self.code[start:end] = self.plain[start:end] = b" " * (end - start)
