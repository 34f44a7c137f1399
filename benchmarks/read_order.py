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
from sphinx_repodoc.index.index import Table
from sphinx_repodoc.index.store import unpack
from sphinx_repodoc.pipeline import load_repository
from sphinx_repodoc.settings import parse_settings


def order_faults(forwards: Repository, load: Callable[[], Repository]) -> Iterator[str]:
    """Have *load* build the repository *forwards* again, backwards, and yield what differs."""
    work_left = tables._InCells._work_left

    def reversed_work(table, keys):
        return work_left(table, lambda: list(keys())[::-1])

    with mock.patch.object(tables._InCells, "_work_left", reversed_work):
        backwards = load()
    for number, table in forwards.index.tables.items():
        twin = backwards.index.tables[number]
        one, other = _values(table), _values(twin)
        for key in sorted(one.keys() | other.keys()):
            if key not in one or key not in other or one[key] != other[key]:
                yield f"{table.name}: the value for {key!r} depends on the order"
        reads, twin_reads = table._log.all(), twin._log.all()
        for key in sorted(reads):
            if reads[key] != twin_reads.get(key):
                yield f"{table.name}: what {key!r} reads depends on the order"


def _values(table: Table) -> dict:
    return {key: unpack(packed) for key, packed in table._store.values(table.name).items()}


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
