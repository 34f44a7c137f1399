"""A README as ordinary nodes. Images become their text: LaTeX and EPUB would download them."""

import re
from collections.abc import Callable
from html.parser import HTMLParser

from docutils import nodes

from sphinx_repodoc.analysis.readme_links import is_remote
from sphinx_repodoc.extraction.markup import Element, Node, parse, rewrite, serialise, text_of
from sphinx_repodoc.pages.blocks import Readme, Ref

_MAX_LIST_DEPTH = 3
_STYLES: dict[str, type[nodes.TextElement]] = {
    **dict.fromkeys(("b", "strong", "th", "dt", "summary"), nodes.strong),
    **dict.fromkeys(("i", "em"), nodes.emphasis),
    **dict.fromkeys(("code", "tt", "kbd", "samp"), nodes.literal),
}
_NUMBERINGS = {"a": "loweralpha", "A": "upperalpha", "i": "lowerroman", "I": "upperroman"}
_LETTERS = 26
_HEADING = re.compile(r"h\d")
_BREAKS = re.compile(
    r"p|div|h\d|pre|[uo]l|li|d[ltd]|blockquote|table|tr|hr|br|details|summary|figure|figcaption"
)


def readme_nodes(
    readme: Readme, link: Callable[[Ref, nodes.Element], nodes.Element]
) -> list[nodes.Node]:
    converter = _Converter(readme, link)
    converter.feed(serialise(rewrite(parse(readme.html), _simplified)))
    converter.close()
    body = converter.homes[0]
    for kind in (nodes.list_item, nodes.bullet_list, nodes.enumerated_list):
        for empty in [node for node in body.findall(kind) if not node.astext().strip()]:
            empty.parent.remove(empty)
    for listed in body.findall(nodes.enumerated_list):
        # LaTeX stops at an item past "z".
        if "alpha" in listed["enumtype"] and listed.get("start", 1) + len(listed) > _LETTERS + 1:
            listed["enumtype"] = "arabic"
    return list(body.children)


def _simplified(element: Element) -> list[Node]:
    attributes = element.attributes
    if element.tag == "math":
        # As a formula, its TeX would be run by LaTeX, and could read files.
        code = Element("code", {}, [text_of(element)])
        return [Element("pre", {}, [code]) if attributes.get("display") == "block" else code]
    if attributes.get("data-language") == "mermaid":
        return [Element("p", {}, [Element("em", {}, ["Mermaid diagram"])]), element]
    address = attributes.get("src") or attributes.get("href", "")
    return [] if address.endswith("#gh-dark-mode-only") else [element]


class _Converter(HTMLParser):
    """Keeps headings, paragraphs, lists and code. A table's rows become lines."""

    def __init__(self, readme: Readme, link: Callable[[Ref, nodes.Element], nodes.Element]) -> None:
        super().__init__()
        self._readme = readme
        self._link = link
        self.homes: list[nodes.Element] = [nodes.container()]  # the open lists and items
        self._open: list[str] = []  # all open tags
        self._address = ""
        self._paragraph: nodes.TextElement | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        if _BREAKS.fullmatch(tag):
            self._paragraph = None
        if tag == "img":
            self.handle_data(attributes.get("alt") or "")
        elif tag not in ("br", "hr", "source"):
            self._open.append(tag)
        if tag == "a":
            self._address = attributes.get("href") or ""
        elif tag in ("td", "th") and self._paragraph:
            self._paragraph += nodes.Text(" | ")
        elif tag in ("ul", "ol", "li"):
            self.homes.append(self._new_home(tag, attributes))

    def _new_home(self, tag: str, attributes: dict[str, str | None]) -> nodes.Element:
        home = self.homes[-1]
        is_list = isinstance(home, nodes.Sequential)
        if (tag == "li") != is_list or len(self.homes) > 2 * _MAX_LIST_DEPTH:
            return home
        if tag == "ol":
            numbering = _NUMBERINGS.get(attributes.get("type") or "", "arabic")
            listed = nodes.enumerated_list(enumtype=numbering, prefix="", suffix=".")
            if re.fullmatch(r"[1-9][0-9]{0,3}", start := attributes.get("start") or ""):
                listed["start"] = int(start)
            home += listed
        else:
            home += nodes.list_item() if tag == "li" else nodes.bullet_list(bullet="*")
        added = home.children[-1]
        assert isinstance(added, nodes.Element)
        return added

    def handle_endtag(self, tag: str) -> None:
        if tag not in self._open[-1:]:
            return
        self._open.pop()
        if _BREAKS.fullmatch(tag):
            self._paragraph = None
        if tag == "a":
            self._address = ""
        elif tag in ("ul", "ol", "li"):
            self.homes.pop()

    def handle_data(self, data: str) -> None:
        is_code = "pre" in self._open
        if self._paragraph is None:
            if not data.strip() or isinstance(self.homes[-1], nodes.Sequential):
                return
            if is_code:
                self._paragraph = nodes.literal_block(language="none")
            else:
                is_heading = any(map(_HEADING.fullmatch, self._open))
                self._paragraph = nodes.rubric() if is_heading else nodes.paragraph()
                data = data.lstrip()
            self.homes[-1] += self._paragraph
        if is_code:
            self._paragraph.rawsource += data
            self._paragraph += nodes.Text(data)
        else:
            self._paragraph += self._styled(re.sub(r"\s+", " ", data))

    def _styled(self, text: str) -> nodes.Node:
        style = next((_STYLES[tag] for tag in reversed(self._open) if tag in _STYLES), nodes.inline)
        content = style("", text)
        if re.match(r"https?://[\w.-]+(/[\w./%#?=&~+-]*)?\Z", self._address, re.ASCII):
            return nodes.reference("", "", content, internal=False, refuri=self._address)
        ref = None if is_remote(self._address) else self._readme.links.get(self._address)
        return self._link(ref, content) if ref else content
