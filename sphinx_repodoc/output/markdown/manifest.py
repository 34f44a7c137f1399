"""The list of what an export wrote. It may be committed, so its format is public and not trusted.

    {"format": 1, "files": {"src/index.md": ["9f2c…"]}}

A file is ours while its content has one of the digests listed for it. It has two only between the
record of a run's intent and that run's end.
"""

import hashlib
import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from sphinx_repodoc.reporting import RepodocError

FORMAT = 1

# We write no dot names, so none can lead up, or into `.git`.
_PART = r"[^./\\:\x00-\x1f\ud800-\udfff][^/\\:\x00-\x1f\ud800-\udfff]*"
_PATH = re.compile(f"{_PART}(/{_PART})*")


def content_digest(content: bytes) -> str:
    """Line ends do not count: git may change them in a checkout."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:32]


def read_manifest(file: Path) -> dict[str, list[str]]:
    """Return the digests by path, without any path that we could not have written."""
    try:
        stored = json.loads(file.read_bytes())
        if stored["format"] > FORMAT:
            raise RepodocError(
                f"{file} has format {stored['format']}, from a newer sphinx-repodoc."
                " Upgrade sphinx-repodoc, or choose another output folder."
            )
        files = stored["files"].items()
        return {path: list(map(str, found)) for path, found in files if _PATH.fullmatch(path)}
    except FileNotFoundError:
        return {}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise RepodocError(
            f"{file} is damaged, so the export cannot tell which files are its own."
            " Restore it, or delete the export and run again."
        ) from None


def manifest_bytes(files: Mapping[str, Sequence[str]]) -> bytes:
    """One line for each file, so that a committed manifest has short diffs."""
    rows = ",\n".join(f"{json.dumps(path)}: {json.dumps(files[path])}" for path in sorted(files))
    return f'{{"format": {FORMAT}, "files": {{\n{rows}\n}}}}\n'.encode()
