"""Read one JavaScript or TypeScript file: its calls, test cases, purpose and entry point."""

import json
import re
from dataclasses import replace

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.imports import Imports
from sphinx_repodoc.languages.javascript.syntax import (
    FUNCTIONS,
    arguments,
    literal_text,
    unwrapped,
)
from sphinx_repodoc.model import NONE, Flag, Op, Outline
from sphinx_repodoc.syntax import prose
from sphinx_repodoc.syntax.comments import Purpose
from sphinx_repodoc.syntax.reader import Steps, Visits
from sphinx_repodoc.syntax.scopes import Scope

_MODIFIERS = r"(?:\.(?:only|skip|todo|concurrent|sequential|serial|parallel|failing|fails|fixme))*"
_TABLE = r"(?:\.(?:each|for|skipIf|runIf))?"
_CASE = re.compile(rf"(?:[xf]?it|x?test|specify|Deno\.test){_MODIFIERS}{_TABLE}")
_SUITE = re.compile(rf"(?:[xf]?describe|context|suite|test\.describe){_MODIFIERS}{_TABLE}")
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
_MAX_TITLE = 200


class JavaScriptReader(Imports):
    def read(self) -> Outline:
        if self.data.startswith(b"#!"):
            self.entry_line = 1
        outline = super().read()
        self.bind_members()
        self._mark_unexported()
        if any(symbol.flags & Flag.TEST for symbol in self.symbols):
            named = (_RUNNERS.get(found.text) for found in self.imports)
            self.runner = next(filter(None, named), self.runner)
        return replace(
            outline,
            symbols=tuple(self.symbols),
            bindings=tuple(dict.fromkeys(self.bindings)),
            runner=self.runner,
        )

    def _mark_unexported(self) -> None:
        """In a module, the top-level names that it does not export are its own."""
        values = [binding.value for binding in self.bindings if binding.scope == NONE]
        if not values and not self.imports:
            return
        expressions = (self.expressions[value] for value in values if value != NONE)
        exported = {self.symbols[e[3]].qualname for e in expressions if e[0] == Op.SYMBOL}
        for index, symbol in enumerate(self.symbols):
            is_plain = symbol.parent == NONE and symbol.name == symbol.qualname
            if is_plain and symbol.name not in exported and not symbol.flags & Flag.TEST:
                self.amend(index, flags=symbol.flags | Flag.INTERNAL)

    def purpose(self) -> Purpose:
        found = super().purpose()
        return Purpose() if _SECTION_HEADING.fullmatch(found.summary) else found

    def visit_if_statement(self, node: Node, scope: Scope) -> Visits:
        condition = node.child_by_field_name("condition")
        if (
            condition
            and scope is self.file_scope
            and condition.end_byte - condition.start_byte < 200
        ):
            text = "".join(self.text(condition).split())[1:-1]
            if _IS_MAIN.fullmatch(text.removeprefix("fileURLToPath(")):
                self.entry_line = self.line(node)
        return self.children(node, scope)

    def visit_call_expression(self, node: Node, scope: Scope) -> Steps:
        callee = node.child_by_field_name("function")
        if callee is None:
            return self.children(node, scope)
        self.call(node, callee, scope)
        name = self.callee_text(node)
        self.import_call(node, name, scope)
        given = arguments(node)
        if name in ("inherits", "util.inherits", "Object.setPrototypeOf") and len(given) == 2:
            if name != "Object.setPrototypeOf" or self.text(given[0]).endswith(".prototype"):
                self.inherit(given[0], given[1], scope)
        elif len(given) > 1:
            scope = self._test_scope(node, callee, given, scope)
        if scope is self.file_scope:
            self._note_module_body(callee, name, given)
        return self.children(node, scope)

    def _note_module_body(self, callee: Node, name: str, given: list[Node]) -> None:
        """Old modules wrap their code in a function: called at once, or handed to a loader."""
        called = unwrapped(callee.child_by_field_name("object") or callee)
        if name == "define" or (called and called.type in FUNCTIONS):
            bodies = (unwrapped(node) for node in (called, *given))
            self.module_bodies.update(body.id for body in bodies if body)

    def _test_scope(self, node: Node, callee: Node, given: list[Node], scope: Scope) -> Scope:
        """If the call is a test case or a suite, add it and return the scope inside it."""
        # In `test.each(table)("title", ...)` the name is one call further in.
        has_table = callee.type == "call_expression"
        name = self.callee_text(callee if has_table else node)
        is_case = bool(_CASE.fullmatch(name))
        if not (is_case or _SUITE.fullmatch(name)) or given[0].type in FUNCTIONS:
            return scope
        if not any(argument.type in FUNCTIONS for argument in given[1:]):
            return scope
        if self._is_ordinary(name.partition(".")[0], scope):
            return scope
        literal = literal_text(given[0])
        written = prose.shorten(self.one_line(*given[0].byte_range), _MAX_TITLE)
        title = prose.shorten(" ".join(literal.split()), _MAX_TITLE) if literal else written
        # The double quotes tell the runners that this is the title exactly as they will see it.
        is_exact = title == literal and "\\" not in title and not name.endswith(("each", "for"))
        shown = json.dumps(title, ensure_ascii=False) if is_exact else f"{written}, …"
        index = self.add_symbol(
            given[0],
            node,
            "function" if is_case else "namespace",
            scope,
            name=title,
            signature=f"{name}({shown})",
        )
        # A title is no name that code can use, so it must not compete with one.
        self.amend(index, flags=Flag.LOCAL | (Flag.TEST if is_case else 0))
        if is_case:
            self.colour(given[0], "s")
        if name.startswith("Deno."):
            self.runner = "deno"
        return Scope("block", scope, index)

    def _is_ordinary(self, name: str, scope: Scope) -> bool:
        """Tell whether a name like a runner's is really a parameter or a function of this file."""
        index = self.declared_symbol(name, scope)
        if index != NONE:
            return self.symbols[index].kind == "function"
        return not all(local.alias for local in scope.find(name, 0))
