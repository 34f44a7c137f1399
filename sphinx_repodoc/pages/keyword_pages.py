"""The keyword index: one page while it is small, and then pages by prefix."""

import re
from bisect import bisect_right
from itertools import groupby
from typing import NamedTuple

from sphinx_repodoc.addresses import KEYWORD_INDEX
from sphinx_repodoc.analysis.keywords import sort_key
from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.pages.blocks import (
    Block,
    DocRef,
    Facts,
    Index,
    IndexEntry,
    Page,
    Paragraph,
    Phrase,
    Ref,
    Section,
    joined,
)
from sphinx_repodoc.wording import count

TITLE = "Keyword index"
MAX_PLACES = 20
PAGE_BYTES = 500_000
"""An estimate, with room for the theme below the megabyte that a page should stay under."""


class _Part(NamedTuple):
    prefix: str  # what its first word starts with, and no word of an earlier part
    words: list[str]


def keyword_anchor(word: str) -> str:
    return "kw-" + _spell(word, r"[^A-Za-z0-9_.]")


def _spell(text: str, unsafe: str) -> str:
    return re.sub(unsafe, lambda match: f"-{ord(match[0]):x}-", text)


class KeywordPages:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._index = repository.keywords.index
        self._weights = {word: self._weight(word) for word in self._index}
        words = list(self._index)
        is_small = sum(self._weights.values()) <= PAGE_BYTES
        parts = [_Part("", words)] if is_small else self._split(words, 1)
        self._parts = {self._name(part.prefix): part for part in parts}
        self._starts = [sort_key(part.words[0]) for part in parts if part.words]

    def _weight(self, word: str) -> int:
        files = self._repository.files
        places = self._index[word][:MAX_PLACES]
        return 40 + 6 * len(word) + sum(70 + 2 * len(files[k.file].path.encode()) for k in places)

    def _split(self, words: list[str], length: int) -> list[_Part]:
        """Split by the first *length* characters, further where needed, and join small parts."""
        parts: list[_Part] = []
        room = 0
        for prefix, run in groupby(words, key=lambda word: sort_key(word)[0][:length]):
            group = list(run)
            weight = sum(map(self._weights.__getitem__, group))
            if weight > PAGE_BYTES and len(prefix) == length:
                deeper = self._split(group, length + 1)
                parts += [deeper[0]._replace(prefix=prefix), *deeper[1:]]
                room = 0
            # Each letter starts a page, so that its address does not depend on other letters.
            elif weight <= room and not (length == 1 and "a" <= prefix <= "z"):
                parts[-1].words.extend(group)
                room -= weight
            else:
                parts.append(_Part(prefix, group))
                room = PAGE_BYTES - weight
        return parts

    @staticmethod
    def _name(prefix: str) -> str:
        return f"{KEYWORD_INDEX}-{_spell(prefix, r'[^a-z0-9_]')[:200]}" if prefix else KEYWORD_INDEX

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([KEYWORD_INDEX, *self._parts]))

    def page_of(self, word: str) -> str:
        return list(self._parts)[bisect_right(self._starts, sort_key(word)) - 1]

    def contents(self, name: str) -> object:
        """Return plain values that differ whenever the page does, and are quicker to make."""
        files, part = self._repository.files, self._parts.get(name)
        places = [
            (word, len(found), [(k.kind, files[k.file].path, k.line) for k in found[:MAX_PLACES]])
            for word in (part.words if part else ())
            for found in [self._index[word]]
        ]
        total = len(self._index) * (name == KEYWORD_INDEX)
        return places, total, self.names, self._repository.settings.sections

    def page(self, name: str) -> Page:
        root = Ref(self._repository.settings.title, "", is_code=False)
        part = self._parts.get(name)
        blocks: list[Block]
        if name == KEYWORD_INDEX:
            title = TITLE
            about = (
                f"{count(len(self._index), 'keyword')}: definitions, imports and distinctive terms."
            )
            blocks = [Paragraph([root, " / ", TITLE], "path"), Paragraph([about], "lead")]
            blocks.append(self._letters() if part else self._contents())
        else:
            assert part
            title = f"Keywords from “{part.prefix}”"
            trail = joined([root, DocRef(TITLE, KEYWORD_INDEX), part.prefix], " / ")
            blocks = [Paragraph(trail, "path"), self._neighbours(part)]
        if part:
            blocks.append(Index([self._entry(word) for word in part.words]))
        return Page(title, [Section("keywords", "", blocks)])

    def _letters(self) -> Block:
        firsts: dict[str, str] = {}
        for word in self._index:
            firsts.setdefault(sort_key(word)[0][0].upper(), word)
        links = (DocRef(letter, KEYWORD_INDEX, keyword_anchor(w)) for letter, w in firsts.items())
        return Paragraph(joined(links, " "), "letters")

    def _contents(self) -> Block:
        rows: list[tuple[str, Phrase]] = [
            (letter.upper(), joined((DocRef(part.prefix, name) for name, part in run), " · "))
            for letter, run in groupby(self._parts.items(), key=lambda item: item[1].prefix[0])
        ]
        return Facts(rows)

    def _neighbours(self, current: _Part) -> Block:
        links = (
            DocRef(part.prefix, name)
            for name, part in self._parts.items()
            if len(part.prefix) == 1 or part.prefix[0] == current.prefix[0]
        )
        return Paragraph(joined(links, " "), "letters")

    def _entry(self, word: str) -> IndexEntry:
        files, found = self._repository.files, self._index[word]
        has_lines = "source" in self._repository.settings.sections
        places = [(k.kind, files[k.file].path, k.line * has_lines) for k in found[:MAX_PLACES]]
        return IndexEntry(word, keyword_anchor(word), places, len(found) - len(places))
