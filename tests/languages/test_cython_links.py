"""Links among Cython's files, into C and C++, and from Python."""

import pytest
from test_overrides import bases

from rebuilds import assert_rebuilds
from sites import Built, sphinx_project

PXD = """
    cdef struct Node:
        Node *less
        double split

    cdef class Tree:
        cdef Node *top
        cdef readonly int size
        cdef Node *find(self, double x)
        cpdef query(self, x=*)

    cdef int depth(Node *node) nogil
"""
PYX = """
    cdef extern from "impl.h":
        int build(int size)

    cdef class Tree:
        def __init__(self):
            self.size = build(1)
        cdef Node *find(self, double x):
            return self.top.less
        cpdef query(self, x=0):
            return self.find(x).split

    cdef int depth(Node *node) nogil:
        return node[0].split

    def make() -> Tree:
        return Tree()
"""
PACKAGE = {
    "pkg/__init__.py": "",
    "pkg/_tree.pxd": PXD,
    "pkg/_tree.pyx": PYX,
    "pkg/src/impl.h": "int build(int size);\n",
    "pkg/src/impl.c": '#include "impl.h"\nint build(int size) { return size; }\n',
}
CODE, DECLARED = "pkg/_tree.pyx", "pkg/_tree.pxd"


def test_a_module_and_its_declarations_are_one(tree):
    found = tree.analyse(PACKAGE)
    assert found.links_at(CODE, "self.top.less") == {
        "top": f"{DECLARED}::Tree.top",
        "less": f"{DECLARED}::Node.less",
    }
    assert found.links_at(CODE, "self.find(x)") == {
        "find": f"{CODE}::Tree.find",
        "split": f"{DECLARED}::Node.split",
    }
    assert found.links_at(CODE, "node[0]") == {"split": f"{DECLARED}::Node.split"}
    assert found.links_at(DECLARED, "int depth") == {
        "depth": f"{CODE}::depth",
        "Node": f"{DECLARED}::Node",
    }
    assert "variable Tree.size" not in found.symbols(CODE)


@pytest.mark.parametrize(
    ("statement", "name"),
    [
        ("from ._tree cimport depth", "depth"),
        ("from pkg._tree cimport depth as other", "other"),
        ("from pkg._tree cimport *", "depth"),
        ("from . cimport _tree", "_tree.depth"),
        ("cimport pkg._tree", "pkg._tree.depth"),
        ("cimport pkg._tree as short", "short.depth"),
    ],
)
@pytest.mark.parametrize("user", ["pkg/user.pyx", "pkg/__init__.pxd"])
def test_cimport(tree, statement, name, user):
    found = tree.analyse(PACKAGE | {user: f"{statement}\ncdef inline f(): {name}(NULL)\n"})
    assert found.links(user, 2)[name.rpartition(".")[2]] == f"{CODE}::depth"
    assert list(found.imports(user).values()) == [[DECLARED]]


def test_a_package_cimports_its_modules_by_its_own_name(tree):
    found = tree.analyse(PACKAGE | {"pkg/__init__.pxd": "from pkg cimport _tree\n"})
    assert found.imports("pkg/__init__.pxd") == {"pkg": [DECLARED]}


def test_cimports_from_elsewhere(tree):
    text = "from libc.math cimport sqrt\ncimport numpy\nfrom pkg.generated cimport x\n"
    assert tree.analyse(PACKAGE | {"pkg/a.pyx": text}).imports("pkg/a.pyx") == {
        "libc.math": "standard",
        "numpy": "third-party",
        "pkg.generated": "unresolved",
    }


def test_types_come_from_declarations_and_casts(tree):
    text = """
        from ._tree cimport Node, Tree
        def f(Tree given, other, void *data):
            cdef Tree local = other
            given.query()
            local.query()
            (<Tree>data).query()
            other.query()
        def g(depth, Node):
            cdef int Tree = 0
            return depth, Node, Tree
    """
    found = tree.analyse(PACKAGE | {"pkg/a.pyx": text})
    queries = [found.links("pkg/a.pyx", line).get("query") for line in (4, 5, 6, 7)]
    assert queries == [*[f"{CODE}::Tree.query"] * 3, None]
    assert found.links("pkg/a.pyx", 10) == {}


