"""Recognise build output inside the tree, so that it is never documented, even if committed."""

import posixpath
from collections.abc import Collection, Iterable

MARKER = ".repodoc-output"
"""Left in output folders that nothing else would give away."""

EXPORT_MANIFEST = ".repodoc-manifest.json"
EXPORT_SIGN = ("comprehensive_book.md", "keywords.md", "sub.md")
"""Gives away an export that was copied without its dot files."""

# A folder is output if it holds every name of one row.
_SIGNS = (
    (MARKER,),
    (EXPORT_MANIFEST,),
    EXPORT_SIGN,
    (".buildinfo", "objects.inv"),
    ("searchindex.js", "objects.inv"),
    (".buildinfo", "content.opf"),
    ("environment.pickle", "index.doctree"),
)
_FIRST_NAMES = {sign[0] for sign in _SIGNS}


def without_output(paths: Collection[str], known_folders: Iterable[str]) -> list[str]:
    """Drop the paths inside *known_folders*, and inside folders that look like output.

    Sources kept inside an output folder (``docs/source`` published to ``docs``) stay.
    """
    outputs = set(known_folders)
    sources = set()
    for path in paths:
        folder, _, name = path.rpartition("/")
        if name == "conf.py":
            sources.add(folder)
        elif name in _FIRST_NAMES and any(
            all(posixpath.join(folder, part) in paths for part in sign) for sign in _SIGNS
        ):
            outputs.add(folder)
    return [path for path in paths if not _is_output(path, outputs, sources)]


def _is_output(path: str, outputs: set[str], sources: set[str]) -> bool:
    while path := path.rpartition("/")[0]:
        if path in sources:
            return False
        if path in outputs:
            return True
    return False
