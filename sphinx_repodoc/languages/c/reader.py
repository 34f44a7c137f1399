"""Read one file of the C family: its directives, its test cases, and what the parser never saw."""

import re
from bisect import bisect_right

from tree_sitter import Node

from sphinx_repodoc.colours import INDEX
from sphinx_repodoc.languages.c import words
from sphinx_repodoc.languages.c.base import Block, Name
from sphinx_repodoc.languages.c.facts import Include, Macro
from sphinx_repodoc.languages.c.functions import MANY
from sphinx_repodoc.languages.c.heads import Use as MacroUse
from sphinx_repodoc.languages.c.notes import Notes
from sphinx_repodoc.languages.c.text import Directive
from sphinx_repodoc.model import NONE, Flag, Import, Op, Space, Use
from sphinx_repodoc.syntax.comments import Purpose
from sphinx_repodoc.syntax.prose import shorten
from sphinx_repodoc.syntax.scopes import Scope
from sphinx_repodoc.syntax.source import Source

_INCLUDE = re.compile(rb'\s*(?:/\*.*?\*/\s*)?(?:"([^"\n]+)"|<([^>\n]+)>)')
_DEFINE = re.compile(rb"[\s\\]*([A-Za-z_$][\w$]*)(?:\(([^)]*)\))?")
_GUARD = re.compile(rb"\s*(?:!\s*defined[\s(]*)?(\w+)[\s)]*")
_PLATFORM = re.compile(
    rb"\b(?:_*WIN(?:32|64)|_MSC_VER|_AIX|HAVE_|__(?:APPLE|MINGW|CYGWIN|ANDROID|linux|sun|\w+BSD))"
)
_IDENTIFIER = re.compile(rb"(?<![\w$'])[A-Za-z_]\w*")
# A name with its qualifiers, unless it is a member or is pasted into another.
_PATH = re.compile(
    rb"(?:(\.|->|#|>\s*::)[\s\\]*)?(?<![\w$'])((?:::)?[A-Za-z_]\w*(?:::\w+)*)(\s*(?:##|\())?"
)
_TEST_MACRO = re.compile(rb"(?:\w+_)?(?:TEST|TESTCASE|SCENARIO)(?:_[A-Z]+)*")
_TEST_NAMES = re.compile(rb'\(\s*(?:(\w+)\s*,\s*)?(?:(\w+)\s*\)|"((?:[^"\\\n]|\\.)+)")')
_GOOGLE_TESTS = words.words("TEST TEST_F TEST_P TYPED_TEST TYPED_TEST_P GTEST_TEST GTEST_TEST_F")
_HARMLESS_PLACES = frozenset(
    {"parameter_list", "argument_list", "initializer_list", "template_argument_list"}
    | {"template_parameter_list", "field_initializer_list", "lambda_expression", "decltype"}
    | {"static_assert_declaration", "friend_declaration", "template_instantiation", "noexcept"}
    | {"type_descriptor", "init_declarator", "using_declaration", "base_class_clause"}
)
_MAX_MACRO_SHOWN = 120


