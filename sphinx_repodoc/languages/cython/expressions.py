"""Respell what Cython adds to Python's expressions: casts, addresses, `new` and `sizeof`."""

import keyword
import re

from sphinx_repodoc.colours import INDEX
from sphinx_repodoc.languages.cython.canvas import Canvas
from sphinx_repodoc.languages.cython.declarators import (
    BUILT_IN,
    QUALIFIERS,
    Type,
    type_at,
)
from sphinx_repodoc.languages.cython.words import Statement, Word

_OPERAND_FOLLOWS = {*keyword.kwlist, "print", "by", "IF", "ELIF"} - {"None", "True", "False"}
_INTEGER_SUFFIX = re.compile(r"(?<=[\da-f])[ul]+\Z", re.IGNORECASE)
_CAST_IN_STRING = re.compile(rb"(?<=[{(\[ ])(?:<[\w .*]{1,80}>|&)(?=[\w(<&])")
_MAX_CAST = 60


class Expressions:
    """Each of these becomes a unary plus, which binds as tightly as they do."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        # By where the plus is: the type, or None where the operand's own value stays.
        self.casts: dict[int, Type | None] = {}

    def respell(self, line: Statement, places: range) -> None:
        place = places.start
        while place < places.stop:
            place = self._respell_at(line, place, places) or place + 1

    def respell_annotation(self, line: Statement, places: range) -> None:
        """The grammar allows no slice in a type, as a memory view has."""
        for place in places:
            end = line.after(place)
            if line[place].text == "[" and line.find(place + 1, end, ":") < end:
                self._canvas.blank(line.words[place:end])

    def _respell_at(self, line: Statement, place: int, places: range) -> int | None:
        """Return where to go on, if more than one word was dealt with."""
        word, following, canvas = line[place], line[place + 1], self._canvas
        if word.kind == "name":
            if word.text == "sizeof" and following.text == "(":
                return self._size_of(line, place + 2, line.after(place + 1) - 1)
            if word.text == "for":
                self._counting_loop(line, place, places)
            self._respell_name(line[place - 1], word, following)
        elif word.kind == "number":
            if suffix := _INTEGER_SUFFIX.search(word.text):
                canvas.replace(word, word.text[: suffix.start()])
        elif word.kind == "string":
            if word.text[0] in "cC":
                canvas.write(word.start, "b")
            elif "f" in word.text[:2].lower():
                canvas.blank_matches(_CAST_IN_STRING, word)
        elif word.text in ("<", "&"):
            if place == places.start or _is_before_operand(line[place - 1]):
                if word.text == "<":
                    return self._cast(line, place, places.stop)
                self._plus(word, None)
        elif word.text == "(" and following.text == "*" and line.after(place) == place + 3:
            canvas.blank(line.words[place : place + 3])  # a pointer to a function, as a type
            return place + 3
        elif word.text == "*" and _ends_type(line, place):
            canvas.blank([word])
        return None

    def _counting_loop(self, line: Statement, start: int, places: range) -> None:
        """``for i from 0 <= i < n by 2``, in which ``i from`` may be left out."""
        if line[start + 2].text == "from":
            self._canvas.replace(line[start + 2], "in")
        elif start == places.start and line[line.find(start, places.stop, "in", ":")].text == ":":
            self._canvas.replace(line[start], "if")
        else:
            return
        step = line.find(start + 3, places.stop, "by", ":")
        if line[step].text == "by":
            self._canvas.replace(line[step], "+")

    def _respell_name(self, previous: Word, word: Word, following: Word) -> None:
        if word.text == "NULL":
            self._canvas.colours.append((word.start, word.end, INDEX["kc"]))
        elif word.text in ("noexcept", "nogil") and previous.text in (")", "noexcept"):
            self._canvas.blank([word])
        elif word.text == "as" and _is_before_operand(previous):
            self._canvas.write(word.start, "_")  # it may be a name in Cython
        elif following.kind == "name" and following.text not in _OPERAND_FOLLOWS:
            if word.text == "new":
                self._plus(word, None)
            # A type of several words, as a template's argument, or that of a lambda's parameter.
            elif word.text in BUILT_IN or word.text in QUALIFIERS:
                self._canvas.blank([word])

    def _cast(self, line: Statement, start: int, stop: int) -> int | None:
        stop = min(stop, start + _MAX_CAST)
        end = line.find(start, stop, ">")
        if end == stop:
            return None
        found, after = type_at(line, start + 1, end)
        self._canvas.blank(line.words[start + 1 : end + 1])
        self._plus(line[start], found._replace(name=()) if line[after].text == "(" else found)
        return end + 1

    def _size_of(self, line: Statement, start: int, stop: int) -> int | None:
        found, after = type_at(line, start, stop)
        is_pointer = after < stop and all(word.text == "*" for word in line.words[after:stop])
        is_type = is_pointer or (after == stop and line[start].text in BUILT_IN | QUALIFIERS)
        if not is_type or after == start or line[stop - 1].end - line[start].start < 2:
            return None
        self._canvas.blank(line.words[start:stop])
        self._canvas.write(line[start].start, "+")
        self._canvas.write(line[stop - 1].end - 1, "0")
        self.casts[line[start].start] = found._replace(name=())
        return stop

    def _plus(self, word: Word, cast: Type | None) -> None:
        self._canvas.replace(word, "+")
        self.casts[word.start] = cast


def _is_before_operand(word: Word) -> bool:
    if word.kind == "sign":
        return word.text not in (")", "]", "}", "...")
    return word.text in _OPERAND_FOLLOWS


def _ends_type(line: Statement, place: int) -> bool:
    """Tell the star of ``vector[int*]`` from a product, and from that of ``lambda a, *, b``."""
    after = place + 1 + (line[place + 1].text == "*")
    return line[after].text in ("]", ",") and line[place - 1].text not in (",", "lambda")
