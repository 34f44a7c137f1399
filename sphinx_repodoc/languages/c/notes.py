"""Fire the family's rules. All of them look at code whose comments and strings are blank."""

import re

from tree_sitter import Node

from sphinx_repodoc.languages.c.base import Block
from sphinx_repodoc.languages.c.exports import Exports
from sphinx_repodoc.languages.c.rules import RULES
from sphinx_repodoc.model import CALLABLE_KINDS, NONE, Flag, Note, Symbol
from sphinx_repodoc.syntax.rules import Rule
from sphinx_repodoc.syntax.source import Source

_BY_CALL: dict[str, list[Rule]] = {
    name.removeprefix("*."): [rule for rule in RULES if name in rule.calls]
    for each in RULES
    for name in each.calls
}
_SIMD = re.compile(r"_mm(?:256|512)?_\w+|v[a-z0-9]+q?_(?:n_|lane_)?[fsu](?:8|16|32|64)")
_LOCKS = re.compile(rb"(?:const\s+)?(?:std|boost)::(?:lock_guard|unique_lock|scoped_lock)\b")
_GUARD_NAME = re.compile(r"(?i)guard|scope|raii|lock(?:er)?$")
_REGISTERS = re.compile(rb"(?:\w+_)?REGISTER(?:_\w+)?")
# Tests, benchmarks and a processor's registers.
_NOT_A_TABLE = re.compile(rb"TEST|BENCHMARK|(?:DECLARE|DEFINE|READ|WRITE|GET|SET)_REGISTER")
# The first of these says what there is to know of the file.
_ONCE = frozenset({"lock", "atomic", "kernel-launch", "simd", "static-registration"})
_SECURITY = frozenset(rule.name for rule in RULES if rule.topic == "security")
_OPENMP = re.compile(rb"\s*omp\s+parallel\b")
_INSTANCE_NAME = re.compile(r"(?i)instance|singleton|^get$|^global$")
_SHARED = re.compile(
    rb"\bstatic\s[^;]*?\b(\w+)\s*[;={(](?s:.{0,400}?)\breturn\s*[*&]?\1\s*;\s*\}\Z"
)


class Notes(Exports):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._recurring: set[str] = set()  # the bases that already have a note
        self._flagged: list[tuple[str, str, Node]] = []
        self.later(self._note_calls)
        self.later(self._note_symbols)
        self.later(self._note_macros)

    def called(self, node: Node, callee: Node, name: str, scope: Block) -> None:
        if self.binds_python:
            self.bind(node, callee, name, scope)
        if name in _BY_CALL and name not in scope.names:
            is_method = callee.type == "field_expression"
            spelled = self.word(callee).removeprefix("::").removeprefix("std::")
            for rule in _BY_CALL[name]:
                is_meant = (f"*.{name}" if is_method else spelled) in rule.calls
                if is_meant and (rule.when is None or rule.when(self, node)):
                    self._flagged.append((rule.name, "" if is_method else name, node))
        elif node.named_child_count > 2 and node.named_children[1].type == "kernel_call_syntax":
            self.note("kernel-launch", node.start_byte)
        elif "_" in name and _SIMD.fullmatch(name):
            self.note("simd", node.start_byte)

    def declared(
        self, node: Node, name: str, value: Node | None, symbol: int, scope: Block
    ) -> None:
        super().declared(node, name, value, symbol, scope)
        if symbol == NONE and _LOCKS.match(self.code, node.start_byte):
            self.note("lock", node.start_byte)

    def _note_calls(self) -> None:
        own = {symbol.name for symbol in self.symbols} if self._flagged else set()
        for rule, name, node in self._flagged:
            if name not in own:
                self.note(rule, *node.byte_range)

    def _note_macros(self) -> None:
        for directive in self.skeleton.text.directives:
            if directive.name == b"pragma" and _OPENMP.match(directive.code):
                self.note("openmp", directive.start)
        for use in self.skeleton.uses:
            if (
                use.arguments
                and _REGISTERS.fullmatch(use.name)
                and not _NOT_A_TABLE.search(use.name)
            ):
                self.note("static-registration", use.start)

    def _notes(self) -> tuple[Note, ...]:
        """Leave out repeats, and how a test case is written unless that bears on security."""
        cases = (symbol for symbol in self.symbols if symbol.flags & Flag.TEST)
        in_case = {line for case in cases for line in range(case.first_line, case.end_line + 1)}
        if any(found.text == "benchmark/benchmark.h" for found in self.imports):
            # Timing the GPU means waiting for it.
            self._noted = {
                key: mark for key, mark in self._noted.items() if key[1] != "device-sync"
            }
        kept: dict[tuple[str, int], Note] = {}
        for note in super()._notes():
            if note.rule in _SECURITY or note.line not in in_case:
                kept.setdefault((note.rule, 0 if note.rule in _ONCE else note.line), note)
        return tuple(kept.values())

    def _note_symbols(self) -> None:
        members: dict[int, list[int]] = {}
        for index, symbol in enumerate(self.symbols):
            members.setdefault(symbol.parent, []).append(index)
        for index, symbol in enumerate(self.symbols):
            if symbol.flags & Flag.DECLARATION:
                continue
            if symbol.kind in ("class", "struct"):
                rules = self._class_rules(symbol, members.get(index, []))
            else:
                rules = self._function_rules(symbol, index) if symbol.kind in CALLABLE_KINDS else []
            for rule in rules:
                self.note(rule, self._line_starts[symbol.line - 1])

    def _function_rules(self, symbol: Symbol, index: int) -> list[str]:
        start, end = self.extents[index]
        if "__global__" in symbol.signature:
            return ["cuda-kernel"]
        takes_nothing = symbol.arity == (0, 0) and re.search(r"[*&]", symbol.signature)
        is_accessor = takes_nothing and end - start < 1000 and _INSTANCE_NAME.search(symbol.name)
        body = self.code.find(b"{", start, end)
        return ["singleton"] if is_accessor and _SHARED.search(self.code[body:end]) else []

    def _class_rules(self, symbol: Symbol, places: list[int]) -> list[str]:
        members = [self.symbols[place] for place in places]
        methods = [member.signature for member in members if member.kind == "method"]
        fields = " ".join(member.signature for member in members if member.kind == "field")
        itself = re.compile(rf"[\w:]+<\s*{re.escape(symbol.name)}\s*[<>,]")
        recurring = {
            base.text.partition("<")[0] for base in symbol.bases if itself.match(base.text)
        }
        is_new_base = not recurring <= self._recurring
        self._recurring |= recurring
        applies = {
            "abstract-interface": any(re.search(r"[)\w&] ?= ?0$", text) for text in methods),
            "crtp": is_new_base,
            "raii-guard": bool(_GUARD_NAME.search(symbol.name)) and any(map(self._cleans, places)),
            "pimpl": any(
                member.flags & Flag.DECLARATION
                and re.fullmatch(r"(?i)\w*(?:impl|private)", member.name)
                and re.search(rf"\b{member.name} ?[>*]", fields)
                for member in members
                if member.kind in ("class", "struct")
            ),
        }
        return [rule for rule, does in applies.items() if does]

    def _cleans(self, index: int) -> bool:
        """Tell whether a member is a destructor that does something."""
        does_nothing = re.search(
            rb"(?:default|delete|0)\s*;\Z|\{\s*\}\Z", self.code[slice(*self.extents[index])]
        )
        return self.symbols[index].name.startswith("~") and not does_nothing
