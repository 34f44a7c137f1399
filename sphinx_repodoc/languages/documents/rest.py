"""reStructuredText's headings, links and first paragraph.

This reads lines rather than calling docutils, which is slow, gives no columns, and does not know
Sphinx's directives.
"""

import re
from collections.abc import Iterator

from sphinx_repodoc.languages.documents.document import (
    FILE_DIRECTIVES,
    Document,
    Paragraph,
    blanked,
)
from sphinx_repodoc.model import Outline
from sphinx_repodoc.syntax.source import Source

_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1*[ \t]*")
_SECTION_SIGN = re.compile(rb"\w[^\n]{0,3}\n([=~^*-])\1{2,}\r?\n")
_MARKUP_SIGN = re.compile(rb"^\.\. (?:[\w:-]+::|_)|:\w+:`|``\w|>`_|::\r?\n\r?\n ", re.MULTILINE)
_DIRECTIVE_SIGN = re.compile(rb"^\.\. [\w:-]+::", re.MULTILINE)
_DIRECTIVE = re.compile(r"[ \t]*\.\. +(?:\|[^|]+\| +)?([\w:-]+) ?::")
_COMMENT = re.compile(r"[ \t]*\.\.(?: +[^_\[|\s]|\s*$)")
_CODE_DIRECTIVES = re.compile(r"code|code-block|sourcecode|raw|math|console|doctest|test\w+")
_LITERAL = re.compile(r"``(?=\S)((?:.|\n(?!\n)){1,500}?)``(?!`)")
_LINKS = (
    re.compile(rf"(?m)^[ \t]*\.\. +(?:\|[^|\n]+\| +)?(?:{FILE_DIRECTIVES}) ?:: +(\S+)"),
    re.compile(r"<([^<>`\s]*[^<>`\s_])>`_"),
    re.compile(r"(?m)^[ \t]*(?:\.\. +_[^:\n]+|:target):[ \t]+(\S*[^\s_])[ \t]*$"),
)
# Lists, fields, tables, line blocks, doctests and explicit markup.
_NOT_PROSE = re.compile(
    r"\s|\.\.(?:\s|$)|__ |[-*+•|] |(?:\d+|#)[.)] |:[^:`]+:(?:\s|$)|[=+][=-]|>>>"
)
_INLINE = re.compile(
    r"``(?P<literal>.+?)``"
    r"|(?::[\w:.+-]+:)?`(?P<text>[^`]+?)(?:\s*<[^`<>]*>)?`_{0,2}"
    r"|(?<![\w*])\*{1,2}(?P<stressed>[^\s*](?:[^*]*[^\s*])?)\*{1,2}"
    r"|(?<![\w_])(?P<name>[^\W_][\w.-]*?(?<!_))_(?!\w)"
    r"|\\(?P<escaped>.)| ?\[(?:#\w*|\d+|\*)\]_"
)
_SUBSTITUTION = re.compile(r"\|([^\s|][^|]*)\|_{0,2}")
_REFERENCE = re.compile(r"(?::[\w:]+:`[^`]+`|`[^`]+`_+)")
_MAX_PARAGRAPH = 4000


def is_rest(content: bytes) -> bool:
    """Tell whether a text file is plainly reStructuredText."""
    if _DIRECTIVE_SIGN.search(content):
        return True
    return bool(_MARKUP_SIGN.search(content) and _SECTION_SIGN.search(content[:5000]))


def read_rest(source: Source) -> Outline:
    document = Document(source)
    rows = document.text.split("\n")
    title_rows = _add_headings(document, rows)
    text = blanked(document.text, _literal_blocks(document, rows))
    literals = list(_LITERAL.finditer(text))
    for match in literals:
        document.code_span(*match.span(1))
    text = blanked(text, (match.span() for match in literals))
    document.roles(text)
    for pattern in _LINKS:
        for match in pattern.finditer(text):
            document.link(match)
    body = ["" if index in title_rows else row for index, row in enumerate(rows)]
    return document.finish(_paragraphs(body, document.text))


def _add_headings(document: Document, rows: list[str]) -> set[int]:
    """Return the indexes of the rows that titles take up."""
    styles: list[tuple[str, bool]] = []
    taken: set[int] = set()
    for index in range(1, len(rows)):
        under, title = rows[index].rstrip(), rows[index - 1].strip()
        if not (title and _ADORNMENT.fullmatch(under)) or _ADORNMENT.fullmatch(title):
            continue
        over = index > 1 and index - 2 not in taken and rows[index - 2].rstrip() == under
        first = index - 1 - over
        above = rows[first - 1] if first and first - 1 not in taken else ""
        starts_block = not above.strip() or above.startswith((" ", "..")) or over
        is_indented = rows[index - 1][0].isspace() and not over
        if starts_block and not is_indented and len(under) >= min(len(title), 4):
            if (style := (under[0], over)) not in styles:
                styles.append(style)
            plain = _plain(title[:_MAX_PARAGRAPH], document.text)
            document.heading(plain, styles.index(style), index, first + 1)
            taken.update(range(first, index + 1))
    return taken


def _literal_blocks(document: Document, rows: list[str]) -> Iterator[tuple[int, int]]:
    """Yield the spans of code and comments, and add the entries of toctrees on the way."""
    index = 0
    while index < len(rows):
        row = rows[index]
        index += 1
        if "::" not in row and ".." not in row:
            continue
        directive = _DIRECTIVE.match(row)
        name = directive[1] if directive else ""
        is_comment = not directive and _COMMENT.match(row)
        opens_literal = not directive and row.rstrip().endswith("::")
        if is_comment or opens_literal or name == "toctree" or _CODE_DIRECTIVES.fullmatch(name):
            first, indent = index, len(row) - len(row.lstrip(" \t*-"))
            while index < len(rows) and not rows[index][: indent + 1].strip():
                index += 1
            last = min(index, len(document.lines))
            if name == "toctree" and last > first:
                document.toctree(*document.lines.span(first + 1, last))
            yield document.lines.span(first + (not is_comment), last)


def _paragraphs(rows: list[str], whole: str) -> Iterator[Paragraph]:
    first = 0
    for index, row in enumerate([*rows, ""]):
        if row.strip():
            continue
        block, line, first = rows[first:index], first + 1, index + 1
        # An indented second line makes it a definition list.
        if block and not _NOT_PROSE.match(block[0]) and not block[-1][0].isspace():
            markup = " ".join(block)[:_MAX_PARAGRAPH]
            if re.search(r"[^\W\d_]{2}", _SUBSTITUTION.sub("", _REFERENCE.sub("", markup))):
                yield re.sub(r" ::$|(?<=:):$", "", _plain(markup, whole)), line


def _plain(markup: str, whole: str) -> str:
    def substitute(match: re.Match[str]) -> str:
        found = re.search(rf"\.\. \|{re.escape(match[1])}\| +(\w+):: *(.*)", whole)
        return match[1] if not found else found[2] if found[1] == "replace" else ""

    def words(match: re.Match[str]) -> str:
        text = match[match.lastgroup] if match.lastgroup else ""
        if match.lastgroup != "text":
            return text
        return text.rpartition(".")[2].lstrip("~") if text[0] == "~" else text.strip("!<>")

    return _INLINE.sub(words, _SUBSTITUTION.sub(substitute, markup))
