"""The steps that make an outline of a parsed file: walk it, link its names, and fire the rules.

A language's reader makes its parts, each from those before it, and hands the ones that visit nodes
to `Reader`. All of them read one `ParsedFile` and add to one `Draft`.
"""

from collections.abc import Callable, Iterable, Iterator

from tree_sitter import Node

from sphinx_repodoc.model import Note, Outline
from sphinx_repodoc.syntax.comments import Purpose
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.grammar import NOTE_CAPTURE, Grammar
from sphinx_repodoc.syntax.markers import acknowledges
from sphinx_repodoc.syntax.nodes import end_line_of, line_of
from sphinx_repodoc.syntax.parsed import PARTLY_PARSED, ParsedFile
from sphinx_repodoc.syntax.rules import Rule
from sphinx_repodoc.syntax.scopes import Scope
from sphinx_repodoc.syntax.spelling import Names, Spelling, assigned_names
from sphinx_repodoc.syntax.values import NodeValues
from sphinx_repodoc.syntax.walk import walk


class Reader:
    """Reads one file. Beside its *parts*, its *values* and the reader itself may visit nodes."""

    def __init__(
        self,
        grammar: Grammar,
        file: ParsedFile,
        draft: Draft,
        values: NodeValues,
        parts: Iterable[object] = (),
        find_names: Callable[[Draft], Names] = assigned_names,
    ) -> None:
        self.file = file
        self.draft = draft
        self.values = values
        self._grammar = grammar
        self.file_scope = Scope("file")
        self._parts = parts
        self._spelling = Spelling(draft, find_names, self.usual_name)

    def read(self) -> Outline:
        is_whole = not self.file.source.only_symbols
        shortcuts = () if is_whole else self.shortcuts()
        walk(self.file.root, self.file_scope, (self.values, *self._parts, self, *shortcuts))
        if is_whole:
            self.values.link_mentions()
        self.draft.catch_up()
        notes = self._notes() if is_whole else ()
        self.finish()
        return self.draft.outline(self.purpose(), notes, self.problem())

    # What a language overrides.

    def shortcuts(self) -> Iterable[object]:
        """Return parts that skip what can define nothing, for when only symbols are wanted."""
        return ()

    def finish(self) -> None:
        """Add what only the whole draft can tell."""

    def purpose(self) -> Purpose:
        return self.file.comments.purpose({symbol.first_line for symbol in self.draft.symbols})

    def problem(self) -> str:
        return PARTLY_PARSED if self.file.root.has_error else ""

    @staticmethod
    def usual_name(name: str) -> str:
        """Return the one of a qualified name's spellings by which rules know it."""
        return name

    # Rules.

    def _notes(self) -> tuple[Note, ...]:
        matches = sorted([*self._queried(), *self._called()], key=lambda pair: pair[1].byte_range)
        notes = {
            (line_of(node), rule.name): acknowledges(self._markers(node), rule)
            for rule, node in matches
            if rule.when is None or rule.when(self, node)
        }
        # Closures tie the parts into cycles, so the garbage collector would have to find these.
        self.values.calls.clear()
        return tuple(Note(rule, line, marked) for (line, rule), marked in sorted(notes.items()))

    def _queried(self) -> Iterator[tuple[Rule, Node]]:
        for name, nodes in self.file.captures.items():
            if name.startswith(NOTE_CAPTURE):
                rule = self._grammar.rules[int(name.removeprefix(NOTE_CAPTURE))]
                yield from ((rule, node) for node in nodes)

    def _called(self) -> Iterator[tuple[Rule, Node]]:
        by_call = self._grammar.rules_by_call
        for node, callee, scope in self.values.calls if by_call else ():
            for rule in by_call.get(self._spelling.of(self.values.expression(callee, scope)), ()):
                yield rule, node
            count = callee.named_child_count
            if count > 1 and (method := callee.named_child(count - 1)):
                for rule in by_call.get(f"*.{self.file.text(method)}", ()):
                    yield rule, node

    def _markers(self, node: Node) -> str:
        """A marker may be on any line of a call, but only on a definition's first."""
        first = line_of(node)
        last = first if node.child_by_field_name("body") else end_line_of(node)
        return self.file.comments.for_checkers(first, last)
