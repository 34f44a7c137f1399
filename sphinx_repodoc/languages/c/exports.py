"""What a file offers to Python. A function that is handed a module adds to its parameter."""

import re

from tree_sitter import Node

from sphinx_repodoc.languages.c.c_api import CApi
from sphinx_repodoc.languages.c.holders import Holders
from sphinx_repodoc.languages.c.module_macros import Opening
from sphinx_repodoc.languages.c.names import NAMES, Names
from sphinx_repodoc.languages.c.parsed import CFile
from sphinx_repodoc.languages.c.pybind import Pybind
from sphinx_repodoc.languages.c.scopes import Block, LocalName
from sphinx_repodoc.languages.c.symbols import Symbols
from sphinx_repodoc.model import NONE, Holder, Offers, Op, Space
from sphinx_repodoc.syntax.draft import Draft

_SIGNS = (b"PyM", b"PyType", b"PyGetSet", b".def", b"::module", b"class_<", b"PyInit_")
_LAST_WORD = re.compile(r"(\w+)\W*(?:=.*)?$", re.DOTALL)
_IS_MODULE = re.compile(r"\b(?:module_?|class_|mod)\b|\bPyObject\W+m$")


class Exports:
    def __init__(self, file: CFile, draft: Draft, symbols: Symbols, names: Names) -> None:
        self._file = file
        self._draft = draft
        self._binds_python = any(sign in file.code for sign in _SIGNS)
        self._holders = Holders(file, draft, symbols, names)
        self._pybind = Pybind(file, draft, names, self._holders)
        self._api = CApi(file, draft, self._holders) if self._binds_python else None
        self._unlikely: set[Holder] = set()  # parameters that do not look like a module
        self._computes_names = False

    def open_module(self, opening: Opening, macro: str, body: Block) -> None:
        """Begin the body of a function whose head is a macro."""
        self._binds_python = True
        holder = Holder(label=f"{macro}({opening.module}{opening.submodule})")
        body.names[opening.variable] = LocalName(holder=holder)
        if opening.submodule:
            made_by = Holder(self._draft.intern(Op.NAME, macro, detail=Space.MACRO))
            self._holders.export(Offers.REGISTERED, holder, opening.submodule, made_by)
        else:
            self._holders.export(Offers.MODULE, holder, opening.module)

    def see_parameters(self, function: Node | None, body: Block) -> None:
        """See those of the function whose body comes next."""
        listed = function.child_by_field_name("parameters") if function else None
        if not (self._binds_python and listed) or body.symbol == NONE:
            return
        for place, parameter in enumerate(listed.named_children):
            text = self._file.word(parameter)
            if name := _LAST_WORD.search(text[-200:]):
                holder = Holder(self._draft.symbol_value(body.symbol), str(place))
                self._holders.declare(name[1], holder, body)
                if not _IS_MODULE.search(text):
                    self._unlikely.add(holder)

    def see_variable(self, node: Node, name: str, value: Node | None, scope: Block) -> None:
        """See a variable, with its initialiser."""
        spelled = node.child_by_field_name("type")
        if self._binds_python and spelled and value:
            self._pybind.see_variable(spelled, name, value, scope)
            if self._api:
                self._api.see_variable(self._file.word(spelled), name, value, scope)

    def see_call(self, node: Node, callee: Node, value: int, name: str, scope: Block) -> None:
        """See a call of the expression *value*, whose last name is *name*."""
        if not self._binds_python or self._file.skeleton.branches.is_dead(node.end_byte - 1):
            return
        given = node.named_children[-1].named_children
        if name.startswith("Py") and callee.type == "identifier":
            if self._api and given:
                self._api.see_call(node, name, given, scope)
            return
        self._pybind.see_call(node, callee, name, given, scope)
        if name == "def_submodule":
            self._computes_names |= bool(given) and given[0].type != "string_literal"
        elif callee.type in NAMES and value != NONE and not self._pybind.holder(node, scope):
            for place, argument in enumerate(given):
                holder = self._pybind.holder(argument, scope)
                if holder and holder not in self._unlikely:
                    self._holders.export(Offers.ALL_OF, holder, "", Holder(value, str(place)))

    def symbol_of(self, function: Node) -> int | None:
        """Return the symbol of a lambda that Python knows by a name."""
        return self._pybind.lambdas.get(function.start_byte)

    def finish(self) -> None:
        if self._api:
            self._api.finish()
        if self._computes_names:
            for export in [one for one in self._draft.exports if one.offers is Offers.MODULE]:
                self._holders.export(Offers.REGISTRY, export.holder, "")
