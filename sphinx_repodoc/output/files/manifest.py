"""The ledger of an export.

    {"format": 1, "files": {"src/index.md": ["9f2c…"]}}

A file is ours while its content has one of the digests listed for it. It has two only between the
record of a run's intent and that run's end.
"""

import json
from pathlib import Path

from sphinx_repodoc.discovery.own_output import EXPORT_MANIFEST
from sphinx_repodoc.output.files.ledger import Ledger, LedgerFormat, could_be_ours
from sphinx_repodoc.reporting import RepodocError

FORMAT = 1


def _read(file: Path) -> Ledger:
    try:
        stored = json.loads(file.read_bytes())
        if stored["format"] > FORMAT:
            raise RepodocError(
                f"{file} has format {stored['format']}, from a newer sphinx-repodoc."
                " Upgrade sphinx-repodoc, or choose another output folder."
            )
        files = stored["files"].items()
        digests = {path: [one for one in found if one.isalnum()] for path, found in files}
        return Ledger({path: digests[path] for path in filter(could_be_ours, digests)}, {})
    except FileNotFoundError:
        return Ledger({}, {})
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise RepodocError(
            f"{file} is damaged, so the export cannot tell which files are its own."
            " Restore it, or delete the export and run again."
        ) from None


def _write(ledger: Ledger) -> bytes:
    """One line for each file, so that a committed manifest has short diffs."""
    rows = ",\n".join(
        f"{json.dumps(path)}: {json.dumps(found)}" for path, found in sorted(ledger.files.items())
    )
    return f'{{"format": {FORMAT}, "files": {{\n{rows}\n}}}}\n'.encode()


MANIFEST = LedgerFormat(EXPORT_MANIFEST, _read, _write)
