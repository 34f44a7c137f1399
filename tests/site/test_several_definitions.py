"""Pages and links tell the definition that holds from stubs, announcements and rivals."""

from sites import Built, sphinx_project

CLOCK = """
    import sys, typing
    if typing.TYPE_CHECKING:
        def wrap(f): ...
    else:
        def wrap(f): return f
    if sys.platform == "win32":
        def tick(): pass
    else:
        def tick(): pass
"""


def test_links_from_prose(tree):
    index = "Home\n====\n\n:repo:symbol:`clock.tick`\n\n"
    index += ".. py:function:: clock.wrap(f)\n.. py:function:: clock.tick()\n"
    built = Built(tree.commit({"clock.py": CLOCK} | sphinx_project(index)))
    assert not built.warnings and not built.dead_links()
    assert "clock.tick (also defined at line 9)" in built.words("index", "p")
    assert built.hrefs("index", "dt.sig") | {"¶": ""} == {
        "[source]": "repo/clock.py.html#L5",
        "[source 1 of 2]": "repo/clock.py.html#L7",
        "[source 2 of 2]": "repo/clock.py.html#L9",
        "¶": "",
    }
    [symbols] = built.words("repo/clock.py", "#symbols")
    assert 'not (sys.platform == "win32")' in symbols


def test_a_class_has_the_plain_anchor_and_its_members(tree):
    code = """
        class Latch;
        #if TINY
        using Latch = bool;
        #else
        class Latch {
          void close() {}
        };
        #endif
        class Gate;
        class Gate {};
    """
    tree.commit({"a.h": code} | sphinx_project())
    record = tree.load().catalog.by_path["a.h"].record
    assert record.at("sym-Gate").line == 10
    [holder] = Built(tree).page("repo/a.h").select('[id="sym-Latch.close"]')
    assert "class Latch" in holder.find_parent(id=True).get_text()


def test_a_cycle_links_the_import_that_closes_it(tree):
    files = {"a.py": "def late():\n    import b\nimport b\n", "b.py": "import a\n"}
    built = Built(tree.commit(files | sphinx_project()))
    links = built.page("repo/a.py").select("#architecture a")
    assert next(a["href"] for a in links if a.get_text() == "a.py").endswith("#L3")
