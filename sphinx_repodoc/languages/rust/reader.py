"""Rust's definitions and documentation comments.

A member of an `impl` is named `Type::member`, but its parent is the module that holds the block.
"""

import re
from functools import cached_property, partial
from typing import Any

from tree_sitter import Node

from sphinx_repodoc.colours import INDEX
from sphinx_repodoc.languages.rust.facts import Field, Member
from sphinx_repodoc.languages.rust.imports import RustImports
from sphinx_repodoc.languages.rust.macros import open_macros
from sphinx_repodoc.model import (
    NONE,
    TYPE_KINDS,
    Base,
    Binding,
    Flag,
    Implementation,
    Op,
    Space,
    Use,
)
from sphinx_repodoc.syntax.comments import Purpose
from sphinx_repodoc.syntax.grammar import Grammar
from sphinx_repodoc.syntax.reader import Steps, Visits
from sphinx_repodoc.syntax.scopes import Local, Scope
from sphinx_repodoc.syntax.source import Source
from sphinx_repodoc.syntax.typed import child_of_type, parts

_KINDS = {"struct_item": "struct", "union_item": "union", "enum_item": "enum"}
_TEST = re.compile(r"(?:\w+::)*(?:test|rstest|test_case|quickcheck)\b")
_MAX_ATTRIBUTES = 50


