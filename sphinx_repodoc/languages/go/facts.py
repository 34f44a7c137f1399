"""What only Go's records say."""

from typing import NamedTuple


class Alias(NamedTuple):
    """The detail of an import that gives its package a name."""

    name: str  # "log", "." or "_"


class Result(NamedTuple):
    """The detail of a function's binding, and of a member, for a result other than its first."""

    place: int  # 1 for the second
