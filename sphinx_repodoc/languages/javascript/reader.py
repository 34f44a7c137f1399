"""Read one JavaScript or TypeScript file: put the parts together, and say what the file is for."""

import re

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.assignments import Assignments
from sphinx_repodoc.languages.javascript.calls import Calls
from sphinx_repodoc.languages.javascript.cases import Cases
from sphinx_repodoc.languages.javascript.classes import Classes
from sphinx_repodoc.languages.javascript.exports import Exports
from sphinx_repodoc.languages.javascript.functions import Functions
from sphinx_repodoc.languages.javascript.headers import Headers
from sphinx_repodoc.languages.javascript.imports import Imports
from sphinx_repodoc.languages.javascript.members import Members
from sphinx_repodoc.languages.javascript.mentions import Mentions
from sphinx_repodoc.languages.javascript.namespaces import Namespaces
from sphinx_repodoc.languages.javascript.objects import Objects
from sphinx_repodoc.languages.javascript.patterns import Patterns
from sphinx_repodoc.languages.javascript.symbols import Symbols
from sphinx_repodoc.languages.javascript.values import JavaScriptValues
from sphinx_repodoc.languages.javascript.variables import Variables
from sphinx_repodoc.model import NONE, Flag, Op
from sphinx_repodoc.syntax.comments import Purpose
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.grammar import Grammar
from sphinx_repodoc.syntax.nodes import line_of
from sphinx_repodoc.syntax.parsed import parse
from sphinx_repodoc.syntax.reader import Reader
from sphinx_repodoc.syntax.scopes import Scope
from sphinx_repodoc.syntax.source import Source
from sphinx_repodoc.syntax.walk import Visits

_RUNNERS = {
    "vitest": "vitest",
    "@jest/globals": "jest",
    "mocha": "mocha",
    "node:test": "node",
    "bun:test": "bun",
    "@playwright/test": "playwright",
    "ava": "ava",
    "tap": "tap",
    "tape": "tape",
}
_IS_MAIN = re.compile(
    r"require\.main===?module|module===?require\.main|!module\.parent|import\.meta\.main"
    r"|import\.meta\.url\)?===?.*process\.argv\[1\].*|process\.argv\[1\]===?.*import\.meta\.url.*"
)
# A heading over the first lines, which says nothing of the file.
_SECTION_HEADING = re.compile(
    r"(?:(?:module|external|internal|core|local|node) )?(?:dependencies|imports|requirements"
    r"|exports|variables)\W*|@jsx\w* .*|@\w+-environment .*|@type(?:def)? .*|(?:biome|deno)-.*",
    re.IGNORECASE,
)


class JavaScriptReader(Reader):
    def __init__(self, source: Source, grammar: Grammar, parsed: bytes) -> None:
        file = parse(source, grammar, parsed)
        draft = Draft(file)
        values = JavaScriptValues(file, draft)
        headers = Headers(file)
        symbols = Symbols(draft, values, headers)
        members = Members(file, draft, values)
        exports = Exports(file, draft, values, headers, symbols, members)
        patterns = Patterns(file, draft, values)
        functions = Functions(file, draft, values, headers, symbols, members, exports, patterns)
        classes = Classes(file, draft, values, headers, symbols, members, exports, functions)
        assignments = Assignments(
            file, draft, values, symbols, members, exports, patterns, functions, classes
        )
        imports = Imports(file, draft, values, symbols, members, exports)
        cases = Cases(file, draft, symbols)
        visitors = (
            functions,
            classes,
            assignments,
            imports,
            Mentions(file, values),
            Variables(file, draft, values, headers, symbols, exports, patterns),
            values.narrowing,
            Objects(file, draft, values, symbols, members, classes),
            Namespaces(draft, headers, symbols, members, exports),
            Calls(file, values, functions, assignments, imports, cases),
        )
        super().__init__(grammar, file, draft, values, visitors)
        self._members = members
        self._narrowing = values.narrowing

    def finish(self) -> None:
        draft = self.draft
        if self.file.data.startswith(b"#!") and not draft.entry_line:
            draft.entry_line = 1
        self._members.bind_all()
        self._mark_unexported()
        if any(symbol.flags & Flag.TEST for symbol in draft.symbols):
            named = (_RUNNERS.get(found.text) for found in draft.imports)
            draft.runner = next(filter(None, named), draft.runner)

    def _mark_unexported(self) -> None:
        """In a module, the top-level names that it does not export are its own."""
        values = [binding.value for binding in self.draft.bindings if binding.scope == NONE]
        if not values and not self.draft.imports:
            return
        expressions = (self.draft.expressions[value] for value in values if value != NONE)
        exported = {self.draft.symbols[e[3]].qualname for e in expressions if e[0] == Op.SYMBOL}
        for index, symbol in enumerate(self.draft.symbols):
            is_plain = symbol.parent == NONE and symbol.name == symbol.qualname
            if is_plain and symbol.name not in exported and not symbol.flags & Flag.TEST:
                self.draft.add_flags(index, Flag.INTERNAL)

    def purpose(self) -> Purpose:
        found = super().purpose()
        return Purpose() if _SECTION_HEADING.fullmatch(found.summary) else found

    @staticmethod
    def usual_name(name: str) -> str:
        """Spell `exec` of "node:child_process" the same, however it was imported."""
        for prefix in ("node:", "window.", "globalThis."):
            name = name.removeprefix(prefix)
        return name.removesuffix(".default")

    def visit_if_statement(self, node: Node, scope: Scope) -> Visits:
        condition = node.child_by_field_name("condition")
        if condition and scope.kind == "file" and condition.end_byte - condition.start_byte < 200:
            text = "".join(self.file.text(condition).split())[1:-1]
            if _IS_MAIN.fullmatch(text.removeprefix("fileURLToPath(")):
                self.draft.entry_line = line_of(node)
        return self._narrowing.visit_if_statement(node, scope)
