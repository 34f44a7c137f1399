MARKDOWN = """
    <!-- Copyright 2020 Acme -->
    # Pool *party* ![logo](img/logo.svg)

    [![Build](https://ci.example/badge.svg)](https://ci.example) [![Docs][badge]][docs]

    [Guide](docs/guide.md) | [Usage](docs/guide.md#first-steps)

    A **small** `Pool` of [sockets](src/) &amp; more. It is quick.

    Install
    -------

    ```sh
    # not a heading
    [not](docs/fenced.md)
    ```

    ### From `source`

    See `src/pool.py`, `[not](docs/span.md)`, [gone](gone.md), [out](../out.md) and [top](#install).
    <a href="read%20me.txt">notes</a> <!-- [not](docs/comment.md) -->

    ## Licence

    [badge]: https://ci.example/docs.svg
    [docs]: /docs/index.rst "Docs"
    """
REST = """
    .. _top:

    =======
    Pooling
    =======

    |badge| |name|

    .. |badge| image:: https://ci.example/badge.svg
    .. |name| replace:: Pool

    :Author: Someone

    |name| keeps ``sockets`` *open*, as :class:`~pool.Pool` and `this <guide.md>`_ say. More.

    Contents
    ========

    .. toctree::
       :maxdepth: 2

       guide
       The topic <topics/deep>
       topics/*

    The ``api``
    -----------

    .. literalinclude:: ../src/pool.py

    An example::

       .. include:: example.rst

       Not a heading
       =============

    ..
       .. image:: commented.png

    Last
    ====
    """
OTHERS = {
    "docs/conf.py": "",
    "docs/guide.md": "# Guide\n\n## First steps\n\n```{toctree}\n:hidden:\ntopics/deep\n```\n",
    "docs/topics/deep.txt": "Deep\n====\n\nGoes back to :doc:`the start </index>`.\n",
    "img/logo.svg": "<svg/>\n",
    "read me.txt": "Notes\n",
    "src/README.md": "",
    "src/pool.py": "",
}


def test_a_repeated_heading_is_told_apart_by_its_number(tree):
    guide = "# A\n\n## Usage\n\n# B\n\n## Usage\n"
    found = tree.analyse({"guide.md": guide, "a.md": "[x](guide.md#usage) [y](guide.md#usage-1)\n"})
    assert found.links("a.md", 1) == {
        "guide.md#usage": "guide.md::A.Usage",
        "guide.md#usage-1": "guide.md::B.Usage",
    }


def test_markdown_and_rest(tree):
    found = tree.analyse({"README.md": MARKDOWN, "docs/index.rst": REST, **OTHERS})
    outline = found.file("README.md").record
    assert [(s.qualname, s.line, s.end_line) for s in outline.symbols] == [
        ("Pool party", 2, 26),
        ("Pool party.Install", 10, 22),
        ("Pool party.Install.From source", 18, 22),
        ("Pool party.Licence", 23, 26),
    ]
    assert (outline.summary, outline.summary_line) == ("A small Pool of sockets & more.", 8)
    assert found.imports("README.md") == {
        "img/logo.svg": ["img/logo.svg"],
        "docs/guide.md": ["docs/guide.md"],
        "src/": ["src/README.md"],
        "src/pool.py": ["src/pool.py"],
        "gone.md": "unresolved",
        "../out.md": "unresolved",
        "read me.txt": ["read me.txt"],
        "/docs/index.rst": ["docs/index.rst"],
    }
    assert found.links("README.md", 6) == {
        "docs/guide.md": "docs/guide.md",
        "docs/guide.md#first-steps": "docs/guide.md::Guide.First steps",
    }
    assert found.imports("docs/guide.md") == {"topics/deep": ["docs/topics/deep.txt"]}

    outline = found.file("docs/index.rst").record
    assert [(s.kind, s.qualname, s.line) for s in outline.symbols] == [
        ("heading", "Pooling", 4),
        ("heading", "Pooling.Contents", 16),
        ("heading", "Pooling.Contents.The api", 26),
        ("heading", "Pooling.Last", 41),
    ]
    assert outline.summary == "Pool keeps sockets open, as Pool and this say."
    assert found.imports("docs/index.rst") == {
        "guide.md": ["docs/guide.md"],
        "guide": ["docs/guide.md"],
        "topics/deep": ["docs/topics/deep.txt"],
        "../src/pool.py": ["src/pool.py"],
    }
    assert found.symbols("docs/topics/deep.txt") == ["heading Deep"]
    assert found.links("docs/topics/deep.txt", 4) == {"/index": "docs/index.rst"}
    assert found.symbols("read me.txt") == []


def test_summaries(tree):
    legal = "Copyright 2020 Acme\n\nPermission is hereby granted to all.\n\nYou must keep this.\n"
    expected = {
        "LICENSE": (legal, ""),
        "LICENSE.md": ("# Terms\n\nYou may do anything with it.\n", ""),
        "COPYING.rst": ("Terms\n=====\n\nYou may do anything with it.\n", ""),
        "terms.md": (legal, ""),
        "apache.rst": ("Apache License\n==============\n\nVersion 2.0, January 2004\n", ""),
        "licensed.md": ("# Tool\n\nSorts mail. MIT licensed.\n", "Sorts mail."),
        "front.md": ("---\ndescription: Sorts mail.\n---\n# Tool\n\nOther words.\n", "Sorts mail."),
        "motto.md": ("# Tool\n\n> Sorts mail.\n\nOther words.\n", "Sorts mail."),
        "warned.md": ("# Tool\n\n> [!NOTE]\n> It moved.\n\nSorts mail.\n", "Sorts mail."),
        "centred.md": (
            '<h1>Tool</h1>\n<p align="center">Sorts <b>all</b> mail.</p>\n',
            "Sorts all mail.",
        ),
        "faq.md": ("# FAQ\n\n## Is it fast?\n\nYes, it is.\n", ""),
        "late.md": ("# T\n## Links\n- a\n## About\nSorts mail.\n", "Sorts mail."),
        "README": ("Sorts mail\nby sender. More.\n", "Sorts mail by sender."),
        "empty.rst": ("", ""),
    }
    found = tree.analyse({path: text for path, (text, _) in expected.items()})
    for path, (_, summary) in expected.items():
        outline = found.file(path).record
        assert (outline.summary, outline.problem) == (summary, ""), path
    assert found.file("LICENSE").record.terms == ()
