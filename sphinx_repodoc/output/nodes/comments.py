"""Convert a comment whose markup has been read."""

from collections.abc import Callable, Iterator
from typing import assert_never

from docutils import nodes

from sphinx_repodoc.pages.blocks import (
    Bullets,
    Comment,
    Emphasis,
    Example,
    Inline,
    Paragraph,
    Phrase,
    Terms,
    Topic,
)

_Convert = Callable[[Phrase], nodes.paragraph]


def literal(text: str, language: str = "none") -> nodes.literal_block:
    # `force` keeps a lexer's doubts about the text from becoming warnings.
    return nodes.literal_block(text, text, language=language, force=True)


def comment_nodes(comment: Comment, paragraph: _Convert, in_list: bool = False) -> list[nodes.Node]:
    """LaTeX nests lists only four deep and symbols take three, so inner lists are flattened."""
    found: list[nodes.Node] = []
    for part in comment:
        match part:
            case Paragraph():
                found += map(paragraph, _rows(part.phrase))
            case Example():
                found.append(literal(part.text, part.language or "none"))
            case Topic():
                found += [paragraph([Emphasis(part.title, is_strong=True)])] if part.title else []
                found += comment_nodes(part.parts, paragraph, in_list)
            case Bullets() | Terms():
                items = [comment_nodes(item, paragraph, True) for item in _items(part, in_list)]
                if in_list:
                    found += (node for item in items for node in item)
                else:
                    found.append(_list(part, [nodes.list_item("", *item) for item in items]))
            case _:
                assert_never(part)
    return found


def _list(part: Bullets | Terms, items: list[nodes.list_item]) -> nodes.Element:
    if isinstance(part, Terms) or part.start is None:
        return nodes.bullet_list("", *items, bullet="*")
    style = {"enumtype": "arabic", "prefix": "", "suffix": "."}
    return nodes.enumerated_list("", *items, start=part.start, **style)


def _items(part: Bullets | Terms, is_flattened: bool) -> Iterator[Comment]:
    if isinstance(part, Terms):
        for name, kind, description in part.terms:
            head = [*name, *([" (", *kind, ")"] if kind else []), ": " * bool(description)]
            yield _after(head, description)
    else:
        for number, item in enumerate(part.items, part.start or 0):
            marker = "– " if part.start is None else f"{number}. "
            yield _after([marker * is_flattened], item)


def _after(head: Phrase, parts: Comment) -> Comment:
    if parts and isinstance(parts[0], Paragraph):
        return [Paragraph([*head, *parts[0].phrase]), *parts[1:]]
    return [Paragraph(head), *parts]


def _rows(phrase: Phrase) -> list[list[Inline]]:
    rows: list[list[Inline]] = [[]]
    for word in phrase:
        first, *rest = word.split("\n") if isinstance(word, str) else [word]
        rows[-1].append(first)
        rows += ([piece] for piece in rest)
    return rows
