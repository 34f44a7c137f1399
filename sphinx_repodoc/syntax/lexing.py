"""Read any language that Pygments knows: its colours, comments and plainest definitions."""

from array import array
from functools import cache
from typing import Any

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import STANDARD_TYPES

from sphinx_repodoc.colours import COMMENTS, INDEX
from sphinx_repodoc.model import Outline
from sphinx_repodoc.syntax.comments import Comments
from sphinx_repodoc.syntax.definitions import revealed_symbols
from sphinx_repodoc.syntax.source import Source

# A span for each of these would multiply the page's size and colour next to nothing. An error is
# nearly always the lexer's own.
_UNCOLOURED = {"", "n", "nx", "w", "p", "pi", "o", "x", "l", "l-Scalar-Plain", "err"}


@cache
def _lexer(language: str) -> Lexer:
    return get_lexer_by_name(language, stripnl=False, ensurenl=False)


@cache
def _colour(token_type: Any) -> int | None:
    while token_type not in STANDARD_TYPES:
        token_type = token_type.parent
    name = STANDARD_TYPES[token_type]
    return None if name in _UNCOLOURED else INDEX[name]


def lexed_tokens(text: str, language: str) -> "array[int]":
    """Return flat tokens, up to the first place where the lexer departs from the text."""
    flat: list[int] = []
    position = 0
    # Many lexers need the last line to end. Their own offsets are wrong in nested languages.
    ended = text if text.endswith("\n") else text + "\n"
    for _, token_type, value in _lexer(language).get_tokens_unprocessed(ended):
        if not ended.startswith(value, position):
            break
        start, position = position, position + len(value)
        colour = _colour(token_type)
        end = min(position, len(text))
        if colour is None or start >= end:
            continue
        if flat and flat[-1] == colour and flat[-2] == start:
            flat[-2] = end
        else:
            flat += (start, end, colour)
    return array("i", flat)


def comments_of(source: Source, tokens: "array[int]") -> Comments:
    spans = (
        (tokens[index], tokens[index + 1])
        for index in range(0, len(tokens), 3)
        if tokens[index + 2] in COMMENTS
    )
    return Comments(source.lines, spans)


def lexed_outline(source: Source) -> Outline:
    tokens = lexed_tokens(source.lines.text, source.language)
    comments = comments_of(source, tokens)
    symbols = revealed_symbols(source.lines, tokens, comments)
    summary, description, line = comments.purpose({symbol.line for symbol in symbols})
    return Outline(summary, description, line, symbols=symbols, tokens=tokens)
