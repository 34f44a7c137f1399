"""Make the branches of each `#if` readable one after another, as the parser gets them all.

Whole statements need nothing. Where each branch opens the same block, the earlier ones get a
closing brace in place of the next directive. What cannot be mended so is set aside.
"""

import re

from sphinx_repodoc.languages.c.text import Directive, Text

_PUNCTUATION = re.compile(rb"[;{}()]")
_TYPE_HEAD = re.compile(rb"\b(?:class|struct|union|enum|namespace|extern)\b[^;(){}=]*\{")
_NEXT = re.compile(rb"\s*+(.?)", re.DOTALL)
_WHOLE = (0, 0, True)
_LOOK_BACK = 2000


class Branches:
    def __init__(self, text: Text) -> None:
        self._text = text
        self._code = text.code
        self.dead: list[tuple[int, int]] = []  # under `#if 0`
        self.set_aside: dict[int, bytes] = {}  # by its start: code that the parser does not get
        self.shared_ends: dict[int, int] = {}  # by a written brace: the end of its `#endif`
        groups: list[list[Directive]] = []
        for directive in text.directives:
            if directive.name.startswith(b"if"):
                groups.append([directive])
            elif groups and directive.name.startswith(b"el"):
                groups[-1].append(directive)
            elif groups and directive.name == b"endif":
                self._reconcile([*groups.pop(), directive])

    def is_dead(self, byte: int) -> bool:
        return any(start <= byte < end for start, end in self.dead)

    def _reconcile(self, group: list[Directive]) -> None:
        branches = [(group[i].end, group[i + 1].start) for i in range(len(group) - 1)]
        if group[0].code.strip() == b"0":
            self.dead.append(branches[0])
            if self._shape(*branches[0]) != _WHOLE:
                # Code that is never compiled need not even be code.
                self._text.blank(self._end_of_whole_statements(*branches[0]), branches[0][1])
        if len(branches) == 1 or (last := self._shape(*branches[-1])) == _WHOLE:
            return
        for start, end in branches[:-1]:
            shape = self._shape(start, end)
            if shape[:2] != last[:2] or shape == _WHOLE:
                continue
            rest = self._end_of_whole_statements(start, end)
            if closing := self._closing(rest, end, group[-1].end):
                self._code[end : end + len(closing)] = closing
                self.shared_ends[end + closing.index(b"}")] = group[-1].end
            else:
                self.set_aside[rest] = bytes(self._code[rest:end])
                self._text.blank(rest, end)

    def _closing(self, start: int, end: int, after: int) -> bytes:
        """Return what makes an unfinished statement whole, if it fits in the place of `#else`."""
        code = bytes(self._code[start:end]).strip()
        before = self._code[max(0, start - _LOOK_BACK) : start].rstrip()[-1:]
        if before not in b";{}" or code.count(b"(") != code.count(b")"):
            return b""
        if b"}" in code or _TYPE_HEAD.search(code) or code.startswith(b"else"):
            return b""
        if b"{" in code:
            is_whole = code.count(b"{") < len(b"#else") and code[-1:] in b"{;"
            return b"}" * code.count(b"{") + b";" if is_whole else b""
        following = _NEXT.match(self._code, after)
        return b"{}" if code.endswith(b")") and following and following[1] == b"{" else b""

    def _shape(self, start: int, end: int) -> tuple[int, int, bool]:
        """Return the braces and parentheses left open, and whether nothing is left unfinished."""
        code = self._code[start:end].rstrip()
        braces, parentheses = (code.count(a) - code.count(b) for a, b in (b"{}", b"()"))
        return braces, parentheses, not code or code[-1] in b";},:"

    def _end_of_whole_statements(self, start: int, end: int) -> int:
        depth = 0
        for match in _PUNCTUATION.finditer(self._code, start, end):
            mark = match[0]
            depth += (mark in b"{(") - (mark in b"})")
            if depth < 0:
                break
            if depth == 0 and mark in b";}":
                start = match.end()
        return start
