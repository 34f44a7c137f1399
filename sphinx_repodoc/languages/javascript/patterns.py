"""JavaScript's patterns, which take a value apart into names."""

from collections.abc import Iterator
from functools import partial

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.syntax import literal_text
from sphinx_repodoc.languages.javascript.values import JavaScriptValues
from sphinx_repodoc.model import NONE, Use
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import parts
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Later, Local, Scope
from sphinx_repodoc.syntax.walk import Steps, fields

Names = list[tuple[Node, Later | None]]

_MAX_PATTERN_DEPTH = 8


class Patterns:
    def __init__(self, file: ParsedFile, draft: Draft, values: JavaScriptValues) -> None:
        self._file = file
        self._draft = draft
        self._values = values

    def bind(self, pattern: Node | None, value: Later | None, scope: Scope) -> Steps:
        names: Names = []
        if pattern:
            yield from self.take_apart(pattern, value, scope, names)
        for name, part in names:
            scope.bind(self._file.text(name), Local(part))

    def assign(self, pattern: Node, value: Node | None, scope: Scope) -> Steps:
        """Note that the names in *pattern*, which exist already, get a new value."""
        names: Names = []
        yield from self.take_apart(pattern, None, scope, names)
        for name, _ in names:
            self._values.note_assignment(name, value if name == pattern else None, scope)
            yield name, scope

    def take_apart(
        self, pattern: Node, value: Later | None, scope: Scope, names: Names, imports: bool = False
    ) -> Steps:
        """Add the names that *pattern* binds to *names*, and yield the code inside it."""
        pending = [(pattern, value, 0)]
        while pending:
            node, value, depth = pending.pop()
            value = value if depth < _MAX_PATTERN_DEPTH else None
            field = node.child_by_field_name
            match node.type:
                case "identifier":
                    names.append((node, value))
                case "shorthand_property_identifier_pattern":
                    names.append((node, self._part(node, value, scope, imports)))
                case "pair_pattern" if (key := field("key")) and (inner := field("value")):
                    pending.append((inner, self._part(key, value, scope, imports), depth + 1))
                    yield key, scope
                case "assignment_pattern" | "object_assignment_pattern" if left := field("left"):
                    pending.append((left, value, depth))
                    yield from fields(node, scope, "right")
                case "object_pattern":
                    pending += [(child, value, depth) for child in reversed(parts(node))]
                case "array_pattern":
                    pending += [(*item, depth + 1) for item in self._items(node, value)][::-1]
                case "rest_pattern":
                    pending += [(child, None, depth) for child in reversed(parts(node))]
                case _:
                    yield node, scope

    def _items(self, pattern: Node, owner: Later | None) -> Iterator[tuple[Node, Later | None]]:
        def item(place: int) -> int:
            return self._values.item(owner(), str(place)) if owner else NONE

        # A place may be left empty, so they are counted by commas.
        place = 0
        for child in pattern.children:
            place += child.type == ","
            if child.is_named:
                yield child, partial(item, place)

    def _part(self, key: Node, owner: Later | None, scope: Scope, imports: bool) -> Later | None:
        if owner is None or key.type == "computed_property_name":
            return None
        name = literal_text(key) or self._file.text(key)

        def part() -> int:
            return self._values.member(owner(), name) if name else NONE

        use = Use.IMPORT if imports else Use.READ
        self._draft.later(lambda: self._draft.mention_span(key.byte_range, part(), scope, use))
        return part
