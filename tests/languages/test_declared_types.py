"""Links that follow callbacks, containers and type arguments, and where they must stop."""


def calls(target, *numbers):
    """The calls `run(1)`, `run(2)` and so on lead to *target*."""
    return {f".^run({number})": target for number in numbers}


def test_typescript(tree):
    code = """
        class Job { run(n: number) {} }
        class Night extends Job { run(n: number) {} }
        class Other { run(n: number) {} }
        class Box<T> { item: T; get(): T {} each(visit: (one: T) => void) {} }
        class Jobs extends Box<Job> {}
        type Handler = (job: Job) => void;
        declare function first<T>(all: T[]): T;
        declare function listen(options: { on: Handler }): void;
        async function main(list: Job[], named: Map<string, Job>, jobs: Jobs, later: Promise<Job>) {
          list.filter((a) => a.run(1)).map((b) => b.run(2));
          named.get("a").run(3);
          for (const [, job] of named) job.run(4);
          jobs.each((job) => job.run(5));
          jobs.get().run(6);
          first(list).run(7);
          listen({ on: (job) => job.run(8) });
          (await later).run(9);
          const handler: Handler = (job) => job.run(10);
        }
        function doubt(list: Job[], either: Job | Other, job: Job) {
          list.map(() => new Other()).forEach((made) => made.run(20));
          list.forEach((_, index) => index.run(21));
          either.run(22);
          if (job instanceof Night) job.run(23);
        }
    """
    expected = calls("Job.run", *range(1, 11)) | calls(None, 20, 21, 22) | calls("Night.run", 23)
    tree.analyse({"a.ts": code}).check_leads("a.ts", expected)


def test_java(tree):
    code = """
        import java.util.*;
        class Job { void run(int n) {} }
        interface Visitor<T> { void visit(T one); }
        class Box<T> { T get() {} void each(Visitor<T> visitor) {} }
        class Main<J extends Job> {
          <T> T make(Class<T> kind) {}
          void main(List<Job> list, Map<String, Job> named, Box<Job> box, J bounded, Box<?> any) {
            list.stream().filter(a -> a.run(1)).forEach(b -> b.run(2));
            for (var entry : named.entrySet()) entry.getValue().run(3);
            box.each(job -> job.run(4));
            box.get().run(5);
            bounded.run(6);
            make(Job.class).run(7);
            list.stream().map(Object::toString).forEach(text -> text.run(20));
            any.get().run(21);
          }
        }
    """
    expected = calls("Job.run", *range(1, 8)) | calls(None, 20, 21)
    tree.analyse({"Main.java": code}).check_leads("Main.java", expected)


def test_javas_overloads(tree):
    code = """
        class Out {
          void put(long n) {}
          void put(Integer n) {}
          void put(Object any) {}
          void put(Base base) {}
          void put(String text, Object... more) {}
          static class Base {}
          static class Derived extends Base {}
          void main(Derived derived, Far far) {
            put(1); put(derived); put("a"); put("b", 2); put(far.away());
          }
        }
    """
    expected = {"^put(1": 2, "^put(derived": 5, '^put("a': 4, '^put("b': 6, "^put(far": None}
    tree.analyse({"Out.java": code}).check_leads("Out.java", expected)


def test_python(tree):
    code = """
        from typing import Callable, Generic, TypeVar
        T = TypeVar("T")
        class Job:
            def run(self, n): pass
        class Box(Generic[T]):
            def get(self) -> T: ...
        def each(visit: Callable[[Job], None]): pass
        def make(): return Job()
        def main(jobs: list[Job], named: dict[str, Job], box: Box[Job], pair: tuple[int, Job]):
            jobs[0].run(1)
            [job.run(2) for job in sorted(jobs)]
            for name, one in named.items(): one.run(3), name.run(20)
            box.get().run(4)
            each(lambda given: given.run(5))
            number, second = pair
            second.run(6), number.run(21)
            make().run(7)
            for key in named: key.run(22)
    """
    expected = calls("Job.run", *range(1, 8)) | calls(None, 20, 21, 22)
    tree.analyse({"a.py": code}).check_leads("a.py", expected)


def test_pytests_fixtures(tree):
    plugin = """
        import pytest
        class Job:
            def run(self, n): pass
        @pytest.fixture
        def job():
            made = Job()
            yield made
        @pytest.fixture(name="spare")
        def make_spare(job): return job
    """
    cases = """
        import pytest
        def test_one(job, spare): job.run(1), spare.run(2)
        @pytest.mark.parametrize("job", [1])
        def test_given(job): job.run(20)
        def helper(job): job.run(21)
        class TestOwn:
            @pytest.fixture
            def job(self): return unknown()
            def test_it(self, job): job.run(22)
    """
    files = {"tests/conftest.py": plugin, "tests/unit/test_a.py": cases, "other/test_b.py": cases}
    found = tree.analyse(files)
    expected = calls("tests/conftest.py::Job.run", 1, 2) | calls(None, 20, 21, 22)
    found.check_leads("tests/unit/test_a.py", expected | {"one(^job": "tests/conftest.py::job"})
    found.check_leads("other/test_b.py", calls(None, 1, 2))


