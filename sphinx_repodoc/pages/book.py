"""All the pages of one repository."""

from functools import cached_property

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.pages.blocks import Page
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pages.file_page import file_page
from sphinx_repodoc.pages.folder_page import folder_page
from sphinx_repodoc.pages.host import Host
from sphinx_repodoc.pages.keyword_pages import KeywordPages


class Book:
    """Makes a page each time that it is asked for: keeping them all would double the memory."""

    def __init__(self, repository: Repository, host: Host | None = None) -> None:
        self.repository = repository
        self.context = Context(repository, host or Host())

    def page(self, path: str) -> Page:
        """Return the page of a file or a folder."""
        if file := self.repository.catalog.by_path.get(path):
            return file_page(self.context, file)
        return folder_page(self.context, self.repository.folders[path])

    @cached_property
    def keyword_pages(self) -> KeywordPages:
        return KeywordPages(self.repository)
