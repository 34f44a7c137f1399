"""Which extension module an import means, and what is left out of one."""

import pytest

from benchmarks.read_order import order_faults
from sphinx_repodoc.cli.scan import scan_json

from bindings import check, reached
from support import Found


def module(name, more=""):
    return f'int f() {{}}\nPYBIND11_MODULE({name}, m) {{\nm.def("f", &f);\n{more}\n}}\n'


PACKAGES = dict.fromkeys([f"pkg/{one}__init__.py" for one in ("", "a/", "b/", "c/")], "")
TWINS = {**PACKAGES, "src/one/m.cpp": module("_x"), "src/two/m.cpp": module("_x")}
BUILDS = {
    "CMakeLists.txt": """
        pybind11_add_module(_x MODULE src/one/m.cpp)
        install(TARGETS _x RUNTIME DESTINATION bin LIBRARY DESTINATION pkg/a)
        nanobind_add_module(second "src/two/m.cpp")
        set_target_properties(second PROPERTIES OUTPUT_NAME _x)
        install(TARGETS second DESTINATION ./pkg/b)
    """,
    "meson.build": """
        py.extension_module('_x', files('src/one/m.cpp'), subdir: 'pkg/a', install: true)
        py.extension_module('_x', ['src' / 'two' / 'm.cpp'], subdir: 'pkg' / 'b')
    """,
    "setup.py": """
        Extension("pkg.a._x", [os.path.join("src", "one", "m.cpp")])
        Extension("pkg.b._x", sources=[str(Path("src") / "two" / "m.cpp")])
    """,
}


@pytest.mark.parametrize("build", BUILDS)
def test_a_build_file_tells_namesakes_apart(tree, build):
    head = "from pkg.a import _x as a\nfrom pkg.b import _x as b\nfrom pkg.c import _x as c\n"
    expected = {"a.f": "src/one/m.cpp::f", "b.f": "src/two/m.cpp::f", "c.f": None, "_x.f": None}
    check(tree, {**TWINS, build: BUILDS[build]}, head + "import _x\n", expected)


@pytest.mark.parametrize(
    ("build", "text"),
    [
        ("setup.py", 'Extension("pkg.a._x", sorted(glob("src/*.cpp")))'),
        ("setup.py", 'Extension("pkg.a._x", sources, depends=["src/m.h"])'),
        ("meson.build", "py.extension_module('_x', sources, subdir: 'pkg/a')"),
        ("CMakeLists.txt", "pybind11_add_module(_x ${ALL})\ninstall(TARGETS _x DESTINATION pkg/a)"),
    ],
)
def test_computed_sources(tree, build, text):
    files = {**PACKAGES, "src/m.cpp": module("_x"), "src/m.h": "", build: text}
    head = "from pkg.a import _x as a\nfrom pkg.b import _x as b\n"
    check(tree, files, head, {"a.f": "src/m.cpp::f", "b.f": None})


@pytest.mark.parametrize("folder", ["lib", ".", "${SITE}/pkg"])
def test_a_destination_that_is_no_package(tree, folder):
    build = f"pybind11_add_module(_x m.cpp)\ninstall(TARGETS _x DESTINATION {folder})"
    files = {**PACKAGES, "m.cpp": module("_x"), "CMakeLists.txt": build}
    check(tree, files, "import _x\n", {"_x.f": "m.cpp::f"})


@pytest.mark.parametrize(
    ("source", "is_meant"),
    [
        ("cpp/m.cpp", True),
        ("ours/src/m.cpp", True),
        ("ours/core/src/m.cpp", True),
        ("theirs/src/m.cpp", False),
        ("third_party/lib/m.cpp", False),
        ("examples/demo/m.cpp", False),
    ],
)
def test_a_module_that_no_build_file_places(tree, source, is_meant):
    files = dict.fromkeys(["ours/setup.py", "ours/pkg/__init__.py", "theirs/pyproject.toml"], "")
    files["ours/core/pyproject.toml"] = ""
    expected = {"_x.f": f"{source}::f" if is_meant else None}
    check(tree, {**files, source: module("_x")}, "from . import _x\n", expected, "ours/pkg/use.py")


def test_a_submodule_is_not_the_module_of_its_last_name(tree):
    core = module("_x", 'm.def_submodule("linalg").def("f", &f);')
    files = {**PACKAGES, "core.cpp": core, "other.cpp": module("linalg")}
    check(tree, files, "import pkg._x.linalg as linalg\n", {"linalg.f": "core.cpp::f"})


