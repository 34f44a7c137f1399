"""What only the C family's records say. A name's detail is `Space.TYPE`, `Space.MACRO` or None."""

from enum import auto
from typing import NamedTuple

from sphinx_repodoc.model import Container, Fact

POINTED_TO = (Container.POINTER,)
"""The containers that `*` and `->` take a value out of."""

INDEXED = (Container.POINTER, Container.SEQUENCE)
"""The same for `[]` and for a loop over a range."""


class Include(Fact):
    """The detail of an import."""

    QUOTED = auto()
    ANGLE = auto()
    NEXT = auto()  # `#include_next`


class Parameters(NamedTuple):
    """The detail of a function, which tells overloads apart."""

    types: str  # "int,char*", without names, `const` and namespaces
    qualifier: str  # "const&", after the list


class Macro(Fact):
    """The detail of a macro."""

    STAND_IN = auto()  # it replaces a function on some platforms only
