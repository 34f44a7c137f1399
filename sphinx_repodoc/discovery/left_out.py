"""The names by which code could import the files that the settings leave out.

Only digests are kept, as the index must hold no trace of such a file.
"""

import zlib
from collections.abc import Collection, Iterator

from sphinx_repodoc.discovery.roles import is_vendored
from sphinx_repodoc.paths import ancestors, join

_PYTHON = (".py", ".pyx", ".pyi", ".pxd")
_MANIFESTS = ("package.json", "Cargo.toml")


def key_of_name(kind: str, name: str) -> str:
    """*kind* is "module" for Python, "package" for npm and Cargo, or "path"."""
    return f"{zlib.crc32(f'{kind} {name}'.encode('utf-8', 'surrogatepass')):x}"


def left_out_names(listed: Collection[str], selected: Collection[str]) -> set[str]:
    every = set(listed)
    gone = (path for path in every.difference(selected) if not is_vendored(path))
    return {key_of_name(*name) for name in {name for path in gone for name in _names(path, every)}}


def _names(path: str, every: Collection[str]) -> Iterator[tuple[str, str]]:
    folder, _, name = path.rpartition("/")
    if name.endswith(_PYTHON):
        yield "module", _top_module(path, every)
        return
    if name in _MANIFESTS:
        yield "package", folder.rpartition("/")[2].replace("_", "-")
    # An include names the end of a path. Java's import does too, or that of its folder.
    for whole in (path, path.rpartition(".")[0], folder):
        parts = whole.split("/")
        for start in range(len(parts) - (whole is not path)):
            yield "path", "/".join(parts[start:])


def _top_module(path: str, every: Collection[str]) -> str:
    packages = [folder for folder in ancestors(path) if join(folder, "__init__.py") in every]
    outermost = packages[-1] if packages else path.removeprefix("src/").partition("/")[0]
    return outermost.rpartition("/")[2].partition(".")[0]
