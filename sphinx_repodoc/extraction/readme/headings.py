"""Give a README's headings the forge's anchors, and levels that fit under our own."""

import re

from sphinx_repodoc.addresses import README_ANCHOR
from sphinx_repodoc.extraction.markup import Element, Node, descendants, rewrite, text_of
from sphinx_repodoc.syntax.slugs import Slugs

_HEADING = re.compile(r"h[1-6]")
_TOP_LEVEL = 3  # below the page's title and the section's


def settle_headings(nodes: list[Node]) -> list[Node]:
    elements = list(descendants(nodes))
    levels = sorted({element.tag for element in elements if _HEADING.fullmatch(element.tag)})
    taken = {element.attributes.get("id") for element in elements}
    slugs = Slugs()

    def settle(element: Element) -> list[Node]:
        if element.tag not in levels:
            return [element]
        anchor = README_ANCHOR + slugs.add(text_of(element))
        if anchor not in taken and element.attributes.setdefault("id", anchor) != anchor:
            element.children.insert(0, Element("a", {"id": anchor}, []))
        return [element._replace(tag=f"h{min(6, _TOP_LEVEL + levels.index(element.tag))}")]

    return rewrite(nodes, settle)
