"""What only another platform compiles is no target, and no test."""

import pytest

from sphinx_repodoc import platforms

COMPAT = """
    #ifndef COMPAT_H
    #define COMPAT_H
    #ifdef APP_WINDOWS
    #define SOCK_CLOEXEC 0
    int pause_for(long);
    #elif defined(__linux__)
    int pause_for(int);
    #endif
    #endif
"""


def test_a_definition_of_another_platform_is_no_target(tree):
    use = '#include "../compat.h"\nint f(void) { return pause_for(SOCK_CLOEXEC); }\n'
    files = dict.fromkeys(("windows/a.c", "linux/a.c", "osx/a.c", "any/a.c"), use)
    found = tree.analyse({"compat.h": COMPAT, **files})
    for folder in ("linux", "osx", "any"):
        found.check_leads(f"{folder}/a.c", {"^SOCK_CLOEXEC": None})
    found.check_leads("windows/a.c", {"^SOCK_CLOEXEC": "compat.h::SOCK_CLOEXEC"})
    found.check_leads("osx/a.c", {"^pause_for": None})
    assert sorted(found.conditions("compat.h")) == [
        ("SOCK_CLOEXEC", "defined(APP_WINDOWS)"),
        ("pause_for", "!defined(APP_WINDOWS) && defined(__linux__)"),
        ("pause_for", "defined(APP_WINDOWS)"),
    ]


def test_a_use_under_a_condition_leads_to_the_definition_under_it(tree):
    code = """
        #ifdef _WIN32
        static int tick(void) { return 1; }
        #else
        static int tick(void) { return 2; }
        #endif
        #ifdef _WIN32
        int a = tick();
        #else
        int b = tick();
        #endif
    """
    tree.analyse({"a.c": code}).check_leads("a.c", {"a = ^tick": 2, "b = ^tick": 4})


def test_a_header_that_only_one_platform_includes_is_that_platforms(tree):
    found = tree.analyse(
        {
            "shim.h": "struct peer_address { int port; };\n",
            "all.h": '#ifdef _WIN32\n#include "shim.h"\n#endif\n',
            **dict.fromkeys(
                ("net_freebsd.c", "net_windows.c"), '#include "all.h"\nstruct peer_address at;\n'
            ),
        }
    )
    found.check_leads("net_freebsd.c", {"^peer_address": None})
    found.check_leads("net_windows.c", {"^peer_address": "shim.h::peer_address"})


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("defined(_WIN32) || defined(__APPLE__)", platforms.WINDOWS | platforms.APPLE),
        ("!defined(_WIN32) && DEBUG", platforms.ALL & ~platforms.WINDOWS),
        ("defined(_WIN32) || DEBUG", platforms.ALL),
        ("!defined(_MSC_VER)", platforms.ALL),
        ("defined(HAVE_X_WINDOWS)", platforms.ALL),
        ("((", platforms.ALL),
    ],
)
def test_the_platforms_of_a_condition(condition, expected):
    assert platforms.of_condition(condition) == expected


def reaching(found, path):
    return [reach.test for reach in found.repository.tests.reaching(found.file(path))]


def test_a_test_of_another_platform_does_not_reach_a_file(tree):
    test = "import app\ndef test_it(): pass\n"
    found = tree.analyse(
        {
            "app/__init__.py": "from . import _windows\n",
            "app/_windows.py": "def boot(): pass\n",
            **dict.fromkeys(("tests/test_linux.py", "tests/test_windows.py"), test),
        }
    )
    assert reaching(found, "app/_windows.py") == ["tests/test_windows.py"]


def test_a_test_with_the_name_and_the_folders_of_a_file_is_listed(tree):
    test = "def test_it(client): pass\n"
    files = dict.fromkeys(("tests/html_forms/test_date.py", "tests/models/test_date.py"), test)
    found = tree.analyse({"app/forms/html/date.py": "def show(): pass\n", **files})
    assert reaching(found, "app/forms/html/date.py") == ["tests/html_forms/test_date.py"]


def test_of_two_branches_only_the_usual_one_is_a_target(tree):
    code = """
        #ifdef APP_VERBOSE
        #define APP_WARN printf
        #else
        static void APP_WARN(const char *text) {}
        #endif
        #if HAVE_FAST_COPY
        void copy() {}
        #else
        void copy() {}
        #endif
        void f() { APP_WARN("a"); copy( ); }
    """
    found = tree.analyse({"a.h": code, "a.cc": '#include "a.h"\nvoid g() { APP_WARN("b"); }\n'})
    found.check_leads("a.h", {'^APP_WARN("a': 4, "^copy( )": None})
    [target] = [link.target for link in found.repository.occurrences(found.file("a.cc"))][1:]
    assert found.repository.symbol(target).kind == "function"
