"""Where the names of JavaScript and TypeScript lead."""


def test_es_modules(tree):
    found = tree.analyse(
        {
            "pool.ts": """
                export default class Pool { get() {} }
                export function open(): Pool { return new Pool(); }
                export interface Item { id: number }
                export const Item = 1;
                function secret() {}
            """,
            "index.ts": """
                export * from "./pool.js";
                export * from "./cycle.js";
                export * from "elsewhere";
                export * as all from "./pool.js";
                export { default as Pool, open as connect } from "./pool.js";
            """,
            "cycle.ts": 'export * from "./index.js";',
            "main.ts": """
                import starred, { Pool, connect, Item, all, secret } from "./index.js";
                import * as lib from "./index.js";
                connect().get();
                new Pool().get(starred, secret, lib.missing);
                all.open();
                function use(item: Item) { item.id; }
                async function load() { const { open } = await import("./pool.js"); open(); }
                function shadow(connect, { Pool }) { connect(Pool); }
                Item + 1;
            """,
        }
    )
    pool, get, index = "pool.ts::Pool", "pool.ts::Pool.get", "index.ts"
    assert found.links("main.ts", 3) == {"connect": "pool.ts::open", "get": get}
    assert found.links("main.ts", 4) == {"Pool": pool, "get": get, "lib": index, "starred": index}
    assert found.links("main.ts", 5) == {"all": "pool.ts", "open": "pool.ts::open"}
    assert found.links("main.ts", 6) == {"Item": "pool.ts::Item", "id": "pool.ts::Item.id"}
    assert found.links("main.ts", 7) == {"./pool.js": "pool.ts", "open": "pool.ts::open"}
    assert found.links("main.ts", 8) == {}
    main = found.file("main.ts")
    kinds = [
        found.repository.symbol(link.target).kind
        for link in found.repository.occurrences(main)
        if main.record.lines.text[link.start : link.end] == "Item"
    ]
    assert kinds == ["constant", "interface", "constant"]


def test_common_js(tree):
    found = tree.analyse(
        {
            "layer.js": """
                module.exports = Layer;
                function Layer() { this.path = ''; }
                Layer.prototype.match = function () { return this.path; };
                Layer.match = function () {};
            """,
            "app.js": """
                var app = exports = module.exports = {};
                app.use = function () { this.init(); };
                app.init = function () {};
                exports.Layer = require('./layer');
            """,
            "tools.js": "function trim() {}\nmodule.exports = { trim, pad() {}, cut: trim };",
            "index.js": "module.exports = require('./app');",
            "made.js": "var server = module.exports = build();",
            "main.js": """
                const app = require('.'), { cut, pad } = require('./tools');
                app.use(cut, pad);
                new app.Layer().match();
                var server = require('./made');
            """,
            "modern.mjs": "import Layer from './layer.js';\nLayer.match();",
        }
    )
    assert found.links("layer.js", 3)["path"] == "layer.js::Layer.path"
    assert found.links("app.js", 2)["init"] == "app.js::app.init"
    assert found.links("main.js", 2) == {
        "app": "app.js::app",
        "use": "app.js::app.use",
        "cut": "tools.js::trim",
        "pad": "tools.js::pad",
    }
    assert found.links("main.js", 4)["server"] == "made.js::server"
    for path, line in (("main.js", 3), ("modern.mjs", 4)):
        names = found.repository.occurrences(found.file(path))
        last = [name for name in names if name.target and name.use == 1][-1]
        assert found.repository.symbol(last.target).line == line