def test_included_files_share_their_hosts_names_where_the_hosts_agree(tree):
    files = {
        "a.pyx": 'include "both.pxi"\ninclude "own.pxi"\ncdef int limit\nshared()\n',
        "b.pyx": 'include "both.pxi"\ncdef int limit\n',
        "both.pxi": "cdef shared():\n    return limit\n",
        "own.pxi": 'include "own.pxi"\ndef own():\n    return shared(), limit\n',
        "use.py": "from a import own\n",
    }
    found = tree.analyse(files)
    assert found.links("a.pyx", 4) == {"shared": "both.pxi::shared"}
    assert found.links("own.pxi", 3) == {"shared": "both.pxi::shared", "limit": "a.pyx::limit"}
    assert found.links("both.pxi", 2) == {}
    assert found.links("use.py", 1)["own"] == "own.pxi::own"


def test_extern_leads_through_the_header_to_the_definition(tree):
    found = tree.analyse(PACKAGE | {"far/impl.h": "int unrelated();\n"})
    assert found.imports(CODE) == {"impl.h": ["pkg/src/impl.h"]}
    assert found.links(CODE, 2) == {"build": "pkg/src/impl.c::build"}
    assert found.links_at(CODE, "build(1)")["build"] == "pkg/src/impl.c::build"


def test_extern_from_outside_stays_at_its_declaration(tree):
    text = 'cdef extern from "<stdlib.h>":\n    void free(void *)\nfree(NULL)\n'
    found = tree.analyse({"a.pyx": text, "own.c": "void free(void *p) {}\n"})
    assert found.imports("a.pyx") == {"<stdlib.h>": "standard"}
    assert found.links("a.pyx", 3) == {"free": "a.pyx::free"}


def test_cpp_classes_namespaces_renames_and_overloads(tree):
    header = """
        namespace geo {
        template <class T> struct Index { int count() { return 0; } };
        inline int area(int a) { return a; }
        inline int area(int a, int b) { return a * b; }
        inline int scale(int a) { return a; }
        inline int scale(double a) { return a; }
        }
        inline int area(int a) { return 0; }
    """
    text = """
        cdef extern from "geo.hpp" namespace "geo":
            cdef cppclass Index[T]:
                int size "count"()
            int area(int, int)
            int side "geo::area"(int)
            int scale(double)
        cdef Index[int] *index = new Index[int]()
        index.size()
        area(1, 2), side(1), scale(1)
    """
    found = tree.analyse({"geo.hpp": header, "a.pyx": text})
    assert found.links("a.pyx", 7) == {"Index": "geo.hpp::geo::Index"}
    assert found.links("a.pyx", 8)["size"] == "geo.hpp::geo::Index::count"
    assert found.links("a.pyx", 9)["scale"] == "a.pyx::scale"
    *_, area, side, _ = found.repository.occurrences(found.file("a.pyx"))
    assert [found.repository.symbol(link.target).line for link in (area, side)] == [4, 3]


def test_python_sees_only_what_cython_shows_it(tree):
    text = """
        from pkg._tree import Tree, make, depth, build
        make().query(), Tree().size
        Tree().find, Tree().top
    """
    found = tree.analyse(PACKAGE | {"use.py": text, "pkg/_tree.pyi": "class Tree: ...\n"})
    assert found.links("use.py", 1) == {
        "pkg._tree": CODE,
        "Tree": f"{CODE}::Tree",
        "make": f"{CODE}::make",
    }
    assert found.links("use.py", 2)["query"] == f"{CODE}::Tree.query"
    assert found.links("use.py", 2)["size"] == f"{DECLARED}::Tree.size"
    assert found.links("use.py", 3) == {"Tree": f"{CODE}::Tree"}


