"""Pick the words of a file that may become keywords, from its names, comments and headings."""

import re
from collections import Counter
from functools import lru_cache
from itertools import islice

from sphinx_repodoc.colours import COMMENTS, KEYWORDS, STRINGS
from sphinx_repodoc.extraction.filler import FILLER
from sphinx_repodoc.lines import Lines
from sphinx_repodoc.model import DOCUMENT_KINDS, Outline, Term
from sphinx_repodoc.syntax.prose import is_licence

MAX_TERMS = 40
NAME_WEIGHT = 2
"""Extra weight of a word in a definition's name, a heading or the file's purpose."""

_NAME = re.compile(r"\w+")
_NAMES_ONLY = re.sub(r"\W", " ", bytes(range(128)).decode())
_NUMBER = re.compile(r"\d+")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
# Apart, each starts with a literal, which `re` finds fast. An e-mail address is no decorator.
_ADDRESSES = (re.compile(r"://\S+"), re.compile(r"@(?<=\w@)[\w-]+\.\S+"))
# The names of directives, roles, fields and tags in comments and documents.
_MARKUP = (
    re.compile(r"\.\. [\w:-]+::"),
    re.compile(r":(?<![\w:]:)[a-z][\w:-]*:(?=[`\s])"),
    re.compile(r"```\{[\w:-]+\}"),
)
# Adverbs and participles: "accomplished", "gracefully". Not "speed", "apply" or "assembly".
_INFLECTED = re.compile(r"\w{3,}[^e]ed|\w{2,}(?:[^pbio]|[ai]b|il)ly")
_BLANKED = KEYWORDS | STRINGS
_LICENCE_REACH = 3000


@lru_cache(maxsize=100_000)
def _words(name: str) -> tuple[str, ...]:
    """Split ``maxBackoff_ms`` into the words worth indexing."""
    # A hash or an encoded blob splits into nonsense.
    if len(name) > 80 or len(_NUMBER.findall(name)) > 2 or name[0].isdigit():
        return ()
    parts = _WORD.findall(name) if name.isascii() else re.findall(r"[^\W\d_]+", name)
    words = (part.lower() for part in parts if 2 < len(part) < 25)
    return tuple(word for word in words if word not in FILLER and len(set(word)) > 1)


def _names_in(text: str) -> list[str]:
    return text.translate(_NAMES_ONLY).split() if text.isascii() else _NAME.findall(text)


def _words_in(text: str) -> set[str]:
    return {word for name in _names_in(text) for word in _words(name)}


def find_terms(lines: Lines, outline: Outline) -> tuple[Term, ...]:
    text = _indexable(lines.text, outline)
    weights: dict[str, int] = {}
    first_name: dict[str, str] = {}
    for name, count in Counter(_names_in(text)).items():
        for word in _words(name):
            if word in weights:
                weights[word] += count
            else:
                weights[word], first_name[word] = count, name
    named = _words_in(" ".join({symbol.name for symbol in outline.symbols}))
    for word in (named | _words_in(outline.summary)) & weights.keys():
        weights[word] += NAME_WEIGHT
    # A lexer may colour a key or a section as a keyword or a string.
    key_lines: dict[str, int] = {}
    for symbol in outline.symbols:
        for name in _NAME.findall(symbol.name) if symbol.kind in DOCUMENT_KINDS else ():
            for word in _words(name):
                if word not in weights:
                    weights[word], key_lines[word] = 1 + NAME_WEIGHT, symbol.line
    ranked = sorted(weights, key=lambda word: (-weights[word], word))
    concepts = (word for word in ranked if word in named or not _INFLECTED.fullmatch(word))
    return tuple(
        Term(
            word,
            weights[word],
            key_lines.get(word) or lines.line_of(_find_name(text, first_name[word])),
        )
        for word in islice(concepts, MAX_TERMS)
    )


def _indexable(text: str, outline: Outline) -> str:
    """Blank keywords, strings, addresses, markup and the licence, keeping every offset."""
    pieces = []
    position = 0
    in_licence = False
    for start, end, colour in outline.each_token():
        if colour in COMMENTS and start < _LICENCE_REACH:
            continues = in_licence and text[position:start] in ("", "\n")
            in_licence = blank = continues or is_licence(text[start:end])
        else:
            blank = colour in _BLANKED
        if blank:
            pieces += [text[position:start], " " * (end - start)]
            position = end
    pieces.append(text[position:])
    text = "".join(pieces)
    for pattern in (*_ADDRESSES, *_MARKUP):
        text = pattern.sub(lambda match: " " * len(match[0]), text)
    return text


def _find_name(text: str, name: str) -> int:
    """Return where *name* first stands as a whole word."""
    start = text.find(name)
    while start >= 0:
        end = start + len(name)
        if not _NAME.search(text[max(start - 1, 0) : start] + text[end : end + 1]):
            return start
        start = text.find(name, end)
    return 0
