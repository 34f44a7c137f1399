"""What Java's names, calls and types stand for, and where its locals are visible.

Types, variables and methods have separate names. An expression's detail is `Space.TYPE` for the
first, None for the second and a `Method` for the third.
"""

from functools import partial

from tree_sitter import Node

from sphinx_repodoc.languages.java.facts import Method
from sphinx_repodoc.languages.java.named_types import NamedTypes, is_function
from sphinx_repodoc.model import NONE, RESULT, Container, Declares, Op, Space, Use
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import child_of_type, first_part, parts
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Later, Local, Scope, are_aliases
from sphinx_repodoc.syntax.typed import TypedValues
from sphinx_repodoc.syntax.walk import Steps, Visits, block, children, fields, skip

_CONTAINERS = {
    **dict.fromkeys(
        ("List", "ArrayList", "LinkedList", "Collection", "Iterable"), Container.SEQUENCE
    ),
    **dict.fromkeys(("Set", "HashSet", "TreeSet", "LinkedHashSet", "Iterator"), Container.SEQUENCE),
    **dict.fromkeys(("Queue", "Deque", "ArrayDeque", "Stack", "Vector"), Container.SEQUENCE),
    **dict.fromkeys(("Stream", "ListIterator", "SortedSet", "BlockingQueue"), Container.SEQUENCE),
    **dict.fromkeys(("ConcurrentMap", "SortedMap", "EnumMap", "IdentityHashMap"), Container.MAP),
    **dict.fromkeys(("CompletableFuture", "WeakReference", "SoftReference"), Container.OPTION),
    "Entry": Container.PAIR,
    **dict.fromkeys(
        ("Map", "HashMap", "TreeMap", "LinkedHashMap", "ConcurrentHashMap"), Container.MAP
    ),
    **dict.fromkeys(
        ("Optional", "Supplier", "Future", "ThreadLocal", "AtomicReference"), Container.OPTION
    ),
}
# Which type argument is each part of the standard library's functions. A class's is its instance.
_SHAPES: dict[str, dict[str, int]] = {
    **{name: {"(0)": 0} for name in ("Consumer", "Predicate", "ToIntFunction", "ToLongFunction")},
    **{name: {"(0)": 0, "(1)": 1} for name in ("BiConsumer", "BiPredicate")},
    "Function": {"(0)": 0, RESULT: 1},
    "BiFunction": {"(0)": 0, "(1)": 1, RESULT: 2},
    "UnaryOperator": {"(0)": 0, RESULT: 0},
    "BinaryOperator": {"(0)": 0, "(1)": 0, RESULT: 0},
    "Comparator": {"(0)": 0, "(1)": 0},
    "Callable": {RESULT: 0},
    "Class": {"class": 0},
}
_ELEMENT = (Container.SEQUENCE,)


