"""Make imports and bindings of the `@import` captures."""

from tree_sitter import Node

from sphinx_repodoc.languages.declared.captures import Capture
from sphinx_repodoc.languages.declared.facts import Except, Place, Reach, Via, Wanted
from sphinx_repodoc.languages.declared.text import DeclaredFile, split_name
from sphinx_repodoc.model import NONE, Binding, Import, Op, Unnamed, Use
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import line_of
from sphinx_repodoc.syntax.scopes import Scope

_ANY = Wanted(Place.IMPORT)
# These variants do not bind the path's last name.
_UNBOUND = {"all", "everywhere", "only", "except"}
_VIA = {"file": Via.FILE, "beside": Via.BESIDE, "module": Via.MODULE}


class Imports:
    def __init__(self, file: DeclaredFile, draft: Draft) -> None:
        self._file = file
        self._draft = draft
        self._values: dict[int, int] = {}  # by the id of the path's node

    def add(self, capture: Capture, scope: Scope) -> int:
        """Return the expression for what the path names."""
        path, name, alias = map(capture.part, ("path", "name", "alias"))
        if path is None or not self._file.word(path):
            return NONE
        text, span = self._written(path, capture.part("last"))
        variants = capture.variant.split(".")
        via = next((_VIA[variant] for variant in variants if variant in _VIA), Via.NAME)
        if path.id not in self._values:
            self._values[path.id] = self._import(text, span, line_of(path), via, scope)
        whole = value = self._values[path.id]
        folded = self._file.language.folded
        bound = split_name(text)[-1] if via is Via.NAME else ""
        if name:
            for bound in split_name(self._file.word(name)):
                value = self._draft.intern(Op.MEMBER, folded(bound), value, detail=_ANY)
            self._draft.mention_span(self._written(name)[1], value, scope, Use.IMPORT)
            is_renamed = alias is not None and self._file.folded(alias) != folded(bound)
            if is_renamed or "except" in variants:
                left_out = Binding(folded(bound), whole, scope.symbol, Except.NAME)
                self._draft.bindings.append(left_out)
        bound = self._file.word(alias) if alias else bound
        if "everywhere" in variants:
            self._draft.bindings.append(Binding(Unnamed.STAR, value, NONE, Reach.FOLDER))
        elif "all" in variants:
            self._draft.bindings.append(Binding(Unnamed.STAR, value, scope.symbol))
        if bound and ("itself" in variants or not _UNBOUND.intersection(variants)):
            self._draft.bindings.append(Binding(folded(bound), value, scope.symbol))
        return whole

    def open_package(self, package: str) -> None:
        """Bring in every name of a package, as `package a` does for a `package b` below it."""
        value = self._draft.intern(Op.ROOT)
        for name in split_name(package):
            value = self._draft.intern(Op.MEMBER, name, value, detail=_ANY)
        self._draft.bindings.append(Binding(Unnamed.STAR, value, NONE))

    def _import(self, text: str, span: tuple[int, int], line: int, via: Via, scope: Scope) -> int:
        text = "".join(text.split()) if via is Via.NAME else text
        is_deferred = via in (Via.FILE, Via.BESIDE) and scope.enclosing("function") is not None
        found = Import(text, line, deferred=is_deferred, detail=via, scope=scope.symbol)
        value = self._draft.add_import(found)
        self._draft.mention_span(span, value, scope, Use.IMPORT)
        return value

    def _written(self, node: Node, last: Node | None = None) -> tuple[str, tuple[int, int]]:
        """Return a name or a path without its quotes, and its span. It may run on to *last*."""
        if last:
            span = (node.start_byte, last.end_byte)
            return self._file.one_line(*span), span
        word = self._file.word(node)
        start = self._file.data.find(word.encode(), *node.byte_range)
        return word, (start, start + len(word.encode())) if start >= 0 else node.byte_range
