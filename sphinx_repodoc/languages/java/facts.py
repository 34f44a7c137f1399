"""What only Java's records say."""

from enum import auto
from typing import NamedTuple

from sphinx_repodoc.model import NONE, Fact


class Imported(NamedTuple):
    """The detail of an import."""

    is_static: bool = False
    is_on_demand: bool = False  # it ends in ".*"


class Variable(Fact):
    """In place of the name of a parameter's type, where that is a type variable."""

    SINGLE = auto()  # `T item`
    ARRAY = auto()  # `T... items`


Types = tuple[str | Variable, ...]


class Erased(NamedTuple):
    """A type without its package and its arguments."""

    name: str  # "List[]"; for a type variable, that of its bound
    variable: int = NONE  # which of the enclosing type's variables it is, or is an array of


class Heritage(NamedTuple):
    """The detail of a type that has bases."""

    arguments: tuple[tuple[Erased, ...] | None, ...]  # of each base; None for `<>`


class Overridable(Fact):
    """Where a method can be overridden."""

    IN_PACKAGE = auto()
    ANYWHERE = auto()


class Parameters(NamedTuple):
    """The detail of a method."""

    types: Types  # ("int", "String[]")
    erased: tuple[Erased, ...] = ()
    overridable: Overridable | None = None  # None if it is static, private or a constructor
    result: str = ""  # "String"; "" for a type variable


class Declared(NamedTuple):
    """The detail of a field."""

    type: str  # "int"; "" for a type variable


class Literal(Fact):
    """In place of the type of an argument that has none of its own."""

    NULL = auto()
    FUNCTION = auto()  # a lambda or a reference to a method


Argument = str | Literal


class Method(NamedTuple):
    """The detail of a name or a member that must be a method."""

    # Each argument's type, or "" where the text does not show it. None if there is no call.
    arguments: tuple[Argument, ...] | None = None
