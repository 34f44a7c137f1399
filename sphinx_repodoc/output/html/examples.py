"""Colour the examples in comments.

A lexer is slow, and may hang here, outside the workers. So Pygments is only asked about single
words and marks, and one pattern then finds those with the strings and the numbers.
"""

import re
from functools import cache, lru_cache

from sphinx_repodoc.colours import CLASSES, COMMENTS, KEYWORDS, STRINGS
from sphinx_repodoc.output.html.text import escape
from sphinx_repodoc.syntax.lexing import lexed_tokens

_PROMPTS = {
    "pycon": ("python", r">>>|\.\.\."),
    "elixir": ("elixir", r"(?:iex|\.\.\.)(?:\(\d+\))?>"),
    "julia": ("julia", "julia>"),
    "console": ("bash", r"\$"),
}
_COMMENT_MARKS = {
    "# a": r"(?<![^\s(])\#.*",
    "// a": r"(?<!:)//.*",
    "-- a": r"--.*",
    "/* a */": r"/\*(?s:.*?)(?:\*/|\Z)",
}
_LONGEST_KEYWORD = 20


def example_html(text: str, language: str) -> str:
    if language in _PROMPTS and (language == "pycon" or re.match(_PROMPTS[language][1], text)):
        return "\n".join(_session_row(row, *_PROMPTS[language]) for row in text.split("\n"))
    return _coloured(text, language)


def _session_row(row: str, language: str, prompts: str) -> str:
    prompt = re.match(rf" *(?:{prompts})(?: |$)", row)
    if not prompt:
        return f'<span class="go">{escape(row)}</span>' if row else ""
    return f'<span class="gp">{escape(prompt[0])}</span>{_coloured(row[prompt.end() :], language)}'


def _coloured(text: str, language: str) -> str:
    pattern = _pattern(language) if language else None
    pieces: list[str] = []
    done = 0
    for match in pattern.finditer(text) if pattern else ():
        name = _keyword_class(match[0], language) if match["word"] else match.lastgroup
        if name:
            pieces += (escape(text[done : match.start()]), f'<span class="{name}">')
            pieces += (escape(match[0]), "</span>")
            done = match.end()
    return "".join(pieces) + escape(text[done:])


def _colours(sample: str, language: str) -> set[int]:
    """Return none unless the whole of *sample* is coloured."""
    # Outside its tags, PHP is text.
    tokens = lexed_tokens(sample, "javascript" if language == "php" else language)
    is_whole = sum(tokens[1::3]) - sum(tokens[::3]) == len(sample)
    return set(tokens[2::3]) if is_whole else set()


@cache
def _pattern(language: str) -> re.Pattern[str] | None:
    """A string that is not closed runs to the end of its row, so no text is read twice."""
    marks = [rule for one, rule in _COMMENT_MARKS.items() if _colours(one, language) & COMMENTS]
    quotes = [quote for quote in "\"'`" if _colours(f"{quote}a b{quote}", language) & STRINGS]
    if not marks and not quotes:
        return None
    strings = [rf"{quote}(?:[^{quote}\\\n]|\\.)*+{quote}?" for quote in quotes]
    return re.compile(
        rf"(?P<word>(?<![\w.])[A-Za-z_]\w{{1,{_LONGEST_KEYWORD}}}+\b)"
        rf"|(?P<c1>{'|'.join(marks) or '(?!)'})"
        rf"|(?P<s>{'|'.join(strings) or '(?!)'}|'\\?.')|(?P<m>(?<![\w.])[0-9][\w.]*+)"
    )


@lru_cache(maxsize=20_000)
def _keyword_class(word: str, language: str) -> str:
    colours = _colours(word, language)
    return CLASSES[min(colours)] if colours and colours <= KEYWORDS else ""
