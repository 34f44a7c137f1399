"""Rewrite a file's code, byte for byte, into what a parser without a preprocessor can read.

Macros are blanked, the learned ones first and then those that their position gives away. Function
bodies are cut out to be parsed one by one, so that an error in one costs no other its symbols.
"""

import re
from typing import NamedTuple

from sphinx_repodoc.languages.c import macros, words
from sphinx_repodoc.languages.c.blanking import NEXT, BlankedCode, Use
from sphinx_repodoc.languages.c.branches import Branches
from sphinx_repodoc.languages.c.heads import Head, Opens
from sphinx_repodoc.languages.c.macros import Macro
from sphinx_repodoc.languages.c.modules import Modules
from sphinx_repodoc.languages.c.repairs import simplify_syntax
from sphinx_repodoc.languages.c.text import Text

_STOP = re.compile(rb"[;{}(\[]")
_ATTRIBUTE = re.compile(rb"\[\[\s*[a-z_:]+\s*(?:\([^()]*\)\s*)?(?:,[\w\s:,]*)?\]\]")
_STATEMENT_MACRO = re.compile(
    rb"[;{}]\s*+((?:[A-Za-z0-9]*+_[A-Z][A-Z0-9_]++[ \t]*+\n\s*+)++)(?=[\w}#{])"
)
_ENUMERATOR_MACRO = re.compile(rb"[{,]\s*+(\w++)\s*+(?:(?=\()|(\w++))")
_LETTER = re.compile(rb"[A-Za-z_](?<![\w.'].)")
_BUILT_IN = {
    **dict.fromkeys(words.DECORATIONS, Macro(macros.DECORATES)),
    **dict.fromkeys(words.DECORATIONS_WITH_ARGUMENTS, Macro(macros.DECORATES, 1)),
}


class Opened(NamedTuple):
    """A namespace that a macro opens."""

    name: str
    start: int  # of the macro


