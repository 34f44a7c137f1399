import pytest
from playwright.sync_api import expect

from sites import ALL_THEMES, MORE_THEMES, THEMES

each_theme = pytest.mark.parametrize("theme", THEMES)
DARK_THEMES = ["furo", "pydata_sphinx_theme", *MORE_THEMES]
in_each_theme_and_browser = pytest.mark.parametrize(
    ("theme", "engine"),
    [*((theme, "chromium") for theme in ALL_THEMES), *((theme, "firefox") for theme in THEMES)],
)

# The colours of tokens are those of the site's Pygments style.
AXE = """async () => {
  const context = { include: ["#repodoc", ".rd-tree"] };
  const options = { resultTypes: ["violations"], elementRef: true, preload: false };
  const { violations } = await axe.run(context, options);
  const isToken = (element) => element.closest(".rd-listing pre > i > i");
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map((node) => ({ id, ...node })))
    .filter(({ id, element }) => id !== "color-contrast" || !isToken(element))
    .map(({ id, html, failureSummary }) => `${id}: ${html.slice(0, 90)} ${failureSummary}`);
}"""
IS_UNCOVERED = """(line) => {
  const { left, top } = line.getBoundingClientRect();
  return line.contains(document.elementFromPoint(left + 5, top + 2));
}"""
# The next link that is followed is only noted, as `followed`.
NOTE_LINK = """() => addEventListener("click", (event) => {
  window.followed = event.target.href;
  event.preventDefault();
})"""


def go(page, address):
    page.goto(f"{page.site}/{address}")


@in_each_theme_and_browser
def test_source_gets_a_wide_window(visit, theme):
    page = visit("repo/net/many.py.html#L201-L202", theme, width=1800)
    expect(page.locator("#rd-sidebar [aria-current]")).to_have_text("many.py")
    assert page.locator("#source").bounding_box()["width"] > 1350
    assert page.locator(".rd-listing").bounding_box()["width"] > 1100
    assert page.locator("#L201").evaluate(IS_UNCOVERED)
    expect(page.locator(".rd-prev, .rd-next")).to_have_count(2)
    go(page, "repo/index.html")
    expect(page.locator("#rd-sidebar").get_by_text("README.md")).to_be_visible()


@in_each_theme_and_browser
def test_a_phone_has_no_sideways_scroll_and_gets_the_tree(visit, theme):
    page = visit("repo/net/many.py.html#L301-L303", theme, width=375)
    assert page.locator("#L301").evaluate(IS_UNCOVERED)
    assert page.locator(".rd-bar").evaluate(IS_UNCOVERED)
    for address in ("repo-keywords.html", "repo/index.html", "repo/net/deep/er/wide.py.html"):
        go(page, address)
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, address
    page.get_by_role("button", name="Files").click()
    expect(page.locator(".rd-drawer [aria-current]")).to_have_text("wide.py")


@pytest.mark.parametrize(
    ("theme", "mode"),
    [*((theme, "light") for theme in ALL_THEMES), *((theme, "dark") for theme in DARK_THEMES)],
)
def test_axe_finds_nothing_serious(visit, axe_source, theme, mode):
    page = visit("repo/net/pool.py.html#L9", theme, color_scheme=mode)

    def violations():
        page.evaluate(axe_source)
        return page.evaluate(AXE)

    page.locator("#sym-Pool > .rd-uses summary").click()
    found = violations()
    page.keyboard.press("t")
    page.keyboard.type("get")
    expect(page.locator("#rd-results code")).to_have_count(5)
    found += violations()
    go(page, "repo/index.html")
    assert found + violations() == []


def test_axe_finds_nothing_serious_in_diagrams_and_the_index(visit, axe_source):
    page = visit("repo/net/index.html")
    expect(page.locator(".rd-diagram")).to_be_visible()
    for address in ("repo/net/index.html", "repo-keywords.html"):
        go(page, address)
        # Its thousand entries are all alike.
        page.evaluate(
            "document.querySelectorAll('.rd-index > :nth-child(n+21)').forEach(e => e.remove())"
        )
        page.evaluate(axe_source)
        assert page.evaluate(AXE) == []
