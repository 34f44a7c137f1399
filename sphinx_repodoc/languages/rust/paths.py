"""What Rust's paths and types stand for."""

from tree_sitter import Node

from sphinx_repodoc.model import NONE, Container, Op, Space, Use
from sphinx_repodoc.syntax.reader import Steps, Visits
from sphinx_repodoc.syntax.scopes import Local, Scope
from sphinx_repodoc.syntax.typed import TypedReader, parts

PATH_KEYWORDS = ("self", "super", "crate")
_SCOPED = ("scoped_identifier", "scoped_type_identifier")
_GENERIC = ("generic_type", "generic_type_with_turbofish")
_CONTAINERS = {
    **dict.fromkeys(("Vec", "VecDeque", "HashSet", "BTreeSet", "Iterator"), Container.SEQUENCE),
    **dict.fromkeys(("HashMap", "BTreeMap"), Container.MAP),
    **dict.fromkeys(("Option", "Result"), Container.OPTION),
    **dict.fromkeys(("Box", "Rc", "Arc", "Pin", "MutexGuard", "Ref", "RefMut"), Container.POINTER),
    **dict.fromkeys(("Mutex", "RwLock", "RefCell"), Container.CELL),
}
_MARKER_TRAITS = {"Send", "Sync", "Sized", "Copy", "Clone", "Unpin", "Debug", "Default"}


class RustPaths(TypedReader):
    separator = "::"

    def visit_scoped_identifier(self, node: Node, scope: Scope) -> Visits:
        self.expression(node, scope)
        return [(part, scope) for part in self.segments(node)[1]]

    visit_scoped_type_identifier = visit_type_identifier = visit_scoped_identifier

    def visit_type_binding(self, node: Node, scope: Scope) -> Visits:
        return self.fields(node, scope, "type")

    def segments(self, node: Node) -> tuple[list[Node], list[Node]]:
        """Return a path's names in order, and the types written inside it."""
        names, types = [], []
        current: Node | None = node
        while current:
            if current.type in _SCOPED:
                names += current.children_by_field_name("name")
                current = current.child_by_field_name("path")
            elif current.type in _GENERIC:
                types += current.children_by_field_name("type_arguments")
                current = current.child_by_field_name("type")
            else:
                names.append(current)
                types += [current] if current.type == "bracketed_type" else []
                break
        return names[::-1], types

    def path(
        self, node: Node, scope: Scope, space: Space | None, use: int, value: int | None = None
    ) -> int:
        """Link each name of a path that continues *value*, and return what it ends in."""
        names = self.segments(node)[0]
        for name in names:
            is_last = name is names[-1]
            text = self.text(name).removeprefix("r#")
            wanted = space if is_last and text not in PATH_KEYWORDS else Space.TYPE
            is_named = text not in PATH_KEYWORDS and name.type != "bracketed_type"
            if value is not None:
                if text != "self":
                    value = self.intern(Op.MEMBER, text, value, detail=wanted)
            elif name.type == "bracketed_type":
                value = self._bracketed(name, scope)
            elif bound := scope.find((Space.TYPE, text), name.start_byte):
                value, is_named = self._local_type(bound[-1]), bound[-1].alias
            elif self.data.startswith(b"::", node.start_byte):
                value = self.intern(Op.MEMBER, text, self.intern(Op.ROOT), detail=wanted)
            else:
                value = self.intern(Op.NAME, text, NONE, scope.symbol, wanted)
            if is_named:
                how = use if is_last or use == Use.IMPORT else Use.READ
                self.mention_span(name.byte_range, value, scope, how)
        return NONE if value is None else value

    @staticmethod
    def _local_type(local: Local) -> int:
        return local.value() if local.value else NONE

    def _bracketed(self, node: Node, scope: Scope) -> int:
        """`<T as Trait>::f` names the trait's member."""
        inner = (parts(node) or [node])[0]
        return self.expression(inner.child_by_field_name("alias") or inner, scope)

    def path_value(self, node: Node, scope: Scope) -> int:
        """Return the value of a path or a type, linking its names on the way."""
        is_called = node.id in self._callees
        if is_called and self.is_macro(node):
            return self.path(node, scope, Space.MACRO, Use.CALL)
        match node.type:
            case "scoped_identifier":
                return self.path(node, scope, None, Use.CALL if is_called else Use.READ)
            case "type_identifier" | "scoped_type_identifier":
                return self.path(node, scope, Space.TYPE, Use.READ)
            case "generic_type" | "generic_type_with_turbofish" | "reference_type":
                return self.part_value(node, "type", scope)
            case "dynamic_type" | "abstract_type":
                return self.part_value(node, "trait", scope)
            case "bounded_type" | "trait_bounds":
                return self.expression(self.main_bound(parts(node)), scope)
        return NONE

    def is_macro(self, callee: Node) -> bool:
        """Tell a macro that was respelled as a call, by the text as it is written."""
        return self.data.startswith(b"!", callee.end_byte)

    def last_name(self, node: Node) -> str:
        """Return the name of a type, without its path, arguments or reference."""
        while inner := node.child_by_field_name("type") or node.child_by_field_name("trait"):
            node = inner
        return self.part_text(node, "name") if node.type in _SCOPED else self.header(node)

    def main_bound(self, bounds: list[Node]) -> Node | None:
        real = (b for b in bounds if b.type not in ("lifetime", "removed_trait_bound"))
        return next((b for b in real if self.last_name(b) not in _MARKER_TRAITS), None)

    def type_parameters(self, node: Node, scope: Scope) -> Steps:
        """Bind a definition's type parameters, each standing for its first real bound."""
        where = next((part for part in node.children if part.type == "where_clause"), None)
        later = {self.part_text(p, "left"): p.child_by_field_name("bounds") for p in parts(where)}
        items = parts(node.child_by_field_name("type_parameters"))
        for item in items:
            name = self.part_text(item, "name")
            bounds = parts(item.child_by_field_name("bounds")) + parts(later.get(name))
            scope.bind((Space.TYPE, name), Local(self.valued(self.main_bound(bounds), scope)))
            if item.type == "const_parameter":
                scope.bind(name, Local())
        for item in items:
            yield from self.fields(item, scope, "bounds", "default_type", "type")
        if where:
            yield where, scope

    def instance_of(self, node: Node, scope: Scope) -> int:
        match node.type:
            case "reference_type" | "type_binding":
                return self.instance(node.child_by_field_name("type"), scope)
            case "abstract_type" | "dynamic_type":
                return self.instance(node.child_by_field_name("trait"), scope)
            case "array_type":
                element = self.instance(node.child_by_field_name("element"), scope)
                return self.put_in(element, Container.SEQUENCE)
        kind = self.expression(node, scope)
        if node.type == "generic_type" and (container := _CONTAINERS.get(self.last_name(node))):
            arguments = parts(node.child_by_field_name("type_arguments"))
            types = [item for item in arguments if item.type != "lifetime"][
                container is Container.MAP :
            ]
            if types:
                return self.generic(kind, container, self.instance(types[0], scope))
        return self.intern(Op.INSTANCE, base=kind)
