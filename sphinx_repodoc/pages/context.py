"""What every section is made from, and the links that they all need."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from sphinx_repodoc.analysis.quoting import local_name
from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.analysis.uses import Usage
from sphinx_repodoc.comments.dialects import dialect_of
from sphinx_repodoc.comments.sentences import with_code
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.model import Symbol
from sphinx_repodoc.pages.blocks import Code, Destination, DocRef, Inline, Paragraph, Ref, joined
from sphinx_repodoc.paths import ancestors
from sphinx_repodoc.syntax.prose import first_sentence


@lru_cache(maxsize=8192)
def _hint(comment: str, ending: str, language: str | None) -> str | tuple[str, ...]:
    """Many pages ask for the same. It reads nothing from the index, so a plain cache will do."""
    return with_code(first_sentence(comment) + ending, comment, dialect_of(language))


class Context:
    """Serves one page. What it keeps is never shared, so each page records all of its reads."""

    def __init__(self, repository: Repository) -> None:
        self.repository = repository
        self._sections = repository.settings.sections
        self._uses: dict[str, Mapping[str, Sequence[Usage]]] = {}
        self._bases: dict[str, Mapping[str, Sequence[Target]]] = {}
        self._destinations: dict[Target, Destination] = {}

    def uses(self, file: File) -> Mapping[str, Sequence[Usage]]:
        """Return the uses of a file's symbols, by anchor."""
        if file.path not in self._uses:
            self._uses[file.path] = self.repository.uses.of_file(file.path)
        return self._uses[file.path]

    def mentions(self, path: str, anchor: str = "") -> list[DocRef]:
        """Return the host's documents that name a file or folder, or one symbol of a file."""
        found = self.repository.host.mentions[path].items()
        return [DocRef(m.title, name) for name, m in found if not anchor or anchor in m.symbols]

    def destination(self, target: Target) -> Destination:
        if target not in self._destinations:
            self._destinations[target] = self._describe(target)
        return self._destinations[target]

    def _describe(self, target: Target) -> Destination:
        repository, path = self.repository, target.path
        if not target.anchor:
            return Destination(path, "", path, repository.summaries[path].text)
        symbol = repository.symbol(target)
        lender = self.comment_lender(target, symbol)
        summary: str | tuple[str, ...] = ""
        if doc := self.comment(lender or target):
            origin = f" (from {self.symbol_ref(lender).text})" if lender else ""
            summary = _hint(doc, origin, repository.files[path].entry.language)
        anchor = self.line_anchor(symbol.line) or self.symbol_anchor(target)
        signature, has_uses = symbol.signature or symbol.name, symbol.kind not in ("heading", "key")
        return Destination(path, anchor, signature, summary, has_uses)

    def comment(self, target: Target) -> str:
        return self.repository.symbol(self.commented(target)).doc

    def commented(self, target: Target) -> Target:
        """Return where a symbol's own comment is. A header usually has what a definition lacks."""
        repository = self.repository
        if repository.symbol(target).doc:
            return target
        others = repository.uses.declarations(target)
        return next((other for other in others if repository.symbol(other).doc), target)

    def comment_lender(self, target: Target, symbol: Symbol) -> Target | None:
        """Return the nearest base with a comment, for a method that has none."""
        bases = self.overridden(target) if symbol.kind == "method" and not symbol.doc else ()
        return (
            next(filter(self.comment, bases), None) if bases and not self.comment(target) else None
        )

    def overridden(self, method: Target) -> list[Target]:
        """Return all that a method overrides or implements, the nearest first."""
        found = [method]
        for target in found:
            found += [base for base in self.nearest_bases(target) if base not in found]
        return found[1:]

    def nearest_bases(self, target: Target) -> Sequence[Target]:
        if target.path not in self._bases:
            self._bases[target.path] = self.repository.overrides.bases_of(target.path)
        return self._bases[target.path].get(target.anchor, ())

    def shows(self, section: str) -> bool:
        return section in self._sections

    def line_anchor(self, line: int) -> str:
        """Return the anchor of a line, or none where pages have no source."""
        return f"L{line}" if line and self.shows("source") else ""

    def file_ref(self, file: File, line: int = 0, text: str = "") -> Inline:
        if not file.entry.has_page:
            return Code(text or file.path)
        return Ref(text or file.path, file.path, self.line_anchor(line))

    def line_ref(self, file: File, line: int) -> Ref:
        return Ref(f"line {line}", file.path, self.line_anchor(line), is_code=False)

    def folder_ref(self, path: str) -> Ref:
        if path:
            return Ref(f"{path}/", path)
        return Ref(self.repository.settings.title, path, is_code=False)

    def path_ref(self, path: str) -> Inline:
        file = self.repository.files.get(path)
        return self.file_ref(file) if file else self.folder_ref(path)

    def symbol_anchor(self, target: Target) -> str:
        if self.shows("symbols"):
            return target.anchor
        return self.line_anchor(self.repository.symbol(target).line)

    def symbol_ref(self, target: Target, text: str = "") -> Ref:
        file = self.repository.files[target.path]
        text = text or local_name(file, self.repository.symbol(target))
        return Ref(text, file.path, self.symbol_anchor(target))

    def external_url(self, file: File, name: str) -> str | None:
        """Return where another project documents a name that *file* imports."""
        is_python = name and file.entry.language in ("python", "cython")
        return self.repository.host.external_urls.get(name) if is_python else None

    def breadcrumbs(self, path: str) -> Paragraph:
        above: list[Inline] = [
            Ref(folder.rpartition("/")[2], folder, is_code=False) if folder else self.folder_ref("")
            for folder in reversed(ancestors(path))
        ]
        return Paragraph(joined([*above, path.rpartition("/")[2]], " / "), "path")
