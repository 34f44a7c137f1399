"""What a file or a namespace exports, by `export` or by assigning to `exports`."""

from typing import Any

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.facts import MEANINGS, VALUE
from sphinx_repodoc.languages.javascript.headers import Headers
from sphinx_repodoc.languages.javascript.loaders import is_import
from sphinx_repodoc.languages.javascript.members import Members, Owner
from sphinx_repodoc.languages.javascript.symbols import Symbols
from sphinx_repodoc.languages.javascript.syntax import LITERAL_DEFINITIONS, unwrapped
from sphinx_repodoc.languages.javascript.values import JavaScriptValues
from sphinx_repodoc.model import NONE, BoundName, Space, Unnamed
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import has_word
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Scope, are_aliases, keyed


class Exports:
    def __init__(
        self,
        file: ParsedFile,
        draft: Draft,
        values: JavaScriptValues,
        headers: Headers,
        symbols: Symbols,
        members: Members,
    ) -> None:
        self._file = file
        self._draft = draft
        self._values = values
        self._headers = headers
        self._symbols = symbols
        self._members = members

    def add_declaration(self, node: Node, kind: str, scope: Scope, **facts: Any) -> int:
        """Add the symbol for a class, a type or an enum, and export it if it says so."""
        name, whole = node.child_by_field_name("name") or node, self._symbols.whole(node)
        facts.setdefault("signature", self._headers.signature(whole, node))
        index = self._symbols.add(name, whole, kind, scope, **facts)
        self.publish(self._draft.symbols[index].name, node, scope)
        return index

    def publish(self, name: str, declaration: Node, scope: Scope) -> None:
        """Export a declared name, if its declaration says so or is in a namespace."""
        wrapper = self._symbols.whole(declaration)
        if scope.kind == "namespace":
            self.export_local(name, name, scope)
        elif wrapper.type == "export_statement":
            is_default = has_word(wrapper, "default")
            self.export_local(name, "default" if is_default else name, scope)

    def export_local(self, name: str, exported: BoundName, scope: Scope) -> None:
        owner = self.exporter(scope)

        def export() -> None:
            for meaning in MEANINGS:
                for local in scope.find(keyed(meaning, name), 0):
                    value = local.expression() if local.alias else NONE
                    self._members.add(Owner(owner, meaning), exported, value)

        self._draft.later(export)

    def exporter(self, scope: Scope) -> int:
        """Return the symbol that holds the exports of *scope*; NONE for the file."""
        namespace = scope.enclosing("namespace")
        if namespace is None or namespace.parent is None:
            return NONE
        # Later blocks of one namespace add to the first.
        key = (Space.NAMESPACE, self._draft.symbols[namespace.symbol].name)
        return self._symbols.declared_in(namespace.parent, key, namespace.symbol)

    # Values.

    def is_exports(self, node: Node, scope: Scope) -> bool:
        if node.type == "identifier" and self._file.text(node) == "exports":
            # Wrappers for several module systems pass it as a parameter.
            return self._symbols.declared_symbol("exports", scope) == NONE
        return self._values.is_module_exports(node)

    def export_whole(
        self, node: Node, word: Node, right: Node, scope: Scope, key: BoundName
    ) -> int:
        """Export a value without a name of its own; its symbol, if it needs one, is *word*."""
        value = unwrapped(right) or right
        owner = self.exporter(scope)
        if value.type == "identifier" and not self.is_exports(value, scope):
            self._values.set_meaning(value, Space.ANY)
            self.export_local(self._file.text(value), key, scope)
        elif self._symbols.holder_of(value) != NONE:
            self._export_symbol(owner, key, self._symbols.holder_of(value))
        elif is_import(self._file, value):
            self._members.add_alias(Owner(owner), key, value, scope)
        elif value.type == "object" and key is Unnamed.WHOLE:
            self._members.set_owner(value, Owner(NONE))
        elif value.type != "identifier":
            name = value.child_by_field_name("name") if value.type in LITERAL_DEFINITIONS else None
            index = self._add_exported(node, name or word, right, scope)
            self._export_symbol(owner, key, index)
            return index
        return NONE

    def export_member(self, node: Node, name: Node, right: Node, scope: Scope) -> int:
        """Export ``exports.name = right``, and return its symbol if it needs one."""
        value = unwrapped(right) or right
        key = self._file.text(name)
        is_named = value.type == "identifier" and are_aliases(scope.find(self._file.text(value), 0))
        if self._symbols.holder_of(value) != NONE:
            self._export_symbol(NONE, key, self._symbols.holder_of(value))
            return NONE
        if is_named or is_import(self._file, value):
            self._members.add_alias(Owner(NONE), key, value, scope)
            return NONE
        index = self._add_exported(node, name, right, scope)
        self._values.suggest_receiver(value, self._values.own_module)
        self._export_symbol(NONE, key, index)
        return index

    def _export_symbol(self, owner: int, key: BoundName, index: int) -> None:
        for meaning in (VALUE, Space.TYPE):
            self._members.add(Owner(owner, meaning), key, self._draft.symbol_value(index))

    def _add_exported(self, node: Node, name: Node, right: Node, scope: Scope) -> int:
        index = self._symbols.add_assigned(name, node, right, "variable", scope)
        self._draft.amend(index, flags=0)
        self._symbols.hold(index, lambda: self._values.expression(right, scope))
        return index
