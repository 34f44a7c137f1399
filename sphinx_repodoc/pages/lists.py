"""Lists of links and of items. One that is cut carries its rest, so a reader can have it all."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from sphinx_repodoc.pages.blocks import Block, Inline, Item, Items, Phrase, Rest, joined

FEW = 3
"""To leave out no more than this saves nothing."""

Entry = TypeVar("Entry")


def split(entries: Sequence[Entry], most: int) -> tuple[Sequence[Entry], Sequence[Entry]]:
    """Return the entries to show and the rest."""
    return (entries, ()) if len(entries) <= most + FEW else (entries[:most], entries[most:])


def cut(links: Iterable[Inline | list[Inline]], most: int) -> list[Inline]:
    """Return "a, b and 67 more". Each entry is a link, or a list of a link and its words."""
    return with_rest(*split(list(links), most))


def with_rest(
    shown: Iterable[Inline | list[Inline]], rest: Sequence[Inline | list[Inline]]
) -> list[Inline]:
    """Do as `cut` does, where the rest is worded more lightly than the first entries."""
    if not rest:
        return joined(shown)
    return [*joined(shown), Rest(f" and {len(rest):,} more", [", ", *joined(rest)])]


def listed(
    title: str, items: Sequence[Item], rest: Sequence[Item] = (), introduction: Phrase = ()
) -> list[Block]:
    """Return the list, or nothing if it is empty."""
    return [Items(title, items, rest, introduction)] if items else []
