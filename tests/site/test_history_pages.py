"""History, blame and changes in real builds: what they show, rewrite, keep and run."""

import json
import re
import shutil

import pytest

from sites import Built, all_stored, run, sphinx_project
from support import Tree

FORGE = "https://github.com/o/r"
FILES = {
    **sphinx_project(),
    "lib/pool.py": "def get(): ...\n\ndef drain(): ...\n",
    "far/alone.py": "def alone(): ...\n",
}
EDITED = {"lib/pool.py": "def get(timeout): ...\n\nclass Lease:\n    def end(self): ...\n"}


@pytest.fixture
def project(tree):
    tree.commit(FILES, "Start").git("tag", "v1")
    tree.git("remote", "add", "origin", FORGE)
    return tree.commit(EDITED, "Add <b>leases</b> (#12)")


def test_the_history_section_links_commits_pull_requests_and_the_forge(project):
    head, first = project.git("rev-list", "HEAD").split()
    built = Built(project)
    assert built.words("repo/lib/pool.py", "#history li") == [
        f"2024-05-01 {head[:7]} Add <b>leases</b> (#12)",
        f"2024-05-01 {first[:7]} Start",
    ]
    assert built.hrefs("repo/lib/pool.py", "#history > :not(h2)") == {
        head[:7]: f"{FORGE}/commit/{head}",
        "#12": f"{FORGE}/pull/12",
        first[:7]: f"{FORGE}/commit/{first}",
        "history": f"{FORGE}/commits/{head}/lib/pool.py",
        "blame": f"{FORGE}/blame/{head}/lib/pool.py",
    }
    assert f"{FORGE}/pull/12" in Built(project, "repodoc-markdown").text("lib/pool.py_docs.md")
    assert not Built(project, repodoc_sections=["source"]).words("repo/lib/pool.py", "#history")


def test_a_file_with_uncommitted_edits_says_so(project):
    Built(project)
    built = Built(project.write({"far/alone.py": "\n\ndef alone(): ...\n"}))
    assert "Last changenot committed yet" in built.words("repo/far/alone.py", "#metadata dl div")
    assert "data-forge" not in built.text("repo/far/alone.py.html")
    assert "not committed" not in Built(project.commit()).text("repo/far/alone.py.html")


def test_the_page_of_changes_links_each_symbol_and_new_ones_link_back(project):
    built = Built(project)
    assert (built.warnings, built.dead_links()) == ("", [])
    assert built.words("repo-changes", "#repodoc .rd-lead") == [
        "1 file differs from v1 (2024-05-01): 1 changed."
    ]
    assert built.words("repo-changes", "#repodoc li") == [
        "drain function in lib/pool.py- def drain()",
        "get function in lib/pool.py- def get() + def get(timeout)",
        "Lease class in lib/pool.py, with end+ class Lease",
        "lib/pool.py",
    ]
    links = built.hrefs("repo-changes", "#repodoc")
    assert links["drain"] == f"{FORGE}/blob/{project.git('rev-parse', 'v1')}/lib/pool.py#L3"
    assert links["end"] == "repo/lib/pool.py.html#sym-Lease.end"
    assert built.words("repo/lib/pool.py", "#symbols .rd-relation") == ["New since: v1"]
    assert built.hrefs("repo/lib/pool.py", "#sym-Lease")["v1"] == "../../repo-changes.html"
    assert built.hrefs("repo/index", "#overview")["since v1"] == "../repo-changes.html"
    without = Built(project, repodoc_since="")
    assert not (without.out / "repo-changes.html").exists()
    assert without.dead_links() == []


def test_a_page_of_the_users_keeps_the_name(project):
    built = Built(project.write({"docs/repo-changes.rst": ":orphan:\n\nMine\n====\n"}))
    assert "Mine" in built.text("repo-changes.html")
    assert built.hrefs("repo/lib/pool.py", "#sym-Lease")["v1"] == "../../repo-changes-2.html"


def test_a_commit_rewrites_only_the_pages_that_show_it_and_as_a_clean_build_would(
    project, tmp_path
):
    out = Built(project, repodoc_blame=True).out
    before = {page: page.stat().st_mtime_ns for page in out.glob("repo*/**/*.html")}
    before |= {page: page.stat().st_mtime_ns for page in out.glob("repo-*.html")}
    built = Built(project.commit({"far/alone.py": "def alone(): 123\n"}), repodoc_blame=True)
    written = {p.relative_to(out).as_posix() for p in before if before[p] != p.stat().st_mtime_ns}
    # Sphinx also writes the page whose toctree lists a changed one.
    assert written == {"repo/far/alone.py.html", "repo/far/index.html", "repo-changes.html"}
    for step in ("tag v2 HEAD~", "mv lib/pool.py far", "commit -qm Move", "reset -q --hard v2"):
        project.git(*step.split())
        shutil.rmtree(tmp_path / "clean", ignore_errors=True)
        clean = Built(
            project, "html", tmp_path / "clean/a", tmp_path / "clean/b", repodoc_blame=True
        )
        built = Built(project, repodoc_blame=True)
        assert built.files() == clean.files()


