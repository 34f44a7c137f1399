"""A name in a comment leads to a symbol only where that is certain."""

from sphinx_repodoc.pages.blocks import Paragraph, Ref, Symbols, Terms, Topic
from sphinx_repodoc.pages.book import Book


def refs(parts):
    for part in parts:
        if isinstance(part, Paragraph):
            yield from (word for word in part.phrase if isinstance(word, Ref))
        elif isinstance(part, Topic):
            yield from refs(part.parts)
        elif isinstance(part, Terms):
            yield from refs(Paragraph(term.name) for term in part.terms)


def links(tree, files, path, qualname):
    """{"get": "pool.py::Pool.get"}, for the comment that is shown with one symbol."""
    repository = tree.commit(files).load()
    blocks = (block for section in Book(repository).page(path).sections for block in section.blocks)
    entries = list(next(block for block in blocks if isinstance(block, Symbols)).entries)
    for entry in entries:
        entries += entry.members
    found = refs(next(entry for entry in entries if entry.qualname == qualname).comment)
    return {ref.text: ref.path + ref.anchor.replace("sym-", "::") for ref in found}


def python(tree, docstring):
    files = {
        "lib/__init__.py": "from .errors import Empty, Full\ndef max(): ...\n",
        "lib/errors.py": "class Empty: ...\nclass Full: ...\nclass Hidden: ...\n",
        "lib/json.py": "def dumps(): ...\n",
        "lib/yaml.py": "def load(): ...\n",
        "other/thing.py": "class Thing: ...\n",
        "lib/base.py": "class Base:\n    def close(self): ...\n",
        "lib/pool.py": f'''
            from .base import Base
            from .errors import Empty
            def close(): ...
            def make_pool(): ...
            class Pool(Base):
                size = limit = 1
                def get(self, limit):
                    """{docstring}"""
        ''',
    }
    return links(tree, files, "lib/pool.py", "Pool.get")


def test_python_roles_resolve_from_their_own_place(tree):
    text = ":meth:`close` :func:`close()` :attr:`size` :exc:`Empty` :class:`Full` :mod:`lib.base`"
    assert python(tree, text + " :class:`~lib.errors.Hidden` `make_pool`") == {
        "close": "lib/base.py::Base.close",
        "close()": "lib/pool.py::close",
        "size": "lib/pool.py::Pool.size",
        "Empty": "lib/errors.py::Empty",
        "Full": "lib/errors.py::Full",
        "lib.base": "lib/base.py",
        "Hidden": "lib/errors.py::Hidden",
        "make_pool": "lib/pool.py::make_pool",
    }


def test_python_names_in_doubt_get_no_link(tree):
    text = ":func:`json.dumps` :func:`yaml.load` :func:`max` :class:`Thing` :class:`make_pool`"
    assert python(tree, text + " :attr:`limit` :class:`!Empty` ``Empty`` `close` :meth:`get`") == {}


def test_javadoc_tells_overloads_by_their_arguments(tree):
    files = {
        "p/Empty.java": "package p;\npublic class Empty { int code; }\n",
        "p/Pool.java": """
            package p;
            class Pool {
              void get() {}
              void get(int n) {}
              /**
               * {@link #get(int)}, {@link #get}, {@link Empty#code the code}, {@link String}.
               * @throws Empty if so
               */
              void put() {}
            }
        """,
    }
    found = links(tree, files, "p/Pool.java", "Pool.put")
    assert found.pop("get(int)").startswith("p/Pool.java::Pool.get-")
    assert found == {"the code": "p/Empty.java::Empty.code", "Empty": "p/Empty.java::Empty"}


def test_rust_and_go(tree):
    files = {
        "Cargo.toml": '[package]\nname = "a"\n',
        "src/errors.rs": "pub struct Empty;\n",
        "src/lib.rs": """
            mod errors;
            pub struct Pool { size: u8 }
            impl Pool {
                /// [`Self::put`], [Pool], [`Pool::size`], [it](crate::errors::Empty), [`Empty`].
                fn get() {}
                fn put() {}
            }
        """,
        "go.mod": "module a\n",
        "a.go": "package a\n\n// New makes a [Pool] for [Pool.Get], not [Other].\nfunc New() {}\n",
        "b.go": "package a\n\ntype Pool struct{}\n\nfunc (p *Pool) Get() {}\n",
    }
    assert links(tree, files, "src/lib.rs", "Pool::get") == {
        "Self::put": "src/lib.rs::Pool.put",
        "Pool": "src/lib.rs::Pool",
        "Pool::size": "src/lib.rs::Pool.size",
        "it": "src/errors.rs::Empty",
    }
    assert links(tree, {}, "a.go", "New") == {"Pool": "b.go::Pool", "Pool.Get": "b.go::Pool.Get"}


def test_typescript_and_csharp(tree):
    files = {
        "pool.ts": "export class Pool { get() {} }\nexport class Other {}\n",
        "use.ts": """
            import { Pool } from "./pool";
            interface Options {}
            /** {@link Pool#get}, {@link Options}, {@link Other}. */
            export function use(pool: Pool) {}
        """,
        "A.cs": """
            class A {
              /// <summary><see cref="B.Run"/>, <see cref="Stop"/>, <see cref="C"/>.</summary>
              void Go() {}
              void Stop() {}
            }
            class B { public void Run() {} }
        """,
    }
    assert links(tree, files, "use.ts", "use") == {
        "Pool.get": "pool.ts::Pool.get",
        "Options": "use.ts::Options",
    }
    assert links(tree, {}, "A.cs", "A.Go") == {"B.Run": "A.cs::B.Run", "Stop": "A.cs::A.Stop"}


def test_a_borrowed_comment_resolves_where_it_was_written(tree):
    files = {
        "base.h": r"""
            namespace net { void wait(); }
            struct Base {
              struct Key {};
              /// Takes a \ref Key after \ref net::wait.
              virtual void run();
            };
        """,
        "child.cpp": """
            #include "base.h"
            struct Child : Base {
              struct Key {};
              void run() override {}
            };
        """,
    }
    assert links(tree, files, "child.cpp", "Child::run") == {
        "Key": "base.h::Base.Key",
        "net::wait": "base.h::net.wait",
    }
