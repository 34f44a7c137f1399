"""Infer which tests reach a file, from what they import and name. This is not coverage."""

import math
import re
from typing import NamedTuple

from sphinx_repodoc import platforms
from sphinx_repodoc.analysis.graph import Graph
from sphinx_repodoc.analysis.links import Resolvers
from sphinx_repodoc.analysis.related import Counterparts, is_header, stem
from sphinx_repodoc.analysis.uses import Uses
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Derived, Inverted, Whole
from sphinx_repodoc.model import CALLABLE_KINDS, Symbol

# An `s` that begins a word is no plural: test_string, TestString.
_TEST_AFFIX = re.compile(
    r"^[\W_]*(?i:(?:unit_?)?test)(?:s(?![a-z])|S(?![A-Za-z]))?|(?i:(?:unit_?)?tests?|spec)[\W_]*$"
)
_PACKAGE_STEMS = {"__init__", "index", "mod", "lib", "tests", "test"}
_TEST_FOLDERS = {"", "test", "tests"}
_FEW_TESTS = 3
"""With fewer direct tests than this, those that reach a file through another are listed too."""


class Reach(NamedTuple):
    """Why one test file counts as a test of one other file."""

    test: str
    subject: str
    named_after: bool = False
    import_line: int = 0
    symbols: tuple[tuple[str, int], ...] = ()  # that it uses, each with a line of the test
    through: str = ""  # the file between the two
    score: float = 0.0


class Commands(NamedTuple):
    """How to run a file's tests, where that is known."""

    every_case: str | None = None
    first_case: str | None = None


def _topic(file: File, *, tested: bool = False) -> str:
    """Return "backenddevice" for backend_device.h, and as *tested* by test_backend_device.cpp."""
    name = file.folder.rpartition("/")[2] if stem(file) in _PACKAGE_STEMS else stem(file)
    return re.sub(r"[\W_]", "", _TEST_AFFIX.sub("", name) if tested else name).lower()


