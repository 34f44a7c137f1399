"""Python leads into C and C++: the C API, pybind11, nanobind, ctypes and cffi."""

from bindings import check


def test_types_of_the_c_api(tree):
    source = """
        static PyTypeObject BaseType;
        static PyObject *base_size(PyObject *s, PyObject *a) {}
        static PyObject *base_len(PyObject *s, void *c) {}
        static PyObject *old_run(PyObject *s, PyObject *a) {}
        static PyObject *late_run(PyObject *s, PyObject *a) {}
        static PyObject *heap_run(PyObject *s, PyObject *a) {}
        static PyMethodDef base_methods[] = {{.ml_name = "size", .ml_meth = base_size}, {NULL}};
        static PyGetSetDef base_fields[] = {{"len", (getter)base_len, NULL}, {NULL}};
        static PyMethodDef old_methods[] = {{"run", (PyCFunction)old_run, METH_O}, {NULL}};
        static PyMethodDef late_methods[] = {{"run", late_run, METH_O}, {NULL}};
        static PyMethodDef heap_methods[] = {{"run", _PyCFunction_CAST(heap_run)}, {NULL}};
        static PyTypeObject BaseType = {
            PyVarObject_HEAD_INIT(NULL, 0)
            .tp_name = "ext.Base",
            .tp_methods = base_methods,
            .tp_getset = base_fields,
        };
        static PyTypeObject OldType = {
            PyVarObject_HEAD_INIT(NULL, 0)
            "ext.Whatever", 0, 0,
            old_methods, /* tp_methods */
        };
        static PyTypeObject LateType = {PyVarObject_HEAD_INIT(NULL, 0)};
        static PyType_Slot heap_slots[] = {{Py_tp_methods, heap_methods}, {0, NULL}};
        static PyType_Spec heap_spec = {"ext.Heap", 0, 0, 0, heap_slots};
        static int add_heap(PyObject *target) {
            PyObject *o = PyType_FromModuleAndSpec(target, &heap_spec, NULL);
            PyModule_AddObjectRef(target, "Heap", o);
            o = PyLong_FromLong(1);
            PyModule_AddObjectRef(target, "One", o);
        }
        static int run_module(PyObject *m) {
            LateType.tp_methods = late_methods;
            LateType.tp_base = &BaseType;
            PyModule_AddType(m, &BaseType);
            if (PyModule_AddObject(m, "Old", (PyObject *)&OldType) < 0) return -1;
            PyModule_AddObject(m, "Late", (PyObject *) &LateType);
            return add_heap(m);
        }
        static PyModuleDef_Slot slots[] = {{Py_mod_exec, run_module}, {0, NULL}};
        static PyModuleDef def = {PyModuleDef_HEAD_INIT, .m_name = "ext", .m_slots = slots};
        PyMODINIT_FUNC PyInit_ext(void) { return PyModuleDef_Init(&def); }
    """
    expected = {
        "ext.Base": "ext.c::BaseType",
        "ext.Base().size()": "ext.c::base_size",
        "ext.Base().len": "ext.c::base_len",
        "ext.Old().run()": "ext.c::old_run",
        "ext.Late().run()": "ext.c::late_run",
        "ext.Late().size()": "ext.c::base_size",
        "ext.Heap().run()": "ext.c::heap_run",
        "ext.One": None,
        "ext.Whatever": None,
        "ext.run()": None,
        "ext.Old().size()": None,
    }
    check(tree, {"ext.c": source}, "import ext\n", expected)


def c_module(init, function, called="unused"):
    return f"""
        static PyObject *{function}(PyObject *s, PyObject *a) {{}}
        static PyMethodDef methods[] = {{{{"f", {function}, METH_O}}, {{NULL}}}};
        static PyModuleDef def = {{PyModuleDef_HEAD_INIT, "{called}", NULL, -1, methods}};
        PyMODINIT_FUNC PyInit_{init}(void) {{ return PyModule_Create(&def); }}
    """


