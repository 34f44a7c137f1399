"""Projects in other people's repositories, other locales, and other programs' interpreters."""

import contextlib
import gc
import json
import os
import sys

import pytest

from benchmarks.dead_links import dead_links
from sphinx_repodoc.ext import internals, inventory, toctrees
from sphinx_repodoc.processes import may_fork

from sites import ALL_THEMES, Built, run, sphinx_project
from support import Tree

OUTER = {"diary.txt": "Private.\n"}


def documented(built):
    return {path for path in built.app.project.site.paths.values() if "." in path}


@pytest.mark.parametrize("ignored", ["", "*\n", "unpacked/\n"])
def test_a_project_inside_another_repository_does_not_publish_it(tree, ignored):
    tree.commit(OUTER).write({".gitignore": ignored})
    project = Tree(tree.root / "unpacked/demo").write({"a.py": "", **sphinx_project()})
    built = Built(project)
    assert documented(built) == {"a.py", "docs/conf.py", "docs/index.rst"}
    assert f"documenting only {project.root}" in built.warnings
    assert "To agree, set repodoc_root = '..'" in built.warnings
    assert "whole repository, set repodoc_root = '../../..'" in built.warnings
    agreed = Built(project, repodoc_root="..")
    assert (documented(agreed), agreed.warnings) == (documented(built), "")
    assert documented(Built(project, repodoc_root="../../..")) == {"diary.txt"}


def test_an_ignored_manual_at_the_top_does_not_publish_the_repository(tree):
    built = Built(tree.commit({**OUTER, ".gitignore": "docs/\n"}).write(sphinx_project()))
    assert documented(built) == {"conf.py", "index.rst"}
    assert "ignores conf.py" in built.warnings


@pytest.mark.parametrize("project", ["", "packages/demo/"])
def test_a_manual_that_is_not_added_yet_documents_its_repository(tree, project):
    tree.commit({"top.py": "", f"{project}a.py": ""})
    built = Built(Tree(tree.root / project).write(sphinx_project()))
    assert (documented(built), built.warnings) == ({"top.py", f"{project}a.py"}, "")


def test_a_generated_conf_py_among_tracked_documents_documents_its_repository(tree):
    built = Built(tree.commit({".gitignore": "conf.py\n", **sphinx_project()}))
    assert (documented(built), built.warnings) == ({".gitignore", "docs/index.rst"}, "")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, names are always Unicode")
def test_names_beyond_ascii_with_utf8_mode_off(tree, tmp_path, monkeypatch):
    odd = os.fsdecode(b"caf\xe9.py")
    files = {"données/été.py": "def f(): ...\n", odd: "x = 1\n", "README.md": "![a](é.png)\n"}
    tree.commit({**files, "é.png": b"\x89PNG\r\n\x1a\n\0", **sphinx_project()}, "Été")
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    for builder in ("html", "text", "repodoc-markdown"):
        done = run("sphinx", "-W", "-b", builder, tree.root / "docs", tmp_path / builder)
        assert (done.returncode, done.stderr) == (0, "")
    assert dead_links(tmp_path / "html")[1] == []
    assert "Été" in next((tmp_path / "html").glob("repo/donn*/*.py-*.html")).read_text("utf-8")
    assert list((tmp_path / "html/_static/repodoc/images").iterdir())
    assert (tmp_path / "repodoc-markdown/données/été.py_docs.md").is_file()
    # Our own command can switch the mode on, and so gives the usual addresses.
    assert run("sphinx_repodoc", "build", "-W", tree.root, "-o", tmp_path / "own").returncode == 0
    assert (tmp_path / "own/repo/données/été.py.html").is_file()
    scanned = json.loads(run("sphinx_repodoc", "scan", "--json", tree.root).stdout)
    assert {"données/été.py", "caf\\xe9.py"} <= {file["path"] for file in scanned["files"]}


def test_bytes_from_git_are_not_decoded_by_the_platforms_rules(tree, monkeypatch):
    tree.commit({"a.py": ""}).git("config", "remote.origin.url", os.fsdecode(b"https://h/caf\xe9"))
    tree.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40}," + os.fsdecode(b"\xe9"))
    # As on Windows.
    monkeypatch.setattr(
        os, "fsdecode", lambda n: n.decode("utf-8", "surrogatepass") if isinstance(n, bytes) else n
    )
    assert list(tree.load().files) == ["\\xe9", "a.py"]


def test_the_interpreter_is_left_as_it_was_found(tree):
    def state():
        return gc.isenabled(), gc.get_threshold(), gc.get_freeze_count(), sys.getrecursionlimit()

    before = state()
    Built(tree.commit({"a.py": "", **sphinx_project()}))
    assert state() == before


@pytest.mark.parametrize("theme", ALL_THEMES)
def test_the_shortcuts_change_no_byte(tree, tmp_path, monkeypatch, theme):
    files = dict.fromkeys(
        ["a <b> & 'c' \"d\" @e--f.py", "src/running.py", "src/runs.py"], "x = 1\n"
    )
    tree.commit(files | sphinx_project())
    quick = Built(tree, html_theme=theme).files()
    # Sphinx's digest of a theme's settings may hold an address in memory.
    del quick[".buildinfo"]
    monkeypatch.setattr(internals, "quick_search_index", lambda builder: None)
    monkeypatch.setattr(internals, "sections_for_sidebar", lambda builder, sections: sections)
    monkeypatch.setattr(toctrees, "shared_sidebars", lambda *_: contextlib.nullcontext())
    for shortcut in ("quick_fragments", "quick_contents", "quick_objects"):
        monkeypatch.setattr(internals, shortcut, lambda *_: contextlib.nullcontext())
    slow = Built(tree, out=tmp_path / "o", doctrees=tmp_path / "d", html_theme=theme).files()
    assert [name for name in quick if quick[name] != slow[name]] == []


LATE_LABEL = """
def setup(app):
    def add(app, *_):
        app.env.domains["std"].note_hyperlink_target("late", "index", "", "Late")

    app.connect("doctree-resolved", add)
"""


@pytest.mark.skipif(not may_fork(), reason="needs Linux and two cores")
@pytest.mark.parametrize("trouble", ["none", "a late label", "a failing fork"])
def test_an_inventory_that_is_written_early_is_the_same(tree, tmp_path, monkeypatch, trouble):
    monkeypatch.setattr(inventory, "WORTH_A_FORK_PAGES", 0)
    Built(tree.commit(sphinx_project() | {"a.py": "def old(): ...\n"}))
    conf = LATE_LABEL if trouble == "a late label" else ""
    tree.commit(sphinx_project("Other\n=====\n", conf) | {"a.py": "def new(): ...\n"})
    if trouble == "a failing fork":
        monkeypatch.setattr(internals, "write_inventory", None)
    rebuilt = Built(tree)
    assert ("dumping object inventory" in rebuilt.log) == (trouble != "none")
    clean = Built(tree, out=tmp_path / "o", doctrees=tmp_path / "d")
    assert rebuilt.files()["objects.inv"] == clean.files()["objects.inv"]


def test_a_sphinx_without_the_hooks_is_left_alone():
    class Bare:
        pass

    builder = Bare()
    internals.quick_search_index(builder)
    internals.forget_page_assets(builder)
    assert not internals.writes_plain_inventory(builder)
    with (
        internals.quick_fragments(builder, []),
        internals.quick_contents(builder, "", []),
        internals.quick_objects(builder, Bare(), bool),
        internals.search_index_format(builder, str),
    ):
        assert vars(builder) == {}
