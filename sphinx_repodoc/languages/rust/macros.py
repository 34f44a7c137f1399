"""Let the parser see inside macro calls, whose arguments it otherwise leaves as bare tokens.

No macro is expanded. Arguments that read as expressions are respelled as a call, so `m![a; b]`
is parsed as `m (a, b)`, and a macro around whole items is blanked. Every byte keeps its place.
"""

import re
from functools import cache
from typing import NamedTuple

import tree_sitter_rust
from tree_sitter import Language, Node, Query, QueryCursor

from sphinx_repodoc.syntax.grammar import Grammar
from sphinx_repodoc.syntax.nodes import parts

_ROUNDS = 3  # how deep macros inside macros are opened
# Their arguments are not code of this file.
_QUOTING = re.compile(rb"(?:\w+::)*(?:cfg|stringify|concat_idents|\w*quote\w*|\w*asm)")
_OTHER_ITEMS = ("use_declaration", "extern_crate_declaration", "macro_definition")


class Opened(NamedTuple):
    text: bytes
    blanked: list[tuple[int, int]]  # where the names of macros around items were


@cache
def _query() -> Query:
    patterns = """(macro_invocation) @any
        (source_file (macro_invocation) @item) (declaration_list (macro_invocation) @item)
        (source_file (expression_statement (macro_invocation) @item))"""
    return Query(Language(tree_sitter_rust.language()), patterns)


def open_macros(data: bytes, grammar: Grammar) -> Opened:
    """Return the text to parse. A round that would add a syntax error is undone."""
    opened = Opened(data, [])
    root = grammar.parse(data).root_node
    seen: set[int] = set()
    for _ in range(_ROUNDS):
        text, blanked = bytearray(opened.text), list(opened.blanked)
        found = QueryCursor(_query()).captures(root)
        items = {node.start_byte for node in found.get("item", ())}
        for node in found.get("any", ()):
            if node.start_byte not in seen and not node.has_error:
                seen.add(node.start_byte)
                blanked += _open(node, node.start_byte in items, text, grammar)
        if text == opened.text:
            break
        changed = grammar.parse(bytes(text)).root_node
        if changed.has_error and not root.has_error:
            break
        opened, root = Opened(bytes(text), sorted(blanked)), changed
    return opened


def _open(node: Node, is_item: bool, text: bytearray, grammar: Grammar) -> list[tuple[int, int]]:
    name, tokens = node.children[0], node.children[-1]
    spelled = bytes(text[name.start_byte : name.end_byte])
    if _QUOTING.fullmatch(spelled) or text[name.end_byte : name.end_byte + 1] != b"!":
        return []
    groups = [tokens]
    if spelled.endswith(b"cfg_if"):
        groups = [part for part in parts(tokens) if text[part.start_byte] == ord("{")]
    bodies = [(group.start_byte + 1, group.end_byte - 1) for group in groups]
    may_hold_items = is_item or spelled.endswith((b"lazy_static", b"thread_local"))
    if may_hold_items and all(_are_items(bytes(text[a:b]), grammar) for a, b in bodies):
        edges = [node.start_byte, *(edge for body in bodies for edge in body), node.end_byte]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            text[start:end] = re.sub(rb"[^\n]", b" ", text[start:end])
        return [name.byte_range] if name.type == "identifier" else []
    # A call cannot be among a block's items, nor end a statement without a semicolon.
    is_statement = text[node.end_byte : node.end_byte + 1] == b";"
    if is_item and not (is_statement and node.start_point[1] == 0):
        return []
    if is_statement or text[tokens.start_byte] != ord("{"):
        _respell(name, tokens, text, grammar)
    return []


def _are_items(body: bytes, grammar: Grammar) -> bool:
    root = grammar.parse(body).root_node
    kinds = [part.type for part in parts(root) if part.type != "macro_invocation"]
    return not root.has_error and all(k.endswith("_item") or k in _OTHER_ITEMS for k in kinds)


def _respell(name: Node, tokens: Node, text: bytearray, grammar: Grammar) -> None:
    start, end = tokens.byte_range
    call = bytearray(b"(" + text[start + 1 : end - 1] + b")")
    for token in tokens.children:
        if token.type == ";":
            call[token.start_byte - start] = ord(",")
    if not grammar.parse(b"f" + bytes(call) + b";").root_node.has_error:
        text[start:end] = call
        text[name.end_byte] = ord(" ")
