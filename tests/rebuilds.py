"""Check that after each edit a rebuild gives what a fresh build does."""

from functools import cache

from benchmarks.read_order import order_faults
from sphinx_repodoc.cli.scan import scan_json

from support import Found


def assert_rebuilds(tree, *steps):
    """A step is an edit, then a file, a line, a name on it and its target. None removes a file."""
    for edit, user, line, name, target in steps:
        for path in [path for path, text in edit.items() if text is None]:
            (tree.root / path).unlink()
        tree.commit({path: text for path, text in edit.items() if text is not None})
        kept, fresh = tree.load(cache=tree.root.parent / "cache"), cache(tree.load)
        assert not list(order_faults(kept, fresh)), edit
        assert "".join(scan_json(kept)) == "".join(scan_json(fresh())), edit
        assert Found(kept).links(user, line).get(name) == target, edit
        kept.index.store.close()
