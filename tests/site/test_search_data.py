"""What is published for the search page, and what a symbol's entry says of its uses and bases."""

import random

import pytest

from sphinx_repodoc.analysis import text_blocks

from sites import Built, all_stored, sphinx_project

SHAPES = '''\
from typing import TypeVar

T = TypeVar("T")


class Shape:
    def area(self):
        """Return the area. It is never negative."""

    def scale(self): ...

    def unused(self): ...


class Square(Shape):
    def area(self): ...


class Tile(Square):
    def area(self): ...


def total(shape: Shape, tile: Tile, unknown):
    return shape.area() + tile.area() + unknown.scale() + "hidden words"
'''


def search_data(built):
    return {path: content for path, content in built.files().items() if "/data/search/" in path}


def entry(built, path, anchor, selector):
    return built.words(f"repo/{path}", f"[id='{anchor}'] > {selector}")


def count_of_uses(built, name):
    anchor = f"sym-{name}"
    summary = entry(built, "shapes.py", anchor, ".rd-uses > summary")
    return summary or entry(built, "shapes.py", anchor, ".rd-possible")


def test_no_count_looks_complete_when_it_may_not_be(tree):
    built = Built(tree.commit(sphinx_project() | {"shapes.py": SHAPES}))
    counts = {
        name: count_of_uses(built, name)
        for name in ("Shape", "Shape.area", "Shape.scale", "Shape.unused", "Tile.area")
    }
    assert counts == {
        "Shape": ["2 uses"],
        "Shape.area": ["1 use"],
        "Shape.scale": ["possible uses"],
        "Shape.unused": [],
        "Tile.area": ["1+ uses"],
    }
    link = built.hrefs("repo/shapes.py", "[id='sym-Tile.area'] > .rd-uses > p")
    assert link == {"All uses": "../repo-search.html?uses=shapes.py::Tile.area"}
    assert built.dead_links() == []
    tree.write({"shapes.py": SHAPES.replace("unknown.scale", "unknown.unused")})
    built = Built(tree)
    assert count_of_uses(built, "Shape.scale") == []
    assert count_of_uses(built, "Shape.unused") == ["possible uses"]


def test_overrides_show_both_ways_and_lend_their_comment(tree):
    built = Built(tree.commit(sphinx_project() | {"shapes.py": SHAPES}))
    assert entry(built, "shapes.py", "sym-Shape.area", ".rd-relation") == [
        "Overridden by: Square.area, Tile.area"
    ]
    assert entry(built, "shapes.py", "sym-Tile.area", "p") == [
        "Return the area. It is never negative.",
        "Comment from: Shape.area",
        "Overrides: Square.area",
    ]
    summaries = [hint[1] for hint in built.hints("repo/shapes.py")]
    assert "Return the area. (from Shape.area)" in summaries
    assert built.words("repo/shapes.py", ".rd-fold [id='sym-T'] .rd-signature") == [
        'T = TypeVar("T")'
    ]


def test_interfaces_list_what_implements_them(tree):
    files = {
        "go.mod": "module example.org/m\n",
        "a.go": "package m\n\ntype Runner interface {\n\tRun() error\n}\n",
        "b.go": "package m\n\ntype Job struct{}\n\nfunc (j Job) Run() error { return nil }\n",
    }
    built = Built(tree.commit(sphinx_project() | files))
    assert entry(built, "a.go", "sym-Runner", ".rd-relation") == ["Implemented by: Job"]
    assert entry(built, "a.go", "sym-Runner.Run", ".rd-relation") == ["Implemented by: Job.Run"]
    assert entry(built, "b.go", "sym-Job", ".rd-relation") == ["Implements: Runner"]
    assert entry(built, "b.go", "sym-Job.Run", ".rd-relation") == ["Implements: Runner.Run"]


@pytest.mark.parametrize(
    "setting", [{"repodoc_sections": ["symbols"]}, {"repodoc_text_search": False}]
)
def test_the_text_is_not_published_unless_it_may_be(tree, setting):
    tree.commit(sphinx_project() | {"a.py": "def f():\n    return 'hidden words'\n"})

    def has_text(built):
        return any(b"hidden words" in data for data in all_stored(built.out / "_static").values())

    assert has_text(Built(tree))
    assert not has_text(Built(tree, **setting))


@pytest.mark.parametrize("way", ["document", "template", "extra file"])
def test_a_page_of_the_user_keeps_its_name(tree, way):
    tree.commit(sphinx_project() | {"shapes.py": SHAPES})
    assert "Search the repository" in Built(tree).text("repo-search.html")
    files, conf = {
        "document": ({"docs/repo-search.rst": ":orphan:\n\nMine\n====\n"}, ""),
        "template": (
            {"docs/t/mine.html": "Mine"},
            "templates_path = ['t']\nhtml_additional_pages = {'repo-search': 'mine.html'}\n",
        ),
        "extra file": ({"docs/e/repo-search.html": "Mine"}, "html_extra_path = ['e']\n"),
    }[way]
    built = Built(tree.commit(files | sphinx_project(conf=conf)))
    assert not built.warnings
    assert "Mine" in built.text("repo-search.html")
    assert "Search the repository" in built.text("repo-search-2.html")
    assert "repo-search-2.html?uses=" in built.text("repo/shapes.py.html")
    assert "repo-search.html" not in built.text("repo/shapes.py.html")


def test_an_edit_rewrites_one_segment_and_equals_a_clean_build(tree, tmp_path, monkeypatch):
    monkeypatch.setattr(text_blocks, "BLOCK_BYTES", 300)
    monkeypatch.setattr(text_blocks, "SEGMENT_BLOCKS", 4)
    files = {f"m{n:02}.py": f"import m00\n\ndef f{n}():\n    m00.f0()\n" * 4 for n in range(40)}
    before = search_data(Built(tree.commit(sphinx_project() | files)))
    tree.commit({"m20.py": "# moved\n" + files["m20.py"], "m21b.py": "def new(): ...\n"})
    after = search_data(Built(tree))
    changed = [path for path, content in after.items() if before.get(path) != content]
    assert 0 < len(changed) < len(after) / 5
    assert after == search_data(Built(tree, out=tmp_path / "o", doctrees=tmp_path / "d"))


def test_a_new_file_moves_no_cut_by_its_name():
    def cuts(sizes):
        paths = sorted(sizes)
        return [cut for cut, _ in text_blocks._cut(paths, [sizes[path] for path in paths], 1000)]

    generator = random.Random(1)

    def any_path():
        return "/".join("".join(generator.choices("abcxyz_é", k=3)) for _ in range(2))

    sizes = {any_path(): generator.randrange(50, 300) for _ in range(400)}
    before = cuts(sizes)
    assert len(before) > 70
    moves = sum(cuts({any_path(): 0} | sizes) != before for _ in range(200))
    assert moves < 5
