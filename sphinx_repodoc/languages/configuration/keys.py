"""The top-level keys of TOML, YAML, JSON and INI, and a manifest's own description.

These scan rather than load: loaders give no lines, and reject templates and comments. Values are
never quoted in a symbol.
"""

import json
import re
import tomllib
from collections.abc import Iterator
from typing import Any

from sphinx_repodoc.model import NONE
from sphinx_repodoc.syntax import prose
from sphinx_repodoc.syntax.comments import Purpose
from sphinx_repodoc.syntax.sketch import Sketch

Key = tuple[tuple[str, ...], int]
"""One name, or a name and its child's, with the offset."""

_MAX_KEY = 200
_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_JSON_TOKEN = re.compile(
    rf"//.*|/\*(?s:.*?)(?:\*/|\Z)|(?P<name>{_STRING}|'[^'\n]*'|[\w$]++)(?P<colon>\s*:\s*)?"
    r"|(?P<open>[{\[])|(?P<close>[}\]])"
)
_TOML_NAME = rf"(?:[\w-]++|{_STRING}|'[^'\n]*')"
_TOML_KEY = rf"{_TOML_NAME}(?:[ \t]*\.[ \t]*{_TOML_NAME})*"
_TOML_LINE = re.compile(rf"[ \t]*(?:\[\[?[ \t]*({_TOML_KEY})[ \t]*\]|({_TOML_KEY})[ \t]*=)")
_TOML_TOKEN = re.compile(
    rf"#.*|(?s:\"\"\"(?:[^\\]|\\.)*?(?:\"{{3,5}}|\Z)|'''.*?(?:'{{3,5}}|\Z))|{_STRING}|'[^'\n]*'"
    r"|[\[\]{}\n]"
)
_TOML_MANIFESTS = (("project",), ("package",), ("tool", "poetry"), ("workspace", "package"), ())
_YAML_KEY = re.compile(
    rf"^( *)({_STRING}|'[^'\n]*'|(?:[\w.$/(]|-(?![ \t-]))[^#\n]{{0,200}}?)[ \t]*:(?=\s|\Z)", re.M
)
_YAML_CONTENT = re.compile(r"^( *)(?!---)[^\s#%]", re.MULTILINE)
_INI_LINE = re.compile(r"^(?:[ \t]*\[([^\n]+?)\][ \t]*(?:[#;].*)?$|(\w[^\n=:]*?)[ \t]*[=:])", re.M)
_INI_DESCRIPTION = re.compile(r"^(?:description|summary)[ \t]*[=:](.*(?:\n[ \t]+\S.*)*)", re.M)


def read_json(sketch: Sketch) -> Purpose | None:
    keys: list[Key] = []
    purpose = None
    depth, end = 0, len(sketch.text)
    for match in _JSON_TOKEN.finditer(sketch.text):
        if match["open"]:
            depth += 1
        elif match["close"]:
            depth -= 1
            end = match.start() if depth == 0 else end
        elif depth == 1 and match["colon"]:
            keys.append(((name := _unquoted(match["name"]),), match.start()))
            value = re.compile(_STRING).match(sketch.text, match.end())
            if name == "description" and value:
                purpose = _stated(sketch, _unquoted(value[0]), match.start())
    _define(sketch, keys, end)
    return purpose


def read_toml(sketch: Sketch) -> Purpose | None:
    keys: list[Key] = []
    descriptions: dict[tuple[str, ...], int] = {}
    table: tuple[str, ...] = ()
    for statement in _toml_statements(sketch.text):
        start = statement.start(statement.lastindex or 0)
        names = tuple(map(_unquoted, re.findall(_TOML_NAME, statement[1] or statement[2])))
        if statement[1] or not table:
            keys.append((names[:2], start))
        if statement[1]:
            table = names
        elif names == ("description",):
            descriptions[table] = start
    _define(sketch, keys, len(sketch.text))
    for table in _TOML_MANIFESTS:
        if table in descriptions:
            return _stated(sketch, _toml_value(sketch.text, table), descriptions[table])
    return None


def _toml_statements(text: str) -> Iterator[re.Match[str]]:
    """Yield the headers and assignments that stand outside every string and bracket."""
    depth = 0
    if first := _TOML_LINE.match(text):
        yield first
    for token in _TOML_TOKEN.finditer(text):
        if token[0] != "\n":
            depth = max(0, depth + (token[0] in "[{") - (token[0] in "]}"))
        elif depth == 0 and (statement := _TOML_LINE.match(text, token.end())):
            yield statement


