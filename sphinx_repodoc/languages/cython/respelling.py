"""Respell Cython as Python of the same length, and keep what that loses.

A function or an extension type becomes Python's own. Any other block becomes ``if 0:``, and a
declaration becomes ``0``, followed by its initial values.
"""

from typing import NamedTuple

from sphinx_repodoc.languages.cython.canvas import MODIFIERS, Canvas
from sphinx_repodoc.languages.cython.declarators import (
    Declarator,
    Dotted,
    Type,
    declarators,
    dotted_at,
    names_in,
    parameters,
    type_at,
)
from sphinx_repodoc.languages.cython.expressions import Expressions
from sphinx_repodoc.languages.cython.words import Statement, Word, statements

_TYPE_WORDS = frozenset({"struct", "union", "enum", "cppclass", "fused", "class"})
_CONDITIONS = frozenset({"IF", "ELIF", "ELSE"})
_ALWAYS_PYTHON = frozenset({"pass", "def", "async", "@", "from", "cimport", "import"})
_PYTHON = ""


class Block(NamedTuple):
    """The head of a block, or of a type that is only announced."""

    kind: str  # one of `_TYPE_WORDS`, "cdef", "extern", "property" or "method"
    modifiers: frozenset[str]  # also "class" for an `enum class`
    end: int
    name: Word | None = None  # of the type, or the header's string
    c_name: str = ""  # the type's name in C, or the namespace of an `extern`
    bases: tuple[Dotted, ...] = ()
    generic: tuple[str, ...] = ()


class Declaration(NamedTuple):
    line: Statement
    kind: str  # "variable" (or function), "type", "constant", "include" or "fused"
    modifiers: frozenset[str]
    declarators: list[Declarator]


class Function(NamedTuple):
    modifiers: frozenset[str]
    result: Type
    parameters: list[Declarator]


