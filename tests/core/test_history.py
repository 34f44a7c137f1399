"""Last commits, companions and permalinks, and their absence where they cannot be known."""

import pytest

from sphinx_repodoc.discovery import git, log
from sphinx_repodoc.discovery.forge import find_forge

from support import Tree

PINNED = "https://forge.invalid/{path}?at={commit}"


def last_subjects(repository):
    changes = {path: repository.history.last_change(path) for path in repository.files}
    return {path: change.subject for path, change in changes.items() if change}


def subjects(repository, path):
    return [change.subject for change in repository.history.recent(path).changes]


def text(*edited):
    """Return twenty lines, of which some are changed."""
    return "".join(f"line {n}{' edited' * (n in edited)}\n" for n in range(20))


def test_each_file_has_its_own_last_change_and_permalink(tree):
    first = tree.commit({"a.py": "", "b.py": ""}, "Start").git("rev-parse", "HEAD")
    tree.commit({"b.py": "x = 1\n"}, "Mend b, for <someone@example.org>")
    tree.git("remote", "add", "origin", "git@github.com:owner/project.git")
    tree.write({"new.py": ""}).git("add", "new.py")
    repository = tree.load()
    assert last_subjects(repository) == {"a.py": "Start", "b.py": "Mend b, for …"}
    assert repository.history.last_change("a.py").date == "2024-05-01"
    assert repository.forge_url("a.py") == f"https://github.com/owner/project/blob/{first}/a.py"
    assert repository.forge_url("new.py") is None


@pytest.mark.parametrize("folder", ["", "lib/"])
def test_a_merge_that_only_joins_changes_is_pinned_but_not_listed(tree, folder):
    path = f"{folder}a.txt"
    tree.commit({path: text()}, "Start").git("checkout", "-qb", "other")
    tree.commit({path: text(1)}, "Top").git("checkout", "-q", "main")
    tree.commit({path: text(3)}, "Below").git("merge", "-q", "other", "-m", "Merge")
    repository = Tree(tree.root / folder).load(source_url=PINNED)
    assert repository.forge_url("a.txt").endswith(tree.git("rev-parse", "HEAD"))
    assert subjects(repository, "a.txt") == ["Below", "Top", "Start"]


def test_a_merge_that_wrote_lines_is_listed_and_a_change_that_it_dropped_is_not(tree):
    tree.commit({"a.txt": text(), "b.txt": text()}, "Start").git("checkout", "-qb", "other")
    tree.commit({"a.txt": text(1), "b.txt": text(1)}, "Other").git("checkout", "-q", "main")
    tree.commit({}, "Main").git("merge", "-q", "--no-commit", "-s", "ours", "other")
    repository = tree.commit({"a.txt": text(1, 9)}, "Merge").load()
    assert subjects(repository, "a.txt") == ["Merge", "Other", "Start"]
    assert subjects(repository, "b.txt") == ["Start"]


def test_history_follows_renames_and_branches_that_keep_the_old_name(tree):
    tree.commit({"a.txt": text()}, "Start").git("branch", "other")
    tree.git("mv", "a.txt", "b.txt")
    moved = tree.commit({"b.txt": text(1)}, "Move").git("rev-parse", "HEAD")
    tree.git("checkout", "-q", "other")
    tree.commit({"a.txt": text(9)}, "Mend").git("merge", "-q", "main", "-m", "Merge")
    repository = tree.load()
    assert subjects(repository, "b.txt") == ["Mend", "Move", "Start"]
    assert repository.history.recent("b.txt")[1:] == (((moved, "a.txt"),), True)


def test_a_new_file_under_an_old_name_shares_no_history_with_the_old_one(tree):
    tree.commit({"a.txt": text()}, "Start").git("mv", "a.txt", "b.txt")
    tree.commit(message="Move").commit({"a.txt": "new"}, "New").commit({"a.txt": "newer"}, "Newer")
    repository = tree.load()
    assert subjects(repository, "a.txt") == ["Newer", "New"]
    assert subjects(repository, "b.txt") == ["Move", "Start"]


@pytest.mark.parametrize("old", ["private/plan.txt", ".env"])
def test_history_ends_at_a_name_that_is_not_published(tree, old):
    tree.commit({old: text()}, "Hushed").git("mv", old, "a.txt")
    recent = tree.commit(message="Publish").load(exclude="private/").history.recent("a.txt")
    assert ([change.subject for change in recent.changes], recent.old_names) == (["Publish"], ())


def test_only_the_last_few_commits_are_kept(tree):
    for step in range(7):
        tree.commit({"a.txt": text(step)}, f"{step}")
    repository = tree.load()
    assert subjects(repository, "a.txt") == list("65432")
    assert not repository.history.recent("a.txt").is_all


def test_subjects_lose_the_forks_that_name_their_authors(tree):
    tree.commit({"a": ""}, "Merge pull request #7 from someone/patch-1")
    tree.commit({"b": ""}, "Merge branch 'main' of github.com:someone/project into fix")
    assert last_subjects(tree.load()) == {
        "a": "Merge pull request #7",
        "b": "Merge branch 'main' into fix",
    }


def test_a_file_older_than_the_log_keeps_its_permalink_through_a_commit(tree, monkeypatch):
    tree.commit({"old.txt": "old"})
    # A commit whose id starts with two zeros may end the log.
    parent, files = tree.git("rev-parse", "HEAD"), tree.git("rev-parse", "HEAD^{tree}")
    made = (tree.git("commit-tree", "-p", parent, "-m", n, files) for n in range(10_000))
    end = next(name for name in made if name.startswith("00"))
    tree.git("reset", "-q", end)
    monkeypatch.setattr(log, "MIN_COMMITS", 1)
    for step in range(2):
        repository = tree.commit({"new.txt": f"{step}"}).load(source_url=PINNED)
        assert repository.forge_url("old.txt").endswith(end)
        assert last_subjects(repository).keys() == {"new.txt"}


