"""Paths, pasted places and code in the finder, and the ways out of it."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect
from test_finder import both_schemes, finder, results

APP = "repo/src/shop/app.py.html"


@pytest.fixture
def page(visit):
    return finder(visit, "repo/index.html", project="namesakes")


def assert_first(page, expected):
    for first, queries in expected.items():
        for query in queries:
            assert results(page, query)[:1] == [first], query


@both_schemes
@pytest.mark.both_browsers
def test_a_path_or_its_end_finds_the_file_first(page):
    expected = {
        "file models.py tests/admin/": [
            "tests/admin/models.py",
            "./tests/admin/models.py",
            "tests/admin/models",
            r"tests\admin\models.py",
            "/home/me/shop/tests/admin/models.py",
        ],
        "file models.py src/shop/admin/": ["admin/models.py", "models.py"],
        "file app.py src/shop/": ["shop/app", "app.py", "/venv/site-packages/shop/app.py"],
        "file app.py src/shop/core/": ["core/app", "site-packages/shop/core/app.py"],
        "file + tests/admin/@/": ["tests/admin/@/+", "/home/me/shop/tests/admin/@/+"],
        "file odd.py examples/[a] b*/": ["examples/[a] b*/odd.py"],
        "folder admin tests/": ["tests/admin", "tests/admin/"],
        "file sessions.py src/shop/": ["/elsewhere/sessions.py"],
    }
    assert_first(page, expected)
    assert results(page, "/venv/shop/app.py") == ["file app.py src/shop/"]
    assert not any(row.startswith("file") for row in results(page, "/venv/shop/absent.py"))


def test_an_extension_lists_its_files(page):
    files = ["file pyproject.toml", "file pyproject.toml examples/"]
    assert results(page, ".toml")[:2] == results(page, "*.toml") == files
    assert results(page, "examples/*.toml") == files[1:]


def test_a_pasted_place_leads_to_its_line(page):
    places = {
        "L7": [
            "app.py:7",
            "app.py:7:5",
            "app.py#L7",
            "src/shop/app.py:7:    def url_for(self, name):",
            '  File "/usr/lib/python3/site-packages/shop/app.py", line 7, in url_for',
            r'File "C:\Program Files\shop\app.py", line 7',
            r"C:\shop\app.py:7:5",
            r"src\shop\app.py(7,5): error",
            "at run (http://localhost:8000/shop/app.py:7:5)",
            "at shop.Shop.run(app.py:7)",
            "--> src/shop/app.py:7:5",
            f"/{'long/' * 60}shop/app.py:7",
        ],
        "L7-L8": ["app.py:7-8", "https://example.org/demo/blob/main/src/shop/app.py#L7-L8"],
    }
    for anchor, queries in places.items():
        for query in queries:
            results(page, query)
            link = page.locator("#rd-results > [aria-selected]").get_attribute("href")
            assert link.endswith(f"/{APP}#{anchor}"), query
    assert results(page, "app.py:") == results(page, "app.py")
    assert results(page, "app.py:7")[0] == "file app.py:7 src/shop/"
    page.keyboard.press("Enter")
    expect(page.locator(".rd-selected")).to_contain_text("def url_for")


def test_pasted_code_finds_its_name(page):
    expected = {
        "function url_for src/shop/helpers.py": [
            "def url_for",
            "async def url_for(name: str) -> str:",
            "url_for('a/b')",
            "const char *url_for(int name)",
            "pub fn url_for<T>(name: T)",
            "helpers.url_for(",
            "super().url_for(name)",
        ],
        "method Shop.url_for src/shop/app.py": [
            "self.url_for(",
            "self.url_for",
            "link = obj.url_for(1)",
            "this->url_for(a, b);",
            "func (s *Shop) url_for(name string) {",
        ],
        "class Session src/shop/sessions.py": ["class Session", "class Session(Base):"],
        "function type_check examples/make.py": ["type check"],
    }
    assert_first(page, expected)
    assert results(page, "app.url_for") == ["method Shop.url_for src/shop/app.py"]


@pytest.mark.both_browsers
@pytest.mark.parametrize("width", [1400, 390])
def test_a_long_qualifier_is_cut_and_not_the_name(visit, width):
    page = finder(visit, APP, project="namesakes", width=width)
    results(page, "select_rel")
    row = page.locator("#rd-results code").first
    is_cut = "part => part.scrollWidth > part.clientWidth"
    assert row.locator(".rd-outer").evaluate(is_cut)
    assert not row.locator(".rd-name").evaluate(is_cut)
    expect(row.locator(".rd-name")).to_be_in_viewport(ratio=0.99)


def test_the_last_row_offers_the_text_search(visit):
    page = finder(visit, "repo/index.html", project="namesakes")
    results(page, "examples/[a] b*/odd.py")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("odd.py")
    page.get_by_role("button", name="Go to file or symbol").click()
    offer = page.get_by_role("option", name="Search the text for")

    def asked():
        address = urlsplit(offer.get_attribute("href"))
        assert address.path.endswith("html/repo-search.html")
        return parse_qs(address.query)

    assert results(page, "check")
    assert (asked(), offer.get_attribute("aria-selected")) == ({"q": ["check"]}, None)
    page.get_by_label("Folder to look in").select_option("examples/[a] b*/")
    assert results(page, "a & <b>") == []
    assert asked() == {"q": ["a & <b>"], "path": [r"/examples/\[a\]\ b\*/"]}
    assert offer.get_attribute("aria-selected") == "true"

    page.evaluate("repodoc.hasTextSearch = false")
    page.get_by_role("combobox", name="Go to file or symbol").fill("check")
    expect(page.locator("#rd-results > *")).to_have_text(["functioncheckexamples/[a] b*/odd.py"])


@pytest.mark.both_browsers
def test_enter_in_the_menu_of_folders_opens_the_result(visit):
    page = finder(visit, APP, project="namesakes")
    results(page, "models.py")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    expect(page.get_by_label("Folder to look in")).to_have_value("src/")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("src/shop/admin/models.py")
