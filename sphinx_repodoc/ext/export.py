"""The `repodoc-markdown` builder, and the export that `repodoc_llms_txt` adds to a web site."""

import os
from collections.abc import Iterator, Set
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from sphinx_repodoc.discovery.own_output import EXPORT_MANIFEST
from sphinx_repodoc.ext.messages import progress_line, stopping_on_error
from sphinx_repodoc.ext.project import site_of
from sphinx_repodoc.ext.site import Extent, Site
from sphinx_repodoc.ext.toctrees import reachable
from sphinx_repodoc.output.markdown.documents import Export
from sphinx_repodoc.output.markdown.layout import LLMS_TXT
from sphinx_repodoc.output.markdown.output import Outcome, Output
from sphinx_repodoc.pipeline import collector_paused
from sphinx_repodoc.reporting import RepodocError

SITE_FOLDER = "repo-markdown"
"""Where a web site keeps the export."""

_LOGGER = logging.getLogger("sphinx_repodoc")


def register(app: Sphinx) -> None:
    app.add_builder(MarkdownBuilder)
    # Before our documents are read, at 900.
    app.connect("env-before-read-docs", _leave_ours_unread, priority=800)
    app.connect("env-updated", _read_listed_pages, priority=200)
    # After other extensions, which may write an llms.txt of their own.
    app.connect("build-finished", _add_to_site, priority=900)


class MarkdownBuilder(Builder):
    """Exports the repository. Of the host's documents it only learns what they mention."""

    name = "repodoc-markdown"
    epilog = "The Markdown export is in %(outdir)s."

    def get_outdated_docs(self) -> str:
        return "the Markdown export"

    def get_target_uri(self, docname: str, typ: str | None = None) -> str:
        return ""

    def write_documents(self, docnames: Set[str]) -> None:
        """No doctree is written."""

    def finish(self) -> None:
        site = site_of(self.env)
        with stopping_on_error(), collector_paused():
            if site.repository.root.is_relative_to(Path(self.outdir).resolve()):
                raise RepodocError(
                    f"{self.outdir} holds the files to document. Choose another output folder."
                )
            files = Export(site.book, _project(site)).files(progress_line())
            _report(Output(Path(self.outdir)).update(files))


def _project(site: Site) -> str:
    project: str = site.builder.config.project
    is_unnamed = project in ("", "Project name not set")
    return site.settings.title if is_unnamed else project


def _report(outcome: Outcome) -> None:
    _LOGGER.info("Markdown export: %d written, %d unchanged, %d removed", *outcome[:3])
    for path in outcome.kept:
        _LOGGER.info("%s is no longer exported. It was edited or replaced, so it stays.", path)


def _leave_ours_unread(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    """The next builder on this doctree folder finds them new. Those it has must stay current."""
    if isinstance(app.builder, MarkdownBuilder):
        site = site_of(env)
        unread = site.paths.keys() - env.all_docs.keys() - {site.root_doc, app.config.root_doc}
        docnames[:] = [docname for docname in docnames if docname not in unread]


def _read_listed_pages(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """To number figures, Sphinx opens every document that the user's toctrees lead to."""
    read: list[str] = []
    if isinstance(app.builder, MarkdownBuilder):
        while unread := (reachable(env) & site_of(env).paths.keys()) - env.all_docs.keys():
            for docname in sorted(unread):
                app.builder.read_doc(docname)
                read.append(docname)
    return read


def _add_to_site(app: Sphinx, error: Exception | None) -> None:
    if error is not None or (site := site_of(app.env)).extent != Extent.HTML:
        return
    with stopping_on_error(), collector_paused():
        if site.settings.llms_txt:
            output = Output(Path(app.outdir), SITE_FOLDER)
            _report(output.update(_site_files(site, output)))
        elif Path(app.outdir, SITE_FOLDER, EXPORT_MANIFEST).exists():
            Output(Path(app.outdir), SITE_FOLDER).withdraw()


def _site_files(site: Site, output: Output) -> Iterator[tuple[str, bytes]]:
    builder = site.builder
    export = Export(site.book, _project(site), lambda name: "../" + builder.get_target_uri(name))
    # Read the Docs also serves llms.txt at the top of the domain, where relative links are dead.
    address = builder.config.html_baseurl or os.environ.get("READTHEDOCS_CANONICAL_URL", "")
    base = f"{address.rstrip('/')}/{SITE_FOLDER}/" if address else ""
    for path, content in export.files(progress_line(), base):
        yield f"{SITE_FOLDER}/{path}", content
    if output.is_free(LLMS_TXT):
        yield LLMS_TXT, export.llms_txt(base or f"{SITE_FOLDER}/").encode()
    else:
        _LOGGER.info("The site has another %s. Ours is %s/%s.", LLMS_TXT, SITE_FOLDER, LLMS_TXT)
