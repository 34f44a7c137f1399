"""Join the documents of the site around our pages with the files and symbols that they name."""

import contextlib
from collections.abc import Mapping
from typing import NamedTuple

from sphinx_repodoc.addresses import CHANGES_PAGE
from sphinx_repodoc.analysis.api_objects import ApiObject
from sphinx_repodoc.analysis.lookup import Lookup, NotFound
from sphinx_repodoc.index.catalog import Catalog
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.index.tables import Derived, Given, Inverted


class HostPage(NamedTuple):
    title: str
    references: tuple[tuple[str, str], ...] = ()  # each a role and its target
    included: tuple[str, ...] = ()  # the files that it shows by `literalinclude` and its like
    objects: tuple[ApiObject, ...] = ()  # in the order of their names


class Host(NamedTuple):
    pages: Mapping[str, HostPage]  # by docname
    external_urls: Mapping[str, str]  # of dotted Python names, in other projects' documentation
    changes_page: str = CHANGES_PAGE  # the name that the host leaves free for it


NO_HOST = Host({}, {})


class Mention(NamedTuple):
    """What one document says of one file or folder."""

    title: str
    symbols: list[str]  # their anchors
    ranges: list[tuple[int, int]]


class HostLinks:
    def __init__(self, catalog: Catalog, lookup: Lookup, host: Host) -> None:
        self._files = catalog.by_path
        self._lookup = lookup
        index = catalog.index
        self.pages = pages = Given(index, "host pages", host.pages)
        self.external_urls = Given(index, "external addresses", host.external_urls)
        # By path, and then by docname.
        self.mentions = Inverted(index, "mentions in prose", lambda: pages, self._mentions_in)
        # By docname: the objects that are symbols of ours.
        self.described = Derived(index, "API objects", lambda: pages, self._described_in)
        self._entries = Inverted(index, "API entries", lambda: pages, self._entries_in)

    def api_entries(self, path: str) -> dict[str, tuple[str, str, str]]:
        """Return by anchor the name, docname and anchor under which each symbol is described."""
        rows = ((*row, docname) for docname, rows in self._entries[path].items() for row in rows)
        entries: dict[str, tuple[str, str, str]] = {}
        for (name, anchor, *_), symbol, docname in sorted(rows):
            # An inherited method is described under each subclass too; its own class comes first.
            is_own = name.endswith("." + self._files[path].record.at(symbol).qualname)
            if is_own or symbol not in entries:
                entries[symbol] = (name, docname, anchor)
        return entries

    def _mentions_in(self, docname: str) -> dict[str, Mention]:
        page = self.pages[docname]
        mentions = {path: Mention(page.title, [], []) for path in page.included}
        for role, target in page.references:
            if role != "keyword":
                with contextlib.suppress(NotFound):
                    found = self._lookup.find(role, target)
                    mention = mentions.setdefault(found.path, Mention(page.title, [], []))
                    if found.symbol:
                        mention.symbols.append(found.symbol.anchor)
                    elif found.last > found.first:
                        mention.ranges.append((found.first, found.last))
        return mentions

    def _described_in(self, docname: str) -> list[tuple[ApiObject, Target]]:
        """Objects are matched by name, and nothing is imported."""
        matches = ((one, self._lookup.api_object(one)) for one in self.pages[docname].objects)
        return [(one, found[0]) for one, found in matches if len(found) == 1]

    def _entries_in(self, docname: str) -> dict[str, list[tuple[ApiObject, str]]]:
        entries: dict[str, list[tuple[ApiObject, str]]] = {}
        for described, target in self.described[docname]:
            if not described.is_alias:
                entries.setdefault(target.path, []).append((described, target.anchor))
        return entries
