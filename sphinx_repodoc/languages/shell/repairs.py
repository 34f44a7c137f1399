"""Respell what the grammar cannot parse, keeping every byte in its place.

One construct that it does not know can make it misread the rest of the file.
"""

import re

from sphinx_repodoc.syntax.grammar import Grammar

BATS_CASE = re.compile(rb"""^([ \t]*)@test[ \t]+(["'])(.{1,300})\2[ \t]+(?=\{)""", re.MULTILINE)

# A here-document before its command.
_DOCUMENT_FIRST = re.compile(rb"""^[ \t]*(<<-? ?["']?\w+["']?)[ \t]+[^\n;&|<]+$""", re.MULTILINE)
_CONDITION = re.compile(rb"\[\[ .{1,500}? \]\]")
_GLOB_AT_QUOTE = re.compile(rb"""\*(?=["'])|(?<=["'])\*""")
_EXPANSION = re.compile(rb"\$\{(?:[^{}\n]|\{(?:[^{}\n]|\{[^{}\n]{0,200}\}){0,200}+\}){1,300}+\}")
# Zsh's anonymous functions and `always` blocks.
_ZSH_BLOCK = re.compile(rb"^[ \t]*\(\)(?= \{)|(?<=\} )always(?= \{)", re.MULTILINE)
_FUNCTION = re.compile(
    rb"^(?:function [\w:.-]+(?: ?\(\))?|[\w:.-]+ ?\(\))\s\{\n((?:[ \t#].*\n|\n)++)\}", re.MULTILINE
)


def repaired(data: bytes, grammar: Grammar) -> tuple[bytes, bool]:
    """Return the text to parse, and whether the body of some function had to be left out."""

    def fails(text: bytes) -> bool:
        return grammar.parse(text).root_node.has_error

    def expansion(found: re.Match[bytes]) -> bytes:
        return b"${" + b"_" * (len(found[0]) - 3) + b"}" if fails(b": " + found[0]) else found[0]

    # To the grammar, `@test "title" {` is a command whose body is not its own.
    data = BATS_CASE.sub(lambda case: (case[1] + b"_test()").ljust(len(case[0])), data)
    if not fails(data):
        return data, False
    data = _DOCUMENT_FIRST.sub(lambda found: (b":" + found[1]).ljust(len(found[0])), data)
    data = _CONDITION.sub(lambda found: _GLOB_AT_QUOTE.sub(b"_", found[0]), data)
    data = _EXPANSION.sub(expansion, data)
    data = _ZSH_BLOCK.sub(lambda found: (b";" * (found[0] == b"always")).ljust(len(found[0])), data)
    root = grammar.parse(data).root_node
    for found in _FUNCTION.finditer(data) if root.has_error else ():
        node = root.descendant_for_byte_range(*found.span())
        if node is None or node.byte_range != found.span():
            return _FUNCTION.sub(lambda f: _emptied(f) if fails(f[0]) else f[0], data), True
    return data, False


def _emptied(function: re.Match[bytes]) -> bytes:
    head = function[0][: function.start(1) - function.start()]
    return head + re.sub(rb"[^\n]", b" ", function[1]).replace(b" ", b":", 1) + b"}"
