"""What pages, `scan` and the export say of coverage."""

import json

import pytest

from sphinx_repodoc.analysis.coverage import Share
from sphinx_repodoc.pages.coverage import percent

from exports import Exported
from sites import Built, run, sphinx_project

FILES = {
    **sphinx_project(),
    ".gitignore": "*.lcov\n",
    "src/pool.py": """
        class Pool:
            def get(self, a):
                if a:
                    return 1
                return 2

            def close(self):
                self.a = 1
                # No more.
                self.b = 2
        """,
    "src/net/wire.py": "def send():\n    return 1\n",
    "src/lonely.py": "def unused(): ...\n",
    "src/constants.py": "LIMIT = 3\n",
    "tests/test_pool.py": "from src.pool import Pool\n\ndef test_get():\n    Pool().get(0)\n",
}
REPORT = (
    "SF:/ci/src/pool.py\nDA:1,1\nDA:2,1\nDA:3,1\nDA:4,0\nDA:5,1\nDA:7,1\nDA:8,0\nDA:10,0\n"
    "end_of_record\nSF:/ci/src/net/wire.py\nDA:1,1\nDA:2,1\nend_of_record\n"
)
POOL = "repo/src/pool.py"


@pytest.fixture
def covered(tree):
    return tree.commit(FILES).write({"a.lcov": REPORT})


def test_pages_show_shares_and_marks(covered):
    site = Built(covered, repodoc_coverage=["a.lcov"])
    assert (site.warnings, site.dead_links()) == ("", [])
    page = site.page(POOL)
    assert [line["id"] for line in page.select("pre > .rd-missed")] == ["L4", "L8", "L10"]
    assert [line["id"] for line in page.select("pre > .rd-run")] == ["L1", "L2", "L3", "L5", "L7"]
    assert "62% (5 of 8 lines)" in site.words(POOL, "#metadata dd")
    assert site.words(POOL, "#source > p") == ["The tests ran 5 of 8 lines.", "Not run: 4, 8-10."]
    assert site.words(POOL, ".rd-relation") == [
        "Coverage: 62% (5 of 8 lines)",
        "Coverage: 67% (2 of 3 lines)",
        "Coverage: 0% (0 of 2 lines)",
    ]
    assert "70% (7 of 10 lines)" in site.words("repo/index", "#overview dd")
    assert site.words("repo/src/index", "#coverage td") == [
        *("pool.py", "8", "3", "62%"),
        *("net/", "2", "0", "100%"),
    ]
    assert site.words("repo/src/index", "#coverage li") == [
        "Pool.close 2 of 2 lines not run, in pool.py",
        "Pool.get 1 of 3 lines not run, in pool.py",
        "lonely.py",
    ]
    assert "Coverage" not in site.page("repo/src/lonely.py").get_text()


def test_without_a_report_a_folder_infers(covered):
    site = Built(covered)
    assert site.words("repo/src/index", "#coverage li") == ["lonely.py", "net/wire.py"]
    assert site.words("repo/src/index", "#coverage p")[0].startswith("Inferred")
    assert not site.page("repo/tests/index").select("#coverage")
    assert not site.page(POOL).select(".rd-run, .rd-missed")


@pytest.mark.parametrize(("run", "missed", "text"), [(999, 1, "99%"), (1, 999, "1%"), (0, 1, "0%")])
def test_rounding_hides_no_line(run, missed, text):
    assert percent(Share(run, missed)) == text


def test_a_rebuild_follows_the_report_and_the_source(covered, tmp_path):
    settings = {"repodoc_coverage": ["a.lcov"]}
    Built(covered, **settings)
    edits = [
        {"a.lcov": REPORT.replace("DA:4,0", "DA:4,1")},
        {"src/pool.py": "class Pool: ...\n"},
        {"a.lcov": ""},
    ]
    for number, edit in enumerate(edits):
        again = Built(covered.write(edit), **settings)
        clean = Built(covered, "html", tmp_path / f"{number}", tmp_path / f"d{number}", **settings)
        assert again.files() == clean.files()
        assert again.warnings.count("[repodoc.config]") == bool(number)
        assert len(again.page(POOL).select("pre > .rd-missed")) == (0 if number else 2)


def test_the_commands_take_a_report_from_the_current_folder(covered):
    options = ("project", "--coverage", "project/a.lcov")
    scan = run("sphinx_repodoc", "scan", "--json", *options, cwd=covered.root.parent)
    files = {file["path"]: file["coverage"] for file in json.loads(scan.stdout)["files"]}
    assert files["src/pool.py"] == {"run": [1, 2, 3, 5, 7], "missed": [4, 8, 10]}
    assert files["src/lonely.py"] is None and "a.lcov" not in scan.stderr
    assert run("sphinx_repodoc", "build", "-W", *options, cwd=covered.root.parent).returncode == 0
    assert "rd-missed" in (covered.root.parent / f"_repodoc/{POOL}.html").read_text()


def test_the_export_has_the_figures(covered):
    export = Exported(covered, coverage=["a.lcov"])
    assert export.check().faults == []
    for words in ("Coverage: 62% (5 of 8 lines)", "Coverage: 0% (0 of 2", "Not run: 4, 8-10."):
        assert words in export.text("src/pool.py_docs.md")
    assert "Coverage: 70% (7 of 10 lines)" in export.text("src/index.md")
    assert ("Pool.close src/pool.py:7", "pool.py_docs.md#sym-Pool.close") in export.hrefs(
        "src/doc.md"
    )
