"""Give a README's images one address and plain sizes, and make a link of each video."""

import re
from urllib.parse import unquote

from sphinx_repodoc.extraction.markup import Element, Node, descendants

_VIDEO = re.compile(r"[^?#]*\.(mp4|mov|webm|ogv)([?#].*)?", re.IGNORECASE)
_LENGTH = re.compile(r"\s*([0-9]{1,5})(?:\.[0-9]*)?\s*(?:(%)|px)?[\s;]*", re.IGNORECASE)


def with_media(element: Element) -> list[Node]:
    attributes = element.attributes
    if element.tag == "video":
        sources = (e.attributes for e in descendants([element]) if e.tag in ("video", "source"))
        address = next(filter(None, (source.get("src") for source in sources)), "")
        return [_video_link(address, attributes.get("title", ""))] if address else element.children
    if element.tag == "img" and _VIDEO.fullmatch(attributes.get("src", "")):
        return [_video_link(attributes["src"], attributes.get("alt", ""))]
    if element.tag == "img":
        for name in ("width", "height"):
            if found := _LENGTH.fullmatch(attributes.pop(name, "")):
                attributes[name] = found[1] + (found[2] or "")
    elif element.tag == "source" and (candidates := attributes.get("srcset", "").split()):
        # Of "a.png 1x, b.png 2x", the first will do.
        attributes["srcset"] = candidates[0].rstrip(",")
    return [element]


def _video_link(address: str, title: str) -> Element:
    name = unquote(re.split(r"[?#]", address)[0].rpartition("/")[2])
    # A forge names an upload by a random number.
    words = title or (name if "." in name else "")
    return Element("a", {"href": address}, [f"Video: {words}" if words else "Video"])
