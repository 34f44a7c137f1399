"""The command line, and what a wrong call or setting says."""

import json
import os
import shutil

import pytest
from sphinx.errors import ConfigError

from sphinx_repodoc.cli import main
from sphinx_repodoc.reporting import ProgressLine

from sites import CHECKOUT, Built, run, sphinx_project

CODE = {
    "src/errors.py": "\nclass Empty(Exception): ...\n",
    "src/pool.py": '''
        """Lends connections."""
        import subprocess
        from .errors import Empty

        class Pool:
            def get(self, command):
                subprocess.run(command, shell=True)
                raise Empty
    ''',
    "tests/test_pool.py": "from src.pool import Pool\ndef test_get():\n    Pool()\n",
    ".env": "A=1\n",
}


def scan(capsys, *arguments):
    assert main(["scan", "--json", *map(str, arguments)]) == 0
    return json.loads(capsys.readouterr().out)


def test_scan_json(tree, capsys):
    result = scan(capsys, tree.commit(CODE).root)
    assert result["format"] == 1
    src = next(folder for folder in result["folders"] if folder["path"] == "src")
    assert (src["docname"], src["start"][0]) == ("repo/src/index", "src/pool.py")
    assert list(src) == ["path", "docname", "summary", "start"]
    files = {file["path"]: file for file in result["files"]}
    assert (files[".env"]["status"], files[".env"]["docname"]) == ("withheld", None)
    pool = files["src/pool.py"]
    assert {"Pool", "connections"} <= set(pool.pop("keywords"))
    assert pool == {
        "path": "src/pool.py",
        "docname": "repo/src/pool.py",
        "language": "python",
        "role": "source",
        "summary": "Lends connections.",
        "status": "shown",
        "reason": None,
        "masked_lines": [],
        "symbols": [
            {
                "name": "Pool",
                "qualname": "Pool",
                "kind": "class",
                "line": 5,
                "end_line": 8,
                "doc": "",
                "overrides": [],
            },
            {
                "name": "get",
                "qualname": "Pool.get",
                "kind": "method",
                "line": 6,
                "end_line": 8,
                "doc": "",
                "overrides": [],
            },
        ],
        "imports": [
            {"text": "subprocess", "line": 2, "targets": []},
            {"text": ".errors", "line": 3, "targets": ["src/errors.py"]},
        ],
        "links": [
            {"name": ".errors", "line": 3, "column": 6, "path": "src/errors.py", "target_line": 1},
            {"name": "Empty", "line": 3, "column": 21, "path": "src/errors.py", "target_line": 1},
            {"name": "Empty", "line": 8, "column": 15, "path": "src/errors.py", "target_line": 1},
        ],
        "notes": [{"topic": "security", "rule": "shell-true", "line": 7, "acknowledged": False}],
        "tests": [{"path": "tests/test_pool.py", "command": "python -m pytest tests/test_pool.py"}],
        "coverage": None,
    }
    assert tree.git("status", "--porcelain", "--ignored") == ""


def test_scan_says_what_is_left_out(tree, capsys):
    assert main(["scan", str(tree.commit(CODE).root)]) == 0
    report = capsys.readouterr().out
    assert "  src/pool.py\n" in report
    assert ".env: withheld, files of this name usually hold secrets" in report


def test_scan_runs_conf_py_only_when_asked(tree, capsys):
    conf = "print('noise')\nrepodoc_root = '../src'\nrepodoc_descriptions = {'pool.py': 'One.'}\n"
    tree.commit(CODE | sphinx_project(conf=conf))
    assert len(scan(capsys, tree.root)["files"]) == 6
    result = run(
        "sphinx_repodoc",
        "scan",
        "--json",
        "-c",
        tree.root / "docs",
        "-D",
        "repodoc_descriptions.errors.py=Two.",
    )
    summaries = {file["path"]: file["summary"] for file in json.loads(result.stdout)["files"]}
    assert summaries == {"errors.py": "Two.", "pool.py": "One."}


def test_build_needs_no_conf_and_ignores_its_own_output(tree):
    tree.commit(CODE | {"conf.py": "raise SystemExit('ran')\n"})
    for _ in range(2):
        result = run(
            "sphinx_repodoc",
            "build",
            "-W",
            "-n",
            "-D",
            "repodoc_exclude=tests/,*.txt",
            cwd=tree.root,
        )
        assert (result.returncode, result.stderr) == (0, "")
        tree.commit()
    out = tree.root / "_repodoc"
    assert result.stdout.endswith(f"Open {out / 'index.html'}\n")
    assert "furo" in (out / "repo/src/pool.py.html").read_text()
    assert sorted(os.listdir(out / "repo")) == ["conf.py.html", "index.html", "src"]
    assert "loading pickled environment" not in result.stdout


