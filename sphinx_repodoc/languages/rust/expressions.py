"""What Rust's expressions stand for, and where the names of its patterns are visible."""

from collections.abc import Callable
from functools import partial

from tree_sitter import Node

from sphinx_repodoc.languages.rust.facts import Field
from sphinx_repodoc.languages.rust.paths import RustPaths
from sphinx_repodoc.model import NONE, Container, Op, Space, Use
from sphinx_repodoc.syntax.reader import Steps, Visits
from sphinx_repodoc.syntax.scopes import Later, Local, Scope
from sphinx_repodoc.syntax.typed import TypedReader, parts

_WRAPPERS = {"Some": Container.OPTION, "Ok": Container.OPTION} | {
    f"{p}::new": Container.POINTER for p in ("Box", "Rc", "Arc")
}
_SAME_VALUE = ("ref_pattern", "mut_pattern", "reference_pattern", "or_pattern", "captured_pattern")
_MAX_PATTERN_DEPTH = 8

_ITERATED = (Container.SEQUENCE,)
_INDEXED = (Container.SEQUENCE, Container.MAP)
_OPTIONAL = (Container.OPTION,)

Step = Callable[[int], int]
"""Leads from the expression for a value to that for one of its parts."""

Matched = tuple[Later, tuple[Step, ...]] | None
"""What a part of a pattern matches: a value, and the steps that lead from it to that part."""


