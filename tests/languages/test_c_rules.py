from sphinx_repodoc.languages.c.rules import RULES

FIRING = {
    "raii-guard": "struct Guard { ~Guard() { release(); } };",
    "abstract-interface": "struct Shape { virtual int area() const = 0; };",
    "singleton": "Log& instance() { static Log log; return log; }",
    "crtp": "struct Leaf : Node<Leaf> {};",
    "pimpl": "class Api { struct Impl; std::unique_ptr<Impl> impl_; };",
    "static-registration": "REGISTER_CODEC(png, Png);",
    "cuda-kernel": "__global__ void add(float* x) {}",
    "kernel-launch": "void a() { add<<<1, 2>>>(x); }",
    "device-sync": "void b() { cudaDeviceSynchronize(); }",
    "openmp": "#pragma omp parallel for",
    "simd": "void c() { _mm256_add_ps(x, y); }",
    "lock": "void d() { std::lock_guard<std::mutex> held(mutex); }",
    "atomic": "void e() { atomicAdd(sum, 1); }",
    "unbounded-copy": "void f() { strcpy(to, from); }",
    "unbounded-format": 'void g() { sprintf(to, "%s", from); }',
    "format-string": "void h() { printf(text); }",
    "shell-command": "void i() { std::system(command); }",
    "temporary-name": "void j() { tmpnam(name); }",
    "tls-unverified": "void k() { curl_easy_setopt(c, CURLOPT_SSL_VERIFYPEER, 0L); }",
}
QUIET = """
    #include <benchmark/benchmark.h>
    // strcpy(to, from);
    struct Guard { ~Guard() = default; };
    DECLARE_REGISTER(status);
    REGISTER_TYPED_TEST_SUITE_P(Suite, Name);
    TEST(Suite, Name) { struct Leaf : Node<Leaf> {}; add<<<1, 2>>>(x); }
    void f(Fn popen) {
      count.fetch_add(1); cudaStreamSynchronize(stream);
      puts("system(command)"); host.system(x); popen(x); printf("%s", text); strcpy(to, "ok");
      curl_easy_setopt(c, CURLOPT_SSL_VERIFYPEER, 1L);
    }
"""


def test_each_rule_fires_on_code_alone(tree):
    found = tree.analyse(
        {
            "loud.cu": "\n".join(FIRING.values()),
            "quiet.cpp": QUIET,
            "marked.c": "void f() {\n  gets(line);  // NOLINT(bugprone-unsafe-functions)\n}\n",
        }
    )
    assert list(FIRING) == [rule.name for rule in RULES]
    assert found.notes("loud.cu") == list(enumerate(FIRING, 1))
    assert found.notes("quiet.cpp") == []
    assert found.file("marked.c").record.notes == (("unbounded-copy", 2, True),)


def test_repeats_are_left_out_but_no_security_note_is(tree):
    rules = ["lock", "kernel-launch", "crtp", "unbounded-copy"]
    code = "".join(f"{FIRING[rule]}\n" for rule in rules) * 2 + "TEST(A, b) { tmpnam(name); }\n"
    assert tree.analyse({"a.cu": code}).notes("a.cu") == [
        *enumerate(rules, 1),
        (8, "unbounded-copy"),
        (9, "temporary-name"),
    ]