def _toml_value(text: str, table: tuple[str, ...]) -> object:
    try:
        value: Any = tomllib.loads(text)
        for name in (*table, "description"):
            value = value[name]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    return value


def read_yaml(sketch: Sketch) -> Purpose | None:
    first = _YAML_CONTENT.search(sketch.text)
    matches = [m for m in _YAML_KEY.finditer(sketch.text) if first and m[1] == first[1]]
    _define(sketch, [((_unquoted(m[2]),), m.start(2)) for m in matches], len(sketch.text))
    for match, symbol in zip(matches, sketch.symbols, strict=False):
        if symbol.name == match[2] == "description":
            value = sketch.text[match.end() : sketch.lines.span(symbol.line, symbol.end_line)[1]]
            return _stated(sketch, _yaml_scalar(value.strip()), match.start(2))
    return None


def _yaml_scalar(value: str) -> str:
    if value.startswith((">", "|")):
        return value.partition("\n")[2]
    if quoted := re.match(r"\"(?:[^\"\\]|\\.)*\"|'(?:[^']|'')*'", value):
        return _unquoted(" ".join(quoted[0].split())).replace("''", "'")
    # Anything else that holds a key or starts with a sign is no plain text.
    plain = re.sub(r"(?:^|\s)#.*", "", value)
    return plain if re.match(r"\w", plain) and not re.search(r":\s", plain) else ""


def read_ini(sketch: Sketch) -> Purpose | None:
    keys: list[Key] = []
    in_section = False
    for match in _INI_LINE.finditer(sketch.text):
        in_section |= bool(match[1])
        if match[1] or not in_section:
            keys.append((((match[1] or match[2]).strip(),), match.start()))
    _define(sketch, keys, len(sketch.text))
    for symbol in sketch.symbols:
        span = sketch.lines.span(symbol.line, symbol.end_line)
        if symbol.name == "metadata" and (stated := _INI_DESCRIPTION.search(sketch.text, *span)):
            is_pointer = stated[1].strip().startswith(("file:", "attr:"))
            return None if is_pointer else _stated(sketch, stated[1], stated.start())
    return None


def _define(sketch: Sketch, keys: list[Key], end: int) -> None:
    """Each key lasts until the next. A run of tables under one name is one symbol."""
    previous: tuple[str, ...] = ()
    top = child = NONE
    ends = [start for _, start in keys[1:]] + [end]
    for (names, start), following in zip(keys, ends, strict=False):
        line = sketch.lines.line_of(start)
        if names[:1] != previous[:1]:
            top = _define_key(sketch, names[0], line, NONE, documented=len(names) == 1)
        if names != previous:
            nested = len(names) > 1 and top != NONE
            child = _define_key(sketch, names[1], line, top, documented=True) if nested else NONE
        last = _last_line(sketch, line, following)
        sketch.extend(top, last)
        sketch.extend(child, last)
        previous = names


def _define_key(sketch: Sketch, name: str, line: int, parent: int, documented: bool) -> int:
    name = prose.shorten(" ".join(name.split()), _MAX_KEY) or '""'
    doc = sketch.comments.above(line) if documented else ""
    return sketch.define(name, "key", line, parent, doc=doc)


def _last_line(sketch: Sketch, first: int, following: int) -> int:
    lines = sketch.lines
    last = len(lines) if following == len(sketch.text) else lines.line_of(following) - 1
    while last > first and re.match(r"\s*(?:[#;]|//|---|$)", lines.row(last)):
        last -= 1
    return max(first, last)


def _unquoted(text: str) -> str:
    if text[0] == '"' and "\\" in text:
        try:
            # An escape can spell half a character, which no page can hold.
            return str(json.loads(text)).encode(errors="replace").decode()
        except ValueError:
            pass
    return text[1:-1] if text[0] in "\"'" else text


def _stated(sketch: Sketch, description: object, offset: int) -> Purpose | None:
    if not isinstance(description, str) or not (text := " ".join(description.split())):
        return None
    line = sketch.lines.line_of(offset)
    return Purpose(prose.first_sentence(text), prose.shorten(text, prose.MAX_DOC), line)
