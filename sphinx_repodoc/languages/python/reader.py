"""Python's definitions, imports and scopes."""

from tree_sitter import Node

from sphinx_repodoc.languages.python.assignments import Assignments, known, privacy
from sphinx_repodoc.languages.python.values import PythonValues
from sphinx_repodoc.model import DATA_KINDS, NONE, Binding, Flag, Form, Import, Op, Unnamed, Use
from sphinx_repodoc.syntax import prose
from sphinx_repodoc.syntax.comments import Purpose
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.grammar import Grammar
from sphinx_repodoc.syntax.nodes import end_line_of, line_of
from sphinx_repodoc.syntax.parsed import parse
from sphinx_repodoc.syntax.paths import as_path
from sphinx_repodoc.syntax.reader import Reader
from sphinx_repodoc.syntax.scopes import Later, Local, Scope
from sphinx_repodoc.syntax.source import Source
from sphinx_repodoc.syntax.walk import Steps, Visits, children, fields

_PROPERTIES = ("property", ".setter", ".getter", ".deleter")
_KEEP_RESULT = ("property", "staticmethod", "classmethod", "lru_cache", "functools.cache")
_CLASS_METHODS = ("__new__", "__init_subclass__", "__class_getitem__")
_TYPE_VARIABLES = ("TypeVar", "ParamSpec", "TypeVarTuple")


