"""Rendered comments in real builds."""

from sites import Built, sphinx_project

FILES = {
    **sphinx_project("Home\n====\n\n.. toctree::\n\n   repo/index\n"),
    "errors.py": "class Other: ...\n",
    "pool.py": '''
        """Lends a :class:`Pool`. See :func:`lend`."""
        class Pool:
            """Holds ``n`` <script>connections</script>."""

        def lend(size):
            """Lend from a :class:`Pool`, or raise :exc:`errors.Empty`.

            :param size: How *many*.

            >>> lend(1)
            None
            """
            return Pool()
    ''',
}


def test_symbols_overviews_and_hints(tree):
    built = Built(tree.commit(FILES), repodoc_add_toctree=False)
    page = "repo/pool.py"
    assert built.warnings == ""
    assert built.words(page, "#overview :is(.rd-lead, .rd-doc)") == ["Lends a Pool.", "See lend."]
    assert built.hrefs(page, "#overview .rd-doc") == {"lend": "#sym-lend"}
    assert built.words(page, "#sym-Pool .rd-doc") == ["Holds n <script>connections</script>."]
    assert built.words(page, "#sym-lend .rd-terms li") == ["size How many."]
    assert built.words(page, "#sym-lend .rd-comment pre .gp") == [">>>"]
    hints = built.hints(page)
    assert hints == [["class Pool", ["Holds ", "n", " <script>connections</script>."]]]


def test_a_link_follows_its_symbol_in_a_rebuild(tree):
    def links(edit):
        return Built(tree.commit(edit), jobs=2).hrefs("repo/pool.py", "#sym-lend .rd-comment")

    assert links(FILES) == {"Pool": "#sym-Pool"}
    assert links({"errors.py": "class Empty: ...\n"})["errors.Empty"] == "errors.py.html#sym-Empty"
    assert links({"errors.py": "def Empty(): ...\n"}) == {"Pool": "#sym-Pool"}


def test_other_builders(tree):
    built = Built(tree.commit(FILES), "text", repodoc_add_toctree=False)
    rows = [row.strip() for row in built.text("repo/pool.py.txt").split("\n")]
    assert {"**Parameters**", '* "size": How *many*.', ">>> lend(1)"} <= set(rows)
