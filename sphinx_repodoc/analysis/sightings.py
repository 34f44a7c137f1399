"""Every line of a file that uses a name: what is meant, if that is known, and how it is used."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Final

from sphinx_repodoc.colours import COMMENTS, KEYWORDS, STRINGS
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import FileLinks, Target, is_itself
from sphinx_repodoc.languages import FALLBACK, language_named
from sphinx_repodoc.model import (
    CALLABLE_KINDS,
    DOCUMENT_KINDS,
    MENTION_WIDTH,
    NONE,
    TYPE_KINDS,
    Op,
    Symbol,
    Use,
)

_NAME = re.compile(r"\b[^\W\d]\w*")
_NARROWING = (Op.ONLY_ON, Op.CHOSEN, Op.OVERLOAD)
_NO_NAMES = COMMENTS | KEYWORDS | STRINGS


class How:
    """Of two uses on one line, the lower counts. search/uses.js has the same numbers."""

    BASE: Final = 0
    CALL: Final = 1
    EXACT_CALL: Final = 2  # `super().get()` or `Pool::get()`, which no override can take
    READ: Final = 3
    IMPORT: Final = 4
    DECLARE: Final = 5


_HOW = {Use.READ: How.READ, Use.CALL: How.CALL, Use.IMPORT: How.IMPORT, Use.DECLARE: How.DECLARE}


Sighting = tuple[int, Target | str, int, int]
"""A line; what is meant, or else the name that did not resolve; how; and the enclosing symbol."""


def sightings(file: File, links: FileLinks, lines: range) -> list[Sighting]:
    """Return one for each of *lines* and each thing that is meant on it, in line order."""
    is_lexed = language_named(file.entry.language) is FALLBACK
    found: dict[tuple[int, Target | str], Sighting] = {}
    for one in _among_words(file, lines) if is_lexed else _mentioned(file, links, lines):
        first = found.setdefault(one[:2], one)
        if first is not one and one[2] < first[2]:
            found[one[:2]] = one
    symbols = tuple(file.record.symbols) if found else ()
    innermost = _innermost(symbols, file.record.length)
    # A signature's names are looked up outside its function, but a reader sees them as part of it.
    parents = [*(symbol.parent for symbol in symbols), None]
    return [
        (line, meant, how, innermost[line])
        if is_lexed or parents[innermost[line]] == inside
        else (line, meant, how, inside)
        for line, meant, how, inside in found.values()
    ]


def _innermost(symbols: Sequence[Symbol], length: int) -> list[int]:
    """Return for each line the function or the type that holds it."""
    holders = [NONE] * (length + 1)
    for index, symbol in enumerate(symbols):
        if symbol.kind in CALLABLE_KINDS or symbol.kind in TYPE_KINDS:
            lines = slice(symbol.first_line, symbol.end_line + 1)
            holders[lines] = [index] * len(holders[lines])
    return holders


def _mentioned(file: File, links: FileLinks, lines: range) -> Iterator[Sighting]:
    record, targets, external = file.record, links.targets, links.external
    if not record.mentions or not lines:
        return
    text = record.lines.text
    # For each expression, the lines of the types that have it as a base, the last first.
    heads: dict[int, list[int]] = {}
    for symbol in sorted(
        (s for s in record.symbols if s.bases and s.line in lines), key=lambda s: -s.line
    ):
        for base in symbol.bases:
            heads.setdefault(base.value, []).append(symbol.line)
    heads.pop(NONE, None)
    starts = record.mentions[::MENTION_WIDTH]
    first, last = (bisect_left(starts, at) for at in record.lines.span(lines[0], lines[-1]))
    for line, start, end, expression, inside, use in record.mentions_by_line(first, last):
        how = _HOW[use]
        if expression in heads and heads[expression] and heads[expression][-1] <= line:
            heads[expression].pop()
            how = How.BASE
        if target := targets.get(expression):
            if how == How.CALL and _is_exact(file, links, expression):
                how = How.EXACT_CALL
            if target.anchor and not (how == How.DECLARE and is_itself(file, start, target)):
                yield line, target, how, inside
        elif how < How.DECLARE and expression not in external:
            name = text[start:end]
            if name.isidentifier():
                yield line, name, how, inside


def _is_exact(file: File, links: FileLinks, expression: int) -> bool:
    """Tell whether a call names the class whose method it wants."""
    expressions = file.record.expressions
    op, _, base, _, _ = expressions[expression]
    while op in _NARROWING:
        op, _, base, _, _ = expressions[base]
    if op != Op.MEMBER:
        return False
    owner = links.targets.get(base)
    # `Pool.get` stands in the class that `Pool` names, and `pool.get` not in the variable `pool`.
    is_named = owner and links.targets[expression].anchor.startswith(owner.anchor + ".")
    return expressions[base][0] == Op.SUPER or bool(is_named)


def _among_words(file: File, lines: range) -> Iterator[Sighting]:
    """Without a grammar, any word of the code may be a use. Files that define nothing are data."""
    record = file.record
    defined = {(s.line, s.name) for s in record.symbols if s.kind not in DOCUMENT_KINDS}
    if not defined:
        return
    text, line_of = record.lines.text, record.lines.line_of
    gaps = [(start, end) for start, end, colour in record.each_token() if colour in _NO_NAMES]
    position = 0
    for start, end in (*gaps, (len(text), len(text))):
        for word in _NAME.finditer(text, position, start):
            line = line_of(word.start())
            if line in lines and (line, word[0]) not in defined:
                yield line, word[0], How.READ, NONE
        position = end
