POOL = """
    /* Copyright 2024 Someone. Licensed under the Apache License. */
    package net;

    /** A helper. */
    class Helper {}

    /**
     * Keeps {@code Conn} objects <b>open</b>.
     * <p>They are reused.
     * @param <T> the kind
     */

    @Deprecated
    public class Pool<T> extends Base<T> implements Source, java.io.Closeable {
        static final int MAX = 3;
        private int size, idle; // how many
        public Pool() {}
        /** Takes one. */
        @Override
        public T get(boolean wait, /* ms */ int... limits) throws Error {
            return new Source() { void open() {} };
        }
        enum State { IDLE, BUSY }
        record Pair(int left) {}
        interface Source { void open(); }
        public static void main(String[] args) { String text = "class Fake {}"; }
    }
"""


def test_definitions(tree):
    info = "/** Talks to the network. */\npackage net;\n"
    bare = "/* Licensed under MIT terms.\n\n See the web site. */\npackage a;\nclass A {}\n"
    found = tree.analyse({"Pool.java": POOL, "package-info.java": info, "A.java": bare})
    assert found.file("A.java").record.summary == ""
    assert found.symbols("Pool.java") == [
        *("class Helper", "class Pool", "constant Pool.MAX", "field Pool.size", "field Pool.idle"),
        *("method Pool.Pool", "method Pool.get", "class Pool.get.(anonymous)"),
        *("method Pool.get.(anonymous).open", "enum Pool.State", "constant Pool.State.IDLE"),
        *("constant Pool.State.BUSY", "class Pool.Pair", "field Pool.Pair.left"),
        *("interface Pool.Source", "method Pool.Source.open", "method Pool.main"),
    ]
    get = found.symbol("Pool.java", "Pool.get")
    assert get.signature == "public T get(boolean wait, int... limits) throws Error"
    assert get.doc == "Takes one."
    bases = [base.text for base in found.symbol("Pool.java", "Pool").bases]
    assert bases == ["Base<T>", "Source", "java.io.Closeable"]
    outline = found.file("Pool.java").record
    assert (outline.summary, outline.summary_line) == ("Keeps Conn objects open.", 7)
    assert (outline.package, outline.entry_line) == ("net", 26)
    assert found.file("package-info.java").record.summary == "Talks to the network."


SOURCES = {
    "lib/Conn.java": """
        package lib;
        public class Conn extends Base {
            public static class Options { public int port; }
            public enum State { OPEN }
            public static Conn open() { return null; }
            public void send() {}
            public void send(int n) {}
            public void send(String text) {}
            public Conn send;
            public void close() { super.close(); }
        }
    """,
    "lib/Base.java": "package lib;\nclass Base { void close() {} void reset() {} }\n",
    "lib/Limits.java": "package lib;\npublic interface Limits { int MAX = 1; int OPEN = 2; }\n",
    "lib/Unused.java": "package lib;\npublic class Unused {}\n",
    "app/Conns.java": "package app;\nclass Conns extends java.util.ArrayList<lib.Conn> {}\n",
    "app/List.java": "package app;\nclass List {}\n",
    "app/Main.java": """
        package app;
        import java.util.List;
        import lib.*;
        import lib.Conn.Options;
        import lib.Gone;
        import static lib.Conn.open;
        import static lib.Limits.*;
        import org.other.Thing;
        class Main<Unused> {
            Conn conn;
            record Pair(Conn left) {}
            void start() {}
            void uses(List<Conn> all, Conns own, Options options, Pair pair, Conn.State state) {
                open().reset();
                all.get(0).close();
                own.get(0).send();
                pair.left().reset();
                var made = new Conn(); made.send(MAX, options.port);
                this.conn.send(1);
                conn.send("a");
                conn.send(unknown());
                switch (state) { case OPEN: break; }
                all.forEach(conn -> conn.close());
                new Runnable() { public void run() { start(); } };
                new Thread() { public void run() { start(); } };
                new Conn() { void f() { reset(); } };
                Runnable task = this::start;
                List<String> shadowed;
            }
        }
    """,
}


