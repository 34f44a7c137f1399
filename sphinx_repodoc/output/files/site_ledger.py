"""The ledger of a folder that Sphinx writes. It also marks the folder as output.

    {"format": 1, "files": ["repo/pool.py.html"], "pages": {"repo/pool.py": "9f2c…"}}

Builders share a doctree folder, so this is kept with the output. If it is lost, our files are
recognised by what they hold.
"""

import contextlib
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

from sphinx_repodoc.addresses import EXTRA_PAGES, STATIC_FOLDER, spell_paths
from sphinx_repodoc.discovery.own_output import MARKER
from sphinx_repodoc.output.files.ledger import ANY_CONTENT, Ledger, LedgerFormat, could_be_ours
from sphinx_repodoc.paths import from_disk

FORMAT = 1
JOURNAL = f"{MARKER}.journal"
"""More of our files, one on each line, which a killed build of an earlier release may have left."""

_OUR_SECTION = re.compile(rb'<section (?:id=\\?"repodoc\\?" )?class(?:es)?=\\?"repodoc\b')
_TEXT_TITLE = re.compile(rb"([^\n]+)\n[*=]+\r?\n")


def site_ledger(prefix: str) -> LedgerFormat:
    """*prefix* says where to look for our pages, should the ledger be lost."""
    return LedgerFormat(MARKER, lambda file: _read(file, prefix), _write)


def _read(file: Path, prefix: str) -> Ledger:
    try:
        stored = json.loads(file.read_bytes())
        if stored["format"] != FORMAT:
            raise ValueError
        files, pages = list(map(str, stored["files"])), dict(stored["pages"])
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        files, pages = list(_recognised(file.parent, prefix)), {}
    with contextlib.suppress(OSError):
        files += file.with_name(JOURNAL).read_text("utf-8", "replace").split("\n")[:-1]
    return Ledger({path: [ANY_CONTENT] for path in files if could_be_ours(path)}, pages)


def _write(ledger: Ledger) -> bytes:
    stored = {"format": FORMAT, "pages": ledger.pages, "files": sorted(ledger.files)}
    return json.dumps(stored, sort_keys=True).encode()


def files_below(folder: Path, inner: str = "") -> Iterator[str]:
    """Yield the files and links in the subfolder *inner*, by their paths from *folder*."""
    for top, folders, names in os.walk(folder / inner):
        links = [name for name in folders if os.path.islink(os.path.join(top, name))]
        start = Path(top).relative_to(folder).as_posix() + "/"
        yield from (from_disk(start + name).removeprefix("./") for name in (*names, *links))


def _recognised(folder: Path, prefix: str) -> Iterator[str]:
    yield from files_below(folder, STATIC_FOLDER)
    pages = list(files_below(folder, prefix))
    for found in filter(lambda path: re.match(EXTRA_PAGES, path.name), folder.glob("*")):
        pages += files_below(folder, found.name) if found.is_dir() else [found.name]
    for path in pages:
        with contextlib.suppress(OSError, ValueError):
            if _is_our_page(path, (folder / path).read_bytes()):
                yield path


def _is_our_page(path: str, content: bytes) -> bool:
    title = _TEXT_TITLE.match(content)
    if not (title and path.endswith(".txt")):
        return bool(_OUR_SECTION.search(content))
    # Plain text has no markup, but its title is the path that its own address is made from.
    shown = title[1].decode().rstrip("\r")
    address = spell_paths([shown.rstrip("/")])[shown.rstrip("/")] + "/index" * shown.endswith("/")
    return path.endswith(f"/{address}.txt")


def forget_journal(folder: Path) -> None:
    (folder / JOURNAL).unlink(missing_ok=True)
