"""The calls that make a test case or a suite."""

import json
import re

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.loaders import callee_text
from sphinx_repodoc.languages.javascript.symbols import Symbols
from sphinx_repodoc.languages.javascript.syntax import FUNCTIONS, literal_text
from sphinx_repodoc.model import NONE, Flag
from sphinx_repodoc.syntax import prose
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Scope, are_aliases

_MODIFIERS = r"(?:\.(?:only|skip|todo|concurrent|sequential|serial|parallel|failing|fails|fixme))*"
_TABLE = r"(?:\.(?:each|for|skipIf|runIf))?"
_CASE = re.compile(rf"(?:[xf]?it|x?test|specify|Deno\.test){_MODIFIERS}{_TABLE}")
_SUITE = re.compile(rf"(?:[xf]?describe|context|suite|test\.describe){_MODIFIERS}{_TABLE}")
_MAX_TITLE = 200


class Cases:
    def __init__(self, file: ParsedFile, draft: Draft, symbols: Symbols) -> None:
        self._file = file
        self._draft = draft
        self._symbols = symbols

    def scope_inside(self, node: Node, callee: Node, given: list[Node], scope: Scope) -> Scope:
        """If the call is a test case or a suite, add it and return the scope inside it."""
        # In `test.each(table)("title", ...)` the name is one call further in.
        has_table = callee.type == "call_expression"
        name = callee_text(self._file, callee if has_table else node)
        is_case = bool(_CASE.fullmatch(name))
        if not (is_case or _SUITE.fullmatch(name)) or given[0].type in FUNCTIONS:
            return scope
        if not any(argument.type in FUNCTIONS for argument in given[1:]):
            return scope
        if self._is_ordinary(name.partition(".")[0], scope):
            return scope
        literal = literal_text(given[0])
        written = prose.shorten(self._file.one_line(*given[0].byte_range), _MAX_TITLE)
        title = prose.shorten(" ".join(literal.split()), _MAX_TITLE) if literal else written
        # The double quotes tell the runners that this is the title exactly as they will see it.
        is_exact = title == literal and "\\" not in title and not name.endswith(("each", "for"))
        shown = json.dumps(title, ensure_ascii=False) if is_exact else f"{written}, …"
        index = self._symbols.add(
            given[0],
            node,
            "function" if is_case else "namespace",
            scope,
            name=title,
            signature=f"{name}({shown})",
        )
        # A title is no name that code can use, so it must not compete with one.
        self._draft.amend(index, flags=Flag.LOCAL | (Flag.TEST if is_case else 0))
        if is_case:
            self._draft.colour(given[0], "s")
        if name.startswith("Deno."):
            self._draft.runner = "deno"
        return Scope("block", scope, index)

    def _is_ordinary(self, name: str, scope: Scope) -> bool:
        """Tell whether a name like a runner's is really a parameter or a function of this file."""
        index = self._symbols.declared_symbol(name, scope)
        if index != NONE:
            return self._draft.symbols[index].kind == "function"
        return not are_aliases(scope.find(name, 0))
