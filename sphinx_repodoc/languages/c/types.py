"""The C family's types: how they are spelled, and how they are defined."""

import re
from functools import lru_cache

from tree_sitter import Node

from sphinx_repodoc.languages.c.facts import ITERATED, KEYED, Named
from sphinx_repodoc.languages.c.names import NAMES, Names
from sphinx_repodoc.languages.c.parsed import CFile
from sphinx_repodoc.languages.c.scopes import Block, LocalName, Rest
from sphinx_repodoc.languages.c.symbols import Symbols
from sphinx_repodoc.model import NONE, Base, Container, Flag, Op, Space, Use
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.walk import Visits, fields

# Templates are not instantiated, so these are known by the names that convention gives them.
_POINTER = re.compile(r"(?i).*(?:ptr|pointer|optional)")
_SEQUENCE = re.compile(
    r"(?i).*(?:vector|array|arrayref|deque|span|list)|(?:unordered_)?set|stack|(?:priority_)?queue"
)
_MAP = re.compile(r"(?:unordered_|flat_hash_|[A-Z]\w*)?[mM]ap")
_STANDARD_ITERATOR = re.compile(
    rb"(?:std::)?(?:vector|list|deque|(?:unordered_)?(?:set|map))<.*>::(?:const_)?iterator", re.S
)
_NOT_OF_THE_TYPE = re.compile(
    rb"\b(?:const|class|struct|enum|typename|volatile|static)\b|\w*\s*::|\s+"
)
_CONST_OBJECT = re.compile(rb"(?:[^<*]*|[^*]*>[^<>*]*)\bconst(?:expr)?\b")
_MAX_SPELLED = 100

SPECIFIERS = frozenset({"class_specifier", "struct_specifier", "union_specifier", "enum_specifier"})


@lru_cache(maxsize=4096)
def spelling(code: bytes) -> str:
    """Return a type without `const`, namespaces and spaces."""
    return _NOT_OF_THE_TYPE.sub(b"", code).decode(errors="replace")


def container_named(name: str) -> Container | None:
    if name == "pair":
        return Container.PAIR
    kinds = ((_MAP, Container.MAP), (_POINTER, Container.POINTER), (_SEQUENCE, Container.SEQUENCE))
    return next((container for pattern, container in kinds if pattern.fullmatch(name)), None)


def typed_local(value: int, declared: bytes) -> LocalName:
    """*declared* is the code before its name, or nothing if that does not tell its type."""
    spelled = spelling(declared).removesuffix("&") if len(declared) < _MAX_SPELLED else ""
    is_const = b"const" in declared and bool(_CONST_OBJECT.match(declared))
    return LocalName(
        value, spelled="" if spelled.startswith("auto") else spelled, is_const=is_const
    )


