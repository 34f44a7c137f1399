"""A sentence without its markup, for summaries and search results."""

import html
import re

from sphinx_repodoc.comments.dialects import ANY
from sphinx_repodoc.comments.inline import Marks, spans

_MARKS = Marks(ANY, {})
_BLOCK = r"(?:p|para|br|ul|ol|li|pre|h[1-6]|blockquote|summary|remarks|value|returns)"
_LEFT_OVER = re.compile(
    # Inside a sentence, an opening tag is more likely its subject: "Emits a <p> element".
    rf"(?:(?<![\w,] )(?<![\w,])<{_BLOCK}>|</{_BLOCK}>|<(?:{_BLOCK}|inheritdoc) ?/>"
    r"|(?<!\S)[\\@](?:brief|short|details|summary|desc|description|rst|endrst)(?!\S))"
    # Shorter names between bars are likelier to be mathematics.
    r"|(?<![^\s(])\|(?P<substitution>[a-z][\w-]{2,40})\|_{0,2}(?![^\s.,;:)])"
    r"|(?P<entity>&(?:lt|gt|amp|quot|apos|nbsp|[mn]dash|\#\d{2,4});)",
    re.IGNORECASE,
)


def plain(text: str) -> str:
    """Return the words of a sentence or a paragraph in any dialect. Plain text is left alone."""
    found = "".join(
        _LEFT_OVER.sub(_words_of, word) if isinstance(word, str) else word.text
        for word in spans(text, _MARKS)
    )
    return text if found == text else re.sub(r"(?<=\S) {2,}", " ", found).strip()


def _words_of(match: re.Match[str]) -> str:
    return match["substitution"] or html.unescape(match["entity"] or " ")
