"""Spell a comment whose markup has been read as Markdown, which a test can compare."""

from sphinx_repodoc.output.markdown import syntax
from sphinx_repodoc.pages.blocks import (
    Bullets,
    Emphasis,
    Example,
    Paragraph,
    Terms,
    Topic,
)


def comment_text(comment, phrase):
    return syntax.blocks(_part(part, phrase) for part in comment)


def _part(part, phrase):
    match part:
        case Paragraph():
            return _paragraph(part.phrase, phrase)
        case Example():
            return syntax.fence(part.text, part.language or "text")
        case Bullets():
            items = enumerate((comment_text(item, phrase) for item in part.items), part.start or 0)
            return "\n".join(
                syntax.item(t, "- " if part.start is None else f"{n}. ") for n, t in items
            )
        case Terms():
            return "\n".join(syntax.item(_term(term, phrase)) for term in part.terms)
        case Topic():
            title = part.title.strip() and f"**{syntax.escape(part.title.strip())}**"
            return syntax.blocks([title, comment_text(part.parts, phrase)])
        case _:
            raise TypeError(part)


def _paragraph(words, phrase):
    rows = [[]]
    for word in words:
        # Whether stars count depends on what is beside them, and emphasis is not worth the risk.
        word = word.text if isinstance(word, Emphasis) else word
        first, *rest = word.split("\n") if isinstance(word, str) else [word]
        rows[-1].append(first)
        rows += ([piece] for piece in rest)
    return "\\\n".join(filter(None, (syntax.line(phrase(row)) for row in rows)))


def _term(term, phrase):
    head = [*term.name, *([" (", *term.type, ")"] if term.type else [])]
    parts = list(term.description)
    if parts and isinstance(parts[0], Paragraph):
        head += (": ", *parts[0].phrase)
        del parts[0]
    return comment_text([Paragraph(head), *parts], phrase)
