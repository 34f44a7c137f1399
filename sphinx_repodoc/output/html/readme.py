"""Write a README into a page, with its addresses and images made to work there."""

import html
import re
from typing import NamedTuple

from sphinx_repodoc.addresses import STATIC_FOLDER
from sphinx_repodoc.analysis.readme_links import ADDRESS_OF, is_remote
from sphinx_repodoc.extraction.markup import (
    Element,
    Node,
    descendants,
    parse,
    rewrite,
    serialise,
    text_of,
)
from sphinx_repodoc.output.html.text import Address
from sphinx_repodoc.pages.blocks import Readme

IMAGE_FOLDER = f"{STATIC_FOLDER}/images"

_SCHEME_QUERY = re.compile(r"\s*\(\s*prefers-color-scheme\s*:\s*(light|dark)\s*\)\s*", re.I)
_SCHEME_FRAGMENT = re.compile(r"#gh-(light|dark)-mode-only\Z")
# Themes set the style of lists, which overrides the attribute.
_LIST_STYLES = {"a": "lower-alpha", "A": "upper-alpha", "i": "lower-roman", "I": "upper-roman"}
# Only `_code` can have written this: a README has no such class, and attributes hold no quote.
_MERMAID = re.compile(r'(<figure class="rd-mermaid">.*?</figure>)', re.DOTALL)


class Mermaid(NamedTuple):
    code: str


def readme_html(readme: Readme, address: Address, site_root: str) -> str:
    links = {key: html.unescape(address(ref.path, ref.anchor)) for key, ref in readme.links.items()}
    images = {key: f"{site_root}{IMAGE_FOLDER}/{one.name}" for key, one in readme.images.items()}
    # A picture often links to itself, to be seen at its full size.
    links = images | links

    def adapt(element: Element) -> list[Node]:
        match element.tag:
            case "a":
                return [_link(element, links)]
            case "img" | "source":
                return _image(element, images)
            case "picture":
                return _picture(element)
            case "pre":
                return [_code(element)]
            case "ol" if style := _LIST_STYLES.get(element.attributes.get("type", "")):
                element.attributes["style"] = f"list-style-type:{style}"
        return [element]

    return f'<div class="rd-readme">{serialise(rewrite(parse(readme.html), adapt))}</div>\n'


def around_mermaid(markup: str) -> list[str | Mermaid]:
    """Divide a section's HTML at its Mermaid fences, for a site that can draw them."""
    pieces = enumerate(_MERMAID.split(markup))
    return [_mermaid(piece) if place % 2 else piece for place, piece in pieces]


def _mermaid(figure: str) -> Mermaid:
    return Mermaid(next(text_of(e) for e in descendants(parse(figure)) if e.tag == "pre"))


def _relocate(element: Element, addresses: dict[str, str]) -> bool:
    """Give an element its address in the site, and tell whether it has one."""
    key = ADDRESS_OF[element.tag]
    written = element.attributes.get(key, "")
    if only := _SCHEME_FRAGMENT.search(written):
        element.attributes["class"] = f"rd-{only[1]}"
    if key in element.attributes and written in addresses:
        element.attributes[key] = addresses[written]
    elif not is_remote(written):
        element.attributes.pop(key, None)
    return key in element.attributes


def _link(link: Element, links: dict[str, str]) -> Element:
    if _relocate(link, links):
        return link
    # Themes style every `a` as a link, even one that leads nowhere.
    attributes, children = link.attributes, link.children
    if (name := attributes.pop("name", "")) and attributes.setdefault("id", name) != name:
        children = [Element("span", {"id": name}, []), *children]
    return Element("span", attributes, children)


def _image(image: Element, images: dict[str, str]) -> list[Node]:
    attributes = image.attributes
    if not _relocate(image, images):
        return [attributes.get("alt", "")]
    if image.tag == "img":
        attributes.setdefault("alt", "")
        width, height = attributes.get("width", ""), attributes.get("height", "")
        # The stylesheet leaves the height free, so that an image keeps its shape as it shrinks.
        if height.isdecimal():
            has_shape = width.isdecimal()
            attributes["style"] = (
                f"aspect-ratio:{width}/{height}" if has_shape else f"height:{height}px"
            )
    return [image]


def _picture(picture: Element) -> list[Node]:
    """A browser would choose by the system's colours. The stylesheet chooses by the theme's."""
    sources: dict[str, str] = {}
    for source in picture.elements:
        if found := _SCHEME_QUERY.fullmatch(source.attributes.get("media", "")):
            sources.setdefault(found[1].lower(), source.attributes["srcset"])
    images = [element for element in descendants(picture.children) if element.tag == "img"]
    if not sources:
        return [picture]
    usual = images[0].attributes if images else {"alt": text_of(picture).strip()}
    usual = {name: value for name, value in usual.items() if name != "id"}
    spare = usual.get("src") or next(iter(sources.values()))
    # One that is hidden and lazy is not fetched.
    usual["loading"] = "lazy"
    variants = (
        Element("img", usual | {"src": sources.get(scheme, spare), "class": f"rd-{scheme}"}, [])
        for scheme in ("light", "dark")
    )
    anchors = (e.attributes["id"] for e in descendants([picture]) if "id" in e.attributes)
    return [*(Element("span", {"id": anchor}, []) for anchor in anchors), *variants]


def _code(block: Element) -> Element:
    language = block.attributes.pop("data-language", "")
    block.attributes["tabindex"] = "0"
    frame = Element("div", {"class": "highlight notranslate"}, [block])
    if language != "mermaid":
        return frame
    label = Element("figcaption", {}, ["Mermaid diagram"])
    return Element("figure", {"class": "rd-mermaid"}, [label, frame])
