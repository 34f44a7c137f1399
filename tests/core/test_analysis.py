"""What takes the whole repository to know: dependents, tests, counterparts and keywords."""

import random
import re

from sphinx_repodoc.analysis.cycles import MAX_LENGTH
from sphinx_repodoc.components import components

from sites import Built, sphinx_project

CASE = "def test_it():\n    {}\n"


def reaching(found, path):
    return [reach.test for reach in found.repository.tests.reaching(found.file(path))]


def test_components_agree_with_reachability():
    generator = random.Random(1)
    for _ in range(200):
        size = generator.randint(1, 9)
        edges = [
            generator.sample(range(size), generator.randint(0, min(2, size))) for _ in range(size)
        ]
        reach = [{node} for node in range(size)]
        for _ in range(size):
            reach = [reach[node].union(*(reach[e] for e in edges[node])) for node in range(size)]
        seen = set()
        for component in components(edges):
            first = component[0]
            assert set(component) == {node for node in reach[first] if first in reach[node]}
            seen.update(component)
            assert reach[first] <= seen
        assert len(seen) == size


def test_dependents_and_cycles(tree):
    found = tree.analyse(
        {
            "a.py": "import b\n",
            "b.py": "import c\n",
            "c.py": "import a\nimport leaf\n",
            "leaf.py": "def late():\n    import top\n",
            "top.py": "import a\n",
            "alone.py": "",
        }
    )
    graph = found.repository.graph
    assert graph.cycles["b.py"].chain == ("b.py", "c.py", "a.py")
    assert "top.py" not in graph.cycles
    assert graph.dependents["leaf.py"].indirect == 3
    assert "alone.py" not in graph.dependents


def test_a_cycle_too_long_to_search_is_still_reported(tree):
    size = MAX_LENGTH + 2
    ring = {f"m{n}.py": f"\n\nimport m{(n + 1) % size}\n" for n in range(size)}
    built = Built(tree.commit(ring | sphinx_project()), "text")
    said = " ".join(built.text("repo/m3.py.txt").split())
    assert f"Import cycle: one of {size} files that all reach each other, from line 2" in said


def test_dependents_are_counted_below_their_common_folder(tree):
    users = ["src/a.py", "src/net/b.py", "src/net/deep/c.py", "src/ui/d.py", "src/z.py"]
    found = tree.analyse(
        {"core.py": "", "src/ui/e.py": "", **dict.fromkeys(users, "import core\n")}
    )
    dependents = found.repository.graph.dependents["core.py"]
    assert dependents == (0, [("src", 2), ("src/net", 2), ("src/ui", 1)])


def test_many_dependents_are_rounded_down_and_say_so(tree):
    users = [f"{folder}/u{n}.py" for folder, size in (("a", 105), ("b", 13)) for n in range(size)]
    files = {"core.py": "", "hub.py": "import core\n", **dict.fromkeys(users, "import hub\n")}
    built = Built(tree.commit(files | sphinx_project()), "text")
    said = " ".join(built.text("repo/core.py.txt").split())
    assert "1 file directly, 100+ more through them" in said
    assert re.findall(r" (\d+\+?)", said.partition("By folder")[2])[:3] == ["100+", "10+", "1"]


def test_the_most_relevant_test_comes_first(tree):
    found = tree.analyse(
        {
            "pkg/__init__.py": "from .pool import Pool\nfrom .unused import Idle\n",
            "pkg/pool.py": "from .slots import grow\nclass Pool:\n    def get(self): grow()\n",
            "pkg/slots.py": "def grow(): ...\n",
            "pkg/unused.py": "class Idle: ...\n",
            "tests/test_app.py": "from pkg import Pool\n" + CASE.format("Pool().get()"),
            "tests/test_pool.py": "from pkg import Pool\n" + CASE.format("Pool()"),
            "tests/helpers.py": "from pkg.pool import Pool\ndef testing_view(): Pool()\n",
            "other/tests/test_pool.py": CASE.format("pass"),
        }
    )
    assert reaching(found, "pkg/pool.py") == ["tests/test_pool.py", "tests/test_app.py"]
    assert reaching(found, "pkg/slots.py") == ["tests/test_pool.py", "tests/test_app.py"]
    assert reaching(found, "pkg/unused.py") == []
    assert (
        found.repository.summaries["tests/test_app.py"].text
        == "Holds 1 test case that uses pkg/pool.py: test_it."
    )


def test_a_test_in_the_same_package_is_not_said_to_import(tree):
    test = 'package a\nimport "testing"\nfunc TestAdd(t *testing.T) { Add() }\n'
    found = tree.analyse({"a.go": "package a\nfunc Add() {}\n", "a_test.go": test})
    [reach] = found.repository.tests.reaching(found.file("a.go"))
    assert (reach.named_after, reach.import_line, len(reach.symbols)) == (True, 0, 1)


def test_a_test_of_a_header_is_a_test_of_its_implementation(tree):
    found = tree.analyse(
        {
            "net/socket.h": "int open_socket(int port);\n",
            "net/socket.cc": '#include "net/socket.h"\nint open_socket(int port) { return 0; }\n',
            "gfx/socket.cc": "int plug() { return 0; }\n",
            "test/socket_test.cc": '#include "net/socket.h"\nTEST(Socket, Opens) { open_socket(1); }\n',
        }
    )
    assert (
        reaching(found, "net/socket.h")
        == reaching(found, "net/socket.cc")
        == ["test/socket_test.cc"]
    )
    assert reaching(found, "gfx/socket.cc") == []
    assert found.repository.counterparts.of("net/socket.h") == [("net/socket.cc", 1)]


def test_a_forward_declaration_is_no_evidence(tree):
    found = tree.analyse(
        {
            "device.h": "struct Device {};\n",
            "driver.h": "struct Device;\nvoid start(Device*);\n",
            "driver.cc": '#include "device.h"\n#include "driver.h"\n',
            "test/device_test.cc": '#include "device.h"\nTEST(Device, Exists) { Device d; }\n',
        }
    )
    assert reaching(found, "device.h") == ["test/device_test.cc"]
    assert reaching(found, "driver.h") == []
    assert found.keyword_paths("Device") == ["device.h"]


def test_keywords_are_names_and_distinctive_terms(tree):
    source = '''
        # Copyright 2020 Somebody. All rights reserved.
        """The pool keeps a connection for the caller."""
        import sqlite3

        class Pool:
            def get(self):
                # Return after an exponential backoff.
                while self.retryBudget:
                    yield "quoted"
    '''
    found = tree.analyse({"pool.py": source})
    keywords = {k.word: (k.kind, k.line) for k in found.repository.keywords.by_file["pool.py"]}
    assert keywords["Pool"] == ("definition", 5)
    assert keywords["sqlite3"] == ("import", 3)
    assert keywords["backoff"] == ("term", 7)
    assert keywords["budget"] == ("term", 8)
    filler = {"the", "for", "after", "return", "while", "self", "copyright", "somebody", "quoted"}
    assert not filler & {word.lower() for word in keywords}


def test_keywords_leave_out_what_is_no_concept(tree):
    page = """
        Pools
        =====

        It is able to reuse a socket. That is accomplished gracefully, at full speed.

        .. versionadded:: 2.0
           See :envvar:`TIMEOUT` and the assembly.
    """
    found = tree.analyse({"pools.rst": page, "a.py": "def is_cached(): ...\n"})
    words = {keyword.word for keyword in found.repository.keywords.by_file["pools.rst"]}
    assert words == {"Pools", "reuse", "socket", "speed", "timeout", "assembly"}
    assert found.keyword_paths("cached") == ["a.py"]
