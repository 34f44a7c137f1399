"""The version of everything that decides what we make, so that no change needs a number raised."""

import contextlib
import hashlib
import os
import re
import sys
from functools import cache
from pathlib import Path

_SOURCES = (".py", ".scm", ".css", ".js")
_LIBRARIES = re.compile(
    r"(?:tree_sitter\w*|pygments|charset_normalizer|markdown_it_py|docutils|nh3|tinycss2"
    r"|mdit_py_plugins|linkify_it_py|emoji|math_core)-.*\.(?:dist|egg)-info",
    re.IGNORECASE,
)


@cache
def code_version() -> str:
    """Return a digest of this package, its parsers and Python's own version."""
    digest = hashlib.blake2b(repr(sys.version_info[:2]).encode(), digest_size=16)
    for folder, _, names in sorted(os.walk(Path(__file__).parent)):
        for name in sorted(name for name in names if name.endswith(_SOURCES)):
            with open(f"{folder}/{name}", "rb", buffering=0) as file:
                digest.update(file.read())
    digest.update(" ".join(sorted(_installed_libraries())).encode())
    return digest.hexdigest()


def _installed_libraries() -> set[str]:
    """Their folders' names hold their versions, and reading all metadata would slow every build."""
    found: set[str] = set()
    for folder in sys.path:
        with contextlib.suppress(OSError):
            found.update(filter(_LIBRARIES.fullmatch, os.listdir(folder or ".")))
    return found
