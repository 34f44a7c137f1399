"""Go's definitions, imports and package comment."""

import re
from functools import partial

from tree_sitter import Node

from sphinx_repodoc.languages.go.facts import Alias, Interface, Result
from sphinx_repodoc.languages.go.spelling import spell
from sphinx_repodoc.languages.go.values import GoValues, results_of
from sphinx_repodoc.model import Binding, Flag, Import, Use
from sphinx_repodoc.syntax.comments import Purpose
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.grammar import Grammar
from sphinx_repodoc.syntax.nodes import child_of_type, line_of, name_of, parts
from sphinx_repodoc.syntax.parsed import parse
from sphinx_repodoc.syntax.scopes import Later, Local, Scope
from sphinx_repodoc.syntax.source import Source
from sphinx_repodoc.syntax.typed import TypedReader
from sphinx_repodoc.syntax.walk import Steps, Visits, fields

_KINDS = {"struct_type": "struct", "interface_type": "interface"}
_TEST = re.compile(r"func (?:Test|Fuzz)(?![a-z])\w*\(\w* ?\*(?:\w+\.)?[TF]\)")
_EXAMPLE = re.compile(r"func Example(?![a-z])\w*\(\)")
_OUTPUT = re.compile(r"//\s*(?:unordered )?output:", re.IGNORECASE)
_VERSION = re.compile(r"[/.]v\d+$")


