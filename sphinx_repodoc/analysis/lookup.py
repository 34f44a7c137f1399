"""Find the file, lines or symbol that an author names in prose."""

import difflib
import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.linking.catalog import File, normalise
from sphinx_repodoc.linking.values import Is, Target, Value
from sphinx_repodoc.model import DOCUMENT_KINDS, Flag, Symbol
from sphinx_repodoc.wording import count, listing

_LINES = re.compile(r"(.+)#L(\d{1,9})(?:-L?(\d{1,9}))?", re.DOTALL)
_SEPARATOR = re.compile(r"::|\.")


class NotFound(LookupError):
    """Says what is missing or ambiguous, and names the candidates."""


class Span(NamedTuple):
    file: File
    first: int = 0  # 0 for the whole file
    last: int = 0


def _dotted(name: str) -> str:
    return name.replace("::", ".")


def module_name(file: File) -> str:
    """Return "src.pkg.pool" for src/pkg/pool.py, and "" for a file that is not Python."""
    if not file.name.endswith((".py", ".pyi")):
        return ""
    return file.path.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")


def _suggestion(wanted: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(wanted, list(known), n=3, cutoff=0.75)
    return f"; did you mean {' or '.join(close)}?" if close else ""


class Lookup:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._catalog = repository.catalog

    def file(self, target: str) -> Span:
        """Find ``path``, ``path#L10`` or ``path#L10-L20``."""
        ranged = None if self._file_at(target) else _LINES.fullmatch(target)
        path = ranged[1] if ranged else target
        file = self._file_at(path)
        if file is None:
            named = self._catalog.by_name.get(path.rpartition("/")[2], [])
            hint = f"; did you mean {listing([f.path for f in named], 4)}?" if named else ""
            hint = hint or _suggestion(path, self._catalog.by_path)
            raise NotFound(f"no documented file {path!r}{hint}")
        if not file.entry.has_page or (ranged and file.entry.status != "shown"):
            raise NotFound(f"{path!r} is not shown: {file.entry.reason}")
        if not ranged:
            return Span(file)
        first, last = int(ranged[2]), int(ranged[3] or ranged[2])
        if not 1 <= first <= last <= len(file.record.lines):
            length = count(len(file.record.lines), "line")
            raise NotFound(f"no such lines in {target!r}: the file has {length}")
        return Span(file, first, last)

    def names_lines(self, target: str) -> bool:
        """Tell a file or its lines from a symbol."""
        return bool(self._file_at(target) or _LINES.fullmatch(target))

    def _file_at(self, path: str) -> File | None:
        return self._catalog.by_path.get(normalise("", path) or "")

    def folder(self, target: str) -> str:
        path = normalise("", target)
        if path is None or path not in self._catalog.folders:
            hint = _suggestion(target, self._catalog.folders)
            raise NotFound(f"no documented folder {target!r}{hint}")
        return path

    def keyword(self, target: str) -> str:
        index = self._repository.keywords.index
        if target in index:
            return target
        alike = [word for word in index if word[:1].lower() == target[:1].lower()]
        for word in alike:
            if word.lower() == target.lower():
                return word
        raise NotFound(f"no keyword {target!r}{_suggestion(target, alike)}")

    def split(self, target: str) -> tuple[File | None, str]:
        """The first ``::`` ends a path only if a documented file precedes it."""
        path, separator, name = target.partition("::")
        file = self._file_at(path) if separator else None
        return (file, name) if file else (None, target)

    def symbol(self, target: str) -> Target:
        """Find ``path::name``, a Python dotted name, or the tail of a qualified name."""
        file, name = self.split(target)
        found = self._best(self._in_file(file, name) if file else self._anywhere(name))
        if len(found) == 1:
            return found[0]
        if found:
            names = listing([self.full_name(place) for place in found], 8)
            raise NotFound(f"{target!r} is ambiguous: it may be {names}")
        if file:
            known = (symbol.qualname for symbol in file.outline.symbols)
            raise NotFound(f"no symbol {name!r} in {file.path}{_suggestion(name, known)}")
        last = _SEPARATOR.split(name)[-1]
        same = [self.full_name(place) for place in self._best(self._by_name.get(last, []))]
        hint = f"; did you mean {listing(same, 4)}?" if same else ""
        hint = hint or _suggestion(last, (n for n in self._by_name if n[:1] == last[:1]))
        raise NotFound(f"no symbol {target!r}{hint}")

    def full_name(self, target: Target) -> str:
        return f"{self._catalog.files[target.file].path}::{self._symbol(target).qualname}"

    def _symbol(self, target: Target) -> Symbol:
        return self._repository.symbol(target)

    def _in_file(self, file: File, name: str) -> list[Target]:
        wanted = _dotted(name)
        names = [_dotted(symbol.qualname) for symbol in file.outline.symbols]
        exact = [index for index, qualname in enumerate(names) if qualname == wanted]
        tails = [index for index, qualname in enumerate(names) if qualname.endswith("." + wanted)]
        return [Target(file.id, index) for index in exact or tails]

    def _anywhere(self, name: str) -> list[Target]:
        wanted = "." + _dotted(name)
        found = []
        # A name can hold a separator itself, as the test case `Suite.Name` does.
        for start in (0, *(match.end() for match in _SEPARATOR.finditer(name))):
            for target in self._by_name.get(name[start:], ()):
                module = module_name(self._catalog.files[target.file])
                if f".{module}.{_dotted(self._symbol(target).qualname)}".endswith(wanted):
                    found.append(target)
        return found or self.python_object(name)

    def python_object(self, name: str) -> list[Target]:
        """Follow a dotted name as an import would, through re-exports and bases."""
        parts = name.split(".")
        for cut in range(len(parts) - 1, 0, -1):
            found = []
            for file in self._modules.get(parts[cut - 1], ()):
                if self._import_name(file).endswith("." + ".".join(parts[:cut])):
                    found += self._follow(file, parts[cut:])
            if found:
                return list(dict.fromkeys(found))
        return []

    def _import_name(self, file: File) -> str:
        """Begin with the root's own name, since the root may be a package."""
        name = ".".join(("", *self._catalog.root_names, module_name(file)))
        return name.removesuffix(".__init__")

    def _follow(self, file: File, names: list[str]) -> list[Target]:
        resolver = self._repository.resolvers(file)
        path = file.path.rpartition(".")[0].removesuffix("__init__").rstrip("/")
        values: tuple[Value, ...] = (Value(Is.MODULE, file.id, name=path),)
        for name in names:
            values = tuple(m for v in resolver.contents(values) for m in resolver.member(v, name))
        return [Target(v.file, v.symbol) for v in resolver.narrow(values) if v.kind == Is.SYMBOL]

    def _best(self, found: list[Target]) -> list[Target]:
        """Drop the weaker candidates, then keep the first of each name in each file."""
        names = {self._symbol(target).qualname for target in found}

        def weakness(target: Target) -> tuple[bool, bool, bool]:
            symbol = self._symbol(target)
            is_constructor = symbol.kind == "method" and symbol.qualifier in names
            is_stub = self._catalog.files[target.file].name.endswith((".pyi", ".d.ts"))
            is_declaration = is_stub or bool(symbol.flags & Flag.DECLARATION)
            return is_constructor, bool(symbol.flags & Flag.LOCAL), is_declaration

        least = min(map(weakness, found), default=None)
        first: dict[tuple[int, str], Target] = {}
        for target in found:
            if weakness(target) == least:
                first.setdefault((target.file, self._symbol(target).qualname), target)
        return list(first.values())

    @cached_property
    def _by_name(self) -> dict[str, list[Target]]:
        named: dict[str, list[Target]] = {}
        for file in self._catalog.files:
            for index, symbol in enumerate(file.outline.symbols):
                if symbol.kind not in DOCUMENT_KINDS:
                    named.setdefault(symbol.name, []).append(Target(file.id, index))
        return named

    @cached_property
    def _modules(self) -> dict[str, list[File]]:
        modules: dict[str, list[File]] = {}
        for file in filter(module_name, self._catalog.files):
            modules.setdefault(self._import_name(file).rpartition(".")[2], []).append(file)
        return modules
