"""reStructuredText as HTML in the plain terms that the sanitiser keeps. No file is read."""

import html
import re
from typing import Any, ClassVar

from docutils import nodes
from docutils.core import publish_parts
from docutils.parsers.rst import Directive, directives, roles
from docutils.writers.html5_polyglot import HTMLTranslator, Writer

from sphinx_repodoc.extraction.readme.code import code_html, math_html
from sphinx_repodoc.extraction.readme.sanitiser import ALERTS

_STANDARD_ROLES = {
    *("code", "emphasis", "literal", "math", "pep", "raw", "rfc", "strong"),
    *("sub", "subscript", "sup", "superscript"),
}
# The alert that each admonition looks like. The rest look like notes.
_LOOKS = {
    **{kind: kind for kind in ALERTS},
    "hint": "tip",
    "attention": "warning",
    "danger": "caution",
    "error": "caution",
}
_LIST_TYPES = {"loweralpha": "a", "upperalpha": "A", "lowerroman": "i", "upperroman": "I"}
_PIXELS = {"": 1, "px": 1, "em": 16, "ex": 8, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 38, "mm": 3.8}


def rest_html(text: str) -> str:
    for name in set(re.findall(r":([a-zA-Z][\w:+.-]{0,40}):`", text)):
        if name.lower() not in _STANDARD_ROLES:
            roles.register_local_role(name, _unknown_role)
    for name in ("code", "code-block", "sourcecode"):
        directives.register_directive(name, _CodeBlock)
    # `date` would make two builds differ.
    for name in ("include", "date"):
        directives.register_directive(name, _Omitted)
    settings = {
        "_disable_config": True,
        # This also refuses the `file` and `url` options of `raw` and `csv-table`.
        "file_insertion_enabled": False,
        "raw_enabled": True,
        "report_level": 5,
        "halt_level": 5,
        "doctitle_xform": False,
        "toc_backlinks": False,
        "syntax_highlight": "none",
        "embed_stylesheet": False,
        "line_length_limit": len(text) + 1,
    }
    writer = Writer()
    writer.translator_class = _Translator
    body = publish_parts(text, writer=writer, settings_overrides=settings)["body"]
    # The sanitiser drops these elements, and their ids would go with them.
    body = re.sub(r'<section (id="[^"]*")>\s*<(h\d)', r"<\2 \1", body)
    return re.sub(r"<(/?)(?:aside|nav)\b", r"<\1div", body)


def _unknown_role(name: str, rawtext: str, text: str, *_: Any, **__: Any) -> Any:
    """Show ``:class:`~pkg.Pool``` as its words."""
    titled = re.fullmatch(r"(.+?)\s*<[^<>]+>", text, re.DOTALL)
    shown = titled[1] if titled else text.rpartition(".")[2] if text.startswith("~") else text
    return [nodes.literal(rawtext, shown)], []


class _CodeBlock(Directive):
    """Takes Sphinx's options as well as docutils' own, and ignores them."""

    has_content = True
    optional_arguments = 1
    option_spec: ClassVar = dict.fromkeys(
        (
            *("caption", "class", "dedent", "emphasize-lines", "force", "lineno-start"),
            *("linenos", "name", "number-lines"),
        ),
        directives.unchanged,
    )

    def run(self) -> list[nodes.Node]:
        markup = code_html("\n".join(self.content), "".join(self.arguments))
        return [nodes.raw("", markup, format="html")]


class _Omitted(Directive):
    has_content = True
    optional_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        return []


class _Translator(HTMLTranslator):
    """docutils says much in classes and styles, which the sanitiser drops."""

    def _write(self, markup: str) -> None:
        self.body.append(markup)
        raise nodes.SkipNode

    def visit_literal(self, node: nodes.literal) -> None:
        self._write(f"<code>{html.escape(node.astext())}</code>")

    def visit_doctest_block(self, node: nodes.doctest_block) -> None:
        self._write(code_html(node.astext(), "pycon"))

    def visit_math(self, node: nodes.math) -> None:
        self._write(math_html(node.astext(), is_display=False))

    def visit_math_block(self, node: nodes.math_block) -> None:
        self._write(code_html(node.astext(), "math"))

    def visit_admonition(self, node: nodes.admonition) -> None:
        look = next((_LOOKS[name] for name in node["classes"] if name in _LOOKS), "note")
        node["classes"] = ["rd-alert", f"rd-{look}"]
        self.body.append(self.starttag(node, "div"))

    def depart_admonition(self, node: nodes.admonition | None = None) -> None:
        self.body.append("</div>\n")

    def visit_title(self, node: nodes.title) -> None:
        if isinstance(node.parent, nodes.admonition | nodes.topic | nodes.sidebar):
            self._write(f"<p><strong>{html.escape(node.astext())}</strong></p>\n")
        super().visit_title(node)

    def visit_enumerated_list(self, node: nodes.enumerated_list) -> None:
        attributes = {"start": node.get("start"), "type": _LIST_TYPES.get(node["enumtype"])}
        self.body.append(self.starttag(node, "ol", **{k: v for k, v in attributes.items() if v}))

    def visit_figure(self, node: nodes.figure) -> None:
        attributes = {"align": node["align"]} if "align" in node else {}
        self.body.append(self.starttag(node, "figure", **attributes))

    def visit_image(self, node: nodes.image) -> None:
        """docutils' own would read the file, to embed or to scale it."""
        attributes = {"src": node["uri"], "alt": node.get("alt", node["uri"])}
        for name in ("width", "height"):
            if length := _length(node.get(name, ""), node.get("scale", 100)):
                attributes[name] = length
        if node.get("align", "center") != "center":
            attributes["align"] = node["align"]
        markup = self.emptytag(node, "img", "", **attributes)
        holder = node.parent.parent if isinstance(node.parent, nodes.reference) else node.parent
        if node.get("align") == "center":
            markup = f'<div align="center">{markup}</div>'
        self._write(markup if isinstance(holder, nodes.TextElement) else f"{markup}\n")


def _length(measure: str, scale: int) -> str:
    """Return it in pixels or per cent, which is all that HTML's attributes take."""
    found = re.fullmatch(r"([0-9]{1,5}(?:\.[0-9]*)?) *(\D*)", measure)
    if not found or found[2] not in (*_PIXELS, "%"):
        return ""
    number = float(found[1]) * _PIXELS.get(found[2], 1) * min(scale, 10_000) / 100
    return f"{round(number)}{'%' * (found[2] == '%')}"