@pytest.mark.parametrize(
    ("build", "text"),
    [
        ("setup.py", 'cythonize([Extension("pkg._x", ["cy/code.pyx", "c/more.c"])])'),
        ("meson.build", "py.extension_module('_x', 'cy/code.pyx', subdir: 'pkg')"),
    ],
)
@pytest.mark.parametrize("stub", [{}, {"pkg/_x.pyi": "def f(): ...\n"}])
def test_cython_outside_its_package(tree, build, text, stub):
    files = {**PACKAGES, **stub, "cy/code.pyx": "def f(): pass\ncdef g(): pass\n", build: text}
    head = "from pkg import _x\nfrom pkg.a import _x as other\n"
    check(tree, files, head, {"_x.f": "cy/code.pyx::f", "_x.g": None, "other.f": None})


def test_what_is_never_compiled_is_not_bound(tree):
    files = {
        "m.cpp": module("m", '#if 0\nm.def("dead", &f);\n#else\nm.def("live", &f);\n#endif'),
        "api.c": """
            static PyObject *f(PyObject *s, PyObject *a) {}
            static PyMethodDef rows[] = {
            #if 0
                {"dead", f},
            #endif
                {"live", f}};
            static PyModuleDef def = {PyModuleDef_HEAD_INIT, "api", NULL, -1, rows};
            PyMODINIT_FUNC PyInit_api(void) { return PyModule_Create(&def); }
        """,
    }
    expected = {"m.dead": None, "m.live": "m.cpp::f", "api.dead": None, "api.live": "api.c::f"}
    check(tree, files, "import m, api\n", expected)


def test_a_static_prototype_keeps_a_function_out_of_a_library(tree):
    files = {"a.c": "static int f(void);\nint f(void) {}\nint g(void);\nint g(void) {}\n"}
    head = "import ctypes\nlib = ctypes.CDLL(path)\n"
    check(tree, files, head, {"lib.f": None, "lib.g": "a.c::g"})


def test_f2py_leaves_out_what_is_private(tree):
    code = """
        module closed
          private
          public :: Shown
          integer :: count
          integer, public :: size
        contains
          subroutine shown
          end subroutine
          subroutine hidden
          end subroutine
        end module
        module opened
          private :: hidden
        contains
          subroutine shown
          end subroutine
          subroutine hidden
          end subroutine
        end module
    """
    expected = {
        "m.closed.shown": "m.f90::closed.shown",
        "m.closed.size": "m.f90::closed.size",
        "m.closed.hidden": None,
        "m.closed.count": None,
        "m.opened.shown": "m.f90::opened.shown",
        "m.opened.hidden": None,
    }
    check(tree, {"m.f90": code, "build.sh": "f2py -c -m m m.f90\n"}, "import m\n", expected)


@pytest.mark.parametrize("choice", ["only: One :", "skip: two :"])
def test_f2py_leaves_out_what_its_command_does(tree, choice):
    code = "subroutine one\nend\nsubroutine two\nend\n"
    files = {"m.f90": code, "build.sh": f"f2py -c -m m {choice} m.f90\n"}
    check(tree, files, "import m\n", {"m.one": "m.f90::one", "m.two": None})


def test_an_edit_of_a_build_file_is_followed(tree, tmp_path):
    cache = tmp_path / "cache"
    files = {**TWINS, "cy/y.pyx": "def f(): pass\n", "use.py": "from pkg.a import _x\n_x.f\n"}
    tree.commit(files).load(cache)
    for edit, expected in [
        ({"CMakeLists.txt": BUILDS["CMakeLists.txt"]}, "src/one/m.cpp::f"),
        ({"CMakeLists.txt": BUILDS["CMakeLists.txt"].replace("pkg/a", "pkg/c")}, None),
        ({"meson.build": "py.extension_module('_x', 'cy/y.pyx', subdir: 'pkg/a')"}, "cy/y.pyx::f"),
        ({"cy/y.pyx": "cdef f(): pass\n"}, None),
    ]:
        kept = tree.commit(edit).load(cache)
        assert reached(Found(kept))["_x.f"] == expected
        assert "".join(scan_json(kept)) == "".join(scan_json(tree.load()))
    assert not list(order_faults(tree.load(), tree.load))
