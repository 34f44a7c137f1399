"""What only Cython's records say."""

from enum import auto
from typing import NamedTuple

from sphinx_repodoc.model import Fact
from sphinx_repodoc.syntax.source import Hint

DECLARES: Hint = ("declarations",)
"""The hint for a .pxd file, whose extension types are defined elsewhere."""

IMPLEMENTS: Hint = ("implementation",)
"""The hint for a .pyx file, from which nothing can be cimported."""


class Brought(Fact):
    """The detail of an import that Python does not have."""

    CIMPORT = auto()
    INCLUDE = auto()
    HEADER = auto()  # `cdef extern from`


class Level(Fact):
    """The detail of a symbol that a C declaration makes."""

    C = auto()  # only Cython's code can name it
    BOTH = auto()  # Python's can too: `cpdef`, `readonly`, an extension type


class Extern(NamedTuple):
    """The detail of a symbol that stands for one of C or C++."""

    header: str  # "net/socket.h" or "<stdio.h>"; "" where none is named
    name: str  # "net::Socket::open"
    level: Level = Level.C
