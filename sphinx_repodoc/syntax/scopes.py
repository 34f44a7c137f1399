"""Lexical scopes inside one file, which let locals and parameters shadow."""

from bisect import bisect_right
from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

from sphinx_repodoc.model import NONE, Space

Later = Callable[[], int]
"""An expression that can be worked out only once every local of the file is known."""


Key = str | tuple[Space, str]
"""A local's name, with its space unless that is the usual one."""


def keyed(space: Space | None, name: str) -> Key:
    return name if space is None else (space, name)


class Local(NamedTuple):
    """One binding of a name in a function or a block."""

    value: Later | None = None  # None where nothing is known of it
    visible_from: int = 0  # a byte offset; 0 where the language hoists it
    alias: bool = False  # it stands for its value, as an import does, so its uses link there

    def expression(self) -> int:
        return self.value() if self.value else NONE


_VISIBLE_FROM = attrgetter("visible_from")


def are_aliases(bound: list[Local]) -> bool:
    """Tell whether a name with these bindings leads to a definition, as one with none does."""
    return not bound or all(local.alias for local in bound)


class Scope:
    """A region of the text with names of its own."""

    __slots__ = ("kind", "locals", "parent", "symbol")

    def __init__(self, kind: str, parent: "Scope | None" = None, symbol: int | None = None) -> None:
        self.kind = kind  # "file", "namespace", "type", "function" or "block"
        self.parent = parent
        # The innermost symbol around it.
        self.symbol: int = symbol if symbol is not None else parent.symbol if parent else NONE
        self.locals: dict[Key, list[Local]] = {}

    def bind(self, name: Key, local: Local) -> None:
        self.locals.setdefault(name, []).append(local)

    def enclosing(self, *kinds: str) -> "Scope | None":
        """Return the innermost scope of one of *kinds*, this one included."""
        scope: Scope | None = self
        while scope and scope.kind not in kinds:
            scope = scope.parent
        return scope

    def find(self, name: Key, position: int) -> list[Local]:
        """Return the bindings of *name* at a byte offset, from the innermost scope that has any."""
        scope: Scope | None = self
        while scope:
            if name in scope.locals:
                visible = [local for local in scope.locals[name] if local.visible_from <= position]
                if visible:
                    return visible
            scope = scope.parent
        return []

    def holder(self, name: Key) -> "Scope | None":
        """Return the innermost scope that binds *name*, wherever in it that is."""
        scope: Scope | None = self
        while scope and name not in scope.locals:
            scope = scope.parent
        return scope

    def latest(self, name: Key, position: int) -> "tuple[Scope | None, list[Local]]":
        """Like `find`, where a binding hides those before it. Also return the scope that has it."""
        scope: Scope | None = self
        while scope:
            bound = scope.locals.get(name)
            if bound and (place := bisect_right(bound, position, key=_VISIBLE_FROM)):
                return scope, bound[place - 1 : place]
            scope = scope.parent
        return None, []
