"""Look after what Sphinx stores: it trusts a damaged file, and never removes a document's."""

import contextlib
import os
import pickle
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path

from sphinx.application import ENV_PICKLE_FILENAME, Sphinx
from sphinx.builders import Builder
from sphinx.builders.html import StandaloneHTMLBuilder

from sphinx_repodoc.ext.site import Site
from sphinx_repodoc.output.files.site_ledger import files_below

_SUFFIX = ".doctree"
_HEADER_LINES = 4  # of `.buildinfo`, and of `objects.inv` before its compressed part


def untrusted_doctrees(app: Sphinx, docnames: Iterable[str]) -> set[str]:
    """Return the documents whose doctree is damaged, or was left by a build that was killed."""
    try:
        saved = (app.doctreedir / ENV_PICKLE_FILENAME).stat().st_mtime_ns
    except OSError:
        return set(docnames)
    folder = str(app.doctreedir)
    return {name for name in docnames if not _is_whole(f"{folder}/{name}{_SUFFIX}", saved)}


def _is_whole(path: str, saved: int) -> bool:
    try:
        with open(path, "rb", buffering=0) as file:
            start = file.read(1)
            file.seek(-1, os.SEEK_END)
            is_pickle = start + file.read(1) == pickle.PROTO + pickle.STOP
            return is_pickle and os.fstat(file.fileno()).st_mtime_ns <= saved
    except OSError:
        return False


def remove_doctrees(app: Sphinx, site: Site, removed: Iterable[str]) -> None:
    """Leave no trace of a file that is gone, even one that a lost environment knew."""
    folder = Path(app.doctreedir)
    found = files_below(folder, site.settings.prefix)
    stored = {path.removesuffix(_SUFFIX) for path in found if path.endswith(_SUFFIX)}
    for docname in {*stored, *removed} - app.env.found_docs:
        file = folder / f"{docname}{_SUFFIX}"
        with contextlib.suppress(OSError):
            file.unlink()
            while (file := file.parent) != folder:
                file.rmdir()


def _site_files(builder: Builder) -> dict[Path, Callable[[bytes], bool]]:
    """Return the files in which Sphinx remembers a site, each with a test that it is whole."""
    if not isinstance(builder, StandaloneHTMLBuilder) or builder.out_suffix != ".html":
        return {}
    files: dict[Path, Callable[[bytes], bool]] = {
        Path(builder.outdir, ".buildinfo"): lambda text: (
            text.startswith(b"# Sphinx") and text.count(b"\n") == _HEADER_LINES
        ),
        Path(builder.outdir, "objects.inv"): _is_whole_inventory,
    }
    if builder.search:
        files[Path(builder.outdir, builder.searchindex_filename)] = lambda text: text[-2:] == b"})"
    return files


def _is_whole_inventory(content: bytes) -> bool:
    try:
        return bool(zlib.decompress(content.split(b"\n", _HEADER_LINES)[-1]))
    except zlib.error:
        return False


def drop_damaged_files(app: Sphinx) -> None:
    """Sphinx would stop at them in every build. Without them, all pages are written again."""
    for file, is_whole in _site_files(app.builder).items():
        if file.is_file() and not is_whole(file.read_bytes()):
            file.unlink()


def remembers_site(builder: Builder) -> bool:
    return all(file.exists() for file in _site_files(builder))


def has_current_inventory(builder: Builder) -> bool:
    """A build that was killed may have stored the environment, and not the inventory."""
    try:
        stored = Path(builder.doctreedir, ENV_PICKLE_FILENAME).stat().st_mtime_ns
        return Path(builder.outdir, "objects.inv").stat().st_mtime_ns >= stored
    except OSError:
        return False
