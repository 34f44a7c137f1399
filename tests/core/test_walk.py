"""Without git, the walk lists what git lists."""

import os
import random
import subprocess

import pytest

from sphinx_repodoc.discovery.walk import walk

from support import Tree

FOLDERS = ["a", "b", "ab", "logs", "x.py", "1", "é", "a b"]
FILES = [
    *["c", "cc", "abc", "A", "k.py", "keep.py", "1.log", "a1", "22", "éa", "z", "-", "^", ":"],
    *["c ", " c", "#c", "!c", "[c]", "]", "*", "?", "c\\", "c\tc", "c\nc", ".c"],
]
PIECES = [
    *["*", "*", "*", "?", "??", "a", "b", "c", "1", ".py", ".log", "é", " ", "\\ ", "\\", "\\c"],
    *["\\*", "\\?", "\\#", "\\!", "\\[", "\\\\", "#", "!", "[", "]", "[a-c]", "[!a]", "[^a-b]"],
]
MEMBERS = [
    *["a", "c", "z", "1", "-", "-", "]", "[", "!", "^", ":", "/", "\\", "\\]", "é", "[:", ":]"],
    *(f"[:{name}:]" for name in ("alnum", "alpha", "blank", "cntrl", "digit", "graph", "lower")),
    *(f"[:{name}:]" for name in ("print", "punct", "space", "upper", "xdigit", "unknown")),
]


def listed_by_git(tree):
    tree.git("init", "-q")
    command = ["git", "ls-files", "-z", "--others", "--exclude-per-directory=.gitignore"]
    output = subprocess.run(command, cwd=tree.root, check=True, capture_output=True).stdout
    return sorted(os.fsdecode(output).split("\0")[:-1])


def random_name(rng):
    kind = rng.random()
    if kind < 0.3:
        return rng.choice(FOLDERS + FILES).replace("\n", "?")
    if kind < 0.55:
        return rng.choice(["*", "**", "**", "***"])
    if kind < 0.75:
        return f"[{''.join(rng.choices(MEMBERS, k=rng.randint(1, 4)))}]{rng.choice(['', '*'])}"
    name = "".join(rng.choices(PIECES, k=rng.randint(1, 4)))
    # Older git, unlike its manual and newer git, lets `a**/b` cross folders.
    return name.rstrip("*") + "*" if name.endswith("**") else name


def random_pattern(rng):
    slash = rng.choice(["/"] * 20 + ["//", "\\/"])
    start = rng.choice(["", "", "!"]) + rng.choice(["", "", "", "/"])
    end = rng.choice(["", "", "", "/"]) + rng.choice([""] * 8 + [" ", "  ", "\r", " \r", "\t"])
    return start + slash.join(random_name(rng) for _ in range(rng.choice([1, 1, 2, 2, 3, 4]))) + end


def random_project(rng):
    folders = [""]
    for _ in range(6):
        folders.append(f"{rng.choice(folders)}{rng.choice(FOLDERS)}/")
    files = {folder + name: b"" for folder in folders for name in rng.sample(FILES, 5)}
    for folder in ["", *rng.sample(folders, 2)]:
        lines = [random_pattern(rng) for _ in range(rng.randint(1, 6))]
        text = rng.choice(["", "", "\ufeff"]) + "\n".join(lines) + rng.choice(["", "\n"])
        files[f"{folder}.gitignore"] = text.encode()
    return files


@pytest.mark.parametrize("seed", range(10))
def test_random_trees_are_listed_as_git_lists_them(tree, seed):
    rng = random.Random(seed)
    projects = [random_project(rng) for _ in range(30)]
    files = {f"{n}/{path}": text for n, each in enumerate(projects) for path, text in each.items()}
    expected = listed_by_git(tree.write(files))
    assert 0.2 < len(expected) / len(files) < 0.95
    assert sorted(walk(tree.root)) == expected


@pytest.mark.parametrize(
    ("patterns", "kept"),
    [
        ("*\n!*/\n!*.py", ["logs/keep.py", "logs/old/a.py"]),
        ("logs/**\n!logs/keep.py\n.*", ["1.txt", "logs/keep.py"]),
        ("logs/\n!logs/keep.py\n.*", ["1.txt"]),
        ("[[:digit:]]*\n.*", ["logs/keep.py", "logs/old/a.py"]),
        ("logs/**/\n.*", ["1.txt", "logs/2.txt", "logs/keep.py"]),
    ],
)
def test_everyday_patterns(tree, patterns, kept):
    files = dict.fromkeys(["1.txt", "logs/2.txt", "logs/keep.py", "logs/old/a.py"], "")
    tree.write({**files, ".gitignore": patterns})
    assert sorted(walk(tree.root)) == listed_by_git(tree) == kept


def test_a_link_to_a_folder_is_no_folder(tree):
    tree.write({".gitignore": "out/\n", "real/out/a": ""})
    (tree.root / "out").symlink_to("real")
    assert sorted(walk(tree.root)) == listed_by_git(tree) == [".gitignore", "out"]


def test_many_stars_do_not_stall_the_walk(tmp_path):
    kept = ["a/" * 60 + "c", "a" * 200]
    ignored = ["a/" * 60 + "b", "a" * 200 + "b"]
    patterns = "*a" * 40 + "*b\n" + "**/*a*/" * 30 + "b\n.gitignore"
    tree = Tree(tmp_path).write({**dict.fromkeys(kept + ignored, ""), ".gitignore": patterns})
    assert sorted(walk(tree.root)) == kept
