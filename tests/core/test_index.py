"""The index redoes exactly the work whose answers have changed, and survives any damage."""

import itertools
import os
import pickle
import random
import sqlite3

import pytest

from benchmarks.read_order import order_faults
from sphinx_repodoc.analysis import links
from sphinx_repodoc.index import work
from sphinx_repodoc.index.index import Index
from sphinx_repodoc.index.reads import MAX_DEPTH, Memo, Trace
from sphinx_repodoc.index.store import Store, unpack
from sphinx_repodoc.index.tables import Derived, Given, Inverted, Whole
from sphinx_repodoc.pipeline import heavy_work

from support import Found

FILES = {
    "pool.py": "def take(): ...\ndef give(): ...\n",
    "taker.py": "import pool\npool.take()\n",
    "giver.py": "import pool\npool.give()\n",
    "hopeful.py": "import pool\npool.drain()\n",
}
LINKED = {"take": "pool.py::take", "pool": "pool.py"}


class Tables:
    """Who follows whom, with a log of the work that is done."""

    def __init__(self, file, follows, read_all=None):
        self.done = []
        self.index = index = Index(Store(file, "1"))
        given = Given(index, "follows", follows)

        def logged(name, compute):
            return lambda *key: self.done.append((name, *key)) or compute(*key)

        self.known = Derived(
            index,
            "known",
            lambda: given,
            logged("known", lambda k: [n for n in given[k] if n in given]),
        )
        self.fans = Inverted(
            index, "fans", lambda: given, logged("fans", lambda k: dict.fromkeys(self.known[k], k))
        )
        self.counts = Whole(
            index, "counts", logged("counts", lambda: {k: len(self.fans[k]) for k in given})
        )
        if read_all:
            self.copy = Whole(index, "copy", logged("copy", lambda: {"": read_all(self)}))
        index.complete()
        index.commit()

    def contents(self):
        fans = [(name, list(self.fans[name])) for name in self.fans.names()]
        return [(k, self.known[k]) for k in self.counts], fans, dict(self.counts)


def test_work_is_redone_when_an_answer_changes_and_a_miss_is_an_answer(tmp_path):
    file, follows = tmp_path / "index", {"a": ["b", "x"], "b": [], "c": ["b"]}
    assert len(Tables(file, follows).done) == 7
    assert Tables(file, follows).done == []
    # What it gives is the same, so nothing after it is redone.
    assert Tables(file, follows | {"c": ["b", "y"]}).done == [("known", "c")]
    tables = Tables(file, follows | {"c": ["b", "y"], "x": []})
    redone = {("known", "a"), ("known", "x"), ("fans", "a"), ("fans", "x"), ("counts",)}
    assert (set(tables.done), tables.counts["x"]) == (redone, 1)


def test_any_changes_give_what_a_new_index_gives(tmp_path):
    generator, follows = random.Random(1), {}
    for _ in range(150):
        for name in generator.sample("abcdef", 2):
            follows[name] = generator.sample("abcdefg", generator.randint(0, 3))
        follows.pop(generator.choice("abcdefgh"), None)
        assert Tables(tmp_path / "index", follows).contents() == Tables(None, follows).contents()


@pytest.mark.parametrize(
    "read_all",
    [
        lambda tables: tables.known.everything(),
        lambda tables: dict(tables.counts.items()),
        lambda tables: list(tables.counts.values()),
    ],
)
def test_whoever_reads_a_whole_table_sees_each_change_to_it(tmp_path, read_all):
    def copy_in(file, follows):
        tables = Tables(file, follows, read_all)
        return tables.copy[""], ("copy",) in tables.done

    file = tmp_path / "index"
    for follows in (
        {"b": ["a"], "a": []},
        {"b": ["b"], "a": []},
        {"b": ["b"], "a": [], "c": []},
        {"b": ["b"], "c": []},
        {},
    ):
        assert copy_in(file, follows) == copy_in(None, follows)
        assert copy_in(file, follows)[1] is False


def test_what_is_not_committed_is_not_kept(tmp_path, monkeypatch):
    Tables(tmp_path / "index", {"a": []})
    with monkeypatch.context() as patch:
        patch.setattr(Store, "commit", Store.close)
        Tables(tmp_path / "index", {"a": ["a"]})
    assert Tables(tmp_path / "index", {"a": ["a"]}).counts["a"] == 1


