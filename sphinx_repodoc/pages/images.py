"""The bytes of an image that a README shows, if it may be published."""

import re

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.pages.svg import inert_svg

MAX_IMAGE_BYTES = 10_000_000

_SIGNATURES = {
    "png": rb"\x89PNG",
    "gif": rb"GIF8",
    "jpg": rb"\xff\xd8\xff",
    "jpeg": rb"\xff\xd8\xff",
    "webp": rb"RIFF....WEBP",
    "avif": rb"....ftyp",
    "ico": rb"\0\0\x01\0",
}


def image_bytes(repository: Repository, path: str) -> bytes | None:
    """Return a selected image's content. Nothing else is ever copied from the repository."""
    file = repository.files.get(path)
    suffix = path.rpartition(".")[2].lower()
    if file is None or repository.sizes[path] > MAX_IMAGE_BYTES:
        return None
    if suffix == "svg":
        return inert_svg(file.record.lines.text)
    if file.entry.status != "binary" or suffix not in _SIGNATURES:
        return None
    try:
        content = repository.location(path).read_bytes()
    except OSError:
        return None
    # Browsers go by content, and so an image under another image's suffix still shows.
    return content if re.match(b"|".join(_SIGNATURES.values()), content, re.DOTALL) else None
