"""Token classes, under Pygments' short names so that every theme's colours apply."""

from pygments.token import STANDARD_TYPES

CLASSES: tuple[str, ...] = tuple(sorted(set(STANDARD_TYPES.values())))
INDEX: dict[str, int] = {name: index for index, name in enumerate(CLASSES)}

COMMENTS = frozenset(INDEX[name] for name in ("c", "c1", "cm", "cs", "sd"))
"""The author's prose: comments and docstrings."""

KEYWORDS = frozenset(
    index
    for name, index in INDEX.items()
    if name.startswith("k") or name in {"ow", "cp", "nb", "bp"}
)
"""The language's own words."""

STRINGS = frozenset(index for name, index in INDEX.items() if name.startswith("s")) - COMMENTS
