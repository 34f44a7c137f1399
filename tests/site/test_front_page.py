"""The front page of `sphinx-repodoc build` only leads on, so nothing steps back to it."""

import pytest
from bs4 import BeautifulSoup

from sphinx_repodoc.cli import main


@pytest.mark.parametrize(("builder", "theme"), [("html", "furo"), ("dirhtml", "classic")])
def test_the_root_page_has_no_previous(tree, tmp_path, builder, theme):
    root, out = tree.commit({"src/a.py": "A = 1\n"}).root, tmp_path / "site"
    assert main(["build", str(root), "-o", str(out), "-b", builder, f"-Dhtml_theme={theme}"]) == 0

    def steps_back(name):
        page = BeautifulSoup((out / name).read_text("utf-8"), "html.parser")
        return page.select("[rel=prev], .prev-page, [accesskey=P]")

    assert steps_back("repo/index.html") == []
    assert len(steps_back("repo/src/index.html")) == 2
