"""Workarounds for themes and other extensions, each with its cause."""

import contextlib
from collections.abc import Iterator
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from sphinx_repodoc.discovery.own_output import MARKER
from sphinx_repodoc.ext.config import read_settings
from sphinx_repodoc.ext.project import SUFFIX, site_of

SUMMARY = "repodoc_summary"
"""The attribute of a doctree that holds our page's summary while it is written."""


def register(app: Sphinx) -> None:
    app.connect("config-inited", _exclude_our_pages)
    # Before themes, which build their buttons from the context.
    app.connect("html-page-context", _drop_source_links, priority=100)
    # Just before sphinxext-opengraph.
    app.connect("html-page-context", _offer_summary, priority=499)


@contextlib.contextmanager
def without_section_labels(config: Config) -> Iterator[None]:
    """`autosectionlabel` would make a label of each title, and could take one of the user's."""
    if "autosectionlabel_maxdepth" not in config:
        yield
        return
    saved, config.autosectionlabel_maxdepth = config.autosectionlabel_maxdepth, -1
    try:
        yield
    finally:
        config.autosectionlabel_maxdepth = saved


def _exclude_our_pages(app: Sphinx, config: Config) -> None:
    prefix = read_settings(config).prefix
    additions = {
        # These two look for each document's source file, and warn or link to nothing.
        "llms_txt_exclude": f"{prefix}/*",
        "git_exclude_patterns": f"**{SUFFIX}",
        # EPUB packs every file in its folder, and warns of one that it does not know.
        "epub_exclude_files": MARKER,
    }
    for name, pattern in additions.items():
        if name in config and pattern not in config[name]:
            config[name] = [*config[name], pattern]


def _drop_source_links(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    """A theme's "show source" and "edit" links would lead to a file that does not exist."""
    if page in site_of(app.env).paths:
        context.update(sourcename="", page_source_suffix="", display_vcs_links=False)
        context.update(theme_use_edit_page_button=False, show_source=False)
        # furo would take a while to find that it has nothing to show. It warns if both are set.
        if context.get("theme_top_of_page_button") == "edit":
            context["theme_top_of_page_buttons"] = []


def _offer_summary(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    """sphinxext-opengraph describes a page by its doctree's first words, and ours are all titles.

    The body has been written by now, so this changes only what extensions see.
    """
    if doctree is not None and SUMMARY in doctree and "ogp_description_length" in app.config:
        for title in list(doctree.findall(nodes.title)):
            title.parent.remove(title)
        doctree.insert(0, nodes.paragraph("", doctree[SUMMARY]))
