"""What Python's names, attributes, calls and annotations stand for."""

import re

from tree_sitter import Node

from sphinx_repodoc.model import NONE, Op
from sphinx_repodoc.parsing.reader import Reader, Visits
from sphinx_repodoc.parsing.scopes import Local, Scope

# Annotations that mean their first argument.
_TRANSPARENT = {"Optional", "Final", "ClassVar", "Annotated"}
_QUOTED_TYPE = re.compile(r"(?:Optional\[)?([A-Za-z_][\w.]*)\]?(?: ?\| ?None)?")


def placeholder() -> int:
    """The value of ``x = None``, which says nothing against a later ``x = Pool()``."""
    return NONE


class PythonExpressions(Reader):
    def visit_identifier(self, node: Node, scope: Scope) -> None:
        self.mention(node, node, scope)

    def visit_attribute(self, node: Node, scope: Scope) -> Visits:
        if name := node.child_by_field_name("attribute"):
            self.mention(name, node, scope)
        return self.fields(node, scope, "object")

    def visit_member_type(self, node: Node, scope: Scope) -> Visits:
        return [(node.named_children[0], scope)]

    def visit_call(self, node: Node, scope: Scope) -> Visits:
        if callee := node.child_by_field_name("function"):
            self.call(node, callee, scope)
        return self.children(node, scope)

    def visit_keyword_argument(self, node: Node, scope: Scope) -> Visits:
        return self.fields(node, scope, "value")

    def visit_dotted_name(self, node: Node, scope: Scope) -> Visits:
        return [(node.named_children[0], scope)]

    def visit_string(self, node: Node, scope: Scope) -> Visits:
        # A plain string has a start, its content and an end.
        if node.named_child_count > 3 or self.data[node.start_byte] not in b"'\"":
            return self.children(node, scope)
        return None

    def string_text(self, node: Node) -> str:
        """Return what stands between a string's quotes."""
        start, end = node.children[0].end_byte, node.children[-1].start_byte
        return self.data[start:end].decode(errors="replace")

    def find_locals(self, name: str, node: Node, scope: Scope) -> list[Local]:
        current: Scope | None = scope
        # A class body's names are hidden from the functions inside it.
        in_class_body = True
        while current:
            bound = current.locals.get(name)
            if bound and current.kind != "type":
                return [local for local in bound if local.value is not placeholder] or bound
            if bound and in_class_body and bound[0].visible_from <= node.start_byte:
                return bound
            in_class_body = in_class_body and current.kind == "block"
            current = current.parent
        return []

    def free_name(self, name: str, scope: Scope) -> int:
        return self.intern(Op.NAME, name)

    def value_of(self, node: Node, scope: Scope) -> int:
        match node.type:
            case "identifier":
                return self.name_value(node, scope)
            case "attribute":
                owner = self.expression(node.child_by_field_name("object"), scope)
                name = node.child_by_field_name("attribute")
                return self.intern(Op.MEMBER, self.text(name), owner) if name else NONE
            case "call":
                return self._call_value(node, scope)
            case "parenthesized_expression" | "await" | "type" if node.named_child_count == 1:
                return self.expression(node.named_children[0], scope)
            case "assignment":
                return self.expression(node.child_by_field_name("right"), scope)
        return NONE

    def base_value(self, node: Node, scope: Scope) -> int:
        # `Base[T]` derives from `Base`.
        generic = node.child_by_field_name("value") if node.type == "subscript" else None
        return self.expression(generic or node, scope)

    def _call_value(self, node: Node, scope: Scope) -> int:
        callee = node.child_by_field_name("function")
        if callee and callee.type == "identifier" and self.text(callee) == "super":
            arguments = node.child_by_field_name("arguments")
            if arguments and arguments.named_child_count:
                owner = self.expression(arguments.named_children[0], scope)
            else:
                body = scope.enclosing("type")
                owner = self.intern(Op.SYMBOL, number=body.symbol) if body else NONE
            return self.intern(Op.SUPER, base=owner)
        return self.intern(Op.CALL, base=self.expression(callee, scope))

    def annotated(self, node: Node, scope: Scope) -> int:
        """Return the expression for a value that has the annotation *node*."""
        for _ in range(10):
            parts = [part for part in node.named_children if self.text(part) != "None"]
            if node.type in ("type", "binary_operator", "union_type") and len(parts) == 1:
                node = parts[0]
            elif node.type in ("generic_type", "subscript") and len(parts) > 1:
                argument = parts[1].named_children[0] if node.type == "generic_type" else parts[1]
                name = self.text(parts[0]).rpartition(".")[2]
                if name in ("type", "Type"):
                    return self.expression(argument, scope)
                node = argument if name in _TRANSPARENT else parts[0]
            else:
                break
        return self.intern(Op.INSTANCE, base=self._type(node, scope))

    def _type(self, node: Node, scope: Scope) -> int:
        if self.text(node) == "Self" and (body := scope.enclosing("type")):
            return self.intern(Op.SYMBOL, number=body.symbol)
        if node.type != "string":
            return self.expression(node, scope)
        quoted = _QUOTED_TYPE.fullmatch(self.string_text(node))
        if not quoted:
            return NONE
        first, *rest = quoted[1].split(".")
        value = NONE if self.find_locals(first, node, scope) else self.free_name(first, scope)
        for name in rest:
            value = self.intern(Op.MEMBER, name, value)
        return value
