"""Let the parser read valid code that its grammar rejects, keeping every byte in its place."""

import re
from typing import NamedTuple

_TOKEN = re.compile(
    rb"#[^\n]*|\\\r?\n|[()\[\]{}=,]|\n[ \t]*+"
    rb"|\"\"\"(?:[^\"\\]|\\.|\"(?!\"\"))*+(?:\"\"\")?|'''(?:[^'\\]|\\.|'(?!''))*+(?:''')?"
    rb"|\"(?:[^\"\\\n]|\\.)*+\"?|'(?:[^'\\\n]|\\.)*+'?"
    rb"|(?P<generic>\b(?:def|class|type)[ \t]+\w+[ \t]*(?=\[))",
    re.DOTALL,
)


class Repair(NamedTuple):
    text: bytes
    joined: list[int]  # where a line end has become a space


def repaired(data: bytes) -> Repair:
    """The default of a type parameter becomes one more parameter.

    A line inside brackets that is indented less than its statement would end the block, so it is
    joined to the line before.
    """
    text, joined = bytearray(data), list[int]()
    depth = indent = 0
    in_parameters = False
    comment = (0, 0)
    for token in _TOKEN.finditer(data):
        mark, (start, end) = token[0][:1], token.span()
        if token["generic"]:
            in_parameters = not depth
        elif mark in b"([{":
            depth += 1
        elif mark in b")]}":
            depth = max(0, depth - 1)
            in_parameters = in_parameters and depth > 0
        elif mark == b"=" and in_parameters and depth == 1:
            text[start] = ord(",")
        elif mark == b"#":
            comment = (start, end)
        elif mark == b"\n" and not depth:
            indent = end - start
        elif mark == b"\n" and end - start < indent:
            first = comment[0] if comment[1] == start else start
            text[first : start + 1] = b" " * (start + 1 - first)
            joined.append(start)
    return Repair(bytes(text), joined)
