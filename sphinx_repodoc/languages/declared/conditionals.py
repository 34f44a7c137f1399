"""Parse a text whose `#if` lines stand where the grammar expects none."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from sphinx_repodoc.syntax.grammar import Grammar

CONDITIONAL = re.compile(rb"^[ \t]*# *(if|el(?:se|if)|endif)(?:.*\\\n)*.*", re.MULTILINE)


def best_tree(grammar: Grammar, data: bytes) -> Node:
    """Read it as it is, or else with every branch in turn, or else with only the first ones."""
    best = grammar.parse(data).root_node
    for text in _rewritten(data) if best.has_error and CONDITIONAL.search(data) else ():
        root = grammar.parse(text).root_node
        if not root.has_error:
            return root
        best = min(best, root, key=bytes_skipped)
    return best


def _rewritten(data: bytes) -> Iterator[bytes]:
    text = bytearray(CONDITIONAL.sub(lambda line: _blank(line[0]), data))
    yield bytes(text)
    others: list[int | None] = []  # for each open `#if`, where its other branches start
    for line in CONDITIONAL.finditer(data):
        if line[1] == b"if":
            others.append(None)
        elif others and line[1] != b"endif":
            others[-1] = others[-1] or line.end()
        elif others and (start := others.pop()):
            text[start : line.start()] = _blank(data[start : line.start()])
    yield bytes(text)


def _blank(text: bytes) -> bytes:
    return re.sub(rb"[^\n]", b" ", text)


def bytes_skipped(root: Node) -> int:
    """Return how much the parser left out. A token that it had to make up costs no symbol."""
    count, pending = 0, [root]
    while pending:
        node = pending.pop()
        if node.is_error:
            count += node.end_byte - node.start_byte
        else:
            pending += (child for child in node.children if child.has_error)
    return count
