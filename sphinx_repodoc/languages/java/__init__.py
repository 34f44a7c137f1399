"""Java."""

from sphinx_repodoc.language import Language
from sphinx_repodoc.languages.java.reader import JavaReader
from sphinx_repodoc.languages.java.resolver import JavaResolver
from sphinx_repodoc.languages.java.rules import RULES
from sphinx_repodoc.syntax.grammar import Grammar

_GRAMMAR = Grammar("java", "tree_sitter_java:language", __name__, rules=RULES)

LANGUAGES = (
    Language(("java",), lambda source: JavaReader(source, _GRAMMAR).read(), JavaResolver, RULES),
)
