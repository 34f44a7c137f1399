"""The user's files in an output folder, two builds at once, and builds that are killed."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from sphinx_repodoc.cli import main
from sphinx_repodoc.output.files.locks import locked

from exports import contents
from sites import Built, command, sphinx_project

EXPORT = "repodoc-markdown"
RELEASED = json.loads(Path(__file__).with_name("released-1bbd7e0.json").read_text())
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def build(tree, out, *options):
    return main(["build", str(tree.root), "-o", str(out), "-D", "html_theme=basic", *options])


def put(out, files):
    for path, text in files.items():
        (out / path).parent.mkdir(parents=True, exist_ok=True)
        (out / path).write_text("-" if text is None else text)


@pytest.mark.parametrize(
    ("builder", "path"),
    [
        ("html", "index.html"),
        ("html", "search.html"),
        ("html", "_static/basic.css"),
        ("html", "objects.inv"),
        ("html", "repo/a.py.html"),
        ("html", "repo-keywords.html"),
        ("dirhtml", "repo/a.py/index.html"),
        ("text", "index.txt"),
        ("latex", "Makefile"),
        (EXPORT, "index.md"),
    ],
)
def test_a_file_in_the_way_is_refused_and_nothing_changes(tree, out, capsys, builder, path):
    tree.commit({"a.py": "x = 1\n"})
    put(out, {path: "mine"})
    for _ in range(2):
        assert build(tree, out, "-b", builder) in (1, 2)
        assert "did not write" in capsys.readouterr().err
        assert contents(out) == {path: b"mine"}
        assert os.listdir(out) == [path.partition("/")[0]]


def test_one_builders_output_does_not_open_the_folder_to_another(tree, out):
    assert build(tree.commit({"a.py": ""}), out, "-b", EXPORT) == 0
    put(out, {"index.html": "mine"})
    before = contents(out)
    assert (build(tree, out), contents(out)) == (2, before)
    put(out, {"index.md": "edited"})
    before = contents(out)
    assert (build(tree.commit({"b.py": ""}), out, "-b", EXPORT), contents(out)) == (1, before)


def test_other_files_may_stay_until_a_page_needs_their_name(tree, out):
    mine = dict.fromkeys(["CNAME", "_static/logo.css", "repo/b.py.html"], "mine")
    put(out, mine)
    tree.commit({"a.py": ""})
    assert [build(tree, out), build(tree, out)] == [0, 0]
    assert (out / ".nojekyll").exists()
    shutil.rmtree(out / ".doctrees")
    assert build(tree, out) == 0
    assert build(tree.commit({"b.py": ""}), out) == 2
    assert {path: (out / path).read_text() for path in mine} == mine


def test_a_wrong_call_leaves_no_folder(tree, out):
    assert build(tree.commit({"a.py": ""}), out, "-b", "nonsense") == 2
    assert not out.exists()


@pytest.mark.parametrize(
    ("kind", "options"), [("site", ["-D", "repodoc_llms_txt=1"]), ("export", ["-b", EXPORT])]
)
def test_what_the_first_release_wrote_loses_its_stale_pages_only(
    tree, tmp_path, out, kind, options
):
    put(out, RELEASED[kind])
    mine = dict.fromkeys(["CNAME", "repo/old/mine.html", "old/mine.md"], "mine")
    put(out, mine)
    tree.commit({"kept.py": "x = 1\n"})
    assert [build(tree, folder, *options) for folder in (out, tmp_path / "clean")] == [0, 0]
    assert not [path for path in contents(out) if "gone" in path or "/records/" in path]
    published = {path: text for path, text in contents(out).items() if not path.startswith(".")}
    clean = {p: text for p, text in contents(tmp_path / "clean").items() if not p.startswith(".")}
    # Sphinx leaves the files of an earlier theme or release of its own.
    assert {p: text for p, text in published.items() if text != b"-"} == {
        **clean,
        **dict.fromkeys(mine, b"mine"),
    }


def wait_for(condition):
    for _ in range(2400):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("it never happened")


@pytest.mark.parametrize("builder", ["html", EXPORT])
def test_a_second_build_waits_for_the_first(tree, out, builder):
    tree.commit({"a.py": "", **sphinx_project()})
    for words in (
        command("sphinx_repodoc", "build", tree.root, "-o", out / "1", "-b", builder),
        command("sphinx", tree.root / "docs", out / "2", "-b", builder),
    ):
        with locked([out / "1", out / "2"], print):
            before = contents(out)
            second = subprocess.Popen(words, stdout=subprocess.PIPE, text=True)
            assert any(line.startswith("Waiting for another build") for line in second.stdout)
            assert contents(out) == before
        second.communicate()
        assert second.returncode == 0


STALLS = """
import os, time
def setup(app):
    def stall(app, page, *_):
        if page.startswith("repo/m") and (app.srcdir / "stall").exists():
            (app.srcdir / f"writer-{os.getpid()}").touch()
            time.sleep(600)
    app.connect("html-page-context", stall)
"""


def is_alive(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.fixture
def stalled(tree, out, tmp_path):
    """Give a build under -j 2 and its two writers, once both are at work."""
    tree.commit({**sphinx_project(conf=STALLS), **{f"m{n}.py": "" for n in range(60)}})
    docs = tree.write({"docs/stall": ""}).root / "docs"
    words = command("sphinx", "-q", "-j", 2, "-d", tmp_path / "doctrees", docs, out)
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as process:
        try:
            wait_for(lambda: len(list(docs.glob("writer-*"))) == 2)
            (docs / "stall").unlink()
            yield process, [int(f.name.partition("-")[2]) for f in docs.glob("writer-*")]
        finally:
            process.kill()


@on_linux
def test_a_killed_build_leaves_no_process_and_no_lock(tree, out, stalled):
    process, writers = stalled
    process.kill()
    wait_for(lambda: not any(map(is_alive, writers)))
    built = Built(tree, out=out)
    assert (built.warnings, built.dead_links()) == ("", [])


@on_linux
def test_a_killed_writer_gives_one_message(stalled):
    process, writers = stalled
    os.kill(writers[0], signal.SIGKILL)
    [message] = process.communicate()[1].strip().splitlines()
    assert "one of the build's processes was killed" in message
    assert (process.returncode, is_alive(writers[1])) == (2, False)