def test_no_author_secret_or_newly_excluded_file_is_shown_or_stored(tree, monkeypatch):
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Wilhelmina")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "mina@postbox.invalid")
    token = "ghp_" + "Zq8vX2mKp4Lw9RtY7uB3nC6dF1gH5jleaked"
    old = {"a.py": f"def connect(key='{token}'): ...\nb = 1\n", "hushed.py": "def takeover(): ..."}
    tree.commit(sphinx_project() | old, f"Use {token}").git("tag", "-am", "By Wilhelmina", "v1")
    tree.git("rm", "-q", "hushed.py")
    tree.commit({"a.py": "def connect(): ...\nb = 1\n"})

    def traces(**settings):
        built = Built(tree, repodoc_blame=True, repodoc_llms_txt=True, **settings)
        assert "def connect(key='********')" in built.words("repo-changes", "#repodoc")[0]
        stored = b"".join([*all_stored(built.out).values(), *all_stored(built.doctrees).values()])
        return set(re.findall(rb"Wilhelmina|postbox|leaked|takeover|hushed", stored))

    assert traces() == {b"takeover", b"hushed"}
    assert traces(repodoc_exclude=["hushed.py"]) == set()


def test_git_runs_nothing_that_the_repository_configures(tree, tmp_path):
    rows = "".join(f"a{n} = 1\n" for n in range(20))
    tree.commit({".gitattributes": "*.py diff=x\nb.py filter=x\n", "a.py": rows, "b.py": "b = 1\n"})
    tree.git("tag", "v1")
    tree.git("checkout", "-qb", "other")
    tree.commit({"a.py": rows + "z = 1\n"}).git("checkout", "-q", "main")
    tree.git("mv", "a.py", "c.py")
    tree.commit({"c.py": "y = 1\n" + rows}).git("merge", "-q", "other", "-m", "Merge")
    for name in [
        "diff.x.textconv",
        "diff.x.command",
        "diff.external",
        "core.fsmonitor",
        "core.pager",
    ]:
        tree.git("config", name, f"touch {tmp_path}/ran; cat")
    for name in ("clean", "smudge"):
        tree.git("config", f"filter.x.{name}", f"touch {tmp_path}/ran; cat")
    repository = tree.write({"b.py": "b = 2\n", "c.py": rows}).load(blame=True)
    assert repository.history.blame(repository.files["c.py"])
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("kind", "commits", "message"),
    [("blob:none", 2, "no page of changes since the last tag"), ("tree:0", 0, "lacks its trees")],
)
def test_a_partial_clone_says_what_it_lacks_and_fetches_nothing(
    project, tmp_path, monkeypatch, kind, commits, message
):
    monkeypatch.delenv("GIT_NO_LAZY_FETCH", raising=False)
    project.git("config", "uploadpack.allowFilter", "true")
    project.git("clone", "-q", f"--filter={kind}", project.root.as_uri(), tmp_path / "b/clone")
    clone = Tree(tmp_path / "b/clone")
    objects = clone.git("count-objects", "-v")
    built = Built(clone, repodoc_blame=True)
    assert (built.warnings, message in built.log) == ("", True)
    assert len(built.words("repo/lib/pool.py", "#history li")) == commits
    assert "data-blame" not in built.text("repo/lib/pool.py.html")
    assert not (built.out / "repo-changes.html").exists()
    assert "partial clone lacks its files" in Built(clone, repodoc_since="v1").warnings
    assert clone.git("count-objects", "-v") == objects


def test_the_command_has_flags_for_blame_and_the_release(project, tmp_path):
    out = tmp_path / "site"
    result = run("sphinx_repodoc", "build", "-W", project.root, "-o", out, "--blame", "--since=@~")
    assert result.returncode == 0, result.stderr
    assert "Changes since @~" in (out / "repo-changes.html").read_text()
    strip = re.search("data-blame='(.*?)'", (out / "repo/lib/pool.py.html").read_text())
    assert json.loads(strip[1])[1] == [[1, 0], [1, 1], [2, 0]]
