"""Each file's keywords, and the index of them all."""

import re
from collections import Counter
from itertools import chain
from typing import Literal, NamedTuple

from sphinx_repodoc.discovery.roles import BORROWED
from sphinx_repodoc.extraction.filler import FILLER
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Derived, Inverted, Whole
from sphinx_repodoc.model import Flag, Symbol

TERMS_PER_FILE = 16
# Not a path built from shell variables, a template's placeholder or a whole sentence.
_WORD = re.compile(r"[$@#]?\w[^\"`${}]{0,98}\$?")

Kind = Literal["definition", "import", "term"]


class Keyword(NamedTuple):
    word: str
    kind: Kind
    line: int
    anchor: str = ""  # of a definition
    weight: int = 0  # of a term


Place = tuple[str, str, int]
"""Where a keyword stands: its kind there, the path and the line."""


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
    """The index is kept in *runs*: the words that start with the same two characters."""

    def __init__(self, catalog: Catalog) -> None:
        self._files = files = catalog.by_path
        self._folders = catalog.folders
        index = catalog.index
        self._words = Derived(index, "terms", self._indexed, self._words_of)
        self._by_folder = Derived(index, "terms by folder", lambda: catalog.folders, self._gather)
        self._rarity = Whole(index, "rarity", self._weigh)
        self.by_file = Derived(index, "keywords", lambda: files, self._of)
        self._runs = Inverted(index, "keyword places", self._indexed, self._by_run)

    def runs(self) -> list[str]:
        return self._runs.names()

    def in_run(self, run: str, start: str = "", end: str | None = None) -> dict[str, list[Place]]:
        """Return the run's keywords with their places, both in the order of the index."""
        found: dict[str, list[tuple[str, bool, int, str, int]]] = {}
        for path, (is_aside, rows) in self._runs[run].items():
            for word, kind, weight, line in rows:
                found.setdefault(word, []).append((kind, is_aside, -weight, path, line))
        return {
            word: [(kind, path, line) for kind, _, _, path, line in sorted(found[word])]
            for key, word in sorted(map(sort_key, found))
            if start <= key and (end is None or key < end)
        }

    def _indexed(self) -> list[str]:
        return [path for path, file in self._files.items() if is_indexed(file)]

    def _words_of(self, path: str) -> list[str]:
        return sorted(term.word for term in self._files[path].record.terms)

    def _gather(self, folder: str) -> tuple[int, str]:
        """Return how many files are indexed, and their terms. Many small cells are slow to load."""
        found = [self._words[file.path] for file in self._folders[folder] if is_indexed(file)]
        return len(found), " ".join(chain.from_iterable(found))

    def _weigh(self) -> dict[str, int]:
        """Rarity is a whole power of two: a finer weight would let one edit change every page.

        Most words are as rare as can be. Their rarity stands under the empty word alone.
        """
        folders = [self._by_folder[folder] for folder in self._folders]
        spread = Counter(" ".join(words for _, words in folders).split())
        most = max(sum(files for files, _ in folders), 16).bit_length()
        common = {word: most - files.bit_length() for word, files in spread.items() if files > 3}
        return common | {"": most - 2}

    def _of(self, path: str) -> list[Keyword]:
        file = self._files[path]
        if not is_indexed(file):
            return []
        found: dict[str, Keyword] = {}
        for index, symbol in enumerate(file.record.symbols):
            if symbol.name not in found and _is_keyword(symbol):
                anchor = file.record.anchor(index)
                found[symbol.name] = Keyword(symbol.name, "definition", symbol.line, anchor)
        for item in file.record.imports:
            word = item.text.lstrip("./")
            if word and word not in found and not item.is_reference:
                found[word] = Keyword(word, "import", item.line)
        return [k for k in found.values() if _WORD.fullmatch(k.word)] + self._terms(file, found)

    def _terms(self, file: File, taken: dict[str, Keyword]) -> list[Keyword]:
        known, rarest = {word.lower() for word in taken}, self._rarity[""]
        terms = [
            Keyword(word, "term", line, weight=count.bit_length() * rarity)
            for word, count, line in file.record.terms
            if word not in known and (rarity := self._rarity.get(word, rarest)) > 0
        ]
        # Of equally frequent words, the longer tends to be the more particular.
        terms.sort(key=lambda term: (-term.weight, -len(term.word), term.word))
        return terms[:TERMS_PER_FILE]

    def _by_run(self, path: str) -> dict[str, tuple[bool, list[tuple[str, str, int, int]]]]:
        is_aside = self._files[path].entry.role.name != "source"
        runs: dict[str, tuple[bool, list[tuple[str, str, int, int]]]] = {}
        for word, kind, line, _, weight in self.by_file[path]:
            runs.setdefault(run_of(word), (is_aside, []))[1].append((word, kind, weight, line))
        return runs


def run_of(word: str) -> str:
    return sort_key(word)[0][:2]


def is_indexed(file: File) -> bool:
    return file.entry.status == "shown" and file.entry.role.name not in BORROWED


def sort_key(word: str) -> tuple[str, str]:
    """`_Pool` stands with `pool`."""
    return (word.lstrip("_$") or word).casefold(), word
