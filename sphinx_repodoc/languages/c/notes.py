"""Fire the family's rules. All of them look at code whose comments and strings are blank."""

import re

from tree_sitter import Node

from sphinx_repodoc.languages.c.parsed import CFile
from sphinx_repodoc.languages.c.rules import RULES
from sphinx_repodoc.languages.c.scopes import Block
from sphinx_repodoc.languages.c.symbols import Symbols
from sphinx_repodoc.model import CALLABLE_KINDS, Flag, Note, Symbol
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.markers import acknowledges
from sphinx_repodoc.syntax.rules import Rule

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
_BY_NAME = {rule.name: rule for rule in RULES}
_SECURITY = frozenset(rule.name for rule in RULES if rule.topic == "security")
_OPENMP = re.compile(rb"\s*omp\s+parallel\b")
_INSTANCE_NAME = re.compile(r"(?i)instance|singleton|^get$|^global$")
_SHARED = re.compile(
    rb"\bstatic\s[^;]*?\b(\w+)\s*[;={(](?s:.{0,400}?)\breturn\s*[*&]?\1\s*;\s*\}\Z"
)


class Notes:
    def __init__(self, file: CFile, draft: Draft, symbols: Symbols) -> None:
        self._file = file
        self._draft = draft
        self._symbols = symbols
        self._noted: dict[tuple[int, str], bool] = {}  # whether each is acknowledged
        self._recurring: set[str] = set()  # the bases that already have a note
        self._flagged: list[tuple[str, str, Node]] = []

    def see_call(self, node: Node, callee: Node, name: str, scope: Block) -> None:
        """See a call whose function's last name is *name*."""
        if name in _BY_CALL and name not in scope.names:
            is_method = callee.type == "field_expression"
            spelled = self._file.word(callee).removeprefix("::").removeprefix("std::")
            for rule in _BY_CALL[name]:
                is_meant = (f"*.{name}" if is_method else spelled) in rule.calls
                if is_meant and (rule.when is None or rule.when(self._file, node)):
                    self._flagged.append((rule.name, "" if is_method else name, node))
        elif node.named_child_count > 2 and node.named_children[1].type == "kernel_call_syntax":
            self._note("kernel-launch", node.start_byte)
        elif "_" in name and _SIMD.fullmatch(name):
            self._note("simd", node.start_byte)

    def see_local(self, node: Node) -> None:
        if _LOCKS.match(self._file.code, node.start_byte):
            self._note("lock", node.start_byte)

    def see_symbols(self) -> None:
        """Fire the rules that need all of the file's definitions."""
        self._note_calls()
        self._note_symbols()
        self._note_macros()

    def kept(self) -> tuple[Note, ...]:
        """Leave out repeats, and how a test case is written unless that bears on security."""
        cases = (symbol for symbol in self._draft.symbols if symbol.flags & Flag.TEST)
        in_case = {line for case in cases for line in range(case.first_line, case.end_line + 1)}
        if any(found.text == "benchmark/benchmark.h" for found in self._draft.imports):
            # Timing the GPU means waiting for it.
            self._noted = {
                key: mark for key, mark in self._noted.items() if key[1] != "device-sync"
            }
        kept: dict[tuple[str, int], Note] = {}
        for (line, rule), is_acknowledged in sorted(self._noted.items()):
            if rule in _SECURITY or line not in in_case:
                kept.setdefault(
                    (rule, 0 if rule in _ONCE else line), Note(rule, line, is_acknowledged)
                )
        return tuple(kept.values())

    def _note(self, rule: str, start: int, end: int = 0) -> None:
        first = self._file.line_at(start)
        last = self._file.line_at(max(start, end))
        markers = self._file.comments.for_checkers(first, last)
        self._noted[first, rule] = bool(markers) and acknowledges(markers, _BY_NAME[rule])

    def _note_calls(self) -> None:
        own = {symbol.name for symbol in self._draft.symbols} if self._flagged else set()
        for rule, name, node in self._flagged:
            if name not in own:
                self._note(rule, *node.byte_range)

    def _note_macros(self) -> None:
        for directive in self._file.blanked.text.directives:
            if directive.name == b"pragma" and _OPENMP.match(directive.code):
                self._note("openmp", directive.start)
        for use in self._file.blanked.uses:
            if (
                use.arguments
                and _REGISTERS.fullmatch(use.name)
                and not _NOT_A_TABLE.search(use.name)
            ):
                self._note("static-registration", use.start)

    def _note_symbols(self) -> None:
        members: dict[int, list[int]] = {}
        for index, symbol in enumerate(self._draft.symbols):
            members.setdefault(symbol.parent, []).append(index)
        for index, symbol in enumerate(self._draft.symbols):
            if symbol.flags & Flag.DECLARATION:
                continue
            if symbol.kind in ("class", "struct"):
                rules = self._class_rules(symbol, members.get(index, []))
            else:
                rules = self._function_rules(symbol, index) if symbol.kind in CALLABLE_KINDS else []
            for rule in rules:
                self._note(rule, self._file.line_start(symbol.line))

    def _function_rules(self, symbol: Symbol, index: int) -> list[str]:
        start, end = self._symbols.extent(index)
        if "__global__" in symbol.signature:
            return ["cuda-kernel"]
        takes_nothing = symbol.arity == (0, 0) and re.search(r"[*&]", symbol.signature)
        is_accessor = takes_nothing and end - start < 1000 and _INSTANCE_NAME.search(symbol.name)
        body = self._file.code.find(b"{", start, end)
        return ["singleton"] if is_accessor and _SHARED.search(self._file.code[body:end]) else []

    def _class_rules(self, symbol: Symbol, places: list[int]) -> list[str]:
        members = [self._draft.symbols[place] for place in places]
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
            rb"(?:default|delete|0)\s*;\Z|\{\s*\}\Z",
            self._file.code[slice(*self._symbols.extent(index))],
        )
        return self._draft.symbols[index].name.startswith("~") and not does_nothing
