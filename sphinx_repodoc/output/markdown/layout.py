"""Where each page of the export lives. It mirrors the tree, under real names where those are safe.

A file's pages end in `_docs.md` and `_kw.md`, so only a folder can take the name of another page.
"""

import hashlib
import re
import unicodedata

from sphinx_repodoc.addresses import MAX_NAME_BYTES
from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.paths import join

INDEX, DOC, SUB = "index.md", "doc.md", "sub.md"
KEYWORDS, BOOK, LLMS_TXT = "keywords.md", "comprehensive_book.md", "llms.txt"
CHANGES = "changes.md"
IMAGES = "repodoc-images"
SITE_FOLDER = "repo-markdown"
"""Where a web site keeps the export."""

_UNSAFE = re.compile(
    r'[<>:"\\|?*#%]|\A(dot-|\s|(con|prn|aux|nul|com\d|lpt\d) *(\.|\Z))|[.\s]\Z', re.IGNORECASE
)
_PAGE = re.compile(r"(index|doc|sub|keywords|changes|comprehensive_book|.*_docs|.*_kw)(-\d+)?\.md")
_SECTION_HOMES = {"": INDEX, "contents": INDEX, "keywords": SUB}


def folder_home(anchor: str) -> str:
    """Return which of a folder's three pages has a section or an anchor."""
    return _SECTION_HOMES.get(anchor, DOC)


def part_name(name: str, number: int) -> str:
    return f"{name.removesuffix('.md')}-{number}.md"


def relative(folder: str, target: str) -> str:
    """Return the way from a folder of the export to a file of it."""
    ups = ""
    while folder and not target.startswith(folder + "/"):
        folder, ups = folder.rpartition("/")[0], ups + "../"
    return ups + target[len(folder) + bool(folder) :]


class Layout:
    def __init__(self, repository: Repository) -> None:
        self._files = repository.files
        self._spelled = {"": ""}
        taken = {LLMS_TXT, IMAGES}
        # A folder sorts before all that it holds, and siblings sort in byte order.
        for path in sorted(filter(None, repository.spelled)):
            folder, _, name = path.rpartition("/")
            is_file = path in self._files
            if not _is_safe(name):
                name = repository.spelled[path].rpartition("/")[2]
            spelled = join(self._spelled[folder], re.sub(r"\A\.", "dot-", name))
            while (key := (spelled + "_docs.md" * is_file).casefold()) in taken or (
                not is_file and _PAGE.fullmatch(key.rpartition("/")[2])
            ):
                spelled += "-" + hashlib.sha256(name.encode()).hexdigest()[:8]
            taken.add(key)
            self._spelled[path] = spelled

    def page(self, path: str, anchor: str = "") -> str:
        """Return the page of a file, or the page of a folder that has *anchor*."""
        if path in self._files:
            return self._spelled[path] + "_docs.md"
        return self.in_folder(path, folder_home(anchor))

    def keywords(self, path: str) -> str:
        return self._spelled[path] + "_kw.md" if path in self._files else self.in_folder(path, SUB)

    def in_folder(self, path: str, name: str) -> str:
        return join(self._spelled[path], name)


def _is_safe(name: str) -> bool:
    """Whether Windows, macOS and a web server all keep the name as it is."""
    return (
        name.isprintable()
        and not _UNSAFE.search(name)
        and len(name.encode()) <= MAX_NAME_BYTES
        and unicodedata.is_normalized("NFC", name)
    )
