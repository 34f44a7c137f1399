"""What only Rust's records say. A name's detail is a `Space`, a `Field`, or None for a value."""

from enum import auto
from typing import NamedTuple

from sphinx_repodoc.model import Fact


class Field(NamedTuple):
    """The detail of a member that must be a field, and of the binding for a tuple's field."""

    variant: str = ""  # the name before the braces, in a pattern or a literal


class Brings(Fact):
    """The detail of an import other than `mod name;`."""

    USE = auto()
    EXTERN_CRATE = auto()


class Declared(NamedTuple):
    """The detail of the import `mod name;`, and of a module that is written inline."""

    shares_macros: bool  # `#[macro_use]`
    path: str  # `#[path = "..."]`
    condition: str = ""  # `cfg(unix)`


class Seen(Fact):
    """The detail of a second binding, for a name that other modules may see."""

    PUBLIC = auto()


class Member(Fact):
    """The detail of a symbol in an `impl`, and of a method's nameless binding for its trait."""

    INHERENT = auto()
    OF_TRAIT = auto()
