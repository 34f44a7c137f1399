"""Learn from a tree's own ``#define`` lines which macros would mislead the parser.

A file's hint names the macros that occur in it and says what each does. Of a macro's value it
holds nothing but the names of the namespaces, or of the Python module, that it opens.
"""

import re
from collections.abc import Iterable
from typing import Final, NamedTuple, cast

from sphinx_repodoc.language import Survey
from sphinx_repodoc.languages.c import words
from sphinx_repodoc.languages.c.module_macros import pattern_of
from sphinx_repodoc.languages.c.text import COMMENT_OR_LITERAL
from sphinx_repodoc.syntax.source import Hint

DECORATES: Final = "decorates"  # an attribute, a specifier, or nothing
STATIC: Final = "static"  # the same, with `static` among them
WRAPS: Final = "wraps"  # its one argument, perhaps decorated: `API(int) f(void);`
OPENS: Final = "opens"  # namespaces, or `extern "C" {`
CLOSES: Final = "closes"
OTHER: Final = "other"

ARGUMENT: Final = "()"
"""In place of a namespace's name: the macro's argument gives it."""

_DEFINE = re.compile(rb"define[ \t]+(\w+)(?:\(([^)]{0,2000})\))?((?:[^\n\\]++|\\\r?\n|\\)*+)")
_TOKEN = re.compile(rb"\w+(?:::\w+)*|\[\[.*?\]\]|[^\s\\]")
_HARMLESS = (
    (words.SPECIFIERS - {b"typedef", b"friend"})
    | words.DECORATIONS
    | words.words('noexcept override final export "')
)
_TAKE_ARGUMENTS = words.DECORATIONS_WITH_ARGUMENTS | words.words("noexcept throw explicit")
_MAX_BODY = 600
_MAX_DEPTH = 20


class Macro(NamedTuple):
    role: str
    has_arguments: int = 0
    # One for each brace that it opens or closes; "" where the block adds nothing to a name.
    blocks: tuple[str, ...] = ()
    opening: tuple[str, ...] = ()  # the pattern of an `Opening`


class _Definition(NamedTuple):
    parameters: bytes | None
    body: bytes


def _definitions_in(data: bytes) -> list[tuple[bytes, _Definition]]:
    found = []
    for match in _DEFINE.finditer(data):
        before = data[max(0, match.start() - 40) : match.start()].rpartition(b"\n")[2]
        if before.strip(b" \t\xef\xbb\xbf") == b"#" and match[1] not in words.KEYWORDS:
            found.append((match[1], _Definition(match[2], match[3])))
    return found


def _learn(definitions: Iterable[tuple[bytes, _Definition]]) -> dict[bytes, Hint]:
    learner = _Learner(definitions)
    return {name: macro for name in sorted(learner.defined) if (macro := learner.learn(name))}


SURVEY: Final = Survey(_definitions_in, _learn)


def macros_of(hint: Hint) -> dict[bytes, Macro]:
    rows = cast("tuple[tuple[str, str, int, tuple[str, ...], tuple[str, ...]], ...]", hint)
    return {row[0].encode(): Macro(*row[1:]) for row in rows}


