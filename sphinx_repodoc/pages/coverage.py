"""What pages say of coverage: shares, the lines that no test ran, and where most of those are."""

from collections.abc import Iterator

from sphinx_repodoc.analysis.coverage import Gap, Share
from sphinx_repodoc.discovery.coverage import Measured
from sphinx_repodoc.index.files import File
from sphinx_repodoc.model import Symbol
from sphinx_repodoc.pages.blocks import (
    Aside,
    Block,
    Inline,
    Item,
    Paragraph,
    Phrase,
    Ref,
    Section,
    Table,
)
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pages.lists import cut, listed, split
from sphinx_repodoc.wording import count

MAX_RANGES = 30
MAX_UNTESTED = 20
_INFERRED = [Aside("Inferred from imports and names, not measured. A test may still run them.")]

Fact = tuple[str, Phrase]


def percent(share: Share) -> str:
    """Only all is 100%, and only nothing is 0%."""
    rounded = round(100 * share.run / share.total)
    return f"{min(max(rounded, bool(share.run)), 100 - bool(share.missed)):d}%"


def _facts(share: Share) -> list[Fact]:
    if not share.total:
        return []
    lines = f" ({share.run:,} of {count(share.total, 'line')})"
    return [("Coverage", [percent(share), Aside(lines)])]


def symbol_facts(context: Context, file: File, symbol: Symbol) -> list[Fact]:
    return _facts(context.repository.coverage.of_symbol(file.path, symbol))


def file_facts(context: Context, file: File) -> list[Fact]:
    return _facts(context.repository.coverage.files[file.path].share)


def folder_facts(context: Context, path: str) -> list[Fact]:
    return _facts(context.repository.coverage.folders[path].share)


def legend(context: Context, file: File) -> list[Block]:
    """Say in words what the strip beside the source shows."""
    measured = context.repository.coverage.lines.get(file.path)
    if measured is None:
        return []
    run = f"The tests ran {len(measured.run):,} of {count(sum(map(len, measured)), 'line')}."
    blocks: list[Block] = [Paragraph([run], "lines-run")]
    if measured.missed:
        links = (
            Ref(f"{first}-{last}" if first < last else f"{first}", file.path, f"L{first}", False)
            for first, last in _missed_ranges(measured)
        )
        blocks.append(Paragraph(["Not run: ", *cut(links, MAX_RANGES), "."], "lines-missed"))
    return blocks


def _missed_ranges(measured: Measured) -> Iterator[tuple[int, int]]:
    """A range goes on over lines that the tool does not count, such as comments."""
    place = {line: n for n, line in enumerate(sorted(measured.run + measured.missed))}
    first = last = measured.missed[0]
    for line in measured.missed[1:]:
        if place[line] > place[last] + 1:
            yield first, last
            first = line
        last = line
    yield first, last


def folder_coverage(context: Context, path: str) -> Section:
    share, gaps, untested = context.repository.coverage.folders[path]
    files = [Item([Ref(_below(path, file), file)]) for file in untested]
    title = "Source files that no test seems to reach"
    if share.total:
        title = "In no report, and no test seems to reach them"
    blocks = [
        *_children(context, path),
        *listed("Least covered functions", [_gap(context, path, gap) for gap in gaps]),
        *listed(title, *split(files, MAX_UNTESTED), _INFERRED),
    ]
    return Section("coverage", "Coverage", blocks)


def _below(folder: str, path: str) -> str:
    return path[len(folder) :].lstrip("/")


def _children(context: Context, path: str) -> list[Block]:
    """List those with the most missed lines first."""
    catalog, coverage = context.repository.catalog, context.repository.coverage
    shares = [
        *((f"{at}/", at, coverage.folders[at].share) for at in catalog.subfolders[path]),
        *((at.path, at.path, coverage.files[at.path].share) for at in catalog.folders[path]),
    ]
    rows: list[list[Phrase]] = [
        [
            [Ref(_below(path, name), at)],
            [f"{share.total:,}"],
            [f"{share.missed:,}"],
            [percent(share)],
        ]
        for name, at, share in sorted(shares, key=lambda row: -row[2].missed)
        if share.total
    ]
    return [Table(("Name", "Lines", "Not run", "Coverage"), rows, "coverage")] if rows else []


def _gap(context: Context, folder: str, gap: Gap) -> Item:
    place: Inline = Ref(gap.name, gap.path, context.line_anchor(gap.line))
    missed = f"{gap.share.missed:,} of {count(gap.share.total, 'line')} not run"
    return Item([place, Aside(f" {missed}, in {_below(folder, gap.path)}")])
