"""Make symbols of C's declarations, which have no nodes of their own."""

from typing import Any, NamedTuple

from tree_sitter import Node

from sphinx_repodoc.languages.cython.declarators import Declarator
from sphinx_repodoc.languages.cython.facts import IMPLEMENTS, Brought, Extern, Level
from sphinx_repodoc.languages.cython.respelling import Block, Declaration
from sphinx_repodoc.languages.cython.values import CythonValues
from sphinx_repodoc.languages.cython.words import Word
from sphinx_repodoc.languages.python.assignments import Assignments, privacy
from sphinx_repodoc.model import NONE, TYPE_KINDS, Base, Binding, Flag, Import, Symbol, Use
from sphinx_repodoc.syntax import prose
from sphinx_repodoc.syntax.draft import DEFINITION_COLOURS, Draft
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Scope

_KINDS = {"cppclass": "class", "fused": "type", "property": "method"}
_SEEN_BY_PYTHON = frozenset({"cpdef", "public", "readonly"})
_MAX_VALUE_SHOWN = 140


def level_of(modifiers: frozenset[str]) -> Level:
    return Level.BOTH if modifiers & _SEEN_BY_PYTHON else Level.C


def without_continuations(signature: str) -> str:
    return signature.replace(" \\ ", " ")


class Outside(NamedTuple):
    """Where in C or C++ the names are that are being declared."""

    header: str
    qualifier: str  # "net::Socket"
    is_type: bool = False


