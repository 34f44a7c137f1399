"""What binds a name in Python: assignments, loops, patterns and the like."""

from tree_sitter import Node

from sphinx_repodoc.languages.python.expressions import PythonExpressions, Reach, placeholder
from sphinx_repodoc.languages.python.facts import Listed
from sphinx_repodoc.model import NONE, Binding, BoundName, Flag, Op, Unnamed
from sphinx_repodoc.syntax import prose
from sphinx_repodoc.syntax.grammar import Grammar
from sphinx_repodoc.syntax.reader import Steps, Visits
from sphinx_repodoc.syntax.scopes import Later, Local, Scope
from sphinx_repodoc.syntax.source import Source

_PATTERNS = {
    *("pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "expression_list"),
    *("list_splat_pattern", "dictionary_splat_pattern", "list_splat"),
    *("as_pattern_target", "parenthesized_expression"),
}
_GROWS_ALL = (b"__all__.extend(", b"__all__.append(")
_SEQUENCES = ("list", "tuple", "expression_list", "argument_list")
_MAX_VALUE_SHOWN = 100


class PythonAssignments(PythonExpressions):
    def __init__(self, source: Source, grammar: Grammar, parsed: bytes | None = None) -> None:
        super().__init__(source, grammar, parsed)
        # For each scope and name: the symbol, if any, and all that is assigned to it.
        self._assigned: dict[tuple[int, str], tuple[int, list[Later | None]]] = {}
        self._taken: set[tuple[int, str]] = set()
        self._selves: dict[Scope, tuple[str, int]] = {}
        self._block_end = 0
        self._loops: tuple[int, ...] = ()
        self.later(self._settle_assignments)

    def visit_block(self, node: Node, scope: Scope) -> Steps:
        outer, self._block_end = self._block_end, node.end_byte
        yield from self.children(node, scope)
        self._block_end = outer

    def _annotation(self, annotation: Node | None, scope: Scope) -> Later | None:
        return (lambda: self.annotated(annotation, scope)) if annotation else None

    def visit_assignment(self, node: Node, scope: Scope) -> Steps:
        left = node.child_by_field_name("left")
        right = node.child_by_field_name("right")
        value = self._annotation(node.child_by_field_name("type"), scope)
        if value is None and right:
            value = placeholder if right.type == "none" else lambda: self.expression(right, scope)
        if left:
            yield from self._bind_target(left, value, scope, node)
            self._note_public_names(left, right, scope)
        yield from self.fields(node, scope, "type", "right")

    def visit_augmented_assignment(self, node: Node, scope: Scope) -> Visits:
        if left := node.child_by_field_name("left"):
            self._note_public_names(left, node.child_by_field_name("right"), scope)
        return self.children(node, scope)

    def visit_call(self, node: Node, scope: Scope) -> Visits:
        if scope.kind == "file" and self.data.startswith(_GROWS_ALL, node.start_byte):
            callee, arguments = node.named_children[0], node.named_children[-1]
            given = arguments.named_children
            listed = given[0] if given and given[0].type in _SEQUENCES else arguments
            self._note_public_names(callee, listed, scope)
        return super().visit_call(node, scope)

    def _note_public_names(self, left: Node, right: Node | None, scope: Scope) -> None:
        if scope.kind == "file" and right and self.text(left).partition(".")[0] == "__all__":
            items = [item for item in right.named_children if item.type != "comment"]
            literal = right.type in _SEQUENCES and all(i.type == "string" for i in items)
            names: list[BoundName] = [*map(self.string_text, items)] if literal else [Unnamed.STAR]
            self.bindings += [Binding(name, NONE, NONE, Listed.IN_ALL) for name in names]

    def visit_named_expression(self, node: Node, scope: Scope) -> Steps:
        name, value = node.child_by_field_name("name"), node.child_by_field_name("value")
        owner = scope.enclosing("function", "type", "file") or scope
        if name:
            yield from self._bind_target(name, lambda: self.expression(value, scope), owner)
        yield from self.fields(node, scope, "value")

    def visit_for_statement(self, node: Node, scope: Scope) -> Steps:
        outer, self._loops = self._loops, (*self._loops, node.start_byte)
        if left := node.child_by_field_name("left"):
            yield from self._bind_target(left, None, scope)
        yield from self.fields(node, scope, "condition", "right", "body", "alternative")
        self._loops = outer

    visit_for_in_clause = visit_while_statement = visit_for_statement

    def visit_with_item(self, node: Node, scope: Scope) -> Steps:
        item = node.named_children[0]
        target = item.child_by_field_name("alias")
        if target is None or not target.named_child_count:
            yield from self.children(node, scope)
            return
        manager = item.named_children[0]
        yield manager, scope

        def entered() -> int:
            # `async with` calls another method, which by convention returns the same.
            method = self.intern(Op.MEMBER, "__enter__", self.expression(manager, scope))
            return self.intern(Op.CALL, base=method)

        yield from self._bind_target(target.named_children[0], entered, scope)

    def visit_as_pattern(self, node: Node, scope: Scope) -> Steps:
        *subjects, target = node.named_children
        yield from ((subject, scope) for subject in subjects)
        yield from self._bind_target(target, None, scope)

    def visit_except_clause(self, node: Node, scope: Scope) -> Steps:
        values = node.children_by_field_name("value")
        # Python 2's `except Error, name` binds the name; since 3.14 it is a second class.
        bound = values[1] if len(values) == 2 and self.text(values[1]).islower() else None
        for child in node.named_children:
            yield from self._bind_target(child, None, scope) if child == bound else [(child, scope)]

    def visit_case_pattern(self, node: Node, scope: Scope) -> Steps:
        for child in node.named_children:
            if child.type == "dotted_name" and child.named_child_count == 1:
                yield from self._bind_target(child.named_children[0], None, scope)
            else:
                yield child, scope

    def visit_keyword_pattern(self, node: Node, scope: Scope) -> Visits:
        return list(self.visit_case_pattern(node, scope))[1:]

    def visit_splat_pattern(self, node: Node, scope: Scope) -> Visits:
        return self._bind_target(node, None, scope)

    def visit_list_comprehension(self, node: Node, scope: Scope) -> Visits:
        return self.children(node, Scope("block", scope))

    visit_set_comprehension = visit_list_comprehension
    visit_dictionary_comprehension = visit_list_comprehension
    visit_generator_expression = visit_list_comprehension

    def visit_global_statement(self, node: Node, scope: Scope) -> Visits:
        if scope.kind != "file":
            self.globals.update((scope, self.text(name)) for name in node.named_children)
        return self.children(node, scope)

    def visit_nonlocal_statement(self, node: Node, scope: Scope) -> Visits:
        # The outer name may now change at any call.
        outer: Scope | None = scope
        while outer := outer and outer.enclosing("function"):
            for name in map(self.text, node.named_children):
                self.shared.add((outer, name))
            outer = outer.parent
        return None

    def _bind_target(
        self, target: Node, value: Later | None, scope: Scope, statement: Node | None = None
    ) -> Steps:
        pending = [(target, value)]
        while pending:
            node, value = pending.pop()
            if node.is_missing:
                continue
            if node.type == "identifier":
                yield from self._bind_name(node, value, scope, statement)
            elif node.type in _PATTERNS or node.type == "splat_pattern":
                pending += [(child, None) for child in reversed(node.named_children)]
            elif not self._bind_attribute(node, value, scope, statement):
                yield node, scope

    def _bind_name(
        self, node: Node, value: Later | None, scope: Scope, statement: Node | None
    ) -> Steps:
        name = self.text(node)
        if (scope, name) in self.globals:
            self._assigned.setdefault((NONE, name), (NONE, []))[1].append(value)
            yield node, scope
        elif scope.kind in ("function", "block"):
            end = (statement or node).end_byte
            self._bind_local(name, Local(value, end), scope, certain=statement is not None)
        else:
            kind = "field" if scope.kind == "type" else "constant" if name.isupper() else "variable"
            index = self._assign(node, kind, scope.symbol, value, scope, statement)
            symbol = self.intern(Op.SYMBOL, number=index) if index != NONE else NONE
            self._alias(name, symbol, scope, (statement or node).end_byte)

    def _bind_local(self, name: str, local: Local, scope: Scope, certain: bool) -> None:
        self.reaches[local.visible_from] = Reach(self._block_end if certain else 0, self._loops)
        scope.bind(name, local)

    def _bind_attribute(
        self, node: Node, value: Later | None, scope: Scope, statement: Node | None
    ) -> bool:
        """Treat `self.x = ...` as a field. Return whether this is where it is defined."""
        owner, name = node.child_by_field_name("object"), node.child_by_field_name("attribute")
        receiver, owner_index = self._selves.get(scope, ("", NONE))
        if not (owner and name and self.text(owner) == receiver):
            return False
        listed = self.symbols[scope.symbol].name in ("__init__", "__new__", "__post_init__")
        statement = statement if listed else None
        return self._assign(name, "field", owner_index, value, scope, statement) != NONE

    def _assign(
        self,
        node: Node,
        kind: str,
        parent: int,
        value: Later | None,
        scope: Scope,
        statement: Node | None,
    ) -> int:
        """Note an assignment. The first by a *statement* is a symbol, whose index is returned."""
        name = self.text(node)
        index, values = self._assigned.get((parent, name), (NONE, []))
        values.append(value)
        created = NONE
        if statement and (parent, name) not in self._taken:
            self._taken.add((parent, name))
            index = created = self.define(
                node,
                statement,
                kind,
                scope,
                parent=parent,
                signature=self._assignment_signature(node, statement),
                doc=self._variable_doc(statement),
                flags=privacy(name),
            )
        self._assigned[parent, name] = (index, values)
        return created

    def _assignment_signature(self, name: Node, statement: Node) -> str:
        if statement.named_children[0].type in _PATTERNS:
            return self.text(name)
        text = self.one_line(name.start_byte, statement.end_byte)
        return prose.shorten(text, len(self.text(name)) + _MAX_VALUE_SHOWN)

    def _variable_doc(self, statement: Node) -> str:
        last = self.end_line(statement)
        lines = self.source.lines
        if last < len(lines) and lines.row(last + 1).lstrip().startswith('"""'):
            following = statement.parent.next_named_sibling if statement.parent else None
            if following and following.named_child_count == 1:
                string = following.named_children[0]
                if string.type == "string":
                    return prose.shorten(self.prose_of(string), prose.MAX_DOC)
        return self.comments.above(self.line(statement)) or self.comments.beside(last)

    def _settle_assignments(self) -> None:
        imported = {(b.scope, b.name) for b in self.bindings if b.detail is None}
        for (parent, name), (index, assigned) in self._assigned.items():
            values = {value() if value else NONE for value in assigned if value is not placeholder}
            value = values.pop() if len(values) == 1 else NONE
            if index != NONE:
                if value != NONE:
                    self.amend(index, value=value)
            elif (parent, name) in imported:
                # `None` is the usual stand-in for a missing module; anything else replaces it.
                if any(value is not placeholder for value in assigned):
                    self.bindings.append(Binding(name, NONE, parent))
            elif (parent, name) not in self._taken:
                # Only an instance is of use: anything else would link the name to its value.
                is_result = value != NONE and self.expressions[value][0] in (Op.CALL, Op.INSTANCE)
                self.bindings.append(Binding(name, value if is_result else NONE, parent))

    def _alias(self, name: str, value: int, scope: Scope, position: int) -> None:
        """Make a definition visible from *position* on, in the function or class that holds it."""
        if scope.kind == "function":
            self._bind_local(name, Local(known(value), position, alias=True), scope, certain=True)
        elif scope.kind == "type" and name not in scope.locals:
            # In `Error = Error` the right side is still the outer name.
            scope.bind(name, Local(known(value), position, alias=True))


def known(value: int) -> Later:
    return lambda: value


def privacy(name: str) -> int:
    return Flag.INTERNAL if name.startswith("_") and not name.endswith("__") else 0
