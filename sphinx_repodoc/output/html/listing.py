"""Write source as HTML: coloured, linked, and with an anchor on each line.

The text of the ``pre`` is exactly the file's. Line numbers are drawn by the stylesheet, so they
are never copied, searched or read aloud.
"""

import json
from bisect import bisect_left
from itertools import pairwise

from sphinx_repodoc.colours import CLASSES
from sphinx_repodoc.index.files import File
from sphinx_repodoc.model import Use
from sphinx_repodoc.output.html.outline import outline_attribute
from sphinx_repodoc.output.html.text import Address, escape, escape_attribute
from sphinx_repodoc.pages.blocks import Destination, Listing

_COLOUR_TAGS = [f'<span class="{name}">' for name in CLASSES]
_Span = tuple[int, int, str, str]  # start, end, opening tag, closing tag


def listing_html(file: File, listing: Listing, address: Address) -> str:
    start, end = file.record.lines.span(listing.first, listing.last)
    links, hints = _link_spans(file, listing, address, start, end)
    rows = _marked_up(file.record.lines.text, _with_colours(file, links, start, end), start, end)
    if listing.is_whole:
        for first, last in listing.ranges:
            rows[first - 1] = f'<span id="L{first}-L{last}"></span>{rows[first - 1]}'
        body = "".join([f'<span id="L{n}">{row}</span>' for n, row in enumerate(rows, 1)])
    else:
        body = "".join([f"<span>{row}</span>" for row in rows])
    style = f"counter-reset:line {listing.first - 1};--rd-digits:{len(str(listing.last))}"
    forge = f' data-forge="{escape_attribute(listing.forge_lines)}"' if listing.forge_lines else ""
    outline = outline_attribute(file) if listing.is_whole else ""
    # One hint for each distinct link, in the order in which the links first occur.
    data = json.dumps(hints, ensure_ascii=False, separators=(",", ":"))
    data = escape(data).replace("'", "&#39;")
    return (
        f"<div class=\"rd-listing highlight notranslate\"{forge}{outline} data-hints='{data}'>"
        f'<pre tabindex="0" style="{style}">{body}</pre></div>\n'
    )


def _link_spans(
    file: File, listing: Listing, address: Address, start: int, end: int
) -> tuple[list[_Span], list[tuple[object, ...]]]:
    spans: list[_Span] = []
    tags: dict[Destination, str] = {}
    hints: list[tuple[object, ...]] = []
    taken: set[str] = set()
    line_of = file.record.lines.line_of
    position = start
    for first, last, expression, _, use in file.record.each_mention():
        destination = listing.destinations.get(expression)
        if destination is None or first < position or last > end:
            continue
        # A declaration with no definition elsewhere resolves to itself.
        if use == Use.DECLARE and destination[:2] == (file.path, f"L{line_of(first)}"):
            continue
        tag = tags.get(destination)
        if tag is None:
            path, anchor, signature, summary, has_uses = destination
            href = address(path, anchor) if path else escape_attribute(anchor)
            # Names that are defined on one line share an address, but not a hint.
            own = f' data-hint="{len(hints)}"' if href in taken else ""
            tag = tags[destination] = f'<a href="{href}"{own}>'
            taken.add(href)
            hints.append((signature, summary) if has_uses else (signature, summary, False))
        spans.append((first, last, tag, "</a>"))
        position = last
    return spans, hints


def _with_colours(file: File, links: list[_Span], start: int, end: int) -> list[_Span]:
    """Return disjoint spans in order. A link cuts the token that it lies in."""
    spans = list(links)
    link_ends = [link[1] for link in links]
    for first, last, colour in file.record.each_token():
        if last <= start or first >= end:
            continue
        first, last, tag = max(first, start), min(last, end), _COLOUR_TAGS[colour]
        index = bisect_left(link_ends, first + 1)
        while index < len(links) and links[index][0] < last:
            if first < links[index][0]:
                spans.append((first, links[index][0], tag, "</span>"))
            first = link_ends[index]
            index += 1
        if first < last:
            spans.append((first, last, tag, "</span>"))
    spans.sort()
    return spans


def _marked_up(text: str, spans: list[_Span], start: int, end: int) -> list[str]:
    """Return each line's markup, with its line end."""
    cuts = [start, *[edge for span in spans for edge in span[:2]], end]
    # Escaping all at once is much faster. Decoded text holds no NUL.
    pieces = escape("\0".join([text[a:b] for a, b in pairwise(cuts)])).split("\0")
    pieces[1::2] = [
        opening + piece.replace("\n", f"{closing}\n{opening}") + closing
        for piece, (_, _, opening, closing) in zip(pieces[1::2], spans, strict=True)
    ]
    *rows, unended = "".join(pieces).split("\n")
    rows = [row + "\n" for row in rows]
    return [*rows, unended] if start < end and text[end - 1] != "\n" else rows
