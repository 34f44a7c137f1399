"""Python's definitions, imports and scopes."""

import inspect

from tree_sitter import Node

from sphinx_repodoc.languages.python.expressions import PythonExpressions, placeholder
from sphinx_repodoc.model import NONE, Binding, Flag, Import, Op, Use
from sphinx_repodoc.parsing import prose
from sphinx_repodoc.parsing.comments import Purpose
from sphinx_repodoc.parsing.grammar import Grammar
from sphinx_repodoc.parsing.reader import Steps, Visits
from sphinx_repodoc.parsing.scopes import Later, Local, Scope
from sphinx_repodoc.parsing.source import Source

_PATTERNS = {
    *("pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "expression_list"),
    *("list_splat_pattern", "dictionary_splat_pattern", "list_splat"),
    *("as_pattern_target", "parenthesized_expression"),
}
_PROPERTIES = ("property", "setter", "getter", "deleter", "lazy_attribute")
_MAX_VALUE_SHOWN = 100


class PythonReader(PythonExpressions):
    def __init__(self, source: Source, grammar: Grammar) -> None:
        super().__init__(source, grammar)
        # For each scope and name: the symbol, if any, and all that is assigned to it.
        self._assigned: dict[tuple[int, str], tuple[int, list[Later | None]]] = {}
        self._taken: set[tuple[int, str]] = set()
        self._selves: dict[Scope, tuple[str, int]] = {}
        self._outer_names: set[tuple[Scope, str]] = set()
        self._deferred_until = 0
        self.later(self._settle_assignments)

    def purpose(self) -> Purpose:
        if docstring := self._docstring_node(self.root):
            summary, description = prose.purpose(self._docstring(self.root))
            self.colour(docstring, "sd")
            if summary:
                return Purpose(summary, description, self.line(docstring))
        return super().purpose()

    # Definitions.

    def visit_decorated_definition(self, node: Node, scope: Scope) -> Steps:
        decorators = [child for child in node.named_children if child.type == "decorator"]
        for decorator in decorators:
            yield from self.children(decorator, scope)
        if definition := node.child_by_field_name("definition"):
            names = [self.text(item)[1:].partition("(")[0].strip() for item in decorators]
            if definition.type == "class_definition":
                yield from self._class(definition, node, scope)
            else:
                yield from self._function(definition, node, scope, names)

    def visit_class_definition(self, node: Node, scope: Scope) -> Visits:
        return self._class(node, node, scope)

    def visit_function_definition(self, node: Node, scope: Scope) -> Visits:
        return self._function(node, node, scope, [])

    def _class(self, node: Node, whole: Node, scope: Scope) -> Steps:
        arguments = node.child_by_field_name("superclasses")
        bases = [
            base
            for base in (arguments.named_children if arguments else ())
            if base.type not in ("keyword_argument", "comment")
        ]
        index = self._define_block(node, whole, "class", scope, 0, bases=bases)
        yield from self.fields(node, scope, "superclasses")
        yield from self.fields(node, Scope("type", scope, index), "body")

    def _function(self, node: Node, whole: Node, scope: Scope, decorators: list[str]) -> Steps:
        is_method = scope.kind == "type"
        flags = Flag.PROPERTY if any(name.endswith(_PROPERTIES) for name in decorators) else 0
        if any(name.rpartition(".")[2] == "overload" for name in decorators):
            flags |= Flag.DECLARATION
        returns = node.child_by_field_name("return_type")
        index = self._define_block(
            node,
            whole,
            "method" if is_method else "function",
            scope,
            flags,
            value=(lambda: self.annotated(returns, scope)) if returns else None,
        )
        inner = Scope("function", scope, index)
        receiver = scope.symbol if is_method and "staticmethod" not in decorators else NONE
        on_class = "classmethod" in decorators or self.symbols[index].name == "__new__"
        yield from self._parameters(node, scope, inner, receiver, on_class)
        yield from self.fields(node, scope, "return_type")
        yield from self.fields(node, inner, "body")

    def _define_block(
        self,
        node: Node,
        whole: Node,
        kind: str,
        scope: Scope,
        flags: int,
        value: Later | None = None,
        bases: list[Node] | None = None,
    ) -> int:
        name_node = node.child_by_field_name("name") or node
        name = self.text(name_node)
        body = node.child_by_field_name("body")
        colon = next((child for child in node.children if child.type == ":"), body or node)
        if body and (docstring := self._docstring_node(body)):
            self.colour(docstring, "sd")
        if kind != "class" and name.startswith("test") and self._holds_tests(scope):
            flags |= Flag.TEST
        index = self.define(
            name_node,
            whole,
            kind,
            scope,
            signature=self._header(node, colon.start_byte),
            doc=prose.shorten(self._docstring(body), prose.MAX_DOC) if body else "",
            end_line=self._last_code_line(node),
            flags=flags | _privacy(name),
            value=value,
            bases=bases or (),
        )
        self._taken.add((scope.symbol, name))
        self._alias(name, self.intern(Op.SYMBOL, number=index), scope, name_node.start_byte)
        return index

    def _holds_tests(self, scope: Scope) -> bool:
        return scope.kind == "file" or (
            scope.kind == "type" and not self.symbols[scope.symbol].flags & Flag.LOCAL
        )

    def _header(self, node: Node, end: int) -> str:
        lists = (node.child_by_field_name(name) for name in ("parameters", "superclasses"))
        comments = [c for part in lists if part for c in part.named_children if c.type == "comment"]
        return self.one_line(node.start_byte, end, without=comments)

    def _last_code_line(self, node: Node) -> int:
        """The grammar counts comments after a block as part of it."""
        while node.child_count and node.type != "string":
            code = [child for child in node.children if child.type != "comment"]
            if not code:
                break
            node = code[-1]
        return self.end_line(node)

    @staticmethod
    def _docstring_node(body: Node) -> Node | None:
        first = next((child for child in body.named_children if child.type != "comment"), None)
        if first and first.type == "expression_statement" and first.named_child_count == 1:
            string = first.named_children[0]
            return string if string.type == "string" else None
        return None

    def _docstring(self, body: Node) -> str:
        string = self._docstring_node(body)
        return inspect.cleandoc(self.string_text(string).removeprefix("\\\n")) if string else ""

    def _parameters(
        self, node: Node, outer: Scope, inner: Scope, receiver: int = NONE, on_class: bool = False
    ) -> Steps:
        parameters = node.child_by_field_name("parameters")
        for parameter in parameters.named_children if parameters else ():
            if parameter.type == "comment":
                continue
            name = parameter
            if parameter.type.endswith("_parameter"):
                name = parameter.named_children[0]
            annotation = parameter.child_by_field_name("type")
            if name.type != "identifier":
                yield from self._bind_target(name, None, inner)
            elif receiver != NONE:
                owner = self.intern(Op.SYMBOL, number=receiver)
                value = owner if on_class else self.intern(Op.INSTANCE, base=owner)
                inner.bind(self.text(name), Local(_known(value)))
                self._selves[inner] = (self.text(name), receiver)
                self.colour(name, "bp")
            else:
                inner.bind(self.text(name), Local(self._annotation(annotation, outer)))
            receiver = NONE
            yield from self.fields(parameter, outer, "type", "value")

    def _annotation(self, annotation: Node | None, scope: Scope) -> Later | None:
        return (lambda: self.annotated(annotation, scope)) if annotation else None

    def visit_lambda(self, node: Node, scope: Scope) -> Steps:
        inner = Scope("block", scope)
        yield from self._parameters(node, scope, inner)
        yield from self.fields(node, inner, "body")

    def visit_type_alias_statement(self, node: Node, scope: Scope) -> Visits:
        left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
        # The grammar also takes `type(x).y = z` for an alias.
        if left is None or self.text(left).startswith("("):
            return self.children(node, scope)
        while left.named_child_count:
            left = left.named_children[0]
        signature = self.one_line(*node.byte_range)
        self.define(left, node, "type", scope, signature=signature, flags=Flag.ALIAS)
        return [(right, scope)] if right else None

    # Assignments.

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

    def _note_public_names(self, left: Node, right: Node | None, scope: Scope) -> None:
        """Record `__all__` as bindings named `__all__.NAME`; `__all__.*` if it is computed."""
        if scope.kind == "file" and right and self.text(left) == "__all__":
            items = [item for item in right.named_children if item.type != "comment"]
            literal = right.type in ("list", "tuple") and all(i.type == "string" for i in items)
            names = [self.string_text(item) for item in items] if literal else ["*"]
            self.bindings += [Binding(f"__all__.{name}", NONE) for name in names]

    def visit_named_expression(self, node: Node, scope: Scope) -> Steps:
        name, value = node.child_by_field_name("name"), node.child_by_field_name("value")
        owner = scope.enclosing("function", "type", "file") or scope
        if name:
            yield from self._bind_target(name, lambda: self.expression(value, scope), owner)
        yield from self.fields(node, scope, "value")

    def visit_for_statement(self, node: Node, scope: Scope) -> Steps:
        if left := node.child_by_field_name("left"):
            yield from self._bind_target(left, None, scope)
        yield from self.fields(node, scope, "right", "body", "alternative")

    visit_for_in_clause = visit_for_statement

    def visit_as_pattern_target(self, node: Node, scope: Scope) -> Visits:
        return self._bind_target(node, None, scope)

    def visit_case_pattern(self, node: Node, scope: Scope) -> Steps:
        for child in node.named_children:
            if child.type == "dotted_name" and child.named_child_count == 1:
                yield from self._bind_target(child.named_children[0], None, scope)
            else:
                yield child, scope

    def visit_keyword_pattern(self, node: Node, scope: Scope) -> Visits:
        return list(self.visit_case_pattern(node, scope))[1:]

    visit_splat_pattern = visit_as_pattern_target

    def visit_list_comprehension(self, node: Node, scope: Scope) -> Visits:
        return self.children(node, Scope("block", scope))

    visit_set_comprehension = visit_list_comprehension
    visit_dictionary_comprehension = visit_list_comprehension
    visit_generator_expression = visit_list_comprehension

    def visit_global_statement(self, node: Node, scope: Scope) -> Visits:
        self._outer_names.update((scope, self.text(name)) for name in node.named_children)
        return self.children(node, scope)

    visit_nonlocal_statement = visit_global_statement

    def _bind_target(
        self, target: Node, value: Later | None, scope: Scope, statement: Node | None = None
    ) -> Steps:
        pending = [(target, value)]
        while pending:
            node, value = pending.pop()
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
        if (scope, name) in self._outer_names:
            if (NONE, name) in self._assigned:
                self._assigned[NONE, name][1].append(value)
            yield node, scope
        elif scope.kind in ("function", "block"):
            scope.bind(name, Local(value))
        else:
            kind = "field" if scope.kind == "type" else "constant" if name.isupper() else "variable"
            index = self._assign(node, kind, scope.symbol, value, scope, statement)
            if index != NONE:
                self._alias(name, self.intern(Op.SYMBOL, number=index), scope, node.start_byte)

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
                flags=_privacy(name),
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
                    return prose.shorten(inspect.cleandoc(self.string_text(string)), prose.MAX_DOC)
        return self.comments.above(self.line(statement)) or self.comments.beside(last)

    def _settle_assignments(self) -> None:
        for (parent, name), (index, assigned) in self._assigned.items():
            values = {value() if value else NONE for value in assigned if value is not placeholder}
            value = values.pop() if len(values) == 1 else NONE
            if index != NONE:
                self.amend(index, value=value)
            elif (parent, name) not in self._taken:
                # Only an instance is of use: anything else would link the name to its value.
                is_result = value != NONE and self.expressions[value][0] in (Op.CALL, Op.INSTANCE)
                self.bindings.append(Binding(name, value if is_result else NONE, parent))

    # Imports.

    def visit_if_statement(self, node: Node, scope: Scope) -> Visits:
        condition = node.child_by_field_name("condition")
        if condition and scope.kind == "file":
            text = self.text(condition).replace("'", '"').replace(" ", "").strip("()")
            if text in ('__name__=="__main__"', '"__main__"==__name__'):
                self.entry_line = self.line(node)
            if text.endswith("TYPE_CHECKING") and (body := node.child_by_field_name("consequence")):
                self._deferred_until = body.end_byte
        return self.children(node, scope)

    def visit_import_statement(self, node: Node, scope: Scope) -> None:
        for item in node.children_by_field_name("name"):
            dotted = item.child_by_field_name("name") or item
            module = self._import(dotted, (), scope)
            if alias := item.child_by_field_name("alias"):
                self._bind_import(self.text(alias), module, scope)
            else:
                # `import a.b` binds `a`.
                name = self.text(dotted.named_children[0])
                top = self.intern(Op.IMPORT, name, number=len(self.imports) - 1)
                self._bind_import(name, top, scope)

    def visit_import_from_statement(self, node: Node, scope: Scope) -> None:
        source = node.child_by_field_name("module_name")
        if source is None:
            return
        items = node.children_by_field_name("name")
        names = [item.child_by_field_name("name") or item for item in items]
        module = self._import(source, tuple(map(self.text, names)) or ("*",), scope)
        if not items:
            self.bindings.append(Binding("*", module))
        for item, name in zip(items, names, strict=True):
            value = self.intern(Op.MEMBER, self.text(name), module)
            self.mention_span(name.byte_range, value, scope, Use.IMPORT)
            self._bind_import(self.text(item.child_by_field_name("alias") or name), value, scope)

    def visit_future_import_statement(self, node: Node, scope: Scope) -> None:
        self.add_import(Import("__future__", self.line(node)))

    def _import(self, node: Node, names: tuple[str, ...], scope: Scope) -> int:
        text = "".join(self.text(node).replace("\\", "").split())
        deferred = scope.kind == "function" or node.start_byte < self._deferred_until
        module = self.add_import(Import(text, self.line(node), names, deferred=deferred))
        self.mention_span(node.byte_range, module, scope, Use.IMPORT)
        return module

    def _bind_import(self, name: str, value: int, scope: Scope) -> None:
        if scope.kind == "function" and (scope, name) not in self._outer_names:
            scope.bind(name, Local(_known(value), alias=True))
        else:
            owner = scope.symbol if scope.kind == "type" else NONE
            self._taken.add((owner, name))
            self.bindings.append(Binding(name, value, owner))
            self._alias(name, value, scope, 0)

    def _alias(self, name: str, value: int, scope: Scope, position: int) -> None:
        """Make a definition visible to the function or class body that holds it."""
        if scope.kind == "function":
            scope.bind(name, Local(_known(value), alias=True))
        elif scope.kind == "type" and name not in scope.locals:
            # From the next line on: in `Error = Error` the right side is still the outer name.
            line_end = self.data.find(b"\n", position)
            scope.bind(name, Local(_known(value), max(line_end, position), alias=True))


def _known(value: int) -> Later:
    return lambda: value


def _privacy(name: str) -> int:
    return Flag.INTERNAL if name.startswith("_") and not name.endswith("__") else 0
