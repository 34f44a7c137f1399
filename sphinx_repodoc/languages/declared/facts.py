"""What only the records of declared languages say."""

from enum import auto
from typing import NamedTuple

from sphinx_repodoc.model import Fact, Symbol


class Traits(NamedTuple):
    """The detail of every symbol."""

    # How a lookup spells its name: in lower case if case is ignored, and "List`1" for `List<T>`
    # if generic types are apart.
    name: str = ""
    key: str = ""  # the same with its package and all that is around it, joined by dots
    is_static: bool = False
    is_open: bool = False  # one of several parts that each add members
    is_extension: bool = False  # a part that is not the type's own definition
    is_named_as_its_type: bool = False  # the field `Color Color`
    parameters: tuple[str, ...] = ()  # their types as written
    labels: tuple[str, ...] = ()  # what a call writes before its arguments
    is_object: bool = False  # a value with members of its own: a singleton, a table


def traits_of(symbol: Symbol) -> Traits:
    return symbol.detail if isinstance(symbol.detail, Traits) else Traits()


class Place(Fact):
    """Where a name stands, which limits what it can mean."""

    VALUE = auto()
    QUALIFIER = auto()  # before a member
    CALL = auto()
    ELEMENT = auto()  # `name(i)`, where that is also assigned to
    TYPE = auto()
    BASE = auto()  # a type that is needed before inherited names are known
    IMPORT = auto()  # every meaning is brought in
    DECLARATION = auto()  # it stands for the definition


TYPE_PLACES = (Place.TYPE, Place.BASE)


class Wanted(NamedTuple):
    """The detail of a name or a member."""

    place: Place = Place.VALUE
    arguments: int | None = None  # how many a call has, where that can decide
    labels: tuple[str, ...] | None = None  # those of its arguments that have one
    is_bare: bool = False  # it has no qualifier


class Via(Fact):
    """The detail of an import: what its text is."""

    NAME = auto()  # a qualified name
    MODULE = auto()  # the name of a folder of files that are built together
    FILE = auto()  # a path from one of the language's roots
    BESIDE = auto()  # a path from the file's own folder


class Access(Fact):
    """The detail of a binding that only says whether a star import brings in its name."""

    PUBLIC = auto()
    PRIVATE = auto()


class Except(Fact):
    """The detail of a binding that keeps its name out of a star import of its value."""

    NAME = auto()


class Reach(Fact):
    """The detail of a binding that is meant for other files."""

    FOLDER = auto()  # a star import that holds for all files in and below its folder
    IMPORTERS = auto()  # a name that the file exports
