"""Infer which tests reach a file, from what they import and name. This is not coverage."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sphinx_repodoc.analysis.graph import Graph
from sphinx_repodoc.analysis.related import Counterpart, is_header, stem
from sphinx_repodoc.analysis.uses import Uses
from sphinx_repodoc.linking.catalog import Catalog, File
from sphinx_repodoc.linking.values import Target
from sphinx_repodoc.model import NONE, Flag, Symbol

_TEST_AFFIX = re.compile(r"^(?:unit)?tests?|(?:unit)?tests?$|spec$")
_PACKAGE_STEMS = {"__init__", "index", "mod", "lib", "tests", "test"}
_FEW_TESTS = 3
"""With fewer direct tests than this, those that reach a file through another are listed too."""


@dataclass(slots=True)
class Reach:
    """Why one test file counts as a test of one other file."""

    test: int
    subject: int
    named_after: bool = False
    import_line: int = 0
    symbols: list[tuple[Target, int]] = field(default_factory=list)  # each with a line of the test
    through: int = NONE  # the file between the two
    score: float = 0.0


def cases_of(file: File) -> list[Symbol]:
    """Return the test cases. Python's are known only by name, so their file's name counts too."""
    cases = [symbol for symbol in file.outline.symbols if symbol.flags & Flag.TEST]
    if file.entry.language != "python":
        return cases
    if file.entry.role.name != "test":
        return []
    return [case for case in cases if case.parent != NONE or "test" in file.name.lower()]


def _is_test(file: File) -> bool:
    if file.entry.role.name != "test":
        return False
    is_program = file.outline.entry_line and "test" in file.name.lower()
    return bool(is_program or cases_of(file))


def _topic(file: File) -> str:
    """Return "backenddevice" for both backend_device.h and test_backend_device.cpp."""
    name = file.folder.rpartition("/")[2] if stem(file) in _PACKAGE_STEMS else stem(file)
    return re.sub(r"[\W_]", "", name.lower())


class Tests:
    def __init__(
        self,
        catalog: Catalog,
        graph: Graph,
        uses: Uses,
        counterparts: Mapping[int, Sequence[Counterpart]],
    ) -> None:
        self._files = catalog.files
        self._graph = graph
        self._uses = uses
        self._direct: defaultdict[int, dict[int, Reach]] = defaultdict(dict)
        self._by_topic: defaultdict[str, list[int]] = defaultdict(list)
        self.subjects: dict[int, list[Reach]] = {}  # of each test file, most relevant first
        self._with_cases = {file.id for file in catalog.files if cases_of(file)}
        for test in filter(_is_test, catalog.files):
            topic = _TEST_AFFIX.sub("", _topic(test))
            self._by_topic[topic].append(test.id)
            reaches = self._reaches(test, counterparts)
            for reach in reaches:
                reach.named_after = _topic(self._files[reach.subject]) == topic
                reach.score = self._score(reach)
                self._direct[reach.subject][test.id] = reach
            self.subjects[test.id] = sorted(reaches, key=lambda r: (-r.score, r.subject))

    def _reaches(
        self, test: File, counterparts: Mapping[int, Sequence[Counterpart]]
    ) -> list[Reach]:
        reaches: dict[int, Reach] = {}

        def reach(subject: int) -> Reach:
            return reaches.get(subject) or reaches.setdefault(subject, Reach(test.id, subject))

        # Files of one package depend on each other with no import.
        import_lines = {found.line for found in test.outline.imports}
        for subject, line in self._graph.imports[test.id].items():
            reach(subject).import_line = line if line in import_lines else 0
        for target, site in self._uses.used[test.id].items():
            if self._files[target.file].outline.symbols[target.symbol].kind == "namespace":
                continue
            declarations = self._uses.declarations.get(target, ())
            headers = [place for place in declarations if is_header(self._files[place.file])]
            for place in (target, *headers):
                reach(place.file).symbols.append((place, site.line))
        for header in [subject for subject in reaches if is_header(self._files[subject])]:
            for twin in counterparts.get(header, ()):
                if twin.file not in reaches and _topic(self._files[twin.file]) == _topic(
                    self._files[header]
                ):
                    reach(twin.file).through = header
        return [
            r
            for r in reaches.values()
            if r.subject != test.id and not _is_test_code(self._files[r.subject])
        ]

    def _score(self, reach: Reach) -> float:
        test, subject = self._files[reach.test], self._files[reach.subject]
        common_folders = set(test.folder.split("/")) & set(subject.folder.split("/"))
        topic = _topic(subject)
        # A program with no cases may be a benchmark or a helper.
        certainty = 1 if reach.test in self._with_cases else 0.5
        return certainty * (
            10 * reach.named_after
            + 3 * (len(topic) > 3 and topic in re.sub(r"[\W_]", "", test.path.lower()))
            + 2 * bool(reach.import_line)
            + 2 * math.log2(1 + len(reach.symbols))
            + len(common_folders) / 2
            # A test of little else is more about this file.
            + 2 * len(reach.symbols) / (1 + len(self._uses.used[test.id]))
        )

    def reaching(self, file: File) -> list[Reach]:
        """Return the tests of *file*, most relevant first."""
        if _is_test_code(file):
            return []
        reaches = dict(self._direct.get(file.id, {}))
        if len(reaches) < _FEW_TESTS:
            reaches = self._indirect(file) | reaches
        if file.id in self._with_cases:
            reaches[file.id] = Reach(file.id, file.id, score=math.inf)
        return sorted(reaches.values(), key=lambda reach: (-reach.score, reach.test))

    def _indirect(self, file: File) -> dict[int, Reach]:
        """Find tests of the file's importers, and tests named after it that import it at last."""
        found: dict[int, Reach] = {}
        for importer, _ in self._graph.importers[file.id]:
            for reach in self._direct.get(importer, {}).values():
                # Merely importing a package says nothing of each module that it gathers.
                if reach.named_after or reach.symbols:
                    score = reach.score / 100
                    if reach.test not in found or found[reach.test].score < score:
                        found[reach.test] = Reach(
                            reach.test, file.id, through=importer, score=score
                        )
        for test in self._by_topic.get(_topic(file), ()):
            if self._graph.dependents[file.id] >> test & 1:
                reach = found.setdefault(test, Reach(test, file.id))
                reach.named_after = True
                reach.score = self._score(reach) / 2
        return found


def _is_test_code(file: File) -> bool:
    return file.entry.role.name == "test"
