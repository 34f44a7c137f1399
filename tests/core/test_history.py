"""Last changes, companions and permalinks, and their absence where they cannot be known."""

import pytest

from support import Tree

PINNED = "https://forge.invalid/{path}?at={commit}"


def last_subjects(repository):
    return {path: change.subject for path, change in repository.last_change.items()}


def test_each_file_has_its_own_last_change_and_permalink(tree):
    first = tree.commit({"a.py": "", "b.py": ""}, "Start").git("rev-parse", "HEAD")
    tree.commit({"b.py": "x = 1\n"}, "Mend b, for <someone@example.org>")
    tree.git("remote", "add", "origin", "git@github.com:owner/project.git")
    tree.write({"new.py": ""}).git("add", "new.py")
    repository = tree.load()
    assert last_subjects(repository) == {"a.py": "Start", "b.py": "Mend b, for …"}
    assert repository.last_change["a.py"].date == "2024-05-01"
    assert repository.forge_url("a.py") == f"https://github.com/owner/project/blob/{first}/a.py"
    assert repository.forge_url("new.py") is None


def test_a_permalink_names_the_commit_that_holds_merged_content(tree):
    rows = [f"line {number}\n" for number in range(20)]
    tree.commit({"a.txt": "".join(rows)}).git("checkout", "-qb", "other")
    tree.commit({"a.txt": "".join(rows[1:])}).git("checkout", "-q", "main")
    tree.commit({"a.txt": "".join(rows[:-1])}).git("merge", "-q", "other", "-m", "Merge")
    assert tree.load(source_url=PINNED).forge_url("a.txt").endswith(tree.git("rev-parse", "HEAD"))


def test_files_changed_together_ignore_bulk_commits(tree):
    many = [f"f{number}.txt" for number in range(30)]
    for step in range(3):
        tree.commit(dict.fromkeys(["a.txt", *many], f"bulk {step}"))
        tree.commit(dict.fromkeys(["a.txt", "b.txt"], f"pair {step}"))
    repository = tree.commit({"a.txt": "once", "c.txt": "once"}).load()
    assert repository.changed_together["a.txt"] == [("b.txt", 3)]


def test_a_shallow_detached_clone_claims_no_old_dates(tree, tmp_path):
    tree.commit({"old.py": ""}, "Old").commit({"mid.py": ""}, "Mid").commit({"new.py": ""}, "New")
    tree.git("clone", "-q", "--depth=2", tree.root.as_uri(), tmp_path / "clone")
    clone = Tree(tmp_path / "clone")
    clone.git("checkout", "-q", "--detach")
    repository = clone.load(source_url=PINNED)
    assert last_subjects(repository) == {"new.py": "New"}
    assert repository.forge_url("old.py").endswith(clone.git("rev-parse", "HEAD"))


def test_a_worktree_and_a_subfolder_have_their_history(tree, tmp_path):
    tree.commit({"lib/a b.py": ""}, "Start").git("worktree", "add", "-q", tmp_path / "second")
    tree.git("remote", "add", "origin", "https://github.com/owner/project")
    repository = Tree(tmp_path / "second" / "lib").load()
    assert last_subjects(repository) == {"a b.py": "Start"}
    assert repository.forge_url("a b.py", 3).endswith("/lib/a%20b.py#L3")


@pytest.mark.parametrize(
    ("remote", "url"),
    [
        ("https://user:hunter2@github.com/o/r.git", "https://github.com/o/r/blob/SHA/a#L3-L9"),
        (
            "ssh://git@gitlab.example.org:22/g/s/r",
            "https://gitlab.example.org/g/s/r/-/blob/SHA/a#L3-9",
        ),
        ("git@bitbucket.org:o/r.git", "https://bitbucket.org/o/r/src/SHA/a#lines-3:9"),
        ("https://codeberg.org/o/r/", "https://codeberg.org/o/r/src/commit/SHA/a#L3-L9"),
        ("git@git.sr.ht:~o/r", "https://git.sr.ht/~o/r/tree/SHA/item/a#L3-9"),
        ("https://example.org/o/r.git", None),
        ("https://github.com/o/r?token=hunter2", None),
        ("/srv/github/r.git", None),
    ],
)
def test_permalinks_by_forge(tree, remote, url):
    tree.commit({"a": b"\0"}).commit({"a": "text"}).git("remote", "add", "origin", remote)
    expected = url and url.replace("SHA", tree.git("rev-parse", "HEAD"))
    assert tree.load().forge_url("a", 3, 9) == expected


def test_the_source_url_setting(tree):
    tree.commit({"a.py": ""}).git("remote", "add", "origin", "https://github.com/o/r")
    assert tree.load(source_url="").forge_url("a.py") is None
    repository = tree.load(source_url="https://code.example.org/{path}#n{line}")
    assert repository.forge_url("a.py") == "https://code.example.org/a.py"
    assert repository.forge_url("a.py", 7) == "https://code.example.org/a.py#n7"
