"""What only the C family's records say."""

from enum import auto
from typing import NamedTuple

from sphinx_repodoc.model import Container, Fact

STRINGS = ("string", "string_view")
KEYED = (Container.MAP, Container.PAIR)
"""These hold their second type, and other containers their first."""

POINTED_TO = (Container.POINTER,)
"""The containers that `*` and `->` take a value out of."""

INDEXED = (Container.POINTER, Container.SEQUENCE, Container.MAP)
"""The same for `[]`."""

ITERATED = (Container.POINTER, Container.SEQUENCE)
"""The same for a loop over a range, which also takes pairs out of a map."""


class Include(Fact):
    """The detail of an import."""

    QUOTED = auto()
    ANGLE = auto()
    NEXT = auto()  # `#include_next`
    MODULE = auto()  # `import geo;`


class Parameters(NamedTuple):
    """The detail of a function, which tells overloads apart."""

    types: str  # "int,char*", without names, `const` and namespaces
    qualifier: str  # "const&", after the list


TEMPORARY = "&&"
"""After the type of an argument that is no variable, even an unknown type."""


NUMBER = "_number"
"""In place of the type of an argument that is some kind of number."""


class Operand(Fact):
    """The detail of an expression that is there only to tell an argument's type."""

    OF_TYPE = auto()  # a NAME that spells the type
    ADDRESS = auto()  # a PUT_IN for `&value`
    OF_OPERATOR = auto()  # a CALL of `operator+` or the like, with the list of its operands


class Arguments(NamedTuple):
    """The detail of a call."""

    types: tuple[str, ...]  # spelled as those of `Parameters`; "" where one is not plain to see
    on_const: bool | None = None  # whether the object of a method is `const`, if that is known
    explicit: str = ""  # the `T` of `f<T>(…)`, spelled as a type; "?" if it is not plain


class Named(Fact):
    """The detail of a name, besides those of `Space`."""

    WITH_TAG = auto()  # `struct node`, which needs no declaration in sight


class Macro(Fact):
    """The detail of a macro."""

    STAND_IN = auto()  # it replaces a function on some platforms only