class PythonReader(Reader):
    values: PythonValues

    def __init__(self, source: Source, grammar: Grammar, parsed: bytes | None = None) -> None:
        file = parse(source, grammar, parsed)
        draft = Draft(file)
        values = PythonValues(file, draft)
        self.assignments = Assignments(file, draft, values)
        super().__init__(grammar, file, draft, values, [self.assignments])
        # For each function: what it returns, and None where it yields.
        self._returned: dict[Scope, list[Node | None]] = {}
        self._deferred_until = 0

    def spelling(self, node: Node) -> str:
        """Return a name that the walk has met, with imports expanded."""
        return self._spelling.of(self.values.known(node))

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
        index = self._define_block(node, whole, "class", scope, 0, bases=bases)
        yield from fields(node, scope, "superclasses")
        yield from fields(node, Scope("type", scope, index), "body")

    def _function(self, node: Node, whole: Node, scope: Scope, decorators: list[str]) -> Steps:
        is_method = scope.kind == "type"
        flags = Flag.PROPERTY if any(name.endswith(_PROPERTIES) for name in decorators) else 0
        if any(name.rpartition(".")[2] == "overload" for name in decorators):
            flags |= Flag.DECLARATION
        is_test = self.file.text(node.child_by_field_name("name") or node).startswith("test")
        is_helper = flags or any(name.endswith("fixture") for name in decorators)
        if is_test and not is_helper and self._holds_tests(scope):
            flags |= Flag.TEST
        returns = node.child_by_field_name("return_type")
        index = self._define_block(
            node,
            whole,
            "method" if is_method else "function",
            scope,
            flags,
            value=self.values.annotation(returns, scope),
        )
        inner = Scope("function", scope, index)
        generic = node.child_by_field_name("type_parameters")
        for parameter in generic.named_children if generic else ():
            inner.bind(self.file.text(parameter).partition(":")[0].strip("* "), Local())
        receiver = scope.symbol if is_method and "staticmethod" not in decorators else NONE
        on_class = "classmethod" in decorators or self.draft.symbols[index].name in _CLASS_METHODS
        yield from self._parameters(node, scope, inner, receiver, on_class)
        yield from fields(node, scope, "return_type")
        yield from fields(node, inner, "body")
        # Any other decorator may change the result.
        is_plain = all(name.endswith(_KEEP_RESULT) for name in decorators)
        if not returns and is_plain and inner in self._returned:
            self.draft.later(lambda: self._infer_result(inner))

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
        self.values.add_bases(index, bases or (), scope)
        self.assignments.take(scope.symbol, name)
        self.assignments.alias(name, self.draft.symbol_value(index), scope, colon.end_byte)
        return index

    def _holds_tests(self, scope: Scope) -> bool:
        return scope.kind == "file" or (
            scope.kind == "type" and not self.draft.symbols[scope.symbol].flags & Flag.LOCAL
        )

    def _header(self, node: Node, end: int) -> str:
        lists = (node.child_by_field_name(name) for name in ("parameters", "superclasses"))
        comments = [c for part in lists if part for c in part.named_children if c.type == "comment"]
        return self.file.one_line(node.start_byte, end, without=comments)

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
        parameters = node.child_by_field_name("parameters")
        for parameter in parameters.named_children if parameters else ():
            if parameter.type == "comment":
                continue
            name = parameter
            if parameter.type.endswith("_parameter"):
                name = parameter.named_children[0]
            annotation = parameter.child_by_field_name("type")
            if name.type != "identifier":
                yield from self.assignments.bind_target(name, None, inner)
            elif receiver != NONE:
                owner = self.draft.intern(Op.SYMBOL, number=receiver)
                value = owner if on_class else self.draft.intern(Op.INSTANCE, base=owner)
                inner.bind(self.file.text(name), Local(known(value)))
                self.assignments.set_self(inner, self.file.text(name), receiver)
                self.draft.colour(name, "bp")
            else:
                inner.bind(self.file.text(name), Local(self.values.annotation(annotation, outer)))
            receiver = NONE
            yield from fields(parameter, outer, "type", "value")

    def visit_return_statement(self, node: Node, scope: Scope) -> Visits:
        values = node.named_children
        if values and values[0].type != "none":
            self._returned.setdefault(scope, []).append(values[0])
        return [(value, scope) for value in values]

    def visit_yield(self, node: Node, scope: Scope) -> Visits:
        self._returned.setdefault(scope, []).append(None)
        return children(node, scope)

    def _infer_result(self, body: Scope) -> None:
        """A function without an annotation gives what all of its returns agree on."""
        values = {self.values.expression(node, body) for node in self._returned[body]}
        if len(values) == 1 and NONE not in values:
            self.draft.amend(body.symbol, value=values.pop())

    def visit_lambda(self, node: Node, scope: Scope) -> Steps:
        inner = Scope("block", scope)
        yield from self._parameters(node, scope, inner)
        yield from fields(node, inner, "body")

    def visit_type_alias_statement(self, node: Node, scope: Scope) -> Visits:
        left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
        # The grammar also takes `type(x).y = z` for an alias.
        if left is None or self.file.text(left).startswith("("):
            return children(node, scope)
        while left.named_child_count:
            left = left.named_children[0]
        signature = self.file.one_line(*node.byte_range)
        self.draft.define(left, node, "type", scope, signature=signature, flags=Flag.ALIAS)
        return [(right, scope)] if right else None

    # Imports.

    def visit_if_statement(self, node: Node, scope: Scope) -> Visits:
        condition = node.child_by_field_name("condition")
        if condition and scope.kind == "file":
            text = self.file.text(condition).replace("'", '"').replace(" ", "").strip("()")
            if text in ('__name__=="__main__"', '"__main__"==__name__'):
                self.draft.entry_line = line_of(node)
            if text.endswith("TYPE_CHECKING") and (body := node.child_by_field_name("consequence")):
                self._deferred_until = body.end_byte
        return children(node, scope)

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
        deferred = scope.kind == "function" or node.start_byte < self._deferred_until
        module = self.draft.add_import(Import(text, line_of(node), names, deferred=deferred))
        self.draft.mention_span(node.byte_range, module, scope, Use.IMPORT)
        return module

    def _bind_import(self, name: str, value: int, scope: Scope, statement: Node) -> None:
        if scope.kind != "function" or (scope, name) in self.values.globals:
            owner = scope.symbol if scope.kind == "type" else NONE
            self.assignments.take(owner, name)
            self.draft.bindings.append(Binding(name, value, owner))
        self.assignments.alias(name, value, scope, statement.end_byte)


class BuildScriptReader(PythonReader):
    """Also guesses which strings name files."""

    def visit_string(self, node: Node, scope: Scope) -> Visits:
        if node.named_child_count == 3 and (path := as_path(self.values.string_text(node))):
            value = self.draft.add_import(
                Import(path, line_of(node), form=Form.GUESS, deferred=True)
            )
            self.draft.mention_span(node.named_children[1].byte_range, value, scope, Use.IMPORT)
        return self.values.visit_string(node, scope)