class CReader(Notes):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._by_start: list[int] = []
        self._starts: list[int] = []
        self.later(self._read_what_was_blanked)

    def purpose(self) -> Purpose:
        return self.comments.purpose({s.first_line for s in self.symbols if s.kind != "namespace"})

    def problem(self) -> str:
        return super().problem() if self.first_loss() else ""

    def first_loss(self) -> Node | None:
        """Return an error that may have cost a symbol. One inside a declaration's parts has not."""
        pending = [self.root] if self.root.has_error else []
        while pending:
            node = pending.pop()
            if node.is_error and re.search(rb"\w\s*[({;]", self.code[slice(*node.byte_range)]):
                return node
            if node.type not in _HARMLESS_PLACES:
                pending += (child for child in reversed(node.children) if child.has_error)
        return None

    def made_by_macro(self, use: MacroUse, node: Node, scope: Block) -> Block:
        names = _TEST_NAMES.match(self.data, use.arguments)
        if names and names[1] and names[2] and use.name in (b"PYBIND11_MODULE", b"NB_MODULE"):
            inner = Block("function", scope)
            inner.names[names[2].decode()] = Name()
            self.open_module(names[1].decode(), names[2].decode())
            return inner
        if not (names and _TEST_MACRO.fullmatch(use.name)):
            return Block("function", scope)
        suite, case = names[1], names[2] or names[3]
        name = (suite + b"." + case if suite and names[2] else case).decode(errors="replace")
        span = names.span(2) if names[2] else (use.start, use.start)
        index = self.add_symbol(
            span,
            (use.start, node.end_byte),
            "function",
            scope,
            path=[name],
            signature=self.one_line(use.start, use.end),
            flags=Flag.TEST | Flag.INTERNAL,
        )
        # Runners know a case by this name, whatever namespace it is in.
        self.amend(index, qualname=name)
        self.hide(index)
        if suite and use.name != b"TEST":
            fixture = self.intern(Op.NAME, suite.decode(), NONE, scope.symbol, Space.TYPE)
            self.attach(index, fixture)
            self.mention_span(names.span(1), fixture, scope, Use.READ)
        if use.name in _GOOGLE_TESTS and suite:
            self.runner = "gtest"
        return Block("function", scope, index)

    # What the parser never saw.

    def _read_what_was_blanked(self) -> None:
        self._by_start = sorted(range(len(self.extents)), key=lambda i: self.extents[i][0])
        self._starts = [self.extents[index][0] for index in self._by_start]
        made = set(self.skeleton.made.values())
        for use in self.skeleton.uses:
            scope = self._scope_at(use.start)
            self._link_macro(use.name, use.start, scope, Use.CALL if use.arguments else Use.READ)
            is_statement = use.end not in self.skeleton.decorations and use not in made
            if use.arguments and is_statement:
                code = self.skeleton.before[use.arguments : use.end]
                self._link_words(code, use.arguments, scope, set(), b"{" in code)
        directives = self.skeleton.text.directives
        conditions: list[bytes] = []
        for place, directive in enumerate(directives):
            if directive.name.startswith(b"if"):
                conditions.append(directive.code)
            elif directive.name == b"endif":
                del conditions[-1:]
            if directive.name in (b"include", b"include_next", b"import"):
                self._include(directive)
            elif directive.name == b"define":
                self._define(directive, directives[place - 1] if place else None, conditions)
            elif directive.name.startswith((b"if", b"elif", b"undef")):
                for match in _IDENTIFIER.finditer(directive.code):
                    start = directive.rest + match.start()
                    self._link_macro(match[0], start, self._scope_at(start), Use.READ)

    def _scope_at(self, byte: int) -> Scope:
        place = bisect_right(self._starts, byte) - 1
        index = self._by_start[place] if place >= 0 else NONE
        while index != NONE and self.extents[index][1] <= byte:
            index = self.symbols[index].parent
        return Scope("block", None, index)

    def _link_macro(self, name: bytes, start: int, scope: Scope, use: int) -> None:
        value = self.intern(Op.NAME, name.decode(errors="replace"), detail=Space.MACRO)
        self.mention_span((start, start + len(name)), value, scope, use)

    def _link_words(
        self, code: bytes, offset: int, scope: Scope, hidden: set[bytes], only_sure: bool
    ) -> None:
        """Link unparsed code. With *only_sure*, a bare word may be a local and is left alone."""
        for match in _PATH.finditer(code):
            parts, start = match[2].split(b"::"), offset + match.start(2)
            after = (match[3] or b"")[-1:]
            if match[1] or after == b"#" or parts[0] in hidden or parts[0] in words.KEYWORDS:
                continue
            is_call = after == b"("
            if len(parts) == 1 and only_sure and not is_call:
                self._link_macro(parts[0], start, scope, Use.READ)
                continue
            if parts[0]:
                value = self.intern(Op.NAME, parts[0].decode(), NONE, scope.symbol)
            else:
                value = self.intern(Op.ROOT)
            for place, part in enumerate(parts):
                value = self.intern(Op.MEMBER, part.decode(), value) if place else value
                use = Use.CALL if is_call and place == len(parts) - 1 else Use.READ
                self.mention_span((start, start + len(part)), value, scope, use)
                start += len(part) + len("::")

    def _include(self, directive: Directive) -> None:
        if match := _INCLUDE.match(self.skeleton.text.data, directive.rest, directive.end):
            group = 1 if match[1] else 2
            marks = Include.QUOTED if match[1] else Include.ANGLE
            how = Include.NEXT if directive.name == b"include_next" else marks
            text, line = match[group].decode(errors="replace"), self.line_at(directive.start)
            value = self.add_import(Import(text, line, detail=how))
            start, end = match.span(group)
            self.mention_span((start, end), value, self.file_scope, Use.IMPORT)
            self.spans.append((start - 1, end + 1, INDEX["cpf"]))

    def _define(
        self, directive: Directive, previous: Directive | None, conditions: list[bytes]
    ) -> None:
        match = _DEFINE.match(directive.code)
        if match is None or self._is_guard(match, previous):
            return
        parameters = None if match[2] is None else _IDENTIFIER.findall(match[2])
        arity = None if parameters is None else (0, MANY)
        span = (directive.rest + match.start(1), directive.rest + match.end(1))
        end = directive.rest + len(directive.code.rstrip())
        index = self.add_symbol(
            span,
            (directive.start, end),
            "macro",
            Block("file"),
            path=[match[1].decode()],
            signature=self._macro_signature(directive, directive.rest + match.end(), end),
            arity=arity,
        )
        if match[1].islower() and any(map(_PLATFORM.search, conditions)):
            self.amend(index, detail=Macro.STAND_IN)
        hidden = {match[1], *(parameters or ())}
        body, scope = directive.code[match.end() :], Scope("block", None, index)
        self._link_words(body, directive.rest + match.end(), scope, hidden, only_sure=True)

    def _macro_signature(self, directive: Directive, body: int, end: int) -> str:
        text = self.skeleton.text
        shown = bytearray(text.data[directive.rest : end])
        first = bisect_right(text.comments, (directive.rest, 0))
        for start, stop in text.comments[first : bisect_right(text.comments, (end, 0))]:
            shown[start - directive.rest : stop - directive.rest] = b" " * (stop - start)
        whole, head = (
            " ".join(["#define", *part.replace(b"\\\n", b" ").decode(errors="replace").split()])
            for part in (shown, shown[: body - directive.rest])
        )
        return whole if len(whole) <= _MAX_MACRO_SHOWN else shorten(head, 3 * _MAX_MACRO_SHOWN)

    def _is_guard(self, match: re.Match[bytes], previous: Directive | None) -> bool:
        """A guard is tested just before it is defined, around all of the file's code."""
        tested = previous and previous.name.startswith(b"if") and _GUARD.fullmatch(previous.code)
        if not (previous and tested and tested[1] == match[1]):
            return False
        if match.string[match.end(1) :].strip() not in (b"", b"1", match[1]):
            return False
        if re.search(rb"_(?:H|HH|HPP|HXX|CUH|INCLUDED)_*$", match[1], re.IGNORECASE):
            return True
        directives = self.skeleton.text.directives
        following = directives[directives.index(previous) + 2 :][:1]
        is_default = following and following[0].name == b"endif" and following[0] != directives[-1]
        outside = self.data[: previous.start] + self.data[directives[-1].end :]
        return previous in directives[:2] and not is_default and not outside.strip()