def searches(edges, order):
    """Ask, for each node in turn, what it reaches and what that has read."""
    trace = Trace()

    def reach(node):
        trace.reads.add(node)
        return (node, *(found for other in edges[node] for found in memo.get(other)))[:300]

    memo, answers = Memo(trace, reach, lambda node: ()), {}
    for node in order:
        with heavy_work(), trace.recording() as reads:
            answers[node] = (memo.get(node), reads)
    return answers


def test_no_answer_and_no_read_depends_on_who_asked_first():
    generator = random.Random(1)
    for _ in range(100):
        edges = [generator.sample(range(4), generator.randint(0, 2)) for _ in range(4)]
        alone = {node: searches(edges, [node])[node] for node in range(4)}
        assert all(searches(edges, order) == alone for order in itertools.permutations(range(4)))
    chain = [[node + 1] for node in range(MAX_DEPTH + 20)] + [[]]
    nodes = range(len(chain))
    assert searches(chain, nodes) == searches(chain, reversed(nodes))
    assert len(searches(chain, [0])[0][0]) == MAX_DEPTH


def relinked(tree, cache, monkeypatch, edits):
    done, link = set(), links._link
    monkeypatch.setattr(links, "_link", lambda c, f, *r: done.add(f.path) or link(c, f, *r))
    return Found(tree.commit(edits).load(cache=cache)), done


def test_a_file_is_linked_again_only_for_the_names_that_it_asked_for(tree, tmp_path, monkeypatch):
    tree.commit(FILES).load(cache=tmp_path / "cache")
    for edits, expected in (
        ({"pool.py": FILES["pool.py"] + "def drain(): ...\n"}, {"pool.py", "hopeful.py"}),
        ({"a_first.py": "import pool\n"}, {"a_first.py"}),
        ({"giver.py": "import pool\n\npool.give()\n"}, {"giver.py"}),
    ):
        found, done = relinked(tree, tmp_path / "cache", monkeypatch, edits)
        assert done == expected
        assert found.links("taker.py", 2) == LINKED
        assert found.links("hopeful.py", 2)["drain"] == "pool.py::drain"


def test_an_occurrence_keeps_its_candidates_and_one_that_did_not_resolve_is_kept(tree):
    use = (
        "try:\n    from a import f\nexcept ImportError:\n    from b import f\ndef g():\n    f().h\n"
    )
    found = tree.analyse({"a.py": "def f(): ...\n", "b.py": "def f(): ...\n", "use.py": use})
    names = {use[o.start : o.end]: o for o in found.repository.occurrences(found.file("use.py"))}
    assert names["f"][3:] == ("sym-g", None, (("a.py", "sym-f"), ("b.py", "sym-f")))
    assert names["h"][3:] == ("sym-g", None, ())


def test_a_damaged_store_is_started_anew(tree, tmp_path):
    cache = tmp_path / "cache"
    tree.commit(FILES).load(cache=cache)
    for damage in (
        lambda content: b"",
        lambda content: content[: len(content) // 2],
        lambda content: content[:4096] + bytes(4096) + content[8192:],
        lambda content: content.replace(b"sym-take", b"sym-give"),
    ):
        (cache / "index.sqlite").write_bytes(damage((cache / "index.sqlite").read_bytes()))
        assert Found(tree.load(cache=cache)).links("taker.py", 2) == LINKED


class Intruder:
    def __init__(self, folder):
        self.folder = str(folder)

    def __reduce__(self):
        return os.mkdir, (self.folder,)


def test_a_store_runs_no_code(tmp_path):
    with pytest.raises(pickle.UnpicklingError):
        unpack(pickle.dumps(Intruder(tmp_path / "ran")))
    assert not (tmp_path / "ran").exists()
    Tables(tmp_path / "index", {"a": []})
    with sqlite3.connect(tmp_path / "index") as store:
        store.execute("CREATE TRIGGER t AFTER INSERT ON cells BEGIN DELETE FROM cells; END")
    store.close()
    assert Tables(tmp_path / "index", {"a": ["a"]}).counts["a"] == 1


def test_work_that_forks_share_gives_the_same_index(tree, tmp_path, monkeypatch):
    files = FILES | {"a.h": "int f();\n", "a.c": '#include "a.h"\nint f() { return f(); }\n'}
    alone = tree.commit(files).load()
    monkeypatch.setattr(work, "WORTH_SHARING_SECONDS", 0)
    monkeypatch.setattr(work, "_SAMPLE", 1)
    monkeypatch.setattr(work, "may_fork", lambda: True)
    assert list(order_faults(alone, lambda: tree.load(cache=tmp_path / "cache"))) == []
