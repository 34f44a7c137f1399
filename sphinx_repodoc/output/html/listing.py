"""Write source as HTML: coloured, linked, and with an anchor on each line.

The text of the ``pre`` is exactly the file's. Line numbers are drawn by the stylesheet, so they
are never copied, searched or read aloud. Lines and tokens are ``i`` elements, which mean nothing to
a screen reader: as ``span``, they would make a large site 4% larger.
"""

import json
from bisect import bisect_left, bisect_right
from itertools import chain, islice, pairwise, repeat

from sphinx_repodoc.colours import CLASSES
from sphinx_repodoc.index.files import File
from sphinx_repodoc.model import Use
from sphinx_repodoc.output.html.outline import outline_attribute
from sphinx_repodoc.output.html.text import Address, escape, escape_attribute
from sphinx_repodoc.output.packing import deflated_json
from sphinx_repodoc.pages.blocks import Destination, Listing

_COLOUR_TAGS = [f'<i class="{name}">' for name in CLASSES]
_Span = tuple[int, int, str, str]  # start, end, opening tag, closing tag


def listing_html(file: File, listing: Listing, address: Address) -> str:
    start, end = file.record.lines.span(listing.first, listing.last)
    links, hints = _link_spans(file, listing, address, start, end)
    spans = _merged(links, _colour_spans(file, start, end))
    rows = _marked_up(file.record.lines.text, spans, start, end)
    if listing.is_whole:
        for first, last in listing.ranges:
            rows[first - 1] = f'<span id="L{first}-L{last}"></span>{rows[first - 1]}'
        run, missed = listing.coverage
        marks = dict.fromkeys(run, ' class="rd-run"') | dict.fromkeys(missed, ' class="rd-missed"')
        body = "".join(
            [f'<i id="L{n}"{marks.get(n, "")}>{row}</i>' for n, row in enumerate(rows, 1)]
        )
    else:
        body = "".join([f"<i>{row}</i>" for row in rows])
    style = f"counter-reset:line {listing.first - 1};--rd-digits:{len(str(listing.last))}"
    outline = outline_attribute(file) if listing.is_whole else ""
    # One hint for each distinct link, in the order in which the links first occur.
    data = f'{_history_attributes(listing)}{outline} data-hints="{deflated_json(hints)}"'
    return (
        f'<div class="rd-listing highlight notranslate"{data}>'
        f'<pre tabindex="0" style="{style}">{body}</pre></div>\n'
    )


def _history_attributes(listing: Listing) -> str:
    addresses = {
        "forge": listing.forge_lines,
        "forge-blame": listing.forge_blame,
        "forge-history": listing.forge_history,
    }
    found = [f' data-{name}="{escape_attribute(url)}"' for name, url in addresses.items() if url]
    return "".join(found) + (f" data-blame={_quoted_json(listing.blame)}" if listing.blame else "")


def _quoted_json(value: object) -> str:
    text = escape(json.dumps(value, ensure_ascii=False, separators=(",", ":")))
    return "'" + text.replace("'", "&#39;") + "'"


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


def _colour_spans(file: File, start: int, end: int) -> list[_Span]:
    flat = file.record.tokens
    firsts, lasts, tags = flat[::3], flat[1::3], map(_COLOUR_TAGS.__getitem__, flat[2::3])
    every = zip(firsts, lasts, tags, repeat("</i>"))
    spans = list(islice(every, bisect_right(lasts, start), bisect_left(firsts, end)))
    for place in (0, -1) if spans else ():
        first, last, opening, closing = spans[place]
        spans[place] = (max(first, start), min(last, end), opening, closing)
    return spans


def _merged(links: list[_Span], colours: list[_Span]) -> list[_Span]:
    """Return disjoint spans in order. A link cuts the token that it lies in."""
    spans: list[_Span] = []
    lasts, done = [span[1] for span in colours], 0
    for link in links:
        reached = bisect_right(lasts, link[0], done)
        spans += colours[done:reached]
        done = reached
        while done < len(colours) and colours[done][0] < link[1]:
            first, last, opening, closing = colours[done]
            if first < link[0]:
                spans.append((first, link[0], opening, closing))
            if last > link[1]:
                colours[done] = (link[1], last, opening, closing)
            else:
                done += 1
        spans.append(link)
    return spans + colours[done:]


def _marked_up(text: str, spans: list[_Span], start: int, end: int) -> list[str]:
    """Return each line's markup, with its line end. Whole lists are moved at once, for speed."""
    firsts, lasts, openings, closings = zip(*spans, strict=True) if spans else [()] * 4
    cuts = [start, *chain.from_iterable(zip(firsts, lasts, strict=True)), end]
    # Decoded text holds no NUL.
    pieces = escape("\0".join([text[a:b] for a, b in pairwise(cuts)])).split("\0")
    inner = pieces[1::2]
    for at in [at for at, piece in enumerate(inner) if "\n" in piece]:
        inner[at] = inner[at].replace("\n", f"{closings[at]}\n{openings[at]}")
    parts = [""] * (4 * len(spans) + 1)
    parts[::4], parts[1::4], parts[2::4], parts[3::4] = pieces[::2], openings, inner, closings
    *rows, unended = "".join(parts).replace("\n", "\n\0").split("\0")
    return [*rows, unended] if start < end and text[end - 1] != "\n" else rows
