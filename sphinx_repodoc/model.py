"""What extraction learns from one file, in the same shape for every language.

A record depends on the file's content, its language, and a small hint from its name or from other
files. It is stored under a digest of those. Offsets count characters from 0 and lines count from 1.
What comes by the million (tokens, mentions) is held in flat arrays.

A name is only ever a name, and whatever else is known has a field of its own. Every index of a
symbol, an expression or an import stands in a field that this module declares as one.
"""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Final, NamedTuple

from sphinx_repodoc.lines import Lines

NONE: Final = -1
"""In place of an index: no symbol, or an expression whose value cannot be known."""

MAX_CONDITION: Final = 200

TYPE_KINDS: Final = frozenset({"class", "struct", "union", "enum", "interface", "type"})
CALLABLE_KINDS: Final = frozenset({"function", "method"})
DATA_KINDS: Final = frozenset({"constant", "variable", "field"})
DOCUMENT_KINDS: Final = frozenset({"heading", "key", "target"})


class Fact(Enum):
    """The base of every enum that a record holds."""

    __hash__ = object.__hash__  # Enum's own is written in Python, and these are keys of tables

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        # Some releases of Python pickle a member through `getattr`, which the cache refuses.
        return type(self), (self.value,)


Detail = Fact | tuple[object, ...] | None
"""An enum of this module, or an enum or a NamedTuple from a language's `facts.py`.

It compares by value, and never holds an index or a line number.
"""


class Space(Fact):
    """Which of a language's separate sets of names is meant. None stands for the usual one."""

    TYPE = auto()  # in C++ and Rust, also a namespace or a module
    NAMESPACE = auto()
    MACRO = auto()
    FUNCTION = auto()
    VARIABLE = auto()
    INSTANCE = auto()  # the members that are not static
    ANY = auto()  # whichever has the name, as in a list of imports
    TYPE_FIRST = auto()  # the same, starting with the types


class Container(Fact):
    """What a value may be held in."""

    SEQUENCE = auto()
    MAP = auto()  # holds its values
    OPTION = auto()  # or a result
    CHANNEL = auto()
    POINTER = auto()
    CELL = auto()  # a lock, or another box that a method opens
    FUNCTION = auto()  # holds what it returns
    PROMISE = auto()
    PAIR = auto()  # holds its second item, as a map's entry does


class Declares(Fact):
    """The detail of a binding that has the name of a symbol, and that symbol as its scope."""

    VARIABLES = auto()  # its type parameters, as a list
    PARAMETERS = auto()  # a SHAPE of what it takes
    BASES = auto()  # a list of values of its bases, where those have type arguments
    CALL = auto()  # the function that calling a value of this type runs


RESULT: Final = "()"
REST: Final = "(...)"
"""The names of a function's parts in a SHAPE. Its other parameters are "(0)", "(1)" and so on."""


def parameter_name(place: int) -> str:
    return f"({place})"


class Unnamed(Fact):
    """Stands in place of the name of a binding."""

    STAR = auto()  # every name that its value has: `from a import *`, `using namespace a`
    WHOLE = auto()  # the module itself: `module.exports = value`


BoundName = str | Unnamed


class Op:
    """How an expression gets its value. See `Expression` for its parts.

    These are plain numbers, since Python 3.11 takes four times as long to find an enum's member.
    """

    NAME: Final = 0  # `name`, looked up from inside symbol `number` (NONE: the file's top level)
    MEMBER: Final = 1  # `base.name`, `base->name` or `base::name`
    CALL: Final = (
        2  # what calling `base` returns, with the list of arguments `number` if that matters
    )
    INSTANCE: Final = 3  # a value whose type is `base`
    SYMBOL: Final = 4  # symbol `number` of this file
    IMPORT: Final = (
        5  # what import `number` brings in, its part `name`, or its `detail` Unnamed.WHOLE
    )
    SUPER: Final = 6  # the bases of the class `base`
    OVERLOAD: Final = 7  # those of `base` that accept `number` arguments
    PUT_IN: Final = (
        8  # `base` in the Container `detail`; `number`, if any, is a value of its named type
    )
    TAKE_OUT: Final = 9  # what `base` holds, if it is one of the Containers in the tuple `detail`
    MEMBER_OR: Final = 10  # `base.name`, or else expression `number`
    ROOT: Final = 11  # what a leading `::` starts from
    RECEIVER: Final = 12  # whatever a method was called on, which it returns as `this`
    LIST: Final = (
        13  # the list `base`, and then expression `number` under `name`. ROOT is the empty one
    )
    SHAPE: Final = (
        14  # a function, a tuple or an object without a name, whose parts are the list `base`
    )
    VARIABLE: Final = (
        15  # a value of the type parameter `name` of symbol `base`, with the bound `number`
    )
    GENERIC: Final = 16  # `base`, with the list of type arguments `number`
    PARAMETER: Final = (
        17  # what the function `base` takes as `name`, in a call with the list `number`
    )
    CHOSEN: Final = 18  # those of the overloads `base` that the list of arguments `number` selects
    EITHER: Final = 19  # `base` or expression `number`
    OTHERWISE: Final = 20  # `base`, or if that is nothing known, expression `number`
    ONLY_ON: Final = 21  # those of `base` that exist on one of the platforms `number`


