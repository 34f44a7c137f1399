"""TypeScript's enums and namespaces."""

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.exports import Exports
from sphinx_repodoc.languages.javascript.facts import MEANINGS, VALUE
from sphinx_repodoc.languages.javascript.headers import Headers
from sphinx_repodoc.languages.javascript.members import Members, Owner
from sphinx_repodoc.languages.javascript.symbols import Symbols
from sphinx_repodoc.model import Space, Unnamed
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import parts
from sphinx_repodoc.syntax.scopes import Scope
from sphinx_repodoc.syntax.walk import Steps, Visits, children, fields


class Namespaces:
    def __init__(
        self, draft: Draft, headers: Headers, symbols: Symbols, members: Members, exports: Exports
    ) -> None:
        self._draft = draft
        self._headers = headers
        self._symbols = symbols
        self._members = members
        self._exports = exports

    def visit_enum_declaration(self, node: Node, scope: Scope) -> Steps:
        index = self._exports.add_declaration(node, "enum", scope)
        self._symbols.declare(index, scope, *MEANINGS)
        inner = Scope("block", scope, index)
        for member in parts(node.child_by_field_name("body")):
            name = member.child_by_field_name("name") or member
            constant = self._symbols.add_assigned(name, member, None, "constant", inner)
            self._symbols.declare(constant, inner, VALUE)
            for meaning in (VALUE, Space.TYPE):
                self._members.add_symbol(constant, Owner(index, meaning))
            yield from fields(member, inner, "value")

    def visit_internal_module(self, node: Node, scope: Scope) -> Visits:
        name, whole = node.child_by_field_name("name"), self._symbols.whole(node)
        names: list[Node] = []
        while name:  # `namespace a.b` is `b` inside `a`
            names.append(name.child_by_field_name("property") or name)
            name = name.child_by_field_name("object")
        for name in reversed(names):
            signature = self._headers.signature(whole, node)
            index = self._symbols.add(name, whole, "namespace", scope, signature=signature)
            if name.type != "string":
                self._declare_namespace(index, node, scope)
            scope = Scope("namespace", scope, index)
        body = node.child_by_field_name("body")
        return children(body, scope) if body else None

    visit_module = visit_internal_module

    def _declare_namespace(self, index: int, node: Node, scope: Scope) -> None:
        name = self._draft.symbols[index].name
        self._symbols.declare(index, scope, VALUE, Space.NAMESPACE, weak=True)
        self._exports.publish(name, node, scope)
        # It adds its members to a function or class of its name.
        merged = self._symbols.declared_in(scope, name, index)
        if self._draft.symbols[merged].kind != "namespace":
            self._members.add(Owner(merged), Unnamed.STAR, self._draft.symbol_value(index))
