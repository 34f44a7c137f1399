"""One sentence for each file: the author's if there is one, else what it mainly holds."""

import re
from typing import NamedTuple

from sphinx_repodoc.analysis.clues import Clues, help_text
from sphinx_repodoc.analysis.conventions import described_by, known_purpose
from sphinx_repodoc.analysis.documented import Documented
from sphinx_repodoc.analysis.holdings import holdings, members_of, noun_of
from sphinx_repodoc.analysis.quoting import local_name
from sphinx_repodoc.analysis.ranking import Ranking
from sphinx_repodoc.analysis.testing import Tests
from sphinx_repodoc.analysis.uses import Uses
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import FileLinks, Target
from sphinx_repodoc.index.tables import Derived
from sphinx_repodoc.model import DOCUMENT_KINDS, NONE, Flag
from sphinx_repodoc.syntax.prose import first_sentence, shorten, states_purpose
from sphinx_repodoc.wording import count, letters_of, listing

MAX_LENGTH = 320
_FEW_LETTERS = 4
_FEW_WORDS = 3
_LABEL_WORDS = 6
_EMPTY_WORDS = frozenset(
    {"a", "an", "the", "for", "of", "and", "to", "this", "related", "various", "api", "support"}
    | {"class", "classes", "function", "functions", "module", "helpers", "utility", "utilities"}
    | {"implementation", "interface", "code", "file", "object", "instance"}
    | {"initialize", "initialise", "create", "creates", "new", "with", "given", "represents"}
)
_VERBS = ("Defines", "Declares", "Implements", "Passes", "Holds", "Covers", "Has")
_CANDIDATES = 3
"""A symbol further down the ranking does not stand for its file."""


class Summary(NamedTuple):
    text: str
    is_authors: bool = False  # in every word
    # Where the author wrote it, unless that is the top of the file itself.
    source: str = ""
    line: int = 0


class FileSummaries:
    def __init__(
        self,
        catalog: Catalog,
        links: Derived[FileLinks],
        uses: Uses,
        tests: Tests,
        ranking: Ranking,
        documented: Documented,
        clues: Clues,
    ) -> None:
        self._files = files = catalog.by_path
        self._links = links
        self._uses = uses
        self._tests = tests
        self._ranking = ranking
        self._documented = documented
        self._clues = clues
        self.table = Derived(catalog.index, "file summaries", lambda: files, self._of)

    def _of(self, path: str) -> Summary:
        file = self._files[path]
        stated = file.record.summary
        if stated and not (file.record.symbols and repeats_name(stated, path)):
            return Summary(stated, is_authors=True)
        if file.entry.status != "shown":
            return Summary("")
        if cover := self._documented.cover(file):
            return Summary(cover.text, True, cover.path, cover.line)
        main = self._ranking.main_symbols(file)
        told = help_text(file, file.record.symbols[main[0]]) if main else None
        if told and not repeats_name(told[0], path):
            return Summary(told[0], True, path, told[1])
        text = (
            known_purpose(file)
            or self._as_test(file)
            or self._by_comment(file, main)
            or ("" if main else self._as_stub(file))
            or holdings(file, main, self._links[path], self._clues)
        )
        return Summary(shorten(f"{stated.rstrip('.')}. {text}" if stated else text, MAX_LENGTH))

    def _as_test(self, file: File) -> str:
        cases = self._tests.cases(file) if file.entry.role.name == "test" else ()
        if not cases:
            return ""
        subjects = [reach.subject for reach in self._tests.subjects.get(file.path, ())[:1]]
        about = f" that {'uses' if len(cases) == 1 else 'use'} {subjects[0]}" if subjects else ""
        names = list(dict.fromkeys(shorten(case.name, 70) for case in cases))
        names = [f"“{name}”" if " " in name else name for name in names]
        examples = listing(names[:2], 2)
        return f"Holds {count(len(cases), 'test case')}{about}" + (
            f", such as {examples}." if len(names) > 2 else f": {examples}."
        )

    def _as_stub(self, file: File) -> str:
        code = described_by(file)
        if not code or code not in self._files:
            return ""
        return introduce(f"Declares the types of {code.rpartition('/')[2]}", self._of(code))

    def _by_comment(self, file: File, main: list[int]) -> str:
        ranked = self._ranking.symbols.of_file[file.path]
        for index in main[: 1 if ranked.stands_out else min(ranked.peers, _CANDIDATES)]:
            symbol = file.record.symbols[index]
            sentence = "" if symbol.kind in DOCUMENT_KINDS else self._sentence(file, index)
            # "Light renderer" adds nothing to `LightRenderer`.
            if len(letters_of(sentence).replace(letters_of(symbol.name), "")) < _FEW_LETTERS:
                continue
            own_words = _own_words(sentence, file.path + symbol.name)
            # One method of a class that a header declares is only a detail of the file.
            is_detail = symbol.flags & Flag.ATTACHED and len(main) > 1 and symbol.owner != NONE
            if not own_words or is_detail or sentence == file.record.summary:
                continue
            # Its methods say more than "Request prototype."
            is_short = sentence.isascii() and len(sentence.split()) < _FEW_WORDS
            is_label = is_short or len(own_words) < 2
            if is_label and members_of(file, symbol):
                continue
            if ranked.stands_out and sentence.startswith(f"{symbol.name} "):
                return sentence
            verb = "Declares" if symbol.flags & Flag.DECLARATION else "Defines"
            others = "" if ranked.stands_out else f", among other {noun_of(file, main, symbol)}"
            return f"{verb} {local_name(file, symbol)}{others}: {sentence}"
        return ""

    def _sentence(self, file: File, index: int) -> str:
        """A header usually has the comment that a definition lacks."""
        target = Target(file.path, file.record.anchor(index))
        places = (target, *self._uses.declarations(target))
        comments = (self._files[at.path].record.at(at.anchor).doc for at in places)
        return next(filter(states_purpose, map(first_sentence, comments)), "")


def repeats_name(sentence: str, path: str) -> bool:
    """Tell whether a label, such as "Cache helpers." in `cache.py`, adds nothing to a path."""
    return len(sentence.split()) <= _LABEL_WORDS and not _own_words(sentence, path)


def _own_words(sentence: str, name: str) -> list[str]:
    letters = letters_of(name)
    # Other scripts may have no spaces between their words.
    words = re.findall(r"[a-z\d]+|[^\W_]", sentence.lower())
    return [w for w in words if w not in _EMPTY_WORDS and re.sub("e?s$", "", w) not in letters]


def introduce(opening: str, summary: Summary) -> str:
    """Return "*opening*, which defines A." or "*opening*: The author's words."."""
    verb, _, rest = summary.text.partition(" ")
    if not summary.is_authors and verb in _VERBS:
        return f"{opening}, which {verb.lower()} {rest}"
    return f"{opening}: {summary.text}" if summary.text else f"{opening}."
