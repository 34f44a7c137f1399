"""A README, from its sanitised HTML back to Markdown, with links that work in the export.

Going through the HTML gives reST and Markdown one path, and leaves nothing that could run or that
could swallow the rest of the page. What Markdown cannot say stays HTML.
"""

import html
import re
from collections.abc import Mapping, Sequence
from itertools import groupby

from sphinx_repodoc.analysis.readme_links import is_remote
from sphinx_repodoc.extraction.markup import VOID, Element, Node, parse, rewrite, text_of
from sphinx_repodoc.output.markdown import syntax

_MAX_MARKDOWN_DEPTH = 6
_BLOCK = re.compile(
    r"h\d|p|pre|[uo]l|li|d[ltd]|blockquote|div|hr|details|summary|figure|figcaption"
    r"|table|caption|t[rdh]|thead|tbody|tfoot"
)
_EMPHASIS = {"strong": "**", "b": "**", "em": "*", "i": "*"}
_ONLY_OURS = ("class", "data-language")
_SAYABLE = {"id", "start", *_ONLY_OURS}
_ALIGNMENTS = {"left": ":--", "center": ":-:", "right": "--:"}


def readme_blocks(
    markup: str, links: Mapping[str, str], images: Mapping[str, str], has_anchors: bool
) -> list[str]:
    """*links* and *images* give the new address for each relative one that leads somewhere."""
    addresses = {"href": links, "src": images, "srcset": images}

    def adapt(element: Element) -> list[Node]:
        tag, attributes = element.tag, element.attributes
        for name in attributes.keys() & addresses.keys():
            if attributes[name] in addresses[name]:
                attributes[name] = addresses[name][attributes[name]]
            elif not is_remote(attributes[name]):
                del attributes[name]
        for name in ("class",) * (tag == "span") + ("id", "name") * (not has_anchors):
            attributes.pop(name, None)
        if tag in ("img", "source") and attributes.keys().isdisjoint(("src", "srcset")):
            return [attributes.get("alt", "")]
        if tag == "math":
            style = "rd-math" + " rd-display" * (attributes.get("display") == "block")
            return [Element("code", {"class": style}, [text_of(element)])]
        return element.children if tag in ("a", "span") and not attributes else [element]

    return _blocks(rewrite(parse(markup), adapt), 0)


def _is_block(node: Node) -> bool:
    """A link around a paragraph counts too."""
    return isinstance(node, Element) and (
        bool(_BLOCK.fullmatch(node.tag)) or any(map(_is_block, node.children))
    )


def _blocks(nodes: Sequence[Node], depth: int) -> list[str]:
    written: list[str] = []
    for is_block, run in groupby(nodes, _is_block):
        if not is_block:
            written += filter(None, [syntax.line(_inlines(list(run)))])
            continue
        for element in run:
            assert isinstance(element, Element)
            written += filter(None, _block(element, depth))
    return written


def _block(element: Element, depth: int) -> list[str]:
    is_plain = depth < _MAX_MARKDOWN_DEPTH and element.attributes.keys() <= _SAYABLE
    if is_plain and (markdown := _as_markdown(element, depth)) is not None:
        return [_anchor(element), *markdown]
    # On one line and under a tag that starts an HTML block, so none of it is read as Markdown.
    return [_html(element) if _BLOCK.fullmatch(element.tag) else f"<div>{_html(element)}</div>"]


def _as_markdown(element: Element, depth: int) -> list[str] | None:
    tag, children = element.tag, element.children
    if re.fullmatch(r"h\d", tag) and not any(map(_is_block, children)):
        return [syntax.heading(int(tag[1]), _inlines(children))]
    if "rd-alert" in element.classes:
        return [_alert(element, depth)]
    if (
        tag == "p"
        and len(children) == 1
        and any("rd-display" in e.classes for e in element.elements)
    ):
        return [syntax.fence(text_of(element), "math")]
    if tag in ("p", "div"):
        return _blocks(children, depth)
    if tag == "pre" and all(e.tag == "code" and not e.elements for e in element.elements):
        return [syntax.fence(text_of(element), element.attributes.get("data-language", ""))]
    if tag == "blockquote":
        return [_quoted(syntax.blocks(_blocks(children, depth + 1)))]
    if tag in ("ul", "ol"):
        return _list(element, depth)
    if tag == "table":
        return _table(element)
    return ["***"] if tag == "hr" else None


