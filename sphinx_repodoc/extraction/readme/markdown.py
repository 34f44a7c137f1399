"""Markdown as HTML, with what GitHub adds to it: math, alerts, tasks, emoji and bare links."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from sphinx_repodoc.extraction.markup import Element, Node, rewrite
from sphinx_repodoc.extraction.readme.code import code_html, math_html
from sphinx_repodoc.extraction.readme.sanitiser import ALERTS

# Neither "$5 or $6" nor "$HOME/$USER" is a formula, and none reaches into a code span.
_MATH = re.compile(
    r"\$`(?P<quoted>[^`]+)`\$"
    r"|\$\$(?P<display>(?:\\.|[^$`\\])++)\$\$"
    r"|(?<![\w$])\$(?!\s)(?P<inline>(?:\\.|[^$`\\])++)(?<!\s)\$(?![\w$])",
    re.ASCII | re.DOTALL,
)
_ALERT = re.compile(rf"\[!({'|'.join(ALERTS)})\]\s*", re.IGNORECASE | re.ASCII)
_TASK = re.compile(r"\[([ xX])\] ")
_ADDRESS = re.compile(r"(?<![^\s*_~(])(www\.[\w-]+\.[\w-][^\s<]*)")
_EMOJI = re.compile(r"(?<![A-Za-z0-9:])(?::[a-z0-9_+-]+:)+(?![A-Za-z0-9])")
_VERBATIM = ("code", "kbd", "pre", "samp", "tt")


def markdown_html(text: str) -> str:
    parser = MarkdownIt("gfm-like").use(footnote_plugin).use(front_matter_plugin)
    parser.use(dollarmath_plugin, allow_labels=False, allow_blank_lines=False)
    parser.inline.ruler.at("math_inline", _inline_math)
    parser.add_render_rule("math_block", _math_block)
    parser.add_render_rule("fence", _fence)
    assert parser.linkify
    # `setup.py` is no host name, and `//comment` no address.
    parser.linkify.set({"fuzzy_link": False}).add("//", None)
    return re.sub(r'(<t[dh]) style="text-align:(\w+)"', r'\1 align="\2"', parser.render(text))


def _inline_math(state: StateInline, silent: bool) -> bool:
    found = _MATH.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        markup = math_html(found[found.lastgroup or 0], found.lastgroup == "display")
        state.push("html_inline", "", 0).content = markup
    state.pos = found.end()
    return True


def _math_block(renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    return code_html(tokens[index].content, "math")


def _fence(renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    return code_html(tokens[index].content, html.unescape(tokens[index].info))


def with_github_extras(nodes: list[Node]) -> list[Node]:
    return list(_in_prose(rewrite(nodes, _marked), is_linked=False))


def _marked(element: Element) -> list[Node]:
    """Act on a mark at the start of a quotation or of a list's item."""
    if element.tag == "blockquote" and (kind := _take_mark(element, _ALERT).lower()):
        title = Element("p", {}, [Element("strong", {}, [kind.capitalize()])])
        attributes = element.attributes | {"class": f"rd-alert rd-{kind}"}
        content = (child for child in element.children if child != Element("p", {}, []))
        return [Element("div", attributes, [title, *content])]
    if element.tag == "li" and (state := _take_mark(element, _TASK)):
        _opening(element).insert(0, "☐ " if state == " " else "☑ ")
    return [element]


def _opening(element: Element) -> list[Node]:
    """Return the children of the paragraph that an element starts with, or else its own."""
    first = next((c for c in element.children if isinstance(c, Element) or c.strip()), "")
    return first.children if isinstance(first, Element) and first.tag == "p" else element.children


def _take_mark(element: Element, mark: re.Pattern[str]) -> str:
    nodes = _opening(element)
    found = mark.match(nodes[0]) if nodes and isinstance(nodes[0], str) else None
    if not found:
        return ""
    if rest := found.string[found.end() :]:
        nodes[0] = rest
    else:
        # Two spaces after the mark make a line break.
        del nodes[: 2 if nodes[1:2] == [Element("br", {}, [])] else 1]
    return found[1]


def _in_prose(nodes: Sequence[Node], is_linked: bool) -> Iterator[Node]:
    for node in nodes:
        if isinstance(node, str):
            for place, piece in enumerate([node] if is_linked else _ADDRESS.split(node)):
                yield from _bare_link(piece) if place % 2 else [_EMOJI.sub(_emoji, piece)]
        elif node.tag in _VERBATIM:
            yield node
        else:
            inside = _in_prose(node.children, is_linked or node.tag == "a")
            yield node._replace(children=list(inside))


def _bare_link(text: str) -> list[Node]:
    """Punctuation at its end is the sentence's, and so is a bracket that it did not open."""
    end, unopened = len(text), text.count(")") - text.count("(")
    while text[end - 1] in "?!.,:;*_~'\"" or (text[end - 1] == ")" and unopened > 0):
        end -= 1
        unopened -= text[end] == ")"
    return [Element("a", {"href": f"http://{text[:end]}"}, [text[:end]]), text[end:]]


def _emoji(code: re.Match[str]) -> str:
    # Its tables are slow to load, and most READMEs have no use for them.
    from emoji import emojize

    return emojize(code[0], language="alias")
