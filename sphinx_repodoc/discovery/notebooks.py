"""Reduce a notebook to its cells, before anything else sees it: its outputs are never published.

The result is a script in the percent format: a `# %%` line opens each cell, and prose is commented
out. Its lines are therefore not those of the stored file.
"""

import json
from typing import Any, NamedTuple

from sphinx_repodoc.discovery.decoding import decode
from sphinx_repodoc.discovery.detect import PLAIN, canonical_language

MAX_STORED_BYTES = 200_000_000
"""A notebook must be read whole to find its cells."""


class Cells(NamedTuple):
    script: bytes
    kernel: str  # "python"


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


def read_cells(content: bytes) -> Cells | None:
    """Return None for what is no valid notebook."""
    try:
        notebook = json.loads(decode(content).text)
        sheets = notebook.get("worksheets") or [notebook]
        script = "\n".join(_cell(cell) for sheet in sheets for cell in sheet["cells"])
        kernel = _kernel(notebook.get("metadata") or {})
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    return Cells(script.replace("\0", "\ufffd").encode(errors="replace"), kernel)


def _cell(cell: dict[str, Any]) -> str:
    source = cell.get("source") or cell.get("input") or ""
    rows = "".join(source).replace("\r\n", "\n").rstrip("\n").split("\n")
    if cell["cell_type"] == "code":
        return "\n".join(["# %%", *rows, ""])
    kind = "markdown" if cell["cell_type"] == "markdown" else "raw"
    return "\n".join([f"# %% [{kind}]", *(f"# {row}".rstrip() for row in rows), ""])


def _kernel(metadata: dict[str, Any]) -> str:
    name = metadata.get("language_info", {}).get("name")
    name = name or metadata.get("kernelspec", {}).get("language") or "python"
    language = canonical_language(name)
    return language if language and language != "json" else PLAIN
