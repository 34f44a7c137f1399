"""What Python's names, attributes, calls and annotations stand for."""

import inspect
import re
import sys
from itertools import repeat
from typing import NamedTuple

from tree_sitter import Node

from sphinx_repodoc.model import NONE, Op
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Later, Local, Scope
from sphinx_repodoc.syntax.values import NodeValues
from sphinx_repodoc.syntax.walk import Visits, children

# Annotations that mean their first argument.
_TRANSPARENT = {"Optional", "Final", "ClassVar", "Annotated"}
# Nodes that mean their only child. The grammar reads `[*a.b]` as `(*a).b`.
_WRAPPERS = ("parenthesized_expression", "await", "type", "list_splat")
_MAX_BINDINGS = 100
_ESCAPE = re.compile(r"""\\(?:\n|([\\'"]))""")
_QUOTED_TYPE = re.compile(r"(?:Optional\[)?([A-Za-z_][\w.]*)\]?(?: ?\| ?None)?")


def placeholder() -> int:
    """The value of ``x = None``, which says nothing against a later ``x = Pool()``."""
    return NONE


class Reach(NamedTuple):
    """Where a local's binding is in its function."""

    until: int  # the byte up to which it has certainly run: the end of its block
    loops: tuple[int, ...]  # where the loops around it start


_PARAMETER = Reach(sys.maxsize, ())
_UNKNOWN = [Local()]


