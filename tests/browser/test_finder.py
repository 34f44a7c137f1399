import re

import pytest
from playwright.sync_api import expect

both_schemes = pytest.mark.parametrize("scheme", ["http", "file"])
POOL = "repo/net/pool.py.html"


def results(page, query):
    """Return each row as text, without the last, which offers the text search."""
    page.get_by_role("combobox", name="Go to file or symbol").fill(query)
    page.wait_for_selector("#rd-results:not([aria-busy])", state="attached")
    *rows, last = page.locator("#rd-results > *").evaluate_all(
        "rows => rows.map(row => [...row.childNodes].map(part => part.textContent).join(' ').trim())"
    )
    assert last == f"Search the text for “{query.strip()}”"
    return rows


def finder(visit, address=POOL, **options):
    page = visit(address, **options)
    page.keyboard.press("t")
    return page


@both_schemes
@pytest.mark.both_browsers
def test_matches_word_parts_humps_and_qualifiers(visit):
    page = finder(visit)
    expected = {
        "function net_proc_ioprio_get net/errors.py": ["ioprio", "proc_io", "npig", "proc get"],
        "class NoSuchSocket net/errors.py": ["NSS", "nss", "NoSuSo", "nosuso", "suchsock"],
        "method Pool.get net/pool.py": ["Pool.get", "pool::get", "pool.py get"],
        "class Pool net/pool.py": ["Pool"],
        "file pool.py net/": ["pool.py", "net/pool.py", "net/pool.p", "net/pool"],
        "folder deep net/": ["deep/"],
        "function größe_ändern net/errors.py": ["größe", "ändern"],
        "method P987.activate plugins/all.py": ["P987.activate"],
    }
    for first, queries in expected.items():
        for query in queries:
            assert results(page, query)[:1] == [first], query
    assert results(page, "zzz") == results(page, "(*[\\") == []


def test_exact_definitions_come_first_and_tests_last(visit):
    assert results(finder(visit), "get") == [
        "function get net/errors.py",
        "method Pool.get net/pool.py",
        "function get_wide net/deep/er/wide.py",
        "function net_proc_ioprio_get net/errors.py",
        "function get tests/test_pool.py",
    ]


def test_can_be_limited_to_a_folder(visit):
    page = finder(visit, "repo/net/deep/er/wide.py.html")
    page.get_by_label("Folder to look in").select_option("net/deep/")
    assert results(page, "get") == ["function get_wide net/deep/er/wide.py"]


@pytest.mark.parametrize(
    ("scheme", "builder", "start", "end"),
    [
        ("http", "html", POOL, "repo/net/pool.py.html"),
        ("file", "html", "repo-keywords.html", "repo/net/pool.py.html"),
        ("http", "dirhtml", "repo/net/", "repo/net/pool.py/"),
    ],
)
@pytest.mark.both_browsers
def test_keyboard_leads_to_the_symbol(visit, builder, start, end):
    page = finder(visit, start, builder=builder)
    page.keyboard.type("get")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(re.escape(f"{builder}/{end}#sym-Pool.get") + "$"))
    expect(page.locator(":target")).to_contain_text("def get(self, name)")
    expect(page.locator(".rd-finder")).to_be_hidden()


@both_schemes
def test_reaches_a_file_whose_address_is_respelled(visit):
    page = finder(visit)
    page.keyboard.type("oddly")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text(".config/a b#c.py")
    expect(page.locator("#rd-sidebar [aria-current]")).to_have_text("a b#c.py")


def test_loads_on_demand_and_only_some_shards(visit):
    page = visit(POOL)
    loaded = (
        "performance.getEntriesByType('resource').filter(e => /data.finder/.test(e.name)).length"
    )
    assert page.evaluate(loaded) == 0
    page.get_by_role("button", name="Go to file or symbol").click()
    assert results(page, "backoff") == ["function backoff net/errors.py"]
    assert page.evaluate(loaded) == 3  # the list of shards, and one shard of each index


def test_a_long_answer_goes_on_when_asked(visit):
    page = finder(visit)
    assert results(page, "activate")[50:] == ["Show more"]
    expect(page.locator(".rd-status")).to_contain_text("1,000 matches")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page.locator("#rd-results code")).to_have_count(100)


def test_names_stay_text(visit):
    page = finder(visit)
    assert "<img src=x onerror=alert(1)>" in results(page, "trap")[0]
    assert page.locator(".rd-finder img").count() == 0


def test_says_so_when_its_data_is_missing_and_recovers(visit):
    page = visit(POOL)
    page.route("**/data/finder/a*", lambda route: route.fulfill(body=""))
    page.keyboard.press("t")
    assert results(page, "backoff") == []
    expect(page.locator(".rd-status")).to_contain_text("did not load")
    page.unroute("**/data/finder/a*")
    assert results(page, "backof") == ["function backoff net/errors.py"]


@pytest.mark.both_browsers
def test_the_key_is_left_to_text_fields_and_escape_closes(visit):
    page = finder(visit)
    expect(page.locator("#rd-results code")).to_contain_text(["deep", "errors.py", "pool.py"])
    page.keyboard.press("Escape")
    page.locator(".sidebar-search").press("t")
    expect(page.locator(".sidebar-search")).to_have_value("t")
    expect(page.locator(".rd-finder")).to_be_hidden()
