"""The bytes of an image that a README shows, if it may be published."""

import re
from xml.etree import ElementTree

from sphinx_repodoc.analysis.repository import Repository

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
_SVG = "{http://www.w3.org/2000/svg}"
_SHAPES = re.compile(
    r"svg|g|defs|symbol|use|title|desc|style|path|rect|circle|ellipse|line|polyline|polygon|text"
    r"|tspan|textPath|image|marker|pattern|mask|clipPath|linearGradient|radialGradient|stop|filter"
    r"|fe[A-Z]\w+|switch|a"
)
_INSIDE = re.compile(r"#|data:image/(png|jpeg|gif|webp);")


def image_bytes(repository: Repository, path: str) -> bytes | None:
    """Return a selected image's content. Nothing else is ever copied from the repository."""
    file = repository.catalog.by_path.get(path)
    suffix = path.rpartition(".")[2].lower()
    if file is None or file.entry.size > MAX_IMAGE_BYTES:
        return None
    if suffix == "svg":
        return _inert_svg(file.record.lines.text)
    if file.entry.status != "binary" or suffix not in _SIGNATURES:
        return None
    try:
        content = (repository.root / path).read_bytes()
    except OSError:
        return None
    # Browsers go by content, and so an image under another image's suffix still shows.
    return content if re.match(b"|".join(_SIGNATURES.values()), content, re.DOTALL) else None


def _inert_svg(text: str) -> bytes | None:
    """Keep only what draws. Opened by its own address, an SVG could otherwise run scripts."""
    if "<!ENTITY" in text:
        return None
    try:
        root = ElementTree.fromstring(re.sub(r"\A<\?xml[^>]*>", "", text))
        if root.tag != f"{_SVG}svg":
            return None
        for element in root.iter():
            element[:] = [child for child in element if _draws(child)]
            element.attrib = {k: v for k, v in element.attrib.items() if _is_inert(k, v)}
        cleaned: bytes = ElementTree.tostring(root, encoding="utf-8")
    except (ElementTree.ParseError, RecursionError):
        return None
    return cleaned


def _draws(element: ElementTree.Element) -> bool:
    return element.tag.startswith(_SVG) and bool(_SHAPES.fullmatch(element.tag[len(_SVG) :]))


def _is_inert(name: str, value: str) -> bool:
    name = name.rpartition("}")[2].lower()
    return not name.startswith("on") and (name != "href" or bool(_INSIDE.match(value)))
