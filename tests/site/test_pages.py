"""What file pages, folder pages and the keyword index say."""

import pytest
from sphinx.util.inventory import InventoryFile

from sphinx_repodoc.output.html.uses import PLAIN_LINES
from sphinx_repodoc.pages import keyword_pages

from sites import Built, inflated, sphinx_project

LIBRARY = {
    "pkg/__init__.py": '"""A pool of connections."""\n',
    "pkg/errors.py": 'class Error(Exception):\n    """Any failure."""\n\nclass Empty(Error): ...\n',
    "pkg/pool.py": '''
        """Lend connections. Each comes back in time."""
        import pickle
        import requests
        from .errors import Empty
        from .missing import nothing

        class Pool:
            def get(self, timeout=None):
                """Wait for a connection."""
                raise Empty()

        def thaw(data):
            return pickle.loads(data)  # nosec
    ''',
    "app.py": "from pkg.pool import Pool\n\ndef main():\n    Pool().get(\n        3)\n",
    "tests/test_pool.py": "from pkg.pool import Pool\n\ndef test_get():\n    Pool().get()\n",
    "native/crc.h": "/* Add bytes up. */\nint crc(int seed);\n",
    "native/crc.c": '#include "crc.h"\nint crc(int seed) { return seed; }\n',
    "logo.png": b"\x89PNG\0",
    "conftest.py": "",
}
POOL = "repo/pkg/pool.py"


@pytest.fixture
def built(tree):
    built = Built(tree.commit(sphinx_project() | LIBRARY))
    assert built.warnings == ""
    return built


def test_a_file_page(built):
    sections = [tag["id"] for tag in built.page(POOL).select(".repodoc > section")]
    assert " ".join(sections) == (
        "metadata overview symbols architecture dependencies security testing related history"
        " keywords source"
    )
    assert built.words(POOL, "#overview .rd-lead") == ["Lend connections."]
    assert built.words(POOL, ".rd-signature") == [
        "class Pool",
        "def get(self, timeout=None)",
        "def thaw(data)",
    ]
    assert built.hrefs(POOL, "#L10") == {"Empty": "errors.py.html#L4"}
    dependencies = built.hrefs(POOL, "#dependencies")
    assert dependencies["pkg/errors.py"] == "errors.py.html"
    assert dependencies["app.py"] == "../app.py.html"
    assert built.words(POOL, "#dependencies :is(dt, dd)") == [
        *("Standard library", "pickle", "Third party", "requests", "Unresolved", ".missing")
    ]
    [security] = built.words(POOL, "#security")
    assert "CWE-502" in security
    assert "line 13 acknowledged by the authors" in security
    assert built.hrefs(POOL, "#keywords")["thaw"] == "#L12"
    assert built.dead_links() == []


def test_uses_tests_and_relatives(built):
    [uses] = built.words(POOL, '[id="sym-Pool.get"] .rd-uses')
    assert "app.py:4 main Pool().get(" in uses
    assert (
        uses.index("In code") < uses.index("In tests") < uses.index("tests/test_pool.py:4 test_get")
    )
    assert built.hrefs("repo/pkg/errors.py", "#sym-Error")["Empty"] == "#sym-Empty"
    assert (
        "1 file directly, 2 more through them"
        in built.words("repo/pkg/errors.py", "#architecture")[0]
    )
    assert "not coverage" in built.words(POOL, "#testing")[0]
    assert built.words(POOL, "#testing .rd-excerpt")[:2] == [
        "pytest tests/test_pool.py",
        "Pool().get()",
    ]
    test_page = built.hrefs("repo/tests/test_pool.py", "#testing")
    assert (test_page["test_get"], test_page["pkg/pool.py"]) == ("#L3", "../pkg/pool.py.html")
    assert "its implementation" in built.words("repo/native/crc.h", "#related li")[0]
    assert built.hrefs("repo/native/crc.h", "#L2") == {"crc": "crc.c.html#L2"}


def test_a_folder_page(built):
    rows = built.words("repo/index", "#contents tbody tr")
    assert any(row.startswith("pkg/") and "A pool of connections." in row for row in rows)
    assert any(row.startswith("logo.png") and "a binary file" in row for row in rows)
    assert "pkg/pool.py" in built.hrefs("repo/index", "#start-here")
    diagram = {a["href"] for a in built.page("repo/index").select(".rd-diagram a")}
    assert diagram == {"app.py.html", "pkg/index.html", "tests/index.html"}
    assert "../repo-keywords.html" in built.hrefs("repo/index", "#keywords").values()
    assert built.app.env.toctree_includes["repo/native/index"] == [
        "repo/native/crc.c",
        "repo/native/crc.h",
    ]


def test_sections_can_be_chosen_and_leave_no_dead_link(tree):
    tree.commit(sphinx_project("Home\n====\n\n:repo:symbol:`Pool.get`\n") | LIBRARY)
    for sections in (["keywords", "symbols"], ["source", "overview"], ["testing", "dependencies"]):
        built = Built(tree, repodoc_sections=sections)
        assert [tag["id"] for tag in built.page(POOL).select(".repodoc > section")] == sections
        assert built.dead_links() == []


