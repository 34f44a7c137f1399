"""Clean an SVG so that, even in a tab of its own, it runs nothing and fetches no other file.

Elements, CSS functions and at-rules are kept only if they are known to be harmless, so that what
browsers learn later is dropped too.
"""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

import tinycss2
from tinycss2.ast import Comment, URLToken

_SVG = "{http://www.w3.org/2000/svg}"
_ELEMENTS = re.compile(
    r"svg|g|defs|symbol|use|title|desc|style|path|rect|circle|ellipse|line|polyline|polygon|text"
    r"|tspan|textPath|image|marker|pattern|mask|clipPath|linearGradient|radialGradient|stop|filter"
    r"|fe[A-Z]\w+|switch|a|foreignObject"
)
# Mermaid and draw.io write their labels in HTML.
_HTML = "{http://www.w3.org/1999/xhtml}"
_HTML_ELEMENTS = re.compile(
    r"body|div|span|p|br|hr|h[1-6]|b|i|u|s|em|strong|strike|small|big|su[bp]|font|code|pre|tt|kbd"
    r"|center|blockquote|label|[uod]l|li|d[td]|table|thead|tbody|tfoot|t[rdh]|a|style"
)
_HTML_ATTRIBUTES = re.compile(
    r"id|class|style|dir|lang|v?align|color|bgcolor|face|size|width|height|border"
    r"|(col|row)span|cell(padding|spacing)"
)
# Illustrator names its namespaces and styles so. Such an entity holds no markup and no other one.
_PLAIN_ENTITY = re.compile(r"""<!ENTITY\s+[\w.-]+\s+("[^"<&%]*"|'[^'<&%]*')\s*>""")
_MAX_EXPANSION = 10_000_000
_ACTIVE_ATTRIBUTES = re.compile(r"on.*|base|ping|.*src(set)?")
_TEXT_ATTRIBUTES = re.compile(r"id|class|title|(aria|data)-.*")
_FUNCTIONS = re.compile(
    r"(-\w+-)?("
    r"rgba?|hsla?|hwb|(ok)?(lab|lch)|color(-mix)?|light-dark|(repeating-)?\w+-gradient"
    r"|var|calc|min|max|clamp|round|mod|rem|abs|sign|a?(sin|cos|tan)|atan2|pow|sqrt|hypot|log|exp"
    r"|(matrix|translate|scale|rotate|skew)([xyz]|3d)?|perspective|steps|cubic-bezier|linear"
    r"|blur|brightness|contrast|drop-shadow|grayscale|hue-rotate|invert|opacity|saturate|sepia"
    r"|circle|ellipse|inset|polygon|path|rect|xywh|ray|local|format|tech"
    r"|not|is|where|has|lang|dir|nth-[a-z-]+|selector"
    r")"
)
_AT_RULES = re.compile(
    r"(-\w+-)?(media|supports|container|layer|scope|keyframes|starting-style|font-face|property)"
)
# An embedded SVG is refused, as it would need cleaning in turn. So is whatever could open a string
# or a comment, should a browser not take the address for one.
_INSIDE = re.compile(
    r"(#|data:(image/(png|jpe?g|gif|webp|avif)|font/[\w-]+"
    r"|application/((x-)?font-[\w-]+|octet-stream))[;,])[^\"'*\\]*",
    re.IGNORECASE,
)
# Elsewhere `url(#id)` means an image or a font, and a browser fetches the SVG again to get it.
_TAKES_AN_ELEMENT = re.compile(
    r"(-\w+-)?(fill|stroke|filter|clip-path|(mask|marker|offset|shape)(-\w+)?)|--.*"
)


def inert_svg(text: str) -> bytes | None:
    """Return only what draws, or None if *text* is no SVG."""
    values = _PLAIN_ENTITY.findall(text)
    expansion = max(map(len, values), default=0) * text.count("&")
    if len(values) != text.count("<!ENTITY") or expansion > _MAX_EXPANSION:
        return None
    try:
        # The parser drops the document type and processing instructions, such as xml-stylesheet.
        root = ElementTree.fromstring(re.sub(r"\A<\?xml[^>]*>", "", text))
        if root.tag != f"{_SVG}svg":
            return None
        for element in root.iter():
            _clean_element(element)
        cleaned: bytes = ElementTree.tostring(root, encoding="utf-8")
    except (ElementTree.ParseError, RecursionError, ValueError):
        return None
    return cleaned


