"""The statements that import and export, and the calls that load a module."""

from functools import partial

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.exports import Exports
from sphinx_repodoc.languages.javascript.facts import MEANINGS, VALUE, Loader
from sphinx_repodoc.languages.javascript.loaders import INTEROP, LOADERS
from sphinx_repodoc.languages.javascript.members import Members, Owner
from sphinx_repodoc.languages.javascript.symbols import Symbols
from sphinx_repodoc.languages.javascript.syntax import arguments, literal_text
from sphinx_repodoc.languages.javascript.values import JavaScriptValues
from sphinx_repodoc.model import NONE, Form, Import, Op, Space, Unnamed, Use
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import has_word, line_of, parts
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Local, Scope, keyed
from sphinx_repodoc.syntax.walk import Steps, Visits, children

# Calls that only name one.
_NAMERS = {"require.resolve", "import.meta.resolve", "jest.mock", "vi.mock"}


class Imports:
    def __init__(
        self,
        file: ParsedFile,
        draft: Draft,
        values: JavaScriptValues,
        symbols: Symbols,
        members: Members,
        exports: Exports,
    ) -> None:
        self._file = file
        self._draft = draft
        self._values = values
        self._symbols = symbols
        self._members = members
        self._exports = exports

    def _import(
        self,
        source: Node,
        scope: Scope,
        loader: Loader | None,
        names: tuple[str, ...],
        deferred: bool,
    ) -> int:
        """Add the import that the string *source* names, and return its module.

        Without a *loader*, the module is only named.
        """
        text = literal_text(source) or ""
        form = Form.CODE if loader else Form.GUESS
        module = self._draft.add_import(
            Import(text, line_of(source), names, form, deferred, loader)
        )
        self._draft.mention_span(
            (source.start_byte + 1, source.end_byte - 1), module, scope, Use.IMPORT
        )
        return module

    def _required(self) -> int:
        """Return what `require` gives for the latest import."""
        return self._draft.intern(
            Op.IMPORT, number=len(self._draft.imports) - 1, detail=Unnamed.WHOLE
        )

    # Calls.

    def import_call(self, node: Node, callee: str, scope: Scope) -> None:
        """Note a call that loads a module, if *node* is one."""
        given = arguments(node)
        if not given:
            return
        if callee in INTEROP and given[0].type == "call_expression":
            self._values.set_same(node, given[0])
        elif callee == "__exportStar":
            self._members.add_all(given[0], scope)
        elif (callee in LOADERS or callee in _NAMERS) and literal_text(given[0]):
            loader, around = LOADERS.get(callee), scope.enclosing("function", "file")
            deferred = loader is not Loader.REQUIRE or not self._symbols.is_outermost(around)
            module = self._import(given[0], scope, loader, (), deferred)
            values = {Loader.REQUIRE: self._required(), Loader.IMPORT: module, None: NONE}
            self._values.set_value(node, values[loader])

    def note_address(self, node: Node, scope: Scope) -> None:
        """`new URL("./worker.js", import.meta.url)` names a file beside this one."""
        given = arguments(node)
        is_beside = len(given) == 2 and self._file.text(given[1]) == "import.meta.url"
        if is_beside and (literal_text(given[0]) or "").startswith(("./", "../")):
            self._import(given[0], scope, None, (), True)

    # Statements.

    def visit_import_statement(self, node: Node, scope: Scope) -> None:
        clause = next((part for part in parts(node) if part.type.endswith("_clause")), None)
        if clause and (source := clause.child_by_field_name("source")):
            self._import(source, scope, Loader.REQUIRE, (), has_word(node, "type"))
            self._bind(parts(clause)[0], self._required(), "", scope)
            return
        source = node.child_by_field_name("source")
        if source is None or not literal_text(source):
            return
        items = [item for part in parts(clause) for item in _import_items(part)]
        names = tuple(self._imported_name(item) for item in items)
        module = self._import(
            source, scope, Loader.IMPORT, tuple(filter(None, names)), _only_types(node, items)
        )
        for item, name in zip(items, names, strict=True):
            local = item.child_by_field_name("alias") or next(iter(parts(item)), item)
            self._bind(local, module, name, scope)
            if name:
                self._mention_item(node, item, module, name, scope)

    def _imported_name(self, item: Node) -> str:
        """Return the name that *item* takes from its module. `* as all` takes none."""
        if name := item.child_by_field_name("name"):
            return literal_text(name) or self._file.text(name)
        return "default" if item.type == "identifier" else ""

    def _bind(self, local: Node, module: int, name: str, scope: Scope) -> None:
        for meaning in MEANINGS:
            value = partial(self._values.member, module, name, meaning) if name else lambda: module
            scope.bind(keyed(meaning, self._file.text(local)), Local(value, alias=True))

    def _mention_item(self, node: Node, item: Node, module: int, name: str, scope: Scope) -> None:
        meaning = Space.TYPE_FIRST if _only_types(node, [item]) else Space.ANY
        span = (item.child_by_field_name("name") or item).byte_range
        self._draft.mention_span(
            span, self._values.member(module, name, meaning), scope, Use.IMPORT
        )

    def visit_import_alias(self, node: Node, scope: Scope) -> Steps:
        """``import Short = Long.Name``"""
        if len(inner := parts(node)) == 2:
            value = partial(self._values.expression, inner[1], scope)
            for meaning in MEANINGS:
                scope.bind(keyed(meaning, self._file.text(inner[0])), Local(value, alias=True))
            self._exports.publish(self._file.text(inner[0]), node, scope)
            yield inner[1], scope

    def visit_ambient_declaration(self, node: Node, scope: Scope) -> Steps:
        for child in parts(node):
            self._symbols.wrap(child, self._symbols.whole(node))
            if child.type == "statement_block":  # `declare global`
                yield from children(child, scope)
            else:
                yield child, scope

    def visit_export_statement(self, node: Node, scope: Scope) -> Visits:
        if declaration := node.child_by_field_name("declaration"):
            self._symbols.wrap(declaration, node)
            return children(node, scope)
        clause = next((part for part in parts(node) if part.type == "export_clause"), None)
        if source := node.child_by_field_name("source"):
            self._export_from(node, source, parts(clause), scope)
            return None
        if clause:
            self._export_list(parts(clause), scope)
            return None
        word = next((child for child in node.children if child.type in ("default", "=")), None)
        if word is None or not (values := parts(node)):
            return None  # `export as namespace x`
        key = "default" if word.type == "default" else Unnamed.WHOLE
        index = self._exports.export_whole(node, word, values[-1], scope, key)
        return children(
            node, scope if index == NONE else self._symbols.inside(index, values[-1], scope)
        )

    def _export_list(self, items: list[Node], scope: Scope) -> None:
        for item in items:
            if name := item.child_by_field_name("name"):
                self._exports.export_local(self._file.text(name), self._exported_name(item), scope)
                self._values.set_meaning(name, Space.ANY)
                self._values.mention(name, name, scope, Use.IMPORT)

    def _exported_name(self, item: Node) -> str:
        name = item.child_by_field_name("alias") or item.child_by_field_name("name") or item
        return literal_text(name) or self._file.text(name)

    def _export_from(self, node: Node, source: Node, items: list[Node], scope: Scope) -> None:
        if not literal_text(source):
            return
        names = tuple(map(self._imported_name, items))
        is_star = not has_word(node, "export_clause")
        deferred = _only_types(node, items) or self._file.data.startswith(
            b"export type", node.start_byte
        )
        module = self._import(source, scope, Loader.IMPORT, names, deferred)
        owner = self._exports.exporter(scope)
        for item, name in zip(items, names, strict=True):
            self._mention_item(node, item, module, name, scope)
            for meaning in MEANINGS:
                value = self._values.member(module, name, meaning)
                self._members.add(Owner(owner, meaning), self._exported_name(item), value)
        if alias := next((part for part in parts(node) if part.type == "namespace_export"), None):
            for meaning in (VALUE, Space.NAMESPACE):
                exported = self._exported_name(alias.children[-1])
                self._members.add(Owner(owner, meaning), exported, module)
        elif is_star:
            self._members.add(Owner(owner), Unnamed.STAR, module)


def _import_items(part: Node) -> list[Node]:
    return parts(part) if part.type == "named_imports" else [part]


def _only_types(statement: Node, items: list[Node]) -> bool:
    return has_word(statement, "type") or (
        bool(items) and all(has_word(item, "type") for item in items)
    )
