"""Fit a repository's text to what XML and LaTeX can hold."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from itertools import groupby

from docutils import nodes

# TeX measures a whole listing as one box, which may be no taller than about 1,300 lines.
MAX_LISTING_LINES = 400
MAX_LISTING_COLUMNS = 160

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")
# What LaTeX's default fonts have: most of Latin-1 and Latin Extended-A, and some punctuation.
_IN_PDFLATEX = re.compile(r"(?![ĦħĸĿŀŉŦŧſ])[\x00-\u017f–—‘’‚“”„†‡•…‰‹›€™←↑→↓]")
_SCRIPTS = {"LGR": re.compile("[Α-ΡΣ-Ωα-ω]"), "T2A": re.compile("[А-яЁё]")}
_CYRILLIC_LANGUAGES = ("bg", "ru", "uk")  # for which babel loads that encoding
_STAND_INS = {"☐": "[ ]", "☑": "[x]", "≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "‐": "-"}


def fit_for_print(
    part: nodes.Node, is_latex: bool, has_glyph: Callable[[str], bool] | None
) -> None:
    _fit_characters(part, has_glyph)
    if is_latex:
        for listing in list(part.findall(nodes.literal_block)):
            _divide(listing)
        for cell in part.findall(nodes.entry):
            _allow_breaks(cell)


def _fit_characters(part: nodes.Node, has_glyph: Callable[[str], bool] | None) -> None:
    for text in list(part.findall(nodes.Text)):
        fitted = _NOT_IN_XML.sub(" ", text)
        if has_glyph and not fitted.isascii():
            fitted = _within(fitted, has_glyph)
        if fitted != text:
            text.parent.replace(text, nodes.Text(fitted))
    # Sphinx colours only a block whose two texts agree.
    for listing in part.findall(nodes.literal_block):
        listing.rawsource = listing.astext()


def repertoire(engine: str, encodings: str, language: str) -> Callable[[str], bool] | None:
    """Return a test for the characters that the engine can set, if any other would stop it."""
    if engine in ("xelatex", "lualatex"):
        return None
    if language.partition("_")[0] in _CYRILLIC_LANGUAGES:
        encodings += "T2A"
    patterns = [_IN_PDFLATEX, *(found for name, found in _SCRIPTS.items() if name in encodings)]
    is_japanese = engine != "pdflatex"

    @cache
    def has_glyph(character: str) -> bool:
        is_listed = any(pattern.match(character) for pattern in patterns)
        return is_listed or (is_japanese and bool(character.encode("shift_jis", "ignore")))

    return has_glyph


def _within(text: str, has_glyph: Callable[[str], bool]) -> str:
    """Replace what cannot be set with a look-alike, or else say what was there."""
    spelled = "".join(
        character if has_glyph(character) else _look_alike(character)
        for character in unicodedata.normalize("NFC", text)
    )
    parts = []
    for is_kept, run in groupby(spelled, has_glyph):
        found = "".join(run)
        missing = f"[U+{ord(found[0]):04X}]" if len(found) == 1 else f"[{len(found)} characters]"
        parts.append(found if is_kept else missing)
    return "".join(parts)


def _look_alike(character: str) -> str:
    name = unicodedata.name(character, "")
    if name.startswith("BOX DRAWINGS"):
        is_straight = " AND " not in name
        return {"HORIZONTAL": "-", "VERTICAL": "|"}.get(name.split()[-1] * is_straight, "+")
    if unicodedata.category(character) in ("Mn", "Cf"):
        return ""
    bare = "".join(
        c for c in unicodedata.normalize("NFKD", character) if not unicodedata.combining(c)
    )
    return _STAND_INS.get(character, bare if bare.isascii() else character)


def _divide(listing: nodes.literal_block) -> None:
    rows = [
        row[start : start + MAX_LISTING_COLUMNS]
        for row in listing.rawsource.split("\n")
        for start in range(0, len(row) or 1, MAX_LISTING_COLUMNS)
    ]
    starts = range(0, len(rows), MAX_LISTING_LINES)
    texts = ("\n".join(rows[start : start + MAX_LISTING_LINES]) for start in starts)
    listing.replace_self([nodes.literal_block(text, text, **listing.attributes) for text in texts])


def _allow_breaks(cell: nodes.entry) -> None:
    """A long name would run on under the next column."""
    for name in list(cell.findall(nodes.literal)):
        first, *rest = re.findall(r"[^_-]{1,16}[_-]?|[_-]", name.astext()) or [""]
        name[:] = [nodes.Text(first)]
        for piece in rest:
            name += [nodes.raw("", r"\allowbreak{}", format="latex"), nodes.Text(piece)]
