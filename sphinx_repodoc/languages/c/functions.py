"""The C family's functions and their parameters."""

import re

from tree_sitter import Node

from sphinx_repodoc.languages.c.exports import Exports
from sphinx_repodoc.languages.c.facts import Parameters
from sphinx_repodoc.languages.c.macro_functions import MacroFunctions
from sphinx_repodoc.languages.c.names import NAMES, SIMPLE_NAMES, Names
from sphinx_repodoc.languages.c.namespaces import Namespaces
from sphinx_repodoc.languages.c.parsed import CFile
from sphinx_repodoc.languages.c.scopes import Block, LocalName, Rest
from sphinx_repodoc.languages.c.symbols import MANY, Symbols
from sphinx_repodoc.languages.c.types import Types, spelling, typed_local
from sphinx_repodoc.model import NONE, Flag, Space, Use
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import child_of_type
from sphinx_repodoc.syntax.walk import Visits, children, fields

_STATIC = re.compile(rb"\bstatic\b")
_VIRTUAL = re.compile(rb"\bvirtual\b")
_CONST_METHOD = re.compile(rb"[^=:{>]*?(\bconst\b\s*&*|&+)")


class Functions:
    def __init__(
        self,
        file: CFile,
        draft: Draft,
        symbols: Symbols,
        names: Names,
        types: Types,
        namespaces: Namespaces,
        exports: Exports,
        macro_functions: MacroFunctions,
    ) -> None:
        self._file = file
        self._draft = draft
        self._symbols = symbols
        self._names = names
        self._types = types
        self._namespaces = namespaces
        self._exports = exports
        self._macro_functions = macro_functions

    def visit_friend_declaration(self, node: Node, scope: Block) -> Visits:
        """Only a friend with a body is defined here, and it is no member."""
        inner = Block("friend", scope)
        wanted = ("function_definition", *NAMES)
        return [(child, inner) for child in node.named_children if child.type in wanted]

    def visit_function_definition(self, node: Node, scope: Block) -> Visits:
        rest: Rest = []
        body = node.child_by_field_name("body")
        if scope.is_local and scope.kind not in ("type", "friend"):
            # Not a function, but a macro that takes a block.
            return children(node, Block("block", scope))
        value = self._types.value(node.child_by_field_name("type"), scope, rest)
        declarator = node.child_by_field_name("declarator")
        name, value, function = self._types.unwrap(declarator, value, scope, rest)
        if body and (use := self._file.blanked.macro_heads.get(body.start_byte)):
            inner = self._macro_functions.define(use, node, scope)
            rest += fields(function, inner, "parameters") if function else []
        else:
            inner = self.define(node, name, function, value, scope, rest)
            self._exports.see_parameters(function, inner)
        for child in node.named_children:
            if child.type in ("field_initializer_list", "declaration", "try_statement"):
                rest.append((child, inner))
        if body:
            rest += children(self._file.parse_body(body), inner)
        return rest

    def visit_field_initializer(self, node: Node, scope: Block) -> Visits:
        name, *others = node.named_children
        rest: Rest = [(other, scope) for other in others]
        if name.type in NAMES:
            self._names.link(name, Block("block", None, scope.symbol), rest)
        return rest

    def visit_lambda_expression(self, node: Node, scope: Block) -> Visits:
        inner = Block("function", scope, self._exports.symbol_of(node))
        inner.is_in_lambda = True
        return children(node, inner)

    def define(
        self,
        node: Node,
        name: Node | None,
        function: Node | None,
        value: int,
        scope: Block,
        rest: Rest,
    ) -> Block:
        """Add a function or its prototype, and return the scope of its parameters."""
        names, arguments = self._names.split(name, scope, rest) if name else ([None], None)
        last = names[-1]
        if last and last.type == "operator_cast":
            function = last.child_by_field_name("declarator")
            while function and function.type != "abstract_function_declarator":
                function = function.named_children[-1] if function.named_child_count else None
        parameters = function.child_by_field_name("parameters") if function else None
        if not (last and function and parameters):
            return Block("function", scope)
        span = (last.start_byte, min(last.end_byte, parameters.start_byte))
        path = [
            *(self._file.word(part) for part in names[:-1] if part),
            _spell(self._file.code[slice(*span)]),
        ]
        if not path[-1] or self._is_macro(path[-1].encode(), node):
            inner = Block("function", scope)
            rest.append((parameters, inner))
            return inner
        index = self._add_function(node, path, span, scope)
        inner = Block("function", scope, index)
        if len(names) > 1:
            self._symbols.attach(index, self._names.link_path(names[:-1], scope, Space.TYPE))
        if arguments:
            self._symbols.hide(index)
            rest.append((arguments, scope))
        arity, types = self._parameters(parameters, inner, rest)
        qualifier = _CONST_METHOD.match(self._file.code, parameters.end_byte, function.end_byte)
        detail = Parameters(types, _spell(qualifier[1]) if qualifier else "")
        for child in function.named_children[2:]:
            if child.type == "trailing_return_type":
                value = self._types.value(child.named_children[-1], inner, rest)
        is_marked = child_of_type(function, "virtual_specifier")
        flags = Flag.OVERRIDE if is_marked else 0
        self._draft.add_flags(index, flags, arity=arity, value=value, detail=detail)
        if self._draft.symbols[index].flags & Flag.DECLARATION:
            self._draft.mention_span(span, self._draft.symbol_value(index), scope, Use.DECLARE)
        elif path == ["main"] and scope.symbol == NONE:
            self._draft.entry_line = self._draft.entry_line or self._draft.symbols[index].line
        return inner

    def _is_macro(self, name: bytes, node: Node) -> bool:
        blanked = self._file.blanked
        is_whole = node.child_by_field_name("body") and node.child_by_field_name("type")
        return name in blanked.macro_names and not (is_whole and name in blanked.plain_macros)

    def _add_function(
        self, node: Node, path: list[str], span: tuple[int, int], scope: Block
    ) -> int:
        start, body = self._symbols.beginning(node), node.child_by_field_name("body")
        ends = (c.start_byte for c in node.named_children if c.type == "field_initializer_list")
        end = next(ends, body.start_byte if body else node.end_byte)
        signature = self._file.one_line(start, end).rstrip("; ")
        is_member = scope.kind == "type"
        is_defined = node.type == "function_definition" and not signature.endswith(("= 0", "=0"))
        flags = 0 if is_defined else Flag.DECLARATION
        if not is_member and _STATIC.search(self._file.code, start, span[0]):
            flags |= Flag.INTERNAL
        if is_member and _VIRTUAL.search(self._file.code, start, span[0]):
            flags |= Flag.VIRTUAL
        # A macro before it is taken for `extern "C"`, which is what most such macros hold.
        if scope.is_extern_c or (scope.kind == "file" and start < node.start_byte):
            flags |= Flag.EXTERN_C
        is_method = is_member or (len(path) > 1 and not self._namespaces.is_namespace(path[-2]))
        parent = scope.symbol
        while (
            scope.kind == "friend"
            and parent != NONE
            and self._draft.symbols[parent].kind != "namespace"
        ):
            parent = self._draft.symbols[parent].parent
        kind, whole = "method" if is_method else "function", (start, self._file.end_of(node))
        facts = {"signature": signature, "flags": flags, "parent": parent}
        return self._symbols.add(span, whole, kind, scope, path=path, **facts)

    # Parameters.

    def _parameters(self, node: Node, scope: Block, rest: Rest) -> tuple[tuple[int, int], str]:
        """Bind the parameters, and return the arity and their types."""
        fewest, types = 0, []
        is_variadic = self._file.code[node.start_byte : node.end_byte - 1].rstrip().endswith(b"...")
        for parameter in node.named_children:
            kind = parameter.type
            if kind == "identifier":
                scope.names[self._file.word(parameter)] = LocalName()
                is_variadic = True
            if not kind.endswith("parameter_declaration"):
                is_variadic |= kind == "ERROR"
                continue
            types.append(self._parameter(parameter, scope, rest))
            is_variadic |= kind.startswith("variadic")
            fewest += kind == "parameter_declaration"
        spelled = ",".join(types)
        if spelled == "void":
            return (0, 0), ""
        is_open = is_variadic or (not types and self._file.source.language == "c")
        return (fewest, MANY if is_open else len(types)), spelled

    def _parameter(self, node: Node, scope: Block, rest: Rest) -> str:
        value = self._types.value(node.child_by_field_name("type"), scope, rest)
        declarator = node.child_by_field_name("declarator")
        name, value, _ = self._types.unwrap(declarator, value, scope, rest)
        start, end = node.byte_range
        if default := node.child_by_field_name("default_value"):
            rest.append((default, scope))
            end = self._file.code.rfind(b"=", start, default.start_byte)
        if name is None or name.type not in SIMPLE_NAMES:
            return spelling(self._file.code[start:end])
        code = self._file.code
        spelled = spelling(code[start : name.start_byte] + code[name.end_byte : end])
        is_plain = not code[name.end_byte : end].strip()
        declared = code[start : name.start_byte] if is_plain else b""
        scope.names[self._file.word(name)] = typed_local(value, declared)
        return spelled

    def visit_parameter_declaration(self, node: Node, scope: Block) -> Visits:
        rest: Rest = []
        self._parameter(node, scope, rest)
        return rest

    visit_optional_parameter_declaration = visit_parameter_declaration
    visit_variadic_parameter_declaration = visit_parameter_declaration


def _spell(name: bytes) -> str:
    """Return `operator==`, `operator bool` or `~Pool`, however it was spaced."""
    text = name.decode(errors="replace")
    return text if text.isidentifier() else re.sub(r" (?!\w)|(?<!\w) ", "", " ".join(text.split()))