def test_types_and_scopes(tree):
    found = tree.analyse(
        {
            "a.tsx": """
                class Base { run() {} chain(): this { return this; } }
                class Job extends Base {
                  constructor(private next: Job | null) { super(); }
                  run() { super.run(); }
                  go() { [1].map(() => this.next?.chain().run()); }
                  lost() { function inner() { this.go(); } }
                  catch() {}
                }
                declare function all(): Promise<Job[]>;
                async function each() { for (const job of await all()) job.go(); }
                all().catch();
                function doubt() { let x = new Job(); x = other(); x.go(); }
                function late() { let y; set(() => { y = new Job(); }); y.go(); }
                function hoisted() { all(); { var all; } }
                function generic<Job>(job: Job) { job.go(); }
                type Inferred<T> = T extends (infer Base)[] ? Base : never;
                function Panel() {} function div() {}
                const view = <Panel><div /></Panel>;
                enum Colour { Red } namespace Panel { export const size = 1; }
                Colour.Red + Panel.size;
                class Foreign extends Unknown implements Job { f() { this.go(); } }
                interface Both extends Base, Job {}
                function first(both: Both) { both.run(); }
            """
        }
    )

    def links(text):
        return {
            name: to.removeprefix("a.tsx::") for name, to in found.links_at("a.tsx", text).items()
        }

    assert links("super.run") == {"run": "Base.run"}
    assert links("go() {") == {"next": "Job.next", "chain": "Base.chain", "run": "Job.run"}
    assert links("each()") == {"all": "all", "go": "Job.go"}
    assert links("all().catch") == {"all": "all"}
    assert links("doubt") == {"Job": "Job"}
    assert links("late") == {"Job": "Job", "go": "Job.go"}
    for text in ("lost", "hoisted", "generic", "Inferred"):
        assert links(text) == {}
    assert links("const view") == {"Panel": "Panel"}
    assert links("Colour.Red") == {
        "Colour": "Colour",
        "Red": "Colour.Red",
        "Panel": "Panel",
        "size": "Panel.size",
    }
    assert links("Foreign") == {"Job": "Job"}
    assert links("both.run") == {"Both": "Both", "run": "Base.run"}


def test_tests_of_a_type_narrow_it_where_they_have_passed(tree):
    code = """
        class Shape { draw() {} }
        class Dot extends Shape { draw() {} }
        function isDot(x: unknown): x is Dot { return true; }
        function isShape(x: unknown): x is Shape { return true; }
        function isBig(x: Shape): boolean { return true; }
        function use(a: Shape, b: Shape, c: Dot, d: Shape, e: Shape, o: { s: Shape }, f: Shape) {
          isDot(a) && a.draw();
          if (isBig(b)) b.draw();
          if (isShape(c)) c.draw();
          if (o.s instanceof Dot) o.s.draw();
          if (isDot(e)) { e = b; e.draw(); }
          if (isDot(f)) [b].map((f: Shape) => f.draw());
          d.draw(1);
          if (!isDot(d)) return;
          d.draw(2);
        }
    """
    of_dot = dict.fromkeys(("a.^draw", "c.^draw", "s.^draw", "^draw(2"), "Dot.draw")
    of_shape = dict.fromkeys(("b.^draw", "e.^draw", "f.^draw", "^draw(1"), "Shape.draw")
    tree.analyse({"a.ts": code}).check_leads("a.ts", of_dot | of_shape)


def test_a_union_has_the_member_that_only_one_of_its_types_has(tree):
    code = """
        import { Far } from "elsewhere";
        interface Leaf { pick(): void; walk(): void }
        interface Tree { prune(): void; walk(): void }
        type Part = Leaf | Tree;
        function use(a: Part, b: Leaf | Tree, c: Leaf | Far, d: Tree) {
          a.pick(); a.walk(); b.prune(); c.pick();
          const copy = { ...d, more: 1 };
          copy.prune();
        }
    """
    tree.analyse({"a.ts": code}).check_leads(
        "a.ts",
        {
            "a.^pick": "Leaf.pick",
            "a.^walk": None,
            "b.^prune": "Tree.prune",
            "c.^pick": None,
            "copy.^prune": "Tree.prune",
        },
    )


def test_generic_call_signatures_may_follow_each_other_without_semicolons(tree):
    signatures = "".join(f"  <T>(a: T, b{n}: T): T\n" for n in range(4))
    code = f"interface Make {{\n{signatures}  box(): void\n}}\nfunction f(m: Make) {{ m.box() }}\n"
    found = tree.analyse({"a.ts": code})
    assert not found.file("a.ts").record.problem
    found.check_leads("a.ts", {"m.^box": "Make.box"})
