"""Our styles and scripts, joined from the files of static/ so that a page makes few requests."""

from importlib import resources

from sphinx_repodoc.addresses import STATIC_FOLDER

_SEARCH = "data literals paths matcher candidates text uses results page"
# The parts of each, in order.
_BUNDLES = {
    "repodoc.css": "base page comments listing coverage controls history bar finder themes",
    "repodoc.js": (
        "core rests source selection hints blame tree paths matching query lookup finder"
        " toolbar outline definitions reveal"
    ),
    "search.css": "search",
    "search.js": " ".join(f"search/{part}" for part in _SEARCH.split()),
    "ranking.js": "ranking",
}


def bundles() -> list[tuple[str, bytes]]:
    """Return each with its path in the site."""
    return [(f"{STATIC_FOLDER}/{name}", _joined(name)) for name in _BUNDLES]


def _joined(name: str) -> bytes:
    language = name.rpartition(".")[2]
    folder = resources.files("sphinx_repodoc") / "static" / language
    parts = _BUNDLES[name].split()
    return b"\n".join((folder / f"{part}.{language}").read_bytes() for part in parts)
