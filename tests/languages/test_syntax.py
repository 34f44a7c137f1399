"""Valid code that the grammars misread by themselves."""

import pytest

VALID = {
    "c23.c": (
        """
        enum : unsigned char { DIM, BRIGHT };
        enum mode : long { QUIET };
        constexpr int LIMIT = 3;
        static _BitInt(24) sample;
        """,
        "DIM BRIGHT mode QUIET LIMIT sample",
    ),
    "marked.c": (
        """
        static int spare __maybe_unused;
        int stop(int code) noreturn_attr;
        void (*on_exit_hook)(void);
        """,
        "spare stop on_exit_hook",
    ),
    "pointers.cc": (
        """
        struct Door { void open(); int width; };
        void (Door::*action)() = &Door::open;
        int Door::*measure;
        Door (*factory)(Door);
        struct Lock { void turn(this Lock &self); Lock(int) = delete("no"); };
        """,
        "Door open width action measure factory Lock turn Lock",
    ),
    "shapes.cppm": (
        """
        module;
        export module shapes;
        export { struct Square {}; int area(Square); }
        export namespace flat { int count; }
        module :private;
        """,
        "Square area flat count",
    ),
    "split.c": (
        """
        #ifdef WIDE
        int start_wide(short *name) {
        #else
        int start(char *name) {
        #endif
          return 0;
        }
        int after(void) { return 1; }
        """,
        "start_wide start after",
    ),
    "dedent.py": (
        """
        class Sum:
            def total(self):
                return (1 +  # more
        2)
            def after(self): pass
        """,
        "Sum total after",
    ),
    "recent.py": (
        """
        type Grid[T = int] = list[T]
        def show(name):
            try:
                return f"{name["first"]}", t"{name}"
            except KeyError, ValueError:
                pass
        def after(): pass
        """,
        "Grid show after",
    ),
    "first.sh": ("usage() {\n  <<END cat\nfake() {\nEND\n}\nafter() { :; }\n", "usage after"),
    "named.ts": ("const type = 1;\nexport { type };\nexport function after() {}\n", "type after"),
}


@pytest.mark.parametrize("path", VALID)
def test_the_real_names_are_listed_and_nothing_is_lost(tree, path):
    code, names = VALID[path]
    record = tree.analyse({path: code}).file(path).record
    assert [symbol.name for symbol in record.symbols] == names.split()
    assert not record.problem


def test_a_branch_that_cannot_be_read_is_reported(tree):
    code = """
        #ifdef SHARED
        class SharedQueue : public Base {
        #else
        class Queue {
        #endif
          void push();
        };
    """
    found = tree.analyse({"a.cc": code})
    assert found.symbols("a.cc") == ["class Queue", "method Queue::push"]
    assert found.file("a.cc").record.problem


def test_cpp_modules_are_imports(tree):
    found = tree.analyse(
        {
            "geo.cppm": "export module geo;\nexport import :points;\n",
            "points.cppm": "export module geo:points;\nexport int norm(int);\n",
            "main.cc": "import geo;\nimport std;\nimport other;\nint main() { return norm(1); }\n",
        }
    )
    assert found.imports("geo.cppm") == {"geo:points": ["points.cppm"]}
    assert found.imports("main.cc") == {
        "geo": ["geo.cppm"],
        "std": "standard",
        "other": "third-party",
    }
    found.check_leads("main.cc", {"^norm": "points.cppm::norm"})


COMMENTED = {
    "a.py": "def join(left,  # first\n         right): pass\n",
    "a.c": "int join(int left, // first\n         int right /* last */) {}\n",
    "a.ts": "function join(left: A, // first\n  right: B /* last */) {}\n",
    "a.rs": "fn join(left: A, // first\n  right: B /* last */) {}\n",
    "a.go": "package a\nfunc join(left A, // first\n  right B /* last */) {}\n",
    "A.java": "class A { void join(A left, // first\n  B right /* last */) {} }\n",
    "a.cs": "class A { void join(A left, // first\n  B right /* last */) {} }\n",
    "a.rb": "def join(left, # first\n  right)\nend\n",
    "a.pyx": "cdef join(int left,  # first\n          int right): pass\n",
}


def test_a_signature_holds_no_comment(tree):
    found = tree.analyse(COMMENTED)
    for path in COMMENTED:
        signature = found.file(path).record.symbols[-1].signature
        assert "left" in signature and "right" in signature, path
        assert "first" not in signature and "last" not in signature, path
