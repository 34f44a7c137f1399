"""Write our documents into a web site.

Under -j, Sphinx would compose every page in the main process, far ahead of one process fewer than
asked for, and keep them all in memory meanwhile. Here each process composes what it writes. Without
-j, Sphinx and the theme stay in one process, and a second prepares our sections for them.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import sphinx
from docutils import nodes
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util import logging

from sphinx_repodoc.ext import internals
from sphinx_repodoc.ext.content import Content
from sphinx_repodoc.ext.diagrams import section_content
from sphinx_repodoc.ext.messages import progress_line
from sphinx_repodoc.ext.neighbours import SUMMARY
from sphinx_repodoc.ext.nodes import page_body
from sphinx_repodoc.ext.sections import html_for, section_node
from sphinx_repodoc.ext.toctrees import page_in_navigation
from sphinx_repodoc.index.digests import Note
from sphinx_repodoc.output.html.html import Html
from sphinx_repodoc.output.html.text import escape
from sphinx_repodoc.pages.blocks import Section
from sphinx_repodoc.processes import batches_of, forked_map, may_fork

MIN_PARALLEL_PAGES = 50
"""For fewer, starting processes costs more than it saves."""

_PAGES_PER_BATCH = 20
_BATCHES_AHEAD = 40
_STRANDS = 4
_LOGGER = logging.getLogger("sphinx_repodoc")


class _Prepared(NamedTuple):
    docname: str
    sections: list[tuple[str, str, str]]  # each a name, a title and HTML
    search_words: str
    summary: str


class _Batch(NamedTuple):
    """What the main process must know of some pages."""

    pages: list[_Prepared]
    notes: list[Note]
    messages: list[Any]


def write_pages(
    builder: StandaloneHTMLBuilder, content: Content, docnames: Sequence[str], processes: int
) -> None:
    def prepare(batch: Sequence[str]) -> _Batch:
        pages = [_prepare(builder, content, docname) for docname in batch]
        return _Batch(pages, content.publication.take_notes(), [])

    def write(batch: _Batch) -> _Batch:
        collector = logging.LogCollector()
        with collector.collect():
            for page in batch.pages:
                _write(builder, content, page)
        logging.convert_serializable(collector.logs)
        return _Batch([p._replace(sections=[]) for p in batch.pages], batch.notes, collector.logs)

    batches, is_many = batches_of(docnames, _PAGES_PER_BATCH), len(docnames) >= MIN_PARALLEL_PAGES
    written: Iterator[_Batch]
    if is_many and processes > 1:
        written = forked_map(lambda batch: write(prepare(batch)), batches, processes)
    elif is_many and may_fork():
        written = map(write, forked_map(prepare, _interleaved(batches), 1, _BATCHES_AHEAD))
    else:
        written = map(write, map(prepare, batches))
    site, env, progress = content.site, builder.env, progress_line()
    # The root page's title may carry a section number.
    inner = site.paths.keys() - {site.root_doc}
    notes, done = [], 0
    titles = [of[docname] for of in (env.titles, env.longtitles) for docname in inner]
    with internals.quick_fragments(builder, titles):
        for batch in written:
            notes += batch.notes
            for message in batch.messages:
                _LOGGER.handle(message)
            for docname, _, words, _ in batch.pages:
                builder.write_doc_serialized(docname, _searchable(site.title(docname), words))
            done += len(batch.pages)
            progress("writing the repository's pages", done, len(docnames))
    content.publication.add_notes(notes)
    content.publication.commit()


def _interleaved(batches: list[Sequence[str]]) -> list[Sequence[str]]:
    """Take from several parts of the tree in turn: among large files, Sphinx would wait."""
    length = 1 + len(batches) // _STRANDS
    return [batch for start in range(length) for batch in batches[start::length]]


def extra_pages(
    builder: StandaloneHTMLBuilder, content: Content, names: Sequence[str]
) -> list[tuple[str, str, str]]:
    """Return each page's name, and its title and body as HTML."""

    def render(name: str) -> tuple[tuple[str, str, str], list[Note]]:
        page, html = content.extra_page(name), html_for(content, builder, name)
        blocks = "".join(_section_html(html, section) for section in page.sections)
        title = escape(page.title)
        body = f'<section id="repodoc" class="repodoc"><h1>{title}</h1>\n{blocks}</section>'
        return (name, title, body), content.publication.take_notes()

    is_shared = len(names) >= MIN_PARALLEL_PAGES and may_fork()
    results = list(forked_map(render, names, 2) if is_shared else map(render, names))
    content.publication.add_notes(note for _, notes in results for note in notes)
    return [page for page, _ in results]


def _section_html(html: Html, section: Section) -> str:
    blocks = "".join(map(html.block, section.blocks))
    if not section.title:
        return blocks
    return f'<section id="{section.name}"><h2>{escape(section.title)}</h2>\n{blocks}</section>'


def _prepare(builder: StandaloneHTMLBuilder, content: Content, docname: str) -> _Prepared:
    page, html = content.page(docname), html_for(content, builder, docname)
    sections = [(s.name, s.title, "".join(map(html.block, s.blocks))) for s in page.sections]
    return _Prepared(docname, sections, page.search_words, page.summary)


def _write(builder: StandaloneHTMLBuilder, content: Content, page: _Prepared) -> None:
    env, docname = builder.env, page.docname
    sections = [
        section_node(name, title, *section_content(builder.config, html))
        for name, title, html in page.sections
    ]
    tags: dict[str, Any] = {"tags": builder.tags} if sphinx.version_info >= (9,) else {}
    doctree = env.get_doctree(docname)
    body = next(doctree.findall(page_body))
    top = body.parent
    top.remove(body)
    # The sections hold nothing to resolve, and every transform would search them.
    env.get_and_resolve_doctree(docname, builder, doctree=doctree, **tags)
    top[1:1] = sections
    doctree[SUMMARY] = page.summary
    listed = internals.sections_for_sidebar(builder, sections)
    with (
        page_in_navigation(env, content.site, docname, listed),
        internals.quick_contents(builder, docname, sections),
    ):
        builder.write_doc(docname, doctree)


def _searchable(title: str, words: str) -> Any:
    return nodes.section("", nodes.title("", title), nodes.paragraph("", words))
