"""What only the records of JavaScript and TypeScript say.

Every export and every member is a `Binding`, whose scope is the file or the owning symbol and whose
detail is a `Space`.
"""

from enum import auto
from typing import Final

from sphinx_repodoc.model import Container, Fact, Space

COMPONENTS: Final = ("vue", "svelte")
JAVASCRIPT: Final = ("javascript", "jsx")
TYPESCRIPT: Final = ("typescript", "tsx")
LANGUAGE_NAMES: Final = (*JAVASCRIPT, *TYPESCRIPT, *COMPONENTS)

VALUE: Final = None
"""The space of values and of static members."""

MEANINGS: Final = (VALUE, Space.TYPE, Space.NAMESPACE)
"""TypeScript lets one name be a value, a type and a namespace at once."""

OWN_MODULE: Final = "exports"
"""The free name by which a file knows itself."""

# The containers that `await`, an index and `for … of` take a value out of.
AWAITED: Final = (Container.PROMISE,)
INDEXED: Final = (Container.SEQUENCE, Container.MAP)
ITERATED: Final = (Container.SEQUENCE,)

GUARDED: Final = (Container.CELL,)
"""A function that returns `x is T` counts as returning a `T` in this container."""


class Narrowed(Fact):
    """The detail of an OTHERWISE whose base is the type that a test has shown a value to have."""

    SURELY = auto()  # by `instanceof`, even if the type is unknown
    PERHAPS = auto()  # by a call, which may be no type guard


class Loader(Fact):
    """The detail of an import. A package may offer each of them another file."""

    IMPORT = auto()
    REQUIRE = auto()


class Heritage(Fact):
    """The detail of a class."""

    EXTENDS = auto()  # its first base is extended, and not only implemented


class Typed(Fact):
    """The detail of a variable."""

    BY_ANNOTATION = auto()  # so its members are its type's, whatever it is given
