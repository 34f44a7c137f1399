"""JSON, and the notebooks that are stored as JSON. Discovery has reduced those to a script."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice

from sphinx_repodoc.index.files import File
from sphinx_repodoc.language import Language
from sphinx_repodoc.languages.configuration.keys import read_json
from sphinx_repodoc.languages.documents.document import first_purpose
from sphinx_repodoc.languages.documents.markdown import Blocks
from sphinx_repodoc.languages.python import GRAMMAR
from sphinx_repodoc.languages.python.reader import PythonReader
from sphinx_repodoc.languages.python.rules import RULES
from sphinx_repodoc.linking.paths import PathResolver
from sphinx_repodoc.linking.resolver import Resolver
from sphinx_repodoc.linking.values import Located, Value, Values
from sphinx_repodoc.model import Outline
from sphinx_repodoc.syntax.lexing import lexed_outline
from sphinx_repodoc.syntax.paths import guess_paths
from sphinx_repodoc.syntax.sketch import Sketch
from sphinx_repodoc.syntax.source import Source

_PROSE_CELL = re.compile(r"^# %% \[markdown\]\n((?:#.*\n)*)", re.MULTILINE)
# IPython's own syntax: a cell in another language, a magic or shell line, a request for help.
_MAGIC = re.compile(
    rb"^(?:%%(?!time|capture|prun).*(?:\n(?!# %%).*)*|[ \t]*(?:\w+ *= *)?(?:%+[a-z]|![^=]).*"
    rb"|[\w.]+\?+$)",
    re.MULTILINE,
)


def _outline(source: Source) -> Outline:
    if source.language != "json":
        return _notebook_outline(source)
    sketch = Sketch(source)
    purpose = read_json(sketch)
    guess_paths(sketch)
    return sketch.outline(purpose)


def _notebook_outline(source: Source) -> Outline:
    text = source.lines.text
    if source.language == "python":
        code = _MAGIC.sub(_as_no_code, text.encode())
        outline = PythonReader(source, GRAMMAR, code).read()
    else:
        outline = lexed_outline(source)
    paragraphs = (
        (words, source.lines.line_of(cell.start()) + line)
        for cell in islice(_PROSE_CELL.finditer(text), 2)
        for words, line in Blocks(re.sub(r"(?m)^# ?", "", cell[1])).paragraphs()
    )
    summary, description, line = first_purpose(paragraphs)
    # The mark that opens a cell is no comment on the definition below it.
    symbols = tuple(s._replace(doc=re.sub(r"\A%%\n?", "", s.doc)) for s in outline.symbols)
    return replace(
        outline, summary=summary, description=description, summary_line=line, symbols=symbols
    )


def _as_no_code(magic: re.Match[bytes]) -> bytes:
    """Leave an empty statement, as the magic may be all that a block holds."""
    indent = len(magic[0]) - len(magic[0].lstrip())
    return magic[0][:indent] + b"()" + re.sub(rb"[^\n]", b" ", magic[0][indent + 2 :])


class JsonResolver(PathResolver):
    """Hands a notebook's code to Python's resolver."""

    def _python(self, file: File) -> Resolver | None:
        if not file.entry.kernel:
            return None
        return self.resolver_of("python")

    @contextmanager
    def linking(self, file: File) -> Iterator[None]:
        python = self._python(file)
        with python.linking(file) if python else super().linking(file):
            yield

    def located(self, file: File, index: int) -> Located:
        python = self._python(file)
        return python.located(file, index) if python else super().located(file, index)

    def overrides(self, file: File) -> Iterable[tuple[Value, Values]]:
        python = self._python(file)
        return python.overrides(file) if python else ()

    def evaluate(self, file: File, index: int) -> Values:
        python = self._python(file)
        return python.evaluate(file, index) if python else super().evaluate(file, index)


LANGUAGES = (Language(("json",), _outline, JsonResolver, RULES),)
