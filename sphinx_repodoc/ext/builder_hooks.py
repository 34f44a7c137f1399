"""Wrap the few steps of a builder for which Sphinx has no event. Each wrapper lasts one build."""

import contextlib
from collections.abc import Callable, Iterator, Set
from typing import Any

from docutils import nodes
from sphinx.builders import Builder
from sphinx.builders.html import StandaloneHTMLBuilder

from sphinx_repodoc.ext.parallel import MIN_PAGES, write_in_parallel
from sphinx_repodoc.ext.search import searchable
from sphinx_repodoc.ext.shortcuts import Shortcuts
from sphinx_repodoc.ext.site import Extent, Site
from sphinx_repodoc.ext.toctrees import page_in_navigation


def hook_builder(builder: Builder, site: Site, processes: int) -> None:
    # Each wrapper is removed at the end of the last step of the build.
    hooks = contextlib.ExitStack()

    def wrap(name: str, wrapper: Callable[..., Any]) -> None:
        original = getattr(builder, name)
        setattr(builder, name, lambda *args, **kwargs: wrapper(original, *args, **kwargs))
        hooks.callback(setattr, builder, name, original)

    def finish(original: Callable[[], None]) -> None:
        with hooks:
            original()
        if isinstance(builder, StandaloneHTMLBuilder):
            # A second build would take the last page's own assets for those of every page.
            builder._css_files[:] = builder._orig_css_files
            builder._js_files[:] = builder._orig_js_files

    def write_documents(original: Callable[[Set[str]], None], docnames: Set[str]) -> None:
        # Opened now, as a process that Sphinx forks to write could not keep it.
        _ = site.book
        site.is_rewritten = docnames >= site.paths.keys()
        if site.extent == Extent.HTML:
            hooks.enter_context(_without_inner_toctrees(builder, site))
        skipped = site.paths.keys() if site.extent == Extent.NOTHING else site.absent
        present = docnames - skipped
        # One stays with Sphinx, so that templates are compiled before any process forks.
        ours = sorted(present & site.paths.keys())[1:]
        if not (site.extent == Extent.HTML and builder.parallel_ok and len(ours) >= MIN_PAGES):
            ours = []
        if rest := present - set(ours):
            original(rest)
        if ours:
            assert isinstance(builder, StandaloneHTMLBuilder)
            write_in_parallel(builder, site, ours, processes)

    def write_doc(original: Callable[..., None], docname: str, doctree: nodes.document) -> None:
        if docname not in site.paths:
            return original(docname, doctree)
        sections = list(doctree.findall(nodes.section))[1:]
        shortcuts.sections = tuple(section["ids"][0] for section in sections)
        with page_in_navigation(builder.env, site, docname, sections):
            return original(docname, doctree)

    def index_page(
        original: Callable[..., None], name: str, doctree: nodes.document, title: str
    ) -> None:
        original(name, searchable(site, name) if name in site.paths else doctree, title)

    def dump_inventory(original: Callable[[], None]) -> None:
        if not site.is_idle or site.is_rewritten or not (builder.outdir / "objects.inv").exists():
            original()

    def dump_search_index(original: Callable[[], None]) -> None:
        with _replaced(site, lists_objects=False):
            original()

    wrap("finish", finish)
    wrap("write_documents", write_documents)
    if site.extent == Extent.HTML:
        shortcuts = Shortcuts(site)
        wrap("prepare_writing", shortcuts.prepare_writing)
        wrap("render_partial", shortcuts.render_partial)
        wrap("_get_local_toctree", shortcuts.local_toctree)
        wrap("dump_search_index", dump_search_index)
        wrap("dump_inventory", dump_inventory)
        wrap("write_doc", write_doc)
        wrap("index_page", index_page)
    else:
        hooks.enter_context(_without_absent_pages(builder, site))


@contextlib.contextmanager
def _replaced(owner: object, **values: object) -> Iterator[None]:
    saved = {name: getattr(owner, name) for name in values}
    vars(owner).update(values)
    try:
        yield
    finally:
        vars(owner).update(saved)


def _without_inner_toctrees(
    builder: Builder, site: Site
) -> contextlib.AbstractContextManager[None]:
    """Sphinx walks all toctrees for each page's sidebar; previous and next are known by now."""
    includes = builder.env.toctree_includes
    kept = {docname: found for docname, found in includes.items() if docname not in site.paths}
    return _replaced(builder.env, toctree_includes=kept)


def _without_absent_pages(builder: Builder, site: Site) -> contextlib.AbstractContextManager[None]:
    """Hide them from inventories and from previous and next. The environment is stored by now."""
    env, absent = builder.env, site.absent
    return _replaced(
        env,
        all_docs={docname: time for docname, time in env.all_docs.items() if docname not in absent},
        files_to_rebuild={d: found for d, found in env.files_to_rebuild.items() if d not in absent},
        toctree_includes={
            docname: [child for child in children if child not in absent]
            for docname, children in env.toctree_includes.items()
            if docname not in absent
        },
    )
