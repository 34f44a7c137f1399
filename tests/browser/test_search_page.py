"""The search page: text, and every use."""

import re
from urllib.parse import urlencode

import pytest
from pathspec import GitIgnoreSpec
from playwright.sync_api import expect
from searched import FILES, TOKEN
from test_themes import AXE, THEMES

from sphinx_repodoc.analysis import text_blocks

both_schemes = pytest.mark.parametrize("scheme", ["http", "file"])

LINES = """(within) => [...document.querySelectorAll(`${within} .rd-holder`)].flatMap((file) =>
  [...file.querySelectorAll(".rd-number")].map((n) =>
    [file.parentElement.querySelector("h2, h3")?.firstChild.data.trim() ?? "",
     `${file.querySelector("a").textContent}:${n.textContent}`]))"""


@pytest.fixture
def search(visit):
    """Ask a query, in one tab for each test, and wait for its first results."""
    pages = []

    def ask(project="searched", theme="furo", width=1400, **query):
        address = f"repo-search.html?{urlencode(query)}"
        if pages:
            pages[0].goto(f"{pages[0].site}/{address}")
        else:
            pages.append(visit(address, theme, project=project, width=width))
        return settled(pages[0])

    return ask


def settled(page):
    expect(page.locator("#rd-output :is(.rd-results, .rd-notice)").first).to_be_attached()
    expect(page.locator("#rd-output [aria-busy=true]")).to_have_count(0)
    return page


def expect_at(page, address):
    expect(page).to_have_url(f"{page.site}/{address}".replace(" ", "%20"))


def lines(page, within="#rd-output"):
    return [tuple(pair) for pair in page.evaluate(LINES, within)]


def every_place(page):
    if (everything := page.get_by_role("button", name="Show all")).is_visible():
        everything.click()
    return sorted(place for _, place in lines(settled(page)))


def grep(pattern, flags=0):
    return sorted(
        f"{path}:{number}"
        for path, text in FILES.items()
        for number, row in enumerate(text.splitlines(), 1)
        if re.search(pattern, row, flags)
    )


@both_schemes
@pytest.mark.both_browsers
def test_results_are_grouped_and_lead_to_their_lines(search):
    page = search(q="FETCH")
    sections = [section for section, _ in lines(page)]
    assert list(dict.fromkeys(sections)) == ["Definitions", "Code", "Tests", "Docs"]
    assert lines(page)[:3] == [("Definitions", f"lib/store.py:{n}") for n in (2, 5, 10)]
    expect(page.get_by_role("status").first).to_have_text("13 lines in 5 files")
    expect(page.locator(".rd-hit", has_text="onerror")).to_contain_text(
        "<img src=x onerror=alert(1)>"
    )
    page.locator(".rd-hit", has_text="did not return").click()
    expect_at(page, "repo/lib/store.py.html#L11")


@pytest.mark.parametrize("project", ["searched", "in segments"])
def test_plain_text_gives_exactly_the_lines_that_hold_it(search, monkeypatch, project):
    if project == "in segments":
        monkeypatch.setattr(text_blocks, "BLOCK_BYTES", 20_000)
        monkeypatch.setattr(text_blocks, "SEGMENT_BLOCKS", 12)
    search(project, q="fetch")
    texts = ["ow3x69", "row99x4999", "size mismatch x", "a_gamma ( )", "-> :: 42 ->", "<<=", "!"]
    texts += ["größe", "привет", "本語のテ", "🎉 p", " = Store", "no line end", "nowhere at all"]
    for text in texts:
        assert every_place(search(q=text)) == grep(re.escape(text), re.IGNORECASE), text
    assert every_place(search(q="Store(", case=1)) == grep(r"Store\(")
    assert every_place(search(q="delta", case=1)) == []


@both_schemes
@pytest.mark.both_browsers
def test_expressions_give_exactly_their_lines(search):
    for expression in (
        r"row(3|11)x69\d$",
        r"^def (?:main|serve)\(",
        r"needle|mismatch\(\)",
        r"fetchx?_al{1,2}\b",
        r"(?:nothing here)?valid res(?!ult)ponse",
        r"(?<!nowhere )import C[a-z]che",
        r"return \x30|(self)\.fetch.*\bkeys",
    ):
        assert every_place(search(q=expression, regex=1, case=1)) == grep(expression), expression


