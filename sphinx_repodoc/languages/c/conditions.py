"""Say under which `#if` each symbol, include and name of a file stands."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import islice

from sphinx_repodoc import platforms
from sphinx_repodoc.languages.c.text import Directive
from sphinx_repodoc.model import MAX_CONDITION

_SIMPLE = re.compile(r"!?\s*(?:defined\s*\(\s*\w+\s*\)|(?:defined\s+)?\w+)")
_MAX_TERMS = 12


class Conditions:
    def __init__(self, directives: Sequence[Directive], guards: set[int]) -> None:
        """*guards* are the starts of the directives that only keep a header from a second read."""
        self._starts = [0]
        self._terms: list[tuple[str, ...]] = [()]
        groups: list[list[str]] = []  # for each open `#if`, the terms of the present branch
        for directive in directives:
            name = directive.name
            if name.startswith(b"if"):
                is_guard = directive.start in guards
                groups.append([] if is_guard else [_test(directive)])
            elif not groups or not name.startswith((b"el", b"endif")):
                continue
            elif name == b"endif":
                groups.pop()
            elif terms := groups[-1]:
                terms[-1] = _negated(terms[-1])
                if name != b"else":
                    terms[:] = [*terms[-_MAX_TERMS:], _test(directive)]
            self._starts.append(directive.end)
            innermost = (term for terms in reversed(groups) for term in reversed(terms))
            self._terms.append(tuple(islice(innermost, _MAX_TERMS))[::-1])

    def __bool__(self) -> bool:
        return any(self._terms)

    def at(self, byte: int) -> str:
        return _joined(list(self._terms[bisect_right(self._starts, byte) - 1]))

    def of_some_platforms(self) -> list[tuple[int, int, int]]:
        """Return the start, end and platforms of each stretch that is not for all of them."""
        ends = [*self._starts[1:], 1 << 62]
        stretches = zip(self._starts, ends, strict=True)
        found = ((start, end, platforms.of_condition(self.at(start))) for start, end in stretches)
        return [stretch for stretch in found if stretch[2] not in (0, platforms.ALL)]


def _test(directive: Directive) -> str:
    text = " ".join(directive.code.replace(b"\\\n", b" ").decode(errors="replace").split())
    if directive.name.endswith(b"ndef"):
        return f"!defined({text})"
    return f"defined({text})" if directive.name.endswith(b"def") else text


def _negated(text: str) -> str:
    if not _SIMPLE.fullmatch(text):
        return f"!({text})"
    return text[1:].lstrip() if text.startswith("!") else f"!{text}"


def _joined(terms: list[str]) -> str:
    """The innermost terms say most, so those before them go first if the whole is too long."""
    if len(terms) > 1:
        terms = [f"({t})" if len(platforms.split_condition(t, "||")) > 1 else t for t in terms]
    text = " && ".join(terms)
    while len(text) > MAX_CONDITION and len(terms) > 1:
        terms = terms[1:]
        text = " && ".join(["…", *terms])
    return text if len(text) <= MAX_CONDITION else text[: MAX_CONDITION - 1] + "…"
