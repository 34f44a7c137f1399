import re

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("scheme", "builder", "address"),
    [
        ("http", "html", "repo/net/pool.py.html"),
        ("file", "html", "repo/net/pool.py.html"),
        ("http", "dirhtml", "repo/net/pool.py/"),
    ],
)
@pytest.mark.both_browsers
def test_the_tree_follows_the_page_and_loads_by_folder(visit, builder, address):
    page = visit(address, builder=builder)
    tree = page.locator("#rd-sidebar")
    expect(tree.locator("[aria-current]")).to_have_text("pool.py")
    assert tree.get_by_text("test_pool.py").count() == 0
    tree.get_by_role("button", name="tests").press("Enter")
    expect(tree.get_by_text("test_pool.py")).to_be_visible()
    tree.get_by_role("button", name="net").click()
    expect(tree.get_by_text("errors.py")).to_be_hidden()
    tree.get_by_role("link", name=".config").click()
    expect(tree.locator("[aria-current]")).to_have_text(".config")
    page.locator(".rd-next").click()
    expect(tree.locator("[aria-current]")).to_have_text("a b#c.py")
    expect(page.locator(".sidebar-tree").get_by_text("Guide")).to_be_visible()


@pytest.mark.parametrize("theme", ["alabaster", "furo"])
@pytest.mark.both_browsers
def test_prose_ranks_before_our_pages(visit, theme):
    page = visit("search.html?q=pool", theme=theme)
    titles = page.locator("ul.search > li > a")
    expect(titles.get_by_text("net/pool.py")).to_be_visible()
    expect(titles.first).to_have_text("Guide")


def test_assets_load_only_where_needed(build, sites_folder):
    site = sites_folder / build("furo", "html")
    needs = {
        "plain": [],
        "search": ["ranking.js"],
        "guide": ["repodoc.css", "repodoc.js"],
        "repo-keywords": ["repodoc.css", "repodoc.js"],
        "repo/net/index": ["repodoc.css", "repodoc.js"],
    }
    for page, expected in needs.items():
        text = (site / f"{page}.html").read_text("utf-8")
        assert re.findall(r"_static/repodoc/([\w.]+)", text) == expected
