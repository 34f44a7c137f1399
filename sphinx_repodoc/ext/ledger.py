"""What we last wrote to one output folder, so that a build rewrites and removes just what it must.

Builders share a doctree folder, so this is kept in the output folder, which it also marks as ours.
"""

import contextlib
import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from sphinx_repodoc.digests import digest
from sphinx_repodoc.discovery.own_output import MARKER

FORMAT = 1
_JOURNAL = f"{MARKER}.journal"


class Ledger:
    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        self._digests, self._files = self._load()
        with contextlib.suppress(OSError):
            self._files.update(
                (self._folder / _JOURNAL).read_text("utf-8", "replace").split("\n")[:-1]
            )
        self._new_digests: dict[str, str] = {}
        self._new_files: set[str] = set()

    def _load(self) -> tuple[dict[str, str], set[str]]:
        try:
            stored = json.loads((self._folder / MARKER).read_bytes())
            if stored["format"] == FORMAT:
                return dict(stored["pages"]), set(map(str, stored["files"]))
        except (OSError, ValueError, LookupError, TypeError):
            pass
        return {}, set()

    @property
    def state(self) -> str:
        return digest((sorted(self._digests.items()), sorted(self._files)))

    def has(self, page: str) -> bool:
        return bool(self._digests.get(page))

    def is_intact(self) -> bool:
        return self._exist(self._files)

    def note(self, page: str, value: str) -> None:
        """Supply a digest that `begin` was given as empty."""
        self._new_digests[page] = value

    def begin(self, digests: Mapping[str, str], files: Iterable[str]) -> set[str]:
        """Return the pages whose digest has changed or gone. They are to be written to *files*."""
        self._new_digests = dict(digests)
        self._new_files.update(files)
        pages = self._digests.keys() | digests.keys()
        stale = {
            page for page in pages if not self.has(page) or self._digests[page] != digests.get(page)
        }
        # Should this build be killed, the next must not trust the pages that it was rewriting.
        self._save(self._digests | dict.fromkeys(stale, ""), self._files | self._new_files)
        return stale

    def write(self, path: str, content: bytes) -> None:
        """Write a file of ours below the output folder, unless it is there already."""
        self._new_files.add(path)
        file = self._folder / path
        with contextlib.suppress(OSError):
            if file.read_bytes() == content:
                return
        if path not in self._files:
            # Should this build be killed, the next must know that the file is ours.
            with open(self._folder / _JOURNAL, "a", encoding="utf-8") as journal:
                journal.write(path + "\n")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)

    def keep(self, folder: str) -> bool:
        """Count our files below *folder* as written again. Tell whether they are all there."""
        files = [path for path in self._files if path.startswith(folder + "/")]
        is_whole = bool(files) and self._exist(files)
        self._new_files.update(files if is_whole else ())
        return is_whole

    def _exist(self, files: Iterable[str]) -> bool:
        return all(os.path.exists(f"{self._folder}/{path}") for path in files)

    def finish(self, spared: Iterable[str]) -> None:
        """Remove the files that we no longer write, except *spared* ones, which others now do."""
        for path in sorted(self._files - self._new_files - set(spared)):
            self._remove(self._folder / path)
        self._digests, self._files = self._new_digests, self._new_files
        self._save(self._digests, self._files)
        (self._folder / _JOURNAL).unlink(missing_ok=True)

    def _remove(self, file: Path) -> None:
        if not file.parent.resolve().is_relative_to(self._folder):
            return
        with contextlib.suppress(OSError):
            file.unlink()
            while (file := file.parent) != self._folder:
                file.rmdir()

    def _save(self, digests: Mapping[str, str], files: set[str]) -> None:
        stored = {"format": FORMAT, "pages": digests, "files": sorted(files)}
        self._folder.mkdir(parents=True, exist_ok=True)
        draft = self._folder / f"{MARKER}.new"
        draft.write_text(json.dumps(stored, sort_keys=True), "ascii")
        draft.replace(self._folder / MARKER)
