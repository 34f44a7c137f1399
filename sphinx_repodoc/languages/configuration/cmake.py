"""CMake's targets, functions and macros. Variables are not expanded."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Derived
from sphinx_repodoc.linking.paths import PathResolver, located_at
from sphinx_repodoc.linking.resolver import MAX_NAMESAKES, ResolverOf, unique
from sphinx_repodoc.linking.values import Located, Values
from sphinx_repodoc.model import NONE, Detail, Form, Import, Use
from sphinx_repodoc.paths import ancestors, join
from sphinx_repodoc.syntax import prose
from sphinx_repodoc.syntax.comments import Purpose
from sphinx_repodoc.syntax.paths import as_path
from sphinx_repodoc.syntax.sketch import Sketch

_LISTS = "CMakeLists.txt"
_MODULE_FOLDERS = ("cmake", "CMake", "cmake/Modules", "cmake/modules")
_TOKEN = re.compile(
    r"#?\[(=*)\[(?s:.*?)(?:\]\1\]|\Z)|#.*|\"(?:[^\"\\]|\\(?s:.))*+\"?|[()]|[^\s()#\"]+"
)
_KINDS = {
    **dict.fromkeys(("add_library", "add_executable", "add_custom_target"), "target"),
    "function": "function",
    "macro": "macro",
}
_NAMES_TARGETS = ("target_", "add_dependencies", "set_target_properties")
_NAME = re.compile(r"[\w.:+-]+")
_MAX_SIGNATURE = 200


class _Command(NamedTuple):
    name: re.Match[str]
    arguments: list[re.Match[str]]
    end: int


def read_cmake(sketch: Sketch) -> Purpose | None:
    purpose = None
    bodies: list[int] = []
    for command in _commands(sketch.text):
        verb = command.name[0].lower()
        words = [argument[0].strip('"') for argument in command.arguments]
        if verb in ("endfunction", "endmacro") and bodies:
            sketch.extend(bodies.pop(), sketch.lines.line_of(command.end))
        elif verb in _KINDS and words:
            index = _define(sketch, command, _KINDS[verb], words)
            if _KINDS[verb] != "target":
                bodies.append(index)
        elif verb == "project" and "DESCRIPTION" in words[:-1]:
            stated = words[words.index("DESCRIPTION") + 1]
            if stated and "${" not in stated:
                line = sketch.lines.line_of(command.name.start())
                purpose = Purpose(prose.first_sentence(stated), prose.tidy(stated), line)
        else:
            _refer(sketch, command, verb, words)
    return purpose


def _commands(text: str) -> Iterator[_Command]:
    name = None
    arguments: list[re.Match[str]] = []
    depth = 0
    for token in _TOKEN.finditer(text):
        if token[0] == "(":
            depth += 1
        elif token[0] == ")":
            depth = max(0, depth - 1)
            if depth == 0 and name:
                yield _Command(name, arguments, token.start())
        elif token[0][0] == "#":
            continue
        elif depth:
            arguments.append(token)
        else:
            name, arguments = token, []


def _define(sketch: Sketch, command: _Command, kind: str, words: list[str]) -> int:
    if not _NAME.fullmatch(words[0]):
        return NONE
    lines = sketch.lines
    first_line = lines.line_of(command.name.start())
    return sketch.define(
        words[0],
        kind,
        lines.line_of(command.arguments[0].start()),
        first_line=first_line,
        end_line=lines.line_of(command.end),
        signature=prose.shorten(f"{command.name[0]}({' '.join(words)})", _MAX_SIGNATURE),
        doc=sketch.comments.above(first_line),
    )


def _refer(sketch: Sketch, command: _Command, verb: str, words: list[str]) -> None:
    sketch.mention(*command.name.span(), command.name[0], Use.CALL)
    if verb.startswith(_NAMES_TARGETS):
        for argument in command.arguments:
            if _NAME.fullmatch(argument[0]) and not as_path(argument[0]):
                sketch.mention(*argument.span(), argument[0])
    elif verb == "add_subdirectory" and words and (path := as_path(f"{words[0]}/{_LISTS}")):
        own = path if path.startswith(("/", ".")) or words[0][0] == "$" else f"./{path}"
        sketch.refer(*command.arguments[0].span(), own, Form.GUESS)
    elif verb == "include" and words and re.fullmatch(r"[\w-]+", words[0]):
        sketch.refer(*command.arguments[0].span(), f"{words[0]}.cmake", Form.GUESS)


class CMakeResolver(PathResolver):
    def __init__(self, catalog: Catalog, resolver_of: ResolverOf) -> None:
        super().__init__(catalog, resolver_of)
        self._included = Derived(
            catalog.index,
            "cmake includes",
            lambda: [file.path for file in catalog.in_language("cmake")],
            self._find_included,
        )

    def locate(self, file: File, found: Import) -> Located:
        located = super().locate(file, found)
        if located.files or not found.text.endswith(".cmake") or "/" in found.text:
            return located
        # The module path is set at run time, by convention to the project's cmake folder.
        folders = {join(above, name) for above in ancestors(file.path) for name in _MODULE_FOLDERS}
        named = (self.catalog.by_path.get(join(folder, found.text)) for folder in folders)
        modules = [other for other in named if other and other is not file]
        return located_at(modules[0]) if len(modules) == 1 else located

    def lookup(self, file: File, scope: int, name: str, detail: Detail = None) -> Values:
        """A name is the file's own, or comes from the lists above it and what they include."""
        if values := self.declared(file, NONE, name):
            return values
        paths = list(islice(self._defining_in_sight(file, name), MAX_NAMESAKES + 1))
        others = map(self.catalog.by_path.__getitem__, paths) if len(paths) <= MAX_NAMESAKES else ()
        return unique(value for other in others for value in self.declared(other, NONE, name))

    def _defining_in_sight(self, file: File, name: str) -> Iterator[str]:
        defining = self.catalog.defining(name)
        if not defining:
            return
        for lists in (file.path, *(join(folder, _LISTS) for folder in ancestors(file.path))):
            if lists in defining:
                yield lists
            included = self._included.get(lists, {})
            fewer, more = sorted((included, defining), key=len)
            both = islice((path for path in fewer if path in more), MAX_NAMESAKES + 1)
            yield from sorted(both, key=included.__getitem__)

    def _find_included(self, path: str) -> dict[str, int]:
        """Return the files that one includes, each with its place among them."""
        file = self.catalog.by_path[path]
        included: dict[str, int] = {}
        for index, found in enumerate(file.record.imports):
            if found.text.endswith((".cmake", _LISTS)):
                for other in self.located(file, index).files:
                    included.setdefault(self.files[other].path, len(included))
        return included
