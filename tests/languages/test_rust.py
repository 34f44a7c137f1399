from sphinx_repodoc.model import Flag

PACKAGE = '[package]\nname = "{}"\nversion = "0.1.0"\nedition = "2021"\n'

POOL = """
    // Copyright 2024 Someone. Licensed under the MIT licence.

    //! # Pool
    //!
    //! Keeps connections open. They are reused.

    /// A set of connections.
    #[derive(Clone, Debug)]
    pub struct Pool<T> where T: Send {
        size: usize, // how many are open
        pub inner: T,
    }
    pub enum State { Idle, Busy { since: u64 } }
    pub trait Source: Send + Sized { fn open(&self) -> u8; }
    impl<T: Send> Pool<T> {
        #[inline]
        /// Takes one.
        pub fn get(
            &self, // shared
            wait: bool,
        ) -> Option<u8> { None }
    }
    impl<T: Send> Source for Pool<T> { fn open(&self) -> u8 { 1 } }
    pub type Id = u32;
    static COUNT: u8 = 0;
    macro_rules! retry { () => {} }
    with_feature! { pub fn gated() {} }
    cfg_if::cfg_if! { if #[cfg(unix)] { fn on_unix() {} } else { fn elsewhere() {} } }
    fn main() { let text = "fn fake() {}"; }
    #[cfg(test)]
    mod tests { #[test] fn opens() {} #[tokio::test] async fn waits() {} fn helper() {} }
"""


def test_definitions(tree):
    found = tree.analyse({"pool.rs": POOL, "item.rs": "/// Of the item.\n\nuse std::io;\n"})
    assert found.symbols("pool.rs") == [
        *("struct Pool", "field Pool::size", "field Pool::inner", "enum State"),
        *("constant State::Idle", "constant State::Busy", "field State::Busy::since"),
        *("interface Source", "method Source::open", "method Pool::get", "method Pool::open"),
        *("type Id", "variable COUNT", "macro retry", "function gated", "function on_unix"),
        *("function elsewhere", "function main", "namespace tests", "function tests::opens"),
        *("function tests::waits", "function tests::helper"),
    ]
    pool, get = found.symbol("pool.rs", "Pool"), found.symbol("pool.rs", "Pool::get")
    assert (pool.doc, pool.first_line, pool.line) == ("A set of connections.", 8, 9)
    assert pool.signature == "pub struct Pool<T> where T: Send"
    assert [base.text for base in pool.bases] == ["Source", "Clone", "Debug"]
    assert (get.signature, get.doc) == ("pub fn get(&self, wait: bool) -> Option<u8>", "Takes one.")
    assert found.symbol("pool.rs", "Pool::size").doc == "how many are open"
    outline = found.file("pool.rs").record
    assert (outline.summary, outline.entry_line) == ("Keeps connections open.", 29)
    assert [s.name for s in outline.symbols if s.flags & Flag.TEST] == ["opens", "waits"]
    assert not outline.problem
    assert found.file("item.rs").record.summary == ""


