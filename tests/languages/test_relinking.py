"""After any edit, a kept index gives what a new one does, and few files are linked again."""

import pytest

from benchmarks.read_order import order_faults
from sphinx_repodoc.analysis import links
from sphinx_repodoc.cli.scan import scan_json

from support import Found


@pytest.fixture
def edit(tree, tmp_path, monkeypatch):
    """Change files (None removes one). The result's `relinked` has the paths that were redone."""
    relinked = set()
    link = links._link

    def watched(catalog, file, *others):
        relinked.add(file.path)
        return link(catalog, file, *others)

    monkeypatch.setattr(links, "_link", watched)

    def apply(files):
        for path in [path for path, content in files.items() if content is None]:
            (tree.root / path).unlink()
        tree.commit({path: content for path, content in files.items() if content is not None})
        relinked.clear()
        kept = Found(tree.load(tmp_path / "cache"))
        kept.relinked = set(relinked)
        fresh = tree.load()
        assert "".join(scan_json(kept.repository)) == "".join(scan_json(fresh))
        assert not list(order_faults(fresh, tree.load))
        return kept

    return apply


def stored_command(found, path):
    return found.repository.tests.commands[path].every_case


def test_python(edit):
    pool = "class Pool:\n    def get(self): ...\n"
    found = edit(
        {
            "src/net/__init__.py": "from .pool import *\n",
            "src/net/pool.py": pool,
            "app.py": "import net\nimport json\nnet.Pool().get(net.drain)\n",
            "other.py": "import os, extra\nfrom net.pool import Pool\n",
        }
    )
    assert found.links("app.py", 3)["get"] == "src/net/pool.py::Pool.get"
    found = edit({"src/net/pool.py": pool + "def drain(): ...\n"})
    assert found.links("app.py", 3)["drain"] == "src/net/pool.py::drain"
    assert found.relinked == {"src/net/pool.py", "app.py"}
    assert edit({"src/net/new.py": "import net\n"}).relinked == {"src/net/new.py"}
    found = edit({"src/net/pool.py": pool, "src/net/drain.py": ""})
    assert found.links("app.py", 3)["drain"] == "src/net/drain.py"
    assert edit({"lib/extra.py": ""}).imports("other.py")["extra"] == "third-party"
    found = edit({"lib/setup.py": ""})
    assert found.imports("other.py")["extra"] == ["lib/extra.py"]
    assert found.relinked == {"lib/setup.py", "other.py"}
    found = edit({"rival/setup.py": "", "rival/extra.py": ""})
    assert found.imports("other.py")["extra"] == "third-party"
    assert "Pool" not in edit({"src/net/__init__.py": None}).links("app.py", 3)


def test_python_commands(edit):
    base = "import unittest\nclass Base(unittest.TestCase):\n    def %s(self): ...\n"
    test = "from base import Base\nclass A(Base): ...\nclass B:\n    def test_b(self): ...\n"
    found = edit({"base.py": base % "helper", "tests/check.py": test})
    assert stored_command(found, "tests/check.py") is None
    found = edit({"base.py": base % "test_a"})
    assert stored_command(found, "tests/check.py").startswith("python -m unittest")
    assert "pytest" in stored_command(edit({"tox.ini": "[pytest]\n"}), "tests/check.py")
    assert "unittest" in stored_command(edit({"tox.ini": "[tox]\n"}), "tests/check.py")


def test_native_modules(edit):
    module = """
        struct Pool { int get(); int size(); };
        int crc(); int sum();
        PYBIND11_MODULE(_fast, m) {
            py::class_<Pool>(m, "Pool").def("get", &Pool::%s);
            m.def("%s", &crc);
        }
    """
    files = {"a.py": "import _fast\n_fast.Pool().get()\n", "b.py": "import _fast\n_fast.check\n"}
    assert edit(files).imports("a.py") == {"_fast": "third-party"}
    assert edit({"m.cpp": module % ("get", "crc")}).links("a.py", 2)["get"] == "m.cpp::Pool::get"
    found = edit({"m.cpp": module % ("get", "check")})
    assert found.links("b.py", 2)["check"] == "m.cpp::crc"
    assert found.relinked == {"m.cpp", "b.py"}
    found = edit({"m.cpp": None, "n.cpp": "int first;\n" + module % ("size", "check")})
    assert found.links("a.py", 2)["get"] == "n.cpp::Pool::size"


def test_notebooks(edit):
    cell = '{"cell_type": "code", "source": ["from pool import get\\n", "get()"]}'
    about = '{"kernelspec": {"language": "python"}}'
    notebook = f'{{"nbformat": 4, "metadata": {about}, "cells": [{cell}]}}'
    assert edit({"a.ipynb": notebook, "pool.py": ""}).links_at("a.ipynb", "get()") == {}
    found = edit({"pool.py": "def get(): ...\n"})
    assert found.links_at("a.ipynb", "get()") == {"get": "pool.py::get"}


