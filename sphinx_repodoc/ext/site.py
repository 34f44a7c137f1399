"""The repository as one Sphinx build sees it: its documents, and which of them a builder gets."""

from collections.abc import Callable
from enum import Enum
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from sphinx.builders import Builder
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.builders.singlehtml import SingleFileHTMLBuilder

from sphinx_repodoc.addresses import displaced
from sphinx_repodoc.analysis.lookup import Lookup
from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.digests import digest
from sphinx_repodoc.ext.ledger import Ledger
from sphinx_repodoc.ext.messages import stopping_on_error
from sphinx_repodoc.extraction.cache import code_version
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.pages.book import Book
from sphinx_repodoc.pages.folder_page import folder_title
from sphinx_repodoc.pipeline import Snapshot, collector_paused

if TYPE_CHECKING:
    from sphinx_repodoc.ext.plan import Plan


class Extent(Enum):
    """What a builder gets of our pages."""

    HTML = "every page, as compact HTML"
    NODES = "every page, as ordinary nodes"
    ROOT = "the root page, and any that the user's toctrees list, without source"
    NOTHING = "nothing to translate, check or test"


def extent_of(builder: Builder) -> Extent:
    if isinstance(builder, StandaloneHTMLBuilder):
        is_book = builder.embedded or isinstance(builder, SingleFileHTMLBuilder)
        return Extent.ROOT if is_book else Extent.HTML
    if builder.name in ("text", "xml", "pseudoxml"):
        return Extent.NODES
    return Extent.ROOT if builder.format else Extent.NOTHING


class Site:
    """Lives for one build, outside the pickled environment."""

    plan: "Plan"  # made once all documents are read

    def __init__(self, snapshot: Snapshot, builder: Builder) -> None:
        self.snapshot = snapshot
        self.settings = snapshot.settings
        self.builder = builder
        self.extent = extent_of(builder)
        self.ledger = Ledger(Path(builder.outdir))
        self.docname = snapshot.addresses.docname
        self.folders = snapshot.addresses.folders
        self.root_doc = self.docname("")
        files = (entry.path for entry in snapshot.entries if entry.has_page)
        # The path of each of our documents, folders first.
        self.paths = {self.docname(path): path for path in (*sorted(self.folders), *files)}
        self.children: dict[str, list[str]] = {}
        for docname, path in self.paths.items():
            if path:
                self.children.setdefault(self.docname(path.rpartition("/")[0]), []).append(docname)
        # The rest is settled as the build goes on.
        self.just_read: list[str] = []
        self.listed: set[str] = set()  # our documents that the user's toctrees lead to
        self.absent: set[str] = set()  # those that this builder does not write
        self.stale: set[str] = set()  # pages that show something else than last time
        self.is_idle = False  # nothing has changed, so the repository need not be loaded
        self.is_rewritten = False  # Sphinx writes every page, as after a change of theme
        self.lists_objects = self.extent == Extent.HTML  # not for search, which would drop them all
        self.on_opening: Callable[[], object] | None = None  # put off until the book is needed
        self.api_sources: dict[str, dict[str, Target]] = {}  # by host document and anchor
        self._book: Book | None = None

    def title(self, docname: str) -> str:
        path = self.paths[docname]
        return folder_title(self.settings.title, path) if path in self.folders else path

    @cached_property
    def repository(self) -> Repository:
        with stopping_on_error():
            return self.snapshot.repository

    @property
    def book(self) -> Book:
        if self._book is None:
            self._book = Book(self.repository)
            if self.on_opening:
                with collector_paused():
                    self.on_opening()
        return self._book

    @cached_property
    def edition(self) -> str:
        """A digest of what any page may depend on without showing it: our code and addresses."""
        moved = displaced(self.snapshot.addresses.spelled)
        return digest((code_version(), self.settings.prefix, self.settings.title, moved))

    @cached_property
    def lookup(self) -> Lookup:
        return Lookup(self.repository)