def test_the_init_function_names_a_module(tree):
    two = """
        static PyObject *outer(PyObject *s, PyObject *a) {}
        static PyObject *inner(PyObject *s, PyObject *a) {}
        static PyMethodDef a[] = {{"f", outer, METH_O}, {NULL}};
        static PyMethodDef b[] = {{"f", inner, METH_O}, {NULL}};
        static PyModuleDef one = {PyModuleDef_HEAD_INIT, "first", NULL, -1, a};
        static PyModuleDef other = {PyModuleDef_HEAD_INIT, "second", NULL, -1, b};
        PyMODINIT_FUNC PyInit_two(void) {
            PyObject *sub = PyModule_Create(&other), *m;
            if ((m = PyModule_Create(&one)) == NULL) return NULL;
            PyModule_AddObject(m, "sub", sub);
            return m;
        }
    """
    files = {"real.c": c_module("real", "real_f", called="stated"), "two.c": two}
    expected = {
        "real.f()": "real.c::real_f",
        "stated.f()": None,
        "two.f()": "two.c::outer",
        "two.sub.f()": "two.c::inner",
        "second.f()": None,
    }
    check(tree, files, "import real, stated, two, second\n", expected)


def test_modules_of_one_name_are_told_apart(tree):
    files = {
        **{f"{package}/__init__.py": "" for package in "abcde"},
        "a/_core.c": c_module("_core", "of_a"),
        "b/_core.c": c_module("_core", "of_b"),
        "native/one.c": c_module("_ext", "of_c"),
        "native/other.c": c_module("_ext", "of_d"),
        "setup.py": 'Extension("c._ext", ["native/one.c"])\n'
        'Extension(sources=["native/other.c"], name="d._ext")\n',
    }
    head = "import a._core, b._core, c._ext, d._ext, e._ext, _ext, numpy._core\n"
    expected = {
        "a._core.f()": "a/_core.c::of_a",
        "b._core.f()": "b/_core.c::of_b",
        "c._ext.f()": "native/one.c::of_c",
        "d._ext.f()": "native/other.c::of_d",
        "e._ext.f()": None,
        "_ext.f()": None,
        "numpy._core.f()": None,
    }
    check(tree, files, head, expected)


def test_pybind11(tree):
    files = {
        "shapes.h": """
            struct Shape { int area(); int sides; };
            struct Box : Shape { void grow(int); void grow(int, int); Shape *lid(); };
            enum class Fill { Solid };
            std::vector<Box> boxes();
            void bind_shapes(int flags, py::module_ &m);
        """,
        "shapes.cpp": """
            #include "shapes.h"
            void bind_more(py::class_<Box> &cls) { cls.def("lid", &Box::lid); }
            void bind_shapes(int flags, py::module_ &m) {
                py::class_<Shape>(m, "Shape").def("area", &Shape::area)
                    .def_readonly("n", &Shape::sides);
                py::class_<Box, Shape, std::shared_ptr<Box>> box(m, "Crate");
                box.def("stretch", py::overload_cast<int, int>(&Box::grow));
                bind_more(box);
                py::enum_<Fill>(m, "Fill").value("SOLID", Fill::Solid).export_values();
                py::class_<std::string>(m, "Text").def("size", [](std::string &s) { return 1; });
                m.def("boxes", &boxes);
            }
            void unused(py::module_ &m) { m.def("never", []() {}); }
        """,
        "ext.cpp": """
            #include "shapes.h"
            int helper() { return 1; }
            PYBIND11_MODULE(ext, m, py::mod_gil_not_used()) {
                py::module_ geo = m.def_submodule("geo", "Shapes");
                bind_shapes(0, geo);
                geo.def_submodule("deep").def("f", [](int x) { return helper(); });
                { auto m = geo.def_submodule("other"); m.def("g", []() {}); }
                m.def("h", []() {});
            }
        """,
    }
    head = """
        import ext.geo.deep
        from ext import geo
        class Mine(geo.Crate): x = 1
    """
    expected = {
        "geo.Crate": "shapes.h::Box",
        "geo.Crate().area()": "shapes.h::Shape::area",
        "geo.Crate().stretch()": "shapes.h::Box::grow",
        "geo.Crate().lid().n": "shapes.h::Shape::sides",
        "Mine().area()": "shapes.h::Shape::area",
        "geo.Fill.SOLID": "shapes.h::Fill::Solid",
        "geo.SOLID": "shapes.h::Fill::Solid",
        "geo.Text().size()": "shapes.cpp::Text.size",
        "ext.geo.deep.f()": "ext.cpp::geo.deep.f",
        "geo.other.g()": "ext.cpp::geo.other.g",
        "ext.h()": "ext.cpp::h",
        "ext.g()": None,
        "ext.never()": None,
        "ext.Crate": None,
        "Mine().grow()": None,
        "geo.boxes().area()": None,
    }
    found = check(tree, files, head, expected)
    assert found.symbol("ext.cpp", "geo.deep.f").signature == "f(int x)"
    (use,) = found.repository.uses.of_file("ext.cpp")["sym-helper"]
    assert use.inside == "sym-geo.deep.f"
    assert "use.py" in found.repository.graph.importers["shapes.h"]


