"""What each folder holds: its files, languages and keywords."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sphinx_repodoc.analysis.keywords import Keywords
from sphinx_repodoc.analysis.ranking import Ranking
from sphinx_repodoc.discovery.detect import PLAIN
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.tables import Derived

MAX_KEYWORDS = 30
_PROSE = ("markdown", "restructuredtext")
_MANUAL_FACTOR = 20


_Scored = tuple[str, int, int, str, int]
"""A keyword and its score, then the score, path and line of its best place."""


class Folder(NamedTuple):
    """Facts about a folder's files, at any depth."""

    files: int
    size: int
    languages: list[tuple[str, int, int]]  # each with its shown files and their size, largest first
    language: str  # that of its code, if it has any; "" if no file is shown
    role: str  # "source" if any of that code is, and else that of most of it
    keywords: list[tuple[str, str, int]]  # each with the path and line of its best place


class _Glance(NamedTuple):
    """The little that a folder needs of a file, so that it need not load any record."""

    language: str  # "" unless it is shown
    role: str  # "" unless it is code
    keywords: list[_Scored]


class _Tally(NamedTuple):
    """What the files directly in a folder add to it and to those above it."""

    kinds: list[tuple[str, str, int, int]]  # a language, the role of code or "", files and size
    keywords: list[_Scored]


class Folders:
    def __init__(
        self, catalog: Catalog, sizes: Mapping[str, int], ranking: Ranking, keywords: Keywords
    ) -> None:
        self._catalog = catalog
        self._sizes = sizes
        self._ranking = ranking
        self._keywords = keywords
        index = catalog.index
        self._glances = Derived(index, "main files", lambda: catalog.by_path, self._glance)
        # Most edits change the root's facts, and those are quicker to add up by the folder.
        self._tallies = Derived(index, "files at a glance", lambda: catalog.folders, self._tally)
        self.facts = Derived(index, "folder contents", lambda: catalog.folders, self._facts)

    def _glance(self, path: str) -> _Glance:
        file = self._catalog.by_path[path]
        entry = file.entry
        factor = 4 if entry.role.name == "source" else 1
        # A file's main symbols stand for it, the more so the more important it is.
        fame, main = 2 * self._ranking.level(path), self._ranking.symbols.of_file[path].anchors[:2]
        scores = (
            (k, factor * (fame if k.anchor in main else k.weight))
            for k in self._keywords.by_file[path]
        )
        # The script that builds a manual is not what its folder is about.
        is_code = entry.role.name != "docs" and any(s.is_code for s in file.record.symbols)
        return _Glance(
            (entry.language or PLAIN) if entry.status == "shown" else "",
            entry.role.name if is_code else "",
            [(k.word, score, score, path, k.line) for k, score in scores if score],
        )

    def _tally(self, folder: str) -> _Tally:
        sizes: dict[tuple[str, str], list[int]] = {}
        keywords: list[_Scored] = []
        for file in self._catalog.folders[folder]:
            glance = self._glances[file.path]
            sizes.setdefault(glance[:2], []).append(self._sizes[file.path])
            keywords += glance.keywords
        kinds = [(*kind, len(found), sum(found)) for kind, found in sizes.items()]
        return _Tally(kinds, _best(keywords, 2 * MAX_KEYWORDS))

    def _facts(self, path: str) -> Folder:
        tallies = [self._tallies[inner] for inner in sorted(self._catalog.folders_from(path))]
        numbers, sizes, code = Counter[str](), Counter[str](), Counter[str]()
        kinds = [kind for tally in tallies for kind in tally.kinds]
        for name, role, files, size in kinds:
            numbers[name] += files
            sizes[name] += size
            if role:
                code[name] += size
        languages = [(name, numbers[name], size) for name, size in sizes.most_common() if name]
        prose = sum(sizes[name] for name in _PROSE)
        # A manual stays one beside the few scripts that it needs.
        if prose > _MANUAL_FACTOR * code.total():
            code.clear()
        language = next((name for name, *_ in code.most_common(1) or languages), "")
        roles = Counter[str]()
        for name, role, files, _ in kinds:
            roles[role] += files if role and name == language else 0
        best = _best((one for tally in tallies for one in tally.keywords), MAX_KEYWORDS)
        keywords = [(word, at, line) for word, _, _, at, line in best]
        keywords.sort(key=lambda keyword: (keyword[0].casefold(), keyword))
        role = max(roles, key=roles.__getitem__) if code else ""
        role = "source" if roles["source"] else role
        return Folder(numbers.total(), sizes.total(), languages, language, role, keywords)


def _best(keywords: Iterable[_Scored], most: int) -> list[_Scored]:
    """Add up each keyword's scores, and return the most telling, each at its best place."""
    scores: defaultdict[str, int] = defaultdict(int)
    best: dict[str, _Scored] = {}
    for keyword in keywords:
        word = keyword[0]
        scores[word] += keyword[1]
        if best.setdefault(word, keyword)[2] < keyword[2]:
            best[word] = keyword
    chosen = sorted(scores, key=lambda word: (-scores[word], word))[:most]
    return [(word, scores[word], *best[word][2:]) for word in chosen]
