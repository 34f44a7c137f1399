"""A file's symbols. Where the page has the source, they add only what the source does not say."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from sphinx_repodoc.model import DATA_KINDS
from sphinx_repodoc.output.markdown import syntax
from sphinx_repodoc.output.markdown.phrases import Phrases
from sphinx_repodoc.output.markdown.syntax import code, escape
from sphinx_repodoc.pages.blocks import SymbolEntry, Symbols, UseGroup, UseLine
from sphinx_repodoc.syntax.prose import first_sentence

MAX_LIST_DEPTH = 5
"""Parsers drop what is nested much deeper."""
MAX_OTHER_FILES = 2

_IN_THE_SOURCE = "The [source](#source) has the signatures, the comments and its own uses of data."
_MAY_BE_MORE = "A count with a plus may be low."


class Outline:
    def __init__(self, phrases: Phrases, block: Symbols) -> None:
        self._phrases = phrases
        self._block = block
        self._record = phrases.links.repository.files[block.path].record

    def parts(self) -> list[str]:
        entries = self._block.entries
        notes = [_IN_THE_SOURCE * self._block.has_source, _MAY_BE_MORE * _has_open_count(entries)]
        return [" ".join(filter(None, notes)), "\n".join(self._items(entries, 1))]

    def _items(self, entries: Sequence[SymbolEntry], depth: int) -> Iterator[str]:
        for entry in entries:
            parts = [f"{syntax.anchor(entry.anchor)}{self._head(entry)}"]
            if entry.doc and not self._block.has_source:
                parts.append(syntax.quotation(entry.doc))
            facts = [f"{escape(k)}: {self._phrases.phrase(v)}" for k, v in entry.facts]
            facts += filter(None, (self._uses(entry, group) for group in entry.uses))
            parts += [f"- {fact}" for fact in facts]
            members = list(self._items(entry.members, depth + 1))
            if depth < MAX_LIST_DEPTH:
                yield syntax.item("\n".join(parts + members))
            else:
                yield from (syntax.item("\n".join(parts)), *members)

    def _head(self, entry: SymbolEntry) -> str:
        symbol = self._record.at(entry.anchor)
        last = symbol.end_line
        lines = f"lines {entry.line}-{last}" if last > entry.line else f"line {entry.line}"
        if not self._block.has_source:
            return f"{entry.kind} {code(entry.signature)}, {lines}"
        # A comment that a base lends is in another file's source.
        lent = "" if symbol.doc else first_sentence(entry.doc)
        return f"{entry.kind} {code(entry.name)}, {lines}{lent and f': {escape(lent)}'}"

    def _uses(self, entry: SymbolEntry, group: UseGroup) -> str:
        here = self._block.path
        lines = sorted(group.lines, key=lambda use: use.path != here)
        if entry.kind in DATA_KINDS and self._block.has_source:
            lines = [use for use in lines if use.path != here]
        files = [list(uses) for _, uses in groupby(lines, attrgetter("path"))]
        if group.title != "code":
            # A test's name is long and tells little, and the section on testing has more tests.
            files = [[use._replace(inside="") for use in uses] for uses in files[:MAX_OTHER_FILES]]
        shown, plus = sum(map(len, files)), "+" * entry.may_have_more_uses
        part = f"{shown} of " if shown < group.total else ""
        total = f" ({part}{group.total:,}{plus})" if part or plus else ""
        places = "; ".join(map(self._in_file, files))
        return places and f"Used in {group.title}{total}: {places}"

    def _in_file(self, uses: Sequence[UseLine]) -> str:
        """Return "`a.py:3`, 5 in `f`, 9 in `g`". The lines themselves are in that file's source."""
        first = uses[0]
        is_here = first.path == self._block.path
        start = f"line {first.line}" if is_here else self._phrases.place(first.path, first.line)
        parts = []
        for inside, together in groupby(uses, attrgetter("inside")):
            lines = ", ".join(start if use is first else f"{use.line}" for use in together)
            parts.append(f"{lines} in {code(inside)}" if inside else lines)
        return ", ".join(parts)


def _has_open_count(entries: Sequence[SymbolEntry]) -> bool:
    return any(
        (one.uses and one.may_have_more_uses) or _has_open_count(one.members) for one in entries
    )