def test_nanobind_and_a_projects_own_macros(tree):
    files = {
        "macros.h": """
            #define OUR_MODULE(variable) NB_MODULE(ours, variable)
            #define PART(name, variable) \\
                void part_##name(nb::module_ &); \\
                Registration name(#name, part_##name); \\
                void part_##name(nb::module_ &variable)
        """,
        "ours.cpp": """
            #include "macros.h"
            struct Dog { int age; int name(); };
            OUR_MODULE(m) {
                nb::class_<Dog>(m, "Dog").def_rw("age", &Dog::age).def_prop_ro("name", &Dog::name);
                for (auto &one : registered) one.fill(m.def_submodule(one.name));
            }
        """,
        "part.cpp": '#include "macros.h"\nPART(extra, m) { m.def("f", []() {}); }\n',
        "plain.cpp": '#include "macros.h"\n#define NAME plain\nNB_MODULE(NAME, m) { m.def("g", []{}); }',
        "op.cpp": 'PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("h", []() {}); }\n',
        "setup.py": "CppExtension('ops', ['op.cpp'])\n",
    }
    expected = {
        "ours.Dog().age": "ours.cpp::Dog::age",
        "ours.Dog().name": "ours.cpp::Dog::name",
        "ours.extra.f()": "part.cpp::f",
        "plain.g()": "plain.cpp::g",
        "plain.extra.f()": None,
        "ops.h()": "op.cpp::h",
    }
    check(tree, files, "import ours, plain, ops\n", expected)


def test_a_table_that_several_platforms_fill(tree):
    prototype = "PyObject *{}(PyObject *s, PyObject *a)".format
    files = {
        "os.c": """
            #include "all.h"
            static PyMethodDef methods[] = {
                {"memory", get_memory, METH_O},
                {"page", get_page, METH_O},
                {"wrapped", WRAP(get_page), METH_O},
            };
            static PyModuleDef def = {PyModuleDef_HEAD_INIT, "_os", NULL, -1, methods};
        """,
        "all.h": '#include "bsd/mem.h"\n#include "sun/mem.h"\n#include "win/page.h"\n',
        **{f"{os}/mem.h": prototype("get_memory") + ";\n" for os in ("bsd", "sun")},
        **{f"{os}/mem.c": prototype("get_memory") + " {}\n" for os in ("bsd", "sun")},
        "win/page.h": prototype("get_page") + ";\n",
        "win/paging.c": prototype("get_page") + " {}\n",
        "posix.c": "long get_page(void) {}\n",
    }
    expected = {
        "_os.memory()": "os.c::methods.memory",
        "_os.page()": "win/paging.c::get_page",
        "_os.wrapped()": "os.c::methods.wrapped",
    }
    found = check(tree, files, "import _os\n", expected)
    assert found.symbol("os.c", "methods.memory").line == 3
    assert found.repository.uses.definitions["os.c"] == {
        "sym-methods.page": ("win/paging.c", "sym-get_page")
    }


