"""Visit JavaScript's calls. Some load a module, set a base, make a test or wrap a whole file."""

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.assignments import Assignments
from sphinx_repodoc.languages.javascript.cases import Cases
from sphinx_repodoc.languages.javascript.functions import Functions
from sphinx_repodoc.languages.javascript.imports import Imports
from sphinx_repodoc.languages.javascript.loaders import callee_text
from sphinx_repodoc.languages.javascript.syntax import FUNCTIONS, arguments, unwrapped
from sphinx_repodoc.languages.javascript.values import JavaScriptValues
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Scope
from sphinx_repodoc.syntax.walk import Steps, children


class Calls:
    def __init__(
        self,
        file: ParsedFile,
        values: JavaScriptValues,
        functions: Functions,
        assignments: Assignments,
        imports: Imports,
        cases: Cases,
    ) -> None:
        self._file = file
        self._values = values
        self._functions = functions
        self._assignments = assignments
        self._imports = imports
        self._cases = cases

    def visit_call_expression(self, node: Node, scope: Scope) -> Steps:
        callee = node.child_by_field_name("function")
        if callee is None:
            return children(node, scope)
        self._values.call(node, callee, scope)
        self._values.expect_arguments(node, scope)
        name = callee_text(self._file, node)
        self._imports.import_call(node, name, scope)
        given = arguments(node)
        if name in ("inherits", "util.inherits", "Object.setPrototypeOf") and len(given) == 2:
            if name != "Object.setPrototypeOf" or self._file.text(given[0]).endswith(".prototype"):
                self._assignments.inherit(given[0], given[1], scope)
        elif len(given) > 1:
            scope = self._cases.scope_inside(node, callee, given, scope)
        if scope.kind == "file":
            self._note_module_body(callee, name, given)
        return children(node, scope)

    def visit_new_expression(self, node: Node, scope: Scope) -> Steps:
        if callee := node.child_by_field_name("constructor"):
            self._values.call(node, callee, scope)
            self._values.expect_arguments(node, scope)
            self._imports.note_address(node, scope)
        return children(node, scope)

    def _note_module_body(self, callee: Node, name: str, given: list[Node]) -> None:
        """Old modules wrap their code in a function: called at once, or handed to a loader."""
        called = unwrapped(callee.child_by_field_name("object") or callee)
        if name == "define" or (called and called.type in FUNCTIONS):
            bodies = (unwrapped(node) for node in (called, *given))
            self._functions.add_module_bodies(filter(None, bodies))
