"""The manual, which documents this repository with the extension itself."""

from sphinx_repodoc import __version__

project = "sphinx-repodoc"
version = __version__
copyright = "the sphinx-repodoc contributors"
extensions = ["myst_parser", "sphinx_repodoc"]
exclude_patterns = ["_build"]
myst_heading_anchors = 3

html_theme = "furo"
html_title = project

repodoc_title = "Source code"
repodoc_import_roots = ["tests"]
