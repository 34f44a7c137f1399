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
    assert found.links("use.cpp", 7) == {"put": "pool.h::net::Pool::put"}


def test_overloads_in_doubt_get_no_link(tree):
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
    assert found.links_at("box.cpp", "box.value()") == {"value": "box.cpp::Box::value"}
    assert found.links_at("box.cpp", "std::to_string") == {}
    file = found.file("box.cpp")
    calls = [
        k for k in found.repository.occurrences(file) if file.record.lines.line_of(k.start) == 17
    ]
    assert [found.repository.symbol(call.target).line for call in calls if call.target] == [9, 13]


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


def test_an_overload_that_an_argument_cannot_reach_is_ruled_out(tree):
    code = """
        typedef float real;
        struct Flat { Flat(real x, real y); real x; };
        struct Deep { real z; };
        struct Wide { Wide(Flat from); };
        Flat operator-(const Flat& a, const Flat& b);
        void turn(const Flat& a, const Flat& b) {}
        void turn(const Flat& a, const Deep& b) {}
        void turn(const Flat& a, real b) {}
        template <typename T> T size(T a) { return a; }
        Flat size(const Flat& a) { return a; }
        void grow(Wide a) {}
        void grow(int a) {}
        void pick(int a) {}
        void pick(long a) {}
        void use(Flat a, Flat b, Flat* all, real r) {
            turn(a, a - b);
            turn(b, 1.0f);
            turn(a, r * 2);
            turn(b, all[0]);
            size(r);
            grow(a);
            grow(r);
            pick(r);
        }
    """
    tree.analyse({"a.cpp": code}).check_leads(
        "a.cpp",
        {
            "^turn(a, a": 6,
            "^turn(b, 1": 8,
            "^turn(a, r": 8,
            "^turn(b, all": 6,
            "^size(r": 9,
            "^grow(a": 11,
            "^grow(r": 12,
            "^pick(r": None,
        },
    )


def test_the_declaration_of_a_field_says_whether_its_object_is_const(tree):
    code = """
        struct Body {
            int mass() { return 1; }
            int mass() const { return 2; }
        };
        struct Joint {
            Body* a; const Body* b; Body c, d;
            void look() const { a->mass(); b->mass(); c.mass(); }
            void move() { c .mass(); }
        };
    """
    leads = {"a->^mass": 2, "b->^mass": 3, "c.^mass": 3, "c .^mass": 2}
    tree.analyse({"a.cpp": code}).check_leads("a.cpp", leads)


def test_a_templates_first_type_is_followed(tree):
    code = """
        struct Node { void run() {} };
        struct Other { void run() {} };
        template <class T> struct Ref { T* operator->(); T& get(); Other& rest(); int size(); };
        template <class T> T* cast(void* p);
        template <class T, class U> U second(T p);
        void use(Ref<Node> a, void* p, std::vector<Node*>::iterator i) {
            a->run(); a.get().run(); a.rest().run();
            cast<Node>(p)->run(); second<Node, int>(p).run(); (*i)->run();
        }
    """
    tree.analyse({"a.cpp": code}).check_leads(
        "a.cpp",
        {
            "a->^run": "Node::run",
            "get().^run": "Node::run",
            "rest().^run": "Other::run",
            "(p)->^run": "Node::run",
            "(p).^run": None,
            "(*i)->^run": "Node::run",
        },
    )


def test_a_call_in_a_platforms_branch_leads_to_that_branchs_definition(tree):
    code = """
        struct Timer { void reset(); void start(); };
        #if defined(__linux__)
        void Timer::start() { reset(); }
        void Timer::reset() {}
        #else
        void Timer::reset() {}
        #endif
        int load();
        #if defined(_WIN32) || defined(__CYGWIN__)
        int load() { return 0; }
        #else
        int load() { return 1; }
        #endif
        int now = load();
    """
    tree.analyse({"a.cpp": code}).check_leads("a.cpp", {"{ ^reset": 4, "= ^load": 12})


def test_a_call_of_a_template_may_mean_its_specialisation(tree):
    code = """
        struct Wall {}; struct Roof {};
        template <class T> int fill(T* in) { return 0; }
        template <> int fill<Wall>(Wall* in) { return 1; }
        void use(void* p, Wall wall, Roof roof, Far* far) {
            fill(static_cast<Wall*>(p)); fill(&wall); fill(&roof); fill(far);
        }
    """
    leads = {"^fill(static": 3, "^fill(&wall": 3, "^fill(&roof": 2, "^fill(far": None}
    tree.analyse({"a.cpp": code}).check_leads("a.cpp", leads)


def test_a_specialisation_is_meant_only_by_its_own_type(tree):
    code = """
        typedef uint16_t offset;
        template <class T> void show(T a) {}
        template <> void show<char>(char a) {}
        template <int N> void call() {}
        template <> void call<1>() {}
        void use(offset a, char b, Far c) {
            show(a); show(b); show(c); show<char>(a); show<long>(b); call<1>(); call<2>();
        }
    """
    plain = {"^show(a": 2, "^show(b": 3, "^show(c": None}
    explicit = {"^show<char>(a)": 3, "^show<long": 2, "; ^call<1": 5, "^call<2": 4}
    tree.analyse({"a.cpp": code}).check_leads("a.cpp", plain | explicit)


def test_a_templates_field_holds_its_first_type(tree):
    code = """
        struct Node { void run() {} };
        template <class T> struct Table { std::vector<T*> all; typename T::kind other; };
        #if USE_STD
        template <class T> using Maybe = std::optional<T>;
        #else
        template <class T> struct Maybe { bool has(); };
        #endif
        void use(Table<Node> a, Maybe<int> b) {
            for (auto one : a.all) one->run();
            a.other.run(); b.has();
        }
    """
    leads = {"one->^run": "Node::run", "other.^run": None, "b.^has": None}
    tree.analyse({"a.cpp": code}).check_leads("a.cpp", leads)


def test_overloads_that_differ_only_by_const_stay_apart(tree):
    files = {
        "a.h": "struct T {};\nT* top(T* a);\nconst T* top(const T* b);\n",
        "a.cpp": '#include "a.h"\nT* top(T* a) { return a; }\nconst T* top(const T* b) { return b; }\n',
        "b.cpp": '#include "a.h"\nvoid use(const T* c) { top(c); }\n',
    }
    tree.analyse(files).check_leads("b.cpp", {"^top(c": None})


def test_a_templates_parameter_is_not_the_type_that_has_its_name(tree):
    code = """
        struct Item {};
        void keep(Item a) {}
        void keep(int a) {}
        template <class Item> void pass(Item a, Item&& b) { keep(a); keep(b); }
    """
    tree.analyse({"a.cpp": code}).check_leads("a.cpp", {"^keep(a)": None, "^keep(b)": None})
