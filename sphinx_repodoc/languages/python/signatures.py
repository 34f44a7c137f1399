"""Bind the parameters and the type parameters of Python's definitions."""

from collections.abc import Callable
from functools import cached_property, partial

from tree_sitter import Node

from sphinx_repodoc.languages.python.assignments import Assignments, known
from sphinx_repodoc.languages.python.facts import Fixture
from sphinx_repodoc.languages.python.fixtures import parametrised
from sphinx_repodoc.languages.python.values import PythonValues
from sphinx_repodoc.model import NONE, Declares, Op, Use, parameter_name
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import first_part, parts
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Later, Local, Scope
from sphinx_repodoc.syntax.walk import Steps, fields

Unannotated = Callable[[Node, int], Later | None]
"""Gives the value of a parameter that does not state it, from its name and its place."""

_LISTING_VARIABLES = ("Generic", "Protocol")


class Signatures:
    def __init__(
        self, file: ParsedFile, draft: Draft, values: PythonValues, assignments: Assignments
    ) -> None:
        self._file = file
        self._draft = draft
        self._values = values
        self._assignments = assignments
        self.unannotated: dict[Scope, Unannotated] = {}  # by the scope of the body

    def parameters(
        self, node: Node, outer: Scope, inner: Scope, receiver: int, on_class: bool
    ) -> Steps:
        """*receiver* is the class that the first parameter is, or is an instance of."""
        header = inner.parent if inner.parent and inner.parent.kind == "header" else outer
        taken: list[Later | None] = []
        for parameter in parts(node.child_by_field_name("parameters")):
            name = (
                parameter.named_children[0] if parameter.type.endswith("_parameter") else parameter
            )
            annotation = parameter.child_by_field_name("type")
            if name.type != "identifier":
                yield from self._assignments.bind_target(name, None, inner)
            elif receiver != NONE:
                self._bind_receiver(name, inner, receiver, on_class)
            else:
                value = self._values.annotation(annotation, header)
                is_called = (
                    annotation and b"Callable[" in self._file.data[slice(*annotation.byte_range)]
                )
                taken.append(value if is_called else None)
                if inner in self.unannotated and not parameter.child_by_field_name("value"):
                    value = value or self.unannotated[inner](name, len(taken) - 1)
                inner.bind(self._file.text(name), Local(value))
            receiver = NONE
            yield from fields(parameter, header, "type")
            yield from fields(parameter, outer, "value")
        if any(taken) and inner.kind == "function":
            is_maker = self._draft.symbols[inner.symbol].name == "__init__" and outer.kind == "type"
            owner = outer.symbol if is_maker else inner.symbol
            self._draft.declare(owner, Declares.PARAMETERS, partial(self._shape, taken))

    def _shape(self, taken: list[Later | None]) -> int:
        return self._draft.shape((parameter_name(n), one()) for n, one in enumerate(taken) if one)

    def _bind_receiver(self, name: Node, inner: Scope, receiver: int, on_class: bool) -> None:
        owner = self._draft.symbol_value(receiver)
        value = owner if on_class else self._draft.intern(Op.INSTANCE, base=owner)
        inner.bind(self._file.text(name), Local(known(value)))
        self._assignments.set_self(inner, self._file.text(name), receiver)
        self._draft.colour(name, "bp")

    # What the place of a function says of its parameters.

    def expect(self, inner: Scope, kind: Later) -> None:
        self.unannotated[inner] = lambda _, place: lambda: self._draft.parameter(kind(), place)

    def ask_for_fixtures(self, inner: Scope, outer: Scope, own: str, decorators: str) -> None:
        """*own* is the function's name as a fixture, if it is one."""
        hidden = parametrised(decorators) | self._parametrised_widely

        def value(name: Node, place: int) -> Later | None:
            text = self._file.text(name)
            if text in hidden:
                return None
            how = Fixture.OUTER if text == own else Fixture.NEAREST
            fixture = self._draft.intern(Op.NAME, text, NONE, outer.symbol, how)
            self._draft.mention_span(name.byte_range, fixture, inner, Use.READ)
            return known(self._draft.intern(Op.CALL, base=fixture))

        self.unannotated[inner] = value

    @cached_property
    def _parametrised_widely(self) -> set[str]:
        """The names that a class, the module or a hook gives values to."""
        found: set[str] = set()
        for node in parts(self._file.root) if b"parametrize" in self._file.data else ():
            inner = node.child_by_field_name("definition") or node
            if inner.type == "class_definition":
                found |= parametrised(self._file.data[node.start_byte : inner.start_byte].decode())
            elif not self._file.part_text(inner, "name").startswith("test"):
                found |= parametrised(self._file.text(node))
        return found

    # Type parameters.

    def header(self, listed: Node | None, scope: Scope, index: int) -> tuple[Scope, list[Node]]:
        """Return the scope that has the type parameters *listed*, and their bounds and defaults."""
        if listed is None:
            return scope, []
        header, rest, variables = Scope("header", scope), list[Node](), list[Later]()
        for before, item in zip(listed.children, listed.children[1:], strict=False):
            if not item.is_named or item.type == "comment":
                continue
            # The parser was given a comma for the `=` of a default.
            if self._file.text(before) == "=":
                rest.append(item)
                continue
            inner = first_part(item) or item
            name, *bound = parts(inner) if inner.type == "constrained_type" else [inner]
            text = self._file.text(name).strip("* ")
            variables.append(partial(self._variable, text, index, bound, header))
            header.bind(text, Local(variables[-1]))
            rest += bound
        self._draft.declare(
            index, Declares.VARIABLES, lambda: self._draft.in_order(v() for v in variables)
        )
        return header, rest

    def _variable(self, name: str, index: int, bound: list[Node], scope: Scope) -> int:
        value = self._values.annotations.value(bound[0], scope) if bound else NONE
        return self._draft.intern(Op.VARIABLE, name, self._draft.symbol_value(index), value)

    def note_generic_bases(self, index: int, bases: list[Node], scope: Scope) -> None:
        """`Generic[T]` lists the class's variables, and other bases are given arguments."""

        def values(nodes: list[Node]) -> int:
            return self._draft.in_order(self._values.annotations.value(n, scope) for n in nodes)

        generic = [base for base in bases if base.type == "subscript"]
        for base in generic:
            if self._file.part_text(base, "value").endswith(_LISTING_VARIABLES):
                self._draft.declare(index, Declares.VARIABLES, partial(values, parts(base)[1:]))
        if generic:
            self._draft.declare(index, Declares.BASES, partial(values, generic))
