"""The C family's variables, fields and locals, and the prototypes that are spelled like them."""

import re

from tree_sitter import Node

from sphinx_repodoc.languages.c.exports import Exports
from sphinx_repodoc.languages.c.expressions import Expressions
from sphinx_repodoc.languages.c.facts import ITERATED
from sphinx_repodoc.languages.c.functions import Functions
from sphinx_repodoc.languages.c.names import NAMES, Names
from sphinx_repodoc.languages.c.notes import Notes
from sphinx_repodoc.languages.c.parsed import CFile
from sphinx_repodoc.languages.c.scopes import Block, LocalName, Rest
from sphinx_repodoc.languages.c.symbols import MAX_VALUE_SHOWN, Symbols
from sphinx_repodoc.languages.c.types import SPECIFIERS, Types, typed_local
from sphinx_repodoc.model import Flag, Space, Use
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.walk import Visits, fields

_STATIC = re.compile(rb"\bstatic\b")
_ITERATOR = re.compile(rb"::\s*(?:const_)?(?:reverse_)?iterator\Z")
_BRACKET = re.compile(rb"\s*\[")
_EXTERN = re.compile(rb"\bextern\b")
_CONSTANT = re.compile(rb"\bconstexpr\b|\bconst\b[^*]*\Z|\A[^=]*\bconst\s+char\s*\*\s*\Z")


class Variables:
    def __init__(
        self,
        file: CFile,
        draft: Draft,
        symbols: Symbols,
        names: Names,
        types: Types,
        exports: Exports,
        notes: Notes,
        expressions: Expressions,
        functions: Functions,
    ) -> None:
        self._file = file
        self._draft = draft
        self._symbols = symbols
        self._names = names
        self._types = types
        self._exports = exports
        self._notes = notes
        self._expressions = expressions
        self._functions = functions

    def visit_declaration(self, node: Node, scope: Block) -> Visits:
        rest: Rest = []
        spelled = node.child_by_field_name("type")
        declarators = node.children_by_field_name("declarator")
        if spelled and not declarators and spelled.type in SPECIFIERS:
            return [(spelled, scope)]
        value = self._types.value(spelled, scope, rest)
        is_auto = spelled is not None and self._is_inferred(spelled)
        for declarator in declarators:
            name, held, function = self._types.unwrap(declarator, value, scope, rest)
            initial = declarator.child_by_field_name("value")
            if declarator == declarators[-1] and initial is None:
                initial = node.child_by_field_name("default_value") or node.child_by_field_name(
                    "value"
                )
            is_local = scope.is_local and scope.kind != "type"
            if name and not is_local and (function or name.type == "operator_cast" or not spelled):
                self._functions.define(node, name, function, held, scope, rest)
                continue
            if is_auto and initial:
                held = self._expressions.value(initial, scope, rest)
            elif initial:
                rest.append((initial, scope))
            if name and is_local:
                self._declare_local(node, name, function, held, scope, rest)
                given = function.child_by_field_name("parameters") if function else initial
                self._exports.see_variable(node, self._file.word(name), given, scope)
                self._notes.see_local(node)
            elif name and name.type in NAMES:
                self._define_variable(node, name, initial, held, scope, rest)
                self._exports.see_variable(node, self._file.word(name), initial, scope)
        return rest

    visit_field_declaration = visit_declaration

    def _is_inferred(self, spelled: Node) -> bool:
        """A standard container's iterator has the type of its first value, as `auto` does."""
        if spelled.type == "qualified_identifier":
            return bool(_ITERATOR.search(self._file.code, *spelled.byte_range))
        return spelled.type == "placeholder_type_specifier"

    def _declare_local(
        self, node: Node, name: Node, function: Node | None, value: int, scope: Block, rest: Rest
    ) -> None:
        if function:
            # In C++ `Lock held(mutex);` reads like a prototype, and seldom is one.
            for parameters in function.children_by_field_name("parameters"):
                rest += [
                    (p, scope) for each in parameters.named_children for p in each.named_children
                ]
            if self._file.source.language == "c":
                return
        if _EXTERN.match(self._file.code, node.start_byte):
            return
        if name.type == "structured_binding_declarator":
            scope.names.update({self._file.word(part): LocalName() for part in name.named_children})
        else:
            scope.names[self._file.word(name)] = typed_local(value, self._before(node, name))

    def _before(self, node: Node, name: Node) -> bytes:
        """Return the code that spells a local's whole type, if there is such."""
        code = self._file.code
        if self._file.blanked.is_c or _BRACKET.match(code, name.end_byte):
            return b""
        start = code.find(b"(", node.start_byte) + 1 if node.type == "for_range_loop" else 0
        before = code[start or node.start_byte : name.start_byte]
        return b"" if b"," in before.rpartition(b">")[2] or b"=" in before else before

    def _define_variable(
        self, node: Node, name: Node, initial: Node | None, value: int, scope: Block, rest: Rest
    ) -> None:
        names, arguments = self._names.split(name, scope, rest)
        start, last = self._symbols.beginning(node), names[-1] or name
        if not self._file.word(last):
            return
        spelled = node.child_by_field_name("type")
        body = spelled.child_by_field_name("body") if spelled else None
        before = self._file.code[body.end_byte if body else node.start_byte : name.start_byte]
        is_member, is_static = scope.kind == "type", _STATIC.search(before)
        is_constant = _CONSTANT.search(before) and (is_static or not is_member)
        is_declaration = not initial and (is_static if is_member else _EXTERN.search(before))
        flags = Flag.DECLARATION if is_declaration else 0
        end = node.end_byte
        if initial and initial.end_byte - initial.start_byte > MAX_VALUE_SHOWN:
            end = initial.start_byte
        index = self._symbols.add(
            last.byte_range,
            (start, node.end_byte),
            "constant" if is_constant else "field" if is_member or len(names) > 1 else "variable",
            scope,
            path=[self._file.word(part) for part in names if part],
            signature=self._file.without_body(body, start, end).rstrip(";= "),
            value=value,
            flags=flags | (Flag.INTERNAL if is_static and not is_member else 0),
        )
        if len(names) > 1:
            self._symbols.attach(index, self._names.link_path(names[:-1], scope, Space.TYPE))
        if arguments:
            self._symbols.hide(index)
        if is_declaration:
            self._draft.mention_span(
                last.byte_range, self._draft.symbol_value(index), scope, Use.DECLARE
            )

    def visit_for_range_loop(self, node: Node, scope: Block) -> Visits:
        inner, rest = Block("block", scope), fields(node, scope, "initializer")
        spelled = node.child_by_field_name("type")
        each = self._draft.take_out(
            self._expressions.value(node.child_by_field_name("right"), scope, rest), ITERATED
        )
        declarator = node.child_by_field_name("declarator")
        name, value, _ = self._types.unwrap(
            declarator, self._types.value(spelled, scope, rest), scope, rest
        )
        if name and spelled:
            is_auto = spelled.type == "placeholder_type_specifier"
            self._declare_local(node, name, None, each if is_auto else value, inner, rest)
        return rest + fields(node, inner, "body")

    def visit_lambda_capture_initializer(self, node: Node, scope: Block) -> Visits:
        rest: Rest = []
        value = self._expressions.value(node.child_by_field_name("right"), scope, rest)
        scope.names[self._file.word(node.child_by_field_name("left") or node)] = LocalName(value)
        return rest
