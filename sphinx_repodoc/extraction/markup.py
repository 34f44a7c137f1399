"""Sanitised HTML as a tree, so that it is never patched as text. The sanitiser closes every tag."""

import html
from collections.abc import Callable, Iterator, Sequence
from html.parser import HTMLParser
from typing import NamedTuple

VOID = ("br", "hr", "img", "source")
_MAX_DEPTH = 60


class Element(NamedTuple):
    tag: str
    attributes: dict[str, str]
    children: list["Element | str"]

    @property
    def elements(self) -> list["Element"]:
        return [child for child in self.children if isinstance(child, Element)]

    @property
    def classes(self) -> list[str]:
        return self.attributes.get("class", "").split()


Node = Element | str


def parse(markup: str) -> list[Node]:
    """Elements that lie too deep leave only their content, so that the tree can be recursed."""
    parser = _Parser()
    parser.feed(markup)
    parser.close()
    return parser.open[0].children


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("", {}, [])]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = Element(tag, {name: value or "" for name, value in attrs}, [])
        if len(self.open) > _MAX_DEPTH:
            element = self.open[-1]
        else:
            self.open[-1].children.append(element)
        if tag not in VOID:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if tag not in VOID and len(self.open) > 1:
            self.open.pop()

    def handle_data(self, data: str) -> None:
        _append(self.open[-1].children, data)


def _append(nodes: list[Node], node: Node) -> None:
    if isinstance(node, str) and nodes and isinstance(nodes[-1], str):
        nodes[-1] += node
    elif node:
        nodes.append(node)


def rewrite(nodes: Sequence[Node], change: Callable[[Element], Sequence[Node]]) -> list[Node]:
    """Put what *change* returns in the place of each element, the innermost first."""
    changed: list[Node] = []
    for node in nodes:
        if isinstance(node, str):
            _append(changed, node)
            continue
        for new in change(node._replace(children=rewrite(node.children, change))):
            _append(changed, new)
    return changed


def descendants(nodes: Sequence[Node]) -> Iterator[Element]:
    """Yield every element, in the document's order."""
    for node in nodes:
        if isinstance(node, Element):
            yield node
            yield from descendants(node.children)


def text_of(node: Node) -> str:
    if isinstance(node, str):
        return node
    if node.tag == "math":
        return node.attributes.get("alttext", "")
    return "\n" if node.tag == "br" else "".join(map(text_of, node.children))


def serialise(nodes: Sequence[Node]) -> str:
    return "".join(map(_markup, nodes))


def _markup(node: Node) -> str:
    if isinstance(node, str):
        return html.escape(node, quote=False)
    attributes = "".join(f' {key}="{html.escape(value)}"' for key, value in node.attributes.items())
    inside = "" if node.tag in VOID else f"{serialise(node.children)}</{node.tag}>"
    return f"<{node.tag}{attributes}>{inside}"
