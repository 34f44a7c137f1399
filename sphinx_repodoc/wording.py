"""Small pieces of English that pages and messages share."""

import re
from collections.abc import Iterable, Sequence

FEW = 3


def count(number: int, noun: str, plural: str = "") -> str:
    """Return "1 file" or "1,200 files"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listing(names: Sequence[str], most: int) -> str:
    """Return "a, b and c", or "a, b and 4 more"."""
    shown = (
        list(names) if len(names) <= most + 1 else [*names[:most], f"{len(names) - most:,} more"]
    )
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def a_few(names: Iterable[str], many: str) -> str:
    """Return "A and B", or "*many* such as A, B and C". A count would change with most edits."""
    different = list(dict.fromkeys(names))
    first = listing(different[:FEW], FEW)
    return first if len(different) <= FEW else f"{many} such as {first}"


def letters_of(name: str) -> str:
    """Return what `read_me`, `ReadMe` and "Read me" have in common."""
    return re.sub(r"[\W_]", "", name.lower())


def size(number: int) -> str:
    """Return "812 bytes", "3.4 kB" or "12 MB"."""
    for unit, scale in (("GB", 1e9), ("MB", 1e6), ("kB", 1e3)):
        if number >= scale:
            value = number / scale
            return f"{value:.1f} {unit}" if value < 10 else f"{value:.0f} {unit}"
    return count(number, "byte")