class Skeleton:
    def __init__(self, data: bytes, is_c: bool, learned: dict[bytes, Macro]) -> None:
        known = {**learned, **_BUILT_IN}
        watched = frozenset(name for name, macro in known.items() if macro.role != macros.OTHER)
        names = frozenset(name for name in learned if words.MACRO_LIKE.fullmatch(name))
        text = Text(data, is_c, watched)
        self.branches = Branches(text)
        self.modules = Modules(text, is_c)
        plain = frozenset(n for n in names if n in known and not known[n].has_arguments)
        self.blanked = BlankedCode(text, is_c, names, plain)
        self.namespaces: dict[int, Opened] = {}  # by the brace that was written for each
        self.bodies: dict[int, int] = {}  # end by start, braces included
        self._code = self.blanked.code
        self._blank_learned(known)
        simplify_syntax(self.blanked)
        self._scan()

    def outline(self) -> bytes:
        """Return the code with empty function bodies."""
        code = self._code[:]
        for start, end in self.bodies.items():
            code[start + 1 : end - 1] = b" " * (end - start - 2)
        return bytes(code)

    # Learned macros.

    def _blank_learned(self, known: dict[bytes, Macro]) -> None:
        for match in _ATTRIBUTE.finditer(self.blanked.before):
            self.blanked.text.blank(*match.span())
            self.blanked.decorations[match.end()] = match.start()
        blocks = []
        for start, name in self.blanked.text.watched:
            macro = known[name]
            if not self._code.startswith(name, start):
                continue
            use = self.blanked.use_at(start, name)
            if not macro.has_arguments:
                use = Use(name, start, start + len(name))
            elif not use.arguments:
                continue
            if macro.role in (macros.OPENS, macros.CLOSES):
                self.blanked.remove(use)
                blocks.append((use, macro))
            elif macro.role == macros.WRAPS:
                self.blanked.remove(Use(name, start, use.arguments + 1), decorates=True)
                self.blanked.text.blank(use.end - 1, use.end)
            elif name in _BUILT_IN or self._may_decorate(use):
                self.blanked.remove(use, decorates=True)
                if macro.role == macros.STATIC and len(name) >= len(b"static"):
                    self._code[start : start + 6] = b"static"
        if blocks:
            self._write_blocks(blocks)

    def _may_decorate(self, use: Use) -> bool:
        """Elsewhere in the tree the same word may be an enumerator or a variable."""
        before = self._code[max(0, use.start - 80) : use.start].rstrip()
        if before.endswith((b".", b"->", b"::")) and not before.endswith(b"..."):
            return False
        after = self._code[use.end : use.end + 200].lstrip()[:1]
        if use.arguments or after.isalpha() or after in b"_~":
            return True
        return use.name.isupper() and not (after in b",;)=}" and before[-1:] in b"{,(=")

    def _write_blocks(self, blocks: list[tuple[Use, Macro]]) -> None:
        depth = sum(len(m.blocks) * (1 if m.role == macros.OPENS else -1) for _, m in blocks)
        if depth + self._code.count(b"{") - self._code.count(b"}"):
            return
        for use, macro in blocks:
            for place, name in enumerate(macro.blocks[: use.end - use.start], use.start):
                self._code[place] = ord("{" if macro.role == macros.OPENS else "}")
                if name == macros.ARGUMENT:
                    name = self.blanked.before[use.arguments + 1 : use.end - 1].strip().decode()
                if macro.role == macros.OPENS:
                    self.namespaces[place] = Opened(name, use.start)
        self.blanked.pair_brackets_again()

    # Macros by position.

    def _scan(self) -> None:
        """Visit each declaration outside functions, as far as its `;` or its block."""
        code, closers = self._code, self.blanked.closers
        owners: list[bytes | None] = []  # for each open block, its class; None for a namespace
        start = position = 0
        follows_type = False
        while match := _STOP.search(code, position):
            mark, place = match[0], match.start()
            position = place + 1
            if mark in b"([":
                position = closers.get(place, place) + 1
                continue
            owner = owners[-1] if owners else None
            is_written = place in self.namespaces
            head = Head(self.blanked, start, place, owner, follows_type)
            opens = head.mend(b"}" if is_written else bytes(mark))
            follows_type = False
            if mark == b"}":
                follows_type = bool(owners) and owners.pop() is not None
            elif mark == b"{":
                if is_written or opens in (Opens.NAMESPACE, Opens.TYPE) or place not in closers:
                    owners.append(head.name if opens == Opens.TYPE else None)
                else:
                    position = closers[place] + 1
                    self._read_block(opens, place, position)
                    follows_type = opens == Opens.ENUM
                    if opens == Opens.VALUE:
                        continue
            start = position
        Head(self.blanked, start, len(code), None, follows_type).mend(b"}")

    def _read_block(self, opens: Opens, start: int, end: int) -> None:
        if opens == Opens.BODY:
            self.bodies[start] = end
            for match in list(_STATEMENT_MACRO.finditer(self._code, start, end)):
                position = match.start(1)
                for name in match[1].split():
                    position = self._code.index(name, position)
                    self.blanked.remove(Use(bytes(name), position, position + len(name)))
        elif opens == Opens.ENUM:
            self._mend_enumerators(start, end)
        elif not _LETTER.search(self._code, start, end):
            # A table of numbers is slow to parse and names nothing.
            self.blanked.text.blank(start + 1, end - 1)

    def _mend_enumerators(self, start: int, end: int) -> None:
        while match := _ENUMERATOR_MACRO.search(self._code, start, end):
            start = match.start()
            group = 2 if match[2] else 1
            use = self.blanked.use_at(match.start(group), bytes(match[group]))
            self.blanked.remove(use)
            following = NEXT.match(self._code, use.end)
            if group == 1 and following and following[1] == b",":
                self.blanked.text.blank(use.end, following.end())
