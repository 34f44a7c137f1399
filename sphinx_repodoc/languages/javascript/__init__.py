"""JavaScript and TypeScript, with JSX, Vue and Svelte: one family, as they import each other."""

import re

from sphinx_repodoc.language import Language
from sphinx_repodoc.languages.javascript.components import ComponentReader, split
from sphinx_repodoc.languages.javascript.facts import COMPONENTS, LANGUAGE_NAMES
from sphinx_repodoc.languages.javascript.reader import JavaScriptReader
from sphinx_repodoc.languages.javascript.repairs import plain, typed
from sphinx_repodoc.languages.javascript.resolver import JavaScriptResolver
from sphinx_repodoc.languages.javascript.rules import RULES
from sphinx_repodoc.model import Outline
from sphinx_repodoc.syntax.grammar import Grammar
from sphinx_repodoc.syntax.source import Source


def _grammar(name: str, loader: str, *queries: str) -> Grammar:
    return Grammar(name, loader, __name__, ("highlights.scm", *queries), RULES)


_JAVASCRIPT = _grammar("jsx", "tree_sitter_javascript:language", "jsx.scm")
_GRAMMARS = {
    "javascript": _JAVASCRIPT,
    "jsx": _JAVASCRIPT,
    "typescript": _grammar("typescript", "tree_sitter_typescript:language_typescript", "types.scm"),
    "tsx": _grammar("tsx", "tree_sitter_typescript:language_tsx", "types.scm", "jsx.scm"),
}

_FLOW_PRAGMA = re.compile(r"^[ \t/*]*@flow\b", re.MULTILINE)


def _component_outline(source: Source) -> Outline:
    data = source.lines.text.encode()
    parts = split(data)
    grammar = _GRAMMARS[parts.dialect]
    repair = plain if grammar is _JAVASCRIPT else typed
    return ComponentReader(source, grammar, repair(parts.code(data)), parts).read()


def _outline(source: Source) -> Outline:
    if source.language in COMPONENTS:
        return _component_outline(source)
    grammar = _GRAMMARS[source.language]
    text = source.lines.text
    if grammar is _JAVASCRIPT:
        if not _FLOW_PRAGMA.search(text, 0, 2000):
            return JavaScriptReader(source, grammar, plain(text.encode())).read()
        # Most of Flow's annotations are spelled as TypeScript's are.
        grammar = _GRAMMARS["tsx"]
    return JavaScriptReader(source, grammar, typed(text.encode())).read()


LANGUAGES = (Language(LANGUAGE_NAMES, _outline, JavaScriptResolver, RULES),)
