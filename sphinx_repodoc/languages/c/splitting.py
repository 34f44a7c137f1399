"""Split the head of a declaration into words, as far as its `=`."""

import re

from sphinx_repodoc.languages.c import words
from sphinx_repodoc.languages.c.blanking import BlankedCode
from sphinx_repodoc.languages.c.words import BUILTIN_TYPES, KEYWORDS

_TOKEN = re.compile(rb"(~\s*)?([A-Za-z_$\x80-\xff][\w$\x80-\xff]*)(\s*<)?|::|->|&&|\|\||\S")
_ANGLE = re.compile(rb"->|<<|[<>]=(?!=)\s|[<>({\[]")
_OPERATOR = re.compile(rb"\s*(?:\(\s*\)|(?:new|delete)\b[^(]*|(\w|::)[^(]*|[^(]*)")
_MAX_WORDS = 400


class Word:
    """A name with its qualifiers and template arguments, a bracketed group, or a mark."""

    __slots__ = ("end", "is_bare", "is_name", "needs_type", "start", "text")

    def __init__(self, text: bytes, start: int, end: int, is_name: bool = False) -> None:
        self.text = text  # a name's last part, or a group's first bracket
        self.start = start
        self.end = end
        self.is_name = is_name  # and not a keyword
        self.is_bare = is_name  # one identifier, as a macro is
        self.needs_type = True  # unlike a constructor, a destructor or a conversion


class Splitter:
    def __init__(self, blanked: BlankedCode, owner: bytes | None) -> None:
        self._blanked = blanked
        self._code = blanked.code
        self._owner = owner  # the class that the head is in

    def split(self, position: int, end: int) -> list[Word]:
        code, found = self._code, list[Word]()
        joins = False
        while len(found) < _MAX_WORDS and (match := _TOKEN.search(code, position, end)):
            start, position = match.span()
            if match[2]:
                word = self._name(match, end)
                position = word.end
                if joins:
                    outer = found.pop()
                    word.needs_type &= outer.text != word.text
                    word.start, word.is_bare = outer.start, False
                joins = joins and word.text == b"template"
                found.append(word)
                continue
            text = bytes(match[0])
            joins = text == b"::"
            if joins and found and self._qualifies(found[-1], start):
                continue
            if text in b"([{":
                position = min(self._blanked.closers.get(start, start) + 1, end)
            found.append(Word(text, start, position))
            if text == b"=":
                break
        return found

    def _name(self, match: re.Match[bytes], end: int) -> Word:
        text = bytes(match[2])
        is_name = text not in KEYWORDS or (self._blanked.is_c and _is_name_in_c(text))
        word = Word(text, match.start(), match.end(2), is_name)
        if text == b"operator" and (rest := _OPERATOR.match(self._code, word.end, end)):
            word.end, word.needs_type = rest.end(), not rest[1]
            word.is_name, word.is_bare = True, False
        elif match[3]:
            word.end, word.is_bare = self._close_angle(match.end(), end) or word.end, False
        if match[1] or text == self._owner:
            word.needs_type = word.is_bare = False
        return word

    def _qualifies(self, word: Word, colons: int) -> bool:
        """In `API ::ns::Type` the colons begin a name."""
        is_apart = word.end < colons and not self._code[colons + 2 : colons + 3].isspace()
        return word.is_name and not (is_apart and word.is_bare)

    def _close_angle(self, position: int, end: int) -> int:
        depth = 1
        while depth and (match := _ANGLE.search(self._code, position, end)):
            position = self._blanked.closers.get(match.start(), match.end() - 1) + 1
            depth += (match[0] == b"<") - (match[0] == b">")
        return 0 if depth else position


def _is_name_in_c(text: bytes) -> bool:
    return text not in words.C_KEYWORDS and text not in BUILTIN_TYPES and text not in _KEPT_IN_C


# A header taken for C may hold C++ under `#ifdef __cplusplus`.
_KEPT_IN_C = words.words("constexpr static_assert thread_local noexcept throw")
