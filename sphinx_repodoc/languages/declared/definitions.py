"""Make symbols of the `@def` captures, and of what the captures inside them add."""

from dataclasses import dataclass, field

from tree_sitter import Node

from sphinx_repodoc.languages.declared.captures import Capture
from sphinx_repodoc.languages.declared.facts import Traits, traits_of
from sphinx_repodoc.languages.declared.text import DeclaredFile, joined, split_name
from sphinx_repodoc.model import CALLABLE_KINDS, DATA_KINDS, NONE, TYPE_KINDS, Binding, Flag
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import end_line_of
from sphinx_repodoc.syntax.prose import shorten
from sphinx_repodoc.syntax.scopes import Scope

CONTAINER_KINDS = TYPE_KINDS | {"namespace"}

# The variants of `@def` that are not kinds, each with its kind and what it implies.
_VARIANTS = {
    "constructor": ("method", "hidden"),
    "test": ("function", "hidden test"),
    "alias": ("type", "alias"),
    "extension": ("class", "open extension"),
    "object": ("class", "object"),
    "table": ("variable", "object"),
}
_FLAGS = {
    "private": Flag.INTERNAL,
    "hidden": Flag.HIDDEN,
    "test": Flag.TEST,
    "alias": Flag.ALIAS,
    "override": Flag.OVERRIDE,
    "declaration": Flag.DECLARATION,
    "property": Flag.PROPERTY,
}
_MANY = 255
_MAX_VALUE_SHOWN = 140


@dataclass
class Definition:
    """A symbol while it is being read."""

    capture: Capture
    name: Node
    index: int
    scope: Scope  # the one around it
    marks: set[str]  # the variants of `@is`
    inner: Scope = field(init=False)
    head: Node | None = None  # the signature ends with it
    omitted: list[Node] = field(default_factory=list)
    parameters: list[Capture] = field(default_factory=list)
    type_parameters: int = 0
    bases: list[Node] = field(default_factory=list)
    receiver: Node | None = None  # what `self` is, where that is not the type around it
    doc: str = ""


class Definitions:
    def __init__(self, file: DeclaredFile, draft: Draft) -> None:
        self._file = file
        self._draft = draft
        self.all: list[Definition] = []  # by the index of the symbol

    def add(self, capture: Capture, name: Node, scope: Scope) -> Definition:
        kind, implied = _VARIANTS.get(capture.variant, (capture.variant, ""))
        marks, owner = set(implied.split()), capture.part("owner")
        holder = scope.enclosing("file", "namespace", "type", "function", "object")
        if holder and holder.kind == "object":
            marks.add("hidden")
        if scope.kind == "static":
            marks.add("static")
        if holder and holder.kind in ("type", "object") and "test" not in marks:
            kind = {"function": "method", "variable": "field"}.get(kind, kind)
        text = self._file.name(capture, name)
        *outer, text = split_name(text) if kind in CONTAINER_KINDS else [text]
        outer = split_name(self._file.word(owner)) if owner else outer
        text = text or self._file.text(name)
        is_from_root = outer[:1] == [""]
        qualname = self._draft.qualified(
            NONE if is_from_root else scope.symbol, joined(*outer, text)
        )
        flags = Flag.ATTACHED if outer else 0
        index = self._draft.define(
            name, capture.node, kind, scope, name=text, qualname=qualname, flags=flags
        )
        definition = Definition(capture, name, index, scope, marks, receiver=owner)
        definition.inner = Scope(_scope_kind(kind), scope, index)
        self.all.append(definition)
        return definition

    def add_clause(self, capture: Capture, name: Node, scope: Scope) -> Definition | None:
        """Extend the last function, if this is one more clause of it."""
        last, count = self.all[-1] if self.all else None, capture.argument_count()
        if last is None or count is None or last.scope is not scope:
            return None
        if count != last.capture.argument_count() or name.text != last.name.text:
            return None
        self._draft.amend(last.index, end_line=end_line_of(capture.node))
        self._draft.colour(name, "nf")
        return last

    def complete(self, definition: Definition) -> None:
        """Give a symbol all that needs no expression. Its parent must be complete."""
        draft, file, marks = self._draft, self._file, definition.marks
        symbol = draft.symbols[definition.index]
        is_data = symbol.kind in DATA_KINDS
        if "visible" in marks:  # as in `private protected`, or where private is the default
            marks.discard("private")
        signature = file.signature(
            definition.capture, definition.name, definition.head, definition.omitted
        )
        traits = self._traits(definition)
        # A comment above a line is about the outermost thing on it.
        is_inline = symbol.parent != NONE and draft.symbols[symbol.parent].line >= symbol.first_line
        comment = (
            "" if is_inline else file.comment_on(definition.capture.node, definition.name, is_data)
        )
        draft.add_flags(
            definition.index,
            sum(_FLAGS.get(mark, 0) for mark in marks),
            signature=shorten(signature, _MAX_VALUE_SHOWN) if is_data else signature,
            doc=definition.doc or comment,
            arity=_arity(definition.parameters) if symbol.kind in CALLABLE_KINDS else None,
            detail=traits,
        )
        if "entry" in marks:
            draft.entry_line = draft.entry_line or symbol.line
        if traits.name != symbol.name and "hidden" not in marks:
            value = draft.symbol_value(definition.index)
            draft.bindings.append(Binding(traits.name, value, symbol.parent))

    def _traits(self, definition: Definition) -> Traits:
        symbols, language, marks = self._draft.symbols, self._file.language, definition.marks
        symbol = symbols[definition.index]
        outer, written = self._draft.package, symbol.qualname
        if symbol.parent != NONE and written.startswith(f"{symbols[symbol.parent].qualname}."):
            parent = symbols[symbol.parent]
            outer, written = traits_of(parent).key, written[len(parent.qualname) + 1 :]
        is_generic = language.generics_apart and symbol.kind in TYPE_KINDS
        count = (
            f"`{definition.type_parameters}" if is_generic and definition.type_parameters else ""
        )
        return Traits(
            language.folded(symbol.name) + count,
            language.folded(joined(outer, written)) + count,
            "static" in marks,
            "open" in marks,
            "extension" in marks,
            symbol.kind in DATA_KINDS and self._type_of(definition.capture) == symbol.name,
            tuple(map(self._type_of, definition.parameters)) if language.overloads else (),
            self._labels(definition.parameters) if language.labels else (),
            "object" in marks,
        )

    def _labels(self, parameters: list[Capture]) -> tuple[str, ...]:
        return tuple(self._file.word(one.part("label") or one.node) for one in parameters)

    def _type_of(self, capture: Capture) -> str:
        written = capture.part("type")
        return "".join(self._file.text(written).split()).rstrip("?") if written else ""


def _scope_kind(kind: str) -> str:
    if kind in DATA_KINDS:
        return "value"
    return "type" if kind in TYPE_KINDS else "namespace" if kind == "namespace" else "function"


def _arity(parameters: list[Capture]) -> tuple[int, int]:
    variants = [parameter.variant for parameter in parameters]
    return variants.count(""), _MANY if "rest" in variants else len(variants)
