"""From a name in the source to its hint and its uses."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from own_site import build_fixture
from playwright.sync_api import expect
from test_themes import NOTE_LINK

pytestmark = pytest.mark.parametrize("scheme", ["http", "file"])

FILES = {
    "größe/limits.py": "LOW = 1; HIGH = 9\n\n\ndef clamp(clamp):\n    return LOW\n",
    "app.py": "from größe.limits import HIGH, LOW\nimport größe.limits\n\nprint(HIGH, LOW)\n",
    ".hidden/pool.cpp": "struct Pool { Pool(); ~Pool(); };\n/* Pool( */ Pool::Pool() {}\n"
    "Pool::~Pool() {\n" + "  ;\n" * 80 + "}\n",
    "notes.md": "# Limits\n\nSee [the limits](#limits) and [the code](app.py#L4).\n",
    # Private data is listed last, and so not in the order of the source.
    "much.py": "_hidden = 1\nclass Box:\n" + "".join(f"    def m{n}(s): ...\n" for n in range(9)),
    "user.py": "import much\nmuch._hidden\n"
    + "".join(f"much.Box.m{n}('<b>')\n" * 8 for n in range(9)),
}
build = build_fixture("names", FILES, bare={"repodoc_sections": ["source"]})


def query(url):
    return dict(parse_qsl(urlsplit(url).query))


def defined(page):
    links = page.locator(".rd-defined")
    expect(links.first).to_be_attached()
    return links.evaluate_all("links => links.map(a => [a.textContent, a.href])")


def test_names_of_one_line_have_their_own_hints(visit):
    page = visit("repo/app.py.html")
    for name, value in (("LOW", 1), ("HIGH", 9)):
        page.locator("#L4").get_by_text(name).hover()
        expect(page.get_by_role("tooltip")).to_have_text(f"{name} = {value}")


@pytest.mark.parametrize("address", ["app.py.html#L4", "größe/limits.py.html#L5"])
def test_the_pointer_can_enter_a_card_and_finds_the_uses(visit, address):
    page = visit(f"repo/{address}")
    page.locator(":target").get_by_text("LOW").hover()
    uses = page.locator(".rd-hint").get_by_role("link", name="Uses")
    uses.hover()
    page.wait_for_timeout(500)  # longer than a card stays once it is left
    expect(uses).to_be_visible()
    href = uses.get_attribute("href")
    assert re.sub(r"\?.*", "", href).endswith("/out/repo-search.html")
    assert query(href) == {"uses": "größe/limits.py::LOW", "line": "1"}
    page.locator("h1").hover()
    expect(uses).to_be_hidden()


@pytest.mark.parametrize("action", ["focus", "hover"])
def test_a_key_leads_to_the_uses(visit, action):
    page = visit("repo/app.py.html")
    page.evaluate(NOTE_LINK)
    getattr(page.locator("#L4").get_by_text("HIGH"), action)()
    page.keyboard.press("u")
    assert query(page.evaluate("followed")) == {"uses": "größe/limits.py::HIGH", "line": "1"}


def test_a_file_and_a_heading_have_no_uses(visit):
    for address, line in (("app.py", 2), ("notes.md", 3)):
        page = visit(f"repo/{address}.html")
        for link in page.locator(f"#L{line} a").all() or pytest.fail("no link"):
            link.focus()
            expect(link).to_have_attribute("aria-describedby", "rd-hint")
            assert page.locator(".rd-hint a").count() == 0
        assert page.locator(".rd-defined").count() == 0


def test_a_definition_links_to_its_uses_and_keeps_the_text(visit):
    page = visit("repo/größe/limits.py.html")
    assert [(name, *query(href).values()) for name, href in defined(page)] == [
        (name, f"größe/limits.py::{name}", line)
        for name, line in (("LOW", "1"), ("HIGH", "1"), ("clamp", "4"))
    ]
    assert page.locator(".rd-listing pre").text_content() == FILES["größe/limits.py"]


def test_the_source_alone_is_enough(visit):
    page = visit("repo/dot-hidden/pool.cpp.html#L30", "bare")
    assert [tuple(query(href).values()) for _, href in defined(page)] == [
        (f"dot-hidden/pool.cpp::{name}", line)
        for name, line in (("Pool", "1"), ("Pool", "2"), ("~Pool", "3"))
    ]
    expect(page.locator("#L2 a").last).to_have_class("rd-defined")
    expect(page.locator(".rd-where a:visible")).to_have_text([".hidden/pool.cpp", "Pool::~Pool"])
    expect(page.locator(".rd-outline [aria-current]")).to_have_text("Pool::~Pool")


def test_each_entry_of_a_large_page_gets_all_of_its_own_uses(visit):
    page = visit("repo/much.py.html")
    expect(page.locator("[data-uses]")).to_be_attached()
    entry = page.locator("[id='sym-Box.m1'] > .rd-uses")
    entry.locator("summary").click()
    expect(entry.locator("li")).to_have_text(
        [f"user.py:{n} much.Box.m1('<b>')" for n in range(11, 19)]
    )
    href = entry.get_by_role("link", name="All uses").get_attribute("href")
    assert query(href) == {"uses": "much.py::Box.m1"}
    expect(page.locator("#sym-_hidden .rd-uses li")).to_have_text(["user.py:2 much._hidden"])
