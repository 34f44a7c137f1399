"""Point a rendered README's relative links at our pages, and its images at safe copies."""

import hashlib
import html
import re
from functools import cache
from urllib.parse import unquote

from sphinx_repodoc.addresses import README_ANCHOR, heading_slug
from sphinx_repodoc.analysis.summaries import readme_of
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.pages.blocks import Image, Readme, Ref
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pages.images import image_bytes
from sphinx_repodoc.paths import normalise

_ADDRESS = re.compile(r' (href|src|srcset)="([^"]*)"')
_ANCHOR = re.compile(r' (?:id|name)="([^"]*)"')


def is_remote(address: str) -> bool:
    return bool(re.match(r"(https?:)?//|mailto:", address, re.IGNORECASE))


def readme_block(context: Context, file: File) -> Readme:
    links, images = {}, {}
    linker = _Linker(context)
    for attribute, escaped in dict.fromkeys(_ADDRESS.findall(file.record.rendered)):
        address = html.unescape(escaped)
        if is_remote(address):
            continue
        location, _, fragment = address.partition("#")
        location = unquote(location.partition("?")[0])
        path = normalise("" if location.startswith("/") else file.folder, location)
        if path is None:
            continue
        if attribute != "href":
            if image := _image(context, path):
                images[address] = image
        elif ref := linker.link(path if location else file.path, unquote(fragment)):
            links[address] = ref
    return Readme(file.path, file.record.rendered, links, images)


def _image(context: Context, path: str) -> Image | None:
    content = image_bytes(context.repository, path)
    if content is None:
        return None
    suffix = path.rpartition(".")[2].lower()
    return Image(path, f"{hashlib.sha256(content).hexdigest()[:16]}.{suffix}")


class _Linker:
    """Reads each target's anchors once, as a README may link to thousands of them."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._readme_in = cache(self._find_readme)
        self._headings = cache(self._find_headings)

    def link(self, path: str, fragment: str) -> Ref | None:
        context, catalog = self._context, self._context.repository.catalog
        file = catalog.by_path.get(path)
        folder = file.folder if file else path
        if folder not in catalog.folders or (file and not file.entry.has_page):
            return None
        readme, anchors = self._readme_in(folder)
        line = re.fullmatch(r"L(\d{1,9})(-L\d+)?", fragment)
        if file and line and 0 < int(line[1]) <= file.record.length:
            return Ref("", path, context.line_anchor(int(line[1])))
        if file and file is not readme:
            return Ref("", path, self._headings(file).get(fragment.lower(), "") if fragment else "")
        # A README is read on its folder's page.
        anchor = README_ANCHOR + fragment.lower()
        return Ref("", folder, anchor if anchor in anchors else "")

    def _find_readme(self, folder: str) -> tuple[File | None, set[str]]:
        readme = readme_of(self._context.repository.catalog.folders[folder])
        return readme, set(_ANCHOR.findall(readme.record.rendered if readme else ""))

    def _find_headings(self, file: File) -> dict[str, str]:
        anchors: dict[str, str] = {}
        for index, symbol in enumerate(file.record.symbols):
            if symbol.kind == "heading":
                target = Target(file.path, file.record.anchor(index))
                anchor = self._context.line_anchor(symbol.line) or self._context.symbol_anchor(
                    target
                )
                anchors.setdefault(heading_slug(symbol.name), anchor)
        return anchors