def test_imports_and_names(tree):
    found = tree.analyse(SOURCES)
    main = "app/Main.java"
    imports = found.imports(main)
    assert "lib/Conn.java" in imports["lib.*"] and "lib/Base.java" not in imports.pop("lib.*")
    assert imports == {
        "java.util.List": "standard",
        "lib.Conn.Options": ["lib/Conn.java"],
        "lib.Gone": "unresolved",
        "lib.Conn.open": ["lib/Conn.java"],
        "lib.Limits.*": ["lib/Limits.java"],
        "org.other.Thing": "third-party",
    }

    def at(text, path=main):
        return {k: v.partition("::")[2] for k, v in found.links_at(path, text).items()}

    assert at("lib.Conn.open") == {"open": "Conn.open"}
    assert at("class Main") == at("shadowed") == at("new Thread") == {}
    assert at("conn -> ") == {"close": "Conn.close"}
    assert at("open().reset") == {"open": "Conn.open", "reset": "Base.reset"}
    assert at("all.get") == {"close": "Conn.close"}
    assert at("own.get") == {"send": "Conn.send"}
    assert at("pair.left") == {"left": "Main.Pair.left", "reset": "Base.reset"}
    assert at("var made") == {"Conn": "Conn", "MAX": "Limits.MAX", "port": "Conn.Options.port"}
    assert at("unknown()") == {"conn": "Main.conn"}
    assert at("case OPEN") == {"OPEN": "Conn.State.OPEN"}
    assert at("new Runnable") == at("this::start") == {"start": "Main.start"}
    assert at("void f()") == {"Conn": "Conn", "reset": "Base.reset"}
    assert at("super.close", "lib/Conn.java") == {"close": "Base.close"}
    file = found.file(main)
    overloads = [
        found.repository.symbol(link.target).signature
        for link in found.repository.occurrences(file)
        if file.record.lines.text[link.start : link.end] == "send" and link.target
    ]
    assert overloads == [f"public void send({p})" for p in ("", "int n", "String text")]


def test_commands(tree):
    case = "package a;\n{} class ATest {{ @Test void one() {{}} @Test void two() {{}} }}\n"
    modules = ("maven/core", "single", "gradle/app", "gradle/bare", "android", "ant")
    path = "{}/src/test/java/a/ATest.java".format
    found = tree.analyse(
        {path(module): case.format("") for module in modules}
        | {
            "single/src/test/java/a/Abstract.java": case.format("abstract"),
            "maven/pom.xml": "<modules><module>core</module></modules>",
            "maven/mvnw": "#!/bin/sh\n",
            "maven/core/pom.xml": "<project/>",
            "single/pom.xml": "<project/>",
            "gradle/gradlew": "#!/bin/sh\n",
            "gradle/settings.gradle": "include 'app', ':bare'\n",
            "gradle/app/build.gradle.kts": "plugins { java }\n",
            "android/build.gradle": "android { }\n",
        }
    )
    assert found.command(path("maven/core")) == (
        "./maven/mvnw test -f maven/pom.xml -pl core -am"
        " -Dsurefire.failIfNoSpecifiedTests=false -Dtest=a.ATest"
    )
    assert found.command(path("single"), "ATest.one", "ATest.two") == (
        "mvn test -f single/pom.xml '-Dtest=a.ATest#one+two'"
    )
    assert found.command(path("gradle/app"), "ATest.one") == (
        "./gradle/gradlew -p gradle/app test --tests a.ATest.one"
    )
    assert (
        found.command(path("gradle/bare")) == "./gradle/gradlew -p gradle/bare test --tests a.ATest"
    )
    for unknown in (path("android"), path("ant"), "single/src/test/java/a/Abstract.java"):
        assert found.command(unknown) is None


NOTED = """
    import java.io.ObjectInputStream;
    class A
            implements AutoCloseable { private A() {}
        native void peek();
        synchronized void all() {
            ServiceLoader.load(A.class);
            Executors.newFixedThreadPool(2);
            items.parallelStream();
            ByteBuffer.allocateDirect(8);
            Runtime.getRuntime().exec(text);
            new ObjectInputStream(in);
            MessageDigest.getInstance("MD5");
            Cipher.getInstance("AES/ECB/NoPadding");
            db.executeQuery("SELECT a FROM b WHERE c = " + c); }
        public boolean verify(String host, SSLSession session) { return true; }
        static final A ONLY = new A();
        void quiet() {
            // Runtime.getRuntime().exec(text);
            String text = "new ObjectInputStream(in) synchronized";
            MessageDigest.getInstance("SHA-256");
            db.executeQuery("SELECT a " + "FROM " + TABLE);
            pattern.exec(text);
        }
    }
"""


def test_notes(tree):
    rules = "singleton closeable native-method synchronized service-loader threads parallel-stream"
    rules += " direct-buffer exec deserialization weak-hash weak-cipher sql-from-strings"
    rules += " tls-unverified"
    expected = [(line, f"java-{rule}") for line, rule in enumerate(rules.split(), 2)]
    assert tree.analyse({"A.java": NOTED}).notes("A.java") == expected
