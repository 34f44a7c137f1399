def test_python_leads_into_method_tables(tree):
    found = tree.analyse(
        {
            "pkg/__init__.py": "",
            "pkg/use.py": "from . import _fast as c\nc.add(1)\nc.far()\nc.method()\n",
            "src/add.h": "PyObject *fast_add(PyObject *s, PyObject *a);\n",
            "src/add.c": '#include "add.h"\nPyObject *fast_add(PyObject *s, PyObject *a) {}\n',
            "src/far.c": """
                static PyObject *far(PyObject *s, PyObject *a) {}
                PyMethodDef far_methods[] = {{"far", far, METH_O}, {NULL}};
                static PyMethodDef of_a_type[] = {{"method", far, METH_O}, {NULL}};
            """,
            "src/module.c": """
                #include "add.h"
                extern PyMethodDef far_methods[];
                static PyMethodDef methods[] = {
                #ifdef HAVE_ADD
                    {"add", (PyCFunction)fast_add, METH_VARARGS},
                #endif
                    {NULL}
                };
                static struct PyModuleDef def = {PyModuleDef_HEAD_INIT, "_fast", NULL, -1, methods};
                PyMODINIT_FUNC PyInit__fast(void) {
                    PyObject *m = PyModule_Create(&def);
                    PyModule_AddFunctions(m, far_methods);
                }
            """,
        }
    )
    assert found.links("pkg/use.py", 2)["add"] == "src/add.c::fast_add"
    assert found.links("pkg/use.py", 3)["far"] == "src/far.c::far"
    assert "method" not in found.links("pkg/use.py", 4)


def test_python_leads_into_pybind11(tree):
    found = tree.analyse(
        {
            "use.py": "import geo\ngeo.area(1)\ngeo.twice(1)\ngeo.Box().grow()\ngeo.more()\n",
            "more.cpp": 'int extra() {}\nvoid bind(py::module& m) { m.def("more", &extra); }\n',
            "geo.cpp": """
                int area(int side) { return side; }
                struct Cube { void enlarge() {} };
                void bind(py::module& m);
                PYBIND11_MODULE(geo, m) {
                  m.def("area", &area);
                  m.def("twice", [](int x) { return 2 * x; });
                  py::class_<Cube>(m, "Box").def(py::init<>()).def("grow", &Cube::enlarge);
                  bind(m);
                }
            """,
        }
    )
    assert found.links("use.py", 2)["area"] == "geo.cpp::area"
    assert found.links("use.py", 3)["twice"] == "geo.cpp::twice"
    assert found.links("use.py", 4)["grow"] == "geo.cpp::Cube::enlarge"
    assert found.links("use.py", 5)["more"] == "more.cpp::extra"
