"""What only Python's records say."""

from enum import auto

from sphinx_repodoc.model import Fact

HOSTS = ("python", "cython", "json")
"""The languages of the files that Python's code stands in. JSON is a notebook."""


class Asker(Fact):
    """The detail of a lookup that cannot see every name."""

    PYTHON = auto()  # in a Cython module
    OWN_CLASS = auto()  # of `__private`, which is not inherited


class Fixture(Fact):
    """The detail of the binding of a pytest fixture, and of a name that asks for one."""

    NEAREST = auto()
    OUTER = auto()  # asked for by a fixture of the same name, which it overrides


class Listed(Fact):
    """The detail of a binding that only lists its name."""

    IN_ALL = auto()  # in `__all__`; a STAR where that is computed, and so may hold any name
