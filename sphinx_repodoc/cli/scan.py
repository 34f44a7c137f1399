"""What `scan` prints: what is published, what is not, and why."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.discovery.detect import language_title
from sphinx_repodoc.index.files import File
from sphinx_repodoc.languages import language_named
from sphinx_repodoc.model import Form
from sphinx_repodoc.wording import count, listing

FORMAT = 1
MAX_TESTS = 50


def scan_json(repository: Repository) -> Iterator[str]:
    """Yield one JSON object in pieces, a file to a line, so that it is never in memory whole."""
    folders = [
        {
            "path": path,
            "docname": repository.docname(path),
            "summary": repository.summaries[path].text,
            "start": repository.ranking.starts.get(path, []),
        }
        for path in repository.catalog.folders
    ]
    yield f'{{"format": {FORMAT},\n"folders": {json.dumps(folders)},\n"files": ['
    for file in repository.catalog.files:
        yield ("," if file.id else "") + "\n" + json.dumps(_file(repository, file))
    yield "]}\n"


def _reason(file: File) -> str | None:
    return file.entry.reason or file.record.problem or None


def _file(repository: Repository, file: File) -> dict[str, Any]:
    entry, measured = file.entry, repository.coverage.lines.get(file.path)
    rule = language_named(entry.language).rule
    return {
        "path": file.path,
        "docname": repository.docname(file.path) if entry.has_page else None,
        "language": entry.language,
        "role": entry.role.name if entry.has_page else None,
        "summary": repository.summaries[file.path].text,
        "status": entry.status,
        "reason": _reason(file),
        "masked_lines": file.record.masked_lines,
        "symbols": sorted(_symbols(repository, file), key=lambda symbol: symbol["line"]),
        "imports": [
            {
                "text": found.text,
                "line": found.line,
                "targets": place.paths,
            }
            for found, place in zip(
                file.record.imports, repository.links[file.path].imports, strict=True
            )
            # Any word of a build file may be a path; only those that are count.
            if place.paths or found.form is not Form.GUESS
        ],
        "links": list(_links(repository, file)),
        "keywords": [keyword.word for keyword in repository.keywords.by_file[file.path]],
        "notes": [
            {
                "topic": rule(note.rule).topic,
                "rule": note.rule,
                "line": note.line,
                "acknowledged": note.acknowledged,
            }
            for note in repository.notes(file)
        ],
        "tests": [
            {"path": reach.test, "command": repository.tests.commands[reach.test].every_case}
            for reach in repository.tests.reaching(file)[:MAX_TESTS]
        ],
        "coverage": measured and measured._asdict(),
    }


def _symbols(repository: Repository, file: File) -> Iterator[dict[str, Any]]:
    bases = repository.overrides.bases_of(file.path)
    for index, symbol in enumerate(file.record.symbols):
        overridden = bases.get(file.record.anchor(index), ()) if symbol.kind == "method" else ()
        yield {
            **{k: getattr(symbol, k) for k in ("name", "qualname", "kind", "line", "end_line")},
            "doc": symbol.doc,
            "overrides": [{"path": b.path, "line": repository.symbol(b).line} for b in overridden],
        }


def _links(repository: Repository, file: File) -> Iterator[dict[str, Any]]:
    lines = file.record.lines
    for start, end, _, _, target, _ in repository.occurrences(file):
        if target:
            yield {
                "name": lines.text[start:end],
                "line": lines.line_of(start),
                "column": lines.column_of(start),
                "path": target.path,
                "target_line": repository.symbol(target).line if target.anchor else 1,
            }


def scan_report(repository: Repository, root: Path) -> Iterator[str]:
    """Yield the lines of a report for a person."""
    published = [file for file in repository.catalog.files if file.entry.has_page]
    yield f"Published: {count(len(published), 'file')} from {root}"
    yield from (f"  {_quoted(file.path)}" for file in published)
    groups = {
        "Published in part": [(f, reason) for f in published if (reason := _reason(f))],
        "Published with secrets masked": [
            (file, "line " + listing([str(line) for line in file.record.masked_lines], 8))
            for file in published
            if file.record.masked_lines
        ],
        "Not published, only named in their folder's table": [
            (file, f"{file.entry.status}, {file.entry.reason}")
            for file in repository.catalog.files
            if not file.entry.has_page
        ],
    }
    for title, rows in groups.items():
        if rows:
            yield f"\n{title}: {count(len(rows), 'file')}"
            yield from (f"  {_quoted(file.path)}: {reason}" for file, reason in rows)
    languages = Counter(language_title(file.entry.language or "") for file in published)
    shares = listing([f"{name} {number:,}" for name, number in languages.most_common()], 6)
    left_out = len(repository.files) - len(published)
    yield f"\n{len(published):,} published ({shares or 'nothing'}), {left_out:,} not published."
    yield "Untracked, ignored and excluded files are never read."


def _quoted(path: str) -> str:
    """A file's name could hold a terminal's control sequence."""
    return path if path.isprintable() else repr(path)
