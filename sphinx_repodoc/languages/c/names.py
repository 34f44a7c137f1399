"""The C family's names and paths, linked as they are met."""

from collections.abc import Sequence
from typing import NamedTuple

from tree_sitter import Node

from sphinx_repodoc.languages.c.facts import Arguments
from sphinx_repodoc.languages.c.parsed import CFile
from sphinx_repodoc.languages.c.scopes import Block, Rest
from sphinx_repodoc.model import NONE, Detail, Op, Space, Use
from sphinx_repodoc.syntax.draft import Draft

SIMPLE_NAMES = frozenset(
    {"identifier", "type_identifier", "namespace_identifier", "field_identifier"}
)

TEMPLATES = frozenset({"template_type", "template_function", "template_method"})

NAMES = SIMPLE_NAMES | TEMPLATES | {"qualified_identifier", "nested_namespace_specifier"}


class Call(NamedTuple):
    count_given: int
    arguments: Arguments | None
    values: int  # the list of those arguments whose types are declared elsewhere

    def applied(self, draft: Draft, callee: int) -> tuple[int, int]:
        """Return the overloads that fit, as the text shows and as all declarations do."""
        fitting = draft.intern(Op.OVERLOAD, "", callee, self.count_given, self.arguments)
        if self.values == NONE:
            return fitting, fitting
        return fitting, draft.intern(Op.CHOSEN, "", fitting, self.values)


class Names:
    """A method with a *rest* adds to it the parts of a node that it passed over."""

    def __init__(self, file: CFile, draft: Draft) -> None:
        self._file = file
        self._draft = draft

    def visit_identifier(self, node: Node, scope: Block) -> None:
        start, end = node.byte_range
        name = self._file.code[start:end].decode(errors="replace")
        local = scope.names.get(name)
        if local is None:
            if name:
                value = self._draft.intern(Op.NAME, name, NONE, scope.symbol)
                self._draft.mention_span((start, end), value, scope, Use.READ)
        elif local.is_alias:
            self._draft.mention_span((start, end), local.value, scope, Use.READ)

    visit_type_identifier = visit_identifier

    def link(self, node: Node, scope: Block, rest: Rest, space: Detail = None) -> int:
        if node.type in SIMPLE_NAMES:
            return self.link_path([node], scope, space)
        names, arguments = self.split(node, scope, rest)
        if arguments:
            rest.append((arguments, scope))
        return self.link_path(names, scope, space)

    def link_path(
        self,
        names: Sequence[Node | None],
        scope: Block,
        space: Detail = None,
        call: Call | None = None,
    ) -> int:
        """Link each name of a path. *call* is given if the last is called."""
        value, last = NONE, len(names) - 1
        for place, part in enumerate(names):
            if part is None:
                value = NONE if place else self._draft.intern(Op.ROOT)
                continue
            if part.type not in SIMPLE_NAMES:
                value = NONE  # `decltype(a)::b`
                continue
            name, is_linked = self._file.word(part), True
            if place:
                value = self._draft.intern(Op.MEMBER, name, value)
            elif local := scope.names.get(name):
                value, is_linked = local.value, local.is_alias
            else:
                only = Space.TYPE if last else space
                value = self._draft.intern(Op.NAME, name, NONE, scope.symbol, only)
            is_called = place == last and call is not None
            value, meant = (
                call.applied(self._draft, value) if is_called and call else (value, value)
            )
            if is_linked:
                link = self._draft.mention_member if place else self._draft.mention_span
                link(part.byte_range, meant, scope, Use.CALL if is_called else Use.READ)
        return value

    def split(self, node: Node, scope: Block, rest: Rest) -> tuple[list[Node | None], Node | None]:
        """Split `a::b<T>::c<U>` into its names and its last template arguments.

        A leading None stands for the global namespace.
        """
        names: list[Node | None] = []
        pending: list[Node | None] = [node]
        arguments = None
        while pending:
            part = pending.pop()
            kind = part.type if part else ""
            if part and kind == "qualified_identifier":
                pending += (part.child_by_field_name("name"), part.child_by_field_name("scope"))
            elif part and kind in ("nested_namespace_specifier", "dependent_name"):
                pending += reversed(part.named_children)
            else:
                if arguments:
                    rest.append((arguments, scope))
                arguments = None
                if part and kind in TEMPLATES:
                    arguments = part.child_by_field_name("arguments")
                    part = part.child_by_field_name("name")
                names.append(part)
        return names, arguments
