"""Find a summary, which is plain, in the marked words that it was taken from."""

from sphinx_repodoc.comments.dialects import Dialect
from sphinx_repodoc.comments.inline import Marks, Span, Words, spans


def after_sentence(words: Words, sentence: str) -> list[str | Span] | None:
    """Return the rest of *words*, or None unless they start with the whole of *sentence*."""
    wanted = "".join(filter(str.isalnum, sentence))
    is_cut, found = sentence.endswith("…"), 0
    for index, word in enumerate(words):
        text = word if isinstance(word, str) else word.text
        for at, character in enumerate(text):
            if found < len(wanted):
                if character.isalnum() and character != wanted[found]:
                    return None
                found += character.isalnum()
            elif character.isspace() and isinstance(word, str):
                rest = [one for one in (text[at:].lstrip(), *words[index + 1 :]) if one]
                return None if is_cut and rest else rest
            elif character.isalnum():
                return [text[at:], *words[index + 1 :]] if not text.isascii() else None
    return [] if found == len(wanted) else None


def with_code(sentence: str, comment: str, dialect: Dialect) -> str | tuple[str, ...]:
    """Return words and code in turn, if the comment marks any part of *sentence* as code."""
    pieces: list[str] = []
    done = near = 0
    for word in spans(" ".join(comment[: 3 * len(sentence) + 100].split()), Marks(dialect, {})):
        text = word if isinstance(word, str) else word.text
        at = sentence.find(text.strip(), near, near + len(text) + 2)
        if at < 0:
            break
        near = at + len(text.strip())
        if isinstance(word, Span) and word.style == "code":
            pieces += (sentence[done:at], text)
            done = near
    return (*pieces, sentence[done:]) if pieces else sentence
