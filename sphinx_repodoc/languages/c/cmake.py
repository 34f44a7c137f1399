"""Read from CMake's files which program a source file is part of, and how ctest knows it.

Only the `CMakeLists.txt` files above the source are read. Conditions and loops are not evaluated
and functions are not called, so a name that depends on one keeps its `${...}`.
"""

import posixpath
import re
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import NamedTuple

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.paths import ancestors, join

_COMMENT_OR_STRING = re.compile(r'(?s)("(?:[^"\\]|\\.)*+")|#\[(=*)\[.*?\]\2\]|#[^\n]*')
_COMMAND = re.compile(r'(?m)^[ \t]*+(\w++)[ \t]*+\(((?:"[^"]*+"|[^"()])*+)\)')
_VARIABLE = re.compile(r"\$\{(\w+)\}")
_MAX_ARGUMENTS = 5000
_MAX_LENGTH = 500


class Command(NamedTuple):
    name: str  # in lower case
    arguments: list[str]  # with the variables that are known put in
    folder: str
    text: str  # the arguments in one string, which is quicker to search


def commands_above(catalog: Catalog, path: str) -> list[Command]:
    """Return the commands of the folders above *path*, outermost first."""
    texts = ((at, catalog.text_of(join(at, "CMakeLists.txt"))) for at in reversed(ancestors(path)))
    return _read(tuple((folder, text) for folder, text in texts if text))


@lru_cache(maxsize=64)
def _read(texts: tuple[tuple[str, str], ...]) -> list[Command]:
    variables: dict[str, list[str]] = {}
    commands = []
    for folder, text in texts:
        variables["CMAKE_CURRENT_SOURCE_DIR"] = variables["CMAKE_CURRENT_LIST_DIR"] = [f"/{folder}"]
        for name, given in _COMMAND.findall(_COMMENT_OR_STRING.sub(r"\1", text)):
            arguments = _expand(given, variables)
            command = Command(name.lower(), arguments, folder, " ".join(arguments))
            _assign(command, variables)
            commands.append(command)
    return commands


def _expand(text: str, variables: dict[str, list[str]]) -> list[str]:
    def one(match: re.Match[str]) -> str:
        values = variables.get(match[1], ())
        return values[0] if len(values) == 1 else match[0]

    found: list[str] = []
    for word in text.replace('"', " ").split():
        whole = _VARIABLE.fullmatch(word)
        if whole and whole[1] in variables:
            found += variables[whole[1]][: _MAX_ARGUMENTS - len(found)]
        elif len(found) < _MAX_ARGUMENTS:
            found.append(_VARIABLE.sub(one, word)[:_MAX_LENGTH])
    return found


def _assign(command: Command, variables: dict[str, list[str]]) -> None:
    match [command.name, *command.arguments]:
        case ["set", name, *values]:
            variables[name] = values
        case ["list", "APPEND", name, *values]:
            variables[name] = [*variables.get(name, ()), *values][:_MAX_ARGUMENTS]
        case ["file", "GLOB", name, *patterns]:
            variables[name] = patterns
        case ["file", "GLOB_RECURSE", name, *patterns]:
            deeper = (posixpath.split(pattern) for pattern in patterns)
            variables[name] = patterns + [posixpath.join(at, "**", last) for at, last in deeper]
        case ["project", name, *_]:
            variables["PROJECT_NAME"] = [name]
            here = [f"/{command.folder}"]
            variables["PROJECT_SOURCE_DIR"] = variables[f"{name}_SOURCE_DIR"] = here
            variables.setdefault("CMAKE_SOURCE_DIR", here)
        case ["foreach" | "get_filename_component", name, *_]:
            variables.pop(name, None)


def names_file(command: Command, path: str) -> bool:
    name = posixpath.basename(path)
    return any(
        is_file(word, command.folder, path)
        for word in command.arguments
        if word.endswith(name) or "*" in word
    )


def is_file(word: str, folder: str, path: str) -> bool:
    if "." not in word:
        return False
    if "}/" in word:
        # It starts from a folder that is not known, so only the end can be compared.
        parts = word.rpartition("}/")[2].split("/")
        return _matches(path.split("/")[-len(parts) :], parts)
    pattern = posixpath.normpath(posixpath.join(folder, word)).lstrip("/")
    if "**" in pattern:
        return fnmatchcase(path, pattern)
    return _matches(path.split("/"), pattern.split("/"))


def _matches(parts: list[str], patterns: list[str]) -> bool:
    return len(parts) == len(patterns) and all(
        part == pattern or ("*" in pattern and fnmatchcase(part, pattern))
        for part, pattern in zip(reversed(parts), reversed(patterns), strict=True)
    )
