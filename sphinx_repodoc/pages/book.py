"""All the pages of one repository."""

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.pages.blocks import Page
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pages.file_page import file_page
from sphinx_repodoc.pages.folder_page import folder_page
from sphinx_repodoc.pages.keyword_pages import KeywordPages


class Book:
    """Makes a page each time that it is asked for: keeping them all would double the memory."""

    def __init__(self, repository: Repository) -> None:
        self.repository = repository
        self.keyword_pages = KeywordPages(repository)

    def page(self, path: str) -> Page:
        """Return the page of a file or a folder."""
        context = Context(self.repository)
        file = self.repository.files.get(path)
        return file_page(context, file) if file else folder_page(context, path)
