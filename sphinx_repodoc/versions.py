"""The version of everything that decides what we make, so that no change needs a number raised."""

import hashlib
import re
import sys
from functools import cache
from importlib import metadata
from pathlib import Path

_LIBRARIES = re.compile(
    r"tree-sitter[\w-]*|pygments|charset-normalizer|markdown-it-py|docutils|nh3|tinycss2"
)


@cache
def code_version() -> str:
    """Return a digest of this package, its parsers and Python's own version."""
    digest = hashlib.blake2b(repr(sys.version_info[:2]).encode(), digest_size=16)
    for path in sorted(Path(__file__).parent.rglob("*")):
        if path.suffix in (".py", ".scm", ".css", ".js"):
            digest.update(path.read_bytes())
    names = {
        found.name.lower().replace("_", "-") for found in metadata.distributions() if found.name
    }
    for name in sorted(filter(_LIBRARIES.fullmatch, names)):
        digest.update(f"{name} {metadata.version(name)}".encode())
    return digest.hexdigest()
