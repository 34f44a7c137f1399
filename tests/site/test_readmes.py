"""READMEs look as they do on a forge, and can run and read nothing."""

import re
from urllib.parse import quote

from benchmarks.export_check import check

from sites import Built, sphinx_project

PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
SVG = """<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"><script>alert(2)</script>
<a href="javascript:alert(3)"><rect width="9" height="9"/></a></svg>"""


def build(tree, files, **overrides):
    built = Built(tree.commit(sphinx_project() | files), **overrides)
    assert (built.warnings, built.dead_links()) == ("", [])
    return built


def test_markdown(tree):
    readme = """
        ### Starts deep

        # Title

        <p align="center"><a href="src/a.py"><img src="art/logo.png" alt="Logo"></a></p>

        [code](src/a.py#L2) [folder](./src/) [inner](src/README.md#usage) [top](#title)
        [dead](gone.md) [guide](/guide.md#set-up) [home](https://example.org) setup.py
        ![badge](https://example.org/badge.svg) ![lost](gone.png) ![drawing](art/a.svg)

        # Title

        | a | b |
        |--:|---|
        | 1 | 2 |

        ```python
        import a
        ```

        ---
    """
    files = {
        "README.md": readme,
        "src/a.py": "a\nb\n",
        "src/README.md": "## Usage\n[up](../README.md)\n",
    }
    files |= {"art/logo.png": PNG, "art/a.svg": SVG, "guide.md": "Intro\n\n# Set up\n"}
    built = build(tree, files, extensions=["sphinx_repodoc", "sphinx.ext.autosectionlabel"])
    assert built.hrefs("repo/index", ".rd-readme") == {
        "": "src/a.py.html",
        "code": "src/a.py.html#L2",
        "folder": "src/index.html",
        "inner": "src/index.html#readme-usage",
        "top": "#readme-title",
        "guide": "guide.md.html#L3",
        "home": "https://example.org",
    }
    page = built.page("repo/index").select_one(".rd-readme")
    images = {image["alt"]: image["src"] for image in page.select("img")}
    assert images.keys() == {"Logo", "badge", "drawing"}
    assert (built.out / "repo" / images["Logo"]).read_bytes() == PNG
    drawing = (built.out / "repo" / images["drawing"]).read_text()
    assert "rect" in drawing
    assert "alert" not in drawing
    assert [(tag.name, tag["id"]) for tag in page.select("h1, h2, h3, h4")] == [
        ("h4", "readme-starts-deep"),
        ("h3", "readme-title"),
        ("h3", "readme-title-1"),
    ]
    assert page.select_one("td")["align"] == "right"
    assert page.select_one("p")["align"] == "center"
    assert page.select_one("pre .kn").get_text() == "import"


def test_restructured_text_with_sphinx_markup(tree):
    readme = """
        Title
        =====

        See :class:`~pkg.Pool`, :doc:`the guide <guide>`, ``code`` and `a file <a.py>`_.

        .. toctree::

           guide

        .. code-block:: python
           :caption: Example

           import a

        .. note:: Mind the `missing`_ target.
    """
    built = build(tree, {"README.rst": readme, "a.py": ""})
    [text] = built.words("repo/index", ".rd-readme")
    assert text.startswith("Title See Pool, the guide, code and a file. import a Note Mind the")
    assert built.hrefs("repo/index", ".rd-readme") == {"a file": "a.py.html"}


def test_a_readme_runs_nothing_and_reads_nothing_outside(tree, tmp_path):
    outside = tmp_path / "outside.png"
    outside.write_bytes(PNG + b"classified")
    markdown = f"""
        <script>alert(1)</script><iframe src="x"></iframe><style>*{{}}</style>
        <a href="javascript:alert(2)" onclick="alert(3)" id="source">x</a> <img src=x onerror=alert(4)>

        [x](javascript:alert(5)) ![x](../../outside.png) ![x]({outside}) ![x](link.png) ![x](new.png)

        ```{{include}} {outside}
        ```
    """
    rest = f"""
        .. include:: {outside}
        .. raw:: html

           <script>alert(6)</script>
        .. csv-table::
           :file: {outside}
        .. image:: {outside}
           :loading: embed
        .. image:: {outside}
           :Loading: embed
        .. role:: live(raw)
           :format: html

        :live:`<script>alert(7)</script>` `x <javascript:alert(8)>`_
    """
    tree.write({"md/README.md": markdown, "rst/README.rst": rest})
    (tree.root / "md/link.png").symlink_to(outside)
    tree.commit(sphinx_project()).write({"md/new.png": PNG + b"classified"})
    built = Built(tree)
    assert built.warnings == ""
    assert not [name for name, content in built.files().items() if b"classified" in content]
    for docname in ("repo/md/index", "repo/rst/index"):
        readme = built.page(docname).select_one(".rd-readme")
        assert not readme.select("script, iframe, style, img, [onclick], [href], #source")


def test_links_to_lines_and_headings(tree):
    readme = """
        # हिन्दी

        [range](a.py#L2-L3) [columns](a.py?plain=1#L1C2-L2C4) [too long](a.py#L3-L99)
        [second](guide.md#usage-1) [marks](#हिन्दी) [prefixed](#user-content-हिन्दी) [top](#readme)
    """
    files = {"README.md": readme, "a.py": "a\nb\nc\nd\n", "guide.md": "# Usage\n\n# Usage\n"}
    built = build(tree, files)
    assert built.hrefs("repo/index", ".rd-readme") == {
        "range": "a.py.html#L2-L3",
        "columns": "a.py.html#L1-L2",
        "too long": "a.py.html#L3-L4",
        "second": "guide.md.html#L3",
        **dict.fromkeys(["marks", "prefixed"], "#" + quote("readme-हिन्दी")),
        "top": "#readme",
    }
    # The listing's anchors follow the README.
    rebuilt = build(tree, {"README.md": "[range](a.py#L1-L4)"})
    assert [tag["id"] for tag in rebuilt.page("repo/a.py").select("pre [id*='-']")] == ["L1-L4"]


