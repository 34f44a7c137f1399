"""What an expression or an import can turn out to be."""

from enum import IntEnum
from typing import Literal, NamedTuple

from sphinx_repodoc.model import NONE


class Is(IntEnum):
    SYMBOL = 0  # symbol `symbol` of file `file`
    INSTANCE = 1  # a value of that symbol's type
    SUPER = 2  # that type without its own members
    MODULE = 3  # file `file`, if there is one; `name` is the language's own, such as its folder
    NAMESPACE = 4  # a qualified `name` that many files add to
    NATIVE = 5  # the extension module, or its class, called `name`
    EXTERNAL = 6  # outside the repository: `name` is dotted, or "" if it is not even known


class Value(NamedTuple):
    kind: Is
    file: int = NONE
    symbol: int = NONE
    name: str = ""


Values = tuple[Value, ...]
"""All that an expression may be. Several that lead to different places give no link."""

UNKNOWN = Value(Is.EXTERNAL)

Origin = Literal["repository", "standard", "third-party", "unresolved"]


class Located(NamedTuple):
    """Where an import leads."""

    origin: Origin
    files: tuple[int, ...] = ()  # the files that it depends on
    values: Values = (UNKNOWN,)  # what it brings in


UNRESOLVED = Located("unresolved")


class Target(NamedTuple):
    """Where a link leads."""

    file: int
    symbol: int  # NONE for the file itself
