"""Which methods override or implement which, in every language with types."""

import json
import random

import pytest

from sphinx_repodoc.cli.scan import scan_json
from sphinx_repodoc.model import Flag


def bases(found, path):
    """["Fast.get -> Pool.get"], in the order of the file."""
    repository, record = found.repository, found.file(path).record
    rows = sorted(repository.overrides.bases_of(path).items(), key=lambda r: record.at(r[0]).line)
    return [
        f"{record.at(anchor).qualname} -> "
        + ", ".join(repository.symbol(base).qualname for base in targets)
        for anchor, targets in rows
    ]


def derived(found, path):
    """{"Pool.get": ["fast.py:3 Fast.get"]}"""
    repository = found.repository
    return {
        found.file(path).record.at(anchor).qualname: [
            f"{target.path}:{repository.symbol(target).line} {name}" for target, name in rows
        ]
        for anchor, rows in repository.overrides.derived_from(path).items()
    }


def test_python(tree):
    base = """
        class Root:
            def get(self): ...
            def put(self): ...
            def __hide(self): ...
            @property
            def size(self): ...
        class Left(Root):
            put = None
        class Right(Root):
            def get(self): ...
    """
    use = """
        from outside import Other
        from base import *
        class Both(Left, Right):
            def get(self): ...
            def put(self): ...
            def __hide(self): ...
            @property
            def size(self): ...
            @size.setter
            def size(self, value): ...
        class Hidden(Other, Root):
            def get(self): ...
        class Seen(Root, Other):
            def get(self): ...
        class Loop(Loop):
            def get(self): ...
    """
    found = tree.analyse({"base.py": base, "use.py": use})
    assert bases(found, "use.py") == [
        "Both.get -> Right.get",
        "Both.size -> Root.size",
        "Both.size -> Root.size",
        "Seen.get -> Root.get",
    ]
    assert derived(found, "base.py") == {
        "Root.get": ["base.py:10 Right.get", "use.py:14 Seen.get"],
        "Right.get": ["use.py:4 Both.get"],
        "Root.size": ["use.py:8 Both.size"],
    }
    symbols = json.loads("".join(scan_json(found.repository)))["files"][1]["symbols"]
    assert [one["overrides"] for one in symbols[:3]] == [[], [{"path": "base.py", "line": 10}], []]


def test_only_what_a_name_still_means_is_overridden(tree):
    source = """
        class Base:
            @property
            def size(self): return 1
            @size.setter
            def size(self, value): pass
            def get(self): return 1
            def get(self): return 2
        class Mine(Base):
            @property
            def size(self): return 2
            def get(self): return 3
    """
    found = tree.analyse({"sizes.py": source})
    symbols = json.loads("".join(scan_json(found.repository)))["files"][0]["symbols"]
    assert [[base["line"] for base in one["overrides"]] for one in symbols[-2:]] == [[3], [7]]


def test_a_shared_mixin_keeps_its_place_in_pythons_method_order(tree):
    source = """
        from typing import Generic, TypeVar
        T = TypeVar("T")
        class Mixin:
            def get(self): ...
        class Base(object):
            def get(self): ...
        class View(Mixin, Base, Generic[T]): ...
        class Audited(Generic[T], Mixin): ...
        class Page(View[T], Audited[T]):
            def get(self): ...
        class Refused(Mixin, View):
            def get(self): ...
    """
    found = tree.analyse({"views.py": source})
    assert bases(found, "views.py") == ["Page.get -> Mixin.get"]


