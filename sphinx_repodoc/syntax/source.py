"""The input of a language's `outline`."""

from typing import NamedTuple

from sphinx_repodoc.lines import Lines

Hint = tuple["str | int | Hint", ...]
"""Knowledge from outside a file. It is part of the cache key, so keep it small and sorted."""

LEGAL_TEXT: Hint = ("licence",)
"""The hint for a licence, which has neither a summary nor terms."""


class Source(NamedTuple):
    lines: Lines  # decoded and masked
    language: str  # "cpp"
    hint: Hint = ()
    only_symbols: bool = False  # names, colours and notes may be left out, to save time