def test_rust(tree):
    code = """
        struct Job;
        impl Job { fn run(&self, n: u8) {} }
        fn each<F: Fn(u8, &Job)>(visit: F) {}
        fn main(jobs: Vec<Job>, maybe: Option<Job>) {
            jobs.iter().for_each(|job| job.run(1));
            maybe.map(|job| job.run(2));
            each(|_, job| job.run(3));
            each(|number, _| number.run(20));
        }
    """
    found = tree.analyse({"Cargo.toml": '[package]\nname = "a"\n', "src/lib.rs": code})
    found.check_leads("src/lib.rs", calls("Job::run", 1, 2, 3) | calls(None, 20))


def test_cpp(tree):
    code = """
        struct Job {
          void run(int n);
          void put(int n) {}
          void put(const char *text) {}
          int size() {}
          int size() const {}
        };
        void f(std::map<int, Job> &named, std::vector<Job> list, const Job &fixed, Job free, long n) {
          named[0].run(1);
          named.find(0)->second.run(2);
          for (auto &entry : named) entry.second.run(3), entry.first.run(20);
          (*list.begin()).run(4);
          free.put(1), free.put("a"), free.put(n), free.put(unknown);
          fixed.size(), free.size();
        }
    """
    overloads = {"^put(1": 3, '^put("a': 4, "^put(n": 3, "^put(unknown": None}
    overloads |= {"fixed.^size": 6, "free.^size": 5}
    expected = calls("Job::run", 1, 2, 3, 4) | calls(None, 20) | overloads
    tree.analyse({"a.cc": code}).check_leads("a.cc", expected)


def test_typescripts_overloaded_calls_and_computed_types(tree):
    code = """
        class Job { run(n: number) {} }
        class Other { run(n: number) {} }
        type Step = ((job: Job) => void) | ((job: Job, last: boolean) => Promise<void>)
        interface Route {
          <S extends Step>(step: S): void
          // With a path.
          <P extends string>(path: P, ...steps: [Step, ...Step[]]): void
        }
        interface Mixed {
          (kind: "job", step: (job: Job) => void): Job
          (kind: "other", step: (other: Other) => void): Other
        }
        type Maker = Readonly<{ make(): Job }>
        type Only<T> = T extends string ? Job : never
        function main(route: Route, mixed: Mixed, maker: Maker, only: Only<"">, both: Job & Far) {
          route((job) => job.run(1))
          route("/", (a) => a.run(2), (b) => b.run(3))
          maker.make().run(4), only.run(5), both.run(6)
          mixed("other", (one) => one.run(20)).run(21)
        }
    """
    found = tree.analyse({"a.ts": code})
    found.check_leads("a.ts", calls("Job.run", *range(1, 7)) | calls(None, 20, 21))
    assert found.symbol("a.ts", "Maker").signature == "type Maker = Readonly<{…}>"


def test_cpp_overloads_by_the_declared_types_of_arguments(tree):
    code = """
        struct Text {};
        void put(int n) {}
        void put(const Text &text) {}
        void put(Text &&text) {}
        void put(const std::string &name) {}
        struct Page { int size() const; Text title; const Text &first(); Text copy(); };
        void f(Page page, Text text) {
          put(page.size()), put(page.title), put(page.first()), put(page.copy());
          put(std::move(text)), put(Text()), put("a"), put(far());
        }
    """
    kept = {"^put(page.size": 2, "^put(page.title": 3, "^put(page.first": 3, '^put("a': 5}
    moved = dict.fromkeys(("^put(page.copy", "^put(std::move", "^put(Text()"), 4)
    tree.analyse({"a.cc": code}).check_leads("a.cc", kept | moved | {"^put(far": None})


def test_a_member_that_a_specialisation_has_too_gets_no_link(tree):
    code = """
        template <class T> struct Slot { void run(int) {} void only() { this->run(1); } };
        template <class T> struct Slot<T *> { void run(int) {} };
        void f(Slot<int *> slot, Slot<int> plain) { slot.run(20), plain.only(); }
    """
    expected = {">^run(1": 1, ".^run(20": None, ".^only": 1}
    tree.analyse({"a.cc": code}).check_leads("a.cc", expected)


def test_the_object_that_a_javascript_function_returns(tree):
    code = """
        function make() {
          function halt() {}
          return { size: 1, run(n) { this.halt() }, halt }
        }
        function either(a) { if (a) return { run(n) {} }; return { run(n) {} } }
        make().run(1), either().run(20)
    """
    found = tree.analyse({"a.js": code})
    found.check_leads("a.js", calls("make.run", 1) | calls(None, 20) | {"this.^halt": 2})
    assert "field make.size" not in found.symbols("a.js")
