"""Point a rendered README's relative links at our pages, and its images at safe copies."""

import hashlib
from functools import cache, partial

from sphinx_repodoc.addresses import README_ANCHOR
from sphinx_repodoc.analysis.conventions import folder_readme
from sphinx_repodoc.analysis.readme_links import addresses_in, lines_named
from sphinx_repodoc.extraction.markup import Element, Node, descendants, parse, rewrite, serialise
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.pages.blocks import Image, Readme, Ref
from sphinx_repodoc.pages.context import Context
from sphinx_repodoc.pages.images import image_bytes
from sphinx_repodoc.syntax.slugs import Slugs

_SECTION = "readme"
_TOP = ("", "top", "readme", "readme-ov-file")  # on GitHub, the start of a README


def readme_block(context: Context, file: File) -> Readme:
    links, images, on_forge = {}, {}, {}
    linker = _Linker(context, file)
    for address, is_image, path, fragment in addresses_in(file):
        if is_image:
            if image := _image(context, path):
                images[address] = image
        elif ref := linker.link(path, fragment):
            links[address] = ref
        elif url := _only_on_forge(context, path):
            on_forge[address] = url
    markup = file.record.rendered
    if on_forge:
        markup = serialise(rewrite(parse(markup), partial(_relinked, on_forge)))
    return Readme(file.path, markup, links, images)


def _image(context: Context, path: str) -> Image | None:
    content = image_bytes(context.repository, path)
    if content is None:
        return None
    suffix = path.rpartition(".")[2].lower()
    return Image(path, f"{hashlib.sha256(content).hexdigest()[:16]}.{suffix}")


def _only_on_forge(context: Context, path: str) -> str | None:
    """A video or a PDF has no page here."""
    file = context.repository.files.get(path)
    is_binary = file and file.entry.status in ("binary", "lfs")
    return context.repository.forge_url(path) if is_binary else None


def _relinked(urls: dict[str, str], element: Element) -> list[Node]:
    if url := urls.get(element.attributes.get("href", "")):
        element.attributes["href"] = url
    return [element]


class _Linker:
    """Reads each target's anchors once, as a README may link to thousands of them."""

    def __init__(self, context: Context, readme: File) -> None:
        self._context = context
        self._readme = readme
        self._readme_in = cache(partial(folder_readme, context.repository.catalog))
        self._anchors = cache(_anchors_of)
        self._headings = cache(self._find_headings)

    def link(self, path: str, fragment: str) -> Ref | None:
        catalog = self._context.repository.catalog
        file = catalog.by_path.get(path)
        folder = file.folder if file else path
        if folder not in catalog.folders or (file and not file.entry.has_page):
            return None
        if file and (lines := lines_named(file, fragment)):
            anchor = self._context.line_anchor(lines[0])
            return Ref("", path, anchor + f"-L{lines[1]}" * bool(anchor and lines[0] < lines[1]))
        name = fragment.lower().removeprefix("user-content-")
        # A README is read on its folder's page, or on the root's if it lies in `.github`.
        if file and folder == ".github" and file is self._readme_in(""):
            folder = ""
        readme = self._readme_in(folder)
        if file and file is not readme:
            return Ref("", path, self._headings(file).get(name, "") if name else "")
        anchor = self._anchor(readme, name) if readme and name else ""
        if file is not self._readme:
            return Ref("", folder, anchor)
        return Ref("", folder, anchor or _SECTION) if anchor or name in _TOP else None

    def _anchor(self, readme: File, name: str) -> str:
        return README_ANCHOR + name if README_ANCHOR + name in self._anchors(readme) else ""

    def _find_headings(self, file: File) -> dict[str, str]:
        context, slugs = self._context, Slugs()
        return {
            slugs.add(symbol.name): context.line_anchor(symbol.line)
            or context.symbol_anchor(Target(file.path, file.record.anchor(index)))
            for index, symbol in enumerate(file.record.symbols)
            if symbol.kind == "heading"
        }


def _anchors_of(readme: File) -> set[str | None]:
    elements = descendants(parse(readme.record.rendered))
    return {element.attributes.get(name) for element in elements for name in ("id", "name")}
