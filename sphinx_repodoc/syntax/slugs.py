"""The anchors that GitHub gives to headings."""

import unicodedata


def _is_kept(character: str) -> bool:
    # Unlike Python's `\w`, this has combining marks, and lacks numbers such as ² and ½.
    category = unicodedata.category(character)
    return category[0] in "LM" or category in ("Nd", "Nl", "Pc") or character in " -"


class Slugs:
    """Those of one document, whose headings are added in order."""

    def __init__(self) -> None:
        self._repeats: dict[str, int] = {}

    def add(self, heading: str) -> str:
        """Return ``set-up`` for "Set up!", and ``set-up-1`` the next time."""
        slug = stem = "".join(filter(_is_kept, heading.lower())).replace(" ", "-")
        while slug in self._repeats:
            self._repeats[stem] += 1
            slug = f"{stem}-{self._repeats[stem]}"
        self._repeats[slug] = 0
        return slug
