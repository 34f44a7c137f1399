"""What the walk over C and C++ carries along."""

from typing import NamedTuple

from tree_sitter import Node

from sphinx_repodoc.model import NONE, Holder
from sphinx_repodoc.syntax.scopes import Scope


class LocalName(NamedTuple):
    """A local, a parameter or a template parameter."""

    value: int = NONE
    is_alias: bool = False  # its uses link to its value
    spelled: str = ""  # its type, as in `Parameters`
    is_const: bool = False  # itself, or what it points to
    holder: Holder | None = None  # the module or class of Python's that it may be


class Block(Scope):
    """A scope that knows every local in sight. Names are declared before use, so order is all."""

    __slots__ = ("is_extern_c", "is_in_lambda", "is_internal", "is_local", "names")

    def __init__(self, kind: str, parent: "Block | None" = None, symbol: int | None = None) -> None:
        super().__init__(kind, parent, symbol)
        self.names: dict[str, LocalName] = parent.names.copy() if parent else {}
        self.is_local: bool = kind == "function" or bool(parent and parent.is_local)
        self.is_internal: bool = bool(parent and parent.is_internal)
        self.is_in_lambda: bool = bool(parent and parent.is_in_lambda)
        self.is_extern_c = False


Rest = list[tuple[Node, Scope]]
"""The nodes that a visitor has yet to hand back to the walk."""
