"""Where a search is bounded or in doubt there is no link, and never a wrong one."""

import json

import pytest

from sphinx_repodoc.index.reads import MAX_DEPTH
from sphinx_repodoc.languages.rust.crates import MAX_NESTING
from sphinx_repodoc.languages.rust.modules import MAX_GLOBS
from sphinx_repodoc.linking.resolver import MAX_NAMESAKES


def test_a_search_that_is_cut_off_does_not_settle_for_a_rival(tree):
    length = MAX_DEPTH + 10
    files = {f"s{n}.py": f"from s{n + 1} import *\n" for n in range(length)}
    files |= {f"n{n}.py": f"from n{n + 1} import x\n" for n in range(length)}
    files |= dict.fromkeys([f"s{length}.py", f"n{length}.py", "near.py"], "def x(): ...\n")
    files |= {"stars.py": "from near import *\nfrom s0 import *\nx()\n"}
    files |= {"p/__init__.py": "from n0 import x\n", "p/x.py": "", "child.py": "import p\np.x()\n"}
    found = tree.analyse(files)
    assert found.links("stars.py", 3) == {}
    assert found.links("child.py", 2) == {"p": "p/__init__.py"}


@pytest.mark.parametrize("count", [20, MAX_DEPTH + 10])
def test_modules_that_all_import_each_other(tree, count):
    stars = "".join(f"from m{n} import *\n" for n in range(count))
    files = {f"m{n}.py": f"x()\n{stars}" for n in range(count)}
    found = tree.analyse(files | {"m0.py": "def x(): ...\n"})
    assert found.links("m1.py", 1) == ({"x": "m0.py::x"} if count < MAX_DEPTH else {})


def test_a_long_line_of_bases(tree):
    count = 2 * MAX_DEPTH
    classes = "".join(f"class C{n + 1}(C{n}): ...\n" for n in range(count))
    found = tree.analyse({"a.py": f"C45.get\nC{count}.get\nclass C0:\n    get = 1\n{classes}"})
    assert found.links("a.py", 1)["get"] == "a.py::C0.get"
    assert "get" not in found.links("a.py", 2)


def test_very_many_namesakes(tree):
    text = "def f(): ...\n" * MAX_NAMESAKES + "def g(): ...\n" * (MAX_NAMESAKES + 1)
    found = tree.analyse({"a.py": text, "b.py": "from a import f, g\n"})
    assert found.links("b.py", 1) == {"a": "a.py", "f": "a.py::f"}


def test_very_many_stars_still_link(tree):
    count = MAX_NAMESAKES + 1
    files = {f"m{n}.ts": f"export function f{n}() {{}}\n" for n in range(count)}
    files |= {"m0.ts": 'export * from "./deep";\n', "deep.ts": "export const deep = 1, f2 = 1;\n"}
    files["index.ts"] = "".join(f'export * from "./m{n}";\n' for n in range(count))
    found = tree.analyse(files | {"a.ts": 'import {f1, f2, deep} from "./index";\n'})
    assert found.links("a.ts", 1) == {
        "f1": "m1.ts::f1",
        "deep": "deep.ts::deep",
        "./index": "index.ts",
    }


def test_hostile_manifests(tree):
    folder = "a" * 60
    nested = '{"a":' * 900 + "1" + "}" * 900
    patterns = json.dumps(["*a" * 25 + "b", "**/" * 25 + "b", "\ud800", "[", "libs/*", "!libs/old"])
    found = tree.analyse(
        {
            "package.json": f'{{"workspaces": {patterns}, "exports": {nested}}}',
            f"{folder}/{'a/' * 40}package.json": '{"name": "long"}',
            "libs/new/package.json": '{"name": "new"}',
            "libs/new/index.js": "",
            "libs/old/package.json": '{"name": "old"}',
            "libs/old/index.js": "",
            "a.js": 'import "long"; import "new"; import "old";\n',
        }
    )
    elsewhere = "third-party"
    assert found.imports("a.js") == {
        "long": elsewhere,
        "new": ["libs/new/index.js"],
        "old": elsewhere,
    }


def test_a_rust_import_that_is_not_understood_is_still_a_rival(tree):
    lib = """
        #[cfg(unix)] fn open() {}
        #[cfg(not(unix))] use crate::generated::open;
        mod log;
        pub use self::log::log;
        fn f() { open(); crate::log::level(); log(); }
    """
    found = tree.analyse({"lib.rs": lib, "log.rs": "pub fn log() {}\npub fn level() {}\n"})
    assert found.links("lib.rs", 5) == {"level": "log.rs::level", "log": "log.rs::log"}


def test_a_rust_member_through_deref(tree):
    lib = """
        struct Inner; impl Inner { fn get(&self) {} }
        struct Outer;
        impl std::ops::Deref for Outer { type Target = Inner; fn deref(&self) -> &Inner {} }
        fn f(outer: Outer) { outer.get(); }
    """
    assert tree.analyse({"lib.rs": lib}).links("lib.rs", 4)["get"] == "lib.rs::Inner::get"


def test_very_many_rust_globs_and_levels(tree):
    globs = "".join(f"mod g{n} {{}} use g{n}::*;\n" for n in range(MAX_GLOBS))
    files = {"a/lib.rs": f"fn f() {{ x(); }}\nmod a {{ pub fn x() {{}} }} use a::*;\n{globs}"}
    step = 'fn f() {{ crate::top(); }}\n#[path = "m{}.rs"] mod m;\n'
    files |= {f"b/m{n}.rs": step.format(n + 1) for n in range(1, MAX_NESTING + 2)}
    found = tree.analyse(files | {"b/lib.rs": step.format(1) + "fn top() {}\n"})
    assert found.links("a/lib.rs", 1) == {}
    assert found.links(f"b/m{MAX_NESTING}.rs", 1)["top"] == "b/lib.rs::top"
    assert found.links(f"b/m{MAX_NESTING + 1}.rs", 1) == {}
