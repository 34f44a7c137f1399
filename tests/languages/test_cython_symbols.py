"""What Cython's reader finds in one file."""

import textwrap

import pytest

from sphinx_repodoc.colours import INDEX
from sphinx_repodoc.extraction.extract import Job, extract
from sphinx_repodoc.languages.cython.respelling import Respelled

TREE = '''
    # cython: language_level=3
    # distutils: language = c++
    """Trees of points."""
    cimport cython
    from libcpp.vector cimport vector
    include "limits.pxi"

    DEF DEPTH = 8
    ctypedef unsigned long long count_t
    ctypedef int (*visitor)(void *data) noexcept nogil
    ctypedef fused real:
        float
        double

    cdef enum Side:
        LEFT = 1, RIGHT

    cdef packed struct Node:
        Node *less, *more
        double bounds[2]  # the lowest and the highest

    cdef extern from "tree.h" namespace "geo" nogil:
        cdef cppclass Index[T](Base):
            Index(int size) except +
            T& operator[](size_t)
            int size "count"()
        int build(Node *top, ...)

    cdef:
        int made = 0, freed
        const char *NAME = "tree"

    @cython.final
    cdef class Tree(object):
        """Points, kept in order."""
        cdef readonly Py_ssize_t size
        cdef vector[Node*] nodes

        def __cinit__(self, double[:, ::1] points not None, object workers=None):
            cdef Node *top = <Node *>malloc(sizeof(Node))
            cdef int i
            for i from 0 <= i < 10UL by 2:
                build(&top[i])

        cdef inline (int, int) _range(self,
                                      real *low) except? -1 nogil:
            return 0, 1

        cpdef double[:] query(self, unsigned int k=1):
            """Find the nearest."""

        property depth:
            def __get__(self):
                return DEPTH
            def __set__(self, int value):
                pass
'''


def read(text):
    return extract(Job(textwrap.dedent(text).lstrip("\n").encode(), "cython"))


def symbols(record):
    return [f"{symbol.kind} {symbol.qualname}" for symbol in record.outline.symbols]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_each_kind_of_definition(line_end):
    record = extract(Job(textwrap.dedent(TREE).replace("\n", line_end).encode(), "cython"))
    assert not record.outline.problem
    assert symbols(record) == [
        "constant DEPTH",
        "type count_t",
        "type visitor",
        "type real",
        "enum Side",
        "constant Side.LEFT",
        "constant Side.RIGHT",
        "struct Node",
        "field Node.less",
        "field Node.more",
        "field Node.bounds",
        "class Index",
        "method Index.Index",
        "method Index.operator[]",
        "method Index.size",
        "function build",
        "variable made",
        "variable freed",
        "constant NAME",
        "class Tree",
        "field Tree.size",
        "field Tree.nodes",
        "method Tree.__cinit__",
        "method Tree._range",
        "method Tree.query",
        "method Tree.depth",
    ]


def test_signatures_and_comments_are_the_authors():
    record = read(TREE)
    found = {symbol.qualname: symbol for symbol in record.outline.symbols}
    assert record.outline.summary == "Trees of points."
    assert found["Tree"].signature == "cdef class Tree(object)"
    assert found["Tree"].doc == "Points, kept in order."
    assert found["Tree.query"].signature == "cpdef double[:] query(self, unsigned int k=1)"
    assert found["Tree.query"].doc == "Find the nearest."
    assert found["Tree._range"].signature == (
        "cdef inline (int, int) _range(self, real *low) except? -1 nogil"
    )
    assert found["Node.bounds"].doc == "the lowest and the highest"
    assert (found["Node"].line, found["Node"].end_line) == (18, 20)
    assert (found["Tree.depth"].line, found["Tree.depth"].end_line) == (52, 56)


def test_colours_are_those_of_the_real_words():
    record = read("cdef inline int f(char *s) nogil:\n    return <int>s[0] + sizeof(long)\n")
    colours = {record.lines.text[start:end]: c for start, end, c in record.outline.each_token()}
    for words, colour in {
        "cdef inline nogil return": "k",
        "int char long": "kt",
        "f": "nf",
    }.items():
        for word in words.split():
            assert [c for text, c in colours.items() if word in text.split()] == [INDEX[colour]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("cdef int größe(é a): return 1\ncdef int b\n", ["function größe", "variable b"]),
        ("cdef int a; cdef int b\n", ["variable a", "variable b"]),
        ("cdef f(): pass\n", ["function f"]),
        ("cdef int \\\n    f(a):\n    pass\n", ["function f"]),
        ("cdef class A\ncdef struct B\n", ["class A", "struct B"]),
        ("cdef public class A [object O, type T]:\n    pass\n", ["class A"]),
        ("cdef enum:\n    A\n    B\n", ["constant A", "constant B"]),
        ("cdef int (*hook)(int)\ncdef int *f(int)\n", ["variable hook", "function f"]),
        ("IF X:\n    cdef int a\nELSE:\n    cdef int b\n", ["variable a", "variable b"]),
        ('cdef extern from *:\n    """\n    int g;\n    """\n    int f()\n', ["function f"]),
        ('s = """\ncdef class A:\n"""\n# cdef int b\n', ["variable s"]),
        ("def f(object a, list b):\n    cdef class_t c\n", ["function f"]),
        ("{{for T in TYPES}}\ncdef {{T}} f_{{T}}():\n    pass\n{{endfor}}\n", ["function f_{{T}}"]),
    ],
)
def test_rarer_forms(text, expected):
    record = read(text)
    assert (symbols(record), record.outline.problem) == (expected, "")


def test_respelling_moves_no_line():
    data = textwrap.dedent(TREE).encode()
    respelled = Respelled(data).canvas.data
    assert list(map(len, respelled.split(b"\n"))) == list(map(len, data.split(b"\n")))


@pytest.mark.parametrize(
    "nested",
    [
        "cdef int " + "(*" * 1500 + "a" + ")(int" * 1500,
        "cdef int a(" + "int b(" * 1500 + ")" * 1501,
        "cdef " + "vector[" * 1500 + "int" + "]" * 1500 + " a",
        "a = " + "<int>" * 1500 + "b",
    ],
    ids=["pointers", "parameters", "templates", "casts"],
)
def test_deep_nesting_does_not_hide_what_is_beside_it(nested):
    assert "function first" in symbols(read(f"cdef first(): pass\n{nested}\n"))
