"""Each file's keywords, and the index of them all."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from sphinx_repodoc.discovery.roles import BORROWED
from sphinx_repodoc.extraction.filler import FILLER
from sphinx_repodoc.linking.catalog import Catalog, File
from sphinx_repodoc.model import NONE, Flag, Symbol

TERMS_PER_FILE = 16
# Not a path built from shell variables, a template's placeholder or a whole sentence.
_WORD = re.compile(r"[$@#]?\w[^\"`${}]{0,98}\$?")

Kind = Literal["definition", "import", "term"]


class Keyword(NamedTuple):
    word: str
    kind: Kind
    file: int
    line: int
    symbol: int = NONE  # of a definition
    weight: int = 0  # of a term


def _is_keyword(symbol: Symbol) -> bool:
    name = symbol.name
    if symbol.flags & Flag.LOCAL or symbol.kind in ("field", "namespace") or len(name) < 2:
        return False
    if (
        symbol.is_forward
        or name.startswith(("~", "operator", "(", "."))
        or name[:2] == name[-2:] == "__"
    ):
        return False
    # A function may well be called `get`, but a heading or key "Example" tells nothing.
    return symbol.kind not in ("heading", "key", "variable") or name.lower() not in FILLER


class Keywords:
    def __init__(self, catalog: Catalog) -> None:
        self._files = catalog.files
        indexed = [file for file in catalog.files if is_indexed(file)]
        self._spread = Counter(term.word for file in indexed for term in file.record.terms)
        self._total = len(indexed)

    def rarity(self, word: str) -> int:
        """Return a whole power of two: a finer weight would let one edit change every page."""
        return max(self._total, 16).bit_length() - max(self._spread[word], 2).bit_length()

    def of(self, file: File) -> list[Keyword]:
        if not is_indexed(file):
            return []
        found: dict[str, Keyword] = {}
        for index, symbol in enumerate(file.outline.symbols):
            if symbol.name not in found and _is_keyword(symbol):
                found[symbol.name] = Keyword(symbol.name, "definition", file.id, symbol.line, index)
        for item in file.outline.imports:
            word = item.text.lstrip("./")
            if word and word not in found and not item.is_reference:
                found[word] = Keyword(word, "import", file.id, item.line)
        return [k for k in found.values() if _WORD.fullmatch(k.word)] + self._terms(file, found)

    def _terms(self, file: File, taken: dict[str, Keyword]) -> list[Keyword]:
        known = {word.lower() for word in taken}
        terms = [
            Keyword(word, "term", file.id, line, weight=count.bit_length() * self.rarity(word))
            for word, count, line in file.record.terms
            if word not in known and self.rarity(word) > 0
        ]
        # Of equally frequent words, the longer tends to be the more particular.
        terms.sort(key=lambda term: (-term.weight, -len(term.word), term.word))
        return terms[:TERMS_PER_FILE]

    @cached_property
    def by_file(self) -> Sequence[list[Keyword]]:
        return [self.of(file) for file in self._files]

    @cached_property
    def index(self) -> dict[str, list[Keyword]]:
        """Every keyword with its places, in the order in which the index shows them."""
        places: dict[str, list[Keyword]] = {}
        for keywords in self.by_file:
            for keyword in keywords:
                places.setdefault(keyword.word, []).append(keyword)
        for found in places.values():
            if len(found) > 1:
                found.sort(key=self._importance)
        return {word: places[word] for word in sorted(places, key=sort_key)}

    def _importance(self, keyword: Keyword) -> tuple[str, bool, int]:
        is_aside = self._files[keyword.file].entry.role.name != "source"
        return keyword.kind, is_aside, -keyword.weight


def is_indexed(file: File) -> bool:
    return file.entry.status == "shown" and file.entry.role.name not in BORROWED


def sort_key(word: str) -> tuple[str, str]:
    """`_Pool` stands with `pool`."""
    return (word.lstrip("_$") or word).casefold(), word
