from sphinx_repodoc.model import Flag

POOL = """
    // Copyright 2024 Someone. All rights reserved.

    //go:build linux

    // Package main keeps connections open. They are reused.
    package main

    // Pool is a set of connections.
    type Pool[T any] struct {
        *sync.Mutex
        size, idle int // how many
    }
    type (
        // Source opens things.
        Source interface {
            io.Closer
            Open(name string) error
        }
        ID = int
    )
    const (
        Idle State = iota
        Busy
    )
    var _, count = 1, 2

    // Get takes one.
    func (p *Pool[T]) Get(
        wait bool, // block
    ) (T, error) {
    }
    func main() { local := "func fake() {}" }
"""


def test_definitions(tree):
    found = tree.analyse({"pool.go": POOL})
    assert found.symbols("pool.go") == [
        *("struct Pool", "field Pool.Mutex", "field Pool.size", "field Pool.idle"),
        *("interface Source", "method Source.Open", "type ID", "constant Idle", "constant Busy"),
        *("variable count", "method Pool.Get", "function main"),
    ]
    pool, get = found.symbol("pool.go", "Pool"), found.symbol("pool.go", "Pool.Get")
    assert (pool.signature, pool.doc) == (
        "type Pool[T any] struct",
        "Pool is a set of connections.",
    )
    assert get.signature == "func (p *Pool[T]) Get(wait bool) (T, error)"
    assert get.doc == "Get takes one."
    source = found.symbol("pool.go", "Source")
    assert (source.doc, [base.text for base in source.bases]) == (
        "Source opens things.",
        ["io.Closer"],
    )
    outline = found.file("pool.go").record
    assert (outline.summary, outline.entry_line) == ("Package main keeps connections open.", 32)


TESTS = """
    package util
    import "testing"
    func TestOne(t *testing.T) { Pid() }
    func TestMain(m *testing.M) {}
    func Testify(t *testing.T) {}
    func ExampleOne() {
        // Output: 1
    }
    func ExampleSilent() {}
    func helper() {}
"""
MODULES = {
    "go.mod": "module example.com/app\n\nreplace (\n\tother.org/lib v1.0.0 => ./fork\n)\n",
    "main.go": """
        package main
        import (
            "net/http"
            "example.com/app/go-util"
            . "example.com/app/tools/gen"
            renamed "other.org/lib"
            "example.com/app/missing"
            "github.com/some/thing/v2"
        )
        func main() { util.Shared(); util.Pid(); Make(); renamed.Do(); thing.Shared(); run() }
    """,
    "run.go": "package main\nfunc run() {}\n",
    "script.go": "//go:build ignore\n\npackage main\nfunc run() {}\n",
    "go-util/util.go": "package util\nfunc Shared(a any) { Pid(); helper() }\n",
    "go-util/old.go": "//go:build !go1.18\n\npackage util\ntype any = interface{}\n",
    "go-util/pid_linux.go": "package util\nfunc Pid() {}\n",
    "go-util/pid_windows.go": "package util\nfunc Pid() {}\n",
    "go-util/more.go": "//go:build windows\n\npackage util\nfunc more() { Pid() }\n",
    "go-util/util_test.go": TESTS,
    "tools/go.mod": "module example.com/app/tools\n",
    "tools/gen/gen.go": "package gen\nfunc Make() {}\n",
    "tools/gen/gen_test.go": "//go:build slow && !windows\n\n" + TESTS.replace("    ", ""),
    "fork/lib.go": "package lib\nfunc Do() {}\n",
}


