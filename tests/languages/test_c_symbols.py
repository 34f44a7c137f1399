from sphinx_repodoc.addresses import symbol_anchors
from sphinx_repodoc.extraction.hints import Vocabulary
from sphinx_repodoc.index.store import Store
from sphinx_repodoc.languages.c.macros import SURVEY
from sphinx_repodoc.model import Flag

MACROS = """
    #define LIB_API __attribute__((visibility("default")))
    #define LIB_BEGIN namespace lib { inline namespace v1 {
    #define LIB_END } }
    #define LIB_RETURNS(type) extern type
    #define LIB_KEY "hunter2 and more"
"""


def test_macros_never_hide_or_pose_as_symbols(tree):
    found = tree.analyse(
        {
            "macros.h": MACROS,
            "pool.h": """
                #ifndef POOL_H
                #define POOL_H
                // Keeps connections for reuse.

                LIB_BEGIN
                /// A pool.
                class LIB_API Pool : public Base<int> {
                  UNKNOWN_OBJECT
                  DECLARE_THINGS(Pool)
                public:
                  explicit Pool(int size = 4) UNKNOWN_NOEXCEPT;
                  ~Pool();
                  bool operator==(const Pool&) const;
                  operator bool() const { return true; }
                  enum class State { idle, busy UNKNOWN_DEPRECATED("x") = 2 };
                signals:
                  int size_ GUARDED_BY(mutex_);  // how many
                };
                class UNKNOWN_API Other final {};
                UNKNOWN_API
                Pool* make();
                LIB_RETURNS(int) count(void);
                #if A
                void on_a();
                int open(int a) {
                #else
                int open() {
                #endif
                  return 0;
                }
                template <class T> void Box<T>::fill(T) {}
                LIB_END
                #endif
            """,
            "k.cu": """
                template <int N>
                __global__ void __launch_bounds__(256) add(float* x) {}
                TEST(Suite, Name) { int local; }
                int main() {}
            """,
            "old.c": """
                typedef struct { int x; } point;
                typedef void (CALLBACK *handler)(int);
                static const char *é = "😀"; int sum(a, b) int a; int b; { return a + b; }
                #define MAX(a, b) ((a) > (b) ? (a) : (b))
            """,
        }
    )
    assert found.symbols("pool.h") == [
        "namespace lib",
        "class lib::Pool",
        "method lib::Pool::Pool",
        "method lib::Pool::~Pool",
        "method lib::Pool::operator==",
        "method lib::Pool::operator bool",
        "enum lib::Pool::State",
        "constant lib::Pool::State::idle",
        "constant lib::Pool::State::busy",
        "field lib::Pool::size_",
        "class lib::Other",
        "function lib::make",
        "function lib::count",
        "function lib::on_a",
        "function lib::open",
        "function lib::open",
        "method lib::Box::fill",
    ]
    pool = found.symbol("pool.h", "lib::Pool")
    assert (pool.signature, pool.doc) == ("class LIB_API Pool : public Base<int>", "A pool.")
    assert [base.text for base in pool.bases] == ["Base<int>"]
    assert found.symbol("pool.h", "lib::Pool::Pool").arity == (0, 1)
    assert found.symbol("pool.h", "lib::Pool::size_").doc == "how many"
    assert found.symbol("pool.h", "lib::make").signature == "UNKNOWN_API Pool* make()"
    outline = found.file("pool.h").record
    assert (outline.summary, outline.problem) == ("Keeps connections for reuse.", "")
    assert found.symbols("k.cu") == ["function add", "function Suite.Name", "function main"]
    assert found.symbol("k.cu", "Suite.Name").flags & Flag.TEST
    assert found.file("k.cu").record.entry_line == 4
    assert found.symbols("old.c") == [
        "struct point",
        "field point::x",
        "type handler",
        "constant é",
        "function sum",
        "macro MAX",
    ]


def test_a_hint_has_only_the_macros_of_its_file_and_no_values():
    files = {"macros.h": MACROS.encode(), "a.c": b"LIB_API f(LIB_KEY);", "b.c": b"int b;"}
    store = Store(None, "")
    vocabulary = Vocabulary(store, "c", SURVEY, files, files, files.get)
    assert [row[0] for row in vocabulary.hint("a.c")] == ["LIB_API", "LIB_KEY"]
    assert vocabulary.hint("b.c") == ()
    assert "hunter2" not in repr((vocabulary.hint("macros.h"), store.load("vocabularies", "c")))


def test_damage_costs_only_its_own_function(tree):
    arms = "else if (x == 1) g();\n" * 3000
    found = tree.analyse(
        {
            "long.c": f"void g(void);\nvoid f(int x) {{ if (x) g();\n{arms}}}\n",
            "bad.cpp": "void f() { ) ( @ < ; }\nvoid g() {}\n",
        }
    )
    assert found.links("long.c", 3002) == {"g": "long.c::g"}
    assert found.symbols("bad.cpp") == ["function f", "function g"]


def test_heads_that_the_grammar_misreads(tree):
    found = tree.analyse(
        {
            "half.h": """
                #define BASE_TYPE(type) : type
                enum side BASE_TYPE(char) {left};
                struct Half {
                  static constexpr int (max)() { return 1; }
                  constexpr operator int() const;
                };
                /// Widens.
                inline Half::operator float() const noexcept { return 1; }
            """,
            "api.c": "API int (top) (State *s);\nint (*hook)(void);\n",
        }
    )
    assert found.symbols("half.h") == [
        "enum side",
        "constant side::left",
        "struct Half",
        "method Half::max",
        "method Half::operator int",
        "method Half::operator float",
        "macro BASE_TYPE",
    ]
    widen = found.symbol("half.h", "Half::operator float")
    assert (widen.signature, widen.doc) == (
        "inline Half::operator float() const noexcept",
        "Widens.",
    )
    assert found.symbols("api.c") == ["function top", "variable hook"]


def test_each_overload_and_branch_keeps_an_anchor_of_its_own(tree):
    code = "int put(int);\nint put(char*, int);\n#if A\nint get() {}\n#else\nint get() {}\n#endif\n"
    found = tree.analyse({"a.cpp": code, "moved.cpp": f"int other;\n\n{code}"})
    anchors = ["sym-put", "sym-put-2", "sym-get", "sym-get-2"]
    assert symbol_anchors(found.file("a.cpp").record.symbols) == anchors
    assert symbol_anchors(found.file("moved.cpp").record.symbols) == ["sym-other", *anchors]
