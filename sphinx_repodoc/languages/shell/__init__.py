"""Shell scripts, read as Bash, and Bats tests."""

from sphinx_repodoc.language import Language
from sphinx_repodoc.languages.shell.reader import ShellReader
from sphinx_repodoc.languages.shell.resolver import ShellResolver
from sphinx_repodoc.languages.shell.rules import RULES
from sphinx_repodoc.syntax.grammar import Grammar

_GRAMMAR = Grammar("bash", "tree_sitter_bash:language", __name__, rules=RULES)

LANGUAGES = (
    Language(("bash",), lambda source: ShellReader(source, _GRAMMAR).read(), ShellResolver, RULES),
)
