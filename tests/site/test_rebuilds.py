"""An incremental build gives the bytes of a clean one, and rewrites only what changed."""

import random
import shutil

import pytest

from sites import Built, run, sphinx_project
from support import Tree

INDEX = (
    "Home\n====\n\n.. repo:source:: base.py::helper\n\n.. toctree::\n\n   repo/index\n   after\n"
)
FILES = {
    **sphinx_project(INDEX, "html_theme = 'furo'\n"),
    "docs/after.rst": "After\n=====\n",
    "base.py": 'def helper():\n    """Helps."""\n    return 1\n',
    "app/main.py": "from base import helper\n\ndef main():\n    return helper()\n",
    "far/alone.py": "def alone():\n    return 2\n",
    "far/other.py": "",
}


def pages(built):
    files = built.files()
    sphinx_own = {"searchindex.js", "search.html", "genindex.html", ".buildinfo.bak"}
    return {name: files[name] for name in files.keys() - sphinx_own}


def assert_same_as_clean(built, tree, **overrides):
    scratch = tree.root.parent / "clean"
    shutil.rmtree(scratch, ignore_errors=True)
    clean = pages(Built(tree, out=scratch / "html", doctrees=scratch / "doctrees", **overrides))
    ours = pages(built)
    assert [
        name for name in sorted(clean.keys() | ours.keys()) if clean.get(name) != ours.get(name)
    ] == []


def rewritten(tree, change):
    """Return the pages that a build writes after *change*."""
    out = Built(tree).out
    before = {page: page.stat().st_mtime_ns for page in out.rglob("*.html")}
    change()
    Built(tree)
    written = {page for page in out.rglob("*.html") if before.get(page) != page.stat().st_mtime_ns}
    return {page.relative_to(out).as_posix() for page in written} - {"genindex.html", "search.html"}


def test_only_what_changed_is_rewritten(tree):
    tree.commit(FILES)
    assert rewritten(tree, lambda: None) == set()
    edit = {"far/alone.py": "def alone():\n    return 3\n"}
    # Sphinx also writes the page whose toctree lists a changed one.
    assert rewritten(tree, lambda: tree.commit(edit)) == {
        "repo/far/alone.py.html",
        "repo/far/index.html",
    }
    assert tree.git("status", "--porcelain", "--ignored") == ""


def test_an_unchanged_tree_is_not_loaded_and_missing_output_comes_back(tree):
    Built(tree.commit(FILES))
    built = Built(tree)
    assert "repository" not in vars(built.app.project.site.snapshot)
    for pattern in (
        "repo/base.py.html",
        "repo-keywords.html",
        "_static/repodoc/data/finder/shards.js",
    ):
        (built.out / pattern).unlink()
        assert_same_as_clean(Built(tree), tree)


def test_edits_inside_functions_reach_every_page_that_shows_them(tree):
    """These edits leave interfaces alone, so links and most pages are taken from the last build."""
    files = {
        "lib.h": "// Counts.\nint count(void);\nint other(void);\n",
        "lib.c": '#include "lib.h"\nint other(void) {\n  BODY\n}\nint count(void) {\n  return 1;\n}\n',
        "use.c": '#include "lib.h"\nint main(void) {\n  BODY\n}\nint last(void) { return count(); }\n',
        "tests/test_app.py": "import base, app.main\ndef test_a():\n    BODY\ndef test_b(): ...\n",
        "app/lazy.py": "import base\ndef a():\n    BODY\ndef b():\n    import far.alone\n",
    }
    bodies = {"c": ["return 0;", "\n  count();", "other();\n  other();"]}
    bodies["py"] = ["pass", "pass\n    base.helper()", "eval(app.main.main())  # backoff"]

    def version(path, number):
        return {
            path: files[path].replace("BODY", bodies.get(path.rpartition(".")[2], [""])[number])
        }

    Built(tree.commit(FILES | {k: v for path in files for k, v in version(path, 0).items()}))
    for number in (1, 2):
        for path in list(files)[1:]:
            assert_same_as_clean(Built(tree.write(version(path, number))), tree)


def random_change(generator, tree, step):
    existing = [
        path for path in tree.git("ls-files").split("\n") if not path.startswith(("docs", "base"))
    ]
    path = generator.choice(["app", "far", "App", "new/deep", "tests"]) + "/"
    path += generator.choice(
        ["main.py", "Main.py", "test_base.py", "README.md", "x.h", "x.c", "z.txt"]
    )
    content = generator.choice(
        [
            f"import base\n\ndef test_{step}():\n    base.helper()\n",
            f"# Step {step} of many\n\nSee [it](../base.py) and ![it](../app/x.h).\n",
            f'#include "x.h"\n\nint count(void) {{ return {step}; }}\n',
            "\n" * step + "int count(void);\n",
        ]
    )
    action = generator.choice(["add", "add", "edit", "shift", "remove", "rename", "prose"])
    if action == "prose":
        tree.write(
            {
                "docs/after.rst": f"After {step % 2}\n=======\n\n"
                + ":repo:symbol:`helper`\n" * (step % 3)
            }
        )
    elif action == "shift":
        tree.write({"base.py": b"\n" * step + f'def helper():\n    """Helps {step}."""\n'.encode()})
    elif action == "add" or not existing:
        tree.write({path: content.encode()})
    else:
        old = generator.choice(existing)
        kept = (tree.root / old).read_bytes()
        (tree.root / old).unlink()
        tree.write(
            {"edit": {old: kept + content.encode()}, "rename": {path: kept}, "remove": {}}[action]
        )
    tree.commit(message=f"Step {step}")


