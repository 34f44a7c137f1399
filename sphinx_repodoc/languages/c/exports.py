"""What a file offers to Python, through `PyMethodDef` tables and pybind11.

An export with a STAR for its name says that a table or a function holds more of a module's exports.
"""

import re
from collections.abc import Iterable

from tree_sitter import Node

from sphinx_repodoc.languages.c.names import NAMES, Names
from sphinx_repodoc.languages.c.parsed import CFile
from sphinx_repodoc.languages.c.scopes import Block
from sphinx_repodoc.languages.c.symbols import Symbols
from sphinx_repodoc.model import NONE, Export, Flag, Unnamed
from sphinx_repodoc.syntax.draft import Draft

_BINDERS = frozenset(
    {"def", "def_static", "def_property", "def_property_readonly", "def_readonly", "def_readwrite"}
)
_STRING = re.compile(rb'"([\w.]+)"')
_PICKS_OVERLOAD = re.compile(r"(?:\w+::)*(?:overload_cast|\w+_cast)\b|wrap\w*$|_Py\w+_CAST$")


class Exports:
    """Modules and classes are tracked by the name of the variable that holds them."""

    def __init__(self, file: CFile, draft: Draft, symbols: Symbols, names: Names) -> None:
        self._file = file
        self._draft = draft
        self._symbols = symbols
        self._names = names
        self._binds_python = b"PyM" in file.code or b".def" in file.code or b"_MODULE" in file.data
        self._tables: dict[str, range] = {}  # the places of each table's exports
        self._holders: dict[str, tuple[str, str]] = {}  # module and class; "" where unknown
        self._module = ""  # the one that a `PyModuleDef` last named
        self._parameter_names: frozenset[str] = frozenset()

    def open_module(self, module: str, variable: str) -> None:
        self._holders[variable] = (module, "")

    def enter_function(self) -> None:
        self._holders.clear()

    def set_parameters(self, names: Iterable[str]) -> None:
        """Name the parameters of the function whose body comes next."""
        self._parameter_names = frozenset(names)

    def see_variable(self, node: Node, name: str, value: Node | None, scope: Block) -> None:
        """See a variable, with its initialiser."""
        spelled = node.child_by_field_name("type")
        if not (self._binds_python and spelled and value):
            return
        kind = self._file.word(spelled)
        if "PyMethodDef" in kind:
            self._read_table(name, value, scope)
        elif kind.endswith("PyModuleDef"):
            self._read_module(value, scope)
        elif holder := self._class(spelled, value, scope) or self._holder(value, scope):
            self._holders[name] = holder

    def _string(self, node: Node) -> str:
        match = _STRING.search(self._file.data, node.start_byte, node.end_byte)
        return match[1].decode() if match else ""

    @staticmethod
    def _items(node: Node) -> list[Node]:
        return [item.child_by_field_name("value") or item for item in node.named_children]

    def _function(self, node: Node | None, scope: Block) -> int:
        """Look through casts and `&` to the function that is named."""
        while node is not None and node.type not in NAMES:
            if node.type == "call_expression":
                callee, arguments = node.named_children[0], node.named_children[-1]
                name = self._file.word(callee)
                is_cast = name[:1] == "(" or "cast" in name.lower() or _PICKS_OVERLOAD.match(name)
                node = arguments.named_children[0] if is_cast and arguments.named_children else None
            elif node.type in ("cast_expression", "pointer_expression", "parenthesized_expression"):
                node = node.named_children[-1]
            else:
                node = None
        return self._names.link(node, scope, []) if node else NONE

    # The C API.

    def _read_table(self, name: str, table: Node, scope: Block) -> None:
        first, rows = len(self._draft.exports), table.named_children
        if len(rows) == 1 and all(row.type == "initializer_list" for row in rows[0].named_children):
            rows = rows[0].named_children
        for row in rows:
            items = self._items(row) if row.type == "initializer_list" else []
            if len(items) > 1 and items[0].type == "string_literal":
                value, line = self._function(items[1], scope), self._file.line_at(row.start_byte)
                self._draft.exports.append(Export("", self._string(items[0]), value, line))
        self._tables[name] = range(first, len(self._draft.exports))

    def _read_module(self, definition: Node, scope: Block) -> None:
        items = self._items(definition)
        named = next((self._string(item) for item in items if item.type == "string_literal"), "")
        inits = set(re.findall(rb"\bPyInit_(\w+)", self._file.code))
        self._module = named or (inits.pop().decode() if len(inits) == 1 else "")
        for item in items:
            self._add_table(item, self._module, scope)

    def _add_table(self, node: Node, module: str, scope: Block) -> None:
        if not module or node.type not in NAMES:
            return
        for place in self._tables.get(self._file.word(node), ()):
            self._draft.exports[place] = self._draft.exports[place]._replace(module=module)
        if self._file.word(node) not in self._tables and not self._file.word(node).isupper():
            line = self._file.line_at(node.start_byte)
            self._draft.exports.append(
                Export(module, Unnamed.STAR, self._names.link(node, scope, []), line)
            )

    # pybind11 and nanobind.

    def see_call(self, node: Node, callee: Node, name: str, scope: Block) -> None:
        """See a call whose function's last name is *name*."""
        if not self._binds_python:
            return
        arguments = node.named_children[-1].named_children
        line = self._file.line_at(node.named_children[-1].start_byte)
        if name == "PyModule_AddFunctions" and len(arguments) == 2:
            self._add_table(arguments[1], self._module, scope)
        elif name in _BINDERS and callee.type == "field_expression" and len(arguments) > 1:
            module, owner = self._holder(callee.named_children[0], scope) or ("", None)
            bound = self._string(arguments[0]) if arguments[0].type == "string_literal" else ""
            if bound and owner is not None:
                exported = f"{owner}.{bound}" if owner else bound
                value = self._bound_function(exported, arguments[0], arguments[1], scope)
                self._draft.exports.append(Export(module, exported, value, line))
        elif callee.type in NAMES and len(arguments) == 1:
            module, owner = self._holders.get(self._file.word(arguments[0]), ("", None))
            if module and owner == "":
                self._draft.exports.append(
                    Export(module, Unnamed.STAR, self._names.link(callee, scope, []), line)
                )

    def _bound_function(self, exported: str, name: Node, function: Node, scope: Block) -> int:
        body = function.child_by_field_name("body")
        if function.type != "lambda_expression" or body is None:
            return self._function(function, scope)
        # A lambda has no name but the one that Python is given.
        index = self._symbols.add(
            (name.start_byte, name.start_byte),
            (name.start_byte, function.end_byte),
            "function",
            scope,
            path=[exported],
            signature=self._file.one_line(name.start_byte, body.start_byte),
            flags=Flag.INTERNAL,
        )
        self._symbols.hide(index)
        return self._draft.symbol_value(index)

    def _holder(self, node: Node, scope: Block) -> tuple[str, str] | None:
        """Return the module and the class that a chain of `def` calls adds to."""
        while node.type == "call_expression":
            callee, arguments = node.named_children[0], node.named_children[-1]
            if callee.type != "field_expression":
                return self._class(callee, arguments, scope)
            method = self._file.word(callee.named_children[-1])
            if method == "def_submodule":
                return self._string(arguments), ""
            if not method.startswith(("def", "cast")):
                return None
            node = callee.named_children[0]
        name = self._file.word(node)
        if node.type != "identifier" or name not in scope.names:
            return None
        # A parameter's module is known only where its function is called.
        return self._holders.get(name, ("", "") if name in self._parameter_names else None)

    def _class(self, spelled: Node, arguments: Node, scope: Block) -> tuple[str, str] | None:
        if not re.match(r"(?:\w+::)*class_\s*<", self._file.word(spelled)):
            return None
        given = arguments.named_children
        if len(given) < 2 or not (name := self._string(given[1])):
            return None
        module, outer = self._holder(given[0], scope) or ("", "")
        _, types = self._names.split(spelled, scope, [])
        first = types.named_children[0] if types and types.named_child_count else None
        value = self._function(first and first.child_by_field_name("type"), scope)
        exported = f"{outer}.{name}" if outer else name
        found = Export(module, exported, value, self._file.line_at(given[1].start_byte))
        if found not in self._draft.exports:
            self._draft.exports.append(found)
        return module, exported
