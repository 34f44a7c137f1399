"""Render a README as its forge would, into HTML that can run nothing.

This happens in a worker: a parser may hang, and inside Sphinx docutils knows directives that read
files. Relative addresses are left as the author wrote them.
"""

import html
import re
from collections import Counter
from collections.abc import Callable
from typing import Any

import nh3
from docutils import nodes
from docutils.core import publish_parts
from docutils.parsers.rst import Directive, directives, roles
from docutils.parsers.rst.directives.body import CodeBlock
from docutils.writers.html5_polyglot import Writer
from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name

from sphinx_repodoc.addresses import README_ANCHOR, heading_slug
from sphinx_repodoc.colours import CLASSES
from sphinx_repodoc.discovery.detect import canonical_language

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
    "img": {"src", "alt", "width", "height"},
    "source": {"srcset", "media"},
    "span": {"class"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
    "ol": {"start"},
    "details": {"open"},
}
_TOP_HEADING = 3  # below the page's title and the section's


def render_readme(text: str, language: str) -> str:
    if language == "markdown":
        markup = _markdown(text)
    elif language == "restructuredtext":
        markup = _restructured_text(text)
    else:
        markup = f"<pre>{html.escape(text)}</pre>"
    # Headings are patched as text, so the result is cleaned once more.
    return _sanitise(_settle_headings(_sanitise(markup, _own_names)))


def _colour(code: str, name: str, _attributes: str = "") -> str:
    language = canonical_language(name)
    return (
        highlight(code, get_lexer_by_name(language), HtmlFormatter(nowrap=True)) if language else ""
    )


def _markdown(text: str) -> str:
    parser = MarkdownIt("gfm-like", {"highlight": _colour})
    parser.use(footnote_plugin).use(front_matter_plugin)
    assert parser.linkify
    # `setup.py` is no host name.
    parser.linkify.set({"fuzzy_link": False})
    markup = re.sub(r'(<t[dh]) style="text-align:(\w+)"', r'\1 align="\2"', parser.render(text))
    markup = re.sub(r"(<li>\s*(?:<p>)?)\[([ xX])\] ", _task_mark, markup)
    return re.sub(r"(<blockquote>\s*<p>)\[!([A-Z]+)\]", _alert_title, markup)


def _task_mark(match: re.Match[str]) -> str:
    return match[1] + ("☐ " if match[2] == " " else "☑ ")


def _alert_title(match: re.Match[str]) -> str:
    return f"{match[1]}<strong>{match[2].capitalize()}</strong><br>"


def _unknown_role(name: str, rawtext: str, text: str, *_: Any, **__: Any) -> Any:
    """Show ``:class:`~pkg.Pool``` as its words."""
    titled = re.fullmatch(r"(.+?)\s*<[^<>]+>", text, re.DOTALL)
    shown = titled[1] if titled else text.rpartition(".")[2] if text.startswith("~") else text
    return [nodes.literal(rawtext, shown)], []


class _SphinxCodeBlock(CodeBlock):
    option_spec = dict.fromkeys(
        ("caption", "linenos", "emphasize-lines", "name", "class", "dedent"), directives.unchanged
    )

    def run(self) -> list[nodes.Node]:
        self.options = {}
        return list(super().run())  # type: ignore[no-untyped-call]


class _Omitted(Directive):
    has_content = True
    optional_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        return []


def _restructured_text(text: str) -> str:
    for name in set(re.findall(r":([a-zA-Z][\w:+.-]{0,40}):`", text)):
        if name not in ("code", "emphasis", "strong", "sub", "sup", "subscript", "superscript"):
            roles.register_local_role(name, _unknown_role)
    for name in ("code-block", "sourcecode"):
        directives.register_directive(name, _SphinxCodeBlock)
    # `date` would make two builds differ.
    for name in ("include", "raw", "date"):
        directives.register_directive(name, _Omitted)
    settings = {
        "_disable_config": True,
        "file_insertion_enabled": False,
        "raw_enabled": False,
        "report_level": 5,
        "halt_level": 5,
        "doctitle_xform": False,
        "syntax_highlight": "short",
        "embed_stylesheet": False,
        "line_length_limit": len(text) + 1,
    }
    # Embedding an image would read a file.
    text = re.sub(r"(?m)^[ \t]+:(?:loading|scale):.*\n", "", text)
    body = publish_parts(text, writer=Writer(), settings_overrides=settings)["body"]
    literal = r'<span class="docutils literal">((?:[^<]|<span class="pre">[^<]*</span>)*)</span>'
    body = re.sub(literal, r"<code>\1</code>", body)
    return re.sub(r'<section (id="[^"]*")>\s*<(h\d)', r"<\2 \1", body)


def _own_names(tag: str, attribute: str, value: str) -> str | None:
    """Keep a README's ids apart from the page's, and its classes to those of colours."""
    if attribute in ("id", "name"):
        return README_ANCHOR + value.lower()
    return None if attribute == "class" and value not in CLASSES else value


def _sanitise(markup: str, check: Callable[[str, str, str], str | None] | None = None) -> str:
    return nh3.clean(
        markup,
        tags=_TAGS,
        attributes=_ATTRIBUTES,
        attribute_filter=check,
        url_schemes={"http", "https", "mailto"},
        link_rel=None,
    )


def _settle_headings(markup: str) -> str:
    """Give headings the forge's anchors, and levels that fit under our own."""
    levels = sorted(set(re.findall(r"<h([1-6])\b", markup)))
    seen = Counter(re.findall(r' id="([^"]*)"', markup))

    def settle(match: re.Match[str]) -> str:
        level, attributes, content = match.groups()
        if ' id="' not in attributes:
            words = html.unescape(re.sub(r"<[^>]*>", "", content)).strip()
            slug = README_ANCHOR + heading_slug(words)
            attributes += f' id="{slug}-{seen[slug]}"' if seen[slug] else f' id="{slug}"'
            seen[slug] += 1
        tag = f"h{min(6, _TOP_HEADING + levels.index(level))}"
        return f"<{tag}{attributes}>{content}</{tag}>"

    heading = r'<h([1-6])((?: [\w-]+="[^"]*")*)>(.*?)</h\1>'
    return re.sub(heading, settle, markup, flags=re.DOTALL)
