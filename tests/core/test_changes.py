"""What differs from a release, and that nothing private comes back with it."""

import pytest

from sphinx_repodoc.extraction import past
from sphinx_repodoc.reporting import RepodocError

from support import Tree

OLD = """
    class Pool:
        def get(self):
            return 1

        def put(self, item, name = 'a'):
            return 2

        def size(self):
            return 3

        def _drain(self): ...

    class Gone:
        def method(self): ...
"""
NEW = """
    def helper(): ...

    class Pool:
        def get(self, timeout=None):
            return 1

        def put(
            self, item, name="a",
        ):
            return 2

        def size(self):

            return 3

        def _fill(self): ...
"""
PLAN = "".join(f"def takeover_{n}(): ...\n" for n in range(10))


def released(tree, files):
    tree.commit(files, "Release").git("tag", "v1")
    return tree


def files_of(repository):
    return {path: change[:2] for path, change in repository.changes.by_path().items()}


def symbols_of(repository, path):
    return [(one.how, one.qualname) for one in repository.changes.by_path()[path].symbols]


def test_symbols_are_added_removed_and_changed(tree):
    repository = released(tree, {"a.py": OLD}).commit({"a.py": NEW}).load()
    found = repository.changes.by_path()["a.py"].symbols
    assert [(one.how, one.qualname, one.is_public, one.owner) for one in found] == [
        ("removed", "Pool._drain", False, ""),
        ("removed", "Gone", True, ""),
        ("removed", "Gone.method", True, "Gone"),
        ("added", "helper", True, ""),
        ("signature", "Pool.get", True, ""),
        ("body", "Pool.put", True, ""),
        ("added", "Pool._fill", False, ""),
    ]
    assert (found[4].old, found[4].new) == (("def get(self)",), ("def get(self, timeout=None)",))
    assert repository.changes.new_symbols("a.py") == {"sym-helper", "sym-Pool._fill"}


def test_an_overload_is_a_change_of_signature_and_macros_are_known_in_both_versions(tree):
    one = "class API Box {\n  int f(int a);\n};\n"
    released(tree, {"api.h": '#define API __attribute__((visibility("default")))\n', "a.cpp": one})
    repository = tree.commit({"a.cpp": one.replace("};", "  int f(char b);\n};")}).load()
    [change] = repository.changes.by_path()["a.cpp"].symbols
    assert change[:2] == ("signature", "Box::f")
    assert (change.old, change.new) == ((), ("int f(char b)",))


def test_files_are_added_removed_renamed_and_changed(tree):
    files = {"same.py": "a = 1", "gone.py": "b = 1", "old.py": OLD, "a.md": "# A", "a.png": b"\0"}
    released(tree, files).git("mv", "old.py", "new.py")
    tree.git("rm", "-q", "gone.py")
    tree.commit({"a.md": "# B", "a.png": b"\0\0", "tests/test_a.py": "def check(): ..."})
    repository = tree.load()
    assert files_of(repository) == {
        "a.md": ("changed", "a.md"),
        "a.png": ("changed", "a.png"),
        "gone.py": ("removed", "gone.py"),
        "new.py": ("renamed", "old.py"),
        "tests/test_a.py": ("added", ""),
    }
    changes = repository.changes.by_path().values()
    symbols = [(one.qualname, one.is_public) for change in changes for one in change.symbols]
    assert symbols == [("b", True), ("check", False)]


def test_a_file_that_was_moved_and_then_rewritten_is_one_file(tree):
    released(tree, {"old.py": PLAN}).git("mv", "old.py", "new.py")
    repository = tree.commit().commit({"new.py": "def takeover_0(): ...\n"}).load()
    assert files_of(repository) == {"new.py": ("renamed", "old.py")}
    assert len(symbols_of(repository, "new.py")) == 9


def test_edits_on_disk_count_and_a_subfolder_has_only_its_own(tree):
    released(tree, {"lib/a.py": "a = 1", "b.py": ""}).commit({"b.py": "b = 1"})
    assert files_of(Tree(tree.root / "lib").load()) == {}
    tree.write({"lib/a.py": "a = 1\nc = 2"})
    assert symbols_of(Tree(tree.root / "lib").load(), "a.py") == [("added", "c")]


