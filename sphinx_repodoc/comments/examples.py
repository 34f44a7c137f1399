"""Find where an example ends, and which language it is in."""

import re

from sphinx_repodoc.comments.dialects import Dialect
from sphinx_repodoc.comments.parts import Part, code
from sphinx_repodoc.comments.rows import Rows, has_code, is_drawing, verbatim

_OPENING = re.compile(r"(`++|~++|\{\{\{|[@\\](?:f\[|[a-z]++))(?:\{\.?([\w+]*+)\})? *+(.*)")
_CLOSINGS = {"{{{": r"\}\}\}", "f[": r"[@\\]f\]"}
# What a fence may say in place of a language.
_OWN_LANGUAGE = re.compile(r"|ignore.*|no_run|should_panic|compile_fail|edition\d+|jldoctest")
_HIDDEN_IN_RUST = re.compile(r" *#(?: |$)")


def fenced(rows: Rows, start: int, dialect: Dialect) -> tuple[Part, int]:
    """Return the block that opens at *start*, and the row after it. It need not be closed."""
    opening = _OPENING.match(rows[start])
    assert opening
    mark, language, rest = opening[1], opening[2] or "", opening[3]
    if mark[0] in "`~":
        closing, language, rest = rf"{mark[:3]}\s*$", re.split(r"[\s,;]", rest)[0].strip("{.}"), ""
    else:
        command = mark.lstrip("@\\")
        closing = _CLOSINGS.get(command, rf"[@\\]end{command}")
        language = {"f[": "latex", "verbatim": "text", "dot": "text"}.get(command, language)
    found, end, is_closing = [], start, re.compile(closing).search
    while not (closed := is_closing(rest)) and end + 1 < len(rows):
        found.append(rest)
        end += 1
        rest = rows[end]
    found.append(rest[: closed.start()].rstrip("`~ ") if closed else rest)
    if _OWN_LANGUAGE.fullmatch(language):
        is_own = language or dialect.language == "rust" or has_code(found)
        language = dialect.language if is_own else ""
    if language == "rust" == dialect.language:
        found = [row for row in found if not _HIDDEN_IN_RUST.match(row)]
    return code(verbatim(found), language), end + 1


def indented_code(rows: Rows, dialect: Dialect, is_example: bool = False) -> Part:
    """Without a sign of code it may be a table or some output, which colours would only confuse."""
    is_code = has_code(rows) or (is_example and not is_drawing(rows))
    return code(verbatim(rows), dialect.language if is_code else "")
