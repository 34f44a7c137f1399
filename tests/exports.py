"""Exports for tests, read back through a Markdown parser."""

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from benchmarks.export_check import check
from sphinx_repodoc.output.files.folder import OutputFolder
from sphinx_repodoc.output.files.manifest import MANIFEST
from sphinx_repodoc.output.markdown.documents import Export
from sphinx_repodoc.pages.book import Book

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def rendered(markdown):
    return BeautifulSoup(PARSER.render(markdown), "html.parser")


def contents(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


class Exported:
    """A tree's export, made without Sphinx. It lands beside the tree."""

    def __init__(self, tree, **settings):
        self.root = tree.root
        self.out = tree.root.parent / "export"
        self.book = Book(tree.load(**settings))
        self.outcome = OutputFolder(self.out, MANIFEST).update(Export(self.book, "Demo").files())

    def names(self):
        return set(contents(self.out))

    def text(self, name):
        return (self.out / name).read_bytes().decode()

    def page(self, name):
        return rendered(self.text(name))

    def hrefs(self, name):
        return [(a.get_text(), a["href"]) for a in self.page(name).select("a[href]")]

    def check(self):
        return check(self.out, self.root)
