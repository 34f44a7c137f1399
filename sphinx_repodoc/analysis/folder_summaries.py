"""One sentence for each folder: the author's if there is one, else what it mainly holds."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import PurePosixPath

from sphinx_repodoc.analysis.clues import Clues
from sphinx_repodoc.analysis.conventions import folder_readme, known_folder, manifests_in
from sphinx_repodoc.analysis.folders import Folder, Folders
from sphinx_repodoc.analysis.openings import heading
from sphinx_repodoc.analysis.ranking import Ranking
from sphinx_repodoc.analysis.summaries import MAX_LENGTH, Summary, introduce, repeats_name
from sphinx_repodoc.discovery.detect import language_title
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Derived
from sphinx_repodoc.paths import ancestors, join
from sphinx_repodoc.syntax.prose import shorten, states_purpose
from sphinx_repodoc.wording import FEW, listing

# Files whose purpose is also their folder's.
_PACKAGE_FILES = ("__init__.py", "doc.go", "package-info.java", "mod.rs", "lib.rs")
_FIRST_PAGES = ("index.rst", "index.md", "index.txt")
_ROLES = {"test": "tests", "example": "examples", "benchmark": "benchmarks"}
_SMALL_FOLDER = 30
_IMAGE = re.compile(r"\.(?:png|jpe?g|gif|svg|webp|avif|ico|bmp|tiff?)$", re.IGNORECASE)
_NAME = re.compile(r"""^\W*name\W*[:=]\s*["']?([\w.-]+)""", re.MULTILINE)


class FolderSummaries:
    def __init__(
        self,
        catalog: Catalog,
        folders: Folders,
        ranking: Ranking,
        of_files: Derived[Summary],
        clues: Clues,
    ) -> None:
        self._catalog = catalog
        self._folders = folders
        self._ranking = ranking
        self._of_files = of_files
        self._clues = clues

    def of(self, path: str) -> Summary:
        for file in self._speaking_for(path):
            found = self._of_files[file.path]
            if (
                found.is_authors
                and states_purpose(found.text)
                and not repeats_name(found.text, path)
            ):
                line = found.line or file.record.summary_line
                return found._replace(source=found.source or file.path, line=line)
        return Summary(shorten(self._holdings(path), MAX_LENGTH + 80))

    def _speaking_for(self, path: str) -> Iterator[File]:
        """Yield the files that may state a folder's purpose, the best first."""
        catalog = self._catalog
        files, readme = catalog.folders[path], folder_readme(catalog, path)
        # An inner folder's README is often a note on one matter; the root's introduces the project.
        yield from [readme] if readme and not path else ()
        yield from (file for name in _PACKAGE_FILES for file in files if file.name == name)
        yield from (f for f in files if f.entry.language == "go" and _describes_package(f))
        yield from manifests_in(files)
        yield from [readme] if readme else ()
        yield from (file for name in _FIRST_PAGES for file in files if file.name == name)
        yield from filter(None, map(catalog.by_path.get, (f"{path}.rs", join(path, "src/lib.rs"))))
        yield from self._manifests_above(path)

    def _manifests_above(self, path: str) -> Iterator[File]:
        """A manifest also describes the package of its name, in `name/` or `src/name/`."""
        if join(path, "__init__.py") not in self._catalog.by_path:
            return
        name = path.rpartition("/")[2].lower()
        for folder in ancestors(path)[:2]:
            for manifest in manifests_in(self._catalog.folders[folder]):
                names = _NAME.findall(manifest.record.lines.text)[:1]
                if [re.sub(r"[.-]", "_", one.lower()) for one in names] == [name]:
                    yield manifest

    def _holdings(self, path: str) -> str:
        facts = self._folders.facts[path]
        inner = self._catalog.subfolders[path]
        # A locale's folder holds little but `LC_MESSAGES`.
        is_locale = [*inner] == [join(path, "LC_MESSAGES")]
        if known := known_folder(inner[0] if is_locale else path):
            beside = [file.name for file in self._catalog.folders[path]] if is_locale else []
            return f"{known} Also {listing(beside, 3)}." if beside else known
        if join(path, "CACHEDIR.TAG") in self._catalog.by_path:
            return "A tool's cache, as its CACHEDIR.TAG says."
        if not facts.files:
            return ""
        kind, starts = _kind(facts) or self._unshown(path), self._ranking.starts.get(path, [])
        if not starts:
            below = self._catalog.below(path) if 1 < facts.files <= _SMALL_FOLDER else []
            users = self._clues.users([file.path for file in below], path)
            text = self._listing(path, kind)
            return f"{text} Some of it {users}." if users and path else text
        names = [start[len(path) :].lstrip("/") for start in starts]
        first = self._of_files[starts[0]]
        # What one of a file's many functions does says little of a whole folder.
        stands_out = self._ranking.symbols.of_file[starts[0]].stands_out
        if len(starts) > 2 and not (first.is_authors or stands_out or facts.role == "test"):
            return f"{kind}, chiefly {listing(names[:3], 3)}."
        return _led_by(kind if facts.files > 1 else "", names[0], first)

    def _unshown(self, path: str) -> str:
        suffixes = Counter(PurePosixPath(file.name).suffix for file in self._catalog.below(path))
        [(suffix, number)] = suffixes.most_common(1)
        if not suffix or 2 * number <= suffixes.total():
            return "Files that are not shown"
        return f"{'Only' if len(suffixes) == 1 else 'Mostly'} {suffix} files, which are not shown"

    def _listing(self, path: str, kind: str, within: str = "") -> str:
        catalog = self._catalog
        files, inner = catalog.folders[path], catalog.subfolders[path]
        folders = [f"{within}{one.rpartition('/')[2]}/" for one in inner]
        if not files and len(inner) == 1:
            return self._listing(inner[0], kind, folders[0])
        if not files:
            return f"{kind}, in {listing(folders, 3)}."
        names = [within + file.name for file in files]
        if not folders:
            if all(map(_IMAGE.search, names)):
                return f"Images: {listing(names, 3)}."
            if len(files) == 1 and (only := self._of_files[files[0].path]).text:
                return _led_by("", names[0], only)
        children = folders + names if len(folders) > len(names) else names + folders
        if len(children) <= FEW:
            # The first that shows anything of itself tells what such a small folder is like.
            for file, name in zip(files, names, strict=True):
                if not file.record.symbols and (opening := heading(file)):
                    return f"{kind}: {listing(children, FEW)}; {name} {opening}."
        return f"{kind}: {listing(children, FEW)}."


def _kind(facts: Folder) -> str:
    """Return "Python tests" or "Mostly C files"."""
    if not facts.language:
        return ""
    kind = f"{language_title(facts.language)} {_ROLES.get(facts.role, 'files')}"
    number = next(files for name, files, _ in facts.languages if name == facts.language)
    if number == facts.files:
        return kind
    return f"Mostly {kind}" if 2 * number > facts.files else f"{kind} and others"


def _describes_package(file: File) -> bool:
    return file.record.summary.startswith(f"Package {file.record.package} ")


def _led_by(kind: str, name: str, summary: Summary) -> str:
    """Return "Python files, led by a.py, which defines A."."""
    opening = f"{kind}, led by {name}" if kind else f"Only {name}"
    return introduce(opening, summary._replace(text=summary.text.removeprefix(f"{name}: ")))
