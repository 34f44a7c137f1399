"""Functions, parameters and variables of the C family."""

import re

from tree_sitter import Node

from sphinx_repodoc.languages.c.base import Block, Name, Rest
from sphinx_repodoc.languages.c.declarations import MAX_VALUE_SHOWN, Declarations
from sphinx_repodoc.languages.c.expressions import NAMES, SIMPLE_NAMES, SPECIFIERS
from sphinx_repodoc.languages.c.facts import INDEXED, Parameters
from sphinx_repodoc.languages.c.heads import Use as MacroUse
from sphinx_repodoc.model import NONE, Flag, Op, Space, Use
from sphinx_repodoc.syntax.reader import Visits
from sphinx_repodoc.syntax.source import Source

MANY = 255
"""The most arguments of a variadic function."""

_STATIC = re.compile(rb"\bstatic\b")
_EXTERN = re.compile(rb"\bextern\b")
_CONSTANT = re.compile(rb"\bconstexpr\b|\bconst\b[^*]*\Z|\A[^=]*\bconst\s+char\s*\*\s*\Z")
_NOT_OF_THE_TYPE = re.compile(rb"\b(?:const|struct|enum|typename|volatile)\b|\w*\s*::|\s+")
_CONST_METHOD = re.compile(rb"[^=:{>]*?(\bconst\b\s*&*|&+)")


