"""Every stock builder keeps working beside ours, as Read the Docs runs them."""

import json
import re
import shutil
import subprocess
import zipfile
from collections import Counter
from xml.etree import ElementTree

from bs4 import BeautifulSoup

from sites import Built, run, sphinx_project
from support import needs

CONF = "version = '1'\ncopyright = 'Demo'\n"
INDEX = """
Home
====

See :repo:symbol:`Pool.get`, :repo:file:`src/pool.py#L2-L3`, :repo:folder:`src`,
:repo:keyword:`Pool`, :doc:`repo/src/pool.py` and :ref:`repo-keywords`.

.. repo:source:: src/pool.py::Pool.get

.. toctree::

   guide
"""
README = """
# Demo 🚀

Demo keeps 連結 in a pool → café, ≥ 100% of $HOME_{1} & ~more^ #1 \\o/ ✔️ Привет \x1b.

[![badge](https://badges.invalid/b.svg)](https://badges.invalid/a%20b?c=d&e#f) ![local](logo.svg)
[The pool](src/pool.py), [dead](gone.md) and <b>raw</b>.

## Overview

```
├── src 📁
│   └── pool.py
\\end{sphinxVerbatim}
```

## [Overview](https://example.invalid/) `again`

- [x] one
  1. two
     - three
       - four
         - five
           - six
             - seven

| a | b |
|---|---|
| c | d |

.TH and @node{x}

---
"""
PROJECT = {
    **sphinx_project(INDEX, CONF),
    "docs/guide.rst": "Guide\n=====\n\nOverview\n--------\n\n.. repo:source:: long.py\n",
    "README.md": README,
    "logo.svg": '<svg xmlns="http://www.w3.org/2000/svg"><rect width="1" height="1"/></svg>',
    "src/README.md": "# Overview\n\nThe code.\n",
    "src/pool.py": '''
        """Hand out connections ⚡."""
        class Pool:
            def get(self):
                return "shown 😀 \f"

        UNSHOWN = "only in the listing"
        ''',
    "main.py": "from src.pool import Pool\n",
    "long.py": "".join(f"name_{n} = {n}\n" for n in range(3000)) + f"wide = {[0] * 3000}\n",
    "données 日本 #%&{a}_b.txt": "Text.\n",
    "a_file_whose_name_is_far_too_long_for_its_column.txt": "Text.\n",
}
HOST_LINKS = "#home > p a"
TOKEN = "not-a-real-token-0123456789"
FORGE = "https://github.com/demo/demo/blob/"


def repeated_ids(markup):
    ids = Counter(tag["id"] for tag in BeautifulSoup(markup, "html.parser").select("[id]"))
    return [name for name, times in ids.items() if times > 1]


def test_the_sequence_of_read_the_docs(tree, tmp_path):
    tree.commit({"old.txt": "Old.\n"}).commit(PROJECT)
    clone = type(tree)(tmp_path / "checkout")
    clone.git("clone", "-q", "--depth", "1", tree.root.as_uri(), ".")
    clone.git("checkout", "-q", "--detach")
    clone.git("remote", "set-url", "origin", f"https://user:{TOKEN}@github.com/demo/demo.git")
    assert clone.git("rev-parse", "--is-shallow-repository") == "true"
    out = clone.root / "_readthedocs"
    for builder in ("html", "singlehtml", "latex", "epub"):
        options = ["-T", "-W", "-b", builder, "-d", "_build/doctrees", "-D", "language=en"]
        done = run("sphinx", *options, ".", out / builder, cwd=clone.root / "docs")
        assert (done.returncode, done.stderr) == (0, ""), builder
        assert TOKEN not in done.stdout
    written = [*out.rglob("*"), *(clone.root / "docs/_build").rglob("*")]
    assert not [path for path in written if path.is_file() and TOKEN.encode() in path.read_bytes()]
    assert "Last change" not in (out / "html/repo/old.txt.html").read_text()

    # A role whose page is absent leads to the forge, and a keyword is plain text.
    pool = f"{FORGE}{clone.git('rev-parse', 'HEAD')}/src/pool.py"
    single = (out / "singlehtml/index.html").read_text()
    links = {
        a.get_text(): a["href"] for a in BeautifulSoup(single, "html.parser").select(HOST_LINKS)
    }
    assert links["Pool.get"] == f"{pool}#L3-L4"
    assert links["src/pool.py#L2-L3"] == f"{pool}#L2-L3"
    assert not {"Pool", "Keyword index"} & links.keys()
    assert repeated_ids(single) == []
    latex = (out / "latex/demo.tex").read_text()
    assert f"{pool}\\#L3-L4" in latex.replace("\\sphinxhyphen{}", "-")
    with zipfile.ZipFile(out / "epub/Demo.epub") as epub:
        pages = {name: epub.read(name) for name in epub.namelist() if name.endswith(".xhtml")}
    assert [name for name in pages if name.startswith("repo")] == ["repo/index.xhtml"]
    for page in pages.values():
        ElementTree.fromstring(page)
    for book in (single, latex, b"".join(pages.values()).decode()):
        assert "Demo keeps" in book
        assert "shown" in book
        assert "only in the listing" not in book
        assert "b.svg" not in book


