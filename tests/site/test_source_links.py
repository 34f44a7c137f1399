"""[source] links from the C, C++ and JavaScript domains, and into Cython."""

import pytest

from sites import Built, sphinx_project

CPP = {
    "net/socket.h": """
        namespace net {
        template <class T> class Socket {
         public:
          void open(int port);
          void open(const char *host, int port = 80) {}
          int size() {}
          int size() const {}
          bool operator<(const Socket &) const {}
        };
        struct is_operator { int field; };
        enum Mode { READ };
        template <class T> struct Guard;
        template <> struct Guard<int> {};
        void close(int);
        }
    """,
    "net/socket.cc": '#include "socket.h"\nnamespace net {\nvoid close(int handle) {}\n}\n',
    "tests/test_socket.cc": "namespace net { void close(int) {} }\nstruct Mock {};\n",
    "lib.h": """
        #define LIB_NAME lib
        #define LIB_BEGIN(name) namespace name {
        #define LIB_END }
        LIB_BEGIN(LIB_NAME)
        struct Handle {};
        LIB_END
    """,
    "other.h": "namespace a { struct Twin {}; }\nnamespace b { struct Twin {}; }\n",
}
C = {
    "loop.h": """
        #define LOOP_MAX 3
        typedef struct loop loop;
        struct loop {
          int count;
        };
        int loop_run(loop *);
        typedef struct loop loop_t;
        void loop_wait(void);
    """,
    "loop.c": '#include "loop.h"\nint loop_run(loop *it) { return 0; }\n',
    **dict.fromkeys(("unix.c", "win.c"), '#include "loop.h"\nvoid loop_wait(void) {}\n'),
    "a.c": "static void twice(void) {}\n",
    "b.c": "static void twice(void) {}\n",
}
JAVASCRIPT = {
    "src/pool.js": "export class Pool {\n  get() {}\n}\nexport function open() {}\n",
    "src/file.js": "export function open() {}\nfunction outer() { function inner() {} }\n",
    "src/pool.d.ts": "export declare class Pool {\n  get(): void\n}\n",
}
CYTHON = {
    "pkg/__init__.py": "from ._tree import Tree\n",
    "pkg/_tree.pyx": "cdef class Tree:\n    cpdef query(self): pass\ndef make(): pass\n",
    "pkg/_tree.pxd": "cdef class Tree:\n    cpdef query(self)\n",
    "pkg/_tree.pyi": "def make() -> None: ...\n",
}


def source_links(built):
    """Return for each signature where its link leads, or None."""
    labels = (one.select(".viewcode-link") for one in built.page("index").select("dt.sig"))
    return [
        " ".join(label.parent["href"] for label in found)
        .removeprefix("repo/")
        .replace(".html", "")
        .partition("-")[0]
        or None
        for found in labels
    ]


def build(tree, code, entries, **options):
    index = "Home\n====\n\n" + "\n\n".join(entries) + "\n"
    return Built(tree.commit(code | sphinx_project(index)), nitpicky=False, **options)


@pytest.mark.parametrize(
    ("code", "entries"),
    [
        (
            CPP,
            {
                ".. cpp:class:: template<class T> net::Socket": "net/socket.h#L2",
                "   .. cpp:function:: void open(int number)": "net/socket.h#L4",
                "   .. cpp:function:: void open(char const *, int port = 1)": "net/socket.h#L5",
                "   .. cpp:function:: void open(double port)": None,
                "   .. cpp:function:: int size() const": "net/socket.h#L7",
                "   .. cpp:function:: int size()": "net/socket.h#L6",
                "   .. cpp:function:: bool operator<(const Socket &b) const": "net/socket.h#L8",
                ".. cpp:struct:: is_operator": "net/socket.h#L10",
                "   .. cpp:member:: int field": "net/socket.h#L10",
                ".. cpp:enum:: net::Mode": "net/socket.h#L11",
                "   .. cpp:enumerator:: READ": "net/socket.h#L11",
                ".. cpp:struct:: template<class T> net::Guard": "net/socket.h#L12",
                ".. cpp:struct:: template<> net::Guard<int>": "net/socket.h#L13",
                ".. cpp:struct:: template<> net::Guard<char>": None,
                ".. cpp:function:: void net::close(int)": "net/socket.cc#L3",
                ".. cpp:function:: void far::close(int)": None,
                ".. cpp:function:: void size()": None,
                ".. cpp:struct:: lib::Handle": "lib.h#L5",
                ".. cpp:struct:: far::Handle": None,
                ".. cpp:struct:: Twin": None,
                ".. cpp:struct:: b::Twin": "other.h#L2",
            },
        ),
        (
            C,
            {
                ".. c:macro:: LOOP_MAX": "loop.h#L1",
                ".. c:struct:: loop": "loop.h#L3",
                "   .. c:member:: int count": "loop.h#L4",
                ".. c:function:: int loop_run(loop *it)": "loop.c#L2",
                ".. c:function:: void loop_wait(void)": "loop.h#L8",
                ".. c:member:: int loop_t.count": "loop.h#L4",
                ".. c:function:: void twice(void)": None,
                ".. c:var:: int count": None,
            },
        ),
        (
            JAVASCRIPT,
            {
                ".. js:class:: Pool()": "src/pool.js#L1",
                "   .. js:method:: get()": "src/pool.js#L2",
                ".. js:function:: open()": None,
                ".. js:function:: inner()": None,
                ".. js:module:: file\n.. js:function:: open()": "src/file.js#L1",
            },
        ),
        (
            CYTHON,
            {
                ".. py:class:: pkg.Tree": "pkg/_tree.pyx#L1",
                "   .. py:method:: query()": "pkg/_tree.pyx#L2",
                ".. py:function:: pkg._tree.make()": "pkg/_tree.pyx#L3",
            },
        ),
    ],
    ids=["cpp", "c", "js", "cython"],
)
def test_each_entry_links_to_its_own_definition_or_to_none(tree, code, entries):
    built = build(tree, code, entries)
    assert dict(zip(entries, source_links(built), strict=True)) == entries
    assert built.warnings == ""
    assert not built.dead_links()


def test_a_symbol_links_back_to_its_entry(tree):
    built = build(tree, C, [".. c:function:: int loop_run(loop *it)"])
    assert "../index.html#c.loop_run" in built.hrefs("repo/loop.c", "#sym-loop_run").values()


def test_the_link_ends_a_signature_of_several_lines(tree):
    built = build(tree, CPP, [".. cpp:class:: template<class T> net::Socket"])
    assert "Socket[source]" in built.words("index", "dt.sig")[0]


def test_a_rebuild_follows_the_code_and_the_prose(tree):
    entry = ".. cpp:function:: void net::close({})"
    assert source_links(build(tree, CPP, [entry.format("int")])) == ["net/socket.cc#L3"]
    tree.commit({"net/socket.cc": "// Moved.\n" + CPP["net/socket.cc"]})
    assert source_links(Built(tree)) == ["net/socket.cc#L4"]
    assert source_links(build(tree, CPP, [entry.format("long")])) == [None]
