"""Follow a document's links as a forge or Sphinx would."""

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.linking.paths import locate_path, located_at
from sphinx_repodoc.linking.resolver import Resolver, ResolverOf
from sphinx_repodoc.linking.values import UNRESOLVED, Is, Located, Value, Values
from sphinx_repodoc.model import Form, Import
from sphinx_repodoc.paths import ancestors, join, normalise
from sphinx_repodoc.syntax.slugs import Slugs
from sphinx_repodoc.wording import letters_of

_SUFFIXES = (".rst", ".md", ".txt", ".mdx", ".ipynb")
_FOLDER_PAGES = ("README.md", "README.rst", "README", "index.md", "index.rst")


class DocumentResolver(Resolver):
    def __init__(self, catalog: Catalog, resolver_of: ResolverOf) -> None:
        super().__init__(catalog, resolver_of)
        self._headings = catalog.memo(_headings_of)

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
        """A *part* is a fragment, which names a heading by its slug, or its letters and digits."""
        located = self.located(file, index)
        if part and located.files:
            target = self.files[located.files[0]]
            # Only documents have headings, so a link to a line of code need not read that file.
            is_document = self.resolver_of(target) is self
            headings = self._headings.get(target) if is_document else {}
            heading = headings.get(part.lower(), headings.get(letters_of(part)))
            if heading is not None:
                return (Value(Is.SYMBOL, target.id, heading),)
        return located.values


def _headings_of(file: File) -> dict[str, int]:
    slugs, by_slug, by_letters = Slugs(), {}, dict[str, int]()
    for index, symbol in enumerate(file.record.symbols):
        if symbol.kind == "heading":
            by_slug[slugs.add(symbol.name)] = index
            by_letters.setdefault(letters_of(symbol.name), index)
    return by_letters | by_slug
