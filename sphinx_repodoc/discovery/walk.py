"""List a tree as git would, where there is no git to ask."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

_NEVER_TRACKED = {".git", ".hg", ".svn", ".bzr", "__pycache__"}
# A virtual environment or a tool's cache says so itself.
_TOOL_MARKERS = ("pyvenv.cfg", "CACHEDIR.TAG")

_Rules = tuple[tuple[str, GitIgnoreSpec], ...]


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
            path = folder + entry.name + ("/" if is_folder else "")
            if entry.name in _NEVER_TRACKED or _is_ignored(path, rules):
                continue
            if is_folder:
                pending.append((path, rules))
            else:
                yield path


def _rules_in(root: Path, folder: str) -> _Rules:
    file = root / folder / ".gitignore"
    try:
        if file.is_symlink() or not file.is_file():
            return ()
        text = os.fsdecode(file.read_bytes()).removeprefix("\ufeff")
    except OSError:
        return ()
    patterns = filter(_is_pattern, re.split(r"\r?\n", text))
    return ((folder, GitIgnoreSpec.from_lines(patterns)),)


def _is_pattern(line: str) -> bool:
    """Git skips a malformed pattern, where pathspec raises."""
    try:
        GitIgnoreSpec.from_lines([line])
    except (ValueError, re.error):
        return False
    return True


def _is_ignored(path: str, rules: _Rules) -> bool:
    for folder, spec in reversed(rules):
        verdict = spec.check_file(path[len(folder) :]).include
        if verdict is not None:
            return verdict
    return False
