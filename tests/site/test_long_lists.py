"""Every list that is cut leads to its rest."""

from bs4 import BeautifulSoup

from benchmarks.dead_links import with_rests
from sphinx_repodoc.pages import keyword_pages

from sites import Built, sphinx_project


def whole(built, docname, selector):
    """Return the text of each link in the first match, those of its rests last."""
    markup = with_rests(str(built.page(docname).select_one(selector)))
    return [a.get_text() for a in BeautifulSoup(markup, "html.parser").select("a")]


def test_the_lists_of_a_popular_file_are_whole(tree):
    names = [f"f{n}" for n in range(40)]
    source = "class Base: ...\n" + "".join(f"def {n}(x):\n    eval(x)\n" * 3 for n in names)
    users = {f"p{n:02}/u.py": f"import a\nclass K{n}(a.Base): ...\n" for n in range(40)}
    calls = "".join(f"    a.{name}(1)\n" for name in names[:9])
    tests = {f"tests/test_{n:02}.py": f"import a\ndef test_it():\n{calls}" for n in range(15)}
    built = Built(tree.commit({**sphinx_project(), "a.py": source, **users, **tests}))
    assert "K11 and 28 more" in built.words("repo/a.py", "#sym-Base .rd-relation")[0]
    assert whole(built, "repo/a.py", "#sym-Base .rd-relation") == [f"K{n}" for n in range(40)]
    for selector, expected in {
        "#dependencies": [*users, *tests],
        "#architecture": [path.removesuffix("u.py") for path in users],
        "#testing": [*tests, *names[:9]],
        "#security": [f"line {n}" for n in range(3, 243, 2)],
        "#keywords": names,
    }.items():
        assert set(expected) <= set(whole(built, "repo/a.py", selector)), selector
    assert {*users, *tests} == set(whole(built, "repo-keywords", "#kw-a + dd"))
    assert {path[:4] for path in users} <= set(whole(built, "repo/index", "#dependencies"))
    for docname in ("repo/a.py", "repo/index", "repo-keywords"):
        assert "not listed" not in built.text(f"{docname}.html")
    assert built.dead_links() == []
    text = Built(tree, "text").text("repo/a.py.txt")
    assert "and 28 more" in text
    assert "and 7 more, not listed" in text


def test_a_rest_of_a_few_is_shown(tree):
    source = "class Base: ...\n" + "".join(f"class K{n}(Base): ...\n" for n in range(15))
    built = Built(tree.commit({**sphinx_project(), "a.py": source}))
    assert len(built.hrefs("repo/a.py", "#sym-Base .rd-relation")) == 15


def test_the_overview_carries_the_rest_where_no_section_has_it(tree):
    names = [f"f{n}" for n in range(20)]
    tree.commit({**sphinx_project(), "a.py": "".join(f"def {name}(): ...\n" for name in names)})
    assert Built(tree).hrefs("repo/a.py", "#overview")["15 more"] == "#symbols"
    built = Built(tree, repodoc_sections=["overview", "source"])
    assert whole(built, "repo/a.py", "#overview dd") == names


def test_private_data_is_folded_at_the_end_of_its_list(tree):
    source = "__all__ = []\n_seen = 1\nLIMIT = 2\ndef _f(): ...\nclass A:\n    _x = 1\n    y = 2\n"
    page = Built(tree.commit({**sphinx_project(), "a.py": source})).page("repo/a.py")
    entries = [(li["id"][4:], bool(li.find_parent("details"))) for li in page.select("#symbols li")]
    assert entries == [
        *((name, False) for name in ("LIMIT", "_f", "A", "A.y")),
        *((name, True) for name in ("A._x", "__all__", "_seen")),
    ]


def test_a_split_index_labels_its_pages_with_ranges(tree, monkeypatch):
    monkeypatch.setattr(keyword_pages, "PAGE_BYTES", 3000)
    names = [f"{stem}{n}" for stem in ("aab", "arc", "ask", "azo", "bee") for n in range(8)]
    source = "".join(f"def {name}(): ...\n" for name in names)
    tree.commit({**sphinx_project(), "a.py": source})
    links = Built(tree, repodoc_include=["a.py"]).hrefs("repo-keywords", ".rd-letters")
    assert {label.replace("\N{EN DASH}", "to"): href for label, href in links.items()} == {
        "aa to ar": "repo-keywords-a.html",
        "as to az": "repo-keywords-as.html",
        "b": "repo-keywords-b.html",
    }
