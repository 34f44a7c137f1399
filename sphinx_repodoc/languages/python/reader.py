"""Python's definitions, imports and scopes."""

from collections.abc import Iterable

from tree_sitter import Node

from sphinx_repodoc.languages.python.assignments import Assignments, privacy
from sphinx_repodoc.languages.python.facts import Fixture
from sphinx_repodoc.languages.python.fixtures import fixture_name, supplies_arguments
from sphinx_repodoc.languages.python.repairs import repaired
from sphinx_repodoc.languages.python.signatures import Signatures
from sphinx_repodoc.languages.python.values import ITERATED, PythonValues
from sphinx_repodoc.model import (
    DATA_KINDS,
    MAX_CONDITION,
    NONE,
    Binding,
    Flag,
    Form,
    Import,
    Op,
    Unnamed,
    Use,
)
from sphinx_repodoc.syntax import prose
from sphinx_repodoc.syntax.comments import Purpose
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.grammar import Grammar
from sphinx_repodoc.syntax.nodes import end_line_of, first_part, line_of, parts
from sphinx_repodoc.syntax.parsed import ParsedFile, parse
from sphinx_repodoc.syntax.paths import as_path
from sphinx_repodoc.syntax.reader import Reader
from sphinx_repodoc.syntax.scopes import Later, Scope
from sphinx_repodoc.syntax.source import Source
from sphinx_repodoc.syntax.values import common_value
from sphinx_repodoc.syntax.walk import Steps, Visits, children, fields

_PROPERTIES = ("property", ".setter", ".getter", ".deleter")
_KEEP_RESULT = ("property", "staticmethod", "classmethod", "lru_cache", "functools.cache")
_CLASS_METHODS = ("__new__", "__init_subclass__", "__class_getitem__")
_MAX_FAILED = 4
_TYPE_VARIABLES = ("TypeVar", "ParamSpec", "TypeVarTuple")


class _Skimming:
    """In a function, only a statement can define anything, and these hold no statement."""

    def visit_argument_list(self, node: Node, scope: Scope) -> Visits:
        return None if scope.kind == "function" else children(node, scope)

    visit_return_statement = visit_raise_statement = visit_assert_statement = visit_argument_list
    visit_attribute = visit_subscript = visit_type = visit_argument_list
    visit_comparison_operator = visit_boolean_operator = visit_binary_operator = visit_argument_list


