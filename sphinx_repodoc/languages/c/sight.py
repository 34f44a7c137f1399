"""What each file sees: the files that it includes at any depth, and their namespaces.

That is too much to store for each file, or to record as read. So it is worked out in memory, and
whoever asks reads one fingerprint, which changes whenever an answer for that file could.
"""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from sphinx_repodoc.components import components
from sphinx_repodoc.digests import digest
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Derived, Inverted, Whole
from sphinx_repodoc.languages.c.includes import Includes, family_paths
from sphinx_repodoc.languages.c.namespace_search import Namespaces, Using, outwards
from sphinx_repodoc.model import NONE, Op

_MAX_INCLUDERS = 20  # with more, a header is most likely complete in itself


class _Offer(NamedTuple):
    """All that a file adds to the sight of those that include it. Most edits leave it alone."""

    included: tuple[str, ...]
    namespaces: tuple[str, ...]
    usings: tuple[Using, ...]


class Sight:
    """What one file sees."""

    __slots__ = ("_namespaces", "_used", "files")

    def __init__(self, files: int, namespaces: Namespaces) -> None:
        self.files = files  # as bits by id, its own among them
        self._namespaces = namespaces
        self._used: dict[str, tuple[str, ...] | None] = {}

    def may_have_namespace(self, last_name: str) -> bool:
        return last_name in self._namespaces.last_names

    def has_namespace(self, namespace: str) -> bool:
        return self._namespaces.exists(self.files, namespace)

    def used_by(self, namespace: str) -> tuple[str, ...] | None:
        if namespace not in self._used:
            self._used[namespace] = self._namespaces.used_by(self.files, namespace)
        return self._used[namespace]


class Sights:
    def __init__(self, catalog: Catalog, includes: Includes) -> None:
        self._catalog = catalog
        self._includes = includes
        index, paths = catalog.index, partial(family_paths, catalog)
        offers = self._offers = Derived(index, "c offers", paths, self._offer)
        self._includers = Inverted[None](
            index, "c includers", paths, lambda path: dict.fromkeys(offers[path].included)
        )
        # So that one more includer of a popular header changes no answer.
        self._few = Derived(index, "c few includers", paths, self._few_includers)
        self._graph = catalog.memo(self._read_graph)
        self._fingerprints = Whole(index, "c sights", lambda: self._graph.get().fingerprints)
        self._unrecorded = catalog.memo(self._graph_without_reads)
        self._sights = catalog.memo(self._sight)

    def of(self, file: File) -> Sight:
        return self._sights.get(file)

    def sees(self, file: int, other: int) -> bool:
        return file == other or bool(self.of(self._catalog.files[file]).files >> other & 1)

    def is_included(self, path: str) -> bool:
        return self._few[path] != ()

    def few_includers(self, path: str) -> tuple[str, ...]:
        """Return the files that include one directly, or none if they are many."""
        return self._few[path] or ()

    def _few_includers(self, path: str) -> tuple[str, ...] | None:
        includers = self._includers[path]
        return tuple(includers) if len(includers) <= _MAX_INCLUDERS else None

    def _sight(self, file: File) -> Sight:
        self._fingerprints[file.path]
        graph = self._unrecorded.get()
        return Sight(graph.seen[file.id], graph.namespaces)

    def _graph_without_reads(self) -> "_Graph":
        # The graph is made from every file's offer. But a sight rests only on the offers of
        # the files in it, and its fingerprint covers those, so these reads can be thrown away.
        with self._catalog.index.trace.recording():
            return self._graph.get()

    def _read_graph(self) -> "_Graph":
        files = self._catalog.by_path
        return _Graph({files[path]: self._offers[path] for path in family_paths(self._catalog)})

    def _offer(self, path: str) -> _Offer:
        file, files = self._catalog.by_path[path], self._catalog.files
        record = file.record
        places = (self._includes.locate(file, found) for found in record.imports)
        usings = []
        for binding in record.bindings:
            holder = record.symbols[binding.scope] if binding.scope != NONE else None
            parts = _spelling(file, binding.value)
            if parts and (holder is None or holder.kind == "namespace"):
                alias = binding.name if isinstance(binding.name, str) else ""
                usings.append(Using(holder.qualname if holder else "", parts, alias))
        return _Offer(
            tuple(sorted({files[other].path for place in places for other in place.files})),
            tuple(sorted({s.qualname for s in record.symbols if s.kind == "namespace"})),
            tuple(usings),
        )


def _spelling(file: File, expression: int) -> tuple[str, ...]:
    """Return the parts of a qualified name, or none for any other expression."""
    parts = []
    while expression != NONE:
        op, name, expression, _, _ = file.record.expressions[expression]
        parts.append(name)
        if op in (Op.NAME, Op.ROOT):
            return tuple(reversed(parts))
        if op != Op.MEMBER:
            break
    return ()


class _Graph:
    """The sights of all files. Files that include each other share one."""

    def __init__(self, offers: Mapping[File, _Offer]) -> None:
        self.namespaces = Namespaces()
        self.seen: dict[int, int] = {}
        self.fingerprints: dict[str, str] = {}
        files = list(offers)
        number = {file.path: place for place, file in enumerate(files)}
        edges = [[number[p] for p in offers[file].included if p in number] for file in files]
        names = _namespace_names(offers)
        beyond: dict[int, int] = {}  # what a file sees, less the files that share its sight
        for component in components(edges):
            members = [files[place] for place in sorted(component)]
            included = {files[other] for place in component for other in edges[place]}
            included.difference_update(members)
            seen = indirect = 0
            for other in included:
                seen |= self.seen[other.id]
                indirect |= beyond[other.id]
            beyond.update((file.id, seen) for file in members)
            for file in members:
                seen |= 1 << file.id
            # An include of what is seen anyway changes no fingerprint.
            direct = {self.fingerprints[f.path] for f in included if not indirect >> f.id & 1}
            fingerprint = digest((sorted(direct), self._add(members, seen, offers, names)))
            for file in members:
                self.seen[file.id], self.fingerprints[file.path] = seen, fingerprint

    def _add(
        self, members: list[File], seen: int, offers: Mapping[File, _Offer], names: set[str]
    ) -> list[object]:
        """Take in the namespaces of files that share a sight, and return all that was used."""
        for file in members:
            for namespace in offers[file].namespaces:
                self.namespaces.open(file.id, namespace)
        facts: list[object] = []
        for file in members:
            usings = [using for using in offers[file].usings if using.parts[-1] in names]
            for using in usings:
                self.namespaces.use(file.id, seen, using)
            facts.append((file.path, offers[file].namespaces, [*map(tuple, usings)]))
        return facts


def _namespace_names(offers: Mapping[File, _Offer]) -> set[str]:
    """Return the names that may stand for a namespace. The rest, as in `using a::f`, are idle."""
    opened = {namespace for offer in offers.values() for namespace in offer.namespaces}
    usings = (using for offer in offers.values() for using in offer.usings)
    return {name.rpartition("::")[2] for namespace in opened for name in outwards(namespace)} | {
        using.alias for using in usings if using.alias != using.parts[-1]
    }
