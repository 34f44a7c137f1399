"""A README, from its sanitised HTML back to Markdown, with links that work in the export.

Going through the HTML gives reST and Markdown one path, and leaves nothing that could run or that
could swallow the rest of the page. What Markdown cannot say stays HTML.
"""

import html
import re
from collections.abc import Mapping, Sequence
from html.parser import HTMLParser
from itertools import groupby
from typing import NamedTuple

from sphinx_repodoc.output.markdown import syntax
from sphinx_repodoc.pages.readme import is_remote

_MAX_DEPTH = 60
_MAX_MARKDOWN_DEPTH = 6
_VOID = ("br", "hr", "img", "source")
_BLOCK = re.compile(
    r"h\d|p|pre|[uo]l|li|d[ltd]|blockquote|div|hr|details|summary|figure|figcaption"
    r"|table|caption|t[rdh]|thead|tbody|tfoot"
)
_EMPHASIS = {"strong": "**", "b": "**", "em": "*", "i": "*"}
_ALIGNMENTS = {"left": ":--", "center": ":-:", "right": "--:"}


class _Element(NamedTuple):
    tag: str
    attributes: dict[str, str]
    children: list["_Element | str"]

    @property
    def elements(self) -> list["_Element"]:
        return [child for child in self.children if isinstance(child, _Element)]


_Node = _Element | str


def readme_blocks(
    markup: str, links: Mapping[str, str], images: Mapping[str, str], has_anchors: bool
) -> list[str]:
    """*links* and *images* give the new address for each relative one that leads somewhere."""
    parser = _Parser(links, images, has_anchors)
    parser.feed(markup)
    parser.close()
    return _blocks(parser.open[0].children, 0)


class _Parser(HTMLParser):
    """Builds the tree. The sanitiser has closed every tag."""

    def __init__(
        self, links: Mapping[str, str], images: Mapping[str, str], has_anchors: bool
    ) -> None:
        super().__init__()
        self._addresses = {"href": links, "src": images, "srcset": images}
        self._dropped = ("class",) if has_anchors else ("class", "id", "name")
        self.open = [_Element("", {}, [])]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {}
        for name, value in attrs:
            if name in self._addresses and not is_remote(value or ""):
                value = self._addresses[name].get(value or "")
            if value is not None and name not in self._dropped:
                attributes[name] = value
        element = _Element(tag, attributes, [])
        if tag in ("img", "source") and attributes.keys().isdisjoint(("src", "srcset")):
            self.handle_data(attributes.get("alt", ""))
        elif len(self.open) > _MAX_DEPTH or (tag in ("a", "span") and not attributes):
            element = self.open[-1]
        else:
            self.open[-1].children.append(element)
        if tag not in _VOID:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if tag not in _VOID and len(self.open) > 1:
            self.open.pop()

    def handle_data(self, data: str) -> None:
        children = self.open[-1].children
        if children and isinstance(children[-1], str):
            children[-1] += data
        else:
            children.append(data)


def _is_block(node: _Node) -> bool:
    """A link around a paragraph counts too."""
    return isinstance(node, _Element) and (
        bool(_BLOCK.fullmatch(node.tag)) or any(map(_is_block, node.children))
    )


def _text(node: _Node) -> str:
    if isinstance(node, str):
        return node
    return "\n" if node.tag == "br" else "".join(map(_text, node.children))


def _blocks(nodes: Sequence[_Node], depth: int) -> list[str]:
    written: list[str] = []
    for is_block, run in groupby(nodes, _is_block):
        if not is_block:
            written += filter(None, [syntax.line(_inlines(list(run)))])
            continue
        for element in run:
            assert isinstance(element, _Element)
            written += filter(None, _block(element, depth))
    return written


def _block(element: _Element, depth: int) -> list[str]:
    is_plain = depth < _MAX_MARKDOWN_DEPTH and element.attributes.keys() <= {"id", "start"}
    if is_plain and (markdown := _as_markdown(element, depth)) is not None:
        return [_anchor(element), *markdown]
    # On one line and under a tag that starts an HTML block, so none of it is read as Markdown.
    return [_html(element) if _BLOCK.fullmatch(element.tag) else f"<div>{_html(element)}</div>"]


def _as_markdown(element: _Element, depth: int) -> list[str] | None:
    tag, children = element.tag, element.children
    if re.fullmatch(r"h\d", tag) and not any(map(_is_block, children)):
        return [syntax.heading(int(tag[1]), _inlines(children))]
    if tag in ("p", "div"):
        return _blocks(children, depth)
    if tag == "pre" and all(e.tag == "code" and not e.elements for e in element.elements):
        return [syntax.fence(_text(element), "")]
    if tag == "blockquote":
        quoted = syntax.blocks(_blocks(children, depth + 1))
        return ["\n".join(f"> {row}" if row else ">" for row in quoted.split("\n"))]
    if tag in ("ul", "ol"):
        return _list(element, depth)
    if tag == "table":
        return _table(element)
    return ["***"] if tag == "hr" else None


