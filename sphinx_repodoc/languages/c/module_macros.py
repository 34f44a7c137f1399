"""The macros that begin a module of pybind11 or nanobind, and a project's own around them."""

import re
from typing import NamedTuple

_LIBRARY = {b"PYBIND11_MODULE", b"NB_MODULE", b"PYBIND11_EMBEDDED_MODULE"}
_WRAPS = re.compile(rb"\b(?:PYBIND11|NB)_MODULE\s*\(\s*(\w+)\s*,\s*(\w+)\s*(?:,.*)?\)[\s\\]*\Z")
_TAKES_MODULE = re.compile(rb"\(\s*\w+::module_?[\s&(]+(\w+)[\s)]*\)[\s\\]*\Z")
_QUOTED = re.compile(rb"(?<!#)#\s*(\w+)")
_MAX_BODY = 2000


class Opening(NamedTuple):
    """What a macro at the head of a function says. In a pattern, "{0}" is the first argument."""

    variable: str
    module: str = ""
    submodule: str = ""  # in place of a module: the name under which it registers the function


def pattern_of(parameters: bytes | None, body: bytes) -> tuple[str, ...]:
    """Return the fields of the `Opening` that a macro's definition amounts to, if it does."""
    if (
        parameters is None
        or len(body) > _MAX_BODY
        or (b"odule" not in body and b"_MODULE" not in body)
    ):
        return ()
    places = {name.strip(): f"{{{place}}}" for place, name in enumerate(parameters.split(b","))}

    def spelled(name: bytes) -> str:
        return places.get(name) or name.decode()

    if match := _WRAPS.search(body):
        return spelled(match[2]), spelled(match[1])
    quoted = set(_QUOTED.findall(body)) & places.keys()
    if len(quoted) == 1 and (match := _TAKES_MODULE.search(body)):
        return spelled(match[1]), "", spelled(quoted.pop())
    return ()


def opening_of(name: bytes, given: bytes, pattern: tuple[str, ...], text: str) -> Opening | None:
    """Read the use of a macro with the arguments *given*, in a file that has this *text*."""
    pattern = ("{1}", "{0}") if name in _LIBRARY else pattern
    if not pattern:
        return None
    arguments = [one.strip().decode(errors="replace") for one in given.split(b",")]
    try:
        fields = [field.format(*arguments) for field in pattern]
    except IndexError:
        return None
    if not all(field.isidentifier() for field in fields if field):
        return None
    opening = Opening(*fields)
    defined = re.findall(rf"#\s*define\s+{opening.module}[ \t]+(\w+)", text)
    if opening.module and len(set(defined)) == 1:
        return opening._replace(module=defined[0])
    return opening
