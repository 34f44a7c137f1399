import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect
from test_themes import THEMES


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


def test_a_folder_that_failed_loads_when_it_is_opened_again(visit):
    page = visit("repo/index.html")
    tree = page.locator("#rd-sidebar")
    page.route("**/data/tree/net/**", lambda route: route.fulfill(body=""))
    tree.get_by_role("button", name="net").click()
    deep = tree.get_by_role("button", name="deep")
    deep.click()
    expect(tree.get_by_text("did not load")).to_be_visible()
    page.unroute("**/data/tree/net/**")
    deep.click()
    deep.click()
    expect(tree.get_by_role("link", name="er", exact=True)).to_be_visible()
    expect(tree.get_by_text("did not load")).to_have_count(0)


def test_a_drawer_that_failed_loads_when_it_is_opened_again(visit):
    page = visit("plain.html", width=390)
    page.route("**/data/tree/**", lambda route: route.fulfill(body=""))
    page.goto(f"{page.site}/repo/index.html")
    page.get_by_role("button", name="Files").click()
    expect(page.locator(".rd-drawer")).to_contain_text("did not load")
    page.unroute("**/data/tree/**")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Files").click()
    expect(page.locator(".rd-drawer")).to_contain_text("README.md")


@pytest.mark.both_browsers
@pytest.mark.parametrize("scheme", ["file"])
@pytest.mark.parametrize(("theme", "width"), [*((theme, 1400) for theme in THEMES), ("furo", 390)])
def test_back_restores_the_tree(visit, theme, width):
    page = visit("repo/src/shop/app.py.html", theme, width=width, project="namesakes")

    def shown_tree():
        if width < 960:
            page.get_by_role("button", name="Files").click()
        return page.locator(".rd-drawer" if width < 960 else "#rd-sidebar")

    page.evaluate("history.replaceState({ other: 1 }, '')")
    tree = shown_tree()
    for folder in ("src", "tests", "many"):
        tree.get_by_role("button", name=folder, exact=True).click()
    link = tree.get_by_role("link", name="note39.txt")
    link.scroll_into_view_if_needed()
    top = link.bounding_box()["y"]
    link.click()
    expect(page.locator("#repodoc h1")).to_contain_text("note39.txt")
    page.go_back()
    expect(page.locator("#repodoc h1")).to_contain_text("app.py")
    expect(shown_tree().get_by_role("button", name="src")).to_have_attribute(
        "aria-expanded", "false"
    )
    expect(link).to_be_in_viewport()
    assert link.bounding_box()["y"] == pytest.approx(top, abs=2)
    assert page.evaluate("history.state.other") == 1


def found(page, query):
    page.goto(f"{page.site}/search.html?q={quote(query)}")
    expect(page.locator(".search-summary")).to_contain_text(re.compile("finished|did not match"))
    return page.locator("ul.search > li > a").all_inner_texts()


@pytest.mark.parametrize("theme", THEMES)
def test_search_lists_a_named_file_first_and_quotes_summaries(visit, theme):
    page = visit("index.html", theme, project="namesakes")
    assert found(page, "sessions.py") == ["src/shop/sessions.py", "Guide"]
    excerpts = page.locator("ul.search > li > .context")
    expect(excerpts.first).to_have_text("Remember a <visitor> & more.")
    expect(excerpts.last).to_contain_text("are kept by")
    assert found(page, "sessions") == ["Guide", "src/shop/sessions.py"]
    assert found(page, "py") == ["Guide"]
    assert found(page, "core/app.py") == ["src/shop/core/app.py"]
    assert found(page, "app.py")[:3] == ["src/shop/app.py", "src/shop/core/app.py", "Guide"]
    assert found(page, "404.txt") == ["tests/admin/404.txt"]
    assert found(page, "admin/@/+")[0] == "tests/admin/@/+"


def test_a_search_hit_is_marked_on_a_page_with_a_diagram(visit):
    page = visit("repo/net/index.html?highlight=pool")
    expect(page.locator(".rd-children .highlighted").first).to_be_visible()
    expect(page.locator(".rd-diagram")).to_contain_text("pool.py")
    assert page.locator(".rd-diagram .highlighted").count() == 0
