"""The manual of framelink."""

project = "framelink"
version = "1.0"
copyright = "the framelink contributors"
extensions = ["myst_parser", "sphinx_repodoc"]
html_theme = "furo"

# Needed only because the example lives inside another repository.
repodoc_root = ".."