class Respelled:
    """Each table is keyed by the byte at which the statement starts."""

    def __init__(self, data: bytes) -> None:
        self.canvas = Canvas(data)
        self.blocks: dict[int, Block] = {}
        self.declarations: dict[int, Declaration] = {}
        self.functions: dict[int, Function] = {}
        self.cimports: set[int] = set()
        self._expressions = Expressions(self.canvas)
        self.casts = self._expressions.casts
        self._decorators: list[Word] = []
        # The blocks around a statement: the indent of each head, its kind and its modifiers.
        around = [(-1, _PYTHON, frozenset[str]())]
        for line in statements(data):
            if line[0].kind == "instruction":
                self.canvas.blank(line.words)
                continue
            self._fill_placeholders(line)
            while around[-1][0] >= line.indent:
                around.pop()
            start, (_, kind, modifiers) = 0, around[-1]
            # What follows a head's colon on its line is the block's body.
            while start < len(line.words):
                start, kind, modifiers = self._statement(line, start, kind, modifiers)
            around.append((line.indent, kind, modifiers))
            self._decorators = [*self._decorators, line[0]] if line[0].text == "@" else []

    def _fill_placeholders(self, line: Statement) -> None:
        for word in line.words:
            if word.kind == "name" and "{" in word.text:
                self.canvas.write(word.start, "_" * (word.end - word.start))
        # At the head of a block it stands for a keyword.
        if line[0].text.startswith("{{") and line[1].kind == "name" and line.words[-1].text == ":":
            self.canvas.replace(line[0], "if")

    def _statement(
        self, line: Statement, start: int, within: str, inherited: frozenset[str]
    ) -> tuple[int, str, frozenset[str]]:
        """Return where the next statement starts, and the kind and modifiers of a body."""
        first, stop = line[start], line.find(start, len(line.words), ";")
        colon = line.find(start, stop, ":")
        if first.text in _CONDITIONS and colon < stop:
            self.canvas.replace(first, first.text.lower())
            self._expressions.respell(line, range(start + 1, colon))
            return colon + 1, within, inherited
        if first.text == "include" and line[start + 1].kind == "string":
            named = Declarator(Type(), line[start + 1])
            self._declare(line, start, stop, "include", inherited, [named])
        elif first.text == "DEF" and line[start + 1].kind == "name":
            found = declarators(line, start + 1, stop, is_c=False)
            self._declare(line, start, stop, "constant", frozenset(), found)
        elif first.text == "property" and line[start + 1].kind == "name" and colon == start + 2:
            block = Block("property", inherited, line[colon].start, line[start + 1])
            self._open(line, start, colon, block)
            return colon + 1, _PYTHON, frozenset()
        elif first.text in ("cdef", "cpdef", "ctypedef") or (
            within and first.text not in _ALWAYS_PYTHON and first.kind != "string"
        ):
            return self._c_statement(line, range(start, stop), within, inherited)
        else:
            return self._python(line, start, stop), _PYTHON, frozenset()
        return stop + 1, within, inherited

    def _python(self, line: Statement, start: int, stop: int) -> int:
        head = start + (line[start].text == "async")
        if line[head].text == "def" and line[head + 2].text == "(":
            end = line.after(head + 2)
            found = self._parameters(line, range(head + 3, end - 1))
            self.functions[line[start].start] = Function(frozenset(), Type(), found)
            colon = line.find(end, stop, ":")
            self._expressions.respell_annotation(line, range(end, colon))
            return colon + 1
        if line[start].text in ("cimport", "from"):
            if (place := line.find(start, stop, "cimport")) < stop:
                self.canvas.replace(line[place], "import")
                self.cimports.add(line[start].start)
            return stop + 1
        self._expressions.respell(line, range(start, stop))
        return stop + 1

    def _c_statement(
        self, line: Statement, places: range, within: str, inherited: frozenset[str]
    ) -> tuple[int, str, frozenset[str]]:
        start, stop = places.start, places.stop
        place = start
        while line[place].text in MODIFIERS and place + 1 < stop and line[place + 1].text != "(":
            place += 1
        place += line[place].text in ("cdef", "cpdef", "ctypedef", "inline")
        modifiers = inherited | {word.text for word in line.words[start:place]}
        colon = line.find(place, line.find(place, stop, "="), ":", "=")
        has_body = line[colon].text == ":"
        if block := _block(line, range(place, colon if has_body else stop), modifiers, has_body):
            if not has_body:
                self.blocks[line[start].start] = block
                self._declare(line, start, stop, "type", modifiers, [])
                return stop + 1, within, inherited
            if block.kind == "class" and block.name:
                self._extension_type(line, start, colon, block, block.name)
                return colon + 1, _PYTHON, modifiers & {"extern"}
            self._open(line, start, colon, block)
            kept = modifiers if block.kind == "cdef" else modifiers & {"extern"}
            return colon + 1, block.kind, kept
        is_c = "extern" in modifiers or "ctypedef" in modifiers
        if within == "enum":
            found = [_enumerator(line, item) for item in line.items(start, stop)]
            self._declare(line, start, stop, "constant", modifiers, found)
        elif within == "fused":
            found = [Declarator(type_at(line, start, stop)[0])]
            self._declare(line, start, stop, "fused", modifiers, found)
        else:
            found = declarators(line, place, colon if has_body else stop, is_c=is_c)
            if has_body and found and found[0].parameters is not None:
                self._function(line, range(start, colon), modifiers, found[0], found[0].parameters)
                return colon + 1, _PYTHON, frozenset()
            kind = "type" if "ctypedef" in modifiers else "variable"
            self._declare(line, start, stop, kind, modifiers, found)
        return stop + 1, within, inherited

    # What each becomes.

    def _open(self, line: Statement, start: int, colon: int, block: Block) -> None:
        self._undecorate()
        self.blocks[line[start].start] = block
        self.canvas.blank(line.words[start:colon])
        if line[colon].start - line[start].start >= len("if 0"):
            self.canvas.write(line[start].start, "if 0")
        self.canvas.join_lines(line[start].start, line[colon].start)

    def _extension_type(
        self, line: Statement, start: int, colon: int, block: Block, name: Word
    ) -> None:
        self.blocks[line[start].start] = block
        place = line.words.index(name)
        kept = line.after(place + 1) if line[place + 1].text == "(" else place + 1
        self.canvas.blank((*line.words[start:place], *line.words[kept:colon]))
        self.canvas.write(line[start].start, "class")
        self.canvas.join_lines(line[kept - 1].end, line[colon].start)

    def _function(
        self,
        line: Statement,
        head: range,
        modifiers: frozenset[str],
        one: Declarator,
        inside: range,
    ) -> None:
        name, begin, end = one.name, line[head.start].start, line[head.stop].start
        self.functions[begin] = Function(modifiers, one.type, self._parameters(line, inside))
        if name is None or name not in line.words or name.start - begin < len("def "):
            # In a C++ class, it may be an operator or leave no room for the keyword.
            self._open(line, head.start, head.stop, Block("method", modifiers, end, name))
            return
        before = (word for word in line.words[head.start : inside.start - 1] if word != name)
        self.canvas.blank((*before, *line.words[inside.stop + 1 : head.stop]))
        self.canvas.write(begin, "def")
        self.canvas.join_lines(begin, name.start)
        self.canvas.join_lines(line[inside.stop].end, end)

    def _parameters(self, line: Statement, inside: range) -> list[Declarator]:
        found = []
        for one in parameters(line, inside, is_c=False):
            start, stop = one.span.start, one.span.stop
            # Up to its annotation or its default.
            end = line.find(start, stop, ":", "=")
            if line[start].text not in ("*", "/"):
                self.canvas.blank(word for word in line.words[start:end] if word != one.name)
                if one.name is None:
                    self.canvas.write(line[start].start, "_")
                elif one.name.text == "as":
                    self.canvas.write(one.name.start, "_")
                found.append(one)
            self._expressions.respell_annotation(line, range(end, line.find(end, stop, "=")))
            if line[stop - 1].text in ("*", "?") and line[stop - 2].text == "=":
                self.canvas.replace(line[stop - 1], "0")
            else:
                self._expressions.respell(line, range(end, stop))
        return found

    def _declare(
        self,
        line: Statement,
        start: int,
        stop: int,
        kind: str,
        modifiers: frozenset[str],
        found: list[Declarator],
    ) -> None:
        self._undecorate()
        canvas, begin = self.canvas, line[start].start
        self.declarations[begin] = Declaration(line, kind, modifiers, found)
        place, joined = start, begin
        for value in (one.value for one in found if one.value):
            canvas.blank(line.words[place : value.start])
            canvas.write(line[value.start - 1].start, ",")
            canvas.join_lines(joined, line[value.start].start)
            self._expressions.respell(line, value)
            place, joined = value.stop, line[value.stop - 1].end
        canvas.blank(line.words[place:stop])
        if line[stop].text == ";" and stop + 1 < len(line.words):
            canvas.join_lines(joined, line[stop].start)
        else:
            canvas.blank(line.words[stop:])
            canvas.end_lines(joined, line.words[-1].end)
        canvas.write(begin, "0")

    def _undecorate(self) -> None:
        """What follows these is no definition to Python, so they become expressions."""
        for decorator in self._decorators:
            self.canvas.write(decorator.start, "+")


