"""After each edit, a rebuild gives what a fresh build does. Work is bounded by giving no link."""

import pytest

from sphinx_repodoc.analysis import links
from sphinx_repodoc.languages.c.includes import MAX_PLACES
from sphinx_repodoc.languages.c.namespace_search import MAX_DIRECTIVES
from sphinx_repodoc.linking.resolver import MAX_NAMESAKES

from rebuilds import assert_rebuilds

POOL_H = "namespace net { struct Conn; struct Pool { Conn *get(); }; }\n"
CONN_H = "namespace net { struct Conn { void shut() {} }; }\n"
POOL_CPP = '#include "net/pool.h"\nusing namespace net;\nConn *Pool::get() { return 0; }\n'
C = {
    "lib/net/pool.h": POOL_H,
    "lib/net/conn.h": CONN_H,
    "lib/net/pool.cpp": POOL_CPP,
    "app/all.h": '#include "net/pool.h"\n',
    "app/use.h": "using namespace net;\n",
    "app/main.cpp": '#include "all.h"\n#include "use.h"\n#include <lone.h>\n'
    "void run(Pool p) { p.get()->shut(); lone(); }\n",
    "lib/lone.h": "void lone();\n",
}
GET, SHUT = "lib/net/pool.cpp::Pool::get", "lib/net/conn.h::net::Conn::shut"
MOVED = "lib/get.cpp::Pool::get"
# Each edit, then a name on the last line of the main file and where it leads. None removes a file.
C_EDITS = [
    ({}, "get", None),
    ({"app/use.h": '#include "all.h"\nusing namespace net;\n'}, "get", GET),
    ({"lib/net/pool.h": "\n\nint first();\n" + POOL_H}, "shut", SHUT),
    ({"lib/net/pool.cpp": None, "lib/get.cpp": POOL_CPP}, "get", MOVED),
    ({"lib/net/conn.h": CONN_H.replace("shut", "close")}, "shut", None),
    ({"other.cpp": "#include <net/conn.h>\n"}, "lone", "lib/lone.h::lone"),
    ({"lib/lone.cpp": "void lone() {}\n"}, "lone", "lib/lone.cpp::lone"),
    ({"lib/lone.cpp": "static void lone() {}\n"}, "lone", "lib/lone.h::lone"),
    ({"app/use.h": '#include "all.h"\nnamespace n = net;\n'}, "Pool", None),
    ({"app/all.h": '#include "net/pool.h"\n#include "use.h"\nusing net::Pool;\n'}, "get", MOVED),
    ({"app/net/pool.h": "namespace net { class Pool {}; }\n"}, "Pool", "app/net/pool.h::net::Pool"),
]

POOL_JAVA = "package net;\npublic class Pool { public Conn get() { return null; } }\n"
CONN_JAVA = "package net;\npublic class Conn { public void shut() {} }\n"
JAVA = {
    "lib/Pool.java": POOL_JAVA,
    "app/Main.java": "package app;\nimport net.*;\n"
    "class Main { void run(Pool p) { p.get().shut(); } }\n",
}
JAVA_EDITS = [
    ({}, "shut", None),
    ({"lib/Conn.java": CONN_JAVA}, "shut", "lib/Conn.java::Conn.shut"),
    ({"lib/Conn.java": None, "Conn.java": CONN_JAVA}, "shut", "Conn.java::Conn.shut"),
    ({"lib/Pool.java": POOL_JAVA.replace("net;", "net;\nimport far.Conn;")}, "shut", None),
    ({"Conn.java": CONN_JAVA.replace("net", "far")}, "shut", "Conn.java::Conn.shut"),
    ({"Conn.java": CONN_JAVA.replace("net", "far").replace("shut", "close")}, "shut", None),
    ({"copy/Pool.java": POOL_JAVA}, "Pool", None),
    ({"app/Pool.java": "package app;\nclass Pool {}\n"}, "Pool", "app/Pool.java::Pool"),
]

SHUT_GO = "package net\nfunc (c Conn) Shut() {}\n"
GO = {
    "net/pool.go": "package net\ntype Conn struct{}\nfunc Get() Conn { return Conn{} }\n",
    "main.go": 'package main\nimport "a.test/m/net"\nfunc main() { net.Get().Shut(); help() }\n',
}
GO_EDITS = [
    ({}, "Get", None),
    ({"go.mod": "module a.test/m\n"}, "Get", "net/pool.go::Get"),
    ({"net/shut.go": SHUT_GO}, "Shut", "net/shut.go::Conn.Shut"),
    ({"net/shut.go": None, "net/end.go": SHUT_GO}, "Shut", "net/end.go::Conn.Shut"),
    ({"net/end.go": "//go:build ignore\n\n" + SHUT_GO}, "Shut", None),
    ({"help.go": "package main\nfunc help() {}\n"}, "help", "help.go::help"),
    ({"help.go": "package main\nfunc aid() {}\n"}, "help", None),
    ({"go.mod": "module a.test/other\n"}, "Get", None),
    ({"go.work": "replace a.test/m => ./\n"}, "Get", "net/pool.go::Get"),
    ({"go.work": None}, "Get", None),
]


