"""Read a coverage report in Cobertura's XML or in LCOV's format. Only line coverage is read."""

import codecs
import re
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.parsers import expat

_FORMATS = "Cobertura XML or LCOV"
_LCOV_START = re.compile(r"\s*(?:#.*\n\s*)*(?:TN|SF):")
_ABSOLUTE = re.compile(r"[/\\]|[A-Za-z]:[/\\]")
_MILLISECONDS_FROM = 10**11


class Unreadable(Exception):
    """Its message continues "the report ..."."""


@dataclass
class Recorded:
    """What a report says of one file."""

    is_run: dict[int, bool] = field(default_factory=dict)  # by line
    checksums: dict[int, str] = field(default_factory=dict)  # by line: its MD5

    def add(self, line: str, hits: str) -> None:
        # Some tools write large counts as floats, and give an empty file a line 0.
        if (number := int(line)) > 0:
            self.is_run[number] = float(hits) > 0 or self.is_run.get(number, False)


Spellings = tuple[str, ...]
"""The paths that one file may have had: Cobertura does not say which source folder holds it."""


class Report(NamedTuple):
    files: dict[Spellings, Recorded]
    time: float | None = None  # when it was made, if it says so


def parse_report(content: bytes) -> Report:
    """Raises `Unreadable`."""
    if content.startswith(b"SQLite format"):
        raise Unreadable("is coverage.py's own data; `coverage xml` makes a report of it")
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = content.decode("utf-16" if is_wide else "utf-8-sig", "replace")
    if _LCOV_START.match(text):
        return _lcov(text)
    if text.lstrip().startswith("<"):
        return _Cobertura().read(content)
    raise Unreadable(f"is not {_FORMATS}" if text.strip() else "is empty")


def is_absolute(path: str) -> bool:
    """Tell it for a path of any system."""
    return bool(_ABSOLUTE.match(path))


def _lcov(text: str) -> Report:
    files: dict[Spellings, Recorded] = {}
    current = None
    for number, row in enumerate(text.split("\n"), 1):
        tag, _, value = row.strip().partition(":")
        try:
            if tag == "SF":
                current = files.setdefault((value,), Recorded())
            elif tag == "end_of_record":
                current = None
            elif tag == "DA" and current:
                line, hits, *checksum = value.split(",")
                current.add(line, hits)
                if checksum and int(line) > 0:
                    current.checksums[int(line)] = checksum[0]
        except ValueError:
            raise Unreadable(f"is damaged: line {number} is not valid LCOV") from None
    if current:
        raise Unreadable("is cut short: its last file has no end_of_record")
    return Report(files)


class _Cobertura:
    """Expat builds no tree, and never loads the DTD that these reports name."""

    def __init__(self) -> None:
        self._open: list[str] = []  # the elements around the parser's place
        self._sources: list[str] = []
        self._files: dict[str, Recorded] = {}
        self._current = Recorded()
        self._time: float | None = None

    def read(self, content: bytes) -> Report:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.EndElementHandler = lambda name: self._open.pop()
        parser.CharacterDataHandler = self._text
        parser.EntityDeclHandler = self._refuse_entity
        try:
            parser.Parse(content, True)
        except expat.ExpatError as error:
            raise Unreadable(f"is damaged XML ({error})") from None
        except (LookupError, ValueError):
            line = parser.CurrentLineNumber
            raise Unreadable(f"is damaged: line {line} is not valid Cobertura XML") from None
        files = {self._spellings(name): found for name, found in self._files.items()}
        return Report(files, self._time)

    def _spellings(self, name: str) -> Spellings:
        sources = [source.strip() for source in self._sources]
        if is_absolute(name) or not sources:
            return (name,)
        return tuple(f"{source}/{name}" if source else name for source in sources)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        # Clover's reports have the same root, and a project in it.
        if (not self._open and name != "coverage") or (len(self._open), name) == (1, "project"):
            raise Unreadable(f"is XML of another kind, not {_FORMATS}")
        if not self._open and (stamp := attributes.get("timestamp", "")).isdecimal():
            self._time = int(stamp) / 1000 if int(stamp) >= _MILLISECONDS_FROM else int(stamp) + 1
        elif name == "source":
            self._sources.append("")
        elif name == "class":
            self._current = self._files.setdefault(attributes["filename"], Recorded())
        elif name == "line":
            self._current.add(attributes["number"], attributes["hits"])
        self._open.append(name)

    def _text(self, text: str) -> None:
        if self._open[-1] == "source":
            self._sources[-1] += text

    def _refuse_entity(self, *declaration: object) -> None:
        raise Unreadable("declares XML entities, which no coverage tool writes")
