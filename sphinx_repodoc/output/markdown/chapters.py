"""The book: a chapter for each folder, and in it what each file is for. Sources are only linked."""

from collections.abc import Iterator, Sequence

from sphinx_repodoc.analysis.quoting import cut_short
from sphinx_repodoc.index.files import File
from sphinx_repodoc.model import Symbol
from sphinx_repodoc.output.markdown import syntax
from sphinx_repodoc.output.markdown.highlights import Highlights
from sphinx_repodoc.output.markdown.layout import BOOK, DOC, INDEX, KEYWORDS, folder_home
from sphinx_repodoc.output.markdown.links import Links
from sphinx_repodoc.output.markdown.markdown import Markdown
from sphinx_repodoc.output.markdown.repeats import is_breadcrumbs, uncut
from sphinx_repodoc.output.markdown.syntax import code, escape
from sphinx_repodoc.output.markdown.volumes import Document, Volume, fits
from sphinx_repodoc.pages.blocks import Block, Facts, Page, Readme
from sphinx_repodoc.syntax.prose import first_sentence

MAX_SYMBOLS = 30
MAX_OTHER_SYMBOLS = 8
"""Of a file that is no source, such as a test."""
MAX_METHODS = 12


class Chapters:
    """Takes folders in reading order, each followed by its files."""

    def __init__(self, links: Links, project: str) -> None:
        self._links = links
        self._highlights = Highlights(links.repository)
        self._markdown = markdown = Markdown(links, BOOK)
        about = "Each folder's guide, and then its files' purposes and main symbols, by importance."
        others = f"{markdown.link('Index', INDEX)} · {markdown.link('Keyword index', KEYWORDS)}"
        self._volume = Volume(BOOK, f"The book of {escape(project)}", f"{others}\n\n{about}")

    def add_folder(self, path: str, page: Page) -> Iterator[Document]:
        markdown = self._markdown
        href = markdown.uri(self._links.layout.in_folder(path, DOC))
        parts = [f"## [{code(page.title) if path else escape(page.title)}]({href})"]
        for section in (s for s in page.sections if folder_home(s.name) == DOC):
            if section.name != "overview":
                parts.append(f"**{escape(section.title)}**")
            parts += self._parts(uncut(section).blocks)
        return self._add(page.title, parts, href)

    def add_file(self, file: File, page: Page) -> Iterator[Document]:
        href = self._markdown.href(file.path)
        parts = [f"### [{code(file.path)}]({href})"]
        for section in page.sections:
            if section.name == "overview":
                # Its facts only lead on to other sections.
                parts += self._parts([one for one in section.blocks if not isinstance(one, Facts)])
            elif section.name == "symbols" and (symbols := self._symbols(file)):
                parts.append(symbols)
        return self._add(file.path, parts, href)

    def close(self) -> Iterator[Document]:
        return self._volume.close()

    def _add(self, label: str, parts: list[str], href: str) -> Iterator[Document]:
        text = syntax.blocks(parts)
        if not fits(text):
            text = f"{parts[0]}\n\nToo long for the book: see [its own page]({href})."
        return self._volume.add(label, text)

    def _parts(self, blocks: Sequence[Block]) -> Iterator[str]:
        for block in blocks:
            if isinstance(block, Readme):
                # Many READMEs have the same headings, so their links lead to the folder's guide.
                yield from self._markdown.readme(block, has_anchors=False)
            elif not is_breadcrumbs(block):
                yield from self._markdown.parts(block, level=4)

    def _symbols(self, file: File) -> str:
        most = MAX_SYMBOLS if file.entry.role.name == "source" else MAX_OTHER_SYMBOLS
        main, left_out = self._highlights.symbols(file, most, MAX_METHODS)
        rows = []
        for one in main:
            methods = [f"- {self._symbol(file, method)}" for method in one.methods]
            methods += [f"- and {one.other_methods:,} more"] * bool(one.other_methods)
            rows.append(syntax.item("\n".join([self._symbol(file, one.symbol), *methods])))
        return "\n".join(rows + [f"- and {left_out:,} more"] * bool(left_out))

    def _symbol(self, file: File, symbol: Symbol) -> str:
        place = self._markdown.place(file.path, symbol.line, symbol.name)
        row = f"{code(cut_short(symbol.signature or symbol.name))} {place}"
        purpose = first_sentence(symbol.doc)
        is_said = purpose in self._links.repository.summaries[file.path].text
        return row if is_said else f"{row}: {escape(purpose)}"
