"""Coverage reports: what is read from them, which files they mean, and when they are too old."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import time

import pytest

from sphinx_repodoc.discovery.coverage import read_coverage
from sphinx_repodoc.discovery.coverage.matching import Matcher, Places
from sphinx_repodoc.discovery.discover import Selection
from sphinx_repodoc.discovery.root import root_at
from sphinx_repodoc.settings import Settings

from support import Tree

POOL = "import os\n\n\ndef get(a):\n    if a:\n        return 1\n    return 2\n"
FILES = {"src/pool.py": POOL, ".gitignore": "*.lcov\n*.xml\n"}
HITS = {1: 1, 4: 1, 5: 3, 6: 0, 7: 3}
MEASURED = {"src/pool.py": ((1, 4, 5, 7), (6,))}
DAY = 24 * 3600


def lcov(path="src/pool.py", hits=HITS):
    rows = "".join(f"DA:{line},{count}\n" for line, count in hits.items())
    return f"TN:\nSF:{path}\n{rows}end_of_record\n"


def cobertura(path="src/pool.py", sources=(), stamp=1):
    lines = "".join(f'<line number="{line}" hits="{count}"/>' for line, count in HITS.items())
    return (
        '<?xml version="1.0"?><!DOCTYPE coverage SYSTEM "coverage-04.dtd">'
        f'<coverage timestamp="{stamp}"><sources>{"".join(f"<source>{s}</source>" for s in sources)}'
        f'</sources><packages><package><classes><class filename="{path}"><lines>{lines}</lines>'
        "</class></classes></package></packages></coverage>"
    )


def read(tree, *reports, **settings):
    selection = Selection(root_at(tree.root), Settings(**settings), (), {})
    measured, problems = read_coverage(selection, reports)
    return measured, [problem.message for problem in problems]


def make_older(file, seconds):
    os.utime(file, (time.time() - seconds,) * 2)


@pytest.mark.parametrize(
    "report",
    [
        lcov().encode(),
        ("\ufeff# a comment\n" + lcov(hits={0: 1, **HITS, 5: "1.0E3"}))
        .replace("\n", "\r\n")
        .encode(),
        lcov().encode("utf-16"),
        cobertura().encode(),
        cobertura("pool.py", ["/ci/p/tests", "/ci/p/src"]).encode(),
        cobertura("src\\pool.py", ["C:\\a\\p"]).encode(),
    ],
)
def test_both_formats_are_read(tree, report):
    assert read(tree.commit(FILES).write({"a.xml": report}), "a.xml") == (MEASURED, [])


def test_a_line_is_run_if_any_report_says_so(tree):
    other = lcov(hits={4: 0, 6: 0}) + lcov(hits={6: 2})
    tree.commit(FILES).write({"a.xml": cobertura(), "b.lcov": other})
    assert read(tree, "a.xml", "b.lcov") == ({"src/pool.py": ((1, 4, 5, 6, 7), ())}, [])


@pytest.mark.parametrize(
    ("report", "cause"),
    [
        (None, "does not exist"),
        ("", "is empty"),
        ('{"files": {}}', "is not Cobertura XML or LCOV"),
        ("SQLite format 3\0", "`coverage xml` makes a report"),
        ("<report/>", "XML of another kind"),
        ("<coverage><project/></coverage>", "XML of another kind"),
        ("<coverage/>", "names no file"),
        (cobertura()[:-30], "damaged XML"),
        (cobertura().replace('hits="3"', ""), "line 1 is not valid Cobertura XML"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><coverage/>', "declares XML entities"),
        (lcov().replace("5,3", "5"), "line 5 is not valid LCOV"),
        (lcov().removesuffix("end_of_record\n"), "cut short"),
        (lcov("/ci/lib/other.py"), "other files than the repository's, such as '/ci/lib/other.py'"),
    ],
)
def test_a_bad_report_gives_one_warning_and_spoils_no_other(tree, report, cause):
    tree.commit(FILES).write({"good.lcov": lcov()} | ({} if report is None else {"a.xml": report}))
    measured, (warning,) = read(tree, "a.xml", "good.lcov", "a.xml")
    assert measured == MEASURED
    assert warning.startswith("repodoc_coverage: 'a.xml' ")
    assert cause in warning


def test_a_folder_is_no_report(tree):
    assert read(tree.commit(FILES), "src")[1] == [
        "repodoc_coverage: 'src' is not a file. Name the report itself."
    ]


OURS = [
    "util.py",
    "main.c",
    "src/util.py",
    "src/pool/__init__.py",
    "src/pool/app.py",
    "lib/types.h",
    "index.js",
    "web/a/src/index.js",
    "web/a/src/tool.js",
    "web/b/src/index.js",
    "web/b/src/tool.js",
    "api/one.py",
    "api/two.py",
    "api/three.py",
    "core/src/main/java/org/demo/A.java",
    "extra/src/main/java/org/demo/B.java",
]
TOOLS = ["web/a/src/tool.js", "web/b/src/tool.js"]


@pytest.mark.parametrize(
    "expected",
    [
        {"/here/p/util.py": "util.py", "/here/p/gone/util.py": None, "/usr/lib/types.h": None},
        {"./src/../util.py": "util.py", "build/main.c": None},
        {"/ci/p/src/util.py": "src/util.py"},
        {"/ci/p/main.c": "main.c"},
        {"D:\\a\\p\\src\\util.py": "src/util.py", "../main.c": None},
        {"../main.c": "main.c", "../lib/types.h": "lib/types.h"},
        {"example.org/o/p/src/util.py": "src/util.py"},
        # What lies beside our files, or in a library, is not ours for having the name.
        {"/ci/p/src/util.py": "src/util.py", "/ci/p/build/main.c": None, "/usr/lib/types.h": None},
        {"/ci/p/node_modules/x/index.js": None},
        {"/ci/p/src/main.c": None},
        {"index.js": None, "a.js": None, "b.js": None},
        {"/ci/p/main.c": "main.c", "/ci/p/util.py": "util.py", "/usr/src/pool/app.py": None},
        {"/ci/other/app.py": None},
        {"/ci/q/main.c": None, "/ci/q/a.c": None, "/ci/q/b.c": None},
        {"/v/site-packages/other/util.py": None, "/v/site-packages/app.py": None},
        {"/here/p/.tox/lib/site-packages/pool/app.py": "src/pool/app.py"},
        {"/app/one.py": "api/one.py", "/app/two.py": "api/two.py", "/app/three.py": "api/three.py"},
        {"/app/one.py": None},
        {f"/{m}/api/{n}.py": f"api/{n}.py" for m in ("linux", "mac") for n in ("one", "two")},
        {
            "org/demo/A.java": "core/src/main/java/org/demo/A.java",
            "org/demo/B.java": "extra/src/main/java/org/demo/B.java",
        },
        {"src/tool.js": TOOLS},
    ],
)
def test_paths_from_elsewhere_are_matched_together(expected):
    found = Matcher(set(OURS)).match(expected, Places("/here/p/", "", [""]))
    assert {p: f[0] if len(f) == 1 else sorted(f) or None for p, f in found.items()} == expected


def test_the_place_of_a_report_tells_namesakes_apart(tree):
    files = {**dict.fromkeys(TOOLS, POOL), ".gitignore": "*.lcov"}
    tree.commit(files).write(dict.fromkeys(["a.lcov", "web/b/out/a.lcov"], lcov("src/tool.js")))
    assert list(read(tree, "web/b/out/a.lcov")[0]) == ["web/b/src/tool.js"]
    measured, (warning,) = read(tree, "a.lcov")
    assert not measured
    assert "fit several files, and is not used for 'web/a/src/tool.js' and 'web/b/" in warning


def test_a_file_that_is_not_documented_passes_for_no_other(tree):
    tree.commit({**dict.fromkeys([*TOOLS, "secret/pool.py", "pool.py"], POOL), **FILES})
    tree.write({"a.lcov": lcov("/ci/secret/pool.py"), "b.lcov": lcov("/ci/web/b/src/tool.js")})
    assert read(tree, "a.lcov", exclude=("secret",)) == ({}, [])
    assert read(Tree(tree.root / "web/a"), "../../b.lcov") == ({}, [])
    assert list(read(Tree(tree.root / "web/b"), "../../b.lcov")[0]) == ["src/tool.js"]


@pytest.mark.parametrize(
    ("report", "reason"),
    [
        (lcov(hits={**HITS, 8: 0}), "has no line 8"),
        (lcov(hits={1: 1, 3: 1, 4: 0, 5: 1}), "has no code on line 3"),
        (lcov(hits=dict.fromkeys(range(1, 7), 1)), "goes on after line 6"),
        (lcov(hits={1: "1,1B2M2Y8AsgTpgAmY7PhCfg"}), "differs at line 1"),
    ],
)
def test_a_report_of_another_text_marks_nothing_there(tree, report, reason):
    tree.commit({**FILES, "b.py": POOL}).write({"a.lcov": report + lcov("b.py")})
    measured, (warning,) = read(tree, "a.lcov")
    assert list(measured) == ["b.py"]
    assert f"no longer fits 'src/pool.py' ({reason})" in warning


@pytest.mark.parametrize(
    "hits",
    [
        dict.fromkeys(range(1, 8), 1),
        {1: 1, 2: 1, 3: 1, 4: 1, 7: 0},
        {1: "1," + hashlib.md5(b"import os").hexdigest()},
    ],
)
def test_tools_differ_in_blank_lines_and_checksums(tree, hits):
    measured, warnings = read(tree.commit(FILES).write({"a.lcov": lcov(hits=hits)}), "a.lcov")
    assert (sorted(sum(measured["src/pool.py"], ())), warnings) == (list(hits), [])


EDITED = {"src/pool.py": POOL.replace("if a", "if not a")}


def assert_too_old(tree, report):
    measured, (warning,) = read(tree, report)
    assert not measured
    assert "'src/pool.py' (has changed since)" in warning


def test_an_edit_counts_only_after_the_report(tree, monkeypatch):
    tree.commit(FILES).write({"a.lcov": lcov()})
    make_older(tree.root / "a.lcov", DAY)
    # A checkout has written the file since, but it is the same.
    assert read(tree, "a.lcov") == (MEASURED, [])
    assert_too_old(tree.write(EDITED), "a.lcov")
    monkeypatch.delenv("GIT_COMMITTER_DATE")
    assert_too_old(tree.commit(), "a.lcov")
    # Edited, then tested, then committed.
    make_older(tree.root / "src/pool.py", 2 * DAY)
    assert read(tree, "a.lcov") == (MEASURED, [])


@pytest.mark.parametrize("scale", [1, 1000])
def test_a_downloaded_report_is_as_old_as_it_says(tree, monkeypatch, scale):
    tree.commit(FILES)
    monkeypatch.delenv("GIT_COMMITTER_DATE")
    tree.commit(EDITED).write({"a.xml": cobertura(stamp=int(time.time() - DAY) * scale)})
    assert_too_old(tree, "a.xml")


def test_a_committed_report_is_as_old_as_its_commit(tree):
    tree.commit({**FILES, "report": lcov()})
    make_older(tree.root / "report", DAY)
    assert read(tree, "report") == (MEASURED, [])
    tree.commit(EDITED)
    make_older(tree.root / "src/pool.py", 2 * DAY)
    assert_too_old(tree, "report")
    assert read(tree.write({"report": lcov() + "\n"}), "report") == (MEASURED, [])


def test_without_git_the_times_decide(tree):
    assert read(tree.write({**FILES, "a.lcov": lcov()}), "a.lcov") == (MEASURED, [])
    make_older(tree.root / "a.lcov", DAY)
    assert_too_old(tree, "a.lcov")


def test_real_reports_from_another_checkout_give_their_tool_s_lines(tree, tmp_path):
    program = "import pool\n\npool.get(\n    0\n)\n"
    tree.commit({**FILES, "src/main.py": program, "src/empty.py": ""})
    other = shutil.copytree(tree.root, tmp_path / "ci")
    (other / ".coveragerc").write_text("[run]\nsource = src\n[lcov]\nline_checksums = true\n")
    for words in ("run src/main.py", "xml", "lcov", "json"):
        subprocess.run([sys.executable, "-m", "coverage", *words.split()], cwd=other, check=True)
    files = json.loads((other / "coverage.json").read_text())["files"]
    lines = {p: (tuple(f["executed_lines"]), tuple(f["missing_lines"])) for p, f in files.items()}
    del lines["src/empty.py"]
    for report in ("../ci/coverage.xml", "../ci/coverage.lcov"):
        assert read(tree, report) == (lines, [])
