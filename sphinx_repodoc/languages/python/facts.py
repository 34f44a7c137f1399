"""What only Python's records say."""

from enum import auto

from sphinx_repodoc.model import Fact

HOSTS = ("python", "json")
"""The languages of the files that Python's code stands in. JSON is a notebook."""


class Listed(Fact):
    """The detail of a binding that only lists its name."""

    IN_ALL = auto()  # in `__all__`; a STAR where that is computed, and so may hold any name
