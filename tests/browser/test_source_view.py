import re

import pytest
from playwright.sync_api import expect
from sample import POOL

pytestmark = pytest.mark.parametrize("scheme", ["http", "file"])
FORGE = "https://github.com/demo/demo/blob/main/net/pool.py"
CLIPBOARD = ["clipboard-read", "clipboard-write"]


def click_number(page, line, *modifiers):
    page.locator(f"#L{line}").click(position={"x": 12, "y": 8}, modifiers=list(modifiers))


def selected(page):
    return page.locator(".rd-selected").evaluate_all("lines => lines.map(line => line.id)")


@pytest.mark.both_browsers
def test_clicks_select_lines_and_the_address_and_forge_link_follow(visit):
    page = visit("repo/net/pool.py.html")
    forge = page.locator("#metadata").get_by_role("link", name="GitHub")
    click_number(page, 9)
    assert (page.url.split("#")[1], forge.get_attribute("href")) == ("L9", f"{FORGE}#L9")
    click_number(page, 11, "Shift")
    assert selected(page) == ["L9", "L10", "L11"]
    click_number(page, 8, "Shift")
    assert (page.url.split("#")[1], forge.get_attribute("href")) == ("L8-L9", f"{FORGE}#L8-L9")
    expect(page.get_by_role("link", name="View on GitHub")).to_have_attribute(
        "href", f"{FORGE}#L8-L9"
    )
    page.locator("#L1").click()
    assert selected(page) == ["L8", "L9"]
    page.get_by_label("Clear the selection").click()
    assert (selected(page), "#" in page.url, forge.get_attribute("href")) == ([], False, FORGE)


@pytest.mark.both_browsers
def test_an_address_marks_its_range(visit):
    page = visit("repo/net/many.py.html#L301-L303")
    assert selected(page) == ["L301", "L302", "L303"]
    expect(page.locator("#L301")).to_be_in_viewport()
    for anchor, lines in {
        "L6-L5": ["L5", "L6"],
        "L400-L999": ["L400"],
        "L999": [],
        "%E0": [],
    }.items():
        page.evaluate(
            "a => new Promise(done => { onhashchange = () => done(); location.hash = a })", anchor
        )
        assert selected(page) == lines


@pytest.mark.both_browsers
def test_an_anchor_opens_its_fold(visit):
    page = visit("repo/net/many.py.html#sym-step_90")
    expect(page.locator("#sym-step_90")).to_be_in_viewport()


@pytest.mark.both_browsers
def test_a_linked_name_shows_its_hint_as_text(visit):
    for address in ("repo/net/pool.py.html", "guide.html"):
        page = visit(address)
        hint, links = page.get_by_role("tooltip"), page.locator(".rd-listing a")
        links.get_by_text("backoff").last.hover()
        expect(hint).to_have_text(re.compile(r"def backoff\(attempt: int\)Return seconds to wait"))
        links.get_by_text("NoSuchSocket").last.focus()
        expect(hint).to_contain_text("Raised for <img src=x onerror=alert(1)>")
        page.keyboard.press("Escape")
        expect(hint).to_be_hidden()


@pytest.mark.both_browsers
def test_copying_gives_the_code_alone(visit):
    page = visit("repo/net/pool.py.html#L9-L12", permissions=CLIPBOARD)
    page.get_by_role("button", name="Copy code").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "".join(POOL.splitlines(True)[8:12])
    page.locator(".rd-listing pre").select_text()
    page.keyboard.press("ControlOrMeta+c")
    assert page.evaluate("navigator.clipboard.readText()") == POOL


def test_pages_read_and_link_without_javascript(visit):
    page = visit("repo/net/pool.py.html", theme="alabaster", java_script_enabled=False)
    assert page.locator(".rd-tools").count() == 0
    expect(page.locator("#rellinks a")).to_have_text(["net/many.py", "plugins/"])
    page.locator("#L12").get_by_text("backoff").click()
    expect(page.locator(":target")).to_contain_text("def backoff")
    expect(page.locator(":target")).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    page.locator("#sym-backoff summary").click()
    expect(page.locator("#sym-backoff").get_by_text("net/pool.py:12")).to_be_visible()


def test_a_phone_selects_a_range_with_two_taps_and_copies_its_link(visit):
    page = visit("repo/net/many.py.html#source", width=390, has_touch=True, permissions=CLIPBOARD)
    for line in (5, 7):
        page.locator(f"#L{line}").tap(position={"x": 12, "y": 8})
    assert selected(page) == ["L5", "L6", "L7"]
    page.get_by_role("button", name="Copy link").tap()
    expect(page.get_by_role("button", name="Copied")).to_be_in_viewport(ratio=1)
    assert page.evaluate("navigator.clipboard.readText()").endswith("many.py.html#L5-L7")
    page.locator("#L9").tap(position={"x": 12, "y": 8})
    assert selected(page) == ["L9"]


@pytest.mark.parametrize("has_clipboard", [True, False])
def test_keys_alone_select_a_range_and_copy_its_link(visit, has_clipboard):
    page = visit("repo/net/many.py.html", permissions=CLIPBOARD)
    page.evaluate("window.clipboard = navigator.clipboard")
    if not has_clipboard:
        page.evaluate("delete Navigator.prototype.clipboard")
    for key in (*"l201", "Tab", *"203", "ArrowDown"):
        page.keyboard.press(key)
    assert selected(page) == ["L201", "L202", "L203", "L204"]
    expect(page.locator("#L204")).to_be_in_viewport()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(":focus")).to_have_text("Copied")
    assert page.evaluate("clipboard.readText()").endswith("many.py.html#L201-L204")
    page.keyboard.press("Escape")
    assert selected(page) == []