class JavaValues(TypedValues):
    def __init__(self, file: ParsedFile, draft: Draft) -> None:
        super().__init__(file, draft)
        self.types = NamedTypes(file, draft, self.find_locals)
        self._expected: dict[int, Later] = {}  # the type of each lambda, by the id of its node

    visit_identifier = visit_type_identifier = TypedValues.name

    visit_block = visit_constructor_body = visit_for_statement = staticmethod(block)

    visit_catch_clause = visit_try_with_resources_statement = visit_switch_rule = staticmethod(
        block
    )

    visit_break_statement = visit_continue_statement = staticmethod(skip)

    visit_module_declaration = staticmethod(skip)

    def visit_labeled_statement(self, node: Node, scope: Scope) -> Visits:
        return [(part, scope) for part in parts(node)[1:]]

    def visit_element_value_pair(self, node: Node, scope: Scope) -> Visits:
        return fields(node, scope, "value")

    def visit_field_access(self, node: Node, scope: Scope) -> Visits:
        name = node.child_by_field_name("field")
        if name and name.type == "identifier":
            self.mention(name, node, scope)
        return fields(node, scope, "object")

    def visit_scoped_type_identifier(self, node: Node, scope: Scope) -> Visits:
        *outer, name = parts(node) or [node]
        self.mention(name, node, scope)
        return [(part, scope) for part in outer]

    visit_scoped_identifier = visit_scoped_type_identifier

    def visit_method_invocation(self, node: Node, scope: Scope) -> Visits:
        if name := node.child_by_field_name("name"):
            self._draft.later(
                lambda: self._draft.mention_member(
                    name.byte_range, self._method(node, scope), scope, Use.CALL
                )
            )
        self.expect_arguments(node, partial(self._method, node, scope), scope)
        return fields(node, scope, "object", "type_arguments", "arguments")

    def expect_arguments(self, call: Node, callee: Later, scope: Scope) -> None:
        def kind(place: int) -> int:
            return self._draft.parameter(callee(), place, self._given(call, scope))

        for place, argument in enumerate(parts(call.child_by_field_name("arguments"))):
            self.expect(argument, partial(kind, place))

    def expect(self, node: Node | None, kind: Later | None) -> None:
        """Say which type a lambda has, before the walk enters it."""
        if node and kind and node.type == "lambda_expression":
            self._expected[node.id] = kind

    def visit_cast_expression(self, node: Node, scope: Scope) -> Visits:
        self.expect(
            node.child_by_field_name("value"), self.typed(node.child_by_field_name("type"), scope)
        )
        return children(node, scope)

    def visit_return_statement(self, node: Node, scope: Scope) -> Visits:
        method = scope.enclosing("lambda", "function")
        if method and method.kind == "function" and method.symbol != NONE:
            self.expect(first_part(node), lambda: self._draft.symbols[method.symbol].value)
        return children(node, scope)

    def visit_method_reference(self, node: Node, scope: Scope) -> Visits:
        owner, *rest = parts(node) or [node]
        if rest and rest[-1].type == "identifier":
            self.mention(rest[-1], node, scope)
        return [(owner, scope)] if owner is not node else None

    def visit_switch_expression(self, node: Node, scope: Scope) -> Steps:
        yield from fields(node, scope, "condition")
        inner = Scope("block", scope)
        for group in parts(node.child_by_field_name("body")):
            own = Scope("block", inner) if group.type == "switch_rule" else inner
            for part in parts(group):
                for item in parts(part) if part.type == "switch_label" else [part]:
                    if item.type == "identifier":
                        self._draft.later(partial(self._mention_case, item, node, own))
                    else:
                        yield item, own

    def _mention_case(self, label: Node, switch: Node, scope: Scope) -> None:
        """A label is a constant of the enum that is switched on, or else one in scope."""
        name = self._file.text(label)
        in_scope = self.name_value(label, scope)
        if not are_aliases(self.find_locals(name, label, scope)):
            return
        value = self._draft.member_or(self.part_value(switch, "condition", scope), name, in_scope)
        self._draft.mention_span(
            label.byte_range, in_scope if value == NONE else value, scope, Use.READ
        )

    # Locals.

    def find_locals(self, name: str, node: Node, scope: Scope) -> list[Local]:
        key = (Space.TYPE, name) if node.type == "type_identifier" else name
        holder, bound = scope.latest(key, node.start_byte)
        if holder and holder.kind == "type" and bound[0].alias:
            # An inherited field comes before an outer class's, which the resolver must decide.
            return bound if holder is scope.enclosing("type") else []
        return bound

    def declare(self, name: Node, kind: Node | None, local: Local, scope: Scope) -> None:
        scope.bind(self._file.text(name), local)
        self.types.declare(local, kind, scope)

    def variable(self, node: Node, kind: Node | None, scope: Scope) -> Later | None:
        """Return the value of what *node* declares with the type *kind*."""
        if kind and self._file.text(kind) == "var":
            return self.valued(node.child_by_field_name("value"), scope)
        self.expect(node.child_by_field_name("value"), self.typed(kind, scope))
        if node.child_by_field_name("dimensions"):
            return lambda: self._draft.put_in(self.instance(kind, scope), Container.SEQUENCE)
        return self.typed(kind, scope)

    def _bind(self, node: Node, kind: Node | None, scope: Scope) -> None:
        if name := node.child_by_field_name("name"):
            local = Local(self.variable(node, kind, scope), name.start_byte)
            self.declare(
                name, None if node.child_by_field_name("dimensions") else kind, local, scope
            )

    def visit_local_variable_declaration(self, node: Node, scope: Scope) -> Steps:
        kind = node.child_by_field_name("type")
        yield from fields(node, scope, "type")
        for declarator in node.children_by_field_name("declarator"):
            self._bind(declarator, kind, scope)
            yield from fields(declarator, scope, "value")

    def visit_formal_parameter(self, node: Node, scope: Scope) -> Visits:
        self._bind(node, node.child_by_field_name("type"), scope)
        return self.unnamed(node, scope)

    visit_resource = visit_formal_parameter

    def unnamed(self, node: Node, scope: Scope) -> Visits:
        """Visit all of a declaration but its name."""
        name = node.child_by_field_name("name")
        return [(part, scope) for part in parts(node) if part != name]

    def visit_spread_parameter(self, node: Node, scope: Scope) -> Visits:
        *rest, declarator = parts(node) or [node]
        kind = next((part for part in rest if part.type != "modifiers"), None)
        if name := declarator.child_by_field_name("name"):
            local = Local(
                lambda: self._draft.put_in(self.instance(kind, scope), Container.SEQUENCE)
            )
            scope.bind(self._file.text(name), local._replace(visible_from=name.start_byte))
        return [(part, scope) for part in rest]

    def visit_catch_formal_parameter(self, node: Node, scope: Scope) -> Visits:
        kinds = parts(child_of_type(node, "catch_type"))
        self._bind(node, kinds[0] if len(kinds) == 1 else None, scope)
        return self.unnamed(node, scope)

    def visit_enhanced_for_statement(self, node: Node, scope: Scope) -> Steps:
        inner = Scope("block", scope)
        name = node.child_by_field_name("name")
        if name and self._file.part_text(node, "type") == "var":
            items = partial(self.part_value, node, "value", scope)
            inner.bind(
                self._file.text(name), Local(lambda: self._draft.take_out(items(), _ELEMENT))
            )
        else:
            self._bind(node, node.child_by_field_name("type"), inner)
        yield from fields(node, scope, "type", "value")
        yield from fields(node, inner, "body")

    def visit_instanceof_expression(self, node: Node, scope: Scope) -> Visits:
        self._bind(node, node.child_by_field_name("right"), scope)
        return self.unnamed(node, scope)

    def visit_type_pattern(self, node: Node, scope: Scope) -> Visits:
        *kinds, name = parts(node) or [node]
        if kinds:
            local = Local(self.typed(kinds[-1], scope), name.start_byte)
            self.declare(name, kinds[-1], local, scope)
        return [(kind, scope) for kind in kinds]

    visit_record_pattern_component = visit_type_pattern

    def visit_record_pattern(self, node: Node, scope: Scope) -> Visits:
        """The record's name is a type's, and may be a qualified one that was read as one word."""
        kind, *rest = parts(node) or [node]
        if kind.type != "identifier":
            return children(node, scope)
        start, value = kind.start_byte, NONE
        for name in self._file.text(kind).split("."):
            if value == NONE:
                value = self._draft.intern(Op.NAME, name, NONE, scope.symbol, Space.TYPE)
            else:
                value = self._draft.intern(Op.MEMBER, name, value, detail=Space.TYPE)
            end = start + len(name.encode())
            self._draft.mention_span((start, end), value, scope, Use.READ)
            start = end + 1
        return [(part, scope) for part in rest]

    def visit_lambda_expression(self, node: Node, scope: Scope) -> Steps:
        inner, kind = Scope("lambda", scope), self._expected.get(node.id)

        def passed(place: int) -> int:
            return self._draft.parameter(kind(), place) if kind else NONE

        for group in node.children_by_field_name("parameters"):
            for place, item in enumerate(parts(group) if group.type != "identifier" else [group]):
                if item.type == "identifier":
                    inner.bind(self._file.text(item), Local(partial(passed, place)))
                else:
                    yield item, inner
        yield from fields(node, inner, "body")

    def bind_type_parameters(self, node: Node, scope: Scope, index: int) -> None:
        """Bind those of the symbol *index*."""
        draft, items = self._draft, parts(node.child_by_field_name("type_parameters"))

        def variable(item: Node) -> int:
            name = self.types.type_name(child_of_type(item, "type_identifier"))
            bound = self.instance(first_part(child_of_type(item, "type_bound")), scope)
            return draft.intern(Op.VARIABLE, name, draft.symbol_value(index), bound)

        for item in items:
            if name := child_of_type(item, "type_identifier"):
                scope.bind((Space.TYPE, self._file.text(name)), Local(partial(variable, item)))
        if items:
            draft.declare(index, Declares.VARIABLES, lambda: draft.in_order(map(variable, items)))

    # Values.

    def value_of(self, node: Node, scope: Scope) -> int:
        match node.type:
            case "identifier":
                return self.name_value(node, scope)
            case "type_identifier" if self.find_locals(self._file.text(node), node, scope):
                return self.name_value(node, scope)
            case "type_identifier":
                return self._draft.intern(
                    Op.NAME, self._file.text(node), NONE, scope.symbol, Space.TYPE
                )
            case "scoped_type_identifier" | "scoped_identifier" if inner := parts(node):
                outer = self.expression(inner[0], scope)
                return self._draft.intern(
                    Op.MEMBER, self._file.text(inner[-1]), outer, detail=Space.TYPE
                )
            case "this" | "super" if body := scope.enclosing("type"):
                op = Op.INSTANCE if node.type == "this" else Op.SUPER
                return self._draft.intern(
                    op, base=self._draft.intern(Op.SYMBOL, number=body.symbol)
                )
            case "field_access":
                owner, name = (
                    self.part_value(node, "object", scope),
                    self._file.part_text(node, "field"),
                )
                if name == "this":
                    return self._draft.intern(Op.INSTANCE, base=owner)
                return self._draft.intern(Op.MEMBER, name, owner)
            case "method_invocation":
                method = self._method(node, scope)
                given = self._given(node, scope) if method != NONE else NONE
                return self._draft.intern(Op.CALL, "", method, given)
            case "class_literal":
                return self._draft.shape([("class", self.instance(first_part(node), scope))])
            case "ternary_expression":
                sides = (node.child_by_field_name(name) for name in ("consequence", "alternative"))
                values = [
                    self.expression(s, scope) for s in sides if s and s.type != "null_literal"
                ]
                return self._draft.either(values[0], values[-1]) if values else NONE
            case "method_reference" if inner := parts(node):
                owner = self.expression(inner[0], scope)
                return self._draft.intern(
                    Op.MEMBER, self._file.text(inner[-1]), owner, detail=Method()
                )
            case "object_creation_expression" | "cast_expression":
                return self.instance(node.child_by_field_name("type"), scope)
            case "assignment_expression":
                return self.part_value(node, "left", scope)
            case "array_access":
                return self._draft.take_out(self.part_value(node, "array", scope), _ELEMENT)
            case "parenthesized_expression" | "generic_type" if inner := parts(node):
                return self.expression(inner[0], scope)
            case "annotated_type" if inner := parts(node):
                return self.expression(inner[-1], scope)
        return NONE

    def _method(self, call: Node, scope: Scope) -> int:
        name, owner = self._file.part_text(call, "name"), call.child_by_field_name("object")
        # `Name.super.f()` calls an interface's own method, or an outer class's inherited one.
        if owner and owner.type != "super" and child_of_type(call, "super"):
            return NONE
        return self._chosen(call, name, owner, scope)

    def constructor(self, call: Node, scope: Scope) -> int:
        kind = call.child_by_field_name("type")
        return self._chosen(call, self.types.type_name(kind), kind, scope)

    def _chosen(self, call: Node, name: str, owner: Node | None, scope: Scope) -> int:
        arguments = parts(call.child_by_field_name("arguments"))
        how = Method(tuple(self.types.of(item, scope) for item in arguments))
        if owner is None:
            found = self._draft.intern(Op.NAME, name, NONE, scope.symbol, how)
        else:
            found = self._draft.intern(Op.MEMBER, name, self.expression(owner, scope), detail=how)
        if not arguments or found == NONE:
            return found
        return self._draft.intern(Op.CHOSEN, "", found, self._given(call, scope))

    def _given(self, call: Node, scope: Scope) -> int:
        def value(node: Node) -> int:
            body = scope.enclosing("type") if node.type == "this" else None
            # In the body of an enum's constant, `this` is that constant.
            if body and body.symbol != NONE and self._draft.symbols[body.symbol].kind == "constant":
                return self._draft.symbol_value(body.symbol)
            return NONE if is_function(node) else self.expression(node, scope)

        return self._draft.in_order(map(value, parts(call.child_by_field_name("arguments"))))

    def instance_of(self, node: Node, scope: Scope) -> int:
        if node.type == "array_type":
            depth = self._file.part_text(node, "dimensions").count("[")
            value = self.instance(node.child_by_field_name("element"), scope)
            for _ in range(max(depth, 1)):
                value = self._draft.put_in(value, Container.SEQUENCE)
            return value
        if node.type == "wildcard":
            is_upper = child_of_type(node, "extends")
            return self.instance(parts(node)[-1], scope) if is_upper and parts(node) else NONE
        if node.type == "annotated_type" and (inner := parts(node)):
            return self.instance(inner[-1], scope)
        kind = self.expression(node, scope)
        named = self._draft.intern(Op.INSTANCE, base=kind)
        arguments = parts(child_of_type(node, "type_arguments"))
        if node.type != "generic_type" or not arguments:
            return named
        name = self.types.type_name(node)
        named = self._draft.generic(named, (self.instance(one, scope) for one in arguments))
        if name in _CONTAINERS and (element := self.instance(arguments[-1], scope)) != NONE:
            return self._draft.put_in(element, _CONTAINERS[name], named)
        if name in _SHAPES:
            # A function that takes `? super T` is given a `T`.
            kinds = [parts(one)[-1] if child_of_type(one, "super") else one for one in arguments]
            places = ((part, n) for part, n in _SHAPES[name].items() if n < len(kinds))
            shape = self._draft.shape((part, self.instance(kinds[n], scope)) for part, n in places)
            return self._draft.intern(Op.OTHERWISE, "", named, shape)
        return named