class Types:
    def __init__(self, file: CFile, draft: Draft, symbols: Symbols, names: Names) -> None:
        self._file = file
        self._draft = draft
        self._symbols = symbols
        self._names = names
        self._depth = 0  # of template arguments

    # Spelling.

    def visit_type_descriptor(self, node: Node, scope: Block) -> Visits:
        rest: Rest = []
        self.value(node, scope, rest, None)
        return rest

    def value(
        self, node: Node | None, scope: Block, rest: Rest, space: Space | None = Space.TYPE
    ) -> int:
        """Return the expression for a value of the type that *node* spells."""
        if node is None:
            return NONE
        kind = node.type
        if kind == "primitive_type":
            return NONE
        if kind == "type_identifier":
            return self._draft.intern(Op.INSTANCE, "", self._names.link_path([node], scope, space))
        if kind == "type_descriptor":
            value = self.value(node.child_by_field_name("type"), scope, rest, space)
            return self.unwrap(node.child_by_field_name("declarator"), value, scope, rest)[1]
        if kind in SPECIFIERS:
            return self._draft.intern(Op.INSTANCE, "", self.specifier(node, scope, rest))
        if kind not in NAMES:
            rest.append((node, scope))
            return NONE
        if kind == "qualified_identifier" and (holder := self._iterated(node)):
            return self.pointer_to(self._draft.take_out(self.value(holder, scope, rest), ITERATED))
        names, arguments = self._names.split(node, scope, rest)
        value = self._draft.intern(Op.INSTANCE, "", self._names.link_path(names, scope, space))
        if arguments is None or names[-1] is None:
            return value
        container = container_named(self._file.word(names[-1]))
        held = self.argument(arguments, container in KEYED, scope, rest)
        if held == NONE:
            return value
        if container is None:
            return self._draft.intern(Op.GENERIC, "", value, held)
        return self._draft.put_in(held, container, value)

    def _iterated(self, node: Node) -> Node | None:
        """Return the `vector<T>` of `std::vector<T>::iterator`."""
        if not _STANDARD_ITERATOR.fullmatch(self._file.code, *node.byte_range):
            return None
        is_prefixed = self._file.code.startswith(b"std::", node.start_byte)
        inner = node.child_by_field_name("name") if is_prefixed else node
        holder = inner.child_by_field_name("scope") if inner else None
        return holder if holder and holder.type == "template_type" else None

    def argument(self, arguments: Node, place: int, scope: Block, rest: Rest) -> int:
        """Return a value of the type that a template is given at *place*."""
        others = arguments.named_children[:]
        if len(others) <= place or others[place].type != "type_descriptor" or self._depth > 10:
            rest.append((arguments, scope))
            return NONE
        wanted = others.pop(place)
        rest += [(child, scope) for child in others]
        self._depth += 1
        value = self.value(wanted, scope, rest, None)
        self._depth -= 1
        return value

    def unwrap(
        self, node: Node | None, value: int, scope: Block, rest: Rest
    ) -> tuple[Node | None, int, Node | None]:
        """Return a declarator's name, what it holds or returns, and its part with parameters.

        The last is None unless a function is declared; a pointer to one is not.
        """
        function = None
        while node is not None:
            kind = node.type
            if not kind.endswith("declarator") or kind == "structured_binding_declarator":
                break
            if "pointer" in kind or "array" in kind or "reference" in kind:
                if function:
                    rest += fields(function, Block("function", scope), "parameters")
                    function, value = None, NONE
                if "array" in kind:
                    rest += fields(node, scope, "size")
                value = value if "reference" in kind else self.pointer_to(value)
            elif "function" in kind:
                function = node
            inner = node.child_by_field_name("declarator")
            if inner is None and node.named_child_count and not kind.startswith("abstract"):
                inner = node.named_child(node.named_child_count - 1)
            node = inner
        if node is None and function:
            rest += fields(function, Block("function", scope), "parameters")
            return None, NONE, None
        return node, value, function

    def pointer_to(self, value: int) -> int:
        return self._draft.put_in(value, Container.POINTER)

    # Classes, structs, unions and enums.

    def _visit_specifier(self, node: Node, scope: Block) -> Visits:
        """It is not part of another declaration, but a definition or a forward declaration."""
        rest: Rest = []
        name = node.child_by_field_name("name")
        if node.child_by_field_name("body") or scope.is_local:
            self.specifier(node, scope, rest)
        elif name and name.type == "type_identifier":
            self._define_type(node, name, scope, rest)
        return rest

    visit_class_specifier = visit_struct_specifier = _visit_specifier
    visit_union_specifier = visit_enum_specifier = _visit_specifier

    def specifier(self, node: Node, scope: Block, rest: Rest, alias: Node | None = None) -> int:
        """Return the type that `struct x` or `struct x {...}` names."""
        name, body = node.child_by_field_name("name") or alias, node.child_by_field_name("body")
        if body is None:
            tags = Block("block", None, scope.symbol)
            tags.names = {key: local for key, local in scope.names.items() if local.is_alias}
            return self._names.link(name, tags, rest, Named.WITH_TAG) if name else NONE
        if name is None or self._file.word(name).encode() in self._file.blanked.macro_names:
            # The members of a type without a name are used as those of the scope around it.
            is_open = node.type == "enum_specifier" or self._symbols.enclosing_type(scope) != NONE
            rest.append((body, scope if is_open and name is None else Block("function", scope)))
            return NONE
        return self._define_type(node, name, scope, rest)

    def _define_type(self, node: Node, name: Node, scope: Block, rest: Rest) -> int:
        names, arguments = self._names.split(name, scope, rest)
        body = node.child_by_field_name("body")
        start, last = self._symbols.beginning(node), names[-1] or name
        signature = self._file.one_line(start, body.start_byte if body else node.end_byte)
        if name.start_byte >= node.end_byte:
            signature = f"typedef {signature} {{…}} {self._file.word(name)}"
        index = self._symbols.add(
            last.byte_range,
            (start, max(node.end_byte, name.end_byte)),
            node.type.removesuffix("_specifier"),
            scope,
            path=[self._file.word(part) for part in names if part],
            signature=signature,
            flags=0 if body else Flag.DECLARATION,
            bases=self._bases_of(node, scope, rest),
        )
        value = self._draft.symbol_value(index)
        if len(names) > 1:
            self._symbols.attach(index, self._names.link_path(names[:-1], scope, Space.TYPE))
        if arguments:
            self._symbols.hide(index)
            rest.append((arguments, scope))
        if scope.is_local:
            scope.names[self._file.word(last)] = LocalName(value, is_alias=True)
        if body:
            rest.append((body, Block("type", scope, index)))
        else:
            self._draft.mention_span(last.byte_range, value, scope, Use.DECLARE)
        return value

    def _bases_of(self, node: Node, scope: Block, rest: Rest) -> tuple[Base, ...]:
        return tuple(
            Base(
                self._file.one_line(*base.byte_range),
                self._names.link(base, scope, rest, Space.TYPE),
            )
            for clause in node.named_children
            if clause.type == "base_class_clause"
            for base in clause.named_children
            if base.type in NAMES
        )