def test_long_lists_are_capped_and_say_so(tree):
    callers = {f"c{number:02}.py": "from a import f\nf()\nf()\n" for number in range(15)}
    built = Built(tree.commit({**sphinx_project(), "a.py": "def f(): ...\n", **callers}))
    assert "10 of 30" in built.words("repo/a.py", ".rd-uses")[0]
    listed = built.hrefs("repo/a.py", ".rd-uses ul").values()
    assert len({href.partition("#")[0] for href in listed}) == 10


def test_a_large_or_unparsed_file_says_so(tree):
    files = {"data.csv": "1,2\n" * 20_000, "bundle.js": "var a=1;" * 5000}
    built = Built(tree.commit(sphinx_project() | files), repodoc_max_file_size=50_000)
    assert "repodoc_max_file_size" in built.words("repo/data.csv", ".rd-notice")[0]
    assert not built.page("repo/data.csv").select("#source")
    assert "without colour or symbols" in built.words("repo/bundle.js", ".rd-notice")[0]


def test_a_large_index_is_split_by_prefix(tree, monkeypatch):
    monkeypatch.setattr(keyword_pages, "PAGE_BYTES", 3000)
    names = [f"{stem}_{number}" for stem in ("alpha", "also", "_beta", "é") for number in range(30)]
    source = "".join(f"def {name}(): ...\n" for name in names)
    index = "Home\n====\n\n:repo:keyword:`also_17` :repo:keyword:`é_3` :ref:`repo-keywords`\n"
    built = Built(tree.commit({**sphinx_project(index), "a.py": source}))
    pages = [page.stem for page in built.out.glob("repo-keywords-*.html")]
    listed = [word for page in pages for word in built.words(page, ".rd-index dt")]
    assert sorted(word for word in listed if word in names) == sorted(names)
    assert len(pages) > 4
    assert (built.warnings, built.dead_links()) == ("", [])


@pytest.mark.parametrize("builder", ["html", "dirhtml"])
def test_awkward_names_each_get_a_page(tree, builder):
    names = [
        *("notes.md", "notes.rst", "notes/a.txt", "index", "index.js", "lib/index/a.txt"),
        *("Queue.h", "queue.h", "read me.txt", "a#b.c", "rate%20.py", "données.py", "x" * 250),
        *("d/" * 30 + "deep.txt", "index.html", ".github/ci.yml", "dot-github/ci.yml", "con.c"),
        *("app/(shop)/[id]/page.tsx", "two\nlines.txt", "bad\udcff.txt", "it's -- 1 2.txt"),
        *("search", "genindex.txt", "{{ 1 / 0 }}.txt", "back\\slash"),
    ]
    tree.commit(sphinx_project() | {name: f"text {number}\n" for number, name in enumerate(names)})
    built = Built(tree, builder, repodoc_exclude=["docs/"])
    pages = [name for name, content in built.files().items() if b'id="L1"' in content]
    assert len({name.casefold() for name in pages}) == len(names)
    assert not [name for name in pages if "/." in name]
    assert (built.warnings, built.dead_links()) == ("", [])
    inventory = InventoryFile.loads((built.out / "objects.inv").read_bytes(), uri="").data
    assert {"read me.txt", "a#b.c", "queue.h", "données.py"} <= inventory["repo:file"].keys()
    assert any(">it's -- 1 2.txt<" in content.decode() for content in map(built.files().get, pages))


def test_text_from_the_repository_stays_text(tree):
    attack = "<script>alert(1)<%2Fscript><img src=x onerror=alert(1)>\"'"
    files = {
        f"{attack}/{attack}.py": f"# {attack} purpose\nimport b\n\ndef f(x='''{attack} '''):\n    b.g()\n",
        "b.py": f'def g():\n    """{attack} </script>"""\n',
        "c.md": f"# {attack}\n",
        "d.c": f'#include "{attack[:-2]}"\n',
    }
    tree.commit(sphinx_project() | files, attack)
    built = Built(tree, repodoc_title=attack, html_theme="furo")
    assert built.warnings == ""
    for name in built.files():
        if name.endswith(".html"):
            page = built.page(name.removesuffix(".html"))
            assert not page.select("[onerror]"), name
            assert not [tag for tag in page.select("script") if "alert" in tag.get_text()], name


def test_search_knows_paths_summaries_and_symbols_but_no_source(built):
    terms = built.app.builder.indexer._mapping
    assert POOL in terms["lend"] & terms["thaw"] & built.app.builder.indexer._title_mapping["pkg"]
    assert "timeout" not in terms
    assert "Symbols" not in built.text("searchindex.js")


def test_a_page_with_many_uses_shows_the_first_and_holds_the_rest_compressed(tree):
    names = [f"f{number}" for number in range(PLAIN_LINES // 3 + 1)]
    files = {
        "a.py": "".join(f"def {name}(): ...\n" for name in names),
        "b.py": "import a\n" + "".join(f"a.{name}('<b>')\n" * 3 for name in names),
    }
    built = Built(tree.commit(sphinx_project() | files))
    assert built.words("repo/a.py", "#sym-f1 .rd-uses :is(summary, li)") == [
        "3 uses",
        "b.py:5",
        "b.py:6",
    ]
    packed = inflated(built.page("repo/a.py").select_one("[data-uses]")["data-uses"]).decode()
    assert packed.count("&lt;b&gt;") == 3 * len(names)
    assert packed.count("All uses") == len(names)
    assert built.dead_links() == []
