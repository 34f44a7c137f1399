"""Read from CMake's files and `compile_commands.json` where the compiler looks for includes."""

import json
import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Whole
from sphinx_repodoc.languages.c.cmake import Command, commands_above, is_file
from sphinx_repodoc.paths import ancestors, normalise

_FLAG = re.compile(r"""(?:^|\s)["']?(?:-I|/I(?=\s)|-isystem|-iquote)\s*["']?([^\s"']+)""")
_IN_BUILD = re.compile(r"\$<BUILD_INTERFACE:(.*)>")
_MAKES_TARGET = ("add_executable", "add_library", "target_sources")
_MAX_FOLDERS = 50


class Search(NamedTuple):
    """The folders of one compiler's command, in order."""

    folders: tuple[str, ...]
    is_in_order: bool  # and not gathered from branches of which only one applies


class _Rule(NamedTuple):
    pattern: str  # "*.c", from the folder under which the rule is kept
    search: Search


class IncludeFolders:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._compiled = Whole(catalog.index, "c compile commands", self._read_commands)
        self._named = Whole(catalog.index, "c cmake sources", self._read_cmake)
        self._searches = catalog.memo(self._searches_of)

    def find(self, file: File, text: str) -> File | None:
        """Return the file that every command that compiles *file* would include for *text*."""
        found: set[File] = set()
        for search in self._searches.get(file):
            paths = (normalise(folder, text) or "" for folder in search.folders)
            files = [other for path in paths if (other := self._catalog.by_path.get(path))]
            found.update(files[:1] if search.is_in_order else files)
        return found.pop() if len(found) == 1 else None

    def _searches_of(self, file: File) -> tuple[Search, ...]:
        return self._compiled.get(file.path) or tuple(
            rule.search
            for key in (file.path, *ancestors(file.path))
            for rule in self._named.get(key, ())
            if key == file.path or is_file(rule.pattern, key, file.path)
        )

    # compile_commands.json

    def _read_commands(self) -> dict[str, tuple[Search, ...]]:
        found: dict[str, dict[Search, None]] = {}
        for database in self._catalog.by_name.get("compile_commands.json", ()):
            for directory, source, command in _entries(database.record.lines.text):
                start = posixpath.join("/", database.folder, directory)
                path, root = self._in_tree(posixpath.normpath(posixpath.join(start, source)))
                given = (posixpath.join(start, flag) for flag in _FLAG.findall(command))
                folders = (posixpath.normpath(folder) + "/" for folder in given)
                ours = (f.removeprefix(root).strip("/") for f in folders if f.startswith(root))
                if path:
                    found.setdefault(path, {})[Search(tuple(ours)[:_MAX_FOLDERS], True)] = None
        return {path: tuple(searches) for path, searches in found.items()}

    def _in_tree(self, absolute: str) -> tuple[str, str]:
        """Split a path of another machine into the longest end that we have, and its root."""
        for cut in (place + 1 for place, mark in enumerate(absolute) if mark == "/"):
            if absolute[cut:] in self._catalog.by_path:
                return absolute[cut:], absolute[:cut]
        return "", "/"

    # CMake

    def _read_cmake(self) -> dict[str, list[_Rule]]:
        targets = _Targets()
        for file in self._catalog.by_name.get("CMakeLists.txt", ()):
            targets.read(file.folder, commands_above(self._catalog, file.path))
        rules: dict[str, list[_Rule]] = {}
        for name, target in targets.by_name.items():
            search = targets.search_of(name)
            for folder, word in target.sources if search.folders else ():
                key = folder if "*" in word else _path(folder, word)
                if key is not None:
                    rules.setdefault(key, []).append(_Rule(word, search))
        return rules


def _entries(text: str) -> Iterator[tuple[str, str, str]]:
    try:
        entries = json.loads(text)
    except (ValueError, RecursionError):
        return
    for entry in entries if isinstance(entries, list) else ():
        if isinstance(entry, dict):
            given = entry.get("arguments")
            command = " ".join(map(str, given)) if isinstance(given, list) else entry.get("command")
            directory, source = (str(entry.get(key, "")) for key in ("directory", "file"))
            yield _slashed(directory), _slashed(source), _slashed(str(command))


def _slashed(text: str) -> str:
    return re.sub(r"\b[A-Za-z]:/", "/", text.replace("\\", "/"))


def _path(folder: str, word: str) -> str | None:
    """CMake's variables for folders are written as paths from the root, with a leading slash."""
    word = _IN_BUILD.sub(r"\1", word)
    if "$" in word:
        return None
    path = posixpath.normpath(posixpath.join("/", folder, word)).lstrip("/")
    return None if path.startswith("..") else path


class _Folder(NamedTuple):
    path: str
    is_conditional: bool


class _Target:
    def __init__(self) -> None:
        self.sources: list[tuple[str, str]] = []  # a folder, and a path or pattern from there
        self.own: list[_Folder] = []
        self.offered: list[_Folder] = []  # to the targets that link to it
        self.linked: list[str] = []


class _Targets:
    def __init__(self) -> None:
        self.by_name: dict[str, _Target] = {}

    def read(self, folder: str, commands: list[Command]) -> None:
        """Take in one folder's commands, given with those of the folders above it."""
        common: list[_Folder] = []
        made: list[_Target] = []
        depth = 0
        for command in commands:
            depth += (command.name == "if") - (command.name == "endif")
            name, *words = command.arguments or [""]
            if command.name == "include_directories":
                common += (found for found, _ in _folders(command, command.arguments, depth))
            elif command.folder != folder or "$" in name:
                continue
            elif command.name in _MAKES_TARGET:
                target = self.by_name.setdefault(name, _Target())
                target.sources += ((folder, word) for word in words if "." in word)
                target.linked += words[1:] if words[:1] == ["ALIAS"] else ()
                made += [target] if command.name != "target_sources" else []
            elif command.name == "target_link_libraries":
                self.by_name.setdefault(name, _Target()).linked += words
            elif command.name == "target_include_directories":
                target = self.by_name.setdefault(name, _Target())
                for found, scope in _folders(command, words, depth):
                    target.own += [found] if scope != "INTERFACE" else []
                    target.offered += [found] if scope != "PRIVATE" else []
        for target in made:
            target.own[:0] = common[:_MAX_FOLDERS]

    def search_of(self, name: str) -> Search:
        found, linked = self.by_name[name].own[:], [name]
        for other in linked:
            target = self.by_name[other]
            found += target.offered if other != name else ()
            new = (one for one in target.linked if one in self.by_name and one not in linked)
            linked += list(dict.fromkeys(new))[: _MAX_FOLDERS - len(linked)]
        # A library may be linked under a condition too.
        is_in_order = len(found) == len(self.by_name[name].own)
        is_in_order &= not any(folder.is_conditional for folder in found)
        return Search(tuple(dict.fromkeys(f.path for f in found))[:_MAX_FOLDERS], is_in_order)


def _folders(command: Command, words: list[str], depth: int) -> Iterator[tuple[_Folder, str]]:
    scope = ""
    for word in words:
        if word in ("PUBLIC", "PRIVATE", "INTERFACE"):
            scope = word
        elif word not in ("SYSTEM", "BEFORE", "AFTER"):
            path = _path(command.folder, word)
            if path is not None:
                yield _Folder(path, depth > 0 or "BEFORE" in words), scope
