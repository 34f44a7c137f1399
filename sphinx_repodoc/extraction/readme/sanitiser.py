"""What a README's HTML may hold. It is cleaned as the parser gives it, and again when finished."""

import re

import nh3

from sphinx_repodoc.addresses import README_ANCHOR

ALERTS = ("note", "tip", "important", "warning", "caution")

_TAGS = {
    *("a", "abbr", "b", "blockquote", "br", "caption", "cite", "code", "dd", "del", "details"),
    *("div", "dl", "dt", "em", "figcaption", "figure", "h1", "h2", "h3", "h4", "h5", "h6", "hr"),
    *("i", "img", "ins", "kbd", "li", "mark", "ol", "p", "picture", "pre", "q", "s", "samp"),
    *("small", "source", "span", "strike", "strong", "sub", "summary", "sup", "table", "tbody"),
    *("td", "tfoot", "th", "thead", "tr", "tt", "u", "ul", "var"),
}
_ATTRIBUTES = {
    "*": {"align", "id", "title", "lang", "dir"},
    "a": {"href", "name"},
    "code": {"class"},
    "div": {"class"},
    "img": {"src", "alt", "width", "height"},
    "source": {"srcset", "media"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
    "ol": {"start", "type"},
    "details": {"open"},
}
_CLASSES = {"rd-math", "rd-math rd-display", *(f"rd-alert rd-{kind}" for kind in ALERTS)}

# Only what we have made of TeX gets this far: the draft has no MathML.
_MATH_TAGS = {
    *("math", "menclose", "mfrac", "mi", "mn", "mo", "mover", "mpadded", "mphantom", "mroot"),
    *("mrow", "mspace", "msqrt", "mstyle", "msub", "msubsup", "msup", "mtable", "mtd", "mtext"),
    *("mtr", "munder", "munderover", "mmultiscripts", "mprescripts"),
}
_MATH_ATTRIBUTES = {
    *("accent", "accentunder", "alttext", "columnalign", "display", "displaystyle", "fence"),
    *("form", "largeop", "linethickness", "lspace", "mathvariant", "maxsize", "minsize"),
    *("movablelimits", "notation", "rspace", "scriptlevel", "stretchy", "symmetric", "width"),
    *("depth", "height", "mathsize", "style", "voffset"),
}
# With no function and no escape, it can name no address.
_PLAIN_STYLE = re.compile(r"[\w :;#.%-]*", re.ASCII)
_SCHEMES = {"http", "https", "mailto"}


def clean_draft(markup: str) -> str:
    return nh3.clean(
        markup,
        tags=_TAGS | {"video"},
        attributes=_ATTRIBUTES | {"video": {"src"}, "source": {"src", *_ATTRIBUTES["source"]}},
        attribute_filter=_own_names,
        url_schemes=_SCHEMES,
        link_rel=None,
    )


def _own_names(tag: str, attribute: str, value: str) -> str | None:
    """Keep a README's ids apart from the page's, and the theme's classes out of it."""
    if attribute in ("id", "name"):
        return README_ANCHOR + value.lower()
    return None if attribute == "class" and value not in _CLASSES else value


def clean_result(markup: str) -> str:
    ours = {"span": {"class"}, "pre": {"data-language"}}
    return nh3.clean(
        markup,
        tags=_TAGS | _MATH_TAGS,
        attributes=_ATTRIBUTES | ours | dict.fromkeys(_MATH_TAGS, _MATH_ATTRIBUTES),
        attribute_filter=_plain_styles,
        url_schemes=_SCHEMES,
        link_rel=None,
    )


def _plain_styles(tag: str, attribute: str, value: str) -> str | None:
    return None if attribute == "style" and not _PLAIN_STYLE.fullmatch(value) else value
