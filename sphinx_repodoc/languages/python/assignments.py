"""What binds a name in Python: assignments, loops, patterns and the like."""

from collections import Counter
from functools import partial

from tree_sitter import Node

from sphinx_repodoc.languages.python.facts import Listed
from sphinx_repodoc.languages.python.rebinding import Rebinding
from sphinx_repodoc.languages.python.values import ITERATED, PythonValues, Reach, placeholder
from sphinx_repodoc.model import NONE, Binding, BoundName, Flag, Op, Unnamed
from sphinx_repodoc.syntax import prose
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import end_line_of, line_of, parts
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Later, Local, Scope
from sphinx_repodoc.syntax.values import common_value
from sphinx_repodoc.syntax.walk import Steps, Visits, children, fields

_PATTERNS = {
    *("pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "expression_list"),
    *("list_splat_pattern", "dictionary_splat_pattern", "list_splat"),
    *("as_pattern_target", "parenthesized_expression"),
}
_UNPACKING = ("pattern_list", "tuple_pattern", "list_pattern")
_INSTANCES = (Op.CALL, Op.INSTANCE, Op.GENERIC, Op.PUT_IN, Op.TAKE_OUT)
_GROWS_ALL = (b"__all__.extend(", b"__all__.append(")
_SEQUENCES = ("list", "tuple", "expression_list", "argument_list")
_MAX_VALUE_SHOWN = 100


class Assignments:
    def __init__(self, file: ParsedFile, draft: Draft, values: PythonValues) -> None:
        self._file = file
        self._draft = draft
        self._values = values
        # For each scope and name: the symbol, if any, and all that is assigned to it.
        self._assigned: dict[tuple[int, str], tuple[int, list[Later | None]]] = {}
        self._taken: set[tuple[int, str]] = set()
        self._no_fields: set[tuple[int, str]] = set()
        self._selves: dict[Scope, tuple[str, int]] = {}
        self._rebinding = Rebinding(draft, values)
        self.for_checkers_until = 0  # the end of an `if TYPE_CHECKING`
        self._block_end = len(file.data) + 1
        self._open_blocks = Counter[Scope]()
        self._loops: tuple[int, ...] = ()
        draft.later(self._settle_assignments)

    def take(self, owner: int, name: str) -> None:
        """Say that a definition or an import has this name, so no assignment makes it a symbol."""
        self._taken.add((owner, name))

    def take_field(self, owner: int, name: str) -> None:
        """Say that the class will define this name, so `self.name = …` makes no field."""
        self._no_fields.add((owner, name))

    def set_self(self, method: Scope, name: str, owner: int) -> None:
        """Say by which name a method knows an instance of the class *owner*."""
        self._selves[method] = (name, owner)

    def visit_block(self, node: Node, scope: Scope) -> Steps:
        outer, self._block_end = self._block_end, node.end_byte
        self._open_blocks[scope] += 1
        yield from children(node, scope)
        self._open_blocks[scope] -= 1
        self._block_end = outer

    def visit_assignment(self, node: Node, scope: Scope) -> Steps:
        left = node.child_by_field_name("left")
        right = node.child_by_field_name("right")
        value = self._values.annotation(node.child_by_field_name("type"), scope)
        if value is None and right:
            value = (
                placeholder
                if right.type == "none"
                else lambda: self._values.expression(right, scope)
            )
        if right and right.type == "lambda" and node.child_by_field_name("type") and value:
            self._values.expected[right.id] = value
        if left:
            yield from self.bind_target(left, value, scope, node)
            self._note_public_names(left, right, scope)
        yield from fields(node, scope, "type", "right")

    def visit_augmented_assignment(self, node: Node, scope: Scope) -> Visits:
        if left := node.child_by_field_name("left"):
            self._note_public_names(left, node.child_by_field_name("right"), scope)
            self._make_local(left, scope)
        return children(node, scope)

    def visit_delete_statement(self, node: Node, scope: Scope) -> Visits:
        for listed in parts(node):
            for name in parts(listed) if listed.type in _PATTERNS else [listed]:
                self._make_local(name, scope)
        return children(node, scope)

    def _make_local(self, node: Node, scope: Scope) -> None:
        """`x += 1` and `del x` make a name the function's own, and say nothing of its value."""
        name = (
            self._file.text(node) if node.type == "identifier" and scope.kind == "function" else ""
        )
        if name and name not in scope.locals:
            self._bind_local(name, Local(placeholder, node.end_byte), scope, certain=False)

    def visit_call(self, node: Node, scope: Scope) -> Visits:
        if scope.kind == "file" and self._file.data.startswith(_GROWS_ALL, node.start_byte):
            callee, arguments = node.named_children[0], node.named_children[-1]
            given = arguments.named_children
            listed = given[0] if given and given[0].type in _SEQUENCES else arguments
            self._note_public_names(callee, listed, scope)
        return self._values.visit_call(node, scope)

    def _note_public_names(self, left: Node, right: Node | None, scope: Scope) -> None:
        if scope.kind == "file" and right and self._file.text(left).partition(".")[0] == "__all__":
            items = [item for item in right.named_children if item.type != "comment"]
            literal = right.type in _SEQUENCES and all(i.type == "string" for i in items)
            names: list[BoundName] = (
                [*map(self._values.string_text, items)] if literal else [Unnamed.STAR]
            )
            self._draft.bindings += [Binding(name, NONE, NONE, Listed.IN_ALL) for name in names]

    def visit_named_expression(self, node: Node, scope: Scope) -> Steps:
        name, value = node.child_by_field_name("name"), node.child_by_field_name("value")
        owner = scope.enclosing("function", "lambda", "type", "file") or scope
        if name:
            yield from self.bind_target(name, lambda: self._values.expression(value, scope), owner)
        yield from fields(node, scope, "value")

    def visit_for_statement(self, node: Node, scope: Scope, outer: Scope | None = None) -> Steps:
        """What the first loop of a comprehension goes through is found in the *outer* scope."""
        loops, self._loops = self._loops, (*self._loops, node.start_byte)
        if left := node.child_by_field_name("left"):
            items = partial(self._values.part_value, node, "right", outer or scope)
            yield from self.bind_target(
                left, lambda: self._draft.take_out(items(), ITERATED), scope
            )
        yield from fields(node, outer or scope, "right")
        yield from fields(node, scope, "condition", "body", "alternative")
        self._loops = loops

    def visit_while_statement(self, node: Node, scope: Scope) -> Steps:
        return self.visit_for_statement(node, scope)

    def visit_with_item(self, node: Node, scope: Scope) -> Steps:
        item = node.named_children[0]
        target = item.child_by_field_name("alias")
        if target is None or not target.named_child_count:
            yield from children(node, scope)
            return
        manager = item.named_children[0]
        yield manager, scope

        def entered() -> int:
            # `async with` calls another method, which by convention returns the same.
            method = self._draft.intern(
                Op.MEMBER, "__enter__", self._values.expression(manager, scope)
            )
            return self._draft.intern(Op.CALL, base=method)

        yield from self.bind_target(target.named_children[0], entered, scope)

    def visit_as_pattern(self, node: Node, scope: Scope) -> Steps:
        *subjects, target = node.named_children
        yield from ((subject, scope) for subject in subjects)
        yield from self.bind_target(target, None, scope)

    def visit_except_clause(self, node: Node, scope: Scope) -> Steps:
        values = node.children_by_field_name("value")
        # Python 2's `except Error, name` binds the name; since 3.14 it is a second class.
        bound = values[1] if len(values) == 2 and self._file.text(values[1]).islower() else None
        for child in node.named_children:
            yield from self.bind_target(child, None, scope) if child == bound else [(child, scope)]

    def visit_case_pattern(self, node: Node, scope: Scope) -> Steps:
        for child in node.named_children:
            if child.type == "dotted_name" and child.named_child_count == 1:
                yield from self.bind_target(child.named_children[0], None, scope)
            else:
                yield child, scope

    def visit_keyword_pattern(self, node: Node, scope: Scope) -> Visits:
        return list(self.visit_case_pattern(node, scope))[1:]

    def visit_splat_pattern(self, node: Node, scope: Scope) -> Visits:
        return self.bind_target(node, None, scope)

    def visit_list_comprehension(self, node: Node, scope: Scope) -> Steps:
        inner = Scope("block", scope)
        outer: Scope | None = scope
        for part in node.named_children:
            if part.type == "for_in_clause":
                yield from self.visit_for_statement(part, inner, outer)
                outer = None
            else:
                yield part, inner

    visit_set_comprehension = visit_list_comprehension
    visit_dictionary_comprehension = visit_list_comprehension
    visit_generator_expression = visit_list_comprehension

    def visit_global_statement(self, node: Node, scope: Scope) -> Visits:
        if scope.kind != "file":
            self._values.globals.update(
                (scope, self._file.text(name)) for name in node.named_children
            )
        return children(node, scope)

    def visit_nonlocal_statement(self, node: Node, scope: Scope) -> Visits:
        # The outer name may now change at any call.
        outer: Scope | None = scope
        while outer := outer and outer.enclosing("function"):
            for name in map(self._file.text, node.named_children):
                self._values.shared.add((outer, name))
            outer = outer.parent
        return None

    def bind_target(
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
                pending += reversed(self._unpacked(node, value if node is target else None))
            elif not self._bind_attribute(node, value, scope, statement):
                yield node, scope

    def _unpacked(self, pattern: Node, value: Later | None) -> list[tuple[Node, Later | None]]:
        def item(place: int) -> int:
            return self._values.item(value(), str(place)) if value else NONE

        names = parts(pattern)
        is_plain = pattern.type in _UNPACKING and all(name.type == "identifier" for name in names)
        is_known = is_plain and value and len(names) > 1
        return [
            (name, partial(item, place) if is_known else None) for place, name in enumerate(names)
        ]

    def _bind_name(
        self, node: Node, value: Later | None, scope: Scope, statement: Node | None
    ) -> Steps:
        name = self._file.text(node)
        if (scope, name) in self._values.globals:
            self._assigned.setdefault((NONE, name), (NONE, []))[1].append(value)
            yield node, scope
        elif scope.kind in ("function", "lambda", "block"):
            end = (statement or node).end_byte
            self._bind_local(name, Local(value, end), scope, certain=statement is not None)
        else:
            kind = "field" if scope.kind == "type" else "constant" if name.isupper() else "variable"
            index = self._assign(node, kind, scope.symbol, value, scope, statement)
            symbol = self._draft.symbol_value(index) if index != NONE else NONE
            if index != NONE or (scope.kind == "type" and name not in scope.locals):
                self.alias(name, symbol, scope, (statement or node).end_byte)

    def _bind_local(self, name: str, local: Local, scope: Scope, certain: bool) -> None:
        self._values.reaches[local.visible_from] = Reach(
            self._block_end if certain else 0, self._loops
        )
        scope.bind(name, local)

    def _bind_attribute(
        self, node: Node, value: Later | None, scope: Scope, statement: Node | None
    ) -> bool:
        """Treat `self.x = ...` as a field. Return whether this is where it is defined."""
        owner, name = node.child_by_field_name("object"), node.child_by_field_name("attribute")
        receiver, owner_index = self._selves.get(scope, ("", NONE))
        if not (owner and name and self._file.text(owner) == receiver):
            return False
        if (owner_index, self._file.text(name)) in self._no_fields:
            return False
        listed = self._draft.symbols[scope.symbol].name in ("__init__", "__new__", "__post_init__")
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
        name = self._file.text(node)
        index, values = self._assigned.get((parent, name), (NONE, []))
        values.append(value)
        created = NONE
        if statement and (parent, name) not in self._taken:
            self._taken.add((parent, name))
            index = created = self._draft.define(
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
            return self._file.text(name)
        text = self._file.without_comments(name.start_byte, statement.end_byte)
        return prose.shorten(text, len(self._file.text(name)) + _MAX_VALUE_SHOWN)

    def _variable_doc(self, statement: Node) -> str:
        last = end_line_of(statement)
        lines = self._file.source.lines
        if last < len(lines) and lines.row(last + 1).lstrip().startswith('"""'):
            following = statement.parent.next_named_sibling if statement.parent else None
            if following and following.named_child_count == 1:
                string = following.named_children[0]
                if string.type == "string":
                    return prose.shorten(self._values.prose_of(string), prose.MAX_DOC)
        return self._file.comments.above(line_of(statement)) or self._file.comments.beside(last)

    def _settle_assignments(self) -> None:
        imported = {(b.scope, b.name) for b in self._draft.bindings if b.detail is None}
        for (parent, name), (index, assigned) in self._assigned.items():
            values = {value() if value else NONE for value in assigned if value is not placeholder}
            value = common_value(values)
            if index != NONE:
                if value != NONE:
                    self._draft.amend(index, value=value)
            elif (parent, name) in imported:
                # `None` is the usual stand-in for a missing module; anything else replaces it.
                if any(value is not placeholder for value in assigned):
                    self._draft.bindings.append(Binding(name, NONE, parent))
            elif (parent, name) not in self._taken:
                # Only an instance is of use: anything else would link the name to its value.
                is_result = value != NONE and self._draft.expressions[value][0] in _INSTANCES
                self._draft.bindings.append(Binding(name, value if is_result else NONE, parent))

    def alias(
        self, name: str, value: int, scope: Scope, position: int, *, replaces: bool = False
    ) -> None:
        """Make a definition visible from *position* on. It *replaces* others if it always runs."""
        local = Local(known(value), position, alias=True)
        self._values.reaches[position] = Reach(self._block_end, self._loops)
        if scope.kind != "file":
            # In `Error = Error` the right side is still the outer name.
            scope.bind(name, local)
        if scope.kind in ("file", "type"):
            is_certain = self._open_blocks[scope] == (scope.kind == "type")
            self._rebinding.add(
                name,
                local,
                scope,
                replaces=replaces and is_certain,
                is_for_checkers=position <= self.for_checkers_until,
            )


def known(value: int) -> Later:
    return lambda: value


def privacy(name: str) -> int:
    return Flag.INTERNAL if name.startswith("_") and not name.endswith("__") else 0
