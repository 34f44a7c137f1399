"""A page says that no test was found, where finding one was possible."""

from sites import Built, sphinx_project

NONE_FOUND = "No test was found"
FUNCTION = "def f(): ...\n"
FILES = {
    **sphinx_project(),
    "tested.py": FUNCTION,
    "untested.py": FUNCTION,
    "constants.py": "LIMIT = 1\n",
    "examples/demo.py": FUNCTION,
    "m.cpp": 'int f() {}\nPYBIND11_MODULE(m, m) { m.def("f", &f); }\n',
    "unbound.cpp": "int g() {}\n",
    "tests/helpers.py": FUNCTION,
}
TEST = "import tested\ndef test_it(): tested.f()\n"


def saying_so(built):
    paths = (path for path in FILES if not path.startswith("docs/"))
    return {
        path for path in paths if NONE_FOUND in "".join(built.words(f"repo/{path}", "#testing"))
    }


def test_it_is_said_only_in_the_languages_that_tests_reach(tree):
    assert saying_so(Built(tree.commit(FILES))) == set()
    for test, expected in [
        (TEST, {"untested.py"}),
        (f"{TEST}import m\nm.f()\n", {"untested.py", "unbound.cpp"}),
        (f"{TEST}import untested\n", set()),
    ]:
        assert saying_so(Built(tree.commit({"tests/test_it.py": test}))) == expected
