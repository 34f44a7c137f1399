"""Styles, scripts, their data and READMEs' images: written once, and loaded only where needed."""

from importlib.resources import files
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.builders.html import StandaloneHTMLBuilder

from sphinx_repodoc.addresses import KEYWORD_INDEX
from sphinx_repodoc.analysis.summaries import readme_of
from sphinx_repodoc.ext.nodes import compact_blocks
from sphinx_repodoc.ext.project import site_of
from sphinx_repodoc.ext.site import Extent, Site
from sphinx_repodoc.output.html.readme import IMAGE_FOLDER
from sphinx_repodoc.output.search.finder import finder_scripts
from sphinx_repodoc.output.search.scripts import DATA_FOLDER
from sphinx_repodoc.output.search.tree import tree_scripts
from sphinx_repodoc.pages.images import image_bytes
from sphinx_repodoc.pages.readme import readme_block
from sphinx_repodoc.pipeline import collector_paused

# Each is joined from files of static/, in this order, so that a page makes two requests.
_BUNDLES = {
    "repodoc.css": "base page listing controls themes",
    "repodoc.js": "core reveal selection hints tree matching lookup finder toolbar",
    "ranking.js": "ranking",
}


def register(app: Sphinx) -> None:
    app.connect("write-started", _write_assets)
    app.connect("html-page-context", _load_assets)


def _write_assets(app: Sphinx, builder: Builder) -> None:
    site = site_of(app.env)
    if site.extent != Extent.HTML or site.is_idle:
        return
    for name in _BUNDLES:
        site.ledger.write(f"_static/repodoc/{name}", _bundle(name))
    if DATA_FOLDER in site.stale or not site.ledger.keep(DATA_FOLDER):
        with collector_paused():
            for scripts in (tree_scripts, finder_scripts):
                for path, content in scripts(site.repository):
                    site.ledger.write(path, content)
    _write_images(site)


def _bundle(name: str) -> bytes:
    language = name.rpartition(".")[2]
    folder = files("sphinx_repodoc") / "static" / language
    parts = _BUNDLES[name].split()
    return b"\n".join((folder / f"{part}.{language}").read_bytes() for part in parts)


def _write_images(site: Site) -> None:
    for readme in filter(None, map(readme_of, site.repository.catalog.folders.values())):
        for image in readme_block(site.book.context, readme).images.values():
            content = image_bytes(site.repository, image.path)
            site.ledger.write(f"{IMAGE_FOLDER}/{image.name}", content or b"")


def _load_assets(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    site, builder = site_of(app.env), app.builder
    if site.extent != Extent.HTML or not isinstance(builder, StandaloneHTMLBuilder):
        return
    if page == "search":
        _add_script(builder, "ranking.js", {"prefix": f"{site.settings.prefix}/"})
    is_ours = page in site.paths or (doctree is None and page.startswith(KEYWORD_INDEX))
    if is_ours or (doctree and doctree.next_node(compact_blocks) is not None):
        builder.add_css_file("repodoc/repodoc.css")
        _add_script(builder, "repodoc.js", _whereabouts(site, page) if is_ours else {})
    if is_ours:
        # Without this, alabaster hides previous and next.
        context["theme_show_relbar_bottom"] = True


def _add_script(builder: StandaloneHTMLBuilder, name: str, data: dict[str, str]) -> None:
    # The builder forgets it after this page; the application would keep one for every page.
    attributes = {f"data-{key}": value for key, value in data.items()}
    builder.add_js_file(f"repodoc/{name}", defer="defer", **attributes)


def _whereabouts(site: Site, page: str) -> dict[str, str]:
    """Tell the scripts which page this is, and how the builder spells the address of any other."""
    uri_of, prefix = site.builder.get_target_uri, site.settings.prefix
    data = {"file": uri_of(f"{prefix}/NAME"), "folder": uri_of(f"{prefix}/NAME/index")}
    if (path := site.paths.get(page)) is not None:
        slash = "/" if path and path not in site.repository.catalog.by_path else ""
        data["path"] = path + slash
        if (address := site.repository.spelled[path]) != path:
            data["address"] = address + slash
    return data
