"""Python."""

import re

from sphinx_repodoc.language import Language
from sphinx_repodoc.languages.python.reader import BuildScriptReader, PythonReader
from sphinx_repodoc.languages.python.resolver import PythonResolver
from sphinx_repodoc.languages.python.rules import RULES
from sphinx_repodoc.languages.python.stubs import SUFFIX, StubReader
from sphinx_repodoc.model import Outline
from sphinx_repodoc.syntax.grammar import Grammar
from sphinx_repodoc.syntax.source import Hint, Source

GRAMMAR = Grammar("python", "tree_sitter_python:language", __name__, rules=RULES)

_BUILD_SCRIPT: Hint = ("build",)
_STUB: Hint = ("stub",)
_READERS = {_BUILD_SCRIPT: BuildScriptReader, _STUB: StubReader}
_BUILD_NAME = re.compile(r"(?:setup|noxfile)\.py|BUILD(?:\.bazel)?|BUCK|SCons(?:truct|cript)")


def _hint(path: str, content: bytes) -> Hint:
    if path.endswith(SUFFIX):
        return _STUB
    return _BUILD_SCRIPT if _BUILD_NAME.fullmatch(path.rpartition("/")[2]) else ()


def _outline(source: Source) -> Outline:
    return _READERS.get(source.hint, PythonReader)(source, GRAMMAR).read()


LANGUAGES = (Language(("python",), _outline, PythonResolver, RULES, _hint),)
