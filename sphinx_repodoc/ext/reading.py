"""Read our documents. Each stores only a title, a placeholder and, for a folder, a toctree."""

import time

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.parsers import Parser
from sphinx.util.docutils import new_document

from sphinx_repodoc.ext.messages import progress_line
from sphinx_repodoc.ext.neighbours import without_section_labels
from sphinx_repodoc.ext.nodes import page_body
from sphinx_repodoc.ext.project import site_of
from sphinx_repodoc.ext.toctrees import add_children
from sphinx_repodoc.pipeline import collector_paused


def register(app: Sphinx) -> None:
    app.add_source_parser(StampParser)
    app.connect("env-before-read-docs", _read_ours, priority=900)


class StampParser(Parser):
    supported = ("repodoc",)

    def parse(self, inputstring: str, document: nodes.document) -> None:
        _fill(document.settings.env, document)


def _fill(env: BuildEnvironment, document: nodes.document) -> None:
    site, docname = site_of(env), env.docname
    # Whitespace is shown as one space anyway, and a line end would break `objects.inv`.
    text = " ".join(site.title(docname).split())
    title = nodes.title(text, text, translatable=False, support_smartquotes=False)
    classes = ["repodoc", "rd-folder" if site.paths[docname] in site.folders else "rd-file"]
    section = nodes.section("", title, page_body(docname=docname), ids=["repodoc"], classes=classes)
    add_children(env, section, docname, site)
    document += section
    if docname == site.root_doc:
        # With `repodoc_add_toctree` off, the user may link to it in prose alone.
        env.metadata[docname]["orphan"] = ""


def _read_quickly(app: Sphinx, docname: str) -> None:
    """Do what `read_doc` would, less its option parser and the transforms of markup."""
    env = app.env
    env.prepare_settings(docname)
    app.emit("source-read", docname, [""])
    document = new_document(str(env.doc2path(docname)))
    vars(document.settings).update(env.settings)
    _fill(env, document)
    for domain in env.domains.values():
        domain.process_doc(env, docname, document)
    app.emit("doctree-read", document)
    env.all_docs[docname] = time.time_ns() // 1000
    env.current_document.clear()
    app.builder.write_doctree(docname, document, _cache=False)


def _read_ours(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    """Read them here: under -j, Sphinx would pickle the whole environment for every few."""
    ours = [docname for docname in docnames if docname in site_of(env).paths]
    docnames[:] = [docname for docname in docnames if docname not in site_of(env).paths]
    site_of(env).just_read = ours
    for docname in ours:
        # Clearing takes time in proportion to the whole site, and a new document needs none.
        if docname in env.all_docs:
            app.emit("env-purge-doc", env, docname)
            env.clear_doc(docname)
    progress = progress_line()
    with without_section_labels(app.config), collector_paused():
        for done, docname in enumerate(ours, 1):
            _read_quickly(app, docname)
            progress("adding pages", done, len(ours))
