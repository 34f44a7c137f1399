"""Find the definitions that Pygments' tokens reveal, in a language that has no grammar here.

Lexers colour calls and definitions alike, so a name counts only after a keyword that defines, or
at the head of a body. One word defines in one language and uses in another, so what follows the
name must fit too, and in doubt nothing is listed. Extent and nesting are read from the indentation.
"""

import re
from array import array
from collections.abc import Iterator

from sphinx_repodoc.colours import COMMENTS, INDEX, KEYWORDS, STRINGS
from sphinx_repodoc.lines import Lines
from sphinx_repodoc.model import NONE, TYPE_KINDS, Symbol
from sphinx_repodoc.syntax.comments import Comments
from sphinx_repodoc.syntax.prose import shorten

_Definition = tuple[str, str]
"""A name and its kind."""

_KINDS = {
    word: kind
    for kind, words in {
        "function": "def defp defn defn- defun fn fun func function method proc procedure sub"
        " subroutine rpc",
        "macro": "macro defmacro",
        "class": "class object record defclass defrecord contract @interface @implementation",
        "struct": "struct defstruct message",
        "union": "union",
        "enum": "enum",
        "interface": "interface trait protocol defprotocol service @protocol",
        "type": "type typealias newtype",
        "namespace": "module defmodule namespace",
    }.items()
    for word in words.split()
}
_MODIFIERS = (
    "abstract async case create data elemental export extern file fileprivate final"
    " implicit infix inline inner integer internal local logical mutable mutating open operator or"
    " override partial private protected pub public pure readonly real recursive replace sealed"
    " static suspend typedef"
)
_BEFORE_KEYWORD = re.compile(
    rf"[ \t(]*(?:(?:{'|'.join(_MODIFIERS.split())}|@\w+)[ \t]+)*", re.IGNORECASE
)
_NAME = r"[^\W\d][\w$]*(?:(?:[.:#-]|::)[^\W\d][\w$]*)*[?!]?"
_AFTER_KEYWORD = re.compile(
    r"!?(?:[ \t]+(?:class|struct))?[ \t]+(?:<[^<>\n]*> *)?"
    rf"(?:self\.|(?P<results>(?:\w+|\[[\w, ~]*\]) *= *))?(?P<name>(?>{_NAME}))"
)
# What follows a name that is being defined. `struct point *p;` uses a type, `class Point;` only
# announces one, `def size = 1` is a variable, and in `def void run()` the name comes later.
_AFTER_FUNCTION = re.compile(r"[ \t]*(?:[({\[]|<[^<>\n]*> *\(|:\s)|[ \t]+(?:is\b|do\b|-\w)|\*\(")
_AFTER_TYPE = re.compile(
    r"(?:[ \t]*(?:<[^\n;]*>|\[[^\n;]*\]|\([^\n;]*\)))?\*?(?:[ \t]*(?:[{=]|:(?!:)|\($)"
    r"|[ \t]+(?:is|extends|implements|inherits|where|struct|enum|final|<)\s)",
    re.IGNORECASE | re.MULTILINE,
)
# The line may end there, if a body follows.
_LINE_END = re.compile(
    r"(?:[ \t]*(?:<[^\n;]*>|\([^\n;]*\)))?[ \t]*(?:(?://|#|--) .*)?$", re.MULTILINE
)
_LISP_DEFINITION = re.compile(
    r"\((?:defn-?|defun|defmacro|defclass|defrecord|defprotocol|defstruct) "
)
_RETURN_TYPE = re.compile(r"[ \t]*(?:[-+] *\([^()]*\) *|(?:[\w<>\[\],.?:]+[ \t*&]+)*)")
_ACCESS = ("public", "private", "protected", "internal", "static")
_TYPED_NAME = re.compile(r" +(?:[\w<>\[\],.?]+ +){0,8}(\w+)(?=[(<])")
_ASSIGNED = re.compile(r"(?:local )?([\w.]+) *(?:<-|=) *")
_STATEMENT_WORDS = re.compile(r"\b(?:return|new|else|if|while|for|await|throw|switch|when|case)\b")
_BODY = re.compile(r"[ \t]*(?:<[\w, ]+>)?\((?:[^(){};]|\([^(){};]*\))*+\)[\w\s,]{0,60}(?:\{|=>)")
_SELECTOR_BODY = re.compile(r"[^;{}]{0,400}\{")
# A type signature as in Haskell, or a clause as in Erlang.
_EQUATION = re.compile(r"[ \t]+::|\([^\n]{0,200}\)[^\n]{0,100}->")
_OPENER = re.compile(r"\{|(?:begin|var|end)\b", re.IGNORECASE)
_CLOSER = re.compile(r"[})]|@?end", re.IGNORECASE)
_FUNCTION_NAMES = (INDEX["nf"], INDEX["fm"])
_MAX_PREFIX = 200
_MAX_SIGNATURE = 200


