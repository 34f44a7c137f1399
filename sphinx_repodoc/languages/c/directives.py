"""Read what the parser never saw: the directives, and the macros that were blanked."""

import re
from bisect import bisect_right
from itertools import pairwise
from operator import itemgetter

from sphinx_repodoc.colours import INDEX
from sphinx_repodoc.languages.c import words
from sphinx_repodoc.languages.c.conditions import Conditions
from sphinx_repodoc.languages.c.facts import Include, Macro
from sphinx_repodoc.languages.c.parsed import CFile
from sphinx_repodoc.languages.c.scopes import Block
from sphinx_repodoc.languages.c.symbols import MANY, Symbols
from sphinx_repodoc.languages.c.text import Directive
from sphinx_repodoc.model import NONE, Import, Op, Space, Use
from sphinx_repodoc.syntax.draft import Draft
from sphinx_repodoc.syntax.prose import shorten
from sphinx_repodoc.syntax.scopes import Scope

_INCLUDE = re.compile(rb'\s*(?:/\*.*?\*/\s*)?(?:"([^"\n]+)"|<([^>\n]+)>)')
_DEFINE = re.compile(rb"[\s\\]*([A-Za-z_$][\w$]*)(?:\(([^)]*)\))?")
_GUARD = re.compile(rb"\s*(?:!\s*defined[\s(]*)?(\w+)[\s)]*")
_PLATFORM = re.compile(
    r"\b(?:_*WIN(?:32|64)|_MSC_VER|_AIX|HAVE_|__(?:APPLE|MINGW|CYGWIN|ANDROID|linux|sun|\w+BSD))"
)
_IDENTIFIER = re.compile(rb"(?<![\w$'])[A-Za-z_]\w*")
# A name with its qualifiers, unless it is a member or is pasted into another.
_PATH = re.compile(
    rb"(?:(\.|->|#|>\s*::)[\s\\]*)?(?<![\w$'])((?:::)?[A-Za-z_]\w*(?:::\w+)*)(\s*(?:##|\())?"
)
_MAX_MACRO_SHOWN = 120


class _Places:
    """Finds the innermost symbol around a byte."""

    def __init__(self, draft: Draft, symbols: Symbols) -> None:
        self._draft = draft
        self._symbols = symbols
        self._by_start = sorted(range(len(draft.symbols)), key=lambda i: symbols.extent(i)[0])
        self._starts = [symbols.extent(index)[0] for index in self._by_start]

    def scope_at(self, byte: int) -> Scope:
        place = bisect_right(self._starts, byte) - 1
        index = self._by_start[place] if place >= 0 else NONE
        while index != NONE and self._symbols.extent(index)[1] <= byte:
            index = self._draft.symbols[index].parent
        return Scope("block", None, index)