class Number(Enum):
    """What the `number` of an expression is. NONE is allowed for each."""

    SYMBOL = auto()
    EXPRESSION = auto()
    IMPORT = auto()
    PLAIN = auto()  # a count, or unused


NUMBER_OF: Final = {
    Op.NAME: Number.SYMBOL,
    Op.MEMBER: Number.PLAIN,
    Op.CALL: Number.EXPRESSION,
    Op.INSTANCE: Number.PLAIN,
    Op.SYMBOL: Number.SYMBOL,
    Op.IMPORT: Number.IMPORT,
    Op.SUPER: Number.PLAIN,
    Op.OVERLOAD: Number.PLAIN,
    Op.PUT_IN: Number.EXPRESSION,
    Op.TAKE_OUT: Number.PLAIN,
    Op.MEMBER_OR: Number.EXPRESSION,
    Op.ROOT: Number.PLAIN,
    Op.RECEIVER: Number.PLAIN,
    Op.LIST: Number.EXPRESSION,
    Op.SHAPE: Number.PLAIN,
    Op.VARIABLE: Number.EXPRESSION,
    Op.GENERIC: Number.EXPRESSION,
    Op.PARAMETER: Number.EXPRESSION,
    Op.CHOSEN: Number.EXPRESSION,
    Op.EITHER: Number.EXPRESSION,
    Op.OTHERWISE: Number.EXPRESSION,
    Op.ONLY_ON: Number.PLAIN,
}

WITHOUT_BASE: Final = frozenset({Op.NAME, Op.SYMBOL, Op.IMPORT, Op.ROOT, Op.RECEIVER})
"""Their `base` is NONE. That of any other operation is an earlier expression."""

Expression = tuple[int, str, int, int, Detail]
"""``(op, name, base, number, detail)``. For NAME and MEMBER, `detail` says what may be meant.

``self.pool.get`` is MEMBER "get" of MEMBER "pool" of INSTANCE of SYMBOL (the class).
"""


class Flag:
    """Bits of `Symbol.flags`."""

    DECLARATION: Final = 1  # a prototype, a forward declaration or an `@overload` stub
    INTERNAL: Final = 2  # not meant for other files: `static`, `_private`, not exported
    TEST: Final = 4  # a test case
    PROPERTY: Final = 8  # a method that is read like a field
    ALIAS: Final = 16  # stands for its `value`: a typedef, `using A = B`
    LOCAL: Final = 32  # defined inside a function
    ATTACHED: Final = 64  # a member of its `owner`, even an unknown one, and not of its parent
    HIDDEN: Final = 128  # no name leads to it: a specialisation, a replaced definition
    TYPE_VARIABLE: Final = 256  # `T = TypeVar("T")`
    VIRTUAL: Final = 512  # a C++ method that is marked `virtual`
    OVERRIDE: Final = 1024  # a C++ method that is marked `override` or `final`
    STUB: Final = 2048  # a DECLARATION in a `.pyi` file, where even a class has its members
    EXTERN_C: Final = 4096  # a C++ function that may have C's linkage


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
    owner: int = NONE  # expression for the `A` of `void A::f() {}` or of `impl A`; see ATTACHED
    detail: Detail = None  # the types of a Java method's parameters
    condition: str = ""  # under which it exists: "defined(_WIN32)"

    @property
    def qualifier(self) -> str:
        """Return "net::Socket" for "net::Socket::open"."""
        return self.qualname.removesuffix(self.name).rstrip(":.")

    @property
    def is_code(self) -> bool:
        """Tell a type or a function from data, a macro or a heading."""
        return self.kind in TYPE_KINDS or self.kind in CALLABLE_KINDS

    @property
    def is_forward(self) -> bool:
        """Tell whether it only announces a type, as `struct Device;` does."""
        is_bare = self.flags & (Flag.DECLARATION | Flag.STUB) == Flag.DECLARATION
        return is_bare and self.kind in TYPE_KINDS


