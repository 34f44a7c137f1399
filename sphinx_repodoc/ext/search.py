"""Make Sphinx's search index the same after a rebuild as after a clean build.

Left to itself, Sphinx keeps the words of a page that is gone, and loses the index entries of each
page that it does not write again.
"""

from collections.abc import Container
from typing import Any


class ExactFormat:
    """Stands between Sphinx and the format in which it stores the search index."""

    def __init__(self, inner: Any, rewritten: Container[str]) -> None:
        """*rewritten* must hold the documents that this build writes, by the time of `dump`."""
        self._inner = inner
        self._rewritten = rewritten
        self._entries: list[tuple[str, str, list[Any]]] = []  # each a word, a docname and more

    def __getattr__(self, name: str) -> Any:
        return getattr(self._inner, name)

    def load(self, stream: Any) -> Any:
        frozen = self._inner.load(stream)
        for word, places in frozen.get("indexentries", {}).items():
            self._entries += [(word, frozen["docnames"][page], rest) for page, *rest in places]
        return frozen

    def dump(self, frozen: dict[str, Any], stream: Any) -> None:
        for kind in ("terms", "titleterms"):
            frozen[kind] = {word: pages for word, pages in frozen[kind].items() if pages != []}
        numbers = {docname: number for number, docname in enumerate(frozen["docnames"])}
        entries = {word: set(map(tuple, found)) for word, found in frozen["indexentries"].items()}
        for word, docname, rest in self._entries:
            if docname in numbers and docname not in self._rewritten:
                entries.setdefault(word, set()).add((numbers[docname], *rest))
        frozen["indexentries"] = {word: sorted(found) for word, found in entries.items()}
        self._inner.dump(frozen, stream)
