"""Tell an import of the project's own code, which the settings leave out, from a third party's."""

import re
from collections.abc import Iterable, Iterator

from sphinx_repodoc.discovery.left_out import key_of_name
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.index import Index
from sphinx_repodoc.index.tables import Given
from sphinx_repodoc.languages.javascript.facts import LANGUAGE_NAMES as JAVASCRIPT
from sphinx_repodoc.languages.javascript.manifests import split_specifier
from sphinx_repodoc.languages.python.facts import HOSTS as PYTHON


class LeftOut:
    def __init__(self, index: Index, keys: Iterable[str]) -> None:
        self._keys = Given(index, "left out", dict.fromkeys(keys))

    def has(self, file: File, imported: str) -> bool:
        names = _meanings(file.entry.language or "", imported)
        return any(key_of_name(*name) in self._keys for name in names)


def _meanings(language: str, imported: str) -> Iterator[tuple[str, str]]:
    if language in PYTHON:
        yield "module", imported.partition(".")[0]
    elif language in JAVASCRIPT:
        yield "package", split_specifier(imported)[0].rpartition("/")[2].replace("_", "-")
    elif language == "rust":
        yield "package", imported.partition("::")[0].replace("_", "-")
    else:
        yield "path", imported
        parts = re.split(r"[./\\]", imported)
        yield from (("path", "/".join(parts[:end])) for end in range(len(parts), 1, -1)[:2])