@pytest.mark.parametrize(
    ("files", "main", "edits"),
    [(C, "app/main.cpp", C_EDITS), (JAVA, "app/Main.java", JAVA_EDITS), (GO, "main.go", GO_EDITS)],
    ids=["c", "java", "go"],
)
def test_rebuilds_equal_fresh_builds(tree, files, main, edits):
    last = files[main].count("\n")
    assert_rebuilds(tree.write(files), *((edit, main, last, *link) for edit, *link in edits))


@pytest.mark.parametrize(
    ("files", "edit"),
    [
        (C, {"lib/net/conn.h": CONN_H + "namespace net { void more(); }\n"}),
        (C, {"lib/net/pool.h": POOL_H + "int more();\n"}),
        (C, {"lib/net/pool.cpp": POOL_CPP + '#include "net/conn.h"\n'}),
        (C, {"lib/new.cpp": POOL_CPP.replace("Conn *Pool::get", "int run")}),
        (JAVA, {"lib/Other.java": "package net;\nclass Other {}\n"}),
        (GO, {"net/pool.go": GO["net/pool.go"] + "func More() {}\n"}),
    ],
)
def test_an_edit_that_nobody_asked_about_links_one_file(tree, tmp_path, monkeypatch, files, edit):
    extra = {"go.mod": "module a.test/m\n", "app/use.h": '#include "all.h"\nusing namespace net;\n'}
    extra["lib/other.cpp"] = '#include "net/conn.h"\n'
    tree.commit(files | extra).load(cache=tmp_path / "cache").index.store.close()
    linked, link = [], links._link
    monkeypatch.setattr(links, "_link", lambda *given: linked.append(given[1].path) or link(*given))
    tree.commit(edit).load(cache=tmp_path / "cache").index.store.close()
    assert linked == list(edit)


@pytest.mark.parametrize("count", [MAX_NAMESAKES - 1, MAX_NAMESAKES])
def test_a_name_with_too_many_definitions_gets_no_link(tree, count):
    rivals = "".join(f"void f(T{number} a) {{}}\n" for number in range(count))
    body = f"void run() {{ f(); }}\nvoid f() {{}}\n{rivals}"
    found = tree.analyse({"a.cpp": body, "A.java": f"class A {{ {body} }}"})
    for path in ("a.cpp", "A.java"):
        assert ("f" in found.links(path, 1)) == (count < MAX_NAMESAKES)


def test_many_programs_keep_their_own_definitions(tree):
    text = "static void use(void);\nint main(void) { use(); }\nstatic void use(void) {}\n"
    found = tree.analyse({f"p{number}.c": text for number in range(MAX_NAMESAKES + 1)})
    assert found.links("p7.c", 1) == found.links("p7.c", 2) == {"use": "p7.c::use"}


@pytest.mark.parametrize("count", [MAX_DIRECTIVES, MAX_DIRECTIVES + 1])
def test_too_many_directives_hide_what_they_bring_in(tree, count):
    opened = "".join(f"namespace n{number} {{}}\n" for number in range(1, count))
    used = "".join(f"using namespace n{number};\n" for number in range(1, count))
    rivals = "void f() {}\nnamespace a { void f() {} }\n"
    user = f"namespace b {{\n{used}using namespace a;\nvoid g() {{ f(); }} }}"
    found = tree.analyse({"a.cpp": rivals + opened + user})
    assert found.links_at("a.cpp", "g()") == (
        {"f": "a.cpp::a::f"} if count <= MAX_DIRECTIVES else {}
    )


def test_an_include_among_many_namesakes_finds_only_a_near_one(tree):
    files = {f"m{number}/include/conf.h": "int a;\n" for number in range(MAX_PLACES + 1)}
    found = tree.analyse(files | dict.fromkeys(("m7/src/a.c", "b.c"), '#include "conf.h"\n'))
    assert found.imports("m7/src/a.c") == {"conf.h": ["m7/include/conf.h"]}
    assert found.imports("b.c") == {"conf.h": "unresolved"}
