"""The strip of coverage, as a browser draws it."""

import base64

import pytest
from own_site import build_fixture
from playwright.sync_api import expect
from test_themes import AXE

FILES = {
    "a.py": "def f(a):\n    # Never both.\n    if a:\n        return 1\n    return 2\n",
    "a.lcov": "SF:a.py\nDA:1,1\nDA:3,1\nDA:4,0\nDA:5,1\nend_of_record\n",
}
build = build_fixture("coverage", FILES, furo={"repodoc_coverage": ["a.lcov"]})

# Without colour: how many columns of a picture stand out, and how many do so from top to bottom.
SHAPE = """async (png) => {
  const image = new Image();
  image.src = `data:image/png;base64,${png}`;
  await image.decode();
  const { width, height } = image;
  const canvas = new OffscreenCanvas(width, height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  const { data } = canvas.getImageData(0, 0, width, height);
  const grey = (x, y) => [0.3, 0.6, 0.1].reduce((sum, w, i) => sum + w * data[4 * (y * width + x) + i], 0);
  const inked = (x) => [...Array(height).keys()].filter((y) => Math.abs(grey(x, y) - grey(0, y)) > 40);
  const columns = [...Array(width).keys()].map((x) => inked(x).length);
  return [columns.filter(Boolean).length, columns.filter((n) => n === height).length];
}"""
STRIP = """(line) => {
  const { left, top, height } = line.getBoundingClientRect();
  const gutter = parseFloat(getComputedStyle(line).paddingLeft);
  return { x: left + gutter - 14, y: top + 2, width: 13, height: height - 4 };
}"""


def shape(page, line):
    picture = page.screenshot(clip=page.locator(f"#L{line}").evaluate(STRIP))
    return page.evaluate(SHAPE, base64.b64encode(picture).decode())


@pytest.mark.parametrize("mode", ["light", "dark"])
@pytest.mark.parametrize("address", ["#source", "#L2-L4"])
def test_the_marks_differ_without_colour(visit, mode, address):
    page = visit(f"repo/a.py.html{address}", color_scheme=mode, reduced_motion="reduce")
    page.locator("#L5").scroll_into_view_if_needed()
    uncounted, (run, run_solid), (missed, missed_solid) = (shape(page, n) for n in (2, 3, 4))
    assert uncounted == [0, 0]
    assert 0 < run_solid <= run <= 3
    assert missed >= 6
    assert missed_solid == 0


@pytest.mark.both_browsers
def test_the_legend_leads_to_a_missed_line_whose_text_is_as_written(visit):
    page = visit("repo/a.py.html")
    page.locator(".rd-lines-missed a").click()
    expect(page.locator(".rd-selected.rd-missed")).to_have_id("L4")
    assert page.locator("#source pre").text_content() == FILES["a.py"]


def test_missed_lines_show_in_forced_colours_and_are_read_aloud(visit):
    page = visit("repo/a.py.html", forced_colors="active")
    marks = "(line) => getComputedStyle(line, '::before').textDecorationLine"
    assert [page.locator(f"#L{n}").evaluate(marks) for n in (3, 4)] == ["none", "line-through"]
    assert ["Not run" in page.locator(f"#L{n}").aria_snapshot() for n in (3, 4)] == [False, True]


@pytest.mark.parametrize("mode", ["light", "dark"])
def test_axe_finds_nothing_serious_on_a_phone(visit, axe_source, mode):
    for address in ("repo/a.py.html", "repo/index.html"):
        page = visit(address, color_scheme=mode, width=375)
        page.evaluate(axe_source)
        assert page.evaluate(AXE) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
