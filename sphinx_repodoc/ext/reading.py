"""Read our documents. Each stores only a title, a placeholder and, for a folder, a toctree."""

import time

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import new_document

from sphinx_repodoc.ext.host import reachable
from sphinx_repodoc.ext.internals import store_doctree
from sphinx_repodoc.ext.messages import progress_line
from sphinx_repodoc.ext.neighbours import without_section_labels
from sphinx_repodoc.ext.nodes import page_body
from sphinx_repodoc.ext.project import site_of
from sphinx_repodoc.ext.site import EXPORT_BUILDER, Site
from sphinx_repodoc.ext.stored import remove_doctrees, untrusted_doctrees
from sphinx_repodoc.ext.toctrees import add_children
from sphinx_repodoc.pipeline import heavy_work


def register(app: Sphinx) -> None:
    just_read: list[str] = []

    def take_ours(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
        """Under -j, Sphinx would pickle the whole environment for every few."""
        site = site_of(env)
        just_read[:] = [docname for docname in docnames if docname in site.paths]
        docnames[:] = [docname for docname in docnames if docname not in site.paths]
        if app.builder.name == EXPORT_BUILDER:
            # The next builder on this doctree folder finds them new. Those it has stay current.
            needed = env.all_docs.keys() | {site.root_doc, app.config.root_doc}
            just_read[:] = [docname for docname in just_read if docname in needed]
        _read(app, just_read)

    def read_listed(app: Sphinx, env: BuildEnvironment) -> list[str]:
        """To number figures, Sphinx opens every document that the user's toctrees lead to."""
        while unread := (reachable(env) & site_of(env).paths.keys()) - env.all_docs.keys():
            just_read.extend(unread)
            _read(app, sorted(unread))
        return just_read

    app.connect("env-get-outdated", _outdated)
    app.connect("env-before-read-docs", take_ours, priority=900)
    app.connect("env-updated", read_listed, priority=200)


def _outdated(
    app: Sphinx, env: BuildEnvironment, added: set[str], changed: set[str], removed: set[str]
) -> set[str]:
    site = site_of(env)
    remove_doctrees(app, site, removed)
    known = env.found_docs - added
    # A file's doctree has only its path. A folder's changes with what it holds.
    return untrusted_doctrees(app, known) | {
        docname
        for docname in known & site.paths.keys()
        if env.titles[docname].astext() != _title(site, docname)
        or env.toctree_includes.get(docname) != site.children.get(docname)
    }


def _title(site: Site, docname: str) -> str:
    # Whitespace is shown as one space anyway, and a line end would break `objects.inv`.
    return " ".join(site.title(docname).split())


def _read(app: Sphinx, docnames: list[str]) -> None:
    """Do what `read_doc` would, less what only markup needs: a parser and its transforms."""
    env, progress = app.env, progress_line()
    # Clearing takes time in proportion to the whole site, and a new document needs none.
    for docname in env.all_docs.keys() & docnames:
        app.emit("env-purge-doc", env, docname)
        env.clear_doc(docname)
    with without_section_labels(app.config), heavy_work():
        for done, docname in enumerate(docnames, 1):
            env.prepare_settings(docname)
            app.emit("source-read", docname, [""])
            document = _document(env, site_of(env), docname)
            for domain in env.domains.values():
                domain.process_doc(env, docname, document)
            app.emit("doctree-read", document)
            env.all_docs[docname] = time.time_ns() // 1000
            env.current_document.clear()
            store_doctree(app.builder, docname, document)
            progress("adding pages", done, len(docnames))


def _document(env: BuildEnvironment, site: Site, docname: str) -> nodes.document:
    document = new_document(str(env.doc2path(docname)))
    vars(document.settings).update(env.settings)
    text = _title(site, docname)
    title = nodes.title(text, text, translatable=False, support_smartquotes=False)
    classes = ["repodoc", "rd-folder" if site.paths[docname] in site.folders else "rd-file"]
    section = nodes.section("", title, page_body(docname=docname), ids=["repodoc"], classes=classes)
    add_children(env, section, docname, site)
    document += section
    if docname == site.root_doc:
        # With `repodoc_add_toctree` off, the user may link to it in prose alone.
        env.metadata[docname]["orphan"] = ""
    return document
