"""Meson's targets, options, variables and paths. Variables are not expanded."""

import re
from itertools import islice, pairwise

from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Derived
from sphinx_repodoc.linking.paths import PathResolver, located_at
from sphinx_repodoc.linking.resolver import MAX_NAMESAKES, ResolverOf
from sphinx_repodoc.linking.values import UNRESOLVED, Located, Values
from sphinx_repodoc.model import NONE, Detail, Form, Import, Outline, Space
from sphinx_repodoc.paths import ancestors, join, normalise
from sphinx_repodoc.syntax import prose
from sphinx_repodoc.syntax.paths import as_path, guess_paths
from sphinx_repodoc.syntax.sketch import Sketch
from sphinx_repodoc.syntax.source import Source

_BUILD = "meson.build"
_TOKEN = re.compile(r"#.*|\\\n|f?'''(?s:.*?)(?:'''|\Z)|f?'(?:[^'\\\n]|\\.)*+'?|\w+|[-+=!<>]=|\S|\n")
_TARGETS = (
    "executable library shared_library static_library both_libraries shared_module jar"
    " build_target custom_target run_target alias_target extension_module"
)
_KINDS = {**dict.fromkeys(_TARGETS.split(), "target"), "option": "key"}
_KEYWORDS = re.compile(r"(?:end)?(?:if|foreach)|elif|else|and|or|not|in|true|false|break|continue")
# A path that starts with "/" is from the top of the project.
_FOLDERS = {"current_source_dir": ".", "project_source_root": "", "source_root": ""}
_PROJECT = re.compile(r"^[ \t]*project[ \t]*\(", re.MULTILINE)
_NAME = re.compile(r"[\w.:+-]+")
_MAX_SIGNATURE = 200
_MAX_PARTS = 50


def read_meson(source: Source) -> Outline:
    return _Reader(Sketch(source)).read()


