"""Parse a comment into paragraphs, lists, examples and titled parts.

One grammar serves every dialect, since authors mix them. Each row is read a fixed number of times
at each depth, and the depth is bounded.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from sphinx_repodoc.comments import entries
from sphinx_repodoc.comments import rows as shapes
from sphinx_repodoc.comments.dialects import Dialect
from sphinx_repodoc.comments.directives import directive_parts
from sphinx_repodoc.comments.elements import without_elements
from sphinx_repodoc.comments.entries import SECTIONS, TAGS, Head, Holds
from sphinx_repodoc.comments.examples import fenced, indented_code
from sphinx_repodoc.comments.inline import Marks, label_key
from sphinx_repodoc.comments.parts import Kind, Part, code, paragraph, topic
from sphinx_repodoc.comments.rows import Rows, dedented, end_of_indented, end_of_run, indent_of

MAX_DEPTH = 6

_STARTS = {
    "fence": r"(?:`{3,}+[^`]*+|~{3,}+[\w ]*+|\{\{\{)$|[@\\](?:code|verbatim|dot)\b|[@\\]f\[",
    "session": r"(?:>>>|iex(?:\(\d+\))?>|julia>)(?: |$)",
    "target": r"\.\. _(?P<rest_label>[^:]++):(?P<rest_target>.*)"
    r"|\[(?P<label>[^\[\]]++)\]: *+<?(?P<address>[^\s<>]*[/:#][^\s<>]*+|[A-Z]\w*+)?>?$",
    "directive": r"(?:\.\. ++(?:\|[^|]++\| )?|!!! )(?P<directive_name>[\w:-]*\w|\[[\w#*-]++\])"
    r" ?(?P<colons>:{0,2})(?P<directive_argument>.*)",
    "field": r":(?P<field_name>[A-Za-z]\w*+)(?P<argument> (?:[^:`]|:\w++:`[^`]*+`)++)?:(?: ++|$)",
    "tag": r"[@\\](?P<tag_name>[a-z][a-zA-Z]++|[{}])(?P<direction> ?\[(?:in|out|in, ?out)\])?"
    r"(?::? ++|:?$|(?=\{))",
    "callout": r"[-*] (?:[Pp]arameter (?P<parameter>\w++)|(?P<callout_name>[A-Z]\w++)): *+",
    "item": r"(?:[-*+•]|#\.|-#|\(?(?P<number>[0-9]{1,2})[.)]) ++(?=[^|*+/\\-]|\*\*?\w|--?\w)",
    "hashes": r"#{1,6} (?P<title>.*[^ #])",
    "section": r"(?P<section_name>[A-Z][A-Za-z]++(?: [A-Za-z]++){0,2})(?P<marks>::?)(?: ++|$)",
    "quote": r">(?: |$)",
}
_START = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _STARTS.items()))
_ONE_SENTENCE = re.compile(r"\w[^\n:<;{]*+")
_UNDERLINE = re.compile(r"([-=~^*])\1{2,}+")
_SILENT_TAGS = {"{", "}", "rst", "endrst", "inheritdoc", "ingroup", "addtogroup", "endcond"}
_Match = re.Match[str]


class Parsed(NamedTuple):
    parts: list[Part]
    marks: Marks


def parse(text: str, dialect: Dialect) -> Parsed:
    targets: dict[str, str] = {}
    marks = Marks(dialect, targets)
    if _ONE_SENTENCE.fullmatch(text):
        return Parsed([paragraph(text)], marks)
    rows = [row.rstrip() for row in without_elements(text, dialect).expandtabs(4).splitlines()]
    if not dialect.is_rest and shapes.is_disabled_code(rows):
        return Parsed([code(shapes.verbatim(rows), dialect.language)], marks)
    return Parsed(_Reader(rows, dialect, targets, 0).read(), marks)


class _Reader:
    """Reads the rows of one depth. Each rule takes rows from `_at` on and returns where it ended.

    A rule returns 0 if the row is not its own after all.
    """

    def __init__(
        self,
        rows: Rows,
        dialect: Dialect,
        targets: dict[str, str],
        depth: int,
        holds: Holds = Holds.PROSE,
    ) -> None:
        self._rows, self._dialect, self._targets = dedented(rows), dialect, targets
        self._depth, self._holds = depth, holds
        self._at = 0
        self._is_underlined = False  # the section's title is, as in NumPy's style
        self._parts: list[Part] = []
        self._into = self._parts  # or the parts under the last heading
        self._tagged: dict[str, list[Part]] = {}  # by title
        self._parameters: dict[str, tuple[list[Part], int]] = {}  # where each is, by name

    def read(self) -> list[Part]:
        rows = self._rows
        if self._depth > MAX_DEPTH:
            return [code(shapes.verbatim(rows))] if any(rows) else []
        while self._at < len(rows):
            if not rows[self._at]:
                self._at += 1
            elif rows[self._at][0] == " ":
                self._at = self._indented()
            else:
                self._at = self._heading() or self._entry() or self._marked() or self._paragraph()
        return self._parts

    def _inner(self, rows: Rows, holds: Holds = Holds.PROSE) -> list[Part]:
        if len(rows) == 1 and rows[0][:1].isalpha() and holds is Holds.PROSE:
            return [paragraph(rows[0])]
        return _Reader(rows, self._dialect, self._targets, self._depth + 1, holds).read()

    def _row(self, at: int) -> str:
        return self._rows[at] if at < len(self._rows) else ""

    def _start(self, row: str) -> _Match | None:
        """Return the mark with which a row starts something other than a paragraph."""
        match = _START.match(row)
        match match and match.lastgroup:
            case "tag" if match:
                is_known = match["tag_name"].lower() in TAGS or match["tag_name"] in _SILENT_TAGS
                is_tag = is_known or (self._dialect.has_tags and match["tag_name"] not in _INLINE)
                return match if is_tag else None
            case "hashes" | "quote":
                return match if self._dialect.is_markdown else None
        return match

    def _marked(self) -> int:
        match = self._start(self._rows[self._at])
        return _RULES[match.lastgroup or ""](self, match) if match else 0

    def _hanging(self, first: str, is_head: Callable[[str], object]) -> tuple[Rows, int]:
        """Return what starts with *first* and goes on below, indented or not, and its end."""
        rows, end = self._rows, self._at + 1
        while self._row(end) and rows[end][0] != " " and not is_head(rows[end]):
            if _UNDERLINE.fullmatch(self._row(end + 1)):
                break
            end += 1
        level, last = rows[self._at + 1 : end], end_of_indented(rows, end)
        below = rows[end:last]
        # An example after "::" is indented from the first row, which has lost its own indentation.
        keeps_indent = (level or [first])[-1].endswith("::") and not any(below[:1])
        return [first, *level, *(below if keeps_indent else dedented(below))], last

    def _is_start(self, row: str) -> bool:
        match = self._start(row)
        if match and match["section"]:
            return match["section_name"].lower() in SECTIONS
        return bool(match)

    # Paragraphs, and what is only indented.

    def _paragraph(self) -> int:
        rows, start = self._rows, self._at
        if _UNDERLINE.fullmatch(rows[start]) and not shapes.is_drawing(rows[start + 1 : start + 2]):
            return start + 1
        end, is_drawn = start + 1, shapes.has_strokes(rows[start])
        while self._row(end) and (is_drawn or not self._interrupts(end)):
            is_drawn = is_drawn or shapes.has_strokes(rows[end])
            end += 1
        found = rows[start:end]
        if len(found) > 1 and (is_drawn or shapes.is_drawing(found)):
            self._into.append(code(shapes.verbatim(found)))
        elif (len(found) > 1 or self._holds is Holds.EXAMPLE) and shapes.is_code(found):
            self._into.append(code(shapes.verbatim(found), self._dialect.language))
        elif (text := shapes.flowed(found, self._depth > 0 and not start)).endswith("::"):
            return self._literal(text, end)
        else:
            self._into.append(paragraph(text))
        return end

    def _interrupts(self, at: int) -> bool:
        before, row = self._rows[at - 1], self._rows[at]
        match = self._start(row.lstrip())
        if match and match["item"]:
            is_next = row[0] == " " or before[-1] in ".:" or self._row(at + 1)[:2] == row[:2]
            return is_next or (row[0] in "-*•" and self._dialect.is_markdown)
        if self._is_start(row.lstrip()) or self._head(row):
            return True
        is_deeper = indent_of(row) > indent_of(before)
        if before[-1] == ":" and before[0] != " " and not shapes.has_code([before]):
            return is_deeper or shapes.has_strokes(row) or shapes.has_code([row])
        # A term, with its definition below.
        is_term = at == self._at + 1 and len(before) < 40 and not shapes.has_code([before])
        return is_deeper and is_term and shapes.is_prose([row])

    def _literal(self, text: str, start: int) -> int:
        """Take the indented code that a paragraph announces with "::"."""
        end = end_of_indented(self._rows, start)
        if words := text[:-2].rstrip() if text[-3:-2] in " \n" else text[:-1]:
            self._into.append(paragraph(words))
        if end > start:
            self._into.append(indented_code(self._rows[start:end], self._dialect))
        return end

    def _indented(self) -> int:
        end = end_of_indented(self._rows, self._at)
        # A drawing may reach further left than its first row.
        if self._row(end) and shapes.is_drawing(self._rows[end - 1 : end + 1]):
            end = end_of_run(self._rows, end)
        found = self._rows[self._at : end]
        first = found[: end_of_run(found, 0)]
        match = self._start(found[0].lstrip())
        is_code = self._dialect.is_markdown and indent_of(found[0]) >= 4
        if match and self._is_start(match.string) and not (is_code and match["hashes"]):
            self._into += self._inner(found)
        elif shapes.is_prose(first) and not is_code:
            self._into.append(topic("", self._inner(found)))
        else:
            self._into.append(indented_code(found, self._dialect))
        return end

    # Sections and their entries.

    def _heading(self) -> int:
        title, below = self._rows[self._at], self._row(self._at + 1)
        if _UNDERLINE.fullmatch(below):
            is_title = len(title) < 80 and "   " not in title and not shapes.has_strokes(title)
            return self._open(title.rstrip(":"), True) + 1 if is_title else 0
        # A comment's rules may have been dropped before it gets here.
        is_bare = not below and title[0].isupper() and title.lower() in SECTIONS
        return self._open(title, True) if is_bare and self._dialect.is_rest else 0

    def _open(self, title: str, is_underlined: bool) -> int:
        self._holds = SECTIONS.get(title.lower(), Holds.PROSE) if is_underlined else Holds.PROSE
        self._is_underlined, self._into = is_underlined, []
        self._parts.append(topic(title, self._into))
        return self._at + 1

    def _hashes(self, match: _Match) -> int:
        return self._open(match["title"], False)

    def _section(self, match: _Match) -> int:
        """Read "Args:" and what belongs to it. Any short label counts above an indented row."""
        title, first = match["section_name"], match.string[match.end() :]
        holds = SECTIONS.get(title.lower())
        start = self._at + 1
        if holds is None and (first or self._row(start)[:1] != " " or " " in title):
            return 0
        if first or self._row(start)[:1] not in ("", " "):
            found, end = self._hanging(first, self._is_start)
        else:
            end = end_of_indented(self._rows, start)
            found = self._rows[start:end]
        if match["marks"] == "::" and not first and any(found):
            parts = [indented_code(found, self._dialect)]
        elif holds is Holds.EXAMPLE or (holds is None and not shapes.is_prose(found)):
            parts = self._example(found, holds or Holds.PROSE)
        else:
            parts = self._inner(found, holds or Holds.PROSE)
        self._into.append(topic(title, parts))
        return end

    def _example(self, rows: Rows, holds: Holds = Holds.EXAMPLE) -> list[Part]:
        filled = [row for row in rows if row]
        starts = (self._start(row.lstrip()) for row in filled)
        marked = ("fence", "session", "directive", *(("item",) * (holds is Holds.PROSE)))
        if (
            any(match and match.lastgroup in marked for match in starts)
            or any(row.endswith("::") for row in filled)
            or not filled
            or (shapes.is_prose(filled[:1]) and not shapes.has_code(filled[1:2]))
            or (holds is Holds.PROSE and "`" in filled[0])
        ):
            return self._inner(rows, holds)
        return [indented_code(rows, self._dialect, is_example=holds is Holds.EXAMPLE)]

    def _head(self, row: str) -> Head | None:
        if self._holds in (Holds.PROSE, Holds.EXAMPLE):
            return None
        return entries.section_head(row, self._holds, self._is_underlined)

    def _entry(self) -> int:
        row = self._rows[self._at]
        head = self._head(row)
        if not head or (self._is_underlined and self._is_start(row)):
            return 0
        found, end = self._hanging(head.rest, lambda row: self._head(row) or self._is_start(row))
        self._add_entry(self._into, head, self._holds, found)
        return end

    def _add_entry(self, parts: list[Part], head: Head, holds: Holds, rows: Rows) -> None:
        kind = Kind.REFERENCE if holds is Holds.REFERENCES else Kind.PARAMETER
        self._parameters[head.name.lstrip("*")] = (parts, len(parts))
        parts.append(Part(kind, head.name, head.type, self._inner(rows)))

    # Tags and fields.

    def _under(self, title: str) -> list[Part]:
        """Return the list that gathers every tag with this title."""
        self._into, self._holds = self._parts, Holds.PROSE
        if title and title not in self._tagged:
            self._parts.append(topic(title, self._tagged.setdefault(title, [])))
        return self._tagged.get(title, self._parts)

    def _tagged_with(self, tag: str, head: Head) -> int:
        title, holds = TAGS.get(tag.lower(), (tag[0].upper() + tag[1:], Holds.PROSE))
        first = (
            f"``{head.type}`` {head.rest}".rstrip() if head.type and not head.name else head.rest
        )
        if self._dialect.is_html:
            end = self._next_tag()
            found: Rows = [first, *dedented(self._rows[self._at + 1 : end])]
        else:
            found, end = self._hanging(
                first, lambda row: row[0] not in "-*" and self._is_start(row)
            )
        if head.name:
            self._add_entry(self._under(title), head, holds, found)
        else:
            self._under(title).extend(self._inner(found))
        return end

    def _tag(self, match: _Match) -> int:
        tag, text = match["tag_name"], match.string[match.end() :]
        if tag.lower() in _SILENT_TAGS:
            if tag == "rst" and text:
                self._into.append(paragraph(text.removesuffix("\\endrst").rstrip()))
            return self._at + 1
        holds = TAGS.get(tag.lower(), ("", Holds.PROSE))[1]
        if holds is Holds.EXAMPLE:
            return self._example_tag(text)
        head = entries.tag_head(text, holds, self._dialect.language)
        direction = (match["direction"] or "").strip(" []")
        return self._tagged_with(tag, head._replace(type=head.type or direction))

    def _next_tag(self) -> int:
        places = range(self._at + 1, len(self._rows))
        starts = ((at, self._start(self._rows[at])) for at in places)
        return next((at for at, match in starts if match and match["tag"]), len(self._rows))

    def _example_tag(self, first: str) -> int:
        end = self._next_tag()
        caption = re.fullmatch(r"<caption>(.*)</caption>", first)
        rows = self._rows[self._at + 1 : end]
        parts = [paragraph(caption[1])] if caption else []
        self._under("Example").extend(parts + self._example(rows if caption else [first, *rows]))
        return end

    def _field(self, match: _Match) -> int:
        name, argument = match["field_name"], (match["argument"] or "").strip()
        text = match.string[match.end() :]
        holds = TAGS.get(name.lower(), ("", Holds.PROSE))[1]
        if name in ("type", "vartype") and argument.lstrip("\\*") in self._parameters:
            found, end = self._hanging(text, self._is_start)
            parts, place = self._parameters[argument.lstrip("\\*")]
            parts[place] = parts[place]._replace(detail=" ".join(found).strip())
            return end
        if argument and holds is Holds.REFERENCES:
            return self._tagged_with(name, Head(argument, "", text))
        if argument and (holds is Holds.PARAMETERS or name == "var"):
            return self._tagged_with(
                name.replace("var", "ivar", name == "var"), entries.field_head(argument, text)
            )
        return self._tagged_with(f"{name} {argument}".rstrip(), Head("", "", text))

    def _callout(self, match: _Match) -> int:
        """Swift writes its sections as the items of a list."""
        name, text = match["callout_name"], match.string[match.end() :]
        if self._dialect.language != "swift" or not (
            match["parameter"] or name.lower() in SECTIONS
        ):
            return self._item(match, 2)
        if match["parameter"]:
            return self._tagged_with("param", Head(match["parameter"], "", text))
        found, end = self._hanging(text, self._is_start)
        holds = Holds.PARAMETERS if name == "Parameters" else Holds.PROSE
        self._under(name).extend(self._inner(found, holds))
        return end

    # The rest.

    def _item(self, match: _Match, width: int = 0) -> int:
        found, end = self._hanging(match.string[width or match.end() :], self._is_start)
        number = match["number"] or ("1" if match.string.startswith(("#", "-#")) else "")
        self._into.append(Part(Kind.ITEM, number, "", self._inner(found)))
        return end

    def _quote(self, _: _Match) -> int:
        end = self._at + 1
        while self._row(end)[:2] in (">", "> "):
            end += 1
        self._into.append(topic("", self._inner([row[2:] for row in self._rows[self._at : end]])))
        return end

    def _fence(self, _: _Match) -> int:
        part, end = fenced(self._rows, self._at, self._dialect)
        self._into += [part] if part.text else []
        return end

    def _session(self, _: _Match) -> int:
        end = end_of_run(self._rows, self._at)
        self._into.append(code(shapes.verbatim(self._rows[self._at : end]), self._dialect.language))
        return end

    def _target(self, match: _Match) -> int:
        if not (match["rest_label"] or match["address"] or self._dialect.is_markdown):
            return 0
        target = (match["rest_target"] or match["address"] or "").strip()
        below = "" if target else self._row(self._at + 1).strip()
        target = target or (below if " " not in below else "")
        self._targets[label_key(match["rest_label"] or match["label"])] = target
        return self._at + 1 + bool(below and target)

    def _directive(self, match: _Match) -> int:
        end = end_of_indented(self._rows, self._at + 1)
        name, argument = match["directive_name"], match["directive_argument"].strip()
        rows = self._rows[self._at : end]
        self._into += directive_parts(name, argument, rows, self._dialect, self._inner)
        return end


_INLINE = {"ref", "em", "link", "endlink"}
_RULES: dict[str, Callable[[_Reader, _Match], int]] = {
    name: getattr(_Reader, f"_{name}") for name in _STARTS
}
