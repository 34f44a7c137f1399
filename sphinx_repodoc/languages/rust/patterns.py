"""The names that Rust's patterns and parameters bind, and where they are visible."""

from collections.abc import Callable
from functools import partial

from tree_sitter import Node

from sphinx_repodoc.languages.rust.syntax import last_name, main_bound
from sphinx_repodoc.languages.rust.values import OPTIONAL, RustValues
from sphinx_repodoc.model import NONE, Container, Space
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import parts
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Later, Local, Scope
from sphinx_repodoc.syntax.walk import Steps, Visits, block, children, fields

_SAME_VALUE = ("ref_pattern", "mut_pattern", "reference_pattern", "or_pattern", "captured_pattern")
_MAX_PATTERN_DEPTH = 8
_ITERATED = (Container.SEQUENCE,)

Step = Callable[[int], int]
"""Leads from the expression for a value to that for one of its parts."""

Matched = tuple[Later, tuple[Step, ...]] | None
"""What a part of a pattern matches: a value, and the steps that lead from it to that part."""


class Patterns:
    def __init__(self, file: ParsedFile, draft: Draft, values: RustValues) -> None:
        self._file = file
        self._draft = draft
        self._values = values

    visit_while_expression = staticmethod(block)

    def visit_block(self, node: Node, scope: Scope) -> Steps:
        self._values.macros.enter(node)
        yield from children(node, Scope("block", scope))
        self._values.macros.leave()

    def visit_let_declaration(self, node: Node, scope: Scope) -> Steps:
        value = self._values.typed(node.child_by_field_name("type"), scope)
        value = value or self._values.valued(node.child_by_field_name("value"), scope)
        yield from fields(node, scope, "type", "value", "alternative")
        yield from self._bind(node.child_by_field_name("pattern"), value, node.end_byte, scope)

    visit_let_condition = visit_let_declaration

    def visit_if_expression(self, node: Node, scope: Scope) -> Steps:
        yield from fields(node, Scope("block", scope), "condition", "consequence")
        yield from fields(node, scope, "alternative")

    def visit_for_expression(self, node: Node, scope: Scope) -> Steps:
        inner = Scope("block", scope)
        items = partial(self._values.part_value, node, "value", scope)
        yield from fields(node, scope, "value")
        yield from self._bind(
            node.child_by_field_name("pattern"),
            lambda: self._draft.take_out(items(), _ITERATED),
            0,
            inner,
        )
        yield from fields(node, inner, "body")

    def visit_match_expression(self, node: Node, scope: Scope) -> Steps:
        value = self._values.valued(node.child_by_field_name("value"), scope)
        yield from fields(node, scope, "value")
        for arm in parts(node.child_by_field_name("body")):
            inner = Scope("block", scope)
            if pattern := arm.child_by_field_name("pattern"):
                yield from self._bind(pattern.child(0), value, 0, inner)
                yield from fields(pattern, inner, "condition")
                yield from fields(arm, inner, "value")
            else:
                yield arm, scope

    def visit_closure_expression(self, node: Node, scope: Scope) -> Steps:
        inner = Scope("block", scope)
        yield from self.parameters(node, inner)
        yield from fields(node, inner, "return_type", "body")

    # Parameters.

    def parameters(self, node: Node, scope: Scope) -> Steps:
        kind, listed = self._values.expected.get(node.id), node.child_by_field_name("parameters")

        def passed(place: int) -> int:
            return self._draft.parameter(kind(), place) if kind else NONE

        # `_` is no named node, so places are counted by commas.
        place = 0
        for item in listed.children if listed else ():
            place += item.type == ","
            if item.type == "parameter":
                value = self._values.typed(item.child_by_field_name("type"), scope)
                yield from fields(item, scope, "type")
                yield from self._bind(item.child_by_field_name("pattern"), value, 0, scope)
            elif node.type == "closure_expression" and item.is_named:
                yield from self._bind(item, partial(passed, place), 0, scope)

    def visit_parameter(self, node: Node, scope: Scope) -> Visits:
        return fields(node, scope, "type")

    def type_parameters(self, node: Node, scope: Scope) -> Steps:
        """Bind a definition's type parameters, each as the type of its first real bound."""
        where = next((part for part in node.children if part.type == "where_clause"), None)
        later = {
            self._file.part_text(p, "left"): p.child_by_field_name("bounds") for p in parts(where)
        }
        items = parts(node.child_by_field_name("type_parameters"))
        for item in items:
            name = self._file.part_text(item, "name")
            bounds = parts(item.child_by_field_name("bounds")) + parts(later.get(name))
            bound = main_bound(self._file, bounds)
            is_function = bound and bound.type == "function_type"
            value = (self._values.typed if is_function else self._values.valued)(bound, scope)
            scope.bind((Space.TYPE, name), Local(value))
            if item.type == "const_parameter":
                scope.bind(name, Local())
        for item in items:
            yield from fields(item, scope, "bounds", "default_type", "type")
        if where:
            yield where, scope

    # Patterns.

    def _bind(self, pattern: Node | None, value: Later | None, start: int, scope: Scope) -> Steps:
        """Bind a pattern's names from the byte *start* on, and visit the paths in it."""
        whole: Matched = (value, ()) if value else None
        pending = [(pattern, whole)] if pattern else []
        while pending:
            node, matched = pending.pop()
            if node.type in ("identifier", "shorthand_field_identifier"):
                # By convention, a capital marks a constant or a variant, not a new name.
                if self._file.text(node)[:1].isupper():
                    yield node, scope
                else:
                    later = partial(self._matched_value, *matched) if matched else None
                    scope.bind(self._file.text(node), Local(later, start))
            elif node.type in ("tuple_struct_pattern", "struct_pattern"):
                yield from fields(node, scope, "type")
                pending += self._inner_patterns(node, matched, scope)
            elif node.type.endswith("_pattern"):
                same = matched if node.type in _SAME_VALUE else None
                pending += [(part, same) for part in parts(node)]
            elif node.type == "scoped_identifier":
                yield node, scope

    def _inner_patterns(
        self, node: Node, matched: Matched, scope: Scope
    ) -> list[tuple[Node, Matched]]:
        kind, *items = parts(node) or [node]
        name = last_name(self._file, kind)
        if name in ("Some", "Ok"):
            is_shallow = matched and len(matched[1]) < _MAX_PATTERN_DEPTH
            step: Step = partial(self._draft.take_out, containers=OPTIONAL)
            held = (matched[0], (*matched[1], step)) if matched and is_shallow else None
            return [(item, held) for item in items]
        owner = partial(self._values.expression, kind, scope)
        if node.type == "tuple_struct_pattern":
            # `_` is no named node, so places are counted by commas.
            found: list[tuple[Node, Matched]] = []
            place, is_counted = 0, True
            for item in node.children[1:]:
                place += item.type == ","
                is_counted = is_counted and item.type != "remaining_field_pattern"
                if item.is_named:
                    step = partial(self._values.field, name, str(place))
                    found.append((item, (owner, (step,)) if is_counted else None))
            return found
        found = []
        for item in items:
            if field := item.child_by_field_name("name"):
                self._values.mention_field(kind, field, scope)
                inner = item.child_by_field_name("pattern") or field
                found.append(
                    (inner, (owner, (partial(self._values.field, name, self._file.text(field)),)))
                )
        return found

    def _matched_value(self, whole: Later, steps: tuple[Step, ...]) -> int:
        value = whole()
        for step in steps:
            value = step(value)
        return value