class RustReader(RustImports):
    def __init__(self, source: Source, grammar: Grammar) -> None:
        opened = open_macros(source.lines.text.encode(), grammar)
        super().__init__(source, grammar, opened.text)
        self._impls: dict[Scope, Node] = {}
        self._implemented: list[tuple[int, str, Base]] = []
        self.later(self._settle_bases)
        for start, end in opened.blanked:
            name = self.data[start:end].decode(errors="replace").removeprefix("r#")
            value = self.intern(Op.NAME, name, detail=Space.MACRO)
            self.mention_span((start, end), value, self.file_scope, Use.CALL)
            self.spans.append((start, end, INDEX["fm"]))

    def purpose(self) -> Purpose:
        text = self.source.lines.text
        first = min((symbol.first_line for symbol in self.symbols), default=len(text))
        for block in self.comments.blocks:
            inner = re.compile(r"^[ \t]*/[/*]!", re.M).search(text, block.start, block.end)
            if inner and block.first_line <= first:
                words = self.comments.text(block._replace(start=inner.start()))
                # A heading names the module, and badges say nothing; the text below them does.
                body = re.sub(r"\A(?:\s*(?:#+ |\[?!\[|\[[^]]*\]: |<).*\n)+", "", words)
                if stated := self.stated(body, self.source.lines.line_of(inner.start())):
                    return stated
        found = super().purpose()
        # `///` always belongs to the item below it.
        is_outer = found.line and re.match(r"\s*///(?!/)", self.source.lines.row(found.line))
        return Purpose() if is_outer else found

    # What all items have.

    @cached_property
    def _preceding(self) -> dict[int, Node]:
        """Each attribute or comment, by where the next token starts."""
        space = re.compile(rb"\s*")
        return {
            gap.end(): node
            for node in (*self._captures.get("cp", ()), *self._captures.get("c", ()))
            if node.type != "inner_attribute_item"
            and (gap := space.match(self.data, node.end_byte))
        }

    def _attributes(self, node: Node) -> list[Node]:
        """Return the attributes above an item, in order."""
        found: list[Node] = []
        while (before := self._preceding.get(node.start_byte)) and len(found) < _MAX_ATTRIBUTES:
            if before.start_byte >= node.start_byte:
                break
            found += [before] if before.type == "attribute_item" else []
            node = before
        return found[::-1]

    def _attribute_texts(self, node: Node) -> list[str]:
        return [self.text(item)[2:-1].strip() for item in self._attributes(node)]

    def _doc(self, node: Node, attributes: list[Node]) -> str:
        lines = [self.line(item) for item in (*attributes, node)]
        for line in lines:
            above = self.source.lines.row(line - 1).lstrip() if line > 1 else ""
            if not above.startswith("//!") and (doc := self.comments.above(line)):
                return doc
        return ""

    def _item(self, node: Node, kind: str, scope: Scope, flags: int = 0, **facts: Any) -> int:
        name_node = node.child_by_field_name("name") or node
        name = self.text(name_node).removeprefix("r#")
        attributes = self._attributes(node)
        impl = self._impls.get(scope)
        trait = impl.child_by_field_name("trait") if impl else None
        owner = self.symbols[scope.symbol] if scope.kind == "type" and not impl else None
        if owner and owner.kind not in ("struct", "union"):
            flags |= owner.flags & Flag.INTERNAL
        elif not (trait or kind == "macro" or child_of_type(node, "visibility_modifier")):
            flags |= Flag.INTERNAL
        flags |= Flag.LOCAL if scope.kind == "block" else 0
        if "signature" not in facts:
            facts["signature"] = self.header(node, node.child_by_field_name("body"))
        first_line = self.line(attributes[0] if attributes else node)
        index = self.define(
            name_node, node, kind, scope, name=name, flags=flags, first_line=first_line, **facts
        )
        beside = self.comments.beside(self.end_line(node)) if kind in ("field", "constant") else ""
        self.amend(index, doc=self._doc(node, attributes) or beside)
        if impl:
            self._adopt(index, impl, scope)
        elif scope.kind == "block" and kind != "macro":
            # Two blocks of one function may each have an item of this name.
            own = Local(partial(self.intern, Op.SYMBOL, number=index), alias=True)
            if kind != "namespace":
                scope.bind((Space.TYPE, name) if kind in TYPE_KINDS else name, own)
        return index

    def _adopt(self, index: int, impl: Node, scope: Scope) -> None:
        kind, symbol = impl.child_by_field_name("type") or impl, self.symbols[index]
        outer = symbol.qualname.removesuffix(symbol.name)
        self.amend(
            index,
            qualname=f"{outer}{self.last_name(kind)}::{symbol.name}",
            flags=symbol.flags | Flag.ATTACHED,
            owner=self.expression(kind, scope),
            detail=Member.OF_TRAIT if impl.child_by_field_name("trait") else Member.INHERENT,
        )

    # Items.

    def visit_mod_item(self, node: Node, scope: Scope) -> Visits:
        name = node.child_by_field_name("name")
        if node.child_by_field_name("body"):
            index = self._item(node, "namespace", scope)
            return self.fields(node, Scope("namespace", None, index), "body")
        if name:
            self.declare_module(node, name, self._attribute_texts(node), scope)
        return None

    def visit_function_item(self, node: Node, scope: Scope) -> Steps:
        inner = Scope("function", scope)
        is_test = any(map(_TEST.match, self._attribute_texts(node)))
        index = inner.symbol = self._item(
            node,
            "method" if scope.kind == "type" else "function",
            scope,
            Flag.TEST if is_test else 0,
            value=self.typed(node.child_by_field_name("return_type"), inner),
        )
        if is_test:
            self.runner = "cargo"
        if scope.kind == "file" and self.symbols[index].name == "main":
            self.entry_line = self.entry_line or self.symbols[index].line
        yield from self.type_parameters(node, inner)
        yield from self.parameters(node, inner)
        yield from self.fields(node, inner, "return_type", "body")

    visit_function_signature_item = visit_function_item

    def _type_scope(self, scope: Scope, own: int, index: int | None = None) -> Scope:
        """Return the scope of a body in which `Self` is the expression *own*."""
        inner = Scope("type", scope, index)
        inner.bind((Space.TYPE, "Self"), Local(lambda: own, alias=True))
        inner.bind("self", Local(partial(self.intern, Op.INSTANCE, base=own)))
        return inner

    def visit_struct_item(self, node: Node, scope: Scope) -> Steps:
        body = node.child_by_field_name("body")
        is_tuple = body and body.type == "ordered_field_declaration_list"
        derived = tuple(
            Base(name, NONE)
            for text in self._attribute_texts(node)
            if text.startswith("derive")
            for name in re.findall(r"[\w:]+", text)[1:]
        )
        signature = self.header(node, None if is_tuple else body)
        index = self._item(node, _KINDS[node.type], scope, signature=signature)
        self.amend(index, bases=derived)
        inner = self._type_scope(scope, self.intern(Op.SYMBOL, number=index), index)
        yield from self.type_parameters(node, inner)
        yield from self.fields(node, inner, "body")

    visit_union_item = visit_enum_item = visit_struct_item

    def visit_enum_variant(self, node: Node, scope: Scope) -> Visits:
        body = node.child_by_field_name("body")
        has_fields = body and body.type == "field_declaration_list"
        signature = self.header(node, body) if has_fields else self.short_header(node)
        own = self.intern(Op.SYMBOL, number=scope.symbol) if scope.symbol != NONE else NONE
        value = partial(self.intern, Op.INSTANCE, base=own)
        index = self._item(node, "constant", scope, signature=signature, value=value)
        return self.fields(node, Scope("type", scope, index), "body", "value")

    def visit_ordered_field_declaration_list(self, node: Node, scope: Scope) -> Steps:
        for place, kind in enumerate(node.children_by_field_name("type")):
            value = self.instance(kind, scope)
            self.bindings.append(Binding(str(place), value, scope.symbol, Field()))
            yield kind, scope

    def visit_field_declaration(self, node: Node, scope: Scope) -> Visits:
        return self._data(node, "field", scope)

    def visit_const_item(self, node: Node, scope: Scope) -> Visits:
        if self.part_text(node, "name") == "_":
            return self.fields(node, scope, "type", "value")
        return self._data(node, "constant", scope)

    def visit_static_item(self, node: Node, scope: Scope) -> Visits:
        return self._data(node, "variable", scope)

    def _data(self, node: Node, kind: str, scope: Scope) -> Visits:
        value = self.typed(node.child_by_field_name("type"), scope)
        self._item(node, kind, scope, signature=self.short_header(node), value=value)
        return self.fields(node, Scope("block", scope), "type", "value")

    def visit_type_item(self, node: Node, scope: Scope) -> Steps:
        inner = Scope("block", scope)
        value = self.valued(node.child_by_field_name("type"), inner)
        self._item(node, "type", scope, Flag.ALIAS, value=value)
        yield from self.type_parameters(node, inner)
        yield from self.fields(node, inner, "type", "bounds")

    visit_associated_type = visit_type_item

    def visit_trait_item(self, node: Node, scope: Scope) -> Steps:
        bounds = [b for b in parts(node.child_by_field_name("bounds")) if b.type != "lifetime"]
        index = self._item(node, "interface", scope, bases=bounds)
        inner = self._type_scope(scope, self.intern(Op.SYMBOL, number=index), index)
        yield from self.type_parameters(node, inner)
        yield from self.fields(node, inner, "bounds", "body")

    def visit_impl_item(self, node: Node, scope: Scope) -> Steps:
        head = Scope("block", scope)
        yield from self.type_parameters(node, head)
        yield from self.fields(node, head, "trait", "type")
        kind, trait = node.child_by_field_name("type"), node.child_by_field_name("trait")
        own = self.expression(kind, head)
        if kind and trait and not child_of_type(node, "!"):
            base = Base(self.header(trait), self.expression(trait, head))
            self.implementations.append(Implementation(own, base.value))
            if kind.type in ("type_identifier", "generic_type") and "::" not in self.text(kind):
                self._implemented.append((scope.symbol, self.last_name(kind), base))
        inner = self._type_scope(head, own)
        if kind and (kind.type != "type_identifier" and self.last_name(kind) != "Self"):
            inner.bind("self", Local(self.typed(kind, head)))
        self._impls[inner] = node
        yield from self.fields(node, inner, "body")

    def _settle_bases(self) -> None:
        """List the traits that this file implements for its own types before the derived ones."""
        types = {(s.parent, s.name): i for i, s in enumerate(self.symbols) if s.kind in TYPE_KINDS}
        written: dict[int, list[Base]] = {}
        for scope, name, base in self._implemented:
            index = types.get((scope, name), NONE)
            if index != NONE and self.symbols[index].kind in _KINDS.values():
                written.setdefault(index, []).append(base)
        for index, bases in written.items():
            self.amend(index, bases=tuple(dict.fromkeys((*bases, *self.symbols[index].bases))))

    def visit_macro_definition(self, node: Node, scope: Scope) -> None:
        is_exported = any(text.startswith("macro_export") for text in self._attribute_texts(node))
        signature = f"macro_rules! {self.part_text(node, 'name')}"
        self._item(node, "macro", scope, 0 if is_exported else Flag.INTERNAL, signature=signature)
