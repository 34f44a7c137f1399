"""Data as scripts, because a page opened from a file may run a script but not fetch one."""

import json

from sphinx_repodoc.addresses import STATIC_FOLDER

Script = tuple[str, bytes]
"""A path below the site's root, and its content."""

# ASCII, so that the result does not depend on the encoding that a server declares.
to_json = json.JSONEncoder(separators=(",", ":")).encode


def script(name: str, value_json: str) -> Script:
    """Wrap a value for `load(name)` in core.js."""
    return f"{STATIC_FOLDER}/data/{name}.js", f"repodocData({value_json})\n".encode("ascii")
