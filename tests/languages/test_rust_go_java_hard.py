"""Damaged, deep and circular code is read and linked without raising."""

import random

import pytest
import test_go
import test_java
import test_rust
from test_damaged import damaged

from sphinx_repodoc.extraction.extract import Job, extract

SAMPLES = {
    "rs": [test_rust.POOL, test_rust.NAMES, test_rust.NOTED, *test_rust.WORKSPACE.values()],
    "go": [test_go.POOL, test_go.NAMES, test_go.NOTED, test_go.MODULES["main.go"]],
    "java": [test_java.POOL, test_java.NOTED, *test_java.SOURCES.values()],
}
LANGUAGES = {"rs": "rust", "go": "go", "java": "java"}
DEPTH = 1200


@pytest.mark.parametrize("suffix", SAMPLES)
def test_damaged_files_have_sound_outlines_and_link(tree, suffix, rounds=150):
    chance = random.Random(suffix)
    samples = SAMPLES[suffix][:3] * 5 + SAMPLES[suffix]
    texts = [damaged(chance.choice(samples), chance) for _ in range(rounds)]
    for text in texts:
        record = extract(Job(text.encode(), LANGUAGES[suffix]))
        outline, lines = record.outline, record.lines
        for index, symbol in enumerate(outline.symbols):
            assert 1 <= symbol.first_line <= symbol.line <= symbol.end_line <= len(lines), text
            assert symbol.name and symbol.parent < index, text
        assert all(0 <= m[0] < m[1] <= len(lines.text) for m in outline.each_mention()), text
    found = tree.analyse({f"f{n}.{suffix}": text.encode() for n, text in enumerate(texts)})
    repository = found.repository
    assert any(repository.links[file.path].targets for file in repository.catalog.files)


def nested(opening, middle, closing):
    return f"{opening}\n" * DEPTH + middle + f"{closing}\n" * DEPTH


def chain(pattern):
    return "".join(pattern.format(n, n + 1) + "\n" for n in range(DEPTH))


DEEP = {
    "rs": [
        "fn f() {" + nested("if a { f() } else", "{}", "") + "}",
        "fn f() { a" + nested(".b()", "", "") + "; }",
        "fn f() { let " + nested("Some(", "x", ")") + " = y; x.z(); }",
        "fn f(a: " + nested("Vec<", "A", ">") + ") { a.b(); }",
        "fn f() {" + nested("m!(", "1", ")") + "; }",
        "fn f(a0: A) {" + chain("let a{1} = a{0}.b();") + "}",
        "use " + nested("a::{", "b", "}") + ";",
        nested("mod a { use super::*;", "fn f() { g() }", "}"),
        chain("use self::a{1} as a{0};") + chain("type T{0} = T{1};") + "fn f(a: T0) { a0(a.b) }",
        chain("mod a{0} {{ pub use super::a{1}::*; }}") + "use a0::*; fn f() { g() }",
        chain("trait T{0}: T{1} {{}}") + "trait U: U {} fn f(a: &dyn T0, u: &dyn U) { a.b(u.c()) }",
    ],
    "go": [
        "func f() {" + "if a {\nf() } else " * DEPTH + "{} }",
        "func f() { a" + ".\nb()" * DEPTH + " }",
        "var a = []T" + "{\n" * DEPTH + "k: 1" + "},\n" * (DEPTH - 1) + "}",
        "func f(a " + "[]" * DEPTH + "T) { a.b() }",
        "func f(a0 A) {" + chain("a{1} := a{0}.b()") + "}",
        chain("type T{0} struct{{ *T{1} }}") + "type U U\nfunc f(a T0, u U) { a.b(u.c, u[0]) }",
        chain("var v{0} = v{1}") + "func f() { v0.a() }",
    ],
    "java": [
        "class A { void f() {" + nested("if (a) { f(); } else", "{}", "") + "} }",
        "class A { void f() { a" + nested(".b()", "", "") + "; } }",
        "class A { " + nested("List<", "A", ">") + " a; void f() { a.b(); } }",
        "class A { void f(A a0) {" + chain("var a{1} = a{0}.b();") + "} }",
        nested("class A {", "void f() { g(); }", "}"),
        chain("class T{0} extends T{1} {{ void f() {{ g(); }} }}"),
        "class U extends U.V { U u; void f() { u.g(); } } class W extends W { void f() { g(); } }",
    ],
}


@pytest.mark.parametrize("suffix", DEEP)
def test_deep_and_circular_code(tree, suffix):
    files = {
        f"d{n}/a.{suffix}": f"package p{n};\n" * (suffix != "rs") + text + "\n"
        for n, text in enumerate(DEEP[suffix])
    }
    found = tree.analyse(files)
    assert {path: found.file(path).record.problem for path in files} == dict.fromkeys(files, "")
    assert found.links(f"d0/a.{suffix}", 5)["f"].endswith("f")
