"""Find the file, lines or symbol that an author names in prose."""

import difflib
import re
from collections.abc import Iterable
from typing import NamedTuple

from sphinx_repodoc.analysis.api_objects import ApiObject, ApiObjects
from sphinx_repodoc.analysis.conventions import is_stub
from sphinx_repodoc.analysis.keywords import Keywords, run_of
from sphinx_repodoc.analysis.links import Resolvers
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File, StoredRecord
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.linking.anchors import target_of
from sphinx_repodoc.linking.values import Is, Value
from sphinx_repodoc.model import DOCUMENT_KINDS, NONE, Flag, Symbol
from sphinx_repodoc.paths import normalise
from sphinx_repodoc.wording import count, listing

_LINES = re.compile(r"(.+)#L(\d{1,9})(?:-L?(\d{1,9}))?", re.DOTALL)
_MODULE_SUFFIXES = (".py", ".pyi", ".pyx")
_GIVES_WAY = Flag.DECLARATION | Flag.HIDDEN
_MAX_OTHERS = 8
_SEPARATOR = re.compile(r"::|\.")


class NotFound(LookupError):
    """Says what is missing or ambiguous, and names the candidates."""


class Found(NamedTuple):
    """A folder, a file, some of its lines, or a symbol with its lines."""

    path: str
    first: int = 0
    last: int = 0
    symbol: Target | None = None
    others: tuple[Target, ...] = ()  # that hold under other conditions


def _dotted(name: str) -> str:
    return name.replace("::", ".")


def module_name(file: File) -> str:
    """Return "src.pkg.pool" for src/pkg/pool.py, and "" for a file that is not Python."""
    if not file.name.endswith(_MODULE_SUFFIXES):
        return ""
    return file.path.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")


def _conditions(record: StoredRecord, symbol: Symbol) -> tuple[str, ...]:
    """Return its own, and those of the symbols around it."""
    found = [symbol.condition]
    while symbol.parent != NONE:
        symbol = record.symbols[symbol.parent]
        found.append(symbol.condition)
    return tuple(filter(None, found))


