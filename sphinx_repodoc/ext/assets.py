"""Our stylesheet and a README's images: written once, and loaded only by pages that need them."""

from importlib.resources import files
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders import Builder

from sphinx_repodoc.addresses import KEYWORD_INDEX
from sphinx_repodoc.analysis.summaries import readme_of
from sphinx_repodoc.ext.nodes import compact_blocks
from sphinx_repodoc.ext.project import site_of
from sphinx_repodoc.ext.site import Extent, Site
from sphinx_repodoc.pages.images import image_bytes
from sphinx_repodoc.pages.readme import readme_block
from sphinx_repodoc.render.readme import IMAGE_FOLDER


def register(app: Sphinx) -> None:
    app.connect("write-started", _write_assets)
    app.connect("html-page-context", _load_assets)


def _write_assets(app: Sphinx, builder: Builder) -> None:
    site = site_of(app.env)
    if site.extent != Extent.HTML:
        return
    parts = ("base", "page", "listing", "themes")
    static = files("sphinx_repodoc") / "static"
    joined = b"\n".join((static / "css" / f"{part}.css").read_bytes() for part in parts)
    site.ledger.write("_static/repodoc/repodoc.css", joined)
    _write_images(site)


def _write_images(site: Site) -> None:
    for readme in filter(None, map(readme_of, site.repository.catalog.folders.values())):
        for image in readme_block(site.book.context, readme).images.values():
            content = image_bytes(site.repository, image.path)
            site.ledger.write(f"{IMAGE_FOLDER}/{image.name}", content or b"")


def _load_assets(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    site = site_of(app.env)
    if site.extent != Extent.HTML:
        return
    is_index = doctree is None and page.startswith(KEYWORD_INDEX)
    if is_index or (doctree and doctree.next_node(compact_blocks) is not None):
        app.add_css_file("repodoc/repodoc.css")
