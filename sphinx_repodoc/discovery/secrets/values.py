"""Read a value from where it starts to where it ends, in any language."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sphinx_repodoc.discovery.secrets.randomness import SAMPLE, evidence, looks_random

Span = tuple[int, int]

QUOTES = "\"'`"
_QUOTED = {
    **{quote: re.compile(rf"(?:[^\s\\{quote}]|\\\S)*+") for quote in QUOTES},
    # A string inside a string, as in escaped JSON.
    **{f"\\{quote}": re.compile(rf"(?:[^\s\\{quote}]|\\+/)*+") for quote in QUOTES},
}
_OPENING = re.compile(r"(?:\W|\A|\b(?:[rbfuRBLNE]|u8|[bB]?[rR]|rb))(\\?[\"'`])\Z")
_STRING = re.compile(r"[@$rbfuRBLN]{0,2}\\?[\"'`]")
_PLAIN = re.compile(r"[\w+/~-]++(?:[.:][\w+/~-]++|%[0-9A-F]{2}[\w+/~-]*+)*+=*", re.ASCII)
_UNBROKEN = re.compile(r"(?:(?!</\w+>|\]\]>)\S)*+")
# What may follow a plain value without being part of it.
_AFTER_PLAIN = re.compile(
    r"[\\\"'`,;.:)\]}>|*]*(?:\s|\Z)|[&;,](?:amp;)?[A-Za-z_][\w .-]{0,30}=|</|<br|\]\]>|\\[nr]"
    r"|\\?[\"'`][,;:)\]}>/]|&quot;|[^\x00-\x7f]|@[a-z][a-z-]+\.[a-z]{2}"
)
# A call, an index or a statement.
_CODE = re.compile(
    r"[-!&*@(\[{<$]{0,3}[A-Za-z_$][\w$]*(?:(?:\??\.|->|::)[\w$]+)*"
    r"(?:[(\[<{].*[)\]>}(\[{,;:]|[(\[{;]|\([\w.]*|[(\[][\w.]*[)\]][.\w]*|=[\w.]+[,)]*)"
    r"|.*[(\[][\"'].*|\(+[\w.]+"
)
_WRAPPER = re.compile(r"[\w:.#{(\[]{1,40}[\"'][\w+/=-]{12}")  # the value is the string inside
_IN_QUERY = re.compile(r"[^\s&\"'`#<>]*")
_FIELD = {"?": _IN_QUERY, "&": _IN_QUERY, ";": re.compile(r"[^\s;\"']*")}

_PIECE = r"(?P<piece>[^\s\"'`]++)"
_JOINED = re.compile(
    rf"(?:\\n)?[\"'`](?P<joint>[\s\\+.&_,:|-]{{0,120}})[rb]?(?P<quote>[\"'`]){_PIECE}(?P=quote)"
    r"(?!:| ?=)"
)
_WRAPPED = re.compile(
    r"(?P<joint> ?\\?\n[ \t]{0,80}(?:- )?)(?P<piece>[\w+/=.-]++)(?=[\"'`]*[;,)]?(?:\n|\Z| ?\\\n))"
)


class Value(NamedTuple):
    start: int
    end: int
    quoted: bool
    plain: bool  # it has only what base64, hex and UUIDs have


def read_value(text: str, start: int, limit: int, separator: str = "") -> Value | None:
    """Read the value at *start*. In a query or a connection string, *separator* ends it."""
    plain_end = _end(_PLAIN, text, start, limit)
    if text[start - 1] in QUOTES and (opening := _OPENING.search(text[max(0, start - 4) : start])):
        quote = opening[1]
        end = _end(_QUOTED[quote], text, start, limit)
        if text.startswith(("\\n", "\\r"), plain_end) and end - plain_end <= 4:
            end = plain_end
        elif text[end : end + 1].isspace() and text[end - 1] == quote and end > start:
            end -= 1  # the backslash before it was no escape
        if end == limit or text[end] in quote:
            is_plain = end == plain_end
            is_value = is_plain or _is_text(text, start, end)
            return Value(start, end, True, is_plain) if is_value else None
    if plain_end - start >= 8 and (plain_end == limit or _AFTER_PLAIN.match(text, plain_end)):
        return Value(start, plain_end, False, True)
    if _STRING.match(text, start):
        return None
    end = _end(_FIELD.get(separator, _UNBROKEN), text, start, limit)
    if text[start:end].endswith(('"', "'", '",', '";', "`")):  # it ends a longer string
        end = start + len(text[start:end].rstrip("\"'`,;"))
    if _is_code(text[start : min(end, start + SAMPLE)]) or _WRAPPER.match(text, start, end):
        return None
    return Value(start, end, False, False)


def _end(pattern: re.Pattern[str], text: str, start: int, limit: int) -> int:
    match = pattern.match(text, start, limit)
    return match.end() if match else start


def _is_text(text: str, start: int, end: int) -> bool:
    """Tell a string from a regular expression, and from the code between two strings."""
    if text.endswith("r", 0, start - 1) and not {*"\\[|"}.isdisjoint(text[start:end]):
        return False
    return not (text.startswith(tuple(QUOTES), end) and text[end + 1 : end + 2].isalnum())


def _is_code(value: str) -> bool:
    # Chance gives the outline of a call now and then, but not with words in it.
    return bool(_CODE.fullmatch(value)) and evidence(re.sub(r"\W+", "_", value)) < 20


def later_pieces(text: str, value: Value, *, lists: bool = True) -> Iterator[Span]:
    """Yield the rest of a value that is joined or wrapped, and the next values of its list."""
    end = value.end
    starts_line = text[max(0, value.start - 80) : value.start].rstrip(" \t").endswith("\n")
    while match := _JOINED.match(text, end) or _WRAPPED.match(text, end):
        piece, joint = match["piece"].removesuffix("\\n"), match["joint"]
        if not {*",-:"}.isdisjoint(joint):
            belongs = lists and len(piece) >= 16 and looks_random(piece, 10)
        elif match.re is _JOINED or "\\" in joint or (starts_line and joint != "\n"):
            # The last piece may be too short to look random.
            is_tail = joint != " " and bool(_PLAIN.fullmatch(piece)) and evidence(piece) > -3
            belongs = is_tail or looks_random(piece, 0)
        else:
            belongs = "=" not in piece.rstrip("=") and len(piece) > 3 and evidence(piece) > 6
        if not belongs:
            return
        end = match.start("piece") + len(piece)
        yield match.start("piece"), end