def _anchor(element: _Element) -> str:
    return syntax.anchor(element.attributes["id"]) if "id" in element.attributes else ""


def _list(element: _Element, depth: int) -> list[str] | None:
    start = element.attributes.get("start", "1")
    if not re.fullmatch(r"[0-9]{1,6}", start) or not _holds_only(element, "li"):
        return None
    is_loose = any([e.tag for e in item.elements].count("p") > 1 for item in element.elements)
    items = []
    for number, item in enumerate(element.elements, int(start)):
        parts = list(filter(None, [_anchor(item), *_blocks(item.children, depth + 1)]))
        is_tight = not is_loose and len(parts) == 2 and parts[1].startswith(("- ", "1. "))
        is_tight = is_tight and not parts[0].startswith("<")
        content = ("\n".join(parts) if is_tight else syntax.blocks(parts)) or syntax.NOTHING
        items.append(syntax.item(content, f"{number}. " if element.tag == "ol" else "- "))
    return [("\n\n" if is_loose else "\n").join(items)]


def _holds_only(element: _Element, *tags: str) -> bool:
    return all(c.tag in tags if isinstance(c, _Element) else c.isspace() for c in element.children)


def _table(table: _Element) -> list[str] | None:
    """Markdown's table has one row of titles, and one line in each cell."""
    rows = [row for part in table.elements for row in part.elements]
    cells = [cell for row in rows for cell in row.elements]
    if not (
        _holds_only(table, "thead", "tbody")
        and cells
        and len({len(row.elements) for row in rows}) == 1
        and _holds_only(rows[0], "th")
        and not any(part.attributes for part in (*table.elements, *rows))
        and all(cell.attributes.keys() <= {"align"} for cell in cells)
        and not any(_is_block(child) for cell in cells for child in cell.children)
    ):
        return None
    head, *body = (syntax.table_row(_inlines(c.children) for c in row.elements) for row in rows)
    rule = (_ALIGNMENTS.get(cell.attributes.get("align", ""), "---") for cell in rows[0].elements)
    return ["\n".join([head, syntax.table_row(rule), *body])]


def _inlines(nodes: Sequence[_Node]) -> str:
    parts = [""]
    for node in nodes:
        if isinstance(node, str):
            parts.append(syntax.escape(re.sub(r"[ \t\n\r\f]+", " ", node)))
        else:
            parts.append(_inline(node, touches_mark=parts[-1].endswith(("*", "`"))))
    return "".join(parts)


def _inline(element: _Element, touches_mark: bool) -> str:
    tag, attributes = element.tag, element.attributes
    if tag == "img" and attributes.keys() <= {"src", "alt"}:
        return f"![{syntax.escape(attributes.get('alt', ''))}]({syntax.url(attributes['src'])})"
    if tag in _VOID or tag == "picture":
        # Markdown reads what lies between tags, but a picture has only tags.
        return _html(element) if not _text(element).strip() else _inlines(element.children)
    inner = _inlines(element.children)
    if tag == "a" and attributes.keys() == {"href"}:
        return f"[{inner}]({syntax.url(attributes['href'])})"
    if not attributes and not touches_mark:
        if tag == "code" and not element.elements:
            return syntax.code(_text(element).replace("\n", " "))
        # Next to punctuation, whether asterisks count depends on what surrounds them.
        if tag in _EMPHASIS and inner[:1].isalnum() and inner[-1:].isalnum() and "*" not in inner:
            return f"{_EMPHASIS[tag]}{inner}{_EMPHASIS[tag]}"
    return f"{_start_tag(element)}{inner}</{tag}>"


def _escape_html(text: str) -> str:
    return html.escape(text).replace("\n", "&#10;").replace("\r", "&#13;")


def _start_tag(element: _Element) -> str:
    attributes = (f' {name}="{_escape_html(value)}"' for name, value in element.attributes.items())
    return f"<{element.tag}{''.join(attributes)}>"


def _html(node: _Node, keeps_lines: bool = False) -> str:
    if isinstance(node, str):
        return _escape_html(node if keeps_lines else node.replace("\n", " "))
    inner = "".join(_html(child, keeps_lines or node.tag == "pre") for child in node.children)
    return _start_tag(node) + ("" if node.tag in _VOID else f"{inner}</{node.tag}>")
