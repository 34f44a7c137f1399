"""A hard file costs only its own colour and symbols, and the cache never changes a result."""

import pytest

from sphinx_repodoc.extraction import pool

from sites import Built, sphinx_project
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
    [
        ("os.abort()", "it crashed the parser"),
        ("sum(iter(int, 1))", "parsing it took too long"),
        ("time.sleep(600)", "the parser stalled on it"),
        ("1 / 0", "reading it failed (ZeroDivisionError)"),
    ],
)
def test_a_failed_worker_costs_one_file_and_is_tried_again(tree, action, cause):
    bad = "def trap(): ...  # is the longer, so it goes first\n"
    tree.commit({**GOOD, **sphinx_project(), "bad.py": bad})
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pool, "BASE_SECONDS", 3)
        patch.setattr(pool, "WALL_FACTOR", 2 if "sleep" in action else 100)
        sabotage(patch, action)
        built = Built(tree)
    assert built.page("repo/good.py").select("#sym-fine")
    assert built.words("repo/bad.py", ".rd-notice") == [
        f"Shown without colour or symbols: {cause}."
    ]
    assert built.words("repo/bad.py", ".rd-listing")[0].startswith("def trap")
    assert f"'bad.py' is shown as plain text: {cause}." in built.log
    assert built.warnings == ""
    assert Built(tree).page("repo/bad.py").select("#sym-trap")


def test_time_spent_waiting_for_the_machine_does_not_count(tree, monkeypatch):
    monkeypatch.setattr(pool, "BASE_SECONDS", 2)
    monkeypatch.setattr(pool, "WALL_FACTOR", 100)
    sabotage(monkeypatch, "(time.sleep(3) or parse(s, data))")
    assert tree.analyse({"a.py": "def trap(): ...\n"}).symbols("a.py") == ["function trap"]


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
    assert all(found.repository.links[path].imports == () for path in hard)
    assert found.links("chain.py", 1) == {}


def test_a_cached_file_is_not_parsed_again(tree, tmp_path, monkeypatch):
    tree.commit({"a.py": "def trap(): ...\n"}).load(cache=tmp_path / "cache")
    sabotage(monkeypatch, "os.abort()")
    assert Found(tree.load(cache=tmp_path / "cache")).symbols("a.py") == ["function trap"]


def test_a_changed_macro_reparses_the_files_that_use_it(tree, tmp_path):
    tree.commit({"api.h": "", "a.h": "open_lib\nclass Pool {};\nclose_lib\n"})
    tree.load(cache=tmp_path / "cache")
    tree.commit({"api.h": "#define open_lib namespace lib {\n#define close_lib }\n"})
    assert "class lib::Pool" in Found(tree.load(cache=tmp_path / "cache")).symbols("a.h")
    tree.git("rm", "-q", "api.h")
    found = Found(tree.load(cache=tmp_path / "cache"))
    assert found.symbols("a.h") == Found(tree.load()).symbols("a.h")
    assert "class lib::Pool" not in found.symbols("a.h")


def test_workers_import_nothing_from_the_current_folder(tree, monkeypatch):
    tree.commit({**GOOD, "pygments.py": "open('ran', 'w')\n", "pickle.py": "open('ran', 'w')\n"})
    monkeypatch.chdir(tree.root)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    assert Found(tree.load()).symbols("good.py") == ["function fine"]
    assert not (tree.root / "ran").exists()
