"""What the readers of statically typed languages share: block scopes and declared types."""

from collections.abc import Iterable

from tree_sitter import Node

from sphinx_repodoc.model import NONE, Container, Op
from sphinx_repodoc.syntax import prose
from sphinx_repodoc.syntax.comments import Block, Purpose
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.grammar import Grammar
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.reader import Reader
from sphinx_repodoc.syntax.scopes import Later, Local, Scope
from sphinx_repodoc.syntax.spelling import declared_names
from sphinx_repodoc.syntax.values import MAX_EXPRESSION_DEPTH, NodeValues


class TypedValues(NodeValues):
    """The expression of a type node is the type, and `instance` gives a value of that type."""

    def __init__(self, file: ParsedFile, draft: Draft) -> None:
        super().__init__(file, draft)
        self._instances: dict[int, int] = {}  # by the id of a node

    def instance_of(self, node: Node, scope: Scope) -> int:
        """Return the expression for a value of the type *node*. Reach parts through `instance`."""
        raise NotImplementedError

    def instance(self, node: Node | None, scope: Scope) -> int:
        if node is None or self._depth > MAX_EXPRESSION_DEPTH:
            return NONE
        if node.id not in self._instances:
            self._depth += 1
            self._instances[node.id] = self.instance_of(node, scope)
            self._depth -= 1
        return self._instances[node.id]

    def typed(self, node: Node | None, scope: Scope) -> Later | None:
        return (lambda: self.instance(node, scope)) if node else None

    def generic(self, kind: int, container: Container, element: int) -> int:
        """Return a value of the type *kind*, which has the name of a standard *container*."""
        named = self._draft.intern(Op.INSTANCE, base=kind)
        return named if NONE in (named, element) else self._draft.put_in(element, container, named)

    def find_locals(self, name: str, node: Node, scope: Scope) -> list[Local]:
        return scope.latest(name, node.start_byte)[1]

    def name(self, node: Node, scope: Scope) -> None:
        """Visit a bare name."""
        self.mention(node, node, scope)


class TypedReader(Reader):
    """Reads a language that declares its names, and documents a file apart from its licence."""

    def __init__(
        self,
        grammar: Grammar,
        file: ParsedFile,
        draft: Draft,
        values: TypedValues,
        parts: Iterable[object] = (),
    ) -> None:
        super().__init__(grammar, file, draft, values, parts, declared_names)

    def purpose(self) -> Purpose:
        """A comment that holds a licence is all licence."""
        found, comments = super().purpose(), self.file.comments
        block = next((b for b in comments.blocks if b.first_line == found.line), None)
        return Purpose() if block and prose.is_licence(comments.text(block)) else found

    def block_above(self, line: int) -> Block | None:
        """Return the last comment that ends before *line*."""
        return next((b for b in reversed(self.file.comments.blocks) if b.last_line < line), None)

    @staticmethod
    def stated(text: str, line: int) -> Purpose | None:
        """Return the purpose that a documentation comment states, if it does."""
        summary, description = prose.purpose(text)
        return Purpose(summary, description, line) if summary else None
