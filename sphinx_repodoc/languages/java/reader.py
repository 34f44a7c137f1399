"""Java's definitions, imports and Javadoc."""

import re
from functools import partial
from itertools import starmap
from typing import Any

from tree_sitter import Node

from sphinx_repodoc.languages.java.erasure import Erasure
from sphinx_repodoc.languages.java.facts import (
    Declared,
    Heritage,
    Imported,
    Overridable,
    Parameters,
    Variable,
)
from sphinx_repodoc.languages.java.repairs import repaired
from sphinx_repodoc.languages.java.values import JavaValues
from sphinx_repodoc.model import (
    NONE,
    REST,
    TYPE_KINDS,
    Binding,
    Container,
    Declares,
    Flag,
    Import,
    Op,
    Space,
    Unnamed,
    Use,
    parameter_name,
)
from sphinx_repodoc.syntax import prose
from sphinx_repodoc.syntax.comments import Purpose
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.grammar import Grammar
from sphinx_repodoc.syntax.nodes import child_of_type, line_of, name_of, parts
from sphinx_repodoc.syntax.parsed import parse
from sphinx_repodoc.syntax.scopes import Local, Scope
from sphinx_repodoc.syntax.source import Source
from sphinx_repodoc.syntax.typed import TypedReader
from sphinx_repodoc.syntax.walk import Steps, Visits, fields

_KINDS = {
    "class_declaration": "class",
    "record_declaration": "class",
    "enum_declaration": "enum",
    "interface_declaration": "interface",
    "annotation_type_declaration": "interface",
}
_ANNOTATIONS = ("annotation", "marker_annotation")
_TESTS = {"Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate"}
_MAIN = re.compile(r"\bvoid main ?\((?:final )?(?:java\.lang\.)?String ?(?:\[\]|\.\.\.| \w+\[\])")
_MANY = 255

ANONYMOUS = "(anonymous)"


