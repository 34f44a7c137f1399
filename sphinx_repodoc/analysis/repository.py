"""All that pages are made from. Every way into it records what was read."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from sphinx_repodoc.addresses import Addresses
from sphinx_repodoc.analysis.folders import Folders
from sphinx_repodoc.analysis.graph import Graph
from sphinx_repodoc.analysis.host import Host, HostLinks
from sphinx_repodoc.analysis.keywords import Keywords
from sphinx_repodoc.analysis.links import Resolvers, link_table
from sphinx_repodoc.analysis.lookup import Lookup
from sphinx_repodoc.analysis.named import Named
from sphinx_repodoc.analysis.overrides import Overrides
from sphinx_repodoc.analysis.related import Counterparts
from sphinx_repodoc.analysis.summaries import Summary, file_summary, folder_purpose_file
from sphinx_repodoc.analysis.testing import Tests
from sphinx_repodoc.analysis.text_blocks import TextBlocks
from sphinx_repodoc.analysis.uses import Uses
from sphinx_repodoc.digests import digest
from sphinx_repodoc.discovery.discover import Selection
from sphinx_repodoc.discovery.forge import Forge
from sphinx_repodoc.discovery.history import History
from sphinx_repodoc.discovery.roles import BORROWED
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import Occurrence, Target, occurrences
from sphinx_repodoc.index.tables import Derived, Given
from sphinx_repodoc.model import Note, Symbol
from sphinx_repodoc.settings import Settings


class Repository:
    """Making one only declares its tables. Each is brought up to date when it is first read."""

    def __init__(
        self,
        catalog: Catalog,
        selection: Selection,
        settings: Settings,
        addresses: Addresses,
        history: History,
        forge: Forge | None,
        host: Host,
    ) -> None:
        self.catalog = catalog
        self.index = index = catalog.index
        self.files: Mapping[str, File] = catalog.by_path
        self._selection = selection
        # By digest, since a setting may name what must leave no trace.
        self._site = Given[Any](index, "settings", {"settings": settings, "forge": forge}, digest)
        readings = selection.files.items()
        self.sizes = Given(index, "sizes", {path: found.size for path, found in readings})
        self._versions = Given(index, "versions", {path: found.version for path, found in readings})
        self.spelled = Given(index, "addresses", addresses.spelled)
        self._addresses = addresses
        self.last_change = Given(index, "last changes", history.last_change)
        self.changed_together = Given(index, "changed together", history.together)
        self._pinned = Given(index, "pinned commits", history.pinned)

        self.resolvers = Resolvers(catalog)
        self.links = link_table(catalog, self.resolvers)
        self.graph = Graph(catalog, self.links, self.resolvers)
        self.uses = Uses(catalog, self.links)
        self.overrides = Overrides(catalog, self.resolvers, self.uses.definitions)
        self.counterparts = Counterparts(catalog, self.graph, self.uses)
        self.tests = Tests(catalog, self.resolvers, self.graph, self.uses, self.counterparts)
        self.keywords = Keywords(catalog)
        self.folders = Folders(catalog, self.sizes, self.graph, self.keywords)
        self.summaries = Derived(index, "summaries", lambda: self.spelled, self._summary)
        self.text_blocks = TextBlocks(catalog, self.sizes)
        self.named = Named(catalog, self.links, self.text_blocks)
        self.lookup = Lookup(catalog, self.resolvers, self.keywords)
        self.host = HostLinks(catalog, self.lookup, host)

    @property
    def settings(self) -> Settings:
        settings: Settings = self._site["settings"]
        return settings

    @property
    def forge(self) -> Forge | None:
        forge: Forge | None = self._site["forge"]
        return forge

    def docname(self, path: str) -> str:
        self.spelled[path]
        return self._addresses.docname(path)

    def location(self, path: str) -> Path:
        """Return where a file is on disk. Whoever asks depends on its content."""
        self._versions[path]
        return self._selection.location(path)

    def symbol(self, target: Target) -> Symbol:
        return self.files[target.path].record.at(target.anchor)

    def occurrences(self, file: File) -> Iterator[Occurrence]:
        return occurrences(file, self.links[file.path])

    def _summary(self, path: str) -> Summary:
        """Return the sentence that describes a file or a folder; a folder may have none."""
        if path in self.settings.descriptions:
            return Summary(self.settings.descriptions[path], is_authors=True)
        file = self.files.get(path) or folder_purpose_file(self.catalog.folders[path])
        return file_summary(file) if file else Summary("")

    def notes(self, file: File) -> tuple[Note, ...]:
        return () if file.entry.role.name in BORROWED else file.record.notes

    def forge_url(self, path: str, line: int = 0, last: int = 0) -> str | None:
        """Return a permalink to a file or to some of its lines, where one can be known."""
        if self.forge is None or path not in self.files:
            return None
        if self.files[path].entry.kernel:
            # We number the lines of a notebook's cells, and the forge those of its JSON.
            line = last = 0
        return self.forge.url(path, self._pinned.get(path), line, last)
