"""READMEs look as they do on a forge, and can run and read nothing."""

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
