"""`llms.txt`: a map of the repository that fits a model's context, most important first."""

from collections.abc import Iterable, Sequence
from urllib.parse import quote

from sphinx_repodoc import wording
from sphinx_repodoc.analysis.conventions import folder_readme
from sphinx_repodoc.analysis.quoting import local_name
from sphinx_repodoc.index.files import File
from sphinx_repodoc.model import DOCUMENT_KINDS
from sphinx_repodoc.output.markdown import syntax
from sphinx_repodoc.output.markdown.highlights import Highlight, Highlights
from sphinx_repodoc.output.markdown.layout import BOOK, CHANGES, DOC, INDEX, KEYWORDS
from sphinx_repodoc.output.markdown.links import Links
from sphinx_repodoc.output.markdown.syntax import code, escape
from sphinx_repodoc.syntax.prose import shorten

MAX_SYMBOLS = 5
MAX_METHODS = 12
MAX_FILES_WITH_METHODS = 30
"""Further down, a row for one more file is worth more than the methods."""
MAX_SUMMARY = 200
# The bytes that each list may take. What is left out is counted, and the indexes lead to it.
_BUDGETS = {
    "Start here": 10_000,
    "Source files": 100_000,
    "Folders": 25_000,
    "Documentation and examples": 25_000,
    "Optional": 30_000,
}
_LIST_OF_ROLE = {
    "source": "Source files",
    "docs": "Documentation and examples",
    "example": "Documentation and examples",
}
_OPTIONAL_ROLES = {"build": 0, "config": 1, "test": 2, "benchmark": 3}
_INDEXES = (
    ("Index", INDEX, "the top folder's listing, which leads to every file"),
    ("Guide", DOC, "the README, where to start, and how the top folders depend on each other"),
    ("Keyword index", KEYWORDS, "definitions, imports and distinctive terms, with their places"),
    ("Book", BOOK, "every folder's guide and every file's purpose, in reading order"),
)


def llms_txt(links: Links, project: str, base: str) -> str:
    return _Map(links, base).text(project)


class _Map:
    def __init__(self, links: Links, base: str) -> None:
        self._repository = links.repository
        self._layout = links.layout
        self._base = syntax.url(base)
        self._highlights = Highlights(links.repository)
        self._left_out = 0
        self._with_methods = 0

    def text(self, project: str) -> str:
        repository = self._repository
        files = [file for file in repository.catalog.files if file.entry.has_page]
        lists = self._lists(files)
        size = wording.size(sum(repository.sizes[file.path] for file in files))
        total = f"{wording.count(len(files), 'file')}, {size} in all."
        about = f"{total} Each link leads to a Markdown page; a size is that of the source."
        about += " The number after a symbol is its line."
        if self._left_out:
            about += f" The index leads to {self._left_out:,} more files and folders."
        summary = shorten(repository.summaries[""].text, 1000) or f"The source of {project}."
        parts = [syntax.heading(1, escape(project)), f"> {syntax.line(escape(summary))}", about]
        parts += [f"## {title}\n\n" + "\n".join(rows) for title, rows in lists.items() if rows]
        return syntax.blocks(parts) + "\n"

    def _lists(self, files: Sequence[File]) -> dict[str, list[str]]:
        repository = self._repository
        starts = [repository.files[path] for path in repository.ranking.starts.get("", ())]
        if readme := folder_readme(repository.catalog, ""):
            starts.insert(0, readme)
        chosen: dict[str, list[File | str]] = {title: [] for title in _BUDGETS}
        chosen["Start here"] += starts
        for file in sorted(files, key=self._file_rank):
            if file not in starts:
                chosen[_LIST_OF_ROLE.get(file.entry.role.name, "Optional")].append(file)
        folders = sorted(
            (path for path in repository.catalog.folders if path), key=self._folder_rank
        )
        chosen["Folders"] += folders
        lists = {title: self._within(_BUDGETS[title], found) for title, found in chosen.items()}
        indexes = [self._row(*index) for index in _INDEXES]
        if release := repository.changes.release:
            about = f"the files and symbols that differ from {escape(release.name)}"
            indexes.append(self._row("Changes", CHANGES, about))
        # The format lets a reader skip the list called "Optional", which comes last.
        optional = lists.pop("Optional")
        return {**lists, "Indexes": indexes, "Optional": optional}

    def _file_rank(self, file: File) -> tuple[int, ...]:
        """Code ranks by its importance. Other files rank by their depth first."""
        role = file.entry.role.name
        return (
            0 if role in _LIST_OF_ROLE else _OPTIONAL_ROLES.get(role, len(_OPTIONAL_ROLES)),
            0 if role == "source" else file.path.count("/"),
            *self._highlights.order(file),
        )

    def _within(self, budget: int, entries: Sequence[File | str]) -> list[str]:
        rows: list[str] = []
        for entry in entries:
            row = self._file(entry) if isinstance(entry, File) else self._folder(entry)
            # The site's address does not count, so the map is the same wherever it is served.
            budget -= len(row.encode()) - len(self._base)
            if budget < 0:
                break
            rows.append(row)
        self._left_out += len(entries) - len(rows)
        return rows

    def _row(self, title: str, target: str, notes: str) -> str:
        return f"- [{escape(title)}]({self._base}{quote(target)}): {notes}"

    def _file(self, file: File) -> str:
        summary = self._repository.summaries[file.path]
        has_room = self._with_methods < MAX_FILES_WITH_METHODS
        main, _ = self._highlights.symbols(file, MAX_SYMBOLS, MAX_METHODS * has_room)
        self._with_methods += any(one.methods for one in main)
        names = [_named(file, one) for one in main if one.symbol.kind not in DOCUMENT_KINDS]
        # Without a colon, a summary of ours would only list the same names.
        says_more = summary.is_authors or not names or ": " in summary.text
        notes = [
            _sentence(summary.text) if says_more else "",
            f"Main symbols: {', '.join(names)}." if names else "",
            f"({wording.size(self._repository.sizes[file.path])})",
        ]
        return self._row(file.path, self._layout.page(file.path), _spaced(notes))

    def _folder(self, path: str) -> str:
        folder = self._repository.folders.facts[path]
        notes = [
            _sentence(self._repository.summaries[path].text),
            f"({wording.count(folder.files, 'file')}, {wording.size(folder.size)})",
        ]
        return self._row(f"{path}/", self._layout.page(path), _spaced(notes))

    def _folder_rank(self, path: str) -> tuple[int, int, int]:
        below, level = self._repository.catalog.below(path), self._repository.ranking.level
        levels = (level(file.path) for file in below if file.entry.role.name == "source")
        return path.count("/"), -max(levels, default=-1), -len(below)


def _named(file: File, main: Highlight) -> str:
    name = f"{code(local_name(file, main.symbol))} {main.symbol.line}"
    methods = ", ".join(f"{code(method.name)} {method.line}" for method in main.methods)
    return f"{name} (methods {methods}{', …' * bool(main.other_methods)})" if methods else name


def _sentence(text: str) -> str:
    text = shorten(text, MAX_SUMMARY)
    return escape(text + "." * text[-1:].isalnum())


def _spaced(notes: Iterable[str]) -> str:
    return " ".join(filter(None, notes))
