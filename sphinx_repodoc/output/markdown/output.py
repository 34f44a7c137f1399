"""Bring a folder up to date with an export, touching no file that is not ours.

Changed files are drafted aside first. Only when none would replace a stranger's is the intent
recorded and are the drafts moved into place. So a refusal changes nothing, no page is ever half
written, and a run that is killed at any point is mended by the next.
"""

import contextlib
import os
import stat
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sphinx_repodoc.discovery.own_output import EXPORT_MANIFEST
from sphinx_repodoc.output.markdown.manifest import content_digest, manifest_bytes, read_manifest
from sphinx_repodoc.paths import join
from sphinx_repodoc.reporting import RepodocError
from sphinx_repodoc.wording import count, listing

DRAFTS = ".repodoc-drafts"

# In place of a digest.
_ABSENT, _BLOCKED = "absent", "blocked"
_EMPTY = content_digest(b"")


class Outcome(NamedTuple):
    written: int
    unchanged: int
    removed: int
    kept: list[str]  # no longer exported, but edited since we wrote them


class Output:
    """The files that one manifest, kept in the subfolder *home*, lists below *folder*."""

    def __init__(self, folder: Path, home: str = "") -> None:
        self._folder = folder.resolve()
        self._manifest = self._folder / home / EXPORT_MANIFEST
        self._drafts = self._folder / home / DRAFTS
        self._is_clear = cache(self._has_no_obstacle)
        with _explained():
            if not self._is_clear(join(home, DRAFTS)) or self._manifest.is_symlink():
                raise RepodocError(
                    f"a link or a file is in the way of {self._manifest} or of {DRAFTS} beside it."
                    " The export follows no link: remove it, or choose another output folder."
                )
            self._listed = read_manifest(self._manifest)
        # Where the disk folds case, a file that was renamed by case is found under its new name.
        self._digests: dict[str, set[str]] = {}
        for path, digests in self._listed.items():
            # A power cut can leave a file empty, and an empty file has nothing to lose.
            self._digests.setdefault(path.casefold(), {_EMPTY}).update(digests)

    def is_free(self, path: str) -> bool:
        """Whether *path* is ours, or nobody's."""
        with _explained():
            return self._is_ours(path, self._on_disk(path))

    def update(self, files: Iterable[tuple[str, bytes]]) -> Outcome:
        with _explained(), self._drafting():
            wanted, drafts = self._draft(files)
            intent = {path: [*self._listed.get(path, ()), wanted[path][0]] for path in drafts}
            self._save(self._listed | intent)
            stale = sorted(self._listed.keys() - wanted.keys())
            kept = [path for path in stale if not self._remove(path)]
            for path, draft in drafts.items():
                (self._folder / path).parent.mkdir(parents=True, exist_ok=True)
                os.replace(draft, self._folder / path)
            self._save(wanted)
        return Outcome(len(drafts), len(wanted) - len(drafts), len(stale) - len(kept), kept)

    def withdraw(self) -> None:
        """Remove our files, and the manifest."""
        self.update(())
        with _explained():
            self._manifest.unlink()
        self._prune(self._manifest.parent)

    @contextlib.contextmanager
    def _drafting(self) -> Iterator[None]:
        self._drafts.mkdir(parents=True, exist_ok=True)
        self._discard_drafts()
        try:
            yield
        finally:
            self._discard_drafts()
            with contextlib.suppress(OSError):
                self._drafts.rmdir()

    def _discard_drafts(self) -> None:
        for draft in self._drafts.glob("*.draft"):
            draft.unlink()

    def _draft(
        self, files: Iterable[tuple[str, bytes]]
    ) -> tuple[dict[str, list[str]], dict[str, Path]]:
        """Return the digest of every file, and a draft of each that differs from the disk's."""
        wanted: dict[str, list[str]] = {}
        drafts: dict[str, Path] = {}
        refused = []
        for path, content in files:
            wanted[path] = [content_digest(content)]
            found = self._on_disk(path)
            if found in wanted[path]:
                continue
            if not self._is_ours(path, found):
                refused.append(path)
            elif not refused:
                drafts[path] = self._drafts / f"{len(drafts)}.draft"
                drafts[path].write_bytes(content)
        if refused:
            raise RepodocError(
                f"the export would overwrite {count(len(refused), 'file')} in {self._folder} that"
                f" it did not write, or that someone has edited since: {listing(refused, 5)}."
                " Nothing was changed. Move or delete what is in the way, or choose another"
                " output folder."
            )
        return wanted, drafts

    def _has_no_obstacle(self, folder: str) -> bool:
        """Whether *folder* and those above it are real folders, as far as they exist."""
        if not folder:
            return True
        if not self._is_clear(folder.rpartition("/")[0]):
            return False
        try:
            return stat.S_ISDIR((self._folder / folder).lstat().st_mode)
        except FileNotFoundError:
            return True

    def _on_disk(self, path: str) -> str:
        if not self._is_clear(path.rpartition("/")[0]):
            return _BLOCKED
        file = self._folder / path
        try:
            is_file = stat.S_ISREG(file.lstat().st_mode)
        except FileNotFoundError:
            return _ABSENT
        return content_digest(file.read_bytes()) if is_file else _BLOCKED

    def _is_ours(self, path: str, found: str) -> bool:
        known = self._digests.get(path.casefold(), ())
        return found == _ABSENT or (found != _BLOCKED and found in known)

    def _remove(self, path: str) -> bool:
        if not self._is_ours(path, self._on_disk(path)):
            return False
        (self._folder / path).unlink(missing_ok=True)
        self._prune((self._folder / path).parent)
        return True

    def _prune(self, folder: Path) -> None:
        """Remove *folder* and those above it, as far as they are empty."""
        with contextlib.suppress(OSError):
            while folder != self._folder:
                with contextlib.suppress(FileNotFoundError):
                    folder.rmdir()
                folder = folder.parent

    def _save(self, files: dict[str, list[str]]) -> None:
        content = manifest_bytes(files)
        if not self._manifest.exists() or self._manifest.read_bytes() != content:
            draft = self._drafts / "manifest.draft"
            draft.write_bytes(content)
            os.replace(draft, self._manifest)


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RepodocError(f"the export could not be written: {error}") from None
