"""Tell from the shape of a comment's rows whether they are prose, code or a drawing."""

import re
from collections.abc import Sequence
from itertools import pairwise

Rows = Sequence[str]
"""Without tabs or trailing spaces."""

_STROKES = re.compile(
    r"[\u2500-\u259f]|[-=_]{2}[+|]|[+|][-=_]{2}|---->|<----|^ *+\|(?: |.*\|$)| \|$"
    r"|^[ /\\|_^v+*=<>:'.-]*+(?<![ a-z]\.)(?<!\.\.\.)$"
)
_GAP = re.compile(r"[^\s.] {3,}+\S")
_CODE = re.compile(
    r"(?:[{}]|[)\]>\"'/]\)?;|\W\w?;|\*/|=>)$|^ *+(?:[\w.\[\]]++(?:, \w++)*+ [-+*|:]?= \S"
    r"|[\w.:]++\(.*[(),]$|(?:def|class) \w++[(:]|import [\w.]++(?:$| as )|from [\w.]++ import "
    r"|#include|\$ \w|@\w++[.(]|(?:for \w++(?:, \w++)*+ in|with [\w.]++\().*:$|[)}\]>]++[;,:]?$"
    r"|(?:export )?(?:let|const|var|auto|type|interface|function) [\w$]++(?: =|[:<(])"
    r"|return [^ ]*;$|[\w$]++\??: [^ ]*[,;]$)"
)
_SIGNATURE = re.compile(r"[\w.]++\(.*\)(?: -> .*)?")
_WORD = re.compile(r"[(\"'*]*+[^\W\d_]++(?:['’/-][^\W\d_]++)*+[.,;:!?)\"'*]*+|.*`.*|\d++[.,]?")
_LABELLED = re.compile(
    r"[\w`'\"*]{1,30}+(?::| -{1,2}| ?[-=]>| =) |[a-z]\) |\(\w\) |[A-Z]{4,}\b[:(]"
)
_USUAL_WIDTH = 70
_ROOM_TO_SPARE = 30


def indent_of(row: str) -> int:
    return len(row) - len(row.lstrip(" "))


def dedented(rows: Rows) -> Rows:
    margin = min((indent_of(row) for row in rows if row), default=0)
    return [row[margin:] for row in rows] if margin else rows


def verbatim(rows: Rows) -> str:
    return "\n".join(dedented(rows)).strip("\n")


def end_of_indented(rows: Rows, start: int, margin: int = 0) -> int:
    """Return where the rows from *start* stop being deeper than *margin*, less blank ones."""
    end = start
    for at in range(start, len(rows)):
        if rows[at]:
            if indent_of(rows[at]) <= margin:
                break
            end = at + 1
    return end


def end_of_run(rows: Rows, start: int) -> int:
    """Return the place of the next blank row."""
    return next((at for at in range(start, len(rows)) if not rows[at]), len(rows))


def has_strokes(row: str) -> bool:
    return bool(row and _STROKES.search(row))


def is_drawing(rows: Rows) -> bool:
    """A table counts, and so does anything else that is laid out in columns."""
    gaps = sum(1 for row in rows if "   " in row and _GAP.search(row))
    return any(map(has_strokes, rows)) or gaps >= max(2, len(rows) / 3)


def is_code(rows: Rows) -> bool:
    filled = [row for row in rows if row]
    return 2 * sum(1 for row in filled if _CODE.search(row) and "`" not in row) > len(filled)


def is_disabled_code(rows: Rows) -> bool:
    """Tell whether a whole comment is code that was commented out."""
    if not has_code(rows[:1]) or rows[0].startswith(("@", "\\")) or "{@" in rows[0]:
        return False
    is_lone_remark = len(rows) == 1 and not rows[0].endswith((";", "{"))
    return not is_lone_remark and not any(len(row) > 50 and is_prose([row]) for row in rows)


def has_code(rows: Rows) -> bool:
    return any(_CODE.search(row) and "`" not in row for row in rows)


def is_prose(rows: Rows) -> bool:
    words = " ".join(rows).split()
    is_wordy = sum(1 for word in words if _WORD.fullmatch(word)) >= 0.7 * len(words)
    is_long = len(words) >= 3 * sum(map(bool, rows))
    return is_wordy and is_long and not has_code(rows) and not is_drawing(rows)


def flowed(rows: Rows, lost_prefix: bool) -> str:
    """Join a paragraph's rows, but keep a break that lack of room does not explain.

    The first row may have *lost its prefix*, such as a tag, and with it its length.
    """
    longest = max(map(len, rows))
    pieces = [rows[0].lstrip()]
    for row, following in pairwise(rows):
        following = following.lstrip()
        needed = len(row) + 1 + len(following.partition(" ")[0])
        if lost_prefix and len(pieces) == 1:
            needed += _USUAL_WIDTH // 2
        is_meant = (
            (needed + _ROOM_TO_SPARE < max(longest, _USUAL_WIDTH) and not _runs_on(row, following))
            or (needed < longest - 10 and row[-1] in ".:" and not following[0].islower())
            or (_LABELLED.match(following) and (row[-1] in ".:" or _LABELLED.match(row.lstrip())))
            or row.endswith("<br>")
            or (len(pieces) == 1 and not following[0].isalpha() and _SIGNATURE.fullmatch(row))
        )
        pieces += ("\n" if is_meant else " ", following)
    return "".join(pieces)


def _runs_on(row: str, following: str) -> bool:
    """Tell whether a sentence goes on, as it does in a comment that is wrapped narrowly."""
    is_open = row[-1].islower() or row[-1] in ",`"
    return is_open and row.count(" ") > 3 and bool(re.match(r"[a-z]++(?!:)|[`:]", following))
