"""Cheaper ways to the same HTML, for steps that Sphinx repeats on each of thousands of pages."""

from collections.abc import Callable
from functools import cache
from typing import Any

from docutils import nodes
from sphinx.writers.html5 import HTML5Translator

from sphinx_repodoc.ext.site import Site
from sphinx_repodoc.ext.toctrees import PAGE_CONTENTS, short_name


class Shortcuts:
    """Each method stands in for the builder's method that it is given."""

    def __init__(self, site: Site) -> None:
        self._site = site
        env = site.builder.env
        # The root page's title may carry a section number.
        inner = site.paths.keys() - {site.root_doc}
        self._titles = {id(titles[d]) for titles in (env.titles, env.longtitles) for d in inner}
        self._sidebars: dict[object, tuple[str, str]] = {}
        self._contents: dict[tuple[str, ...], tuple[str, str]] = {}
        self.sections: tuple[str, ...] = ()  # of the page that is being written

    def prepare_writing(self, original: Callable[..., None], docnames: object) -> None:
        original(docnames)
        builder: Any = self._site.builder
        # For each fragment, docutils searches the disk for stylesheets that Sphinx never uses.
        for name in ("docsettings", "_settings"):
            if hasattr(builder, name):
                getattr(builder, name).stylesheet_path = []
        if builder.indexer:
            # Sphinx forgets its stems after each page.
            builder.indexer.lang.stem = cache(builder.indexer.lang.stem)
            # Given a dict, it walks every document for every word.
            prune = builder.indexer.prune
            builder.indexer.prune = lambda docnames: prune(set(docnames))

    def render_partial(self, original: Callable[..., Any], node: nodes.Node | None) -> Any:
        """Our titles are plain text, yet Sphinx runs a translator on each one several times."""
        if node is not None and id(node) in self._titles:
            return {"title": _encode(node.astext()), "fragment": ""}
        if not isinstance(node, nodes.bullet_list) or not node.get(PAGE_CONTENTS):
            return original(node)
        # Pages with the same sections have the same list of them, but for their title.
        label = f'href="#">{_encode(next(node.findall(nodes.reference)).astext())}</a>'
        if self.sections not in self._contents:
            self._contents[self.sections] = (original(node)["fragment"], label)
        html, first_label = self._contents[self.sections]
        return {"title": "", "fragment": html.replace(first_label, label, 1)}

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
