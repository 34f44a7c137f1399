"""The `repo:source` directive: one symbol or some lines, shown in the user's prose."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.docutils import SphinxDirective

from sphinx_repodoc.analysis.lookup import NotFound
from sphinx_repodoc.ext.doctree import literal_lines
from sphinx_repodoc.ext.messages import warn
from sphinx_repodoc.ext.nodes import compact_blocks, source_excerpt
from sphinx_repodoc.ext.project import site_of
from sphinx_repodoc.ext.references import Place, find_place, link_to
from sphinx_repodoc.ext.site import Extent, Site
from sphinx_repodoc.pages.blocks import Listing
from sphinx_repodoc.pages.source import source_excerpt as make_listing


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


def listing_at(site: Site, place: Place) -> Listing:
    file = site.repository.catalog.by_path[place.path or ""]
    if file.entry.status != "shown":
        raise NotFound(f"{file.path!r} is not shown: {file.entry.reason}")
    last = min(place.last or len(file.record.lines), len(file.record.lines))
    return make_listing(site.book.context, file, place.first or 1, last)


class ShowExcerpts(SphinxPostTransform):
    default_priority = 6

    def run(self, **kwargs: Any) -> None:
        site = site_of(self.env)
        for node in list(self.document.findall(source_excerpt)):
            shown = nodes.container(classes=["repodoc", "rd-shown"])
            try:
                shown += self._parts(site, node)
            except NotFound as error:
                warn("ref", f"repo:source: {error}", node)
                shown += nodes.paragraph("", "", nodes.literal("", node["target"]))
            node.replace_self(shown)

    def _parts(self, site: Site, node: source_excerpt) -> list[nodes.Node]:
        place = find_place(site, "source", node["target"])
        listing = listing_at(site, place)
        place = place._replace(anchor=site.book.context.line_anchor(listing.first))
        lines = (
            f"lines {listing.first}–{listing.last}"
            if listing.last > listing.first
            else f"line {listing.first}"
        )
        link = link_to(site, site.builder, node["docname"], place, nodes.literal("", listing.path))
        caption = nodes.paragraph("", "", link, nodes.Text(f", {lines}"), classes=["rd-caption"])
        if site.extent == Extent.HTML:
            return [caption, compact_blocks(blocks=[listing])]
        return [caption, literal_lines(site.repository, listing)]
