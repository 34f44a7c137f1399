"""The source section, and the excerpts that prose shows."""

from collections.abc import Iterable

from sphinx_repodoc.index.files import File
from sphinx_repodoc.pages.blocks import Block, Destination, Listing, Paragraph
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pages.coverage import legend
from sphinx_repodoc.pages.history import blame_strip
from sphinx_repodoc.pages.lists import cut

MAX_MASKS_LISTED = 10
FORGE_FIRST, FORGE_LAST = 111111111, 999999999


def source(context: Context, file: File) -> list[Block]:
    if file.entry.status != "shown":
        return []
    blocks: list[Block] = []
    if masked := file.record.masked_lines:
        phrase = cut((context.line_ref(file, line) for line in masked), MAX_MASKS_LISTED)
        blocks.append(
            Paragraph(["What looked like a secret is masked on ", *phrase, "."], "notice")
        )
    links = context.repository.links[file.path]
    mentions = context.repository.host.mentions[file.path].values()
    ranges = {lines for mention in mentions for lines in mention.ranges}
    ranges.update(*context.repository.readme_ranges[file.path].values())
    history = context.repository.history
    listing = Listing(
        file.path,
        1,
        file.record.length,
        _destinations(context, file, [*links.targets, *links.external]),
        file.record.key,
        ranges=sorted(ranges),
        blame=blame_strip(context, file),
        coverage=context.repository.coverage.lines.get(file.path, ((), ())),
    )
    if history.has_forge_lines(file):
        listing = listing._replace(
            forge_lines=history.url("file", file, FORGE_FIRST, FORGE_LAST) or "",
            forge_blame=history.url("blame", file, FORGE_FIRST, FORGE_LAST) or "",
            forge_history=history.url("history", file) or "",
        )
    return [*blocks, *legend(context, file), listing]


def source_excerpt(context: Context, file: File, first: int, last: int) -> Listing:
    start, end = file.record.lines.span(first, last)
    expressions = (m[2] for m in file.record.each_mention() if start <= m[0] < end)
    destinations = _destinations(context, file, expressions)
    return Listing(file.path, first, last, destinations, file.record.key, is_whole=False)


def _destinations(
    context: Context, file: File, expressions: Iterable[int]
) -> dict[int, Destination]:
    links = context.repository.links[file.path]
    destinations = {}
    for expression in expressions:
        if target := links.targets.get(expression):
            destinations[expression] = context.destination(target)
        elif url := context.external_url(file, links.external.get(expression, "")):
            destinations[expression] = Destination("", url, links.external[expression], "")
    return destinations
