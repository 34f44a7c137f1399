"""What a file offers through Python's C API: modules, types, and their tables of methods.

The structures are read as text, since the macros that begin them leave no sound tree.
"""

import re
from typing import NamedTuple

from tree_sitter import Node

from sphinx_repodoc.languages.c.holders import Holders
from sphinx_repodoc.languages.c.parsed import CFile
from sphinx_repodoc.languages.c.scopes import Block
from sphinx_repodoc.model import NONE, NOTHING, Flag, Holder, Offers
from sphinx_repodoc.syntax.draft import Draft

_KIND = re.compile(r"\bPy(MethodDef|GetSetDef|ModuleDef(?:_Slot)?|TypeObject|Type_Spec|Type_Slot)$")
_TABLE = re.compile(rb"\bPy(?:MethodDef|GetSetDef|ModuleDef_Slot|Type_Slot)\s+(\w+)\s*\[")
_INIT = re.compile(rb"\bPyInit_(\w+)\s*\([^;{]*\{")
_STRING = re.compile(rb'"([\w.]+)"')
_VALUE = rb"\s*(?:\([\w\s*]*\)\s*|\w+_cast\s*<[^<>]*>\s*\(\s*)*&?\s*([A-Za-z_]\w*)\b(?!\s*[(.:\[-])"
_SLOT = re.compile(rb"(?:\.|\bPy_)(tp_\w+|mod_exec|m_methods|m_slots|slots)\s*[=,]" + _VALUE)
_LATER_SLOT = re.compile(rb"\b(\w+)\.(tp_\w+)\s*=" + _VALUE)
_HOLD_MORE = {"tp_methods", "tp_getset", "m_methods", "m_slots", "slots"}
_SPECIAL = {
    f"tp_{name}": f"__{name}__" for name in ("new", "init", "call", "iter", "repr", "str", "hash")
} | {"tp_iternext": "__next__"}
_MAKES_MODULE = {"PyModule_Create", "PyModule_Create2", "PyModuleDef_Init"}
_MAKES_TYPE = re.compile(r"PyType_From(?:Spec|SpecWithBases|ModuleAndSpec|Metaclass)")
_ADDS_MEMBER = re.compile(
    r"PyModule_Add(?:Object|ObjectRef|IntConstant|StringConstant)?|PyDict_SetItemString"
)


class _Creation(NamedTuple):
    """A call that makes a module of its definition."""

    definition: Holder
    byte: int
    variable: bytes  # that it is assigned to, if any