class PythonValues(NodeValues):
    def __init__(self, file: ParsedFile, draft: Draft) -> None:
        super().__init__(file, draft)
        self.reaches: dict[int, Reach] = {0: _PARAMETER}  # by `Local.visible_from`
        self.globals: set[tuple[Scope, str]] = set()
        self.shared: set[tuple[Scope, str]] = set()  # locals that an inner function may assign

    def visit_identifier(self, node: Node, scope: Scope) -> None:
        self.mention(node, node, scope)

    def visit_attribute(self, node: Node, scope: Scope) -> Visits:
        owner, *_, name = node.named_children
        # It holds the class, but is no name of it.
        if not self._file.data.endswith(b"__class__", 0, name.end_byte):
            self.mention(name, node, scope)
        return ((owner, scope),)

    def visit_member_type(self, node: Node, scope: Scope) -> Visits:
        return [(node.named_children[0], scope)]

    def visit_call(self, node: Node, scope: Scope) -> Visits:
        parts = node.named_children
        self.call(node, parts[0], scope)
        return zip(parts, repeat(scope))

    def visit_keyword_argument(self, node: Node, scope: Scope) -> Visits:
        return ((node.named_children[-1], scope),)

    def visit_dotted_name(self, node: Node, scope: Scope) -> Visits:
        return [(node.named_children[0], scope)]

    def visit_string(self, node: Node, scope: Scope) -> Visits:
        # Only a string with a prefix can hold code.
        if self._file.data[node.start_byte] not in b"'\"":
            return children(node, scope)
        return None

    def string_text(self, node: Node) -> str:
        """Return what stands between a string's quotes."""
        start, end = node.children[0].end_byte, node.children[-1].start_byte
        return self._file.data[start:end].decode(errors="replace")

    def prose_of(self, docstring: Node) -> str:
        text = self.string_text(docstring)
        if "\\" in text and self._file.data[docstring.start_byte] not in b"rR":
            text = _ESCAPE.sub(lambda match: match[1] or "", text)
        return inspect.cleandoc(text)

    def is_global(self, node: Node) -> bool:
        """Tell whether *node* is a bare name that no function or class body binds."""
        value = self.known(node)
        return value != NONE and self._draft.expressions[value][0] == Op.NAME

    def find_locals(self, name: str, node: Node, scope: Scope) -> list[Local]:
        current: Scope | None = scope
        # A class body's names are hidden from the functions inside it.
        in_class_body = True
        while current:
            bound = current.locals.get(name)
            if self.globals and (current, name) in self.globals:
                break
            if bound and current.kind != "type":
                if self.shared and (current, name) in self.shared:
                    return _UNKNOWN
                if len(bound) == 1:
                    return bound
                if current is scope and (latest := self._reaching(bound, node.start_byte)):
                    return [latest]
                return [local for local in bound if local.value is not placeholder] or bound
            if bound and in_class_body and bound[0].visible_from <= node.start_byte:
                return bound
            in_class_body = in_class_body and current.kind == "block"
            current = current.parent
        return []

    def _reaching(self, bound: list[Local], position: int) -> Local | None:
        """Return the binding that must be the last to have run before *position*, if one is."""
        earlier = [local for local in bound if local.visible_from <= position]
        if not earlier or len(bound) > _MAX_BINDINGS:
            return None
        latest = max(earlier, key=lambda local: local.visible_from)
        if latest.value is placeholder or position >= self.reaches[latest.visible_from].until:
            return None
        # A later binding comes round again if its loop holds the use but not this binding.
        loops = (start for local in bound for start in self.reaches[local.visible_from].loops)
        return None if any(latest.visible_from <= at <= position for at in loops) else latest

    def free_name(self, name: str, scope: Scope) -> int:
        return self._draft.intern(Op.NAME, name)

    def value_of(self, node: Node, scope: Scope) -> int:
        match node.type:
            case "identifier":
                return self.name_value(node, scope)
            case "attribute":
                parts = node.named_children
                if (owner := self.expression(parts[0], scope)) == NONE:
                    return NONE
                text = self._file.text(parts[-1])
                if text == "__class__":
                    return self._class_of(owner)
                return self._draft.intern(Op.MEMBER, text, owner)
            case "call":
                return self._call_value(node, scope)
            case kind if kind in _WRAPPERS and node.named_child_count == 1:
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
        name = self._file.text(callee) if callee and callee.type == "identifier" else ""
        arguments = node.child_by_field_name("arguments")
        if name == "type" and arguments and arguments.named_child_count == 1:
            return self._class_of(self.expression(arguments.named_child(0), scope))
        if name == "super":
            if arguments and arguments.named_child_count:
                owner = self.expression(arguments.named_children[0], scope)
            else:
                body = scope.enclosing("type")
                owner = self._draft.intern(Op.SYMBOL, number=body.symbol) if body else NONE
            return self._draft.intern(Op.SUPER, base=owner)
        return self._draft.intern(Op.CALL, base=self.expression(callee, scope))

    def _class_of(self, value: int) -> int:
        is_instance = value != NONE and self._draft.expressions[value][0] == Op.INSTANCE
        return self._draft.expressions[value][2] if is_instance else NONE

    def annotation(self, annotation: Node | None, scope: Scope) -> Later | None:
        return (lambda: self.annotated(annotation, scope)) if annotation else None

    def annotated(self, node: Node, scope: Scope) -> int:
        """Return the expression for a value that has the annotation *node*."""
        for _ in range(10):
            parts = [part for part in node.named_children if self._file.text(part) != "None"]
            if node.type == "generic_type" and not parts[-1].named_child_count:
                return NONE
            if node.type in ("type", "binary_operator", "union_type") and len(parts) == 1:
                node = parts[0]
            elif node.type in ("generic_type", "subscript") and len(parts) > 1:
                argument = parts[1].named_children[0] if node.type == "generic_type" else parts[1]
                name = self._file.text(parts[0]).rpartition(".")[2]
                if name in ("type", "Type"):
                    return self.expression(argument, scope)
                node = argument if name in _TRANSPARENT else parts[0]
            else:
                break
        return self._draft.intern(Op.INSTANCE, base=self._type(node, scope))

    def _type(self, node: Node, scope: Scope) -> int:
        if self._file.text(node).strip("'\"").rpartition(".")[2] == "Self" and (
            body := scope.enclosing("type")
        ):
            return self._draft.intern(Op.SYMBOL, number=body.symbol)
        if node.type != "string":
            return self.expression(node, scope)
        quoted = _QUOTED_TYPE.fullmatch(self.string_text(node))
        if not quoted:
            return NONE
        first, *rest = quoted[1].split(".")
        value = NONE if self.find_locals(first, node, scope) else self.free_name(first, scope)
        for name in rest:
            value = self._draft.intern(Op.MEMBER, name, value)
        return value
