"""What the Markdown export says, and that it parses back."""

import itertools
import re

import pytest

from benchmarks.export_check import shown_source
from sphinx_repodoc.extraction.readme import render_readme
from sphinx_repodoc.output.markdown import llms, syntax, volumes
from sphinx_repodoc.output.markdown.readme import readme_blocks
from sphinx_repodoc.settings import SECTIONS

from exports import PARSER, Exported, rendered

PROJECT = {
    "README.md": "# Demo\n\nDemo keeps connections in a pool.\n",
    "src/pool.py": '''
        """Hand out connections."""
        import subprocess

        from errors import Empty


        class Pool:
            """Keeps connections.

            >>> Pool().get()
            """

            def get(self, command):
                subprocess.run(command, shell=True)
                raise Empty
        ''',
    "src/errors.py": '"""What can go wrong."""\nclass Empty(Exception): ...\n',
    "src/main.py": "from errors import Empty\nfrom pool import Pool\n\nPool().get(Empty)\n",
    "tests/test_pool.py": "from pool import Pool\n\ndef test_get():\n    Pool().get('')\n",
    "logo.png": b"\x89PNG\r\n\x1a\n\0",
}


def test_the_layout_mirrors_the_tree_and_says_what_the_pages_say(tree):
    export = Exported(tree.commit(PROJECT), import_roots=["src"])
    files = [path for path in PROJECT if path != "logo.png"]
    assert export.names() == {
        *(path + ending for path in files for ending in ("_docs.md", "_kw.md")),
        *(f + name for f in ("", "src/", "tests/") for name in ("index.md", "doc.md", "sub.md")),
        *("keywords.md", "comprehensive_book.md", "llms.txt", ".repodoc-manifest.json"),
    }
    assert export.check().faults == []
    titles = [h.get_text() for h in export.page("src/pool.py_docs.md").select("h2")]
    assert titles == [section.title for section in export.book.page("src/pool.py").sections]
    assert {"Symbols", "Security", "Testing", "Source"} <= set(titles)
    pool = export.page("src/pool.py_docs.md").find(id="sym-Pool").find_parent("li")
    assert pool.find(id="sym-Pool.get")

    # A line leads to the symbol defined there, or else to the source, and is always named.
    assert ("src/pool.py:14", "#source") in export.hrefs("src/pool.py_docs.md")
    assert ("src/pool.py:7", "src/pool.py_docs.md#sym-Pool") in export.hrefs("keywords.md")
    assert (
        "Section: [Symbols](pool.py_docs.md#symbols)\n\n| Keyword | Line |\n| --- | --- |\n"
        "| `Pool` | 7 |\n| `get` | 13 |\n" in export.text("src/pool.py_kw.md")
    )
    assert ("src/", "src/sub.md") in export.hrefs("sub.md")
    assert "Not shown: a binary file." in export.text("index.md")
    assert "```mermaid" in export.text("src/doc.md")
    book = export.page("comprehensive_book.md")
    assert [h.get_text() for h in book.select("h2")] == ["Repository", "src/", "tests/"]
    assert "class Pool src/pool.py:7: Keeps connections." in book.get_text()

    head, summary, _, *lists = export.text("llms.txt").split("\n\n")
    assert (head, summary) == ("# Demo", "> Demo keeps connections in a pool.")
    assert (lists[0], lists[-2]) == ("## Start here", "## Optional")
    rows = "\n".join(lists[1::2]).splitlines()
    assert all(re.fullmatch(r"- \[.+\]\(\S+\): .+", row) for row in rows)
    assert (
        "- [src/errors.py](src/errors.py_docs.md): What can go wrong."
        " Main symbols: `Empty` 2. (53 bytes)" in rows
    )


def test_a_page_says_nothing_twice(tree):
    pool = PROJECT["src/pool.py"].replace(
        "out connections.", "out connections.\n\n        All open."
    )
    tree.commit({**PROJECT, "src/pool.py": pool})
    said = ("All open.", "Keeps connections.", ">>> Pool().get()", "def get(self, command)")
    for sections in (SECTIONS, ["overview", "symbols"]):
        page = Exported(tree, import_roots=["src"], sections=sections).page("src/pool.py_docs.md")
        assert [page.get_text().count(words) for words in said] == [1] * len(said)


