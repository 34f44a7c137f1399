"""Cheaper ways to the same HTML, for steps that Sphinx repeats on each of thousands of pages."""

from collections.abc import Callable
from typing import Any

from docutils import nodes
from sphinx.writers.html5 import HTML5Translator

from sphinx_repodoc.ext.site import Site
from sphinx_repodoc.ext.toctrees import short_name


class Shortcuts:
    """Each method stands in for the builder's method that it is given."""

    def __init__(self, site: Site) -> None:
        self._site = site
        env = site.builder.env
        # The root page's title may carry a section number.
        inner = site.paths.keys() - {site.root_doc}
        self._titles = {id(titles[d]) for titles in (env.titles, env.longtitles) for d in inner}
        self._sidebars: dict[object, tuple[str, str]] = {}
        self.sections: tuple[str, ...] = ()  # of the page that is being written

    def render_partial(self, original: Callable[..., Any], node: nodes.Node | None) -> Any:
        """Our titles are plain text, yet Sphinx runs a translator on each one several times."""
        if node is None or id(node) not in self._titles:
            return original(node)
        return {"title": _encode(node.astext()), "fragment": ""}

    def local_toctree(self, original: Callable[..., str], docname: str, **options: Any) -> str:
        """Pages of one depth have the same sidebar, but for their own name in it."""
        site = self._site
        if not site.paths.get(docname) or docname in site.listed:
            return original(docname, **options)
        label = f'href="#">{_encode(short_name(site, docname))}</a>'
        # A link to the root page is shorter from below the same prefix, so depth says it all.
        depth = site.builder.get_target_uri(docname).count("/")
        key = (depth, self.sections, repr(sorted(options.items())))
        if key not in self._sidebars:
            self._sidebars[key] = (original(docname, **options), label)
        html, first_label = self._sidebars[key]
        return html.replace(first_label, label)


def _encode(text: str) -> str:
    return text.translate(HTML5Translator.special_characters)
