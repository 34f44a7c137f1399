"""Python leads into Rust through PyO3, and stubs lead to what implements them."""

import pytest

from sphinx_repodoc.analysis.api_objects import ApiObject
from sphinx_repodoc.index.occurrences import Target
from sphinx_repodoc.model import Flag

from bindings import check

CARGO = {"Cargo.toml": '[package]\nname = "demo"\nedition = "2021"\n'}


def test_classes(tree):
    files = {
        **CARGO,
        "src/lib.rs": """
            mod methods;
            #[pyclass(subclass)]
            pub struct Base;
            #[pymethods]
            impl Base { fn inherited(&self) {} }
            #[cfg_attr(feature = "python", pyo3::pyclass(name = "Pool", extends = Base))]
            pub struct PyPool {
                #[pyo3(get, name = "limit")]
                most: u32,
                hidden: u32,
            }
            #[pyclass(get_all, rename_all = "camelCase")]
            pub struct Lease { time_left: u32 }
            #[pyclass]
            #[pyo3(rename_all = "SCREAMING_SNAKE_CASE")]
            enum Mode { ReadOnly, #[pyo3(name = "RW")] ReadWrite }
            #[pymodule]
            fn demo(m: &Bound<'_, PyModule>) -> PyResult<()> {
                m.add_class::<PyPool>()?;
                m.add_class::<Mode>()
            }
        """,
        "src/methods.rs": """
            use crate::{Lease, PyPool};
            #[pymethods]
            impl PyPool {
                #[new]
                fn make() -> Self {}
                #[setter]
                fn set_size(&mut self, size: u32) {}
                #[getter]
                fn get_size(&self) -> u32 {}
                #[getter(r#type)]
                fn kind(&self) -> u32 {}
                #[setter(secret)]
                fn put(&mut self, value: u32) {}
                #[pyo3(name = "get", signature = (name = "x", wait = true))]
                fn py_get(&self) -> PyResult<Py<Lease>> {}
                #[pyo3(signature = (name = "x"))]
                fn all(&self) -> Vec<Lease> {}
                #[classattr]
                const MAX: u32 = 1;
            }
            impl PyPool { fn get(&self) {} fn internal(&self) {} }
        """,
    }
    expected = {
        "demo.Pool": "src/lib.rs::PyPool",
        "demo.Pool.__new__": "src/methods.rs::PyPool::make",
        "pool.size": "src/methods.rs::PyPool::get_size",
        "pool.type": "src/methods.rs::PyPool::kind",
        "pool.secret": "src/methods.rs::PyPool::put",
        "pool.get()": "src/methods.rs::PyPool::py_get",
        "pool.all()": "src/methods.rs::PyPool::all",
        "pool.MAX": "src/methods.rs::PyPool::MAX",
        "pool.limit": "src/lib.rs::PyPool::most",
        "pool.inherited()": "src/lib.rs::Base::inherited",
        "pool.get().timeLeft": "src/lib.rs::Lease::time_left",
        "demo.Mode.READ_ONLY": "src/lib.rs::Mode::ReadOnly",
        "demo.Mode.RW": "src/lib.rs::Mode::ReadWrite",
        **{f"pool.{name}": None for name in ("hidden", "most", "internal", "py_get", "make")},
        "pool.all().timeLeft": None,
        "demo.PyPool": None,
        "demo.Lease": None,
    }
    check(tree, files, "import demo\npool = demo.Pool()\n", expected)


