"""What Rust's paths, types and expressions stand for."""

from tree_sitter import Node

from sphinx_repodoc.languages.rust.facts import Field
from sphinx_repodoc.languages.rust.syntax import is_macro, last_name, main_bound, segments
from sphinx_repodoc.languages.rust.textual import TextualMacros
from sphinx_repodoc.model import NONE, RESULT, Container, Op, Space, Use, parameter_name
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import parts
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Later, Scope
from sphinx_repodoc.syntax.typed import TypedValues

_CONTAINERS = {
    **dict.fromkeys(("Vec", "VecDeque", "HashSet", "BTreeSet", "Iterator"), Container.SEQUENCE),
    **dict.fromkeys(("HashMap", "BTreeMap"), Container.MAP),
    **dict.fromkeys(("Option", "Result"), Container.OPTION),
    **dict.fromkeys(("Box", "Rc", "Arc", "Pin", "MutexGuard", "Ref", "RefMut"), Container.POINTER),
    **dict.fromkeys(("Mutex", "RwLock", "RefCell"), Container.CELL),
}
_WRAPPERS = {"Some": Container.OPTION, "Ok": Container.OPTION} | {
    f"{p}::new": Container.POINTER for p in ("Box", "Rc", "Arc")
}
_INDEXED = (Container.SEQUENCE, Container.MAP)

PATH_KEYWORDS = ("self", "super", "crate")

OPTIONAL = (Container.OPTION,)


