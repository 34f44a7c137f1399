"""Functions whose head is a macro: test cases, and the modules of pybind11 and nanobind."""

import re

from tree_sitter import Node

from sphinx_repodoc.languages.c import words
from sphinx_repodoc.languages.c.blanking import Use as MacroUse
from sphinx_repodoc.languages.c.exports import Exports
from sphinx_repodoc.languages.c.module_macros import opening_of
from sphinx_repodoc.languages.c.parsed import CFile
from sphinx_repodoc.languages.c.scopes import Block
from sphinx_repodoc.languages.c.symbols import Symbols
from sphinx_repodoc.model import NONE, Flag, Op, Space, Use
from sphinx_repodoc.syntax.draft import Draft

_TEST_MACRO = re.compile(rb"(?:\w+_)?(?:TEST|TESTCASE|SCENARIO)(?:_[A-Z]+)*|\w*TEST_FIXTURE\w*")
_TEST_NAMES = re.compile(rb'\(\s*(?:(\w+)\s*,\s*)?(?:(\w+)\s*\)|"((?:[^"\\\n]|\\.)+)")')
_GOOGLE_TESTS = words.words("TEST TEST_F TEST_P TYPED_TEST TYPED_TEST_P GTEST_TEST GTEST_TEST_F")


class MacroFunctions:
    def __init__(self, file: CFile, draft: Draft, symbols: Symbols, exports: Exports) -> None:
        self._file = file
        self._draft = draft
        self._symbols = symbols
        self._exports = exports

    def define(self, use: MacroUse, node: Node, scope: Block) -> Block:
        """Return the scope for the body of a function whose head is a macro."""
        macro = self._file.macros.get(use.name)
        given = self._file.blanked.before[use.arguments + 1 : use.end - 1]
        pattern = macro.opening if macro else ()
        if opening := opening_of(use.name, given, pattern, self._file.source.lines.text):
            inner = Block("function", scope)
            self._exports.open_module(opening, use.name.decode(), inner)
            return inner
        names = _TEST_NAMES.match(self._file.data, use.arguments)
        if not (names and _TEST_MACRO.fullmatch(use.name)):
            return Block("function", scope)
        suite, case = names[1], names[2] or names[3]
        name = (suite + b"." + case if suite and names[2] else case).decode(errors="replace")
        span = names.span(2) if names[2] else (use.start, use.start)
        index = self._symbols.add(
            span,
            (use.start, node.end_byte),
            "function",
            scope,
            path=[name],
            signature=self._file.one_line(use.start, use.end),
            flags=Flag.TEST | Flag.INTERNAL,
        )
        # Runners know a case by this name, whatever namespace it is in.
        self._draft.amend(index, qualname=name)
        self._symbols.hide(index)
        if suite and use.name != b"TEST":
            fixture = self._draft.intern(Op.NAME, suite.decode(), NONE, scope.symbol, Space.TYPE)
            self._symbols.attach(index, fixture)
            self._draft.mention_span(names.span(1), fixture, scope, Use.READ)
        if use.name in _GOOGLE_TESTS and suite:
            self._draft.runner = "gtest"
        return Block("function", scope, index)