def test_an_epub_gives_no_warning_about_the_cache_beside_it(tree):
    result = run("sphinx_repodoc", "build", "-W", "-b", "epub", cwd=tree.commit(CODE).root)
    assert (result.returncode, "WARNING" in result.stderr) == (0, False)


def test_a_warning_fails_the_build_under_w(tree):
    result = run(
        "sphinx_repodoc",
        "build",
        "-W",
        "-D",
        "repodoc_include=src,nothing",
        cwd=tree.commit(CODE).root,
    )
    assert result.returncode == 1
    assert "'nothing' matches no file" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("scan missing", "missing does not exist"),
        ("build .env", ".env is not a folder"),
        ("build -o .", "holds the files to document"),
        ("build -o src", "did not write"),
        ("build -b nonsense", "nonsense"),
        ("scan -c src", "no conf.py"),
        ("scan -D repodoc_exlude=x", "did you mean repodoc_exclude?"),
        ("build -D repodoc_max_file_size=big", "repodoc_max_file_size = 'big' is not valid"),
        ("scan -D repodoc_languages.*.x=klingon", "no language 'klingon'"),
    ],
)
def test_a_wrong_call_gives_one_message(tree, capsys, monkeypatch, arguments, message):
    monkeypatch.chdir(tree.commit(CODE).root)
    assert main(arguments.split()) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert message in line


@pytest.mark.parametrize(
    ("setting", "remedy"),
    [
        ("repodoc_root = '../missing'", "relative to conf.py"),
        ("repodoc_root = 3", "a folder's path"),
        ("repodoc_prefix = '../out'", "relative name"),
        ("repodoc_prefix = 'index'", "clashes with your document 'index'"),
        ("repodoc_title = ''", "not empty"),
        ("repodoc_include = [1]", "list of strings"),
        ("repodoc_max_file_size = -1", "positive number"),
        ("repodoc_languages = ['c']", "dict of strings"),
        ("repodoc_sections = ['symbol']", "choose from metadata"),
        ("repodoc_source_url = 'https://example.org/{file}'", "{path}"),
        ("repodoc_add_toctree = 'no'", "True or False"),
    ],
)
def test_a_bad_setting_names_itself_and_the_remedy(tree, setting, remedy):
    tree.commit(sphinx_project(conf=setting))
    with pytest.raises(ConfigError) as error:
        Built(tree)
    assert str(error.value).startswith(setting.split()[0])
    assert remedy in str(error.value)


def test_sphinx_build_shows_no_traceback(tree, tmp_path):
    tree.commit(sphinx_project())
    result = run("sphinx", tree.root / "docs", tmp_path / "out", "-D", "repodoc_add_toctree=maybe")
    assert result.returncode == 2
    assert result.stderr.strip() == (
        "sphinx-repodoc: error: repodoc_add_toctree = 'maybe' is not valid:"
        " give True or False (1 or 0 with -D)."
    )


def test_sphinx_build_takes_lists_dicts_and_switches(tree, tmp_path):
    tree.commit(CODE | sphinx_project())
    settings = [
        "exclude=tests,docs",
        "descriptions.src/pool.py=Told.",
        "add_toctree=0",
        "max_file_size=99",
    ]
    options = [f"-Drepodoc_{setting}" for setting in settings]
    result = run("sphinx", "-W", tree.root / "docs", tmp_path / "out", *options)
    assert (result.returncode, result.stderr) == (0, "")
    assert sorted(os.listdir(tmp_path / "out/repo")) == ["index.html", "src"]
    page = (tmp_path / "out/repo/src/pool.py.html").read_text()
    assert "Told." in page
    assert "99 bytes" in page
    assert "repo/index" not in (tmp_path / "out/index.html").read_text()


@pytest.mark.parametrize("state", ["no commits", "no repository", "no git program"])
def test_builds_without_history(tree, monkeypatch, state):
    tree.write(CODE | sphinx_project())
    if state == "no commits":
        tree.git("init", "-q")
        tree.git("add", "-A")
    elif state == "no git program":
        tree.commit()
        monkeypatch.setenv("PATH", "")
    built = Built(tree)
    assert built.warnings == ""
    assert "Last change" not in built.text("repo/src/pool.py.html")


def test_the_example_builds(tree):
    shutil.copytree(
        CHECKOUT / "example_project",
        tree.root,
        dirs_exist_ok=True,
        ignore=shutil.ignore_patterns("_build"),
    )
    built = Built(tree.commit())
    assert (built.warnings, built.dead_links()) == ("", [])
    links = built.hrefs("repo/src/framelink/checksum.py", ".rd-listing")
    assert links["crc16"].startswith("../../native/module.c.html#L")


def test_progress_is_shown_only_for_long_work(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    written = []
    progress = ProgressLine(written.append, is_terminal=False)
    progress("quick", 1, 1)
    for done in range(1, 5):
        now[0] += 0.6
        progress("slow", done, 4)
    assert written == ["slow... [ 50%] 2 of 4\n", "slow... [100%] 4 of 4\n"]
