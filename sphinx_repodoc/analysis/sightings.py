"""Every line of a file that uses a name: what is meant, if that is known, and how it is used."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from sphinx_repodoc.colours import COMMENTS, KEYWORDS, STRINGS
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import FileLinks, Target, is_itself
from sphinx_repodoc.languages import FALLBACK, language_named
from sphinx_repodoc.model import CALLABLE_KINDS, DOCUMENT_KINDS, NONE, TYPE_KINDS, Op, Symbol, Use

_NAME = re.compile(r"\b[^\W\d]\w*")
_NO_NAMES = COMMENTS | KEYWORDS | STRINGS


class How(IntEnum):
    """Of two uses on one line, the lower counts. search/uses.js has the same numbers."""

    BASE = 0
    CALL = 1
    EXACT_CALL = 2  # `super().get()` or `Pool::get()`, which no override can take
    READ = 3
    IMPORT = 4
    DECLARE = 5


_HOW = {Use.READ: How.READ, Use.CALL: How.CALL, Use.IMPORT: How.IMPORT, Use.DECLARE: How.DECLARE}


class Sighting(NamedTuple):
    line: int
    meant: Target | str  # the name itself, where it did not resolve
    how: How
    inside: int  # the symbol that encloses it, or NONE


def sightings(file: File, links: FileLinks) -> list[Sighting]:
    """Return one for each line and thing meant, in line order."""
    is_lexed = language_named(file.entry.language) is FALLBACK
    found: dict[tuple[int, Target | str], tuple[How, int]] = {}
    for line, meant, how, inside in _among_words(file) if is_lexed else _mentioned(file, links):
        if how < found.setdefault((line, meant), (how, inside))[0]:
            found[line, meant] = how, inside
    if not found:
        return []
    symbols = tuple(file.record.symbols)
    innermost = _innermost(symbols, file.record.length)
    # A signature's names are looked up outside its function, but a reader sees them as part of it.
    parents = [*(symbol.parent for symbol in symbols), None]
    return [
        Sighting(line, meant, how, at if is_lexed or parents[at] == inside else inside)
        for (line, meant), (how, inside) in found.items()
        for at in [innermost[line]]
    ]


def _innermost(symbols: Sequence[Symbol], length: int) -> list[int]:
    """Return for each line the function or the type that holds it."""
    holders = [NONE] * (length + 1)
    for index, symbol in enumerate(symbols):
        if symbol.kind in CALLABLE_KINDS or symbol.kind in TYPE_KINDS:
            lines = slice(symbol.first_line, symbol.end_line + 1)
            holders[lines] = [index] * len(holders[lines])
    return holders


def _mentioned(file: File, links: FileLinks) -> Iterator[tuple[int, Target | str, How, int]]:
    record, targets, external = file.record, links.targets, links.external
    if not record.mentions:
        return
    text, line_of = record.lines.text, record.lines.line_of
    # For each expression, the lines of the types that have it as a base, the last first.
    heads: dict[int, list[int]] = {}
    for symbol in sorted((s for s in record.symbols if s.bases), key=lambda s: -s.line):
        for base in symbol.bases:
            heads.setdefault(base.value, []).append(symbol.line)
    heads.pop(NONE, None)
    for start, end, expression, inside, use in record.each_mention():
        line, how = line_of(start), _HOW[use]
        if heads.get(expression) and heads[expression][-1] <= line:
            heads[expression].pop()
            how = How.BASE
        if target := targets.get(expression):
            if how is How.CALL and _is_exact(file, links, expression):
                how = How.EXACT_CALL
            if target.anchor and not (how is How.DECLARE and is_itself(file, start, target)):
                yield line, target, how, inside
        elif how < How.DECLARE and expression not in external and text[start:end].isidentifier():
            yield line, text[start:end], how, inside


def _is_exact(file: File, links: FileLinks, expression: int) -> bool:
    """Tell whether a call names the class whose method it wants."""
    expressions = file.record.expressions
    op, _, base, _, _ = expressions[expression]
    if op == Op.OVERLOAD:
        op, _, base, _, _ = expressions[base]
    if op != Op.MEMBER:
        return False
    owner = links.targets.get(base)
    # `Pool.get` stands in the class that `Pool` names, and `pool.get` not in the variable `pool`.
    is_named = owner and links.targets[expression].anchor.startswith(owner.anchor + ".")
    return expressions[base][0] == Op.SUPER or bool(is_named)


def _among_words(file: File) -> Iterator[tuple[int, str, How, int]]:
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
            if (line, word[0]) not in defined:
                yield line, word[0], How.READ, NONE
        position = end
