"""Rust."""

from sphinx_repodoc.language import Language
from sphinx_repodoc.languages.rust.reader import RustReader
from sphinx_repodoc.languages.rust.resolver import RustResolver
from sphinx_repodoc.languages.rust.rules import RULES
from sphinx_repodoc.syntax.grammar import Grammar

_GRAMMAR = Grammar("rust", "tree_sitter_rust:language", __name__, rules=RULES)

LANGUAGES = (
    Language(("rust",), lambda source: RustReader(source, _GRAMMAR).read(), RustResolver, RULES),
)
