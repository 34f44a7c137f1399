"""Keep records between builds. An entry that is stale or damaged is silently made again."""

import hashlib
import io
import os
import pickle
import re
import zlib
from collections.abc import Container
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from sphinx_repodoc.model import Fact, Record

_ENTRY_NAME = re.compile(r"[0-9a-f]{24}(\.\d+\.tmp)?")
_FACTS = re.compile(r"sphinx_repodoc\.languages\.\w+\.facts")
_LIBRARIES = re.compile(
    r"tree-sitter[\w-]*|pygments|charset-normalizer|markdown-it-py|docutils|nh3"
)


@cache
def code_version() -> bytes:
    """Return a digest of this package and its parsers, so that no change needs a version bump."""
    digest = hashlib.blake2b(digest_size=16)
    package = Path(__file__).parent.parent
    for path in sorted(package.rglob("*")):
        if path.suffix in (".py", ".scm", ".css", ".js"):
            digest.update(path.read_bytes())
    names = {
        found.name.lower().replace("_", "-") for found in metadata.distributions() if found.name
    }
    for name in sorted(filter(_LIBRARIES.fullmatch, names)):
        digest.update(f"{name} {metadata.version(name)}".encode())
    return digest.digest()


def pack(record: Record) -> bytes:
    # zlib's checksum is what reveals a damaged entry.
    return zlib.compress(pickle.dumps(record, pickle.HIGHEST_PROTOCOL), 1)


class _RecordUnpickler(pickle.Unpickler):
    """Builds records and nothing else: a cache may come with the repository that we document."""

    def find_class(self, module: str, name: str) -> Any:
        if module in ("sphinx_repodoc.model", "sphinx_repodoc.lines", "array") and "." not in name:
            found = super().find_class(module, name)
            if found.__module__ == module:
                return found
        elif _FACTS.fullmatch(module) and "." not in name:
            found = super().find_class(module, name)
            is_data = isinstance(found, type) and issubclass(found, (Fact, tuple))
            if is_data and found.__module__ == module:
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is no part of a record")


def unpack(packed: bytes) -> Record | None:
    try:
        record = _RecordUnpickler(io.BytesIO(zlib.decompress(packed))).load()
    except Exception:  # damage can surface as nearly any error
        return None
    return record if isinstance(record, Record) else None


class Cache:
    """One file per record. Without a folder, nothing is kept."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        if folder:
            folder.mkdir(parents=True, exist_ok=True)

    def get(self, key: str) -> Record | None:
        try:
            return unpack((self._folder / key).read_bytes()) if self._folder else None
        except OSError:
            return None

    def put(self, key: str, packed: bytes) -> None:
        if self._folder:
            draft = self._folder / f"{key}.{os.getpid()}.tmp"
            draft.write_bytes(packed)
            draft.replace(self._folder / key)

    def keep_only(self, keys: Container[str]) -> None:
        """Forget the rest: the text of a file that is now excluded must not linger."""
        if self._folder:
            for name in os.listdir(self._folder):
                if name not in keys and _ENTRY_NAME.fullmatch(name):
                    (self._folder / name).unlink(missing_ok=True)
