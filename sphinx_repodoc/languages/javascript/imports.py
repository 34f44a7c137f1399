"""The imports and exports of one file, as ES modules and as CommonJS."""

from functools import partial

from tree_sitter import Node

from sphinx_repodoc.languages.javascript.assignments import Assignments
from sphinx_repodoc.languages.javascript.facts import MEANINGS, VALUE, Loader
from sphinx_repodoc.languages.javascript.symbols import Owner
from sphinx_repodoc.languages.javascript.syntax import arguments, has_word, literal_text, parts
from sphinx_repodoc.model import NONE, Form, Import, Op, Space, Unnamed, Use
from sphinx_repodoc.syntax.reader import Steps, Visits
from sphinx_repodoc.syntax.scopes import Local, Scope, keyed

# Calls that load a module.
_LOADERS = {
    "require": Loader.REQUIRE,
    **dict.fromkeys(("import", "jest.requireActual", "vi.importActual"), Loader.IMPORT),
}
# Calls that only name one.
_NAMERS = {"require.resolve", "import.meta.resolve", "jest.mock", "vi.mock"}
# What compilers wrap around `require` to give it the shape of an ES module.
_INTEROP = {"__importStar", "__importDefault", "_interopRequireDefault", "_interopRequireWildcard"}


class Imports(Assignments):
    def callee_text(self, call: Node) -> str:
        """Return what is called, if that is short enough to be a well-known name."""
        callee = call.child_by_field_name("function")
        return self.text(callee) if callee and callee.end_byte - callee.start_byte < 40 else ""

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
        module = self.add_import(Import(text, self.line(source), names, form, deferred, loader))
        self.mention_span((source.start_byte + 1, source.end_byte - 1), module, scope, Use.IMPORT)
        return module

    def _required(self) -> int:
        """Return what `require` gives for the latest import."""
        return self.intern(Op.IMPORT, number=len(self.imports) - 1, detail=Unnamed.WHOLE)

    # Calls.

    def is_import(self, node: Node | None) -> bool:
        for _ in range(6):
            if node is None:
                break
            if node.type == "member_expression":
                node = node.child_by_field_name("object")
            elif node.type in ("await_expression", "parenthesized_expression"):
                node = next(iter(parts(node)), None)
            elif node.type != "call_expression":
                break
            elif (callee := self.callee_text(node)) in _INTEROP:
                node = next(iter(arguments(node)), None)
            else:
                is_literal = any(map(literal_text, arguments(node)[:1]))
                return is_literal and callee in _LOADERS
        return False

    def import_call(self, node: Node, callee: str, scope: Scope) -> None:
        """Note a call that loads a module, if *node* is one."""
        given = arguments(node)
        if not given:
            return
        if callee in _INTEROP and given[0].type == "call_expression":
            self.same_as[node.id] = given[0]
        elif callee == "__exportStar":
            self.export_all(given[0], scope)
        elif (callee in _LOADERS or callee in _NAMERS) and literal_text(given[0]):
            loader, home = _LOADERS.get(callee), scope.enclosing("function", "file")
            deferred = loader is not Loader.REQUIRE or home not in self.outermost
            module = self._import(given[0], scope, loader, (), deferred)
            values = {Loader.REQUIRE: self._required(), Loader.IMPORT: module, None: NONE}
            self.value_at[node.id] = values[loader]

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
            return literal_text(name) or self.text(name)
        return "default" if item.type == "identifier" else ""

    def _bind(self, local: Node, module: int, name: str, scope: Scope) -> None:
        for meaning in MEANINGS:
            value = partial(self.member, module, name, meaning) if name else lambda: module
            scope.bind(keyed(meaning, self.text(local)), Local(value, alias=True))

    def _mention_item(self, node: Node, item: Node, module: int, name: str, scope: Scope) -> None:
        meaning = Space.TYPE_FIRST if _only_types(node, [item]) else Space.ANY
        span = (item.child_by_field_name("name") or item).byte_range
        self.mention_span(span, self.member(module, name, meaning), scope, Use.IMPORT)

    def visit_import_alias(self, node: Node, scope: Scope) -> Steps:
        """``import Short = Long.Name``"""
        if len(inner := parts(node)) == 2:
            value = partial(self.expression, inner[1], scope)
            for meaning in MEANINGS:
                scope.bind(keyed(meaning, self.text(inner[0])), Local(value, alias=True))
            self.publish(self.text(inner[0]), node, scope)
            yield inner[1], scope

    def visit_ambient_declaration(self, node: Node, scope: Scope) -> Steps:
        for child in parts(node):
            self.wrappers[child.id] = self.whole(node)
            if child.type == "statement_block":  # `declare global`
                yield from self.children(child, scope)
            else:
                yield child, scope

    def visit_export_statement(self, node: Node, scope: Scope) -> Visits:
        if declaration := node.child_by_field_name("declaration"):
            self.wrappers[declaration.id] = node
            return self.children(node, scope)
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
        index = self.export_whole(node, word, values[-1], scope, key)
        return self.children(
            node, scope if index == NONE else self.inside(index, values[-1], scope)
        )

    def _export_list(self, items: list[Node], scope: Scope) -> None:
        for item in items:
            if name := item.child_by_field_name("name"):
                self.export_local(self.text(name), self._exported_name(item), scope)
                self.meaning_at[name.id] = Space.ANY
                self.mention(name, name, scope, Use.IMPORT)

    def _exported_name(self, item: Node) -> str:
        name = item.child_by_field_name("alias") or item.child_by_field_name("name") or item
        return literal_text(name) or self.text(name)

    def _export_from(self, node: Node, source: Node, items: list[Node], scope: Scope) -> None:
        if not literal_text(source):
            return
        names = tuple(map(self._imported_name, items))
        is_star = not has_word(node, "export_clause")
        deferred = _only_types(node, items) or self.data.startswith(b"export type", node.start_byte)
        module = self._import(source, scope, Loader.IMPORT, names, deferred)
        owner = self.exporter(scope)
        for item, name in zip(items, names, strict=True):
            self._mention_item(node, item, module, name, scope)
            for meaning in MEANINGS:
                value = self.member(module, name, meaning)
                self.add_member(Owner(owner, meaning), self._exported_name(item), value)
        if alias := next((part for part in parts(node) if part.type == "namespace_export"), None):
            for meaning in (VALUE, Space.NAMESPACE):
                exported = self._exported_name(alias.children[-1])
                self.add_member(Owner(owner, meaning), exported, module)
        elif is_star:
            self.add_member(Owner(owner), Unnamed.STAR, module)


def _import_items(part: Node) -> list[Node]:
    return parts(part) if part.type == "named_imports" else [part]


def _only_types(statement: Node, items: list[Node]) -> bool:
    return has_word(statement, "type") or (
        bool(items) and all(has_word(item, "type") for item in items)
    )
