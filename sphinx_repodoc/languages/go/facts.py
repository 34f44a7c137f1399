"""What only Go's records say."""

from enum import auto
from typing import NamedTuple

from sphinx_repodoc.model import Fact


class Alias(NamedTuple):
    """The detail of an import that gives its package a name."""

    name: str  # "log", "." or "_"


class Result(NamedTuple):
    """The detail of a function's binding, and of a member, for a result other than its first."""

    place: int  # 1 for the second


class Named(NamedTuple):
    """A name in a type."""

    package: str  # "io"; "" if it has no qualifier
    name: str  # "Reader"


class Spelled(NamedTuple):
    """The detail of a method, for its name and signature, and of an alias, for its type."""

    words: tuple[str | Named, ...]


class Interface(Fact):
    """The detail of an interface."""

    CONSTRAINT = auto()  # it lists types, as in `~int | ~uint`, so methods alone do not satisfy it
