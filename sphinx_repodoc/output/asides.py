"""Asides in an output that has no colour to tell them from the words before."""

import re
from collections.abc import Iterator

from sphinx_repodoc.pages.blocks import Aside, Inline, Phrase


def set_apart(phrase: Phrase) -> Iterator[Inline]:
    for place, inline in enumerate(phrase):
        if place and isinstance(inline, Aside) and re.match(r" \w", inline.text):
            yield " —"
        yield inline
