"""Let one build at a time write to a folder. The system drops the lock of a killed build."""

import contextlib
import os
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from sphinx_repodoc.digests import digest

# A lock belongs to a process, which may come back for it: a command drives Sphinx, and a program
# may make several applications.
_descriptors: dict[Path, int] = {}
_holders: Counter[Path] = Counter()


@contextlib.contextmanager
def locked(folders: Iterable[Path], inform: Callable[[str], None]) -> Iterator[None]:
    """Make the *folders* if need be, and wait until no other process holds any of them."""
    with contextlib.ExitStack() as stack:
        # In one order, so that two builds never wait for each other.
        for folder in sorted({Path(folder).resolve() for folder in folders}):
            if not _holders[folder]:
                _descriptors[folder] = _acquire(folder, inform)
            _holders[folder] += 1
            stack.callback(_release, folder)
        yield


def _acquire(folder: Path, inform: Callable[[str], None]) -> int:
    has_waited = False
    while True:
        folder.mkdir(parents=True, exist_ok=True)
        descriptor = _try_to_lock(folder)
        if descriptor is not None:
            return descriptor
        if not has_waited:
            inform(f"Waiting for another build that is writing to {folder}.")
        has_waited = True
        time.sleep(0.2)


def _release(folder: Path) -> None:
    _holders[folder] -= 1
    if not _holders[folder]:
        _unlock(_descriptors.pop(folder))


if sys.platform == "win32":
    import msvcrt

    def _try_to_lock(folder: Path) -> int | None:
        # Windows cannot lock a folder, and a file of ours in it would be published.
        name = f"sphinx-repodoc-{digest(os.path.normcase(folder))}.lock"
        descriptor = os.open(Path(tempfile.gettempdir(), name), os.O_RDWR | os.O_CREAT)
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except OSError:
            os.close(descriptor)
            return None
        return descriptor

    def _unlock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)
        os.close(descriptor)

else:
    import fcntl

    def _try_to_lock(folder: Path) -> int | None:
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(descriptor)
            return None
        except OSError:
            pass  # some network file systems have no such locks, and must still be usable
        return descriptor

    def _unlock(descriptor: int) -> None:
        # A process that was forked meanwhile has a copy, which closing alone would leave locked.
        with contextlib.suppress(OSError):
            fcntl.flock(descriptor, fcntl.LOCK_UN)
        os.close(descriptor)