def test_a_place_in_another_file_has_its_path_and_line(tree):
    errors = PROJECT["src/errors.py"] + "LIMIT = 3\nclass Full(Empty):\n    size = LIMIT\n"
    more = "from errors import *\nclass A(Empty): ...\nclass B(Empty): ...\nprint(LIMIT)\n"
    tree.commit({**PROJECT, "src/errors.py": errors, "src/more.py": more})
    export = Exported(tree, import_roots=["src"])
    rows = export.page("src/errors.py_docs.md").get_text().splitlines()
    assert {
        "class Empty, line 2",
        "class Full, lines 4-5",
        "Subclasses: Full (line 4), A src/more.py:2, B more.py:3",
        "Used in code: line 4; src/main.py:4; src/more.py:2, 3; src/pool.py:15 in Pool.get",
        "Used in code (1 of 2): src/more.py:4",
        "src/pool.py:4",
    } <= set(rows)
    assert "src/errors.py at src/pool.py:4" in export.page("src/pool.py_docs.md").get_text()


def test_the_history_and_the_changes_since_a_release_are_exported(tree):
    tree.commit(PROJECT).git("tag", "v1")
    edits = {"src/errors.py": "class Full: ...\n", "changes.md/a": ""}
    export = Exported(tree.commit(edits, message="Fill the pool"))
    assert export.check().faults == []
    assert export.page("src/errors.py_docs.md").select_one("h2:-soup-contains(History) + ul")
    assert ("v1", "../changes.md") in export.hrefs("src/errors.py_docs.md")
    assert ("Full src/errors.py:1", "src/errors.py_docs.md#sym-Full") in export.hrefs("changes.md")
    assert "## Public symbols: removed (1)\n\n- `Empty`" in export.text("changes.md")
    assert all(("Changes", "changes.md") in export.hrefs(name) for name in ("llms.txt", "index.md"))


def test_the_book_and_the_map_lead_with_what_matters(tree):
    idle = "".join(f"    def idle_{n}(self): ...\n" for n in range(20))
    serve = "    def serve(self):\n        'Answer a request.'\n" + "        helper()\n" * 20
    server = f"from base import helper\nclass Server:\n{idle}{serve}"
    users = {f"use_{n}.py": "from server import Server\nServer().serve()\n" for n in range(9)}
    files = {"aside.py": "def rare(): ...\n", "base.py": "def helper(): ...\n", "server.py": server}
    export = Exported(tree.commit(files | users))
    book = export.page("comprehensive_book.md")
    assert book.h3.get_text() == "server.py"
    first, *_, last = (row.get_text() for row in book.h3.find_next("ul").select("li li"))
    assert (first, last) == ("def serve(self) server.py:23: Answer a request.", "and 9 more")
    row = export.text("llms.txt").partition("\n- ")[2].partition("\n")[0]
    assert "Main symbols: `Server` 2 (methods `serve` 23, `idle_0` 3, " in row


@pytest.mark.parametrize("sections", [["overview", "keywords"], ["source"], ["symbols", "testing"]])
def test_links_hold_without_some_sections(tree, sections):
    export = Exported(tree.commit(PROJECT), import_roots=["src"], sections=sections)
    assert export.check().faults == []


SOURCES = {
    "empty.txt": "",
    "one-line-end.txt": "\n",
    "unended.py": "x = 1",
    "blank-start.py": "\n\n  \nx = 1\n\n\n",
    "Makefile": "all:\n\techo\t1 \n \tcc\n",
    "fences.md": "```py\nx\n```\n````\n## Source\n````\n~~~\n",
    "ends-in-ticks.md": "a\n```",
    "long-fence.md": "`" * 300 + "\n</pre> &amp; *x*\n\n",
    "separators.txt": "a\fb\u2028c\x85d\x1b[0m\n",
    "return.txt": "a\rb\nc\n",
    "markup.html": "<script>alert(1)</script> &lt; \\* →\n",
}


def test_every_source_parses_back_exactly(tree):
    token = "ghp_" + "a1B2c3D4e5F6g7H8i9J0" + "k1L2m3N4o5P6q7R8"
    files = {path: text.encode() for path, text in SOURCES.items()}
    tree.commit({**files, "secret.py": f"TOKEN = '{token}'\n", "dos.txt": b"a\r\nb\r\n"})
    notebook = '{"cells": [{"cell_type": "code", "source": ["x = 1"]}]}'
    export = Exported(tree.commit({"cells.ipynb": notebook}))
    assert "```text\n# %%\nx = 1\n```" in export.text("cells.ipynb_docs.md")
    for path, text in {**SOURCES, "dos.txt": "a\nb\n"}.items():
        assert shown_source(PARSER.parse(export.text(f"{path}_docs.md"))) == text
    assert not any(token in export.text(name) for name in export.names())
    report = export.check()
    assert (report.faults, report.sources, report.masked) == ([], len(SOURCES) + 3, 1)