class Directives:
    def __init__(self, file: CFile, draft: Draft, symbols: Symbols) -> None:
        self._file = file
        self._draft = draft
        self._symbols = symbols
        directives = file.blanked.text.directives
        self._guards = {
            previous.start
            for previous, directive in pairwise(directives)
            if directive.name == b"define" and self._is_guard(directive, previous)
        }
        self._conditions = Conditions(directives, self._guards)

    def read(self) -> None:
        """Call this after the walk, as macros are placed among the symbols that it found."""
        places = _Places(self._draft, self._symbols)
        heads = set(self._file.blanked.macro_heads.values())
        for use in self._file.blanked.uses:
            scope = places.scope_at(use.start)
            self._link_macro(use.name, use.start, scope, Use.CALL if use.arguments else Use.READ)
            is_statement = use.end not in self._file.blanked.decorations and use not in heads
            if use.arguments and is_statement:
                code = self._file.blanked.before[use.arguments : use.end]
                self._link_words(code, use.arguments, scope, set(), b"{" in code)
        for start, end in self._file.blanked.types:
            code = self._file.blanked.before[start:end]
            self._link_words(code, start, places.scope_at(start), set(), only_sure=False)
        for start, code in self._file.skeleton.branches.set_aside.items():
            if places.scope_at(start).symbol != NONE:
                self._link_words(code, start, places.scope_at(start), set(), only_sure=True)
        self._import_modules()
        directives = self._file.blanked.text.directives
        for previous, directive in zip([None, *directives], directives, strict=False):
            if directive.name in (b"include", b"include_next", b"import"):
                self._include(directive)
            elif directive.name == b"define":
                self._define_macro(directive, previous)
            elif directive.name.startswith((b"if", b"elif", b"undef")):
                for match in _IDENTIFIER.finditer(directive.code):
                    start = directive.rest + match.start()
                    self._link_macro(match[0], start, places.scope_at(start), Use.READ)
        if self._conditions:
            self._state_conditions()

    def _state_conditions(self) -> None:
        draft = self._draft
        for index, symbol in enumerate(draft.symbols):
            condition = self._conditions.at(self._symbols.name_start(index))
            if condition and symbol.kind != "namespace":
                draft.amend(index, condition=condition)
        stretches = self._conditions.of_some_platforms()

        def on_its_platforms(start: int, value: int) -> int:
            place = bisect_right(stretches, start, key=itemgetter(0)) - 1
            if place < 0 or start >= stretches[place][1] or value == NONE:
                return value
            is_import = draft.expressions[value][0] == Op.IMPORT
            return value if is_import else draft.intern(Op.ONLY_ON, "", value, stretches[place][2])

        if stretches:
            draft.restate_mentions(on_its_platforms)

    def _link_macro(self, name: bytes, start: int, scope: Scope, use: int) -> None:
        value = self._draft.intern(Op.NAME, name.decode(errors="replace"), detail=Space.MACRO)
        self._draft.mention_span((start, start + len(name)), value, scope, use)

    def _link_words(
        self, code: bytes, offset: int, scope: Scope, hidden: set[bytes], only_sure: bool
    ) -> None:
        """Link unparsed code. With *only_sure*, a bare word may be a local and is left alone."""
        for match in _PATH.finditer(code):
            parts, start = match[2].split(b"::"), offset + match.start(2)
            after = (match[3] or b"")[-1:]
            if match[1] in (b".", b"->") and after != b"#" and parts[0] not in hidden:
                span, use = (start, start + len(parts[0])), Use.CALL if after else Use.READ
                self._draft.mention_member(span, NONE, scope, use)
            if match[1] or after == b"#" or parts[0] in hidden or parts[0] in words.KEYWORDS:
                continue
            is_call = after == b"("
            if len(parts) == 1 and only_sure and not is_call:
                self._link_macro(parts[0], start, scope, Use.READ)
                continue
            if parts[0]:
                value = self._draft.intern(Op.NAME, parts[0].decode(), NONE, scope.symbol)
            else:
                value = self._draft.intern(Op.ROOT)
            for place, part in enumerate(parts):
                value = self._draft.intern(Op.MEMBER, part.decode(), value) if place else value
                use = Use.CALL if is_call and place == len(parts) - 1 else Use.READ
                self._draft.mention_span((start, start + len(part)), value, scope, use)
                start += len(part) + len("::")

    def _include(self, directive: Directive) -> None:
        if match := _INCLUDE.match(self._file.blanked.text.data, directive.rest, directive.end):
            group = 1 if match[1] else 2
            marks = Include.QUOTED if match[1] else Include.ANGLE
            how = Include.NEXT if directive.name == b"include_next" else marks
            self._add_import(match[group].decode(errors="replace"), match.span(group), how)
            self._draft.spans.append((match.start(group) - 1, match.end(group) + 1, INDEX["cpf"]))

    def _import_modules(self) -> None:
        self._draft.package = self._file.skeleton.modules.offered
        for name, start, end in self._file.skeleton.modules.imports:
            if name[0] in '<"':
                marks = Include.ANGLE if name[0] == "<" else Include.QUOTED
                self._add_import(name[1:-1], (start + 1, end - 1), marks)
            else:
                self._add_import(name, (start, end), Include.MODULE)

    def _add_import(self, text: str, span: tuple[int, int], how: Include) -> None:
        line, condition = self._file.line_at(span[0]), self._conditions.at(span[0])
        value = self._draft.add_import(Import(text, line, detail=how, condition=condition))
        self._draft.mention_span(span, value, Block("file"), Use.IMPORT)

    def _define_macro(self, directive: Directive, previous: Directive | None) -> None:
        match = _DEFINE.match(directive.code)
        if match is None or (previous and previous.start in self._guards):
            return
        parameters = None if match[2] is None else _IDENTIFIER.findall(match[2])
        arity = None if parameters is None else (0, MANY)
        span = (directive.rest + match.start(1), directive.rest + match.end(1))
        end = directive.rest + len(directive.code.rstrip())
        index = self._symbols.add(
            span,
            (directive.start, end),
            "macro",
            Block("file"),
            path=[match[1].decode()],
            signature=self._macro_signature(directive, directive.rest + match.end(), end),
            arity=arity,
        )
        is_default = previous and previous.name == b"ifndef" and previous.code.strip() == match[1]
        if previous and is_default and not self._draft.symbols[index].doc:
            # The comment on a default stands above the `#ifndef`.
            doc = self._file.comments.above(self._file.line_at(previous.start))
            self._draft.amend(index, doc=doc)
        if match[1].islower() and _PLATFORM.search(self._conditions.at(directive.start)):
            self._draft.amend(index, detail=Macro.STAND_IN)
        hidden = {match[1], *(parameters or ())}
        body, scope = directive.code[match.end() :], Scope("block", None, index)
        self._link_words(body, directive.rest + match.end(), scope, hidden, only_sure=True)

    def _macro_signature(self, directive: Directive, body: int, end: int) -> str:
        text = self._file.blanked.text
        shown = bytearray(text.data[directive.rest : end])
        first = bisect_right(text.comments, (directive.rest, 0))
        for start, stop in text.comments[first : bisect_right(text.comments, (end, 0))]:
            shown[start - directive.rest : stop - directive.rest] = b" " * (stop - start)
        whole, head = (
            " ".join(["#define", *part.replace(b"\\\n", b" ").decode(errors="replace").split()])
            for part in (shown, shown[: body - directive.rest])
        )
        return whole if len(whole) <= _MAX_MACRO_SHOWN else shorten(head, 3 * _MAX_MACRO_SHOWN)

    def _is_guard(self, define: Directive, previous: Directive) -> bool:
        """A guard is tested just before it is defined, around all of the file's code."""
        tested = previous.name.startswith(b"if") and _GUARD.fullmatch(previous.code)
        match = tested and _DEFINE.match(define.code)
        if not (tested and match and tested[1] == match[1]):
            return False
        if match.string[match.end(1) :].strip() not in (b"", b"1", match[1]):
            return False
        if re.search(rb"_(?:H|HH|HPP|HXX|CUH|INCLUDED)_*$", match[1], re.IGNORECASE):
            return True
        directives = self._file.blanked.text.directives
        following = directives[directives.index(previous) + 2 :][:1]
        is_default = following and following[0].name == b"endif" and following[0] != directives[-1]
        outside = self._file.data[: previous.start] + self._file.data[directives[-1].end :]
        return previous in directives[:2] and not is_default and not outside.strip()
