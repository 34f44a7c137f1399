def test_includes(tree):
    found = tree.analyse(
        {
            "net/config.h": "",
            "gfx/config.h": "",
            "net/time.h": "",
            "include/lib/api.h": "",
            "odd/place/extra.h": "",
            "far/lonely.h": "",
            "net/socket.c": """
                #include "config.h"
                #include "../gfx/config.h"
                #include <time.h>
                #include <lib/api.h>
                #include <zlib.h>
                #include "extra.h"
                #include "lonely.h"
            """,
            "net/clock.c": '#include "time.h"\n',
            "app/main.c": '#include "config.h"\n',
        },
        import_roots=["odd/place"],
    )
    assert found.imports("net/socket.c") == {
        "config.h": ["net/config.h"],
        "../gfx/config.h": ["gfx/config.h"],
        "time.h": "standard",
        "lib/api.h": ["include/lib/api.h"],
        "zlib.h": "third-party",
        "extra.h": ["odd/place/extra.h"],
        "lonely.h": "unresolved",
    }
    assert found.links("net/clock.c", 1) == {"time.h": "net/time.h"}
    assert found.imports("app/main.c") == {"config.h": "unresolved"}


def test_programs_and_platforms_stay_apart(tree):
    program = "static void setup(void) {}\nint main(void) { setup(); }\n"
    found = tree.analyse(
        {
            "a.c": program,
            "b.c": program,
            "c.c": "int main(void) { setup(); }\n",
            "posix/pid.h": "int exists(int pid);\n",
            "posix/pid.c": '#include "pid.h"\nint exists(int pid) { return 1; }\n',
            "win/pid.c": "int exists(int pid) { return 2; }\n",
            "use.c": """
                #include "posix/pid.h"
                int f(void) { return exists(1); }
                int g(int (*exists)(int)) { return exists(1); }
            """,
        }
    )
    assert found.links("b.c", 2) == {"setup": "b.c::setup"}
    assert found.links("c.c", 1) == {}
    assert found.links("use.c", 2) == {"exists": "posix/pid.c::exists"}
    assert found.links("use.c", 3) == {}
    assert found.links("posix/pid.h", 1) == {"exists": "posix/pid.c::exists"}


def test_members_through_types(tree):
    found = tree.analyse(
        {
            "pool.h": """
                #define CHECK(x) x
                namespace net {
                struct Base { void close(); void get(); };
                struct Pool : Base { void open(); void put(int); void put(char*); };
                using PoolPtr = std::shared_ptr<Pool>;
                PoolPtr make();
                }
            """,
            "pool.cpp": """
                #include "pool.h"
                using namespace net;
                void Pool::open() {
                  close();
                }
            """,
            "use.cpp": """
                #include "pool.h"
                void f(std::vector<net::Pool*> pools) {
                  auto p = net::make();
                  p->open();
                  p.get();
                  for (auto* each : pools) CHECK(each->close());
                  p->put(1);
                }
            """,
        }
    )
    assert found.links("pool.cpp", 4) == {"close": "pool.h::net::Base::close"}
    assert found.links("use.cpp", 3) == {"make": "pool.h::net::make"}
    assert found.links("use.cpp", 4) == {"open": "pool.cpp::Pool::open"}
    assert found.links("use.cpp", 5) == {}
    assert found.links("use.cpp", 6) == {
        "CHECK": "pool.h::CHECK",
        "close": "pool.h::net::Base::close",
    }
    assert found.links("use.cpp", 7) == {}


def test_commands(tree):
    cases = "TEST(Pool, Opens) {}\nTEST_P(Sizes, Fit) {}\n"
    found = tree.analyse(
        {
            "a/t.cc": cases,
            "a/BUILD": 'cc_test(\n    name = "pool_test",\n    srcs = ["t.cc"],\n)\n',
            "b/t.cc": cases,
            "b/CMakeLists.txt": "add_test(NAME t COMMAND t)\n",
            "c/t.cc": cases,
            "c/CMakeLists.txt": "gtest_discover_tests(t)\n",
            "d/t.cc": cases,
        }
    )
    assert found.command("a/t.cc", "Pool.Opens") == (
        "bazel test //a:pool_test --test_filter=Pool.Opens"
    )
    assert found.command("b/t.cc") == "GTEST_FILTER='Pool.*:*/Sizes.*/*' ctest --test-dir build"
    assert found.command("c/t.cc", "Pool.Opens") == (
        r"ctest --test-dir build -R '(^|/)Pool(/[^.]*)?\.Opens($|[/<])'"
    )
    assert found.command("d/t.cc") is None