def test_the_check_finds_faults(tree):
    export = Exported(tree.commit(PROJECT))
    page = export.out / "src/errors.py_docs.md"
    page.write_text(page.read_text().replace('id="sym-Empty"', "").replace(": ...", ": pass"))
    (export.out / "tests/doc.md").unlink()
    faults = "\n".join(export.check().faults)
    assert "its source is not that of" in faults
    assert "errors.py_docs.md#sym-Empty" in faults
    assert "tests/doc.md#" in faults


KEPT_NAMES = [
    *("index", "index.md", "doc.md", "keywords.md", "x", "x_docs.md", "index.html", "source"),
    *("read me.txt", "données.py", "a]b.py", "a`b.py", "app/(shop)/[id]/page.tsx", "Queue.h"),
    *("__init__.py", "1. a&amp;b $x$!", "Lib/a.py"),
]
CHANGED_NAMES = [
    *("queue.h", "lib/a.py", "a|b.py", "a#b.c", "rate%20.py", "<script>.py", "a]: b.py", "a\\|b"),
    *("con.py", "aux/a.py", "dot./a.py", "n" * 250, "line\nend.py", "e\u0301.py", "dot-github/a"),
    *("in/index.md/a", "in/Doc.md/a", "in/y_kw.md/a", "in/index-1.md/a", "llms.txt/a"),
    *(".github/a", "repodoc-images/a", "comprehensive_book.md/a"),
]


def test_every_name_gets_its_own_safe_page(tree):
    paths = [*KEPT_NAMES, *CHANGED_NAMES, "in/y", "/".join("d" * 30)]
    export = Exported(tree.commit(dict.fromkeys(paths, "def spam(): ...\n")))
    names = export.names() - {".repodoc-manifest.json"}
    assert {f"{path}_docs.md" for path in KEPT_NAMES} <= names
    assert {f"{path}_docs.md" for path in CHANGED_NAMES} & names == {"dot-github/a_docs.md"}
    assert export.page("dot-github/a_docs.md").h1.code.get_text() == ".github/a"
    assert len({name.casefold() for name in names}) == len(names)
    for part in {part for name in names for part in name.split("/")}:
        assert not re.search(r'[<>:"\\|?*\n]|^\.|\.$|^(con|aux)(\.|$)', part)
        assert len(part.encode()) < 160
    report = export.check()
    assert (report.faults, report.sources) == ([], len(paths))
    rows = export.page("index.md").select("tbody tr")
    assert {row.td.a.get_text() for row in rows} == {
        re.sub("/.*", "/", path).replace("\n", "␊") for path in paths
    }
    assert {len(row.select("td")) for row in rows} == {4}


def test_markup_in_comments_stays_text(tree):
    words = "Reads <script>alert(1)</script> | `a` and [b](javascript:c) as *d* or ![e](f) &amp;."
    files = {"a.py": f'"""{words}"""\ndef f(x="<img src=x>"):\n    """# {words}"""\n'}
    export = Exported(tree.commit(files, message=words), descriptions={"a.py": words})
    for name in ("a.py_docs.md", "index.md", "comprehensive_book.md", "llms.txt"):
        assert words in export.page(name).get_text()
    for name in export.names() - {".repodoc-manifest.json"}:
        assert not export.page(name).select("script, img, em, a[href^=javascript]")


def test_any_text_stays_text():
    pieces = [*"\\`*_[]<>&|~$!#-+=:() a1.", "&lt;", "``", "<b>", "]:", "http://a.b/"]
    texts = ["".join(run) for size in (1, 2, 3) for run in itertools.product(pieces, repeat=size)]
    for text in texts[:1000] + texts[1000::7]:
        cell = syntax.table_row([syntax.escape(text), syntax.code(text)])
        markdown = [
            syntax.line(syntax.escape(text) + "[x](y)"),
            f"[{syntax.code(text)}](y)",
            syntax.heading(2, syntax.escape(text)),
            f"{syntax.table_head('ab')}\n{cell}",
        ]
        inlines = [t for t in PARSER.parse(syntax.blocks(markdown)) if t.type == "inline"]
        shown = [
            "".join(t.content for t in inline.children if t.type in ("text", "code_inline"))
            for inline in inlines
        ]
        assert shown == [text.lstrip() + "x", text, text.strip(), "a", "b", text.strip(), text]


