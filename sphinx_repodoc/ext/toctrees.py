"""Join our pages to the site's toctrees, without flooding its sidebar, numbering or PDF."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.environment.adapters.toctree import note_toctree
from sphinx.util import logging

from sphinx_repodoc.ext.internals import has_plain_sidebar
from sphinx_repodoc.ext.project import site_of
from sphinx_repodoc.ext.site import Site

_ADDED = "repodoc_added"
_MAX_SIDEBARS = 20
_ANY_PAGE = "This page"
"""furo parses each sidebar that it has not seen before. The file tree replaces this entry."""


def register(app: Sphinx) -> None:
    # Before Sphinx collects toctrees, at 500.
    app.connect("doctree-read", _adjust_host_toctrees, priority=100)
    app.connect("env-updated", _recheck_root_document, priority=100)


def _toctree(parent: str, entries: Sequence[tuple[str | None, str]], hidden: bool) -> nodes.Element:
    return addnodes.toctree(
        parent=parent,
        entries=list(entries),
        includefiles=[docname for _, docname in entries],
        maxdepth=2,  # the current page shows below our root page
        caption=None,
        glob=False,
        hidden=hidden,
        includehidden=False,
        numbered=0,
        titlesonly=True,
    )


def add_children(env: BuildEnvironment, section: nodes.section, docname: str, site: Site) -> None:
    """Give a folder's page its toctree. It is hidden, as the table lists the same."""
    if docname not in site.children:
        return
    toctree = _toctree(docname, [(None, child) for child in site.children[docname]], hidden=True)
    if docname == site.root_doc:
        # Known but not attached: previous and next work, and nothing descends into it.
        assert isinstance(toctree, addnodes.toctree)
        note_toctree(env, docname, toctree)
    else:
        section += nodes.compound("", toctree, classes=["toctree-wrapper"])


def _adjust_host_toctrees(app: Sphinx, doctree: nodes.document) -> None:
    site, docname = site_of(app.env), app.env.docname
    if docname in site.paths:
        return
    toctrees = list(doctree.findall(addnodes.toctree))
    for toctree in toctrees:
        if toctree["glob"]:
            toctree["entries"] = [e for e in toctree["entries"] if not site.paths.get(e[1])]
            toctree["includefiles"] = [d for d in toctree["includefiles"] if not site.paths.get(d)]
    is_listed = any(site.root_doc in toctree["includefiles"] for toctree in toctrees)
    if docname == app.config.root_doc and not is_listed and _needs_link(app.env, site):
        _link_root_page(doctree, docname, site, toctrees)


def _needs_link(env: BuildEnvironment, site: Site) -> bool:
    listed_by = env.files_to_rebuild.get(site.root_doc, set()) - {env.config.root_doc}
    return site.settings.add_toctree and not listed_by


def _link_root_page(
    doctree: nodes.document, docname: str, site: Site, toctrees: Sequence[nodes.Element]
) -> None:
    """Add a toctree after the last one, or else at the end."""
    hidden = bool(toctrees) and all(toctree["hidden"] for toctree in toctrees)
    toctree = _toctree(docname, [(None, site.root_doc)], hidden)
    toctree[_ADDED] = True
    wrapper = nodes.compound("", toctree, classes=["toctree-wrapper"])
    if toctrees:
        last = toctrees[-1]
        while not isinstance(last.parent, nodes.section | nodes.document):
            last = last.parent
        last.parent.insert(last.parent.index(last) + 1, wrapper)
    else:
        sections = [child for child in doctree.children if isinstance(child, nodes.section)]
        (sections[-1] if sections else doctree).append(wrapper)


def _recheck_root_document(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Whether another document lists our root page is known only once all are read."""
    site, docname = site_of(env), app.config.root_doc
    if docname in site.paths:
        return []
    listing = [
        bool(toctree.get(_ADDED))
        for toctree in env.tocs[docname].findall(addnodes.toctree)
        if site.root_doc in toctree["includefiles"]
    ]
    if listing == [False] or bool(listing) == _needs_link(env, site):
        return []
    app.emit("env-purge-doc", env, docname)
    env.clear_doc(docname)
    # Its warnings were given when it was first read.
    with logging.suppress_logging():
        app.builder.read_doc(docname)
    return [docname]


@contextlib.contextmanager
def page_in_navigation(
    env: BuildEnvironment, site: Site, docname: str, sections: Sequence[nodes.section]
) -> Iterator[None]:
    """While one page is written, show themes its sections, and its place under our root page."""
    name = _ANY_PAGE if has_plain_sidebar(site.builder) else _short_name(site, docname)
    tocs, includes = env.tocs, env.toctree_includes
    saved = {name: tocs[name] for name in (docname, site.root_doc)}
    saved_includes = includes.get(site.root_doc, [])
    entries = [_toc_item(docname, s[0].astext(), "#" + s["ids"][0]) for s in sections]
    tocs[docname] = _toc(docname, site.title(docname), entries)
    env.toc_num_entries[docname] = 1 + len(entries)
    if docname != site.root_doc:
        toctree = _toctree(site.root_doc, [(name, docname)], hidden=False)
        tocs[site.root_doc] = _toc(site.root_doc, site.settings.title, [toctree])
        includes[site.root_doc] = [docname]
    try:
        yield
    finally:
        tocs.update(saved)
        env.toc_num_entries[docname] = 1
        includes[site.root_doc] = saved_includes


@contextlib.contextmanager
def shared_sidebars(app: Sphinx, site: Site) -> Iterator[None]:
    """Where no sidebar names its page, let the files of a folder share one."""
    includes = app.env.toctree_includes.items()
    listed = {page for parent, pages in includes if parent not in site.paths for page in pages}
    known: dict[tuple[str, str], str] = {}

    def share(app: Sphinx, page: str, template: str, context: dict[str, Any], tree: object) -> None:
        make: Any = context.get("toctree")

        def toctree(**options: Any) -> str:
            key = page.rpartition("/")[0], repr(options)
            if key not in known:
                if len(known) > _MAX_SIDEBARS:
                    known.clear()
                known[key] = make(**options)
            return known[key]

        is_file = page in site.paths and site.paths[page] not in site.folders
        if make and is_file and page not in listed and has_plain_sidebar(site.builder):
            context["toctree"] = toctree

    # Before the theme asks for it.
    listener = app.connect("html-page-context", share, priority=100)
    try:
        yield
    finally:
        app.disconnect(listener)


def _short_name(site: Site, docname: str) -> str:
    path = site.paths[docname]
    return path.rpartition("/")[2] + "/" * (path in site.folders)


def _toc_item(docname: str, title: str, anchor: str) -> nodes.list_item:
    reference = nodes.reference("", title, internal=True, refuri=docname, anchorname=anchor)
    return nodes.list_item("", addnodes.compact_paragraph("", "", reference))


def _toc(docname: str, title: str, below: Sequence[nodes.Element]) -> nodes.bullet_list:
    item = _toc_item(docname, title, "")
    if below:
        item += nodes.bullet_list("", *below)
    return nodes.bullet_list("", item)