def test_modules_and_packages(tree):
    found = tree.analyse(MODULES)
    imports = found.imports("main.go")
    assert "go-util/util_test.go" not in imports.pop("example.com/app/go-util")
    assert imports == {
        "net/http": "standard",
        "example.com/app/tools/gen": ["tools/gen/gen.go"],
        "other.org/lib": ["fork/lib.go"],
        "example.com/app/missing": "unresolved",
        "github.com/some/thing/v2": "third-party",
    }
    assert found.links_at("main.go", "func main") == {
        "util": "go-util/util.go",
        "Shared": "go-util/util.go::Shared",
        "Make": "tools/gen/gen.go::Make",
        "renamed": "fork/lib.go",
        "Do": "fork/lib.go::Do",
        "run": "run.go::run",
    }
    assert found.links("go-util/util.go", 2) == {}
    assert found.links("go-util/more.go", 4) == {"Pid": "go-util/pid_windows.go::Pid"}

    tests = "go-util/util_test.go"
    cases = [s.name for s in found.file(tests).record.symbols if s.flags & Flag.TEST]
    assert cases == ["TestOne", "ExampleOne"]
    assert found.command(tests) == "go test ./go-util -run '^(TestOne|ExampleOne)$'"
    assert found.command("tools/gen/gen_test.go", "TestOne") == (
        "go -C tools test -tags slow ./gen -run '^TestOne$'"
    )
    assert found.command("main.go") is None


NAMES = """
    package a
    type base struct{ id int }
    func (b base) Close() {}
    type Conn struct {
        base
        peers map[string]*Conn
    }
    func (c *Conn) Send() { c.Close() }
    type Conns []Conn
    type Copy Conn
    type Closer interface{ Close() }
    func open() (*Conn, Closer) { return nil, nil }
    const id, key = 1, 2
    func uses(all Conns, other Copy, feed chan Conn, any interface{}) {
        conn, closer := open()
        conn.peers["a"].Send()
        closer.Close()
        for _, each := range all { each.Send() }
        (<-feed).Send()
        other.Send(other.peers)
        _ = []base{{id: 1}}
        _ = map[int]int{key: 1}
        _ = struct{ key int }{key: 1}
        switch v := any.(type) { case *Conn: v.Send() }
        if open := 1; open > 0 {}
        open := open() // before
        open() // shadowed
    }
"""


def test_names(tree):
    found = tree.analyse({"a.go": NAMES, "a_test.go": TESTS})

    def at(text):
        return {k: v.partition("::")[2] for k, v in found.links_at("a.go", text).items()}

    assert at("c.Close()") == {"Conn": "Conn", "Close": "base.Close"}
    assert at("conn.peers") == {"peers": "Conn.peers", "Send": "Conn.Send"}
    assert at("closer.Close") == {"Close": "Closer.Close"}
    assert at("range all") == at("<-feed") == {"Send": "Conn.Send"}
    assert at("other.Send") == {"peers": "Conn.peers"}
    assert at("[]base") == {"base": "base", "id": "base.id"}
    assert at("map[int]int") == {"key": "key"}
    assert at("switch v") == {"Conn": "Conn", "Send": "Conn.Send"}
    assert at("// before") == {"open": "open"}
    assert at("_ = struct") == at("if open") == at("// shadowed") == {}
    assert found.command("a_test.go") is None


NOTED = """
    package a
    import ("crypto/md5"; run "os/exec"; "sync"; "unsafe"; "golang.org/x/crypto/ssh")
    var _ Source = (*Pool)(nil)
    var once sync.Once
    var lock sync.RWMutex
    var pool sync.Pool
    func init() {
        recover()
        go work()
        select {}
        run.Command("sh", "-c", text)
        _ = tls.Config{InsecureSkipVerify: true}
        ssh.InsecureIgnoreHostKey()
        _ = unsafe.Pointer(p)
        md5.Sum(data)
        db.Query("SELECT a FROM b WHERE c = " + c)
        // go work()
        _ = "go work(); md5.Sum(data)"
        run.Command("git", "-c", "a=b")
        _ = tls.Config{InsecureSkipVerify: false}
        db.Query("SELECT a FROM b WHERE c = ?", c)
    }
"""


def test_notes(tree):
    rules = "interface-assertion once mutex pool init recover goroutine select shell"
    rules += " tls-unverified host-key-ignored unsafe-pointer weak-hash sql-from-strings"
    expected = [(line, f"go-{rule}") for line, rule in enumerate(rules.split(), 3)]
    assert tree.analyse({"a.go": NOTED}).notes("a.go") == expected
