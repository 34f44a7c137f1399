"""Namespaces, templates and types of the C family."""

import re

from tree_sitter import Node

from sphinx_repodoc.languages.c.base import Block, Name, Rest
from sphinx_repodoc.languages.c.expressions import NAMES, SPECIFIERS, Expressions
from sphinx_repodoc.model import NONE, Base, Binding, Flag, Op, Space, Unnamed, Use
from sphinx_repodoc.syntax.prose import shorten
from sphinx_repodoc.syntax.reader import Visits
from sphinx_repodoc.syntax.source import Source

MAX_VALUE_SHOWN = 100


class Declarations(Expressions):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.namespace_names: set[str] = {"std"}
        self._templates: dict[int, int] = {}  # where `template` stands, by what follows it

    # Namespaces.

    def visit_namespace_definition(self, node: Node, scope: Block) -> Visits:
        name = node.child_by_field_name("name")
        inner = Block("namespace", scope)
        if name is None:
            inner.is_internal = True
        elif not self.code.startswith(b"inline", node.start_byte):
            path = re.findall(r"(?!inline\b)\b\w+", self.word(name))
            inner = self._open_namespace(path, name.byte_range, node.byte_range, scope)
        return self.fields(node, inner, "body")

    def _open_namespace(
        self, path: list[str], name: tuple[int, int], whole: tuple[int, int], scope: Block
    ) -> Block:
        if not path or path[-1].encode() in self.skeleton.macro_names:
            return Block("namespace", scope)
        self.namespace_names.update(path)
        signature = f"namespace {'::'.join(path)}"
        index = self.add_symbol(name, whole, "namespace", scope, path=path, signature=signature)
        return Block("namespace", scope, index)

    def visit_compound_statement(self, node: Node, scope: Block) -> Visits:
        if scope.is_local:
            return self.children(node, Block("block", scope))
        if opened := self.skeleton.namespaces.get(node.start_byte):
            place, path = (opened.start, opened.start), re.findall(r"\w+", opened.name)
            return self.children(node, self._open_namespace(path, place, node.byte_range, scope))
        return self.children(self.parse_body(node), Block("function", scope))

    def _visit_block(self, node: Node, scope: Block) -> Visits:
        return self.children(node, Block("block" if scope.is_local else "function", scope))

    visit_for_statement = visit_if_statement = visit_while_statement = _visit_block
    visit_switch_statement = visit_catch_clause = visit_requires_expression = _visit_block

    def visit_using_declaration(self, node: Node, scope: Block) -> Visits:
        rest: Rest = []
        for target in (child for child in node.named_children if child.type in NAMES):
            name = self.word(target).rpartition(":")[2].strip()
            if any(child.type in ("namespace", "enum") for child in node.children):
                self.namespace_names.add(name)
                used = self.name(target, scope, rest, Space.TYPE)
                self.bindings.append(Binding(Unnamed.STAR, used, scope.symbol))
            else:
                self._bind_alias(name, self.name(target, scope, rest), scope)
        return rest

    def visit_namespace_alias_definition(self, node: Node, scope: Block) -> Visits:
        rest: Rest = []
        name, target = node.named_children[0], node.named_children[-1]
        self.namespace_names.add(self.word(name))
        self._bind_alias(self.word(name), self.name(target, scope, rest, Space.TYPE), scope)
        return rest

    def _bind_alias(self, name: str, value: int, scope: Block) -> None:
        if scope.is_local and scope.kind != "type":
            scope.names[name] = Name(value, is_alias=True)
        else:
            self.bindings.append(Binding(name, value, scope.symbol))

    # Templates.

    def visit_template_declaration(self, node: Node, scope: Block) -> Visits:
        inner = Block(scope.kind, scope)
        start = self._templates.get(node.start_byte, node.start_byte)
        for child in node.named_children:
            self._templates[child.start_byte] = start
        return self.children(node, inner)

    def _visit_type_parameter(self, node: Node, scope: Block) -> Visits:
        name = (
            node.child_by_field_name("name") or node.named_child(0)
            if node.named_child_count
            else None
        )
        if name and name != node.child_by_field_name("default_type"):
            scope.names[self.word(name)] = Name()
        return self.fields(node, scope, "default_type")

    visit_type_parameter_declaration = _visit_type_parameter
    visit_variadic_type_parameter_declaration = _visit_type_parameter
    visit_optional_type_parameter_declaration = _visit_type_parameter

    def _beginning(self, node: Node) -> int:
        return self.start_of(self._templates.get(node.start_byte, node.start_byte))

    # Types.

    def _visit_specifier(self, node: Node, scope: Block) -> Visits:
        """It stands alone, as a definition or a forward declaration."""
        rest: Rest = []
        name = node.child_by_field_name("name")
        if node.child_by_field_name("body") or scope.is_local:
            self.specifier(node, scope, rest)
        elif name and name.type == "type_identifier":
            self._define_type(node, name, scope, rest)
        return rest

    visit_class_specifier = visit_struct_specifier = _visit_specifier
    visit_union_specifier = visit_enum_specifier = _visit_specifier

    def visit_type_descriptor(self, node: Node, scope: Block) -> Visits:
        rest: Rest = []
        self.type_value(node, scope, rest, None)
        return rest

    def specifier(self, node: Node, scope: Block, rest: Rest, alias: Node | None = None) -> int:
        name, body = node.child_by_field_name("name") or alias, node.child_by_field_name("body")
        if body is None:
            tags = Block("block", None, scope.symbol)
            tags.names = {key: local for key, local in scope.names.items() if local.is_alias}
            return self.name(name, tags, rest, Space.TYPE) if name else NONE
        if name is None or self.word(name).encode() in self.skeleton.macro_names:
            # The members of a type without a name are used as those of the scope around it.
            is_open = node.type == "enum_specifier" or self.enclosing_type(scope) != NONE
            rest.append((body, scope if is_open and name is None else Block("function", scope)))
            return NONE
        return self._define_type(node, name, scope, rest)

    def _define_type(self, node: Node, name: Node, scope: Block, rest: Rest) -> int:
        names, arguments = self.parts(name, scope, rest)
        body = node.child_by_field_name("body")
        start, last = self._beginning(node), names[-1] or name
        signature = self.one_line(start, body.start_byte if body else node.end_byte)
        if name.start_byte >= node.end_byte:
            signature = f"typedef {signature} {{…}} {self.word(name)}"
        index = self.add_symbol(
            last.byte_range,
            (start, max(node.end_byte, name.end_byte)),
            node.type.removesuffix("_specifier"),
            scope,
            path=[self.word(part) for part in names if part],
            signature=signature,
            flags=0 if body else Flag.DECLARATION,
            bases=self._bases_of(node, scope, rest),
        )
        value = self.intern(Op.SYMBOL, number=index)
        if len(names) > 1:
            self.attach(index, self.path(names[:-1], scope, Space.TYPE))
        if arguments:
            self.hide(index)
            rest.append((arguments, scope))
        if scope.is_local:
            scope.names[self.word(last)] = Name(value, is_alias=True)
        if body:
            rest.append((body, Block("type", scope, index)))
        else:
            self.mention_span(last.byte_range, value, scope, Use.DECLARE)
        return value

    def _bases_of(self, node: Node, scope: Block, rest: Rest) -> tuple[Base, ...]:
        return tuple(
            Base(self.one_line(*base.byte_range), self.name(base, scope, rest, Space.TYPE))
            for clause in node.named_children
            if clause.type == "base_class_clause"
            for base in clause.named_children
            if base.type in NAMES
        )

    def visit_enumerator(self, node: Node, scope: Block) -> Visits:
        name = node.child_by_field_name("name") or node
        if scope.is_local and isinstance(scope.parent, Block) and scope.kind == "type":
            scope.parent.names[self.word(name)] = Name()
        if scope.is_local and scope.kind != "type":
            scope.names[self.word(name)] = Name()
        else:
            signature = shorten(self.one_line(*node.byte_range), MAX_VALUE_SHOWN)
            path = [self.word(name)]
            self.add_symbol(
                name.byte_range, node.byte_range, "constant", scope, path=path, signature=signature
            )
        return self.fields(node, scope, "value")

    def visit_type_definition(self, node: Node, scope: Block) -> Visits:
        rest: Rest = []
        spelled = node.child_by_field_name("type")
        declarators = node.children_by_field_name("declarator")
        body = spelled.child_by_field_name("body") if spelled else None
        if spelled and body and spelled.type in SPECIFIERS:
            tag = spelled.child_by_field_name("name")
            own = next((part for part in declarators if not part.named_child_count), None)
            self._templates[spelled.start_byte] = node.start_byte if tag else spelled.start_byte
            value = self.instance(self.specifier(spelled, scope, rest, own))
            # `typedef struct a {...} a;` is one type.
            declarators = [d for d in declarators if self.word(d) != self.word(tag or own or node)]
        else:
            value = self.type_value(spelled, scope, rest)
        start = self.start_of(node.start_byte)
        signature = self._without(body, start, node.end_byte).rstrip("; ")
        for declarator in declarators:
            name, held, function = self.unwrap(declarator, value, scope, rest)
            rest += (
                self.fields(function, Block("function", scope), "parameters") if function else []
            )
            self._define_alias(name, (start, node.end_byte), signature, held, scope)
        return rest

    def visit_alias_declaration(self, node: Node, scope: Block) -> Visits:
        rest: Rest = []
        value = self.type_value(node.child_by_field_name("type"), scope, rest)
        whole = (self._beginning(node), node.end_byte)
        signature = self.one_line(*whole).rstrip("; ")
        self._define_alias(node.child_by_field_name("name"), whole, signature, value, scope)
        return rest

    def visit_concept_definition(self, node: Node, scope: Block) -> Visits:
        name, *others = node.named_children
        whole = (self._beginning(node), node.end_byte)
        signature = self.one_line(whole[0], name.end_byte)
        path = [self.word(name)]
        self.add_symbol(name.byte_range, whole, "interface", scope, path=path, signature=signature)
        return [(other, scope) for other in others]

    def _define_alias(
        self, name: Node | None, whole: tuple[int, int], signature: str, value: int, scope: Block
    ) -> None:
        if name is None or not (word := self.word(name)):
            return
        if word.encode() not in self.skeleton.macro_names:
            facts = {"signature": signature, "value": value, "flags": Flag.ALIAS}
            index = self.add_symbol(name.byte_range, whole, "type", scope, path=[word], **facts)
            if scope.is_local:
                scope.names[word] = Name(self.intern(Op.SYMBOL, number=index), is_alias=True)

    def _without(self, body: Node | None, start: int, end: int) -> str:
        if body is None:
            return self.one_line(start, end)
        return f"{self.one_line(start, body.start_byte)} {{…}} {self.one_line(body.end_byte, end)}"