class _Learner:
    def __init__(self, definitions: Iterable[tuple[bytes, _Definition]]) -> None:
        self.defined: dict[bytes, set[_Definition]] = {}
        self._macros: dict[bytes, Macro] = {}
        for name, definition in definitions:
            self.defined.setdefault(name, set()).add(definition)

    def learn(self, name: bytes) -> Macro | None:
        macro = self._macro(name, 0)
        openings = {pattern_of(*definition) for definition in self.defined[name]}
        if len(openings) == 1 and (opening := openings.pop()):
            return Macro(OTHER, 1, (), opening)
        if words.MACRO_LIKE.fullmatch(name):
            return macro if macro.role != OTHER or b"_" in name else None
        # Another program of the tree may well have a function of that name.
        is_plain = macro.role == WRAPS or not any(d.body.strip() for d in self.defined[name])
        return None if macro.role == OTHER or (macro.has_arguments and is_plain) else macro

    def _macro(self, name: bytes, depth: int) -> Macro:
        if name not in self._macros:
            self._macros[name] = Macro(OTHER)
            if depth < _MAX_DEPTH:
                ordered = sorted(self.defined[name], key=repr)
                self._macros[name] = _agree([self._read(found, depth) for found in ordered])
        return self._macros[name]

    def _read(self, definition: _Definition, depth: int) -> Macro:
        called = int(definition.parameters is not None)
        if len(definition.body) > _MAX_BODY:
            return Macro(OTHER, called)
        parameter = (definition.parameters or b"").strip()
        tokens = _tokens(definition.body)
        role, opened, closed = DECORATES, list[str](), 0
        while tokens:
            token = tokens.pop()
            if token == b"namespace" or (token == b"inline" and tokens[-1:] == [b"namespace"]):
                header = _pop_through(tokens, b"{")
                if not header:
                    return Macro(OTHER, called)
                opened.append("" if token == b"inline" else self._namespace(header[0], parameter))
            elif token == b'"' and tokens[-1:] == [b"{"]:
                tokens.pop()
                opened.append("")
            elif token == b"}" and not opened:
                closed += 1
            elif token == parameter and role != WRAPS:
                role = WRAPS
            elif token in _TAKE_ARGUMENTS:
                _pop_arguments(tokens)
            elif token in _HARMLESS or token.startswith(b"[[") or (closed and token == b";"):
                role = STATIC if token == b"static" and role == DECORATES else role
            elif token in self.defined and (inner := self._macro(token, depth + 1)).role != OTHER:
                arguments = _pop_arguments(tokens) if inner.has_arguments else []
                if inner.role == WRAPS and arguments != [parameter]:
                    return Macro(OTHER, called)
                role = inner.role if inner.role in (STATIC, WRAPS) else role
                closed += len(inner.blocks) if inner.role == CLOSES else 0
                given = self._namespace(arguments[0], parameter) if arguments else ""
                if inner.role == OPENS:
                    opened += [given if block == ARGUMENT else block for block in inner.blocks]
            else:
                return Macro(OTHER, called)
        if opened:
            return Macro(OTHER, called) if closed else Macro(OPENS, called, tuple(opened))
        return Macro(CLOSES, called, ("",) * closed) if closed else Macro(role, called)

    def _namespace(self, name: bytes, parameter: bytes) -> str:
        if name == parameter:
            return ARGUMENT
        if name in self.defined:
            values = sorted(found.body.strip() for found in self.defined[name])
            name = next((value for value in values if re.fullmatch(rb"[a-z_]+", value)), b"")
        is_name = re.fullmatch(rb"[A-Za-z_][\w:]{0,40}", name)
        return name.decode() if is_name and not (name.isupper() and b"_" in name) else ""


def _agree(readings: list[Macro]) -> Macro:
    """Join what a macro is in each configuration."""
    roles = {macro.role for macro in readings}
    called = max(macro.has_arguments for macro in readings)
    if OTHER in roles or any(macro.has_arguments != called for macro in readings):
        return Macro(OTHER, called)
    if roles <= {DECORATES, STATIC}:
        return Macro(DECORATES if DECORATES in roles else STATIC, called)
    if roles == {WRAPS} or roles - {DECORATES} in ({OPENS}, {CLOSES}):
        return max(readings, key=lambda macro: len(macro.blocks))
    return Macro(OTHER, called)


def _tokens(body: bytes) -> list[bytes]:
    """Return a macro's tokens, last first. A string is a lone quote."""
    code = COMMENT_OR_LITERAL.sub(lambda match: b" " if match[0][:1] == b"/" else b' " ', body)
    return _TOKEN.findall(code)[::-1]


def _pop_through(tokens: list[bytes], last: bytes) -> list[bytes]:
    popped: list[bytes] = []
    while last in tokens and last not in popped:
        popped.append(tokens.pop())
    return popped


def _pop_arguments(tokens: list[bytes]) -> list[bytes]:
    popped, depth = list[bytes](), 0
    while tokens and (depth or (not popped and tokens[-1] == b"(")):
        popped.append(tokens.pop())
        depth += (popped[-1] == b"(") - (popped[-1] == b")")
    return popped[1:-1]