def _clean_element(element: ElementTree.Element) -> None:
    if element.tag in (f"{_SVG}style", f"{_HTML}style"):
        # A browser joins the text on either side of a child.
        pieces = [element.text, *(child.tail for child in element)]
        element.text = _inert_css("".join(filter(None, pieces)))
        del element[:]
    _keep_what_draws(element)
    element.attrib = dict(_inert_attributes(element))


def _keep_what_draws(element: ElementTree.Element) -> None:
    """The text that follows a dropped child stays."""
    kept: list[ElementTree.Element] = []
    texts = [[element.text or ""]]
    for child in element:
        if _draws(child):
            kept.append(child)
            texts.append([])
        texts[-1].append(child.tail or "")
    element[:] = kept
    element.text = "".join(texts[0])
    for child, pieces in zip(kept, texts[1:], strict=True):
        child.tail = "".join(pieces)


def _draws(element: ElementTree.Element) -> bool:
    namespace, brace, name = element.tag.rpartition("}")
    known = {_SVG: _ELEMENTS, _HTML: _HTML_ELEMENTS}.get(namespace + brace)
    return bool(known and known.fullmatch(name))


def _inert_attributes(element: ElementTree.Element) -> Iterator[tuple[str, str]]:
    for key, value in element.attrib.items():
        name = key.rpartition("}")[2].lower()
        if element.tag.startswith(_HTML) and not _HTML_ATTRIBUTES.fullmatch(key):
            continue
        if name == "href":
            if _is_inside(value, takes_element=element.tag != f"{_SVG}image"):
                yield key, value
        elif not _ACTIVE_ATTRIBUTES.fullmatch(name):
            # Most attributes are read as CSS, in which a value needs a function to fetch.
            may_fetch = "(" in value and not _TEXT_ATTRIBUTES.fullmatch(name)
            yield key, _inert_css(value, name) if may_fetch else value


def _inert_css(css: str, property_name: str = "") -> str:
    """Harmless text is kept as it is: written anew, `scale(1-1)` would gain a comment."""
    tokens = tinycss2.parse_component_value_list(css)
    return tinycss2.serialize(tokens) if _disarm(tokens, property_name) else css


def _disarm(tokens: list[Any], property_name: str) -> bool:
    """Replace every token that might fetch, at any depth, and say whether there was one."""
    changed = in_unknown_rule = False
    word = ""
    for place, token in enumerate(tokens):
        if token.type == "ident":
            word = token.lower_value
        elif token == ":":
            property_name = word
        elif token.type == "at-keyword" and not _AT_RULES.fullmatch(token.lower_value):
            in_unknown_rule = True
        if in_unknown_rule or token.type == "error":
            # With nothing in its place, its neighbours could join into a new token.
            tokens[place] = Comment(0, 0, "")
            in_unknown_rule &= token != ";" and token.type != "{} block"
        elif _may_fetch(token, property_name):
            # An address that fails, so that a fallback colour or font still applies.
            tokens[place] = URLToken(0, 0, "data:,", "url(data:,)")
        elif token.type == "function":
            changed |= _disarm(token.arguments, property_name)
        elif token.type.endswith(" block"):
            changed |= _disarm(token.content, "")
        changed |= tokens[place] is not token
    return changed


def _may_fetch(token: Any, property_name: str) -> bool:
    if token.type == "function" and token.lower_name == "url":
        token, *rest = (part for part in token.arguments if part.type != "whitespace")
        if rest or token.type != "string":
            return True
    elif token.type != "url":
        return token.type == "function" and not _FUNCTIONS.fullmatch(token.lower_name)
    return not _is_inside(token.value, bool(_TAKES_AN_ELEMENT.fullmatch(property_name)))


def _is_inside(address: str, takes_element: bool) -> bool:
    return bool(_INSIDE.fullmatch(address)) and (takes_element or not address.startswith("#"))
