"""What only the records of JavaScript and TypeScript say.

Every export and every member is a `Binding`, whose scope is the file or the owning symbol and whose
detail is a `Space`.
"""

from enum import auto
from typing import Final

from sphinx_repodoc.model import Container, Fact, Space

LANGUAGE_NAMES: Final = ("javascript", "jsx", "typescript", "tsx")

VALUE: Final = None
"""The space of values and of static members."""

MEANINGS: Final = (VALUE, Space.TYPE, Space.NAMESPACE)
"""TypeScript lets one name be a value, a type and a namespace at once."""

OWN_MODULE: Final = "exports"
"""The free name by which a file knows itself."""

# The containers that `await` and an index take a value out of.
AWAITED: Final = (Container.PROMISE,)
INDEXED: Final = (Container.SEQUENCE,)


class Loader(Fact):
    """The detail of an import. A package may offer each of them another file."""

    IMPORT = auto()
    REQUIRE = auto()


class Heritage(Fact):
    """The detail of a class."""

    EXTENDS = auto()  # its first base is extended, and not only implemented
