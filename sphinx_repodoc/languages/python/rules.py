"""Notes on Python code."""

from sphinx_repodoc.parsing.rules import Rule

RULES: tuple[Rule, ...] = ()
