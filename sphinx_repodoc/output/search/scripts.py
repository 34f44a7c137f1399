"""Data as scripts, because a page opened from a file may run a script but not fetch one."""

import json

from sphinx_repodoc.addresses import STATIC_FOLDER
from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.output.packing import deflated, deflated_json

Script = tuple[str, bytes]
"""A path below the site's root, and its content."""

# ASCII, so that the result does not depend on the encoding that a server declares.
to_json = json.JSONEncoder(separators=(",", ":")).encode


def script(name: str, value_json: str) -> Script:
    """Wrap a value for `load(name)` in core.js."""
    return f"{STATIC_FOLDER}/data/{name}.js", f"repodocData({value_json})\n".encode("ascii")


def packed(name: str, content: bytes) -> Script:
    return script(name, f'"{deflated(content)}"')


def packed_json(name: str, value: object) -> Script:
    return script(name, f'"{deflated_json(value)}"')


def address_of(repository: Repository, path: str) -> str | int:
    """Return how the site spells a path, or 0 if that is the path itself."""
    address = repository.spelled[path]
    return 0 if address == path else address
