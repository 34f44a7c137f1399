"""Small questions about the nodes of any grammar."""

from tree_sitter import Node

_COMMENTS = frozenset({"comment", "line_comment", "block_comment"})


def parts(node: Node | None) -> list[Node]:
    """Return the named children that are not comments."""
    return [part for part in node.named_children if part.type not in _COMMENTS] if node else []


def first_part(node: Node | None) -> Node | None:
    return next(iter(parts(node)), None)


def child_of_type(node: Node | None, *types: str) -> Node | None:
    for child in node.children if node else ():
        if child.type in types:
            return child
    return None


def has_word(node: Node, word: str) -> bool:
    """Tell whether *node* has a keyword such as ``static`` as its own child."""
    return child_of_type(node, word) is not None


def name_of(node: Node) -> Node | None:
    """Return a definition's name, unless the parser made one up to get past an error."""
    name = node.child_by_field_name("name")
    return name if name and not name.is_missing else None


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def end_line_of(node: Node) -> int:
    row, column = node.end_point
    return row + 1 if column or row == node.start_point[0] else row
