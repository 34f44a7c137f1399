"""A member of something unknown gets no link, but its place is kept."""

import pytest

from sphinx_repodoc.model import Use

SOURCES = {
    "a.py": "def run(rows):\n    rows.filter(rows.size)\n",
    "a.js": "function run(rows) {\n  rows.filter(rows.size);\n}\n",
    "a.ts": "function run(rows: any) {\n  rows.filter(rows.size);\n}\n",
    "a.go": "package a; func run(rows struct{}) {\n\trows.filter(rows.size)\n}\n",
    "a.rs": "fn run(rows: (u8, u8)) {\n    rows.filter(rows.size);\n}\n",
    "A.java": "class A { <T> void run(T rows) {\n  rows.filter(rows.size);\n} }\n",
    "a.c": "void run(int rows) {\n  rows->filter(rows->size);\n}\n",
    "a.cpp": "template <class T> void run(T rows) {\n  rows.filter(rows.size);\n}\n",
    "macro.c": "#define run(rows) \\\n  (rows).filter((rows)->size)\n",
    "paths.cpp": "template <class T> void run() {\n  T::filter(T::size);\n}\n",
    "paths.rs": "fn run<T>() {\n    T::filter(T::size);\n}\n",
}


@pytest.mark.parametrize("path", SOURCES)
def test_members_of_an_unknown_value_are_kept_and_the_local_is_not(tree, path):
    found = tree.analyse({path: SOURCES[path]})
    file = found.file(path)
    lines = file.record.lines
    kept = [
        (lines.text[name.start : name.end], name.use, file.record.at(name.inside).name, name.target)
        for name in found.repository.occurrences(file)
        if lines.line_of(name.start) == 2
    ]
    assert kept == [("filter", Use.CALL, "run", None), ("size", Use.READ, "run", None)]
