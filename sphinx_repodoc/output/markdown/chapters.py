"""The book: a chapter for each folder, and in it what each file is for. Sources are only linked."""

from collections.abc import Iterator, Sequence

from sphinx_repodoc.analysis.summaries import main_symbols
from sphinx_repodoc.index.files import File
from sphinx_repodoc.output.markdown import syntax
from sphinx_repodoc.output.markdown.layout import BOOK, DOC, INDEX, KEYWORDS, folder_home
from sphinx_repodoc.output.markdown.links import Links
from sphinx_repodoc.output.markdown.markdown import Markdown
from sphinx_repodoc.output.markdown.syntax import code, escape
from sphinx_repodoc.output.markdown.volumes import Document, Volume, fits
from sphinx_repodoc.pages.blocks import Block, Page, Paragraph, Readme
from sphinx_repodoc.syntax.prose import first_sentence

MAX_SYMBOLS = 30


class Chapters:
    """Takes folders in reading order, each followed by its files."""

    def __init__(self, links: Links, project: str) -> None:
        self._links = links
        self._markdown = markdown = Markdown(links, BOOK)
        about = "Each folder's guide, followed by the purpose and the main symbols of its files."
        others = f"{markdown.link('Index', INDEX)} · {markdown.link('Keyword index', KEYWORDS)}"
        self._volume = Volume(BOOK, f"The book of {escape(project)}", f"{others}\n\n{about}")

    def add_folder(self, path: str, page: Page) -> Iterator[Document]:
        markdown = self._markdown
        href = markdown.uri(self._links.layout.in_folder(path, DOC))
        parts = [f"## [{code(page.title) if path else escape(page.title)}]({href})"]
        for section in (s for s in page.sections if folder_home(s.name) == DOC):
            if section.name != "overview":
                parts.append(f"**{escape(section.title)}**")
            parts += self._parts(section.blocks)
        return self._add(page.title, parts, href)

    def add_file(self, file: File, page: Page) -> Iterator[Document]:
        href = self._markdown.href(file.path)
        parts = [f"### [{code(file.path)}]({href})"]
        for section in page.sections:
            if section.name == "overview":
                parts += self._parts(section.blocks)
            elif section.name == "symbols" and (symbols := self._symbols(file)):
                parts += ["**Main symbols**", symbols]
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
            elif not (isinstance(block, Paragraph) and block.style == "path"):
                yield from self._markdown.parts(block, level=4)

    def _symbols(self, file: File) -> str:
        main = main_symbols(file)
        rows = []
        for index in sorted(main[:MAX_SYMBOLS]):
            symbol = file.record.symbols[index]
            href = self._markdown.href(file.path, file.record.anchor(index))
            purpose = symbol.doc and f": {escape(first_sentence(symbol.doc))}"
            rows.append(f"- [{code(symbol.signature or symbol.name)}]({href}){purpose}")
        if len(main) > MAX_SYMBOLS:
            rows.append(f"- and {len(main) - MAX_SYMBOLS:,} more")
        return "\n".join(rows)
