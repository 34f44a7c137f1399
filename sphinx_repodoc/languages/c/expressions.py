"""What the C family's calls, members, casts and operators stand for."""

import re

from tree_sitter import Node

from sphinx_repodoc.languages.c.exports import Exports
from sphinx_repodoc.languages.c.facts import INDEXED, POINTED_TO
from sphinx_repodoc.languages.c.names import NAMES, SIMPLE_NAMES, Names
from sphinx_repodoc.languages.c.notes import Notes
from sphinx_repodoc.languages.c.parsed import CFile
from sphinx_repodoc.languages.c.scopes import Block, Rest
from sphinx_repodoc.languages.c.types import Types
from sphinx_repodoc.model import NONE, Op, Use
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.values import MAX_EXPRESSION_DEPTH
from sphinx_repodoc.syntax.walk import Visits, fields, skip

_MAKES_POINTER = re.compile(r"make_(?:unique|shared|intrusive|optional)|\w+_pointer_cast")
_CASTS = frozenset({"static_cast", "dynamic_cast", "reinterpret_cast", "const_cast"})


class Expressions:
    """Each method returns a node's expression, and adds the parts that it skipped to *rest*."""

    def __init__(
        self, file: CFile, draft: Draft, names: Names, types: Types, exports: Exports, notes: Notes
    ) -> None:
        self._file = file
        self._draft = draft
        self._names = names
        self._types = types
        self._exports = exports
        self._notes = notes

    visit_string_literal = visit_char_literal = visit_sized_type_specifier = staticmethod(skip)

    visit_placeholder_type_specifier = visit_gnu_asm_expression = staticmethod(skip)

    def _visit(self, node: Node, scope: Block) -> Visits:
        rest: Rest = []
        self.value(node, scope, rest)
        return rest or None

    visit_call_expression = visit_field_expression = visit_qualified_identifier = _visit
    visit_template_function = visit_template_type = _visit

    def visit_offsetof_expression(self, node: Node, scope: Block) -> Visits:
        return fields(node, scope, "type")

    def visit_ERROR(self, node: Node, scope: Block) -> Visits:
        # A stray word might be a member, or a local that is being declared.
        return [(child, scope) for child in node.named_children if child.type not in SIMPLE_NAMES]

    def value(self, node: Node | None, scope: Block, rest: Rest, depth: int = 0) -> int:
        if node is None:
            return NONE
        kind = node.type
        if kind in NAMES:
            return self._names.link(node, scope, rest)
        if depth > MAX_EXPRESSION_DEPTH:
            rest.append((node, scope))
            return NONE
        if kind == "call_expression":
            return self._call(node, scope, rest, depth)
        if kind == "field_expression":
            return self._field(node, scope, rest, depth)
        if kind == "this":
            return self._types.pointer_to(self._draft.intern(Op.NAME, "this", NONE, scope.symbol))
        if kind == "parenthesized_expression" and node.named_child_count == 1:
            return self.value(node.named_child(0), scope, rest, depth + 1)
        if kind in ("pointer_expression", "subscript_expression"):
            inner = self.value(node.child_by_field_name("argument"), scope, rest, depth + 1)
            if kind == "subscript_expression":
                rest += fields(node, scope, "indices", "index")
                return self._draft.take_out(inner, INDEXED)
            is_address = self._file.code[node.start_byte] == ord("&")
            return (
                self._types.pointer_to(inner)
                if is_address
                else self._draft.take_out(inner, POINTED_TO)
            )
        if kind in ("cast_expression", "compound_literal_expression", "new_expression"):
            rest += fields(node, scope, "value", "arguments", "placement", "declarator")
            made = self._types.value(node.child_by_field_name("type"), scope, rest)
            return self._types.pointer_to(made) if kind == "new_expression" else made
        rest.append((node, scope))
        return NONE

    def _field(self, node: Node, scope: Block, rest: Rest, depth: int, count: int = NONE) -> int:
        holder = node.child_by_field_name("argument")
        owner = self.value(holder, scope, rest, depth + 1)
        field = node.child_by_field_name("field")
        if field and field.type != "field_identifier":
            names, arguments = self._names.split(field, scope, rest)
            rest += [(arguments, scope)] if arguments else []
            field = names[0] if len(names) == 1 else None
        if field is None or holder is None or field.type not in SIMPLE_NAMES:
            return NONE
        mark = self._file.code[holder.end_byte : field.start_byte]
        if b"*" in mark:
            return NONE
        owner = self._draft.take_out(owner, POINTED_TO) if b"->" in mark else owner
        value = self._draft.intern(Op.MEMBER, self._file.word(field), owner)
        if count != NONE:
            value = self._draft.intern(Op.OVERLOAD, "", value, count)
        self._draft.mention_member(
            field.byte_range, value, scope, Use.READ if count == NONE else Use.CALL
        )
        return value

    def _call(self, node: Node, scope: Block, rest: Rest, depth: int) -> int:
        callee, *others = node.named_children
        arguments = others[-1] if others else callee
        count = arguments.named_child_count
        kind, last, given = callee.type, None, None
        if kind == "field_expression":
            value = self._field(callee, scope, rest, depth, count)
            last = callee.child_by_field_name("field")
        elif kind in NAMES:
            names, given = (
                ([callee], None) if kind == "identifier" else self._names.split(callee, scope, rest)
            )
            last = names[-1]
            value = (
                NONE
                if last and self._file.word(last) in _CASTS
                else self._names.link_path(names, scope, None, count)
            )
        else:
            value = self.value(callee, scope, rest, depth + 1)
        name = self._file.word(last) if last else ""
        self._exports.see_call(node, callee, name, scope)
        self._notes.see_call(node, callee, name, scope)
        rest += [(other, scope) for other in others]
        if given:
            first = self._types.first_argument(given, scope, rest)
            if name in _CASTS:
                return first
            if _MAKES_POINTER.fullmatch(name):
                return self._types.pointer_to(first)
        return self._draft.intern(Op.CALL, "", value)
