"""Small questions about Rust's paths and types, as they are written."""

from tree_sitter import Node

from sphinx_repodoc.syntax.parsed import ParsedFile

_SCOPED = ("scoped_identifier", "scoped_type_identifier")
_GENERIC = ("generic_type", "generic_type_with_turbofish")
_MARKER_TRAITS = {"Send", "Sync", "Sized", "Copy", "Clone", "Unpin", "Debug", "Default"}


def segments(node: Node) -> tuple[list[Node], list[Node]]:
    """Return a path's names in order, and the types written inside it."""
    names, types = [], []
    current: Node | None = node
    while current:
        if current.type in _SCOPED:
            names += current.children_by_field_name("name")
            current = current.child_by_field_name("path")
        elif current.type in _GENERIC:
            types += current.children_by_field_name("type_arguments")
            current = current.child_by_field_name("type")
        else:
            names.append(current)
            types += [current] if current.type == "bracketed_type" else []
            break
    return names[::-1], types


def is_macro(file: ParsedFile, callee: Node) -> bool:
    """Tell a macro that was respelled as a call, by the text as it is written."""
    return file.data.startswith(b"!", callee.end_byte)


def last_name(file: ParsedFile, node: Node) -> str:
    """Return the name of a type, without its path, arguments or reference."""
    while inner := node.child_by_field_name("type") or node.child_by_field_name("trait"):
        node = inner
    return file.part_text(node, "name") if node.type in _SCOPED else file.header(node)


def main_bound(file: ParsedFile, bounds: list[Node]) -> Node | None:
    real = (b for b in bounds if b.type not in ("lifetime", "removed_trait_bound"))
    return next((b for b in real if last_name(file, b) not in _MARKER_TRAITS), None)