def test_attributes_and_overloads_of_pybind11(tree):
    source = """
        struct Vec {};
        int twice(int); int twice(float);
        PYBIND11_MODULE(core, m) {
            py::class_<Vec> vec(m, "Vec");
            m.attr("Vector") = vec;
            m.attr("limit") = 3;
            if (m.attr("read") == 3) {}
            m.def("twice", py::overload_cast<int>(&twice));
            m.def("twice", static_cast<int (*)(float)>(&twice));
        }
    """
    files = {"src/core.cpp": source, "setup.py": "CMakeExtension('far.core')\n"}
    expected = {
        "core.Vector": "src/core.cpp::Vec",
        "core.limit": "src/core.cpp::limit",
        "core.read": None,
        "core.twice()": "src/core.cpp::twice",
    }
    found = check(tree, files, "import far.core as core\n", expected)
    lines = [
        at.target and found.repository.symbol(at.target).line
        for at in found.repository.occurrences(found.file("use.py"))
        if at.target and at.target.anchor
    ]
    assert lines == [1, 6, 8]


def test_native_code_adds_to_a_module_that_it_imports(tree):
    files = {
        "ext.c": c_module("ext", "run"),
        "late.cpp": """
            void start() {
                auto found = Owned(PyImport_ImportModule("ext"));
                auto m = py::handle(found).cast<py::module>().def_submodule("late");
                m.def("g", []() {});
                py::module_::import("ext").def("h", []() {});
                py::module_::import("other").def("i", []() {});
            }
        """,
        "reader.cpp": 'void read() { auto m = py::module_::import("ext"); m.attr("f")(); }\n',
    }
    expected = {"ext.late.g()": "late.cpp::late.g", "ext.h()": "late.cpp::h", "ext.i()": None}
    found = check(tree, files, "import ext\n", expected)
    assert found.imports("use.py") == {"ext": ["ext.c", "late.cpp"]}


def test_a_call_may_import_a_module(tree):
    head = """
        import importlib, pytest
        from pytest import importorskip
        from helpers import import_module
        a = pytest.importorskip("ext")
        b = importlib.import_module("ext")
        c = importorskip("ext")
        d = import_module("ext")
        e = importlib.import_module(f"{prefix}ext")
    """
    expected = {f"{name}.f()": "ext.c::run" if name in "abc" else None for name in "abcde"}
    found = check(tree, {"ext.c": c_module("ext", "run")}, head, expected)
    assert found.links("use.py", 4) == {"ext": "ext.c"}


def test_shared_libraries(tree):
    files = {
        "a.c": "int add(void) {}\nstatic int hidden(void) {}\nint twice(void) {}\nint puts() {}\n",
        "b.c": "int twice(void) {}\n",
        "c.h": 'extern "C" {\nint declared();\n}\n',
        "c.cpp": 'extern "C" int marked() {}\nint mangled() {}\nint declared() {}\n',
        "lib.rs": '#[unsafe(no_mangle)]\npub extern "C" fn rusty() {}\npub fn plain() {}\n',
        "build.py": 'import cffi\nffi = cffi.FFI()\nffi.set_source("_built", "")\n',
    }
    head = """
        import ctypes, cffi
        from _built import lib as built
        from elsewhere import lib as foreign
        lib = ctypes.CDLL("./libours.so")
        loaded = ctypes.cdll.LoadLibrary(path)
        libc = ctypes.CDLL("libc.so.6")
        typed: ctypes.CDLL = find()
        ffi = cffi.FFI()
        opened = ffi.dlopen(path)
    """
    expected = {
        **{f"{name}.add()": "a.c::add" for name in ("lib", "loaded", "typed", "opened", "built")},
        "lib.marked()": "c.cpp::marked",
        "lib.declared()": "c.cpp::declared",
        "lib.rusty()": "lib.rs::rusty",
        **{f"lib.{name}()": None for name in ("hidden", "twice", "mangled", "plain")},
        "libc.puts()": None,
        "foreign.add()": None,
    }
    check(tree, files, head, expected)
