"""Turn one file's bytes into a record."""

from typing import NamedTuple

from sphinx_repodoc.discovery.decoding import decode
from sphinx_repodoc.discovery.secrets import mask
from sphinx_repodoc.extraction.terms import find_terms
from sphinx_repodoc.languages import language_named
from sphinx_repodoc.lines import Lines
from sphinx_repodoc.model import Outline, Record
from sphinx_repodoc.syntax.source import LEGAL_TEXT, Hint, Source

MAX_LINE_LENGTH = 20_000
"""A longer line is data or a bundle: parsing it is slow, and tells a reader nothing."""


class Job(NamedTuple):
    """All that a record depends on."""

    content: bytes
    language: str
    kernel: str = ""  # the language of a notebook's cells
    hint: Hint = ()
    is_readme: bool = False
    only_symbols: bool = False
    failure: str = ""  # why an earlier try failed; the text is then taken as it is
    module: str | None = None  # of the language, if that is known


def extract(job: Job) -> Record:
    text, encoding, guessed = decode(job.content)
    # First of all, because every later part may be published, the cache included.
    text, masked_lines = mask(text)
    lines = Lines(text)
    failure = job.failure or _past_limit(lines)
    if failure:
        outline = Outline(problem=f"Shown without colour or symbols: {failure}.")
    else:
        source = Source(lines, job.kernel or job.language, job.hint, job.only_symbols)
        outline = language_named(job.language, job.module).outline(source)
    has_terms = not (job.only_symbols or failure) and job.hint != LEGAL_TEXT
    terms = find_terms(lines, outline) if has_terms else ()
    return Record(lines, outline, terms, masked_lines, encoding, guessed, _rendered(job, text))


def _rendered(job: Job, text: str) -> str:
    if not job.is_readme or job.failure:
        return ""
    # Slow to import, and most workers meet no README.
    from sphinx_repodoc.extraction.readme import render_readme

    return render_readme(text, job.language)


def _past_limit(lines: Lines) -> str:
    starts = lines.starts
    long = sum(n for n in map(int.__sub__, starts[1:], starts) if n > MAX_LINE_LENGTH)
    if long * 2 > len(lines.text):
        return f"most of it is in lines of over {MAX_LINE_LENGTH:,} characters"
    return ""