def _enumerator(line: Statement, item: range) -> Declarator:
    start, equals = item.start, line.find(item.start, item.stop, "=")
    return Declarator(
        Type(),
        line[start] if line[start].kind == "name" else None,
        _string_at(line, start + 1),
        value=range(equals + 1, item.stop),
        span=item,
    )


def _string_at(line: Statement, place: int) -> str:
    return line[place].text.strip("'\"") if line[place].kind == "string" else ""


def _block(line: Statement, head: range, modifiers: frozenset[str], has_body: bool) -> Block | None:
    """Read what stands between a statement's modifiers and its colon."""
    place, stop = head.start, head.stop
    kind, end = line[place].text, line[stop - 1].end
    if has_body and kind == "from":
        header = line[place + 1] if line[place + 1].kind == "string" else None
        namespace = _string_at(line, line.find(place, stop, "namespace") + 1)
        return Block("extern", modifiers, end, header, namespace)
    if has_body and (not head or kind == "nogil"):
        return Block("cdef", modifiers, end)
    if kind not in _TYPE_WORDS or (kind == "fused" and not has_body):
        return None
    place += 1
    if kind == "enum" and line[place].text in ("class", "struct"):
        modifiers |= {"class"}
        place += 1
    if place == stop or line[place].kind != "name":
        return Block(kind, modifiers, end) if has_body else None
    name, place = dotted_at(line, place)
    bases, generic = (line.find(place, stop, bracket) for bracket in "([")
    inherited = line.items(bases + 1, line.after(bases) - 1) if bases < stop else ()
    parameters = names_in(line, generic, line.after(generic)) if generic < stop else ()
    return Block(
        kind,
        modifiers,
        end,
        name[-1],
        _string_at(line, place),
        tuple(dotted_at(line, item.start)[0] for item in inherited if kind == "cppclass"),
        tuple(one[0].text for one in parameters if kind == "cppclass"),
    )
