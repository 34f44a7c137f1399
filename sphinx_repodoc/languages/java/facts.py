"""What only Java's records say."""

from enum import auto
from typing import NamedTuple

from sphinx_repodoc.model import Fact


class Imported(NamedTuple):
    """The detail of an import."""

    is_static: bool = False
    is_on_demand: bool = False  # it ends in ".*"


class Variable(Fact):
    """In place of the name of a parameter's type, where that is a type variable."""

    SINGLE = auto()  # `T item`
    ARRAY = auto()  # `T... items`


Types = tuple[str | Variable, ...]


class Parameters(NamedTuple):
    """The detail of a method."""

    types: Types  # ("int", "String[]")


class Method(NamedTuple):
    """The detail of a name or a member that must be a method."""

    # Each argument's type, or "" where the text does not show it. None if there is no call.
    arguments: tuple[str, ...] | None = None
