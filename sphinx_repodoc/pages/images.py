"""The bytes of an image that a README shows, if it may be published."""

import re
from functools import lru_cache

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.discovery.decoding import decode
from sphinx_repodoc.discovery.secrets import mask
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
    status = file.entry.status
    if suffix == "svg" and status == "shown":
        return inert_svg(file.record.lines.text)
    is_large_svg = suffix == "svg" and status == "too-large"
    if not is_large_svg and (status != "binary" or suffix not in _SIGNATURES):
        return None
    try:
        content = repository.location(path).read_bytes()
    except OSError:
        return None
    if is_large_svg:
        return _large_svg(content)
    # Browsers go by content, and so an image under another image's suffix still shows.
    return content if re.match(b"|".join(_SIGNATURES.values()), content, re.DOTALL) else None


@lru_cache(maxsize=4)
def _large_svg(content: bytes) -> bytes | None:
    """It has no record, so its secrets are masked here. A build asks for it several times."""
    return inert_svg(mask(decode(content).text)[0])
