"""Flatten nested coloured spans into the disjoint tokens of an outline."""

from array import array

from sphinx_repodoc.colours import INDEX
from sphinx_repodoc.model import Token

PLAIN = INDEX["n"]
"""A span of this class takes the colour away, as for code inside a string."""


def flatten(spans: list[Token]) -> "array[int]":
    """Return flat tokens. An inner span beats an outer one, and of equal spans the later wins."""
    spans.sort(key=lambda span: (span[0], -span[1]))
    flat: list[int] = []
    open_spans: list[Token] = []
    position = 0

    def paint(end: int, colour: int) -> None:
        nonlocal position
        if end > position:
            if colour != PLAIN:
                flat.extend((position, end, colour))
            position = end

    for span in spans:
        start = span[0]
        while open_spans and open_spans[-1][1] <= start:
            _, end, colour = open_spans.pop()
            paint(end, colour)
        if open_spans:
            paint(start, open_spans[-1][2])
        position = max(position, start)
        open_spans.append(span)
    for _, end, colour in reversed(open_spans):
        paint(end, colour)
    return array("i", flat)
