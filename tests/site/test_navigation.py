"""Our pages in the site's toctrees, in every theme and beside other extensions."""

import pytest

from sites import ALL_THEMES, Built, sphinx_project

CODE = {"src/a.py": "", "src/b.py": "", "README.md": "# Guide\n"}
GUIDE = {"docs/guide.rst": "Guide\n=====\n"}


def test_the_root_page_is_linked_unless_a_toctree_lists_it(tree):
    tree.commit(CODE | GUIDE | sphinx_project("Home\n====\n\n.. toctree::\n\n   guide\n"))
    assert Built(tree).app.env.toctree_includes["index"] == ["guide", "repo/index"]
    tree.commit({"docs/guide.rst": "Guide\n=====\n\n.. toctree::\n\n   repo/index\n"})
    assert Built(tree).app.env.toctree_includes["index"] == ["guide"]
    assert Built(tree.commit(GUIDE)).app.env.toctree_includes["index"] == ["guide", "repo/index"]
    built = Built(tree, repodoc_add_toctree=False)
    assert (built.app.env.toctree_includes["index"], built.warnings) == (["guide"], "")


def test_a_glob_takes_only_the_root_page_and_numbering_stops_there(tree):
    index = "Home\n====\n\n.. toctree::\n   :glob:\n   :numbered:\n\n   **\n"
    built = Built(tree.commit(CODE | GUIDE | sphinx_project(index)))
    assert built.app.env.toctree_includes["index"] == ["guide", "repo/index"]
    assert built.app.env.toc_secnumbers.keys() == {"guide", "repo/index"}
    assert built.warnings == ""


def test_prefix_and_title(tree):
    tree.commit(CODE | sphinx_project())
    Built(tree)
    built = Built(tree, repodoc_prefix="dev/code", repodoc_title="The code")
    assert built.hrefs("index", "div.body")["The code"] == "dev/code/index.html"
    assert not (built.out / "repo").exists()
    assert (built.warnings, built.dead_links()) == ("", [])


@pytest.mark.parametrize("theme", ALL_THEMES)
def test_themes(tree, theme):
    context = (
        "display_github=True, github_user='o', github_repo='r', github_version='main', doc_path='d',"
        " source_type='github', source_user='o', source_repo='r'"
    )
    options = {
        "furo": {"source_repository": "https://github.com/o/r", "source_branch": "main"},
        "pydata_sphinx_theme": {"use_edit_page_button": True},
        "sphinx_book_theme": {
            "repository_url": "https://github.com/o/r",
            "use_edit_page_button": True,
            "use_source_button": True,
        },
    }
    conf = f"html_context = dict({context})\nhtml_theme_options = {options.get(theme, {})}\n"
    built = Built(tree.commit(CODE | sphinx_project(conf=conf)), html_theme=theme)
    page = built.page("repo/src/a.py")
    assert page.select_one("link[rel=next]")["href"] == "b.py.html"
    assert page.select_one("link[rel=prev]")["href"] == "index.html"
    assert not page.select("a[href*='_sources'], a[href*='github.com/o/r/']")
    own = "This page" if theme == "furo" else "a.py"
    assert own in built.words("repo/src/a.py", "li.current > a")
    home = built.text("index.html")
    assert "src/" not in home
    assert "repodoc/" not in home
    assert not list(built.out.glob("_sources/repo"))
    assert not [
        name for name, content in built.files().items() if str(tree.root.parent).encode() in content
    ]
    assert built.warnings == ""


def test_autosectionlabel_keeps_the_users_labels(tree):
    index = "Home\n====\n\n:ref:`Repository`\n\nRepository\n----------\n"
    built = Built(tree.commit(CODE | sphinx_project(index, "", ["sphinx.ext.autosectionlabel"])))
    assert (built.hrefs("index", "div.body p")["Repository"], built.warnings) == ("#repository", "")


@pytest.mark.parametrize("extension", ["sphinx_llms_txt", "sphinx_last_updated_by_git"])
def test_extensions_that_look_for_source_files(tree, extension):
    built = Built(tree.commit(CODE | sphinx_project(extensions=[extension])))
    assert built.warnings == ""
    if extension == "sphinx_llms_txt":
        assert "repo/" not in built.text("llms.txt")


def test_a_jinja_source_hook_never_sees_repository_text(tree):
    conf = """
import jinja2
def setup(app):
    def render(app, docname, source):
        source[0] = jinja2.Template(source[0]).render()
    app.connect("source-read", render)
"""
    built = Built(tree.commit({"{{ 1 + }}.txt": "{% broken", **sphinx_project(conf=conf)}))
    assert "{{ 1 + }}.txt" in built.hrefs("repo/index", "#contents")


@pytest.mark.parametrize("theme", ["alabaster", "furo"])
def test_a_page_that_the_user_lists_is_linked_from_every_sidebar(tree, theme):
    index = "Home\n====\n\n.. toctree::\n\n   repo/a/x.py\n   repo/index\n"
    files = dict.fromkeys(["a/w.py", "a/x.py", "a/y.py", "b/z.py"], "")
    built = Built(tree.commit(files | sphinx_project(index)), html_theme=theme)
    assert built.hrefs("repo/b/z.py", "li.toctree-l1")["a/x.py"] == "../a/x.py.html"
    assert built.dead_links() == []
