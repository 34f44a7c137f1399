"""Real sites in a real browser. Any error in its console fails the test.

A test runs in Chromium. With `@pytest.mark.both_browsers` it runs in Firefox as well, and the
fixture `engine` says which it is in. `-k firefox` and `-k "not firefox"` choose between them.
Firefox cannot be opened without JavaScript.
"""

import contextlib
import functools

import namesakes
import pytest
import readme_sample
import searched
from playwright.sync_api import expect, sync_playwright
from sample import FILES

from benchmarks.chromium import (
    chromium,
    find_chromium,
    find_firefox,
    firefox,
    local_context,
    served,
)

from sites import CHECKOUT, Built
from support import TOOLS_ARE_REQUIRED, Tree

# Generous, for a machine that runs other tests at the same time.
expect.set_options(timeout=20_000)

PROJECTS = {
    "sample": FILES,
    "namesakes": namesakes.FILES,
    "readme": readme_sample.FILES,
    **searched.PROJECTS,
}
ENGINES = {"chromium": (find_chromium, chromium), "firefox": (find_firefox, firefox)}


def require(is_present, reason):
    if not is_present:
        (pytest.fail if TOOLS_ARE_REQUIRED else pytest.skip)(reason)


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_browsers"):
        metafunc.parametrize("engine", list(ENGINES))


@pytest.fixture
def engine():
    return "chromium"


@pytest.fixture(scope="module")
def launch():
    """Start each browser when a test first asks for it."""
    with sync_playwright() as playwright, contextlib.ExitStack() as stack:

        @functools.cache
        def running(engine):
            find, start = ENGINES[engine]
            require(find(), f"there is no {engine.capitalize()} on PATH")
            return stack.enter_context(start(playwright))

        yield running


@pytest.fixture
def browser(launch, engine):
    return launch(engine)


@pytest.fixture(scope="session")
def axe_source():
    path = CHECKOUT / "node_modules/axe-core/axe.min.js"
    require(path.is_file(), "axe-core is not installed: run `npm ci`")
    return path.read_text("utf-8")


@pytest.fixture(scope="session")
def sites_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("sites")


@pytest.fixture(scope="session")
def build(sites_folder):
    """Build each site once, when a test first asks for it, and so with that test's git settings."""

    @functools.cache
    def committed(project):
        return Tree(sites_folder / project / "project").commit(PROJECTS[project])

    @functools.cache
    def built(theme, builder, project="sample"):
        out = sites_folder / f"{project} {theme} {builder}"
        settings = {"html_theme": theme}
        if theme == "shibuya":
            settings["templates_path"] = [str(CHECKOUT / "tests/browser/offline")]
        assert not Built(committed(project), builder, out, **settings).warnings
        return out.name

    return built


@pytest.fixture(scope="module")
def server(sites_folder):
    with served(sites_folder) as address:
        yield address


@pytest.fixture
def scheme():
    return "http"


@pytest.fixture
def visit(browser, build, server, sites_folder, scheme):
    """Open a page. A test that is parametrised by `scheme` also gets it as a file."""
    contexts, errors = [], []

    def open_page(address, theme="furo", builder="html", width=1400, project="sample", **options):
        root = server if scheme == "http" else sites_folder.as_uri()
        site = build(theme, builder, project)
        context = local_context(browser, viewport={"width": width, "height": 800}, **options)
        contexts.append(context)
        page = context.new_page()
        page.site = f"{root}/{site}"
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(f"{page.site}/{address}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
