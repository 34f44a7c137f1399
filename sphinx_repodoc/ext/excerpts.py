"""The `repo:source` directive: one symbol or some lines, shown in the user's prose."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.docutils import SphinxDirective

from sphinx_repodoc.analysis.lookup import NotFound
from sphinx_repodoc.ext.content import Content
from sphinx_repodoc.ext.messages import warn
from sphinx_repodoc.ext.nodes import compact_blocks, source_excerpt
from sphinx_repodoc.ext.project import content_of
from sphinx_repodoc.ext.site import Extent
from sphinx_repodoc.output.nodes.blocks import literal_lines
from sphinx_repodoc.pages.references import find_excerpt


def register(app: Sphinx) -> None:
    # Not being known to a translator is harmless: it is always replaced before writing.
    app.add_node(source_excerpt)
    app.add_post_transform(ShowExcerpts)


class SourceDirective(SphinxDirective):
    required_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        node = source_excerpt(target=self.arguments[0].strip(), docname=self.env.docname)
        self.set_source_info(node)
        return [node]


class ShowExcerpts(SphinxPostTransform):
    default_priority = 6

    def run(self, **kwargs: Any) -> None:
        for node in list(self.document.findall(source_excerpt)):
            shown = nodes.container(classes=["repodoc", "rd-shown"])
            try:
                shown += self._parts(content_of(self.env), node)
            except NotFound as error:
                warn("ref", f"repo:source: {error}", node)
                shown += nodes.paragraph("", "", nodes.literal("", node["target"]))
            node.replace_self(shown)

    def _parts(self, content: Content, node: source_excerpt) -> list[nodes.Node]:
        source, listing = find_excerpt(content.book, node["target"])
        lines = (
            f"lines {listing.first}–{listing.last}"
            if listing.last > listing.first
            else f"line {listing.first}"
        )
        link = content.link(node["docname"], source, nodes.literal("", listing.path))
        caption = nodes.paragraph("", "", link, nodes.Text(f", {lines}"), classes=["rd-caption"])
        if content.site.extent == Extent.HTML:
            return [caption, compact_blocks(blocks=[listing])]
        return [caption, literal_lines(content.repository, listing)]