class Form(Fact):
    """How a file names another."""

    CODE = auto()  # an import or an include
    LINK = auto()  # a document's link
    GUESS = auto()  # a word that may be a path, which counts only if it resolves


class Import(NamedTuple):
    """An import, an include, or a path that the file refers to."""

    text: str  # ".errors", "net/socket.h"
    line: int
    names: tuple[str, ...] = ()  # ("Empty",) for `from .errors import Empty`
    form: Form = Form.CODE
    deferred: bool = False  # inside a function or for types only, so it closes no cycle
    detail: Detail = None  # whether an include has quotes or angle brackets
    scope: int = NONE  # the symbol that holds it, where that decides which file is meant
    paths: tuple[int, ...] = ()  # expressions for what it names, where only they say which file
    condition: str = ""  # of the preprocessor, under which it stands

    @property
    def is_reference(self) -> bool:
        """Tell whether it names a file without running it, as prose and configuration do."""
        return self.form is not Form.CODE


class Binding(NamedTuple):
    """A name that is no symbol of this file: an imported name, a loop variable, an export."""

    name: BoundName  # "np"
    value: int  # its expression; NONE hides the name from every lookup
    scope: int = NONE  # the symbol that holds it
    detail: Detail = None  # only a lookup with the same detail finds it: Space.TYPE


class Implementation(NamedTuple):
    """A type's promise, made apart from its definition, to have an interface."""

    type: int  # the expression for `Pool` in `impl Drop for Pool`
    interface: int  # the expression for `Drop`
    is_by_reference: bool = False  # `impl Read for &Pool`, which says nothing of `Pool` itself


class Holder(NamedTuple):
    """Something of native code that Python may see: a symbol, a part of one, or part of a file."""

    value: int = NONE  # the expression for the symbol, if there is one
    label: str = ""  # "0" for a function's first parameter, "0.Pool" for a class added to that


NOTHING: Final = Holder()


class Offers(Fact):
    """What an `Export` says of its holder."""

    MODULE = auto()  # it is the module `name`
    SUBMODULE = auto()  # the same, but only as a member of another
    IMPORTED = auto()  # it is the module `name`, which is made elsewhere
    CLASS = auto()  # it is the class `name`, which `thing` defines
    FUNCTION = auto()  # it is the function `name`, which returns the class `thing`
    MEMBER = auto()  # it has `thing`, as `name` or else under the thing's own name
    PROPERTY = auto()  # the same, for a function that is read like a field
    SETTER = auto()  # the same, but only where there is nothing to read it with
    ALL_OF = auto()  # it has every member of `thing`
    BASE = auto()  # it derives from `thing`
    REGISTERED = auto()  # the macro `thing` registers it as the submodule `name`
    REGISTRY = auto()  # it has submodules whose names are known only when it runs
    UNMANGLED = auto()  # it is a function that a shared library has under `name`


class Export(NamedTuple):
    """One statement about what native code offers to Python."""

    offers: Offers
    holder: Holder
    name: str = ""  # "checksum"
    thing: Holder = NOTHING
    entry: Holder = NOTHING  # the line that binds it, for when `thing` is not one symbol


class Note(NamedTuple):
    """A line where a rule fired."""

    rule: str  # "shell-true"
    line: int
    acknowledged: bool = False  # the line has a checker's marker for this risk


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
"""A name in the text: ``(start, end, expression, enclosing symbol, use)``.

The expression is NONE for a member of something unknown, such as a parameter without a type.
"""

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
    implementations: tuple[Implementation, ...] = ()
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
