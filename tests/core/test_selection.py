"""Which files are documented, and what is said of those that are not."""

import os
import shutil

import pytest

from sphinx_repodoc.discovery.root import find_root
from sphinx_repodoc.reporting import RepodocError

from support import Tree


def paths(repository):
    return [file.path for file in repository.catalog.files]


def statuses(repository):
    return {file.path: file.entry.status for file in repository.catalog.files}


def test_only_tracked_files_that_exist_are_listed(tree):
    tree.commit({".gitignore": "*.log\n", "kept.py": "", "deleted.py": "", "run.log": ""})
    tree.write({"untracked.py": ""})
    (tree.root / "deleted.py").unlink()
    assert paths(tree.load()) == [".gitignore", "kept.py"]


def test_without_git_the_walk_agrees_with_git(tree):
    tree.write(
        {
            ".gitignore": "*.log\nbuild/\n!build/keep.txt\n/top.txt\n\\\n",
            "top.txt": "",
            "build/keep.txt": "",
            "src/.gitignore": "!wanted.log\ngenerated\n",
            "src/top.txt": "",
            "src/wanted.log": "",
            "src/other.log": "",
            "src/deep/generated/a.c": "",
            "generated/b.c": "",
        }
    )
    walked = paths(tree.load())
    assert walked == tree.commit().git("ls-files").split("\n")
    assert "src/wanted.log" in walked


def test_the_walk_skips_virtual_environments(tree):
    tree.write({"env/pyvenv.cfg": "", "env/lib/six.py": "", "a.py": ""})
    assert paths(tree.load()) == ["a.py"]


def test_a_subfolder_can_be_the_root(tree):
    tree.commit({"outside.py": "", "lib/a.py": "", "lib/sub/b.py": ""})
    assert paths(Tree(tree.root / "lib").load()) == ["a.py", "sub/b.py"]


def test_paths_are_never_read_as_patterns(tree):
    files = ["app/(shop)/[id]/page.tsx", "app/(shop)/i/page.tsx", "*.c", ":(top)x"]
    repository = tree.commit(dict.fromkeys(files, "x\n")).load()
    assert paths(repository) == sorted(files)
    assert all(map(repository.history.last_change, files))


def test_include_and_exclude_narrow_the_files(tree):
    tree.commit(dict.fromkeys(["src/a.py", "src/a.c", "src/old/b.py", "notes.txt"], ""))
    assert paths(tree.load(include="src/", exclude=["*.c", "old/"])) == ["src/a.py"]


def test_an_include_that_matches_nothing_warns(tree):
    [problem] = tree.commit({"a.py": ""}).problems(include=["*.py", "lib/"])
    assert problem.subtype == "config"
    assert "repodoc_include: 'lib/' matches no file" in problem.message


def test_an_empty_result_says_why(tree):
    tree.write({"a.py": ""}).git("init", "-q")
    [problem] = tree.problems()
    assert "git add" in problem.message
    [problem] = tree.commit().problems(exclude="*")
    assert "repodoc_exclude" in problem.message


def test_what_cannot_be_shown_is_listed_with_its_reason(tree):
    tree.commit(
        {
            "logo.png": b"\x89PNG\r\n\x1a\n\0\0",
            "model.txt": "version https://git-lfs.github.com/spec/v1\noid sha256:1\nsize 9\n",
            "data.csv": "1,2\n" * 1000,
            "pipe": "",
        }
    )
    tree.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},vendor/lib")
    (tree.root / "pipe").unlink()
    os.mkfifo(tree.root / "pipe")
    repository = tree.load(max_file_size=1000)
    assert statuses(repository) == {
        "data.csv": "too-large",
        "logo.png": "binary",
        "model.txt": "lfs",
        "pipe": "unreadable",
        "vendor/lib": "submodule",
    }
    assert all(file.entry.reason for file in repository.catalog.files)


def test_a_file_over_the_limit_is_not_read_whole(tree):
    tree.commit({"huge.txt": "word\n" * 2000})
    # Reading a sparse terabyte would never finish, and its NULs would make it binary.
    os.truncate(tree.root / "huge.txt", 2**40)
    assert statuses(tree.load()) == {"huge.txt": "too-large"}


def test_links_are_never_followed(tree, tmp_path):
    outside = Tree(tmp_path / "outside").write({"a.txt": "private"})
    (tree.root / "link.txt").symlink_to(outside.root / "a.txt")
    tree.commit({"folder/a.txt": "public"})
    shutil.rmtree(tree.root / "folder")
    (tree.root / "folder").symlink_to(outside.root)
    assert statuses(tree.load()) == {"folder/a.txt": "symlink", "link.txt": "symlink"}


def test_a_conflicted_file_is_listed_once(tree):
    tree.commit({"a.py": "x = 1\n"}).git("checkout", "-qb", "other")
    tree.commit({"a.py": "x = 2\n"}).git("checkout", "-q", "main")
    tree.commit({"a.py": "x = 3\n"})
    with pytest.raises(Exception, match="merge"):
        tree.git("merge", "other")
    assert paths(tree.load()) == ["a.py"]


def test_a_repository_that_git_refuses_is_not_walked(tree, monkeypatch):
    tree.commit({"a.py": ""})
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    with pytest.raises(RepodocError, match="dubious ownership"):
        tree.load()


def test_a_repository_cannot_make_git_run_a_program(tree):
    tree.commit({"a.py": ""}).git("config", "core.fsmonitor", f"touch {tree.root}/ran; false")
    assert paths(tree.load()) == ["a.py"]
    assert not (tree.root / "ran").exists()


@pytest.mark.parametrize(
    ("confdir", "root"), [("docs", ""), ("doc/source", ""), ("manual", "manual"), ("", "")]
)
def test_the_default_root_without_git(tree, confdir, root):
    tree.write({f"{confdir}/conf.py".lstrip("/"): ""})
    assert find_root(tree.root / confdir, None).path == tree.root / root


def test_the_default_root_is_the_top_level(tree):
    tree.commit({"a/b/conf.py": ""})
    assert find_root(tree.root / "a/b", None).path == tree.root


def test_borrowed_files_are_labelled_and_kept_out_of_keywords_and_notes(tree):
    code = "import pickle\ndef thaw(data):\n    return pickle.loads(data)\n"
    found = tree.analyse(
        {
            ".gitattributes": "marked.py linguist-generated\nvendor/ours.py -linguist-vendored\n",
            "marked.py": code,
            "header.py": "# Code generated by protoc. DO NOT EDIT.\n" + code,
            "third_party/lib.py": code,
            "vendor/ours.py": code,
            "app.min.js": "var a=1;",
            "poetry.lock": "",
            "mentions.py": "# Reads the files that protoc generated.\n" + code,
        }
    )
    repository = found.repository
    roles = {file.path: file.entry.role.name for file in repository.catalog.files}
    assert roles == {
        ".gitattributes": "config",
        "app.min.js": "generated",
        "header.py": "generated",
        "marked.py": "generated",
        "mentions.py": "source",
        "poetry.lock": "generated",
        "third_party/lib.py": "vendored",
        "vendor/ours.py": "source",
    }
    own = ["mentions.py", "vendor/ours.py"]
    assert found.keyword_paths("thaw") == own
    assert [file.path for file in repository.catalog.files if repository.notes(file)] == own