def _quoted(markdown: str) -> str:
    return "\n".join(f"> {row}" if row else ">" for row in markdown.split("\n"))


def _alert(alert: Element, depth: int) -> str:
    """GitHub's mark stands for the usual title. Any other title stays, in bold."""
    kind = alert.classes[-1].removeprefix("rd-")
    blocks = list(filter(None, _blocks(alert.children, depth + 1)))
    if depth == 0 and blocks[1:] and blocks[0] == f"**{kind.capitalize()}**":
        # A paragraph may follow the mark at once, but not every kind of block.
        gap = "\n" if blocks[1][0].isalpha() else "\n\n"
        return _quoted(f"[!{kind.upper()}]{gap}{syntax.blocks(blocks[1:])}")
    return _quoted(syntax.blocks(blocks))


def _anchor(element: Element) -> str:
    return syntax.anchor(element.attributes["id"]) if "id" in element.attributes else ""


def _list(element: Element, depth: int) -> list[str] | None:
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


def _holds_only(element: Element, *tags: str) -> bool:
    return all(c.tag in tags if isinstance(c, Element) else c.isspace() for c in element.children)


def _table(table: Element) -> list[str] | None:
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


def _inlines(nodes: Sequence[Node]) -> str:
    parts = [""]
    for node in nodes:
        if isinstance(node, str):
            parts.append(syntax.escape(re.sub(r"[ \t\n\r\f]+", " ", node)))
        else:
            parts.append(_inline(node, touches_mark=parts[-1].endswith(("*", "`"))))
    return "".join(parts)


def _inline(element: Element, touches_mark: bool) -> str:
    tag, attributes = element.tag, element.attributes
    if tag == "img" and attributes.keys() <= {"src", "alt"}:
        return f"![{syntax.escape(attributes.get('alt', ''))}]({syntax.url(attributes['src'])})"
    if tag in VOID or tag == "picture":
        # Markdown reads what lies between tags, but a picture has only tags.
        return _html(element) if not text_of(element).strip() else _inlines(element.children)
    if "rd-math" in element.classes:
        # GitHub's spelling, in which other parsers see code.
        return f"${syntax.code(' '.join(text_of(element).split()))}$"
    inner = _inlines(element.children)
    if tag == "a" and attributes.keys() == {"href"}:
        return f"[{inner}]({syntax.url(attributes['href'])})"
    if not attributes and not touches_mark:
        if tag == "code" and not element.elements:
            return syntax.code(text_of(element).replace("\n", " "))
        # Next to punctuation, whether asterisks count depends on what surrounds them.
        if tag in _EMPHASIS and inner[:1].isalnum() and inner[-1:].isalnum() and "*" not in inner:
            return f"{_EMPHASIS[tag]}{inner}{_EMPHASIS[tag]}"
    return f"{_start_tag(element)}{inner}</{tag}>"


def _escape_html(text: str) -> str:
    return html.escape(text).replace("\n", "&#10;").replace("\r", "&#13;")


def _start_tag(element: Element) -> str:
    kept = (item for item in element.attributes.items() if item[0] not in _ONLY_OURS)
    attributes = (f' {name}="{_escape_html(value)}"' for name, value in kept)
    return f"<{element.tag}{''.join(attributes)}>"


def _html(node: Node, keeps_lines: bool = False) -> str:
    if isinstance(node, str):
        return _escape_html(node if keeps_lines else node.replace("\n", " "))
    inner = "".join(_html(child, keeps_lines or node.tag == "pre") for child in node.children)
    return _start_tag(node) + ("" if node.tag in VOID else f"{inner}</{node.tag}>")
