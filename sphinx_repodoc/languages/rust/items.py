"""Rust's definitions.

A member of an `impl` is named `Type::member`, but its parent is the module that holds the block.
"""

import re
from functools import partial
from typing import Any

from tree_sitter import Node

from sphinx_repodoc.languages.rust.attributes import Attributes, condition_of, paths_in
from sphinx_repodoc.languages.rust.facts import Declared, Field, Member
from sphinx_repodoc.languages.rust.imports import Imports
from sphinx_repodoc.languages.rust.patterns import Patterns
from sphinx_repodoc.languages.rust.pyo3 import PyO3
from sphinx_repodoc.languages.rust.syntax import last_name
from sphinx_repodoc.languages.rust.values import RustValues
from sphinx_repodoc.model import (
    NONE,
    TYPE_KINDS,
    Base,
    Binding,
    Declares,
    Flag,
    Implementation,
    Op,
    Space,
    parameter_name,
)
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import child_of_type, end_line_of, line_of, parts
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Local, Scope
from sphinx_repodoc.syntax.walk import Steps, Visits, fields

_KINDS = {"struct_item": "struct", "union_item": "union", "enum_item": "enum"}
_TEST = re.compile(r"(?:\w+::)*(?:test|rstest|test_case|quickcheck)\b")


class Items:
    def __init__(
        self,
        file: ParsedFile,
        draft: Draft,
        values: RustValues,
        patterns: Patterns,
        imports: Imports,
        attributes: Attributes,
        pyo3: PyO3,
    ) -> None:
        self._file = file
        self._draft = draft
        self._values = values
        self._patterns = patterns
        self._imports = imports
        self._attributes = attributes
        self._pyo3 = pyo3
        self._impls: dict[Scope, Node] = {}
        self._implemented: list[tuple[int, str, Base]] = []
        draft.later(self._settle_bases)

    # What all items have.

    def _item(self, node: Node, kind: str, scope: Scope, flags: int = 0, **facts: Any) -> int:
        name_node = node.child_by_field_name("name") or node
        name = self._file.text(name_node).removeprefix("r#")
        attributes = self._attributes.above(node)
        impl = self._impls.get(scope)
        trait = impl.child_by_field_name("trait") if impl else None
        owner = self._draft.symbols[scope.symbol] if scope.kind == "type" and not impl else None
        if owner and owner.kind not in ("struct", "union"):
            flags |= owner.flags & Flag.INTERNAL
        elif not (trait or kind == "macro" or child_of_type(node, "visibility_modifier")):
            flags |= Flag.INTERNAL
        flags |= Flag.LOCAL if scope.kind == "block" else 0
        if "signature" not in facts:
            facts["signature"] = self._file.header(node, node.child_by_field_name("body"))
        facts["condition"] = condition_of(self._attributes.texts(node)) if attributes else ""
        first_line = line_of(attributes[0] if attributes else node)
        index = self._draft.define(
            name_node, node, kind, scope, name=name, flags=flags, first_line=first_line, **facts
        )
        beside = (
            self._file.comments.beside(end_line_of(node)) if kind in ("field", "constant") else ""
        )
        self._draft.amend(index, doc=self._attributes.doc(node, attributes) or beside)
        self._pyo3.see_item(index, node, impl, scope)
        if impl:
            self._adopt(index, impl, scope)
        elif scope.kind == "block" and kind != "macro":
            # Two blocks of one function may each have an item of this name.
            own = Local(partial(self._draft.symbol_value, index), alias=True)
            if kind != "namespace":
                scope.bind((Space.TYPE, name) if kind in TYPE_KINDS else name, own)
        return index

    def _adopt(self, index: int, impl: Node, scope: Scope) -> None:
        trait = impl.child_by_field_name("trait")
        kind, symbol = impl.child_by_field_name("type") or impl, self._draft.symbols[index]
        self._draft.add_flags(
            index,
            Flag.ATTACHED,
            qualname=self._draft.qualified(
                symbol.parent, f"{last_name(self._file, kind)}::{symbol.name}"
            ),
            owner=self._values.expression(kind, scope),
            detail=Member.OF_TRAIT if trait else Member.INHERENT,
        )
        if trait and symbol.kind == "method":
            value = self._values.expression(trait, scope)
            self._draft.bindings.append(Binding("", value, index, Member.OF_TRAIT))

    # Items.

    def visit_mod_item(self, node: Node, scope: Scope) -> Steps:
        name, attributes = node.child_by_field_name("name"), self._attributes.texts(node)
        if body := node.child_by_field_name("body"):
            declared = Declared("macro_use" in attributes, next(iter(paths_in(attributes)), ""))
            index = self._item(node, "namespace", scope, detail=declared)
            if not declared.shares_macros:
                self._values.macros.enter(body)
            yield body, Scope("namespace", None, index)
            if not declared.shares_macros:
                self._values.macros.leave()
        elif name:
            self._imports.declare_module(node, name, attributes, scope)

    def visit_function_item(self, node: Node, scope: Scope) -> Steps:
        inner = Scope("function", scope)
        is_test = any(map(_TEST.match, self._attributes.texts(node)))
        index = inner.symbol = self._item(
            node,
            "method" if scope.kind == "type" else "function",
            scope,
            Flag.TEST if is_test else 0,
            value=self._values.typed(node.child_by_field_name("return_type"), inner),
        )
        self._draft.declare(index, Declares.PARAMETERS, partial(self._callbacks, node, inner))
        if is_test:
            self._draft.runner = "cargo"
        if scope.kind == "file" and self._draft.symbols[index].name == "main":
            self._draft.entry_line = self._draft.entry_line or self._draft.symbols[index].line
        yield from self._patterns.type_parameters(node, inner)
        yield from self._patterns.parameters(node, inner)
        yield from fields(node, inner, "return_type", "body")

    visit_function_signature_item = visit_function_item

    def _callbacks(self, function: Node, scope: Scope) -> int:
        """Only what a function says of the closures that it takes is of use to its callers."""
        body = function.child_by_field_name("body")
        head = self._file.data[function.start_byte : body.start_byte if body else function.end_byte]
        listed = parts(function.child_by_field_name("parameters")) if b"Fn" in head else []
        kinds = (one.child_by_field_name("type") for one in listed if one.type == "parameter")
        values = (self._values.instance(kind, scope) for kind in kinds)
        return self._draft.shape((parameter_name(place), one) for place, one in enumerate(values))

    def _type_scope(self, scope: Scope, own: int, index: int | None = None) -> Scope:
        """Return the scope of a body in which `Self` is the expression *own*."""
        inner = Scope("type", scope, index)
        inner.bind((Space.TYPE, "Self"), Local(lambda: own, alias=True))
        inner.bind("self", Local(partial(self._draft.intern, Op.INSTANCE, base=own)))
        return inner

    def visit_struct_item(self, node: Node, scope: Scope) -> Steps:
        body = node.child_by_field_name("body")
        is_tuple = body and body.type == "ordered_field_declaration_list"
        derived = tuple(
            Base(name, NONE)
            for text in self._attributes.texts(node)
            if text.startswith("derive")
            for name in re.findall(r"[\w:]+", text)[1:]
        )
        signature = self._file.header(node, None if is_tuple else body)
        index = self._item(node, _KINDS[node.type], scope, signature=signature)
        self._draft.amend(index, bases=derived)
        inner = self._type_scope(scope, self._draft.symbol_value(index), index)
        yield from self._patterns.type_parameters(node, inner)
        yield from fields(node, inner, "body")

    visit_union_item = visit_enum_item = visit_struct_item

    def visit_enum_variant(self, node: Node, scope: Scope) -> Visits:
        body = node.child_by_field_name("body")
        has_fields = body and body.type == "field_declaration_list"
        signature = self._file.header(node, body) if has_fields else self._file.short_header(node)
        own = self._draft.symbol_value(scope.symbol)
        value = partial(self._draft.intern, Op.INSTANCE, base=own)
        index = self._item(node, "constant", scope, signature=signature, value=value)
        return fields(node, Scope("type", scope, index), "body", "value")

    def visit_ordered_field_declaration_list(self, node: Node, scope: Scope) -> Steps:
        for place, kind in enumerate(node.children_by_field_name("type")):
            value = self._values.instance(kind, scope)
            self._draft.bindings.append(Binding(str(place), value, scope.symbol, Field()))
            yield kind, scope

    def visit_field_declaration(self, node: Node, scope: Scope) -> Visits:
        return self._data(node, "field", scope)

    def visit_const_item(self, node: Node, scope: Scope) -> Visits:
        if self._file.part_text(node, "name") == "_":
            return fields(node, scope, "type", "value")
        return self._data(node, "constant", scope)

    def visit_static_item(self, node: Node, scope: Scope) -> Visits:
        return self._data(node, "variable", scope)

    def _data(self, node: Node, kind: str, scope: Scope) -> Visits:
        value = self._values.typed(node.child_by_field_name("type"), scope)
        self._item(node, kind, scope, signature=self._file.short_header(node), value=value)
        return fields(node, Scope("block", scope), "type", "value")

    def visit_type_item(self, node: Node, scope: Scope) -> Steps:
        inner = Scope("block", scope)
        value = self._values.valued(node.child_by_field_name("type"), inner)
        self._item(node, "type", scope, Flag.ALIAS, value=value)
        yield from self._patterns.type_parameters(node, inner)
        yield from fields(node, inner, "type", "bounds")

    visit_associated_type = visit_type_item

    def visit_trait_item(self, node: Node, scope: Scope) -> Steps:
        bounds = [b for b in parts(node.child_by_field_name("bounds")) if b.type != "lifetime"]
        index = self._item(node, "interface", scope)
        self._values.add_bases(index, bounds, scope)
        inner = self._type_scope(scope, self._draft.symbol_value(index), index)
        yield from self._patterns.type_parameters(node, inner)
        yield from fields(node, inner, "bounds", "body")

    def visit_impl_item(self, node: Node, scope: Scope) -> Steps:
        head = Scope("block", scope)
        yield from self._patterns.type_parameters(node, head)
        yield from fields(node, head, "trait", "type")
        kind, trait = node.child_by_field_name("type"), node.child_by_field_name("trait")
        own = self._values.expression(kind, head)
        if kind and trait and not child_of_type(node, "!"):
            base = Base(self._file.header(trait), self._values.expression(trait, head))
            self._draft.implementations.append(
                Implementation(own, base.value, kind.type == "reference_type")
            )
            if kind.type in ("type_identifier", "generic_type") and "::" not in self._file.text(
                kind
            ):
                self._implemented.append((scope.symbol, last_name(self._file, kind), base))
        inner = self._type_scope(head, own)
        if kind and (kind.type != "type_identifier" and last_name(self._file, kind) != "Self"):
            inner.bind("self", Local(self._values.typed(kind, head)))
        self._impls[inner] = node
        yield from fields(node, inner, "body")

    def _settle_bases(self) -> None:
        """List the traits that this file implements for its own types before the derived ones."""
        types = {
            (s.parent, s.name): i for i, s in enumerate(self._draft.symbols) if s.kind in TYPE_KINDS
        }
        written: dict[int, list[Base]] = {}
        for scope, name, base in self._implemented:
            index = types.get((scope, name), NONE)
            if index != NONE and self._draft.symbols[index].kind in _KINDS.values():
                written.setdefault(index, []).append(base)
        for index, bases in written.items():
            self._draft.amend(
                index, bases=tuple(dict.fromkeys((*bases, *self._draft.symbols[index].bases)))
            )

    def visit_macro_definition(self, node: Node, scope: Scope) -> None:
        is_exported = any(text.startswith("macro_export") for text in self._attributes.texts(node))
        signature = f"macro_rules! {self._file.part_text(node, 'name')}"
        flags = 0 if is_exported else Flag.INTERNAL
        index = self._item(node, "macro", scope, flags, signature=signature)
        macro = self._draft.symbols[index]
        self._values.macros.define(macro.name, node, index, bool(macro.condition))
