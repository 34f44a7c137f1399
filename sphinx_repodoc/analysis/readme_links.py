"""What the relative addresses in a README name."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from sphinx_repodoc.discovery.roles import is_readme
from sphinx_repodoc.extraction.markup import descendants, parse
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.files import File
from sphinx_repodoc.index.tables import Inverted
from sphinx_repodoc.paths import normalise

ADDRESS_OF = {"a": "href", "img": "src", "source": "srcset"}
"""The attribute that holds each element's address."""

_LINES = re.compile(r"L([0-9]{1,9})(?:C[0-9]+)?(?:-L?([0-9]{1,9})(?:C[0-9]+)?)?")

Range = tuple[int, int]


class RelativeAddress(NamedTuple):
    address: str  # as written: "../src/a%20b.py?plain=1#L2"
    is_image: bool
    path: str  # "src/a b.py"
    fragment: str  # "L2"


def is_remote(address: str) -> bool:
    return bool(re.match(r"(https?:)?//|mailto:", address, re.IGNORECASE))


def addresses_in(readme: File) -> Iterator[RelativeAddress]:
    """Yield each address once, unless it leaves the repository."""
    written = (
        (element.attributes[name], element.tag != "a")
        for element in descendants(parse(readme.record.rendered))
        if (name := ADDRESS_OF.get(element.tag, "")) in element.attributes
    )
    for address, is_image in dict.fromkeys(written):
        location, _, fragment = address.partition("#")
        location = unquote(location.partition("?")[0])
        path = normalise("" if location.startswith("/") else readme.folder, location or readme.name)
        if path is not None and not is_remote(address):
            yield RelativeAddress(address, is_image, path, unquote(fragment))


def lines_named(file: File, fragment: str) -> Range | None:
    """Return the first and last line of ``L3`` or ``L3-L9``, as far as the file has them."""
    if not (found := _LINES.fullmatch(fragment)):
        return None
    first, last = sorted((int(found[1]), int(found[2] or found[1])))
    return (first, min(last, file.record.length)) if 0 < first <= file.record.length else None


def range_table(catalog: Catalog) -> Inverted[list[Range]]:
    """Give by file the ranges of lines that each README links to. Its listing anchors them."""

    def ranges_in(path: str) -> dict[str, list[Range]]:
        ranges: dict[str, list[Range]] = {}
        for found in addresses_in(catalog.by_path[path]):
            file = catalog.by_path.get(found.path)
            if file and (lines := lines_named(file, found.fragment)) and lines[0] < lines[1]:
                ranges.setdefault(file.path, []).append(lines)
        return ranges

    def readmes() -> list[str]:
        return [path for path in catalog.by_path if is_readme(path.rpartition("/")[2])]

    return Inverted(catalog.index, "ranges in READMEs", readmes, ranges_in)
