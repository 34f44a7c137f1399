"""List a tree as git would, where there is no git to ask."""

import os
from collections.abc import Iterator
from pathlib import Path

from sphinx_repodoc.discovery.ignore import IgnoreFile

_NEVER_TRACKED = {".git", ".hg", ".svn", ".bzr", "__pycache__"}
# A virtual environment or a tool's cache says so itself.
_TOOL_MARKERS = ("pyvenv.cfg", "CACHEDIR.TAG")

_Rules = tuple[tuple[str, IgnoreFile], ...]


def walk(root: Path) -> Iterator[str]:
    """Yield the relative path of every file and link that no .gitignore excludes."""
    pending: list[tuple[str, _Rules]] = [("", ())]
    while pending:
        folder, rules = pending.pop()
        rules += _rules_in(root, folder)
        try:
            entries = list(os.scandir(root / folder))
        except OSError:
            continue
        if folder and any(entry.name in _TOOL_MARKERS for entry in entries):
            continue
        for entry in entries:
            is_folder = entry.is_dir(follow_symlinks=False)
            path = folder + entry.name
            if entry.name in _NEVER_TRACKED or _is_ignored(path, is_folder, rules):
                continue
            if is_folder:
                pending.append((f"{path}/", rules))
            else:
                yield path


def _rules_in(root: Path, folder: str) -> _Rules:
    file = root / folder / ".gitignore"
    try:
        if file.is_symlink() or not file.is_file():
            return ()
        return ((folder, IgnoreFile(file.read_bytes())),)
    except OSError:
        return ()


def _is_ignored(path: str, is_folder: bool, rules: _Rules) -> bool:
    for folder, file in reversed(rules):
        verdict = file.ignores(os.fsencode(path[len(folder) :]), is_folder)
        if verdict is not None:
            return verdict
    return False
