"""Walk a syntax tree, and hand each node to the part of a reader that visits its type.

A part's method ``visit_<node type>(node, scope)`` returns the ``(node, scope)`` pairs to visit
next, or None for none. Nodes without such a method have all their named children visited. Real
trees are thousands of levels deep, so nothing may recurse without a bound, and `Node.parent`,
which searches from the root, is best avoided.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import repeat

from tree_sitter import Node

from sphinx_repodoc.syntax.scopes import Scope

Steps = Iterator[tuple[Node, Scope]]
"""What a visitor that is a generator yields."""

Visits = Iterable[tuple[Node, Scope]] | None


def walk(root: Node, file_scope: Scope, parts: Iterable[object]) -> None:
    """Visit all below *root*. Of two *parts* that visit one type of node, the later is called."""
    visitors: dict[str, Callable[[Node, Scope], Visits]] = {}
    for part in parts:
        kind: type = type(part)
        visitors |= {node_type: getattr(part, name) for node_type, name in _visited_by(kind)}
    stack: list[Steps] = [children(root, file_scope)]
    while stack:
        for node, scope in stack[-1]:
            visitor = visitors.get(node.type)
            if visitor is None:
                if node.named_child_count:
                    stack.append(zip(node.named_children, repeat(scope)))
                    break
            elif (visits := visitor(node, scope)) is not None:
                stack.append(iter(visits))
                break
        else:
            stack.pop()


@cache
def _visited_by(part: type) -> list[tuple[str, str]]:
    return [(name.removeprefix("visit_"), name) for name in dir(part) if name.startswith("visit_")]


def children(node: Node, scope: Scope) -> Steps:
    return zip(node.named_children, repeat(scope))


def fields(node: Node, scope: Scope, *names: str) -> list[tuple[Node, Scope]]:
    return [(child, scope) for name in names for child in node.children_by_field_name(name)]


def block(node: Node, scope: Scope) -> Visits:
    """Visit a node that has locals of its own."""
    return children(node, Scope("block", scope))


def skip(node: Node, scope: Scope) -> Visits:
    """Visit a node in which nothing names a definition."""
    return None