class Tests:
    def __init__(
        self,
        catalog: Catalog,
        resolvers: Resolvers,
        graph: Graph,
        uses: Uses,
        counterparts: Counterparts,
    ) -> None:
        self._files = files = catalog.by_path
        self._resolvers = resolvers
        self._graph = graph
        self._uses = uses
        self._counterparts = counterparts
        index = catalog.index
        self._has_cases = Derived(index, "cases", lambda: files, self._holds_cases)
        # A table of its own, so that a new file of other code leaves the lists of tests alone.
        self._test_code = Whole(index, "test code", self._find_test_code)
        self._topics = Derived(index, "test files", lambda: self._test_code, self._topic_tested)
        # Of each test file, most relevant first.
        self.subjects = Derived(index, "subjects of tests", self._tests, self._subjects_of)
        self._direct = Inverted(
            index, "tests", self._tests, lambda test: {r.subject: r for r in self.subjects[test]}
        )
        self._languages = Inverted[None](index, "tested languages", self._tests, self._languages_of)
        self._namesakes = Whole(index, "tests by name", self._find_namesakes)
        self.commands = Derived(index, "test commands", lambda: files, self._commands_for)

    def cases(self, file: File) -> list[Symbol]:
        return self._resolvers(file).cases(file)

    def _holds_cases(self, path: str) -> bool:
        return bool(self.cases(self._files[path]))

    def reaching(self, file: File) -> list[Reach]:
        """Return the tests of *file*, most relevant first."""
        if file.path in self._test_code:
            return []
        reaches = dict(self._direct[file.path])
        if len(reaches) < _FEW_TESTS:
            reaches = self._indirect(file) | reaches
            # Nearly every Python test passes through a binding, which imports nearly every file.
            if any(reach.named_after or not reach.through for reach in reaches.values()):
                reaches = {t: r for t, r in reaches.items() if not self._is_remote(r)}
        reaches = self._close_namesakes(file) | reaches
        reaches = {t: r for t, r in reaches.items() if r.import_line or _share_a_platform(r)}
        if self._has_cases[file.path]:
            reaches[file.path] = Reach(file.path, file.path, score=math.inf)
        return sorted(reaches.values(), key=lambda reach: (-reach.score, reach.test))

    def could_reach(self, file: File) -> bool:
        """Tell whether a test of *file* could have been found, so that finding none is news."""
        if file.entry.role.name != "source" or (file.entry.language or "") not in self._languages:
            return False
        return any(symbol.kind in CALLABLE_KINDS for symbol in file.record.symbols)

    def _languages_of(self, test: str) -> dict[str, None]:
        """Return a test's language, and those of what it reaches."""
        paths = (test, *(reach.subject for reach in self.subjects[test]))
        return dict.fromkeys(filter(None, (self._files[path].entry.language for path in paths)))

    def _is_remote(self, reach: Reach) -> bool:
        """Tell whether a test in another language merely uses one of the file's importers."""
        if reach.named_after or not reach.through:
            return False
        test, subject = self._files[reach.test], self._files[reach.subject]
        return self._resolvers(test) is not self._resolvers(subject)

    def _find_test_code(self) -> dict[str, None]:
        """pytest's settings may name files as tests, wherever they are."""
        return {
            path: None
            for path, file in self._files.items()
            if file.entry.role.name == "test"
            or (file.entry.language == "python" and self._has_cases[path])
        }

    def _topic_tested(self, path: str) -> str | None:
        """Return None for test code that is no test, such as a helper."""
        file = self._files[path]
        is_program = file.record.entry_line and "test" in file.name.lower()
        return _topic(file, tested=True) if is_program or self._has_cases[path] else None

    def _tests(self) -> list[str]:
        return [path for path in self._test_code if self._topics[path] is not None]

    def _commands_for(self, path: str) -> Commands:
        file = self._files[path]
        if not self._has_cases[path] and self._topics.get(path) is None:
            return Commands()
        command = self._resolvers(file).test_command
        every_case = command(file, ())
        return Commands(every_case, every_case and command(file, self.cases(file)[:1]))

    def _subjects_of(self, path: str) -> list[Reach]:
        test = self._files[path]
        used = self._uses.used_by(test)
        symbols: dict[str, list[tuple[str, int]]] = {}
        for target, line in used.items():
            if self._files[target.path].record.at(target.anchor).kind == "namespace":
                continue
            declarations = self._uses.declarations(target)
            for place in (target, *(d for d in declarations if is_header(self._files[d.path]))):
                name = self._files[place.path].record.at(place.anchor).name
                symbols.setdefault(place.path, []).append((name, line))
        imports = self._graph.edges[path].imports
        through = self._behind_headers(list({**imports, **symbols}))
        # Files of one package depend on each other with no import.
        import_lines = {found.line for found in test.record.imports}
        reaches = []
        for subject in {**imports, **symbols, **through}:
            if subject != path and subject not in self._test_code:
                line, named = imports.get(subject, 0), symbols.get(subject, [])
                reach = Reach(
                    path,
                    subject,
                    _topic(self._files[subject]) == self._topics[path],
                    line if line in import_lines else 0,
                    tuple(named),
                    through.get(subject, ""),
                )
                reaches.append(reach._replace(score=self._score(reach, len(used))))
        return sorted(reaches, key=lambda reach: (-reach.score, reach.subject))

    def _behind_headers(self, subjects: list[str]) -> dict[str, str]:
        """Return the implementations that only their headers lead to, each with that header."""
        found: dict[str, str] = {}
        known = set(subjects)
        for header in filter(is_header, map(self._files.__getitem__, subjects)):
            for other, _ in self._counterparts.of(header.path):
                if other not in known and _topic(self._files[other]) == _topic(header):
                    found.setdefault(other, header.path)
        return found

    def _score(self, reach: Reach, symbols_used: int = 0) -> float:
        test, subject = self._files[reach.test], self._files[reach.subject]
        topic = _topic(subject)
        # A program with no cases may be a benchmark or a helper.
        certainty = 1 if self._has_cases[reach.test] else 0.5
        return certainty * (
            10 * reach.named_after
            + 3 * (len(topic) > 3 and topic in re.sub(r"[\W_]", "", test.path.lower()))
            + 2 * bool(reach.import_line)
            + 2 * math.log2(1 + len(reach.symbols))
            + _common_folders(test, subject) / 2
            # A test of little else is more about this file.
            + 2 * len(reach.symbols) / (1 + symbols_used)
        )

    def _find_namesakes(self) -> dict[str, list[str]]:
        """Return for each file the tests that are named after it and seem to reach it."""
        by_topic: dict[str | None, list[File]] = {}
        for path in self._tests():
            by_topic.setdefault(self._topics[path], []).append(self._files[path])
        pairs = [
            (test, file)
            for file in self._files.values()
            if file.path not in self._test_code
            for test in by_topic.get(_topic(file), ())
        ]
        found: dict[str, list[str]] = {}
        mirrored = (pair for pair in pairs if _mirrors(*pair))
        connected = dict.fromkeys([*self._graph.connected(pairs), *mirrored])
        # Of a/pool.rs and b/pool.rs, only the first is meant by tests/a/test_pool.py.
        most: dict[tuple[str, str], int] = {}
        for test, file in connected:
            key = test.path, file.name
            most[key] = max(most.get(key, 0), _common_folders(test, file))
        for test, file in connected:
            if _common_folders(test, file) == most[test.path, file.name]:
                found.setdefault(file.path, []).append(test.path)
        return found

    def _close_namesakes(self, file: File) -> dict[str, Reach]:
        """Find the tests whose name and folder both say that they are about the file."""
        tests = (self._files[test] for test in self._namesakes.get(file.path, ()))
        close = (Reach(t.path, file.path, named_after=True) for t in tests if _mirrors(t, file))
        return {reach.test: reach._replace(score=self._score(reach)) for reach in close}

    def _indirect(self, file: File) -> dict[str, Reach]:
        """Find tests of the file's importers, and tests named after it that import it at last."""
        found: dict[str, Reach] = {}
        for importer in self._graph.importers[file.path]:
            for test, reach in self._direct[importer].items():
                # Merely importing a package says nothing of each module that it gathers.
                if reach.named_after or reach.symbols:
                    score = reach.score / 100
                    if test not in found or found[test].score < score:
                        found[test] = Reach(test, file.path, through=importer, score=score)
        for test in self._namesakes.get(file.path, ()):
            reach = found.get(test, Reach(test, file.path))._replace(named_after=True)
            found[test] = reach._replace(score=self._score(reach) / 2)
        return found


def _folder_words(file: File) -> set[str]:
    return set(re.split(r"[/_-]", file.folder.lower())) - _TEST_FOLDERS


def _common_folders(one: File, other: File) -> int:
    return len(_folder_words(one) & _folder_words(other))


def _mirrors(test: File, file: File) -> bool:
    """Tell whether the folders match as `tests/generic_views` and `views/generic` do."""
    words = _folder_words(test)
    last = re.split(r"[_-]", file.folder.rpartition("/")[2].lower())
    is_alike = words <= _folder_words(file) and not words.isdisjoint(last)
    return is_alike and test.entry.language == file.entry.language


def _share_a_platform(reach: Reach) -> bool:
    return bool(platforms.of_path(reach.test) & platforms.of_path(reach.subject))
