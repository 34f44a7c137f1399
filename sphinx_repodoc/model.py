"""What extraction learns from one file, in the same shape for every language.

A record depends on the file's content and language, never on its path or its neighbours, so it
can be cached by content. Offsets count characters from 0 and lines count from 1. What comes by
the million (tokens, mentions) is held in flat arrays.
"""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Final, NamedTuple

from sphinx_repodoc.lines import Lines

NONE: Final = -1
"""In place of an index: no symbol, or an expression whose value cannot be known."""

TYPE_KINDS: Final = frozenset({"class", "struct", "union", "enum", "interface", "type"})
CALLABLE_KINDS: Final = frozenset({"function", "method"})
DATA_KINDS: Final = frozenset({"constant", "variable", "field"})
DOCUMENT_KINDS: Final = frozenset({"heading", "key", "target"})


class Op(IntEnum):
    """How an expression gets its value. An expression is ``(op, name, base, number)``."""

    NAME = 0  # `name`, looked up from inside symbol `number` (NONE: the file's top level)
    MEMBER = 1  # `base.name`, `base->name` or `base::name`
    CALL = 2  # what calling `base` returns
    INSTANCE = 3  # a value whose type is `base`
    SYMBOL = 4  # symbol `number` of this file
    IMPORT = 5  # what import `number` of this file brings in, or its part called `name`
    SUPER = 6  # the bases of the class `base`
    OVERLOAD = 7  # those of `base` that accept `number` arguments


Expression = tuple[int, str, int, int]
"""``self.pool.get`` is MEMBER "get" of MEMBER "pool" of INSTANCE of SYMBOL (the class)."""


class Flag:
    """Bits of `Symbol.flags`."""

    DECLARATION: Final = 1  # a prototype, a forward declaration or an `@overload` stub
    INTERNAL: Final = 2  # not meant for other files: `static`, `_private`, not exported
    TEST: Final = 4  # a test case
    PROPERTY: Final = 8  # a method that is read like a field
    ALIAS: Final = 16  # stands for its `value`: a typedef, `using A = B`
    LOCAL: Final = 32  # defined inside a function


class Base(NamedTuple):
    """A base class or an implemented interface."""

    text: str  # "models.Model"
    value: int  # its expression


class Symbol(NamedTuple):
    """A definition or declaration."""

    name: str  # "get"
    qualname: str  # "Pool.get", "net::Socket::open"
    kind: str  # "method"
    line: int  # the line of the name
    first_line: int  # where it starts, decorators and `template` included
    end_line: int
    parent: int = NONE  # the symbol that encloses it in the text; always an earlier one
    signature: str = ""  # "def get(self, timeout=None)", on one line
    doc: str = ""  # its docstring or comment, as plain text
    bases: tuple[Base, ...] = ()
    value: int = NONE  # expression for what it holds, returns or stands for
    flags: int = 0
    arity: tuple[int, int] | None = None  # fewest and most arguments, where overloads exist

    @property
    def qualifier(self) -> str:
        """Return "net::Socket" for "net::Socket::open"."""
        return self.qualname.removesuffix(self.name).rstrip(":.")

    @property
    def is_forward(self) -> bool:
        """Tell whether it only announces a type, as `struct Device;` does."""
        return bool(self.flags & Flag.DECLARATION) and self.kind in TYPE_KINDS


class Import(NamedTuple):
    """An import, an include, or a path that the file refers to."""

    text: str  # ".errors", "net/socket.h"
    line: int
    names: tuple[str, ...] = ()  # ("Empty",) for `from .errors import Empty`
    form: str = ""  # the language's own label, such as "angle" for `<...>`
    deferred: bool = False  # inside a function or for types only, so it closes no cycle


class Binding(NamedTuple):
    """A name that is no symbol of this file: an imported name, a loop variable, an export."""

    name: str  # "np"; "*" brings in every name of the value
    value: int  # its expression; NONE hides the name from every lookup
    scope: int = NONE  # the symbol that holds it


class Export(NamedTuple):
    """A native function that Python can call."""

    module: str  # "_speedups"; "" where this file does not say which module
    name: str  # "checksum"; "Pool.get" for a method
    value: int  # its expression
    line: int


class Note(NamedTuple):
    """A line where a rule fired."""

    rule: str  # "shell-true"
    line: int
    acknowledged: bool = False  # the line is marked `nosec` or `noqa`


class Term(NamedTuple):
    """A word that may become a keyword."""

    word: str  # "backoff"
    weight: int  # how often it occurs; headings count extra
    line: int  # where it first occurs


class Use:
    """Values of a mention's `use`."""

    READ: Final = 0
    CALL: Final = 1
    IMPORT: Final = 2  # in an import statement
    DECLARE: Final = 3  # a declaration's own name, which links to its definition


MENTION_WIDTH: Final = 5
Mention = tuple[int, int, int, int, int]
"""A name in the text: ``(start, end, expression, enclosing symbol, use)``."""

Token = tuple[int, int, int]
"""A coloured span: ``(start, end, index into colours.CLASSES)``."""


def _integers() -> "array[int]":
    return array("i")


@dataclass(frozen=True, slots=True)
class Outline:
    """What a language finds in a text."""

    summary: str = ""  # the author's one-line purpose
    description: str = ""  # the whole docstring or comment that holds it
    summary_line: int = 0
    package: str = ""  # the package that the file declares, as in Go and Java
    entry_line: int = 0  # where a program starts: `main`, or `if __name__ == "__main__"`
    runner: str = ""  # what runs its test cases: "pytest", "gtest"
    symbols: tuple[Symbol, ...] = ()
    imports: tuple[Import, ...] = ()
    bindings: tuple[Binding, ...] = ()
    exports: tuple[Export, ...] = ()
    notes: tuple[Note, ...] = ()
    expressions: tuple[Expression, ...] = ()
    mentions: "array[int]" = field(default_factory=_integers)  # flat `Mention`s, in text order
    tokens: "array[int]" = field(default_factory=_integers)  # flat `Token`s, in order, disjoint
    problem: str = ""  # why something is missing, as a sentence for the page

    def each_mention(self) -> Iterator[Mention]:
        flat = iter(self.mentions)
        return zip(flat, flat, flat, flat, flat, strict=True)

    def each_token(self) -> Iterator[Token]:
        flat = iter(self.tokens)
        return zip(flat, flat, flat, strict=True)


@dataclass(frozen=True, slots=True)
class Record:
    """All that is kept of one file. Secrets are already masked in every part."""

    lines: Lines  # the text
    outline: Outline
    terms: tuple[Term, ...] = ()
    masked_lines: tuple[int, ...] = ()
    encoding: str = "utf-8"
    encoding_guessed: bool = False
    rendered: str = ""  # a README as safe HTML
    key: str = ""  # differs between any two records that do
    interface: str = ""  # a digest of what other files can see
    is_fallback: bool = False  # a worker failed on it, which may not happen again
