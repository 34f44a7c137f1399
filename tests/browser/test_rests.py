import pytest
from own_site import build_fixture
from playwright.sync_api import expect
from test_themes import AXE

pytestmark = pytest.mark.parametrize("scheme", ["http", "file"])

BASE = "class Base: ...\n\n\n_cache = {}\n" + "".join(f"def f{n}(): ...\n" for n in range(60))
USERS = {f"u{n:02}.py": f"from base import Base\nclass Kind{n}(Base): ...\n" for n in range(50)}
TRAP = "u<img src=x onerror=alert(1)>.py"
build = build_fixture("lists", {"base.py": BASE, TRAP: "import base\n", **USERS})


def test_the_rest_of_a_phrase_opens_in_place_and_takes_the_focus(visit, axe_source):
    page = visit("repo/base.py.html")
    subclasses = page.locator("#sym-Base .rd-relation")
    page.evaluate(axe_source)
    assert page.evaluate(AXE) == []
    subclasses.get_by_role("button", name="and 38 more").press("Enter")
    expect(subclasses).to_have_text("Subclasses: " + ", ".join(f"Kind{n}" for n in range(50)))
    expect(page.locator(":focus")).to_have_text("Kind12")
    page.keyboard.press("Enter")
    expect(page.locator(":target")).to_contain_text("class Kind12")


def test_the_rest_of_a_keywords_places_opens(visit):
    page = visit("repo-keywords.html#kw-base")
    places = page.locator("#kw-base + dd")
    places.get_by_role("button", name="and 31 more").click()
    expect(places.get_by_role("link")).to_have_text([*USERS, TRAP])


def test_without_javascript_the_count_shows_and_is_no_button(visit):
    page = visit("repo/base.py.html", java_script_enabled=False)
    expect(page.locator("#sym-Base .rd-relation")).to_contain_text("Kind11 and 38 more")
    assert page.locator("#repodoc").get_by_role("button").count() == 0


def test_an_internal_name_is_folded_until_a_link_leads_to_it(visit):
    page = visit("repo/base.py.html")
    expect(page.locator("#sym-_cache")).to_be_hidden()
    page.goto(page.url + "#sym-_cache")
    expect(page.locator("#sym-_cache")).to_be_in_viewport()


@pytest.mark.parametrize("anchor", ["", "#L3-L5"])
def test_back_returns_to_the_same_place(visit, anchor):
    page = visit(f"repo/base.py.html{anchor}")
    page.evaluate("history.replaceState({ ...history.state, other: 1 }, '')")
    page.get_by_text("36 more symbols").click()
    page.locator("#dependencies summary").click()
    page.get_by_role("button", name="and 21 more").click()
    link = page.locator("#dependencies").get_by_role("link", name=TRAP)
    link.scroll_into_view_if_needed()
    before = link.bounding_box()["y"]
    link.click()
    expect(page.locator("h1")).to_contain_text(TRAP)
    page.go_back()
    expect(link).to_be_in_viewport()
    expect(page.locator("#sym-f59")).to_be_visible()
    assert link.bounding_box()["y"] == pytest.approx(before, abs=2)
    assert page.evaluate("history.state.other") == 1
