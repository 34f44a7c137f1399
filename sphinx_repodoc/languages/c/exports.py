"""What a file offers to Python, through `PyMethodDef` tables and pybind11.

An export with a STAR for its name says that a table or a function holds more of a module's exports.
"""

import re

from tree_sitter import Node

from sphinx_repodoc.languages.c.base import Block
from sphinx_repodoc.languages.c.expressions import NAMES
from sphinx_repodoc.languages.c.functions import Functions
from sphinx_repodoc.model import NONE, Export, Flag, Op, Unnamed
from sphinx_repodoc.syntax.source import Source

_BINDERS = frozenset(
    {"def", "def_static", "def_property", "def_property_readonly", "def_readonly", "def_readwrite"}
)
_STRING = re.compile(rb'"([\w.]+)"')
_PICKS_OVERLOAD = re.compile(r"(?:\w+::)*(?:overload_cast|\w+_cast)\b|wrap\w*$|_Py\w+_CAST$")


class Exports(Functions):
    """Modules and classes are tracked by the name of the variable that holds them."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.binds_python = b"PyM" in self.code or b".def" in self.code or b"_MODULE" in self.data
        self._tables: dict[str, range] = {}  # the places of each table's exports
        self._holders: dict[str, tuple[str, str]] = {}  # module and class; "" where unknown
        self._module = ""  # the one that a `PyModuleDef` last named

    def open_module(self, module: str, variable: str) -> None:
        self._holders[variable] = (module, "")

    def enter_function(self) -> None:
        self._holders.clear()

    def declared(
        self, node: Node, name: str, value: Node | None, symbol: int, scope: Block
    ) -> None:
        spelled = node.child_by_field_name("type")
        if not (self.binds_python and spelled and value):
            return
        kind = self.word(spelled)
        if "PyMethodDef" in kind:
            self._read_table(name, value, scope)
        elif kind.endswith("PyModuleDef"):
            self._read_module(value, scope)
        elif holder := self._class(spelled, value, scope) or self._holder(value, scope):
            self._holders[name] = holder

    def _string(self, node: Node) -> str:
        match = _STRING.search(self.data, node.start_byte, node.end_byte)
        return match[1].decode() if match else ""

    @staticmethod
    def _items(node: Node) -> list[Node]:
        return [item.child_by_field_name("value") or item for item in node.named_children]

    def _function(self, node: Node | None, scope: Block) -> int:
        """Look through casts and `&` to the function that is named."""
        while node is not None and node.type not in NAMES:
            if node.type == "call_expression":
                callee, arguments = node.named_children[0], node.named_children[-1]
                name = self.word(callee)
                is_cast = name[:1] == "(" or "cast" in name.lower() or _PICKS_OVERLOAD.match(name)
                node = arguments.named_children[0] if is_cast and arguments.named_children else None
            elif node.type in ("cast_expression", "pointer_expression", "parenthesized_expression"):
                node = node.named_children[-1]
            else:
                node = None
        return self.name(node, scope, []) if node else NONE

    # The C API.

    def _read_table(self, name: str, table: Node, scope: Block) -> None:
        first, rows = len(self.exports), table.named_children
        if len(rows) == 1 and all(row.type == "initializer_list" for row in rows[0].named_children):
            rows = rows[0].named_children
        for row in rows:
            items = self._items(row) if row.type == "initializer_list" else []
            if len(items) > 1 and items[0].type == "string_literal":
                value, line = self._function(items[1], scope), self.line_at(row.start_byte)
                self.exports.append(Export("", self._string(items[0]), value, line))
        self._tables[name] = range(first, len(self.exports))

    def _read_module(self, definition: Node, scope: Block) -> None:
        items = self._items(definition)
        named = next((self._string(item) for item in items if item.type == "string_literal"), "")
        inits = set(re.findall(rb"\bPyInit_(\w+)", self.code))
        self._module = named or (inits.pop().decode() if len(inits) == 1 else "")
        for item in items:
            self._add_table(item, self._module, scope)

    def _add_table(self, node: Node, module: str, scope: Block) -> None:
        if not module or node.type not in NAMES:
            return
        for place in self._tables.get(self.word(node), ()):
            self.exports[place] = self.exports[place]._replace(module=module)
        if self.word(node) not in self._tables and not self.word(node).isupper():
            line = self.line_at(node.start_byte)
            self.exports.append(Export(module, Unnamed.STAR, self.name(node, scope, []), line))

    # pybind11 and its kin.

    def bind(self, node: Node, callee: Node, name: str, scope: Block) -> None:
        """See a call in a file that binds Python."""
        arguments = node.named_children[-1].named_children
        line = self.line_at(node.named_children[-1].start_byte)
        if name == "PyModule_AddFunctions" and len(arguments) == 2:
            self._add_table(arguments[1], self._module, scope)
        elif name in _BINDERS and callee.type == "field_expression" and len(arguments) > 1:
            module, owner = self._holder(callee.named_children[0], scope) or ("", None)
            bound = self._string(arguments[0]) if arguments[0].type == "string_literal" else ""
            if bound and owner is not None:
                exported = f"{owner}.{bound}" if owner else bound
                value = self._bound_function(exported, arguments[0], arguments[1], scope)
                self.exports.append(Export(module, exported, value, line))
        elif callee.type in NAMES and len(arguments) == 1:
            module, owner = self._holders.get(self.word(arguments[0]), ("", None))
            if module and owner == "":
                self.exports.append(
                    Export(module, Unnamed.STAR, self.name(callee, scope, []), line)
                )

    def _bound_function(self, exported: str, name: Node, function: Node, scope: Block) -> int:
        body = function.child_by_field_name("body")
        if function.type != "lambda_expression" or body is None:
            return self._function(function, scope)
        # A lambda has no name but the one that Python is given.
        index = self.add_symbol(
            (name.start_byte, name.start_byte),
            (name.start_byte, function.end_byte),
            "function",
            scope,
            path=[exported],
            signature=self.one_line(name.start_byte, body.start_byte),
            flags=Flag.INTERNAL,
        )
        self.hide(index)
        return self.intern(Op.SYMBOL, number=index)

    def _holder(self, node: Node, scope: Block) -> tuple[str, str] | None:
        """Return the module and the class that a chain of `def` calls adds to."""
        while node.type == "call_expression":
            callee, arguments = node.named_children[0], node.named_children[-1]
            if callee.type != "field_expression":
                return self._class(callee, arguments, scope)
            method = self.word(callee.named_children[-1])
            if method == "def_submodule":
                return self._string(arguments), ""
            if not method.startswith(("def", "cast")):
                return None
            node = callee.named_children[0]
        name = self.word(node)
        if node.type != "identifier" or name not in scope.names:
            return None
        # A parameter's module is known only where its function is called.
        return self._holders.get(name, ("", "") if name in self.parameter_names else None)

    def _class(self, spelled: Node, arguments: Node, scope: Block) -> tuple[str, str] | None:
        if not re.match(r"(?:\w+::)*class_\s*<", self.word(spelled)):
            return None
        given = arguments.named_children
        if len(given) < 2 or not (name := self._string(given[1])):
            return None
        module, outer = self._holder(given[0], scope) or ("", "")
        _, types = self.parts(spelled, scope, [])
        first = types.named_children[0] if types and types.named_child_count else None
        value = self._function(first and first.child_by_field_name("type"), scope)
        exported = f"{outer}.{name}" if outer else name
        found = Export(module, exported, value, self.line_at(given[1].start_byte))
        if found not in self.exports:
            self.exports.append(found)
        return module, exported