def test_the_release_is_the_nearest_tag_before_head_unless_the_setting_names_one(tree, tmp_path):
    def name(**settings):
        release = tree.load(tmp_path / "cache", **settings).changes.release
        return release and release.name

    released(tree, {"a.py": ""})
    assert (name(), tree.problems()) == (None, [])
    tree.commit().git("tag", "-am", "Second", "v2")
    assert name() == "v1"
    tree.commit()
    assert [name(), name(since="v1"), name(since="HEAD~2"), name(since="")] == [
        *("v2", "v1", "HEAD~2", None)
    ]
    tree.git("tag", "-d", "v2")
    assert name() == "v1"


def test_a_tag_from_before_the_history_that_is_read_is_no_release_unless_named(tree, monkeypatch):
    monkeypatch.setattr(past, "MAX_COMMITS", 1)
    released(tree, {"a.py": ""})
    assert tree.commit().load().changes.release.name == "v1"
    assert tree.commit().load().changes.release is None
    assert tree.problems() == []
    assert tree.load(since="v1").changes.release.name == "v1"


def test_a_revision_that_cannot_be_used_says_why(tree):
    [problem] = tree.write({"a.py": ""}).problems(since="v9")
    assert "'v9' gives no page of changes: the root has no git history" in problem.message
    [problem] = tree.commit().problems(since="v9")
    assert "git knows no such commit" in problem.message
    for value in ("--all", 1.0):
        with pytest.raises(RepodocError, match="give a tag or another revision"):
            tree.problems(since=value)


def test_without_symbols_or_source_only_files_are_compared(tree):
    repository = released(tree, {"a.py": OLD}).commit({"a.py": NEW}).load(sections=["metadata"])
    assert repository.changes.by_path() == {"a.py": ("changed", "a.py", (), False)}


def test_an_old_version_that_cannot_be_read_makes_no_symbol_new(tree):
    released(tree, {"a.py": "def f(): ...\n" + "#" * 200}).commit({"a.py": "def f(): ...\n"})
    changes = tree.load(max_file_size=100).changes
    assert changes.by_path() == {"a.py": ("changed", "a.py", (), True)}


KEY = "-----BEGIN RSA PRIVATE" + " KEY-----\nabcd\n-----END RSA PRIVATE" + " KEY-----\n"


@pytest.mark.parametrize(
    ("old", "content", "steps"),
    [
        ("private/plan.py", PLAN, ["rm private/plan.py"]),
        (".env", "A=1", ["rm .env"]),
        ("server.txt", KEY, ["rm server.txt"]),
        ("plan.py", PLAN, ["mv plan.py private/plan.py"]),
        ("plan.py", PLAN, ["mv plan.py secrets.toml"]),
        ("plan.py", PLAN, ["mv plan.py private/plan.py", "commit -m1", "rm private/plan.py"]),
        ("local.py", PLAN, ["rm --cached local.py"]),
    ],
)
def test_what_is_private_today_is_not_listed(tree, old, content, steps):
    released(tree, {old: content, "private/keep": "x", "a.py": ""})
    tree.commit({".gitignore": "local.py"})
    for step in steps:
        tree.git(*step.split())
    staged = tree.load(exclude="private/")
    for repository in (staged, tree.commit().load(exclude="private/")):
        assert files_of(repository) == {".gitignore": ("added", "")}


def test_a_private_file_shares_nothing_with_one_that_has_its_name_or_its_text(tree):
    released(tree, {"a.py": PLAN, "private/b.py": OLD}).git("mv", "a.py", "private/a.py")
    tree.git("mv", "private/b.py", "b.py")
    repository = tree.commit({"a.py": "stub = 1"}).load(exclude="private/")
    assert files_of(repository) == {"a.py": ("changed", "a.py"), "b.py": ("added", "")}
    assert symbols_of(repository, "a.py") == []


def test_an_old_version_that_is_only_skimmed_has_the_same_symbols(tree):
    code = """
        import typing
        T = typing.TypeVar("T")
        class Pool:
            def __init__(self):
                self.size = len([1])
                def inner(): return self.size
                return print(inner)
    """
    released(tree, {"a.py": code})
    tree.write({"a.py": code + "    added = 1\n"}).commit()
    assert symbols_of(tree.load(), "a.py") == [("added", "added")]