def test_other_builders_follow_html_on_one_doctree_folder(tree, tmp_path):
    first = Built(tree.commit(PROJECT))
    pages = {name: text for name, text in first.files().items() if name.endswith(".html")}
    builders = ("singlehtml", "latex", "epub", "text", "man", "texinfo", "xml", "linkcheck")
    # Should a link of ours reach the checker, it is reported as ignored, and never requested.
    built = {name: Built(tree, name, linkcheck_ignore=[".*"]) for name in builders}
    assert {name: found.warnings for name, found in built.items()} == dict.fromkeys(builders, "")

    # With no forge, a role whose page is absent is plain text.
    single = built["singlehtml"].page("index")
    assert "See Pool.get, src/pool.py#L2-L3, src, Pool," in " ".join(single.get_text().split())
    assert not single.select(HOST_LINKS)
    assert repeated_ids(str(single)) == []
    assert built["epub"].dead_links() == []
    labels = re.findall(r"\\label\{\\detokenize\{(.*?)\}\}", built["latex"].text("demo.tex"))
    assert len(labels) == len(set(labels))
    assert "Demo keeps" in built["man"].text("demo.1")
    assert '"main.py" uses "src/"' in built["text"].text("repo/index.txt")
    assert "An arrow" not in built["text"].text("repo/index.txt")
    assert "only in the listing" not in built["man"].text("demo.1")
    assert "name_2999 = 2999" in built["text"].text("repo/long.py.txt")
    ElementTree.parse(built["xml"].out / "repo/src/pool.py.xml")
    assert list(map(json.loads, built["linkcheck"].text("output.json").splitlines())) == []

    again = Built(tree, out=tmp_path / "again").files()
    assert {name: again[name] for name in pages} == pages


def test_our_pages_add_no_messages_to_translate(tree):
    # Sphinx itself refuses gettext the doctree folder of another builder.
    built = Built(tree.commit(PROJECT), "gettext")
    assert built.warnings == ""
    catalogues = {name: text for name, text in built.files().items() if name.endswith(".pot")}
    # An installed theme may add the messages of its templates.
    assert catalogues.keys() - {"sphinx.pot"} == {"index.pot", "guide.pot"}
    assert not re.search(b"Repository|Demo keeps", b"".join(catalogues.values()))


def test_pages_that_the_user_lists_join_a_book_without_their_source(tree):
    index = "Home\n====\n\n.. toctree::\n\n   repo/src/index\n   repo/long.py\n"
    tree.commit({**PROJECT, **sphinx_project(index, CONF), "docs/guide.rst": ":orphan:\n"})
    for builder, name in (("singlehtml", "index.html"), ("latex", "demo.tex")):
        built = Built(tree, builder)
        assert built.warnings == ""
        assert "Hand out connections" in built.text(name)
        assert "return" not in built.text(name)
    assert repeated_ids(built.out.with_name("singlehtml").joinpath("index.html").read_text()) == []


def test_only_an_engine_that_lacks_a_character_loses_it(tree):
    tree.commit({**PROJECT, "docs/guide.rst": "Guide\n=====\n\nThe host's own 連.\n"})
    plain = Built(tree, "latex").text("demo.tex")
    assert "Demo keeps {[}2 characters{]} in a pool" in plain
    assert "café" in plain
    assert "own 連" in plain
    assert "🚀" not in plain
    assert "Demo keeps 連結" in Built(tree, "latex", latex_engine="xelatex").text("demo.tex")


@needs("latexmk")
def test_the_pdf_compiles(tree):
    latin = "".join(map(chr, range(0xA0, 0x180))) + "–—‘’‚“”„†‡•…‰‹›€™←↑→↓"
    index = INDEX + "   repo/src/index\n"
    files = {**PROJECT, **sphinx_project(index, CONF)}
    tree.commit({**files, "README.md": f"{README}\n{latin}\n\n```\n{latin}\n```\n"})
    built = Built(tree, "latex", repodoc_source_url="https://forge.invalid/{path}#L{line}")
    command = ["latexmk", "-pdf", "-interaction=nonstopmode", "-halt-on-error", "demo.tex"]
    done = subprocess.run(command, cwd=built.out, capture_output=True, check=False)
    assert done.returncode == 0, done.stdout[-2000:].decode(errors="replace")


@needs("epubcheck")
def test_the_epub_is_valid(tree):
    built = Built(tree.commit(PROJECT), "epub", repodoc_source_url="https://forge.invalid/{path}")
    command = ["java", "-jar", shutil.which("epubcheck"), built.out / "Demo.epub"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
