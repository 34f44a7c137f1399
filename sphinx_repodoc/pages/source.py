"""The source section, and the excerpts that prose shows."""

import hashlib
from collections.abc import Iterable

from sphinx_repodoc.linking.catalog import File
from sphinx_repodoc.linking.values import Target
from sphinx_repodoc.model import NONE
from sphinx_repodoc.pages.blocks import Block, Destination, Inline, Listing, Paragraph, joined
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.syntax.prose import first_sentence

MAX_MASKS_LISTED = 10
FORGE_FIRST, FORGE_LAST = 111111111, 999999999


def source(context: Context, file: File) -> list[Block]:
    if file.entry.status != "shown":
        return []
    blocks: list[Block] = []
    if masked := file.record.masked_lines:
        lines = (context.line_ref(file, line) for line in masked[:MAX_MASKS_LISTED])
        phrase: list[Inline] = joined(lines, more=len(masked) - MAX_MASKS_LISTED)
        blocks.append(
            Paragraph(["What looked like a secret is masked on ", *phrase, "."], "notice")
        )
    links = context.repository.links[file.id]
    listing = Listing(
        file.path,
        1,
        len(file.record.lines),
        _destinations(context, file, [*links.targets, *links.external]),
        _content_digest(file, file.record.lines.text),
        ranges=context.host.ranges.get(file.path, ()),
        forge_lines=context.repository.forge_url(file.path, FORGE_FIRST, FORGE_LAST) or "",
    )
    return [*blocks, listing]


def source_excerpt(context: Context, file: File, first: int, last: int) -> Listing:
    start, end = file.record.lines.span(first, last)
    expressions = (m[2] for m in file.outline.each_mention() if start <= m[0] < end)
    destinations = _destinations(context, file, expressions)
    digest = _content_digest(file, file.record.lines.text[start:end])
    return Listing(file.path, first, last, destinations, digest, is_whole=False)


def _content_digest(file: File, text: str) -> bytes:
    digest = hashlib.blake2b(text.encode(), digest_size=16)
    digest.update(file.outline.tokens)
    digest.update(file.outline.mentions)
    return digest.digest()


def _destinations(
    context: Context, file: File, expressions: Iterable[int]
) -> dict[int, Destination]:
    links = context.repository.links[file.id]
    destinations = {}
    for expression in expressions:
        if target := links.targets.get(expression):
            destinations[expression] = _destination(context, target)
        elif url := context.external_url(file, links.external.get(expression, "")):
            destinations[expression] = Destination("", url, links.external[expression], "")
    return destinations


def _destination(context: Context, target: Target) -> Destination:
    if target not in context.destinations:
        repository = context.repository
        path = repository.files[target.file].path
        if target.symbol == NONE:
            found = Destination(path, "", path, repository.summary(path).text)
        else:
            symbol = repository.symbol(target)
            # A header usually has the comment that its implementation lacks.
            declarations = map(repository.symbol, repository.uses.declarations.get(target, ()))
            doc = symbol.doc or next((other.doc for other in declarations if other.doc), "")
            anchor = context.line_anchor(symbol.line) or context.symbol_anchor(target)
            found = Destination(
                path, anchor, symbol.signature or symbol.name, doc and first_sentence(doc)
            )
        context.destinations[target] = found
    return context.destinations[target]
