"""Kotlin."""

import re

from sphinx_repodoc.languages.declared.description import Description, Names, words

_ONE_LINE_BODY = re.compile(
    rb"^([^\n\"/]*\b(?:class|interface|object)\b[^\n{]*\{ [^\n]*[^\s{;]) \}", re.MULTILINE
)
_CONSTRUCTOR_BELOW = re.compile(
    rb"(\bclass \w+(?:<[^\n{]*>)?)(\n\s*(?:(?:@\w+(?:\([^()]*\))?|p\w+|internal)\s+)*constructor)\("
)


def _within_the_grammar(data: bytes, language: str) -> bytes:
    """It wants a class's parameters to start on its line, and a member to end before a brace."""
    data = _CONSTRUCTOR_BELOW.sub(lambda m: m[1] + b"(" + re.sub(rb"\S", b" ", m[2]), data)
    return _ONE_LINE_BODY.sub(rb"\1;}", data)


DESCRIPTION = Description(
    ("kotlin",),
    "tree_sitter_kotlin:language",
    Names.PACKAGES,
    implicit_self=True,
    extension_functions=True,
    fields_apart=True,
    overloads=True,
    marks_overrides=True,
    standard=words("kotlin java javax"),
    prepare=_within_the_grammar,
)
