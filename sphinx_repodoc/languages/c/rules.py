"""Notes on C, C++ and CUDA code."""

from sphinx_repodoc.parsing.rules import Rule

RULES: tuple[Rule, ...] = ()
