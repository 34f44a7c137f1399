"""Turn the links round: for each symbol, where it is used, derived from and defined."""

from collections.abc import Sequence
from typing import NamedTuple

from sphinx_repodoc.analysis.links import FileLinks
from sphinx_repodoc.linking.catalog import Catalog, File
from sphinx_repodoc.linking.values import Target
from sphinx_repodoc.model import NONE, Flag, Use


class Site(NamedTuple):
    """A line that uses a symbol."""

    file: int
    line: int
    scope: int  # the symbol that encloses it
    is_call: bool


class Uses:
    def __init__(self, catalog: Catalog, links: Sequence[FileLinks]) -> None:
        self.sites: dict[Target, list[Site]] = {}  # in path and line order
        self.subclasses: dict[Target, list[Target]] = {}
        self.definition: dict[Target, Target] = {}  # of a declaration
        self.declarations: dict[Target, list[Target]] = {}  # of a definition
        self.used: list[dict[Target, Site]] = []  # by file: others' symbols, at their first use
        for file in catalog.files:
            self._add_mentions(file, links[file.id].targets)
            self._add_bases(file, links[file.id].targets)

    def _add_mentions(self, file: File, targets: dict[int, Target]) -> None:
        used: dict[Target, Site] = {}
        self.used.append(used)
        line_of = file.record.lines.line_of
        declared: dict[int, Target] = {}
        for start, _, expression, scope, use in file.outline.each_mention():
            target = targets.get(expression)
            if target is None or target.symbol == NONE or use == Use.IMPORT:
                continue
            line = line_of(start)
            if use == Use.DECLARE:
                declared[start] = target
                continue
            site = Site(file.id, line, scope, use == Use.CALL)
            sites = self.sites.get(target)
            if sites is None:
                self.sites[target] = [site]
            elif sites[-1].line != line or sites[-1].file != file.id:
                sites.append(site)
            if target.file != file.id and target not in used:
                used[target] = site
        if declared:
            self._add_declarations(file, declared)

    def _add_declarations(self, file: File, declared: dict[int, Target]) -> None:
        lines = file.record.lines
        on_line: dict[int, list[tuple[int, Target]]] = {}
        for start, target in declared.items():
            on_line.setdefault(lines.line_of(start), []).append((start, target))
        for index, symbol in enumerate(file.outline.symbols):
            if symbol.flags & Flag.DECLARATION:
                here = Target(file.id, index)
                for start, target in on_line.get(symbol.line, ()):
                    if target != here and lines.text.startswith(symbol.name, start):
                        self.definition[here] = target
                        if not symbol.is_forward:
                            self.declarations.setdefault(target, []).append(here)
                        break

    def _add_bases(self, file: File, targets: dict[int, Target]) -> None:
        for index, symbol in enumerate(file.outline.symbols):
            for base in symbol.bases:
                target = targets.get(base.value)
                if target and target.symbol != NONE and target != (file.id, index):
                    self.subclasses.setdefault(target, []).append(Target(file.id, index))

    def of(self, target: Target) -> Sequence[Site]:
        """Return a symbol's uses. A declaration shares those of its definition."""
        own = self.sites.get(target, [])
        definition = self.definition.get(target)
        shared = self.sites.get(definition) if definition else None
        if not shared:
            return own
        return sorted({*own, *shared}) if own else shared
