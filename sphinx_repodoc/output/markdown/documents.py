"""Every file of the export, made one at a time.

A file's page becomes `NAME_docs.md`. A folder's is dealt out to `index.md`, `doc.md` and `sub.md`.
"""

from collections.abc import Iterator, Sequence

from sphinx_repodoc.addresses import KEYWORD_INDEX
from sphinx_repodoc.analysis.keywords import Keyword, sort_key
from sphinx_repodoc.index.files import File
from sphinx_repodoc.output.markdown import syntax
from sphinx_repodoc.output.markdown.chapters import Chapters
from sphinx_repodoc.output.markdown.layout import (
    BOOK,
    DOC,
    IMAGES,
    INDEX,
    KEYWORDS,
    LLMS_TXT,
    SUB,
    folder_home,
)
from sphinx_repodoc.output.markdown.links import HostPages, Links
from sphinx_repodoc.output.markdown.llms import llms_txt
from sphinx_repodoc.output.markdown.markdown import Markdown
from sphinx_repodoc.output.markdown.syntax import code, escape
from sphinx_repodoc.output.markdown.volumes import Document, Volume
from sphinx_repodoc.pages.about import KEYWORD_KINDS
from sphinx_repodoc.pages.blocks import Index, Page, Paragraph, Phrase, Readme, Ref, Table
from sphinx_repodoc.pages.book import Book
from sphinx_repodoc.pages.images import image_bytes
from sphinx_repodoc.reporting import Progress, no_progress
from sphinx_repodoc.wording import count

_FOLDER_PAGES = {INDEX: "Folder index", DOC: "Folder guide", SUB: "Folder keywords"}
_TOP_PAGES = {KEYWORDS: "Keyword index", BOOK: "Book", LLMS_TXT: LLMS_TXT}
_KEYWORDS_BESIDE_A_FILE = 8


