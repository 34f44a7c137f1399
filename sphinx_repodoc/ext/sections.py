"""Give a page its sections as it is written, when the builder and all other pages are known."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.writers.html5 import HTML5Translator

from sphinx_repodoc.addresses import KEYWORD_INDEX
from sphinx_repodoc.digests import digest
from sphinx_repodoc.ext.doctree import Doctree
from sphinx_repodoc.ext.nodes import compact_blocks, page_body
from sphinx_repodoc.ext.project import site_of
from sphinx_repodoc.ext.references import Place, link_to
from sphinx_repodoc.ext.site import Extent, Site
from sphinx_repodoc.output.html.html import Html
from sphinx_repodoc.pages.blocks import Ref, Section


def register(app: Sphinx) -> None:
    app.add_node(page_body)
    app.add_node(compact_blocks, html=(_visit_compact_blocks, None))
    app.add_post_transform(AddSections)


def html_for(site: Site, builder: StandaloneHTMLBuilder, page: str) -> Html:
    def uri_of(docname: str) -> str:
        return "" if docname == page else builder.get_relative_uri(page, docname)

    return Html(site.repository, uri_of, "../" * builder.get_target_uri(page).count("/"))


def _visit_compact_blocks(translator: HTML5Translator, node: compact_blocks) -> None:
    builder = translator.builder
    html = html_for(site_of(builder.env), builder, builder.current_docname)
    translator.body += map(html.block, node["blocks"])
    raise nodes.SkipNode


class AddSections(SphinxPostTransform):
    default_priority = 6

    def run(self, **kwargs: Any) -> None:
        site = site_of(self.env)
        for body in list(self.document.findall(page_body)):
            docname, parent = body["docname"], body.parent
            parent.remove(body)
            if site.extent == Extent.NOTHING:
                continue
            if site.extent == Extent.ROOT and docname != site.root_doc:
                parent["ids"] = [f"repodoc-{digest(docname)}"]
            made = [self._section(site, docname, s) for s in site.plan.page(docname).sections]
            # After the title, and before a folder's toctree or the pages that it has inlined.
            parent[1:1] = [section for section in made if len(section) > 1]

    def _section(self, site: Site, docname: str, section: Section) -> nodes.section:
        title = nodes.title(section.title, section.title)
        node = nodes.section("", title, ids=[section.name], classes=["no-search"])
        if site.extent == Extent.HTML:
            node += compact_blocks(blocks=section.blocks)
            return node
        if site.extent == Extent.ROOT:
            # These builders join documents into one, where ids must differ.
            node["ids"] = [f"repodoc-{digest(docname)}-{section.name}"]

        def link(ref: Ref, content: nodes.Element) -> nodes.Element:
            line = re.fullmatch(r"L(\d+)", ref.anchor)
            has_anchor = site.extent == Extent.NODES and ref.anchor.startswith("sym-")
            target = site.repository.docname(ref.path)
            if site.extent == Extent.ROOT and target == docname:
                return content
            place = Place(target, ref.anchor * has_anchor, ref.path, int(line[1]) if line else 0)
            return link_to(site, site.builder, docname, place, content)

        doctree = Doctree(site.repository, link, is_complete=site.extent == Extent.NODES)
        for block in section.blocks:
            if not _leads_to_index(block):
                node += doctree.block(block)
        return node


def _leads_to_index(block: object) -> bool:
    return any(
        getattr(part, "docname", "") == KEYWORD_INDEX for part in getattr(block, "phrase", ())
    )