def test_a_readme_in_dot_github_keeps_its_addresses_on_the_roots_page(tree):
    readme = "# Use\n\n[up](../a.py) [root](/a.py) [beside](HELP.md) [here](#use) ![a](a.png)"
    files = {".github/README.md": readme, ".github/HELP.md": "", ".github/a.png": PNG, "a.py": ""}
    built = build(tree, files)
    assert built.hrefs("repo/index", ".rd-readme") == {
        **dict.fromkeys(["up", "root"], "a.py.html"),
        "beside": "dot-github/HELP.md.html",
        "here": "#readme-use",
    }
    image = built.page("repo/index").select_one(".rd-readme img")
    assert (built.out / "repo" / image["src"]).read_bytes() == PNG


def test_a_dead_link_is_no_link(tree):
    readme = '[file](gone.md) [place](#gone) [outside](../a) <a name="mark">anchor</a> [ok](#mark)'
    built = build(tree, {"README.md": readme})
    assert built.words("repo/index", ".rd-readme") == ["file place outside anchor ok"]
    assert built.words("repo/index", ".rd-readme a") == ["ok"]


def test_what_has_no_page_is_linked_on_the_forge_or_as_its_copy(tree):
    readme = '<video src="tour.mp4"></video> [secrets](.env) [![a](a.svg)](a.svg)'
    files = {"README.md": readme, "tour.mp4": b"\0" * 99, ".env": "A=1\n", "a.svg": SVG}
    built = build(tree, files, repodoc_source_url="https://example.org/{path}")
    assert built.hrefs("repo/index", ".rd-readme") == {
        "Video: tour.mp4": "https://example.org/tour.mp4",
        "": "a.svg.html",
    }
    tree.git("rm", "-q", "a.svg")
    built = build(tree, {"README.md": "[![a](a.png)](a.png)", "a.png": PNG})
    link = built.page("repo/index").select_one(".rd-readme a")
    assert link["href"] == link.img["src"]


def test_one_image_in_many_places(tree):
    files = {"README.md": "![a](a.png) ![b](b.png)", "in/README.md": "![a](../a.png)"}
    built = build(tree, files | {"a.png": PNG, "b.png": PNG})
    assert [path.read_bytes() for path in built.out.glob("_static/repodoc/images/*")] == [PNG]


def test_a_large_drawing_is_cleaned_and_masked(tree):
    token = "ghp_" + "Zq8x3Lw0Kd7Vb2Nf5Hs9Tm1Yc4Rj6Pg0Ae3U"
    drawing = SVG.replace("</svg>", f"<text>{token}</text>{'<g/>' * 999}</svg>")
    built = build(tree, {"README.md": "![a](a.svg)", "a.svg": drawing}, repodoc_max_file_size=2000)
    [copy] = (path.read_text() for path in built.out.glob("_static/repodoc/images/*"))
    assert ("rect" in copy, "alert" in copy, token in copy) == (True, False, False)
    assert built.page("repo/index").select_one(".rd-readme img")


RICH = {
    "README.md": """
        # Rich :tada:

        > [!tip]
        > Let $a_1 < \\input{secret}$ and $b^2$ be.

        $$
        \\frac{1}{2}
        $$

        ```mermaid
        graph LR; A["<b>"] --> B
        ```

        ```rust,no_run
        fn main() {}
        ```

        ![Logo](a.png#gh-light-mode-only) ![Logo](a.png#gh-dark-mode-only) [lines](a.py#L1-L2)

        <ol type="a" start="2"><li>bee</li></ol>
        <ol type="a" start="26"><li>zed</li><li>beyond</li></ol>
    """,
    "a.png": PNG,
    "a.py": "a\nb\n",
}


def test_a_mermaid_fence_is_labelled_code(tree):
    built = build(tree, RICH)
    assert built.words("repo/index", ".rd-mermaid > *") == [
        "Mermaid diagram",
        'graph LR; A["<b>"] --> B',
    ]


def test_the_export_has_githubs_spelling(tree):
    built = Built(tree.commit(sphinx_project() | RICH), "repodoc-markdown")
    text = built.text("doc.md")
    for part in (
        "> [!TIP]\n> Let $`a_1 < \\input{secret}`$ and $`b^2`$ be.",
        "```math\n\\frac{1}{2}\n```",
        '```mermaid\ngraph LR; A["<b>"] --> B\n```',
        "```rust\nfn main() {}\n```",
        '<ol type="a" start="2">',
    ):
        assert part in text
    assert "rd-" not in text
    assert check(built.out, tree.root).faults == []


def test_print_gets_formulas_as_text(tree):
    built = Built(tree.commit(sphinx_project() | RICH), "latex")
    text = built.text("demo.tex")
    assert built.warnings == ""
    assert "\\input{secret}" not in text
    assert "input\\{secret\\}" in text
    assert (text.count("Logo"), text.count("Mermaid diagram")) == (1, 1)
    assert re.findall(r"sphinxsetlistlabels\{\\(\w+)", text) == ["alph", "arabic"]