class _Reader:
    def __init__(self, sketch: Sketch) -> None:
        self._sketch = sketch
        self._tokens: list[re.Match[str]] = []
        self._closers: dict[int, int] = {}
        opened: list[int] = []
        for token in _TOKEN.finditer(sketch.text):
            if token[0][0] in "#\\" or (opened and token[0] == "\n"):
                continue
            if token[0] in ("(", "[", "{"):
                opened.append(len(self._tokens))
            elif opened and token[0] in (")", "]", "}"):
                self._closers[opened.pop()] = len(self._tokens)
            self._tokens.append(token)
        self._assigned: dict[str, int] = {}  # where each variable first has a value
        self._loop_names: set[str] = set()
        self._uses: list[int] = []
        self._in_paths: set[int] = set()  # where the strings start that are parts of a path

    def _text(self, place: int) -> str:
        return self._tokens[place][0] if 0 <= place < len(self._tokens) else ""

    def _string(self, place: int) -> str | None:
        text = self._text(place)
        return text.strip("'") if text.startswith("'") else None

    def _end_of(self, place: int, *stops: str) -> int:
        while self._text(place) not in (*stops, ""):
            place = self._closers.get(place, place) + 1
        return place

    def read(self) -> Outline:
        for place, token in enumerate(self._tokens):
            if self._text(place + 1) == "(":
                self._call(place)
            elif token[0].isidentifier() and self._text(place - 1) != ".":
                self._name(place)
            elif token[0] == "/" and self._text(place - 2) != "/":
                self._divided_path(place)
        for place in self._uses:
            name = self._text(place)
            # Before its first assignment here, it has another file's value.
            if name not in self._loop_names and self._assigned.get(name, 0) <= place:
                self._sketch.mention(*self._tokens[place].span(), name, detail=Space.VARIABLE)
        guess_paths(self._sketch, self._in_paths)
        return self._sketch.outline()

    def _name(self, place: int) -> None:
        name, before, after = (self._text(place + step) for step in (0, -1, 1))
        if name == "foreach":
            self._loop_names.update(map(self._text, range(place, self._end_of(place, ":", "\n"))))
        elif after == "=" and before in ("", "\n"):
            if name not in self._assigned:
                self._assigned[name] = end = self._end_of(place, "\n")
                self._define(name, "variable", place, place, end - 1)
        elif not _KEYWORDS.fullmatch(name) and not (after == ":" and before in ("(", ",")):
            self._uses.append(place)

    def _call(self, place: int) -> None:
        verb, first = self._text(place), place + 2
        if verb == "join_paths":
            self._path(self._parts(first, ","))
        name = self._string(first)
        if not name or self._text(first + 1) not in (",", ")"):
            return
        start, end = self._tokens[first].span()
        if verb in _KINDS and _NAME.fullmatch(name):
            head = place - 2 if self._text(place - 1) == "." else place
            head = head if self._text(head).isidentifier() else place
            self._define(name, _KINDS[verb], first, head, self._closers.get(place + 1, first))
        elif verb == "get_option":
            self._sketch.mention(start + 1, end - 1, name)
        elif verb in ("subdir", "subproject") and as_path(f"{name}/{_BUILD}"):
            folder = "." if verb == "subdir" else "/subprojects"
            self._sketch.refer(start + 1, end - 1, f"{folder}/{name}/{_BUILD}", Form.GUESS)
            self._in_paths.add(start + 1)

    def _define(self, name: str, kind: str, place: int, first: int, last: int) -> None:
        sketch, tokens = self._sketch, self._tokens[first : last + 1]
        first_line = sketch.lines.line_of(tokens[0].start())
        shown = tokens[0][0] + "".join(
            " " * (before.end() < one.start() and before[0] not in "([" and one[0] not in ")]")
            + one[0]
            for before, one in pairwise(tokens[:_MAX_SIGNATURE])
        )
        is_option = kind == "key" and last > place  # and its bracket is closed
        stated = self._end_of(place, "description", ")") + 2 if is_option else NONE
        sketch.define(
            name,
            kind,
            sketch.lines.line_of(self._tokens[place].start()),
            first_line=first_line,
            end_line=sketch.lines.line_of(tokens[-1].end() - 1),
            signature=prose.shorten(" ".join(shown.split()), _MAX_SIGNATURE),
            doc=prose.tidy(self._string(stated) or "") or sketch.comments.above(first_line),
        )

    # Paths in several parts.

    def _divided_path(self, slash: int) -> None:
        is_call = self._text(slash - 2) == "(" and self._text(slash - 5) == "meson"
        first = slash - 5 if is_call else slash - 1
        parts = self._parts(first, "/")
        # What comes before is the end of a longer expression.
        self._path([range(0), *parts] if self._text(first - 1) in ("/", "+", ".") else parts)

    def _parts(self, place: int, separator: str) -> list[range]:
        parts: list[range] = []
        while len(parts) < _MAX_PARTS:
            start = place
            place += 1
            while self._text(place) in (".", "(", "[", "+") and place < start + _MAX_PARTS:
                place = self._closers.get(place, place + 1) + 1
            parts.append(range(start, place))
            if self._text(place) != separator or self._text(place + 1) == ")":
                break
            place += 1
        return parts

    def _path(self, parts: list[range]) -> None:
        strings = [place for part in parts for place in part if self._string(place)]
        self._in_paths.update(self._tokens[place].start() + 1 for place in strings)
        texts = [self._string(part[0]) if len(part) == 1 else None for part in parts]
        head = [*map(self._text, parts[0])]
        if head[:2] == ["meson", "."] and head[3:] == ["(", ")"]:
            texts[0] = _FOLDERS.get(head[2])
        elif texts[0] and texts[0].startswith("/"):
            return
        if strings and None not in texts:
            path = "/".join(text or "" for text in texts)
            if as_path(path.lstrip("/")):
                start, end = self._tokens[strings[-1]].span()
                self._sketch.refer(start + 1, end - 1, path, Form.GUESS)


class MesonResolver(PathResolver):
    def __init__(self, catalog: Catalog, resolver_of: ResolverOf) -> None:
        super().__init__(catalog, resolver_of)
        self._starts_project = Derived(
            catalog.index,
            "meson projects",
            lambda: [file.path for file in catalog.by_name.get(_BUILD, ())],
            lambda path: bool(_PROJECT.search(catalog.text_of(path))),
        )

    def locate(self, file: File, found: Import) -> Located:
        if not found.text.startswith("/"):
            return super().locate(file, found)
        other = self.catalog.by_path.get(normalise(self._top(file), found.text[1:]) or "")
        return located_at(other) if other and other is not file else UNRESOLVED

    def _top(self, file: File) -> str:
        """Return the folder of a file's project."""
        above = ancestors(file.path)
        return next((one for one in above if self._starts_project.get(join(one, _BUILD))), "")

    def lookup(self, file: File, scope: int, name: str, detail: Detail = None) -> Values:
        """All files of a project share their variables, so another's counts if it is alone."""
        kind = "variable" if detail is Space.VARIABLE else "key"
        if values := self._defined(file, name, kind):
            return values
        paths = list(islice(self.catalog.defining(name), MAX_NAMESAKES + 1))
        others = map(self.catalog.by_path.__getitem__, paths) if len(paths) <= MAX_NAMESAKES else ()
        top = self._top(file)
        ours = (one for one in others if one.entry.language == "meson" and self._top(one) == top)
        return tuple(value for other in ours for value in self._defined(other, name, kind))

    def _defined(self, file: File, name: str, kind: str) -> Values:
        return tuple(
            one for one in self.declared(file, NONE, name) if self.symbol(one).kind == kind
        )
