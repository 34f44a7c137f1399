"""Rust's `use` trees, `mod` declarations and `extern crate`."""

from tree_sitter import Node

from sphinx_repodoc.languages.rust.attributes import condition_of, paths_in
from sphinx_repodoc.languages.rust.facts import Brings, Declared, Seen
from sphinx_repodoc.languages.rust.pyo3 import PyO3
from sphinx_repodoc.languages.rust.values import RustValues
from sphinx_repodoc.model import NONE, Binding, BoundName, Import, Space, Unnamed, Use
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import child_of_type, line_of, parts
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Scope

_MAX_PREFIX = 400

Leaves = list[tuple[str, int]]
"""The last names of a group of paths, with their expressions."""


class Imports:
    def __init__(self, file: ParsedFile, draft: Draft, values: RustValues, pyo3: PyO3) -> None:
        self._file = file
        self._draft = draft
        self._values = values
        self._pyo3 = pyo3

    def visit_use_declaration(self, node: Node, scope: Scope) -> None:
        groups: dict[str, Leaves] = {}
        trees = node.children_by_field_name("argument")
        pending: list[tuple[Node, str, int | None]] = [(tree, "", None) for tree in trees]
        while pending:
            item, prefix, outer = pending.pop()
            if item.type == "use_list":
                pending += [(part, prefix, outer) for part in reversed(parts(item))]
            elif item.type == "scoped_use_list":
                if path := item.child_by_field_name("path"):
                    prefix = self._extended(prefix, path)[:_MAX_PREFIX]
                    outer = self._values.path(path, scope, Space.TYPE, Use.IMPORT, outer)
                pending += [(part, prefix, outer) for part in item.children_by_field_name("list")]
            else:
                written, name, value = self._leaf(item, prefix, outer, scope)
                self._bind_use(node, name, value, scope)
                self._pyo3.see_use(node, value, scope)
                module, _, last = written.rpartition("::")
                groups.setdefault(module, []).append((last, value))
        for module, leaves in groups.items():
            self._add_group(node, module, leaves, scope)

    def _extended(self, prefix: str, path: Node) -> str:
        text = "".join(self._file.text(path).split())
        return f"{prefix}::{text}" if prefix else text

    def _leaf(
        self, item: Node, prefix: str, outer: int | None, scope: Scope
    ) -> tuple[str, BoundName, int]:
        """Return a path in full, the name that it binds, and its expression."""
        written = self._extended(prefix, item)
        if item.type == "use_wildcard":
            for path in parts(item):
                outer = self._values.path(path, scope, Space.TYPE, Use.IMPORT, outer)
            return written, Unnamed.STAR, NONE if outer is None else outer
        path = item
        if item.type == "use_as_clause":
            path = item.child_by_field_name("path") or item
            written = self._extended(prefix, path)
        name = (
            self._file.part_text(item, "alias")
            or written.removesuffix("::self").rpartition("::")[2]
        )
        return written, name, self._values.path(path, scope, Space.ANY, Use.IMPORT, outer)

    def _bind_use(self, node: Node, name: BoundName, value: int, scope: Scope) -> None:
        name = name.removeprefix("r#") if isinstance(name, str) else name
        self._draft.bindings.append(Binding(name, value, scope.symbol))
        if child_of_type(node, "visibility_modifier"):
            self._draft.bindings.append(Binding(name, value, scope.symbol, Seen.PUBLIC))

    def _add_group(self, node: Node, module: str, leaves: Leaves, scope: Scope) -> None:
        # An inline module's `use super::*` stays inside the file.
        if module == "super" and scope.enclosing("namespace"):
            return
        names = tuple(name for name, _ in leaves)
        if len(names) == 1 or not module:
            rows = [(f"{module}::{leaf[0]}".removeprefix("::"), [leaf]) for leaf in leaves]
            names = ()
        else:
            rows = [(module, leaves)]
        for text, used in rows:
            found = Import(
                text,
                line_of(node),
                names,
                deferred=scope.enclosing("function") is not None,
                detail=Brings.USE,
                paths=tuple(value for _, value in used),
            )
            self._draft.add_import(found)

    def visit_extern_crate_declaration(self, node: Node, scope: Scope) -> None:
        if name := node.child_by_field_name("name"):
            found = Import(self._file.text(name), line_of(node), detail=Brings.EXTERN_CRATE)
            value = self._draft.add_import(found)
            self._draft.mention_span(name.byte_range, value, scope, Use.IMPORT)
            self._bind_use(
                node, self._file.part_text(node, "alias") or self._file.text(name), value, scope
            )

    def declare_module(self, node: Node, name: Node, attributes: list[str], scope: Scope) -> None:
        """Record `mod name;`, once for each file that its attributes may choose."""
        text = self._file.text(name).removeprefix("r#")
        paths = paths_in(attributes)
        for path in paths or [""]:
            declared = Declared(
                any("macro_use" in a for a in attributes), path, condition_of(attributes)
            )
            found = Import(text, line_of(name), detail=declared, scope=scope.symbol)
            value = self._draft.add_import(found)
            self._bind_use(node, text, value, scope)
            if len(paths) < 2:
                self._draft.mention_span(name.byte_range, value, scope, Use.IMPORT)
        # Under another configuration it is another file.
        if len(paths) == 1 and any(a.startswith("cfg_attr") and "path" in a for a in attributes):
            self._bind_use(node, text, NONE, scope)
