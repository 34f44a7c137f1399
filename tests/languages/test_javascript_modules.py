"""Which file a module specifier names."""

import json


def check(tree, files, importer, expected):
    files[importer] = "".join(f'import "{text}";\n' for text in expected)
    texts = {
        path: text if isinstance(text, str) else json.dumps(text) for path, text in files.items()
    }
    found = tree.analyse(texts).imports(importer)
    assert {text: to if isinstance(to, str) else to[0] for text, to in found.items()} == expected


def test_paths_from_typescript(tree):
    names = "b.ts b.js c.mts view.tsx lib/index.ts lib.ts only.d.ts data.json look.css old.js"
    expected = {
        "./b.js": "b.ts",
        "./c.mjs": "c.mts",
        "./view": "view.tsx",
        "./lib": "lib.ts",
        "./lib/": "lib/index.ts",
        "./only": "only.d.ts",
        "./old.js": "old.js",
        "./data.json": "data.json",
        "./look.css?inline": "look.css",
        "./missing": "unresolved",
        "../outside": "unresolved",
        "@/alias": "unresolved",
        "node:test": "standard",
        "fs/promises": "standard",
        "lib": "third-party",
        "@scope/name/part": "third-party",
    }
    check(tree, dict.fromkeys(names.split(), ""), "a.ts", expected)


def test_paths_from_javascript(tree):
    files = {"b.ts": "", "b.js": "", "pkg/package.json": {"main": "lib/x"}, "pkg/lib/x.js": ""}
    check(tree, files, "a.js", {"./b": "b.js", "./b.js": "b.js", "./pkg": "pkg/lib/x.js"})


def test_tsconfig(tree):
    files = {
        "config/base.json": """{
            // Aliases.
            "extends": "../app/tsconfig.app.json",
            "compilerOptions": {
                "baseUrl": "../app", /* for all */
                "paths": {"@/*": ["no/*", "src/*"], "@/ui/*": ["widgets/*"], "one": ["src/x.ts"],},
            },
        }""",
        "app/tsconfig.json": {"references": [{"path": "./tsconfig.app.json"}]},
        "app/tsconfig.app.json": {"extends": ["../config/base"]},
        **dict.fromkeys(("app/src/x.ts", "app/src/ui/y.ts", "app/widgets/y.ts"), ""),
    }
    expected = {
        "@/x": "app/src/x.ts",
        "@/ui/y": "app/widgets/y.ts",
        "one": "app/src/x.ts",
        "widgets/y": "app/widgets/y.ts",
        "react": "third-party",
    }
    check(tree, files, "app/src/main.ts", expected)


def test_packages_and_workspaces(tree):
    exports = {
        ".": {"require": "./main.cjs", "import": "./main.mjs"},
        "./parts/*": "./src/parts/*.js",
        "./parts/private": None,
    }
    files = {
        "package.json": {"workspaces": ["packages/*"]},
        "pnpm-workspace.yaml": "packages:\n  - 'tools/**'\n  - '!tools/skipped'\n",
        "packages/app/package.json": {
            "name": "app",
            "exports": "./entry.js",
            "imports": {"#inner/*": "./inner/*.js"},
            "dependencies": {"near": "file:../../near"},
        },
        "packages/core/package.json": {"name": "@x/core", "exports": exports},
        "packages/built/package.json": {"name": "built", "main": "dist/cjs/index.js"},
        "packages/core/fixtures/package.json": {"name": "react"},
        "packages/broken/package.json": '{"name": [',
        "packages/odd/package.json": {"name": "odd", "main": 5, "exports": 7, "workspaces": 1},
        "tools/deep/lint/package.json": {"name": "lint"},
        "tools/skipped/package.json": {"name": "skipped"},
    }
    expected = {
        "app": "packages/app/entry.js",
        "#inner/a": "packages/app/inner/a.js",
        "@x/core": "packages/core/main.mjs",
        "@x/core/parts/a": "packages/core/src/parts/a.ts",
        "built": "packages/built/src/index.ts",
        "near": "near/index.js",
        "lint": "tools/deep/lint/index.js",
    }
    decoys = (
        "packages/core/main.cjs",
        "packages/core/src/parts/private.js",
        "packages/core/fixtures/index.js",
    )
    files |= dict.fromkeys((*expected.values(), *decoys), "")
    expected |= dict.fromkeys(("@x/core/parts/private", "@x/core/main.mjs", "odd"), "unresolved")
    expected |= dict.fromkeys(("react", "skipped"), "third-party")
    check(tree, files, "packages/app/main.js", expected)


def test_which_imports_can_close_a_cycle(tree):
    text = """
        import a from "./a";
        import type { B } from "./b";
        import c = require("./c");
        export { type D } from "./d";
        const e = () => require("./e");
        import("./f");
        require(name);
    """
    imports = tree.analyse({"x.ts": text}).file("x.ts").record.imports
    assert [(found.text, found.deferred) for found in imports] == [
        ("./a", False),
        ("./b", True),
        ("./c", False),
        ("./d", True),
        ("./e", True),
        ("./f", True),
    ]
