"""What a condition says of a value's type, in the code that runs only if it holds or fails."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.facts import JAVASCRIPT
from sphinx_repodoc.languages.javascript.syntax import arguments
from sphinx_repodoc.syntax.nodes import parts
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Scope
from sphinx_repodoc.syntax.walk import Visits, children

_PATH = re.compile(rb"[\w$]+(?:\.#?[\w$]+){0,3}")
_EXITS = ("return_statement", "throw_statement", "continue_statement", "break_statement")
_MAX_TESTS = 16
_MAX_PER_VALUE = 500
_MAX_REGION = 20_000


class Test(NamedTuple):
    node: Node  # `a instanceof B` or `isB(a)`
    scope: Scope
    start: int
    end: int


class Narrowing:
    def __init__(self, file: ParsedFile) -> None:
        self._file = file
        self._is_typed = file.source.language not in JAVASCRIPT
        self._tests: dict[bytes, list[Test]] = {}  # by the text of what they test

    def visit_if_statement(self, node: Node, scope: Scope) -> Visits:
        field = node.child_by_field_name
        condition, then, otherwise = field("condition"), field("consequence"), field("alternative")
        for branch, holds in ((then, True), (otherwise, False)):
            if branch:
                self._note(condition, holds, scope, *branch.byte_range)
        last = parts(then)[-1:] if then and then.type == "statement_block" else [then]
        if not otherwise and any(one and one.type in _EXITS for one in last):
            # Finding the parent is slow, so it waits until there is something to say.
            is_telling = any(self._tested(condition, False))
            if is_telling and (block := node.parent):
                self._note(condition, False, scope, node.end_byte, block.end_byte)
        return children(node, scope)

    visit_ternary_expression = visit_if_statement

    def visit_binary_expression(self, node: Node, scope: Scope) -> Visits:
        operator, right = self._file.part_text(node, "operator"), node.child_by_field_name("right")
        if right and operator in ("&&", "||"):
            self._note(node.child_by_field_name("left"), operator == "&&", scope, *right.byte_range)
        return children(node, scope)

    def _note(
        self, condition: Node | None, holds: bool, scope: Scope, start: int, end: int
    ) -> None:
        data = self._file.data
        for subject, test in self._tested(condition, holds):
            if path := _PATH.fullmatch(data, *subject.byte_range):
                # Once it is given another value, the test says nothing of it.
                assignment = re.compile(rb"(?<![\w$.])%s\s*=(?![=>])" % re.escape(path[0]))
                found = assignment.search(data, start, last := min(end, start + _MAX_REGION))
                known = Test(test, scope, start, found.start() if found else last)
                self._tests.setdefault(path[0], []).append(known)

    def _tested(self, condition: Node | None, holds: bool) -> Iterator[tuple[Node, Node]]:
        """Yield each value with the test that it has passed, if the *condition* is as *holds*."""
        pending = [(condition, holds)] if condition else []
        for _ in range(_MAX_TESTS):
            if not pending:
                return
            node, is_true = pending.pop()
            operator = self._file.part_text(node, "operator")
            if node.type == "parenthesized_expression" or operator == ("&&" if is_true else "||"):
                pending += [(part, is_true) for part in reversed(parts(node))]
            elif operator == "!":
                pending += [(part, not is_true) for part in parts(node)]
            elif is_true and operator == "instanceof":
                yield parts(node)[0], node
            elif is_true and self._is_typed and node.type == "call_expression":
                given = arguments(node)
                yield from [(given[0], node)] if len(given) == 1 else ()

    def passed(self, node: Node, scope: Scope) -> list[Test]:
        """Return the tests that the value *node* has passed where it stands, in text order."""
        start, end = node.byte_range
        tests = self._tests.get(self._file.data[start:end]) if end - start < 100 else None
        if not tests:
            return []
        root = self._file.text(node).partition(".")[0]
        around = [test for test in tests[:_MAX_PER_VALUE] if test.start <= start < test.end]
        return [test for test in around if test.scope.holder(root) is scope.holder(root)]
