"""Where Rust's code uses a name: in paths, calls, macro calls and literals."""

import re
from functools import partial

from tree_sitter import Node

from sphinx_repodoc.languages.rust.syntax import is_macro, segments
from sphinx_repodoc.languages.rust.values import RustValues
from sphinx_repodoc.model import Space, Use
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import parts
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Scope
from sphinx_repodoc.syntax.walk import Steps, Visits, fields, skip

_FORMATTING = re.compile(
    r"(?:\w+::)*(?:e?print(?:ln)?|write(?:ln)?|format(?:_args)?|panic|unreachable|todo"
    r"|unimplemented|trace|debug|info|warn|error|anyhow|bail)"
)
_CAPTURE = re.compile(rb"\{\{|\{([A-Z][A-Z0-9_]*)(?=[:}])")


class Mentions:
    def __init__(self, file: ParsedFile, draft: Draft, values: RustValues) -> None:
        self._file = file
        self._draft = draft
        self._values = values

    visit_attribute_item = visit_inner_attribute_item = staticmethod(skip)

    visit_lifetime = visit_label = visit_visibility_modifier = staticmethod(skip)

    visit_line_comment = visit_block_comment = visit_string_literal = staticmethod(skip)

    def visit_identifier(self, node: Node, scope: Scope) -> None:
        if self._values.is_called(node) and is_macro(self._file, node):
            self._values.expression(node, scope)
        else:
            self._values.mention(node, node, scope)

    def visit_scoped_identifier(self, node: Node, scope: Scope) -> Visits:
        self._values.expression(node, scope)
        return [(part, scope) for part in segments(node)[1]]

    visit_scoped_type_identifier = visit_type_identifier = visit_scoped_identifier

    def visit_type_binding(self, node: Node, scope: Scope) -> Visits:
        return fields(node, scope, "type")

    def visit_field_expression(self, node: Node, scope: Scope) -> Visits:
        return self._values.mention_member(node, "value", "field", scope)

    def visit_call_expression(self, node: Node, scope: Scope) -> Steps:
        callee = node.child_by_field_name("function")
        if callee is None:
            return
        generic = (
            callee.child_by_field_name("function") if callee.type == "generic_function" else None
        )
        self._values.call(node, generic or callee, scope)
        yield callee, scope
        in_macro = is_macro(self._file, callee)
        if in_macro:
            self._draft.colour(callee, "fm")
        arguments = parts(node.child_by_field_name("arguments"))
        if in_macro and _FORMATTING.fullmatch(self._file.text(callee)):
            self._mention_captures(arguments, scope)
        for place, argument in enumerate(arguments):
            if argument.type == "closure_expression":
                taken = partial(self._taken, generic or callee, place, scope)
                self._values.expected[argument.id] = taken
            # In `format!("{a}", a = b)` the left side names nothing.
            if in_macro and argument.type == "assignment_expression":
                yield from fields(argument, scope, "right")
            else:
                yield argument, scope

    def _taken(self, callee: Node, place: int, scope: Scope) -> int:
        return self._draft.parameter(self._values.expression(callee, scope), place)

    def _mention_captures(self, arguments: list[Node], scope: Scope) -> None:
        """Link the constants in `"{WIDE}"`, unless an argument or a local has the name."""
        template = next((one for one in arguments if one.type.endswith("string_literal")), None)
        named = {self._file.part_text(one, "left") for one in arguments}
        for found in _CAPTURE.finditer(self._file.data, *template.byte_range) if template else ():
            name = (found[1] or b"").decode()
            if name and name not in named and not scope.find(name, found.start()):
                value = self._values.free_name(name, scope)
                self._draft.mention_span(found.span(1), value, scope, Use.READ)

    def visit_macro_invocation(self, node: Node, scope: Scope) -> None:
        if name := node.child_by_field_name("macro"):
            self._values.path(name, scope, Space.MACRO, Use.CALL)
            self._draft.colour(name, "fm")

    def visit_struct_expression(self, node: Node, scope: Scope) -> Steps:
        kind = node.child_by_field_name("name")
        yield from fields(node, scope, "name")
        for item in parts(node.child_by_field_name("body")):
            name = item.child_by_field_name("field")
            if kind and name:
                self._values.mention_field(kind, name, scope)
                yield from fields(item, scope, "value")
            else:
                yield item, scope
