"""Each line's commit, as git tells it, and none where it cannot be known."""

import pytest

from sphinx_repodoc.discovery import git

from support import Tree


def blamed(repository, path):
    """Return each line's subject, or None."""
    blame = repository.history.blame(repository.files[path])
    subjects = [*(change.subject for change in blame.changes), None] if blame else []
    return blame and [subjects[place] for lines, place in blame.runs for _ in range(lines)]


@pytest.fixture
def three(tree):
    tree.commit({"a.txt": "one\ntwo\nthree\n"}, "Start")
    tree.commit({"a.txt": "one\nTwo\nthree\n"}, "Second, by <someone@example.org>")
    return tree.commit({"a.txt": "one\nTwo\nthree\nfour"}, "Third")


ALL = ["Start", "Second, by …", "Start", "Third"]


def test_each_line_has_its_commit_but_only_on_request(three):
    assert blamed(three.load(blame=True), "a.txt") == ALL
    assert blamed(three.load(), "a.txt") is None


@pytest.mark.parametrize("name", ['é "b"\t.txt', "-L1", "*.txt", ":(top)a"])
def test_blame_follows_a_rename_in_a_subfolder(tree, name):
    tree.commit({f"lib/{name}": "one\ntwo\n"}, "Start")
    assert blamed(Tree(tree.root / "lib").load(blame=True), name) == ["Start"] * 2
    (tree.root / "lib" / name).rename(tree.root / "lib/new")
    tree.commit(message="Move")
    assert blamed(Tree(tree.root / "lib").load(blame=True), "new") == ["Start"] * 2


def test_lines_from_a_private_name_have_no_subject(tree):
    tree.commit({"private/a.txt": "one\ntwo\nthree\n"}, "Hushed").git("mv", "private/a.txt", ".")
    repository = tree.commit({"a.txt": "one\ntwo\nthree\n4\n"}, "Move").load(
        blame=True, exclude="private"
    )
    assert blamed(repository, "a.txt") == ["", "", "", "Move"]


def test_listed_commits_are_looked_past_whatever_else_the_list_holds(three, tmp_path):
    assert blamed(three.load(tmp_path / "cache", blame=True), "a.txt") == ALL
    listed = f"# Style\n{three.git('rev-parse', 'HEAD~')} # capitals\nnonsense\n{'1' * 40}\n"
    three.commit({".git-blame-ignore-revs": listed}).git("config", "blame.ignoreRevsFile", "gone")
    assert blamed(three.load(tmp_path / "cache", blame=True), "a.txt") == [*["Start"] * 3, "Third"]


def test_uncommitted_lines_say_so_and_the_others_keep_their_commits(three):
    three.write({"a.txt": "zero\none\nTwo\n3\nfour\n"})
    new = "Not committed yet"
    assert blamed(three.load(blame=True), "a.txt") == [new, *ALL[:2], new, "Third"]


def test_a_shallow_clone_blames_nothing_on_its_boundary_until_it_is_deepened(three, tmp_path):
    three.git("clone", "-q", "--depth=2", three.root.as_uri(), tmp_path / "clone")
    clone = Tree(tmp_path / "clone")
    assert blamed(clone.load(tmp_path / "cache", blame=True), "a.txt") == [*[None] * 3, "Third"]
    clone.git("fetch", "-q", "--unshallow")
    assert blamed(clone.load(tmp_path / "cache", blame=True), "a.txt") == ALL


def test_lines_that_git_counts_otherwise_have_no_blame(tree):
    cells = '{"cells": [{"cell_type": "code", "source": "x"}], "nbformat": 4}'
    repository = tree.commit({"mac.txt": b"a\rb\r", "a.ipynb": cells}).load(blame=True)
    assert [blamed(repository, path) for path in repository.files] == [None, None]


def test_only_a_file_with_a_new_version_is_blamed_again(three, tmp_path, monkeypatch):
    three.commit({"b.txt": "b\n"}).load(tmp_path / "cache", blame=True)
    asked, original = [], git.blame
    monkeypatch.setattr(git, "blame", lambda *given: asked.append(given[2]) or original(*given))
    repository = three.commit({"b.txt": "B\n"}, "Last").load(tmp_path / "cache", blame=True)
    assert asked == ["b.txt"]
    assert (blamed(repository, "a.txt"), blamed(repository, "b.txt")) == (ALL, ["Last"])
