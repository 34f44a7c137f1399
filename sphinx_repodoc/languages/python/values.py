"""What Python's names, attributes, calls and annotations stand for."""

import inspect
import re
import sys
from functools import partial, reduce
from itertools import repeat
from typing import NamedTuple

from tree_sitter import Node

from sphinx_repodoc.languages.python.annotations import Annotations
from sphinx_repodoc.languages.python.facts import Asker
from sphinx_repodoc.languages.python.libraries import LOADER_ENDINGS, is_of_the_system
from sphinx_repodoc.model import NONE, Container, Import, Op, Use
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import first_part, line_of, parts
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Later, Local, Scope
from sphinx_repodoc.syntax.values import NodeValues
from sphinx_repodoc.syntax.walk import Visits, children

# Nodes that mean their only child. The grammar reads `[*a.b]` as `(*a).b`.
_WRAPPERS = ("parenthesized_expression", "await", "type", "list_splat")
_IMPORTERS = {"importlib.import_module", "pytest.importorskip"}
_IMPORTER_ENDINGS = (b"import_module", b"importorskip")
_DOTTED = re.compile(r"[^\W\d]\w*(?:\.\w+)*")
_MAX_BINDINGS = 100
_ESCAPE = re.compile(r"""\\(?:\n|([\\'"]))""")
# Built-in functions that give the elements of their first argument, and in what.
_PASSING_ON = {
    **dict.fromkeys(("list", "tuple", "set", "sorted", "reversed", "iter"), (Container.SEQUENCE,)),
    "enumerate": (Container.PAIR, Container.SEQUENCE),
    "next": (),
}
ITERATED = (Container.SEQUENCE,)
_INDEXED = (Container.SEQUENCE, Container.MAP)


def placeholder() -> int:
    """The value of ``x = None``, which says nothing against a later ``x = Pool()``."""
    return NONE


class Reach(NamedTuple):
    """Where a local's binding is in its function."""

    until: int  # the byte up to which it has certainly run: the end of its block
    loops: tuple[int, ...]  # where the loops around it start


_PARAMETER = Reach(sys.maxsize, ())
_UNKNOWN = [Local()]