README = """
### Start_here *now*

Some **bold**, **(odd)**x, `a|b`, ~~gone~~, <kbd>Ctrl</kbd> and 2 * 3 \\[x].<br>Next[^1].

<p align="center"><img src="https://example.invalid/a.svg" width="9" alt="a *b*">

*c*</p>

3. one
   - two

     ```sh
     echo "```"

     ```
4. > quoted
   >
   > twice

- [x] done

* another list

| a | b |
|:-:|---|
| `c\\|d` | *e* |

<table><tr><td colspan="2"><pre>

# f

</pre></td></tr></table>

<details><summary>More</summary>

- g_h_ \\*i\\*

</details>

1\\. no list

---

[^1]: A note.
"""


def test_a_readme_keeps_its_meaning():
    def outline(page):
        same = {"del": "s", "span": None, "a": None, "p": None, "code": None, "div": None}
        tags = [same.get(tag.name, tag.name) for tag in page.find_all()]
        return list(filter(None, tags)), "".join(page.get_text().split())

    markup = render_readme(README, "markdown")
    markdown = syntax.blocks(readme_blocks(markup, {}, {}, True))
    before, after = rendered(f"<div>{markup.replace(chr(10), '&#10;')}</div>"), rendered(markdown)
    assert outline(after) == outline(before)
    assert [pre.get_text() for pre in after("pre")] == [pre.get_text() for pre in before("pre")]
    assert "### Start_here *now*" in markdown
    assert "| :-: | --- |" in markdown
    assert after.ol["start"] == "3"


def test_a_readme_links_into_the_export(tree):
    readme = """
        # Guide

        [code](../src/pool.py#L7), [top](../README.md#demo), [here](#usage), [dead](gone.md),
        <a href="../src/">raw</a>, [run](javascript:alert(1)), ![logo](../logo.png), ![lost](no.png)

        <script>alert(1)</script>

        ## Usage

        ```
        never closed
        """
    rest = "Tests\n=====\n\nSee `the pool <../src/pool.py>`_ and :class:`~pool.Pool`.\n"
    export = Exported(tree.commit({**PROJECT, "guide/README.md": readme, "tests/README.rst": rest}))
    assert export.check().faults == []
    hrefs = dict(export.hrefs("guide/doc.md"))
    assert [hrefs.get(text) for text in ("code", "top", "here", "raw", "dead", "run")] == [
        *("../src/pool.py_docs.md#sym-Pool", "../doc.md#readme-demo", "#readme-usage"),
        *("../src/index.md", None, None),
    ]
    page = export.page("guide/doc.md")
    (image,) = page.select("img")
    assert (export.out / "guide" / image["src"]).read_bytes() == PROJECT["logo.png"]
    assert "lost" in page.get_text()
    assert not page.select("script")
    assert ("the pool", "../src/pool.py_docs.md") in export.hrefs("tests/doc.md")
    assert ("here", "guide/doc.md#readme-usage") in export.hrefs("comprehensive_book.md")


def test_large_indexes_are_split_between_entries(tree, monkeypatch):
    monkeypatch.setattr(volumes, "PART_BYTES", 3000)
    monkeypatch.setitem(llms._BUDGETS, "Source files", 1000)
    files = {f"m{n:02}.py": f"def function_{n}(): ...\n" for n in range(80)}
    files["wide.py"] = "".join(f"def wide_{n}(): ...\n" for n in range(200))
    files["README.md"] = "A long one.\n\n" * 400
    export = Exported(tree.commit(files))
    assert export.check().faults == []

    def parts(name):
        found = [href for text, href in export.hrefs(name) if text.startswith("Part ")]
        assert len(found) > 1
        assert all(len(export.text(part).encode()) < 3200 for part in found)
        return [export.page(part) for part in found]

    def texts(name, selector):
        return [tag.get_text() for part in parts(name) for tag in part.select(selector)]

    assert texts("index.md", "td:first-child") == sorted(files)
    assert sorted(texts("comprehensive_book.md", "h3")) == sorted(files)
    keywords = export.book.repository.keywords
    words = [word for run in keywords.runs() for word in keywords.in_run(run)]
    assert texts("keywords.md", "li > code") == words
    assert texts("wide.py_kw.md", "td:first-child")[:200] == [f"wide_{n}" for n in range(200)]
    assert len(texts("sub.md", "li")) >= 81
    assert "Too long for the book" in export.text("comprehensive_book-1.md")
    listed = len(re.findall(r"_docs\.md\)", export.text("llms.txt")))
    assert f"The index leads to {len(files) - listed} more" in export.text("llms.txt")
