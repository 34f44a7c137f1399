"""Where a file's symbols lie in its source, as data for source.js.

It stands on the listing, because a site may leave the symbols section out.
"""

from sphinx_repodoc.index.files import File
from sphinx_repodoc.model import NONE
from sphinx_repodoc.output.packing import deflated_json


def outline_attribute(file: File) -> str:
    """Return a list for each field, with small numbers, which compresses best."""
    symbols = list(file.record.symbols)
    if not symbols:
        return ""
    lines = [symbol.line for symbol in symbols]
    columns = (
        [s.name for s in symbols],
        # The `Pool::` of a method that is defined outside its class.
        [
            s.qualname.removesuffix(s.name)
            .removeprefix("" if s.parent == NONE else symbols[s.parent].qualname)
            .lstrip(":.")
            if s.kind == "method"
            else ""
            for s in symbols
        ],
        [s.kind for s in symbols],
        [s.parent for s in symbols],
        [line - previous for line, previous in zip(lines, [0, *lines], strict=False)],
        [s.line - s.first_line for s in symbols],
        [s.end_line - s.line for s in symbols],
    )
    return f' data-outline="{deflated_json(columns)}"'
