"""An incremental build gives the bytes of a clean one, and rewrites only what changed."""

import os
import random
import shutil
from pathlib import Path

import pytest

from sphinx_repodoc.discovery import entries
from sphinx_repodoc.pages import file_page
from sphinx_repodoc.pages.blocks import Paragraph

from sites import Built, run, sphinx_project
from support import Tree

INDEX = (
    "Home\n====\n\n.. repo:source:: base.py::helper\n\n.. toctree::\n\n   repo/index\n   after\n"
)
FILES = {
    **sphinx_project(INDEX, "html_theme = 'furo'\n"),
    "docs/after.rst": "After\n=====\n\n.. index:: single: pools; empty\n\n.. py:function:: base.helper()\n",
    "base.py": 'def helper():\n    """Helps."""\n    return 1\n',
    "app/main.py": "from base import helper\n\ndef main():\n    return helper()\n",
    "far/alone.py": "def alone():\n    return 2\n",
    "far/other.py": "",
}


def pages(built):
    """Sphinx keeps a copy of its old settings' digest when they change."""
    return {name: content for name, content in built.files().items() if name != ".buildinfo.bak"}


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


def test_missing_output_comes_back(tree):
    built = Built(tree.commit(FILES))
    for pattern in (
        "repo/base.py.html",
        "repo-keywords.html",
        "_static/repodoc/data/finder/shards.js",
        "searchindex.js",
        "objects.inv",
    ):
        (built.out / pattern).unlink()
        assert_same_as_clean(Built(tree), tree)


def test_edits_inside_functions_reach_every_page_that_shows_them(tree):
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
    action = generator.choice(["add", "add", "edit", "shift", "remove", "rename", "prose", "call"])
    if action == "prose":
        tree.write(
            {
                "docs/after.rst": f"After {step % 2}\n=======\n\n"
                + ":repo:symbol:`helper`\n" * (step % 3)
            }
        )
    elif action == "call":
        # Only this file is linked again, against what the index holds of the others.
        calls = generator.sample(["helper()", "alone()", "main()", "missing()", "helper"], 3)
        imports = "from base import helper\nfrom far.alone import alone\n"
        tree.write({"app/main.py": f"{imports}def main():\n    {'; '.join(calls)}\n"})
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
    for step in range(10):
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


@pytest.mark.parametrize("damage", [b"", b"\xff{damaged"])
@pytest.mark.parametrize(
    "patterns",
    [
        ["html/.repodoc-output"],
        ["html/.repodoc-output", "doctrees/**/*"],
        ["doctrees/repodoc/*"],
        ["doctrees/**/*.doctree"],
        ["html/.buildinfo", "html/objects.inv"],
        ["html/searchindex.js"],
    ],
    ids=" ".join,
)
def test_damaged_state_is_mended_silently_and_orphans_no_page(tree, patterns, damage):
    built = Built(tree.commit(FILES))
    (built.out / "repo/far/mine.html").write_text("<p>The user's</p>")
    for pattern in patterns:
        for file in filter(Path.is_file, tree.root.parent.glob(pattern)):
            file.write_bytes(damage)
    tree.git("rm", "-qr", "app", "far/other.py")
    built = Built(tree.write({"base.py": "def helper(): ...\n"}))
    assert built.warnings == ""
    (built.out / "repo/far/mine.html").unlink()
    assert_same_as_clean(built, tree)


@pytest.mark.parametrize("builder", ["dirhtml", "text", "xml"])
def test_any_builder_finds_its_pages_without_the_ledger(tree, tmp_path, builder):
    built = Built(tree.commit(FILES), builder)
    (built.out / ".repodoc-output").unlink()
    (built.out / "repo/far/notes.txt").write_text("Notes\n*****\n")
    tree.git("rm", "-qr", "far")
    clean = Built(tree, builder, tmp_path / "clean", tmp_path / "clean doctrees")
    assert Built(tree, builder).files().keys() == {*clean.files(), "repo/far/notes.txt"}


def test_a_page_follows_the_manifest_that_its_command_comes_from(tree):
    manifest = '{"scripts": {"test": "mocha"}}'
    Built(tree.commit({**FILES, "package.json": manifest, "a.test.js": 'it("adds", () => {});\n'}))
    built = Built(tree.write({"package.json": manifest.replace("mocha", "jest")}))
    assert "mocha" not in built.text("repo/a.test.js.html")
    assert_same_as_clean(built, tree)


def test_an_edit_that_keeps_the_size_and_the_time_is_seen(tree, monkeypatch):
    # As if the files were old enough for their times to be trusted.
    monkeypatch.setattr(entries, "_CLOCK_GRAIN_NS", 0)
    image = b"\x89PNG\r\n\x1a\n" + bytes(1_100_000)
    Built(tree.commit({**FILES, "README.md": "![a](a.png)\n", "a.png": image + b"A"}))
    edits = {"a.png": image + b"B", "far/alone.py": FILES["far/alone.py"].replace("2", "3")}
    times = {path: (tree.root / path).stat().st_mtime_ns for path in edits}
    tree.write(edits)
    for path, time in times.items():
        os.utime(tree.root / path, ns=(time, time))
    built = Built(tree)
    assert [f.read_bytes()[-1:] for f in built.out.glob("_static/repodoc/images/*")] == [b"B"]
    assert_same_as_clean(built, tree)


def test_a_section_that_reads_something_new_is_rebuilt_with_no_list_to_keep(tree, monkeypatch):
    def last_line_of_base(context, file):
        record = context.repository.files["base.py"].record
        return [Paragraph([record.row(record.length)])]

    monkeypatch.setitem(file_page._SECTIONS, "related", ("Related", last_line_of_base))
    Built(tree.commit(FILES))
    built = Built(tree.write({"base.py": FILES["base.py"].replace("return 1", "return 7")}))
    assert built.words("repo/far/other.py", "#related p") == ["return 7"]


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
