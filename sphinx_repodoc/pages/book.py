"""All the pages of one repository."""

import re

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.analysis.summaries import Summary
from sphinx_repodoc.index.files import File
from sphinx_repodoc.pages.blocks import Page
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pages.file_page import file_page
from sphinx_repodoc.pages.folder_page import folder_page
from sphinx_repodoc.pages.keyword_pages import KeywordPages

MAX_SEARCH_SYMBOLS = 12


class Book:
    """Makes a page each time that it is asked for: keeping them all would double the memory."""

    def __init__(self, repository: Repository) -> None:
        self.repository = repository
        self.keyword_pages = KeywordPages(repository)

    def page(self, path: str) -> Page:
        """Return the page of a file or a folder."""
        context = Context(self.repository)
        file = self.repository.files.get(path)
        page = file_page(context, file) if file else folder_page(context, path)
        summary = self.repository.summaries[path]
        words = self._search_words(path, file, summary)
        return page._replace(search_words=words, summary=summary.text)

    def _search_words(self, path: str, file: File | None, summary: Summary) -> str:
        """Return the path, the summary and the main symbols; never the source."""
        # Search takes `test_pool` for one word; people also type its parts.
        words = [re.sub(r"[\W_]", " ", path), summary.text if summary.is_authors else ""]
        if file:
            main = self.repository.ranking.main_symbols(file)[:MAX_SEARCH_SYMBOLS]
            words += [file.record.symbols[index].name for index in main]
        return " ".join(words)
