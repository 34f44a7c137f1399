"""The repository as one Sphinx build sees it: its documents, and which of them a builder gets."""

from enum import Enum
from functools import cached_property
from pathlib import Path

from sphinx.builders import Builder
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.builders.singlehtml import SingleFileHTMLBuilder

from sphinx_repodoc.addresses import displaced
from sphinx_repodoc.analysis.lookup import Lookup
from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.ext.ledger import Ledger
from sphinx_repodoc.extraction.cache import code_version
from sphinx_repodoc.linking.values import Target
from sphinx_repodoc.pages.book import Book, digest
from sphinx_repodoc.pages.folder_page import folder_title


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

    def __init__(self, repository: Repository, builder: Builder) -> None:
        self.repository = repository
        self.settings = repository.settings
        self.builder = builder
        self.extent = extent_of(builder)
        self.ledger = Ledger(Path(builder.outdir))
        self.root_doc = repository.docname("")
        files = (file.path for file in repository.files if file.entry.has_page)
        # The path of each of our documents.
        self.paths = {repository.docname(p): p for p in (*repository.catalog.folders, *files)}
        self.children: dict[str, list[str]] = {}
        for docname, path in sorted(self.paths.items(), key=lambda item: self._order(item[1])):
            if path:
                parent = repository.docname(path.rpartition("/")[0])
                self.children.setdefault(parent, []).append(docname)
        self.book = Book(repository)
        # The rest is settled as the build goes on.
        self.just_read: list[str] = []
        self.stale: set[str] = set()  # pages that show something else than last time
        self.is_rewritten = False  # Sphinx writes every page, as after a change of theme
        self.absent: set[str] = set()  # documents that this builder does not write
        self.api_sources: dict[str, dict[str, Target]] = {}  # by host document and anchor

    def _order(self, path: str) -> tuple[bool, str]:
        return path in self.repository.catalog.by_path, path

    def title(self, docname: str) -> str:
        path = self.paths[docname]
        is_file = path in self.repository.catalog.by_path
        return path if is_file else folder_title(self.settings.title, path)

    @cached_property
    def edition(self) -> str:
        """A digest of what any page may depend on without showing it: our code and addresses."""
        spelled = self.repository.spelled
        return digest(
            (code_version(), self.settings.prefix, self.settings.title, displaced(spelled))
        )

    @cached_property
    def lookup(self) -> Lookup:
        return Lookup(self.repository)
