"""Python."""

from sphinx_repodoc.language import Language
from sphinx_repodoc.languages.python.reader import PythonReader
from sphinx_repodoc.languages.python.resolver import PythonResolver
from sphinx_repodoc.languages.python.rules import RULES
from sphinx_repodoc.parsing.grammar import Grammar

_GRAMMAR = Grammar("python", "tree_sitter_python:language", __name__, rules=RULES)

LANGUAGES = (
    Language(
        ("python",), lambda source: PythonReader(source, _GRAMMAR).read(), PythonResolver, RULES
    ),
)
