"""File rows under the symbols that they concern, for an `Inverted` table, and gather them again."""

from collections.abc import Mapping
from typing import TypeVar

from sphinx_repodoc.index.occurrences import Target

Row = TypeVar("Row")
ByAnchor = dict[str, list[Row]]


def by_path(rows: Mapping[Target, list[Row]]) -> dict[str, ByAnchor[Row]]:
    found: dict[str, ByAnchor[Row]] = {}
    for target in sorted(rows):
        found.setdefault(target.path, {})[target.anchor] = rows[target]
    return found


def merged(by_source: Mapping[str, ByAnchor[Row]]) -> ByAnchor[Row]:
    found: ByAnchor[Row] = {}
    for by_anchor in by_source.values():
        for anchor, rows in by_anchor.items():
            found.setdefault(anchor, []).extend(rows)
    return found