def test_a_path_narrows_it_as_in_gitignore(search):
    places = grep("e.*tur|stor|take", re.IGNORECASE)
    for pattern in ("*.py", "lib/", "/app.py", "store.py", "native/*.cpp", "**/z?/*", "[l-n]*/**"):
        spec = GitIgnoreSpec.from_lines([pattern])
        wanted = [place for place in places if spec.match_file(place.rpartition(":")[0])]
        assert wanted
        assert every_place(search(q="e.*tur|stor|take", regex=1, path=pattern)) == wanted, pattern
    assert every_place(search(q="store(", path="!lib")) == ["tests/test_store.py:5"]


def test_a_definition_comes_first_however_late_its_block(search):
    page = search(q="mismatch")
    assert lines(page)[0] == ("Definitions", "zz/last.py:1")
    expect(page.get_by_role("status").first).to_have_text("50 lines so far")
    page.get_by_role("button", name="Show more").click()
    expect(page.locator(".rd-hit")).to_have_count(550)


@both_schemes
def test_back_finds_the_same_results_and_place(search):
    page = search(q="row1x")
    page.get_by_role("button", name="Show more").click()
    hit = page.locator(".rd-hit").nth(400)
    hit.click()
    expect(page).to_have_url(re.compile("part1.txt.html#L401"))
    page.go_back()
    expect(hit).to_be_in_viewport()


def test_the_form_puts_the_query_in_the_address(search):
    page = search(q="needle")
    assert len(page.locator(".rd-hit").inner_text()) < 300
    expect(page.locator(".rd-hit mark")).to_have_text("needle")
    page.get_by_label("Text to find").fill("def o.d")
    page.get_by_label("Regular expression").check()
    expect_at(page, "repo-search.html?q=def+o.d&regex=1")
    expect(page.locator(".rd-name")).to_have_text(".hidden/a b#c.py")
    page.go_back()
    expect(page.locator(".rd-name")).to_have_text("wide.txt")


@pytest.mark.both_browsers
def test_a_runaway_expression_is_ended_and_the_page_goes_on(visit):
    page = visit("repo-search.html?regex=1&q=" + "(a|a%3F)%2B(a%2B)%2B$", project="searched")
    expect(page.get_by_role("button", name="Stop")).to_be_visible()
    page.get_by_label("Path, in").fill("typed meanwhile")
    expect(page.get_by_role("status").first).to_contain_text("This expression takes too long")


def test_a_search_can_be_stopped_and_go_on(visit):
    page = visit("repo-search.html", project="searched")
    held = []
    page.route("**/search/text/*", lambda route: held.append(route))
    page.get_by_label("Text to find").fill("q\\w")
    page.get_by_label("Regular expression").check()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("status").first).to_contain_text("Stopped at 0% searched")
    for route in held:
        route.continue_()
    page.unroute("**/search/text/*")
    page.get_by_role("button", name="Go on").click()
    expect(page.get_by_role("status").first).to_have_text("No line matches.")


def test_bad_queries_say_what_is_wrong(search):
    for query, words in (
        ({"q": "(", "regex": 1}, "not a regular expression"),
        ({"q": "a", "path": "[z-a]"}, "range out of order"),
        ({"uses": "gone.py::x"}, "gone.py is not a file"),
        ({"uses": "app.py::gone"}, "app.py defines no gone"),
        ({"uses": "lib/store.py::fetch"}, "may mean Store.fetch or Cache.fetch"),
        ({"uses": "__proto__"}, "PATH::NAME"),
    ):
        expect(search(**query).locator("#rd-output")).to_contain_text(words)


def test_a_masked_secret_cannot_be_found(search):
    assert every_place(search(q=TOKEN[6:16])) == []
    assert every_place(search(q="TOKEN =")) == ["app.py:3"]


