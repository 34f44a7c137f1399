"""Follow a document's links as a forge or Sphinx would."""

import re

from sphinx_repodoc.index.files import File
from sphinx_repodoc.linking.paths import locate_path, located_at
from sphinx_repodoc.linking.resolver import Resolver
from sphinx_repodoc.linking.values import UNRESOLVED, Is, Located, Value, Values
from sphinx_repodoc.model import Form, Import
from sphinx_repodoc.paths import ancestors, join, normalise

_SUFFIXES = (".rst", ".md", ".txt", ".mdx", ".ipynb")
_FOLDER_PAGES = ("README.md", "README.rst", "README", "index.md", "index.rst")


class DocumentResolver(Resolver):
    def locate(self, file: File, found: Import) -> Located:
        if found.form is Form.GUESS:
            return locate_path(self.catalog, file, found.text)
        for folder in self._starting_points(file, found.text):
            path = normalise(folder, found.text)
            if path is None:
                continue
            if target := self._page(path):
                return located_at(target)
            if path in self.catalog.folders:
                pages = (self.catalog.by_path.get(join(path, name)) for name in _FOLDER_PAGES)
                page = next(filter(None, pages), None)
                return located_at(page) if page else Located("repository")
        return UNRESOLVED

    def _starting_points(self, file: File, text: str) -> list[str]:
        if not text.startswith("/"):
            return [file.folder]
        # To Sphinx, "/" is the source folder.
        known = self.catalog.by_path
        return [*(f for f in ancestors(file.path) if join(f, "conf.py") in known), ""]

    def _page(self, path: str) -> File | None:
        """A toctree leaves out the suffix, and a link to a built page has another."""
        by_path = self.catalog.by_path
        if path in by_path:
            return by_path[path]
        stem = path.removesuffix(".html")
        found = [by_path[stem + suffix] for suffix in _SUFFIXES if stem + suffix in by_path]
        return found[0] if len(found) == 1 else None

    def imported(self, file: File, index: int, part: str) -> Values:
        """A *part* is a fragment, which names a heading by its letters and digits."""
        located = self.located(file, index)
        if part and located.files:
            target, wanted = self.files[located.files[0]], _letters(part)
            for number, symbol in enumerate(target.record.symbols):
                if symbol.kind == "heading" and _letters(symbol.name) == wanted:
                    return (Value(Is.SYMBOL, target.id, number),)
        return located.values


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())