class GoReader(TypedReader):
    values: GoValues

    def __init__(self, source: Source, grammar: Grammar) -> None:
        file = parse(source, grammar)
        draft = Draft(file)
        super().__init__(grammar, file, draft, GoValues(file, draft))
        self._package_line = 0

    def purpose(self) -> Purpose:
        block = self.block_above(self._package_line)
        if block is None or block.last_line + 1 < self._package_line:
            return super().purpose()
        return self.stated(self.file.comments.text(block), block.first_line) or super().purpose()

    def visit_package_clause(self, node: Node, scope: Scope) -> None:
        if name := child_of_type(node, "package_identifier"):
            self.draft.package = self.file.text(name)
            self._package_line = line_of(node)

    def visit_import_spec(self, node: Node, scope: Scope) -> None:
        path = node.child_by_field_name("path")
        if path is None:
            return
        text, alias = self.file.text(path).strip('"`'), self.file.part_text(node, "name")
        package = self.draft.add_import(
            Import(text, line_of(path), detail=Alias(alias) if alias else None)
        )
        self.draft.mention_span(
            (path.start_byte + 1, path.end_byte - 1), package, scope, Use.IMPORT
        )
        self.draft.bindings.append(Binding(alias or usual_name(text), package))

    # Functions.

    def visit_function_declaration(self, node: Node, scope: Scope) -> Steps:
        name = name_of(node)
        if name is None:
            return
        outer = Scope("block", scope)
        owner = self._receiver_type(node, outer)
        kind = "function" if node.type == "function_declaration" else "method"
        index = self._function(name, node, kind, outer)
        if owner:
            self.draft.amend(index, qualname=f"{owner}.{self.file.text(name)}")
        elif kind == "function":
            self._note_role(node, index)
        outer.symbol = index
        inner = Scope("function", outer)
        yield from self.values.parameters(node, outer, inner)
        yield from self.values.body(node, inner)

    visit_method_declaration = visit_function_declaration

    def _receiver_type(self, node: Node, scope: Scope) -> str:
        """Return the name of a method's type, and bind the type parameters that it names."""
        receivers = parts(node.child_by_field_name("receiver"))
        names = re.findall(r"\w+", self.file.part_text(receivers[0], "type")) if receivers else []
        for parameter in names[1:]:
            scope.bind(parameter, Local())
        return names[0] if names else ""

    def _function(self, name: Node, node: Node, kind: str, scope: Scope) -> int:
        first, *others = results_of(node)
        index = self.draft.define(
            name,
            node,
            kind,
            scope,
            signature=self.file.header(node, node.child_by_field_name("body")),
            flags=_privacy(self.file.text(name)),
            value=self.values.typed(first, scope),
            detail=spell(self.file, node, scope) if kind == "method" else None,
        )
        for place, result in enumerate(others, 1):
            self.draft.later(partial(self._bind_result, index, place, result, scope))
        return index

    def _bind_result(self, function: int, place: int, result: Node | None, scope: Scope) -> None:
        self.draft.bindings.append(
            Binding("", self.values.instance(result, scope), function, Result(place))
        )

    def _note_role(self, node: Node, index: int) -> None:
        symbol = self.draft.symbols[index]
        if symbol.name == "main" and self.draft.package == "main":
            self.draft.entry_line = symbol.line
        # An example without an output comment is compiled, but not run.
        if _TEST.fullmatch(symbol.signature) or (
            _EXAMPLE.fullmatch(symbol.signature) and _OUTPUT.search(self.file.text(node))
        ):
            self.draft.amend(index, flags=symbol.flags | Flag.TEST)
            self.draft.runner = "go"

    # Types.

    def visit_type_spec(self, node: Node, scope: Scope) -> Steps:
        name, underlying = name_of(node), node.child_by_field_name("type")
        if name is None or underlying is None:
            return
        kind = _KINDS.get(underlying.type, "type")
        is_alias = node.type == "type_alias" and kind == "type"
        body = child_of_type(underlying, "field_declaration_list")
        members = parts(body or underlying) if kind != "type" else []
        inner = Scope("type", scope)
        opening = body or child_of_type(underlying, "{") if kind != "type" else None
        index = inner.symbol = self.draft.define(
            name,
            node,
            kind,
            scope,
            signature="type " + self.file.header(node, opening),
            doc=self.file.doc_near(node),
            flags=_privacy(self.file.text(name)) | (Flag.ALIAS if is_alias else 0),
            value=(self.values.valued if is_alias else self.values.typed)(underlying, inner),
        )
        self.values.add_bases(index, filter(None, map(_embedded, members)), scope)
        if scope.kind != "file":
            value = partial(self.draft.symbol_value, index)
            scope.bind(self.file.text(name), Local(value, node.start_byte, alias=True))
        yield from self.values.type_parameters(node, inner)
        if is_alias:
            self.draft.amend(index, detail=spell(self.file, underlying, inner))
        elif any(member.type == "type_elem" and not _embedded(member) for member in members):
            self.draft.amend(index, detail=Interface.CONSTRAINT)
        if kind == "type":
            yield underlying, inner
        for member in members:
            if member.type == "method_elem":
                yield from self.visit_function_declaration(member, inner)
            else:
                self._define_fields(member, inner)
                yield member, inner

    visit_type_alias = visit_type_spec

    def _define_fields(self, node: Node, scope: Scope) -> None:
        kind = node.child_by_field_name("type")
        if node.type != "field_declaration" or kind is None:
            return
        # An embedded type is also a field, under the type's own name.
        embedded = kind.child_by_field_name("type") if kind.type == "generic_type" else kind
        names = node.children_by_field_name("name")
        if not names and embedded:
            names = [embedded.child_by_field_name("name") or embedded]
        for name in names:
            self._define_data(name, node, "field", scope, self.values.typed(kind, scope), "")

    # Constants and variables.

    def visit_const_declaration(self, node: Node, scope: Scope) -> Steps:
        model = None
        for item in parts(node):
            # A constant without a value repeats the one before it.
            model = item if item.child_by_field_name("value") else model
            yield from self._specification(item, model or item, "constant", scope)

    def visit_var_spec(self, node: Node, scope: Scope) -> Visits:
        return self._specification(node, node, "variable", scope)

    def _specification(self, node: Node, model: Node, kind: str, scope: Scope) -> Steps:
        declared = self.values.typed(model.child_by_field_name("type"), scope)
        values = parts(model.child_by_field_name("value"))
        names = [name for name in node.children_by_field_name("name") if name.is_named]
        for place, name in enumerate(names):
            value = declared or partial(self.values.assigned, values, place, scope)
            if scope.kind == "file":
                keyword = "const " if kind == "constant" else "var "
                self._define_data(name, node, kind, scope, value, keyword)
            else:
                self.values.declare(name, value, node, scope)
        yield from fields(node, scope, "type", "value")

    def _define_data(
        self, name: Node, node: Node, kind: str, scope: Scope, value: Later | None, keyword: str
    ) -> None:
        if self.file.text(name) in ("_", ""):
            return
        self.draft.define(
            name,
            node,
            kind,
            scope,
            signature=keyword + self.file.short_header(node),
            doc=self.file.doc_near(node),
            flags=_privacy(self.file.text(name)),
            value=value,
        )


def usual_name(path: str) -> str:
    """Return the name that the package at an import path has by convention."""
    return _VERSION.sub("", path).rpartition("/")[2].removeprefix("go-").removesuffix("-go")


def _embedded(member: Node) -> Node | None:
    if member.type == "type_elem":
        names = parts(member)
        return names[0] if len(names) == 1 and names[0].type != "negated_type" else None
    if member.type == "field_declaration" and member.child_by_field_name("name") is None:
        return member.child_by_field_name("type")
    return None


def _privacy(name: str) -> int:
    return 0 if name[:1].isupper() else Flag.INTERNAL
