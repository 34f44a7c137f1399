"""Cython. It has no grammar here, so it is respelled for Python's."""

from sphinx_repodoc.language import Language
from sphinx_repodoc.languages.cython.facts import DECLARES, IMPLEMENTS
from sphinx_repodoc.languages.cython.reader import CythonReader
from sphinx_repodoc.languages.cython.resolver import CythonResolver
from sphinx_repodoc.languages.python import GRAMMAR
from sphinx_repodoc.languages.python.rules import RULES
from sphinx_repodoc.model import Outline
from sphinx_repodoc.syntax.source import Hint, Source

_HINTS = {"pxd": DECLARES, "pyx": IMPLEMENTS}


def _hint(path: str, content: bytes) -> Hint:
    return _HINTS.get(path.removesuffix(".in").rpartition(".")[2], ())


def _outline(source: Source) -> Outline:
    return CythonReader(source, GRAMMAR).read()


LANGUAGES = (Language(("cython",), _outline, CythonResolver, RULES, _hint),)
