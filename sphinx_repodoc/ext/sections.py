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
from sphinx_repodoc.ext.content import Content
from sphinx_repodoc.ext.nodes import compact_blocks, page_body
from sphinx_repodoc.ext.project import content_of
from sphinx_repodoc.ext.site import Extent
from sphinx_repodoc.output.html.html import Html
from sphinx_repodoc.output.nodes.blocks import Doctree
from sphinx_repodoc.pages.blocks import Ref, Section
from sphinx_repodoc.pages.references import Link


def register(app: Sphinx) -> None:
    app.add_node(page_body)
    app.add_node(compact_blocks, html=(_visit_compact_blocks, None))
    app.add_post_transform(AddSections)


def html_for(content: Content, builder: StandaloneHTMLBuilder, page: str) -> Html:
    own = builder.get_target_uri(page)
    known = content.uris_from(own.rpartition("/")[0])

    def uri_of(docname: str) -> str:
        if docname == page:
            return ""
        if docname not in known:
            known[docname] = builder.get_relative_uri(page, docname)
        return known[docname]

    site_root = "../" * own.count("/")
    return Html(content.repository, uri_of, site_root, content.search_page)


def _visit_compact_blocks(translator: HTML5Translator, node: compact_blocks) -> None:
    builder, blocks = translator.builder, node["blocks"]
    if not all(isinstance(one, str) for one in blocks):
        html = html_for(content_of(builder.env), builder, builder.current_docname)
        blocks = [one if isinstance(one, str) else html.block(one) for one in blocks]
    translator.body += blocks
    raise nodes.SkipNode


def section_node(name: str, title: str, *children: nodes.Node) -> nodes.section:
    return nodes.section(
        "", nodes.title(title, title), *children, ids=[name], classes=["no-search"]
    )


class AddSections(SphinxPostTransform):
    """For a web site, our own writer adds them instead."""

    default_priority = 6

    def run(self, **kwargs: Any) -> None:
        for body in list(self.document.findall(page_body)):
            content, docname = content_of(self.env), body["docname"]
            site = content.site
            if site.extent == Extent.ROOT and docname != site.root_doc:
                body.parent["ids"] = [f"repodoc-{digest(docname)}"]
            sections = () if site.extent == Extent.NOTHING else content.page(docname).sections
            made = [self._section(content, docname, section) for section in sections]
            # After the title, and before a folder's toctree or the pages that it has inlined.
            body.parent[1:1] = [section for section in made if len(section) > 1]
            body.parent.remove(body)

    def _section(self, content: Content, docname: str, section: Section) -> nodes.section:
        site = content.site
        node = section_node(section.name, section.title)
        if site.extent == Extent.HTML:
            node += compact_blocks(blocks=section.blocks)
            return node
        if site.extent == Extent.ROOT:
            # These builders join documents into one, where ids must differ.
            node["ids"] = [f"repodoc-{digest(docname)}-{section.name}"]

        def link(ref: Ref, text: nodes.Element) -> nodes.Element:
            line = re.fullmatch(r"L(\d+)(?:-L(\d+))?", ref.anchor)
            has_anchor = site.extent == Extent.NODES and ref.anchor.startswith("sym-")
            target = content.repository.docname(ref.path)
            if site.extent == Extent.ROOT and target == docname:
                return text
            lines = map(int, line.groups("0")) if line else ()
            place = Link(target, ref.anchor * has_anchor, ref.path, *lines)
            return content.link(docname, place, text)

        doctree = Doctree(content.repository, link, is_complete=site.extent == Extent.NODES)
        for block in section.blocks:
            if not _leads_to_index(block):
                node += doctree.block(block)
        return node


def _leads_to_index(block: object) -> bool:
    return any(
        getattr(part, "docname", "") == KEYWORD_INDEX for part in getattr(block, "phrase", ())
    )
