"""Seeded properties that must hold for any input."""

import random
import re

from bs4 import BeautifulSoup

from sphinx_repodoc.addresses import spell_paths, symbol_anchors
from sphinx_repodoc.model import Symbol
from sphinx_repodoc.output.html.html import Html
from sphinx_repodoc.pages.book import Book

NAME_PARTS = [*"aA.-_ #%?*:<>|\\\"'é\n", "e\u0301", "ß", "ss", "index", "Index", ".html", "dot-"]
NAME_PARTS += ["con", "NUL", ".doctree", "x" * 130]
TEXT_PARTS = [*"\n\n\t \f\u2028\x85<>&\"'#\\(){};=é🎉", "&amp;", "</pre>", "/*", "*/", '"""', "```"]
TEXT_PARTS += ["def f():", "f()", "import a", '#include "a.h"', "int f()", "class A", "# ", "- a: "]
SUFFIXES = [
    "py",
    "c",
    "cpp",
    "cu",
    "js",
    "ts",
    "tsx",
    "rs",
    "go",
    "java",
    "sh",
    "md",
    "rst",
    "yaml",
    "toml",
    "json",
    "ini",
    "rb",
    "html",
    "txt",
]


def random_paths(generator):
    paths = set()
    for _ in range(40):
        names = [
            "".join(generator.choices(NAME_PARTS, k=generator.randint(1, 2))) for _ in range(3)
        ]
        path = "/".join(names[: generator.randint(1, 3)])
        clashes = any(f"{p}/".startswith(f"{path}/") or path.startswith(f"{p}/") for p in paths)
        if not clashes and not {".", ".."} & set(names):
            paths.add(path)
    return sorted(paths)


def test_any_paths_get_distinct_safe_names():
    generator = random.Random(1)
    for _ in range(300):
        paths = random_paths(generator)
        spelled = spell_paths(paths)
        assert spelled == spell_paths(reversed(paths))
        assert len({spelling.casefold() for spelling in spelled.values()}) == len(spelled)
        for name in {name for path in paths for name in spelled[path].split("/")}:
            assert re.fullmatch(r"[\w+@=,()-][\w.+@=,()-]*(?<!\.)", name)
            assert not re.fullmatch(r"index|.*\.html|(con|nul)(\..*)?", name, re.IGNORECASE)
            assert len(name.encode()) < 130


def test_the_published_spellings():
    paths = ["src/net/socket.c", ".github/ci.yml", "données.py", "Queue.h", "queue.h", "index"]
    spelled = spell_paths([*paths, "read me.txt", "page.html"])
    assert [spelled[path] for path in (*paths, "read me.txt", "page.html")] == [
        "src/net/socket.c",
        "dot-github/ci.yml",
        "données.py",
        "Queue.h",
        "queue.h-e36b7004",
        "index-1bc04b52",
        "read-me.txt-cf7f9aa6",
        "page-html-f2df9ef3",
    ]


def test_later_namesakes_get_numbered_anchors():
    names = ["net::Socket::open", "net::Socket::open", "Pool.get", "net::Socket::open"]
    assert symbol_anchors([Symbol("", name, "method", 1, 1, 1) for name in names]) == [
        "sym-net.Socket.open",
        "sym-net.Socket.open-2",
        "sym-Pool.get",
        "sym-net.Socket.open-3",
    ]


def rendered(book, path):
    html = Html(book.repository, lambda docname: docname, "", "search")
    sections = book.page(path).sections
    return BeautifulSoup("".join(html.block(b) for s in sections for b in s.blocks), "html.parser")


def test_any_text_comes_back_from_its_listing(tree):
    generator = random.Random(2)
    texts = {
        f"f{number}.{suffix}": "".join(generator.choices(TEXT_PARTS, k=generator.randint(0, 60)))
        for number in range(12)
        for suffix in SUFFIXES
    }
    repository = tree.commit({path: text.encode() for path, text in texts.items()}).load()
    book = Book(repository)
    for path, text in texts.items():
        listing = rendered(book, path).select_one(".rd-listing pre")
        assert listing.get_text() == text, path
        rows = re.findall(r"[^\n]*\n|[^\n]+", text)
        assert [line.get_text() for line in listing.select('[id^="L"]')] == rows, path
        assert "failed" not in repository.catalog.by_path[path].record.problem, (path, text)


def test_any_bytes_give_a_page_or_a_reason(tree):
    generator = random.Random(3)
    marks = [b"", b"", b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff", b"# coding: utf-7\n+2AA-"]
    files = {
        f"f{number}.{suffix}": generator.choice(marks)
        + bytes(generator.randint(low, 255) for _ in range(generator.randint(1, 200)))
        for number, low in enumerate([0, 9, 9, 32, 32, 128])
        for suffix in [*SUFFIXES, "ipynb"]
    }
    repository = tree.commit(files).load()
    book = Book(repository)
    assert len(repository.files) == len(files)
    for file in repository.catalog.files:
        if file.path.endswith(".ipynb"):
            assert file.entry.reason == "a notebook whose cells cannot be read"
        elif file.entry.status != "binary":
            listing = rendered(book, file.path).select_one(".rd-listing pre")
            assert listing.get_text().encode() == file.record.lines.text.encode()
