"""The `sphinx-repodoc` command."""

from sphinx_repodoc.cli.commands import main

__all__ = ["main"]