def test_functions_and_submodules(tree):
    files = {
        **CARGO,
        "src/lib.rs": """
            mod parts;
            #[pyfunction]
            #[pyo3(name = "add")]
            fn py_add() {}
            #[pyfunction]
            fn unlisted() {}
            #[pymodule]
            #[pyo3(name = "demo")]
            fn init(py: Python, m: &PyModule) -> PyResult<()> {
                m.add_function(wrap_pyfunction!(py_add, m)?)?;
                let child = PyModule::new(py, "child")?;
                parts::register(py, &child)?;
                m.add_submodule(&child)?;
                m.add_wrapped(wrap_pymodule!(parts::declared))?;
                m.add_submodule(&parts::made(py)?)?;
                #[pyfn(m)]
                fn nested() {}
                Ok(())
            }
        """,
        "src/parts.rs": """
            #[pyfunction(name = "two")]
            fn second() {}
            pub fn register(py: Python, m: &Bound<'_, PyModule>) -> PyResult<()> {
                let f = wrap_pyfunction!(second, m).unwrap();
                m.add_function(f)
            }
            pub fn made(py: Python) -> PyResult<Bound<PyModule>> {
                let m = PyModule::new(py, "built")?;
                m.add("three", wrap_pyfunction!(second, &m)?)?;
                Ok(m)
            }
            #[pymodule]
            pub mod declared {
                #[pymodule_export]
                use super::second;
                use crate::unlisted;
                #[pyfunction]
                fn inline() {}
                fn helper() {}
                #[pymodule]
                mod inner { #[pyclass] struct Unit; }
            }
        """,
    }
    expected = {
        "demo.add()": "src/lib.rs::py_add",
        "demo.nested()": "src/lib.rs::init::nested",
        "demo.child.two()": "src/parts.rs::second",
        "demo.built.three()": "src/parts.rs::second",
        "demo.declared.two()": "src/parts.rs::second",
        "demo.declared.inline()": "src/parts.rs::declared::inline",
        "demo.declared.inner.Unit": "src/parts.rs::declared::inner::Unit",
        **{f"demo.{name}": None for name in ("py_add", "unlisted", "two", "declared.helper")},
        "demo.declared.unlisted": None,
        "declared.inline": None,
        "init.add": None,
    }
    check(tree, files, "import demo, declared, init\n", expected)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pyproject.toml", '[tool.maturin]\nmodule-name = "a._lib"\n'),
        (
            "pyproject.toml",
            '[[tool.setuptools-rust.ext-modules]]\ntarget = "a._lib"\npath = "rust/Cargo.toml"\n',
        ),
        ("setup.py", 'setup(rust_extensions=[RustExtension("a._lib", "rust/Cargo.toml")])\n'),
    ],
)
def test_the_build_says_which_package_has_a_module(tree, name, text):
    files = {
        name: text,
        "rust/Cargo.toml": CARGO["Cargo.toml"],
        "rust/src/lib.rs": "#[pymodule]\nmod _lib { #[pyfunction] fn f() {} }\n",
        "a/__init__.py": "",
        "b/__init__.py": "",
    }
    expected = {"a._lib.f()": "rust/src/lib.rs::_lib::f", "b._lib.f()": None}
    check(tree, files, "import a._lib, b._lib\n", expected)


STUBBED = {
    **CARGO,
    "src/lib.rs": """
        mod pool;
        #[pymodule]
        mod _core { #[pymodule_export] use crate::pool::{Pool, open}; }
    """,
    "src/pool.rs": """
        #[pyclass]
        pub struct Pool;
        #[pymethods]
        impl Pool {
            #[new]
            fn new() -> Self {}
            fn get(&self) {}
            fn undeclared(&self) {}
        }
        #[pyfunction]
        pub fn open() -> PyObject {}
    """,
    "demo/__init__.py": "from ._core import *\n",
    "demo/_core.pyi": """
        class Pool:
            def __init__(self) -> None: ...
            def get(self) -> None:
                "Take one."
            def only_declared(self) -> None: ...
        def open() -> Pool: ...
    """,
    "tests/test_demo.py": "import demo\ndef test_get():\n    demo.open().get()\n",
}


