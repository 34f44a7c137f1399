"""Go."""

from sphinx_repodoc.language import Language
from sphinx_repodoc.languages.go.reader import GoReader
from sphinx_repodoc.languages.go.resolver import GoResolver
from sphinx_repodoc.languages.go.rules import RULES
from sphinx_repodoc.syntax.grammar import Grammar

_GRAMMAR = Grammar("go", "tree_sitter_go:language", __name__, rules=RULES)

LANGUAGES = (
    Language(("go",), lambda source: GoReader(source, _GRAMMAR).read(), GoResolver, RULES),
)
