"""Tell from a file's text that a report was made of another version of it."""

import base64
import hashlib

from sphinx_repodoc.discovery.coverage.reports import Recorded
from sphinx_repodoc.lines import Lines


def misfit(recorded: Recorded, lines: Lines) -> str:
    """Return why the report cannot be of this text, or "" if it may be."""
    if (last := max(recorded.is_run)) > len(lines):
        return f"has no line {last}"
    for line, checksum in recorded.checksums.items():
        # Tools disagree on how to encode the rest.
        if (row := lines.row(line)).isascii() and checksum.rstrip("=") not in _checksums(row):
            return f"differs at line {line}"
    return _on_blank_line(recorded, lines)


def _checksums(row: str) -> tuple[str, str]:
    """LCOV's own tools write base64, and gcovr hexadecimal."""
    digest = hashlib.md5(row.encode(), usedforsecurity=False).digest()
    return base64.b64encode(digest).decode().rstrip("="), digest.hex()


def _on_blank_line(recorded: Recorded, lines: Lines) -> str:
    listed = recorded.is_run
    blank = sorted(line for line in listed if not lines.row(line).strip())
    if blank and len(listed) == max(listed):
        # V8 lists every line of a file.
        rest = lines.text[lines.starts[len(listed)] :]
        return f"goes on after line {len(listed)}" if rest.strip() else ""
    # Go and LLVM list every line of a block, but no block starts or ends with a blank one.
    edges = (line for line in blank if line - 1 not in listed or line + 1 not in listed)
    return next((f"has no code on line {line}" for line in edges), "")
