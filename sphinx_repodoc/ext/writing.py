"""Decide which pages a build writes, and write those that are not documents."""

from collections.abc import Iterable, Iterator
from typing import Any

from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from sphinx_repodoc.ext.builder_hooks import hook_builder
from sphinx_repodoc.ext.host import BROKEN, join_host
from sphinx_repodoc.ext.messages import progress_line
from sphinx_repodoc.ext.project import site_of
from sphinx_repodoc.ext.sections import html_for
from sphinx_repodoc.ext.site import Extent, Site
from sphinx_repodoc.ext.toctrees import reachable
from sphinx_repodoc.pages.book import digest
from sphinx_repodoc.pipeline import collector_paused
from sphinx_repodoc.render.text import escape


def register(app: Sphinx) -> None:
    app.connect("env-updated", _plan, priority=900)
    app.connect("write-started", lambda app, builder: hook_builder(builder, site_of(app.env)))
    app.connect("html-collect-pages", _keyword_pages)
    app.connect("build-finished", _finish, priority=100)


def _plan(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Return the documents to write beyond those whose source changed."""
    site = site_of(env)
    if site.extent == Extent.ROOT:
        site.absent = site.paths.keys() - reachable(env) - {site.root_doc}
    elif site.extent == Extent.NOTHING:
        site.absent = site.paths.keys() - reachable(env)
    with collector_paused():
        digests = join_host(env, site)
        ours = [] if site.extent == Extent.NOTHING else _digest_pages(env, site, digests)
    site.stale = site.ledger.begin(digests, _output_files(app.builder, ours))
    site.stale.update(docname for docname, value in digests.items() if value == BROKEN)
    return sorted(site.stale & env.found_docs | set(site.just_read))


def _digest_pages(env: BuildEnvironment, site: Site, digests: dict[str, str]) -> list[str]:
    """Add a digest of all that each of our pages shows, and return their names."""
    with logging.suppress_logging():
        relations = env.collect_relations()
    frame = digest((site.edition, _host_navigation(env, site)))
    docnames = [docname for docname in site.paths if docname not in site.absent]
    progress = progress_line()
    for done, docname in enumerate(docnames, 1):
        page = site.book.page(site.paths[docname])
        digests[docname] = digest((frame, relations.get(docname), page))
        progress("composing pages", done, len(docnames))
    for docname, related in relations.items():
        is_neighbour = docname not in site.paths and not site.paths.keys().isdisjoint(related)
        if is_neighbour and digests.get(docname) != BROKEN:
            digests[docname] = digest((digests.get(docname), site.settings.title, related))
    if site.extent == Extent.HTML:
        index = site.book.keyword_pages
        digests.update({name: digest((frame, index.page(name))) for name in index.names})
        docnames += index.names
    return docnames


def _host_navigation(env: BuildEnvironment, site: Site) -> object:
    """Return what the theme's sidebar shows of the host's documents."""
    return [
        (
            docname,
            env.titles[docname].astext(),
            [
                [toctree.get(key) for key in ("entries", "caption", "numbered", "hidden")]
                for toctree in env.tocs[docname].findall(addnodes.toctree)
            ],
        )
        for docname in sorted(env.tocs.keys() & env.titles.keys() - site.paths.keys())
    ]


def _output_files(builder: Builder, pages: Iterable[str]) -> list[str]:
    if isinstance(builder, StandaloneHTMLBuilder):
        length = len(builder.outdir.as_posix()) + 1
        return [builder.get_output_path(page).as_posix()[length:] for page in pages]
    suffix = getattr(builder, "out_suffix", None)
    return [page + suffix for page in pages] if suffix else []


def _keyword_pages(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    site, builder = site_of(app.env), app.builder
    if site.extent != Extent.HTML or not isinstance(builder, StandaloneHTMLBuilder):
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
        site = site_of(app.env)
        site.ledger.finish(_output_files(app.builder, app.env.found_docs - site.paths.keys()))
