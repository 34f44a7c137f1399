"""The repository as one Sphinx build finds it: its documents, and what the builder gets of them."""

from enum import Enum
from pathlib import Path

from sphinx.builders import Builder
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.builders.singlehtml import SingleFileHTMLBuilder

from sphinx_repodoc.pages.folder_page import folder_title
from sphinx_repodoc.pipeline import Snapshot

EXPORT_BUILDER = "repodoc-markdown"


class Extent(Enum):
    """What a builder gets of our pages."""

    HTML = "every page, as compact HTML"
    NODES = "every page, as ordinary nodes"
    ROOT = "the root page, and any that the user's toctrees list, without source"
    NOTHING = "nothing to translate, check or test"


def _extent_of(builder: Builder) -> Extent:
    if isinstance(builder, StandaloneHTMLBuilder):
        is_book = builder.embedded or isinstance(builder, SingleFileHTMLBuilder)
        return Extent.ROOT if is_book else Extent.HTML
    if builder.name in ("text", "xml", "pseudoxml"):
        return Extent.NODES
    return Extent.ROOT if builder.format else Extent.NOTHING


class Site:
    """Known before any document is read. It lives for one build, outside the environment."""

    def __init__(self, snapshot: Snapshot, builder: Builder, confdir: Path) -> None:
        self.snapshot = snapshot
        self.settings = snapshot.settings
        self.builder = builder
        self.confdir = confdir
        self.extent = _extent_of(builder)
        self.folders = snapshot.addresses.folders
        docname = snapshot.addresses.docname
        self.root_doc = docname("")
        files = (path for path, found in snapshot.selection.files.items() if found.entry.has_page)
        # The path of each of our documents, folders first.
        self.paths = {docname(path): path for path in (*sorted(self.folders), *files)}
        self.children: dict[str, list[str]] = {}
        for name, path in self.paths.items():
            if path:
                self.children.setdefault(docname(path.rpartition("/")[0]), []).append(name)

    def title(self, docname: str) -> str:
        path = self.paths[docname]
        return folder_title(self.settings.title, path) if path in self.folders else path
