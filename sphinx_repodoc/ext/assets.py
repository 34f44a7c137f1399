"""Load our styles and scripts, only on the pages that need them."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder

from sphinx_repodoc.ext.content import Content
from sphinx_repodoc.ext.nodes import compact_blocks
from sphinx_repodoc.ext.project import content_of, site_of
from sphinx_repodoc.ext.site import Extent


def register(app: Sphinx) -> None:
    app.connect("html-page-context", _load_assets)


def _load_assets(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    site, builder = site_of(app.env), app.builder
    if site.extent != Extent.HTML or not isinstance(builder, StandaloneHTMLBuilder):
        return
    if page == "search":
        _add_script(builder, "ranking.js", {"prefix": f"{site.settings.prefix}/"})
    content = content_of(app.env)
    is_ours = page in site.paths or (doctree is None and page in content.extra_pages)
    if is_ours or (doctree and doctree.next_node(compact_blocks) is not None):
        builder.add_css_file("repodoc/repodoc.css")
        _add_script(builder, "repodoc.js", _whereabouts(content, page) if is_ours else {})
    if page == content.search_page:
        builder.add_css_file("repodoc/search.css")
        _add_script(builder, "search.js", {})
    if is_ours:
        # Without this, alabaster hides previous and next.
        context["theme_show_relbar_bottom"] = True


def _add_script(builder: StandaloneHTMLBuilder, name: str, data: dict[str, str]) -> None:
    # The builder forgets it after this page; the application would keep one for every page.
    attributes = {f"data-{key}": value for key, value in data.items()}
    builder.add_js_file(f"repodoc/{name}", defer="defer", **attributes)


def _whereabouts(content: Content, page: str) -> dict[str, str]:
    """Tell the scripts which page this is, and how the builder spells the address of any other."""
    site = content.site
    uri_of, prefix = site.builder.get_target_uri, site.settings.prefix
    data = {"file": uri_of(f"{prefix}/NAME"), "folder": uri_of(f"{prefix}/NAME/index")}
    data["search"] = uri_of(content.search_page)
    if site.settings.searches_text:
        data["text"] = "searchable"
    if (path := site.paths.get(page)) is not None:
        slash = "/" if path and path in site.folders else ""
        data["path"] = path + slash
        if (address := site.snapshot.addresses.spelled[path]) != path:
            data["address"] = address + slash
    return data
