"""A README's code and formulas: how a parser marks them, and what becomes of those marks."""

import html
import re
from collections.abc import Sequence

from pygments.lexers import get_lexer_by_name
from pygments.token import STANDARD_TYPES, Error, Text, Whitespace, _TokenType

from sphinx_repodoc.discovery.detect import canonical_language, detect_language
from sphinx_repodoc.extraction.markup import Element, Node, text_of
from sphinx_repodoc.extraction.readme.formulas import mathml

# The first word of `rust,no_run`, `js{1,3}`, `{.python}` or `python title="a.py"`.
_LANGUAGE = re.compile(r"[A-Za-z][\w+#-]{0,40}", re.ASCII)


def code_html(code: str, info: str) -> str:
    """Return a block as GitHub writes it, and as authors therefore may."""
    return f'<pre lang="{html.escape(info)}"><code>{html.escape(code)}</code></pre>\n'


def math_html(tex: str, is_display: bool) -> str:
    return f'<code class="rd-math{" rd-display" * is_display}">{html.escape(tex)}</code>'


def with_code(nodes: Sequence[Node]) -> list[Node]:
    return [node if isinstance(node, str) else _finished(node) for node in nodes]


def _finished(element: Element) -> Element:
    if element.tag == "pre" and "lang" in element.attributes:
        return _block(element)
    if element.tag == "code" and "rd-math" in element.classes:
        tex = text_of(element).strip()
        return mathml(tex, "rd-display" in element.classes) or element
    return element._replace(children=with_code(element.children))


def _block(block: Element) -> Element:
    found = _LANGUAGE.search(block.attributes.pop("lang"))
    if not found:
        return block
    name, code = found[0].lower(), text_of(block)
    if name == "math" and (formula := mathml(code.strip(), is_display=True)):
        return Element("p", block.attributes, [formula])
    attributes = block.attributes | {"data-language": name}
    return Element("pre", attributes, [Element("code", {}, _coloured(code, name))])


def _coloured(code: str, name: str) -> list[Node]:
    # GitHub also knows a language by its files' suffix, such as `yml`.
    language = canonical_language(name) or detect_language(f"example.{name}", b"")
    if not canonical_language(language):
        return [code]
    tokens = get_lexer_by_name(language, stripnl=False, ensurenl=False).get_tokens(code)
    return [
        Element("span", {"class": style}, [text]) if (style := _class_of(kind)) else text
        for kind, text in tokens
    ]


def _class_of(kind: _TokenType) -> str:
    while kind not in STANDARD_TYPES:
        kind = kind.parent or Text
    # An example need not be valid, and themes draw a red box around what is not.
    return "" if kind in (Error, Whitespace) else STANDARD_TYPES[kind]
