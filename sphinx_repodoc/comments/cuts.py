"""A long comment is stored cut, perhaps in the middle of a mark."""

import re

_OPEN_MARK = re.compile(
    r"(?:\{@\w*+[^{}]*+|<(?:[a-z]++ [^<>]*+|code>[^<>]*+|/?[a-z]*+)|\[[^\[\]]*+(?:\]\([^()\[]*+)?"
    r"|\*\*\w[^*]*+)\Z"
)
_TICKS = re.compile(r"(?::[\w:]{1,40}:)?(`++)")
_MOST_LOST = 400


def whole_start(text: str) -> str:
    """Return the start of a text that ends with "…", up to a place where no mark is open."""
    text = text.removesuffix("…")
    start = max(0, len(text) - _MOST_LOST)
    if (end := text.rfind("\n\n", start)) > 0:
        return text[:end]
    if (end := text.rfind("\n", start)) > 0:
        text = text[:end]
    start = max(text.rfind("\n\n"), 0)
    opening = None
    for ticks in _TICKS.finditer(text, start):
        if len(ticks[1]) < 3 and (opening is None or opening[1] == ticks[1]):
            opening = None if opening else ticks
    mark = opening or _OPEN_MARK.search(text, max(start, len(text) - _MOST_LOST))
    return text[: mark.start()].rstrip() if mark and mark.start() else text
