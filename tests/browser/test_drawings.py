"""What a browser does with an SVG that is opened by its own address."""

import pytest

from benchmarks.chromium import local_context
from sphinx_repodoc.pages.svg import inert_svg

from drawings import FETCHING, ORDINARY, TARGET


@pytest.fixture
def page(browser):
    with local_context(browser, viewport={"width": 100, "height": 100}) as context:
        yield context.new_page()


@pytest.fixture
def show(page, server, sites_folder):
    """Open a drawing, and return its picture."""
    (sites_folder / TARGET).write_text("")

    def shown(name, content):
        (sites_folder / f"{name}.svg").write_bytes(content)
        page.goto(f"{server}/{name}.svg")
        return page.locator(":root").screenshot()

    return shown


@pytest.mark.parametrize("name", FETCHING)
def test_only_the_original_makes_a_request(page, show, name):
    requests = []
    page.on("request", lambda request: requests.append(request.resource_type))
    show(f"cleaned {name}", inert_svg(FETCHING[name]))
    assert requests == ["document"]
    with page.expect_request(f"**/{TARGET}*"):
        show(name, FETCHING[name].encode())


def test_an_ordinary_drawing_looks_the_same(show):
    assert show("cleaned", inert_svg(ORDINARY)) == show("original", ORDINARY.encode())
