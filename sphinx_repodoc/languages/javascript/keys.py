"""How the reader spells, for the resolver, what a plain name cannot say.

Every export and every member is a `Binding`, whose scope is the file or the owning symbol.
"""

from typing import Final

# TypeScript lets one name be a value, a type and a namespace at once. These go before the name.
VALUE: Final = ""
TYPE: Final = "type "
NAMESPACE: Final = "namespace "
MEANINGS: Final = (VALUE, TYPE, NAMESPACE)
ANY: Final = "any "  # the first meaning that exists, for a name in an import or export list
ANY_TYPE: Final = "any-type "  # the same, starting with the type

ON_INSTANCE: Final = "instance "  # before the name of a member that is not static

WHOLE: Final = "="  # the export that `module.exports = x` and `export = x` make

# Members that no program can name, which stand for operations.
PROMISE: Final = "(promise)"
AWAITED: Final = "(awaited)"
ARRAY: Final = "(array)"
ELEMENT: Final = "(element)"

# Free names.
OWN_MODULE: Final = "exports"
RECEIVER: Final = "(receiver)"  # what a method returns when it returns `this`


def bare(key: str) -> str:
    """Return a name without its meaning."""
    return key.rpartition(" ")[2]