class CApi:
    def __init__(self, file: CFile, draft: Draft, holders: Holders) -> None:
        self._file = file
        self._draft = draft
        self._holders = holders
        self._export = holders.export
        self._tables = set(_TABLE.findall(file.code))
        self._definitions: dict[Holder, str] = {}  # each `PyModuleDef`, with the name that it gives
        self._creations: list[_Creation] = []
        self._types: dict[bytes, Holder] = {}
        self._own: set[str] = set()
        self._symbols_seen = 0

    # Structures.

    def see_variable(self, kind: str, name: str, value: Node, scope: Block) -> None:
        """See a variable of the type *kind*, just after it is defined."""
        match = _KIND.search(kind)
        if not match:
            return
        holder = self._holders.variable(name, scope)
        if match[1] in ("MethodDef", "GetSetDef"):
            offers = Offers.PROPERTY if match[1] == "GetSetDef" else Offers.MEMBER
            self._read_rows(holder, name, value, offers, scope)
            return
        if value.type != "initializer_list" and match[1] != "TypeObject":
            return
        string = _STRING.search(self._file.blanked.text.plain, value.start_byte, value.end_byte)
        called = bytes(string[1]).decode() if string else ""
        if match[1] == "ModuleDef":
            self._definitions[holder] = called
        elif match[1] in ("TypeObject", "Type_Spec") and self._file.word(value).startswith("{"):
            # Its bare name may first find a declaration further up.
            symbol = NONE if name in scope.names else len(self._draft.symbols) - 1
            defined = Holder(self._draft.symbol_value(symbol))
            self._export(Offers.CLASS, holder, called.rpartition(".")[2], defined)
            self._types[name.encode()] = holder
        text = self._file.code[value.start_byte : value.end_byte]
        for slot, filler in _SLOT.findall(text):
            self._fill(holder, slot.decode(), filler.decode(), scope)
        for word in dict.fromkeys(re.findall(rb"\w+", text)):
            if word in self._tables:
                self._fill(holder, "slots", word.decode(), scope)

    def _fill(self, holder: Holder, slot: str, name: str, scope: Block) -> None:
        if name in ("NULL", "nullptr"):
            return
        thing = self._holders.variable(name, scope)
        if slot in _HOLD_MORE:
            self._export(Offers.ALL_OF, holder, "", thing)
        elif slot == "mod_exec":
            self._export(Offers.ALL_OF, holder, "", thing._replace(label="0"))
        elif slot == "tp_base":
            self._export(Offers.BASE, holder, "", thing)
        elif slot in _SPECIAL:
            self._export(Offers.MEMBER, holder, _SPECIAL[slot], thing)

    def _read_rows(
        self, holder: Holder, variable: str, table: Node, offers: Offers, scope: Block
    ) -> None:
        rows = table.named_children
        # `std::array` has a second pair of braces.
        if len(rows) == 1 and all(row.type == "initializer_list" for row in rows[0].named_children):
            rows = rows[0].named_children
        parent = scope.symbol if variable in scope.names else len(self._draft.symbols) - 1
        for row in rows:
            if row.type != "initializer_list" or self._file.skeleton.branches.is_dead(
                row.start_byte
            ):
                continue
            items = self._items(row)
            string = self._holders.bare(items[0]) if len(items) > 1 else None
            if string is None or not (name := self._holders.string(string)):
                continue
            function, entry = self._holders.named(items[1], scope), NOTHING
            if not self._is_own(self._file.word(self._holders.bare(items[1]))):
                path = [variable, name]
                index = self._holders.add_symbol(
                    path, string, row, "function", scope, parent=parent
                )
                entry = self._holders.as_entry(index, string, function, scope)
            self._export(offers, holder, name, Holder(function), entry)

    def _is_own(self, function: str) -> bool:
        """Tell whether this file has the function, as far as it has been read."""
        symbols = self._draft.symbols
        for symbol in symbols[self._symbols_seen :]:
            if symbol.flags & Flag.INTERNAL or not symbol.flags & Flag.DECLARATION:
                self._own.add(symbol.name)
        self._symbols_seen = len(symbols)
        return function.rpartition("::")[2] in self._own

    def _items(self, row: Node) -> list[Node]:
        """Return a row's values, with the name and the function first."""
        items = row.named_children
        if items and all(item.type == "initializer_pair" for item in items):
            fields = {self._file.word(i.named_children[0]): i.named_children[-1] for i in items}
            order = (".ml_name", ".name", ".ml_meth", ".get")
            return [fields[field] for field in order if field in fields]
        return items

    # Calls.

    def see_call(self, node: Node, name: str, given: list[Node], scope: Block) -> None:
        """See a call of one of Python's own functions."""
        if name in _MAKES_MODULE:
            if definition := self._thing(given[0], scope):
                variable = self._keep(node, definition, scope)
                self._creations.append(_Creation(definition, node.start_byte, variable))
        elif _MAKES_TYPE.fullmatch(name):
            place = {"PyType_FromModuleAndSpec": 1, "PyType_FromMetaclass": 2}.get(name, 0)
            if place < len(given) and (spec := self._thing(given[place], scope)):
                self._keep(node, spec, scope)
                for base in filter(None, (self._thing(one, scope) for one in given[place + 1 :])):
                    self._export(Offers.BASE, spec, "", base)
        elif name.startswith(("PyModule_", "PyDict_Set")):
            module = self._holders.held_by(self._holders.bare(given[0]), scope)
            # Any parameter may be a dictionary, which is no module.
            if module and (name.startswith("PyModule_") or not module.label.isdigit()):
                self._add(node, name, module, given[1:], scope)

    def _add(self, node: Node, name: str, module: Holder, given: list[Node], scope: Block) -> None:
        thing = self._thing(given[-1], scope) if given else None
        if name == "PyModule_GetDict":
            self._keep(node, module, scope)
        elif thing is None:
            return
        elif name == "PyModule_AddFunctions":
            self._export(Offers.ALL_OF, module, "", thing)
        elif name == "PyModule_AddType":
            self._export(Offers.MEMBER, module, "", thing)
        elif name in ("PyModule_AddIntMacro", "PyModule_AddStringMacro"):
            self._export(Offers.MEMBER, module, self._file.word(given[0]), thing)
        elif _ADDS_MEMBER.fullmatch(name) and (member := self._holders.string(given[0])):
            self._export(Offers.MEMBER, module, member, thing)

    def _thing(self, node: Node, scope: Block) -> Holder | None:
        node = self._holders.bare(node)
        if node.type == "call_expression":
            callee, given = node.named_children[0], node.named_children[-1].named_children
            name = self._file.word(callee)
            is_same = name in ("Py_NewRef", "PyType_FromSpec", "PyModule_Create")
            return self._thing(self._holders.bare(given[0]), scope) if is_same and given else None
        if holder := self._holders.held_by(node, scope):
            return holder
        if node.type == "identifier":
            return self._holders.variable(self._file.word(node), scope)
        value = self._holders.named(node, scope)
        return Holder(value) if value != NONE else None

    def _keep(self, call: Node, holder: Holder, scope: Block) -> bytes:
        """Note the variable that takes a call's result, and return its name."""
        outer = call.parent
        while outer and (outer.type == "argument_list" or self._holders.bare(outer) == call):
            outer = outer.parent
        if outer is None or outer.type not in ("init_declarator", "assignment_expression"):
            return b""
        target = outer.named_children[0]
        if self._holders.bare(outer.named_children[-1]) != call:
            return b""
        while inner := target.child_by_field_name("declarator"):
            target = inner
        self._holders.assign(target, holder, scope)
        return self._file.word(target).encode()

    # The names of modules.

    def finish(self) -> None:
        """Python imports a module by its `PyInit_` function, whatever its definition says."""
        for variable, slot, filler in _LATER_SLOT.findall(self._file.code) if self._types else ():
            if holder := self._types.get(variable):
                self._fill(holder, slot.decode(), filler.decode(), Block("file"))
        unnamed = dict(self._definitions)
        inits = list(_INIT.finditer(self._file.code))
        for init in inits:
            name = bytes(init[1]).decode()
            for definition in self._made_by(init.end() - 1) or self._likely(name, len(inits)):
                self._export(Offers.MODULE, definition, name)
                unnamed.pop(definition, None)
        for definition, name in unnamed.items():
            self._export(Offers.SUBMODULE if inits else Offers.MODULE, definition, name)

    def _made_by(self, body: int) -> list[Holder]:
        """Return the definition of the module that a function returns."""
        end = self._file.blanked.closers.get(body, len(self._file.code))
        made = [one for one in self._creations if body < one.byte < end]
        if len({one.definition for one in made}) > 1:
            returned = re.findall(rb"\breturn[\s(]+(\w+)", self._file.code[body:end])
            made = [one for one in made if not one.variable or one.variable in returned]
        return [made[0].definition] if len({one.definition for one in made}) == 1 else []

    def _likely(self, name: str, inits: int) -> list[Holder]:
        """Return the definition for a `PyInit_` function that leaves the work to another."""
        if inits == 1 and len(self._definitions) == 1:
            return list(self._definitions)
        return [one for one, called in self._definitions.items() if called.split(".")[-1] == name]
