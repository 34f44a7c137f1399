"""The export as a Sphinx builder, and as part of a web site."""

import re

import pytest

from benchmarks.export_check import check

from exports import contents
from sites import Built, run, sphinx_project

INDEX = "Home\n====\n\nSee :repo:symbol:`Pool`.\n"
PROJECT = {
    **sphinx_project(INDEX),
    "src/pool.py": '"""Hand out connections."""\nclass Pool: ...\n',
    "src/old.py": "OLD = 1\n",
    ".github/ci.yml": "on: push\n",
}
MARKDOWN = "repodoc-markdown"


@pytest.fixture(autouse=True)
def not_on_read_the_docs(monkeypatch):
    monkeypatch.delenv("READTHEDOCS_CANONICAL_URL", raising=False)


def test_the_builder_shares_a_doctree_folder_and_needs_none_of_our_doctrees(tree, tmp_path):
    export = Built(tree.commit(PROJECT), MARKDOWN)
    assert export.warnings == ""
    assert check(export.out, tree.root).faults == []
    assert "In the docs: Home" in export.text("src/pool.py_docs.md")
    assert not (export.doctrees / "repo/src").exists()
    for change in ({}, {"src/new/more.py": "MORE = 1\n"}):
        assert Built(tree.commit(change), MARKDOWN).warnings == ""
        html = Built(tree)
        clean = Built(tree, out=tmp_path / f"clean{len(change)}", doctrees=tmp_path / "unshared")
        assert html.warnings == ""
        assert html.text("repo/src/pool.py.html") == clean.text("repo/src/pool.py.html")
        assert html.dead_links() == []


def test_the_builder_copes_with_our_pages_in_a_numbered_toctree(tree):
    index = "Home\n====\n\n.. toctree::\n   :numbered:\n\n   repo/src/index\n"
    tree.commit({**PROJECT, **sphinx_project(index, "numfig = True\n")})
    assert Built(tree, MARKDOWN).warnings == ""


def test_a_committed_export_is_kept_current_and_never_documented(tree, tmp_path):
    out = tree.root / "exported"
    first = Built(tree.commit(PROJECT), MARKDOWN, out).files()
    again = Built(tree.commit(), MARKDOWN, out)
    assert "0 written" in again.log
    assert Built(tree, MARKDOWN).files().keys() == first.keys()
    tree.git("rm", "-q", "src/old.py")
    assert "2 removed" in Built(tree.commit(), MARKDOWN, out).log
    assert contents(out) == Built(tree, MARKDOWN, tmp_path / "clean").files()


def test_the_commands_export_and_refuse_with_one_message(tree, tmp_path):
    out = tmp_path / "out"
    done = run(
        "sphinx_repodoc", "build", tree.commit(PROJECT).root, "-o", out, "-b", MARKDOWN, "-W"
    )
    assert (done.returncode, done.stderr) == (0, "")
    (out / "index.md").write_text("mine")
    for folder, message in ((out, "edited since: index.md"), (tree.root, "holds the files")):
        refused = run("sphinx", "-b", MARKDOWN, "-d", tmp_path / "d", tree.root / "docs", folder)
        assert refused.returncode
        assert message in refused.stderr
        assert len(refused.stderr.strip().splitlines()) == 1
    assert (out / "index.md").read_text() == "mine"


def addresses(text):
    return re.findall(r"\]\((\S+)\)", text)


@pytest.mark.parametrize("builder", ["html", "dirhtml"])
def test_a_site_carries_the_export_while_it_is_switched_on(tree, builder):
    without = Built(tree.commit(PROJECT), builder).files()
    site = Built(tree, builder, repodoc_llms_txt=True)
    assert site.warnings == ""
    assert check(site.out, tree.root).faults == []
    assert "repo-markdown/src/pool.py_docs.md" in addresses(site.text("llms.txt"))
    assert "In the docs: [Home](../../" in site.text("repo-markdown/src/pool.py_docs.md")
    hidden = [name for name in site.files().keys() - without.keys() if "/." in name]
    assert hidden == ["repo-markdown/.repodoc-manifest.json"]
    assert Built(tree, builder).files().keys() == without.keys()
    assert not (site.out / "repo-markdown").exists()


def test_links_are_absolute_where_the_address_is_known(tree, monkeypatch):
    monkeypatch.setenv("READTHEDOCS_CANONICAL_URL", "https://demo.invalid/en/latest/")
    tree.commit(PROJECT)
    for baseurl, start in (("", "https://demo.invalid/en/latest"), ("https://own.invalid/a",) * 2):
        site = Built(tree, repodoc_llms_txt=True, html_baseurl=baseurl)
        found = addresses(site.text("llms.txt"))
        assert f"{start}/repo-markdown/index.md" in found
        assert all((site.out / url.removeprefix(f"{start}/")).is_file() for url in found)


WRITES_ITS_OWN = """
def setup(app):
    app.connect("build-finished", lambda app, _: (app.outdir / "llms.txt").write_text("theirs"))
"""


@pytest.mark.parametrize("conf", [WRITES_ITS_OWN, "html_extra_path = ['llms.txt']\n"])
def test_another_llms_txt_is_left_alone(tree, conf):
    Built(tree.commit(PROJECT), repodoc_llms_txt=True)
    tree.commit({**sphinx_project(INDEX, conf), "docs/llms.txt": "theirs"})
    for is_on in (True, True, False):
        site = Built(tree, repodoc_llms_txt=is_on)
        assert (site.text("llms.txt"), site.warnings) == ("theirs", "")
        assert (site.out / "repo-markdown/llms.txt").exists() == is_on