@both_schemes
@pytest.mark.both_browsers
def test_uses_come_by_kind_and_lead_on_to_callers(search):
    page = search(uses="lib/store.py::Cache")
    assert lines(page) == [
        ("Calls", "app.py:14"),
        ("References", "app.py:6"),
        ("Imports", "app.py:1"),
    ]
    page.get_by_role("link", name="in serve").click()
    expect(page.get_by_role("heading", name="Uses of serve")).to_be_visible()
    assert lines(settled(page)) == [("Calls", "app.py:14")]


def test_every_use_is_reached(search):
    page = search(uses="lib/store.py::Store")
    expect(page.get_by_role("status").first).to_have_text("200 of 266 resolved uses")
    assert every_place(page) == [p for p in grep(r"\bStore\b") if p != "lib/store.py:1"]
    assert lines(page)[0] == ("As a base", "lib/store.py:9")


def test_calls_through_a_base_and_unresolved_names_stand_apart(search):
    page = search(uses="lib/store.py::Cache.fetch")
    assert lines(page, "#rd-resolved") == [("Calls", "app.py:7")]
    # Not the call through `super()`, which can never reach the override.
    through = ["lib/store.py:6", "tests/test_store.py:5"]
    assert lines(page, "#rd-through") == [("Through Store.fetch", place) for place in through]
    # Not the local variable, the comment or the prose.
    assert lines(page, "#rd-unresolved") == [("", "app.py:8"), ("", "tool.cr:3")]


def test_a_declaration_and_its_definition_have_the_same_uses(search):
    expected = [("Declarations", "native/pool.h:3"), ("Calls", "native/use.cpp:2")]
    for path in ("native/pool.h", "native/pool.cpp"):
        assert lines(search(uses=f"{path}::net::Pool::take")) == expected


@both_schemes
def test_a_name_in_the_source_leads_to_its_uses(visit):
    page = visit("repo/app.py.html", project="searched")
    page.locator("#L7").get_by_role("link", name="fetch").focus()
    page.keyboard.press("u")
    expect(page.get_by_role("heading", name="Uses of Cache.fetch")).to_be_visible()
    page.goto(f"{page.site}/repo-search.html?q=def+odd")
    page.locator(".rd-hit").click()
    page.locator("#L1").get_by_role("link", name="odd").click()
    assert lines(settled(page)) == [("Calls", ".hidden/a b#c.py:2")]


def test_a_symbol_leads_to_all_its_uses_and_its_count_owns_up(visit):
    page = visit("repo/lib/store.py.html", project="searched")
    entry = page.locator("[id='sym-Cache.fetch']")
    entry.get_by_text("1+ uses").click()
    entry.get_by_role("link", name="All uses").click()
    expect(page.get_by_role("heading", name="Same name, not resolved")).to_be_visible()


def test_without_the_text_uses_are_still_listed(search):
    page = search("without text", uses="lib/store.py::Cache.fetch")
    assert lines(page, "#rd-resolved") == [("Calls", "app.py:7")]
    expect(page.locator(".rd-text-search")).to_have_count(0)
    expect(search(q="fetch").locator("#rd-output")).to_contain_text("built without the search")


def test_links_follow_our_page_where_the_user_has_its_name(visit):
    page = visit("repo/lib/store.py.html", project="own page", builder="html")
    page.keyboard.press("s")
    page.get_by_label("Text to find").fill("valid response")
    page.keyboard.press("Enter")
    expect_at(page, "repo-search-2.html?q=valid+response")
    expect(page.locator(".rd-hit")).to_have_count(1)


def test_dirhtml(visit):
    page = visit("repo-search/?q=valid+response", project="searched", builder="dirhtml")
    page.locator(".rd-hit").click()
    expect_at(page, "repo/lib/store.py/#L11")


@pytest.mark.parametrize("width", [1400, 390])
@pytest.mark.parametrize("theme", THEMES)
def test_each_theme_shows_it_well(search, axe_source, theme, width):
    for query in ({"q": "needle"}, {"q": "fetch"}, {"uses": "lib/store.py::Cache.fetch"}):
        page = search(theme=theme, width=width, **query)
        expect(page.locator(".rd-hit").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        page.evaluate(axe_source)
        assert page.evaluate(AXE) == []
