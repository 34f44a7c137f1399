"""Paths in the repository: relative to its root, joined by ``/``, and "" for the root itself."""

import os
import sys
from collections.abc import Collection


def join(folder: str, name: str) -> str:
    """Join two parts of a path, either of which may be the root's empty path."""
    return f"{folder}/{name}" if folder and name else folder or name


def ancestors(path: str) -> list[str]:
    """Return the folders above *path*, nearest first, ending with the root's ""."""
    folders = []
    while path:
        path = path.rpartition("/")[0]
        folders.append(path)
    return folders


def nearest(paths: Collection[str], other: str) -> list[str]:
    """Return those of *paths* that are in the deepest folder that also holds *other*."""
    for folder in ancestors(other):
        if inside := [path for path in paths if not folder or path.startswith(f"{folder}/")]:
            return inside
    return []


def normalise(folder: str, relative: str) -> str | None:
    """Return *relative* as a path from the root, or None if it leaves the root."""
    parts = folder.split("/") if folder else []
    for part in relative.split("/"):
        if part == "..":
            if not parts:
                return None
            parts.pop()
        elif part not in ("", "."):
            parts.append(part)
    return "/".join(parts)


# We read a name's bytes as UTF-8 under any locale, as git, forges and web servers do.


def from_bytes(name: bytes) -> str:
    return name.decode("utf-8", "surrogateescape")


def to_bytes(path: str) -> bytes:
    return path.encode("utf-8", "surrogateescape")


def to_disk(path: str) -> str:
    """Return what Python calls the file that we call *path*."""
    return path if path.isascii() or names_are_utf8() else os.fsdecode(to_bytes(path))


def from_disk(name: str) -> str:
    return name if name.isascii() or names_are_utf8() else from_bytes(os.fsencode(name))


def names_are_utf8() -> bool:
    """False only under a legacy locale, with Python's UTF-8 mode off."""
    return sys.getfilesystemencoding() == "utf-8"


def printable(path: str) -> str:
    """Return a path fit to be shown: bytes that are not UTF-8 become ``\\xNN``."""
    if path.isascii():
        return path
    try:
        return to_bytes(path).decode(errors="backslashreplace")
    except UnicodeEncodeError:  # Windows allows half of a UTF-16 pair
        return path.encode(errors="backslashreplace").decode()