class PythonReader(Reader):
    values: PythonValues
    replaces_namesakes = True  # a later definition does, where it is sure to run

    def __init__(self, source: Source, grammar: Grammar, parsed: bytes | None = None) -> None:
        file = parse(source, grammar, parsed)
        if parsed is None and file.root.has_error:
            mended = parse(source, grammar, *repaired(file.data))
            file = file if mended.root.has_error else mended
        draft = Draft(file)
        values = self._make_values(file, draft)
        self.assignments = Assignments(file, draft, values)
        self._signatures = Signatures(file, draft, values, self.assignments)
        super().__init__(grammar, file, draft, values, [self.assignments])
        # For each function: what it returns, and None where it yields.
        self._returned: dict[Scope, list[Node | None]] = {}
        self._yielded: dict[Scope, list[Node]] = {}
        self._decorated: set[tuple[Scope, str]] = set()

    def _make_values(self, file: ParsedFile, draft: Draft) -> PythonValues:
        return PythonValues(file, draft)

    def spelling(self, node: Node) -> str:
        """Return a name that the walk has met, with imports expanded."""
        return self._spelling.of(self.values.known(node))

    def shortcuts(self) -> Iterable[object]:
        return (_Skimming(),)

    def finish(self) -> None:
        for index, symbol in enumerate(self.draft.symbols):
            if symbol.kind in DATA_KINDS and symbol.value != NONE:
                op, _, callee, _, _ = self.draft.expressions[symbol.value]
                # By its last name, as projects take it from modules of their own too.
                name = self._spelling.of(callee).rpartition(".")[2] if op == Op.CALL else ""
                if name in _TYPE_VARIABLES:
                    self.draft.add_flags(index, Flag.TYPE_VARIABLE)

    def purpose(self) -> Purpose:
        if docstring := self._docstring_node(self.file.root):
            summary, description = prose.purpose(self._docstring(self.file.root))
            self.draft.colour(docstring, "sd")
            if summary:
                return Purpose(summary, description, line_of(docstring))
        return super().purpose()

    # Definitions.

    def visit_decorated_definition(self, node: Node, scope: Scope) -> Steps:
        decorators = [child for child in node.named_children if child.type == "decorator"]
        for decorator in decorators:
            if (applied := decorator.named_child(0)) and applied.type != "call":
                self.values.call(decorator, applied, scope)
            yield from children(decorator, scope)
        if definition := node.child_by_field_name("definition"):
            names = [self.file.text(item)[1:].partition("(")[0].strip() for item in decorators]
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
        listed = node.child_by_field_name("type_parameters")
        header, bounds = self._signatures.header(listed, scope, len(self.draft.symbols))
        index = self._define_block(node, whole, "class", scope, 0)
        self.values.add_bases(index, bases, header)
        self._signatures.note_generic_bases(index, bases, header)
        # An assignment in `__init__` goes through a property, even one that is defined below.
        for member in parts(node.child_by_field_name("body")):
            inner = member.child_by_field_name("definition") or member
            if inner.type == "function_definition" and inner != member:
                self.assignments.take_field(index, self.file.part_text(inner, "name"))
        yield from ((bound, header) for bound in bounds)
        yield from fields(node, header, "superclasses")
        yield from fields(node, Scope("type", header, index), "body")

    def _function(self, node: Node, whole: Node, scope: Scope, decorators: list[str]) -> Steps:
        is_method = scope.kind == "type"
        flags = Flag.PROPERTY if any(name.endswith(_PROPERTIES) for name in decorators) else 0
        if any(name.rpartition(".")[2] == "overload" for name in decorators):
            flags |= Flag.DECLARATION
        is_test = self.file.text(node.child_by_field_name("name") or node).startswith("test")
        is_helper = flags or any(name.endswith("fixture") for name in decorators)
        if is_test and not is_helper and self._holds_tests(scope):
            flags |= Flag.TEST
        returns, listed = map(node.child_by_field_name, ("return_type", "type_parameters"))
        header, bounds = self._signatures.header(listed, scope, len(self.draft.symbols))
        index = self._define_block(
            node,
            whole,
            "method" if is_method else "function",
            scope,
            flags,
            value=self.values.annotation(returns, header),
        )
        inner = Scope("function", header, index)
        self._note_fixtures(node, whole, scope, inner)
        yield from ((bound, header) for bound in bounds)
        receiver = scope.symbol if is_method and "staticmethod" not in decorators else NONE
        on_class = "classmethod" in decorators or self.draft.symbols[index].name in _CLASS_METHODS
        yield from self._parameters(node, scope, inner, receiver, on_class)
        yield from fields(node, header, "return_type")
        yield from fields(node, inner, "body")
        # Any other decorator may change the result.
        is_plain = all(name.endswith(_KEEP_RESULT) for name in decorators)
        if not returns and is_plain and inner in self._returned:
            self.draft.later(lambda: self._infer_result(inner))

    def _note_fixtures(self, node: Node, whole: Node, scope: Scope, inner: Scope) -> None:
        symbol, decorators = self.draft.symbols[inner.symbol], self._decorators(whole)
        name = fixture_name(decorators, symbol.name) if self._holds_tests(scope) else ""
        if (name or symbol.flags & Flag.TEST) and not supplies_arguments(decorators):
            self._signatures.ask_for_fixtures(inner, scope, name, " ".join(decorators))
        if name:
            own = self.draft.symbol_value(inner.symbol)
            self.draft.bindings.append(Binding(name, own, scope.symbol, Fixture.NEAREST))
            self.draft.later(lambda: self._settle_fixture(node, inner))

    def _settle_fixture(self, node: Node, body: Scope) -> None:
        """It gives what it yields or returns."""
        value, yielded = self.draft.symbols[body.symbol].value, self._yielded.get(body)
        if node.child_by_field_name("return_type"):
            value = self.draft.take_out(value, ITERATED) if yielded else value
        else:
            given = yielded or self._returned.get(body, [])
            value = common_value({self.values.expression(one, body) for one in given})
        self.draft.amend(body.symbol, value=value)

    def _decorators(self, whole: Node) -> list[str]:
        if whole.type != "decorated_definition":
            return []
        return [self.file.text(part) for part in whole.named_children if part.type == "decorator"]

    def _define_block(
        self,
        node: Node,
        whole: Node,
        kind: str,
        scope: Scope,
        flags: int,
        value: Later | None = None,
    ) -> int:
        name_node = node.child_by_field_name("name") or node
        name = self.file.text(name_node)
        body = node.child_by_field_name("body")
        colon = next((child for child in node.children if child.type == ":"), body or node)
        if body and (docstring := self._docstring_node(body)):
            self.draft.colour(docstring, "sd")
        index = self.draft.define(
            name_node,
            whole,
            kind,
            scope,
            signature=self._header(node, colon.start_byte),
            doc=prose.shorten(self._docstring(body), prose.MAX_DOC) if body else "",
            end_line=self._last_code_line(node),
            flags=flags | privacy(name),
            value=value,
        )
        self.assignments.take(scope.symbol, name)
        self._bind_definition(index, self._decorators(whole), scope, colon.end_byte)
        return index

    def _bind_definition(self, index: int, decorators: list[str], scope: Scope, end: int) -> None:
        name, flags = self.draft.symbols[index].name, self.draft.symbols[index].flags
        # After `@size.setter`, the name is still that of the first definition.
        if any(one.startswith(f"@{name}.") for one in decorators) and name in scope.locals:
            self.draft.add_flags(index, Flag.HIDDEN)
            return
        # A decorator may gather the functions of one name, as for dispatch by type.
        may_gather = bool(decorators) and (scope, name) in self._decorated
        if decorators and not flags & Flag.DECLARATION:
            self._decorated.add((scope, name))
        replaces = self.replaces_namesakes and not may_gather and not flags & Flag.DECLARATION
        self.assignments.alias(name, self.draft.symbol_value(index), scope, end, replaces=replaces)

    def _holds_tests(self, scope: Scope) -> bool:
        return scope.kind == "file" or (
            scope.kind == "type" and not self.draft.symbols[scope.symbol].flags & Flag.LOCAL
        )

    def _header(self, node: Node, end: int) -> str:
        return self.file.without_comments(node.start_byte, end)

    def _last_code_line(self, node: Node) -> int:
        """The grammar counts comments after a block as part of it."""
        last_row = self.file.data.rfind(b"\n", 0, node.end_byte - 1) + 1
        ends_in_comment = self.file.data[last_row : node.end_byte].lstrip()[:1] in (b"#", b"")
        while ends_in_comment and node.child_count and node.type != "string":
            code = [child for child in node.children if child.type != "comment"]
            if not code:
                break
            node = code[-1]
        return end_line_of(node)

    @staticmethod
    def _docstring_node(body: Node) -> Node | None:
        statements = map(body.named_child, range(body.named_child_count))
        first = next((child for child in statements if child and child.type != "comment"), None)
        if first and first.type == "expression_statement" and first.named_child_count == 1:
            string = first.named_children[0]
            return string if string.type == "string" else None
        return None

    def _docstring(self, body: Node) -> str:
        string = self._docstring_node(body)
        return self.values.prose_of(string) if string else ""

    def _parameters(
        self, node: Node, outer: Scope, inner: Scope, receiver: int = NONE, on_class: bool = False
    ) -> Steps:
        return self._signatures.parameters(node, outer, inner, receiver, on_class)

    def visit_return_statement(self, node: Node, scope: Scope) -> Visits:
        values = node.named_children
        if values and values[0].type != "none":
            self._returned.setdefault(scope, []).append(values[0])
        return [(value, scope) for value in values]

    def visit_yield(self, node: Node, scope: Scope) -> Visits:
        self._returned.setdefault(scope, []).append(None)
        self._yielded.setdefault(scope, []).append(first_part(node) or node)
        return children(node, scope)

    def _infer_result(self, body: Scope) -> None:
        """A function without an annotation gives what all of its returns agree on."""
        values = {self.values.expression(node, body) for node in self._returned[body]}
        if len(values) == 1 and NONE not in values:
            self.draft.amend(body.symbol, value=values.pop())

    def visit_lambda(self, node: Node, scope: Scope) -> Steps:
        inner = Scope("lambda", scope)
        if kind := self.values.expected.get(node.id):
            self._signatures.expect(inner, kind)
        yield from self._parameters(node, scope, inner)
        yield from fields(node, inner, "body")

    def visit_type_alias_statement(self, node: Node, scope: Scope) -> Visits:
        left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
        # The grammar also takes `type(x).y = z` for an alias.
        if left is None or self.file.text(left).startswith("("):
            return children(node, scope)
        generic = first_part(left) or left
        name, *listed = parts(generic) if generic.type == "generic_type" else [generic]
        header, bounds = self._signatures.header(
            next(iter(listed), None), scope, len(self.draft.symbols)
        )
        signature = self.file.without_comments(*node.byte_range)
        value = self.values.valued(right, header)
        index = self.draft.define(
            name, node, "type", scope, signature=signature, flags=Flag.ALIAS, value=value
        )
        self.assignments.alias(
            self.file.text(name), self.draft.symbol_value(index), scope, name.end_byte
        )
        return [(part, header) for part in (*bounds, right) if part]

    # Conditions.

    def visit_if_statement(self, node: Node, scope: Scope) -> Visits:
        condition = node.child_by_field_name("condition")
        if condition is None or scope.kind not in ("file", "type"):
            return children(node, scope)
        text = self.file.text(condition).replace("'", '"').replace(" ", "").strip("()")
        if scope.kind == "file" and text in ('__name__=="__main__"', '"__main__"==__name__'):
            self.draft.entry_line = line_of(node)
        if text.endswith("TYPE_CHECKING") and (body := node.child_by_field_name("consequence")):
            self.assignments.for_checkers_until = body.end_byte
        return self._branches(node, scope)

    def _branches(self, node: Node, scope: Scope) -> Steps:
        failed: list[str] = []
        for clause in (node, *node.children_by_field_name("alternative")):
            test = clause.child_by_field_name("condition")
            text = self.file.without_comments(*test.byte_range) if test else ""
            yield from fields(clause, scope, "condition")
            body = fields(clause, scope, "consequence", "body")
            yield from self._under(text or " and ".join(failed[-_MAX_FAILED:]), body, scope)
            failed.append(f"not ({text})" if " " in text else f"not {text}")

    def visit_try_statement(self, node: Node, scope: Scope) -> Steps:
        for part in node.named_children:
            is_handler = part.type == "except_clause" and scope.kind in ("file", "type")
            end = (parts(part) or [part])[-1].start_byte
            text = (
                self.file.without_comments(part.start_byte, end).rstrip(": ") if is_handler else ""
            )
            yield from self._under(text, [(part, scope)], scope)

    def _under(self, condition: str, steps: list[tuple[Node, Scope]], scope: Scope) -> Steps:
        outer = self.draft.conditions.get(scope, "")
        both = "; ".join(filter(None, (outer, condition)))
        self.draft.conditions[scope] = prose.shorten(both, MAX_CONDITION)
        yield from steps
        self.draft.conditions[scope] = outer

    # Imports.

    def visit_import_statement(self, node: Node, scope: Scope) -> None:
        for item in node.children_by_field_name("name"):
            dotted = item.child_by_field_name("name") or item
            module = self._import(dotted, (), scope)
            if alias := item.child_by_field_name("alias"):
                self._bind_import(self.file.text(alias), module, scope, node)
            else:
                # `import a.b` binds `a`.
                name = self.file.text(dotted.named_children[0])
                top = self.draft.intern(Op.IMPORT, name, number=len(self.draft.imports) - 1)
                self._bind_import(name, top, scope, node)

    def visit_import_from_statement(self, node: Node, scope: Scope) -> None:
        source = node.child_by_field_name("module_name")
        if source is None:
            return
        items = node.children_by_field_name("name")
        names = [item.child_by_field_name("name") or item for item in items]
        module = self._import(source, tuple(map(self.file.text, names)), scope)
        if not items:
            self.draft.bindings.append(Binding(Unnamed.STAR, module))
        for item, name in zip(items, names, strict=True):
            value = self.draft.intern(Op.MEMBER, self.file.text(name), module)
            self.draft.mention_span(name.byte_range, value, scope, Use.IMPORT)
            bound = self.file.text(item.child_by_field_name("alias") or name)
            self._bind_import(bound, value, scope, node)

    def visit_future_import_statement(self, node: Node, scope: Scope) -> None:
        self.draft.add_import(Import("__future__", line_of(node)))

    def _import(self, node: Node, names: tuple[str, ...], scope: Scope) -> int:
        text = "".join(self.file.text(node).replace("\\", "").split())
        deferred = scope.kind == "function" or node.start_byte < self.assignments.for_checkers_until
        module = self.draft.add_import(Import(text, line_of(node), names, deferred=deferred))
        self.draft.mention_span(node.byte_range, module, scope, Use.IMPORT)
        return module

    def _bind_import(self, name: str, value: int, scope: Scope, statement: Node) -> None:
        if scope.kind != "function" or (scope, name) in self.values.globals:
            owner = scope.symbol if scope.kind == "type" else NONE
            self.assignments.take(owner, name)
            self.draft.bindings.append(Binding(name, value, owner))
        self.assignments.alias(
            name, value, scope, statement.end_byte, replaces=self.replaces_namesakes
        )


class BuildScriptReader(PythonReader):
    """Also guesses which strings name files."""

    def visit_string(self, node: Node, scope: Scope) -> Visits:
        if node.named_child_count == 3 and (path := as_path(self.values.string_text(node))):
            value = self.draft.add_import(
                Import(path, line_of(node), form=Form.GUESS, deferred=True)
            )
            self.draft.mention_span(node.named_children[1].byte_range, value, scope, Use.IMPORT)
        return self.values.visit_string(node, scope)
