"""Write a comment whose markup has been read."""

from collections.abc import Callable
from typing import assert_never

from sphinx_repodoc.output.html.examples import example_html
from sphinx_repodoc.output.html.text import escape
from sphinx_repodoc.pages.blocks import (
    Bullets,
    Comment,
    CommentPart,
    Example,
    Paragraph,
    Phrase,
    Terms,
    Topic,
)

OPEN_LINES = 8
"""Of a longer comment, only the start is shown at first."""

_COLUMNS = 100
_Write = Callable[[Phrase], str]


def comment_html(comment: Comment, phrase: _Write) -> str:
    if len(comment) == 1 and isinstance(comment[0], Paragraph):
        return f'<p class="rd-doc">{phrase(comment[0].phrase)}</p>'
    shown = len(comment)
    if _height(comment) > OPEN_LINES:
        shown = int(_height(comment[:1]) <= OPEN_LINES or isinstance(comment[0], Paragraph))
    html = _parts(comment[:shown], phrase)
    if rest := comment[shown:]:
        label = rest[0].title if not shown and isinstance(rest[0], Topic) else ""
        html += (
            f'<details class="rd-fold"><summary>{escape(label) or "More"}</summary>'
            f"{_parts(rest, phrase)}</details>"
        )
    return f'<div class="rd-comment">{html}</div>'


def _height(comment: Comment) -> int:
    return sum(map(_lines, comment))


def _lines(part: CommentPart) -> int:
    match part:
        case Paragraph():
            text = "".join(word if isinstance(word, str) else word.text for word in part.phrase)
            return 1 + text.count("\n") + len(text) // _COLUMNS
        case Example():
            return 2 + part.text.count("\n")
        case Bullets():
            return sum(map(_height, part.items))
        case Terms():
            return sum(_height(term.description) or 1 for term in part.terms)
        case Topic():
            return _height(part.parts) + (not _is_run_in(part))
        case _:
            assert_never(part)


def _is_run_in(topic: Topic) -> bool:
    return len(topic.parts) == 1 and isinstance(topic.parts[0], Paragraph) and bool(topic.title)


def _parts(comment: Comment, phrase: _Write) -> str:
    return "".join([_part(part, phrase) for part in comment])


def _part(part: CommentPart, phrase: _Write) -> str:
    match part:
        case Paragraph():
            return f"<p>{phrase(part.phrase)}</p>"
        case Example():
            code = example_html(part.text, part.language)
            return f'<div class="highlight notranslate"><pre tabindex="0">{code}</pre></div>'
        case Bullets():
            items = "".join(f"<li>{_parts(item, phrase)}</li>" for item in part.items)
            if part.start is None:
                return f"<ul>{items}</ul>"
            return f'<ol start="{part.start}">{items}</ol>'
        case Terms():
            rows = (
                f"<li><b>{phrase(name)}</b>{f' <i>{phrase(kind)}</i>' if kind else ''}"
                f" {_parts(description, phrase)}</li>"
                for name, kind, description in part.terms
            )
            return f'<ul class="rd-terms">{"".join(rows)}</ul>'
        case Topic():
            title = f"<b>{escape(part.title)}</b> " if part.title else ""
            style = "rd-run-in" if _is_run_in(part) else "rd-topic"
            return f'<div class="{style}">{title}{_parts(part.parts, phrase)}</div>'
        case _:
            assert_never(part)
