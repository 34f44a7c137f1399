"""Turn the links round: for each symbol, where it is used, derived from and defined."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sphinx_repodoc.analysis.by_anchor import ByAnchor, by_path, merged
from sphinx_repodoc.analysis.quoting import cut_short, local_name
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import FileLinks, Target
from sphinx_repodoc.index.tables import Derived, Inverted
from sphinx_repodoc.model import NONE, Flag, Use

_Line = tuple[int, str, bool, str, str]  # a `Usage` without its path, which is lighter to store
_USING = (Use.READ, Use.CALL)


class Usage(NamedTuple):
    """A line that uses a symbol."""

    path: str
    line: int
    inside: str  # the anchor of the symbol that encloses it, if any
    is_call: bool
    # Kept here, so that a page need not load every file that uses its symbols.
    inside_name: str
    text: str


class Uses:
    """Each table is keyed by the path of the file that has the symbol."""

    def __init__(self, catalog: Catalog, links: Derived[FileLinks]) -> None:
        self._files = files = catalog.by_path
        self._links = links
        index = catalog.index
        self._uses = Inverted(index, "uses", lambda: files, self._uses_in)
        self._subclasses = Inverted(index, "subclasses", lambda: files, self._bases_in)
        self.definitions = Derived(index, "definitions", lambda: files, self._definitions_for)
        self._declarations = Inverted(index, "declarations", lambda: files, self._declarations_in)
        self._declared = catalog.memo(self._declared_in)

    def of_file(self, path: str) -> Mapping[str, Sequence[Usage]]:
        """Return the uses of a file's symbols by anchor, each in path and line order.

        A declaration shares those of its definition.
        """
        definitions = self.definitions[path]
        wanted: dict[str, set[str]] = {}
        for target in definitions.values():
            wanted.setdefault(target.path, set()).add(target.anchor)
        own = self._gather(path, None)
        shared = {other: self._gather(other, anchors) for other, anchors in wanted.items()}
        for anchor, target in definitions.items():
            if found := shared[target.path].get(target.anchor):
                own[anchor] = sorted({*own[anchor], *found}) if anchor in own else found
        return own

    def _gather(self, path: str, anchors: set[str] | None) -> ByAnchor[Usage]:
        found: ByAnchor[Usage] = {}
        for user, by_anchor in self._uses[path].items():
            for anchor in by_anchor if anchors is None else anchors & by_anchor.keys():
                found.setdefault(anchor, []).extend([Usage(user, *at) for at in by_anchor[anchor]])
        return found

    def used_by(self, file: File) -> dict[Target, int]:
        """Return the other files' symbols that *file* uses, each with the line of its first use."""
        first: dict[Target, int] = {}
        for target, line, _, _ in self._each_use(file):
            if target.path != file.path:
                first.setdefault(target, line)
        return first

    def lines_by_file(self, file: File) -> dict[str, int]:
        """Return how many lines of *file* use each other file's symbols."""
        lines = {(target.path, line) for target, line, _, _ in self._each_use(file)}
        return dict(sorted(Counter([path for path, _ in lines if path != file.path]).items()))

    def within(self, file: File) -> dict[int, set[int]]:
        """Return the symbols of its own file that each symbol uses, all as indexes."""
        used: dict[int, set[int]] = {}
        for target, _, scope, _ in self._each_use(file):
            if target.path == file.path:
                used.setdefault(scope, set()).add(file.record.index_of(target.anchor))
        return used

    def counts(self, path: str) -> dict[str, list[int]]:
        """Return by anchor how many lines use a symbol, in each file that has any."""
        definitions = self.definitions[path]
        paths = dict.fromkeys((path, *(target.path for target in definitions.values())))
        counted = {one: self._counted_in(one) for one in paths}
        shared = {a: counted[t.path].get(t.anchor, []) for a, t in definitions.items()}
        return counted[path] | shared

    def _counted_in(self, path: str) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for by_anchor in self._uses[path].values():
            for anchor, lines in by_anchor.items():
                found.setdefault(anchor, []).append(len(lines))
        return found

    def users(self, path: str) -> list[str]:
        """Return the other files that use a file's symbols."""
        return [user for user in self._uses[path] if user != path]

    def subclasses(self, path: str) -> ByAnchor[tuple[Target, str]]:
        """Return each with its name, so that a page need not load its file."""
        return merged(self._subclasses[path])

    def declarations(self, target: Target) -> Sequence[Target]:
        """Return the declarations of a definition."""
        return self._declared.get(target.path).get(target.anchor, ())

    def _declared_in(self, path: str) -> ByAnchor[Target]:
        return merged(self._declarations[path])

    def _each_use(self, file: File) -> list[tuple[Target, int, int, int]]:
        targets = self._links[file.path].targets
        mentions = file.record.mentions_by_line() if targets else ()
        return [
            (target, line, scope, use)
            for line, _, _, expression, scope, use in mentions
            if (target := targets.get(expression)) and target.anchor and use in _USING
        ]

    def _uses_in(self, path: str) -> dict[str, ByAnchor[_Line]]:
        file = self._files[path]
        lines: dict[Target, list[_Line]] = {}
        row = file.record.lines.row
        scopes, last, text = {NONE: ("", "")}, 0, ""
        for target, line, scope, use in self._each_use(file):
            found = lines.setdefault(target, [])
            if not found or found[-1][0] != line:
                if scope not in scopes:
                    symbol = file.record.symbols[scope]
                    name = local_name(file, symbol) if symbol.kind != "namespace" else ""
                    scopes[scope] = (file.record.anchor(scope), name)
                if line != last:
                    last, text = line, cut_short(row(line).strip())
                found.append((line, scopes[scope][0], use == Use.CALL, scopes[scope][1], text))
        return by_path(lines)

    def _bases_in(self, path: str) -> dict[str, ByAnchor[tuple[Target, str]]]:
        record = self._files[path].record
        derived: dict[Target, list[tuple[Target, str]]] = {}
        for index, symbol in enumerate(record.symbols):
            for base in symbol.bases:
                target = self._links[path].targets.get(base.value)
                here = Target(path, record.anchor(index))
                if target and target.anchor and target != here:
                    name = local_name(self._files[path], symbol)
                    derived.setdefault(target, []).append((here, name))
        return by_path(derived)

    def _definitions_for(self, path: str) -> dict[str, Target]:
        """Return the definition of each declaration in a file, by the declaration's anchor."""
        record = self._files[path].record
        declarations = [(i, s) for i, s in enumerate(record.symbols) if s.flags & Flag.DECLARATION]
        if not declarations:
            return {}
        lines, targets = record.lines, self._links[path].targets
        on_line: dict[int, dict[int, Target]] = {}
        for start, _, expression, _, use in record.each_mention():
            if use == Use.DECLARE and (target := targets.get(expression)) and target.anchor:
                on_line.setdefault(lines.line_of(start), {})[start] = target
        definitions = {}
        for index, symbol in declarations:
            here = Target(path, record.anchor(index))
            for start, target in on_line.get(symbol.line, {}).items():
                if target != here and lines.text.startswith(symbol.name, start):
                    # A binding's function may be known only by its prototype.
                    if not (symbol.flags & Flag.HIDDEN and self._is_declaration(target)):
                        definitions[here.anchor] = target
                    break
        return definitions

    def _is_declaration(self, target: Target) -> bool:
        return bool(self._files[target.path].record.at(target.anchor).flags & Flag.DECLARATION)

    def _declarations_in(self, path: str) -> dict[str, ByAnchor[Target]]:
        declared: dict[Target, list[Target]] = {}
        for anchor, target in self.definitions[path].items():
            if not self._files[path].record.at(anchor).is_forward:
                declared.setdefault(target, []).append(Target(path, anchor))
        return by_path(declared)
