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
            "d.c": program,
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
    for path in ("a.c", "b.c", "d.c"):
        assert found.links(path, 2) == {"setup": f"{path}::setup"}
        assert found.file(path).record.entry_line == 2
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


def test_overloads_are_linked_only_where_the_count_decides(tree):
    found = tree.analyse(
        {
            "box.cpp": """
                struct Box {
                  int& value() { return v; }
                  const int& value() const { return v; }
                  static int& field(Raw& raw) { return raw.i; }
                  static const int& field(const Raw& raw) { return raw.i; }
                };
                void put(a::Key key) {}
                void put(b::Key key) {}
                void put(a::Key key, int times) {}
                #if FAST
                void run(int n) {}
                #else
                void run(int) {}
                #endif
                void f(Box box, Raw raw) {
                  box.value(); box.field(raw); put(key);
                  put(key, 2); run(1);
                  std::to_string(1);
                }
                namespace std { string to_string(Box box) {} }
            """
        }
    )
    assert found.links_at("box.cpp", "box.value()") == {}
    assert found.links_at("box.cpp", "std::to_string") == {}
    file = found.file("box.cpp")
    calls = [
        k for k in found.repository.occurrences(file) if file.record.lines.line_of(k.start) == 17
    ]
    assert [found.repository.symbol(call.target).line for call in calls if call.target] == [9, 11]


def test_a_header_may_count_on_what_its_includers_agree_on(tree):
    found = tree.analyse(
        {
            "pool.h": "struct Pool { void open(); };\n",
            "holder.h": "struct Holder {\n  Pool* pool;\n};\n",
            "all.h": '#include "pool.h"\n#include "holder.h"\n',
            "use.cpp": '#include "all.h"\nvoid f(Holder h) {\n  h.pool->open();\n}\n',
            "either.h": "Item first();\n",
            "a.cpp": 'struct Item {};\n#include "either.h"\n',
            "b.cpp": 'struct Item {};\n#include "either.h"\n',
        }
    )
    assert found.links("holder.h", 2) == {"Pool": "pool.h::Pool"}
    assert found.links("use.cpp", 3)["open"] == "pool.h::Pool::open"
    assert found.links("either.h", 1) == {}


def test_a_stand_in_for_one_platform_is_not_what_others_call(tree):
    found = tree.analyse(
        {
            "io.c": """
                #ifdef _WIN32
                #define fopen wide_fopen
                #define chmod(path, mode) 0
                #define pause_for(time) Sleep(time)
                #else
                #define pause_for(time) usleep(time)
                #endif
                #define twice(x) x + x
                void f(void) { fopen(a, b); chmod(a, b); pause_for(twice(1)); }
            """
        }
    )
    assert found.links("io.c", 9) == {"pause_for": "io.c::pause_for", "twice": "io.c::twice"}
