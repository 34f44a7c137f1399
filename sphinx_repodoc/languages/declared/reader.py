"""Read a file of a declared language: go through its captures in order, keeping track of scopes."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from tree_sitter import Node

from sphinx_repodoc.languages.declared.captures import Capture, DeclaredGrammar
from sphinx_repodoc.languages.declared.conditionals import bytes_skipped
from sphinx_repodoc.languages.declared.definitions import Definition, Definitions
from sphinx_repodoc.languages.declared.description import Description
from sphinx_repodoc.languages.declared.facts import Access, Place, Reach, Wanted, traits_of
from sphinx_repodoc.languages.declared.imports import Imports
from sphinx_repodoc.languages.declared.locals import Locals
from sphinx_repodoc.languages.declared.text import DeclaredFile, joined, split_name
from sphinx_repodoc.languages.declared.values import DeclaredValues
from sphinx_repodoc.model import DATA_KINDS, NONE, Binding, BoundName, Op, Outline, Unnamed, Use
from sphinx_repodoc.syntax import prose
from sphinx_repodoc.syntax.comments import Purpose
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import end_line_of, line_of
from sphinx_repodoc.syntax.parsed import PARTLY_PARSED
from sphinx_repodoc.syntax.scopes import Local, Scope
from sphinx_repodoc.syntax.source import Source

_ACCESS = {"public": Access.PUBLIC, "private": Access.PRIVATE}
# The nodes in which no name is a reference: those in these roles, and these parts of a capture.
_PLAIN_ROLES = ("skip", "package", "local", "parameter", "label")
_PLAIN_PARTS = {"def": ("name",), "member": ("name",), "import": ("path", "name", "alias")}
_DATA_VARIANTS = DATA_KINDS | {"table", "binding"}
_MAX_SCOPES = 200


class _Region(NamedTuple):
    """A node that the captures being read are inside."""

    node: Node
    scope: Scope
    definitions: list[Definition]  # of the innermost `@def`; several for `int a, b;`


def _section_ends(file: DeclaredFile) -> dict[Node, int]:
    """Return the last line of each `@package.section`, if the file has several."""
    names = [one.node for one in file.found if (one.role, one.variant) == ("package", "section")]
    ends = [*(line_of(name) - 1 for name in names[1:]), end_line_of(file.root)]
    return dict(zip(names, ends, strict=True)) if len(names) > 1 else {}


class DeclaredReader:
    def __init__(self, source: Source, language: Description, grammar: DeclaredGrammar) -> None:
        self._language = language
        self._file = file = DeclaredFile(source, language, grammar)
        self._draft = draft = Draft(file)
        self._definitions = Definitions(file, draft)
        self._imports = Imports(file, draft)
        self._locals = Locals(file, draft)
        self._values = DeclaredValues(file, draft, self._definitions.all, self._locals)
        self._regions = [_Region(file.root, Scope("file"), [])]
        self._doc: Capture | None = None  # for the next definition
        self._section_ends = _section_ends(file)

    def read(self) -> Outline:
        plain = bytearray(len(self._file.data) + 1)
        for node in self._plain_nodes():
            plain[node.start_byte : node.end_byte] = b"\1" * (node.end_byte - node.start_byte)
        names: list[tuple[Capture, Scope]] = []
        for capture in self._file.found:
            start, end = capture.node.byte_range
            if start == end:
                continue
            while len(self._regions) > 1 and start >= self._regions[-1].node.end_byte:
                self._regions.pop()
            if capture.role in ("ref", "member"):
                if capture.variant == "always" or plain.find(0, start, end) >= 0:
                    names.append((capture, self._regions[-1].scope))
                if capture.role == "ref":
                    # A qualified name is one reference.
                    plain[start:end] = b"\1" * (end - start)
            elif visit := getattr(self, f"_on_{capture.role}", None):
                visit(capture, self._regions[-1])
        return self._finish(names)

    def _plain_nodes(self) -> Iterator[Node]:
        for capture in self._file.found:
            if capture.role in _PLAIN_ROLES and capture.variant != "groups":
                yield capture.node
            if capture.role == "import" and capture.part("last"):
                yield capture.node
            for name in _PLAIN_PARTS.get(capture.role, ()):
                yield from map(self._values.unwrapped, capture.parts.get(name, ()))

    def _finish(self, names: list[tuple[Capture, Scope]]) -> Outline:
        for definition in self._definitions.all:
            self._definitions.complete(definition)
        self._draft.catch_up()
        for definition in self._definitions.all:
            self._add_expressions(definition)
        defined = {definition.name for definition in self._definitions.all}
        for capture, scope in names:
            if capture.role == "ref" or capture.part("name") not in defined:
                self._values.link(capture, scope)
        problem = PARTLY_PARSED if bytes_skipped(self._file.root) else ""
        return self._draft.outline(self._purpose(), (), problem)

    def _add_expressions(self, definition: Definition) -> None:
        draft, values, index = self._draft, self._values, definition.index
        capture, inner = definition.capture, definition.inner
        held = values.held(capture, inner)
        if "alias" in definition.marks:
            held = values.valued(capture.part("type") or capture.part("value"), inner)
        owner = values.expression(definition.receiver, inner)
        draft.amend(index, value=held() if held else NONE, owner=owner)
        if "declaration" in definition.marks:
            name, wanted = traits_of(draft.symbols[index]).name, Wanted(Place.DECLARATION)
            value = draft.intern(Op.NAME, name, NONE, index, wanted)
            draft.mention_span(definition.name.byte_range, value, definition.scope, Use.DECLARE)

    def _purpose(self) -> Purpose:
        """Return the file's leading comment, or else that of the one thing that it defines."""
        symbols, comments = self._draft.symbols, self._file.comments
        found = comments.purpose({symbol.first_line for symbol in symbols})
        block = next((b for b in comments.blocks if b.first_line == found.line), None)
        if block and not prose.is_licence(comments.text(block)):
            return found
        parent = NONE
        while len(inside := [i for i, s in enumerate(symbols) if s.parent == parent]) == 1:
            parent = inside[0]
            summary, description = prose.purpose(symbols[parent].doc)
            if prose.states_purpose(description):
                return Purpose(summary, description, symbols[parent].first_line)
            if symbols[parent].kind != "namespace":
                break
        return Purpose()

    # Definitions and scopes.

    def _on_package(self, capture: Capture, region: _Region) -> None:
        if capture.node in self._section_ends:
            self._start_section(capture.node)
            return
        if outer := self._draft.package:
            self._imports.open_package(outer)
        self._draft.package = joined(outer, *split_name(self._file.word(capture.node)))

    def _start_section(self, name: Node) -> None:
        """Make a namespace of one of a file's several packages, which lasts until the next."""
        del self._regions[1:]
        statement = Capture("def", "namespace", name.parent or name, {})
        definition = self._definitions.add(statement, name, self._regions[0].scope)
        definition.marks |= {"open", "hidden"}
        end_line = max(self._section_ends[name], end_line_of(statement.node))
        self._draft.amend(definition.index, end_line=end_line)
        self._regions.append(_Region(self._file.root, definition.inner, []))

    def _on_import(self, capture: Capture, region: _Region) -> None:
        self._values.defined[capture.node.id] = self._imports.add(capture, region.scope)

    def _on_def(self, capture: Capture, region: _Region) -> None:
        name = capture.part("name")
        if name is None or not self._file.word(name) or len(self._regions) > _MAX_SCOPES:
            return
        siblings: list[Definition] = []
        if region.node == capture.node and region.definitions and len(self._regions) > 1:
            siblings = self._regions.pop().definitions
            region = self._regions[-1]
        scope = region.scope
        if capture.variant == "field" and scope.kind == "function":
            self._add_field_of_parameter(capture, name, scope)
            return
        is_data = capture.variant in _DATA_VARIANTS
        is_local = scope.kind == "object" or (is_data and scope.kind in ("function", "block"))
        if capture.variant == "binding" and not is_local:
            self._bind_later(self._file.folded(name), capture.part("value"), scope)
            self._regions.append(_Region(capture.node, scope, []))
            return
        if earlier := self._definitions.add_clause(capture, name, scope):
            self._regions.append(_Region(capture.node, earlier.inner, []))
            return
        if is_local:
            held = self._values.held(capture, scope) if is_data else None
            self._locals.bind(name, scope, Local(held))
            if is_data:
                # What marks this statement says nothing of the function around it.
                self._regions.append(_Region(capture.node, scope, []))
                return
        definition = self._definitions.add(capture, name, scope)
        definition.doc = self._doc_for(definition)
        self._values.defined[capture.node.id] = self._draft.symbol_value(definition.index)
        siblings.append(definition)
        # No one of several names holds what the statement mentions.
        inner = definition.inner if len(siblings) == 1 else Scope("value", scope)
        self._regions.append(_Region(capture.node, inner, siblings))

    def _add_field_of_parameter(self, capture: Capture, name: Node, scope: Scope) -> None:
        holder = scope.enclosing("type", "object")
        is_named = holder is not None and holder.kind == "type"
        fields = [self._definitions.add(capture, name, holder)] if holder and is_named else []
        self._regions.append(_Region(capture.node, scope, fields))

    def _doc_for(self, definition: Definition) -> str:
        doc = self._doc
        if doc is None:
            return ""
        self._doc = None
        is_next = line_of(definition.capture.node) <= end_line_of(doc.node) + 1
        return self._file.docstring(doc.node) if is_next or doc.variant == "later" else ""

    def _on_scope(self, capture: Capture, region: _Region) -> None:
        if len(self._regions) <= _MAX_SCOPES:
            scope = Scope(capture.variant or "block", region.scope)
            scope = self._regions[0].scope if capture.variant == "file" else scope
            if capture.binds:
                scope.bind(capture.binds, Local())
            definitions = region.definitions if capture.variant == "value" else []
            self._regions.append(_Region(capture.node, scope, definitions))

    def _on_is(self, capture: Capture, region: _Region) -> None:
        for definition in region.definitions:
            definition.marks.add(capture.variant)
            if capture.variant == "public":
                self._set_access(
                    self._file.folded(definition.name), Access.PUBLIC, definition.scope
                )

    def _on_head(self, capture: Capture, region: _Region) -> None:
        for definition in region.definitions:
            definition.head = definition.head or capture.node

    def _on_omit(self, capture: Capture, region: _Region) -> None:
        for definition in region.definitions:
            definition.omitted.append(capture.node)

    def _on_receiver(self, capture: Capture, region: _Region) -> None:
        for definition in region.definitions:
            definition.receiver = capture.node

    def _on_base(self, capture: Capture, region: _Region) -> None:
        for definition in region.definitions:
            if definition.inner.kind in ("type", "namespace") or "object" in definition.marks:
                if not definition.bases:
                    self._draft.later(partial(self._add_bases, definition, region.scope))
                place = 0 if capture.variant == "first" else len(definition.bases)
                definition.bases.insert(place, capture.node)

    def _add_bases(self, definition: Definition, scope: Scope) -> None:
        self._values.add_bases(definition.index, definition.bases, scope)

    def _on_doc(self, capture: Capture, region: _Region) -> None:
        if capture.variant != "own":
            self._doc = capture
        elif region.scope.symbol != NONE:
            self._definitions.all[region.scope.symbol].doc = self._file.docstring(capture.node)

    # Locals.

    def _on_local(self, capture: Capture, region: _Region) -> None:
        self._locals.add_local(capture, region.scope, self._values.held(capture, region.scope))
        if capture.variant == "type":
            for definition in region.definitions:
                definition.type_parameters += 1

    def _on_parameter(self, capture: Capture, region: _Region) -> None:
        held = self._values.held(capture, region.scope)
        self._locals.add_parameter(capture.node, region.scope, held)
        for definition in region.definitions:
            definition.parameters.append(capture)

    def _on_assigned(self, capture: Capture, region: _Region) -> None:
        self._locals.note_assigned(capture, region.scope)

    def _on_outer(self, capture: Capture, region: _Region) -> None:
        self._locals.note_outer(capture, region.scope)

    # What other files see.

    def _on_public(self, capture: Capture, region: _Region) -> None:
        name = Unnamed.STAR if capture.variant == "all" else self._file.folded(capture.node)
        self._set_access(name, _ACCESS[capture.role], region.scope)

    _on_private = _on_public

    def _set_access(self, name: BoundName, access: Access, scope: Scope) -> None:
        self._draft.bindings.append(Binding(name, NONE, scope.symbol, access))

    def _on_export(self, capture: Capture, region: _Region) -> None:
        if name := capture.part("name"):
            self._bind_later(
                self._file.folded(name), capture.part("value"), region.scope, Reach.IMPORTERS
            )
        else:
            self._bind_later(Unnamed.WHOLE, capture.node, region.scope)

    def _bind_later(
        self, name: BoundName, node: Node | None, scope: Scope, reach: Reach | None = None
    ) -> None:
        def bind() -> None:
            value = self._values.expression(node, scope)
            self._draft.bindings.append(
                Binding(name, value, NONE if reach else scope.symbol, reach)
            )

        self._draft.later(bind)
