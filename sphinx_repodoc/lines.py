"""The one definition of a line: decoded text has only ``\\n`` line ends, and nothing else counts.

``str.splitlines`` also breaks at form feeds and U+2028, which editors and git do not.
"""

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, repeat


class Lines:
    """Line numbers (from 1) and offsets (in characters, from 0) of one text."""

    __slots__ = ("starts", "text")

    def __init__(self, text: str, starts: "array[int] | None" = None) -> None:
        self.text = text
        if starts is None:
            rows = text.split("\n")
            if not rows[-1]:
                rows.pop()
            # One more start than lines, so that every line has an end.
            starts = array("i", accumulate((len(row) + 1 for row in rows), initial=0))
        self.starts = starts

    def __len__(self) -> int:
        return len(self.starts) - 1

    def line_of(self, offset: int) -> int:
        return bisect_right(self.starts, offset, 1, len(self.starts) - 1 or 1)

    def lines_of(self, offsets: Iterable[int]) -> Iterator[int]:
        """Do the same, faster, for many offsets that are all inside the text."""
        return map(bisect_right, repeat(self.starts.tolist()), offsets)

    def column_of(self, offset: int) -> int:
        return offset - self.starts[self.line_of(offset) - 1] + 1

    def row(self, line: int) -> str:
        """Return one line without its end."""
        return self.text[self.starts[line - 1] : self.starts[line] - 1]

    def span(self, first: int, last: int) -> tuple[int, int]:
        """Return the offsets that enclose lines *first* to *last*, line end included."""
        return self.starts[first - 1], min(self.starts[last], len(self.text))
