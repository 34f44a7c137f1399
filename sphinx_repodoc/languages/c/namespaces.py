"""The C family's namespaces and blocks, and the names that `using` brings into them."""

import re

from tree_sitter import Node

from sphinx_repodoc.languages.c.names import NAMES, Names
from sphinx_repodoc.languages.c.parsed import CFile
from sphinx_repodoc.languages.c.scopes import Block, LocalName, Rest
from sphinx_repodoc.languages.c.symbols import Symbols
from sphinx_repodoc.model import Binding, Space, Unnamed
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.walk import Visits, children, fields


class Namespaces:
    def __init__(self, file: CFile, draft: Draft, symbols: Symbols, names: Names) -> None:
        self._file = file
        self._draft = draft
        self._symbols = symbols
        self._names = names
        self._namespace_names = {"std"}

    def is_namespace(self, name: str) -> bool:
        """Tell whether the file has so far used *name* as that of a namespace."""
        return name in self._namespace_names

    def visit_namespace_definition(self, node: Node, scope: Block) -> Visits:
        name = node.child_by_field_name("name")
        inner = Block("namespace", scope)
        if name is None:
            inner.is_internal = True
        elif not self._file.code.startswith(b"inline", node.start_byte):
            path = re.findall(r"(?!inline\b)\b\w+", self._file.word(name))
            inner = self._open_namespace(path, name.byte_range, node.byte_range, scope)
        return fields(node, inner, "body")

    def _open_namespace(
        self, path: list[str], name: tuple[int, int], whole: tuple[int, int], scope: Block
    ) -> Block:
        if not path or path[-1].encode() in self._file.blanked.macro_names:
            return Block("namespace", scope)
        self._namespace_names.update(path)
        signature = f"namespace {'::'.join(path)}"
        index = self._symbols.add(name, whole, "namespace", scope, path=path, signature=signature)
        return Block("namespace", scope, index)

    def visit_linkage_specification(self, node: Node, scope: Block) -> Visits:
        inner = Block(scope.kind, scope)
        inner.names = scope.names
        inner.is_extern_c = b'"C++"' not in self._file.data[node.start_byte : node.start_byte + 20]
        return children(node, inner)

    def visit_compound_statement(self, node: Node, scope: Block) -> Visits:
        if scope.is_local:
            return children(node, Block("block", scope))
        if opened := self._file.skeleton.namespaces.get(node.start_byte):
            place, path = (opened.start, opened.start), re.findall(r"\w+", opened.name)
            return children(node, self._open_namespace(path, place, node.byte_range, scope))
        return children(self._file.parse_body(node), Block("function", scope))

    def _visit_block(self, node: Node, scope: Block) -> Visits:
        return children(node, Block("block" if scope.is_local else "function", scope))

    visit_for_statement = visit_if_statement = visit_while_statement = _visit_block
    visit_switch_statement = visit_catch_clause = visit_requires_expression = _visit_block

    def visit_using_declaration(self, node: Node, scope: Block) -> Visits:
        rest: Rest = []
        for target in (child for child in node.named_children if child.type in NAMES):
            name = self._file.word(target).rpartition(":")[2].strip()
            if any(child.type in ("namespace", "enum") for child in node.children):
                self._namespace_names.add(name)
                used = self._names.link(target, scope, rest, Space.TYPE)
                self._draft.bindings.append(Binding(Unnamed.STAR, used, scope.symbol))
            else:
                self._bind_alias(name, self._names.link(target, scope, rest), scope)
        return rest

    def visit_namespace_alias_definition(self, node: Node, scope: Block) -> Visits:
        rest: Rest = []
        name, target = node.named_children[0], node.named_children[-1]
        self._namespace_names.add(self._file.word(name))
        self._bind_alias(
            self._file.word(name), self._names.link(target, scope, rest, Space.TYPE), scope
        )
        return rest

    def _bind_alias(self, name: str, value: int, scope: Block) -> None:
        if scope.is_local and scope.kind != "type":
            scope.names[name] = LocalName(value, is_alias=True)
        else:
            self._draft.bindings.append(Binding(name, value, scope.symbol))