class JavaReader(TypedReader):
    values: JavaValues

    def __init__(self, source: Source, grammar: Grammar) -> None:
        file = parse(source, grammar)
        if file.root.has_error:
            file = parse(source, grammar, repaired(file.data))
        draft = Draft(file)
        super().__init__(grammar, file, draft, JavaValues(file, draft))
        self._erasure = Erasure(self.values)
        self._package_line = 0

    def purpose(self) -> Purpose:
        types = [s for s in self.draft.symbols if s.parent == NONE and s.kind in TYPE_KINDS]
        main = [s for s in types if not s.flags & Flag.INTERNAL] or types
        line = main[0].first_line if main else self._package_line
        text = main[0].doc if main else self.file.comments.above(line)
        # Block tags such as @param follow the description.
        text = re.split(r"(?m)^\s*@\w", text, maxsplit=1)[0]
        block = self.block_above(line)
        if block and block.start == 0 and prose.is_licence(self.file.comments.text(block)):
            return Purpose()
        return self.stated(text, block.first_line if block else line) or super().purpose()

    def visit_package_declaration(self, node: Node, scope: Scope) -> None:
        if name := child_of_type(node, "scoped_identifier", "identifier"):
            self.draft.package = "".join(self.file.text(name).split())
            self._package_line = line_of(node)

    def visit_import_declaration(self, node: Node, scope: Scope) -> None:
        path = child_of_type(node, "scoped_identifier", "identifier")
        if path is None:
            return
        how = Imported(bool(child_of_type(node, "static")), bool(child_of_type(node, "asterisk")))
        text = "".join(self.file.text(path).split()) + (".*" if how.is_on_demand else "")
        value = self.draft.add_import(Import(text, line_of(node), detail=how))
        bound = Unnamed.STAR if how.is_on_demand else text.rpartition(".")[2]
        self.draft.bindings.append(Binding(bound, value))
        name = path.child_by_field_name("name") or path
        self.draft.mention_span(name.byte_range, value, scope, Use.IMPORT)

    # Types.

    def visit_class_declaration(self, node: Node, scope: Scope) -> Steps:
        name, body = name_of(node), node.child_by_field_name("body")
        if name is None:
            return
        bases = parts(node.child_by_field_name("superclass"))
        for clause in ("super_interfaces", "extends_interfaces"):
            bases += parts(child_of_type(child_of_type(node, clause), "type_list"))
        index = self.draft.define(
            name, node, _KINDS[node.type], scope, **self._facts(node, body, scope)
        )
        self.values.add_bases(index, bases, scope)
        if superclass := parts(node.child_by_field_name("superclass")):
            self.draft.later(
                lambda: self.draft.amend(index, value=self.values.instance(superclass[0], head))
            )
        if scope.kind in ("function", "lambda", "block"):
            own = partial(self.draft.intern, Op.SYMBOL, number=index)
            scope.bind((Space.TYPE, self.file.text(name)), Local(own, node.start_byte, alias=True))
        # The header sees the type parameters, but not the members.
        head = Scope("block", scope)
        self._erasure.declare(node, head, index, of_type=True)
        self._note_arguments(index, bases, head)
        inner = Scope("type", head, index)
        for part in parts(node):
            if part.type == "formal_parameters":
                yield from self._components(part, inner)
            elif part != name:
                yield part, inner if part == body else head

    visit_record_declaration = visit_enum_declaration = visit_class_declaration
    visit_interface_declaration = visit_annotation_type_declaration = visit_class_declaration

    def _note_arguments(self, index: int, bases: list[Node], head: Scope) -> None:
        if bases:
            arguments = tuple(self._erasure.arguments(base, head) for base in bases)
            self.draft.amend(index, detail=Heritage(arguments))
        if generic := [base for base in bases if base.type == "generic_type"]:
            values = (self.values.instance(base, head) for base in generic)
            self.draft.declare(index, Declares.BASES, lambda: self.draft.in_order(values))

    def _components(self, node: Node, scope: Scope) -> Steps:
        """Each of a record's components is a field, and the method that reads it."""
        for item in parts(node):
            facts = self._field_facts(item) | {"kind": "field", "arity": (0, 0)}
            self._field(item, item, scope, facts)
            yield from self.values.unnamed(item, scope) or ()

    def visit_object_creation_expression(self, node: Node, scope: Scope) -> Steps:
        kind, body = node.child_by_field_name("type"), child_of_type(node, "class_body")
        if kind:
            self.values.call(
                node, (parts(kind) or [kind])[0] if kind.type == "generic_type" else kind, scope
            )
        self.values.expect_arguments(node, partial(self.values.constructor, node, scope), scope)
        yield from ((part, scope) for part in parts(node) if part != body)
        if kind and body:
            index = self.draft.define(
                kind,
                node,
                "class",
                scope,
                name=ANONYMOUS,
                signature=f"new {self.file.header(kind)}()",
                flags=Flag.LOCAL | Flag.INTERNAL,
            )
            self.values.add_bases(index, [kind], scope)
            self._note_arguments(index, [kind], scope)
            yield body, Scope("type", scope, index)

    def visit_enum_constant(self, node: Node, scope: Scope) -> Steps:
        body = node.child_by_field_name("body")
        if name := name_of(node):
            enum = (
                self.draft.intern(Op.SYMBOL, number=scope.symbol) if scope.symbol != NONE else NONE
            )
            index = self.draft.define(
                name,
                node,
                "constant",
                scope,
                signature=prose.shorten(self.file.header(node, body, self._annotations(node)), 140),
                doc=self.file.doc_near(node),
                value=partial(self.draft.intern, Op.INSTANCE, base=enum),
            )
            yield from fields(node, scope, "arguments")
            yield from fields(node, Scope("type", scope, index), "body")

    # Members.

    def visit_method_declaration(self, node: Node, scope: Scope) -> Visits:
        name = name_of(node)
        if name is None:
            return None
        inner = Scope("function", scope)
        self._erasure.declare(node, inner, len(self.draft.symbols), of_type=False)
        items = parts(node.child_by_field_name("parameters"))
        items = [item for item in items if item.type != "receiver_parameter"]
        kinds = [self._parameter_type(item, inner) for item in items]
        erased = (self._erasure.erased(self._spelled(item), inner, scope.parent) for item in items)
        is_variadic = bool(items) and items[-1].type == "spread_parameter"
        returned = node.child_by_field_name("type")
        result = self.values.types.exact_name(returned, inner)
        index = inner.symbol = self.draft.define(
            name,
            node,
            "method",
            scope,
            arity=(len(kinds) - 1, _MANY) if is_variadic else (len(kinds), len(kinds)),
            value=self.values.typed(returned, inner),
            detail=Parameters(tuple(kinds), tuple(erased), self._overridable(node, scope), result),
            **self._facts(node, node.child_by_field_name("body"), scope),
        )
        self._note_role(node, index)
        self.draft.declare(index, Declares.PARAMETERS, partial(self._taken, items, inner))
        is_in_interface = (
            scope.symbol != NONE and self.draft.symbols[scope.symbol].kind == "interface"
        )
        is_objects = self.file.text(name) in ("equals", "hashCode", "toString")
        if is_in_interface and not node.child_by_field_name("body") and not is_objects:
            # A lambda can only be given for an interface that has one such method.
            self.draft.declare(scope.symbol, Declares.CALL, partial(self.draft.symbol_value, index))
        return self.values.unnamed(node, inner)

    def _taken(self, items: list[Node], scope: Scope) -> int:
        def part(place: int, item: Node) -> tuple[str, int]:
            value = self.values.instance(_type_of(item), scope)
            if item.type != "spread_parameter" and not item.child_by_field_name("dimensions"):
                return parameter_name(place), value
            name = REST if item.type == "spread_parameter" else parameter_name(place)
            return name, self.draft.put_in(value, Container.SEQUENCE)

        return self.draft.shape(starmap(part, enumerate(items)))

    visit_constructor_declaration = visit_compact_constructor_declaration = visit_method_declaration
    visit_annotation_type_element_declaration = visit_method_declaration

    def _parameter_type(self, item: Node, scope: Scope) -> str | Variable:
        kind = _type_of(item)
        is_array = item.type == "spread_parameter" or item.child_by_field_name("dimensions")
        if kind.type == "type_identifier" and self.values.find_locals(
            self.file.text(kind), kind, scope
        ):
            return Variable.ARRAY if is_array else Variable.SINGLE
        return self._spelled(item)

    def _spelled(self, item: Node) -> str:
        """Return "int[][]" for the parameter `int[]... rows`."""
        depth = self.file.part_text(item, "dimensions").count("[")
        depth += item.type == "spread_parameter"
        return self.values.types.type_name(_type_of(item)) + "[]" * depth

    def _overridable(self, node: Node, scope: Scope) -> Overridable | None:
        words = self._modifiers(node)
        if node.type != "method_declaration" or words & {"static", "private"}:
            return None
        owner = self.draft.symbols[scope.symbol].kind if scope.symbol != NONE else ""
        is_open = owner == "interface" or words & {"public", "protected"}
        return Overridable.ANYWHERE if is_open else Overridable.IN_PACKAGE

    def _note_role(self, node: Node, index: int) -> None:
        symbol = self.draft.symbols[index]
        if "static " in symbol.signature and _MAIN.search(symbol.signature):
            self.draft.entry_line = self.draft.entry_line or symbol.line
        marks = {self.file.part_text(a, "name").rpartition(".")[2] for a in self._annotations(node)}
        # JUnit 3 goes by name, in a class that derives from TestCase.
        by_name = re.match(r"public void test\w*\(\)", symbol.signature) and any(
            found.text.startswith("junit.framework") for found in self.draft.imports
        )
        if marks & _TESTS or by_name:
            self.draft.amend(index, flags=symbol.flags | Flag.TEST)
            is_testng = any(found.text.startswith("org.testng") for found in self.draft.imports)
            self.draft.runner = "testng" if is_testng else "junit"

    def visit_field_declaration(self, node: Node, scope: Scope) -> Steps:
        words = self._modifiers(node)
        is_constant = node.type == "constant_declaration" or {"static", "final"} <= words
        facts = self._field_facts(node) | {
            "kind": "constant" if is_constant else "field",
            "flags": Flag.INTERNAL if "private" in words else 0,
        }
        for declarator in node.children_by_field_name("declarator"):
            self._field(declarator, node, scope, facts)
            yield from fields(declarator, scope, "value")
        yield from ((part, scope) for part in parts(node) if part.type != "variable_declarator")

    visit_constant_declaration = visit_field_declaration

    def _field_facts(self, node: Node) -> dict[str, Any]:
        return {
            "signature": self.file.short_header(node, self._annotations(node)),
            "doc": self.file.doc_near(node),
        }

    def _field(self, declarator: Node, node: Node, scope: Scope, facts: dict[str, Any]) -> None:
        name, declared = name_of(declarator), node.child_by_field_name("type")
        if name is None:
            return
        value = self.values.variable(declarator, declared, scope)
        kind = None if declarator.child_by_field_name("dimensions") else declared
        detail = Declared(self.values.types.exact_name(kind, scope))
        index = self.draft.define(name, node, scope=scope, value=value, detail=detail, **facts)
        local = Local(partial(self.draft.intern, Op.SYMBOL, number=index), alias=True)
        self.values.declare(name, kind, local, scope)

    # What all declarations have.

    def _facts(self, node: Node, body: Node | None, scope: Scope) -> dict[str, Any]:
        words = self._modifiers(node)
        is_hidden = "private" in words or (scope.kind == "file" and "public" not in words)
        doc = self.file.comments.above(line_of(node))
        # A Javadoc comment still counts when blank lines follow it.
        if not doc and (before := self._javadoc_before(node)):
            doc = self.file.comments.above(before + 1)
        return {
            "signature": self.file.header(node, body, self._annotations(node)),
            "doc": doc,
            "flags": Flag.INTERNAL if is_hidden else 0,
        }

    def _javadoc_before(self, node: Node) -> int:
        """Return the last line of a Javadoc comment that only space keeps from *node*."""
        before = self.file.data[max(0, node.start_byte - 200) : node.start_byte]
        text = before.rstrip()
        opening = self.file.data.rfind(b"/*", 0, node.start_byte) if text.endswith(b"*/") else -1
        if opening < 0 or self.file.data[opening : opening + 3] != b"/**":
            return 0
        return line_of(node) - before.count(b"\n", len(text))

    @staticmethod
    def _modifiers(node: Node) -> set[str]:
        modifiers = child_of_type(node, "modifiers")
        return {word.type for word in modifiers.children} if modifiers else set()

    @staticmethod
    def _annotations(node: Node) -> list[Node]:
        return [p for p in parts(child_of_type(node, "modifiers")) if p.type in _ANNOTATIONS]


def _type_of(parameter: Node) -> Node:
    return next((part for part in parts(parameter) if part.type != "modifiers"), parameter)
