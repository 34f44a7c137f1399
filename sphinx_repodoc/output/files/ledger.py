"""What every list of our files in an output folder has in common."""

import hashlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

ANY_CONTENT = "*"
"""In place of a digest: the file is ours whatever it holds."""

# We write no dot names, so no path can lead up, or into `.git`.
_PART = r"[^./\\:\x00-\x1f\ud800-\udfff][^/\\:\x00-\x1f\ud800-\udfff]*"
_PATH = re.compile(f"{_PART}(/{_PART})*")


class Ledger(NamedTuple):
    files: dict[str, list[str]]  # a file is ours while its content has one of its digests
    pages: dict[str, str]  # a digest of what each page showed when it was written


class LedgerFormat(NamedTuple):
    """A ledger may be committed, so its format is public and its content is not trusted."""

    name: str  # of its file
    read: Callable[[Path], Ledger]
    write: Callable[[Ledger], bytes]


def content_digest(content: bytes) -> str:
    """Line ends do not count: git may change them in a checkout."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:32]


def could_be_ours(path: str) -> bool:
    return bool(_PATH.fullmatch(path))
