"""Tell Sphinx which documents to write, and write the pages that are not documents."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment

from sphinx_repodoc.ext.builder_hooks import hook_builder
from sphinx_repodoc.ext.memo import Memo
from sphinx_repodoc.ext.plan import Plan
from sphinx_repodoc.ext.project import site_of
from sphinx_repodoc.ext.sections import html_for
from sphinx_repodoc.ext.site import Extent
from sphinx_repodoc.ext.toctrees import reachable
from sphinx_repodoc.output.html.text import escape


def register(app: Sphinx) -> None:
    app.connect("env-updated", _plan, priority=900)
    app.connect(
        "write-started", lambda app, builder: hook_builder(builder, site_of(app.env), app.parallel)
    )
    app.connect("html-collect-pages", _keyword_pages)
    app.connect("build-finished", _finish, priority=100)


def _plan(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Return the documents to write beyond the host's changed ones."""
    site = site_of(env)
    site.listed = site.paths.keys() & reachable(env)
    if site.extent in (Extent.ROOT, Extent.NOTHING):
        site.absent = site.paths.keys() - site.listed
    if site.extent == Extent.ROOT and site.builder.name == "epub":
        # An EPUB has a file for each document, so a link in prose alone can lead there.
        site.absent.discard(site.root_doc)
    site.plan = Plan(env, site, Memo(Path(app.doctreedir, "repodoc", "memo.json")))
    return sorted(site.stale & env.found_docs | set(site.just_read))


def _keyword_pages(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    site, builder = site_of(app.env), app.builder
    if site.extent != Extent.HTML or not isinstance(builder, StandaloneHTMLBuilder):
        return
    if site.is_idle and not site.is_rewritten:
        return
    index = site.book.keyword_pages
    for name in index.names:
        if name in site.stale or site.is_rewritten or not builder.get_output_path(name).exists():
            page, html = index.page(name), html_for(site, builder, name)
            blocks = "".join(html.block(block) for part in page.sections for block in part.blocks)
            title = escape(page.title)
            body = f'<section id="repodoc" class="repodoc"><h1>{title}</h1>\n{blocks}</section>'
            yield name, {"title": title, "body": body}, "page.html"


def _finish(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        site_of(app.env).plan.finish()
