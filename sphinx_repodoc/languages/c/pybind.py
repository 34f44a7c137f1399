"""What a file offers through pybind11 and nanobind, whose calls are nearly the same."""

import re

from tree_sitter import Node

from sphinx_repodoc.languages.c.holders import Holders
from sphinx_repodoc.languages.c.names import NAMES, Names
from sphinx_repodoc.languages.c.parsed import CFile
from sphinx_repodoc.languages.c.scopes import Block
from sphinx_repodoc.model import NONE, Holder, Offers
from sphinx_repodoc.syntax.draft import Draft

_PROPERTY = re.compile(
    r"def_(?:property|readonly|readwrite|prop_r[ow]|r[ow])(?:_readonly|_static)*"
)
_CLASS = re.compile(
    r"(?:\w*::)*(class_|classh|enum_|native_enum|bind_vector|bind_map"
    r"|exception|register_exception|register_local_exception)\s*<"
)
_ASSIGNED = re.compile(rb"\s*=(?!=)")
# It may go straight into a smart pointer.
_IMPORT = re.compile(
    rb'(?:[\w:<>]+\(\s*)?(?:PyImport_ImportModule|(?:\w+::)*module_?::import_?)\(\s*"([\w.]+)"[\s)]+'
)
_CHAINED = ("def", "cast", "value", "export_values")
_MODULE_TYPE = re.compile(r"(?:\w+::)+(?:handle|module_?|reinterpret_borrow\s*<.*>)")