def test_cython_imports_python(tree):
    files = {
        "util.py": "class Base:\n    def close(self): ...\ndef make():\n    return Base()\n",
        "a.pyx": "from util import Base, make\nclass A(Base): pass\nA().close()\nmake().close()\n",
    }
    found = tree.analyse(files)
    for line in (3, 4):
        assert found.links("a.pyx", line)["close"] == "util.py::Base.close"


def test_pages_say_what_is_a_files_own(tree):
    declared = 'cdef extern from "impl.h":\n    struct Box:\n        int low, high\n'
    files = dict.fromkeys(("own.pyx", "shared.pxd"), declared)
    built = Built(tree.commit(PACKAGE | files | sphinx_project()))
    assert "2 internal names" in built.words("repo/own.pyx", "#symbols")[0]
    assert "internal" not in built.words("repo/shared.pxd", "#symbols")[0]
    assert "Used by" in built.words("repo/pkg/src/impl.c", "#dependencies")[0]
    assert built.warnings == ""
    assert not built.dead_links()


def test_python_overrides_no_cdef_method(tree):
    methods = "class Sub(Tree):\n    {0} find(self, x): pass\n    {0} query(self): pass\n"
    files = {
        "pkg/sub.py": "from ._tree import Tree\n" + methods.format("def"),
        "pkg/fast.pyx": "from ._tree cimport Tree\ncdef " + methods.format("cpdef"),
    }
    found = tree.analyse(PACKAGE | files)
    assert bases(found, "pkg/sub.py") == ["Sub.query -> Tree.query"]
    assert bases(found, "pkg/fast.pyx") == ["Sub.find -> Tree.find", "Sub.query -> Tree.query"]


def test_uses_dependents_and_tests_cross_both_borders(tree):
    test = "from pkg._tree import Tree\ndef test_query():\n    Tree().query()\n"
    found = tree.analyse(PACKAGE | {"tests/test_tree.py": test})
    repository = found.repository
    assert "tests/test_tree.py" in repository.graph.importers[CODE]
    assert CODE in repository.graph.importers["pkg/src/impl.c"]
    [direct] = repository.tests.reaching(found.file(CODE))
    assert (direct.test, dict(direct.symbols)["query"]) == ("tests/test_tree.py", 3)
    [indirect] = repository.tests.reaching(found.file("pkg/src/impl.c"))
    assert (indirect.test, indirect.through) == ("tests/test_tree.py", CODE)


USERS = {
    "use.py": "from pkg._tree import Tree\nTree().query()\n",
    "pkg/user.pyx": "from ._tree cimport depth\ndepth(NULL)\n",
    "pkg/part.pxi": "pass\nmake()\n",
}
# Each edit, then a file, a name on its second line and where that leads. None removes a file.
EDITS = [
    ({}, "use.py", "query", f"{CODE}::Tree.query"),
    ({"pkg/src/impl.c": None}, CODE, "build", "pkg/src/impl.h::build"),
    ({"pkg/src/impl.h": "int other();\n"}, CODE, "build", None),
    ({"pkg/impl.h": "int build(int);\n"}, CODE, "build", "pkg/impl.h::build"),
    ({CODE: PYX + '    include "part.pxi"\n'}, "pkg/part.pxi", "make", f"{CODE}::make"),
    ({"pkg/b.pyx": 'include "part.pxi"\n'}, "pkg/part.pxi", "make", None),
    ({CODE: PYX.replace("depth", "height")}, "pkg/user.pyx", "depth", f"{DECLARED}::depth"),
    ({DECLARED: None}, "pkg/user.pyx", "depth", None),
    ({CODE: PYX.replace("cpdef", "cdef")}, "use.py", "query", None),
    ({CODE: None}, "use.py", "Tree", None),
]


def test_rebuilds_equal_fresh_builds(tree):
    tree.write(PACKAGE | USERS)
    assert_rebuilds(tree, *((edit, user, 2, name, target) for edit, user, name, target in EDITS))