@pytest.mark.parametrize("is_staged", [False, True])
def test_a_file_with_uncommitted_edits_links_no_line(tree, is_staged):
    first = tree.commit({"a.py": "x = 1\n"}).git("rev-parse", "HEAD")
    tree.git("remote", "add", "origin", "https://github.com/o/r")
    tree.write({"a.py": "y = 0\nx = 1\n"})
    if is_staged:
        tree.git("add", "a.py")
    assert tree.load().forge_url("a.py", 2) == f"https://github.com/o/r/blob/{first}/a.py"


@pytest.mark.parametrize("hash_name", ["sha1", "sha256"])
def test_what_git_converts_is_no_edit(tree, hash_name):
    tree.git("init", "-q", "-b", "main", f"--object-format={hash_name}")
    files = {".gitattributes": "a.txt eol=crlf\nb.txt ident\n", "a.txt": "a\n", "b.txt": "$Id$\n"}
    tree.commit(files).git("remote", "add", "origin", "https://github.com/o/r")
    for name in ("a.txt", "b.txt"):
        (tree.root / name).unlink()
    tree.git("checkout", ".")
    repository = tree.load()
    assert (tree.root / "a.txt").read_bytes() == b"a\r\n"
    assert repository.forge_url("a.txt", 1).endswith("a.txt#L1")
    assert repository.history.state("b.txt").name == "CONVERTED"


def test_a_rebuild_reads_no_log_until_there_is_a_new_commit(tree, tmp_path, monkeypatch):
    tree.commit({"a.py": ""}, "Start").git("tag", "v1")
    tree.commit({"a.py": "x = 1"}, "Next").load(tmp_path / "cache")
    with monkeypatch.context() as patch:
        patch.delattr(git, "log")
        patch.delattr(git, "blobs")
        assert last_subjects(tree.load(tmp_path / "cache")) == {"a.py": "Next"}
    tree.git("commit", "-q", "--amend", "-m", "Amended")
    assert last_subjects(tree.load(tmp_path / "cache")) == {"a.py": "Amended"}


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
        ("http://gitea.lan:3000/o/r.git", "http://gitea.lan:3000/o/r/src/commit/SHA/a#L3-L9"),
        ("http://github.com/o/r.git", "https://github.com/o/r/blob/SHA/a#L3-L9"),
        ("acme@acme.ghe.com:o/r.git", "https://acme.ghe.com/o/r/blob/SHA/a#L3-L9"),
        ("github:o/r.git", None),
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


@pytest.mark.parametrize(
    ("remote", "short", "long"),
    [
        ("gh:o/r", "gh:", "https://hunter2@github.com/"),
        ("https://github.com/o/r", "https://github.com/", "https://gitlab.example.org/mirror/"),
    ],
)
def test_a_remote_that_git_rewrites(tree, remote, short, long):
    tree.commit({"a": ""}).git("remote", "add", "origin", remote)
    tree.git("config", f"url.{long}.insteadOf", short)
    assert tree.load().forge_url("a").startswith("https://github.com/o/r/blob/")


FORMS = {
    "github.com": "blob/C/a.md?plain=1#L3-L9 blame/C/a.md#L3-L9 commits/C/a.md commit/ pull/",
    "gitlab.com": "-/blob/C/a.md?plain=1#L3-9 -/blame/C/a.md#L3-9 -/commits/C/a.md -/commit/"
    " -/merge_requests/",
    "bitbucket.org": "src/C/a.md?fileviewer=file-view-default#lines-3:9 annotate/C/a.md#lines-3:9"
    " history-node/C/a.md commits/ pull-requests/",
    "codeberg.org": "src/commit/C/a.md?display=source#L3-L9 blame/commit/C/a.md#L3-L9"
    " commits/commit/C/a.md commit/ pulls/",
    "git.sr.ht": "tree/C/item/a.md?view-source#L3-9 blame/C/a.md#L3-9 log/C/item/a.md commit/",
}


@pytest.mark.parametrize("host", FORMS)
def test_every_address_of_a_forge_from_its_remote_or_from_a_template(tree, host):
    tree.commit().git("remote", "add", "origin", f"https://{host}/o/r")
    forge = find_forge(tree.root, True, None)
    found = [forge.url("file", "a.md", "C", 3, 9), forge.url("blame", "a.md", "C", 3, 9)]
    found += filter(None, [forge.url("history", "a.md", "C"), forge.commits, forge.pulls])
    assert found == [f"https://{host}/o/r/{tail}" for tail in FORMS[host].split()]
    assert forge.url("file", "a.md", "C").endswith("/a.md")
    assert find_forge(tree.root, False, forge.templates["file"]) == forge


@pytest.mark.parametrize(
    ("host", "subject", "name"),
    [
        ("github.com", "Fix #3 at last (#12)", "#12"),
        ("github.com", "Merge pull request #12", "#12"),
        ("github.com", "Fix #3", ""),
        ("github.com", "Mend it (#3 and more)", ""),
        ("bitbucket.org", "Merged in fix (pull request #12)", "#12"),
        ("gitlab.com", "Mend it (#3)", ""),
        ("gitlab.com", "Mend it (!12)", "!12"),
        ("git.sr.ht", "Mend it (#3)", ""),
    ],
)
def test_the_pull_request_that_a_subject_names(tree, host, subject, name):
    tree.commit().git("remote", "add", "origin", f"https://{host}/o/r")
    forge = find_forge(tree.root, True, None)
    assert forge.pull_request(subject) == (name, name and f"{forge.pulls}12")
