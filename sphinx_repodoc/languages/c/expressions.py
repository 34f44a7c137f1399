"""What the C family's calls, members, casts and operators stand for."""

import re

from tree_sitter import Node

from sphinx_repodoc.languages.c.exports import Exports
from sphinx_repodoc.languages.c.facts import (
    INDEXED,
    NUMBER,
    POINTED_TO,
    TEMPORARY,
    Arguments,
    Operand,
)
from sphinx_repodoc.languages.c.names import NAMES, SIMPLE_NAMES, Call, Names
from sphinx_repodoc.languages.c.notes import Notes
from sphinx_repodoc.languages.c.parsed import CFile
from sphinx_repodoc.languages.c.scopes import Block, Rest
from sphinx_repodoc.languages.c.types import Types, spelling
from sphinx_repodoc.model import NONE, Op, Use
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.values import MAX_EXPRESSION_DEPTH
from sphinx_repodoc.syntax.walk import Visits, fields, skip

_MAKES_POINTER = re.compile(
    r"make_(?:unique|shared|intrusive|optional)|\w+_pointer_cast|(?:unique|shared)_ptr"
)
_PLAIN_LITERAL = re.compile(
    rb"""(")|(')|([1-9]\d{0,8}\Z)|(-?\d*\.\d*\Z)|(-?\d*\.\d*f\Z)|(-?\d[\da-fA-FxuUlL.]*\Z)"""
)
_LITERAL_TYPES = {1: "char*", 2: "char", 3: "int", 4: "double", 5: "float", 6: NUMBER, None: ""}
_DECLARED_ELSEWHERE = frozenset(
    {"identifier", "qualified_identifier", "field_expression", "call_expression"}
    | {"subscript_expression", "pointer_expression"}
)
_PLAIN_TYPE = re.compile(rb"([\w: *]+&?)")
_CAST = re.compile(rb"(?:static|dynamic|reinterpret|const)_cast\s*<([\w: *]+&?)>")
_EXPLICIT = re.compile(rb"<([\w: *]+)>\Z")
_ARITHMETIC = frozenset("+-*/")
_MAX_OPERATORS = 8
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

    def _field(
        self, node: Node, scope: Block, rest: Rest, depth: int, call: Call | None = None
    ) -> int:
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
        value, meant = call.applied(self._draft, value) if call else (value, value)
        self._draft.mention_member(field.byte_range, meant, scope, Use.CALL if call else Use.READ)
        return value

    def _call(self, node: Node, scope: Block, rest: Rest, depth: int) -> int:
        callee, *others = node.named_children
        arguments = others[-1] if others else callee
        call = self._describe(callee, arguments, scope, rest, depth)
        kind, last, given, first = callee.type, None, None, NONE
        if kind == "field_expression":
            value = self._field(callee, scope, rest, depth, call)
            last = callee.child_by_field_name("field")
        elif kind in NAMES:
            names, given = (
                ([callee], None) if kind == "identifier" else self._names.split(callee, scope, rest)
            )
            last = names[-1]
            value = (
                NONE
                if last and self._file.word(last) in _CASTS
                else self._names.link_path(names, scope, None, call)
            )
        else:
            value = self.value(callee, scope, rest, depth + 1)
        name = self._file.word(last) if last else ""
        self._exports.see_call(node, callee, value, name, scope)
        self._notes.see_call(node, callee, name, scope)
        if given:
            first = self._types.argument(given, 0, scope, rest)
            if name in _CASTS:
                return first
            if _MAKES_POINTER.fullmatch(name):
                return self._types.pointer_to(first)
        result = self._draft.intern(Op.CALL, "", value)
        return result if first == NONE else self._draft.intern(Op.GENERIC, "", result, first)

    def _describe(
        self, callee: Node, arguments: Node, scope: Block, rest: Rest, depth: int
    ) -> Call:
        """Say what the arguments show of their types."""
        if self._file.blanked.is_c or arguments.type != "argument_list":
            rest += [(arguments, scope)] if arguments is not callee else []
            return Call(arguments.named_child_count, None, NONE)
        each = [self._argument(one, scope, rest, depth) for one in arguments.named_children]
        types, values = [one[0] for one in each], [NONE if one[0] else one[1] for one in each]
        on_const = self._is_on_const(callee, scope)
        explicit = self._explicit(callee, scope)
        is_telling = any(types) or explicit or on_const is not None
        shown = Arguments(tuple(types), on_const, explicit) if is_telling else None
        return Call(len(types), shown, self._draft.in_order(values))

    def _explicit(self, callee: Node, scope: Block) -> str:
        code, end = self._file.code, callee.end_byte
        if code[end - 1] != ord(">") or callee.type not in (*NAMES, "field_expression"):
            return ""
        found = _EXPLICIT.search(code, max(callee.start_byte, end - 100), end)
        spelled = spelling(found[1]) if found else "?"
        return "?" if _is_template_parameter(spelled, scope) else spelled

    def _argument(self, node: Node, scope: Block, rest: Rest, depth: int) -> tuple[str, int]:
        """Return an argument's type if the text shows it, and the expression that may tell it."""
        kind = node.type
        if kind == "identifier" and (local := scope.names.get(self._file.word(node))):
            rest += [(node, scope)] if local.is_alias else []
            spelled = "" if _is_template_parameter(local.spelled, scope) else local.spelled
            return spelled, local.value
        is_address = kind == "pointer_expression" and self._file.code[node.start_byte] == ord("&")
        if is_address and depth < _MAX_OPERATORS:
            held = self._operand(node.named_children[-1], scope, rest, depth)
            return "", self._draft.intern(Op.PUT_IN, "", held, NONE, Operand.ADDRESS)
        if kind in _DECLARED_ELSEWHERE:
            is_moved = self._file.code.startswith(b"std::move(", node.start_byte)
            spelled = self._moved(node, scope) if is_moved else self._cast(node, scope)
            return spelled, self.value(node, scope, rest, depth + 1)
        if depth < _MAX_OPERATORS and kind in ("binary_expression", "unary_expression"):
            operator = self._file.part_text(node, "operator")
            if operator in _ARITHMETIC:
                return "", self._operation(node, operator, scope, rest, depth)
        is_group = kind == "parenthesized_expression" and node.named_child_count == 1
        if is_group and depth < _MAX_OPERATORS:
            return self._argument(node.named_children[0], scope, rest, depth + 1)
        rest.append((node, scope))
        is_cast = kind == "cast_expression"
        return self._cast(node, scope) if is_cast else self._literal_type(node), NONE

    def _cast(self, node: Node, scope: Block) -> str:
        """Return the type that `(T) a` or `static_cast<T>(a)` names, or ""."""
        is_old = node.type == "cast_expression"
        named = node.child_by_field_name("type" if is_old else "function")
        found = named and (_PLAIN_TYPE if is_old else _CAST).fullmatch(
            self._file.code, *named.byte_range
        )
        spelled = spelling(found[1]) if found else ""
        return "" if _is_template_parameter(spelled, scope) else spelled.removesuffix("&")

    def _operand(self, node: Node, scope: Block, rest: Rest, depth: int) -> int:
        spelled, value = self._argument(node, scope, rest, depth + 1)
        if spelled.strip("&"):
            return self._draft.intern(Op.NAME, spelled, NONE, NONE, Operand.OF_TYPE)
        return value

    def _operation(self, node: Node, operator: str, scope: Block, rest: Rest, depth: int) -> int:
        intern = self._draft.intern
        operands = [self._operand(side, scope, rest, depth) for side in node.named_children]
        if NONE in operands:
            return NONE
        function = intern(Op.NAME, f"operator{operator}", NONE, scope.symbol)
        return intern(Op.CALL, "", function, self._draft.in_order(operands), Operand.OF_OPERATOR)

    def _moved(self, call: Node, scope: Block) -> str:
        given = self._file.code[call.start_byte + len(b"std::move(") : call.end_byte - 1]
        local = scope.names.get(given.decode(errors="replace"))
        return local.spelled + TEMPORARY if local and not local.is_const else ""

    def _literal_type(self, node: Node) -> str:
        kind = node.type
        if kind.endswith("literal") and kind != "user_defined_literal":
            plain = _PLAIN_LITERAL.match(self._file.code, *node.byte_range)
            return (_LITERAL_TYPES[plain.lastindex] if plain else "") + TEMPORARY
        return "bool" + TEMPORARY if kind in ("true", "false") else ""

    def _is_on_const(self, callee: Node, scope: Block) -> bool | None:
        holder = callee.child_by_field_name("argument")
        if callee.type != "field_expression" or holder is None or holder.type != "identifier":
            return None
        local = scope.names.get(self._file.word(holder))
        # A lambda's copy of a local is const, and a smart pointer's type may hide that word.
        is_arrow = b"->" in self._file.code[holder.end_byte : callee.end_byte]
        if not (local and local.spelled) or is_arrow != local.spelled.endswith("*"):
            return None
        return local.is_const if is_arrow or local.is_const or not scope.is_in_lambda else None


def _is_template_parameter(spelled: str, scope: Block) -> bool:
    """Such a type is among the locals."""
    return spelled.rstrip("*&") in scope.names
