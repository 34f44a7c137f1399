"""The C family's templates, enumerators, typedefs, aliases and concepts."""

from tree_sitter import Node

from sphinx_repodoc.languages.c.parsed import CFile
from sphinx_repodoc.languages.c.scopes import Block, LocalName, Rest
from sphinx_repodoc.languages.c.symbols import MAX_VALUE_SHOWN, Symbols
from sphinx_repodoc.languages.c.types import SPECIFIERS, Types
from sphinx_repodoc.model import Flag, Op
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.prose import shorten
from sphinx_repodoc.syntax.walk import Visits, children, fields


class Declarations:
    def __init__(self, file: CFile, draft: Draft, symbols: Symbols, types: Types) -> None:
        self._file = file
        self._draft = draft
        self._symbols = symbols
        self._types = types

    def visit_template_declaration(self, node: Node, scope: Block) -> Visits:
        inner = Block(scope.kind, scope)
        self._symbols.note_template(node)
        return children(node, inner)

    def _visit_type_parameter(self, node: Node, scope: Block) -> Visits:
        name = (
            node.child_by_field_name("name") or node.named_child(0)
            if node.named_child_count
            else None
        )
        if name and name != node.child_by_field_name("default_type"):
            scope.names[self._file.word(name)] = LocalName()
        return fields(node, scope, "default_type")

    visit_type_parameter_declaration = _visit_type_parameter
    visit_variadic_type_parameter_declaration = _visit_type_parameter
    visit_optional_type_parameter_declaration = _visit_type_parameter

    def visit_template_instantiation(self, node: Node, scope: Block) -> Visits:
        return children(node, Block("function", scope))

    def visit_enumerator(self, node: Node, scope: Block) -> Visits:
        name = node.child_by_field_name("name") or node
        if scope.is_local and isinstance(scope.parent, Block) and scope.kind == "type":
            scope.parent.names[self._file.word(name)] = LocalName()
        if scope.is_local and scope.kind != "type":
            scope.names[self._file.word(name)] = LocalName()
        else:
            signature = shorten(self._file.one_line(*node.byte_range), MAX_VALUE_SHOWN)
            path = [self._file.word(name)]
            self._symbols.add(
                name.byte_range, node.byte_range, "constant", scope, path=path, signature=signature
            )
        return fields(node, scope, "value")

    def visit_type_definition(self, node: Node, scope: Block) -> Visits:
        rest: Rest = []
        spelled = node.child_by_field_name("type")
        declarators = node.children_by_field_name("declarator")
        body = spelled.child_by_field_name("body") if spelled else None
        if spelled and body and spelled.type in SPECIFIERS:
            tag = spelled.child_by_field_name("name")
            own = next((part for part in declarators if not part.named_child_count), None)
            self._symbols.set_beginning(spelled, node.start_byte if tag else spelled.start_byte)
            value = self._draft.intern(
                Op.INSTANCE, "", self._types.specifier(spelled, scope, rest, own)
            )
            # `typedef struct a {...} a;` is one type.
            declarators = [
                d for d in declarators if self._file.word(d) != self._file.word(tag or own or node)
            ]
        else:
            value = self._types.value(spelled, scope, rest)
        start = self._file.start_of(node.start_byte)
        signature = self._file.without_body(body, start, node.end_byte).rstrip("; ")
        for declarator in declarators:
            name, held, function = self._types.unwrap(declarator, value, scope, rest)
            rest += fields(function, Block("function", scope), "parameters") if function else []
            self._define_alias(name, (start, node.end_byte), signature, held, scope)
        return rest

    def visit_alias_declaration(self, node: Node, scope: Block) -> Visits:
        rest: Rest = []
        value = self._types.value(node.child_by_field_name("type"), scope, rest)
        whole = (self._symbols.beginning(node), node.end_byte)
        signature = self._file.one_line(*whole).rstrip("; ")
        self._define_alias(node.child_by_field_name("name"), whole, signature, value, scope)
        return rest

    def visit_concept_definition(self, node: Node, scope: Block) -> Visits:
        name, *others = node.named_children
        whole = (self._symbols.beginning(node), node.end_byte)
        signature = self._file.one_line(whole[0], name.end_byte)
        path = [self._file.word(name)]
        self._symbols.add(
            name.byte_range, whole, "interface", scope, path=path, signature=signature
        )
        return [(other, scope) for other in others]

    def _define_alias(
        self, name: Node | None, whole: tuple[int, int], signature: str, value: int, scope: Block
    ) -> None:
        if name is None or not (word := self._file.word(name)):
            return
        if word.encode() not in self._file.blanked.macro_names:
            facts = {"signature": signature, "value": value, "flags": Flag.ALIAS}
            index = self._symbols.add(name.byte_range, whole, "type", scope, path=[word], **facts)
            if scope.is_local:
                scope.names[word] = LocalName(self._draft.symbol_value(index), is_alias=True)
