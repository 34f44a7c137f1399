"""Bring an output folder up to date, touching no file that is not ours.

Changed files are drafted aside first. Only when none would replace a stranger's is the intent
recorded and are the drafts moved into place. So a refusal changes nothing, no page is ever half
written, and a run that is killed at any point is mended by the next.
"""

import contextlib
import os
import stat
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from sphinx_repodoc.output.files.ledger import ANY_CONTENT, Ledger, LedgerFormat, content_digest
from sphinx_repodoc.paths import join, to_disk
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
    kept: list[str]  # no longer wanted, but edited since we wrote them


class OutputFolder:
    """The files that one ledger, kept in the subfolder *home*, lists below *folder*."""

    def __init__(self, folder: Path, format: LedgerFormat, home: str = "") -> None:
        self._folder = folder.resolve()
        self._format = format
        self._ledger = self._folder / home / format.name
        self._drafts = self._folder / home / DRAFTS
        self._is_clear = cache(self._has_no_obstacle)
        with _explained():
            if not self._is_clear(join(home, DRAFTS)) or self._ledger.is_symlink():
                raise RepodocError(
                    f"a link or a file is in the way of {self._ledger} or of {DRAFTS} beside it."
                    " We follow no link: remove it, or choose another output folder."
                )
            self.files, self.pages = format.read(self._ledger)
        self._at_first = self.files
        self._saved: object = None

    @cached_property
    def _digests(self) -> dict[str, list[str]]:
        """Where the disk folds case, a file that was renamed by case has its new name."""
        found: dict[str, list[str]] = {}
        for path, digests in self._at_first.items():
            # A power cut can leave a file empty, and an empty file has nothing to lose.
            found.setdefault(path.casefold(), [_EMPTY]).extend(digests)
        return found

    def is_free(self, path: str) -> bool:
        """Whether *path* is ours, or nobody's."""
        with _explained():
            return self._is_ours(path, self._on_disk(path))

    def is_filled(self, path: str) -> bool:
        try:
            return os.stat(f"{self._folder}/{to_disk(path)}").st_size > 0
        except OSError:
            return False

    def update(
        self,
        files: Iterable[tuple[str, bytes]],
        claimed: Iterable[str] = (),
        pages: dict[str, str] | None = None,
    ) -> Outcome:
        """Write *files*, and remove every other file of ours that is not *claimed*.

        Claimed files are ours whatever they hold: Sphinx writes them, or they are up to date.
        """
        with _explained(), self._drafting():
            wanted = {path: [ANY_CONTENT] for path in claimed}
            drafts = self._draft(files, wanted)
            new = {path: found for path, found in wanted.items() if path not in self.files}
            intent = {path: [*self.files.get(path, ()), *wanted[path]] for path in drafts}
            self._save(self.files | new | intent, pages or {})
            stale = sorted(self.files.keys() - wanted.keys())
            kept = [path for path in stale if not self._remove(path)]
            for path, draft in drafts.items():
                self._place(path).parent.mkdir(parents=True, exist_ok=True)
                os.replace(draft, self._place(path))
            self._save(wanted, self.pages)
        return Outcome(len(drafts), len(wanted) - len(drafts), len(stale) - len(kept), kept)

    def record(self, pages: dict[str, str]) -> None:
        """Note what the pages show, now that they are written."""
        with _explained(), self._drafting():
            self._save(self.files, pages)

    def withdraw(self) -> None:
        """Remove our files, and the ledger."""
        self.update(())
        with _explained():
            self._ledger.unlink()
        self._prune(self._ledger.parent)

    def _place(self, path: str) -> Path:
        return self._folder / to_disk(path)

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
        self, files: Iterable[tuple[str, bytes]], wanted: dict[str, list[str]]
    ) -> dict[str, Path]:
        """Add each file's digest to *wanted*, and return a draft of each that has changed."""
        drafts: dict[str, Path] = {}
        refused = []
        for path, content in files:
            is_claimed = wanted.setdefault(path, [content_digest(content)]) == [ANY_CONTENT]
            found = _ABSENT if is_claimed else self._on_disk(path)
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
        return drafts

    def _has_no_obstacle(self, folder: str) -> bool:
        """Whether *folder* and those above it are real folders, as far as they exist."""
        if not folder:
            return True
        if not self._is_clear(folder.rpartition("/")[0]):
            return False
        try:
            return stat.S_ISDIR(self._place(folder).lstat().st_mode)
        except FileNotFoundError:
            return True

    def _on_disk(self, path: str) -> str:
        if not self._is_clear(path.rpartition("/")[0]):
            return _BLOCKED
        file = self._place(path)
        try:
            is_file = stat.S_ISREG(file.lstat().st_mode)
        except FileNotFoundError:
            return _ABSENT
        return content_digest(file.read_bytes()) if is_file else _BLOCKED

    def _is_ours(self, path: str, found: str) -> bool:
        known = self._digests.get(path.casefold(), ())
        return found == _ABSENT or (found != _BLOCKED and (found in known or ANY_CONTENT in known))

    def _remove(self, path: str) -> bool:
        if not self._is_ours(path, self._on_disk(path)):
            return False
        self._place(path).unlink(missing_ok=True)
        self._prune(self._place(path).parent)
        return True

    def _prune(self, folder: Path) -> None:
        """Remove *folder* and those above it, as far as they are empty."""
        with contextlib.suppress(OSError):
            while folder != self._folder:
                with contextlib.suppress(FileNotFoundError):
                    folder.rmdir()
                folder = folder.parent

    def _save(self, files: dict[str, list[str]], pages: dict[str, str]) -> None:
        if (files, pages) == self._saved:
            return
        self._saved = (self.files, self.pages) = (files, pages)
        content = self._format.write(Ledger(files, pages))
        if not self._ledger.exists() or self._ledger.read_bytes() != content:
            draft = self._drafts / "manifest.draft"
            draft.write_bytes(content)
            os.replace(draft, self._ledger)


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RepodocError(f"the output could not be written: {error}") from None
