"""Point a rendered README's relative links at our pages, and its images at safe copies."""

import hashlib
import html
import re
from urllib.parse import unquote

from sphinx_repodoc.addresses import README_ANCHOR, heading_slug
from sphinx_repodoc.analysis.summaries import readme_of
from sphinx_repodoc.linking.catalog import File, normalise
from sphinx_repodoc.linking.values import Target
from sphinx_repodoc.pages.blocks import Image, Readme, Ref
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pages.images import image_bytes

_ADDRESS = re.compile(r' (href|src|srcset)="([^"]*)"')


def is_remote(address: str) -> bool:
    return bool(re.match(r"(https?:)?//|mailto:", address, re.IGNORECASE))


def readme_block(context: Context, file: File) -> Readme:
    links, images = {}, {}
    for attribute, escaped in _ADDRESS.findall(file.record.rendered):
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
        elif ref := _link(context, path if location else file.path, unquote(fragment)):
            links[address] = ref
    return Readme(file.path, file.record.rendered, links, images)


def _image(context: Context, path: str) -> Image | None:
    content = image_bytes(context.repository, path)
    if content is None:
        return None
    suffix = path.rpartition(".")[2].lower()
    return Image(path, f"{hashlib.sha256(content).hexdigest()[:16]}.{suffix}")


def _link(context: Context, path: str, fragment: str) -> Ref | None:
    catalog = context.repository.catalog
    file = catalog.by_path.get(path)
    folder = file.folder if file else path
    if folder not in catalog.folders or (file and not file.entry.has_page):
        return None
    readme = readme_of(catalog.folders[folder])
    line = re.fullmatch(r"L(\d{1,9})(-L\d+)?", fragment)
    if file and line and 0 < int(line[1]) <= len(file.record.lines):
        return Ref("", path, context.line_anchor(int(line[1])))
    if file and file is not readme:
        return Ref("", path, _heading_anchor(context, file, fragment))
    # A README is read on its folder's page.
    anchor = README_ANCHOR + fragment.lower()
    rendered = readme.record.rendered if readme else ""
    return Ref(
        "", folder, anchor if any(f' {a}="{anchor}"' in rendered for a in ("id", "name")) else ""
    )


def _heading_anchor(context: Context, file: File, fragment: str) -> str:
    for index, symbol in enumerate(file.outline.symbols if fragment else ()):
        if symbol.kind == "heading" and heading_slug(symbol.name) == fragment.lower():
            return context.line_anchor(symbol.line) or context.symbol_anchor(Target(file.id, index))
    return ""
