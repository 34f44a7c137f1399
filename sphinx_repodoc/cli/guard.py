"""See that `build` replaces no file that it did not write, before it changes anything."""

import contextlib
import json
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from sphinx_repodoc.addresses import EXTRA_PAGES, STATIC_FOLDER
from sphinx_repodoc.discovery import git
from sphinx_repodoc.discovery.own_output import EXPORT_MANIFEST, MARKER
from sphinx_repodoc.discovery.root import root_at
from sphinx_repodoc.output.files.folder import OutputFolder
from sphinx_repodoc.output.files.manifest import MANIFEST
from sphinx_repodoc.output.files.site_ledger import files_below, site_ledger
from sphinx_repodoc.output.markdown.layout import SITE_FOLDER
from sphinx_repodoc.pipeline import Snapshot
from sphinx_repodoc.reporting import RepodocError, UsageError
from sphinx_repodoc.settings import Settings
from sphinx_repodoc.wording import listing

DOCTREES = ".doctrees"
_NEVER_IN_THE_WAY = (".git", ".nojekyll", ".repodoc-", DOCTREES)
_REMEDY = "Choose another folder with -o."
_OUR_NAMES = re.compile(rf"{STATIC_FOLDER}/.*|({EXTRA_PAGES})(/index)?\.html")


def check_place(root: Path, out: Path) -> None:
    if root.is_relative_to(out):
        raise UsageError(f"{out} holds the files to document. {_REMEDY}")
    if out.exists() and not out.is_dir():
        raise UsageError(f"{out} is not a folder. {_REMEDY}")


def committed_files(out: Path) -> list[str]:
    return list(git.tracked(out)) if git.top_level(out) is not None else []


class Guard:
    """Our pages are in the folder's ledger. The files that Sphinx adds are listed in the cache."""

    def __init__(self, root: Path, out: Path, settings: Settings) -> None:
        self._root = root
        self._out = out
        self._settings = settings
        self._list = out / DOCTREES / "written-by-sphinx.json"

    def check(self, rehearse: Callable[[Path], None]) -> set[str]:
        """Refuse the folder, or return the files in it that are not ours.

        *rehearse* builds an empty repository into a folder, to show what Sphinx itself writes.
        """
        out = self._out
        is_marked = any((out / name).exists() for name in (MARKER, EXPORT_MANIFEST))
        others = self._unlisted()
        sphinx_wrote = self._written_by_sphinx(others)
        others -= sphinx_wrote or set()
        if not others:
            return others
        holds_sources = out.is_relative_to(self._root) and others & set(committed_files(out))
        if not is_marked and (holds_sources or "index.html" in others):
            raise UsageError(f"{out} holds files that sphinx-repodoc did not write. {_REMEDY}")
        with tempfile.TemporaryDirectory() as scratch:
            rehearse(Path(scratch))
            by_sphinx = set(files_below(Path(scratch, "out")))
        if sphinx_wrote is None and self._is_our_older_site():
            others -= by_sphinx | {".buildinfo.bak"}
        if in_the_way := sorted((others & by_sphinx) | self._among_our_pages(others, by_sphinx)):
            raise UsageError(
                f"{out} holds files that sphinx-repodoc did not write, and would replace:"
                f" {listing(in_the_way, 5)}. Nothing was changed. {_REMEDY}"
            )
        return others

    @contextlib.contextmanager
    def writing(self, others: set[str]) -> Iterator[None]:
        """Whatever appears meanwhile is ours, even if the build is killed."""
        self._save({"all but": sorted(others)})
        try:
            yield
        finally:
            self._save({"only": sorted(self._unlisted(but=self._settings.prefix) - others)})

    def _save(self, listed: dict[str, list[str]]) -> None:
        self._list.parent.mkdir(exist_ok=True)
        draft = self._list.with_suffix(".new")
        draft.write_text(json.dumps(listed), "ascii")
        draft.replace(self._list)

    def _unlisted(self, but: str = "") -> set[str]:
        """Return the files that no ledger of ours lists, without looking into the folder *but*."""
        out = self._out
        found: set[str] = set()
        for entry in out.iterdir():
            if entry.name.startswith(_NEVER_IN_THE_WAY) or entry.name == but:
                continue
            is_folder = entry.is_dir() and not entry.is_symlink()
            found.update(files_below(out, entry.name) if is_folder else [entry.name])
        found -= OutputFolder(out, site_ledger(self._settings.prefix)).files.keys()
        for home in ("", SITE_FOLDER):
            if (out / home / EXPORT_MANIFEST).exists():
                with contextlib.suppress(RepodocError):  # the export says what is wrong
                    found -= OutputFolder(out, MANIFEST, home).files.keys()
        return found - {f"{SITE_FOLDER}/{EXPORT_MANIFEST}"}

    def _written_by_sphinx(self, found: set[str]) -> set[str] | None:
        try:
            listed = json.loads(self._list.read_bytes())
            return set(listed["only"]) if "only" in listed else found - set(listed["all but"])
        except (OSError, ValueError, LookupError, TypeError):
            return None

    def _is_our_older_site(self) -> bool:
        """Without the list, know our own work by the front page that only this command makes."""
        out, prefix = self._out, self._settings.prefix
        if not (out / MARKER).exists() and not (out / DOCTREES / MARKER).exists():
            return False
        if not (out / "index.html").is_file():
            # An earlier release left both even when it refused an export, but then no page.
            return (out / DOCTREES / "source/index.rst").is_file() and any(
                (out / DOCTREES / prefix).rglob("*.*.doctree")
            )
        front = (out / "index.html").read_bytes()
        return bool(re.search(rb'content="0; url=[^"]+" http-equiv|id="repodoc"', front))

    def _among_our_pages(self, others: set[str], by_sphinx: set[str]) -> set[str]:
        prefix = self._settings.prefix
        # What the builder makes of a docname: ".html", "/index.html" or ".txt".
        endings = {p.rpartition(".")[2] for p in by_sphinx if p.startswith(f"{prefix}/index.")}
        taken = set(filter(_OUR_NAMES.fullmatch, others)) if "html" in endings else set()
        if inside := [path for path in others if path.startswith(f"{prefix}/")]:
            addresses = Snapshot(root_at(self._root), self._settings, outputs=[self._out]).addresses
            docnames = set(map(addresses.docname, addresses.spelled))
            for path in inside:
                stem, _, ending = path.rpartition(".")
                if ending in endings and {stem, stem.removesuffix("/index")} & docnames:
                    taken.add(path)
        return taken


@contextlib.contextmanager
def undone_on(refusal: type[Exception], folder: Path) -> Iterator[None]:
    """Put *folder* back as it was, should the work end in a *refusal*."""
    with tempfile.TemporaryDirectory() as scratch:
        saved = Path(scratch, "saved")
        if folder.is_dir():
            shutil.copytree(folder, saved, symlinks=True)
        try:
            yield
        except refusal:
            shutil.rmtree(folder, ignore_errors=True)
            if saved.is_dir():
                shutil.move(saved, folder)
            raise