def test_a_stub_leads_to_native_code(tree):
    expected = {
        "demo.Pool": "src/pool.rs::Pool",
        "demo.open().get()": "src/pool.rs::Pool::get",
        "demo.open().undeclared()": "src/pool.rs::Pool::undeclared",
        "demo.open().only_declared()": "demo/_core.pyi::Pool.only_declared",
    }
    repository = check(tree, STUBBED, "import demo\n", expected).repository
    uses, code = repository.uses, repository.files["src/pool.rs"]
    assert uses.definitions["demo/_core.pyi"]["sym-Pool.__init__"].anchor == "sym-Pool.new"
    for anchor in ("sym-Pool", "sym-Pool.get"):
        assert uses.declarations(Target(code.path, anchor)) == [("demo/_core.pyi", anchor)]
    for path in (code.path, "demo/_core.pyi"):
        users = [use.path for use in uses.of_file(path)["sym-Pool.get"]]
        assert users == ["tests/test_demo.py", "use.py"]
    assert [reach.test for reach in repository.tests.reaching(code)] == ["tests/test_demo.py"]
    assert "use.py" in repository.graph.importers[code.path]
    documented = repository.lookup.api_object(ApiObject("demo.Pool.get", ""))
    assert documented == [(code.path, "sym-Pool.get")]


def test_a_stub_leads_to_python(tree):
    stub = "class Pool:\n    def get(self) -> None: ...\ndef generated() -> None: ...\n"
    files = {
        "net/__init__.py": "",
        "net/pool.py": "class Pool:\n    def get(self): pass\n",
        "net/pool.pyi": stub,
        "net-stubs/pool.pyi": stub,
    }
    expected = {
        "pool.Pool().get()": "net/pool.py::Pool.get",
        "pool.generated()": "net/pool.pyi::generated",
    }
    found = check(tree, files, "from net import pool\n", expected)
    for path in ("net/pool.pyi", "net-stubs/pool.pyi"):
        assert found.links(path, 2) == {"get": "net/pool.py::Pool.get"}
        assert found.links(path, 3) == {}
        assert found.symbol(path, "Pool").flags & Flag.DECLARATION


def test_a_stub_may_import_from_the_package_that_imports_it(tree):
    files = {
        **STUBBED,
        "demo/__init__.py": "from ._core import Pool\n",
        "demo/__init__.pyi": "class Pool:\n    def get(self) -> None: ...\n",
        "demo/_core.pyi": "from demo import Pool as Pool\n",
    }
    found = check(tree, files, "import demo\n", {"demo.Pool().get()": "src/pool.rs::Pool::get"})
    assert found.links("demo/__init__.pyi", 2) == {"get": "src/pool.rs::Pool::get"}


def test_a_python_test_reaches_the_rust_file_that_it_is_named_after(tree):
    files = {
        **STUBBED,
        "src/pool.rs": "use crate::{read::string, write::string as out};\n"
        + STUBBED["src/pool.rs"],
        "src/lib.rs": STUBBED["src/lib.rs"]
        + "mod read { mod string; } mod write { mod string; }\n",
        "src/read/string.rs": "",
        "src/write/string.rs": "",
        "tests/read/test_string.py": "import demo\ndef test_it(): pass\n",
    }
    found = tree.analyse(files)
    for folder, expected in (
        ("read", "tests/read/test_string.py"),
        ("write", "tests/test_demo.py"),
    ):
        reaches = found.repository.tests.reaching(found.file(f"src/{folder}/string.rs"))
        assert [reach.test for reach in reaches] == [expected]


def test_a_stub_leads_to_cython_and_cython_to_rust(tree):
    files = {
        **STUBBED,
        "demo/fast.pyx": "from demo import Pool\ncdef class Tree:\n    def query(self): Pool().get()\n",
        "demo/fast.pyi": "class Tree:\n    def query(self) -> None: ...\n",
    }
    found = tree.analyse(files)
    assert found.links("demo/fast.pyi", 2) == {"query": "demo/fast.pyx::Tree.query"}
    assert found.links("demo/fast.pyx", 3)["get"] == "src/pool.rs::Pool::get"