class Symbols:
    def __init__(
        self, file: ParsedFile, draft: Draft, values: CythonValues, assignments: Assignments
    ) -> None:
        self._file = file
        self._draft = draft
        self._values = values
        self._assignments = assignments
        self.outside: Outside | None = None
        self.enum: tuple[Block, Scope] | None = None  # with the scope that it stands in

    def add_import(self, string: Word, brought: Brought, scope: Scope) -> str:
        """Add the file that a string names, and return its text."""
        text = string.text.lstrip("bruBRU").strip("'\"")
        line = self.line_of(string.start)
        value = self._draft.add_import(Import(text, line, detail=brought))
        self._draft.mention_span((string.start + 1, string.end - 1), value, scope, Use.IMPORT)
        return text

    def add_block(self, block: Block, name: Word, start: int, scope: Scope, **facts: Any) -> Scope:
        """Add a type or a property, and return the scope of its body."""
        kind = _KINDS.get(block.kind, block.kind)
        if kind == "method" and scope.kind != "type":
            kind = "function"
        facts.setdefault("detail", self._detail(name, block.c_name, block.modifiers))
        index = self._add(name, kind, start, block.end, scope, **facts)
        inner = Scope("type", scope, index)
        self._values.inner_types |= {(inner, one): NONE for one in block.generic}
        self._values.mention_names(block.bases, scope)
        bases = tuple(
            Base(".".join(part.text for part in base), self._values.named(base, scope))
            for base in block.bases
        )
        self._draft.amend(index, bases=bases)
        return inner

    def add_declaration(self, found: Declaration, node: Node, scope: Scope) -> None:
        initial = {value.start_byte: value for value in node.named_children}
        for one in found.declarators:
            if found.kind == "include" and one.name:
                self.add_import(one.name, Brought.INCLUDE, scope)
                continue
            inner = Scope("block", scope) if one.generic else scope
            self._values.inner_types |= {(inner, name): NONE for name in one.generic}
            if one.name and scope.kind == "function":
                value = initial.get(found.line[one.value.start].start) if one.value else None
                later = self._values.valued(value, scope)
                self._values.declare_local(one.name.text, one.type, scope, later)
            elif one.name:
                index = self._add_declared(found, one, one.name, node.start_byte, scope)
                inner = Scope("block", inner, index)
                self._give_value(index, one, inner)
            self._values.mention_names((*one.type.mentioned, *one.mentioned), inner)

    def _add_declared(
        self, found: Declaration, one: Declarator, name: Word, start: int, scope: Scope
    ) -> int:
        kind, flags, modifiers = found.kind, 0, found.modifiers
        if kind == "type":
            flags = Flag.ALIAS
        elif one.parameters is not None:
            kind, flags = "method" if scope.kind == "type" else "function", Flag.DECLARATION
        elif kind == "variable" and scope.kind == "type":
            kind = "field"
        elif name.text.isupper():
            kind = "constant"
        if self.enum:
            modifiers, start = self.enum[0].modifiers, name.start
        end = found.line[one.span.stop - 1].end
        detail = self._detail(name, one.c_name, modifiers)
        index = self._add(name, kind, start, end, scope, flags=flags, detail=detail)
        if one.parameters is not None:
            count = len(list(found.line.items(one.parameters.start, one.parameters.stop)))
            self._draft.amend(index, arity=(count, count))
        if self.enum and scope is not self.enum[1] and "class" not in modifiers:
            # As in C, the name needs no qualifier.
            value, outer = self._draft.symbol_value(index), self.enum[1].symbol
            self._draft.bindings.append(Binding(name.text, value, outer))
        if one.value:
            shown = prose.shorten(self._draft.symbols[index].signature, _MAX_VALUE_SHOWN)
            self._draft.amend(index, signature=shown)
        return index

    def _give_value(self, index: int, one: Declarator, scope: Scope) -> None:
        def value() -> int:
            if self._draft.symbols[index].kind != "type":
                return self._values.instance_of(one.type, scope)
            return self._values.named(one.type.name, scope) if one.parameters is None else NONE

        self._draft.later(lambda: self._draft.amend(index, value=value()))

    def _detail(self, name: Word, c_name: str, modifiers: frozenset[str]) -> Extern | Level:
        if self.outside is None:
            return Extern("", name.text) if "extern" in modifiers else level_of(modifiers)
        header, qualifier, is_member = self.outside
        # A name that is given for C is whole, unless it is a member's.
        is_whole = c_name and (not is_member or "::" in c_name)
        parts = (c_name,) if is_whole else (qualifier, c_name or name.text)
        return Extern(header, "::".join(filter(None, parts)), level_of(modifiers))

    def _add(self, name: Word, kind: str, start: int, end: int, scope: Scope, **facts: Any) -> int:
        draft, comments, index = self._draft, self._file.comments, len(self._draft.symbols)
        first, last = self.line_of(start), self.line_of(end - 1)
        flags = facts.pop("flags", 0) | privacy(name.text)
        if isinstance(facts["detail"], Extern):
            flags |= Flag.DECLARATION
            if self._file.source.hint == IMPLEMENTS and facts["detail"].level is Level.C:
                flags |= Flag.INTERNAL
        text = self._file.one_line(start, end, self._file.comments_between(start, end))
        facts.setdefault("end_line", last)
        facts["doc"] = facts.get("doc") or comments.above(first) or comments.beside(last)
        draft.symbols.append(
            Symbol(
                name.text,
                draft.qualified(scope.symbol, name.text),
                kind,
                self.line_of(name.start),
                first,
                parent=scope.symbol,
                signature=without_continuations(text),
                flags=flags,
                **facts,
            )
        )
        self._assignments.take(scope.symbol, name.text)
        if kind in DEFINITION_COLOURS:
            draft.spans.append((name.start, name.end, DEFINITION_COLOURS[kind]))
        if kind in TYPE_KINDS and scope.kind == "type":
            self._values.inner_types[scope, name.text] = draft.symbol_value(index)
        if flags & Flag.DECLARATION:
            draft.mention_span(
                (name.start, name.end), draft.symbol_value(index), scope, Use.DECLARE
            )
        return index

    def line_of(self, byte: int) -> int:
        return self._file.source.lines.line_of(self._file.offset(byte))
