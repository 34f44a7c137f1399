"""A hard file costs only its own colour and symbols, and the cache never changes a result."""

import os
import pickle
import zlib

import pytest

from sphinx_repodoc.extraction import pool

from support import Found

GOOD = {"good.py": "def fine(): ...\n"}


def sabotage(monkeypatch, action):
    """Make every worker's parser misbehave on a text that holds the word "trap"."""
    patch = (
        "import os, time; import sphinx_repodoc.syntax.grammar as g; parse = g.Grammar.parse;"
        f" g.Grammar.parse = lambda s, data: {action} if b'trap' in data else parse(s, data);"
    )
    monkeypatch.setattr(pool, "_START", pool._START.replace(" serve()", f" {patch} serve()"))


@pytest.mark.parametrize(
    ("action", "cause"),
    [("os.abort()", "crashed the parser"), ("time.sleep(600)", "too long"), ("1 / 0", "failed")],
)
def test_a_failed_worker_costs_one_file_and_is_not_cached(tree, tmp_path, action, cause):
    tree.commit({**GOOD, "bad.py": "def trap(): ...  # is the longer, so it goes first\n"})
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pool, "BASE_SECONDS", 4 if "sleep" in action else pool.BASE_SECONDS)
        sabotage(patch, action)
        found = Found(tree.load(cache=tmp_path / "cache"))
    assert found.symbols("good.py") == ["function fine"]
    assert found.symbols("bad.py") == []
    assert cause in found.file("bad.py").record.problem
    assert found.file("bad.py").record.lines.text.startswith("def trap")
    assert Found(tree.load(cache=tmp_path / "cache")).symbols("bad.py") == ["function trap"]


def test_hard_files(tree):
    arms = "".join(f"  else if (x == {n}) return {n};\n" for n in range(3000))
    nested = "".join(" " * depth + "if x:\n" for depth in range(600)) + " " * 600 + "'s'\n"
    hard = {
        "arms.c": f"int pick(int x) {{\n  if (x < 0) return 0;\n{arms}}}\n",
        "nested.py": nested,
        "chain.py": "x = a" + ".b()" * 3000 + "\n",
        "bundle.js": "var a=1;" * 25_000,
        "old.py": "def greet():\n    print 'hello'\n",
        "template.py": "{% for x in y %}\ndef {{ x }}(): pass\n{% endfor %}\n",
        "merge.py": "<<<<<<< ours\ndef a(): ...\n=======\ndef b(): ...\n>>>>>>> theirs\n",
    }
    found = tree.analyse(GOOD | hard)
    assert {path: found.file(path).record.lines.text for path in hard} == hard
    assert found.symbols("good.py") == ["function fine"]
    assert found.symbols("arms.c") == ["function pick"]
    assert found.symbols("old.py") == ["function greet"]
    assert all(found.file(path).record.problem for path in ("bundle.js", "template.py", "merge.py"))
    assert all(found.repository.links)


def test_a_cached_file_is_not_parsed_again(tree, tmp_path, monkeypatch):
    tree.commit({"a.py": "def trap(): ...\n"}).load(cache=tmp_path / "cache")
    sabotage(monkeypatch, "os.abort()")
    assert Found(tree.load(cache=tmp_path / "cache")).symbols("a.py") == ["function trap"]


def test_a_changed_macro_reparses_the_files_that_use_it(tree, tmp_path):
    tree.commit({"api.h": "", "a.h": "open_lib\nclass Pool {};\nclose_lib\n"})
    tree.load(cache=tmp_path / "cache")
    tree.commit({"api.h": "#define open_lib namespace lib {\n#define close_lib }\n"})
    assert Found(tree.load(cache=tmp_path / "cache")).symbols("a.h") == Found(tree.load()).symbols(
        "a.h"
    )


class Intruder:
    def __init__(self, folder):
        self.folder = str(folder)

    def __reduce__(self):
        return os.mkdir, (self.folder,)


def test_a_damaged_or_forged_cache_is_rebuilt(tree, tmp_path):
    cache = tmp_path / "cache"
    assert tree.commit(GOOD).load(cache=cache).links
    forged = zlib.compress(pickle.dumps(Intruder(tmp_path / "ran")))
    for damage in (
        lambda b: b"",
        lambda b: b[:-9],
        lambda b: b[:40] + b"x" + b[41:],
        lambda b: forged,
    ):
        for entry in [cache / "links", *(cache / "records").iterdir()]:
            entry.write_bytes(damage(entry.read_bytes()))
        found = Found(tree.load(cache=cache))
        assert (found.symbols("good.py"), found.links("good.py", 1)) == (["function fine"], {})
    assert not (tmp_path / "ran").exists()


def test_workers_import_nothing_from_the_current_folder(tree, monkeypatch):
    tree.commit({**GOOD, "pygments.py": "open('ran', 'w')\n", "pickle.py": "open('ran', 'w')\n"})
    monkeypatch.chdir(tree.root)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    assert Found(tree.load()).symbols("good.py") == ["function fine"]
    assert not (tree.root / "ran").exists()
