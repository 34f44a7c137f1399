"""How Rust, Go and Java spell what a value is held in, such as the list around its elements.

Their readers and resolvers extend two expressions:

- INSTANCE with a `name` is a value inside that container. `base` is the value; or, where `number`
  is given, `base` is a generic type and `number` the value, which counts only if the type turns
  out not to be the repository's own.
- MEMBER with a `number` falls back on that expression where the owner has no such member.

An instance's `Value.name` lists its containers, outermost first: "[?" is a list of options.
"""

from typing import Final

SEQUENCE: Final = "["
MAP: Final = "{"  # stands for its values
OPTION: Final = "?"  # or a result
CHANNEL: Final = "<"
POINTER: Final = "*"  # lends the members of what it holds
CELL: Final = "#"  # a lock, or another box that a method opens
FUNCTION: Final = "("  # stands for what it returns


def inside(*containers: str) -> str:
    """Return the member name that takes a value out of any of *containers*."""
    return " " + "".join(containers)