def test_documents(edit):
    readme = "[a](guide.md#set-up)\n\n[b](pool.py#L1)\n\n[c](docs)\n"
    edit({"README.md": readme, "guide.md": "# Guide\n", "pool.py": "", "docs/a.rst": "A.\n"})
    assert edit({"docs/a.rst": "A. And a sentence.\n"}).relinked == {"docs/a.rst"}
    assert edit({"pool.py": "def get(): ...\n"}).relinked == {"pool.py"}
    found = edit({"guide.md": "# Set up\n", "docs/index.rst": "Docs.\n"})
    assert list(found.links("README.md", 1).values()) == ["guide.md::Set up"]
    assert list(found.links("README.md", 5).values()) == ["docs/index.rst"]
    assert edit({"guide.md": None}).links("README.md", 1) == {}


def test_cmake(edit):
    top, function = "add_subdirectory(a)\ninclude(tools)\n", "function(pack)\nendfunction()\n"
    edit({"CMakeLists.txt": top, "a/CMakeLists.txt": "pack()\n", "b/CMakeLists.txt": "other()\n"})
    found = edit({"cmake/tools.cmake": function})
    assert found.links("a/CMakeLists.txt", 1) == {"pack": "cmake/tools.cmake::pack"}
    assert "b/CMakeLists.txt" not in found.relinked
    assert edit({"CMakeLists.txt": "# Moved down.\n" + top}).relinked == {"CMakeLists.txt"}
    assert edit({"CMakeLists.txt": "add_subdirectory(a)\n"}).links("a/CMakeLists.txt", 1) == {}


def test_shell(edit):
    edit({"run.sh": '. "$WHERE/lib/tools.sh"\npack\n', "a/lib/tools.sh": "other() { :; }\n"})
    found = edit({"a/lib/tools.sh": "pack() { :; }\n"})
    assert found.links("run.sh", 2) == {"pack": "a/lib/tools.sh::pack"}
    assert edit({"b/lib/tools.sh": ""}).links("run.sh", 2) == {}


def test_javascript(edit):
    root = '{"version": "%s", "workspaces": ["%s"], "scripts": {"test": "%s"}}'
    pool = "export class Pool { get() {} }\nexport const pool = new Pool();\n"
    found = edit(
        {
            "package.json": root % (1, "libs/*", "jest"),
            "libs/net/package.json": '{"name": "net-pool", "main": "pool.ts"}',
            "libs/net/pool.ts": pool,
            "app.ts": 'import {pool} from "net-pool";\nimport {x} from "@/x";\npool.get(x);\n',
            "other.ts": 'import {drain} from "net-pool";\ndrain();\n',
            "src/x.ts": "export const x = 1;\n",
            "a.test.js": 'it("works", () => {});\n',
        }
    )
    assert found.links("app.ts", 3)["get"] == "libs/net/pool.ts::Pool.get"
    found = edit({"libs/net/pool.ts": pool + "export const drain = {now() {}};\n"})
    assert found.relinked == {"libs/net/pool.ts", "other.ts"}
    found = edit({"package.json": root % (2, "libs/*", "vitest")})
    assert found.relinked == {"package.json"}
    assert stored_command(found, "a.test.js") == "npx vitest run a.test.js"
    edit({"tsconfig.json": '{"extends": "./base.json"}', "base.json": "{}"})
    found = edit({"base.json": '{"compilerOptions": {"paths": {"@/*": ["src/*"]}}}'})
    assert found.links("app.ts", 3)["x"] == "src/x.ts::x"
    assert edit({"package.json": root % (2, "apps/*", "jest")}).links("other.ts", 2) == {}
    found = edit({"package.json": None, "pnpm-workspace.yaml": "packages:\n  - 'libs/**'\n"})
    assert found.links("other.ts", 2) == {"drain": "libs/net/pool.ts::drain"}


