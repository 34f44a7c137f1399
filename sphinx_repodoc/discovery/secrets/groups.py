"""Find values that share one name: a table's column, or the entries of a block of secrets."""

import re
from collections.abc import Iterator

from sphinx_repodoc.discovery.secrets.names import HARMLESS, Kind, Name, kind_of, words_of
from sphinx_repodoc.discovery.secrets.randomness import looks_random
from sphinx_repodoc.discovery.secrets.values import Span

_MAX_HEADER = 300
_HEADER = re.compile(r"[\w \t\"'`*|,;-]+")
_ENDS_CELL = re.compile(r"[\"'`* ]{0,80}[|,;\t\n]")
_LINE = re.compile(r"\n([^\n]*)")
_INSERT = re.compile(r"[\w\s,\"`]{0,300}\)\s*values\s*", re.IGNORECASE)
_SQL_ROW = re.compile(r"[\s,]*\(((?:'[^'\n]*+'|\(\)|[^'()])*+)\)")
_SQL_CELL = re.compile(r"(?:'[^'\n]*+'|[^',])++")
_OPENS_BLOCK = re.compile(r"(?<=[sS])[\"']?(?::| ?[=:] ?[{\[])[ \t]*(?=\n)")
_ENTRY = re.compile(r"\s*+(?:- )?[\"']?([\w.-]++)[\"']? ?(?:=>|[:=]) *+[\"']?(\S+?)[\"']?,?")
_KUBERNETES = re.compile(r"\n *(?:data|stringData):(?=\n)")


def group_spans(text: str, names: list[Name]) -> Iterator[Span]:
    done = 0  # no text is read twice
    for name in names:
        if name.start < done or name.kind is Kind.VAGUE:
            continue
        if opening := _OPENS_BLOCK.match(text, name.end):
            cells = _entries(text, opening.end())
        elif text.endswith("kind: Secret", 0, name.end):
            cells = _kubernetes_entries(text, name.end)
        elif insert := _INSERT.match(text, name.end):
            cells = _inserted(text, name, insert.end())
        elif _ENDS_CELL.match(text, name.end):
            cells = _columns(text, name)
        else:
            continue
        for (start, done), is_secret in cells:
            if is_secret and done - start >= 12 and looks_random(text[start:done], 8):
                yield start, done


def _entries(text: str, start: int) -> Iterator[tuple[Span, bool]]:
    """Yield the values in the lines after *start* that are indented more than its own."""
    head = text[max(0, start - _MAX_HEADER) : start].rpartition("\n")[2]
    for line in _LINE.finditer(text, start):
        if _indent(line[1]) <= _indent(head):
            return
        if entry := _ENTRY.fullmatch(text, *line.span(1)):
            yield entry.span(2), HARMLESS.isdisjoint(words_of(entry[1])[-1:])
        else:
            yield line.span(1), False


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _kubernetes_entries(text: str, start: int) -> Iterator[tuple[Span, bool]]:
    data = _KUBERNETES.search(text, start, start + 1000)
    if data and text.find("---", start, data.start()) < 0:
        yield from _entries(text, data.end())


def _inserted(text: str, name: Name, position: int) -> Iterator[tuple[Span, bool]]:
    header = text[max(0, name.start - _MAX_HEADER) : position].rpartition("(")[2]
    secret = [_names_secret(title) for title in header.partition(")")[0].split(",")]
    while row := _SQL_ROW.match(text, position):
        position = row.end()
        for cell, is_secret in zip(_SQL_CELL.finditer(text, *row.span(1)), secret, strict=False):
            yield _trim(text, *cell.span(), is_secret)
        yield (position, position), False


def _columns(text: str, name: Name) -> Iterator[tuple[Span, bool]]:
    """Yield the cells of a Markdown or CSV table, if *name* is in its header."""
    end = text.find("\n", name.end, name.end + _MAX_HEADER)
    if end < 0 or not _HEADER.fullmatch(text, name.start, end):
        return
    header = text[max(0, end - _MAX_HEADER) : end].rpartition("\n")[2]
    separator = max("|,;\t", key=header.count)
    if separator not in header.strip(",;\t") or not _HEADER.fullmatch(header):
        return
    secret = [_names_secret(title) for title in header.split(separator)]
    for line in _LINE.finditer(text, end):
        if line[1].count(separator) != len(secret) - 1:
            return
        start = line.start(1)
        for cell, is_secret in zip(line[1].split(separator), secret, strict=True):
            yield _trim(text, start, start + len(cell), is_secret)
            start += len(cell) + 1


def _names_secret(title: str) -> bool:
    return kind_of(title.strip()) in (Kind.PASSWORD, Kind.SECRET)


def _trim(text: str, start: int, end: int, is_secret: bool) -> tuple[Span, bool]:
    cell = text[start:end]
    content = cell.strip().strip("\"'`")
    start += cell.find(content)
    return (start, start + len(content)), is_secret and len(content.split()) == 1
