"""Which definition a name of a module or a class has in the end, where it gets several."""

from typing import NamedTuple

from sphinx_repodoc.languages.python.values import PythonValues
from sphinx_repodoc.model import NONE, Binding, Flag, Op
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.scopes import Local, Scope


class _Meaning(NamedTuple):
    local: Local
    value: int
    is_for_checkers: bool  # under `if TYPE_CHECKING`


class Rebinding:
    def __init__(self, draft: Draft, values: PythonValues) -> None:
        self._draft = draft
        self._values = values
        self._meanings: dict[tuple[Scope, str], list[_Meaning]] = {}
        self._ended: dict[tuple[Scope, str], int] = {}  # how many of them no longer hold

    def add(
        self, name: str, local: Local, scope: Scope, *, replaces: bool, is_for_checkers: bool
    ) -> None:
        """Note a definition, an import or a first assignment. One that always runs *replaces*."""
        meanings = self._meanings.setdefault((scope, name), [])
        meanings.append(_Meaning(local, local.expression(), is_for_checkers))
        if len(meanings) < 2:
            return
        if replaces:
            for earlier in meanings[self._ended.get((scope, name), 0) : -1]:
                self._end(name, earlier.value, meanings[-1].value, scope)
            self._ended[scope, name] = len(meanings) - 1
            if scope.kind == "file":
                known = self._values.replaced.setdefault(name, [])
                known += [one.local for one in meanings[len(known) :]]
        elif meanings[0].is_for_checkers != is_for_checkers and self._index(meanings[-1]) != NONE:
            self._demote(meanings[0] if meanings[0].is_for_checkers else meanings[-1], meanings)

    def _index(self, meaning: _Meaning) -> int:
        if meaning.value == NONE:
            return NONE
        op, _, _, number, _ = self._draft.expressions[meaning.value]
        return number if op == Op.SYMBOL else NONE

    def _end(self, name: str, value: int, later: int, scope: Scope) -> None:
        op, _, _, index, _ = self._draft.expressions[value] if value != NONE else (None,) * 5
        if op == Op.SYMBOL and index is not None:
            if not self._draft.symbols[index].flags & Flag.DECLARATION:
                self._draft.add_flags(index, Flag.HIDDEN)
        elif (
            value != later
            and (binding := Binding(name, value, scope.symbol)) in self._draft.bindings
        ):
            self._draft.bindings.remove(binding)

    def _demote(self, stub: _Meaning, meanings: list[_Meaning]) -> None:
        """What is written for type checkers only declares the definition that runs."""
        index, symbols = self._index(stub), self._draft.symbols
        if index == NONE or any(self._index(one) == NONE for one in meanings[:1]):
            return

        def demote() -> None:
            last = symbols[index].end_line
            for inner in range(index, len(symbols)):
                if symbols[inner].line > last:
                    break
                self._draft.add_flags(inner, Flag.DECLARATION)

        self._draft.later(demote)
