"""The keyword index: one page while it is small, and then pages by prefix."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from sphinx_repodoc.addresses import KEYWORD_INDEX
from sphinx_repodoc.analysis.keywords import Place, sort_key
from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.index.tables import Derived, Whole
from sphinx_repodoc.pages.blocks import (
    Block,
    DocRef,
    Index,
    IndexEntry,
    Page,
    Paragraph,
    Ref,
    Section,
    joined,
)
from sphinx_repodoc.pages.lists import split
from sphinx_repodoc.wording import count

TITLE = "Keyword index"
MAX_PLACES = 20
PAGE_BYTES = 500_000
"""An estimate, with room for the theme below the megabyte that a page should stay under."""

_Weights = list[tuple[str, int]]
"""Sort keys in order, each with its bytes."""


def keyword_anchor(word: str) -> str:
    return "kw-" + _spell(word, r"[^A-Za-z0-9_.]")


def _spell(text: str, unsafe: str) -> str:
    return re.sub(unsafe, lambda match: f"-{ord(match[0]):x}-", text)


class KeywordPages:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._keywords = keywords = repository.keywords
        index = repository.index
        self._weights = Derived(index, "keyword weights", keywords.runs, self._weigh)
        self._layout = Whole[Any](index, "keyword pages", self._lay_out)

    def _weigh(self, run: str) -> tuple[int, _Weights]:
        """Count a run's keywords, and estimate the bytes that they take on a page."""
        weights = [
            (sort_key(word)[0], _bytes_of(word, found[:MAX_PLACES]))
            for word, found in self._keywords.in_run(run).items()
        ]
        return len(weights), list(_abridged(weights, 2))

    def _lay_out(self) -> dict[str, object]:
        runs = [self._weights[run] for run in self._keywords.runs()]
        keyed = [word for _, weights in runs for word in weights]
        is_small = sum(weight for _, weight in keyed) <= PAGE_BYTES
        prefixes = [""] if is_small else _split(keyed, 1)
        return {
            "prefixes": {_name(prefix): prefix for prefix in prefixes},
            "ranges": {} if is_small else _ranges([key for key, _ in keyed], prefixes),
            "total": sum(number for number, _ in runs),
        }

    @property
    def _prefixes(self) -> dict[str, str]:
        """By name, what each page's first word starts with, and no word of an earlier page."""
        prefixes: dict[str, str] = self._layout["prefixes"]
        return prefixes

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([KEYWORD_INDEX, *self._prefixes]))

    def page_of(self, word: str) -> str:
        place = bisect_right(list(self._prefixes.values()), sort_key(word)[0])
        return list(self._prefixes)[place - 1]

    def _words_from(self, prefix: str) -> dict[str, list[Place]]:
        end = next((later for later in self._prefixes.values() if later > prefix), None)
        runs = [r for r in self._keywords.runs() if prefix[:2] <= r and (end is None or r < end)]
        return {
            word: places
            for run in runs
            for word, places in self._keywords.in_run(run, prefix, end).items()
        }

    def page(self, name: str) -> Page:
        root = Ref(self._repository.settings.title, "", is_code=False)
        prefix = self._prefixes.get(name)
        words = {} if prefix is None else self._words_from(prefix)
        blocks: list[Block]
        if name == KEYWORD_INDEX:
            title, total = TITLE, count(self._layout["total"], "keyword")
            about = f"{total}: definitions, imports and distinctive terms."
            blocks = [Paragraph([root, " / ", TITLE], "path"), Paragraph([about], "lead")]
            blocks.append(self._contents() if prefix is None else _letters(words))
        else:
            assert prefix
            title = f"Keywords from “{prefix}”"
            trail = joined([root, DocRef(TITLE, KEYWORD_INDEX), prefix], " / ")
            blocks = [Paragraph(trail, "path"), self._neighbours(prefix)]
        if prefix is not None:
            has_lines = "source" in self._repository.settings.sections
            blocks.append(
                Index([_entry(word, places, has_lines) for word, places in words.items()])
            )
        return Page(title, [Section("keywords", "", blocks)])

    def _contents(self) -> Block:
        ranges = self._layout["ranges"]
        links = (DocRef(ranges[prefix], name) for name, prefix in self._prefixes.items())
        return Paragraph(joined(links, " "), "letters")

    def _neighbours(self, current: str) -> Block:
        ranges = self._layout["ranges"]
        links = (
            DocRef(ranges[prefix] if prefix[0] == current[0] else prefix, name)
            for name, prefix in self._prefixes.items()
            if len(prefix) == 1 or prefix[0] == current[0]
        )
        return Paragraph(joined(links, " "), "letters")


def _bytes_of(word: str, places: list[Place]) -> int:
    return 40 + 6 * len(word) + sum(70 + 2 * len(path.encode()) for _, path, _ in places)


def _abridged(words: _Weights, length: int) -> Iterator[tuple[str, int]]:
    """Keep only the first and last word of each group that `_split` will leave whole."""
    for prefix, alike in groupby(words, key=lambda word: word[0][:length]):
        group = list(alike)
        weight = sum(weight for _, weight in group)
        if weight > PAGE_BYTES and len(prefix) == length:
            yield from _abridged(group, length + 1)
        else:
            yield from [(group[0][0], weight), (group[-1][0], 0)]


def _split(words: _Weights, length: int) -> list[str]:
    """Split by the first *length* characters, further where needed, and join small parts."""
    prefixes: list[str] = []
    room = 0
    for prefix, alike in groupby(words, key=lambda word: word[0][:length]):
        group = list(alike)
        weight = sum(weight for _, weight in group)
        if weight > PAGE_BYTES and len(prefix) == length:
            prefixes += [prefix, *_split(group, length + 1)[1:]]
            room = 0
        # Each letter starts a page, so that its address does not depend on other letters.
        elif weight <= room and not (length == 1 and "a" <= prefix <= "z"):
            room -= weight
        else:
            prefixes.append(prefix)
            room = PAGE_BYTES - weight
    return prefixes


def _ranges(keys: list[str], prefixes: list[str]) -> dict[str, str]:
    """Label each page with enough of its first and last word to tell it from the next."""
    starts = [bisect_left(keys, prefix) for prefix in prefixes]
    ranges = {}
    for prefix, start, end in zip(prefixes, starts, [*starts[1:], len(keys)], strict=True):
        first, last, length = keys[start], keys[end - 1], len(prefix)
        while end < len(keys) and last[:length] == keys[end][:length]:
            length += 1
        ranges[prefix] = " \N{EN DASH} ".join(dict.fromkeys([first[:length], last[:length]]))
    return ranges


def _name(prefix: str) -> str:
    return f"{KEYWORD_INDEX}-{_spell(prefix, r'[^a-z0-9_]')[:200]}" if prefix else KEYWORD_INDEX


def _letters(words: Iterable[str]) -> Block:
    firsts: dict[str, str] = {}
    for word in words:
        firsts.setdefault(sort_key(word)[0][0].upper(), word)
    links = (DocRef(letter, KEYWORD_INDEX, keyword_anchor(w)) for letter, w in firsts.items())
    return Paragraph(joined(links, " "), "letters")


def _entry(word: str, found: list[Place], has_lines: bool) -> IndexEntry:
    first, later = split(found, MAX_PLACES)
    places = [(kind, path, line * has_lines) for kind, path, line in first]
    # Without ranks or lines, so that few edits change it.
    rest = sorted((kind, path, 0) for kind, path, _ in later)
    return IndexEntry(word, keyword_anchor(word), places, rest)
