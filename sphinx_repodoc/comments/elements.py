"""Respell the HTML blocks of Javadoc, and C#'s XML, as the rows that other dialects use."""

import html
import re

from sphinx_repodoc.comments.dialects import Dialect
from sphinx_repodoc.comments.inline import INLINE_TAG

_LISTS = {"ul", "ol", "dl", "list", "table"}
_ITEMS = {"li", "dt", "item", "tr", "listheader"}
_BREAKS = {"p", "para", "blockquote", "div", "hr", "summary", "center"}
_SILENT = {"term", "thead", "tbody", "caption", "inheritdoc", "include"}
_TAGS = {
    "param": "@param",
    "typeparam": "@tparam",
    "returns": "@return",
    "exception": "@throws",
    "seealso": "@see",
    "remarks": "@remarks",
    "value": "@remarks",
    "example": "@example",
}
_OTHERS = {"td", "th", "dd", "description", *(f"h{level}" for level in range(1, 7))}
_NAMES = "|".join(sorted({*_LISTS, *_ITEMS, *_BREAKS, *_SILENT, *_TAGS, *_OTHERS}))
_STARTS_ROW = re.compile(r"(?im)^ *+<(?:p|pre|ul|ol|summary)>")
_PIECE = re.compile(
    # An unclosed block runs to the end, as it does in a comment that was cut.
    r"<pre\b[^<>]*+>(?P<pre>.*?)(?:</pre>|\Z)"
    r"|^ *+<code\b[^<>]*+> *+\n(?P<code>.*?)(?:</code>|\Z)"
    r"|(?P<kept>^ *+```.*?(?:```|\Z)|^ *+[@\\]code\b.*?(?:[@\\]endcode|\Z)|`[^`\n]*+`"
    rf"|<code>[^\n]{{0,200}}?</code>|{INLINE_TAG})"
    rf"|<(?P<end>/?)(?P<name>{_NAMES})(?P<attributes>(?:\s++[\w-]++\s?=[^<>]*+)?)\s*+/?>\s*+"
    r"|<!--[^<>]*+>|(?P<tag>^ *+@(?=\w))",
    re.IGNORECASE | re.DOTALL | re.MULTILINE,
)
_WRAPPER = re.compile(r"\A\s*+(?:\{@code\b|<code\b[^<>]*+>|<!\[CDATA\[)")
_MAX_NESTING = 4


def without_elements(text: str, dialect: Dialect) -> str:
    if "<" not in text or dialect.is_rest or not (dialect.is_html or _STARTS_ROW.search(text)):
        return text
    return _Respelling(is_xml="</summary>" in text).of(text)


class _Respelling:
    def __init__(self, is_xml: bool) -> None:
        self._is_xml = is_xml
        self._markers: list[str] = []  # of the open lists
        self._cells = 0  # so far in a table's row

    def of(self, text: str) -> str:
        pieces: list[str] = []
        done = 0
        for match in _PIECE.finditer(text):
            pieces += (self._words(text[done : match.start()]), self._piece(match))
            done = match.end()
        return "".join([*pieces, self._words(text[done:])])

    @property
    def _margin(self) -> str:
        return "   " * min(len(self._markers), _MAX_NESTING)

    def _words(self, text: str) -> str:
        if self._markers:
            return re.sub(r"\s+", " ", text)
        return re.sub(r"\n +", "\n", text) if self._is_xml else text

    def _piece(self, match: re.Match[str]) -> str:
        if (example := match["pre"] or match["code"]) is not None:
            return f"\n\n```\n{_example(example)}\n```\n\n".replace("\n", f"\n{self._margin}")
        if match["tag"]:
            self._markers.clear()
            return "\n@"
        if match["name"]:
            return self._element(match["name"].lower(), bool(match["end"]), match["attributes"])
        return (
            self._words(match["kept"]) if self._markers and match["kept"] else match["kept"] or ""
        )

    def _element(self, name: str, is_end: bool, attributes: str) -> str:
        if name in _LISTS:
            if is_end:
                del self._markers[-1:]
            else:
                self._markers.append("1. " if name == "ol" or "number" in attributes else "-  ")
        if name in _LISTS or name in _BREAKS:
            return f"\n\n{self._margin}"
        if name[0] == "h":
            return "\n---\n" if is_end else "\n\n"
        if is_end or name in _SILENT:
            return "\n\n" if name in _TAGS else " " * is_end
        if name in _TAGS:
            value = re.search(r"\"(?:[A-Z]:)?([^\"]*)", attributes)
            return f"\n{_TAGS[name]} {value[1] if value else ''} "
        if name in _ITEMS:
            self._cells = 0
            self._markers = self._markers or ["-  "]
            return f"\n{self._margin[3:]}{self._markers[-1]}"
        self._cells += 1
        return "– " if self._cells > 1 or name == "dd" else ""


def _example(text: str) -> str:
    wrapper = _WRAPPER.match(text)
    if wrapper and "<code" not in wrapper[0]:
        return text[wrapper.end() :].rstrip().removesuffix("}").removesuffix("]]>").strip("\n")
    text = re.sub(INLINE_TAG, lambda tag: tag[2].removeprefix("#"), text)
    return html.unescape(re.sub(r"</?(?:code|b|i|em|strong)(?: [^<>]*+)?>", "", text)).strip("\n")