class Export:
    def __init__(self, book: Book, project: str, host_pages: HostPages | None = None) -> None:
        self._book = book
        self._project = project
        self._repository = book.repository
        self._links = Links(book.repository, host_pages)
        self._layout = self._links.layout

    def llms_txt(self, base: str = "") -> str:
        """*base* is the address of the top of the export, with its final slash."""
        return llms_txt(self._links, self._project, base)

    def files(
        self, progress: Progress = no_progress, base: str = ""
    ) -> Iterator[tuple[str, bytes]]:
        images: dict[str, str] = {}
        for name, text in self._documents(images, progress):
            yield name, text.encode()
        yield LLMS_TXT, self.llms_txt(base).encode()
        for name, path in images.items():
            yield f"{IMAGES}/{name}", image_bytes(self._repository, path) or b""

    def _documents(self, images: dict[str, str], progress: Progress) -> Iterator[Document]:
        chapters, catalog = Chapters(self._links, self._project), self._repository.catalog
        done, total = 0, len(catalog.folders) + len(catalog.files)
        for folder in sorted(catalog.folders, key=lambda path: path.split("/")):
            page = self._book.page(folder)
            for block in (block for section in page.sections for block in section.blocks):
                if isinstance(block, Readme):
                    images.update({image.name: image.path for image in block.images.values()})
            yield from self._index(folder, page)
            yield self._guide(folder, page)
            yield from self._subtree_keywords(folder, page)
            yield from chapters.add_folder(folder, page)
            progress("exporting", done := done + 1, total)
            for file in catalog.folders[folder]:
                if file.entry.has_page:
                    page = self._book.page(file.path)
                    yield self._file_page(file, page)
                    yield from self._file_keywords(file, page)
                    yield from chapters.add_file(file, page)
                progress("exporting", done := done + 1, total)
        yield from chapters.close()
        yield from self._keyword_index()

    def _navigation(self, markdown: Markdown, here: str, folder: str, path: str = "") -> str:
        """Link to the other pages of a folder, and of the file *path*."""
        layout = self._layout
        pages = {layout.page(path): "Documentation", layout.keywords(path): "Keywords"}
        pages = pages if path else {}
        pages |= {layout.in_folder(folder, name): text for name, text in _FOLDER_PAGES.items()}
        if not folder and not path:
            pages |= _TOP_PAGES
        return " · ".join(markdown.link(text, name) for name, text in pages.items() if name != here)

    def _title(self, noun: str, folder: str) -> str:
        name = code(f"{folder}/") if folder else escape(self._repository.settings.title)
        return f"{noun} {name}"

    def _file_page(self, file: File, page: Page) -> Document:
        name = self._layout.page(file.path)
        markdown = Markdown(self._links, name)
        navigation = self._navigation(markdown, name, file.folder, file.path)
        # With a word before it, a file called `source` cannot take that section's anchor.
        parts = [f"# File {code(file.path)}", navigation, *map(markdown.section, page.sections)]
        return name, syntax.blocks(parts) + "\n"

    def _file_keywords(self, file: File, page: Page) -> Iterator[Document]:
        name = self._layout.keywords(file.path)
        markdown = Markdown(self._links, name)
        found = self._repository.keywords.by_file[file.path]
        about = f"{count(len(found), 'keyword')}." if found else "This file has no keywords."
        navigation = self._navigation(markdown, name, file.folder, file.path)
        volume = Volume(name, f"Keywords of {code(file.path)}", f"{navigation}\n\n{about}")
        sections = {section.name: section.title for section in page.sections}
        columns = syntax.table_head(("Keyword", "Line", "Section"))
        for kind, (title, section) in KEYWORD_KINDS.items():
            covering: Phrase = (
                [Ref(sections[section], file.path, section, False)] if section in sections else []
            )
            for keyword in (keyword for keyword in found if keyword.kind == kind):
                row = markdown.row([[self._keyword(file, keyword)], [f"{keyword.line}"], covering])
                yield from volume.add(keyword.word, row, f"## {title}\n\n{columns}")
        yield from volume.close()

    def _keyword(self, file: File, keyword: Keyword) -> Ref:
        sections = self._repository.settings.sections
        if keyword.anchor and "symbols" in sections:
            return Ref(keyword.word, file.path, keyword.anchor)
        return Ref(keyword.word, file.path, "source" if "source" in sections else "")

    def _index(self, folder: str, page: Page) -> Iterator[Document]:
        name = self._layout.in_folder(folder, INDEX)
        markdown = Markdown(self._links, name)
        sections = {section.name: section.blocks for section in page.sections}
        overview = markdown.blocks(sections.get("overview", ()))
        introduction = syntax.blocks([self._navigation(markdown, name, folder), overview])
        volume = Volume(name, self._title("Index of", folder), introduction)
        for block in sections.get("contents", ()):
            if not isinstance(block, Table):
                yield from volume.add(folder, markdown.blocks([block]))
                continue
            head = f"## Contents\n\n{syntax.table_head(map(escape, block.header))}"
            for row in block.rows:
                yield from volume.add(_plain(row[0]), markdown.row(row), head)
        yield from volume.close()

    def _guide(self, folder: str, page: Page) -> Document:
        name = self._layout.in_folder(folder, DOC)
        markdown = Markdown(self._links, name)
        title = syntax.heading(1, self._title("Guide to", folder))
        sections = (markdown.section(s) for s in page.sections if folder_home(s.name) == DOC)
        navigation = self._navigation(markdown, name, folder)
        return name, syntax.blocks([title, navigation, *sections]) + "\n"

    def _subtree_keywords(self, folder: str, page: Page) -> Iterator[Document]:
        name = self._layout.keywords(folder)
        markdown = Markdown(self._links, name)
        sections = (markdown.section(s) for s in page.sections if folder_home(s.name) == SUB)
        introduction = syntax.blocks([self._navigation(markdown, name, folder), *sections])
        volume = Volume(name, self._title("Keywords of", folder), introduction)
        for path in self._repository.catalog.subfolders[folder]:
            child = path.rpartition("/")[2] + "/"
            row = f"- [{code(child)}]({markdown.uri(self._layout.keywords(path))})"
            yield from volume.add(child, row, "## By folder\n")
        for file in self._repository.catalog.folders[folder]:
            if found := self._repository.keywords.by_file[file.path]:
                link = f"[{code(file.name)}]({markdown.uri(self._layout.keywords(file.path))})"
                yield from volume.add(file.name, f"- {link}: {_first(found)}", "## By file\n")
        yield from volume.close()

    def _keyword_index(self) -> Iterator[Document]:
        """The entries are those of the web site's index, which weighs its pages as HTML."""
        markdown, pages = Markdown(self._links, KEYWORDS), self._book.keyword_pages
        front = pages.page(KEYWORD_INDEX)
        lead = [
            block
            for block in front.sections[0].blocks
            if isinstance(block, Paragraph) and block.style in ("path", "lead")
        ]
        volume = Volume(KEYWORDS, escape(front.title), markdown.blocks(lead))
        for name in pages.names:
            for block in pages.page(name).sections[0].blocks:
                for entry in block.entries if isinstance(block, Index) else ():
                    letter = syntax.heading(2, escape(sort_key(entry.word)[0][0].upper()))
                    yield from volume.add(entry.word, markdown.index_entry(entry), f"{letter}\n")
        yield from volume.close()


def _plain(phrase: Phrase) -> str:
    return "".join(part if isinstance(part, str) else part.text for part in phrase)


def _first(keywords: Sequence[Keyword]) -> str:
    words = ", ".join(code(keyword.word) for keyword in keywords[:_KEYWORDS_BESIDE_A_FILE])
    rest = len(keywords) - _KEYWORDS_BESIDE_A_FILE
    return f"{words} and {rest:,} more" if rest > 0 else words
