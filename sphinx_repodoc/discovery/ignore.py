"""Read a .gitignore as git does.

Git matches bytes, and skips a malformed pattern. pathspec differs from it on POSIX classes and on
folders that are included again, and can take exponential time.
"""

import re
import string
from typing import NamedTuple

# Text here has one character for each byte.
_BYTES = frozenset(map(chr, range(256)))
_GRAPHIC = string.ascii_letters + string.digits + string.punctuation
_CLASSES = {
    "alnum": string.ascii_letters + string.digits,
    "alpha": string.ascii_letters,
    "blank": " \t",
    "cntrl": "".join(map(chr, [*range(32), 127])),
    "digit": string.digits,
    "graph": _GRAPHIC,
    "lower": string.ascii_lowercase,
    "print": _GRAPHIC + " ",
    "punct": string.punctuation,
    "space": " \t\n\r",
    "upper": string.ascii_uppercase,
    "xdigit": string.hexdigits,
}
_CHARACTER = r"\\.|[^\\]"
_MEMBER = re.compile(rf"\[:([^\]]*):\]|({_CHARACTER})(?:-(?!\])({_CHARACTER}))?")
_UP_TO_TRAILING_SPACES = re.compile(r"(?: *+(?:\\.?|[^ \\]))*+")


class _Malformed(Exception):
    pass


class _Pattern(NamedTuple):
    expression: re.Pattern[str]
    is_anchored: bool  # matched against the path, and not only the last name
    needs_folder: bool
    ignores: bool  # false after "!"


class IgnoreFile:
    """The patterns of one .gitignore."""

    def __init__(self, content: bytes) -> None:
        lines = content.removeprefix(b"\xef\xbb\xbf").decode("latin-1").split("\n")
        self._patterns = list(filter(None, map(_parse, reversed(lines))))

    def ignores(self, path: bytes, is_folder: bool) -> bool | None:
        """Return the verdict of the last pattern that matches *path* itself, if any does.

        The path is relative to the .gitignore. Its folders are the caller's to ask about.
        """
        text = path.decode("latin-1")
        name = text.rpartition("/")[2]
        for expression, is_anchored, needs_folder, ignores in self._patterns:
            subject = text if is_anchored else name
            if (is_folder or not needs_folder) and expression.fullmatch(subject + "/"):
                return ignores
        return None


def _parse(line: str) -> _Pattern | None:
    found = _UP_TO_TRAILING_SPACES.match(line.removesuffix("\r").partition("\0")[0])
    if not found or not found[0] or line.startswith("#"):
        return None
    glob = found[0].removeprefix("!").removesuffix("/")
    try:
        expression = re.compile(_path_expression(_names(glob.removeprefix("/"))))
    except _Malformed:
        return None
    return _Pattern(expression, "/" in glob, found[0].endswith("/"), not line.startswith("!"))


def _names(glob: str) -> list[list[str]]:
    """Split a glob into names, and each name at its stars into expressions of fixed length."""
    names = [[""]]
    place = 0
    while place < len(glob):
        character = glob[place]
        place += 1
        if character == "*":
            names[-1].append("")
        elif character == "?":
            names[-1][-1] += "[^/]"
        elif character == "[":
            members, place = _bracket(glob, place)
            names[-1][-1] += f"[{re.escape(''.join(sorted(members)))}]" if members else "(?!)"
        elif character == "/":
            names.append([""])
        elif character != "\\":
            names[-1][-1] += re.escape(character)
        elif place == len(glob):
            raise _Malformed
        elif glob[place] != "/":
            names[-1][-1] += re.escape(glob[place])
            place += 1
        elif _is_any_depth(names[-1]):
            # Before an escaped slash, `**` stands for at least one folder.
            names.insert(-1, ["", ""])
    return names


def _bracket(glob: str, place: int) -> tuple[frozenset[str], int]:
    """Return what the bracket that opens before *place* matches, and the place after it."""
    is_negated = glob.startswith(("!", "^"), place)
    first = place = place + is_negated
    members: set[str] = set()
    while place == first or not glob.startswith("]", place):
        found = _MEMBER.match(glob, place)
        if not found or (found[1] is not None and found[1] not in _CLASSES):
            raise _Malformed
        if found[1]:
            members.update(_CLASSES[found[1]])
        else:
            low, high = found[2][-1], (found[3] or found[2])[-1]
            members.update(low, map(chr, range(ord(low), ord(high) + 1)))
        place = found.end()
    return frozenset(_BYTES - members if is_negated else members) - {"/"}, place + 1


def _is_any_depth(name: list[str]) -> bool:
    return len(name) > 2 and not any(name)


def _path_expression(names: list[list[str]]) -> str:
    """Return an expression for a path in which a slash follows every name, the last too."""
    if _is_any_depth(names[-1]):
        # A final `**` matches what is inside a folder, and not the folder.
        names = [*names, ["", ""]]
    runs = [""]
    for name in names:
        if _is_any_depth(name):
            runs.append("")
        else:
            runs[-1] += _with_gaps(name, "[^/]") + "/"
    return _with_gaps(runs, "(?:[^/]++/)")


def _with_gaps(parts: list[str], filler: str) -> str:
    """Join *parts* with any number of *filler* between them.

    The earliest match of an inner part is as good as any, so no other is tried. That keeps the time
    from growing exponentially with the number of stars.
    """
    if len(parts) == 1:
        return parts[0]
    first, *inner, last = parts
    return first + "".join(f"(?>{filler}*?{part})" for part in inner) + f"{filler}*{last}"
