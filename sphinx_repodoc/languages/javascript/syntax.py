"""Small questions about JavaScript's and TypeScript's syntax trees."""

import re

from tree_sitter import Node

from sphinx_repodoc.syntax.nodes import has_word, parts

FUNCTIONS = frozenset({"arrow_function", "function_expression", "generator_function"})
LITERAL_DEFINITIONS = FUNCTIONS | {"class", "object"}
"""Expressions that become the symbol that they are assigned to."""

_WRAPPERS = frozenset(
    {"parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression"}
)
_ESCAPE = re.compile(r"\\([\\'\"`])")


def arguments(call: Node) -> list[Node]:
    found = call.child_by_field_name("arguments")
    return parts(found) if found and found.type == "arguments" else []


def unwrapped(node: Node | None) -> Node | None:
    """Look through parentheses, casts and the earlier targets of ``a = b = value``."""
    for _ in range(20):
        if node and node.type == "assignment_expression":
            node = node.child_by_field_name("right")
        elif node and node.type in _WRAPPERS:
            node = next(iter(parts(node)), None)
        else:
            break
    return node


def source_of(node: Node | None) -> str:
    return node.text.decode(errors="replace") if node and node.text else ""


def literal_text(node: Node | None) -> str | None:
    """Return the value of a string that has no substitutions. Only quotes are unescaped."""
    if node is None or node.type not in ("string", "template_string"):
        return None
    if any(child.type == "template_substitution" for child in node.named_children):
        return None
    return _ESCAPE.sub(r"\1", source_of(node)[1:-1])


def is_placeholder(node: Node) -> bool:
    """``x = null`` says nothing against a later ``x = new Pool()``."""
    return node.type in ("null", "undefined") or (
        node.type == "unary_expression" and has_word(node, "void")
    )


def has_methods(literal: Node) -> bool:
    return literal.type == "object" and any(
        member.type == "method_definition"
        or ((value := member.child_by_field_name("value")) and value.type in FUNCTIONS)
        for member in literal.named_children
    )
