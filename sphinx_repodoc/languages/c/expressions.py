"""Names, types and expressions of the C family, linked as they are met."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from sphinx_repodoc.languages.c.base import Base, Block, Rest
from sphinx_repodoc.languages.c.facts import INDEXED, POINTED_TO
from sphinx_repodoc.model import NONE, TYPE_KINDS, Container, Op, Space, Use
from sphinx_repodoc.syntax.reader import MAX_EXPRESSION_DEPTH, Visits

SIMPLE_NAMES = frozenset(
    {"identifier", "type_identifier", "namespace_identifier", "field_identifier"}
)
TEMPLATES = frozenset({"template_type", "template_function", "template_method"})
NAMES = SIMPLE_NAMES | TEMPLATES | {"qualified_identifier", "nested_namespace_specifier"}
SPECIFIERS = frozenset({"class_specifier", "struct_specifier", "union_specifier", "enum_specifier"})

# Templates are not instantiated, so these are known by the names that convention gives them.
_POINTER = re.compile(r"(?i).*(?:ptr|pointer|optional)")
_SEQUENCE = re.compile(r"(?i).*(?:vector|array|arrayref|deque|span|list)|(?:unordered_)?set")
_MAKES_POINTER = re.compile(r"make_(?:unique|shared|intrusive|optional)|\w+_pointer_cast")
_CASTS = frozenset({"static_cast", "dynamic_cast", "reinterpret_cast", "const_cast"})


class Expressions(Base):
    """Each method returns a node's expression, and adds the parts that it skipped to *rest*."""

    def called(self, node: Node, callee: Node, name: str, scope: Block) -> None:
        """See a call whose function's last name is *name*."""

    def specifier(self, node: Node, scope: Block, rest: Rest) -> int:
        """Return the type that `struct x` or `struct x {...}` names."""
        raise NotImplementedError

    def _visit(self, node: Node, scope: Block) -> Visits:
        rest: Rest = []
        self.value(node, scope, rest)
        return rest or None

    visit_call_expression = visit_field_expression = visit_qualified_identifier = _visit
    visit_template_function = visit_template_type = _visit

    def visit_identifier(self, node: Node, scope: Block) -> None:
        start, end = node.byte_range
        name = self.code[start:end].decode(errors="replace")
        local = scope.names.get(name)
        if local is None:
            if name:
                value = self.intern(Op.NAME, name, NONE, scope.symbol)
                self._mentions[start] = (start, end, value, scope.symbol, Use.READ)
        elif local.is_alias:
            self.mention_span((start, end), local.value, scope, Use.READ)

    visit_type_identifier = visit_identifier

    def _skip(self, node: Node, scope: Block) -> None:
        """It names nothing."""

    visit_string_literal = visit_char_literal = visit_sized_type_specifier = _skip
    visit_placeholder_type_specifier = visit_gnu_asm_expression = _skip

    def visit_offsetof_expression(self, node: Node, scope: Block) -> Visits:
        return self.fields(node, scope, "type")

    def visit_ERROR(self, node: Node, scope: Block) -> Visits:
        # A stray word might be a member, or a local that is being declared.
        return [(child, scope) for child in node.named_children if child.type not in SIMPLE_NAMES]

    def value(self, node: Node | None, scope: Block, rest: Rest, depth: int = 0) -> int:
        if node is None:
            return NONE
        kind = node.type
        if kind in NAMES:
            return self.name(node, scope, rest)
        if depth > MAX_EXPRESSION_DEPTH:
            rest.append((node, scope))
            return NONE
        if kind == "call_expression":
            return self._call(node, scope, rest, depth)
        if kind == "field_expression":
            return self._field(node, scope, rest, depth)
        if kind == "this":
            return self.pointer_to(self.intern(Op.NAME, "this", NONE, scope.symbol))
        if kind == "parenthesized_expression" and node.named_child_count == 1:
            return self.value(node.named_child(0), scope, rest, depth + 1)
        if kind in ("pointer_expression", "subscript_expression"):
            inner = self.value(node.child_by_field_name("argument"), scope, rest, depth + 1)
            if kind == "subscript_expression":
                rest += self.fields(node, scope, "indices", "index")
                return self.take_out(inner, INDEXED)
            is_address = self.code[node.start_byte] == ord("&")
            return self.pointer_to(inner) if is_address else self.take_out(inner, POINTED_TO)
        if kind in ("cast_expression", "compound_literal_expression", "new_expression"):
            rest += self.fields(node, scope, "value", "arguments", "placement", "declarator")
            made = self.type_value(node.child_by_field_name("type"), scope, rest)
            return self.pointer_to(made) if kind == "new_expression" else made
        rest.append((node, scope))
        return NONE

    def instance(self, kind: int) -> int:
        return self.intern(Op.INSTANCE, "", kind)

    def pointer_to(self, value: int) -> int:
        return self.put_in(value, Container.POINTER)

    def parts(self, node: Node, scope: Block, rest: Rest) -> tuple[list[Node | None], Node | None]:
        """Split `a::b<T>::c<U>` into its names and its last template arguments.

        A leading None stands for the global namespace.
        """
        names: list[Node | None] = []
        pending, arguments = list[Node | None]([node]), None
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

    def path(
        self,
        names: Sequence[Node | None],
        scope: Block,
        space: Space | None = None,
        count: int = NONE,
    ) -> int:
        """Link each name of a path. *count* is the number of arguments, if the last is called."""
        value, last = NONE, len(names) - 1
        for place, part in enumerate(names):
            if part is None:
                value = NONE if place else self.intern(Op.ROOT)
                continue
            if part.type not in SIMPLE_NAMES:
                return NONE
            name, is_linked = self.word(part), True
            if place:
                value = self.intern(Op.MEMBER, name, value)
            elif local := scope.names.get(name):
                value, is_linked = local
            else:
                only = Space.TYPE if last else space
                value = self.intern(Op.NAME, name, NONE, scope.symbol, only)
            is_called = place == last and count != NONE
            if is_called:
                value = self.intern(Op.OVERLOAD, "", value, count)
            if is_linked:
                self.mention_span(
                    part.byte_range, value, scope, Use.CALL if is_called else Use.READ
                )
        return value

    def name(self, node: Node, scope: Block, rest: Rest, space: Space | None = None) -> int:
        if node.type in SIMPLE_NAMES:
            return self.path([node], scope, space)
        names, arguments = self.parts(node, scope, rest)
        if arguments:
            rest.append((arguments, scope))
        return self.path(names, scope, space)

    def _field(self, node: Node, scope: Block, rest: Rest, depth: int, count: int = NONE) -> int:
        holder = node.child_by_field_name("argument")
        owner = self.value(holder, scope, rest, depth + 1)
        field = node.child_by_field_name("field")
        if field and field.type != "field_identifier":
            names, arguments = self.parts(field, scope, rest)
            rest += [(arguments, scope)] if arguments else []
            field = names[0] if len(names) == 1 else None
        if owner == NONE or field is None or holder is None or field.type not in SIMPLE_NAMES:
            return NONE
        mark = self.code[holder.end_byte : field.start_byte]
        if b"*" in mark:
            return NONE
        owner = self.take_out(owner, POINTED_TO) if b"->" in mark else owner
        value = self.intern(Op.MEMBER, self.word(field), owner)
        if count != NONE:
            value = self.intern(Op.OVERLOAD, "", value, count)
        self.mention_span(field.byte_range, value, scope, Use.READ if count == NONE else Use.CALL)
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
                ([callee], None) if kind == "identifier" else self.parts(callee, scope, rest)
            )
            last = names[-1]
            value = (
                NONE if last and self.word(last) in _CASTS else self.path(names, scope, None, count)
            )
        else:
            value = self.value(callee, scope, rest, depth + 1)
        name = self.word(last) if last else ""
        self.called(node, callee, name, scope)
        rest += [(other, scope) for other in others]
        if given:
            first = self._first_type(given, scope, rest)
            if name in _CASTS:
                return first
            if _MAKES_POINTER.fullmatch(name):
                return self.pointer_to(first)
        return self.intern(Op.CALL, "", value)

    def _first_type(self, arguments: Node, scope: Block, rest: Rest) -> int:
        children = arguments.named_children
        if not children or children[0].type != "type_descriptor" or self._depth > 10:
            rest.append((arguments, scope))
            return NONE
        rest += [(child, scope) for child in children[1:]]
        self._depth += 1
        value = self.type_value(children[0], scope, rest, None)
        self._depth -= 1
        return value

    def type_value(
        self, node: Node | None, scope: Block, rest: Rest, space: Space | None = Space.TYPE
    ) -> int:
        """Return the expression for a value of the type that *node* spells."""
        if node is None:
            return NONE
        kind = node.type
        if kind == "primitive_type":
            return NONE
        if kind == "type_identifier":
            return self.instance(self.path([node], scope, space))
        if kind == "type_descriptor":
            value = self.type_value(node.child_by_field_name("type"), scope, rest, space)
            return self.unwrap(node.child_by_field_name("declarator"), value, scope, rest)[1]
        if kind in SPECIFIERS:
            return self.instance(self.specifier(node, scope, rest))
        if kind not in NAMES:
            rest.append((node, scope))
            return NONE
        names, arguments = self.parts(node, scope, rest)
        value = self.instance(self.path(names, scope, space))
        if arguments is None or names[-1] is None:
            return value
        first, name = self._first_type(arguments, scope, rest), self.word(names[-1])
        if first != NONE and _POINTER.fullmatch(name):
            return self.put_in(first, Container.POINTER, value)
        if first != NONE and _SEQUENCE.fullmatch(name):
            return self.put_in(first, Container.SEQUENCE, value)
        return value

    def unwrap(
        self, node: Node | None, value: int, scope: Block, rest: Rest
    ) -> tuple[Node | None, int, Node | None]:
        """Return a declarator's name, what it holds or returns, and its part with parameters.

        The last is None unless a function is declared; a pointer to one is not.
        """
        function = None
        while node is not None:
            kind = node.type
            if not kind.endswith("declarator") or kind == "structured_binding_declarator":
                break
            if "pointer" in kind or "array" in kind or "reference" in kind:
                if function:
                    rest += self.fields(function, Block("function", scope), "parameters")
                    function, value = None, NONE
                if "array" in kind:
                    rest += self.fields(node, scope, "size")
                value = value if "reference" in kind else self.pointer_to(value)
            elif "function" in kind:
                function = node
            inner = node.child_by_field_name("declarator")
            if inner is None and node.named_child_count and not kind.startswith("abstract"):
                inner = node.named_child(node.named_child_count - 1)
            node = inner
        if node is None and function:
            rest += self.fields(function, Block("function", scope), "parameters")
            return None, NONE, None
        return node, value, function

    def enclosing_type(self, scope: Block) -> int:
        symbol = scope.symbol
        return symbol if symbol != NONE and self.symbols[symbol].kind in TYPE_KINDS else NONE