def revealed_symbols(lines: Lines, tokens: "array[int]", comments: Comments) -> tuple[Symbol, ...]:
    symbols: list[Symbol] = []
    for line, (name, kind) in _definitions(lines, tokens).items():
        parent = len(symbols) - 1
        while parent != NONE and symbols[parent].end_line < line:
            parent = symbols[parent].parent
        qualname = name
        if parent != NONE:
            qualname = f"{symbols[parent].qualname}.{name}"
            kind = "method" if kind == "function" and symbols[parent].kind in TYPE_KINDS else kind
        signature = shorten(lines.row(line).partition("{")[0].strip(), _MAX_SIGNATURE)
        doc = comments.above(line)
        place = (line, line, _block_end(lines, line))
        symbols.append(Symbol(name, qualname, kind, *place, parent, signature, doc))
    return tuple(symbols)


def _definitions(lines: Lines, tokens: "array[int]") -> dict[int, _Definition]:
    """Return the first name and kind that each line defines."""
    found: dict[int, _Definition] = {}
    previous = None
    for start, definition in _candidates(lines, tokens):
        # Clauses of one function follow each other at the margin.
        if definition != previous or lines.column_of(start) > 1:
            found.setdefault(lines.line_of(start), definition)
        previous = definition
    return found


def _candidates(lines: Lines, tokens: "array[int]") -> Iterator[tuple[int, _Definition]]:
    text, flat = lines.text, iter(tokens)
    prose_end = 0
    for start, end, colour in zip(flat, flat, flat, strict=True):
        if colour in COMMENTS or colour in STRINGS:
            prose_end = end
        elif (colour in KEYWORDS or colour in _FUNCTION_NAMES) and text[start:end].strip():
            word = text[start:end].strip()
            start = text.index(word, start)
            line_start = text.rfind("\n", max(0, start - _MAX_PREFIX), start) + 1
            if start - line_start <= _MAX_PREFIX and prose_end <= line_start:
                before = text[line_start:start]
                if definition := _defined_at(lines, before, word, start + len(word), colour):
                    yield start, definition


def _defined_at(lines: Lines, before: str, word: str, end: int, colour: int) -> _Definition | None:
    """Return what the token *word* starts to define. *before* is the rest of its line."""
    text = lines.text
    if colour in _FUNCTION_NAMES:
        name = word.rstrip(":")
        is_defined = _heads_a_body(text, before, end) and re.fullmatch(_NAME, name)
        return (name, "function") if is_defined else None
    if kind := _KINDS.get(word.lower()):
        if word == "function" and (assigned := _ASSIGNED.fullmatch(before)):
            return assigned[1], kind
        named = _BEFORE_KEYWORD.fullmatch(before) and _AFTER_KEYWORD.match(text, end)
        if named and _is_defined(lines, word, kind, named):
            return named["name"], kind
    elif not before.strip() and (colour == INDEX["kt"] or word in _ACCESS):
        # Some lexers leave the name of a C-like function plain.
        typed = _TYPED_NAME.match(text, end)
        if typed and not _KINDS.keys() & typed[0].split() and _BODY.match(text, typed.end()):
            return typed[1], "function"
    return None


def _is_defined(lines: Lines, word: str, kind: str, named: re.Match[str]) -> bool:
    text, end, is_callable = lines.text, named.end(), kind in ("function", "macro")
    if named["name"].lower() in ("is", "in", "of", "as", *_KINDS) and not is_callable:
        return False
    if named["results"] and word != "function":  # MATLAB's `function y = area(r)`
        return False
    if _LISP_DEFINITION.match(text, max(0, named.start() - len(word) - 1)):
        return text[end : end + 1].isspace()
    if word.startswith("@"):
        return not text.startswith((";", ","), end)
    if (_AFTER_FUNCTION if is_callable else _AFTER_TYPE).match(text, end):
        return True
    if word.lower() == "procedure" or kind == "namespace":
        end += text.startswith(";", end)
    line = lines.line_of(named.start())
    has_body = kind == "namespace" or _has_body(lines, line)
    return has_body and bool(_LINE_END.match(text, end))


def _has_body(lines: Lines, line: int) -> bool:
    rows = (lines.row(number) for number in range(line + 1, min(line + 4, len(lines)) + 1))
    below = next((row for row in rows if row.strip()), "")
    return _indent(below) > _indent(lines.row(line)) or bool(_OPENER.match(below.lstrip()))


def _indent(row: str) -> int:
    return len(row) - len(row.lstrip())


def _heads_a_body(text: str, before: str, end: int) -> bool:
    if not before:
        return bool(_EQUATION.match(text, end))
    if not before.strip() or _STATEMENT_WORDS.search(before) or not _RETURN_TYPE.fullmatch(before):
        return False
    return bool((_SELECTOR_BODY if before.lstrip()[0] in "-+" else _BODY).match(text, end))


def _block_end(lines: Lines, first: int) -> int:
    row = lines.row(first)
    indent = _indent(row)
    # Objective-C does not indent what a class holds.
    marker = "@end" if row.startswith(("@interface", "@implementation", "@protocol")) else None
    last = first
    for line in range(first + 1, len(lines) + 1):
        row = lines.row(line)
        code = row.lstrip()
        if not code:
            continue
        depth = len(row) - len(code)
        goes_on = code.startswith(("{", ")", "rescue", "ensure", "contains", "begin"))
        if (not code.startswith(marker)) if marker else depth > indent or goes_on:
            last = line
        else:
            return line if depth == indent and _CLOSER.match(code) else last
    return last
