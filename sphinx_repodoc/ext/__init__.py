"""The Sphinx extension. This module only wires its parts together."""

from sphinx.application import Sphinx

from sphinx_repodoc.ext import (
    api_links,
    assets,
    config,
    domain,
    excerpts,
    export,
    neighbours,
    printing,
    project,
    reading,
    sections,
    toctrees,
    writing,
)

_PARTS = (config, project, reading, toctrees, domain, excerpts, sections, writing, assets)


def register(app: Sphinx) -> None:
    app.require_sphinx((8, 2))
    for part in (*_PARTS, api_links, export, neighbours, printing):
        part.register(app)
