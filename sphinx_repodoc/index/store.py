"""Keep values between builds, in one SQLite file.

The file may be published, or come with the repository that we document. So reading it runs no
code, what is deleted is erased, and a file that is stale or damaged is silently started anew.
"""

import contextlib
import io
import os
import pickle
import sqlite3
import sys
import zlib
from collections.abc import Iterable, Iterator
from enum import Enum
from functools import cache
from pathlib import Path
from typing import Any

import zstandard

from sphinx_repodoc.reporting import RepodocError

_SCHEMA = (
    "CREATE TABLE cells (name TEXT, key BLOB, checksum INTEGER, value BLOB)",
    "CREATE UNIQUE INDEX places ON cells (name, key)",
)
_SETTINGS = (
    "page_size = 16384",
    "trusted_schema = OFF",
    "secure_delete = ON",
    "synchronous = OFF",
    "cache_size = -16000",
)
_WORTH_COMPRESSING = 400
_PICKLE = pickle.PROTO
# As small as zlib's quickest level makes them, in a fifth of the time.
_compress = zstandard.ZstdCompressor(level=-1).compress
_decompress = zstandard.ZstdDecompressor().decompress


def pack(value: object) -> bytes:
    packed = pickle.dumps(value, 5)
    return _compress(packed) if len(packed) > _WORTH_COMPRESSING else packed


def unpack(packed: bytes) -> Any:
    plain = packed if packed.startswith(_PICKLE) else _decompress(packed)
    return _DataUnpickler(io.BytesIO(plain)).load()


@cache
def _data_class(module: str, name: str) -> Any:
    found = getattr(sys.modules.get(module), name, None)
    is_array = module == "array" and name in ("array", "_array_reconstructor")
    is_ours = isinstance(found, type) and found.__module__.startswith("sphinx_repodoc.")
    if is_array or (is_ours and issubclass(found, tuple | Enum)):  # type: ignore[arg-type]
        return found
    raise pickle.UnpicklingError(f"{module}.{name} is not plain data")


class _DataUnpickler(pickle.Unpickler):
    """Builds arrays and our own named tuples and enums, and imports nothing."""

    find_class = staticmethod(_data_class)


