"""Render a README as its forge would, into HTML that can run nothing.

This happens in a worker: a parser may hang, and inside Sphinx docutils knows directives that read
files. Relative addresses are left as the author wrote them.
"""

import html

from sphinx_repodoc.extraction.markup import parse, rewrite, serialise
from sphinx_repodoc.extraction.readme.code import with_code
from sphinx_repodoc.extraction.readme.headings import settle_headings
from sphinx_repodoc.extraction.readme.markdown import markdown_html, with_github_extras
from sphinx_repodoc.extraction.readme.media import with_media
from sphinx_repodoc.extraction.readme.rest import rest_html
from sphinx_repodoc.extraction.readme.sanitiser import clean_draft, clean_result


def render_readme(text: str, language: str) -> str:
    if language not in ("markdown", "restructuredtext"):
        return clean_result(f"<pre>{html.escape(text)}</pre>")
    is_markdown = language == "markdown"
    nodes = parse(clean_draft(markdown_html(text) if is_markdown else rest_html(text)))
    # First, because a heading's anchor spells out `:tada:`.
    nodes = settle_headings(nodes)
    if is_markdown:
        nodes = with_github_extras(nodes)
    return clean_result(serialise(with_code(rewrite(nodes, with_media))))
