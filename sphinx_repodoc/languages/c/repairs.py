"""Rewrite valid syntax that the grammars misread, into what declares the same names."""

import re

from sphinx_repodoc.languages.c.blanking import BlankedCode

_ENUM_BASE = re.compile(rb"enum(?<!\wenum)\b\s*+(\w*+)\s*+(:(?!:)[\w\s:]{1,100}+)(?=\{)")
_MEMBER_POINTER = re.compile(rb"::\s*+\*")
_OWNER = re.compile(rb"(?:::\s*)?\b(?:\w+(?:<[^<>;]*>)?\s*::\s*)+\Z")
_MAX_OWNER = 200
# What to write in place of each. They begin with a plain word, which is quick to search for.
_IN_C = {
    re.compile(rb"constexpr(?<!\wconstexpr)\b"): b"const",
    re.compile(rb"_BitInt\s*+\([^()]*+\)"): b"int",
    re.compile(rb"auto(?<!\wauto)(?=\s++\w++\s*+=)"): b"int",
}
_IN_CPP = {
    re.compile(rb"this(?<!\wthis)(?=\s++(?!and\b|or\b|not_eq\b)[A-Za-z_])"): b"",
    re.compile(rb'delete\s*+\(\s*+"\s*+"\s*+\)'): b"delete",
}


def simplify_syntax(blanked: BlankedCode) -> None:
    code = blanked.code
    for match in list(_ENUM_BASE.finditer(code)):
        if blanked.is_c or not match[1]:
            blanked.remove_type(*match.span(2))
    for pattern, simpler in (_IN_C if blanked.is_c else _IN_CPP).items():
        for match in list(pattern.finditer(code)):
            code[match.start() : match.end()] = simpler.ljust(match.end() - match.start())
    for match in list(_MEMBER_POINTER.finditer(code)):
        star = match.end() - 1
        if owner := _OWNER.search(code, max(0, star - _MAX_OWNER), star):
            blanked.remove_type(*owner.span())