class Store:
    """Cells, by the name of a table and a key. Nothing lasts until `commit`."""

    def __init__(self, file: Path | None, version: str) -> None:
        """Without a *file*, the cells are kept in memory. Those of another *version* are lost."""
        self._file = file
        self._connection: sqlite3.Connection | None = None
        self._process = os.getpid()
        self._must_compact = False
        self._committed = 0
        self._inherited: sqlite3.Connection | None = None
        if file:
            file.parent.mkdir(parents=True, exist_ok=True)
        if not self._is_sound(version):
            self._discard()
            for statement in _SCHEMA:
                self._execute(statement)
            self.put("store", "version", version.encode())
            self.commit()

    @property
    def is_on_disk(self) -> bool:
        return self._file is not None

    @property
    def is_saved(self) -> bool:
        """Tell whether another process would see all that this one does."""
        return self.is_on_disk and self._open().total_changes == self._committed

    def get(self, name: str, key: str) -> bytes | None:
        found = self._execute("SELECT value FROM cells WHERE name = ? AND key = ?", name, _raw(key))
        return found[0][0] if found else None

    def has(self, name: str, key: str) -> bool:
        return bool(
            self._execute("SELECT 1 FROM cells WHERE name = ? AND key = ?", name, _raw(key))
        )

    def load(self, name: str, key: str, default: Any = None) -> Any:
        packed = self.get(name, key)
        return default if packed is None else self.unpack(packed)

    def unpack(self, packed: bytes) -> Any:
        try:
            return unpack(packed)
        except (zstandard.ZstdError, pickle.UnpicklingError, EOFError) as error:
            raise self._failure(error) from None

    def put(self, name: str, key: str, value: bytes) -> None:
        self.put_all(name, [(key, value)])

    def put_all(self, name: str, cells: Iterable[tuple[str, bytes]]) -> None:
        raw = ((_raw(key), value) for key, value in cells)
        rows = ((name, key, _checksum(name, key, value), value) for key, value in raw)
        try:
            self._open().executemany("REPLACE INTO cells VALUES (?, ?, ?, ?)", rows)
        except sqlite3.Error as error:
            raise self._failure(error) from None

    def delete(self, name: str, keys: Iterable[str]) -> None:
        for key in keys:
            self._execute("DELETE FROM cells WHERE name = ? AND key = ?", name, _raw(key))

    def clear(self, name: str) -> None:
        self._execute("DELETE FROM cells WHERE name = ?", name)

    def keys(self, name: str) -> list[str]:
        rows = self._execute("SELECT key FROM cells WHERE name = ? ORDER BY key", name)
        return [_text(key) for (key,) in rows]

    def values(self, name: str) -> dict[str, bytes]:
        rows = self._execute("SELECT key, value FROM cells WHERE name = ?", name)
        return {_text(key): value for key, value in rows}

    def erase_traces(self) -> None:
        """Have the next commit rewrite the file: SQLite may leave copies of what it has moved."""
        self._must_compact = True

    def commit(self) -> None:
        if self._connection and self._connection.total_changes != self._committed:
            self._execute("COMMIT")
            if self._must_compact:
                self._must_compact = False
                self._execute("VACUUM")
            self._seal()
            self._begin()

    def close(self) -> None:
        """Drop what is not committed. The store opens again when next used."""
        if self._file and self._connection:
            self._connection.close()
            self._connection = None

    def _execute(self, statement: str, *values: object) -> list[Any]:
        try:
            return self._open().execute(statement, values).fetchall()
        except sqlite3.Error as error:
            raise self._failure(error) from None

    def _open(self) -> sqlite3.Connection:
        if self._connection is None or self._process != os.getpid():
            # A fork needs its own. Closing the inherited one could undo the parent's work.
            self._inherited = self._connection
            # The build has a lock of its own on the folder.
            address = f"{self._file.absolute().as_uri()}?nolock=1" if self._file else ":memory:"
            self._connection = sqlite3.connect(address, uri=True, check_same_thread=False)
            self._process = os.getpid()
            for setting in _SETTINGS:
                self._connection.execute(f"PRAGMA {setting}")
            self._begin()
        return self._connection

    def _begin(self) -> None:
        """Read in a transaction too, or SQLite looks at the disk again for every statement."""
        assert self._connection
        self._connection.execute("BEGIN")
        self._committed = self._connection.total_changes

    def _failure(self, error: Exception) -> RepodocError:
        if isinstance(error, sqlite3.OperationalError):
            return RepodocError(f"cannot use the cache {self._file}: {error}.")
        with contextlib.suppress(OSError):
            self._discard()
        return RepodocError(f"the cache {self._file} was damaged, and is removed. Build again.")

    def _beside(self, suffix: str) -> Path:
        assert self._file
        return self._file.with_name(self._file.name + suffix)

    def _discard(self) -> None:
        self.close()
        for suffix in ("-journal", "-seal", "") if self._file else ():
            self._beside(suffix).unlink(missing_ok=True)

    def _is_sound(self, version: str) -> bool:
        if not self._file or not self._file.is_file() or self._file.is_symlink():
            return False
        try:
            connection = self._open()
            schema = connection.execute("SELECT sql FROM sqlite_master ORDER BY name").fetchall()
            if schema != [(statement,) for statement in _SCHEMA]:
                return False
            stored = connection.execute("SELECT value FROM cells WHERE name = 'store'").fetchall()
            return stored == [(version.encode(),)] and (self._is_sealed() or self._check())
        except (sqlite3.Error, TypeError, ValueError, AttributeError):
            return False

    def _signature(self) -> bytes:
        facts = self._beside("").stat()
        return f"{facts.st_size} {facts.st_mtime_ns} {facts.st_ctime_ns} {facts.st_ino}".encode()

    def _seal(self) -> None:
        """Note how we left the file, so that the next build need not check all of it."""
        if self._file:
            self._beside("-seal").unlink(missing_ok=True)
            self._beside("-seal").write_bytes(self._signature())

    def _is_sealed(self) -> bool:
        try:
            return self._beside("-seal").read_bytes() == self._signature()
        except OSError:
            return False

    def _check(self) -> bool:
        """The file was copied or changed by someone else, or a build was killed."""
        connection = self._open()
        if connection.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            return False
        rows: Iterator[Any] = connection.execute("SELECT checksum, name, key, value FROM cells")
        if any(checksum != _checksum(*cell) for checksum, *cell in rows):
            return False
        connection.execute("COMMIT")
        connection.execute("VACUUM")
        self._seal()
        self._begin()
        return True


def _checksum(name: str, key: bytes, value: bytes) -> int:
    return zlib.crc32(value, zlib.crc32(name.encode() + key))


def _raw(key: str) -> bytes:
    return key.encode("utf-8", "surrogatepass")


def _text(key: bytes) -> str:
    return key.decode("utf-8", "surrogatepass")
