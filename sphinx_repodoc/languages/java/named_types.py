"""Java's types by name alone, as far as one file tells them. They choose among overloads."""

import re
from collections.abc import Callable

from tree_sitter import Node

from sphinx_repodoc.languages.java.facts import Argument, Literal
from sphinx_repodoc.model import NONE, Space
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import parts
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Local, Scope, are_aliases

_COMPARISONS = {"==", "!=", "<", "<=", ">", ">=", "&&", "||", "!"}
# What methods of these names give, by the standard library's custom.
_RESULTS = {
    **dict.fromkeys(("toString", "substring", "trim", "toLowerCase", "toUpperCase"), "String"),
    **dict.fromkeys(("equals", "isEmpty", "startsWith", "endsWith", "contains"), "boolean"),
    **{f"{kind}Value": kind for kind in ("int", "long", "float", "double", "boolean")},
    "hashCode": "int",
    "ordinal": "int",
    "charAt": "char",
    "getClass": "Class",
}
_LITERAL_TYPES: dict[str, Argument] = {
    "null_literal": Literal.NULL,
    "lambda_expression": Literal.FUNCTION,
    "method_reference": Literal.FUNCTION,
    "instanceof_expression": "boolean",
    "string_literal": "String",
    "character_literal": "char",
    "true": "boolean",
    "false": "boolean",
    "class_literal": "Class",
}
_MAX_TERMS = 20


def is_function(node: Node) -> bool:
    return _LITERAL_TYPES.get(node.type) is Literal.FUNCTION


class NamedTypes:
    def __init__(
        self, file: ParsedFile, draft: Draft, find_locals: Callable[[str, Node, Scope], list[Local]]
    ) -> None:
        self._file = file
        self._draft = draft
        self._find_locals = find_locals
        self._declared: dict[Local, str] = {}

    def declare(self, local: Local, kind: Node | None, scope: Scope) -> None:
        self._declared[local] = self.exact_name(kind, scope)

    def of(self, node: Node, scope: Scope) -> Argument:
        match node.type:
            case "identifier":
                bound = self._find_locals(self._file.text(node), node, scope)
                return self._declared.get(bound[0], "") if bound else ""
            case "this" if (body := scope.enclosing("type")) and body.symbol != NONE:
                symbol = self._draft.symbols[body.symbol]
                return (
                    symbol.name if symbol.name.isidentifier() and symbol.kind != "constant" else ""
                )
            case "decimal_integer_literal" | "hex_integer_literal":
                return "long" if self._file.text(node)[-1:] in "lL" else "int"
            case "decimal_floating_point_literal":
                return "float" if self._file.text(node)[-1:] in "fF" else "double"
            case "object_creation_expression" | "cast_expression":
                return self.exact_name(node.child_by_field_name("type"), scope)
            case "array_creation_expression":
                sizes = (part for part in parts(node) if part.type.startswith("dimensions"))
                depth = sum(
                    self._file.text(s).count("[") if s.type == "dimensions" else 1 for s in sizes
                )
                return self.type_name(node.child_by_field_name("type")) + "[]" * depth
            case "method_invocation":
                return _RESULTS.get(self._file.part_text(node, "name"), "")
            case "array_access" if (
                array := node.child_by_field_name("array")
            ) and array.type == "identifier":
                kind = self.of(array, scope)
                return kind[:-2] if isinstance(kind, str) and kind.endswith("[]") else ""
            case "binary_expression" | "unary_expression":
                return self._operated(node, scope)
        return _LITERAL_TYPES.get(node.type, "")

    def _operated(self, node: Node, scope: Scope) -> Argument:
        operator, sides = self._file.part_text(node, "operator"), parts(node)
        if operator in _COMPARISONS:
            return "boolean"
        # Sums of text are long chains to the left.
        for _ in range(_MAX_TERMS if operator == "+" else 0):
            if not sides or self._file.part_text(sides[0], "operator") != "+":
                break
            sides[:1] = parts(sides[0])
        simple = (side for side in sides if not side.type.endswith("ary_expression"))
        kinds = [self.of(side, scope) for side in simple]
        if operator == "+" and "String" in kinds:
            return "String"
        is_same = len(kinds) == len(sides) and len(set(kinds)) == 1
        return kinds[0] if is_same and kinds[0] in ("int", "long", "float", "double") else ""

    def exact_name(self, node: Node | None, scope: Scope) -> str:
        """Like `type_name`, but a type variable has none."""
        name = self.type_name(node)
        bound = scope.find((Space.TYPE, name.partition("[")[0]), node.start_byte) if node else []
        return name if are_aliases(bound) else ""

    def type_name(self, node: Node | None) -> str:
        """Return a type without its package, arguments and annotations: "List", "int[]"."""
        text = re.sub(r"(?s)<.*>|@\w+\s|\s", "", self._file.text(node)) if node else ""
        return "" if text == "var" else text.rpartition(".")[2]