class RustValues(TypedValues):
    def __init__(self, file: ParsedFile, draft: Draft) -> None:
        super().__init__(file, draft)
        self.macros = TextualMacros()
        self.expected: dict[int, Later] = {}  # the type of each closure, by the id of its node

    # Paths and types.

    def path(
        self, node: Node, scope: Scope, space: Space | None, use: int, value: int | None = None
    ) -> int:
        """Link each name of a path that continues *value*, and return what it ends in."""
        names = segments(node)[0]
        for name in names:
            is_last = name is names[-1]
            text = self._file.text(name).removeprefix("r#")
            wanted = space if is_last and text not in PATH_KEYWORDS else Space.TYPE
            is_named = text not in PATH_KEYWORDS and name.type != "bracketed_type"
            if value is not None:
                if text != "self":
                    value = self._draft.intern(Op.MEMBER, text, value, detail=wanted)
            elif name.type == "bracketed_type":
                value = self._bracketed(name, scope)
            elif (
                wanted is Space.MACRO and (own := self.macros.at(text, name.start_byte)) is not None
            ):
                value = self._draft.symbol_value(own)
            elif bound := scope.find((Space.TYPE, text), name.start_byte):
                value, is_named = bound[-1].expression(), bound[-1].alias
            elif self._file.data.startswith(b"::", node.start_byte):
                value = self._draft.intern(
                    Op.MEMBER, text, self._draft.intern(Op.ROOT), detail=wanted
                )
            else:
                value = self._draft.intern(Op.NAME, text, NONE, scope.symbol, wanted)
            if is_named:
                how = use if is_last or use == Use.IMPORT else Use.READ
                link = self._draft.mention_span if name is names[0] else self._draft.mention_member
                link(name.byte_range, value, scope, how)
        return NONE if value is None else value

    def _bracketed(self, node: Node, scope: Scope) -> int:
        """`<T as Trait>::f` names the trait's member."""
        inner = (parts(node) or [node])[0]
        return self.expression(inner.child_by_field_name("alias") or inner, scope)

    def _path_value(self, node: Node, scope: Scope) -> int:
        """Return the value of a path or a type, linking its names on the way."""
        is_called = self.is_called(node)
        if is_called and is_macro(self._file, node):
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
                return self.expression(main_bound(self._file, parts(node)), scope)
        return NONE

    def instance_of(self, node: Node, scope: Scope) -> int:
        match node.type:
            case "reference_type" | "type_binding":
                return self.instance(node.child_by_field_name("type"), scope)
            case "abstract_type" | "dynamic_type":
                return self.instance(node.child_by_field_name("trait"), scope)
            case "bounded_type":
                return self.instance(main_bound(self._file, parts(node)), scope)
            case "function_type":
                taken = enumerate(parts(node.child_by_field_name("parameters")))
                named = [(parameter_name(place), kind) for place, kind in taken]
                every = (*named, (RESULT, node.child_by_field_name("return_type")))
                return self._draft.shape((name, self.instance(kind, scope)) for name, kind in every)
            case "array_type":
                element = self.instance(node.child_by_field_name("element"), scope)
                return self._draft.put_in(element, Container.SEQUENCE)
        kind = self.expression(node, scope)
        if node.type == "generic_type" and (
            container := _CONTAINERS.get(last_name(self._file, node))
        ):
            arguments = parts(node.child_by_field_name("type_arguments"))
            types = [item for item in arguments if item.type != "lifetime"][
                container is Container.MAP :
            ]
            if types:
                return self.generic(kind, container, self.instance(types[0], scope))
        return self._draft.intern(Op.INSTANCE, base=kind)

    # Fields.

    def mention_field(self, kind: Node, name: Node, scope: Scope) -> None:
        value = self.field(
            last_name(self._file, kind), self._file.text(name), self.expression(kind, scope)
        )
        self._draft.mention_member(name.byte_range, value, scope, Use.READ)

    def field(self, variant: str, name: str, owner: int) -> int:
        return self._draft.intern(Op.MEMBER, name, owner, detail=Field(variant))

    # Values.

    def value_of(self, node: Node, scope: Scope) -> int:
        match node.type:
            case "identifier" if self._file.text(node) == "Self":
                return self.path(node, scope, None, Use.READ)
            case "identifier" | "self" if not (self.is_called(node) and is_macro(self._file, node)):
                return self.name_value(node, scope)
            case "field_expression":
                name = self._file.part_text(node, "field").removeprefix("r#")
                owner = self.part_value(node, "value", scope)
                is_method = self.is_called(node)
                return self._draft.intern(
                    Op.MEMBER, name, owner, detail=None if is_method else Field()
                )
            case "call_expression":
                return self._call_value(node, scope)
            case "generic_function":
                return self.part_value(node, "function", scope)
            case "struct_expression":
                return self._draft.intern(Op.CALL, base=self.part_value(node, "name", scope))
            case "reference_expression":
                return self.part_value(node, "value", scope)
            case "type_cast_expression":
                return self.instance(node.child_by_field_name("type"), scope)
            case "unary_expression" if not self._file.data.startswith(b"*", node.start_byte):
                return NONE
            case "parenthesized_expression" | "await_expression" | "unary_expression":
                return self._first_part(node, scope)
            case "try_expression":
                return self._draft.take_out(self._first_part(node, scope), OPTIONAL)
            case "index_expression" if parts(node)[-1].type == "range_expression":
                return self._first_part(node, scope)
            case "index_expression":
                return self._draft.take_out(self._first_part(node, scope), _INDEXED)
        return self._path_value(node, scope)

    def free_name(self, name: str, scope: Scope) -> int:
        return NONE if name == "self" else super().free_name(name.removeprefix("r#"), scope)

    def _first_part(self, node: Node, scope: Scope) -> int:
        return self.expression(next(iter(parts(node)), None), scope)

    def _call_value(self, node: Node, scope: Scope) -> int:
        callee, arguments = (node.child_by_field_name(name) for name in ("function", "arguments"))
        if callee is None or is_macro(self._file, callee):
            return NONE
        is_short = callee.end_byte - callee.start_byte < 10
        if arguments and is_short and (container := _WRAPPERS.get(self._file.text(callee))):
            return self._draft.put_in(self._first_part(arguments, scope), container)
        return self._draft.intern(Op.CALL, base=self.expression(callee, scope))