WORKSPACE = {
    "Cargo.toml": """
        [workspace]
        members = ["crates/*"]
        [workspace.dependencies]
        net-core = { path = "crates/core" }
    """,
    "crates/core/Cargo.toml": PACKAGE.format("net-core") + '[lib]\npath = "code/root.rs"\n',
    "crates/core/code/root.rs": """
        #[macro_use]
        mod macros;
        pub mod net;
        #[path = "../other/clock.rs"]
        pub mod time;
        pub mod inline { pub mod deep; }
        #[cfg(unix)] #[path = "unix.rs"] mod sys;
        #[cfg(windows)] #[path = "windows.rs"] mod sys;
        mod missing;
        pub use net::socket::{self, Socket as Stream};
        pub use self::net::*;
        fn start() { sys::pid(); shout!(time::now()); }
    """,
    "crates/core/code/macros.rs": "macro_rules! shout { ($e:expr) => { $e } }\n",
    "crates/core/code/unix.rs": "pub fn pid() {}\n",
    "crates/core/code/windows.rs": "pub fn pid() {}\n",
    "crates/core/code/inline/deep.rs": "use super::super::time::now;\n",
    "crates/core/other/clock.rs": "pub fn now() {}\npub use std::cmp::Ordering;\n",
    "crates/core/code/net.rs": """
        pub mod socket;
        mod dial;
        pub use dial::dial;
        pub use crate::*;
        fn hidden() {}
    """,
    "crates/core/code/net/dial/mod.rs": "use super::*;\npub fn dial() { hidden() }\n",
    "crates/core/code/net/socket.rs": """
        pub struct Socket;
        #[cfg(test)]
        mod tests {
            use super::*;
            #[test] fn opens() { let _ = Socket; }
        }
    """,
    "crates/app/Cargo.toml": PACKAGE.format("app")
    + '[dependencies]\nnet-core.workspace = true\nlog = "1"\nanyhow = "1"\n'
    + '[[bin]]\nname = "tool"\npath = "tool.rs"\nrequired-features = ["cli"]\n',
    "crates/app/tool.rs": "#[test] fn runs() {}\n",
    "crates/app/src/main.rs": """
        use std::{fs, io::{self, Read}};
        use log;
        use anyhow::anyhow;
        use net_core::{Stream, time::now};
        use net_core::*;
        use net_core::time::Ordering::Less;
        use crate::nowhere::Thing;
        fn main() { let _: Stream; now(); dial(); hidden(); }
    """,
    "crates/app/tests/api.rs": "mod common;\n#[test] fn answers() {}\n",
    "crates/app/tests/common/mod.rs": "pub fn setup() {}\n",
    "fuzz/Cargo.toml": PACKAGE.format("fuzz"),
    "fuzz/src/lib.rs": "#[test] fn holds() {}\n",
    "broken/Cargo.toml": "[package\n",
    "broken/src/lib.rs": "mod part;\n#[test] fn lost() {}\n",
    "broken/src/part.rs": "use crate::lost;\n",
}


def test_modules_and_crates(tree):
    found = tree.analyse(WORKSPACE)
    core, main = "crates/core/code", "crates/app/src/main.rs"
    imports = found.imports(f"{core}/root.rs")
    assert imports["time"] == ["crates/core/other/clock.rs"]
    assert imports["deep"] == [f"{core}/inline/deep.rs"]
    assert imports["missing"] == "unresolved"
    assert imports["net::socket"] == [f"{core}/net/socket.rs"]
    assert found.imports(f"{core}/inline/deep.rs") == {
        "super::super::time::now": ["crates/core/other/clock.rs"]
    }
    assert found.imports(main) == {
        "std::fs": "standard",
        "std::io": "standard",
        "log": "third-party",
        "anyhow::anyhow": "third-party",
        "net_core::Stream": [f"{core}/root.rs"],
        "net_core::time::now": ["crates/core/other/clock.rs"],
        "net_core::time::Ordering::Less": ["crates/core/other/clock.rs"],
        "net_core::*": [f"{core}/root.rs"],
        "crate::nowhere::Thing": "unresolved",
    }
    assert found.links_at(main, "fn main") == {
        "Stream": f"{core}/net/socket.rs::Socket",
        "now": "crates/core/other/clock.rs::now",
        "dial": f"{core}/net/dial/mod.rs::dial",
    }
    assert found.links_at(f"{core}/root.rs", "fn start") == {
        "shout": f"{core}/macros.rs::shout",
        "time": "crates/core/other/clock.rs",
        "now": "crates/core/other/clock.rs::now",
    }
    assert found.links(f"{core}/net/dial/mod.rs", 2) == {"hidden": f"{core}/net.rs::hidden"}
    assert found.imports("broken/src/part.rs") == {"crate::lost": ["broken/src/lib.rs"]}

    socket = f"{core}/net/socket.rs"
    assert found.command(socket) == "cargo test -p net-core --lib net::socket::tests::"
    assert found.command(socket, "tests::opens") == (
        "cargo test -p net-core --lib -- --exact net::socket::tests::opens"
    )
    assert found.command("crates/app/tests/api.rs") == "cargo test -p app --test api"
    assert found.command("crates/app/tool.rs") == "cargo test -p app --bin tool --features cli"
    assert found.command("fuzz/src/lib.rs") == "cargo test --manifest-path fuzz/Cargo.toml --lib"
    assert found.command("crates/app/tests/common/mod.rs") is None
    assert found.command("broken/src/lib.rs") is None


