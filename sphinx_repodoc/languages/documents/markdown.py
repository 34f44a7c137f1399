"""Markdown's headings, links and first paragraph, with MyST's directives that name files.

markdown-it finds the blocks. It gives no place for what is inside them, so links are matched in
the text once code and comments are blanked.
"""

import html
import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from sphinx_repodoc.languages.documents.document import (
    FILE_DIRECTIVES,
    Document,
    Paragraph,
    blanked,
)
from sphinx_repodoc.model import Outline
from sphinx_repodoc.syntax.source import Source

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*\n(?=[\w#]).*?\n\1[ \t]*(?:\n|\Z)", re.DOTALL)
_DESCRIPTION = re.compile(r"^description *[:=] *[\"']?(\w.*?)[\"']? *$", re.MULTILINE)
_CODE_OR_COMMENT = re.compile(r"<!--(?s:.*?)(?:-->|\Z)|(?<![`\\])(`++)((?:.|\n(?!\n)){1,500}?)\1")
_LINKS = (
    re.compile(r"(?<!\\)\]\([ \t]*(?:<([^<>\n]+)>|((?:[^\s()]|\([^\s()]*\))++))(?=\)|\s+[\"')])"),
    re.compile(r"(?m)^ {0,3}\[[^\]^\n]+\]:[ \t]*(?:<([^<>\n]+)>|(\S+))(?=[ \t]*(?:$|[\"'(]))"),
    re.compile(r"<(?:a|img|source)\s[^<>]{0,500}?\b(?:href|src|srcset)=[\"']([^\"'\n]+)[\"']"),
)
_DIRECTIVE = re.compile(rf"[`~:]{{3,}}\{{(?:{FILE_DIRECTIVES})\}}[ \t]+(\S+)")
_HTML_HEADING = re.compile(r"<h([1-6])\b[^<>]*>(.{0,2000}?)</h\1>", re.DOTALL)
_HTML_PARAGRAPH = re.compile(r"<p\b[^<>]*>(.{0,2000}?)</p>", re.DOTALL)
_HTML_TABLE = re.compile(r"<t(?:able|r|d)\b.*?(?:</table>|\Z)", re.DOTALL)
_TAG = re.compile(r"<[^<>]*>")
_HTML_LINK = re.compile(r"<a\b.*?</a>", re.DOTALL)
# Labels, admonitions, templates and the imports of MDX.
_NOT_PROSE = re.compile(r"\(\S+\)=|:::|!!!|\[!|\{[{%]|%|import .*['\"]|export |\[\[?_?TOC")
_MYST_ROLE = re.compile(r"\{[\w:-]+\}`[~!]?([^`<]*?)\s*(?:<[^`]*)?`")
_HEADING_ID = re.compile(r"\s*\{ ?#[^{}]*\}\s*$")


@cache
def _parser() -> "MarkdownIt":
    # Slow to import, and most rebuilds read no Markdown.
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable(["table", "strikethrough"])


class Blocks:
    """A text's blocks. Inline markup is parsed only where it is asked for."""

    def __init__(self, text: str) -> None:
        self._references: dict[str, Any] = {}
        self.tokens: list[Token] = []
        _parser().block.parse(text, _parser(), self._references, self.tokens)

    def plain(self, markup: str) -> tuple[str, bool]:
        """Return the words of *markup*, and whether any of them stands outside a link."""
        (inline,) = _parser().parseInline(_MYST_ROLE.sub(r"`\1`", markup), self._references)
        words, depth, unlinked = [], 0, False
        for token in inline.children or ():
            if token.type in ("link_open", "link_close"):
                depth += token.nesting
            elif token.type == "html_inline":
                depth += bool(re.match(r"<a\b", token.content)) - (token.content == "</a>")
                words.append(" " if token.content.startswith("<br") else "")
            elif token.type != "image":
                words.append(" " if token.type.endswith("break") else token.content)
                unlinked |= depth <= 0 and bool(re.search(r"[^\W\d_]{2}", token.content))
        return "".join(words), unlinked

    def paragraphs(self) -> Iterator[Paragraph]:
        """Yield those of prose: no badges, rows of links, lists or tables."""
        quoted = False
        for index, token in enumerate(self.tokens):
            line = token.map[0] + 1 if token.map else 0
            if token.type == "blockquote_open":
                # Right below the title, a quotation is the project's motto.
                quoted = index == 3 and not _is_warning(self.tokens[index + 1 : index + 3])
            elif token.type == "blockquote_close":
                quoted = False
            elif token.type == "paragraph_open" and token.level == quoted:
                markup = self.tokens[index + 1].content
                text, unlinked = self.plain(markup)
                if unlinked and not _NOT_PROSE.match(markup) and "](" not in text:
                    yield text, line
            elif token.type == "html_block" and not token.content.startswith("<!--"):
                for markup in _HTML_PARAGRAPH.findall(_HTML_TABLE.sub("", token.content)):
                    if len(_untagged(_HTML_LINK.sub("", markup)).strip(" \n|·•-").split()) > 2:
                        yield _untagged(markup), line


def read_markdown(source: Source) -> Outline:
    document = Document(source)
    front = _FRONT_MATTER.match(document.text)
    text = blanked(document.text, [front.span()] if front else [])
    blocks = Blocks(text)
    code = []
    for index, token in enumerate(blocks.tokens):
        first, last = (
            (token.map[0] + 1, min(token.map[1], len(source.lines))) if token.map else (0, 0)
        )
        if token.type == "heading_open":
            title, _ = blocks.plain(_HEADING_ID.sub("", blocks.tokens[index + 1].content))
            document.heading(title, int(token.tag[1]), first, first)
        elif token.type == "html_block" and not token.content.startswith("<!--"):
            for match in _HTML_HEADING.finditer(token.content):
                line = first + token.content.count("\n", 0, match.start())
                document.heading(_untagged(match[2]), int(match[1]), line, line)
        elif token.type in ("fence", "code_block"):
            code.append(source.lines.span(first, last))
            if token.info.strip() == "{toctree}" and last - first > 1:
                document.toctree(*source.lines.span(first + 1, last - 1))
            elif named := _DIRECTIVE.search(text, *source.lines.span(first, first)):
                document.link(named)
    _add_links(document, blanked(text, code))
    if front and (stated := _DESCRIPTION.search(front[0])):
        return document.finish([(stated[1], source.lines.line_of(stated.start()))])
    return document.finish(blocks.paragraphs())


def _add_links(document: Document, text: str) -> None:
    document.roles(text)
    spans = list(_CODE_OR_COMMENT.finditer(text))
    for match in spans:
        if match[2]:
            document.code_span(*match.span(2))
    text = blanked(text, (match.span() for match in spans))
    for pattern in (*_LINKS, _DIRECTIVE):
        for match in pattern.finditer(text):
            document.link(match)


def _is_warning(tokens: "list[Token]") -> bool:
    return any(re.match(r"\W*(?:note|warning|important|tip)\b", t.content, re.I) for t in tokens)


def _untagged(markup: str) -> str:
    return html.unescape(_TAG.sub("", re.sub(r"<br\b", " <br", markup)))
