"""What the repository's own prose says of its code: the names that it uses, and the modules that it
covers. Names are matched by their spelling alone, so they weigh in the ranking and make no link.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from sphinx_repodoc.analysis.conventions import is_stub
from sphinx_repodoc.analysis.lookup import module_name
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Derived, Inverted, Whole
from sphinx_repodoc.model import Flag, Symbol
from sphinx_repodoc.syntax.prose import first_sentence, states_purpose

PROSE = ("markdown", "restructuredtext", "text")
_DESCRIBED = 8
"""An entry of an API reference counts as this many mentions."""

_NAME = r"\w++(?:(?:\.|::)\w++)*+"
_DIRECTIVE = r"^[ \t]*+(?:\.\. |[`:]{3,}\{)(?:\w+:)?(?:auto|doxygen)?"
_ENTRY = re.compile(
    rf"{_DIRECTIVE}(?:class|exception|struct|function|method|decorator)(?:::|\}}) +({_NAME})", re.M
)
_MENTION = re.compile(rf"`[~.]?({_NAME})(?:\(\))?`|(?<![\w.:])\.?({_NAME})\(")
_MODULE = re.compile(
    rf"{_DIRECTIVE}module(?:::|\}}) +([\w.]+)[ \t]*\n((?:[ \t]+\S.*\n)*)", re.MULTILINE
)
_SYNOPSIS = re.compile(r":synopsis:((?:.|\n(?![ \t]*:\w+:\s))*)")


class Cover(NamedTuple):
    """A document's sentence about a module."""

    text: str
    path: str
    line: int


class Documented:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        index = catalog.index
        self._names = Derived(index, "names in a document", self._documents, self._names_in)
        self._mentions = Whole(index, "names in prose", self._count)
        self._definers = Inverted[None](
            index, "documented names", lambda: catalog.by_path, self._defined_in
        )
        # By the last part of the module's name.
        self._covers = Inverted(index, "covered modules", self._documents, self._covers_in)

    def weight(self, symbol: Symbol) -> float:
        """Return how much the prose speaks of a symbol. Namesakes in other files take a share."""
        found = ((self._mentions.get(key), key) for key in _keys(symbol))
        return sum(weight / max(len(self._definers[key]), 1) for weight, key in found if weight)

    def cover(self, file: File) -> Cover | None:
        """Return what the one document that describes a Python module says of it."""
        name = ".".join(("", *self._catalog.root_names, module_name(file)))
        by_document = self._covers[name.rpartition(".")[2]] if module_name(file) else {}
        found = [
            cover
            for covers in by_document.values()
            for module, cover in covers
            if name.endswith(f".{module}") and self._is_top(file, module)
        ]
        return found[0] if len(found) == 1 else None

    def _is_top(self, file: File, module: str) -> bool:
        """`json` is not `app/json.py`, if `app` is a package."""
        parts = module_name(file).split(".")
        above = parts[: max(len(parts) - len(module.split(".")), 0)]
        is_inner = bool(above) and "/".join([*above, "__init__.py"]) in self._catalog.by_path
        return file.entry.role.name == "source" and not is_inner

    def _documents(self) -> list[str]:
        files = self._catalog.in_language(*PROSE)
        return [file.path for file in files if file.entry.role.name == "docs"]

    def _names_in(self, path: str) -> dict[str, int]:
        """Counts are rounded, so that most edits of prose change nothing."""
        text = self._catalog.text_of(path)
        counts = Counter(quoted or called for quoted, called in _MENTION.findall(text))
        counts.update(_ENTRY.findall(text) * _DESCRIBED)
        keys: Counter[str] = Counter()
        for name, number in counts.items():
            *_, owner, last = ["", *re.split(r"\.|::", name)]
            for key in (f"{owner}.{last}", owner) if owner[:1].isupper() else (last,):
                keys[key] += number
        return {key: number.bit_length() for key, number in sorted(keys.items())}

    def _count(self) -> dict[str, int]:
        total: Counter[str] = Counter()
        for path in self._documents():
            total.update(self._names[path])
        return {key: 1 << number.bit_length() - 1 for key, number in total.items()}

    def _defined_in(self, path: str) -> dict[str, None]:
        file = self._catalog.by_path[path]
        if file.entry.role.name != "source" or is_stub(file):
            return {}
        keys = (key for symbol in file.record.symbols for key in _keys(symbol))
        return dict.fromkeys(key for key in keys if key in self._mentions)

    def _covers_in(self, path: str) -> dict[str, list[tuple[str, Cover]]]:
        found: dict[str, list[tuple[str, Cover]]] = {}
        for module, cover in _covers(self._catalog.by_path[path]):
            found.setdefault(module.rpartition(".")[2], []).append((module, cover))
        return found


def _keys(symbol: Symbol) -> tuple[str, ...]:
    """Return the spellings by which prose may name a symbol."""
    if symbol.flags & (Flag.LOCAL | Flag.INTERNAL) or symbol.is_forward:
        return ()
    if symbol.kind == "method":
        owner = symbol.qualifier.replace("::", ".").rpartition(".")[2]
        return symbol.name, f"{owner}.{symbol.name}"
    return (symbol.name,) if symbol.is_code else ()


def _covers(document: File) -> Iterator[tuple[str, Cover]]:
    record = document.record
    matches = list(_MODULE.finditer(record.lines.text))
    for match in matches:
        stated = _SYNOPSIS.search(match[2])
        if stated and states_purpose(text := first_sentence(stated[1])):
            yield match[1], Cover(text, document.path, record.lines.line_of(match.start(1)))
        elif len(matches) == 1 and record.summary and _is_at_top(document, match.start(1)):
            yield match[1], Cover(record.summary, document.path, record.summary_line)


def _is_at_top(document: File, offset: int) -> bool:
    """Below a second heading, a module is only one of the page's subjects."""
    line = document.record.lines.line_of(offset)
    return sum(symbol.line < line for symbol in document.record.symbols) < 2