class Pybind:
    def __init__(self, file: CFile, draft: Draft, names: Names, holders: Holders) -> None:
        self._file = file
        self._draft = draft
        self._names = names
        self._holders = holders
        self._export = holders.export
        self._results: dict[tuple[int, int], Holder | None] = {}  # of calls, by their bytes
        self._outer: dict[Holder, Holder] = {}  # what each class or submodule was added to
        self.lambdas: dict[int, int] = {}  # the symbol of each that is bound, by its first byte

    def see_variable(self, spelled: Node, name: str, value: Node, scope: Block) -> None:
        given = value.named_children if value.type.endswith("_list") else [value]
        holder = self._class(spelled, given, scope)
        if holder is None and len(given) == 1:
            holder = self.holder(given[0], scope)
        if holder:
            self._holders.declare(name, holder, scope)

    def see_call(
        self, node: Node, callee: Node, name: str, given: list[Node], scope: Block
    ) -> None:
        if callee.type != "field_expression":
            if _CLASS.match(self._file.word(callee)):
                self.holder(node, scope)
            return
        if name == "attr":
            self._assign(node, callee.named_children[0], given, scope)
        holder = self.holder(node, scope) if name.startswith(_CHAINED) else None
        if holder is None or name == "def_submodule":
            return
        member = self._holders.string(given[0]) if len(given) > 1 else ""
        if name == "export_values" and holder in self._outer:
            self._export(Offers.ALL_OF, self._outer[holder], "", holder)
        elif member and name == "value":
            value = self._holders.named(given[1], scope)
            self._export(Offers.MEMBER, holder, member, Holder(value))
        elif member and name in ("def", "def_static"):
            self._define(Offers.MEMBER, holder, given[0], given[1], scope)
        elif member and _PROPERTY.fullmatch(name):
            function = given[2] if given[1].type == "null" and len(given) > 2 else given[1]
            self._define(Offers.PROPERTY, holder, given[0], function, scope)

    def _define(
        self, offers: Offers, holder: Holder, name: Node, function: Node, scope: Block
    ) -> None:
        member, inner = self._holders.string(name), self._holders.bare(function)
        value = self._holders.named(function, scope)
        # Only what is overloaded needs a cast.
        if value != NONE and function.type not in ("call_expression", "cast_expression"):
            self._export(offers, holder, member, Holder(value))
            return
        signature = member
        if inner.type == "lambda_expression":
            head = inner.child_by_field_name("declarator")
            signature += self._file.one_line(*head.byte_range) if head else "()"
        path = _path(holder, member)
        index = self._holders.add_symbol(
            path, name, function, "function", scope, signature=signature
        )
        if value == NONE:
            self.lambdas[inner.start_byte] = index
            self._export(offers, holder, member, Holder(self._draft.symbol_value(index)))
        else:
            entry = self._holders.as_entry(index, name, value, scope)
            self._export(offers, holder, member, Holder(value), entry)

    def _assign(self, call: Node, owner: Node, given: list[Node], scope: Block) -> None:
        """See `m.attr("name") = value`."""
        member = self._holders.string(given[0]) if given else ""
        if not (member and _ASSIGNED.match(self._file.code, call.end_byte)):
            return
        holder, whole = self.holder(owner, scope), call.parent
        if holder is None or whole is None or whole.type != "assignment_expression":
            return
        thing = self.holder(whole.named_children[-1], scope)
        if thing is None:
            index = self._holders.add_symbol(
                _path(holder, member), given[0], whole, "variable", scope
            )
            thing = Holder(self._draft.symbol_value(index))
        self._export(Offers.PROPERTY, holder, member, thing)

    def holder(self, node: Node, scope: Block) -> Holder | None:
        """Return the module or the class that an expression gives."""
        chain: list[Node] = []
        while node.type == "call_expression" and node.byte_range not in self._results:
            callee, given = node.named_children[0], node.named_children[-1].named_children
            if callee.type == "field_expression":
                inner = callee.named_children[0]
            elif len(given) == 1 and _MODULE_TYPE.fullmatch(self._file.word(callee)):
                inner = given[0]
            else:
                made = self._class(callee, given, scope) or self._imported(node)
                self._results[node.byte_range] = made
                break
            chain.append(node)
            node = inner
        if node.type == "call_expression":
            holder = self._results[node.byte_range]
        else:
            holder = self._holders.held_by(self._holders.bare(node), scope)
        for call in reversed(chain):
            holder = self._results[call.byte_range] = holder and self._result(call, holder)
        return holder

    def _imported(self, call: Node) -> Holder | None:
        match = _IMPORT.fullmatch(self._file.data, *call.byte_range)
        if not match:
            return None
        name = match[1].decode()
        holder = Holder(label=f"import {name.replace('.', ' ')}")
        self._export(Offers.IMPORTED, holder, name)
        return holder

    def _result(self, call: Node, holder: Holder) -> Holder | None:
        callee, given = call.named_children[0], call.named_children[-1].named_children
        if callee.type != "field_expression":
            return holder
        method = self._file.word(callee.named_children[-1])
        if method != "def_submodule":
            return holder if method.startswith((*_CHAINED, "ptr")) else None
        name = self._holders.string(given[0]) if given else ""
        return self._add_holder(Offers.SUBMODULE, holder, name) if name else None

    def _add_holder(self, offers: Offers, outer: Holder, name: str, value: int = NONE) -> Holder:
        holder = outer._replace(label=f"{outer.label}.{name}")
        self._outer[holder] = outer
        self._export(offers, holder, name, Holder(value))
        self._export(Offers.MEMBER, outer, name, holder)
        return holder

    def _class(self, spelled: Node, given: list[Node], scope: Block) -> Holder | None:
        if len(given) < 2 or spelled.type not in NAMES:
            return None
        match, name = _CLASS.match(self._file.word(spelled)), self._holders.string(given[1])
        if not (match and name):
            return None
        # Its methods count even where its module is unknown, as a function may return it.
        outer = self.holder(given[0], scope) or Holder(label="?")
        _, listed = self._names.split(spelled, scope, [])
        types = [self._type(one, scope) for one in (listed.named_children if listed else ())]
        holder = self._add_holder(Offers.CLASS, outer, name, types[0] if types else NONE)
        # The other types may be a smart pointer or a helper, but only a base is a bound class.
        for value in types[1:]:
            self._export(Offers.BASE, holder, "", Holder(value))
        for base in filter(None, (self._holders.held_by(one, scope) for one in given[2:])):
            self._export(Offers.BASE, holder, "", base)
        return holder

    def _type(self, argument: Node, scope: Block) -> int:
        return self._holders.named(argument.child_by_field_name("type") or argument, scope)


def _path(holder: Holder, member: str) -> list[str]:
    """Labels have the names that lead from a module, or from a parameter, to the holder."""
    return [*holder.label.split(".")[1:], member]
