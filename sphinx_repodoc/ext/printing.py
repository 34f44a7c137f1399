"""Keep a repository's text from breaking the host's PDF or EPUB. The host's own is left alone."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform

from sphinx_repodoc.ext.project import site_of
from sphinx_repodoc.ext.site import Extent
from sphinx_repodoc.output.nodes.printing import fit_for_print, repertoire


def register(app: Sphinx) -> None:
    app.add_post_transform(FitForPrint)


class FitForPrint(SphinxPostTransform):
    # After sections and excerpts are added.
    default_priority = 7

    def run(self, **kwargs: Any) -> None:
        site = site_of(self.env)
        if site.extent in (Extent.HTML, Extent.NOTHING) or site.builder.format == "text":
            return
        is_latex = site.builder.format == "latex"
        config, has_glyph = self.config, None
        if is_latex:
            encodings = config.latex_elements.get("fontenc", "")
            has_glyph = repertoire(config.latex_engine, encodings, config.language)
        for part in list(self.document.findall(_is_ours)):
            fit_for_print(part, is_latex, has_glyph)


def _is_ours(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Element) and "repodoc" in node["classes"]
