"""Spell a Go type or a method's signature without the names of parameters."""

from tree_sitter import Node

from sphinx_repodoc.languages.go.facts import Named, Spelled
from sphinx_repodoc.languages.go.values import results_of
from sphinx_repodoc.syntax.nodes import parts
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Scope

_FUNCTIONS = ("function_type", "method_elem", "method_declaration")
_UNSPOKEN = ("comment", ";", "\n")


def spell(file: ParsedFile, node: Node, scope: Scope) -> Spelled | None:
    """Return None for what names a type parameter or a local type, which cannot be compared."""
    words: list[str | Named] = []
    pending: list[Node | str] = [node]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            words.append(item)
        elif item.type in ("type_identifier", "identifier"):
            if scope.holder(file.text(item)):
                return None
            words.append(Named("", file.text(item)))
        elif item.type == "qualified_type":
            words.append(Named(file.part_text(item, "package"), file.part_text(item, "name")))
        else:
            pending += reversed(_pieces(file, item))
    return Spelled(tuple(words))


def _pieces(file: ParsedFile, node: Node) -> list[Node | str]:
    if node.type == "parenthesized_type":
        return [*parts(node)]
    if node.type not in _FUNCTIONS:
        spoken = (child for child in node.children if child.type not in _UNSPOKEN)
        return [*spoken] or [file.text(node)]
    pieces: list[Node | str] = [file.part_text(node, "name") or "func", "("]
    for item in parts(node.child_by_field_name("parameters")):
        dots = ["..."] if item.type == "variadic_parameter_declaration" else []
        count = len(item.children_by_field_name("name")) or 1
        pieces += [*dots, item.child_by_field_name("type") or item, ","] * count
    pieces += [")", "("]
    for result in filter(None, results_of(node)):
        pieces += [result, ","]
    return [*pieces, ")"]
