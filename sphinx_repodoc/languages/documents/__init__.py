"""Markdown, reStructuredText and plain text."""

import re

from sphinx_repodoc.language import Language
from sphinx_repodoc.languages.documents.markdown import read_markdown
from sphinx_repodoc.languages.documents.resolver import DocumentResolver
from sphinx_repodoc.languages.documents.rest import is_rest, read_rest
from sphinx_repodoc.model import Outline
from sphinx_repodoc.syntax.comments import Purpose
from sphinx_repodoc.syntax.paths import guess_paths
from sphinx_repodoc.syntax.sketch import Sketch
from sphinx_repodoc.syntax.source import LEGAL_TEXT, Hint, Source

_REST: Hint = ("restructuredtext",)
_PATH_LIST: Hint = ("paths",)
_LICENCE_NAME = re.compile(
    r"(?:[\w-]+[._-])?(?:(?:un)?licen[cs]es?|copying|copyright|notices?|patents)(?:[._-].*)?",
    re.IGNORECASE,
)
_PATH_LIST_NAME = re.compile(r"MANIFEST\.in|CODEOWNERS|.*requirements.*\.(?:txt|in)")


def _hint(path: str, content: bytes) -> Hint:
    name = path.rpartition("/")[2]
    if _LICENCE_NAME.fullmatch(name) or "/LICENSES/" in f"/{path}":
        return LEGAL_TEXT
    if _PATH_LIST_NAME.fullmatch(name):
        return _PATH_LIST
    if name in ("README", "README.txt"):
        return _REST
    return _REST if (name.endswith(".txt") or name.isalpha()) and is_rest(content) else ()


def _outline(source: Source) -> Outline:
    if source.language == "markdown":
        return read_markdown(source)
    if source.language == "restructuredtext" or source.hint == _REST:
        return read_rest(source._replace(language="restructuredtext"))
    sketch = Sketch(source)
    if source.hint == _PATH_LIST:
        guess_paths(sketch)
    return sketch.outline(Purpose())


LANGUAGES = (
    Language(("markdown", "restructuredtext", "text"), _outline, DocumentResolver, hint=_hint),
)
