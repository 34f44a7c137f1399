"""A README, and the theme's own navigation around our pages, on a phone."""

import pytest
from playwright.sync_api import expect
from test_themes import ALL_THEMES, AXE, DARK_THEMES, go

OFF_CENTRE = """(element) => {
  const text = document.createRange();
  text.selectNodeContents(element);
  const [inner, outer] = [text, element].map((one) => one.getBoundingClientRect());
  return Math.abs(inner.left + inner.right - outer.left - outer.right) / 2;
}"""
IS_CUT_OFF = """(link) => link.scrollWidth > link.clientWidth + 1 && link.clientWidth > 0
  || link.getBoundingClientRect().right > innerWidth"""


def shown_variants(page, sites_folder):
    """Return the title inside each image that shows."""
    names = [
        i.get_attribute("src").rpartition("/")[2]
        for i in page.locator(".rd-readme img:visible").all()
    ]
    files = (next(sites_folder.glob(f"readme */_static/repodoc/images/{name}")) for name in names)
    return ["dark" if "dark" in file.read_text() else "light" for file in files]


@pytest.mark.parametrize("theme", ALL_THEMES)
def test_a_phone_in_the_dark(visit, axe_source, sites_folder, theme):
    page = visit("repo/index.html", theme, width=375, project="readme", color_scheme="dark")
    mode = "dark" if theme in DARK_THEMES else "light"
    assert shown_variants(page, sites_folder) == [mode, mode]
    logo, mark = (image.bounding_box() for image in page.locator(".rd-readme img:visible").all())
    assert 250 < logo["width"] == pytest.approx(logo["height"], abs=1)
    assert mark["height"] == 30
    assert page.locator(".rd-readme h3").evaluate(OFF_CENTRE) < 2
    expect(page.locator(".rd-readme div[align] > p")).to_have_css("text-align", "center")
    expect(page.locator(".rd-readme ol > li")).to_have_css("list-style-type", "lower-alpha")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.evaluate(axe_source)
    assert page.evaluate(AXE) == []

    go(page, "repo/net/b.py.html")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    # The theme's Previous and Next.
    steps = page.locator("a[href*='_phone.py']:not(#repodoc *, .rd-tree *):visible").all()
    assert [step.evaluate(IS_CUT_OFF) for step in steps] == [False, False]
    # One path leads up.
    expect(page.locator("a[href='index.html']:not(.rd-tree *):visible")).to_have_count(1)


def test_images_follow_the_readers_choice_and_not_the_system(visit, sites_folder):
    page = visit("repo/index.html", project="readme", color_scheme="light")
    assert shown_variants(page, sites_folder) == ["light", "light"]
    page.locator(".theme-toggle:visible").click()
    expect(page.locator("body")).to_have_attribute("data-theme", "dark")
    assert shown_variants(page, sites_folder) == ["dark", "dark"]