class RustExpressions(RustPaths):
    visit_block = visit_while_expression = TypedReader.block
    visit_attribute_item = visit_inner_attribute_item = TypedReader.skip
    visit_lifetime = visit_label = visit_visibility_modifier = TypedReader.skip
    visit_line_comment = visit_block_comment = visit_string_literal = TypedReader.skip

    def visit_identifier(self, node: Node, scope: Scope) -> None:
        if node.id in self._callees and self.is_macro(node):
            self.expression(node, scope)
        else:
            self.mention(node, node, scope)

    def visit_field_expression(self, node: Node, scope: Scope) -> Visits:
        if name := node.child_by_field_name("field"):
            self.mention(name, node, scope)
        return self.fields(node, scope, "value")

    def visit_call_expression(self, node: Node, scope: Scope) -> Steps:
        callee = node.child_by_field_name("function")
        if callee is None:
            return
        generic = (
            callee.child_by_field_name("function") if callee.type == "generic_function" else None
        )
        self.call(node, generic or callee, scope)
        yield callee, scope
        is_macro = self.is_macro(callee)
        if is_macro:
            self.colour(callee, "fm")
        for argument in parts(node.child_by_field_name("arguments")):
            # In `format!("{a}", a = b)` the left side names nothing.
            if is_macro and argument.type == "assignment_expression":
                yield from self.fields(argument, scope, "right")
            else:
                yield argument, scope

    def visit_macro_invocation(self, node: Node, scope: Scope) -> None:
        if name := node.child_by_field_name("macro"):
            self.path(name, scope, Space.MACRO, Use.CALL)
            self.colour(name, "fm")

    def visit_struct_expression(self, node: Node, scope: Scope) -> Steps:
        kind = node.child_by_field_name("name")
        yield from self.fields(node, scope, "name")
        for item in parts(node.child_by_field_name("body")):
            name = item.child_by_field_name("field")
            if kind and name:
                self._mention_field(kind, name, scope)
                yield from self.fields(item, scope, "value")
            else:
                yield item, scope

    def _mention_field(self, kind: Node, name: Node, scope: Scope) -> None:
        value = self._field(self.last_name(kind), self.text(name), self.expression(kind, scope))
        self.mention_span(name.byte_range, value, scope, Use.READ)

    def _field(self, variant: str, name: str, owner: int) -> int:
        return self.intern(Op.MEMBER, name, owner, detail=Field(variant))

    # Locals.

    def visit_let_declaration(self, node: Node, scope: Scope) -> Steps:
        value = self.typed(node.child_by_field_name("type"), scope)
        value = value or self.valued(node.child_by_field_name("value"), scope)
        yield from self.fields(node, scope, "type", "value", "alternative")
        yield from self.bind(node.child_by_field_name("pattern"), value, node.end_byte, scope)

    visit_let_condition = visit_let_declaration

    def visit_if_expression(self, node: Node, scope: Scope) -> Steps:
        yield from self.fields(node, Scope("block", scope), "condition", "consequence")
        yield from self.fields(node, scope, "alternative")

    def visit_for_expression(self, node: Node, scope: Scope) -> Steps:
        inner = Scope("block", scope)
        items = partial(self.part_value, node, "value", scope)
        yield from self.fields(node, scope, "value")
        yield from self.bind(
            node.child_by_field_name("pattern"),
            lambda: self.take_out(items(), _ITERATED),
            0,
            inner,
        )
        yield from self.fields(node, inner, "body")

    def visit_match_expression(self, node: Node, scope: Scope) -> Steps:
        value = self.valued(node.child_by_field_name("value"), scope)
        yield from self.fields(node, scope, "value")
        for arm in parts(node.child_by_field_name("body")):
            inner = Scope("block", scope)
            if pattern := arm.child_by_field_name("pattern"):
                yield from self.bind(pattern.child(0), value, 0, inner)
                yield from self.fields(pattern, inner, "condition")
                yield from self.fields(arm, inner, "value")
            else:
                yield arm, scope

    def visit_closure_expression(self, node: Node, scope: Scope) -> Steps:
        inner = Scope("block", scope)
        yield from self.parameters(node, inner)
        yield from self.fields(node, inner, "return_type", "body")

    def parameters(self, node: Node, scope: Scope) -> Steps:
        for item in parts(node.child_by_field_name("parameters")):
            if item.type == "parameter":
                value = self.typed(item.child_by_field_name("type"), scope)
                yield from self.fields(item, scope, "type")
                yield from self.bind(item.child_by_field_name("pattern"), value, 0, scope)
            elif node.type == "closure_expression":
                yield from self.bind(item, None, 0, scope)

    def visit_parameter(self, node: Node, scope: Scope) -> Visits:
        return self.fields(node, scope, "type")

    def bind(self, pattern: Node | None, value: Later | None, start: int, scope: Scope) -> Steps:
        """Bind a pattern's names from the byte *start* on, and visit the paths in it."""
        whole: Matched = (value, ()) if value else None
        pending = [(pattern, whole)] if pattern else []
        while pending:
            node, matched = pending.pop()
            if node.type in ("identifier", "shorthand_field_identifier"):
                # By convention, a capital marks a constant or a variant, not a new name.
                if self.text(node)[:1].isupper():
                    yield node, scope
                else:
                    later = partial(self._matched_value, *matched) if matched else None
                    scope.bind(self.text(node), Local(later, start))
            elif node.type in ("tuple_struct_pattern", "struct_pattern"):
                yield from self.fields(node, scope, "type")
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
        name = self.last_name(kind)
        if name in ("Some", "Ok"):
            is_shallow = matched and len(matched[1]) < _MAX_PATTERN_DEPTH
            step: Step = partial(self.take_out, containers=_OPTIONAL)
            held = (matched[0], (*matched[1], step)) if matched and is_shallow else None
            return [(item, held) for item in items]
        owner = partial(self.expression, kind, scope)
        if node.type == "tuple_struct_pattern":
            # `_` is no named node, so places are counted by commas.
            found: list[tuple[Node, Matched]] = []
            place, is_counted = 0, True
            for item in node.children[1:]:
                place += item.type == ","
                is_counted = is_counted and item.type != "remaining_field_pattern"
                if item.is_named:
                    step = partial(self._field, name, str(place))
                    found.append((item, (owner, (step,)) if is_counted else None))
            return found
        found = []
        for item in items:
            if field := item.child_by_field_name("name"):
                self._mention_field(kind, field, scope)
                inner = item.child_by_field_name("pattern") or field
                found.append((inner, (owner, (partial(self._field, name, self.text(field)),))))
        return found

    def _matched_value(self, whole: Later, steps: tuple[Step, ...]) -> int:
        value = whole()
        for step in steps:
            value = step(value)
        return value

    # Values.

    def value_of(self, node: Node, scope: Scope) -> int:
        match node.type:
            case "identifier" if self.text(node) == "Self":
                return self.path(node, scope, None, Use.READ)
            case "identifier" | "self" if not (node.id in self._callees and self.is_macro(node)):
                return self.name_value(node, scope)
            case "field_expression":
                name = self.part_text(node, "field").removeprefix("r#")
                owner = self.part_value(node, "value", scope)
                is_method = node.id in self._callees
                return self.intern(Op.MEMBER, name, owner, detail=None if is_method else Field())
            case "call_expression":
                return self._call_value(node, scope)
            case "generic_function":
                return self.part_value(node, "function", scope)
            case "struct_expression":
                return self.intern(Op.CALL, base=self.part_value(node, "name", scope))
            case "reference_expression":
                return self.part_value(node, "value", scope)
            case "type_cast_expression":
                return self.instance(node.child_by_field_name("type"), scope)
            case "unary_expression" if not self.data.startswith(b"*", node.start_byte):
                return NONE
            case "parenthesized_expression" | "await_expression" | "unary_expression":
                return self._first_part(node, scope)
            case "try_expression":
                return self.take_out(self._first_part(node, scope), _OPTIONAL)
            case "index_expression" if parts(node)[-1].type == "range_expression":
                return self._first_part(node, scope)
            case "index_expression":
                return self.take_out(self._first_part(node, scope), _INDEXED)
        return self.path_value(node, scope)

    def free_name(self, name: str, scope: Scope) -> int:
        return NONE if name == "self" else super().free_name(name.removeprefix("r#"), scope)

    def _first_part(self, node: Node, scope: Scope) -> int:
        return self.expression(next(iter(parts(node)), None), scope)

    def _call_value(self, node: Node, scope: Scope) -> int:
        callee, arguments = (node.child_by_field_name(name) for name in ("function", "arguments"))
        if callee is None or self.is_macro(callee):
            return NONE
        is_short = callee.end_byte - callee.start_byte < 10
        if arguments and is_short and (container := _WRAPPERS.get(self.text(callee))):
            return self.put_in(self._first_part(arguments, scope), container)
        return self.intern(Op.CALL, base=self.expression(callee, scope))
