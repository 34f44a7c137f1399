"""The `repodoc-markdown` builder, and the export that `repodoc_llms_txt` adds to a web site."""

import os
from collections.abc import Iterator, Set
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.builders import Builder

from sphinx_repodoc.ext.content import Content
from sphinx_repodoc.ext.internals import stopping_on_error
from sphinx_repodoc.ext.messages import inform, progress_line
from sphinx_repodoc.ext.project import content_of, site_of
from sphinx_repodoc.ext.site import EXPORT_BUILDER, Extent, Site
from sphinx_repodoc.output.files.folder import Outcome, OutputFolder
from sphinx_repodoc.output.files.manifest import MANIFEST
from sphinx_repodoc.output.markdown.documents import Export
from sphinx_repodoc.output.markdown.layout import LLMS_TXT, SITE_FOLDER
from sphinx_repodoc.pipeline import heavy_work
from sphinx_repodoc.reporting import RepodocError


def register(app: Sphinx) -> None:
    app.add_builder(MarkdownBuilder)
    # After other extensions, which may write an llms.txt of their own.
    app.connect("build-finished", _add_to_site, priority=900)


class MarkdownBuilder(Builder):
    """Exports the repository. Of the host's documents it only learns what they mention."""

    name = EXPORT_BUILDER
    epilog = "The Markdown export is in %(outdir)s."

    def get_outdated_docs(self) -> str:
        return "the Markdown export"

    def get_target_uri(self, docname: str, typ: str | None = None) -> str:
        return ""

    def write_documents(self, docnames: Set[str]) -> None:
        """No doctree is written."""

    def finish(self) -> None:
        content = content_of(self.env)
        with stopping_on_error(), heavy_work():
            if content.site.snapshot.root.path.is_relative_to(Path(self.outdir).resolve()):
                raise RepodocError(
                    f"{self.outdir} holds the files to document. Choose another output folder."
                )
            files = Export(content.book, _project(content.site)).files(progress_line())
            _report(OutputFolder(Path(self.outdir), MANIFEST).update(files))
            content.publication.commit()


def _project(site: Site) -> str:
    project: str = site.builder.config.project
    is_unnamed = project in ("", "Project name not set")
    return site.settings.title if is_unnamed else project


def _report(outcome: Outcome) -> None:
    inform("Markdown export: {} written, {} unchanged, {} removed".format(*outcome[:3]))
    for path in outcome.kept:
        inform(f"{path} is no longer exported. It was edited or replaced, so it stays.")


def _add_to_site(app: Sphinx, error: Exception | None) -> None:
    if error is not None or (site := site_of(app.env)).extent != Extent.HTML:
        return
    with stopping_on_error(), heavy_work():
        if site.settings.llms_txt:
            output = OutputFolder(Path(app.outdir), MANIFEST, SITE_FOLDER)
            _report(output.update(_site_files(content_of(app.env), output)))
        elif Path(app.outdir, SITE_FOLDER, MANIFEST.name).exists():
            OutputFolder(Path(app.outdir), MANIFEST, SITE_FOLDER).withdraw()


def _site_files(content: Content, output: OutputFolder) -> Iterator[tuple[str, bytes]]:
    site, builder = content.site, content.site.builder
    export = Export(content.book, _project(site), lambda name: "../" + builder.get_target_uri(name))
    # Read the Docs also serves llms.txt at the top of the domain, where relative links are dead.
    address = builder.config.html_baseurl or os.environ.get("READTHEDOCS_CANONICAL_URL", "")
    base = f"{address.rstrip('/')}/{SITE_FOLDER}/" if address else ""
    for path, text in export.files(progress_line(), base):
        yield f"{SITE_FOLDER}/{path}", text
    if output.is_free(LLMS_TXT):
        yield LLMS_TXT, export.llms_txt(base or f"{SITE_FOLDER}/").encode()
    else:
        inform(f"The site has another {LLMS_TXT}. Ours is {SITE_FOLDER}/{LLMS_TXT}.")