class PythonValues(NodeValues):
    def __init__(self, file: ParsedFile, draft: Draft) -> None:
        super().__init__(file, draft)
        self.reaches: dict[int, Reach] = {0: _PARAMETER}  # by `Local.visible_from`
        self.globals: set[tuple[Scope, str]] = set()
        self.shared: set[tuple[Scope, str]] = set()  # locals that an inner function may assign
        # The meanings of a top-level name before it was defined anew, the last being that one.
        self.replaced: dict[str, list[Local]] = {}
        self.annotations = Annotations(file, draft, self)
        self.expected: dict[int, Later] = {}  # the type of each lambda, by the id of its node
        self._imported: dict[int, int] = {}  # the module that a call gives, by the id of its node

    def visit_identifier(self, node: Node, scope: Scope) -> None:
        self.mention(node, node, scope)

    def visit_attribute(self, node: Node, scope: Scope) -> Visits:
        owner, *_, name = node.named_children
        # It holds the class, but is no name of it.
        if not self._file.data.endswith(b"__class__", 0, name.end_byte):
            self.mention(name, node, scope)
        return ((owner, scope),)

    def visit_member_type(self, node: Node, scope: Scope) -> Visits:
        return [(node.named_children[0], scope)]

    def visit_call(self, node: Node, scope: Scope) -> Visits:
        inner = node.named_children
        self.call(node, inner[0], scope)
        if self._file.data.find(b"lambda", inner[-1].start_byte, node.end_byte) >= 0:
            self._expect_lambdas(inner[0], inner[-1], scope)
        if self._file.data.endswith(_IMPORTER_ENDINGS, 0, inner[0].end_byte):
            self._import_by_call(node, inner[0], inner[-1].named_child(0), scope)
        return zip(inner, repeat(scope))

    def _expect_lambdas(self, callee: Node, arguments: Node, scope: Scope) -> None:
        def kind(place: int) -> int:
            return self._draft.parameter(self.expression(callee, scope), place)

        for place, argument in enumerate(parts(arguments)):
            if argument.type in ("list_splat", "keyword_argument"):
                break
            if argument.type == "lambda":
                self.expected[argument.id] = partial(kind, place)

    def _import_by_call(self, call: Node, callee: Node, given: Node | None, scope: Scope) -> None:
        """Such a module is often optional, so it closes no cycle."""
        name = self.string_text(given) if given and given.type == "string" else ""
        if given and _DOTTED.fullmatch(name) and self._full_name(callee) in _IMPORTERS:
            module = self._draft.add_import(Import(name, line_of(given), deferred=True))
            self._draft.mention_span(given.named_children[1].byte_range, module, scope, Use.IMPORT)
            self._imported[call.id] = module

    def _full_name(self, callee: Node) -> str:
        """A project may have an `import_module` of its own, which searches elsewhere."""
        name = self._file.text(callee)
        sources = (found.text for found in self._draft.imports if name in found.names)
        return ".".join([*dict.fromkeys(sources), name])

    def visit_keyword_argument(self, node: Node, scope: Scope) -> Visits:
        return ((node.named_children[-1], scope),)

    def visit_dotted_name(self, node: Node, scope: Scope) -> Visits:
        return [(node.named_children[0], scope)]

    def visit_string(self, node: Node, scope: Scope) -> Visits:
        # Only a string with a prefix can hold code.
        if self._file.data[node.start_byte] not in b"'\"":
            return children(node, scope)
        return None

    def string_text(self, node: Node) -> str:
        """Return what stands between a string's quotes."""
        start, end = node.children[0].end_byte, node.children[-1].start_byte
        return self._file.data[start:end].decode(errors="replace")

    def prose_of(self, docstring: Node) -> str:
        text = self.string_text(docstring)
        if "\\" in text and self._file.data[docstring.start_byte] not in b"rR":
            text = _ESCAPE.sub(lambda match: match[1] or "", text)
        return inspect.cleandoc(text)

    def is_global(self, node: Node) -> bool:
        """Tell whether *node* is a bare name that no function or class body binds."""
        value = self.known(node)
        return value != NONE and self._draft.expressions[value][0] == Op.NAME

    def find_locals(self, name: str, node: Node, scope: Scope) -> list[Local]:
        current: Scope | None = scope
        # A class body's names are hidden from the functions and comprehensions inside it.
        in_class_body, runs_at_once = True, True
        while current:
            bound = current.locals.get(name)
            if self.globals and (current, name) in self.globals:
                break
            if bound and current.kind != "type":
                if self.shared and (current, name) in self.shared:
                    return _UNKNOWN
                if len(bound) == 1:
                    return bound
                if current is scope and (latest := self._reaching(bound, node.start_byte)):
                    return [latest]
                return [local for local in bound if local.value is not placeholder] or bound
            if bound and in_class_body:
                # Until the class has bound it, the name is the module's, and no function's.
                if bound[0].visible_from > node.start_byte:
                    break
                return self._so_far(bound, node.start_byte)
            in_class_body = in_class_body and current.kind == "header"
            runs_at_once = runs_at_once and current.kind not in ("function", "lambda")
            current = current.parent
        earlier = self.replaced.get(name) if runs_at_once else None
        is_earlier = (
            earlier and earlier[0].visible_from <= node.start_byte < earlier[-1].visible_from
        )
        return self._so_far(earlier, node.start_byte) if earlier and is_earlier else []

    def _so_far(self, bound: list[Local], position: int) -> list[Local]:
        """Return what a name of a module or a class is, while its body runs."""
        earlier = [local for local in bound[:_MAX_BINDINGS] if local.visible_from <= position]
        if len(earlier) == 1:
            return earlier
        return [latest] if (latest := self._reaching(bound, position)) else _UNKNOWN

    def _reaching(self, bound: list[Local], position: int) -> Local | None:
        """Return the binding that must be the last to have run before *position*, if one is."""
        earlier = [local for local in bound if local.visible_from <= position]
        if not earlier or len(bound) > _MAX_BINDINGS:
            return None
        latest = max(earlier, key=lambda local: local.visible_from)
        if latest.value is placeholder or position >= self.reaches[latest.visible_from].until:
            return None
        # A later binding comes round again if its loop holds the use but not this binding.
        loops = (start for local in bound for start in self.reaches[local.visible_from].loops)
        return None if any(latest.visible_from <= at <= position for at in loops) else latest

    def free_name(self, name: str, scope: Scope) -> int:
        return self._draft.intern(Op.NAME, name)

    def value_of(self, node: Node, scope: Scope) -> int:
        match node.type:
            case "identifier":
                return self.name_value(node, scope)
            case "attribute":
                inner = node.named_children
                if (owner := self.expression(inner[0], scope)) == NONE:
                    return NONE
                text = self._file.text(inner[-1])
                if text == "__class__":
                    return self._class_of(owner)
                is_mangled = text[:2] == "__" and text[-2:] != "__"
                if is_mangled and (body := scope.enclosing("type")):
                    # Python puts the name of the class around it before such a name.
                    own = self._draft.symbol_value(body.symbol)
                    return self._draft.intern(Op.MEMBER, text, own, detail=Asker.OWN_CLASS)
                return self._draft.intern(Op.MEMBER, text, owner)
            case "call":
                return self._call_value(node, scope)
            case "subscript":
                return self._subscript_value(node, scope)
            case kind if kind in _WRAPPERS and node.named_child_count == 1:
                return self.expression(node.named_children[0], scope)
            case "assignment":
                return self.expression(node.child_by_field_name("right"), scope)
        return NONE

    def base_value(self, node: Node, scope: Scope) -> int:
        # `Base[T]` derives from `Base`.
        generic = node.child_by_field_name("value") if node.type == "subscript" else None
        return self.expression(generic or node, scope)

    def _call_value(self, node: Node, scope: Scope) -> int:
        if node.id in self._imported:
            return self._imported[node.id]
        callee = node.child_by_field_name("function")
        name = self._file.text(callee) if callee and callee.type == "identifier" else ""
        arguments = node.child_by_field_name("arguments")
        if name == "type" and arguments and arguments.named_child_count == 1:
            return self._class_of(self.expression(arguments.named_child(0), scope))
        if name in _PASSING_ON and callee and not self.find_locals(name, callee, scope):
            element = self._draft.take_out(self.expression(first_part(arguments), scope), ITERATED)
            return reduce(self._draft.put_in, _PASSING_ON[name], element)
        is_loader = callee and self._file.data.endswith(LOADER_ENDINGS, 0, callee.end_byte)
        if is_loader and arguments and is_of_the_system(self._file.text(arguments)):
            return NONE
        if name == "super":
            if arguments and arguments.named_child_count:
                owner = self.expression(arguments.named_children[0], scope)
            else:
                body = scope.enclosing("type")
                owner = self._draft.intern(Op.SYMBOL, number=body.symbol) if body else NONE
            return self._draft.intern(Op.SUPER, base=owner)
        return self._draft.intern(Op.CALL, base=self.expression(callee, scope))

    def _class_of(self, value: int) -> int:
        is_instance = value != NONE and self._draft.expressions[value][0] == Op.INSTANCE
        return self._draft.expressions[value][2] if is_instance else NONE

    def annotation(self, annotation: Node | None, scope: Scope) -> Later | None:
        return (lambda: self.annotations.value(annotation, scope)) if annotation else None

    def item(self, holder: int, place: str = "") -> int:
        """Return an element of a list or a dict, or that of a tuple at a known *place*."""
        return self._draft.intern(Op.TAKE_OUT, place, holder, NONE, _INDEXED)

    def _subscript_value(self, node: Node, scope: Scope) -> int:
        holder, *keys = parts(node)
        value = self.expression(holder, scope)
        if value == NONE or len(keys) != 1:
            return NONE
        if keys[0].type == "slice":
            return self._draft.put_in(self._draft.take_out(value, ITERATED), Container.SEQUENCE)
        return self.item(value, self._file.text(keys[0]) if keys[0].type == "integer" else "")