class Functions(Declarations):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.parameter_names: frozenset[str] = frozenset()  # of the function being read

    # What the rest of the reader adds.

    def made_by_macro(self, use: MacroUse, node: Node, scope: Block) -> Block:
        """Return the scope for the body of a function whose head is a macro."""
        raise NotImplementedError

    def declared(
        self, node: Node, name: str, value: Node | None, symbol: int, scope: Block
    ) -> None:
        """See a variable, with its initialiser."""

    def enter_function(self) -> None:
        """See that a function's definition begins."""

    # Functions and variables.

    def visit_friend_declaration(self, node: Node, scope: Block) -> Visits:
        """Only a friend with a body is defined here, and it is no member."""
        inner = Block("friend", scope)
        wanted = ("function_definition", *NAMES)
        return [(child, inner) for child in node.named_children if child.type in wanted]

    def visit_template_instantiation(self, node: Node, scope: Block) -> Visits:
        return self.children(node, Block("function", scope))

    def visit_function_definition(self, node: Node, scope: Block) -> Visits:
        rest: Rest = []
        body = node.child_by_field_name("body")
        if scope.is_local and scope.kind not in ("type", "friend"):
            # Not a function, but a macro that takes a block.
            return self.children(node, Block("block", scope))
        value = self.type_value(node.child_by_field_name("type"), scope, rest)
        declarator = node.child_by_field_name("declarator")
        name, value, function = self.unwrap(declarator, value, scope, rest)
        self.enter_function()
        if body and (use := self.skeleton.made.get(body.start_byte)):
            inner = self.made_by_macro(use, node, scope)
            rest += self.fields(function, inner, "parameters") if function else []
        else:
            inner = self._define_function(node, name, function, value, scope, rest)
        self.parameter_names = frozenset(inner.names)
        for child in node.named_children:
            if child.type in ("field_initializer_list", "declaration", "try_statement"):
                rest.append((child, inner))
        if body:
            rest += self.children(self.parse_body(body), inner)
        return rest

    def visit_field_initializer(self, node: Node, scope: Block) -> Visits:
        name, *others = node.named_children
        rest: Rest = [(other, scope) for other in others]
        if name.type in NAMES:
            self.name(name, Block("block", None, scope.symbol), rest)
        return rest

    def _define_function(
        self,
        node: Node,
        name: Node | None,
        function: Node | None,
        value: int,
        scope: Block,
        rest: Rest,
    ) -> Block:
        """Add a function or its prototype, and return the scope of its parameters."""
        names, arguments = self.parts(name, scope, rest) if name else ([None], None)
        last = names[-1]
        if last and last.type == "operator_cast":
            function = last.child_by_field_name("declarator")
            while function and function.type != "abstract_function_declarator":
                function = function.named_children[-1] if function.named_child_count else None
        parameters = function.child_by_field_name("parameters") if function else None
        if not (last and function and parameters):
            return Block("function", scope)
        span = (last.start_byte, min(last.end_byte, parameters.start_byte))
        path = [*(self.word(part) for part in names[:-1] if part), _spell(self.code[slice(*span)])]
        if not path[-1] or path[-1].encode() in self.skeleton.macro_names:
            inner = Block("function", scope)
            rest.append((parameters, inner))
            return inner
        index = self._add_function(node, path, span, scope)
        inner = Block("function", scope, index)
        if len(names) > 1:
            self.attach(index, self.path(names[:-1], scope, Space.TYPE))
        if arguments:
            self.hide(index)
            rest.append((arguments, scope))
        arity, types = self._parameters(parameters, inner, rest)
        qualifier = _CONST_METHOD.match(self.code, parameters.end_byte, function.end_byte)
        detail = Parameters(types, _spell(qualifier[1]) if qualifier else "")
        for child in function.named_children[2:]:
            if child.type == "trailing_return_type":
                value = self.type_value(child.named_children[-1], inner, rest)
        self.amend(index, arity=arity, value=value, detail=detail)
        if self.symbols[index].flags & Flag.DECLARATION:
            self.mention_span(span, self.intern(Op.SYMBOL, number=index), scope, Use.DECLARE)
        elif path == ["main"] and scope.symbol == NONE:
            self.entry_line = self.entry_line or self.symbols[index].line
        return inner

    def _add_function(
        self, node: Node, path: list[str], span: tuple[int, int], scope: Block
    ) -> int:
        start, body = self._beginning(node), node.child_by_field_name("body")
        ends = (c.start_byte for c in node.named_children if c.type == "field_initializer_list")
        end = next(ends, body.start_byte if body else node.end_byte)
        signature = self.one_line(start, end).rstrip("; ")
        is_member = scope.kind == "type"
        is_defined = node.type == "function_definition" and not signature.endswith(("= 0", "=0"))
        flags = 0 if is_defined else Flag.DECLARATION
        if not is_member and _STATIC.search(self.code, start, span[0]):
            flags |= Flag.INTERNAL
        is_method = is_member or (len(path) > 1 and path[-2] not in self.namespace_names)
        parent = scope.symbol
        while (
            scope.kind == "friend" and parent != NONE and self.symbols[parent].kind != "namespace"
        ):
            parent = self.symbols[parent].parent
        kind, whole = "method" if is_method else "function", (start, node.end_byte)
        facts = {"signature": signature, "flags": flags, "parent": parent}
        return self.add_symbol(span, whole, kind, scope, path=path, **facts)

    def _parameters(self, node: Node, scope: Block, rest: Rest) -> tuple[tuple[int, int], str]:
        """Bind the parameters, and return the arity and their types."""
        fewest, types = 0, []
        is_variadic = self.code[node.start_byte : node.end_byte - 1].rstrip().endswith(b"...")
        for parameter in node.named_children:
            kind = parameter.type
            if kind == "identifier":
                scope.names[self.word(parameter)] = Name()
                is_variadic = True
            if not kind.endswith("parameter_declaration"):
                is_variadic |= kind == "ERROR"
                continue
            types.append(self._parameter(parameter, scope, rest))
            is_variadic |= kind.startswith("variadic")
            fewest += kind == "parameter_declaration"
        spelled = _NOT_OF_THE_TYPE.sub(b"", b",".join(types)).decode(errors="replace")
        if spelled == "void":
            return (0, 0), ""
        is_open = is_variadic or (not types and self.source.language == "c")
        return (fewest, MANY if is_open else len(types)), spelled

    def _parameter(self, node: Node, scope: Block, rest: Rest) -> bytes:
        value = self.type_value(node.child_by_field_name("type"), scope, rest)
        declarator = node.child_by_field_name("declarator")
        name, value, _ = self.unwrap(declarator, value, scope, rest)
        start, end = node.byte_range
        if default := node.child_by_field_name("default_value"):
            rest.append((default, scope))
            end = self.code.rfind(b"=", start, default.start_byte)
        if name is None or name.type not in SIMPLE_NAMES:
            return self.code[start:end]
        scope.names[self.word(name)] = Name(value)
        return self.code[start : name.start_byte] + self.code[name.end_byte : end]

    def visit_parameter_declaration(self, node: Node, scope: Block) -> Visits:
        rest: Rest = []
        self._parameter(node, scope, rest)
        return rest

    visit_optional_parameter_declaration = visit_parameter_declaration
    visit_variadic_parameter_declaration = visit_parameter_declaration

    def visit_declaration(self, node: Node, scope: Block) -> Visits:
        rest: Rest = []
        spelled = node.child_by_field_name("type")
        declarators = node.children_by_field_name("declarator")
        if spelled and not declarators and spelled.type in SPECIFIERS:
            return [(spelled, scope)]
        value = self.type_value(spelled, scope, rest)
        is_auto = spelled is not None and spelled.type == "placeholder_type_specifier"
        for declarator in declarators:
            name, held, function = self.unwrap(declarator, value, scope, rest)
            initial = declarator.child_by_field_name("value")
            if declarator == declarators[-1] and initial is None:
                initial = node.child_by_field_name("default_value") or node.child_by_field_name(
                    "value"
                )
            is_local = scope.is_local and scope.kind != "type"
            if name and not is_local and (function or name.type == "operator_cast" or not spelled):
                self._define_function(node, name, function, held, scope, rest)
                continue
            if is_auto:
                held = self.value(initial, scope, rest)
            elif initial:
                rest.append((initial, scope))
            if name and is_local:
                self._declare_local(node, name, function, held, scope, rest)
                given = function.child_by_field_name("parameters") if function else initial
                self.declared(node, self.word(name), given, NONE, scope)
            elif name and name.type in NAMES:
                index = self._define_variable(node, name, initial, held, scope, rest)
                self.declared(node, self.word(name), initial, index, scope)
        return rest

    visit_field_declaration = visit_declaration

    def _declare_local(
        self, node: Node, name: Node, function: Node | None, value: int, scope: Block, rest: Rest
    ) -> None:
        if function:
            # In C++ `Lock held(mutex);` reads like a prototype, and seldom is one.
            for parameters in function.children_by_field_name("parameters"):
                rest += [
                    (p, scope) for each in parameters.named_children for p in each.named_children
                ]
            if self.source.language == "c":
                return
        if _EXTERN.match(self.code, node.start_byte):
            return
        if name.type == "structured_binding_declarator":
            scope.names.update({self.word(part): Name() for part in name.named_children})
        else:
            scope.names[self.word(name)] = Name(value)

    def _define_variable(
        self, node: Node, name: Node, initial: Node | None, value: int, scope: Block, rest: Rest
    ) -> int:
        names, arguments = self.parts(name, scope, rest)
        start, last = self._beginning(node), names[-1] or name
        if not self.word(last):
            return NONE
        spelled = node.child_by_field_name("type")
        body = spelled.child_by_field_name("body") if spelled else None
        before = self.code[body.end_byte if body else node.start_byte : name.start_byte]
        is_member, is_static = scope.kind == "type", _STATIC.search(before)
        is_constant = _CONSTANT.search(before) and (is_static or not is_member)
        is_declaration = not initial and (is_static if is_member else _EXTERN.search(before))
        flags = Flag.DECLARATION if is_declaration else 0
        end = node.end_byte
        if initial and initial.end_byte - initial.start_byte > MAX_VALUE_SHOWN:
            end = initial.start_byte
        index = self.add_symbol(
            last.byte_range,
            (start, node.end_byte),
            "constant" if is_constant else "field" if is_member or len(names) > 1 else "variable",
            scope,
            path=[self.word(part) for part in names if part],
            signature=self._without(body, start, end).rstrip(";= "),
            value=value,
            flags=flags | (Flag.INTERNAL if is_static and not is_member else 0),
        )
        if len(names) > 1:
            self.attach(index, self.path(names[:-1], scope, Space.TYPE))
        if arguments:
            self.hide(index)
        if is_declaration:
            self.mention_span(
                last.byte_range, self.intern(Op.SYMBOL, number=index), scope, Use.DECLARE
            )
        return index

    def visit_for_range_loop(self, node: Node, scope: Block) -> Visits:
        inner, rest = Block("block", scope), self.fields(node, scope, "initializer")
        spelled = node.child_by_field_name("type")
        each = self.take_out(self.value(node.child_by_field_name("right"), scope, rest), INDEXED)
        declarator = node.child_by_field_name("declarator")
        name, value, _ = self.unwrap(declarator, self.type_value(spelled, scope, rest), scope, rest)
        if name and spelled:
            is_auto = spelled.type == "placeholder_type_specifier"
            self._declare_local(node, name, None, each if is_auto else value, inner, rest)
        return rest + self.fields(node, inner, "body")

    def visit_lambda_expression(self, node: Node, scope: Block) -> Visits:
        return self.children(node, Block("function", scope))

    def visit_lambda_capture_initializer(self, node: Node, scope: Block) -> Visits:
        rest: Rest = []
        value = self.value(node.child_by_field_name("right"), scope, rest)
        scope.names[self.word(node.child_by_field_name("left") or node)] = Name(value)
        return rest


def _spell(name: bytes) -> str:
    """Return `operator==`, `operator bool` or `~Pool`, however it was spaced."""
    text = name.decode(errors="replace")
    return text if text.isidentifier() else re.sub(r" (?!\w)|(?<!\w) ", "", " ".join(text.split()))
