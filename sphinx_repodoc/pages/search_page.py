"""The search page. Its script adds the form and the results."""

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.pages.blocks import Page, Paragraph, Ref, Section

TITLE = "Search the repository"


def search_page(repository: Repository) -> Page:
    root = Ref(repository.settings.title, "", is_code=False)
    blocks = [
        Paragraph([root, " / Search"], "path"),
        Paragraph(["Searching needs JavaScript."], "notice"),
    ]
    return Page(TITLE, [Section("search", "", blocks)])
