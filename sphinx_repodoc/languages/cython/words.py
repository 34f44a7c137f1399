"""Split Cython's text into statements, and those into words. Places are byte offsets."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# A template's `{{name}}` may be part of a name. Alone on its lines it is an instruction.
_TOKEN = re.compile(
    rb"(?P<instruction>^[ \t]*\{\{(?:[^{}]|\{(?!\{)|\}(?!\}))*+\}\}[ \t]*(?=#|$))"
    rb"|(?P<skipped>#.*|\\\n)|(?P<newline>\n)"
    rb"|(?P<string>(?i:[bcfrtu]{0,2})(?:"
    rb"'''(?:[^'\\]|\\(?s:.)|'(?!''))*+(?:''')?|\"\"\"(?:[^\"\\]|\\(?s:.)|\"(?!\"\"))*+(?:\"\"\")?"
    rb"|'(?:[^'\\\n]|\\(?s:.))*+'?|\"(?:[^\"\\\n]|\\(?s:.))*+\"?))"
    rb"|(?P<number>\.?\d[\w.]*)"
    rb"|(?P<name>(?:[\w\x80-\xff]|\{\{[^{}\n]*+\}\})++)"
    rb"|(?P<sign>\.\.\.|->|<<|[<=!:]=|\S)",
    re.MULTILINE,
)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
# No bracket can hold these, so one that is still open was never closed.
_STARTERS = frozenset({"cdef", "cpdef", "ctypedef", "def", "class"})


class Word(NamedTuple):
    kind: str  # "name", "number", "string" or "sign"; "instruction" for a template's own line
    text: str
    start: int
    end: int


_NO_WORD = Word("", "", 0, 0)


class Statement:
    """One logical line. Its words are addressed by their places in it."""

    def __init__(self, words: list[Word], indent: int, closers: dict[int, int]) -> None:
        self.words = words
        self.indent = indent
        self._closers = closers

    def __getitem__(self, place: int) -> Word:
        return self.words[place] if 0 <= place < len(self.words) else _NO_WORD

    def after(self, place: int) -> int:
        """Return the place after a word, or after the bracket that it opens."""
        return self._closers.get(place, place) + 1

    def find(self, start: int, stop: int, *texts: str) -> int:
        """Return the first place with one of *texts* outside brackets, or else *stop*."""
        while start < stop and self.words[start].text not in texts:
            start = self.after(start)
        return min(start, stop)

    def items(self, start: int, stop: int) -> Iterator[range]:
        """Yield the parts that commas separate."""
        while start < stop:
            comma = self.find(start, stop, ",")
            if self.find(start, comma, "lambda") < comma:
                comma = self.find(self.find(start, stop, ":"), stop, ",")
            if comma > start:
                yield range(start, comma)
            start = comma + 1


def statements(data: bytes) -> Iterator[Statement]:
    words: list[Word] = []
    closers: dict[int, int] = {}
    opened: list[int] = []
    indent = line_start = 0
    for match in _TOKEN.finditer(data):
        kind = match.lastgroup or ""
        if kind == "skipped":
            continue
        word = Word(kind, match[0].decode(errors="replace"), *match.span())
        if kind == "instruction":
            yield Statement([word], 0, {})
            continue
        if words and (word.text in _STARTERS if opened else kind == "newline"):
            yield Statement(words, indent, closers)
            words, closers, opened = [], {}, []
        if kind == "newline":
            line_start = word.end
            continue
        if not words:
            indent = len(data[line_start : word.start].expandtabs())
        if word.text in _CLOSERS:
            opened.append(len(words))
        elif opened and word.text == _CLOSERS[words[opened[-1]].text]:
            closers[opened.pop()] = len(words)
        words.append(word)
    if words:
        yield Statement(words, indent, closers)