@pytest.mark.parametrize("seed", range(3))
def test_random_changes_give_the_bytes_of_a_clean_build(tree, seed):
    generator = random.Random(seed)
    Built(tree.commit(FILES))
    for step in range(8):
        random_change(generator, tree, step)
        built = Built(tree)
        assert built.warnings == ""
        assert_same_as_clean(built, tree)


def test_changed_settings_give_the_bytes_of_a_clean_build(tree):
    Built(tree.commit(FILES))
    for overrides in (
        {"repodoc_exclude": ["far/"]},
        {"repodoc_title": "Code", "repodoc_descriptions": {"app": "The program."}},
        {"repodoc_sections": ["source"], "repodoc_source_url": "https://example.org/{path}"},
        {"repodoc_languages": {"alone.py": "text"}, "html_title": "Another"},
        {"repodoc_import_roots": ["far"], "repodoc_max_file_size": 60},
    ):
        assert_same_as_clean(Built(tree, **overrides), tree, **overrides)


def test_every_output_folder_loses_a_removed_page_and_nothing_else(tree):
    tree.commit(FILES)
    html, text = Built(tree), Built(tree, "text")
    (html.out / "repo/far/mine.txt").write_text("the user's")
    shutil.rmtree(tree.root / "far")
    Built(tree.commit()), Built(tree, "text")
    assert [path.name for path in (html.out / "repo/far").iterdir()] == ["mine.txt"]
    assert not (text.out / "repo/far").exists()


def test_a_killed_build_is_mended_by_the_next(tree):
    killer = """
import os
def setup(app):
    def kill(app, page, *_):
        if page == "repo/far/index" and os.path.exists(app.srcdir / "kill"):
            os._exit(9)
    app.connect("html-page-context", kill)
"""
    tree.commit(FILES | sphinx_project(INDEX, killer))
    built = Built(tree)
    tree.write({"far/alone.py": "def changed(): ...\n", "far/added.py": "", "docs/kill": ""})
    tree.git("add", "far")
    arguments = ("-n", "-d", built.doctrees, tree.root / "docs", built.out)
    assert run("sphinx", *arguments).returncode == 9
    assert "changed" in built.text("repo/far/alone.py.html")
    (tree.root / "docs/kill").unlink()
    tree.git("reset", "-q", "--hard")
    assert_same_as_clean(Built(tree), tree)


def test_damaged_caches_are_rebuilt_silently(tree):
    built = Built(tree.commit(FILES))
    for file in [built.out / ".repodoc-output", *(built.doctrees / "repodoc").rglob("*")]:
        if file.is_file():
            file.write_bytes(b"\xff{damaged")
    built = Built(tree)
    assert built.warnings == ""
    assert_same_as_clean(built, tree)


def test_a_second_build_by_one_application_sees_edits(tree):
    edits = {"far/alone.py": "def renamed(): ...\n", "far/new.py": ""}
    built = Built(tree.commit(FILES), again_after=lambda: tree.commit(edits))
    assert_same_as_clean(built, tree)


def test_jobs_and_hash_seeds_change_nothing(tree, tmp_path, monkeypatch):
    many = {
        f"many/m{n}.py": f"import base, app.main\ndef f{n}(): base.helper()\n" for n in range(60)
    }
    tree.commit(FILES | many)
    outputs = []
    for seed, jobs in (("1", 1), ("2", 4)):
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        out = tmp_path / seed
        result = run("sphinx", "-W", "-j", jobs, "-d", out / "d", tree.root / "docs", out / "html")
        assert result.returncode == 0, result.stderr
        files = filter(lambda path: path.is_file(), (out / "html").rglob("*"))
        outputs.append({path.relative_to(out): path.read_bytes() for path in files})
    assert [
        name for name in outputs[0] | outputs[1] if outputs[0].get(name) != outputs[1].get(name)
    ] == []


@pytest.mark.parametrize("with_git", [True, False])
def test_own_output_is_never_documented(tree, with_git):
    tree.write(FILES)
    counts = set()
    for _ in range(3):
        for builder in ("html", "text", "repodoc-markdown"):
            if with_git:
                tree.commit()
            built = Built(
                tree,
                builder,
                tree.root / "docs/_build" / builder,
                tree.root / "docs/trees",
                exclude_patterns=["_build"],
            )
            counts.add(len(built.app.env.found_docs))
    assert counts == {len(FILES) + 4 + 2}
    assert len(Tree(tree.root).load().files) == len(FILES)


def test_an_export_among_the_sources_is_read_by_nobody(tree):
    tree.commit(FILES | sphinx_project(INDEX, extensions=["myst_parser"]))
    before = Built(tree, "repodoc-markdown", tree.root / "docs/export").app.env.found_docs
    for marker in (tree.root / "docs/export").glob(".*"):
        marker.unlink()
    built = Built(tree.commit())
    assert (built.app.env.found_docs, built.warnings) == (before, "")
