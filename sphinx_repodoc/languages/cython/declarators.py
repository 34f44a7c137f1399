"""Read C's way of declaring a name, as Cython spells it: ``const Node *first, *rest[4]``."""

from dataclasses import dataclass, field
from typing import NamedTuple

from sphinx_repodoc.languages.cython.words import Statement, Word

Dotted = tuple[Word, ...]
"""The parts of ``np.intp_t``."""

QUALIFIERS = frozenset({"const", "volatile"})
SIZES = frozenset({"signed", "unsigned", "short", "long"})
_NUMBERS = frozenset({"char", "int", "float", "double"})
BUILT_IN = SIZES | _NUMBERS | {"void", "bint", "object", "complex", "size_t", "Py_ssize_t"}
_POINTERS = QUALIFIERS | {"*", "&"}
_MAX_NESTING = 20


class Type(NamedTuple):
    name: Dotted = ()  # empty where it is built in, or has none of its name's members
    mentioned: tuple[Dotted, ...] = ()  # that name, and those in its brackets


@dataclass
class Declarator:
    """One declared name. Ranges are of places in its statement."""

    type: Type
    name: Word | None = None
    c_name: str = ""  # what C calls it, if that is given
    parameters: range | None = None  # those of a function, and not of a pointer to one
    value: range | None = None
    generic: list[str] = field(default_factory=list)  # a template's parameters
    mentioned: list[Dotted] = field(default_factory=list)  # in sizes and in parameters' types
    span: range = range(0)


def dotted_at(line: Statement, place: int) -> tuple[Dotted, int]:
    """Return the dotted name that starts at *place*, and the place after it."""
    parts = [line[place]]
    while line[place + 1].text == "." and line[place + 2].kind == "name":
        place += 2
        parts.append(line[place])
    return tuple(parts), place + 1


def names_in(line: Statement, start: int, stop: int) -> list[Dotted]:
    """Return the dotted names of a type or a size, less the keywords of ``[int, ndim=2]``."""
    found = []
    for place in range(start, stop):
        word = line[place]
        is_own = word.text not in BUILT_IN and word.text not in QUALIFIERS
        if word.kind == "name" and is_own and line[place - 1].text != ".":
            name, after = dotted_at(line, place)
            if line[after].text != "=":
                found.append(name)
    return found


def type_at(line: Statement, start: int, stop: int) -> tuple[Type, int]:
    """Return the type that starts at *start*, without its stars, and the place after it."""
    place = start
    while line[place].text in QUALIFIERS and place + 1 < stop:
        place += 1
    name: Dotted = ()
    if line[place].text == "(":
        place = line.after(place)
    elif line[place].text in SIZES:
        while line[place].text in SIZES:
            place += 1
        place += line[place].text in _NUMBERS
    elif line[place].kind == "name":
        name, place = dotted_at(line, place)
    place += line[place].text == "complex"
    while place < stop and line[place].text in ("[", "."):
        end = place + 2 if line[place].text == "." else line.after(place)
        # A memory view, or a type inside a template.
        if line[place].text == "." or line.find(place + 1, end, ":") < end:
            name = ()
        place = end
    place = min(place, stop)
    is_own = name and name[0].text not in BUILT_IN
    return Type(name if is_own else (), tuple(names_in(line, start, place))), place


def declarators(line: Statement, start: int, stop: int, *, is_c: bool) -> list[Declarator]:
    """Read a type and the names that have it. Where *is_c*, a parameter may be a type alone."""
    found, place = _leading_type(line, start, stop)
    name = place
    while line[name].text in _POINTERS:
        name += 1
    if is_c and line[name].text == "operator" and line.find(name, stop, "(") < stop:
        return [_operator(line, found, name, stop)]
    return [_declarator(line, found, item, is_c, 0) for item in line.items(place, stop)]


def parameters(line: Statement, within: range, *, is_c: bool, depth: int = 0) -> list[Declarator]:
    found = []
    for item in line.items(within.start, within.stop):
        kind, place = _leading_type(line, item.start, item.stop)
        if place == item.start and (is_c or line[place + 1].text in (".", "[")):
            kind, place = type_at(line, item.start, item.stop)
        found.append(_declarator(line, kind, range(place, item.stop), is_c, depth))
        found[-1].span = item
    return found


def _leading_type(line: Statement, start: int, stop: int) -> tuple[Type, int]:
    """A name without a type is a Python object's."""
    found, place = type_at(line, start, stop)
    follows = line[place] if place < stop else None
    if place > start + 1 or line[start].text in SIZES:
        return found, place
    if follows and line[start].text != "operator":
        is_name = follows.kind == "name" and follows.text not in ("not", "or")
        if is_name or follows.text in _POINTERS or _is_wrapped(line, place):
            return found, place
    return Type(), start


def _is_wrapped(line: Statement, place: int) -> bool:
    """Tell the first brackets of ``int (*f)(int)`` from those of ``f(*args)``."""
    return line[place].text == "(" and line[line.after(place)].text in ("(", "[")


def _declarator(line: Statement, kind: Type, item: range, is_c: bool, depth: int) -> Declarator:
    found = Declarator(kind, span=item)
    stop = line.find(item.start, item.stop, "=")
    if stop < item.stop:
        found.value = range(stop + 1, item.stop)
    place, is_pointer, wrappers = item.start, False, 0
    while place < stop and (line[place].text in _POINTERS or line[place].text == "("):
        if line[place].text == "(" and line[place + 1].text != "*" and not _is_wrapped(line, place):
            break
        wrappers += line[place].text == "("
        is_pointer |= bool(wrappers) and line[place].text == "*"
        place += 1
    if place < stop and line[place].kind == "name":
        found.name = line[place]
        place += 1
    while place < stop and (line[place].kind == "string" or line[place].text in ("(", "[", ")")):
        word, inside = line[place], range(place + 1, line.after(place) - 1)
        place = line.after(place)
        if word.kind == "string":
            found.c_name = word.text.strip("'\"")
        elif word.text == "[" and line[place].text == "(" and not is_pointer:
            found.generic = [name[0].text for name in names_in(line, inside.start, inside.stop)]
        elif word.text == "[":
            found.mentioned += names_in(line, inside.start, inside.stop)
        elif word.text == "(" and depth < _MAX_NESTING:
            if not is_pointer and found.parameters is None:
                found.parameters = inside
            for one in parameters(line, inside, is_c=is_c or is_pointer, depth=depth + 1):
                found.mentioned += (*one.type.mentioned, *one.mentioned)
    if is_pointer:
        found.type = kind._replace(name=())
    return found


def _operator(line: Statement, kind: Type, start: int, stop: int) -> Declarator:
    """Read ``operator[](int)``, whose name is several words."""
    opening = start + (3 if line[start + 1].text in ("(", "[") else 2)
    while opening < stop and line[opening].text not in ("(", "["):
        opening += 1
    found = _declarator(line, kind, range(opening, stop), True, 0)
    space = " " * (line[start + 1].kind == "name")
    text = "operator" + space + "".join(word.text for word in line.words[start + 1 : opening])
    found.name = Word("name", text, line[start].start, line[min(opening, stop) - 1].end)
    found.span = range(start, stop)
    return found
