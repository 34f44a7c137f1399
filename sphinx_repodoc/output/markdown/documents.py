"""Every file of the export, made one at a time.

A file's page becomes `NAME_docs.md`. A folder's is dealt out to `index.md`, `doc.md` and `sub.md`.
"""

from collections.abc import Iterator, Sequence

from sphinx_repodoc.addresses import KEYWORD_INDEX
from sphinx_repodoc.analysis.keywords import Keyword, sort_key
from sphinx_repodoc.index.files import File
from sphinx_repodoc.output.markdown import syntax
from sphinx_repodoc.output.markdown.chapters import Chapters
from sphinx_repodoc.output.markdown.highlights import Highlights
from sphinx_repodoc.output.markdown.layout import (
    BOOK,
    CHANGES,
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
from sphinx_repodoc.output.markdown.repeats import uncut, written_once
from sphinx_repodoc.output.markdown.syntax import code, escape
from sphinx_repodoc.output.markdown.volumes import Document, Volume
from sphinx_repodoc.pages.about import KEYWORD_KINDS
from sphinx_repodoc.pages.blocks import Index, Items, Page, Paragraph, Phrase, Readme, Ref, Table
from sphinx_repodoc.pages.book import Book
from sphinx_repodoc.pages.changes_page import changes_page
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
        self._highlights = Highlights(book.repository)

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
            for file in sorted(catalog.folders[folder], key=self._highlights.order):
                if file.entry.has_page:
                    page = self._book.page(file.path)
                    yield self._file_page(file, page)
                    yield from self._file_keywords(file, page)
                    yield from chapters.add_file(file, page)
                progress("exporting", done := done + 1, total)
        yield from chapters.close()
        yield from self._keyword_index()
        if self._repository.changes.release:
            yield from self._changes()

    def _navigation(self, markdown: Markdown, here: str, folder: str, path: str = "") -> str:
        """Link to the other pages of a folder, and of the file *path*."""
        layout = self._layout
        pages = {layout.page(path): "Documentation", layout.keywords(path): "Keywords"}
        pages = pages if path else {}
        pages |= {layout.in_folder(folder, name): text for name, text in _FOLDER_PAGES.items()}
        if path:
            del pages[layout.in_folder(folder, SUB)]
        elif not folder:
            pages |= _TOP_PAGES | ({CHANGES: "Changes"} if self._repository.changes.release else {})
        return " · ".join(markdown.link(text, name) for name, text in pages.items() if name != here)

    def _title(self, noun: str, folder: str) -> str:
        name = code(f"{folder}/") if folder else escape(self._repository.settings.title)
        return f"{noun} {name}"

    def _file_page(self, file: File, page: Page) -> Document:
        name = self._layout.page(file.path)
        markdown = Markdown(self._links, name)
        navigation = self._navigation(markdown, name, file.folder, file.path)
        sections = written_once(markdown, file, page)
        # With a word before it, a file called `source` cannot take that section's anchor.
        return name, syntax.blocks([f"# File {code(file.path)}", navigation, *sections]) + "\n"

    def _file_keywords(self, file: File, page: Page) -> Iterator[Document]:
        name = self._layout.keywords(file.path)
        markdown = Markdown(self._links, name)
        found = self._repository.keywords.by_file[file.path]
        about = f"{count(len(found), 'keyword')}." if found else "This file has no keywords."
        navigation = self._navigation(markdown, name, file.folder, file.path)
        volume = Volume(name, f"Keywords of {code(file.path)}", f"{navigation}\n\n{about}")
        sections = {section.name: section.title for section in page.sections}
        for kind, (title, section) in KEYWORD_KINDS.items():
            head = f"## {title}\n\n"
            if section in sections:
                covering = Ref(sections[section], file.path, section, is_code=False)
                head += f"Section: {markdown.phrase([covering])}\n\n"
            head += syntax.table_head(("Keyword", "Line"))
            for keyword in (keyword for keyword in found if keyword.kind == kind):
                row = syntax.table_row([code(keyword.word), f"{keyword.line}"])
                yield from volume.add(keyword.word, row, head)
        yield from volume.close()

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
        sections = (markdown.section(uncut(s)) for s in page.sections if folder_home(s.name) == DOC)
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

    def _changes(self) -> Iterator[Document]:
        markdown, page = Markdown(self._links, CHANGES), changes_page(self._repository)
        lead, *sections = page.sections
        volume = Volume(CHANGES, escape(page.title), markdown.blocks(lead.blocks))
        for section in sections:
            for block in section.blocks:
                assert isinstance(block, Items)
                head = f"## {section.title}: {block.title.lower()} ({len(block.items):,})\n"
                for item in block.items:
                    yield from volume.add(_plain(item.phrase[:1]), markdown.item(item), head)
        yield from volume.close()


def _plain(phrase: Phrase) -> str:
    return "".join(part if isinstance(part, str) else part.text for part in phrase)


def _first(keywords: Sequence[Keyword]) -> str:
    words = ", ".join(code(keyword.word) for keyword in keywords[:_KEYWORDS_BESIDE_A_FILE])
    rest = len(keywords) - _KEYWORDS_BESIDE_A_FILE
    return f"{words} and {rest:,} more" if rest > 0 else words
