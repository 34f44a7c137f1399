"""All that pages are made from. Every way into it records what was read."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from sphinx_repodoc.addresses import Addresses
from sphinx_repodoc.analysis.changes import Changes
from sphinx_repodoc.analysis.clues import Clues
from sphinx_repodoc.analysis.coverage import Coverage
from sphinx_repodoc.analysis.documented import Documented
from sphinx_repodoc.analysis.flows import Flows
from sphinx_repodoc.analysis.folder_summaries import FolderSummaries
from sphinx_repodoc.analysis.folders import Folders
from sphinx_repodoc.analysis.graph import Graph
from sphinx_repodoc.analysis.history import FileHistory
from sphinx_repodoc.analysis.host import Host, HostLinks
from sphinx_repodoc.analysis.keywords import Keywords
from sphinx_repodoc.analysis.left_out import LeftOut
from sphinx_repodoc.analysis.links import Resolvers, link_table
from sphinx_repodoc.analysis.lookup import Lookup
from sphinx_repodoc.analysis.named import Named
from sphinx_repodoc.analysis.overrides import Overrides
from sphinx_repodoc.analysis.ranking import Ranking
from sphinx_repodoc.analysis.readme_links import range_table
from sphinx_repodoc.analysis.related import Counterparts, sibling_table
from sphinx_repodoc.analysis.summaries import FileSummaries, Summary
from sphinx_repodoc.analysis.testing import Tests
from sphinx_repodoc.analysis.text_blocks import TextBlocks
from sphinx_repodoc.analysis.uses import Uses
from sphinx_repodoc.digests import digest
from sphinx_repodoc.discovery.coverage import Measured
from sphinx_repodoc.discovery.discover import Selection
from sphinx_repodoc.discovery.forge import Forge
from sphinx_repodoc.discovery.roles import BORROWED
from sphinx_repodoc.extraction.past import Past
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
        past: Past,
        forge: Forge | None,
        host: Host,
        measured: Mapping[str, Measured],
    ) -> None:
        self.catalog = catalog
        self.index = index = catalog.index
        self.files: Mapping[str, File] = catalog.by_path
        self._selection = selection
        # By digest, since a setting may name what must leave no trace.
        self._site = Given(index, "settings", {"": settings}, digest)
        readings = selection.files.items()
        self.sizes = Given(index, "sizes", {path: found.size for path, found in readings})
        self._versions = Given(index, "versions", {path: found.version for path, found in readings})
        self.spelled = Given(index, "addresses", addresses.spelled)
        self._addresses = addresses
        self.history = FileHistory(index, past, forge)
        self.changed_together = Given(index, "changed together", past.history.together)
        self.changes = Changes(catalog, past, host.changes_page, settings.lists_uses)

        self.resolvers = Resolvers(catalog)
        self.links = link_table(catalog, self.resolvers, LeftOut(index, selection.left_out))
        self.graph = Graph(catalog, self.links, self.resolvers)
        self.uses = Uses(catalog, self.links)
        self.overrides = Overrides(catalog, self.resolvers, self.uses.definitions)
        self.counterparts = Counterparts(catalog, self.graph, self.uses)
        self.siblings = sibling_table(catalog)
        self.tests = Tests(catalog, self.resolvers, self.graph, self.uses, self.counterparts)
        self.coverage = Coverage(catalog, measured, self.tests)
        self.keywords = Keywords(catalog)
        self.flows = Flows(catalog, self.graph, self.uses)
        documented = Documented(catalog)
        self.ranking = Ranking(catalog, self.graph, self.uses, self.flows, documented)
        self.folders = Folders(catalog, self.sizes, self.ranking, self.keywords)
        clues = Clues(self.files, self.links, self.graph)
        self._of_files = FileSummaries(
            catalog, self.links, self.uses, self.tests, self.ranking, documented, clues
        ).table
        self._of_folders = FolderSummaries(
            catalog, self.folders, self.ranking, self._of_files, clues
        )
        self.summaries = Derived(index, "summaries", lambda: self.spelled, self._summary)
        # Apart, since every file's page asks, and most edits change what a folder holds.
        self.stated_purposes = Derived(index, "purposes", lambda: catalog.folders, self._stated)
        self.text_blocks = TextBlocks(catalog, self.sizes)
        self.named = Named(catalog, self.links, self.text_blocks)
        self.lookup = Lookup(catalog, self.resolvers, self.keywords)
        self.host = HostLinks(catalog, self.lookup, host)
        self.readme_ranges = range_table(catalog)

    @property
    def settings(self) -> Settings:
        return self._site[""]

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
        """Return the sentence that describes a file or a folder."""
        if path in self.settings.descriptions:
            return Summary(self.settings.descriptions[path], is_authors=True)
        return self._of_files[path] if path in self.files else self._of_folders.of(path)

    def _stated(self, folder: str) -> str:
        summary = self.summaries[folder]
        return summary.text if summary.is_authors else ""

    def notes(self, file: File) -> tuple[Note, ...]:
        return () if file.entry.role.name in BORROWED else file.record.notes

    def forge_url(self, path: str, line: int = 0, last: int = 0) -> str | None:
        """Return a permalink to a file or to some of its lines, where one can be known."""
        file = self.files.get(path)
        return self.history.url("file", file, line, last) if file else None