NAMES = """
    mod more;
    pub trait Named { fn name(&self) -> u8 { 0 } fn id(&self); }
    pub struct Conn { pub port: u8 }
    impl Conn { pub fn port(&self) -> u8 { self.port } }
    impl Named for Conn { fn id(&self) { self.name(); } }
    impl From<u8> for Conn { fn from(n: u8) -> Self { todo!() } }
    impl From<u16> for Conn { fn from(n: u16) -> Self { todo!() } }
    pub struct Guard(Conn);
    impl std::ops::Deref for Guard { type Target = Conn; fn deref(&self) -> &Conn { &self.0 } }
    pub enum Event { Open(u8, Conn), Closed { last: Conn } }
    type Result<T> = std::result::Result<T, ()>;
    fn open() -> Result<Conn> { todo!() }
    fn size() {}
    fn uses<N: Clone + Named>(all: Vec<Conn>, shared: Arc<Mutex<Conn>>, named: N, guard: Guard) {
        open()?.close(); // returned
        for each in all.iter() { each.port(); }
        shared.lock().unwrap().id(); // locked
        named.id(); // bounded
        guard.port(); // deref
        assert_eq!(vec![guard.0.port; 2], 1, "{size}", size = 2);
        match event { Event::Open(_, conn) => conn.close(), _ => size() }
        if let Event::Closed { last } = event { last.id() }
        let size = size(); // before
        size; // shadowed
        all.map(|open| open()); // closure
        Conn::from(1u8); // either
        let more = 1; more::spare(); // two namespaces
        { const N: u8 = 1; N; }
    }
"""


def test_names(tree):
    more = "impl crate::Conn { pub fn close(self) {} }\npub fn spare() {}\n"
    files = {"Cargo.toml": PACKAGE.format("a"), "src/lib.rs": NAMES, "src/more.rs": more}
    found = tree.analyse(files)

    def at(text):
        return {k: v.partition("::")[2] for k, v in found.links_at("src/lib.rs", text).items()}

    assert at("self.port }")["port"] == "Conn::port"
    assert at("self.name()")["name"] == "Named::name"
    assert at("// returned") == {"open": "open", "close": "Conn::close"}
    assert at("for each") == {"port": "Conn::port"}
    assert at("// locked") == {"id": "Conn::id"}
    assert at("// bounded") == {"id": "Named::id"}
    assert at("// deref") == at("assert_eq!") == {"port": "Conn::port"}
    assert at("match event") == {
        "Event": "Event",
        "Open": "Event::Open",
        "close": "Conn::close",
        "size": "size",
    }
    assert at("if let")["last"] == "Event::Closed::last"
    assert at("if let")["id"] == "Conn::id"
    assert at("// before") == {"size": "size"}
    assert at("// shadowed") == at("// closure") == {}
    assert at("// either") == {"Conn": "Conn"}
    assert at("// two") == {"more": "", "spare": "spare"}
    assert at("const N") == {"N": "uses::N"}
    # A field and a method of one name are told apart.
    file = found.file("src/lib.rs")
    targets = [
        found.repository.symbol(link.target).kind
        for link in found.repository.occurrences(file)
        if file.record.lines.text[link.start : link.end] == "port"
    ]
    assert targets == ["field", "method", "method", "field"]


NOTED = """
    use std::{mem::transmute as cast, process::Command, sync::Mutex, thread};
    impl Drop for A {}
    impl std::ops::Deref for A {}
    impl Iterator for A {}
    extern "C" { fn abs(); }
    unsafe impl Send for A {}
    #[target_feature(enable = "avx2")]
    fn all() {
        thread::spawn(work);
        Mutex::new(1);
        items.par_iter();
        assert!(unsafe { f() });
        cast::<u8, i8>(1);
        Command::new("/bin/sh");
        client.danger_accept_invalid_certs(true);
        // unsafe { thread::spawn(work) }
        let text = "unsafe { Mutex::new(1) }";
        Command::new("git");
        client.danger_accept_invalid_certs(false);
        other::spawn(work);
    }
"""


def test_notes(tree):
    rules = "drop deref iterator foreign-block unsafe-send target-feature - thread lock"
    rules += " parallel-iterator unsafe-block transmute shell tls-unverified"
    expected = [(n, f"rust-{rule}") for n, rule in enumerate(rules.split(), 2) if rule != "-"]
    assert tree.analyse({"a.rs": NOTED}).notes("a.rs") == expected
