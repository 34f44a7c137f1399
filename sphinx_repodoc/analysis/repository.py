"""The linked repository: everything that pages are made from. Each part is made when first used."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from sphinx_repodoc.addresses import Addresses, symbol_anchors
from sphinx_repodoc.analysis.folders import Folder, find_folders
from sphinx_repodoc.analysis.graph import Graph
from sphinx_repodoc.analysis.keywords import Keywords
from sphinx_repodoc.analysis.link_cache import link_files
from sphinx_repodoc.analysis.links import FileLinks, Link, Resolvers, each_link
from sphinx_repodoc.analysis.related import Counterpart, find_counterparts
from sphinx_repodoc.analysis.summaries import Summary, file_summary, folder_speaker
from sphinx_repodoc.analysis.testing import Tests
from sphinx_repodoc.analysis.uses import Uses
from sphinx_repodoc.discovery.forge import Forge
from sphinx_repodoc.discovery.history import History
from sphinx_repodoc.discovery.roles import BORROWED
from sphinx_repodoc.linking.catalog import Catalog, File
from sphinx_repodoc.linking.values import Target
from sphinx_repodoc.model import Note, Symbol
from sphinx_repodoc.reporting import Problem, Progress
from sphinx_repodoc.settings import Settings


class Repository:
    def __init__(
        self,
        root: Path,
        catalog: Catalog,
        settings: Settings,
        addresses: Addresses,
        history: History,
        forge: Forge | None,
        problems: list[Problem],
        progress: Progress,
        cache: Path | None,
    ) -> None:
        self.root = root
        self.catalog = catalog
        self.files = catalog.files
        self.settings = settings
        self.history = history
        self.forge = forge
        self.problems = problems
        self.spelled = addresses.spelled
        self.docname = addresses.docname
        self._cache = cache
        self.resolvers = Resolvers(catalog)
        self._progress = progress
        self._anchors: dict[int, list[str]] = {}
        self._summaries: dict[str, Summary] = {}
        self._commands: dict[int, str | None] = {}

    @cached_property
    def links(self) -> list[FileLinks]:
        return link_files(self.catalog, self.resolvers, self._progress, self._cache)

    @cached_property
    def graph(self) -> Graph:
        return Graph(self.catalog, self.links, self.resolvers)

    @cached_property
    def uses(self) -> Uses:
        return Uses(self.catalog, self.links)

    @cached_property
    def counterparts(self) -> dict[int, list[Counterpart]]:
        return find_counterparts(self.catalog, self.graph, self.uses)

    @cached_property
    def tests(self) -> Tests:
        return Tests(self.catalog, self.graph, self.uses, self.counterparts)

    @cached_property
    def keywords(self) -> Keywords:
        return Keywords(self.catalog)

    @cached_property
    def folders(self) -> dict[str, Folder]:
        return find_folders(self.catalog, self.graph)

    def symbol(self, target: Target) -> Symbol:
        return self.files[target.file].outline.symbols[target.symbol]

    def anchors(self, file: File) -> list[str]:
        """Return the anchor of each symbol of *file*."""
        if file.id not in self._anchors:
            self._anchors[file.id] = symbol_anchors(file.outline.symbols)
        return self._anchors[file.id]

    def links_in(self, file: File) -> Iterator[Link]:
        return each_link(file, self.links[file.id])

    def summary(self, path: str) -> Summary:
        """Return the sentence that describes a file or a folder; a folder may have none."""
        if path not in self._summaries:
            if path in self.settings.descriptions:
                summary = Summary(self.settings.descriptions[path], is_authors=True)
            elif file := self.catalog.by_path.get(path) or folder_speaker(
                self.catalog.folders[path]
            ):
                summary = file_summary(file)
            else:
                summary = Summary("")
            self._summaries[path] = summary
        return self._summaries[path]

    def notes(self, file: File) -> tuple[Note, ...]:
        return () if file.entry.role.name in BORROWED else file.outline.notes

    def test_command(self, file: File) -> str | None:
        if file.id not in self._commands:
            self._commands[file.id] = self.resolvers(file).test_command(file, ())
        return self._commands[file.id]

    def forge_url(self, path: str, line: int = 0, last: int = 0) -> str | None:
        """Return a permalink to a file or to some of its lines, where one can be known."""
        if self.forge is None or path not in self.catalog.by_path:
            return None
        if path.endswith(".ipynb"):
            # We number the lines of its cells, and the forge those of its JSON.
            line = last = 0
        return self.forge.url(path, self.history.pinned.get(path), line, last)
