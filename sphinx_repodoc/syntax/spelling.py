"""Spell an expression as the qualified name that rules know it by."""

from collections.abc import Callable
from functools import cached_property

from sphinx_repodoc.model import NONE, BoundName, Container, Op
from sphinx_repodoc.syntax.draft import Draft

Names = dict[tuple[int, BoundName], int]
"""The expression for each name, by the symbol that holds it. The file's own have NONE."""

_MAX_PARTS = 16
_AWAITED = (Container.PROMISE,)


def assigned_names(draft: Draft) -> Names:
    """Return the top-level names of a language whose imports and definitions are statements."""
    symbols = [symbol for symbol in draft.symbols if symbol.parent == NONE]
    plain = [b for b in draft.bindings if b.scope == NONE and b.detail is None]
    names: Names = {(NONE, symbol.name): NONE for symbol in symbols}
    names |= {(NONE, binding.name): binding.value for binding in reversed(plain)}
    # A definition may replace an imported name.
    names |= {(NONE, symbol.name): NONE for symbol in symbols if symbol.kind == "function"}
    return names


def declared_names(draft: Draft) -> Names:
    """Return the names of a language in which each is declared once in its scope."""
    names: Names = {(s.parent, s.name): NONE for s in draft.symbols if s.kind != "method"}
    names |= {(b.scope, b.name): b.value for b in draft.bindings if b.detail is None}
    return names


class Spelling:
    """Spells the expressions of a draft that has all its symbols and bindings."""

    def __init__(
        self, draft: Draft, find_names: Callable[[Draft], Names], usual_name: Callable[[str], str]
    ) -> None:
        """*usual_name* may respell a name, and sees each of its qualifiers first."""
        self._usual_name = usual_name
        self._draft = draft
        self._find_names = find_names
        self._spelled: dict[int, str] = {}

    def of(self, value: int) -> str:
        """Return a qualified name with imports expanded, or "" if the expression is none.

        After ``from pickle import loads as read``, ``read`` is "pickle.loads".
        """
        if value not in self._spelled:
            name = ""
            for part in reversed(self._last_to_first(value)):
                name = self._usual_name(name + self._draft.separator + part if name else part)
                if not name:
                    break
            self._spelled[value] = name
        return self._spelled[value]

    @cached_property
    def _names(self) -> Names:
        return self._find_names(self._draft)

    def _last_to_first(self, value: int) -> list[str]:
        parts: list[str] = []
        expanded = set()
        while value != NONE and len(parts) < _MAX_PARTS:
            op, name, base, number, detail = self._draft.expressions[value]
            if op == Op.MEMBER:
                parts.append(name)
                value = base
            elif op == Op.NAME:
                while number != NONE and (number, name) not in self._names:
                    number = self._draft.symbols[number].parent
                if (number, name) not in self._names or name in expanded:
                    return [*parts, name]
                expanded.add(name)
                value = self._names[number, name]
            elif op == Op.IMPORT:
                return [*parts, name or self._draft.imports[number].text]
            elif op == Op.TAKE_OUT and detail == _AWAITED:
                value = base
            else:
                return parts if op == Op.ROOT else []
        return []
