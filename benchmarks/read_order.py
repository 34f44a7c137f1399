"""Check that no result, and no record of what was read, depends on the order of the work.

Usage: python benchmarks/read_order.py TREE...

Each table is built twice, with its keys in opposite orders. A cache that hides its reads gives
them to whoever asks first, and so shows up as a difference.
"""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from unittest import mock

from sphinx_repodoc.analysis.repository import Repository
from sphinx_repodoc.index import tables
from sphinx_repodoc.index.store import Store, unpack
from sphinx_repodoc.pipeline import load_repository
from sphinx_repodoc.settings import parse_settings


def order_faults(forwards: Repository, load: Callable[[], Repository]) -> Iterator[str]:
    """Have *load* build the repository *forwards* again, backwards, and yield what differs."""
    work_left = tables._InCells._work_left

    def reversed_work(table, cells, keys):
        return work_left(table, cells, lambda: list(keys())[::-1])

    with mock.patch.object(tables._InCells, "_work_left", reversed_work):
        backwards = load()
    for table in forwards.index.tables.values():
        for name in (table.name, f"{table.name} by source"):
            one, other = (_cells(found.index.store, name) for found in (forwards, backwards))
            for key in sorted(one.keys() | other.keys()):
                if key not in one or key not in other or one[key][0] != other[key][0]:
                    yield f"{name}: the value for {key!r} depends on the order"
                elif one[key][1] != other[key][1]:
                    yield f"{name}: what {key!r} reads depends on the order"


def _cells(store: Store, name: str) -> dict:
    reads = store.reads(name)
    return {
        key: (unpack(packed), set(memoryview(reads[key]).cast("q")))
        for key, packed in store.values(name).items()
    }


def main() -> int:
    faults = []
    for tree in sys.argv[1:]:
        load = partial(load_repository, Path(tree), parse_settings({}))
        found = list(order_faults(load(), load))
        print(f"{tree}: {len(found)} faults", *found[:10], sep="\n  ")
        faults += found
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