def _suggestion(wanted: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(wanted, list(known), n=3, cutoff=0.75)
    return f"; did you mean {' or '.join(close)}?" if close else ""


class Lookup:
    def __init__(self, catalog: Catalog, resolvers: Resolvers, keywords: Keywords) -> None:
        self._catalog = catalog
        self._resolvers = resolvers
        self._keywords = keywords
        self._api_objects = ApiObjects(catalog, resolvers)

    def find(self, role: str, target: str) -> Found:
        """Find the target of one of our roles, of "source" or of "any". Raises `NotFound`."""
        if role == "folder":
            return Found(self._folder(target))
        if role == "any" and not self.starts_with_path(target):
            raise NotFound(f"{target!r} is not of the form path::name")
        if role == "file" or (role == "source" and self._names_lines(target)):
            return self._file(target)
        return self.place_of(self._find_symbol(target))

    def place_of(self, target: Target) -> Found:
        symbol = self._symbol(target)
        return Found(target.path, symbol.first_line, symbol.end_line, target, self._others(target))

    def _others(self, target: Target) -> tuple[Target, ...]:
        """Return what a file defines in place of a symbol, under `else` or another `#if`."""
        record, own = self._catalog.by_path[target.path].record, self._symbol(target)
        conditions = {_conditions(record, own)}
        found = []
        for item in record.called(own.name):
            if isinstance(item, int) and (other := record.symbols[item]).qualname == own.qualname:
                is_rival = (
                    not other.flags & _GIVES_WAY and _conditions(record, other) not in conditions
                )
                found += [Target(target.path, record.anchor(item))] if is_rival else []
                conditions |= {_conditions(record, other)} if is_rival else set()
        return tuple(found[:_MAX_OTHERS])

    def starts_with_path(self, target: str) -> bool:
        return self._split(target)[0] is not None

    def _file(self, target: str) -> Found:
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
            return Found(file.path)
        first, last = int(ranged[2]), int(ranged[3] or ranged[2])
        if not 1 <= first <= last <= file.record.length:
            length = count(file.record.length, "line")
            raise NotFound(f"no such lines in {target!r}: the file has {length}")
        return Found(file.path, first, last)

    def _names_lines(self, target: str) -> bool:
        """Tell a file or its lines from a symbol."""
        return bool(self._file_at(target) or _LINES.fullmatch(target))

    def _file_at(self, path: str) -> File | None:
        return self._catalog.by_path.get(normalise("", path) or "")

    def _folder(self, target: str) -> str:
        path = normalise("", target)
        if path is None or path not in self._catalog.folders:
            hint = _suggestion(target, self._catalog.folders)
            raise NotFound(f"no documented folder {target!r}{hint}")
        return path

    def keyword(self, target: str) -> str:
        run = self._keywords.in_run(run_of(target))
        if target in run:
            return target
        if same := [word for word in run if word.lower() == target.lower()]:
            return same[0]
        runs = (run for run in self._keywords.runs() if run[:1] == run_of(target)[:1])
        alike = (word for run in runs for word in self._keywords.in_run(run))
        raise NotFound(f"no keyword {target!r}{_suggestion(target, alike)}")

    def _split(self, target: str) -> tuple[File | None, str]:
        """The first ``::`` ends a path only if a documented file precedes it."""
        path, separator, name = target.partition("::")
        file = self._file_at(path) if separator else None
        return (file, name) if file else (None, target)

    def _find_symbol(self, target: str) -> Target:
        """Find ``path::name``, a Python dotted name, or the tail of a qualified name."""
        file, name = self._split(target)
        found = self._best(self._in_file(file, name) if file else self._anywhere(name))
        if len(found) == 1:
            return found[0]
        if found:
            names = listing([self._full_name(place) for place in found], 8)
            raise NotFound(f"{target!r} is ambiguous: it may be {names}")
        if file:
            known = (symbol.qualname for symbol in file.record.symbols)
            raise NotFound(f"no symbol {name!r} in {file.path}{_suggestion(name, known)}")
        last = _SEPARATOR.split(name)[-1]
        same = [self._full_name(place) for place in self._best(self._named(last))]
        hint = f"; did you mean {listing(same, 4)}?" if same else ""
        hint = hint or _suggestion(
            last, (n for n in self._catalog.defined_names() if n[:1] == last[:1])
        )
        raise NotFound(f"no symbol {target!r}{hint}")

    def _full_name(self, target: Target) -> str:
        return f"{target.path}::{self._symbol(target).qualname}"

    def _symbol(self, target: Target) -> Symbol:
        return self._catalog.by_path[target.path].record.at(target.anchor)

    def _in_file(self, file: File, name: str) -> list[Target]:
        wanted = _dotted(name)
        names = [_dotted(symbol.qualname) for symbol in file.record.symbols]
        exact = [index for index, qualname in enumerate(names) if qualname == wanted]
        tails = [index for index, qualname in enumerate(names) if qualname.endswith("." + wanted)]
        return [Target(file.path, file.record.anchor(index)) for index in exact or tails]

    def _anywhere(self, name: str) -> list[Target]:
        wanted = "." + _dotted(name)
        found = []
        # A name can hold a separator itself, as the test case `Suite.Name` does.
        for start in (0, *(match.end() for match in _SEPARATOR.finditer(name))):
            for target in self._named(name[start:]):
                module = module_name(self._catalog.by_path[target.path])
                if f".{module}.{_dotted(self._symbol(target).qualname)}".endswith(wanted):
                    found.append(target)
        return found or self._python_object(name)

    def api_object(self, wanted: ApiObject) -> list[Target]:
        """Return all that an entry of the user's API reference may describe."""
        if wanted.domain == "py":
            return self._best(self._python_object(wanted.name))
        return self._api_objects.find(wanted)

    def _python_object(self, name: str) -> list[Target]:
        """Follow a dotted name as an import would, through re-exports and bases."""
        parts = name.split(".")
        for cut in range(len(parts) - 1, 0, -1):
            found = []
            for file in self._modules(parts[cut - 1]):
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
        resolver = self._resolvers(file)
        path = file.path.rpartition(".")[0].removesuffix("__init__").rstrip("/")
        values: tuple[Value, ...] = (Value(Is.MODULE, file.id, name=path),)
        for name in names:
            values = tuple(
                m for v in resolver.contents(values) for m in resolver.member_of(v, name)
            )
        places = (resolver.target(file, (value,)) for value in resolver.narrow(values))
        return [target_of(self._catalog, at) for at in places if at and at.symbol != NONE]

    def _best(self, found: list[Target]) -> list[Target]:
        """Drop the weaker candidates, then keep the first of each name in each file."""
        names = {self._symbol(target).qualname for target in found}

        def weakness(target: Target) -> tuple[bool, bool, bool]:
            symbol = self._symbol(target)
            is_constructor = symbol.kind == "method" and symbol.qualifier in names
            file = self._catalog.by_path[target.path]
            is_declaration = is_stub(file) or bool(symbol.flags & _GIVES_WAY)
            return is_constructor, bool(symbol.flags & Flag.LOCAL), is_declaration

        least = min(map(weakness, found), default=None)
        first: dict[tuple[str, str], Target] = {}
        for target in found:
            if weakness(target) == least:
                first.setdefault((target.path, self._symbol(target).qualname), target)
        return list(first.values())

    def _named(self, name: str) -> list[Target]:
        records = {
            path: self._catalog.by_path[path].record for path in self._catalog.defining(name)
        }
        return [
            Target(path, record.anchor(item))
            for path, record in records.items()
            for item in record.called(name)
            if isinstance(item, int) and record.symbols[item].kind not in DOCUMENT_KINDS
        ]

    def _modules(self, name: str) -> list[File]:
        """Return the Python files that may be the module or the package *name*."""
        names = (stem + suffix for stem in (name, "__init__") for suffix in _MODULE_SUFFIXES)
        found = [file for one in names for file in self._catalog.by_name.get(one, ())]
        # A stub only describes the Cython module beside it.
        stubs = {file.path.removesuffix("x") + "i" for file in found if file.name.endswith(".pyx")}
        found = [file for file in found if file.path not in stubs]
        return sorted(found, key=lambda file: file.id)
