"""An edit on either side of a binding is followed, and damaged bindings do no harm."""

import random

import pytest

from benchmarks.read_order import order_faults
from sphinx_repodoc.cli.scan import scan_json
from sphinx_repodoc.extraction.extract import Job, extract

from bindings import reached
from damage import assert_sound, damaged
from support import Found

FILES = {
    "Cargo.toml": '[package]\nname = "demo"\n',
    "pyproject.toml": '[tool.maturin]\nmodule-name = "pkg.rust"\n',
    "src/lib.rs": """
        #[pyclass(name = "Pool", extends = Base)] struct Inner { #[pyo3(get)] size: u32 }
        #[pymethods] impl Inner { #[getter(n)] fn count(&self) -> PyResult<Py<Self>> {} }
        #[pyfunction] #[pyo3(name = "f")] fn one() {}
        #[pymodule] fn rust(m: &PyModule) {
            let sub = PyModule::new(py, "sub")?;
            m.add_submodule(&sub)?;
            m.add_class::<Inner>()?;
            m.add_function(wrap_pyfunction!(one, m)?)
        }
    """,
    "pkg/__init__.py": "",
    "pkg/rust.pyi": "def f() -> None: ...\n",
    "api.c": """
        PyObject *two(PyObject *s, PyObject *a);
        static PyMethodDef rows[] = {{"f", (PyCFunction)two}, {.ml_name = "g", .ml_meth = W(x)}};
        static PyTypeObject T = {PyVarObject_HEAD_INIT(NULL, 0) .tp_methods = rows};
        static PyModuleDef def = {PyModuleDef_HEAD_INIT, "api", NULL, -1, rows};
        PyMODINIT_FUNC PyInit_api(void) {
            PyObject *m = PyModule_Create(&def);
            PyModule_AddObject(m, "T", (PyObject *)&T);
            return m;
        }
    """,
    "two.c": "PyObject *two(PyObject *s, PyObject *a) {}\n",
    "module.cpp": "void fill(py::module_ &m);\nPYBIND11_MODULE(bound, m) { fill(m); }\n",
    "fill.cpp": """
        void fill(py::module_ &m) {
            m.def("f", [](int x) {});
            m.attr("x") = py::class_<A, B>(m.def_submodule("s"), "A").def("g", (T)&A::g);
        }
    """,
    "num.pyf": "python module num\nsubroutine f\nfortranname three\nend\nend python module\n",
    "num.f90": "subroutine three\nend\n",
    "use.py": "from pkg import rust\nimport api, bound, num\nrust.f()\napi.f()\nbound.f()\nnum.f()\n",
}
EDITS = [
    ("src/lib.rs", '"f"', '"g"', "rust.f()", "pkg/rust.pyi::f"),
    ("pkg/rust.pyi", "def f", "def g", "rust.f()", None),
    ("use.py", "rust.f", "rust.g", "rust.g()", "src/lib.rs::one"),
    ("pyproject.toml", "pkg.rust", "pkg.other", "rust.g()", "pkg/rust.pyi::g"),
    ("two.c", "*two", "*gone", "api.f()", "api.c::two"),
    ("api.c", "PyInit_api", "PyInit_other", "api.f()", None),
    ("fill.cpp", "void fill", "void first() {}\nvoid fill", "bound.f()", "fill.cpp::f"),
    ("module.cpp", "fill(m);", "", "bound.f()", None),
    ("num.f90", "three", "four", "num.f()", None),
    ("num.pyf", "three", "four", "num.f()", "num.f90::four"),
]


def test_rebuilds(tree, tmp_path):
    cache = tmp_path / "cache"
    before = reached(Found(tree.commit(FILES).load(cache)))
    assert [*before.values()] == ["src/lib.rs::one", "two.c::two", "fill.cpp::f", "num.f90::three"]
    assert not list(order_faults(tree.load(), tree.load))
    for path, old, new, row, expected in EDITS:
        tree.commit({path: (tree.root / path).read_text().replace(old, new)})
        kept = tree.load(cache)
        assert reached(Found(kept))[row] == expected, path
        assert "".join(scan_json(kept)) == "".join(scan_json(tree.load())), path


@pytest.mark.parametrize(
    ("path", "language"), [("src/lib.rs", "rust"), ("api.c", "c"), ("fill.cpp", "cpp")]
)
def test_damaged(path, language):
    chance = random.Random(path)
    for _ in range(300):
        text = damaged(FILES[path], chance)
        record = extract(Job(text.encode(), language))
        assert_sound(record, text)
