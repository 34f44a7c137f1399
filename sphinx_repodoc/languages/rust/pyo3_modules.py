"""The calls with which a function fills a PyO3 module: its own, or one that it is handed."""

import re

from tree_sitter import Node

from sphinx_repodoc.languages.rust.syntax import is_macro
from sphinx_repodoc.languages.rust.values import RustValues
from sphinx_repodoc.model import NONE, NOTHING, Export, Holder, Offers, Op, Space
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.nodes import parts
from sphinx_repodoc.syntax.parsed import ParsedFile
from sphinx_repodoc.syntax.scopes import Scope

_NEW_MODULE = re.compile(r"(?:\w+::)*PyModule::new(?:_bound)?")
_WRAPS = re.compile(r"(?:\w+::)*wrap_py(?:function|module)(?:_bound)?")
_GETS_TYPE = ("get_type", "get_type_bound")
_TRANSPARENT = ("try_expression", "reference_expression", "parenthesized_expression")
_KEEPS = {"unwrap", "expect", "clone", "as_ref", "as_borrowed", "bind", "into"}
_RESULT = "result"  # the label of the module that a function returns
_ADDS = {"add_function", "add_wrapped", "add_submodule"}


class ModuleCalls:
    def __init__(self, file: ParsedFile, draft: Draft, values: RustValues) -> None:
        self._file = file
        self._draft = draft
        self._values = values
        self._parameters: dict[int, Holder] = {}  # each function's first that is a module
        self._makers: set[int] = set()  # the functions that return one
        self._variables: dict[tuple[int, str], Holder] = {}  # by function and name, so far

    def see_function(self, index: int, node: Node) -> None:
        listed = parts(node.child_by_field_name("parameters"))
        for place, parameter in enumerate(one for one in listed if one.type == "parameter"):
            if "PyModule" in self._file.part_text(parameter, "type"):
                holder = Holder(self._draft.symbol_value(index), str(place))
                self._parameters.setdefault(index, holder)
                self._variables[index, self._file.part_text(parameter, "pattern")] = holder
        gives_one = "PyModule" in self._file.part_text(node, "return_type")
        if gives_one and self._file.text(node).count("PyModule::new") == 1:
            self._makers.add(index)

    def parameter(self, function: int) -> Holder:
        return self._parameters.get(function, NOTHING)

    def export(self) -> None:
        """Go through the file's calls, in the order of the text."""
        for call, callee, scope in self._values.calls:
            given = parts(call.child_by_field_name("arguments"))
            if callee.type == "field_expression":
                self._add(call, callee, given, scope)
            elif not is_macro(self._file, callee):
                self._hand_on(call, callee, given, scope)
            elif _WRAPS.fullmatch(self._file.text(callee)):
                self._keep(call, self._thing(call, scope), scope)

    def _export(self, offers: Offers, holder: Holder, name: str, thing: Holder = NOTHING) -> None:
        self._draft.exports.append(Export(offers, holder, name, thing))

    def _hand_on(self, call: Node, callee: Node, given: list[Node], scope: Scope) -> None:
        if _NEW_MODULE.fullmatch(self._file.text(callee)) and given:
            name = self._string(given[-1]).rpartition(".")[2]
            label = _RESULT if scope.symbol in self._makers else f"{name} {len(self._variables)}"
            module = Holder(self._draft.symbol_value(scope.symbol), label)
            self._export(Offers.SUBMODULE, module, name)
            self._keep(call, module, scope)
            return
        for place, argument in enumerate(given):
            if handed := self._variable(argument, scope):
                function = Holder(self._values.expression(callee, scope), str(place))
                if function.value != NONE:
                    self._export(Offers.ALL_OF, handed, "", function)

    def _add(self, call: Node, callee: Node, given: list[Node], scope: Scope) -> None:
        module = self._variable(callee.named_children[0], scope)
        method = self._file.part_text(callee, "field")
        if module is None:
            return
        if method == "add_class":
            self._export(Offers.MEMBER, module, "", self._type_argument(call, scope))
        elif method in _ADDS and given:
            self._export(Offers.MEMBER, module, "", self._thing(given[0], scope))
        elif method in ("add", "setattr") and len(given) == 2 and (name := self._string(given[0])):
            self._export(Offers.MEMBER, module, name, self._thing(given[1], scope))

    def _keep(self, call: Node, thing: Holder, scope: Scope) -> None:
        """Note the variable that takes a call's result."""
        outer = call.parent
        while outer and (outer.type == "field_expression" or self._bare(outer) == call):
            outer = outer.parent
        value = outer.child_by_field_name("value") if outer else None
        if outer and value and outer.type == "let_declaration" and self._bare(value) == call:
            self._variables[scope.symbol, self._file.part_text(outer, "pattern")] = thing

    def _variable(self, node: Node, scope: Scope) -> Holder | None:
        node = self._bare(node)
        is_name = node.type == "identifier"
        return self._variables.get((scope.symbol, self._file.text(node))) if is_name else None

    def _bare(self, node: Node) -> Node:
        """Look through `&`, `?` and methods such as `unwrap`."""
        while True:
            callee = node.child_by_field_name("function")
            if node.type in _TRANSPARENT and node.named_child_count:
                node = node.named_children[-1]
            elif callee and self._file.part_text(callee, "field") in _KEEPS:
                node = callee.named_children[0]
            else:
                return node

    def _thing(self, node: Node, scope: Scope) -> Holder:
        node = self._bare(node)
        callee = node.child_by_field_name("function")
        if callee is None:
            is_path = node.type in ("identifier", "scoped_identifier")
            named = Holder(self._values.expression(node, scope)) if is_path else NOTHING
            return self._variable(node, scope) or named
        given = parts(node.child_by_field_name("arguments"))
        if given and _WRAPS.fullmatch(self._file.text(callee)):
            return Holder(self._in_any_space(self._values.expression(given[0], scope)))
        if callee.type == "generic_function":
            method = self._file.part_text(callee.named_children[0], "field")
            return self._type_argument(node, scope) if method in _GETS_TYPE else NOTHING
        function = self._values.expression(callee, scope)
        return Holder(function, _RESULT) if function != NONE else NOTHING

    def _type_argument(self, call: Node, scope: Scope) -> Holder:
        types = parts(call.named_children[0].child_by_field_name("type_arguments"))
        return Holder(self._values.expression(types[0], scope)) if types else NOTHING

    def _in_any_space(self, value: int) -> int:
        """A macro's argument may name a `mod`, which is no value."""
        if value == NONE or self._draft.expressions[value][0] not in (Op.NAME, Op.MEMBER):
            return value
        op, name, base, number, _ = self._draft.expressions[value]
        return self._draft.intern(op, name, base, number, Space.ANY)

    def _string(self, node: Node) -> str:
        return self._file.text(node)[1:-1] if node.type == "string_literal" else ""