def test_rust(edit):
    package = '[package]\nname = "%s"\nedition = "2021"\n'
    lib, more = (
        "pub mod pool;\nmod more;\nmod quiet;\n",
        "impl crate::pool::Pool { pub fn %s() {} }",
    )
    found = edit(
        {
            "net/Cargo.toml": package % "net",
            "net/src/lib.rs": lib,
            "net/src/pool.rs": "pub struct Pool;\n",
            "net/src/more.rs": more % "put",
            "net/src/quiet.rs": 'fn f(p: crate::pool::Pool) { println!(""); }\n',
            "app/Cargo.toml": package % "app",
            "app/src/main.rs": "fn main() { net::pool::Pool::get(); net::say!(); }\n",
        }
    )
    assert found.links("app/src/main.rs", 1) == {}
    edit({"app/Cargo.toml": package % "app" + '[dependencies]\nnet = {path = "../net"}\n'})
    found = edit({"net/src/more.rs": more % "get"})
    assert found.links("app/src/main.rs", 1)["get"] == "net/src/more.rs::Pool::get"
    assert found.relinked == {"net/src/more.rs", "app/src/main.rs"}
    macro = "#[macro_export]\nmacro_rules! say { () => {} }\n"
    found = edit({"net/src/lib.rs": lib + "mod new;\n", "net/src/new.rs": macro})
    assert found.links("app/src/main.rs", 1)["say"] == "net/src/new.rs::say"
    assert found.relinked == {"net/src/lib.rs", "net/src/new.rs", "app/src/main.rs"}
    found = edit({"net/tests/a.rs": "#[test]\nfn a() {}\n", "net/src/more.rs": None})
    assert "get" not in found.links("app/src/main.rs", 1)
    found = edit({"Cargo.toml": '[workspace]\nmembers = ["n*"]\n'})
    assert stored_command(found, "net/tests/a.rs") == "cargo test -p net --test a"


# Each module passes a name on from the next, and the last defines it.
CHAINS = {
    "python by name": ("py", "from m{} import x\n", "def x(): ...\n", "x()\n"),
    "python by star": ("py", "from m{} import *\n", "def x(): ...\n", "x()\n"),
    "typescript by name": (
        "ts",
        'export {{x}} from "./m{}";\n',
        "export function x() {}\n",
        'import {{x}} from "./m{}"; x();\n',
    ),
    "typescript by star": (
        "ts",
        'export * from "./m{}";\n',
        "export function x() {}\n",
        'import {{x}} from "./m{}"; x();\n',
    ),
    "rust by name": ("rs", "pub use crate::m{}::x;\n", "pub fn x() {}\n", "fn f() {{ x(); }}\n"),
    "rust by star": ("rs", "pub use crate::m{}::*;\n", "pub fn x() {}\n", "fn f() {{ x(); }}\n"),
}


@pytest.mark.parametrize("chain", CHAINS)
@pytest.mark.parametrize("length", [45, 130])
def test_a_long_chain_of_exports(edit, chain, length):
    suffix, passing, definition, use = CHAINS[chain]
    files = {f"m{n}.{suffix}": (passing + use).format(n + 1, n + 1) for n in range(length)}
    first, last = f"m0.{suffix}", f"m{length}.{suffix}"
    if suffix == "rs":
        files["lib.rs"] = "".join(f"mod m{n};\n" for n in range(length + 1))
    # Rust's globs are followed in a loop, which needs no stack.
    expected = f"{last}::x" if length == 45 or chain == "rust by star" else None
    assert edit(files | {last: definition}).links(first, 2).get("x") == expected
    found = edit({first: files[first] + "\n"})
    assert (found.links(first, 2).get("x"), found.relinked) == (expected, {first})
    assert found.links(f"m{length - 45}.{suffix}", 2)["x"] == f"{last}::x"


def test_overrides(edit):
    def bases(method, header):
        return {
            "base.py": f"class Base:\n    def {method}(self): ...\n",
            "Base.java": f"class Base<T> {{ void {method}(T item) {{}} }}",
            "base.ts": f"export class Base {{ {method}() {{}} }}",
            "src/lib.rs": f"mod own; pub trait Base {{ fn {method}(&self); }} pub struct Own;",
            "base.go": f"package a\ntype Base interface {{ {method}(Item) }}\ntype Item int\n",
            "base.hpp": f"struct Base {{ {header} void get(); }};",
        }

    def overriders(found):
        tables = map(found.repository.overrides.derived_from, bases("", ""))
        return [[row[0].path for rows in table.values() for row in rows] for table in tables]

    derived = {
        "own.py": "from base import Base\nclass Own(Base):\n    def get(self): ...\n",
        "Own.java": "class Own extends Base<Long> { void get(Long item) {} }",
        "own.ts": 'import { Base } from "./base"; class Own extends Base { get() {} }',
        "Cargo.toml": '[package]\nname = "a"\n',
        "src/own.rs": "impl crate::Base for String { fn get(&self) {} }",
        "own.go": "package a\ntype Own int\nfunc (Own) get(Item) {}\n",
        "own.hpp": '#include "base.hpp"\nstruct Own : Base { void get(); };',
        "own.cpp": '#include "own.hpp"\nvoid Own::get() {}',
    }
    assert overriders(edit(derived | bases("put", ""))) == [[]] * 6
    paths = [["own.py"], ["Own.java"], ["own.ts"], ["src/own.rs"], ["own.go"] * 2, ["own.cpp"]]
    assert overriders(edit(bases("get", "virtual"))) == paths
    moved = {path: "\n\n" + text for path, text in bases("get", "virtual").items()}
    assert overriders(edit(moved | {"own.cpp": None})) == [*paths[:-1], ["own.hpp"]]
    assert overriders(edit(bases("put", ""))) == [[]] * 6
