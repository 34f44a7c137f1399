"""What Cython's types add to the values of Python's names."""

from collections.abc import Iterable, Mapping

from tree_sitter import Node

from sphinx_repodoc.languages.cython.declarators import Dotted, Type
from sphinx_repodoc.languages.python.values import PythonValues, placeholder
from sphinx_repodoc.model import NONE, Container, Op, Use
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Later, Local, Scope
from sphinx_repodoc.syntax.walk import Visits, children


class CythonValues(PythonValues):
    def __init__(self, file: ParsedFile, draft: Draft, casts: Mapping[int, Type | None]) -> None:
        super().__init__(file, draft)
        self._casts = casts
        self._typed: dict[tuple[Scope, str], Local] = {}
        # The types inside a C++ class. A template's parameter is NONE.
        self.inner_types: dict[tuple[Scope, str], int] = {}

    def declare_local(self, name: str, kind: Type, scope: Scope, value: Later | None) -> None:
        """A local keeps its declared type whatever is assigned to it."""
        if kind.name:
            self._typed[scope, name] = Local(lambda: self.instance_of(kind, scope))
        if name not in scope.locals:
            scope.bind(name, Local(value or placeholder))

    def find_locals(self, name: str, node: Node, scope: Scope) -> list[Local]:
        holder = scope.holder(name)
        typed = self._typed.get((holder, name)) if holder else None
        return [typed] if typed else super().find_locals(name, node, scope)

    def named(self, name: Dotted, scope: Scope) -> int:
        """Return the expression for a type's name."""
        if not name:
            return NONE
        around: Scope | None = scope
        while around and (around, name[0].text) not in self.inner_types:
            around = around.parent
        first = name[0].text
        value = self.inner_types[around, first] if around else self.free_name(first, scope)
        for part in name[1:]:
            value = self._draft.intern(Op.MEMBER, part.text, value)
        return value

    def instance_of(self, kind: Type, scope: Scope) -> int:
        """A pointer has the members of what it points to."""
        return self._draft.intern(Op.INSTANCE, base=self.named(kind.name, scope))

    def mention_names(self, names: Iterable[Dotted], scope: Scope) -> None:
        """Link names that the parser did not see."""

        def link() -> None:
            for name in names:
                holder = scope.holder(name[0].text)
                if holder is None or holder.kind == "type":
                    for count, part in enumerate(name, 1):
                        value = self.named(name[:count], scope)
                        self._draft.mention_span((part.start, part.end), value, scope, Use.READ)

        self._draft.later(link)

    def visit_unary_operator(self, node: Node, scope: Scope) -> Visits:
        if cast := self._casts.get(node.start_byte):
            self.mention_names(cast.mentioned, scope)
        return children(node, scope)

    def value_of(self, node: Node, scope: Scope) -> int:
        if node.type == "unary_operator" and node.start_byte in self._casts:
            cast = self._casts[node.start_byte]
            return (
                self.instance_of(cast, scope) if cast else self.part_value(node, "argument", scope)
            )
        if node.type == "subscript":
            pointer = self.part_value(node, "value", scope)
            return self._draft.take_out(pointer, (Container.POINTER,))
        return super().value_of(node, scope)
