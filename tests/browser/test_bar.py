"""The bar that stays in sight, and the outline."""

import json

import pytest
from playwright.sync_api import expect
from test_themes import ALL_THEMES, AXE, IS_UNCOVERED, NOTE_LINK, each_theme, go

SCOPES = ".rd-scopes a:visible"
HEADER_BOTTOM = """() => Math.max(0, ...[...document.querySelectorAll(".mobile-header, .bd-header")]
  .map((header) => header.getBoundingClientRect().bottom))"""
PUT_AT_TOP = """(line) => scrollBy(0, line.getBoundingClientRect().top
  - document.querySelector(".rd-bar").getBoundingClientRect().bottom)"""


@each_theme
@pytest.mark.parametrize(("width", "scheme"), [(1400, "http"), (390, "file")])
def test_the_bar_sits_under_the_header_and_names_the_place(visit, theme, width):
    page = visit("repo/net/many.py.html#L202", theme, width=width)
    bar, scopes = page.locator(".rd-bar"), page.locator(SCOPES)
    expect(scopes).to_have_text(["step_50"])
    assert bar.bounding_box()["y"] == pytest.approx(page.evaluate(HEADER_BOTTOM), abs=1.5)
    assert bar.evaluate(IS_UNCOVERED)
    assert page.locator("#L202").evaluate(IS_UNCOVERED)
    expect(bar.get_by_role("link", name="many.py", exact=True)).to_be_in_viewport(ratio=0.9)
    expect(page.locator(".rd-outline")).to_be_visible(visible=width > 1000)
    bar.get_by_text("Sections").click()
    bar.get_by_role("link", name="Symbols").click()
    expect(scopes).to_have_count(0)
    assert page.locator("#symbols > h2").evaluate(IS_UNCOVERED)
    bar.get_by_role("link", name="Source").click()
    assert page.locator("#source > h2").evaluate(IS_UNCOVERED)


def test_the_bar_and_the_outline_follow_the_scroll(visit):
    page = visit("repo/plugins/all.py.html#source")
    scopes, current = page.locator(SCOPES), page.locator(".rd-outline [aria-current]")
    page.locator("#L1402").evaluate(PUT_AT_TOP)
    expect(scopes).to_have_text(["P700", "activate"])
    assert [link.get_attribute("href") for link in scopes.all()] == ["#L1401", "#L1402"]
    expect(current).to_have_attribute("href", "#L1402")
    expect(current).to_be_in_viewport()
    # The last lines never come to the top.
    for name in ("P702", "P999"):
        page.locator(".rd-outline").get_by_text(name).click()
        expect(scopes).to_have_text([name])


@pytest.mark.parametrize("theme", ALL_THEMES)
def test_following_the_scroll_restyles_only_a_few_elements(visit, browser, theme):
    page = visit("repo/plugins/all.py.html#source", theme)

    def scroll_to(line, name):
        page.locator(f"#L{line}").evaluate(PUT_AT_TOP)
        expect(page.locator(SCOPES).first).to_have_text(name)

    scroll_to(202, "P100")
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    scroll_to(1402, "P700")
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = [e["args"].get("elementCount", 0) for e in events if e["name"] == "UpdateLayoutTree"]
    # The page has thousands of links.
    assert 0 < sum(restyled) < 500


def test_a_header_of_the_users_own_moves_the_bar(visit):
    page = visit("repo/net/many.py.html")
    page.add_style_tag(content="body .repodoc { --rd-header: 80px }")
    page.locator(".rd-bar").get_by_role("link", name="Source").click()
    assert page.locator(".rd-bar").bounding_box()["y"] == 80
    assert page.locator("#source > h2").evaluate(IS_UNCOVERED)


def test_the_bar_follows_a_change_to_dark(visit):
    page = visit("repo/net/pool.py.html")
    page.evaluate("document.body.dataset.theme = 'dark'")
    dark = page.evaluate("getComputedStyle(document.body).backgroundColor")
    expect(page.locator(".rd-bar")).to_have_css("background-color", dark)
    assert dark != "rgb(255, 255, 255)"


def test_every_kind_of_page_leads_to_text_search(visit):
    page = visit("repo/index.html")
    for address in ("repo/index.html", "repo/net/index.html", "repo-keywords.html"):
        go(page, address)
        page.evaluate(NOTE_LINK)
        page.keyboard.press("s")
        assert page.evaluate("followed").rstrip("?").endswith("/repo-search.html")


@pytest.mark.parametrize(
    ("theme", "mode", "width"),
    [
        ("alabaster", "light", 1400),
        ("sphinx_rtd_theme", "light", 390),
        ("furo", "dark", 1400),
        ("pydata_sphinx_theme", "dark", 390),
    ],
)
def test_axe_finds_nothing_serious(visit, axe_source, theme, mode, width):
    page = visit("repo/net/many.py.html#L202", theme, width=width, color_scheme=mode)
    expect(page.locator(SCOPES)).to_have_count(1)
    page.locator(".rd-menu > summary").click()
    # The rest is all alike, and slow to check.
    page.evaluate("document.querySelectorAll('#symbols, #keywords').forEach(e => e.remove())")
    page.evaluate(axe_source)
    found = page.evaluate(AXE)
    go(page, "repo/net/pool.py.html#L9")
    page.locator("#L12").get_by_text("backoff").focus()
    expect(page.locator(".rd-hint a")).to_be_visible()
    page.evaluate(axe_source)
    assert found + page.evaluate(AXE) == []
