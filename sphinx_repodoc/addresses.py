"""Docnames and anchors. These are public: a page's address never changes between releases."""

import hashlib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from sphinx_repodoc.model import Symbol
from sphinx_repodoc.paths import join, names_are_utf8

KEYWORD_INDEX = "repo-keywords"
SEARCH_PAGE = "repo-search"
CHANGES_PAGE = "repo-changes"
EXTRA_PAGES = rf"{KEYWORD_INDEX}(-[\w-]+)?|({SEARCH_PAGE}|{CHANGES_PAGE})(-\d+)?"
"""Matches the names of our pages outside the prefix."""

STATIC_FOLDER = "_static/repodoc"
README_ANCHOR = "readme-"
MAX_NAME_BYTES = 120

# Sphinx cannot write a page whose name the locale cannot spell.
_UNSAFE = re.compile(r"[^\w.+@=,()-]", re.UNICODE if names_are_utf8() else re.ASCII)
_CLASHES_BY_ITSELF = re.compile(
    r"index|.*\.html|dot-.*|.*\.|(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE
)
# What builders append to a docname. Folder `a.txt` would clash with the text output for file `a`.
_OUTPUT_SUFFIXES = (".doctree", ".txt", ".xml", ".pseudoxml", ".xhtml", ".fjson", ".fpickle")


def _hashed(name: str) -> str:
    digest = hashlib.sha256(name.encode()).hexdigest()[:8]
    plain = _UNSAFE.sub("-", unicodedata.normalize("NFC", name))
    plain = re.sub(r"^\.", "dot-", plain).encode()[:60].decode(errors="ignore")
    if _CLASHES_BY_ITSELF.fullmatch(plain):
        plain = plain.replace(".", "-")
    return f"{plain}-{digest}"


def _spelling(name: str) -> str:
    if (
        _UNSAFE.search(name)
        or _CLASHES_BY_ITSELF.fullmatch(name)
        or len(name.encode()) > MAX_NAME_BYTES
        or not unicodedata.is_normalized("NFC", name)
    ):
        return _hashed(name)
    return "dot-" + name[1:] if name.startswith(".") else name


def _spell_siblings(names: dict[str, bool]) -> dict[str, str]:
    """Spell the children of one folder, given as name to "is a folder"."""
    files = {_spelling(name).casefold() for name, is_folder in names.items() if not is_folder}
    spelled: dict[str, str] = {}
    taken: set[str] = set()
    for name in sorted(names, key=str.encode):
        spelling = _spelling(name)
        folded = spelling.casefold()
        if names[name] and folded.endswith(_OUTPUT_SUFFIXES) and folded.rpartition(".")[0] in files:
            spelling = _hashed(name)
        seed = name
        while spelling.casefold() in taken:
            spelling = _hashed(seed)
            seed = spelling
        taken.add(spelling.casefold())
        spelled[name] = spelling
    return spelled


def spell_paths(paths: Iterable[str]) -> dict[str, str]:
    """Give each file and each folder above one a safe path, distinct even with case folded."""
    children: defaultdict[str, dict[str, bool]] = defaultdict(dict)
    for path in paths:
        is_folder = False
        while path:
            path, _, name = path.rpartition("/")
            children[path][name] = is_folder
            is_folder = True
    spelled = {"": ""}
    for folder in sorted(children):
        for name, spelling in _spell_siblings(children[folder]).items():
            spelled[join(folder, name)] = join(spelled[folder], spelling)
    return spelled


class Addresses:
    """The docname of each file, and of each folder above one."""

    def __init__(self, prefix: str, files: Collection[str]) -> None:
        self._prefix = prefix
        self.spelled = spell_paths(files)
        self.folders = self.spelled.keys() - files

    def docname(self, path: str) -> str:
        name = join(self._prefix, self.spelled[path])
        return f"{name}/index" if path in self.folders else name


def displaced(spelled: Mapping[str, str]) -> list[str]:
    """Return the paths that are spelled as they are only because of a sibling."""
    return [
        path
        for path, spelling in spelled.items()
        if path and spelling.rpartition("/")[2] != _spelling(path.rpartition("/")[2])
    ]


def symbol_anchors(symbols: Sequence[Symbol]) -> list[str]:
    """Return ``sym-net.Socket.open`` for each symbol, with ``-2``, ``-3`` for later namesakes.

    What only announces a type comes after the type itself.
    """
    seen: Counter[str] = Counter()
    taken: set[str] = set()
    anchors = [""] * len(symbols)
    for index in sorted(range(len(symbols)), key=lambda index: symbols[index].is_forward):
        qualname = symbols[index].qualname
        anchor = stem = "sym-" + re.sub(r"[^\w.~-]+", "-", qualname.replace("::", "."))[:200]
        while anchor in taken:
            seen[stem] += 1
            anchor = f"{stem}-{seen[stem] + 1}"
        taken.add(anchor)
        anchors[index] = anchor
    return anchors
