"""The strip of blame, by mouse, touch and keyboard."""

import pytest
from playwright.sync_api import expect

from sites import Built, sphinx_project
from support import Tree

FORGE = "https://github.com/o/r"
SUBJECT = "Return <img src=x onerror=alert(1)> (#12)"
PAGE = "repo/a.py.html#source"


@pytest.fixture(scope="module")
def history(sites_folder):
    return Tree(sites_folder / "blamed/project")


@pytest.fixture
def build(history, sites_folder):
    def built(theme, builder, project):
        out = sites_folder / "blamed site"
        if not out.exists():
            code = "def a():\n    return 1\n\n\ndef b():\n    return a()\n"
            history.commit({**sphinx_project(), "a.py": code}, "Start")
            history.commit({"a.py": code.replace("1", "2")}, SUBJECT)
            history.git("remote", "add", "origin", FORGE)
            assert not Built(history, builder, out, html_theme=theme, repodoc_blame=True).warnings
        return out.name

    return built


def strip_of(page, line):
    page.locator(f"#L{line}").scroll_into_view_if_needed()
    box = page.locator(f"#L{line}").bounding_box()
    return box["x"] + 5, box["y"] + box["height"] / 2


@pytest.mark.both_browsers
@pytest.mark.parametrize("scheme", ["http", "file"])
def test_the_pointer_shows_a_commit_and_a_click_holds_it(visit, history):
    page = visit(PAGE)
    card = page.locator(".rd-commit")
    page.mouse.move(*strip_of(page, 2))
    expect(card).to_contain_text(f"{SUBJECT}2024-05-01")
    links = card.locator("a").evaluate_all("links => links.map(a => a.href)")
    assert links == [f"{FORGE}/commit/{history.git('rev-parse', 'HEAD')}", f"{FORGE}/pull/12"]
    page.mouse.move(*strip_of(page, 5))
    expect(card).to_contain_text("lines 3\u20136")
    expect(page.locator(".rd-same")).to_have_count(5)
    page.mouse.move(0, 0)
    expect(card).to_be_hidden()
    page.mouse.click(*strip_of(page, 2))
    page.mouse.move(*strip_of(page, 1))
    expect(card).to_contain_text(SUBJECT)
    expect(page.locator(".rd-selected")).to_have_count(0)


def test_a_tap_shows_a_commit_and_one_elsewhere_hides_it(visit):
    page = visit(PAGE, width=375, has_touch=True)
    card = page.locator(".rd-commit")
    page.touchscreen.tap(*strip_of(page, 2))
    expect(card).to_contain_text(SUBJECT)
    expect(card).to_be_in_viewport(ratio=1)
    page.locator("#source h2").tap(position={"x": 5, "y": 5})
    expect(card).to_be_hidden()


@pytest.mark.both_browsers
def test_keys_go_from_commit_to_commit(visit):
    page = visit("repo/a.py.html#L1")
    card = page.locator(".rd-commit")
    page.keyboard.press("b")
    expect(card).to_contain_text("Start")
    for key in ("ArrowDown", "ArrowDown", "ArrowUp", "Tab", "Tab"):
        page.keyboard.press(key)
    expect(page.locator(":focus")).to_have_text("#12")
    page.keyboard.press("Escape")
    expect(card).to_be_hidden()
    expect(page.locator("#source pre")).to_be_focused()


def test_selected_lines_lead_to_their_blame_on_the_forge(visit, history):
    page, head = visit("repo/a.py.html#L2-L5"), history.git("rev-parse", "HEAD")
    for holder in (page.locator(".rd-selection"), page.locator("#history > p")):
        links = {name: holder.get_by_role("link", name=name) for name in ("blame", "history")}
        expect(links["blame"]).to_have_attribute("href", f"{FORGE}/blame/{head}/a.py#L2-L5")
        expect(links["history"]).to_have_attribute("href", f"{FORGE}/commits/{head}/a.py")


@pytest.mark.parametrize("mode", ["light", "dark"])
def test_neighbouring_commits_differ_and_the_card_is_accessible(visit, axe_source, mode):
    page = visit(PAGE, color_scheme=mode)
    shades = page.locator("#source pre > i").evaluate_all(
        "lines => lines.map(line => getComputedStyle(line).borderLeftColor)"
    )
    assert shades[0] != shades[1] != shades[2] == shades[5]
    page.keyboard.press("b")
    expect(page.locator(".rd-commit")).to_be_visible()
    page.evaluate(axe_source)
    assert page.evaluate("axe.run('.rd-commit').then(found => found.violations)") == []