@pytest.mark.parametrize("suffix", ["py", "pyx"])
def test_random_classes_override_what_python_says(tree, suffix):
    generator, classes, lines, expected = random.Random(3), [], [], []
    while len(classes) < 150:
        recent = classes[len(classes) // 15 * 15 :]
        parents = generator.sample(recent, min(len(recent), generator.randrange(4)))
        members = dict.fromkeys(generator.sample("abcdef", 2))
        try:
            made = type(f"K{len(classes)}", tuple(parents), members)
        except TypeError:
            continue
        classes.append(made)
        lines.append(f"class {made.__name__}({', '.join(one.__name__ for one in parents)}):")
        for name in members:
            lines.append(f"    def {name}(self): pass")
            owners = [one.__name__ for one in made.__mro__[1:] if name in vars(one)]
            expected += [f"{made.__name__}.{name} -> {owner}.{name}" for owner in owners[:1]]
    path = f"classes.{suffix}"
    assert bases(tree.analyse({path: "\n".join(lines)}), path) == expected


def test_type_variables(tree):
    source = """
        import typing as t
        from typing_extensions import ParamSpec as Spec
        from ._compat import TypeVarTuple
        T = t.TypeVar("T")
        P = Spec("P")
        Same = T
        Id = t.NewType("Id", int)
        class Pool:
            Ts = TypeVarTuple("Ts")
    """
    symbols = tree.analyse({"a.py": source}).file("a.py").record.symbols
    assert [s.name for s in symbols if s.flags & Flag.TYPE_VARIABLE] == ["T", "P", "Ts"]


def test_cpp(tree):
    base = """
        namespace net {
        using Size = long;
        struct Pool {
          virtual ~Pool();
          virtual int get(int count) const;
          virtual int get(char* name) = 0;
          virtual void grow(Size by) {}
          virtual void two(Size a);
          virtual void two(bool a);
          void plain();
        };
        struct Named { virtual void grow(long by, int more); virtual int get(char*); };
        }
    """
    fast = """
        #include "pool.h"
        namespace net {
        struct Fast : Pool, Named {
          ~Fast() override;
          int get(int) const;
          int get(int);
          int get(char* other) final { return 0; }
          void grow(long by) override;
          void two(long a) override;
          void plain();
        };
        struct Faster : Fast { int get(int n) const; void grow(Size by); };
        }
    """
    found = tree.analyse(
        {
            "pool.h": base,
            "pool.cpp": '#include "pool.h"\nint net::Pool::get(int count) const { return 1; }\n',
            "fast.h": fast,
            "fast.cpp": '#include "fast.h"\nnamespace net {\nint Fast::get(int) const {}\n}\n',
        }
    )
    assert [row.replace("net::", "") for row in bases(found, "fast.h")] == [
        "Fast::~Fast -> Pool::~Pool",
        "Fast::get -> Pool::get",
        "Fast::get -> Pool::get, Named::get",
        "Fast::grow -> Pool::grow",
        "Faster::get -> Fast::get",
        "Faster::grow -> Fast::grow",
    ]
    ((base,),) = found.repository.overrides.bases_of("fast.cpp").values()
    assert (base.path, found.repository.symbol(base).line) == ("pool.h", 5)
    assert derived(found, "pool.cpp") == {"net::Pool::get": ["fast.cpp:3 Fast::get"]}
    of_header = found.repository.overrides.derived_from("pool.h")[base.anchor]
    assert [target.path for target, _ in of_header] == ["fast.cpp"]


def test_java(tree):
    base = """
        package a;
        public abstract class Pool<T, N extends Number> implements Source<T[]> {
            public void put(T item) {}
            public void count(N n) {}
            public <E extends Runnable> void run(E job) {}
            public static void make() {}
            private void hide() {}
            void near() {}
            public void close() {}
        }
    """
    use = """
        package b;
        import a.*;
        class Names extends Pool<String, Long> implements Source<String[]>, Shut {
            public void put(String item) {}
            public void put(Integer overload) {}
            public void take(String... items) {}
            public void run(Runnable job) {}
            public static void make() {}
            void hide() {}
            void near() {}
            public void close() {}
        }
        abstract class Raw extends Pool { public void count(Number n) {} }
        abstract class Passed<U> extends Pool<U, Long> { public void put(U item) {} }
        interface Shut { void close(); }
        enum Mode {
            FAST { int speed() { return 2; } };
            int speed() { return 1; }
            Source<Long> source = new Source<>() { public void take(Long item) {} };
        }
    """
    source = "package a; public interface Source<S> { void take(S item); default void close() {} }"
    found = tree.analyse({"a/Pool.java": base, "a/Source.java": source, "b/Names.java": use})
    assert bases(found, "b/Names.java") == [
        "Names.put -> Pool.put",
        "Names.take -> Source.take",
        "Names.run -> Pool.run",
        "Names.close -> Pool.close, Shut.close",
        "Raw.count -> Pool.count",
        "Passed.put -> Pool.put",
        "Mode.FAST.speed -> Mode.speed",
        "Mode.(anonymous).take -> Source.take",
    ]
    assert derived(found, "a/Pool.java")["Pool.put"][0] == "b/Names.java:4 Names.put"


def test_typescript(tree):
    base = """
        export interface Source { get(): number; close(): void }
        export class Pool implements Source {
          constructor() {}
          get() { return 1 }
          close() {}
          static make() {}
          static size() {}
          #hide() {}
        }
        export interface Shut { close(): void }
    """
    use = """
        import { Pool, Shut, Source } from "./pool";
        import { Other } from "outside";
        class Fast extends Pool implements Source, Shut {
          constructor() { super() }
          get() { return 2 }
          close() {}
          static make() {}
          size() {}
          #hide() {}
        }
        class Like extends Other implements Pool {
          get() { return 3 }
          static make() {}
        }
    """
    plain = "class A { static f() {} }\nclass B extends A { static f() {} }\n"
    found = tree.analyse({"pool.ts": base, "use.ts": use, "plain.js": plain})
    assert bases(found, "use.ts") == [
        "Fast.get -> Pool.get",
        "Fast.close -> Pool.close, Shut.close",
        "Fast.make -> Pool.make",
        "Like.get -> Pool.get",
    ]
    assert bases(found, "plain.js") == ["B.f -> A.f"]


def test_rust(tree):
    library = """
        mod more;
        pub trait Source { fn get(&self); }
        pub trait Shut { fn close(&self) {} }
        pub trait Lent {}
        pub struct Pool;
        impl Shut for Pool {}
        impl Pool { fn get(&self) {} }
    """
    more = """
        use crate::{Lent, Pool, Shut, Source as From};
        impl From for Pool { fn get(&self) {} }
        impl Lent for &Pool {}
        impl From for String { fn get(&self) {} }
        impl<T: Lent> Shut for T { fn close(&self) {} }
        impl Drop for Pool { fn drop(&mut self) {} }
    """
    manifest = '[package]\nname = "a"\n'
    found = tree.analyse({"Cargo.toml": manifest, "src/lib.rs": library, "src/more.rs": more})
    assert bases(found, "src/lib.rs") == ["Pool -> Source"]
    assert bases(found, "src/more.rs") == [
        "Pool::get -> Source::get",
        "String::get -> Source::get",
        "T::close -> Shut::close",
    ]
    assert derived(found, "src/lib.rs")["Source"] == ["src/lib.rs:5 Pool"]


def test_go(tree):
    api = """
        package api
        import "io"
        type Item struct{}
        type Raw = []byte
        type Source interface { Get(a, b int, w io.Writer) (item *Item, err error) }
        type Store interface { Source; Put(Raw, ...any) }
        type Failure interface { error; Code() int }
        type Open interface { io.Closer; Code() int }
        type Number interface { ~int; Code() int }
        type Sealed interface { seal() }
        type Own int
        func (Own) seal() {}
    """
    use = """
        package use
        import (out "io"; "example.org/m/api")
        type Item struct{}
        type Pool struct{}
        func (p *Pool) Get(x int, y int, to out.Writer) (*api.Item, error) { return nil, nil }
        type Outer struct{ *Pool; Sink }
        type Sink struct{}
        func (Sink) Put(data []uint8, rest ...interface{}) {}
        type Other struct{}
        func (Other) Get(x, y int, to out.Writer) (*Item, error) { return nil, nil }
        func (Other) Code() int { return 0 }
        func (Other) seal() {}
        type Broken struct{ Other }
        func (Broken) Error() string { return "" }
        type Wrapped struct{ api.Source }
        type Shadowed struct{ Pool; Get int }
    """
    files = {"go.mod": "module example.org/m\n", "api/api.go": api, "use/use.go": use}
    found = tree.analyse(files)
    assert bases(found, "api/api.go") == ["Own -> Sealed", "Own.seal -> Sealed.seal"]
    assert bases(found, "use/use.go") == [
        "Pool -> Source",
        "Pool.Get -> Source.Get",
        "Outer -> Source, Store",
        "Sink.Put -> Store.Put",
        "Other.Code -> Failure.Code",
        "Broken -> Failure",
    ]


def test_a_circle_of_bases_leads_no_method_to_itself_or_to_a_stranger(tree):
    files = {
        "a.cpp": "struct B;\nstruct A : B { virtual void f(); };\nstruct B : A { void f(); };\n",
        "a.go": "package a\ntype A interface { B; f() }\ntype B interface { A }\ntype C struct{C}",
        "a.py": "import b\nclass A(b.B):\n    def f(self): ...\n",
        "b.py": "import a\nclass B(a.A):\n    def f(self): ...\n",
        "a.ts": "class A extends B { f() {} }\nclass B extends A { f() {} }\n",
        "A.java": "class A extends B { void f() {} }\nclass B extends A { void f() {} }\n",
        "z.cpp": "struct Z { virtual void f(); };\n",
    }
    found = tree.analyse(files)
    rows = {row.replace("::", ".") for path in files for row in bases(found, path)}
    assert rows == {"A.f -> B.f", "B.f -> A.f"}
